//! Plays a game in front of a spectator.

use std::io::{self, Write};

use super::{Ending, Spectator, Step};
use crate::catalog::Note;
use crate::klondike::{End, Frame, LiveGame, Move, Player};

pub(crate) struct Show<'a> {
    spectator: &'a mut dyn Spectator,
    out: &'a mut dyn Write,
    game: LiveGame,
    frame: Frame,
}

/// What a strategy had to say.
pub(crate) struct Report {
    pub(crate) has_notes: bool,
    pub(crate) fault: Option<String>,
}

impl<'a> Show<'a> {
    /// Takes what [`LiveGame::deal`] gives.
    pub(crate) fn begin(
        spectator: &'a mut dyn Spectator,
        out: &'a mut dyn Write,
        (game, mut frames): (LiveGame, Vec<Frame>),
    ) -> io::Result<Show<'a>> {
        let frame = frames.remove(0);
        spectator.begin(out, &frame)?;
        let mut show = Show {
            spectator,
            out,
            game,
            frame,
        };
        show.pass_on(frames, &[])?;
        Ok(show)
    }

    pub(crate) fn play(&mut self, choice: Move, notes: &[Note]) -> io::Result<()> {
        let frames = self.game.play(choice).map_err(io::Error::other)?;
        self.pass_on(frames, notes)
    }

    fn pass_on(&mut self, frames: Vec<Frame>, mut notes: &[Note]) -> io::Result<()> {
        for after in frames {
            let (before, notes) = (&self.frame, std::mem::take(&mut notes));
            self.spectator.step(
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

    /// Ends the show where the game stands.
    pub(crate) fn stop(self) -> io::Result<()> {
        let end = self.game.end(u32::MAX);
        self.finish(end, &[], None)
    }

    pub(crate) fn play_out(
        mut self,
        player: &mut Player,
        max_moves: u32,
        explains: bool,
    ) -> io::Result<Report> {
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
                    return Ok(Report {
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
        self.spectator.finish(self.out, &ending)?;
        self.out.flush()
    }
}
