//! Reviews one game: could it be won, which move lost it, and what did each decision give away?

use super::loss::{Judge, Loss, MistakeKind};
use super::steps::Steps;
use crate::cards::Deck;
use crate::catalog::Catalog;
use crate::klondike::solver::{DEFAULT_MAX_NODES, Objective, Revision, Solver, Verdict};
use crate::klondike::{
    Advisor, IllegalMove, Move, Pile, Player, Setup, Sight, StrategyError, View,
};

/// Ways to fill in a stock that has not been seen yet. The position and the move are judged on the
/// same ones, so most of their noise cancels.
const FILLINGS: u32 = 12;

/// What a [`Reviewer`] found in one game.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameReview {
    /// Whether the game was won.
    pub is_won: bool,
    /// Whether its deal could be won with every card known.
    pub verdict: Verdict,
    /// Where a winnable deal was lost. `None` also if the solver ran out of nodes before it knew.
    pub loss: Option<Loss>,
    regrets: [f64; MistakeKind::ALL.len()],
}

impl GameReview {
    /// The chance to win that the game's decisions gave away, in the opinion of a strong player
    /// with the same sight. A game has many decisions, so the sum can exceed 1.
    pub fn regret(&self) -> f64 {
        self.regrets.iter().sum()
    }

    /// The part of [`GameReview::regret`] that decisions of one kind gave away.
    pub fn regret_of(&self, kind: MistakeKind) -> f64 {
        self.regrets[kind as usize]
    }
}

/// Reviews games that were played under one [`Setup`].
///
/// ```
/// use cardlab::Registry;
/// use cardlab::cards::Deck;
/// use cardlab::klondike::review::Reviewer;
/// use cardlab::klondike::{Referee, Setup};
///
/// let (registry, setup, deck) = (Registry::builtin(), Setup::default(), Deck::from_seed(0));
/// let mut referee = Referee::new(setup);
/// referee.play(&deck, &mut registry.klondike().player("greedy", setup)?);
/// let review = Reviewer::new(registry.klondike(), setup)?.review(&deck, referee.choices())?;
/// assert_eq!(review.loss.map(|loss| loss.step), Some(22));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reviewer {
    setup: Setup,
    reference: Advisor,
    solver: Solver,
    max_nodes: u64,
    /// The last deal solved, since several entrants play each.
    solved: Option<(Deck, Verdict)>,
}

impl Reviewer {
    /// A reviewer whose reference player is that of [`Advisor::new`].
    ///
    /// # Errors
    /// As [`Advisor::new`].
    pub fn new(catalog: &Catalog<Player>, setup: Setup) -> Result<Reviewer, StrategyError> {
        Ok(Reviewer {
            setup,
            reference: Advisor::new(catalog, setup)?,
            solver: Solver::new(Revision::LATEST),
            max_nodes: DEFAULT_MAX_NODES,
            solved: None,
        })
    }

    /// Lets the solver give up on a position after this many nodes.
    #[must_use]
    pub fn with_max_nodes(mut self, max_nodes: u64) -> Reviewer {
        (self.max_nodes, self.solved) = (max_nodes, None);
        self
    }

    /// Reviews the game that `choices` make of `deck`, and that ended after the last of them.
    ///
    /// # Errors
    /// If a choice is not legal.
    pub fn review(&mut self, deck: &Deck, choices: &[Move]) -> Result<GameReview, IllegalMove> {
        let steps = Steps::new(deck, self.setup.rules, choices)?;
        let is_won = steps.end().is_won();
        let mut judge = Judge {
            solver: &mut self.solver,
            objective: Objective::Win,
            max_nodes: self.max_nodes,
        };
        let verdict = match self.solved {
            _ if is_won => Verdict::Winnable,
            Some((solved, verdict)) if solved == *deck => verdict,
            _ => {
                let verdict = judge.solve(&steps.positions[0]).verdict;
                self.solved = Some((*deck, verdict));
                verdict
            }
        };
        let is_thrown_away = verdict == Verdict::Winnable && !is_won;
        let loss = is_thrown_away.then(|| judge.find_loss(&steps, 52).ok());
        let mut review = GameReview {
            is_won,
            verdict,
            loss: loss.flatten(),
            regrets: Default::default(),
        };
        // With every card in sight the solver is the reference player, and a loss is the whole win.
        match (self.setup.sight, review.loss) {
            (Sight::All, Some(loss)) => review.regrets[loss.kind() as usize] = 1.0,
            (Sight::All, None) => {}
            _ => self.add_regrets(&steps, &mut review.regrets),
        }
        Ok(review)
    }

    fn add_regrets(&mut self, steps: &Steps, regrets: &mut [f64]) {
        let sight = self.setup.sight;
        let mut chance = |view: &View<'_>, mv| {
            let estimate = self.reference.quick_estimate(view, mv, FILLINGS);
            estimate.map_or(0.0, |estimate| estimate.win_chance)
        };
        // The chance after the last move, which still holds if that move showed no card.
        let mut carried = None;
        for &(index, mv) in &steps.choices {
            let view = steps.positions[index].view(sight);
            let carried_here = carried.filter(|&(unseen, _)| unseen == view.unseen());
            if is_free(&view, mv) {
                continue;
            }
            let before = carried_here.map_or_else(|| chance(&view, None), |(_, chance)| chance);
            let after = chance(&view, Some(mv));
            regrets[MistakeKind::of(Some(mv)) as usize] += (before - after).max(0.0);
            carried = Some((view.unseen(), after));
        }
        if !steps.end().is_won() {
            regrets[MistakeKind::GaveUp as usize] += chance(&steps.end().view(sight), None);
        }
    }
}

/// Whether `mv` is a draw or turn-over that the next pass undoes, so that it gives nothing away.
fn is_free(view: &View<'_>, mv: Move) -> bool {
    let rules = view.rules();
    let is_in_phase = view.len(Pile::WASTE).is_multiple_of(rules.draw().into());
    let comes_again = is_in_phase || view.len(Pile::STOCK) == 0;
    mv.card().is_none() && view.turn_overs_left().is_none() && !rules.automatic() && comes_again
}
