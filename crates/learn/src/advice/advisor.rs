//! Chooses how to estimate the moves of a position.

use std::num::NonZeroU32;

use cardlab_core::cards::{CardSet, Random};
use cardlab_core::catalog::{Catalog, guard};
use cardlab_klondike::solver::{Objective, Revision, Solver, Verdict};
use cardlab_klondike::{
    Context, Estimate, Move, PartialPosition, Passes, Player, Position, Rules, Setup, Sight,
    Strategy, StrategyError, View,
};

use super::estimates::Knowledge;
use super::ranking::Advice;
use crate::trained::{learned_with, nearest_network};

const DEFAULT_SAMPLES: u32 = 200;
/// The estimates that one position may take over all its moves and fillings, per sample.
const ESTIMATES_PER_SAMPLE: u32 = 5;
/// The nodes that the solver may spend on all the moves of one position.
const SOLVER_NODES: u64 = 1_000_000;

/// Gives each move of a position its chance to win. The same position always gets the same advice.
///
/// ```
/// use cardlab::Registry;
/// use cardlab::cards::Deck;
/// use cardlab::klondike::{Advisor, Position, Rules, Setup, Sight};
///
/// let setup = Setup::new(Rules::DRAW3, Sight::Stock);
/// let mut advisor = Advisor::new(Registry::builtin().klondike(), setup)?;
/// let position = Position::deal(&Deck::from_seed(3), setup.rules);
/// let advice = advisor.advise(&position.view(setup.sight))?;
/// let (best, estimate) = advice.moves()[0];
/// println!("{best} wins {:.0}% of the time", 100.0 * estimate.win_chance);
/// # Ok::<(), cardlab::klondike::StrategyError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Advisor {
    setup: Setup,
    /// Asked where one estimate for each move is enough.
    strong: Player,
    /// Asked where many are needed, and plays games out.
    quick: Player,
    /// Used when every card is known, unless the caller chose the strategy.
    solver: Option<Solver>,
    samples: u32,
}

impl Advisor {
    /// The strongest advice for `setup`, from the strategies `best` and `learned` and the solver.
    ///
    /// # Errors
    /// If `catalog` lacks those strategies.
    pub fn new(catalog: &Catalog<Player>, setup: Setup) -> Result<Advisor, StrategyError> {
        let quick = learned_with(nearest_network(setup));
        let advisor = Advisor::with_player(catalog.player(&quick, setup)?, setup);
        Ok(Advisor {
            strong: catalog.player(if is_calibrated(setup) { "best" } else { &quick }, setup)?,
            solver: Some(Solver::new(Revision::LATEST)),
            ..advisor
        })
    }

    /// The chances of `player`, which was built for `setup`: its own estimates if it has any, and
    /// otherwise its results on sampled deals.
    pub fn with_player(player: Player, setup: Setup) -> Advisor {
        Advisor {
            setup,
            strong: player.clone(),
            quick: player,
            solver: None,
            samples: DEFAULT_SAMPLES,
        }
    }

    /// Samples the unknown cards this often, where samples are needed. The default is 200.
    #[must_use]
    pub fn with_samples(mut self, samples: NonZeroU32) -> Advisor {
        self.samples = samples.get();
        self
    }

    /// Replaces each of its strategies by one that wraps it.
    #[doc(hidden)]
    #[must_use]
    pub fn map_players(mut self, wrap: impl Fn(Player) -> Player) -> Advisor {
        (self.strong, self.quick) = (wrap(self.strong), wrap(self.quick));
        self
    }

    /// The advice for a player who sees `view`.
    ///
    /// # Errors
    /// If the view has other rules or another sight than the advisor, or the strategy fails.
    pub fn advise(&mut self, view: &View<'_>) -> Result<Advice, StrategyError> {
        self.advise_without(view, CardSet::EMPTY)
    }

    /// The advice for a position that may lack some cards. Those that it has are hidden if the
    /// advisor's sight would not show them.
    ///
    /// # Errors
    /// As [`Advisor::advise`].
    pub fn advise_partial(&mut self, position: &PartialPosition) -> Result<Advice, StrategyError> {
        self.advise_without(&position.position.view(self.setup.sight), position.unknown)
    }

    fn player_for(&mut self, knowledge: &Knowledge) -> &mut Player {
        match knowledge.needs_fillings() {
            true => &mut self.quick,
            false => &mut self.strong,
        }
    }

    fn advise_without(
        &mut self,
        view: &View<'_>,
        unknown: CardSet,
    ) -> Result<Advice, StrategyError> {
        let Setup { rules, sight, .. } = self.setup;
        if (view.rules(), view.sight()) != (rules, sight) {
            return Err(StrategyError::new(format!(
                "the advisor is for {rules} with sight {sight}, not {} with sight {}",
                view.rules(),
                view.sight()
            )));
        }
        let knowledge = Knowledge::new(view, unknown);
        let mut moves = [&view.moves()[..], &view.requests()[..]].concat();
        moves.retain(|&mv| knowledge.allows(mv) && view.foundation_cards() != CardSet::ALL);
        let mut notes = Vec::new();
        if knowledge.has_forgotten {
            notes.push(format!(
                "the position lacks cards that sight {sight} shows, so the chances are averages \
                 over ways to fill them in. They are optimistic, since each way is played as known"
            ));
        }
        let estimated = guard::catch(|| match knowledge.position.position() {
            _ if moves.is_empty() => Ok((Vec::new(), None)),
            Some(position) if self.solver.is_some() => {
                self.solve(&knowledge, &position, &moves, &mut notes)
            }
            _ => self.estimate(&knowledge, &moves, &mut notes),
        });
        let (estimates, favourite) = estimated
            .unwrap_or_else(|panic| Err(StrategyError::new(panic)))
            .map_err(|error| StrategyError::new(format!("the strategy failed: {error}")))?;
        let moves = moves.into_iter().zip(estimates).collect();
        Ok(Advice::new(view, moves, favourite, notes))
    }

    /// With every card known a move wins or it does not.
    fn solve(
        &mut self,
        knowledge: &Knowledge,
        position: &Position,
        moves: &[Move],
        notes: &mut Vec<String>,
    ) -> Result<(Vec<Estimate>, Option<Move>), StrategyError> {
        let solver = self.solver.as_mut().expect("the caller has checked");
        let now = solver
            .solve(position, Objective::Win, SOLVER_NODES / 2)
            .verdict;
        let favourite = solver.short_line().first().copied();
        let nodes = SOLVER_NODES / 2 / moves.len() as u64;
        let (mut estimates, mut undecided) = (Vec::new(), Vec::new());
        for &mv in moves {
            let mut next = *position;
            next.play(mv).expect("the move is on offer");
            let verdict = match now {
                Verdict::Winnable if Some(mv) == favourite => now,
                Verdict::Unwinnable => now,
                _ => solver.solve(&next, Objective::Win, nodes).verdict,
            };
            let estimate = match verdict {
                Verdict::Winnable => Estimate::new(1.0, 52.0),
                _ => knowledge.play_out(&mut self.quick, mv, 1)?,
            };
            if verdict == Verdict::Unknown && estimate.win_chance == 0.0 {
                undecided.push(mv.to_string());
            }
            estimates.push(estimate);
        }
        if !undecided.is_empty() {
            let moves = undecided.join(", ");
            notes.push(format!(
                "no win was found after {moves}, but none was ruled out"
            ));
        }
        Ok((estimates, favourite))
    }

    /// Also returns the move that the strategy would make.
    fn estimate(
        &mut self,
        knowledge: &Knowledge,
        moves: &[Move],
        notes: &mut Vec<String>,
    ) -> Result<(Vec<Estimate>, Option<Move>), StrategyError> {
        let samples = self.samples;
        // A search that sees more cards goes further, and so takes longer.
        let per_sample = if is_calibrated(self.setup) {
            ESTIMATES_PER_SAMPLE
        } else {
            1
        };
        let fillings = (samples.saturating_mul(per_sample) / moves.len() as u32).clamp(1, samples);
        let player = self.player_for(knowledge);
        player.restart();
        let favourite = player.choose(&knowledge.view(), &mut Context::new(Random::from_seed(0)));
        let own = moves
            .iter()
            .map(|&mv| knowledge.estimate(player, Some(mv), fillings));
        let estimates = match own.collect::<Option<Vec<Estimate>>>() {
            Some(estimates) if is_calibrated(self.setup) => estimates,
            Some(mut estimates) => {
                let best = (0..moves.len())
                    .max_by(|&a, &b| estimates[a].win_chance.total_cmp(&estimates[b].win_chance))
                    .unwrap_or_default();
                let played = knowledge.play_out(&mut self.quick, moves[best], samples)?;
                let expected = estimates[best];
                for estimate in &mut estimates {
                    *estimate = rescaled(*estimate, expected, played);
                }
                notes.push(format!(
                    "the chances are scaled to the results of {samples} games after the best move, {}",
 margin_in_words(samples)
                ));
                estimates
            }
            None => {
                notes.push(format!(
                    "the chances are the results of {samples} games after each move, {}",
                    margin_in_words(samples)
                ));
                let play_out = |&mv| knowledge.play_out(&mut self.quick, mv, samples);
                moves.iter().map(play_out).collect::<Result<_, _>>()?
            }
        };
        Ok((estimates, favourite))
    }
}

/// The widest 95% margin of a win rate over this many games.
fn margin_in_words(games: u32) -> String {
    let points = (98.0 / f64::from(games).sqrt()).ceil();
    format!("and so may be off by up to {points} points")
}

/// Whether the networks were trained under these rules and with this much knowledge, so that their
/// estimates can be taken as chances.
fn is_calibrated(setup: Setup) -> bool {
    let uses_stock = setup.rules.passes() == Passes::Unlimited || setup.rules == Rules::PACIENCIA;
    Rules::PRESETS.contains(&setup.rules)
        && (setup.sight == Sight::Table || setup.sight == Sight::Stock && uses_stock)
}

/// `estimate`, with its odds and cards corrected by as much as `played` differs from `expected`.
fn rescaled(estimate: Estimate, expected: Estimate, played: Estimate) -> Estimate {
    let odds = |estimate: Estimate| {
        let chance = estimate.win_chance.clamp(1e-6, 1.0 - 1e-6);
        chance / (1.0 - chance)
    };
    let corrected = odds(estimate) * odds(played) / odds(expected);
    let win_chance = corrected / (1.0 + corrected);
    let cards = estimate.foundation_mean + played.foundation_mean - expected.foundation_mean;
    Estimate::new(win_chance, cards.max(52.0 * win_chance))
}
