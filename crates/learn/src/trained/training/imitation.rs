//! Teaches a [`Policy`] to choose as a value network does.
//!
//! The policy plays, so it is corrected on the boards that its own choices lead to. Each wrong
//! order of two steps costs as much as the network says the worse one loses.

use cardlab_core::cards::Random;
use cardlab_klondike::Rules;
use cardlab_klondike::solver::Objective;
use rayon::prelude::*;

use super::super::board::{Board, Model};
use super::super::network::{Forecast, Network, logistic};
use super::super::policy::{ONE, Policy, ROWS, STEP_ROWS, Scene, WIDTH};
use super::super::search::{Effort, Search};
use super::super::steps::Step;
use super::super::weight_file::take;
use super::adam::{Adam, Slopes};
use super::deal::Deal;
use super::recipe::Recipe;
use super::student::uniform;
use super::trainer::Round;

/// Each round is one step of the optimiser.
const GAMES_PER_ROUND: u64 = 64;
/// Fewer games are not worth a gradient of their own.
const MIN_GAMES_PER_TASK: usize = 4;
/// Keeps the slopes well above the optimiser's floor, and their sums well within its integers.
const LOSS_SCALE: f32 = 10.0;
/// The row that holds the weights of the output.
const OUTPUT: usize = ROWS - 1;

/// The same recipe gives the same bytes, on any number of threads and across any restores.
pub struct Imitation {
    rules: Rules,
    recipe: Recipe,
    teacher: Network,
    effort: Effort,
    policy: Policy,
    /// The weights that the policy's table is truncated from.
    exact: Adam<WIDTH>,
    played: u64,
}

/// One step from a board, as the policy and the teacher see it.
struct Choice {
    /// `None` for a draw, whose score is fixed.
    rows: Option<[usize; STEP_ROWS]>,
    units: [i16; WIDTH],
    score: f32,
    worth: f32,
}

impl Imitation {
    /// The default of [`Recipe::rate`] for a policy.
    pub const RATE: f32 = 0.003;

    /// Starts from a random policy.
    pub fn new(rules: Rules, objective: Objective, recipe: &Recipe, teacher: Network) -> Imitation {
        let mut random = Random::from_seed(recipe.seed(0));
        let exact =
            Adam::new((0..ROWS).map(|_| std::array::from_fn(|_| uniform(&mut random, 0.1))));
        Imitation {
            rules,
            recipe: recipe.clone(),
            teacher,
            effort: Effort::for_training(objective),
            policy: policy_of(&exact),
            exact,
            played: 0,
        }
    }

    /// Plays and learns from the next games, on the current thread pool.
    pub fn round(&mut self) -> Round {
        let games = GAMES_PER_ROUND.min(self.recipe.games - self.played);
        let start = || (Search::default(), vec![Slopes::ZERO; ROWS], Vec::new());
        let tasks: Vec<_> = (0..games as usize)
            .into_par_iter()
            .with_min_len(MIN_GAMES_PER_TASK)
            .fold(start, |(mut search, mut gradient, mut ends), index| {
                ends.push(self.play(self.played + index as u64, &mut search, &mut gradient));
                (search, gradient, ends)
            })
            .collect();
        let gradients: Vec<_> = tasks.iter().map(|(_, gradient, _)| &gradient[..]).collect();
        self.exact
            .step(&gradients, self.recipe.rate_at(self.played));
        self.policy = policy_of(&self.exact);
        self.played += games;
        let ends = || tasks.iter().flat_map(|(.., ends)| ends);
        Round {
            games,
            wins: ends().map(|end| f64::from(end.win)).sum(),
            cards: ends().map(|end| f64::from(end.cards)).sum(),
        }
    }

    /// The policy's weight file.
    pub fn weights(&self) -> Vec<u8> {
        let weights = self.policy.table.as_flattened().iter();
        weights.flat_map(|weight| weight.to_le_bytes()).collect()
    }

    /// All that [`Imitation::restore`] needs.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = self.played.to_le_bytes().to_vec();
        self.exact.save(&mut bytes);
        bytes
    }

    /// Goes on from what was saved. `None` unless `bytes` are all of that.
    pub fn restore(mut self, mut bytes: &[u8]) -> Option<Imitation> {
        self.played = u64::from_le_bytes(take(&mut bytes)?);
        self.exact.restore(&mut bytes)?;
        self.policy = policy_of(&self.exact);
        (bytes.is_empty() && self.played <= self.recipe.games).then_some(self)
    }

    fn play(&self, number: u64, search: &mut Search, gradient: &mut [Slopes<WIDTH>]) -> Forecast {
        let (deal, mut board) =
            Deal::of_seed(self.recipe.seed(number), self.rules, Model::default());
        let mut steps = Vec::new();
        while let Some(chosen) = self.policy.choose(&board)
            && !board.is_as_good_as_won()
        {
            steps.clear();
            board.steps(|step| steps.push(step));
            if steps.len() > 1 {
                self.add_slopes(&self.judge(&board, &steps, search), gradient);
            }
            board = deal.reveal(board.after(chosen));
        }
        Forecast::at_end(&board)
    }

    fn judge(&self, board: &Board, steps: &[Step], search: &mut Search) -> Vec<Choice> {
        let scene = Scene::of(board);
        let choice = |&step: &Step| {
            let forecast = search.value(&self.teacher, &board.after(step), &self.effort);
            let rows = scene.rows(step);
            let units = rows.map_or([0; WIDTH], |rows| self.policy.units(&rows));
            Choice {
                rows,
                units,
                score: self.policy.score(&units) as f32 / (ONE * ONE),
                worth: self.effort.worth(forecast),
            }
        };
        steps.iter().map(choice).collect()
    }

    /// Of a logistic loss on each step's score against that of the teacher's best.
    fn add_slopes(&self, choices: &[Choice], gradient: &mut [Slopes<WIDTH>]) {
        let Some(best) = choices.iter().max_by(|a, b| a.worth.total_cmp(&b.worth)) else {
            return;
        };
        for other in choices {
            let loss = LOSS_SCALE * (best.worth - other.worth);
            let slope = loss * logistic(other.score - best.score);
            for (choice, slope) in [(other, slope), (best, -slope)] {
                let Some(rows) = choice.rows else { continue };
                gradient[OUTPUT].add(&Slopes::of(&choice.units.map(f32::from), slope / ONE));
                let by_unit = Slopes::of(&self.exact.lines[OUTPUT].weights, slope);
                let by_unit = by_unit.where_active(&choice.units);
                rows.iter().for_each(|&row| gradient[row].add(&by_unit));
            }
        }
    }
}

fn policy_of(exact: &Adam<WIDTH>) -> Policy {
    let rows = exact
        .lines
        .iter()
        .map(|line| line.weights.map(|weight| (weight * ONE) as i16));
    Policy {
        table: rows.collect(),
    }
}
