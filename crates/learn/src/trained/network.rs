//! The value of a board: a small network over its cards.
//!
//! Each card's rows are added up in 16-bit integers and cut off at zero, the cards are summed, and
//! two small layers of floats, in a fixed order, turn the sums into two forecasts. A wider network has
//! several tables, which are read one after the other.

use std::ops::{Mul, Sub};

use cardlab_core::cards::Card;

use super::board::{Board, Model};
use super::description::{AREAS, BoardDescription, FACE_UP, IN_TALON, UNSEEN};
use super::features::{BASIC_ROWS, Survey};
use super::outlook::{self, EXTENDED_ROWS, MIXED_ROWS};
use super::simd::{self, PerCard, Work};

/// The numbers in a row of a table.
pub const WIDTH: usize = 64;
pub const MAX_TABLES: usize = 4;
/// The units of the middle layer.
pub const UNITS: usize = 32;
/// What 1.0 is in a table.
pub const ROW_ONE: f32 = 512.0;
/// Brings a sum over cards near 1.
pub const SUM_SCALE: f32 = 1.0 / (8.0 * ROW_ONE);
/// Any feature's first row is followed by 256, so that a card's offset needs no bounds check.
const CAPACITY: usize = MIXED_ROWS + 256;

/// The last lines of [`Network::lines`]: the units' biases, the weights of each of the two outputs,
/// and a line that starts with the outputs' biases.
pub const LAST_LINES: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct FloatLine(pub [f32; UNITS]);

pub type RowTable = Box<[Row; CAPACITY]>;

#[derive(Clone)]
pub struct Network {
    pub model: Model,
    pub tables: Vec<RowTable>,
    /// The float layers: the weights from each input to the units, then the `LAST_LINES`.
    pub lines: Vec<FloatLine>,
}

/// How a game is expected to end.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forecast {
    /// The chance of a win.
    pub win: f32,
    /// Foundation cards.
    pub cards: f32,
}

impl Forecast {
    pub const WON: Forecast = Forecast {
        win: 1.0,
        cards: 52.0,
    };

    /// The result when no more steps are searched from `board`.
    pub fn at_end(board: &Board) -> Forecast {
        if board.is_as_good_as_won() {
            return Forecast::WON;
        }
        Forecast {
            win: 0.0,
            cards: board.foundation.len() as f32,
        }
    }
}

impl Sub for Forecast {
    type Output = Forecast;

    #[inline(always)]
    fn sub(self, other: Forecast) -> Forecast {
        Forecast {
            win: self.win - other.win,
            cards: self.cards - other.cards,
        }
    }
}

impl Mul<f32> for Forecast {
    type Output = Forecast;

    #[inline(always)]
    fn mul(self, factor: f32) -> Forecast {
        Forecast {
            win: self.win * factor,
            cards: self.cards * factor,
        }
    }
}

/// Follows the network's work on a board, as training must.
pub trait Observer {
    /// What `card` adds to its area's sum.
    fn on_card(&mut self, _table: usize, _card: Card, _added: &[i16; WIDTH]) {}
    /// The next inputs of the middle layer.
    fn on_inputs(&mut self, _inputs: &[f32; WIDTH]) {}
}

impl Observer for () {}

impl Network {
    pub fn zeroed(model: Model, tables: usize) -> Network {
        let table = vec![Row([0; WIDTH]); CAPACITY].into_boxed_slice();
        let sums = if model.is_extended { AREAS } else { 1 };
        Network {
            model,
            tables: vec![table.try_into().ok().expect("the length is CAPACITY"); tables],
            lines: vec![FloatLine([0.0; UNITS]); tables * sums * WIDTH + LAST_LINES],
        }
    }

    /// The numbers that a card adds up.
    pub fn width(&self) -> u32 {
        (self.tables.len() * WIDTH) as u32
    }

    /// The rows of each table that some feature names.
    pub fn rows(&self) -> usize {
        match self.model.is_extended {
            true if self.model.is_mixed => MIXED_ROWS,
            true => EXTENDED_ROWS,
            false => BASIC_ROWS,
        }
    }

    #[inline(always)]
    pub fn last_lines(&self) -> &[FloatLine; LAST_LINES] {
        self.lines.last_chunk().expect("`zeroed` made them")
    }

    pub fn forecast(&self, board: &Board) -> Forecast {
        let mut pass = [Pass::EMPTY];
        self.forecast_all(&[*board], &mut pass);
        pass[0].forecast
    }

    /// Fills in a pass for each board. Similar boards are quicker together than one by one.
    pub fn forecast_all(&self, boards: &[Board], passes: &mut [Pass]) {
        simd::run(Forecasts(self, boards, passes));
    }

    /// [`Network::forecast_all`] in the form `P`. An observer can follow only one board.
    #[inline(always)]
    pub fn run<P: PerCard>(
        &self,
        boards: &[Board],
        passes: &mut [Pass],
        observer: &mut impl Observer,
    ) {
        for (board, pass) in boards.iter().zip(&mut *passes) {
            self.describe::<P>(board, &mut pass.description);
            pass.units = self.last_lines()[0].0;
        }
        // The boards take each part of the weights in turn, while it is in the nearest cache.
        let mut lines = self.lines.as_chunks::<WIDTH>().0.iter();
        for (index, table) in self.tables.iter().enumerate() {
            for pass in &mut *passes {
                let mut context = [0; WIDTH];
                for row in pass.description.context() {
                    P::add_row(&mut context, &table[row].0);
                }
                pass.context = context;
            }
            for area in 0..AREAS {
                for pass in &mut *passes {
                    let observe = |card, added: &_| observer.on_card(index, card, added);
                    match area {
                        UNSEEN => pass.add_cards::<P, UNSEEN>(table, observe),
                        FACE_UP => pass.add_cards::<P, FACE_UP>(table, observe),
                        _ => pass.add_cards::<P, IN_TALON>(table, observe),
                    }
                }
                // An extended network has a sum for each area, and others a single sum.
                if self.model.is_extended || area == AREAS - 1 {
                    let lines = lines.next().expect("each sum has its lines");
                    for pass in &mut *passes {
                        pass.add_sum::<P>(lines, observer);
                    }
                }
            }
        }
        for (board, pass) in boards.iter().zip(passes) {
            for unit in &mut pass.units {
                *unit = if *unit > 0.0 { *unit } else { 0.0 };
            }
            pass.forecast = self.output(board, &pass.units);
        }
    }

    #[inline(always)]
    fn describe<P: PerCard>(&self, board: &Board, out: &mut BoardDescription) {
        let survey = Survey::<P>::of(board);
        survey.describe(board, out);
        if self.model.is_extended {
            outlook::describe(board, &survey, out);
        }
        if self.model.is_mixed {
            outlook::describe_rules(board, out);
        }
    }

    /// The two outputs are the chance of a win, and the share of the cards in play that will go up.
    #[inline(always)]
    fn output(&self, board: &Board, units: &[f32; UNITS]) -> Forecast {
        let [_, FloatLine(to_win), FloatLine(to_share), FloatLine(biases)] = self.last_lines();
        let up = board.foundation.len() as f32;
        Forecast {
            win: logistic(dot(units, to_win) + biases[0]),
            cards: up + (52.0 - up) * logistic(dot(units, to_share) + biases[1]),
        }
    }
}

pub struct Forecasts<'a>(pub &'a Network, pub &'a [Board], pub &'a mut [Pass]);

impl Work for Forecasts<'_> {
    #[inline(always)]
    fn run<P: PerCard>(self) {
        self.0.run::<P>(self.1, self.2, &mut ());
    }
}

/// The network's work on one board.
#[derive(Clone)]
#[repr(C)]
pub struct Pass {
    pub description: BoardDescription,
    /// The sum of the rows that all cards share.
    context: [i16; WIDTH],
    /// The sum over cards that the middle layer takes next.
    sum: [u16; WIDTH],
    /// The middle layer.
    pub units: [f32; UNITS],
    pub forecast: Forecast,
}

impl Pass {
    pub const EMPTY: Pass = Pass {
        description: BoardDescription::EMPTY,
        context: [0; WIDTH],
        sum: [0; WIDTH],
        units: [0.0; UNITS],
        forecast: Forecast::WON,
    };

    /// Adds the cards of an area to the sum.
    #[inline(always)]
    fn add_cards<P: PerCard, const AREA: usize>(
        &mut self,
        table: &[Row; CAPACITY],
        mut observe: impl FnMut(Card, &[i16; WIDTH]),
    ) {
        let mut sum = self.sum;
        for card in self.description.areas[AREA] {
            let mut added = self.context;
            self.description.rows(
                AREA,
                card,
                #[inline(always)]
                |row| P::add_row(&mut added, &table[row].0),
            );
            P::add_rectified(&mut sum, &mut added);
            observe(card, &added);
        }
        self.sum = sum;
    }

    /// Moves the sum into the middle layer.
    #[inline(always)]
    fn add_sum<P: PerCard>(&mut self, lines: &[FloatLine; WIDTH], observer: &mut impl Observer) {
        // Most inputs are zero.
        let (mut left, mut units) = (P::nonzero(&self.sum), self.units);
        let mut inputs = [0.0; WIDTH];
        for (input, sum) in inputs.iter_mut().zip(&mut self.sum) {
            *input = f32::from(std::mem::take(sum)) * SUM_SCALE;
        }
        observer.on_inputs(&inputs);
        while left != 0 {
            let i = left.trailing_zeros() as usize;
            P::add_scaled(&mut units, &lines[i].0, inputs[i]);
            left &= left - 1;
        }
        self.units = units;
    }
}

#[inline(always)]
pub fn add_scaled<const N: usize>(total: &mut [f32; N], terms: &[f32; N], factor: f32) {
    for i in 0..N {
        total[i] += terms[i] * factor;
    }
}

/// Adds in eight lanes, which fixes an order that vector instructions can follow.
#[inline(always)]
fn dot(a: &[f32; UNITS], b: &[f32; UNITS]) -> f32 {
    let mut lanes = [0.0; 8];
    for i in 0..UNITS {
        lanes[i % 8] += a[i] * b[i];
    }
    lanes.iter().sum()
}

/// Close to `1 / (1 + exp(-x))`, without the platform's `exp`.
#[inline(always)]
pub fn logistic(x: f32) -> f32 {
    let small = x.clamp(-16.0, 16.0) * (-1.0 / 32.0);
    let mut power = 1.0 + small * (1.0 + small * 0.5);
    for _ in 0..5 {
        power *= power;
    }
    1.0 / (1.0 + power)
}
