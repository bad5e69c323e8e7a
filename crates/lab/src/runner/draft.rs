//! A run folder in the making, and what a killed process leaves of one.
//!
//! The draft lies beside its destination, or inside it if the user had made that folder. The next run
//! with that destination removes it. Once it is a day old, so does any run made in the same place.

use std::ffi::OsString;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cardlab_core::Reason;

use super::directory::{Directory, LOCK_FILE, Lock};
use super::disk::Digest;
use super::{Error, claim, manifest, retry_if_blocked};

const PREFIX: &str = ".cardlab-draft-";
/// In a draft: the names that are being moved out of it, one a line.
const MOVING_FILE: &str = ".moving";
/// The draft of another destination counts as abandoned only when it has been idle for this long,
/// since its writer may be suspended on another host.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);
const GIT_ATTRIBUTES: &str = "# Changed line ends would break this run's checksums.\n* -text\n";

/// Refuses a path that holds anything but an unfinished draft: a run never overwrites.
pub fn check_destination(path: &Path) -> Result<(), Error> {
    leftovers(path).map(drop)
}

/// What killed processes left in `destination`, apart from the lock's files. It must hold nothing else.
fn leftovers(destination: &Path) -> Result<Vec<OsString>, Error> {
    let shown = destination.display();
    let refuse = |message| Err(Reason::Exists.refuse(message));
    let mut names = match names_in(destination) {
        Ok(names) => names,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        Err(error) => {
            return Err(Error::refused(format!(
                "cannot use {shown} as a folder: {error}; choose another [`out`]"
            )));
        }
    };
    if names.iter().any(|name| name == manifest::FILE) {
        return refuse(format!(
            "{shown} already holds a run; choose another [`out`], or continue that run with [`resume()`]"
        ));
    }
    names.retain(|name| !belongs_to_lock(name));
    // Drafts come last, since they tell which other files are leftovers.
    names.sort_by_key(is_draft);
    let (files, drafts) = names.split_at(names.partition_point(|name| !is_draft(name)));
    let list = |draft| fs::read_to_string(destination.join(draft).join(MOVING_FILE)).ok();
    let moved: String = drafts.iter().filter_map(list).collect();
    match files
        .iter()
        .find(|&name| !moved.lines().any(|line| name == line))
    {
        Some(name) => refuse(format!(
            "{shown} is not empty: it holds {name:?}; choose a new or empty folder for [`out`]"
        )),
        None => Ok(names),
    }
}

fn names_in(folder: &Path) -> io::Result<Vec<OsString>> {
    fs::read_dir(folder)?
        .map(|entry| Ok(entry?.file_name()))
        .collect()
}

fn belongs_to_lock(name: &OsString) -> bool {
    name == LOCK_FILE || (name.as_encoded_bytes()).starts_with(claim::PREFIX.as_bytes())
}

fn is_draft(name: &OsString) -> bool {
    name.as_encoded_bytes().starts_with(PREFIX.as_bytes())
}

/// Removes the drafts in `parent` that nobody is writing. Those named `own_prefix` need not be old.
fn remove_abandoned(parent: &Path, own_prefix: &str) {
    for name in names_in(parent).into_iter().flatten().filter(is_draft) {
        let path = parent.join(&name);
        let is_own = name.as_encoded_bytes().starts_with(own_prefix.as_bytes());
        let is_unlocked = || {
            Directory::open(&path)
                .and_then(|mut draft| draft.lock())
                .is_ok()
        };
        if (is_own || is_idle(&path)) && is_unlocked() {
            let _ = remove(&path);
        }
    }
}

fn is_idle(draft: &Path) -> bool {
    let age = |path: PathBuf| path.metadata().ok()?.modified().ok()?.elapsed().ok();
    let files = names_in(draft)
        .into_iter()
        .flatten()
        .map(|name| draft.join(name));
    (files.chain([draft.to_owned()])).all(|path| age(path) > Some(ABANDONED_AFTER))
}

fn remove(path: &Path) -> io::Result<()> {
    if !path.symlink_metadata()?.is_dir() {
        return fs::remove_file(path);
    }
    // If its writer is alive after all, it must fail to publish rather than publish a part.
    let mut aside = path.as_os_str().to_owned();
    aside.push("~");
    retry_if_blocked(|| fs::rename(path, &aside))?;
    fs::remove_dir_all(aside)
}

/// A hidden directory that gets its name only when it is whole, and is removed if dropped.
///
/// The fields are dropped in order: Windows removes no directory that has an open file.
pub(super) struct Draft {
    directory: Directory,
    lock: Lock,
    scratch: tempfile::TempDir,
    destination: PathBuf,
    /// An empty folder of the user's may be a mount point or a working directory, so it is filled
    /// rather than replaced.
    existing: Option<EmptyFolder>,
}

/// A folder that was empty, with its lock. Dropping it leaves it empty again.
struct EmptyFolder(Option<(Directory, Lock)>);

impl EmptyFolder {
    fn take(path: &Path) -> Result<EmptyFolder, Error> {
        let mut directory = Directory::open(path)?;
        let lock = directory.lock()?;
        for name in leftovers(path)? {
            remove(&path.join(&name)).map_err(Error::writing(&path.join(&name)))?;
        }
        Ok(EmptyFolder(Some((directory, lock))))
    }
}

impl Drop for EmptyFolder {
    fn drop(&mut self) {
        if let Some((directory, lock)) = self.0.take() {
            // Windows removes no lock file that is open. Elsewhere it must stay locked until it is gone.
            let _lock = cfg!(unix).then_some(lock);
            directory.remove_lock_file();
        }
    }
}

impl Draft {
    pub(super) fn begin(destination: &Path) -> Result<Draft, Error> {
        check_destination(destination)?;
        let name = destination.file_name().unwrap_or_default();
        let prefix = format!("{PREFIX}{:08x}-", Digest::of(name.as_encoded_bytes()).crc32);
        let parent = destination
            .parent()
            .filter(|parent| *parent != Path::new(""));
        let parent = parent.unwrap_or(Path::new("."));
        remove_abandoned(parent, &prefix);

        let existing =
            (destination.is_dir().then(|| EmptyFolder::take(destination))).transpose()?;
        let home = if existing.is_some() {
            destination
        } else {
            parent
        };
        let scratch = fs::create_dir_all(home)
            .and_then(|()| tempfile::Builder::new().prefix(&prefix).tempdir_in(home))
            .map_err(|error| Error::writing(destination)(error.kind().into()))?;
        let mut directory = Directory::open(scratch.path())?;
        let draft = Draft {
            lock: directory.lock()?,
            directory,
            scratch,
            destination: destination.to_owned(),
            existing,
        };
        (draft.directory).replace(".gitattributes", GIT_ATTRIBUTES.as_bytes())?;
        Ok(draft)
    }

    pub(super) fn directory(&self) -> &Directory {
        &self.directory
    }

    pub(super) fn path(&self) -> &Path {
        self.scratch.path()
    }

    /// Gives the folder under its own name, locked.
    pub(super) fn publish(mut self) -> Result<(Directory, Lock), Error> {
        self.directory.sync();
        if let Some((target, lock)) = self.existing.as_mut().and_then(|folder| folder.0.take()) {
            self.move_files(&target)?;
            return Ok((target, lock));
        }
        // Windows renames no directory that has an open file.
        drop(self.lock);
        if let Err(error) = retry_if_blocked(|| fs::rename(self.scratch.path(), &self.destination))
        {
            check_destination(&self.destination)?;
            return Err(Error::writing(&self.destination)(error));
        }
        self.scratch.disable_cleanup(true);
        let mut directory = self.directory.renamed(&self.destination)?;
        let lock = directory.lock()?;
        if let Ok(parent) = Directory::open(&self.destination.join("..")) {
            parent.sync();
        }
        Ok((directory, lock))
    }

    fn move_files(&self, target: &Directory) -> Result<(), Error> {
        let failure = Error::writing(&self.destination);
        let mut names = names_in(self.path()).map_err(&failure)?;
        names.retain(|name| !belongs_to_lock(name));
        // The manifest is what makes it a run folder, so it comes last.
        names.sort_by_key(|name| name == manifest::FILE);
        let lines: Vec<_> = names
            .iter()
            .map(|name| name.to_string_lossy() + "\n")
            .collect();
        self.directory
            .replace(MOVING_FILE, lines.concat().as_bytes())?;
        for name in names {
            self.directory.move_file(&name, target).map_err(&failure)?;
        }
        target.sync();
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn begin(destination: &Path) -> Draft {
        let draft = Draft::begin(destination).unwrap();
        for name in ["games.csv", manifest::FILE] {
            draft.directory().replace(name, b"text").unwrap();
        }
        draft
    }

    /// Leaves what `kill -9` would, and gives the path of the draft.
    fn kill(mut draft: Draft) -> PathBuf {
        draft.existing.as_mut().map(|folder| folder.0.take());
        draft.scratch.disable_cleanup(true);
        draft.path().to_owned()
    }

    fn sorted_names(folder: &Path) -> Vec<OsString> {
        let mut names = names_in(folder).unwrap();
        names.sort();
        names
    }

    #[test]
    fn a_retry_removes_the_draft_of_a_killed_process() {
        for (exists, was_moving) in [(false, false), (true, false), (true, true)] {
            let parent = tempfile::tempdir().unwrap();
            let out = parent.path().join("out");
            if exists {
                fs::create_dir(&out).unwrap();
            }
            let left = kill(begin(&out));
            if was_moving {
                fs::write(left.join(MOVING_FILE), "inputs\nrun.toml\n").unwrap();
                fs::create_dir_all(out.join("inputs/seeds")).unwrap();
            }
            begin(&out).publish().unwrap();
            assert_eq!(sorted_names(parent.path()), ["out"]);
            assert_eq!(
                sorted_names(&out),
                [".gitattributes", LOCK_FILE, "games.csv", "run.toml"]
            );
        }
    }

    #[test]
    fn live_drafts_recent_ones_of_other_runs_and_users_files_stay() {
        let parent = tempfile::tempdir().unwrap();
        let [out, other] = ["out", "other"].map(|name| parent.path().join(name));
        let (live, recent) = (begin(&out), kill(begin(&other)));
        drop(begin(&out));
        assert!(live.path().exists() && recent.exists());

        fs::create_dir(&out).unwrap();
        let filling = begin(&out);
        let refusal = || Draft::begin(&out).err().unwrap().to_string();
        assert!(refusal().contains("another cardlab is writing"));
        kill(filling);
        fs::write(out.join(".notes"), "mine").unwrap();
        assert!(refusal().contains("it holds \".notes\""));
    }

    #[test]
    #[cfg(unix)]
    fn an_old_draft_of_another_run_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let old = kill(begin(&parent.path().join("other")));
        let long_ago = std::time::SystemTime::now() - 2 * ABANDONED_AFTER;
        for name in names_in(&old).unwrap().into_iter().chain([".".into()]) {
            let file = fs::File::open(old.join(name)).unwrap();
            file.set_modified(long_ago).unwrap();
        }
        drop(begin(&parent.path().join("out")));
        assert!(sorted_names(parent.path()).is_empty());
    }
}
