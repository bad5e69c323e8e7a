//! Trains a value network in rounds: all threads play some games, and then learn from them.

use cardlab_core::cards::Random;
use cardlab_klondike::solver::Objective;
use cardlab_klondike::{Setup, Sight};
use rayon::prelude::*;

use super::super::board::Model;
use super::super::network::Network;
use super::super::search::{Effort, Search};
use super::super::weight_file::take;
use super::deal::Deal;
use super::recipe::Recipe;
use super::self_play::SelfPlay;
use super::student::Student;

const GAMES_PER_ROUND: u64 = 256;
/// The most examples for one step of the optimiser.
const BATCH: usize = 128;

/// Sums over the games of one round. A game that was cut short counts as its forecast.
#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    pub games: u64,
    pub wins: f64,
    pub cards: f64,
}

/// The same recipe gives the same bytes, on any number of threads and across any restores.
pub struct Trainer {
    /// The games take these in turn.
    setups: Vec<Setup>,
    recipe: Recipe,
    student: Student,
    played: u64,
}

fn shows_stock(setup: &Setup) -> bool {
    setup.sight >= Sight::Stock
}

impl Trainer {
    /// A network never learns the face-down cards of the tableau: with the sight `all` it is trained
    /// as with `stock`, and its search turns the others up.
    pub fn new(setups: &[Setup], objective: Objective, recipe: &Recipe, start: Network) -> Trainer {
        let model = Model {
            is_extended: true,
            knows_stock: setups.iter().any(shows_stock),
            needs_stock: setups.iter().all(shows_stock),
            is_mixed: setups.len() > 1 || start.model.is_mixed,
            objective,
        };
        let mut random = Random::from_seed(recipe.seed(0));
        Trainer {
            setups: setups.to_vec(),
            recipe: recipe.clone(),
            student: Student::new(start.extended(model, recipe.width, &mut random)),
            played: 0,
        }
    }

    /// Plays and learns from the next games, if any are left, on the current thread pool.
    pub fn round(&mut self) -> Round {
        let network = &self.student.network;
        let numbers = self.played..self.recipe.games.min(self.played + GAMES_PER_ROUND);
        let play = |search: &mut Search, number| {
            let seed = self.recipe.seed(number);
            let setup = &self.setups[(number % self.setups.len() as u64) as usize];
            let model = Model {
                knows_stock: shows_stock(setup),
                ..network.model
            };
            let (deal, board) = Deal::of_seed(seed, setup.rules, model);
            let game = SelfPlay {
                network,
                effort: Effort::for_training(network.model.objective),
                search,
                deal,
                random: Random::from_seed(!seed),
            };
            game.play(board)
        };
        let games: Vec<_> = numbers
            .into_par_iter()
            .map_init(Search::default, play)
            .collect();

        let (mut round, mut examples) = (Round::default(), Vec::new());
        for (end, new) in games {
            round.games += 1;
            round.wins += f64::from(end.win);
            round.cards += f64::from(end.cards);
            examples.extend(new);
        }
        // The examples of one game are much alike.
        Random::from_seed(!self.recipe.seed(self.played)).shuffle(&mut examples);
        let batch = examples
            .len()
            .div_ceil(examples.len().div_ceil(BATCH).max(1));
        for examples in examples.chunks(batch.max(1)) {
            self.student
                .learn(examples, self.recipe.rate_at(self.played));
        }
        self.played += round.games;
        round
    }

    pub fn network(&self) -> &Network {
        &self.student.network
    }

    /// All that [`Trainer::restore`] needs.
    pub fn save(&self) -> Vec<u8> {
        let mut bytes = self.played.to_le_bytes().to_vec();
        self.student.save(&mut bytes);
        bytes
    }

    /// Goes on from what was saved. `None` unless `bytes` are all of that.
    pub fn restore(mut self, mut bytes: &[u8]) -> Option<Trainer> {
        self.played = u64::from_le_bytes(take(&mut bytes)?);
        self.student.restore(&mut bytes)?;
        (bytes.is_empty() && self.played <= self.recipe.games).then_some(self)
    }
}
