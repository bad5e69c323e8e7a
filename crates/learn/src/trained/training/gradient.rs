//! How the errors of a network on some examples change with its weights.

use std::slice;

use cardlab_core::cards::Card;

use super::super::board::Board;
use super::super::description::AREAS;
use super::super::network::{
    Forecast, LAST_LINES, MAX_TABLES, Network, Observer, Pass, ROW_ONE, SUM_SCALE, UNITS, WIDTH,
    add_scaled,
};
use super::super::outlook::FEATURES;
use super::super::simd::{self, PerCard, Work};
use super::adam::Slopes;

const RIVAL_WEIGHT: f32 = 5.0;

/// A board and the forecast that the network should have made.
pub struct Example {
    pub board: Board,
    pub target: Forecast,
    /// Other boards that the player could have chosen, each with the amount by which its forecast
    /// should have exceeded that of `board`.
    pub rivals: Vec<(Board, Forecast)>,
}

/// The weights from [`WIDTH`] inputs into each unit. Transposed, so that the backward pass reads
/// them in order.
pub type FanIn = [[f32; WIDTH]; UNITS];

/// The gradient for an extended network.
pub struct Gradient {
    /// The rows of one table after another.
    pub rows: Vec<Slopes<WIDTH>>,
    pub lines: Vec<Slopes<UNITS>>,
    /// The work on an example's board, and on a rival.
    passes: Box<[ForwardPass; 2]>,
}

impl Gradient {
    pub fn new(network: &Network) -> Gradient {
        Gradient {
            rows: vec![Slopes::ZERO; network.tables.len() * network.rows()],
            lines: vec![Slopes::ZERO; network.lines.len()],
            passes: Box::new([ForwardPass::EMPTY; 2]),
        }
    }

    /// Becomes the gradient of the cross-entropy of both forecasts, and of the errors in the
    /// differences between rivals. Those count [`RIVAL_WEIGHT`] times as much.
    #[inline(always)]
    pub fn compute(&mut self, network: &Network, fan_in: &[FanIn], examples: &[Example]) {
        self.rows.fill(Slopes::ZERO);
        self.lines.fill(Slopes::ZERO);
        for example in examples {
            let forecast = self.passes[0].run(network, &example.board);
            let mut error = forecast - example.target;
            for (rival, lead) in &example.rivals {
                let rival_error =
                    (self.passes[1].run(network, rival) - forecast - *lead) * RIVAL_WEIGHT;
                self.add(network, fan_in, 1, rival_error);
                error = error - rival_error;
            }
            self.add(network, fan_in, 0, error);
        }
    }

    /// Propagates the error of one of the passes back.
    #[inline(always)]
    fn add(&mut self, network: &Network, fan_in: &[FanIn], pass: usize, error: Forecast) {
        let ForwardPass {
            pass,
            layers,
            cards_in_play,
        } = &self.passes[pass];
        let errors = [error.win, error.cards / cards_in_play];
        let (input_lines, last_lines) = (self.lines.split_last_chunk_mut::<LAST_LINES>())
            .expect("a network has its last lines");
        let (mut by_unit, mut by_output_bias) = ([0.0; UNITS], [0.0; UNITS]);
        for (output, error) in errors.into_iter().enumerate() {
            by_output_bias[output] = error;
            last_lines[1 + output].add(&Slopes::of(&pass.units, error));
            add_scaled(&mut by_unit, &network.last_lines()[1 + output].0, error);
        }
        for (slope, &unit) in by_unit.iter_mut().zip(&pass.units) {
            *slope = if unit > 0.0 { *slope } else { 0.0 };
        }
        last_lines[0].add(&Slopes::of(&by_unit, 1.0));
        last_lines[3].add(&Slopes::of(&by_output_bias, 1.0));
        for (lines, inputs) in input_lines.chunks_exact_mut(WIDTH).zip(&layers.inputs) {
            for i in nonzero(inputs) {
                lines[i].add(&Slopes::of(&by_unit, inputs[i]));
            }
        }

        let description = &pass.description;
        for (table, rows) in self.rows.chunks_exact_mut(network.rows()).enumerate() {
            let mut by_context = Slopes::ZERO;
            for area in 0..AREAS {
                let mut by_sum = [0.0; WIDTH];
                for unit in nonzero(&by_unit) {
                    add_scaled(
                        &mut by_sum,
                        &fan_in[table * AREAS + area][unit],
                        by_unit[unit],
                    );
                }
                let by_sum = Slopes::of(&by_sum, SUM_SCALE * ROW_ONE);
                for card in description.areas[area] {
                    let by_card =
                        by_sum.where_active(&layers.added[table][usize::from(card.code())]);
                    by_context.add(&by_card);
                    // A loop over a list keeps `by_card` in registers.
                    let (mut list, mut length) = ([0; FEATURES], 0);
                    description.rows(area, card, |row| {
                        list[length] = row;
                        length += 1;
                    });
                    for &row in &list[..length] {
                        rows[row].add(&by_card);
                    }
                }
            }
            for row in description.context() {
                rows[row].add(&by_context);
            }
        }
    }
}

/// The indexes of the numbers that are not zero, which are the few.
#[inline(always)]
fn nonzero<const N: usize>(numbers: &[f32; N]) -> impl Iterator<Item = usize> {
    let mut bits = (0..N).fold(0, |bits, i| bits | u64::from(numbers[i] != 0.0) << i);
    std::iter::from_fn(move || {
        let index = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        index
    })
}

/// All that the network computed for one board.
struct ForwardPass {
    pass: Pass,
    layers: Layers,
    cards_in_play: f32,
}

/// What a [`Pass`] does not keep.
struct Layers {
    /// By table and card code.
    added: [[[i16; WIDTH]; 52]; MAX_TABLES],
    inputs: Vec<[f32; WIDTH]>,
}

impl ForwardPass {
    const EMPTY: ForwardPass = ForwardPass {
        pass: Pass::EMPTY,
        layers: Layers {
            added: [[[0; WIDTH]; 52]; MAX_TABLES],
            inputs: Vec::new(),
        },
        cards_in_play: 0.0,
    };

    #[inline(never)]
    fn run(&mut self, network: &Network, board: &Board) -> Forecast {
        self.layers.inputs.clear();
        self.cards_in_play = (!board.foundation).len() as f32;
        simd::run((&mut *self, network, board));
        self.pass.forecast
    }
}

impl Work for (&mut ForwardPass, &Network, &Board) {
    #[inline(always)]
    fn run<P: PerCard>(self) {
        let (ForwardPass { pass, layers, .. }, network, board) = self;
        network.run::<P>(slice::from_ref(board), slice::from_mut(pass), layers);
    }
}

impl Observer for Layers {
    #[inline(always)]
    fn on_card(&mut self, table: usize, card: Card, added: &[i16; WIDTH]) {
        self.added[table][usize::from(card.code())] = *added;
    }

    #[inline(always)]
    fn on_inputs(&mut self, inputs: &[f32; WIDTH]) {
        self.inputs.push(*inputs);
    }
}

#[test]
fn a_gradient_is_the_same_on_every_path() {
    use cardlab_core::cpu::assert_paths_agree;

    use super::super::built_in;

    let network = Network::from_bytes(built_in("draw3-v2").unwrap()).unwrap();
    let board =
        |seed| super::deal::Deal::of_seed(seed, cardlab_klondike::Rules::DRAW3, network.model).1;
    let examples = [0, 1, 2].map(|seed| Example {
        board: board(seed),
        target: Forecast::WON,
        rivals: vec![(board(seed + 3), Forecast::default())],
    });
    let fan_in = [[std::array::from_fn(|input| input as f32 / 9.0 - 3.0); UNITS]; AREAS];
    assert_paths_agree(
        #[inline(always)]
        || {
            let mut gradient = Gradient::new(&network);
            gradient.compute(&network, &fan_in, &examples);
            assert!(gradient.rows.iter().any(|row| *row != Slopes::ZERO));
            (gradient.rows, gradient.lines)
        },
    );
}
