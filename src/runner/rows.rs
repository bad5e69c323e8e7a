//! Reads a folder's per-deal CSV back, one deal at a time.

use std::fs::File;
use std::io::{Read, Take};
use std::path::PathBuf;

use csv::StringRecord;
use serde::de::IgnoredAny;

use super::{Deal, Deals, Error, Folder};

pub(crate) struct Rows {
    reader: csv::Reader<Take<File>>,
    header: StringRecord,
    path: PathBuf,
}

impl Folder {
    /// The rows of the finished deals under their header, if the folder has them and they are sound.
    pub(crate) fn rows(&self) -> Result<Option<Rows>, Error> {
        let (Some(path), Some(digest)) = (self.rows_path(), self.checkpoint::<IgnoredAny>()?.rows)
        else {
            return Ok(None);
        };
        digest.read_checked(&path, |_| Ok(()))?;
        let file = File::open(&path).map_err(Error::reading(&path))?;
        Rows::new(file.take(digest.bytes), path).map(Some)
    }
}

impl Rows {
    fn new(file: Take<File>, path: PathBuf) -> Result<Rows, Error> {
        let mut reader = csv::Reader::from_reader(file);
        let header = reader.headers().cloned();
        Ok(Rows {
            header: header.map_err(|error| Error::damaged(&path, error))?,
            reader,
            path,
        })
    }

    pub(crate) fn column(&self, name: &str) -> Result<usize, Error> {
        let found = self.header.iter().position(|heading| heading == name);
        found.ok_or_else(|| Error::damaged(&self.path, format_args!("it has no column {name}")))
    }

    /// Calls `visitor` with each finished deal of `folder` and its rows, until it returns false.
    pub(crate) fn visit(
        mut self,
        folder: &Folder,
        deals: &Deals,
        rows_per_deal: usize,
        mut visitor: impl FnMut(&Deal<'_>, &[StringRecord]) -> bool,
    ) -> Result<(), Error> {
        let mut rows = vec![StringRecord::new(); rows_per_deal];
        let mut read = Ok(());
        let visited = deals.visit(folder.finished_positions()?, |_, deal| {
            read = rows.iter_mut().try_for_each(|row| self.read(row));
            read.is_ok() && visitor(deal, &rows)
        });
        read.and(visited.map_err(Error::reading(folder.path())))
    }

    fn read(&mut self, row: &mut StringRecord) -> Result<(), Error> {
        match self.reader.read_record(row) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::damaged(&self.path, "it has too few rows")),
            Err(error) => Err(Error::damaged(&self.path, error)),
        }
    }
}
