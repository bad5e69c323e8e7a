//! Proposes values for the parameters, and learns from how they scored.
//!
//! Its state follows from the settings and the results alone. So a checkpoint holds only integers,
//! and a resumed run learns the old generations again without playing them.

use std::cmp::Reverse;

use cardlab_core::cards::Random;
use cardlab_core::catalog::Value;

use super::cma::{self, Cma};
use super::settings::TuningSettings;
use super::space::Axis;

pub(super) struct Optimiser {
    axes: Vec<Axis>,
    cma: Cma,
    dither: Random,
    /// The values of this generation's candidates.
    candidates: Vec<Vec<Value>>,
}

impl Optimiser {
    pub(super) fn new(axes: &[Axis], population: usize, settings: &TuningSettings) -> Optimiser {
        let mean = axes.iter().map(Axis::start_coordinate).collect();
        let mut dither = Random::from_seed(settings.tuning_seed.into());
        let random = Random::from_seed(dither.next_u64());
        let mut optimiser = Optimiser {
            axes: axes.to_vec(),
            cma: Cma::new(mean, settings.step, population, random),
            dither,
            candidates: Vec::new(),
        };
        optimiser.propose();
        optimiser
    }

    pub(super) fn centre(&self) -> Vec<Value> {
        let coordinates = self.axes.iter().zip(self.cma.mean());
        coordinates.map(|(axis, &at)| axis.value(at, 0.5)).collect()
    }

    pub(super) fn candidates(&self) -> &[Vec<Value>] {
        &self.candidates
    }

    /// As a share of the parameters' ranges.
    pub(super) fn step(&self) -> f64 {
        self.cma.spread()
    }

    /// Takes the candidates' merits, of which the highest is best, and goes on to the next generation.
    pub(super) fn learn(&mut self, merits: &[impl Ord]) {
        let mut ranking: Vec<usize> = (0..merits.len()).collect();
        ranking.sort_by_key(|&index| Reverse(&merits[index]));
        self.cma.learn(&ranking);
        self.propose();
    }

    fn propose(&mut self) {
        let values = |point: Vec<f64>| {
            let coordinates = self.axes.iter().zip(point);
            let value = |(axis, at): (&Axis, f64)| axis.value(at, cma::uniform(&mut self.dither));
            coordinates.map(value).collect()
        };
        self.candidates = self.cma.points().map(values).collect();
    }
}
