//! A test that a game's view gives no hidden card away.

use cardlab_core::cards::{Card, CardSet, Deck, Random};
use serde_json::Value as Json;

use super::Sequential;

const DEALS: u64 = 20;
/// In each deal. A solitaire may wander for much longer.
const MAX_MOVES: usize = 100;

/// Checks, in random games, that no seat can tell where the cards lie that are `hidden` from it.
/// `hidden` gives those cards for a position and a seat.
///
/// Before each move, two hidden cards change places in the deck, and the same moves are made again.
/// The seat to move must then have the same view, legal moves, random numbers and samples. Each
/// sample must also give the view that it came from.
///
/// # Panics
/// At the first difference, or if cards are hidden but no two could ever change places.
pub fn assert_hidden<G: Sequential>(
    game: &G,
    rules: G::Rules,
    hidden: impl Fn(&G::Position, usize) -> CardSet,
) {
    if let Err(difference) = check_hidden(game, rules, hidden) {
        panic!("{difference}");
    }
}

/// As [`assert_hidden`], with an error in place of the panic.
pub fn check_hidden<G: Sequential>(
    game: &G,
    rules: G::Rules,
    hidden: impl Fn(&G::Position, usize) -> CardSet,
) -> Result<(), String> {
    let (seats, mut random) = (game.describe().seats, Random::from_seed(0));
    let (mut hides_cards, mut has_compared) = (false, false);
    for seed in 0..DEALS {
        let (deck, mut moves) = (Deck::from_seed(seed), Vec::new());
        let mut position = G::deal(&deck, rules);
        while let Some(seat) = G::turn(&position).filter(|_| moves.len() < MAX_MOVES) {
            let place = format!("seed {seed}, seat {seat}, after {} moves", moves.len());
            let known = knowledge::<G>(&position, seat, seats);
            if known.samples[seat] != known.view {
                return Err(format!(
                    "{place}: a sample has the view\n{}\nand not\n{}",
                    known.samples[seat], known.view
                ));
            }
            let mut cards: Vec<Card> = hidden(&position, seat).iter().collect();
            random.shuffle(&mut cards);
            hides_cards |= cards.len() > 1;
            if let [a, b, ..] = cards[..]
                && let Some(twin) = replay::<G>(&swapped(&deck, a, b), rules, &moves)
                && hidden(&twin, seat) == hidden(&position, seat)
            {
                let other = knowledge::<G>(&twin, seat, seats);
                if known != other || G::turn(&twin) != Some(seat) {
                    return Err(format!(
                        "{place}: the seat can tell {a} from {b}\n{known:?}\n{other:?}"
                    ));
                }
                has_compared = true;
            }
            let legal: Vec<G::Move> = G::moves(&G::view(&position, seat)).into_iter().collect();
            let Some(mv) = random.pick(&legal) else { break };
            G::play(&mut position, mv);
            moves.push(mv);
        }
    }
    match has_compared || !hides_cards {
        true => Ok(()),
        false => Err("no two hidden cards could change places, so nothing was checked".to_owned()),
    }
}

/// All that a strategy can get from a view.
#[derive(Debug, PartialEq)]
struct Knowledge {
    view: Json,
    moves: Vec<String>,
    random_key: [u8; 24],
    /// Every seat's view of one sample.
    samples: Vec<Json>,
}

fn knowledge<G: Sequential>(position: &G::Position, seat: usize, seats: usize) -> Knowledge {
    let json = |view: &G::View<'_>| serde_json::to_value(view).expect("a view can be JSON");
    let view = G::view(position, seat);
    let sample = G::sample(&view, &mut Random::from_seed(0));
    Knowledge {
        view: json(&view),
        moves: Vec::from_iter(G::moves(&view).into_iter().map(|mv| mv.to_string())),
        random_key: G::random_key(&view, seat),
        samples: Vec::from_iter((0..seats).map(|seat| json(&G::view(&sample, seat)))),
    }
}

fn swapped(deck: &Deck, a: Card, b: Card) -> Deck {
    let cards = deck.top_first().map(|card| match card {
        _ if card == a => b,
        _ if card == b => a,
        _ => card,
    });
    Deck::from_top(&cards).expect("every card is still there once")
}

/// The position after `moves`, if they are all legal with this deck.
fn replay<G: Sequential>(deck: &Deck, rules: G::Rules, moves: &[G::Move]) -> Option<G::Position> {
    let mut position = G::deal(deck, rules);
    for &mv in moves {
        let is_legal = G::is_legal(&G::view(&position, G::turn(&position)?), mv);
        is_legal.then(|| G::play(&mut position, mv))?;
    }
    Some(position)
}
