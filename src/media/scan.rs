//! Knowing a picture of a page by its first bytes.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scan {
    Png,
    Jpeg,
    WebP,
    Tiff,
    Pdf,
}

impl Scan {
    pub fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            [0x89, b'P', b'N', b'G', ..] => Self::Png,
            [0xff, 0xd8, 0xff, ..] => Self::Jpeg,
            _ if start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP") => Self::WebP,
            [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => Self::Tiff,
            _ if start.trim_ascii_start().starts_with(b"%PDF-") => Self::Pdf,
            _ => return None,
        })
    }
}
