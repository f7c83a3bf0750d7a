//! Reading and writing the host's files without losing any, and without reading for ever.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::NamedTempFile;

use super::paths::folder_of;
#[cfg(feature = "cli")]
use super::target::{Stream, Target};

/// The largest file that is read or written: about a hundred disks' worth.
pub const MAX_FILE_LEN: usize = 16 << 20;

/// A file being written. Whenever the process or the host stops, its path holds either all of the
/// old contents or all of the new. If it is dropped before [`AtomicFile::commit`], it leaves no trace.
#[derive(Debug)]
pub struct AtomicFile {
    staged: NamedTempFile,
    path: PathBuf,
    placing: Placing,
}

/// How the finished file gets to its path.
#[derive(Debug)]
enum Placing {
    Replace,
    /// Only if the name is free.
    Create,
    #[cfg(feature = "cli")]
    Copy(Stream),
}

impl AtomicFile {
    /// As with an ordinary write, a link is followed, permissions are kept, a read-only file is
    /// refused, and a device, a pipe or standard output simply receives the bytes.
    #[cfg(feature = "cli")]
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        match Target::of(path)? {
            Target::File(path) if path.exists() => Self::replacing(&path),
            Target::File(path) => Self::beside(&path, Placing::Replace),
            Target::Stream(stream) => Ok(Self {
                staged: NamedTempFile::new()?,
                path: path.into(),
                placing: Placing::Copy(stream),
            }),
        }
    }

    fn replacing(path: &Path) -> io::Result<Self> {
        let permissions = fs::symlink_metadata(path)?.permissions();
        if permissions.readonly() {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        let file = Self::beside(path, Placing::Replace)?;
        // Some file systems have no permissions to set, which is no reason to lose the data.
        let _ = file.staged.as_file().set_permissions(permissions);
        Ok(file)
    }

    fn beside(path: &Path, placing: Placing) -> io::Result<Self> {
        let staged = tempfile::Builder::new()
            .prefix(".breadbin-")
            .make_in(folder_of(path), |path| File::create_new(path))?;
        Ok(Self {
            staged,
            path: path.into(),
            placing,
        })
    }

    /// A second handle on what is being written, for a writer that never gives its own back.
    #[cfg(feature = "cli")]
    pub fn handle(&self) -> io::Result<File> {
        self.staged.as_file().try_clone()
    }

    /// Puts the file in its place.
    pub fn commit(self) -> io::Result<()> {
        self.staged.as_file().sync_all()?;
        match self.placing {
            Placing::Replace => drop(self.staged.persist(self.path)?),
            Placing::Create => drop(self.staged.persist_noclobber(self.path)?),
            #[cfg(feature = "cli")]
            Placing::Copy(stream) => stream.receive(self.staged.reopen()?)?,
        }
        Ok(())
    }

    fn commit_with(mut self, bytes: &[u8]) -> io::Result<()> {
        self.write_all(bytes)?;
        self.commit()
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.staged.as_file_mut().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.staged.as_file_mut().flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.staged.as_file_mut().seek(position)
    }
}

/// Writes a whole file through an [`AtomicFile`].
#[cfg(feature = "cli")]
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    AtomicFile::create(path)?.commit_with(bytes)
}

/// Writes a new file atomically. Fails if the name is taken, even by a dangling link.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    AtomicFile::beside(path, Placing::Create)?.commit_with(bytes)
}

/// Replaces the directory entry at `path`, so it never writes through a link.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    AtomicFile::replacing(path)?.commit_with(bytes)
}

/// Either, as the name is taken or not.
pub fn replace_or_create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    match fs::symlink_metadata(path) {
        Ok(_) => replace(path, bytes),
        Err(_) => create_atomically(path, bytes),
    }
}

/// Reads a whole file, unless it is longer than [`MAX_FILE_LEN`].
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    read_up_to(&File::open(path)?, 0, |_| MAX_FILE_LEN)
}

/// Reads all of `source`, unless it has more bytes than `limit` allows for what begins as it does.
/// `len` is 0 where it is not known beforehand.
pub fn read_up_to(
    mut source: impl Read,
    len: u64,
    limit: impl Fn(&[u8]) -> usize,
) -> io::Result<Vec<u8>> {
    const SIGNATURE_LEN: u64 = 64;
    let mut bytes = Vec::new();
    source
        .by_ref()
        .take(SIGNATURE_LEN)
        .read_to_end(&mut bytes)?;
    let limit = limit(&bytes);
    if len <= limit as u64 {
        bytes.reserve(len as usize);
        source.take(limit as u64).read_to_end(&mut bytes)?;
    }
    if len > limit as u64 || bytes.len() > limit {
        let message = format!("the file is larger than the limit of {} MiB", limit >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Takes the lock that breadbins hold while they change something in `folder`.
///
/// Where nothing can be locked, or someone holds on for ten seconds, the write goes ahead without.
pub(super) fn lock(folder: &Path) -> Option<File> {
    // Windows locks no folder, so there a file stands in for it.
    let stand_in = || {
        let name = crc32fast::hash(folder.as_os_str().as_encoded_bytes());
        let path = std::env::temp_dir().join(format!("breadbin-{name:08x}.lock"));
        File::options()
            .append(true)
            .read(true)
            .create(true)
            .open(path)
    };
    await_lock(
        if cfg!(windows) {
            stand_in()
        } else {
            File::open(folder)
        }
        .ok()?,
    )
}

fn await_lock(file: File) -> Option<File> {
    const ATTEMPTS: u32 = 10_000;
    const PAUSE: Duration = Duration::from_millis(1);

    for _ in 0..ATTEMPTS {
        match file.try_lock() {
            Ok(()) => return Some(file),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(_)) => break,
        }
    }
    None
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn a_write_leaves_the_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        write_atomically(&path, b"old").unwrap();
        write_atomically(&path, b"new").unwrap();
        assert!(create_atomically(&path, b"other").is_err());
        assert_eq!(fs::read(&path).unwrap(), b"new");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[cfg(unix)]
    #[test]
    fn a_write_follows_links_keeps_permissions_and_respects_them() {
        use std::os::unix::fs::{PermissionsExt, symlink};

        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("file"), folder.path().join("link"));
        fs::write(&file, b"old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert!(link.is_symlink());
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o640
        );

        fs::set_permissions(&file, fs::Permissions::from_mode(0o440)).unwrap();
        assert!(write_atomically(&link, b"newer").is_err());
        assert_eq!(fs::read(&file).unwrap(), b"new");
    }
}
