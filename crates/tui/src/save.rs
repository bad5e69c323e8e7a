//! Puts a saved game on disk, whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use cardlab_lab::runner::retry_if_blocked;

pub(super) fn write(path: &Path, text: &str) -> io::Result<()> {
    // A link is followed, not replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let folder = path
        .parent()
        .filter(|folder| !folder.as_os_str().is_empty());
    let mut draft = tempfile::Builder::new()
        .make_in(folder.unwrap_or(Path::new(".")), |draft| {
            File::create_new(draft)
        })?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    let draft = draft.into_temp_path();
    retry_if_blocked(|| fs::rename(&draft, &path))
}
