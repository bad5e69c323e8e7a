//! A value network as a file. All numbers are little-endian.
//!
//! Format 1 is the lines, then each row of the table: a 0 if it is all zero, or else a 1 and its
//! numbers. Format 2, for extended networks, starts with [`MAGIC`] and three bytes: the number of
//! tables, 1 if it knows the stock, and 1 if it plays for foundation cards.

use cardlab_klondike::solver::Objective;

use super::board::Model;
use super::network::{MAX_TABLES, Network, WIDTH};

/// Read as format 1, this would be weights above 10^20, which no training gives.
const MAGIC: &[u8] = b"cardlab value network 2\n";

/// Takes the next `N` bytes off the front.
pub fn take<const N: usize>(bytes: &mut &[u8]) -> Option<[u8; N]> {
    bytes.split_off(..N)?.try_into().ok()
}

impl Network {
    /// `None` unless `bytes` are one whole network.
    pub fn from_bytes(mut bytes: &[u8]) -> Option<Network> {
        let mut network = Network::of_header(&mut bytes)?;
        for weight in network.lines.as_flattened_mut() {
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
        let is_finite = (network.lines.as_flattened().iter()).all(|weight| weight.is_finite());
        (is_finite && bytes.is_empty()).then_some(network)
    }

    fn of_header(bytes: &mut &[u8]) -> Option<Network> {
        let Some(rest) = bytes.strip_prefix(MAGIC) else {
            return Some(Network::zeroed(Model::default(), 1));
        };
        *bytes = rest;
        let [tables, knows_stock @ 0..=1, objective @ 0..=1] = take(bytes)? else {
            return None;
        };
        let model = Model {
            is_extended: true,
            knows_stock: knows_stock == 1,
            objective: [Objective::Win, Objective::Foundation][usize::from(objective)],
        };
        let tables = usize::from(tables);
        ((1..=MAX_TABLES).contains(&tables)).then(|| Network::zeroed(model, tables))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        if self.model.is_extended {
            bytes.extend(MAGIC);
            bytes.push(self.tables.len() as u8);
            bytes.push(self.model.knows_stock.into());
            bytes.push((self.model.objective == Objective::Foundation).into());
        }
        let lines = self.lines.as_flattened();
        bytes.extend(lines.iter().flat_map(|weight| weight.to_le_bytes()));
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
