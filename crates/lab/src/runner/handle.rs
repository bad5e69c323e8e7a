//! The operations on an open directory that each platform provides.

/// How a file of the directory is opened.
#[derive(Clone, Copy)]
pub(super) enum Access {
    Read,
    /// A file that exists.
    Write,
    /// For writing. A file that exists keeps its bytes.
    Create,
    Append,
    /// As `Create`, and for reading too. Windows cannot lock a file that is open only to append.
    Lock,
}

#[cfg(unix)]
pub(super) use by_descriptor::{FileId, Handle};
#[cfg(not(unix))]
pub(super) use by_path::{FileId, Handle};

/// A descriptor stays with its directory when that is moved or deleted.
#[cfg(unix)]
mod by_descriptor {
    use std::ffi::OsStr;
    use std::fs::{self, File};
    use std::io;
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::MetadataExt;
    use std::path::{Path, PathBuf};

    use rustix::fs::{self as at, AtFlags, Mode, OFlags, Stat};

    use super::Access;

    #[derive(Clone, Copy)]
    pub(crate) struct FileId(Stat);

    impl FileId {
        pub(crate) fn of(file: &File) -> io::Result<FileId> {
            Ok(FileId(at::fstat(file)?))
        }

        fn is(&self, other: &Stat) -> bool {
            (self.0.st_dev, self.0.st_ino) == (other.st_dev, other.st_ino)
        }
    }

    pub(crate) struct Handle(File);

    impl Handle {
        pub(crate) fn open(path: &Path) -> io::Result<Handle> {
            let flags = OFlags::RDONLY | OFlags::DIRECTORY | OFlags::CLOEXEC;
            Ok(Handle(at::open(path, flags, Mode::empty())?.into()))
        }

        /// The same directory, after it was renamed to `path`.
        pub(crate) fn renamed(&self, _path: &Path) -> io::Result<Handle> {
            self.0.try_clone().map(Handle)
        }

        pub(in super::super) fn open_file(&self, name: &str, access: Access) -> io::Result<File> {
            let flags = match access {
                Access::Read => OFlags::RDONLY,
                Access::Write => OFlags::WRONLY,
                Access::Create => OFlags::WRONLY | OFlags::CREATE | OFlags::NOFOLLOW,
                Access::Append => OFlags::WRONLY | OFlags::CREATE | OFlags::APPEND,
                Access::Lock => OFlags::RDWR | OFlags::CREATE,
            };
            // Without NONBLOCK, a pipe in the file's place could block for ever.
            let flags = flags | OFlags::CLOEXEC | OFlags::NONBLOCK;
            Ok(at::openat(&self.0, name, flags, Mode::from_raw_mode(0o666))?.into())
        }

        pub(crate) fn rename(&self, from: &OsStr, target: &Handle, to: &OsStr) -> io::Result<()> {
            Ok(at::renameat(&self.0, from, &target.0, to)?)
        }

        pub(crate) fn link(&self, from: &str, to: &str) -> io::Result<()> {
            Ok(at::linkat(&self.0, from, &self.0, to, AtFlags::empty())?)
        }

        pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
            Ok(at::unlinkat(&self.0, name, AtFlags::empty())?)
        }

        pub(crate) fn names(&self) -> io::Result<Vec<String>> {
            let entries = at::Dir::read_from(&self.0)?;
            (entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))).collect()
        }

        pub(crate) fn inode(&self) -> u64 {
            self.0.metadata().map_or(0, |metadata| metadata.ino())
        }

        pub(crate) fn contains(&self, name: &str) -> bool {
            at::statat(&self.0, name, AtFlags::empty()).is_ok()
        }

        pub(crate) fn sync(&self) -> io::Result<()> {
            self.0.sync_all()
        }

        /// Whether `name` is still this file.
        pub(crate) fn holds(&self, name: &str, file: &FileId) -> bool {
            at::statat(&self.0, name, AtFlags::empty()).is_ok_and(|found| file.is(&found))
        }

        pub(crate) fn is_at(&self, path: &Path) -> bool {
            FileId::of(&self.0).is_ok_and(|id| at::stat(path).is_ok_and(|found| id.is(&found)))
        }

        /// Known on Linux only.
        pub(crate) fn current_path(&self) -> Option<PathBuf> {
            let path = fs::read_link(format!("/proc/self/fd/{}", self.0.as_raw_fd())).ok()?;
            self.is_at(&path).then_some(path)
        }
    }
}

/// Windows neither moves nor deletes a directory while its lock file is open, so a path is enough.
#[cfg(not(unix))]
mod by_path {
    use std::ffi::OsStr;
    use std::fs::{self, File};
    use std::io;
    use std::path::{Path, PathBuf};

    use super::Access;

    #[derive(Clone, Copy)]
    pub(crate) struct FileId;

    impl FileId {
        pub(crate) fn of(_file: &File) -> io::Result<FileId> {
            Ok(FileId)
        }
    }

    pub(crate) struct Handle(PathBuf);

    impl Handle {
        pub(crate) fn open(path: &Path) -> io::Result<Handle> {
            fs::read_dir(path)?;
            std::path::absolute(path).map(Handle)
        }

        pub(crate) fn renamed(&self, path: &Path) -> io::Result<Handle> {
            Handle::open(path)
        }

        pub(in super::super) fn open_file(&self, name: &str, access: Access) -> io::Result<File> {
            let mut options = File::options();
            match access {
                Access::Read => options.read(true),
                Access::Write => options.write(true),
                Access::Create => options.write(true).create(true),
                Access::Append => options.append(true).create(true),
                Access::Lock => options.read(true).write(true).create(true),
            };
            #[cfg(windows)]
            if let Access::Lock = access {
                // FILE_SHARE_READ and FILE_SHARE_WRITE, without FILE_SHARE_DELETE.
                std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, 0b11);
            }
            options.open(self.0.join(name))
        }

        pub(crate) fn rename(&self, from: &OsStr, target: &Handle, to: &OsStr) -> io::Result<()> {
            fs::rename(self.0.join(from), target.0.join(to))
        }

        pub(crate) fn link(&self, from: &str, to: &str) -> io::Result<()> {
            fs::hard_link(self.0.join(from), self.0.join(to))
        }

        pub(crate) fn remove(&self, name: &str) -> io::Result<()> {
            fs::remove_file(self.0.join(name))
        }

        pub(crate) fn names(&self) -> io::Result<Vec<String>> {
            let entries = fs::read_dir(&self.0)?;
            (entries.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned()))).collect()
        }

        pub(crate) fn inode(&self) -> u64 {
            0
        }

        pub(crate) fn contains(&self, name: &str) -> bool {
            self.0.join(name).exists()
        }

        pub(crate) fn sync(&self) -> io::Result<()> {
            File::open(&self.0)?.sync_all()
        }

        pub(crate) fn holds(&self, name: &str, _file: &FileId) -> bool {
            self.contains(name)
        }

        pub(crate) fn is_at(&self, path: &Path) -> bool {
            std::path::absolute(path).is_ok_and(|path| path == self.0 && path.is_dir())
        }

        pub(crate) fn current_path(&self) -> Option<PathBuf> {
            self.0.is_dir().then(|| self.0.clone())
        }
    }
}
