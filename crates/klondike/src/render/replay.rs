//! Plays a game and reports each move to an observer.

use std::io::{self, Write};

use cardlab_core::catalog::Note;

use super::observer::{Ending, Observer, Step};
use crate::{End, Frame, LiveGame, Move, Player};

pub struct Replayer<'a> {
    observer: &'a mut dyn Observer,
    out: &'a mut dyn Write,
    game: LiveGame,
    frame: Frame,
}

/// Whether a strategy gave any notes, and why it failed if it did.
pub struct Remarks {
    pub has_notes: bool,
    pub fault: Option<String>,
}

impl<'a> Replayer<'a> {
    /// Takes what [`Opening::deal`](crate::trace::Opening::deal) gives.
    pub fn begin(
        observer: &'a mut dyn Observer,
        out: &'a mut dyn Write,
        (game, mut frames): (LiveGame, Vec<Frame>),
    ) -> io::Result<Replayer<'a>> {
        let frame = frames.remove(0);
        observer.on_deal(out, &frame)?;
        let mut replay = Replayer {
            observer,
            out,
            game,
            frame,
        };
        replay.report_moves(frames, &[])?;
        Ok(replay)
    }

    pub fn play(&mut self, choice: Move, notes: &[Note]) -> io::Result<()> {
        let frames = self.game.play(choice).map_err(io::Error::other)?;
        self.report_moves(frames, notes)
    }

    fn report_moves(&mut self, frames: Vec<Frame>, mut notes: &[Note]) -> io::Result<()> {
        for after in frames {
            let (before, notes) = (&self.frame, std::mem::take(&mut notes));
            self.observer.on_move(
                self.out,
                &Step {
                    before,
                    after: &after,
                    notes,
                },
            )?;
            self.frame = after;
        }
        Ok(())
    }

    /// Ends the replay where the game stands.
    pub fn stop(self) -> io::Result<()> {
        let end = self.game.end(u32::MAX);
        self.finish(end, &[], None)
    }

    pub fn play_out(
        mut self,
        player: &mut Player,
        max_moves: u32,
        explains: bool,
    ) -> io::Result<Remarks> {
        let mut has_notes = false;
        loop {
            // If the strategy hangs, the position that it hangs on has been shown.
            self.out.flush()?;
            let decision = self.game.ask(player, max_moves);
            has_notes |= !decision.notes.is_empty();
            let notes = if explains { &decision.notes[..] } else { &[] };
            match decision.choice {
                Ok(choice) => self.play(choice, notes)?,
                Err(end) => {
                    self.finish(Some(end), notes, decision.fault.as_deref())?;
                    return Ok(Remarks {
                        has_notes,
                        fault: decision.fault,
                    });
                }
            }
        }
    }

    fn finish(self, end: Option<End>, notes: &[Note], fault: Option<&str>) -> io::Result<()> {
        let ending = Ending {
            frame: &self.frame,
            end,
            notes,
            fault,
        };
        self.observer.on_end(self.out, &ending)?;
        self.out.flush()
    }
}
