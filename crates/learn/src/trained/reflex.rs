//! `paciencia` in microseconds: a tiny network that was taught to choose as `learned` does.

use std::cmp::Reverse;
use std::rc::Rc;

use cardlab_core::cards::CardSet;
use cardlab_core::cpu::vectorised;
use cardlab_klondike::{Context, Entry, Move, Parameter, Settings, Strategy, StrategyError, View};

use super::board::{Board, Model};
use super::plan::Plan;
use super::policy::{ONE, Policy, Scene};
use super::steps::Step;

/// The strategy `reflex`, which plays the built-in policy or one from `cardlab train --teacher`.
pub fn reflex_entry() -> Entry {
    let summary = "A tiny network that scores each move with no search, trained for paciencia";
    let help = "A policy from `cardlab train --teacher`, in place of the built-in one";
    Entry::new("reflex", summary, build).parameter(Parameter::file("weights", help))
}

fn build(settings: &Settings<'_>) -> Result<Reflex, StrategyError> {
    let weights = settings
        .file("weights")?
        .unwrap_or(include_bytes!("../../weights/reflex.bin"));
    let policy = Policy::from_bytes(weights).ok_or_else(|| {
        StrategyError::new(
            "`weights` is not a whole policy: make one with [`train()`] and [`teacher`]",
        )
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
            steps.extend(best_step(&self.policy, view));
            if context.is_explaining() {
                explain(&self.policy, view, context);
            }
        })
    }

    #[inline(always)]
    fn draws_until(&self, view: &View<'_>) -> Option<CardSet> {
        can_only_draw(view).then(|| view.foundations_accept() | view.tableau_accepts())
    }
}

fn best_step(policy: &Policy, view: &View<'_>) -> Option<Step> {
    vectorised(
        #[inline(always)]
        || policy.choose(&Board::of(view, Model::default())),
    )
}

#[cold]
fn explain(policy: &Policy, view: &View<'_>, context: &mut Context) {
    let board = Board::of(view, Model::default());
    let scene = Scene::of(&board);
    let mut scores = Vec::new();
    board.steps(|step| scores.push((policy.score_of(&scene, step), step)));
    scores.sort_by_key(|&(score, _)| Reverse(score));
    for (score, step) in scores {
        context.score(step, format_args!("{:+.2}", score as f32 / (ONE * ONE)));
    }
}

#[inline(always)]
fn can_only_draw(view: &View<'_>) -> bool {
    let movable = view.movable_to_foundation() | view.movable_to_tableau();
    movable.is_empty() && view.turn_overs_left() == Some(0) && !view.knows_stock()
}
