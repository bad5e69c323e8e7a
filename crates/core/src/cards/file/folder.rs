//! From the paths on a command line to the card files that they name.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::error::{CardFileError, Diagnostic};
use super::source::{is_standard_input, unreadable};

/// Files in the order to read them, and what to tell the user about those left out.
#[derive(Debug, Default)]
pub struct FileList {
    pub paths: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// Splits `FILE#2` into the file and the index of one of its deals, unless a file has that name.
pub fn split_deal_index(path: &Path) -> (&Path, Option<u64>) {
    let parts = path.to_str().and_then(|typed| typed.rsplit_once('#'));
    match parts.map(|(file, index)| (Path::new(file), index.parse())) {
        Some((file, Ok(index))) if !path.exists() => (file, Some(index)),
        _ => (path, None),
    }
}

/// Keeps files and `-` as given, replaces each folder by its files in natural order, and drops what
/// is named twice.
pub fn list_files(paths: &[PathBuf]) -> Result<FileList, CardFileError> {
    let is_input = |path: &&PathBuf| is_standard_input(split_deal_index(path).0);
    if paths.iter().filter(is_input).count() > 1 {
        return Err(Diagnostic::on_file("standard input can be read only once").into_error("-"));
    }
    let mut list = FileList::default();
    for path in paths {
        let failed = |error: io::Error| unreadable(path, &error);
        let is_one_deal = split_deal_index(path).1.is_some();
        if is_input(&path) || is_one_deal || !fs::metadata(path).map_err(failed)?.is_dir() {
            list.paths.push(path.clone());
        } else if list.add_folder(path).map_err(failed)? == 0 {
            let fault =
                Diagnostic::on_file("the folder holds no files, and subfolders are not read");
            return Err(fault.into_error(&path.to_string_lossy()));
        }
    }
    list.drop_repeats();
    Ok(list)
}

impl FileList {
    /// A deal that counted twice would narrow the intervals.
    fn drop_repeats(&mut self) {
        let identity = |path: &PathBuf| {
            let (file, index) = split_deal_index(path);
            (file.canonicalize().unwrap_or(file.to_owned()), index)
        };
        let identities: Vec<_> = self.paths.iter().map(identity).collect();
        let whole_files = identities.iter().filter(|(_, index)| index.is_none());
        let whole_files: HashSet<_> = whole_files.map(|(file, _)| file).collect();
        let (mut seen, mut repeats) = (HashSet::new(), Vec::new());
        for (path, identity) in std::mem::take(&mut self.paths).into_iter().zip(&identities) {
            let is_part_of_another = identity.1.is_some() && whole_files.contains(&identity.0);
            if !is_part_of_another && seen.insert(identity) {
                self.paths.push(path);
            } else {
                repeats.push(path);
            }
        }
        if let Some(first) = repeats.first() {
            let others = match repeats.len() - 1 {
                0 => String::new(),
                more => format!(" (and {more} more like it)"),
            };
            let first = first.display();
            (self.notes).push(format!(
                "{first}: it is given twice, and counts once{others}"
            ));
        }
    }

    /// Returns the number of files added.
    fn add_folder(&mut self, folder: &Path) -> io::Result<usize> {
        let (mut names, mut skipped) = (Vec::new(), Vec::new());
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            let (name, kind) = (entry.file_name(), entry.file_type()?);
            let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
            if is_folder || matches!(name.as_encoded_bytes(), [b'.', ..] | [.., b'~']) {
                skipped.push(name);
            } else {
                names.push(name);
            }
        }
        if let Some(example) = skipped.iter().min() {
            self.notes.push(format!(
                "{}: skipped {} of its entries as hidden files, backups or subfolders, such as {example:?}",
                folder.display(),
                skipped.len()
            ));
        }
        names.sort_unstable_by(|a, b| natural_order(a, b));
        let count = names.len();
        self.paths
            .extend(names.into_iter().map(|name| folder.join(name)));
        Ok(count)
    }
}

fn natural_order(a: &OsStr, b: &OsStr) -> std::cmp::Ordering {
    natord::compare(&a.to_string_lossy(), &b.to_string_lossy()).then_with(|| a.cmp(b))
}

/// What results call the file: its name without its folder, or `-` for standard input.
fn short_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// What rows call the files: their short names, or their paths if two have the same name.
pub fn row_names(paths: &[PathBuf]) -> impl Iterator<Item = String> {
    let mut names: Vec<_> = paths.iter().map(|path| path.file_name()).collect();
    names.sort_unstable();
    let names_clash = names.windows(2).any(|pair| pair[0] == pair[1]);
    paths.iter().map(move |path| match names_clash {
        true => path.display().to_string(),
        false => short_name(path),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_listed_in_natural_order_with_a_note_on_the_rest() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        for name in ["10.txt", "2.txt", "a10", "a9", ".hidden", "2.txt~"] {
            fs::write(folder.path().join(name), "")?;
        }
        let empty = folder.path().join("empty");
        fs::create_dir(&empty)?;
        let list = list_files(&["-".into(), folder.path().into()]).unwrap();
        let names: Vec<String> = list.paths.iter().map(|path| short_name(path)).collect();
        assert_eq!(names, ["-", "2.txt", "10.txt", "a9", "a10"]);
        assert!(list.notes[0].contains("skipped 3"));
        assert!(list_files(&[empty]).is_err());
        assert!(list_files(&["-".into(), "-".into()]).is_err());
        Ok(())
    }
}
