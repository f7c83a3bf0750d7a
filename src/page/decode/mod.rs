//! From files to grey pictures of their pages.

mod pdf;
mod raster;
mod tiff;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use image::{GrayImage, ImageFormat};

use super::error::Cause;
use super::letter::Letter;

/// A tabloid page at 600 dpi has 67 million, and the largest cameras make 108.
pub const MAX_PIXELS: u64 = 150_000_000;
/// The thickest issues have about 800.
pub const MAX_PAGES: usize = 2000;
/// The size of the largest picture or PDF that is read.
pub const MAX_FILE_LEN: usize = 1 << 30;

/// One page as it looks.
pub struct Picture {
    pub grey: GrayImage,
    /// The visible text of a PDF that was not scanned.
    pub letters: Vec<Letter>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Raster(ImageFormat),
    Tiff,
    Pdf,
}

impl Format {
    fn of(start: &[u8]) -> Option<Self> {
        Some(match start {
            [0x89, b'P', b'N', b'G', ..] => Self::Raster(ImageFormat::Png),
            [0xff, 0xd8, 0xff, ..] => Self::Raster(ImageFormat::Jpeg),
            _ if start.starts_with(b"RIFF") && start.get(8..12) == Some(b"WEBP") => {
                Self::Raster(ImageFormat::WebP)
            }
            [b'I', b'I', b'*' | b'+', 0, ..] | [b'M', b'M', 0, b'*' | b'+', ..] => Self::Tiff,
            _ if start.trim_ascii_start().starts_with(b"%PDF-") => Self::Pdf,
            _ => return None,
        })
    }
}

/// Whether a file that starts with these bytes is a picture or a PDF.
pub fn is_picture(start: &[u8]) -> bool {
    Format::of(start).is_some()
}

/// A file whose pages have been counted, but not decoded.
pub enum Document {
    Raster(Arc<Vec<u8>>, ImageFormat),
    Tiff(Arc<Vec<u8>>, usize),
    Pdf(Box<pdf::Pdf>),
}

impl Document {
    pub fn open(bytes: Arc<Vec<u8>>) -> Result<Self, Cause> {
        guarded(|| match Format::of(&bytes).ok_or(Cause::Format)? {
            Format::Raster(format) => Ok(Self::Raster(bytes, format)),
            Format::Tiff => tiff::count(&bytes).map(|count| Self::Tiff(bytes, count)),
            Format::Pdf => pdf::open(bytes).map(|pdf| Self::Pdf(Box::new(pdf))),
        })
    }

    pub fn pages(&self) -> usize {
        match self {
            Self::Raster(..) => 1,
            Self::Tiff(_, count) => *count,
            Self::Pdf(pdf) => pdf.pages().len(),
        }
    }

    pub fn picture(&self, index: usize) -> Result<Picture, Cause> {
        let scan = |grey| Picture {
            grey,
            letters: Vec::new(),
        };
        guarded(|| match self {
            Self::Raster(bytes, format) => raster::decode(bytes, *format).map(scan),
            Self::Tiff(bytes, _) => tiff::decode(bytes, index).map(scan),
            Self::Pdf(pdf) => pdf::render(pdf, index),
        })
    }
}

/// The decoders are other people's, and a damaged file may yet make one panic.
fn guarded<T>(decode: impl FnOnce() -> Result<T, Cause>) -> Result<T, Cause> {
    catch_unwind(AssertUnwindSafe(decode))
        .unwrap_or_else(|_| Err(Cause::Damaged("its decoder gave up".to_owned())))
}

fn ensure_within_limit(size: (u32, u32)) -> Result<(), Cause> {
    match u64::from(size.0) * u64::from(size.1) {
        0 => Err(Cause::Blank),
        1..=MAX_PIXELS => Ok(()),
        _ => Err(Cause::TooManyPixels(size)),
    }
}

/// Brightness as the eye sees it.
fn luma(red: u8, green: u8, blue: u8) -> u8 {
    ((77 * u32::from(red) + 150 * u32::from(green) + 29 * u32::from(blue)) >> 8) as u8
}

/// What is transparent shows white paper.
fn on_paper(grey: u8, alpha: u8) -> u8 {
    !((u32::from(!grey) * u32::from(alpha) / u32::from(u8::MAX)) as u8)
}
