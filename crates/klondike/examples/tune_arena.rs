//! Finds the layout of the `tuned` arena policy by simulated annealing, and prints it in the form
//! that `crates/klondike/src/growth.rs` holds. Takes about a minute.

use std::error::Error;

use cardlab::Registry;
use cardlab::cards::{Deck, Random, TRAINING_SEEDS_START};
use cardlab::klondike::{Pile, Position, Referee, Rules, Setup, Sight};
use cardlab_core::arena::{Demand, Forecast, Gaps};

const GAPS: usize = 7;
const FREE_CELLS: u8 = 8;
const GAMES: u64 = 4000;
const STARTS: u64 = 4;
const STEPS: u32 = 4000;
/// How many cards moved are as bad as one collision.
const COLLISION_COST: f64 = 14.0;
const FIRST_TEMPERATURE: f64 = 2.0;

/// Cards going from one pile to another, by the piles' indexes.
struct Transfer {
    from: usize,
    to: usize,
    count: u8,
}

#[derive(Clone, Copy)]
struct Layout {
    piles: [[usize; 2]; GAPS],
    demands: [Demand; GAPS],
}

fn main() -> Result<(), Box<dyn Error>> {
    let training = greedy_games(TRAINING_SEEDS_START, GAMES)?;
    let choosing = greedy_games(TRAINING_SEEDS_START + GAMES, 10 * GAMES)?;
    let best = (0..STARTS)
        .map(|start| anneal(&training, &mut Random::from_seed(start)))
        .min_by(|a, b| a.cost(&choosing).total_cmp(&b.cost(&choosing)))
        .ok_or("no start was tried")?;
    for (piles, demand) in best.piles.iter().zip(best.demands) {
        println!("    ({piles:?}, {}, {}),", demand.when_full, demand.decay);
    }
    let (collisions, moved) = best.per_game(&choosing);
    println!("{collisions:.2} collisions and {moved:.1} cards moved per game");
    Ok(())
}

/// Without automatic moves `greedy` makes them itself, so that each choice is one transfer.
fn greedy_games(first_seed: u64, count: u64) -> Result<Vec<Vec<Transfer>>, Box<dyn Error>> {
    let setup = Setup::new(Rules::PACIENCIA.with_automatic(false), Sight::Table);
    let mut greedy = Registry::builtin().klondike().player("greedy", setup)?;
    let mut referee = Referee::new(setup);
    let mut games = Vec::new();
    for deck in (first_seed..first_seed + count).map(Deck::from_seed) {
        referee.play(&deck, &mut greedy);
        let mut position = Position::deal(&deck, setup.rules);
        let mut transfers = Vec::new();
        for &mv in referee.choices() {
            let before = position.view(setup.sight).len(mv.to());
            position.play(mv)?;
            transfers.push(Transfer {
                from: mv.from().index(),
                to: mv.to().index(),
                count: u8::try_from(position.view(setup.sight).len(mv.to()) - before)?,
            });
        }
        games.push(transfers);
    }
    Ok(games)
}

fn anneal(games: &[Vec<Transfer>], random: &mut Random) -> Layout {
    let mut current = Layout {
        piles: std::array::from_fn(|gap| [2 * gap, 2 * gap + 1]),
        demands: [Demand {
            when_full: 14,
            decay: 55,
        }; GAPS],
    };
    current.demands[0].when_full = 0;
    let mut current_cost = current.cost(games);
    for step in 0..STEPS {
        let candidate = current.mutated(random);
        let temperature = FIRST_TEMPERATURE * f64::from(STEPS - step) / f64::from(STEPS);
        let tolerance = temperature * f64::from(random.below(1000)) / 1000.0;
        let cost = candidate.cost(games);
        if cost < current_cost + tolerance {
            (current, current_cost) = (candidate, cost);
        }
    }
    current
}

impl Layout {
    /// The stock and the waste stay a pair, because then no draw or turn-over ever collides.
    fn mutated(mut self, random: &mut Random) -> Layout {
        let mut pick = |count: usize| random.below(count as u32) as usize;
        let (gap, other) = (pick(GAPS), pick(GAPS));
        let is_talon = |gap: usize| self.piles[gap].contains(&Pile::STOCK.index());
        let demand = self.demands[gap];
        match pick(8) {
            0..=2 if gap == other || !(is_talon(gap) || is_talon(other)) => {
                (self.piles.as_flattened_mut()).swap(2 * gap + pick(2), 2 * other + pick(2));
            }
            0..=3 => {
                self.piles.swap(gap, other);
                self.demands.swap(gap, other);
                self.piles[gap].rotate_left(pick(2));
            }
            4 | 5 => {
                self.demands[gap].when_full = (demand.when_full + pick(13) as u8).clamp(6, 200) - 6
            }
            _ => self.demands[gap].decay = (demand.decay + pick(21) as u8).clamp(30, 100) - 10,
        }
        self
    }

    fn cost(&self, games: &[Vec<Transfer>]) -> f64 {
        let (collisions, moved) = self.per_game(games);
        moved + COLLISION_COST * collisions
    }

    /// Collisions and cards moved. Only the piles' sizes matter, so no cards are stored.
    fn per_game(&self, games: &[Vec<Transfer>]) -> (f64, f64) {
        let forecast = Forecast::new(&self.demands);
        let mut gap_of = [0; 2 * GAPS];
        for (place, &pile) in self.piles.as_flattened().iter().enumerate() {
            gap_of[pile] = place / 2;
        }
        let (mut collisions, mut moved) = (0, 0);
        for game in games {
            let mut sizes = [24, 0, 1, 2, 3, 4, 5, 6, 7, 0, 0, 0, 0, 0];
            let mut free = forecast.start(FREE_CELLS);
            for &Transfer { from, to, count } in game {
                sizes[from] -= count;
                free[gap_of[from]] += count;
                let gap = gap_of[to];
                let fitting = count.min(free[gap]);
                sizes[to] += fitting;
                free[gap] -= fitting;
                if fitting < count {
                    let cards_before = self.cards_before(&sizes);
                    let planned = forecast.plan(free, cards_before, gap, count - fitting);
                    collisions += 1;
                    moved += cards_moved(free, planned, cards_before);
                    free = planned;
                    sizes[to] += count - fitting;
                    free[gap] -= count - fitting;
                }
            }
        }
        let mean = |total: u32| f64::from(total) / games.len() as f64;
        (mean(collisions), mean(moved))
    }

    fn cards_before(&self, sizes: &[u8]) -> Gaps {
        let (mut before, mut total) = (Gaps::default(), 0);
        for (gap, [rising, falling]) in self.piles.into_iter().enumerate() {
            before[gap] = total + sizes[rising];
            total = before[gap] + sizes[falling];
        }
        before
    }
}

fn cards_moved(old: Gaps, new: Gaps, cards_before: Gaps) -> u32 {
    let (mut shift, mut moved) = (0, 0);
    for gap in 0..GAPS - 1 {
        shift += i32::from(new[gap]) - i32::from(old[gap]);
        moved += u32::from(shift != 0) * u32::from(cards_before[gap + 1] - cards_before[gap]);
    }
    moved
}
