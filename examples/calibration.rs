//! Measures whether the moves that `advise` gives a 30% chance are won 30% of the time.
//!
//! ```text
//! cargo run --release --example calibration -- RULES SIGHT FIRST_SEED GAMES [PLAYER]
//! ```
//!
//! `PLAYER` (default `best`) plays each deal, but for one early move that is chosen at random, so
//! that poor moves are judged too. That move, and every fourth later move of a card, is looked up
//! in the advice and compared with how the game ends. Each row of the output is a tenth of the
//! chances. Its `margin` is the 95% margin of `won - chance`, with games as the independent units.

use std::error::Error;
use std::time::{Duration, Instant};

use cardlab::Registry;
use cardlab::cards::{Deck, Random};
use cardlab::klondike::{Advisor, Context, Game, Player, Position, Setup, Strategy};

/// The random move is one of this many first decisions.
const EARLY_DECISIONS: u32 = 20;
const CARD_MOVES_PER_LOOK: u32 = 4;
const MAX_DECISIONS: u32 = 2000;

/// The sums over the positions of one tenth, or of all.
#[derive(Clone, Default)]
struct Bin {
    chances: f64,
    wins: f64,
    /// For each game, its positions and their sum of `won - chance`.
    games: Vec<(f64, f64)>,
}

impl Bin {
    fn add_game(&mut self, chances: &[f64], is_won: bool) {
        let (count, sum) = (chances.len() as f64, chances.iter().sum::<f64>());
        let wins = f64::from(is_won) * count;
        if count > 0.0 {
            self.chances += sum;
            self.wins += wins;
            self.games.push((count, wins - sum));
        }
    }

    fn row(&self) -> String {
        let positions: f64 = self.games.iter().map(|game| game.0).sum();
        let (chance, won) = (self.chances / positions, self.wins / positions);
        let residual = |&(count, gap): &(f64, f64)| (gap - count * (won - chance)).powi(2);
        let margin = 1.96 * self.games.iter().map(residual).sum::<f64>().sqrt() / positions;
        let games = self.games.len();
        format!("{games},{positions},{chance:.4},{won:.4},{margin:.4}")
    }
}

struct Trial {
    setup: Setup,
    player: Player,
    advisor: Advisor,
    slowest: Duration,
}

impl Trial {
    /// The chances given to the moves that were looked up, and whether the game was won.
    fn play(&mut self, seed: u64) -> Result<(Vec<f64>, bool), Box<dyn Error>> {
        let mut game = Game::from(Position::deal(&Deck::from_seed(seed), self.setup.rules));
        let mut context = Context::new(Random::from_seed(!seed));
        let random_at = context.random().below(EARLY_DECISIONS);
        let (mut chances, mut card_moves) = (Vec::new(), 0);
        self.player.restart();
        for decision in 0..MAX_DECISIONS {
            let view = game.view(self.setup.sight);
            if game.is_won() || view.moves().is_empty() {
                break;
            }
            let choice = if decision == random_at {
                self.player.restart();
                context
                    .random()
                    .pick(&[&view.moves()[..], &view.requests()[..]].concat())
            } else {
                self.player.choose(&view, &mut context)
            };
            let Some(mv) = choice else { break };
            let is_counted = decision > random_at && mv.card().is_some();
            card_moves += u32::from(is_counted);
            // Once every card has been seen, a move's chance is 0 or 1 and needs no calibration.
            let is_due =
                decision == random_at || is_counted && card_moves % CARD_MOVES_PER_LOOK == 0;
            if is_due && !view.unseen().is_empty() {
                let start = Instant::now();
                let advice = self.advisor.advise(&view)?;
                self.slowest = self.slowest.max(start.elapsed());
                let row = advice.moves().iter().find(|row| row.0 == mv);
                chances.push(row.ok_or("the advice lacks a move")?.1.win_chance);
            }
            game.play(mv)?;
        }
        Ok((chances, game.is_won()))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [rules, sight, first_seed, games, player @ ..] = &args[..] else {
        return Err("usage: calibration RULES SIGHT FIRST_SEED GAMES [PLAYER]".into());
    };
    let setup = Setup::new(rules.parse()?, sight.parse()?);
    let registry = Registry::builtin();
    let player = player.first().map_or("best", String::as_str);
    let mut trial = Trial {
        setup,
        player: registry.klondike().player(player, setup)?,
        advisor: Advisor::new(registry.klondike(), setup)?,
        slowest: Duration::ZERO,
    };
    let (mut tenths, mut all) = (vec![Bin::default(); 10], Bin::default());
    for seed in (first_seed.parse::<u64>()?..).take(games.parse()?) {
        let (chances, is_won) = trial.play(seed)?;
        all.add_game(&chances, is_won);
        for (tenth, bin) in tenths.iter_mut().enumerate() {
            let mut chances = chances.clone();
            chances.retain(|chance| ((chance * 10.0) as usize).min(9) == tenth);
            bin.add_game(&chances, is_won);
        }
    }
    println!("rules,sight,tenth,games,positions,chance,won,margin");
    for (tenth, bin) in tenths
        .iter()
        .enumerate()
        .filter(|(_, bin)| !bin.games.is_empty())
    {
        println!("{rules},{sight},{tenth},{}", bin.row());
    }
    println!("{rules},{sight},all,{}", all.row());
    eprintln!("the slowest advice took {:.2?}", trial.slowest);
    Ok(())
}
