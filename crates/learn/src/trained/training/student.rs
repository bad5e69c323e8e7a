//! A value network that is being trained.

use cardlab_core::cards::Random;
use cardlab_core::cpu::vectorised;
use rayon::prelude::*;

use super::super::board::Model;
use super::super::description::AREAS;
use super::super::features::PLACE;
use super::super::network::{LAST_LINES, Network, ROW_ONE, RowTable, UNITS, WIDTH};
use super::adam::{Adam, rounded};
use super::gradient::{Example, FanIn, Gradient};

/// Fewer examples are not worth a thread, whose whole gradient must be cleared and added.
const MIN_EXAMPLES_PER_THREAD: usize = 16;

/// A network, with the exact weights that its tables are rounded from.
pub struct Student {
    pub network: Network,
    rows: Adam<WIDTH>,
    lines: Adam<UNITS>,
    /// One for each thread.
    gradients: Vec<Gradient>,
}

impl Student {
    /// `network` must be extended.
    pub fn new(network: Network) -> Student {
        let rows = network
            .tables
            .iter()
            .flat_map(|table| &table[..network.rows()]);
        Student {
            rows: Adam::new(rows.map(|row| row.0.map(|weight| f32::from(weight) / ROW_ONE))),
            lines: Adam::new(network.lines.iter().map(|line| line.0)),
            network,
            gradients: Vec::new(),
        }
    }

    /// Takes one step of the optimiser.
    pub fn learn(&mut self, examples: &[Example], rate: f32) {
        let network = &self.network;
        let share =
            (examples.len().div_ceil(rayon::current_num_threads())).max(MIN_EXAMPLES_PER_THREAD);
        let threads = examples.len().div_ceil(share);
        while self.gradients.len() < threads {
            self.gradients.push(Gradient::new(network));
        }
        let fan_in: Vec<FanIn> = (network.lines.chunks_exact(WIDTH))
            .map(|lines| {
                std::array::from_fn(|unit| std::array::from_fn(|input| lines[input].0[unit]))
            })
            .collect();
        let gradients = &mut self.gradients[..threads];
        (gradients.par_iter_mut().zip(examples.par_chunks(share))).for_each(
            |(gradient, examples)| {
                vectorised(
                    #[inline(always)]
                    || gradient.compute(network, &fan_in, examples),
                );
            },
        );
        let (rows, lines): (Vec<_>, Vec<_>) = (gradients.iter())
            .map(|gradient| (&gradient.rows[..], &gradient.lines[..]))
            .unzip();
        self.rows.step(&rows, rate);
        self.lines.step(&lines, rate);
        self.update_network();
    }

    pub fn save(&self, bytes: &mut Vec<u8>) {
        self.rows.save(bytes);
        self.lines.save(bytes);
    }

    /// Takes the saved state of a student of the same width off the front of `bytes`.
    pub fn restore(&mut self, bytes: &mut &[u8]) -> Option<()> {
        self.rows.restore(bytes)?;
        self.lines.restore(bytes)?;
        self.update_network();
        Some(())
    }

    /// Brings the network up to date with the exact weights.
    fn update_network(&mut self) {
        let exact = self.rows.lines.chunks(self.network.rows());
        for (table, exact) in self.network.tables.iter_mut().zip(exact) {
            for (row, exact) in table.iter_mut().zip(exact) {
                for (weight, exact) in row.0.iter_mut().zip(exact.weights) {
                    *weight = rounded(exact * ROW_ONE) as i16;
                }
            }
        }
        for (line, exact) in self.network.lines.iter_mut().zip(&self.lines.lines) {
            line.0 = exact.weights;
        }
    }
}

impl Network {
    /// An untrained network.
    pub fn random(seed: u64) -> Network {
        let mut random = Random::from_seed(seed);
        let mut network = Network::zeroed(Model::default(), 1);
        randomise(&mut network.tables[0], &mut random);
        for line in &mut network.lines {
            line.0 = std::array::from_fn(|_| uniform(&mut random, 0.2));
        }
        let [unit_biases, .., output_biases] = &mut network.lines[WIDTH..] else {
            unreachable!("a network has its last lines");
        };
        unit_biases.0 = [0.2; UNITS];
        output_biases.0 = std::array::from_fn(|output| if output < 2 { -2.0 } else { 0.0 });
        network
    }

    /// A network with the same forecasts that has the extended `model` and at least `width`.
    pub(super) fn extended(&self, model: Model, width: u32, random: &mut Random) -> Network {
        let mut network = Network::zeroed(model, width.max(self.width()) as usize / WIDTH);
        let (old, new) = network.tables.split_at_mut(self.tables.len());
        old.clone_from_slice(&self.tables);
        for table in new {
            randomise(table, random);
        }
        let inputs = &self.lines[..self.lines.len() - LAST_LINES];
        let inputs = inputs.repeat(if self.model.is_extended { 1 } else { AREAS });
        network.lines[..inputs.len()].copy_from_slice(&inputs);
        let last = network.lines.len() - LAST_LINES;
        network.lines[last..].copy_from_slice(self.last_lines());
        network
    }
}

/// Only one block of a table needs to differ from zero. Rows that never occur then stay zero, and
/// take no room in the file.
fn randomise(table: &mut RowTable, random: &mut Random) {
    for row in &mut table[..PLACE.end()] {
        row.0 = std::array::from_fn(|_| uniform(random, 0.3 * ROW_ONE) as i16);
    }
}

/// A number from `-size` to `size`.
pub fn uniform(random: &mut Random, size: f32) -> f32 {
    (random.below(2001) as f32 / 1000.0 - 1.0) * size
}
