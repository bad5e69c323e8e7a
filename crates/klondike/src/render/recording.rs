//! A whole game, kept to be compared, or shown in several formats.

use std::io::{self, Write};

use cardlab_core::catalog::Note;

use super::observer::{Ending, Observer, Step};
use super::replay::Replayer;
use crate::{End, Frame, LiveGame, Player, Sight};

#[derive(Default)]
pub struct Recording {
    /// The deal, and the table after each row of the trace.
    pub(super) frames: Vec<Frame>,
    /// For each row, and then for the end: what the strategy said of the decision behind it.
    pub(super) notes: Vec<Vec<Note>>,
    end: Option<End>,
    fault: Option<String>,
}

impl Recording {
    /// `start` is what [`Opening::start`](crate::trace::Opening::start) gives.
    pub fn of(
        start: (LiveGame, Vec<Frame>),
        player: &mut Player,
        max_moves: u32,
        explains: bool,
    ) -> io::Result<Recording> {
        let mut recording = Recording::default();
        Replayer::begin(&mut recording, &mut io::sink(), start)?
            .play_out(player, max_moves, explains)?;
        Ok(recording)
    }

    pub(super) fn ending(&self) -> Ending<'_> {
        let last = self.frames.len() - 1;
        Ending {
            frame: &self.frames[last],
            end: self.end,
            notes: &self.notes[last],
            fault: self.fault.as_deref(),
        }
    }

    /// Tells `observer` of the game as if it were being played.
    pub(super) fn show(&self, observer: &mut dyn Observer, out: &mut dyn Write) -> io::Result<()> {
        observer.on_deal(out, &self.frames[0])?;
        for ((before, after), notes) in self.frames.iter().zip(&self.frames[1..]).zip(&self.notes) {
            observer.on_move(
                out,
                &Step {
                    before,
                    after,
                    notes,
                },
            )?;
        }
        observer.on_end(out, &self.ending())
    }

    /// The index of the first frame that the two games do not share, and the number of its move.
    pub(super) fn first_difference(&self, other: &Recording) -> Option<(usize, u32)> {
        let is_alike =
            |(a, b): &(&Frame, &Frame)| a.last_move() == b.last_move() && a.landed() == b.landed();
        let shared = (self.frames.iter().zip(&other.frames))
            .take_while(is_alike)
            .count();
        let step = self.frames[shared - 1].view(Sight::Table).moves_made() + 1;
        (shared < self.frames.len().max(other.frames.len())).then_some((shared, step))
    }
}

impl Observer for Recording {
    fn on_deal(&mut self, _: &mut dyn Write, deal: &Frame) -> io::Result<()> {
        self.frames.push(deal.clone());
        Ok(())
    }

    fn on_move(&mut self, _: &mut dyn Write, step: &Step<'_>) -> io::Result<()> {
        self.frames.push(step.after.clone());
        self.notes.push(step.notes.to_vec());
        Ok(())
    }

    fn on_end(&mut self, _: &mut dyn Write, ending: &Ending<'_>) -> io::Result<()> {
        self.notes.push(ending.notes.to_vec());
        (self.end, self.fault) = (ending.end, ending.fault.map(str::to_owned));
        Ok(())
    }
}
