//! The games of a deal that was played again to show it.

use cardlab_core::catalog::guard;
use serde_json::Value as Json;

use super::refereed::GameResult;
use super::{Record, Sequential, Step};

/// One deal as some strategies played it.
pub struct Replay<G: Sequential> {
    /// The strategy of each seat.
    pub players: Vec<String>,
    /// One for each variant that is played.
    pub games: Vec<Record<G>>,
}

/// The games of a replay, without their game's types.
pub struct Replayed {
    /// In the game's [own words](Sequential::show), if it has any.
    pub(crate) text: Option<String>,
    /// By seating, and then by variant.
    pub(crate) games: Vec<Vec<Transcript>>,
}

/// A [`Record`] with its moves as text.
pub struct Transcript {
    pub(super) variant: usize,
    /// What each seat saw at the deal, and after each move.
    pub(super) views: Vec<Vec<Json>>,
    pub(super) steps: Vec<Step<String>>,
    pub(super) result: GameResult,
}

impl Transcript {
    pub(super) fn of<G: Sequential>(
        variant: usize,
        start: &G::Position,
        mut record: Record<G>,
    ) -> Result<Transcript, String> {
        let seen = |position: &G::Position| {
            let json = |seat| serde_json::to_value(G::view(position, seat)).unwrap_or_default();
            Vec::from_iter((0..record.counts.len()).map(json))
        };
        let (mut views, mut steps) = (Vec::new(), Vec::new());
        guard::catch(|| {
            let mut position = start.clone();
            views.push(seen(&position));
            for Step { seat, mv, notes } in record.steps.drain(..) {
                G::play(&mut position, mv);
                views.push(seen(&position));
                let mv = mv.to_string();
                steps.push(Step { seat, mv, notes });
            }
        })?;
        Ok(Transcript {
            variant,
            views,
            steps,
            result: GameResult::of(record),
        })
    }
}
