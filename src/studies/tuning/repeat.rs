//! Checks a tuning run by making it again.

use std::fs;

use super::{Session, Tuning, files};
use crate::runner::{Error, Folder, Watcher};

impl Tuning {
    /// Repeats the complete run in `folder` in a scratch folder, and compares the files.
    pub(crate) fn verify(
        &self,
        folder: &Folder,
        threads: usize,
        watcher: &mut dyn Watcher,
    ) -> Result<(), Error> {
        if !folder.manifest().complete {
            return Err(Error::Refused(format!(
                "{} is an incomplete tuning run; finish it with `cardlab resume` first",
                folder.path().display()
            )));
        }
        let names = [
            files::CURVE,
            files::PARAMETERS,
            files::SUMMARY,
            files::PAIRS,
        ];
        let stored = names.map(|name| folder.read(name));
        let stored = stored.into_iter().collect::<Result<Vec<_>, _>>()?;
        let no_scratch = |error| Error::Failed(format!("cannot use a temporary folder: {error}"));
        let scratch = tempfile::tempdir().map_err(no_scratch)?;
        Session::begin(self, scratch.path(), threads)?.finish(watcher)?;
        for (name, stored) in names.into_iter().zip(stored) {
            let fresh = fs::read(scratch.path().join(name)).map_err(no_scratch)?;
            if fresh != stored {
                let alike = stored.iter().zip(&fresh).take_while(|(a, b)| a == b);
                let line = 1 + alike.filter(|&(&byte, _)| byte == b'\n').count();
                let path = folder.path().join(name);
                return Err(Error::Differs(format!(
                    "{} differs in line {line}",
                    path.display()
                )));
            }
        }
        Ok(())
    }
}
