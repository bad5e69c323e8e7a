//! Reviews one game: could it be won, which move lost it, and what did each decision give away?

use cardlab_core::cards::Deck;
use cardlab_core::catalog::Catalog;
use cardlab_klondike::solver::{DEFAULT_MAX_NODES, Objective, Revision, Solver, Verdict};
use cardlab_klondike::{
    IllegalMove, Move, Player, Position, PositionBuilder, Setup, Sight, StrategyError,
};

use super::loss::{Judge, Loss, MistakeKind};
use super::regret::{ReferencePlayer, Regrets};
use super::steps::GameSteps;
use crate::nearest_network;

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
    regrets: Regrets,
    /// Of a move that the solver could not find, and so of no known kind.
    unplaced_regret: f64,
}

impl GameReview {
    /// The chance to win that the game's decisions gave away, in the opinion of a strong player
    /// with the same sight. A game has many decisions, so the sum can exceed 1.
    pub fn regret(&self) -> f64 {
        self.regrets.iter().sum::<f64>() + self.unplaced_regret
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
    reference: ReferencePlayer,
    solver: Solver,
    max_nodes: u64,
    /// The last start that was solved, since several entrants play each.
    solved: Option<(PositionBuilder, Verdict)>,
}

impl Reviewer {
    /// A reviewer whose reference player is the strategy `learned`.
    ///
    /// # Errors
    /// If `catalog` lacks that strategy.
    pub fn new(catalog: &Catalog<Player>, setup: Setup) -> Result<Reviewer, StrategyError> {
        Reviewer::judging_by(nearest_network(setup), catalog, setup)
    }

    /// `network` must be the name of a built-in one.
    #[doc(hidden)]
    pub fn judging_by(
        network: &str,
        catalog: &Catalog<Player>,
        setup: Setup,
    ) -> Result<Reviewer, StrategyError> {
        Ok(Reviewer {
            setup,
            reference: ReferencePlayer::new(catalog, setup, network)?,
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
        self.review_from(Position::deal(deck, self.setup.rules), choices)
    }

    /// As [`Reviewer::review`], for a game that began at `start`.
    ///
    /// # Errors
    /// If a choice is not legal.
    pub fn review_from(
        &mut self,
        start: Position,
        choices: &[Move],
    ) -> Result<GameReview, IllegalMove> {
        let steps = GameSteps::new(start, choices)?;
        let piles = PositionBuilder::from_view(&start.view(Sight::All));
        let is_won = steps.end().is_won();
        let mut judge = Judge {
            solver: &mut self.solver,
            objective: Objective::Win,
            max_nodes: self.max_nodes,
        };
        let verdict = match &self.solved {
            _ if is_won => Verdict::Winnable,
            Some((solved, verdict)) if *solved == piles => *verdict,
            _ => {
                let verdict = judge.solve(&steps.positions[0]).verdict;
                self.solved = Some((piles, verdict));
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
            unplaced_regret: 0.0,
        };
        // With every card in sight the solver is the reference player, and a loss is the whole win.
        match (self.setup.sight, review.loss) {
            (Sight::All, Some(loss)) => review.regrets[loss.kind() as usize] = 1.0,
            (Sight::All, None) => review.unplaced_regret = is_thrown_away.into(),
            _ => review.regrets = self.reference.regrets(&steps),
        }
        Ok(review)
    }
}
