//! The moves of a game, with a place in them for undo and redo.

use cardlab_core::catalog::Note;
use cardlab_klondike::render::Strip;
use cardlab_klondike::{Frame, IllegalMove, LiveGame, Move, Sight};

use super::score;

/// Who chose a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Author {
    Person,
    File,
    Strategy(String),
}

impl Author {
    /// Without a strategy's parameters.
    pub(super) fn name(&self) -> &str {
        match self {
            Author::Person => "You",
            Author::File => "From the file",
            Author::Strategy(name) => name.split(':').next().unwrap_or(name),
        }
    }
}

/// One choice, and the rows of the trace that came of it.
pub(super) struct Turn {
    pub(super) choice: Move,
    pub(super) author: Author,
    pub(super) notes: Vec<Note>,
    pub(super) frames: Vec<Frame>,
    standard_score: u32,
}

pub(super) struct History {
    dealt: LiveGame,
    /// The deal and its automatic moves.
    first_frames: Vec<Frame>,
    turns: Vec<Turn>,
    /// How many of the turns are made; the others can be redone.
    made: usize,
    current: LiveGame,
    /// After the last turn. It keeps the strategy's random stream while the person looks back.
    latest: LiveGame,
}

impl History {
    pub(super) fn new(dealt: LiveGame, first_frames: Vec<Frame>) -> History {
        History {
            current: dealt.clone(),
            latest: dealt.clone(),
            dealt,
            first_frames,
            turns: Vec::new(),
            made: 0,
        }
    }

    pub(super) fn game(&self) -> &LiveGame {
        &self.current
    }

    /// Replaces the game by one at the same position, whose random stream a strategy has advanced.
    pub(super) fn adopt(&mut self, game: LiveGame) {
        self.current = game;
    }

    /// Makes a move, and forgets the turns that were undone.
    pub(super) fn play(
        &mut self,
        choice: Move,
        author: Author,
        notes: Vec<Note>,
    ) -> Result<(), IllegalMove> {
        let frames = self.current.play(choice)?;
        let standard_score = scored(self.standard_score(), self.frame(), &frames);
        self.turns.truncate(self.made);
        self.turns.push(Turn {
            choice,
            author,
            notes,
            frames,
            standard_score,
        });
        self.made += 1;
        Ok(())
    }

    /// Undoes or redoes turns until `made` are made, or all of them are.
    pub(super) fn go_to(&mut self, made: usize) {
        if self.is_at_end() {
            self.latest = self.current.clone();
        }
        let made = made.min(self.turns.len());
        if made == self.turns.len() {
            (self.current, self.made) = (self.latest.clone(), made);
        } else if made < self.made {
            (self.current, self.made) = (self.dealt.clone(), 0);
        }
        for turn in &self.turns[self.made..made] {
            (self.current.play(turn.choice)).expect("the move was legal here before");
        }
        self.made = made;
    }

    pub(super) fn made(&self) -> usize {
        self.made
    }

    pub(super) fn is_at_end(&self) -> bool {
        self.made == self.turns.len()
    }

    /// The turns up to here.
    pub(super) fn turns(&self) -> &[Turn] {
        &self.turns[..self.made]
    }

    pub(super) fn last_turn(&self) -> Option<&Turn> {
        self.turns().last()
    }

    pub(super) fn next_turn(&self) -> Option<&Turn> {
        self.turns.get(self.made)
    }

    /// The rows of the whole trace, those that were undone included.
    pub(super) fn total_moves(&self) -> u32 {
        self.frame_after(self.turns.len())
            .view(Sight::Table)
            .moves_made()
    }

    fn frame_after(&self, made: usize) -> &Frame {
        let turn = self.turns[..made].last();
        let frames = turn.map_or(&self.first_frames, |turn| &turn.frames);
        &frames[frames.len() - 1]
    }

    pub(super) fn frame(&self) -> &Frame {
        self.frame_after(self.made)
    }

    /// From the deal up to here.
    pub(super) fn frames(&self) -> impl Iterator<Item = &Frame> {
        let later = self.turns().iter().flat_map(|turn| &turn.frames);
        self.first_frames.iter().chain(later)
    }

    /// The vector, with what the last turn did to it.
    pub(super) fn strip(&self) -> Option<Strip> {
        match self.last_turn() {
            Some(turn) => Strip::of(self.frame_after(self.made - 1), &turn.frames),
            None => Strip::of(&self.first_frames[0], &self.first_frames[1..]),
        }
    }

    pub(super) fn standard_score(&self) -> u32 {
        match self.last_turn() {
            Some(turn) => turn.standard_score,
            None => scored(0, &self.first_frames[0], &self.first_frames[1..]),
        }
    }
}

fn scored(score: u32, before: &Frame, frames: &[Frame]) -> u32 {
    let moves = std::iter::once(before).chain(frames).zip(frames);
    moves.fold(score, |score, (before, after)| {
        score::standard(score, before, after)
    })
}
