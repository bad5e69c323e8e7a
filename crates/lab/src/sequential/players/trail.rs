//! Keeps the player of a solitaire from going in circles.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use cardlab_core::cards::{Deck, Random};
use cardlab_core::catalog::Context;

use crate::sequential::Sequential;

/// The hashed [keys](Sequential::key) of the positions so far. It forbids no move in a game without
/// keys, nor in one of several seats, where a repetition may be the best that a seat can do.
#[derive(Clone)]
pub(super) struct Trail {
    is_kept: bool,
    has_met_repeat: bool,
    real: HashSet<u64>,
    imagined: HashSet<u64>,
}

impl Trail {
    pub(super) fn new<G: Sequential>(seats: usize, rules: G::Rules) -> Trail {
        Trail {
            is_kept: seats == 1 && G::key(&G::deal(&Deck::from_seed(0), rules)).is_some(),
            has_met_repeat: false,
            real: HashSet::new(),
            imagined: HashSet::new(),
        }
    }

    /// Records a turn of the real game. Returns its legal moves that repeat no position.
    pub(super) fn begin_turn<G: Sequential>(&mut self, view: &G::View<'_>) -> Vec<G::Move> {
        let mut moves = Vec::from_iter(G::moves(view));
        if self.is_kept {
            // With the same random numbers, a view that comes again gives the same position.
            let position = G::sample(view, &mut Random::from_seed(0));
            self.real.insert(hash::<G>(&position));
            self.begin_imagined_game();
            self.drop_repeats::<G>(&position, &mut moves);
        }
        moves
    }

    pub(super) fn begin_imagined_game(&mut self) {
        self.imagined.clear();
    }

    pub(super) fn drop_repeats<G: Sequential>(
        &mut self,
        position: &G::Position,
        moves: &mut Vec<G::Move>,
    ) {
        if self.is_kept {
            moves.retain(|&mv| self.is_new(after::<G>(position, mv).1));
        }
    }

    /// Makes a move in the imagined game, unless it repeats a position.
    pub(super) fn try_play<G: Sequential>(
        &mut self,
        position: &mut G::Position,
        mv: G::Move,
    ) -> bool {
        if !self.is_kept {
            G::play(position, mv);
            return true;
        }
        let (next, hash) = after::<G>(position, mv);
        let is_new = self.is_new(hash);
        if is_new {
            self.imagined.insert(hash);
            *position = next;
        }
        is_new
    }

    /// Whether this game has turned out to have circles.
    pub(super) fn has_met_repeat(&self) -> bool {
        self.has_met_repeat
    }

    /// Whether to resign, rather than move cards to and fro until the limit on moves. `has_gained`
    /// says whether any imagined game did better than stopping now.
    pub(super) fn gives_up(&self, has_gained: bool, context: &mut Context) -> bool {
        let gives_up = self.has_met_repeat && !has_gained;
        if gives_up {
            context.note("no imagined game did better than stopping here");
        }
        gives_up
    }

    fn is_new(&mut self, hash: u64) -> bool {
        let is_repeat = self.imagined.contains(&hash) || self.real.contains(&hash);
        self.has_met_repeat |= is_repeat;
        !is_repeat
    }
}

fn after<G: Sequential>(position: &G::Position, mv: G::Move) -> (G::Position, u64) {
    let mut next = position.clone();
    G::play(&mut next, mv);
    let hash = hash::<G>(&next);
    (next, hash)
}

/// The value differs between platforms, but only a collision could change a move.
fn hash<G: Sequential>(position: &G::Position) -> u64 {
    let mut hasher = DefaultHasher::new();
    G::key(position).hash(&mut hasher);
    hasher.finish()
}
