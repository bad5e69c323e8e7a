//! `checkpoint.json`: the deals that are safely on disk, and all that was counted over them.

use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::checksums::RowChecksum;
use super::disk::{self, Digest};
use super::{AnyTally, Directory, Error, Totals};

pub(super) const FILE: &str = "checkpoint.json";
const ENVELOPE_END: &[u8] = b"}\n";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Checkpoint<T = AnyTally> {
    /// The fingerprint of the manifest that it belongs to.
    pub(super) experiment: u32,
    pub(super) stopped: Option<String>,
    /// The per-deal CSV up to the last finished deal, header included.
    pub(super) rows: Option<Digest>,
    #[serde(rename = "probes")]
    pub(super) checksums: Vec<RowChecksum>,
    pub(super) totals: Totals<T>,
}

/// The state is wrapped in an object that holds the checksum of its text, at a fixed width.
fn envelope_start(state: &[u8]) -> String {
    format!("{{\"crc32\":\"{:08x}\",\"state\":", Digest::of(state).crc32)
}

impl<T: Serialize> Checkpoint<T> {
    pub(super) fn to_bytes(&self) -> Result<Vec<u8>, Error> {
        let state = serde_json::to_vec(self)
            .map_err(|error| Error::Failed(format!("cannot make a checkpoint: {error}")))?;
        Ok([envelope_start(&state).as_bytes(), &state, ENVELOPE_END].concat())
    }

    pub(super) fn write(&self, folder: &Directory) -> Result<(), Error> {
        folder.replace(FILE, &self.to_bytes()?)
    }
}

impl<T: DeserializeOwned> Checkpoint<T> {
    pub(super) fn read(folder: &Path) -> Result<Checkpoint<T>, Error> {
        let path = folder.join(FILE);
        let bytes = disk::read_at_most(&path, disk::MAX_FILE_BYTES)?;
        if bytes.ends_with(b"}\r\n") {
            return Err(disk::crlf_error(&path));
        }
        let state = (bytes.strip_suffix(ENVELOPE_END))
            .and_then(|rest| rest.split_at_checked(envelope_start(&[]).len()))
            .filter(|(start, state)| *start == envelope_start(state).as_bytes())
            .ok_or_else(|| Error::damaged(&path, "its checksum is wrong"))?;
        serde_json::from_slice(state.1).map_err(|error| Error::damaged(&path, error))
    }
}
