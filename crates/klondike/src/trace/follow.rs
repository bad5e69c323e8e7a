//! Plays a trace on a deal, and compares every cell with what really happens.

use super::{COUNTER_NAMES, Opening, Row, Trace, TraceError, counts, spaced};
use crate::{Frame, LiveGame, Move, Sight};

/// The game after a trace that was checked and found correct.
pub struct Followed {
    /// After the last row and any automatic moves that follow it, with the sight `all`.
    pub game: LiveGame,
    /// The moves that were not automatic, for [`LiveGame::play`].
    pub choices: Vec<Move>,
}

impl Trace {
    /// Checks the trace against `opening`. Without an arena there, the counters are not compared.
    pub fn follow(&self, opening: &Opening) -> Result<Followed, TraceError> {
        let dealt = opening.deal(Sight::All, 0);
        let (game, mut dealt) = dealt.map_err(|error| TraceError(error.to_string()))?;
        let mut due = dealt.split_off(1).into_iter();
        let mut followed = Followed {
            game,
            choices: Vec::new(),
        };
        for (row, step) in self.rows.iter().zip(1..) {
            let checked = followed.take(row, &mut due).and_then(|frame| {
                row.compare_move(&frame)
                    .and_then(|()| row.compare_counters(&frame, opening))
            });
            checked.map_err(|cause| {
                TraceError::on_line(&self.name, row.line, format_args!("step {step}: {cause}"))
            })?;
        }
        Ok(followed)
    }
}

impl Followed {
    /// The next frame: an automatic move that is `due`, or else the move in `row`.
    fn take(&mut self, row: &Row, due: &mut std::vec::IntoIter<Frame>) -> Result<Frame, String> {
        loop {
            if let Some(frame) = due.next() {
                return Ok(frame);
            }
            let illegal = |cause| format!("{} is not legal here: {cause}", row.in_words());
            let view = self.game.view();
            let mv = (view.typed_move(row.from, row.to, row.cards.len())).map_err(illegal)?;
            *due = self.game.play(mv).map_err(illegal)?.into_iter();
            self.choices.push(mv);
        }
    }
}

impl Row {
    fn in_words(&self) -> String {
        format!("{} {}>{}", spaced(&self.cards), self.from, self.to)
    }

    fn compare_move(&self, frame: &Frame) -> Result<(), String> {
        let landed = frame.landed();
        let piles = frame.last_move().map(|mv| (mv.from(), mv.to()));
        let is_same = piles == Some((self.from, self.to)) && landed == self.cards;
        let (written, real) = (self.in_words(), spaced(&landed));
        match (piles, frame.is_automatic()) {
            (Some((from, to)), true) if !is_same => Err(format!(
                "the rules make the automatic move {real} {from}>{to} here, not {written}"
            )),
            _ if !is_same => Err(format!(
                "the trace has {written}, but on this deal that move takes {real}"
            )),
            (_, true) if self.is_automatic == Some(false) => {
                Err(format!("{written} is automatic here, but its auto is 0"))
            }
            (_, false) if self.is_automatic == Some(true) => Err(format!(
                "{written} is not automatic here, but its auto is 1"
            )),
            _ => Ok(()),
        }
    }

    fn compare_counters(&self, frame: &Frame, opening: &Opening) -> Result<(), String> {
        let Some(counters) = frame.counters() else {
            return Ok(());
        };
        let Opening { policy, slots, .. } = opening;
        let pairs = self.counters.into_iter().zip(counts(counters));
        for (name, (written, real)) in COUNTER_NAMES.into_iter().zip(pairs) {
            if let Some(written) = written.filter(|&written| written != real) {
                return Err(format!(
                    "the trace has {name} {written}, but {policy} on {slots} slots counts {real}"
                ));
            }
        }
        Ok(())
    }
}
