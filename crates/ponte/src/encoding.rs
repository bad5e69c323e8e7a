//! A view as an array of bytes, for neural networks. An action is a card's [code](Card::code).
//!
//! This is the encoding of the Gymnasium id `cardlab/Ponte-v0`, and it never changes. Seats are
//! counted from the observer, in playing order. `docs/environments.md` has the layout.

use cardlab_core::cards::{Card, CardSet, Suit};
use cardlab_lab::sequential::{Encoding, Sequential};

use super::Ponte;
use super::position::Position;
use super::rules::{SEATS, TRICKS, Variant};
use super::view::View;

/// The bytes of an observation: eleven planes with a cell for each card, then 28 numbers.
pub const OBSERVATION_SIZE: usize = PLANES * 52 + 28;

/// The number of actions.
pub const ACTIONS: usize = 52;

const PLANES: usize = 11;

/// The largest value of each cell of an observation.
pub const OBSERVATION_MAX: [u8; OBSERVATION_SIZE] = {
    let mut cells = [1; OBSERVATION_SIZE];
    // The last plane and the first five numbers count tricks.
    let mut cell = (PLANES - 1) * 52;
    while cell < PLANES * 52 + 5 {
        cells[cell] = TRICKS as u8;
        cell += 1;
    }
    cells[cell] = SEATS as u8 - 1;
    cells
};

/// Writes what `view` shows into `observation`, and into `mask` a 1 for each card that may be
/// played and a 0 for the others.
pub fn encode(view: &View<'_>, observation: &mut [u8; OBSERVATION_SIZE], mask: &mut [u8; ACTIONS]) {
    *mask = view.legal().to_flags();
    observation.fill(0);
    let (planes, numbers) = observation.as_chunks_mut::<52>();
    let [by_seat @ .., open_trick, to_beat, trick_number] = planes else {
        unreachable!("there are eleven planes")
    };
    let (hands, played) = by_seat.split_at_mut(SEATS);
    let seats: [usize; SEATS] = std::array::from_fn(|offset| (view.seat() + offset) % SEATS);
    let cell = |card: Card| usize::from(card.code());

    hands[0] = view.hand().to_flags();
    if let Some(known) = view.hands() {
        for (plane, seat) in hands.iter_mut().zip(seats) {
            *plane = known[seat].to_flags();
        }
    }
    let tricks = view.leaders().zip(view.history().chunks(SEATS));
    for ((leader, cards), number) in tricks.zip(1..) {
        for (turn, &card) in cards.iter().enumerate() {
            played[(leader + turn + SEATS - view.seat()) % SEATS][cell(card)] = 1;
            trick_number[cell(card)] = number;
        }
    }
    *open_trick = CardSet::from_iter(view.trick().iter().copied()).to_flags();
    *to_beat = CardSet::from_iter(view.card_to_beat()).to_flags();

    let rules = view.rules();
    let counts = [view.hand().len() as u8, view.trick().len() as u8];
    let seat_flags = (0..SEATS).map(|seat| seat == view.seat());
    let rule_flags = [
        rules.variant() == Variant::PontePlusPlus,
        rules.follow_suit(),
    ];
    let voids = (seats.into_iter()).flat_map(|seat| Suit::ALL.map(|suit| view.is_void(seat, suit)));
    let flags = seat_flags.chain(rule_flags).chain(voids).map(u8::from);
    let won = seats.map(|seat| view.tricks_won()[seat]);
    for (number, value) in numbers
        .iter_mut()
        .zip(won.into_iter().chain(counts).chain(flags))
    {
        *number = value;
    }
}

/// Writes the last observation of `seat`, in a game that is over.
///
/// # Panics
/// If the game is not over, or `seat` is over 3.
pub fn encode_end(position: &Position, seat: usize, observation: &mut [u8; OBSERVATION_SIZE]) {
    assert!(position.is_over() && seat < SEATS);
    encode(&Ponte::view(position, seat), observation, &mut [0; ACTIONS]);
}

impl Encoding for Ponte {
    const OBSERVATION_MAX: &[u8] = &OBSERVATION_MAX;
    const ACTIONS: usize = ACTIONS;

    fn encode(view: &View<'_>, observation: &mut [u8], mask: &mut [u8]) {
        encode(
            view,
            &mut observation.as_chunks_mut().0[0],
            &mut mask.as_chunks_mut().0[0],
        );
    }

    fn action(view: &View<'_>, choice: Option<Card>) -> Option<usize> {
        let card = choice.filter(|&card| view.legal().contains(card))?;
        Some(card.code().into())
    }

    #[inline]
    fn choice(view: &View<'_>, action: usize) -> Result<Option<Card>, String> {
        match Card::from_known_code(action as u8) {
            card if view.legal().contains(card) => Ok(Some(card)),
            card => Err(format!("action {action} ({card}) is not legal here")),
        }
    }
}
