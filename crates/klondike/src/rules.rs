//! The five choices that make a rule set.

use std::num::NonZeroU32;

use super::SettingError;

/// How often the stock may be gone through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Passes {
    /// This many times, the first included.
    Limited(NonZeroU32),
    /// Without end.
    Unlimited,
}

impl Passes {
    const ONE: Passes = Passes::Limited(NonZeroU32::MIN);
    const THREE: Passes = Passes::Limited(NonZeroU32::new(3).unwrap());
}

/// Which face-up cards of a tableau pile may move to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Runs {
    /// Only all of them together.
    Whole,
    /// Any top part of them.
    Partial,
}

/// A rule set: a preset, perhaps with changes. Its text is its name on the command line.
///
/// ```
/// use cardlab::klondike::{Rules, Runs};
///
/// let rules = Rules::DRAW3.with_runs(Runs::Whole);
/// assert_eq!(rules.to_string(), "draw3-unlimited-whole-worry-noauto");
/// assert_eq!(rules.with_runs(Runs::Partial).to_string(), "draw3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    // The game loop reads these in place, which is quicker than a copy through the getters.
    pub(super) draw: u8,
    pub(super) passes: Passes,
    pub(super) runs: Runs,
    pub(super) worry_back: bool,
    pub(super) automatic: bool,
}

impl Rules {
    /// Draw 1, one pass, whole runs, no worry back, automatic aces and draws. The default.
    pub const PACIENCIA: Rules = Rules {
        draw: 1,
        passes: Passes::ONE,
        runs: Runs::Whole,
        worry_back: false,
        automatic: true,
    };
    /// Windows, draw 1, unlimited passes.
    pub const DRAW1: Rules = Rules::windows(1, Passes::Unlimited);
    /// Windows, draw 3, unlimited passes.
    pub const DRAW3: Rules = Rules::windows(3, Passes::Unlimited);
    /// Windows' Vegas, draw 1, one pass.
    pub const VEGAS1: Rules = Rules::windows(1, Passes::ONE);
    /// Windows' Vegas, draw 3, three passes.
    pub const VEGAS3: Rules = Rules::windows(3, Passes::THREE);

    /// The rule sets that have short names.
    pub const PRESETS: &[Rules] = &[
        Rules::PACIENCIA,
        Rules::DRAW1,
        Rules::DRAW3,
        Rules::VEGAS1,
        Rules::VEGAS3,
    ];

    const fn windows(draw: u8, passes: Passes) -> Rules {
        Rules {
            draw,
            passes,
            runs: Runs::Partial,
            worry_back: true,
            automatic: false,
        }
    }

    /// How many cards a draw turns.
    #[inline]
    pub const fn draw(self) -> u8 {
        self.draw
    }

    /// How often the stock may be gone through.
    #[inline]
    pub const fn passes(self) -> Passes {
        self.passes
    }

    /// Which face-up cards may move together.
    #[inline]
    pub const fn runs(self) -> Runs {
        self.runs
    }

    /// Whether a foundation's top card may go back to the tableau.
    #[inline]
    pub const fn worry_back(self) -> bool {
        self.worry_back
    }

    /// Whether aces go to the foundations, and an empty waste is refilled, by themselves.
    #[inline]
    pub const fn automatic(self) -> bool {
        self.automatic
    }

    /// These rules with another draw.
    ///
    /// # Errors
    /// Unless `draw` is 1 to 24.
    pub fn with_draw(self, draw: u8) -> Result<Rules, SettingError> {
        if !(1..=24).contains(&draw) {
            return Err(SettingError(format!(
                "a draw turns 1 to 24 cards, not {draw}"
            )));
        }
        Ok(Rules { draw, ..self })
    }

    /// These rules with other passes.
    #[must_use]
    pub const fn with_passes(self, passes: Passes) -> Rules {
        Rules { passes, ..self }
    }

    /// These rules with other runs.
    #[must_use]
    pub const fn with_runs(self, runs: Runs) -> Rules {
        Rules { runs, ..self }
    }

    /// These rules with or without worry back.
    #[must_use]
    pub const fn with_worry_back(self, worry_back: bool) -> Rules {
        Rules { worry_back, ..self }
    }

    /// These rules with or without automatic moves.
    #[must_use]
    pub const fn with_automatic(self, automatic: bool) -> Rules {
        Rules { automatic, ..self }
    }

    /// Whether any move can ever be undone, so that a position can come again.
    #[inline]
    pub fn allow_cycles(self) -> bool {
        self.worry_back || self.runs == Runs::Partial || self.passes == Passes::Unlimited
    }
}

impl Default for Rules {
    fn default() -> Rules {
        Rules::PACIENCIA
    }
}
