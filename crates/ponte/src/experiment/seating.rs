//! Who sits where, and under which rules.

use cardlab_core::cards::Deck;
use cardlab_core::catalog::{Attachments, Catalog, Spec, StrategyError};
use cardlab_core::numbers;
use cardlab_lab::experiment::tournament::Settings;

use crate::{Game, Player, Referee, SEATS, TRICKS, Variant};

/// One way to fill the table, by places among the strategies.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seating {
    pub(super) players: [usize; SEATS],
    /// The seat that plays against three of a kind, and is the only one scored.
    pub(super) lone_seat: Option<usize>,
}

impl Seating {
    /// Strategy `i` in seat `i`.
    pub(super) const FIXED: Seating = Seating {
        players: [0, 1, 2, 3],
        lone_seat: None,
    };

    /// Each of the first `scored` strategies takes each seat in turn against three of each other one.
    pub(super) fn rotation(scored: usize, strategies: usize) -> Vec<Seating> {
        let mut seatings = Vec::new();
        for lone in 0..scored {
            for rival in (0..strategies).filter(|&rival| rival != lone) {
                seatings.extend((0..SEATS).map(|lone_seat| Seating {
                    players: std::array::from_fn(
                        |seat| if seat == lone_seat { lone } else { rival },
                    ),
                    lone_seat: Some(lone_seat),
                }));
            }
        }
        seatings
    }

    /// Every seating of a tournament, in the order of the rows.
    pub(super) fn all(settings: &Settings) -> Vec<Seating> {
        match has_fixed_seats(settings) {
            true => vec![Seating::FIXED],
            false => Seating::rotation(settings.entrants.len(), settings.entrants.len()),
        }
    }

    pub(super) fn scores(&self, seat: usize) -> bool {
        self.lone_seat.is_none_or(|lone| lone == seat)
    }
}

pub(super) fn has_fixed_seats(settings: &Settings) -> bool {
    !settings.values("seats").is_empty()
}

/// The rules that each seating is played under.
pub(super) fn variants(settings: &Settings) -> Vec<Variant> {
    settings
        .values("rules")
        .iter()
        .filter_map(|name| name.parse().ok())
        .collect()
}

pub fn parse_tricks(typed: &str) -> Result<usize, String> {
    match numbers::parse(typed) {
        Ok(tricks @ 1..=TRICKS) => Ok(tricks),
        _ => Err(format!("give 1 to {TRICKS} tricks")),
    }
}

/// Four built strategies in their seats, for games outside a tournament.
pub struct Foursome {
    referee: Referee,
    players: Vec<Player>,
    /// The strategies as results record them.
    pub names: Vec<String>,
}

impl Foursome {
    pub fn new(
        catalog: &Catalog<Player>,
        seats: &[String; SEATS],
        referee: Referee,
    ) -> Result<Foursome, StrategyError> {
        let (rules, mut attachments) = (referee.rules(), Attachments::from_disk());
        let parse = |(seat, text): (usize, &String)| {
            let spec = catalog.parse(text, rules, &mut attachments);
            spec.map_err(|error| StrategyError::new(format!("seat {seat}: {error}")))
        };
        let specs: Vec<Spec> = seats
            .iter()
            .enumerate()
            .map(parse)
            .collect::<Result<_, _>>()?;
        let build = |spec| catalog.build(spec, rules);
        Ok(Foursome {
            referee,
            players: specs.iter().map(build).collect::<Result<_, _>>()?,
            names: specs.iter().map(Spec::to_string).collect(),
        })
    }

    pub fn play(&self, deck: &Deck) -> Game {
        (self.referee).play(deck, std::array::from_fn(|seat| &self.players[seat]))
    }
}
