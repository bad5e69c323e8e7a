//! A built-in strategy that gives up once nobody waits for its games.

use cardlab::cards::CardSet;
use cardlab::catalog::FaultKind;
use cardlab::klondike::{Context, Estimate, Move, Player, Strategy, View};

use crate::function::RUN_HAS_ENDED;
use crate::interrupt::Interrupt;

/// Plays as `player` until the run has ended.
pub fn stoppable(player: Player, interrupt: &Interrupt) -> Player {
    Player::new(Stoppable(player, interrupt.clone()))
}

#[derive(Clone)]
struct Stoppable(Player, Interrupt);

impl Stoppable {
    fn player(&mut self) -> Option<&mut Player> {
        (!self.1.has_run_ended()).then_some(&mut self.0)
    }
}

impl Strategy for Stoppable {
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        let Some(player) = self.player() else {
            context.fail(FaultKind::Crashed, RUN_HAS_ENDED);
            return None;
        };
        player.choose(view, context)
    }

    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        self.0.draws_until(view)
    }

    fn estimate(&mut self, view: &View<'_>) -> Option<Estimate> {
        self.player()?.estimate(view)
    }

    fn estimate_move(&mut self, view: &View<'_>, mv: Move) -> Option<Estimate> {
        self.player()?.estimate_move(view, mv)
    }
}
