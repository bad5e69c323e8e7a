//! A game as the positions between its single moves.

use cardlab_klondike::{End, IllegalMove, LiveGame, Move, Position, Sight};

/// A game with its requests expanded, so that a step is one row of the trace that the player chose.
pub struct GameSteps {
    /// Before each move, and after the last.
    pub positions: Vec<Position>,
    pub moves: Vec<Move>,
    /// Each move or request as it was chosen, with the index of the position before it.
    pub choices: Vec<(usize, Move)>,
    pub is_stuck: bool,
}

impl GameSteps {
    pub fn new(start: Position, choices: &[Move]) -> Result<GameSteps, IllegalMove> {
        let (mut game, _) = LiveGame::from_position(start, Sight::All, 0);
        let mut steps = GameSteps {
            positions: vec![game.position()],
            moves: Vec::new(),
            choices: Vec::new(),
            is_stuck: false,
        };
        for &choice in choices {
            steps.choices.push((steps.moves.len(), choice));
            for frame in game.play(choice)? {
                match frame.last_move().filter(|_| !frame.is_automatic()) {
                    Some(mv) => steps.moves.push(mv),
                    None => drop(steps.positions.pop()),
                }
                steps.positions.extend(frame.view(Sight::All).position());
            }
        }
        steps.is_stuck = game.end(u32::MAX) == Some(End::Stuck);
        Ok(steps)
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.moves.len()]
    }

    /// The row of the trace that comes after the position at `index`.
    pub fn row_after(&self, index: usize) -> u32 {
        self.positions[index].view(Sight::All).moves_made() + 1
    }
}
