//! TIFF, which may hold many pages.

use std::io::{Cursor, ErrorKind};

use image::GrayImage;
use image::metadata::Orientation;
use tiff::decoder::{Decoder, DecodingResult, Limits};
use tiff::tags::Tag;
use tiff::{ColorType, TiffError};

use super::raster::upright;
use super::{ensure_within_limit, luma, on_paper};
use crate::page::error::Cause;
use crate::page::limits::{MAX_PAGES, MAX_PIXELS};

fn decoder(bytes: &[u8]) -> Result<Decoder<Cursor<&[u8]>>, Cause> {
    const WIDEST_PIXEL: usize = 8;
    let mut limits = Limits::default();
    limits.decoding_buffer_size = MAX_PIXELS as usize * WIDEST_PIXEL;
    limits.intermediate_buffer_size = limits.decoding_buffer_size;
    Ok(Decoder::new(Cursor::new(bytes))?.with_limits(limits))
}

pub fn count(bytes: &[u8]) -> Result<usize, Cause> {
    let (mut decoder, mut count) = (decoder(bytes)?, 1);
    while decoder.more_images() && count <= MAX_PAGES {
        decoder.next_image()?;
        count += 1;
    }
    Ok(count)
}

pub fn decode(bytes: &[u8], index: usize) -> Result<GrayImage, Cause> {
    const SEPARATE_PLANES: u16 = 2;
    let mut decoder = decoder(bytes)?;
    decoder.seek_to_image(index)?;
    let (width, height) = decoder.dimensions()?;
    ensure_within_limit((width, height))?;
    let orientation = decoder.find_tag_unsigned(Tag::Orientation)?;
    let orientation = orientation.and_then(Orientation::from_exif);
    let colours = decoder.colortype()?;
    let is_planar = decoder.find_tag_unsigned(Tag::PlanarConfiguration)? == Some(SEPARATE_PLANES);
    let unsupported = || Cause::Unsupported(format!("a TIFF in {colours:?}"));
    let samples = match decoder.read_image()? {
        DecodingResult::U8(samples) => samples,
        DecodingResult::U16(wide) => wide.iter().map(|word| word.to_be_bytes()[0]).collect(),
        _ => return Err(unsupported()),
    };
    let pixels = |size, grey: fn(&[u8]) -> u8| samples.chunks_exact(size).map(grey).collect();
    let grey = match colours {
        ColorType::Gray(bits @ (1 | 2 | 4)) => unpack(&samples, width as usize, bits.into()),
        ColorType::Gray(8 | 16) => samples,
        // Only the first plane has been decoded, and it will do.
        _ if is_planar => samples,
        ColorType::GrayA(_) | ColorType::Multiband { num_samples: 2, .. } => {
            pixels(2, |p| on_paper(p[0], p[1]))
        }
        ColorType::YCbCr(_) => pixels(3, |p| p[0]),
        ColorType::RGB(_) => pixels(3, |p| luma(p[0], p[1], p[2])),
        ColorType::RGBA(_) => pixels(4, |p| on_paper(luma(p[0], p[1], p[2]), p[3])),
        ColorType::CMYK(_) => pixels(4, |p| (!luma(p[0], p[1], p[2])).saturating_sub(p[3])),
        _ => return Err(unsupported()),
    };
    let orientation = orientation.unwrap_or(Orientation::NoTransforms);
    upright(width, height, grey, orientation)
}

/// Gives each pixel a byte of its own. Every row starts on a byte.
fn unpack(packed: &[u8], width: usize, bits: usize) -> Vec<u8> {
    let white = (1 << bits) - 1;
    let rows = packed.chunks_exact((width * bits).div_ceil(8));
    rows.flat_map(|row| {
        (0..width * bits)
            .step_by(bits)
            .map(move |bit| (row[bit / 8] >> (8 - bits - bit % 8) & white) * (u8::MAX / white))
    })
    .collect()
}

impl From<TiffError> for Cause {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => {
                Self::Truncated
            }
            TiffError::UnsupportedError(error) => Self::Unsupported(error.to_string()),
            error => Self::Damaged(error.to_string()),
        }
    }
}
