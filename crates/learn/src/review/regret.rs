//! The chance to win that a game's decisions gave away, as a player with the same sight judges it.
//!
//! Between two cards being seen there is no luck, so what the moves in between gave away is the
//! chance before the first of them minus the chance after the last. A careful player judges only
//! that difference. A quick one judges each move, to share the difference out among them.

use cardlab_core::cards::CardSet;
use cardlab_core::catalog::Catalog;
use cardlab_klondike::{Move, Pile, Player, Setup, Sight, StrategyError, View};

use super::loss::MistakeKind;
use super::steps::GameSteps;
use crate::advice::Knowledge;
use crate::trained::{has_turns_to_spare, learned_with};

/// The parameters of `learned` that make the careful player.
const CAREFUL: &str = "depth=1,margin=0.2,lines=3";
/// Ways to fill in a stock that has not been seen yet. A position and its move are judged on the
/// same ones, so most of their noise cancels.
const FILLINGS: u32 = 8;
/// Within this of 0 or 1, a chance leaves the careful player nothing to find.
const DECIDED: f64 = 0.01;

/// By [`MistakeKind`].
pub type Regrets = [f64; MistakeKind::ALL.len()];

/// A decision; `None` ends the game.
type Decision<'a> = (View<'a>, Option<Move>);

#[derive(Clone, Debug)]
pub struct ReferencePlayer {
    quick: Player,
    careful: Player,
    sight: Sight,
}

impl ReferencePlayer {
    pub fn new(
        catalog: &Catalog<Player>,
        setup: Setup,
        network: &str,
    ) -> Result<ReferencePlayer, StrategyError> {
        let quick = learned_with(network);
        Ok(ReferencePlayer {
            quick: catalog.player(&quick, setup)?,
            careful: catalog.player(&format!("{quick},{CAREFUL}"), setup)?,
            sight: setup.sight,
        })
    }

    pub fn regrets(&mut self, steps: &GameSteps) -> Regrets {
        let choices = steps
            .choices
            .iter()
            .map(|&(index, mv)| (&steps.positions[index], Some(mv)));
        let giving_up = (!steps.end().is_won()).then_some((steps.end(), None));
        let decisions: Vec<Decision<'_>> = (choices.chain(giving_up))
            .map(|(position, mv)| (position.view(self.sight), mv))
            .filter(|(view, mv)| !mv.is_some_and(|mv| is_free(view, mv)))
            .collect();
        let mut regrets = Regrets::default();
        for stretch in decisions.chunk_by(|a, b| a.0.unseen() == b.0.unseen()) {
            self.add_stretch(stretch, &mut regrets);
        }
        regrets
    }

    /// Adds the regrets of decisions that were all made with the same cards unseen.
    fn add_stretch(&mut self, stretch: &[Decision<'_>], regrets: &mut Regrets) {
        let (first, last) = (&stretch[0].0, &stretch[stretch.len() - 1]);
        let mut chances = vec![chance(&mut self.quick, first, None)];
        chances.extend(
            stretch
                .iter()
                .map(|decision| chance_after(&mut self.quick, decision)),
        );
        let (mut before, mut after) = (chances[0], chances[stretch.len()]);
        let is_decided = before.max(after) < DECIDED || before.min(after) > 1.0 - DECIDED;
        if !is_decided && !Knowledge::new(first, CardSet::EMPTY).needs_fillings() {
            before = chance(&mut self.careful, first, None);
            after = chance_after(&mut self.careful, last);
        }
        let mut drops: Vec<f64> = chances
            .windows(2)
            .map(|two| (two[0] - two[1]).max(0.0))
            .collect();
        if drops.iter().all(|&drop| drop == 0.0) {
            // The quick player agrees with every move, so the fault is in which card was turned up.
            drops[stretch.len() - 1] = 1.0;
        }
        let total: f64 = drops.iter().sum();
        for (&(_, mv), drop) in stretch.iter().zip(drops) {
            regrets[MistakeKind::of(mv) as usize] += (before - after).max(0.0) * (drop / total);
        }
    }
}

fn chance(player: &mut Player, view: &View<'_>, mv: Option<Move>) -> f64 {
    let estimate = Knowledge::new(view, CardSet::EMPTY).estimate(player, mv, FILLINGS);
    estimate.map_or(0.0, |estimate| estimate.win_chance)
}

fn chance_after(player: &mut Player, (view, mv): &Decision<'_>) -> f64 {
    mv.map_or(0.0, |mv| chance(player, view, Some(mv)))
}

/// Whether `mv` is a draw or turn-over that the next pass undoes, so that it gives nothing away.
fn is_free(view: &View<'_>, mv: Move) -> bool {
    let rules = view.rules();
    let is_in_phase = view.len(Pile::WASTE).is_multiple_of(rules.draw().into());
    let comes_again = is_in_phase || view.len(Pile::STOCK) == 0;
    mv.card().is_none() && has_turns_to_spare(view) && !rules.automatic() && comes_again
}
