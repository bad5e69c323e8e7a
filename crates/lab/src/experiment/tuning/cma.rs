//! CMA-ES, after Hansen's tutorial, with a Cholesky factor in place of the eigendecomposition.
//!
//! Sums run in a fixed order, and `log` and `exp` come from the portable `libm` crate rather than
//! the system, so the same ranks give the same points on every platform.

use cardlab_core::cards::Random;

/// Points are folded into the unit box, so a wider spread would only be noise.
const WIDEST_SPREAD: f64 = 0.5;
/// Keeps a search that has converged away from underflow.
const NARROWEST_SPREAD: f64 = 1e-9;
/// The share of its variance that each coordinate keeps to itself when the factor is taken.
const SMALLEST_PIVOT: f64 = 1e-12;

type Matrix = Vec<Vec<f64>>;

/// A normal distribution that moves toward the better of the points that it proposes.
#[derive(Clone, Debug)]
pub(super) struct Cma {
    rates: Rates,
    random: Random,
    mean: Vec<f64>,
    step: f64,
    /// Only the lower triangle: row `i` has `i + 1` entries, as in `factor`.
    covariance: Matrix,
    factor: Matrix,
    step_path: Vec<f64>,
    covariance_path: Vec<f64>,
    /// The variance that `step_path` would have reached by now under random selection.
    path_variance: f64,
    /// The standard normal vectors behind the points on offer.
    draws: Matrix,
}

/// The constants that follow from the dimension and the population.
#[derive(Clone, Debug)]
struct Rates {
    population: usize,
    /// Of the better half, the best first.
    weights: Vec<f64>,
    effective_parents: f64,
    step_path: f64,
    step_damping: f64,
    covariance_path: f64,
    rank_one: f64,
    rank_mu: f64,
    expected_length: f64,
}

/// Twice the usual number, since the scores of games are noisy.
pub(super) fn default_population(dimension: usize) -> usize {
    2 * (4 + (3.0 * libm::log(dimension as f64)) as usize)
}

impl Rates {
    fn new(dimension: usize, population: usize) -> Rates {
        let n = dimension as f64;
        let middle = (population as f64 + 1.0) / 2.0;
        let raw = (1..=population / 2).map(|rank| libm::log(middle / rank as f64));
        let total: f64 = raw.clone().sum();
        let weights: Vec<f64> = raw.map(|weight| weight / total).collect();
        let mu = 1.0 / dot(&weights, &weights);
        let step_path = (mu + 2.0) / (n + mu + 5.0);
        let rank_one = 2.0 / ((n + 1.3) * (n + 1.3) + mu);
        let rank_mu = 2.0 * (mu - 2.0 + 1.0 / mu) / ((n + 2.0) * (n + 2.0) + mu);
        Rates {
            population,
            weights,
            effective_parents: mu,
            step_path,
            step_damping: 1.0 + 2.0 * (((mu - 1.0) / (n + 1.0)).sqrt() - 1.0).max(0.0) + step_path,
            covariance_path: (4.0 + mu / n) / (n + 4.0 + 2.0 * mu / n),
            rank_one,
            rank_mu: rank_mu.min(1.0 - rank_one),
            expected_length: n.sqrt() * (1.0 - 1.0 / (4.0 * n) + 1.0 / (21.0 * n * n)),
        }
    }

    /// Lets `path` fade by `rate`, and adds `shift` so that its variance stays 1.
    fn extend(&self, path: &mut [f64], rate: f64, shift: &[f64], share: f64) {
        let gain = share * (rate * (2.0 - rate) * self.effective_parents).sqrt();
        for (entry, shift) in path.iter_mut().zip(shift) {
            *entry = (1.0 - rate) * *entry + gain * shift;
        }
    }

    fn weighted_mean(&self, best_first: &[Vec<f64>]) -> Vec<f64> {
        let terms = || self.weights.iter().zip(best_first);
        (0..best_first[0].len())
            .map(|i| terms().map(|(weight, vector)| weight * vector[i]).sum())
            .collect()
    }
}

impl Cma {
    /// Starts at `mean`, with the standard deviation `step` in each direction.
    pub(super) fn new(mean: Vec<f64>, step: f64, population: usize, random: Random) -> Cma {
        let dimension = mean.len();
        let unit_row = |i: usize| (0..=i).map(|j| f64::from(u8::from(i == j))).collect();
        let identity: Matrix = (0..dimension).map(unit_row).collect();
        let mut cma = Cma {
            rates: Rates::new(dimension, population),
            random,
            mean,
            step,
            covariance: identity.clone(),
            factor: identity,
            step_path: vec![0.0; dimension],
            covariance_path: vec![0.0; dimension],
            path_variance: 0.0,
            draws: Vec::new(),
        };
        cma.draw();
        cma
    }

    pub(super) fn mean(&self) -> &[f64] {
        &self.mean
    }

    /// The root mean square of the coordinates' standard deviations.
    pub(super) fn spread(&self) -> f64 {
        let variances = self.covariance.iter().filter_map(|row| row.last());
        self.step * (variances.sum::<f64>() / self.mean.len() as f64).sqrt()
    }

    /// The points that [`Cma::learn`] expects to be ranked.
    pub(super) fn points(&self) -> impl Iterator<Item = Vec<f64>> {
        self.draws.iter().map(|draw| {
            let offsets = self.mean.iter().zip(self.shape(draw));
            offsets.map(|(mean, y)| mean + self.step * y).collect()
        })
    }

    /// Takes the indexes of the points, the best first, and draws the next ones.
    pub(super) fn learn(&mut self, ranking: &[usize]) {
        let rates = &self.rates;
        let parents = ranking.iter().take(rates.weights.len());
        let draws: Matrix = parents.map(|&index| self.draws[index].clone()).collect();
        let offsets: Matrix = draws.iter().map(|draw| self.shape(draw)).collect();
        let shift = rates.weighted_mean(&offsets);
        for (mean, shift) in self.mean.iter_mut().zip(&shift) {
            *mean += self.step * shift;
        }

        let mean_draw = rates.weighted_mean(&draws);
        rates.extend(&mut self.step_path, rates.step_path, &mean_draw, 1.0);
        let kept = (1.0 - rates.step_path) * (1.0 - rates.step_path);
        self.path_variance = kept * self.path_variance + (1.0 - kept);
        let length = dot(&self.step_path, &self.step_path).sqrt() / rates.expected_length;
        // While the step is still far too short, the covariance must not grow in its place.
        let longest = (1.4 + 2.0 / (self.mean.len() as f64 + 1.0)) * self.path_variance.sqrt();
        let share = f64::from(u8::from(length < longest));
        let rate = rates.covariance_path;
        rates.extend(&mut self.covariance_path, rate, &shift, share);

        let withheld = (1.0 - share) * rate * (2.0 - rate);
        let kept = 1.0 - rates.rank_one * (1.0 - withheld) - rates.rank_mu;
        let path = &self.covariance_path;
        for (i, row) in self.covariance.iter_mut().enumerate() {
            for (j, entry) in row.iter_mut().enumerate() {
                let parents = rates.weights.iter().zip(&offsets);
                let scatter: f64 = parents.map(|(weight, y)| weight * y[i] * y[j]).sum();
                *entry =
                    kept * *entry + rates.rank_one * path[i] * path[j] + rates.rank_mu * scatter;
            }
        }
        self.step *= libm::exp(rates.step_path / rates.step_damping * (length - 1.0));
        self.rescale();
        self.factor = cholesky(&self.covariance);
        self.draw();
    }

    /// Moves the covariance's scale into the step, where it can be bounded. Under noise the two
    /// would otherwise drift apart without end.
    fn rescale(&mut self) {
        let variances = self.covariance.iter().filter_map(|row| row.last().copied());
        let largest = variances.fold(f64::MIN_POSITIVE, f64::max);
        for (i, row) in self.covariance.iter_mut().enumerate() {
            row.iter_mut().for_each(|entry| *entry /= largest);
            row[i] = row[i].max(NARROWEST_SPREAD * NARROWEST_SPREAD);
        }
        for entry in &mut self.covariance_path {
            *entry /= largest.sqrt();
        }
        self.step = (self.step * largest.sqrt()).clamp(NARROWEST_SPREAD, WIDEST_SPREAD);
    }

    fn shape(&self, draw: &[f64]) -> Vec<f64> {
        self.factor.iter().map(|row| dot(row, draw)).collect()
    }

    fn draw(&mut self) {
        let dimension = self.mean.len();
        self.draws = (0..self.rates.population)
            .map(|_| (0..dimension).map(|_| normal(&mut self.random)).collect())
            .collect();
    }
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn cholesky(covariance: &Matrix) -> Matrix {
    let mut factor: Matrix = Vec::new();
    for (i, entries) in covariance.iter().enumerate() {
        let mut row = Vec::with_capacity(i + 1);
        for (j, above) in factor.iter().enumerate() {
            row.push((entries[j] - dot(&row, above)) / above[j]);
        }
        let pivot = entries[i] - dot(&row, &row);
        row.push(pivot.max(SMALLEST_PIVOT * entries[i]).sqrt());
        factor.push(row);
    }
    factor
}

/// A number from 0 up to 1.
pub(super) fn uniform(random: &mut Random) -> f64 {
    (random.next_u64() >> 11) as f64 / (1_u64 << 53) as f64
}

/// Marsaglia's polar method.
fn normal(random: &mut Random) -> f64 {
    loop {
        let [x, y] = [(); 2].map(|()| 2.0 * uniform(random) - 1.0);
        let square = x * x + y * y;
        if square > 0.0 && square < 1.0 {
            return x * (-2.0 * libm::log(square) / square).sqrt();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn minimise(dimension: usize, generations: usize, mut cost: impl FnMut(&[f64]) -> f64) -> Cma {
        let population = default_population(dimension);
        let mut cma = Cma::new(vec![0.0; dimension], 0.2, population, Random::from_seed(1));
        for _ in 0..generations {
            let costs: Vec<f64> = cma.points().map(|point| cost(&point)).collect();
            let mut ranking: Vec<usize> = (0..population).collect();
            ranking.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
            cma.learn(&ranking);
        }
        cma
    }

    /// No method that ignores correlations gets along this curved valley so soon.
    #[test]
    fn it_finds_the_bottom_of_rosenbrocks_valley() {
        let term = |x: &[f64]| 100.0 * (x[1] - x[0] * x[0]).powi(2) + (1.0 - x[0]).powi(2);
        let cma = minimise(8, 400, |point| point.windows(2).map(term).sum());
        assert!(cma.mean().iter().all(|x| (x - 1.0).abs() < 1e-5), "{cma:?}");
    }

    #[test]
    fn noise_and_convergence_leave_the_numbers_finite() {
        let mut noise = Random::from_seed(2);
        let wandering = minimise(3, 20_000, |_| uniform(&mut noise));
        let converged = minimise(3, 20_000, |point| (point[0] - point[1]).abs());
        for cma in [wandering, converged] {
            assert!(cma.points().flatten().all(f64::is_finite), "{cma:?}");
            assert!(cma.spread() > 0.0 && cma.spread() <= WIDEST_SPREAD);
        }
    }
}
