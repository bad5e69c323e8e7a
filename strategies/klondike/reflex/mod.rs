//! `paciencia` in microseconds: a tiny network that was taught to choose as `learned` does.

pub mod policy;

use std::rc::Rc;

use cardlab::cards::CardSet;
use cardlab::klondike::{Context, Entry, Move, Parameter, Settings, Strategy, StrategyError, View};

use super::learned::Plan;
use super::learned::board::Board;
use super::learned::cpu::vectorised;
use policy::Policy;

pub fn entry() -> Entry {
    let summary = "A tiny network that scores each move with no search, trained for paciencia";
    let help = "A policy from the trainer, in place of the built-in one";
    Entry::new("reflex", summary, build).parameter(Parameter::file("weights", help))
}

fn build(settings: &Settings<'_>) -> Result<Reflex, StrategyError> {
    let weights = settings
        .file("weights")?
        .unwrap_or(include_bytes!("paciencia.bin"));
    let policy = Policy::from_bytes(weights).ok_or_else(|| {
        StrategyError::new("`weights` is not a whole policy: make one with `cargo run --release --example train -- policy`")
    })?;
    Ok(Reflex {
        policy: Rc::new(policy),
        plan: Plan::default(),
    })
}

#[derive(Clone)]
struct Reflex {
    policy: Rc<Policy>,
    plan: Plan,
}

impl Strategy for Reflex {
    #[inline(always)]
    fn choose(&mut self, view: &View<'_>, context: &mut Context) -> Option<Move> {
        if can_only_draw(view) {
            context.note("no card can move");
            return view.stock_move();
        }
        context.note("the move with the best score");
        self.plan.next_move(view, |steps| {
            steps.extend(vectorised(
                #[inline(always)]
                || self.policy.choose(&Board::of(view)),
            ));
        })
    }

    #[inline(always)]
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        can_only_draw(view).then(|| view.foundations_accept() | view.tableau_accepts())
    }
}

#[inline(always)]
fn can_only_draw(view: &View<'_>) -> bool {
    let movable = view.movable_to_foundation() | view.movable_to_tableau();
    movable.is_empty() && view.turn_overs_left() == Some(0) && !view.knows_stock()
}
