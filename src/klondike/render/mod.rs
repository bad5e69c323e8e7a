//! One game of Klondike, move by move: the board and the arena as text or as a picture.

mod board;
mod compact;
mod csv;
mod look;
mod palette;
mod parting;
mod picture;
mod show;
mod story;
mod strip;

pub(crate) use compact::Compact;
pub(crate) use csv::Csv;
pub(crate) use look::{Look, card_name};
pub(crate) use parting::{Recording, write_parting};
pub(crate) use picture::Picture;
pub(crate) use show::Show;
pub(crate) use story::Story;
pub(crate) use strip::{Strip, pile_letter};

use std::io;

use crate::catalog::Note;
use crate::klondike::trace::Opening;
use crate::klondike::{End, Frame, MoveKind, Sight};
use crate::words::{counted, printable};

/// Is shown a game as it is played, so that a slow strategy's moves appear as they come.
pub(crate) trait Spectator {
    fn begin(&mut self, out: &mut dyn io::Write, deal: &Frame) -> io::Result<()>;

    fn step(&mut self, out: &mut dyn io::Write, step: &Step<'_>) -> io::Result<()>;

    fn finish(&mut self, out: &mut dyn io::Write, ending: &Ending<'_>) -> io::Result<()>;
}

/// One row of the trace.
pub(crate) struct Step<'a> {
    pub(crate) before: &'a Frame,
    pub(crate) after: &'a Frame,
    /// What the strategy said of the decision that begins with this row.
    pub(crate) notes: &'a [Note],
}

impl Step<'_> {
    fn number(&self) -> u32 {
        self.after.view(Sight::Table).moves_made()
    }

    fn strip(&self) -> Option<Strip> {
        Strip::of(self.before, std::slice::from_ref(self.after))
    }
}

/// Where the game stopped.
pub(crate) struct Ending<'a> {
    pub(crate) frame: &'a Frame,
    /// `None` if a trace ran out while moves were on offer.
    pub(crate) end: Option<End>,
    pub(crate) notes: &'a [Note],
    pub(crate) fault: Option<&'a str>,
}

impl Ending<'_> {
    /// The result, the arena's costs if there is an arena, and the fault if there was one.
    pub(crate) fn sentences(&self) -> Vec<String> {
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

/// `garwick on 60 slots`.
pub(crate) fn storage_in_words(opening: &Opening) -> String {
    match opening.storage.slots() {
        Some(slots) => format!("{} on {slots} slots", opening.storage.policy()),
        None => "no arena".to_owned(),
    }
}

/// The move that led to `frame`: `draw 4♣`, `7♦ 6♣ from t3 to t4`.
pub(crate) fn move_in_words(frame: &Frame) -> String {
    let Some(mv) = frame.last_move() else {
        return "the deal".to_owned();
    };
    let cards: Vec<String> = frame.landed().into_iter().map(card_name).collect();
    match mv.kind() {
        MoveKind::Draw => format!("draw {}", cards.join(" ")),
        MoveKind::TurnOver => format!("turn over {}", counted(cards.len() as u64, "card")),
        _ => format!("{} from {} to {}", cards.join(" "), mv.from(), mv.to()),
    }
}

/// The strategy's reasons and scores, one to a line and safe to print.
pub(crate) fn notes_in_words(notes: &[Note]) -> impl Iterator<Item = String> {
    notes.iter().map(|note| match note {
        Note::Reason(reason) => printable(reason),
        Note::Score { choice, score } => printable(&format!("{choice}: {score}")),
    })
}
