//! The Adam optimiser of Kingma and Ba, on gradients that several threads have added up.

use cardlab_core::cpu::vectorised;
use rayon::prelude::*;

use super::super::weight_file::take;

/// What 1.0 is in a gradient.
const ONE: f32 = (1 << 18) as f32;
const MEAN_KEPT: f32 = 0.9;
const SQUARE_KEPT: f32 = 0.998;
/// Keeps the averages of unused weights out of the subnormal floats, which are slow.
const TINY: f32 = 1e-15;
/// The lines that a thread steps at a time.
const LINES_PER_TASK: usize = 256;

/// The nearest integer to `number`, within ±2^22, in a way that compiles to vector instructions.
#[inline(always)]
pub fn rounded(number: f32) -> i32 {
    const LIMIT: f32 = ((1 << 22) - 1) as f32;
    // Adding this leaves the nearest integer in a float's low bits.
    const ROUNDER: f32 = (3 << 22) as f32;
    let number = if number < LIMIT { number } else { LIMIT };
    let number = if number > -LIMIT { number } else { -LIMIT };
    (number + ROUNDER).to_bits() as i32 - ROUNDER.to_bits() as i32
}

/// The gradient of `N` weights. Its numbers are integers, so a sum is the same in any order, and so
/// on any number of threads.
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Slopes<const N: usize>([i32; N]);

impl<const N: usize> Slopes<N> {
    pub const ZERO: Slopes<N> = Slopes([0; N]);

    #[inline(always)]
    pub fn of(terms: &[f32; N], factor: f32) -> Slopes<N> {
        let mut slopes = Slopes::ZERO;
        for (slope, term) in slopes.0.iter_mut().zip(terms) {
            *slope = rounded(term * (factor * ONE));
        }
        slopes
    }

    /// These slopes where a unit is above zero, and zero elsewhere.
    #[inline(always)]
    pub fn where_active(mut self, units: &[i16; N]) -> Slopes<N> {
        for (slope, &unit) in self.0.iter_mut().zip(units) {
            *slope = if unit > 0 { *slope } else { 0 };
        }
        self
    }

    #[inline(always)]
    pub fn add(&mut self, other: &Slopes<N>) {
        for (slope, &term) in self.0.iter_mut().zip(&other.0) {
            *slope = slope.wrapping_add(term);
        }
    }
}

/// `N` weights, with the running averages of their slopes.
#[repr(align(64))]
pub struct Line<const N: usize> {
    pub weights: [f32; N],
    mean: [f32; N],
    square: [f32; N],
}

pub struct Adam<const N: usize> {
    pub lines: Vec<Line<N>>,
    /// How much of each `square` is still its starting zero.
    cold: f32,
}

impl<const N: usize> Adam<N> {
    pub fn new(weights: impl IntoIterator<Item = [f32; N]>) -> Adam<N> {
        let line = |weights| Line {
            weights,
            mean: [0.0; N],
            square: [0.0; N],
        };
        Adam {
            lines: weights.into_iter().map(line).collect(),
            cold: 1.0,
        }
    }

    /// Takes one step down the sum of `gradients`, each of which has slopes for every line.
    pub fn step(&mut self, gradients: &[&[Slopes<N>]], rate: f32) {
        self.cold = (self.cold * SQUARE_KEPT).max(TINY);
        let rate = rate * (1.0 - self.cold).sqrt();
        let tasks = self.lines.par_chunks_mut(LINES_PER_TASK).enumerate();
        tasks.for_each(|(task, lines)| {
            vectorised(
                #[inline(always)]
                || {
                    for (index, line) in (task * LINES_PER_TASK..).zip(lines) {
                        let mut slopes = Slopes::ZERO;
                        for gradient in gradients {
                            slopes.add(&gradient[index]);
                        }
                        line.step(&slopes, rate);
                    }
                },
            );
        });
    }

    /// Appends all that [`Adam::restore`] needs.
    pub fn save(&self, bytes: &mut Vec<u8>) {
        let lines = self.lines.iter();
        let numbers = lines
            .flat_map(|line| [line.weights, line.mean, line.square])
            .flatten();
        bytes.extend(numbers.chain([self.cold]).flat_map(f32::to_le_bytes));
    }

    /// Takes the saved state of an optimiser of the same size off the front of `bytes`.
    pub fn restore(&mut self, bytes: &mut &[u8]) -> Option<()> {
        let lines = self.lines.iter_mut();
        let numbers = lines.flat_map(|line| [&mut line.weights, &mut line.mean, &mut line.square]);
        for number in numbers.flatten().chain([&mut self.cold]) {
            *number = Some(f32::from_le_bytes(take(bytes)?)).filter(|number| number.is_finite())?;
        }
        Some(())
    }
}

impl<const N: usize> Line<N> {
    #[inline(always)]
    fn step(&mut self, slopes: &Slopes<N>, rate: f32) {
        for i in 0..N {
            let slope = slopes.0[i] as f32 * (1.0 / ONE) + TINY;
            self.mean[i] = self.mean[i] * MEAN_KEPT + slope * (1.0 - MEAN_KEPT);
            self.square[i] = self.square[i] * SQUARE_KEPT + slope * slope * (1.0 - SQUARE_KEPT);
            self.weights[i] -= rate * self.mean[i] / (self.square[i].sqrt() + 1e-4);
        }
    }
}

#[test]
fn a_step_is_the_same_on_every_path() {
    let weights: [f32; 64] = std::array::from_fn(|i| i as f32 / 7.0 - 4.0);
    cardlab_core::cpu::assert_paths_agree(
        #[inline(always)]
        || {
            let mut line = Adam::new([weights]).lines.remove(0);
            for factor in [0.3, -1e-4, 20.0] {
                line.step(&Slopes::of(&weights, factor), 0.01);
            }
            line.weights
        },
    );
}
