//! The rules of one hand of Hearts, and what a seat knows of it.

use cardlab::cards::{Card, CardSet, Deck, Random, Suit};
use serde::Serialize;

pub const SEATS: usize = 4;
pub const ALL_POINTS: i64 = 26;
pub const HEARTS: CardSet = CardSet::of_suit(Suit::Hearts);
pub const QUEEN: Card = Card::new(12, Suit::Spades).unwrap();
const TWO_OF_CLUBS: Card = Card::new(2, Suit::Clubs).unwrap();
const CARDS_PASSED: usize = 3;

#[derive(Clone, Copy, Serialize)]
pub struct Rules {
    /// How many seats to the left each seat passes. With 0, nobody passes.
    pub pass: usize,
}

/// What every seat knows.
#[derive(Clone, Serialize)]
pub struct Table {
    #[serde(skip)]
    rules: Rules,
    pub to_move: usize,
    /// Before the first trick, each seat in turn picks its cards to pass, one to a move.
    pub is_passing: bool,
    /// The cards of the open trick, the leader's first.
    pub trick: Vec<Card>,
    pub played: CardSet,
    pub points: [i64; SEATS],
    /// The cards that each seat has shown that it does not hold.
    pub lacks: [CardSet; SEATS],
}

#[derive(Clone)]
pub struct Position {
    pub table: Table,
    pub hands: [CardSet; SEATS],
    passed: [CardSet; SEATS],
}

#[derive(Serialize)]
pub struct View<'a> {
    pub seat: usize,
    pub hand: CardSet,
    /// The cards that this seat picked to pass. They stay in its hand until all have picked.
    pub passed: CardSet,
    #[serde(flatten)]
    pub table: &'a Table,
}

/// The ace is high.
pub fn height(card: Card) -> u8 {
    (card.rank() + 11) % 13
}

impl Table {
    /// The card that heads the open trick.
    pub fn winner(&self) -> Option<Card> {
        let suit = self.trick.first()?.suit();
        let followers = self.trick.iter().filter(|card| card.suit() == suit);
        followers.copied().max_by_key(|&card| height(card))
    }

    /// The seat to move must play from the first of these sets in which it has a card.
    fn duties(&self) -> [CardSet; 3] {
        let is_first_trick = self.played.len() < SEATS;
        let first = match self.trick.first() {
            Some(led) => CardSet::of_suit(led.suit()),
            None if is_first_trick => CardSet::of(TWO_OF_CLUBS),
            None if (self.played & HEARTS).is_empty() => !HEARTS,
            None => CardSet::ALL,
        };
        let second = match is_first_trick {
            true => !HEARTS - CardSet::of(QUEEN),
            false => CardSet::ALL,
        };
        [first, second, CardSet::ALL]
    }

    fn add(&mut self, card: Card) {
        for duty in self
            .duties()
            .into_iter()
            .take_while(|duty| !duty.contains(card))
        {
            self.lacks[self.to_move] |= duty;
        }
        self.played.insert(card);
        self.trick.push(card);
        self.to_move = (self.to_move + 1) % SEATS;
        if self.trick.len() == SEATS {
            let place = self
                .trick
                .iter()
                .position(|&card| Some(card) == self.winner());
            self.to_move = (self.to_move + place.expect("a card heads the trick")) % SEATS;
            let taken: CardSet = self.trick.drain(..).collect();
            self.points[self.to_move] +=
                (taken & HEARTS).len() as i64 + 13 * i64::from(taken.contains(QUEEN));
        }
    }

    /// A seat that takes every point "shoots the moon", and each of the others gets them instead.
    pub fn score(&self, seat: usize) -> i64 {
        match self.points.contains(&ALL_POINTS) {
            true => ALL_POINTS - self.points[seat],
            false => self.points[seat],
        }
    }
}

impl Position {
    pub fn deal(deck: &Deck, rules: Rules) -> Position {
        let mut position = Position {
            table: Table {
                rules,
                to_move: 0,
                is_passing: true,
                trick: Vec::new(),
                played: CardSet::EMPTY,
                points: [0; SEATS],
                lacks: [CardSet::EMPTY; SEATS],
            },
            hands: [CardSet::EMPTY; SEATS],
            passed: [CardSet::EMPTY; SEATS],
        };
        for (index, card) in deck.top_first().into_iter().enumerate() {
            position.hands[index % SEATS].insert(card);
        }
        if rules.pass == 0 {
            position.end_passing();
        }
        position
    }

    pub fn view(&self, seat: usize) -> View<'_> {
        View {
            seat,
            hand: self.hands[seat],
            passed: self.passed[seat],
            table: &self.table,
        }
    }

    pub fn play(&mut self, card: Card) {
        let seat = self.table.to_move;
        if !self.table.is_passing {
            self.hands[seat].remove(card);
            return self.table.add(card);
        }
        self.passed[seat].insert(card);
        self.table.to_move += self.passed[seat].len() / CARDS_PASSED;
        if self.table.to_move == SEATS {
            self.end_passing();
        }
    }

    fn end_passing(&mut self) {
        self.table.is_passing = false;
        for (seat, hand) in self.hands.iter_mut().enumerate() {
            let giver = (seat + SEATS - self.table.rules.pass) % SEATS;
            *hand = (*hand - self.passed[seat]) | self.passed[giver];
            match hand.contains(TWO_OF_CLUBS) {
                true => self.table.to_move = seat,
                false => self.table.lacks[seat].insert(TWO_OF_CLUBS),
            }
        }
    }
}

impl View<'_> {
    pub fn legal(&self) -> CardSet {
        if self.table.is_passing {
            return self.hand - self.passed;
        }
        let mut choices = self.table.duties().into_iter().map(|duty| duty & self.hand);
        choices.find(|cards| !cards.is_empty()).unwrap_or_default()
    }

    /// Deals the other hands at random. No seat gets a card that it is known to lack.
    pub fn sample(&self, random: &mut Random) -> Position {
        let table = self.table.clone();
        let mut lacks = table.lacks;
        for seat in (0..SEATS).filter(|seat| *seat != (self.seat + table.rules.pass) % SEATS) {
            lacks[seat] |= self.passed;
        }
        // A place for each card of the other hands. Those who played to this trick have one fewer.
        let mut places = Vec::new();
        for seat in (0..SEATS).filter(|&seat| seat != self.seat) {
            let has_played = (table.to_move + SEATS - 1 - seat) % SEATS < table.trick.len();
            let size = 13 - table.played.len() / SEATS - usize::from(has_played);
            places.extend(std::iter::repeat_n(seat, size));
        }
        // Shuffled, since a seat that is passed over at first gets more of the next cards.
        let mut cards = Vec::from_iter(!(self.hand | table.played));
        random.shuffle(&mut cards);
        // A dead end is rare if the cards with the fewest possible holders go first.
        cards.sort_by_key(|&card| {
            (0..SEATS)
                .filter(|&seat| seat != self.seat && !lacks[seat].contains(card))
                .count()
        });
        let mut hands = loop {
            random.shuffle(&mut places);
            if let Some(hands) = fill(places.clone(), &cards, lacks) {
                break hands;
            }
        };
        let mut passed = [CardSet::EMPTY; SEATS];
        for seat in (0..table.to_move).filter(|_| table.is_passing) {
            let mut cards = Vec::from_iter(hands[seat]);
            random.shuffle(&mut cards);
            passed[seat] = cards.into_iter().take(CARDS_PASSED).collect();
        }
        (hands[self.seat], passed[self.seat]) = (self.hand, self.passed);
        Position {
            table,
            hands,
            passed,
        }
    }
}

/// Puts each card in the first free place whose seat may hold it.
fn fill(
    mut places: Vec<usize>,
    cards: &[Card],
    lacks: [CardSet; SEATS],
) -> Option<[CardSet; SEATS]> {
    let mut hands = [CardSet::EMPTY; SEATS];
    for &card in cards {
        let place = places
            .iter()
            .position(|&seat| !lacks[seat].contains(card))?;
        hands[places.remove(place)].insert(card);
    }
    Some(hands)
}
