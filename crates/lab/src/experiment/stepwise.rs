//! What tunings and trainings share: each step depends on the last, and a test ends the run.

use super::results::Results;
use crate::runner::{Error, Folder, SeedRange, Verified, Watcher};

/// Below every training seed, and far above those of an ordinary tournament.
const FIRST_TEST_SEED: u64 = 1 << 39;
pub const MAX_TEST_DEALS: u64 = 10_000_000_000;

/// The deals of the final test, of which there are 1 to [`MAX_TEST_DEALS`].
pub fn test_seeds(count: u64) -> SeedRange {
    SeedRange::new(FIRST_TEST_SEED, count).expect("the limits keep the seeds in range")
}

/// For a run whose results are wanted only in memory.
pub fn scratch_folder() -> Result<tempfile::TempDir, Error> {
    tempfile::tempdir()
        .map_err(|error| Error::Failed(format!("cannot use a temporary folder: {error}")))
}

/// Repeats the whole run, and compares the files with these `names`.
pub fn verify(
    folder: &Folder,
    sample: Option<u64>,
    names: &[&str],
    repeat: impl FnOnce() -> Result<Results, Error>,
) -> Result<Verified, Error> {
    let kind = folder.kind();
    if sample.is_some() {
        return Err(Error::Refused(format!(
            "each step of a {kind} run depends on the last, so it has no sample; leave out --sample"
        )));
    }
    if !folder.manifest().complete {
        return Err(Error::Refused(format!(
            "{} is an incomplete {kind} run; finish it with `cardlab resume` first",
            folder.path().display()
        )));
    }
    let stored = names.iter().map(|name| folder.read(name));
    let stored = stored.collect::<Result<Vec<_>, _>>()?;
    let repeated = repeat()?;
    for ((name, fresh), stored) in repeated.summary.files().into_iter().zip(stored) {
        if fresh != stored {
            let alike = stored.iter().zip(&fresh).take_while(|(a, b)| a == b);
            let place = match str::from_utf8(&fresh) {
                Ok(_) => format!("line {}", 1 + alike.filter(|of| *of.0 == b'\n').count()),
                Err(_) => format!("byte {}", 1 + alike.count()),
            };
            let path = folder.path().join(name);
            return Err(Error::Differs(format!(
                "{} differs in {place}",
                path.display()
            )));
        }
    }
    Ok(Verified {
        replayed_deals: repeated.deals(),
        stored_deals: repeated.deals(),
        compared_rows: true,
        is_exact: true,
    })
}

/// Hides the runner's own stage, so that the caller can name it or span several.
pub struct WithinStage<'a>(pub &'a mut dyn Watcher);

impl Watcher for WithinStage<'_> {
    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }

    fn progress(&mut self, played: u64) {
        self.0.progress(played);
    }

    fn saw_outside_randomness(&mut self) -> bool {
        self.0.saw_outside_randomness()
    }

    fn note(&mut self, message: &str) {
        self.0.note(message);
    }
}
