//! Samples the unseen hands, and tries each card in each sample.
//!
//! In a sample every seat plays on from its own view, so nobody profits from seeing the hands. Only
//! this seat's last cards are searched in full. The worse half of the candidates drops out after
//! each round, which leaves more samples for the close calls. Each rival is taken to play in the
//! style that best explains its cards so far. With sight of all hands, the one sample is the true
//! position, and every seat sees it.

use std::cmp::Reverse;

use cardlab::cards::{Card, CardSet, Deck};
use cardlab::ponte::{Context, Entry, Parameter, Position, SEATS, Strategy, View, beating};

use super::{cheap, counter};

type Style = fn(&View<'_>) -> Card;

/// The ways that a rival may play. Of those that fit equally well, the first is taken.
const STYLES: [Style; 4] = [
    |view| counter::decide(view).0,
    cheap::decide,
    |view| view.legal().highest().expect("the seat holds a card"),
    |view| view.legal().lowest().expect("the seat holds a card"),
];

/// More would cost time and change few guesses.
const FITTED_SAMPLES: usize = 6;

pub fn entry() -> Entry {
    let summary = "Samples the unseen hands, plays each card out in them, and searches the endgame";
    Entry::new("search", summary, |settings| {
        Ok(Search {
            samples: settings.integer("samples")?,
            endgame: settings.integer("endgame")?,
        })
    })
    .parameter(
        Parameter::integer(
            "samples",
            16,
            1..=10_000,
            "Sampled deals per candidate card, on average",
        )
        .effort(),
    )
    .parameter(
        Parameter::integer(
            "endgame",
            3,
            1..=6,
            "How many of its last cards it tries in every order",
        )
        .effort(),
    )
    .in_default_tournament()
}

#[derive(Clone)]
struct Search {
    samples: usize,
    endgame: usize,
}

struct Candidate {
    card: Card,
    tricks: u32,
}

impl Strategy for Search {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Card {
        let mut candidates: Vec<Candidate> = (distinct_cards(view).iter())
            .map(|card| Candidate { card, tricks: 0 })
            .collect();
        let rounds = candidates.len().next_power_of_two().ilog2() as usize;
        let playouts_per_round = match view.hands() {
            Some(_) => 1,
            None => self.samples * candidates.len() / rounds.max(1),
        };
        let sampler = view.sampler();
        let (mut drawn, mut fits) = (0, [[0; STYLES.len()]; SEATS]);
        while candidates.len() > 1 {
            for _ in 0..playouts_per_round.div_ceil(candidates.len()) {
                drawn += 1;
                let sample = sampler.sample(context.random());
                if drawn <= FITTED_SAMPLES {
                    add_fits(&mut fits, view, &sample);
                }
                let playout = Playout {
                    seat: view.seat(),
                    endgame: self.endgame,
                    styles: fits.map(best_fitting),
                };
                for candidate in &mut candidates {
                    candidate.tricks += playout.tricks_after(sample, candidate.card);
                }
            }
            candidates.sort_by_key(|candidate| (Reverse(candidate.tricks), candidate.card));
            if let [best, next] = &candidates[..] {
                for finalist in [best, next] {
                    let mean = f64::from(finalist.tricks) / drawn as f64;
                    context.score(finalist.card, format_args!("{mean:.2} tricks"));
                }
            }
            candidates.truncate(candidates.len().div_ceil(2));
        }
        candidates[0].card
    }
}

/// The legal cards, less each that plays just like the one below it because no card still in
/// play lies between them.
fn distinct_cards(view: &View<'_>) -> CardSet {
    let on_table = view.card_to_beat().map_or(CardSet::EMPTY, CardSet::of);
    let in_play = view.unseen() | view.hand() | on_table;
    let next_up = |card| (in_play & beating(card)).lowest();
    view.legal() - view.legal().iter().filter_map(next_up).collect()
}

/// Plays the game so far again with the hands of `sample`, and counts for each rival and style the
/// cards that the style would have chosen too.
fn add_fits(fits: &mut [[u32; STYLES.len()]; SEATS], view: &View<'_>, sample: &Position) {
    let mut hands = sample.hands();
    let open_trick = (view.leader()..).zip(view.trick().iter().copied());
    for (seat, card) in view
        .tricks()
        .flat_map(|trick| trick.plays())
        .chain(open_trick)
    {
        hands[seat % SEATS].insert(card);
    }
    let undealt = !(hands[0] | hands[1] | hands[2] | hands[3]);
    let mut hands = hands.map(CardSet::iter);
    let cards: Vec<Card> = (0..52)
        .filter_map(|turn| hands[turn % SEATS].next())
        .chain(undealt)
        .collect();
    let deck = Deck::from_top(&cards).expect("every card is there once");
    let mut position = Position::deal(&deck, view.rules());
    for &card in view.history() {
        let then = position.view();
        if then.seat() != view.seat() {
            for (fit, style) in fits[then.seat()].iter_mut().zip(STYLES) {
                *fit += u32::from(style(&then) == card);
            }
        }
        position.play(card).expect("a sample respects the voids");
    }
}

fn best_fitting(fits: [u32; STYLES.len()]) -> Style {
    let best = (0..STYLES.len()).min_by_key(|&style| Reverse(fits[style]));
    STYLES[best.unwrap_or_default()]
}

struct Playout {
    seat: usize,
    endgame: usize,
    styles: [Style; SEATS],
}

impl Playout {
    /// The tricks that the seat has at the end, if it plays `card` now.
    fn tricks_after(&self, mut position: Position, mut card: Card) -> u32 {
        loop {
            position.play(card).expect("only legal cards are tried");
            let view = position.view();
            if position.is_over() {
                return view.tricks_won()[self.seat].into();
            }
            let is_own_turn = view.seat() == self.seat;
            card = if is_own_turn && view.hand().len() <= self.endgame {
                let tries = distinct_cards(&view).iter();
                let best = tries.map(|card| self.tricks_after(position, card)).max();
                return best.unwrap_or_default();
            } else {
                self.styles[view.seat()](&view)
            };
        }
    }
}
