//! Reading and writing the host's files without losing any, and without reading for ever.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

use tempfile::NamedTempFile;

/// The largest file that is read or written: about a hundred disks' worth.
pub const MAX_FILE_LEN: usize = 16 << 20;

/// Writes a file so that, whenever the process or the host stops, `path` holds either all of its
/// old contents or all of `bytes`.
///
/// As with an ordinary write, a link is followed, permissions are kept, a read-only file is
/// refused, and a device or a pipe simply receives the bytes.
pub fn write_atomically(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
    let path = path.as_ref();
    match fs::metadata(path) {
        Ok(existing) if existing.is_file() => replace(&fs::canonicalize(path)?, bytes),
        Ok(_) => fs::write(path, bytes),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            staged(path, bytes)?.persist(path)?;
            Ok(())
        }
        Err(error) => Err(error),
    }
}

/// Writes a new file atomically. Fails if the name is taken, even by a dangling link.
pub fn create_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    staged(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

/// Replaces the directory entry at `path`, so it never writes through a link.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let permissions = fs::symlink_metadata(path)?.permissions();
    if permissions.readonly() {
        return Err(io::Error::new(
            io::ErrorKind::PermissionDenied,
            "the file is read-only",
        ));
    }
    let file = staged(path, bytes)?;
    // Some file systems have no permissions to set, which is no reason to lose the data.
    let _ = file.as_file().set_permissions(permissions);
    file.persist(path)?;
    Ok(())
}

/// A hidden file beside `path` that holds `bytes`, safely on the host's disk.
fn staged(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = tempfile::Builder::new()
        .prefix(".breadbin-")
        .make_in(folder_of(path), |path| File::create_new(path))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file)
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Reads a whole file, unless it is longer than [`MAX_FILE_LEN`].
pub fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?
        .take(MAX_FILE_LEN as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > MAX_FILE_LEN {
        let message = format!("the file is larger than {} MB", MAX_FILE_LEN >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, message));
    }
    Ok(bytes)
}

/// Makes other breadbins wait before they change `path`, until the result is dropped.
///
/// The lock is on the folder, since each write replaces the file itself. Where folders cannot be
/// locked, or someone holds the lock for seconds, the write goes ahead without it.
pub(super) fn lock(path: &Path) -> Option<File> {
    const ATTEMPTS: u32 = 1000;
    const PAUSE: Duration = Duration::from_millis(3);

    let folder = File::open(folder_of(path)).ok()?;
    for _ in 0..ATTEMPTS {
        match folder.try_lock() {
            Ok(()) => return Some(folder),
            Err(TryLockError::WouldBlock) => std::thread::sleep(PAUSE),
            Err(TryLockError::Error(_)) => break,
        }
    }
    None
}

#[cfg(test)]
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
