//! What a format of a replay is told, move by move.

use std::io;

use cardlab_core::catalog::Note;
use cardlab_core::words::{counted, printable};

use super::strip::Strip;
use crate::{End, Frame, Sight};

/// Is told of a game as it is played, so that a slow strategy's moves appear as they come.
pub trait Observer {
    fn on_deal(&mut self, out: &mut dyn io::Write, deal: &Frame) -> io::Result<()>;

    fn on_move(&mut self, out: &mut dyn io::Write, step: &Step<'_>) -> io::Result<()>;

    fn on_end(&mut self, out: &mut dyn io::Write, ending: &Ending<'_>) -> io::Result<()>;
}

/// One row of the trace.
pub struct Step<'a> {
    pub(crate) before: &'a Frame,
    pub(crate) after: &'a Frame,
    /// What the strategy said of the decision that begins with this row.
    pub(crate) notes: &'a [Note],
}

impl Step<'_> {
    pub(super) fn number(&self) -> u32 {
        self.after.view(Sight::Table).moves_made()
    }

    pub(super) fn strip(&self) -> Option<Strip> {
        Strip::of(self.before, std::slice::from_ref(self.after))
    }
}

/// Where the game stopped.
pub struct Ending<'a> {
    pub frame: &'a Frame,
    /// `None` if a trace ran out while moves were on offer.
    pub end: Option<End>,
    pub notes: &'a [Note],
    pub fault: Option<&'a str>,
}

impl Ending<'_> {
    /// The result, the arena's costs if there is an arena, and the fault if there was one.
    pub fn sentences(&self) -> Vec<String> {
        let view = self.frame.view(Sight::Table);
        let result = format!(
            "End: {}, after {} with {} on the foundations.",
            self.end.map_or("unfinished", End::name),
            counted(view.moves_made().into(), "move"),
            counted(view.foundation_cards().len() as u64, "card"),
        );
        let costs = self.frame.counters().map(|counters| {
            format!(
                "Arena: {}, {}, {} moved.",
                counted(counters.collisions, "collision"),
                counted(counters.reallocations, "reallocation"),
                counted(counters.cards_moved, "card"),
            )
        });
        let fault = (self.fault).map(|fault| format!("The strategy failed: {}", printable(fault)));
        [Some(result), costs, fault].into_iter().flatten().collect()
    }
}
