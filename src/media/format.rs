//! Telling one kind of file from another.

use std::path::Path;

use super::disk::Layout;
use super::{cartridge, g64, pc64, t64, tap};

/// A binary format that Commodore software comes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Prg,
    /// A `.d64`, `.g64`, `.d71` or `.d81`.
    Disk,
    T64,
    Tap,
    Cartridge,
}

impl Format {
    /// The format of a file, by its content and then by its name. `None` if neither tells.
    pub fn of(bytes: &[u8], name: &Path) -> Option<Self> {
        Self::by_content(bytes).or_else(|| Self::by_name(name))
    }

    /// The format that a signature, or the exact size of a disk, gives away.
    pub fn by_content(bytes: &[u8]) -> Option<Self> {
        const SIGNATURES: [(&[u8], Format); 3] = [
            (tap::SIGNATURE, Format::Tap),
            (g64::SIGNATURE, Format::Disk),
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
        } else if cartridge::has_signature(bytes) {
            Some(Self::Cartridge)
        } else if Layout::of_len(bytes.len()).is_some() {
            Some(Self::Disk)
        } else if t64::has_signature(bytes) {
            Some(Self::T64)
        } else {
            None
        }
    }

    /// The format that a name's extension claims.
    pub fn by_name(name: &Path) -> Option<Self> {
        Some(
            match name.extension()?.to_str()?.to_ascii_lowercase().as_str() {
                "prg" | "p00" => Self::Prg,
                "d64" | "g64" | "d71" | "d81" => Self::Disk,
                "t64" => Self::T64,
                "tap" => Self::Tap,
                "crt" | "a0" => Self::Cartridge,
                _ => return None,
            },
        )
    }
}
