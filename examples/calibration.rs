//! Measures whether the moves that `advise` gives a 30% chance are won 30% of the time.
//!
//! ```text
//! cargo run --release --example calibration -- RULES SIGHT FIRST_SEED POSITIONS PLAYER
//! ```
//!
//! Each position is a random one of a game that `greedy` or a network played. They are picked so that
//! every tenth of the chances is about equally common, and each gets its advice. Then `PLAYER` plays on
//! from it several times, after the best move or another, each time with the unseen cards dealt anew.
//! A row of the output is a tenth of the chances, and its `margin` is the 95% margin of `won - chance`,
//! with positions as the independent units.

use std::error::Error;

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::klondike::{
    Advisor, Context, DEFAULT_MAX_MOVES, Game, Player, Position, Referee, Setup, Sight, Strategy,
    nearest_network,
};

const GAMES_PER_POSITION: usize = 48;

/// A move's chance, and whether a game after it was won.
type Trial = (f64, bool);

/// The trials of one tenth, by position.
#[derive(Clone, Default)]
struct Bin(Vec<Vec<Trial>>);

impl Bin {
    fn row(&self) -> String {
        let all = self.0.concat();
        let mean = |of: fn(&Trial) -> f64| all.iter().map(of).sum::<f64>() / all.len() as f64;
        let (chance, won) = (mean(|trial| trial.0), mean(|trial| trial.1.into()));
        let residual = |trial: &Trial| f64::from(trial.1) - trial.0 - (won - chance);
        let squared = |trials: &Vec<Trial>| trials.iter().map(residual).sum::<f64>().powi(2);
        let margin = 1.96 * self.0.iter().map(squared).sum::<f64>().sqrt() / all.len() as f64;
        format!(
            "{},{},{chance:.4},{won:.4},{margin:.4}",
            self.0.len(),
            all.len()
        )
    }
}

struct Experiment {
    setup: Setup,
    advisor: Advisor,
    greedy: Player,
    learned: Player,
    player: Player,
    /// How many more positions are wanted in each tenth, by the network's quick estimate.
    wanted: [usize; 10],
}

fn tenth_of(chance: f64) -> usize {
    ((chance * 10.0) as usize).min(9)
}

impl Experiment {
    /// A position of the deal of `seed`. Whether it is taken depends only on what the player sees.
    fn position(&mut self, seed: u64, random: &mut Random) -> Option<Position> {
        let (deck, mut referee) = (Deck::from_seed(seed), Referee::new(self.setup));
        let source = if seed.is_multiple_of(2) {
            &mut self.greedy
        } else {
            &mut self.learned
        };
        referee.play(&deck, source);
        let mut position = Position::deal(&deck, self.setup.rules);
        // The number of moves is drawn blind: the length of the game would give its cards away.
        for &mv in referee.choices().get(..random.below(100) as usize)? {
            position.play(mv).ok()?;
        }
        let view = position.view(self.setup.sight);
        if view.unseen().is_empty() || view.moves().is_empty() {
            return None;
        }
        // There is no quick estimate before the first look through the stock.
        let estimate = self.learned.estimate(&view);
        let tenth = estimate.map_or(random.below(10) as usize, |of| tenth_of(of.win_chance));
        self.wanted[tenth] = self.wanted[tenth].checked_sub(1)?;
        Some(position)
    }

    fn trials(
        &mut self,
        position: &Position,
        random: &mut Random,
    ) -> Result<Vec<Trial>, Box<dyn Error>> {
        let sight: Sight = self.setup.sight;
        let advice = self.advisor.advise(&position.view(sight))?;
        let mut trials = Vec::new();
        for number in 0..GAMES_PER_POSITION {
            let any = random.pick(advice.moves()).ok_or("no advice")?;
            let (mv, estimate) = if number % 2 == 0 {
                advice.moves()[0]
            } else {
                any
            };
            let mut game = Game::from(position.view(sight).sample(random));
            game.play(mv)?;
            self.player.restart();
            let mut context = Context::new(Random::from_seed(random.next_u64()));
            game.play_out(&mut self.player, sight, DEFAULT_MAX_MOVES, &mut context);
            trials.push((estimate.win_chance, game.is_won()));
        }
        Ok(trials)
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [rules, sight, first_seed, positions, player] = &args[..] else {
        return Err("usage: calibration RULES SIGHT FIRST_SEED POSITIONS PLAYER".into());
    };
    let (registry, setup) = (
        Registry::builtin(),
        Setup::new(rules.parse()?, sight.parse()?),
    );
    if setup.sight == Sight::All {
        return Err("with every card in sight, each chance is 0 or 1".into());
    }
    let catalog = registry.klondike();
    let mut experiment = Experiment {
        setup,
        advisor: Advisor::new(catalog, setup)?,
        greedy: catalog.player("greedy", setup)?,
        learned: catalog.player(
            &format!("learned:network={}", nearest_network(setup)),
            setup,
        )?,
        wanted: [positions.parse::<usize>()?.div_ceil(10); 10],
        player: catalog.player(player, setup)?,
    };
    let (mut tenths, mut all) = (vec![Bin::default(); 10], Bin::default());
    let mut seed: u64 = first_seed.parse()?;
    // Under hard rules some tenths may never fill.
    let last_seed = seed + 100 * positions.parse::<u64>()?;
    while experiment.wanted != [0; 10] && seed < last_seed {
        let mut random = Random::from_seed(!seed);
        if let Some(position) = experiment.position(seed, &mut random) {
            let trials = experiment.trials(&position, &mut random)?;
            for (tenth, bin) in tenths.iter_mut().enumerate() {
                let mut within = trials.clone();
                within.retain(|trial| tenth_of(trial.0) == tenth);
                bin.0.extend((!within.is_empty()).then_some(within));
            }
            all.0.push(trials);
        }
        seed += 1;
    }
    println!("rules,sight,player,tenth,positions,games,chance,won,margin");
    for (tenth, bin) in tenths
        .iter()
        .enumerate()
        .filter(|(_, bin)| !bin.0.is_empty())
    {
        println!("{rules},{sight},{player},{tenth},{}", bin.row());
    }
    println!("{rules},{sight},{player},all,{}", all.row());
    Ok(())
}
