//! Who leads, whether suit must be followed, how many cards are dealt, and who sees them.

use std::fmt;
use std::str::FromStr;

/// The seats are numbered from 0, in playing order.
pub const SEATS: usize = 4;

/// The tricks in a whole deck.
pub const TRICKS: usize = 13;

/// Who leads the tricks after the first, which seat 0 always leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variant {
    /// `ponte`: seat 0 again.
    Ponte,
    /// `ponte++`: the winner of the trick before.
    PontePlusPlus,
}

impl Variant {
    /// Both variants, in the order of result rows.
    pub const ALL: [Variant; 2] = [Variant::Ponte, Variant::PontePlusPlus];

    /// The variant's place in [`Variant::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `ponte` or `ponte++`, as in the `rules` column.
    pub const fn name(self) -> &'static str {
        ["ponte", "ponte++"][self.index()]
    }

    /// Who leads after `winner` has taken a trick.
    #[inline]
    pub const fn next_leader(self, winner: usize) -> usize {
        match self {
            Variant::Ponte => 0,
            Variant::PontePlusPlus => winner,
        }
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The text is neither `ponte` nor `ponte++`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseVariantError(String);

impl FromStr for Variant {
    type Err = ParseVariantError;

    fn from_str(text: &str) -> Result<Variant, ParseVariantError> {
        let names = Variant::ALL.map(Variant::name);
        Variant::ALL
            .into_iter()
            .find(|variant| variant.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| ParseVariantError(cardlab_core::text::unknown("rule", text, names)))
    }
}

/// What a strategy may know.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Sight {
    /// `hand`: its own hand and the cards played.
    #[default]
    Hand,
    /// `all`: all four hands too.
    All,
}

impl Sight {
    /// Every sight, from the least to the most.
    pub const ALL: &'static [Sight] = &[Sight::Hand, Sight::All];

    /// `hand` or `all`, as in the `sight` column.
    pub const fn name(self) -> &'static str {
        match self {
            Sight::Hand => "hand",
            Sight::All => "all",
        }
    }
}

impl fmt::Display for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Sight {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Sight, SettingError> {
        let sights = || Sight::ALL.iter().copied();
        let unknown = || cardlab_core::text::unknown("sight", text, sights().map(Sight::name));
        sights()
            .find(|sight| sight.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| SettingError(unknown()))
    }
}

/// A sight or a number of tricks that Ponte does not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

/// The rules of a game between strategies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    follow_suit: bool,
    tricks: u8,
    sight: Sight,
}

impl Rules {
    /// `variant`, with 13 tricks, hidden hands, and any card playable at any time.
    pub const fn new(variant: Variant) -> Rules {
        Rules {
            variant,
            follow_suit: false,
            tricks: TRICKS as u8,
            sight: Sight::Hand,
        }
    }

    /// These rules, with or without the duty to play the suit led when one holds it.
    #[must_use]
    pub const fn with_follow_suit(self, follow_suit: bool) -> Rules {
        Rules {
            follow_suit,
            ..self
        }
    }

    /// These rules, with `tricks` cards dealt to each seat. The other cards take no part.
    ///
    /// # Errors
    /// Unless `tricks` is from 1 to 13.
    pub fn with_tricks(self, tricks: usize) -> Result<Rules, SettingError> {
        if !(1..=TRICKS).contains(&tricks) {
            return Err(SettingError(format!(
                "a game has 1 to {TRICKS} tricks, not {tricks}"
            )));
        }
        Ok(Rules {
            tricks: tricks as u8,
            ..self
        })
    }

    /// These rules, with every seat knowing what `sight` allows.
    #[must_use]
    pub const fn with_sight(self, sight: Sight) -> Rules {
        Rules { sight, ..self }
    }

    /// The tricks in a game, and so the cards dealt to each seat.
    #[inline]
    pub const fn tricks(self) -> usize {
        self.tricks as usize
    }

    /// What every seat may know.
    #[inline]
    pub const fn sight(self) -> Sight {
        self.sight
    }

    /// Who leads.
    #[inline]
    pub const fn variant(self) -> Variant {
        self.variant
    }

    /// Whether a seat that holds the suit led must play it.
    #[inline]
    pub const fn follow_suit(self) -> bool {
        self.follow_suit
    }
}

/// Reads a number of tricks.
pub fn parse_tricks(typed: &str) -> Result<usize, String> {
    match cardlab_core::numbers::parse(typed) {
        Ok(tricks @ 1..=TRICKS) => Ok(tricks),
        _ => Err(format!("give 1 to {TRICKS} tricks")),
    }
}
