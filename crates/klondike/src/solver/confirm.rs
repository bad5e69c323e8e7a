//! Has the referee play what the solver found.

use crate::{Context, Game, Move, Position, Sight, Strategy, View};

/// Plays a line, and then resigns.
#[derive(Clone)]
struct Script(std::vec::IntoIter<Move>);

impl Strategy for Script {
    fn choose(&mut self, _: &View<'_>, _: &mut Context) -> Option<Move> {
        self.0.next()
    }
}

/// Nothing that the solver claims to reach is reported before the referee has seen it played.
#[doc(hidden)]
pub fn confirm(start: Position, line: Vec<Move>, claimed: u8) -> Result<(), String> {
    let (mut game, mut context) = (Game::from(start), Context::for_game(&[], 0));
    let end = game.play_out(
        &mut Script(line.into_iter()),
        Sight::All,
        u32::MAX,
        &mut context,
    );
    if game.foundation() >= claimed && !end.is_fault() {
        return Ok(());
    }
    Err(format!(
        "the solver's line should raise {claimed} cards, but the referee counts {}; \
         this is a bug in cardlab",
        game.foundation()
    ))
}
