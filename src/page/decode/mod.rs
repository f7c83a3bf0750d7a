//! From files to grey pictures of their pages.

mod pdf;
mod raster;
mod tiff;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use hayro::kurbo::Affine;
use image::{GrayImage, ImageFormat};

use super::error::Cause;
use super::letter::Letter;
use super::limits::MAX_PIXELS;
use crate::media::Scan;

/// One page as it looks.
pub struct Picture {
    pub grey: GrayImage,
    /// The visible text of a PDF that was not scanned.
    pub letters: Vec<Letter>,
    /// From its pixels to shares of the page.
    pub to_page: Affine,
}

impl Picture {
    fn of_page(grey: GrayImage, letters: Vec<Letter>) -> Self {
        let [across, down] = [grey.width(), grey.height()].map(|size| f64::from(size).recip());
        Self {
            grey,
            letters,
            to_page: Affine::scale_non_uniform(across, down),
        }
    }
}

/// Whether a file that starts with these bytes is a picture or a PDF.
pub fn is_picture(start: &[u8]) -> bool {
    Scan::of(start).is_some()
}

/// A file whose pages have been counted, but not decoded.
pub enum Document {
    Raster(Arc<Vec<u8>>, ImageFormat),
    Tiff(Arc<Vec<u8>>, usize),
    Pdf(Box<pdf::Pdf>),
}

impl Document {
    pub fn open(bytes: Arc<Vec<u8>>) -> Result<Self, Cause> {
        guarded(|| match Scan::of(&bytes).ok_or(Cause::Format)? {
            Scan::Png => Ok(Self::Raster(bytes, ImageFormat::Png)),
            Scan::Jpeg => Ok(Self::Raster(bytes, ImageFormat::Jpeg)),
            Scan::WebP => Ok(Self::Raster(bytes, ImageFormat::WebP)),
            Scan::Tiff => tiff::count(&bytes).map(|count| Self::Tiff(bytes, count)),
            Scan::Pdf => pdf::open(bytes).map(|pdf| Self::Pdf(Box::new(pdf))),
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
        let scan = |grey| Picture::of_page(grey, Vec::new());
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
