//! Trains a value network in rounds: all threads play some games, and then learn from them.

use rayon::prelude::*;

use super::super::board::Model;
use super::super::network::Network;
use super::super::search::{Effort, Search};
use super::super::weight_file::take;
use super::deal::Deal;
use super::recipe::Recipe;
use super::self_play::{self, K};
use super::student::Student;
use crate::cards::Random;
use crate::klondike::solver::Objective;
use crate::klondike::{Rules, Setup, Sight};

const GAMES_PER_ROUND: u64 = 256;

/// Sums over the games of one round. A game that was cut short counts as its forecast.
#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    pub games: u64,
    pub wins: f64,
    pub cards: f64,
}

/// The same recipe gives the same bytes, on any number of threads and across any restores.
pub struct Trainer {
    rules: Rules,
    recipe: Recipe,
    student: Student,
    played: u64,
}

impl Trainer {
    /// A network never learns the face-down cards of the tableau: with the sight `all` it is trained
    /// as with `stock`, and its search turns the others up.
    pub fn new(setup: Setup, objective: Objective, recipe: &Recipe, start: Network) -> Trainer {
        let model = Model {
            is_extended: true,
            knows_stock: setup.sight >= Sight::Stock,
            objective,
        };
        let mut random = Random::from_seed(recipe.seed(0));
        Trainer {
            rules: setup.rules,
            recipe: recipe.clone(),
            student: Student::new(start.extended(model, recipe.width, &mut random)),
            played: 0,
        }
    }

    /// Plays and learns from the next games, if any are left, on the current thread pool.
    pub fn round(&mut self) -> Round {
        let network = &self.student.network;
        let effort = Effort {
            nodes: K.nodes,
            inner_nodes: 1,
            depth: 0,
            lines: 1,
            margin: K.margin,
            card_worth: (network.model.objective == Objective::Win)
                .then_some(self_play::knob("CARDS", 0.2)),
        };
        let numbers = self.played..self.recipe.games.min(self.played + GAMES_PER_ROUND);
        let play = |search: &mut Search, number| {
            let seed = self.recipe.seed(number);
            let deal = Deal::of_seed(seed, self.rules, network.model);
            self_play::play(
                search,
                network,
                &effort,
                deal,
                &mut Random::from_seed(!seed),
            )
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
            .div_ceil(examples.len().div_ceil(K.batch).max(1));
        for examples in examples.chunks(batch.max(1)) {
            self.student
                .learn(examples, self.recipe.rate_at(self.played), K.weight);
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
        bytes.extend(self.network().width().to_le_bytes());
        self.student.save(&mut bytes);
        bytes
    }

    /// `None` unless `bytes` are a whole saved trainer.
    pub fn restore(
        setup: Setup,
        objective: Objective,
        recipe: &Recipe,
        mut bytes: &[u8],
    ) -> Option<Trainer> {
        let played = u64::from_le_bytes(take(&mut bytes)?);
        let width = u32::from_le_bytes(take(&mut bytes)?);
        let recipe = Recipe { width, ..*recipe };
        recipe.check().ok()?;
        let mut trainer = Trainer::new(setup, objective, &recipe, Network::random(0));
        trainer.played = played;
        trainer.student.restore(&mut bytes)?;
        (bytes.is_empty() && played <= recipe.games).then_some(trainer)
    }
}
