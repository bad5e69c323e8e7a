//! The value of a board: a small network over its cards.
//!
//! Each card's rows are added up in 16-bit integers and cut off at zero, the cards are summed, and
//! two small layers of floats, in a fixed order, turn the sums into two forecasts. A wider network has
//! several tables, which are read one after the other.

use std::ops::{Mul, Sub};

use cardlab_core::cards::Card;

use super::board::{Board, Model};
use super::cpu::vectorised;
use super::description::{AREAS, BoardDescription};
use super::features::{BASIC_ROWS, Survey};
use super::outlook::{self, EXTENDED_ROWS, MIXED_ROWS};

/// The numbers in a row of a table.
pub const WIDTH: usize = 64;
pub const MAX_TABLES: usize = 4;
/// The units of the middle layer.
pub const UNITS: usize = 32;
/// What 1.0 is in a table.
pub const ROW_ONE: f32 = 512.0;
/// Brings a sum over cards near 1.
pub const SUM_SCALE: f32 = 1.0 / (8.0 * ROW_ONE);
/// A power of two, so that an index needs no bounds check.
pub const CAPACITY: usize = MIXED_ROWS.next_power_of_two();

/// The last lines of [`Network::lines`]: the units' biases, the weights of each of the two outputs,
/// and a line that starts with the outputs' biases.
pub const LAST_LINES: usize = 4;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

pub type RowTable = Box<[Row; CAPACITY]>;

#[derive(Clone)]
pub struct Network {
    pub model: Model,
    pub tables: Vec<RowTable>,
    /// The float layers: the weights from each input to the units, then the [`LAST_LINES`].
    pub lines: Vec<[f32; UNITS]>,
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
            lines: vec![[0.0; UNITS]; tables * sums * WIDTH + LAST_LINES],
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
    pub fn last_lines(&self) -> &[[f32; UNITS]; LAST_LINES] {
        self.lines.last_chunk().expect("`zeroed` made them")
    }

    pub fn forecast(&self, board: &Board) -> Forecast {
        vectorised(
            #[inline(always)]
            || self.forecast_inline(board),
        )
    }

    /// [`Network::forecast`] with whatever instructions the caller is compiled for.
    #[inline(always)]
    pub fn forecast_inline(&self, board: &Board) -> Forecast {
        let mut description = BoardDescription::EMPTY;
        self.describe(board, &mut description);
        self.output(board, &self.units(&description, &mut ()))
    }

    #[inline(always)]
    pub fn describe(&self, board: &Board, empty: &mut BoardDescription) {
        let survey = Survey::of(board);
        survey.describe(board, empty);
        if self.model.is_extended {
            outlook::describe(board, &survey, empty);
        }
        if self.model.is_mixed {
            outlook::describe_rules(board, empty);
        }
    }

    /// The middle layer. An extended network gives it a sum for each area, and others a single sum.
    #[inline(always)]
    pub fn units(
        &self,
        description: &BoardDescription,
        observer: &mut impl Observer,
    ) -> [f32; UNITS] {
        let mut units = self.last_lines()[0];
        let mut lines = self.lines.as_chunks::<WIDTH>().0.iter();
        for (index, table) in self.tables.iter().enumerate() {
            let context = add_rows(table, [0; WIDTH], description.context());
            let mut sum = [0_u16; WIDTH];
            for area in 0..AREAS {
                for card in description.areas[area] {
                    let mut added = add_rows(table, context, description.rows(area, card));
                    for i in 0..WIDTH {
                        added[i] = added[i].max(0);
                        sum[i] = sum[i].saturating_add(added[i] as u16);
                    }
                    observer.on_card(index, card, &added);
                }
                if self.model.is_extended || area == AREAS - 1 {
                    let mut inputs = [0.0; WIDTH];
                    for i in 0..WIDTH {
                        inputs[i] = f32::from(std::mem::take(&mut sum[i])) * SUM_SCALE;
                    }
                    observer.on_inputs(&inputs);
                    for (&input, line) in inputs
                        .iter()
                        .zip(lines.next().expect("each sum has its lines"))
                    {
                        add_scaled(&mut units, line, input);
                    }
                }
            }
        }
        for unit in &mut units {
            *unit = if *unit > 0.0 { *unit } else { 0.0 };
        }
        units
    }

    /// The two outputs are the chance of a win, and the share of the cards in play that will go up.
    #[inline(always)]
    pub fn output(&self, board: &Board, units: &[f32; UNITS]) -> Forecast {
        let [_, to_win, to_share, biases] = self.last_lines();
        let up = board.foundation.len() as f32;
        Forecast {
            win: logistic(dot(units, to_win) + biases[0]),
            cards: up + (52.0 - up) * logistic(dot(units, to_share) + biases[1]),
        }
    }
}

#[inline(always)]
fn add_rows(
    table: &[Row; CAPACITY],
    mut total: [i16; WIDTH],
    rows: impl Iterator<Item = u16>,
) -> [i16; WIDTH] {
    for row in rows {
        let row = &table[usize::from(row) % CAPACITY].0;
        for i in 0..WIDTH {
            total[i] = total[i].wrapping_add(row[i]);
        }
    }
    total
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
