//! PNG, JPEG and WebP.

use std::io::{Cursor, ErrorKind};

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::{ensure_within_limit, luma, on_paper};
use crate::page::error::Cause;

pub fn decode(bytes: &[u8], format: ImageFormat) -> Result<GrayImage, Cause> {
    // These decoders paint over what is missing, or call it something else.
    let is_whole = match format {
        ImageFormat::Jpeg => is_whole_jpeg(bytes),
        ImageFormat::WebP => is_whole_riff(bytes),
        _ => true,
    };
    if !is_whole {
        return Err(Cause::Truncated);
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(cause)?;
    let (width, height) = decoder.dimensions();
    ensure_within_limit((width, height))?;
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let grey = match DynamicImage::from_decoder(decoder).map_err(cause)? {
        DynamicImage::ImageLuma8(grey) => grey.into_raw(),
        picture if picture.color().has_alpha() => {
            let flatten = |&[r, g, b, alpha]: &[u8; 4]| on_paper(luma(r, g, b), alpha);
            (picture.into_rgba8().as_chunks().0.iter().map(flatten)).collect()
        }
        picture => {
            let flatten = |&[r, g, b]: &[u8; 3]| luma(r, g, b);
            (picture.into_rgb8().as_chunks().0.iter().map(flatten)).collect()
        }
    };
    upright(width, height, grey, orientation)
}

pub fn upright(
    width: u32,
    height: u32,
    grey: Vec<u8>,
    orientation: Orientation,
) -> Result<GrayImage, Cause> {
    let grey = GrayImage::from_raw(width, height, grey).ok_or(Cause::Truncated)?;
    let mut picture = DynamicImage::from(grey);
    picture.apply_orientation(orientation);
    Ok(picture.into_luma8())
}

/// Whether the end mark follows the first scan. One before it belongs to a thumbnail.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const MARK: u8 = 0xff;
    const START_OF_SCAN: u8 = 0xda;
    const END_OF_IMAGE: u8 = 0xd9;
    let mut rest = &bytes[2..];
    loop {
        let skipped = match *rest {
            [MARK, START_OF_SCAN, ..] => {
                return rest.windows(2).any(|pair| pair == [MARK, END_OF_IMAGE]);
            }
            [MARK, kind, high, low, ..] if kind != MARK => {
                2 + usize::from(u16::from_be_bytes([high, low]))
            }
            _ => 1,
        };
        match rest.get(skipped..) {
            Some(next) => rest = next,
            None => return false,
        }
    }
}

fn is_whole_riff(bytes: &[u8]) -> bool {
    let length = bytes[4..].split_first_chunk();
    length.is_some_and(|(&length, rest)| u32::from_le_bytes(length) as usize <= rest.len() + 1)
}

fn cause(error: ImageError) -> Cause {
    match error {
        ImageError::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => Cause::Truncated,
        ImageError::Unsupported(error) => Cause::Unsupported(error.to_string()),
        error => Cause::Damaged(error.to_string().trim().to_owned()),
    }
}
