//! Telling one kind of file from another.

use std::path::Path;

use super::{d64, pc64, t64};

/// A binary format that Commodore software comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Prg,
    D64,
    T64,
    Unsupported(Unsupported),
}

/// A format that is recognised only to say why it cannot be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Unsupported {
    #[error("this is a cartridge image (.crt), which breadbin does not run yet")]
    Cartridge,
    #[error(
        "this is a recording of a tape (.tap), which breadbin does not run yet; \
         look for a .t64 or .prg of the program"
    )]
    RawTape,
    #[error(
        "this is a recording of a disk's surface (.g64), which breadbin does not run yet; \
         look for a .d64 of the disk"
    )]
    RawDisk,
    #[error(
        "this is a disk for a 1571 or 1581 drive (.d71, .d81), which breadbin does not run yet; \
         look for a .d64 of the disk"
    )]
    OtherDrive,
}

impl Format {
    /// The format of a file, by its content and then by its name. `None` if neither tells.
    pub fn of(bytes: &[u8], name: &Path) -> Option<Self> {
        Self::by_content(bytes).or_else(|| Self::by_name(name))
    }

    /// The format that a signature, or the exact size of a disk, gives away.
    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        const D71_AND_D81_LENS: [usize; 4] = [349_696, 351_062, 819_200, 822_400];
        const SIGNATURES: [(&[u8], Format); 4] = [
            (
                b"C64 CARTRIDGE   \0",
                Format::Unsupported(Unsupported::Cartridge),
            ),
            (b"C64-TAPE-RAW", Format::Unsupported(Unsupported::RawTape)),
            (b"GCR-1541", Format::Unsupported(Unsupported::RawDisk)),
            (pc64::MAGIC, Format::Prg),
        ];
        // Text can have any length and any first words, but has no zero byte.
        if !bytes.contains(&0) {
            return None;
        }
        if let Some((_, format)) = SIGNATURES
            .iter()
            .find(|(start, _)| bytes.starts_with(start))
        {
            Some(*format)
        } else if d64::has_image_len(bytes) {
            Some(Self::D64)
        } else if t64::has_signature(bytes) {
            Some(Self::T64)
        } else if D71_AND_D81_LENS.contains(&bytes.len()) {
            Some(Self::Unsupported(Unsupported::OtherDrive))
        } else {
            None
        }
    }

    /// The format that a name's extension claims.
    pub fn by_name(name: &Path) -> Option<Self> {
        Some(
            match name.extension()?.to_str()?.to_ascii_lowercase().as_str() {
                "prg" | "p00" => Self::Prg,
                "d64" => Self::D64,
                "t64" => Self::T64,
                "crt" => Self::Unsupported(Unsupported::Cartridge),
                "tap" => Self::Unsupported(Unsupported::RawTape),
                "g64" => Self::Unsupported(Unsupported::RawDisk),
                "d71" | "d81" => Self::Unsupported(Unsupported::OtherDrive),
                _ => return None,
            },
        )
    }
}
