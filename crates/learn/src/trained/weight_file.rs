//! A value network as a file. All numbers are little-endian.
//!
//! Format 1 is the lines, then each row of the table: a 0 if it is all zero, or else a 1 and its
//! numbers. Format 2, for extended networks, starts with [`MAGIC`] and three bytes: the number of
//! tables; whether it was trained with the stock in sight never (0), always (1) or in some games (2);
//! and 1 if it plays for foundation cards. Format 3, for mixed networks, starts with [`MIXED_MAGIC`]
//! instead, and has more rows.

use cardlab_klondike::solver::Objective;

use super::board::Model;
use super::network::{MAX_TABLES, Network, WIDTH};

/// Read as format 1, this would be weights above 10^20, which no training gives.
const MAGIC: &[u8] = b"cardlab value network 2\n";
const MIXED_MAGIC: &[u8] = b"cardlab value network 3\n";

fn magic(is_mixed: bool) -> &'static [u8] {
    if is_mixed { MIXED_MAGIC } else { MAGIC }
}

/// Takes the next `N` bytes off the front.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl Network {
    /// `None` unless `bytes` are one whole network.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Network> {
        let mut network = Network::of_header(&mut bytes)?;
        for weight in network.lines.iter_mut().flat_map(|line| &mut line.0) {
            *weight = f32::from_le_bytes(take(&mut bytes)?);
        }
        let rows = network.rows();
        for row in (network.tables.iter_mut()).flat_map(|table| &mut table[..rows]) {
            if take(&mut bytes)? != [0] {
                for weight in &mut row.0 {
                    *weight = i16::from_le_bytes(take(&mut bytes)?);
                }
            }
        }
        let is_finite =
            (network.lines.iter().flat_map(|line| line.0)).all(|weight| weight.is_finite());
        (is_finite && bytes.is_empty()).then_some(network)
    }

    fn of_header(bytes: &mut &[u8]) -> Option<Network> {
        let is_mixed = bytes.starts_with(MIXED_MAGIC);
        let Some(rest) = bytes.strip_prefix(magic(is_mixed)) else {
            return Some(Network::zeroed(Model::default(), 1));
        };
        *bytes = rest;
        let [tables, stock @ 0..=2, objective @ 0..=1] = take(bytes)? else {
            return None;
        };
        let model = Model {
            is_extended: true,
            knows_stock: stock > 0,
            needs_stock: stock == 1,
            is_mixed,
            objective: [Objective::Win, Objective::Foundation][usize::from(objective)],
        };
        let tables = usize::from(tables);
        ((1..=MAX_TABLES).contains(&tables)).then(|| Network::zeroed(model, tables))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.model.is_extended {
            bytes.extend(magic(self.model.is_mixed));
            bytes.push(self.tables.len() as u8);
            bytes.push(match (self.model.knows_stock, self.model.needs_stock) {
                (false, _) => 0,
                (true, true) => 1,
                (true, false) => 2,
            });
            bytes.push((self.model.objective == Objective::Foundation).into());
        }
        let lines = self.lines.iter().flat_map(|line| line.0);
        bytes.extend(lines.flat_map(f32::to_le_bytes));
        for row in self.tables.iter().flat_map(|table| &table[..self.rows()]) {
            let is_used = row.0 != [0; WIDTH];
            bytes.push(is_used.into());
            if is_used {
                bytes.extend(row.0.iter().flat_map(|weight| weight.to_le_bytes()));
            }
        }
        bytes
    }
}
