//! PC64's files (`.p00`, `.s00`, `.u00`, `.r00`): one file of a disk, behind a header with its name.

#[cfg(feature = "cli")]
use super::{File, Kind, NAME_LEN, Name};

pub(super) const MAGIC: &[u8] = b"C64File\0";
const HEADER_LEN: usize = 26;

/// `bytes` without their header, if they have one.
pub(super) fn contents(bytes: &[u8]) -> &[u8] {
    match bytes.starts_with(MAGIC) {
        true => bytes.get(HEADER_LEN..).unwrap_or_default(),
        false => bytes,
    }
}

/// The file that `bytes` wrap, if they do. Only the host's `extension` tells its type.
#[cfg(feature = "cli")]
pub fn unwrap(bytes: &[u8], extension: &str) -> Option<File> {
    const RECORD_LEN_FIELD: usize = HEADER_LEN - 1;
    let header = bytes.get(..HEADER_LEN)?.strip_prefix(MAGIC)?;
    let name = header[..NAME_LEN].split(|&byte| byte == 0).next()?;
    let kind = match extension.to_ascii_lowercase().as_bytes() {
        [b's', ..] => Kind::Sequential,
        [b'u', ..] => Kind::User,
        [b'r', ..] => Kind::relative(bytes[RECORD_LEN_FIELD])?,
        _ => Kind::Program,
    };
    Some(File {
        name: Name::new(name),
        kind,
        data: contents(bytes).to_vec(),
    })
}
