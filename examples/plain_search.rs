//! Decides Vegas deals with a search that shares nothing with the solver but the rules.
//!
//! It tries every move and request, and prunes only positions that it has already met. Its output
//! is `tests/data/vegas-verdicts.csv`:
//!
//! ```text
//! cargo run --release --example plain_search -- 200 300000
//! ```

use std::collections::HashSet;

use cardlab::cards::Deck;
use cardlab::klondike::solver::Verdict;
use cardlab::klondike::{Pile, Position, Rules, Sight};

fn main() {
    let numbers: Result<Vec<usize>, _> = std::env::args().skip(1).map(|n| n.parse()).collect();
    let Ok(&[deals, max_positions]) = numbers.as_deref() else {
        eprintln!("usage: plain_search DEALS MAX_POSITIONS");
        std::process::exit(2);
    };
    println!("seed,vegas1,vegas3");
    for seed in 0..deals as u64 {
        let [one, three] = [Rules::VEGAS1, Rules::VEGAS3]
            .map(|rules| search(Position::deal(&Deck::from_seed(seed), rules), max_positions));
        println!("{seed},{one},{three}");
    }
}

/// Takes the waiting positions from each level of progress in turn, so that one dead end cannot use
/// up the budget. The order changes only how soon a win is found.
fn search(start: Position, max_positions: usize) -> Verdict {
    let mut seen = HashSet::from([start.view(Sight::All).key()]);
    let mut waiting = vec![Vec::new(); level(&start) + 1];
    waiting[level(&start)].push(start);
    while waiting.iter().any(|positions| !positions.is_empty()) {
        for index in (0..waiting.len()).rev() {
            let Some(position) = waiting[index].pop() else {
                continue;
            };
            if level(&position) == 0 {
                // Only runs are left, so the lowest card can always go up.
                return Verdict::Winnable;
            } else if seen.len() > max_positions {
                return Verdict::Unknown;
            }
            for mv in position.view(Sight::All).card_moves().into_iter().rev() {
                let mut next = position;
                next.play(mv).expect("the view offers legal moves");
                if seen.insert(next.view(Sight::All).key()) {
                    waiting[level(&next)].push(next);
                }
            }
        }
    }
    Verdict::Unwinnable
}

/// The cards that are face down, in the stock or in the waste. No move raises it.
fn level(position: &Position) -> usize {
    let view = position.view(Sight::All);
    let face_down: usize = Pile::ALL
        .map(|pile| view.face_down_count(pile))
        .iter()
        .sum();
    face_down + view.len(Pile::WASTE)
}
