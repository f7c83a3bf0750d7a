//! Comparing a frame with a PNG file.

use std::io::Cursor;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use png::{Decoder, Transformations};

use crate::machine::Frame;
use crate::media;

/// No frame is nearly this wide or this tall.
const MAX_SIDE: u32 = 4096;

/// Colours, and not their numbers, so that a file may have been through an editor or an optimiser.
struct Picture {
    size: (u32, u32),
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    fn decode(png: &[u8]) -> Result<Self> {
        let mut decoder = Decoder::new(Cursor::new(png));
        decoder.set_transformations(Transformations::normalize_to_color8());
        let mut reader = decoder.read_info()?;
        let size = reader.info().size();
        ensure!(
            size.0.max(size.1) <= MAX_SIDE,
            "it is {}×{}, far larger than a frame",
            size.0,
            size.1
        );
        let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
        let layout = reader.next_frame(&mut samples)?;
        let colour = |pixel: &[u8]| pixel.first_chunk().copied().unwrap_or([pixel[0]; 3]);
        Ok(Self {
            size,
            pixels: samples
                .chunks_exact(layout.color_type.samples())
                .map(colour)
                .collect(),
        })
    }

    fn compare(&self, path: &Path) -> Result<()> {
        let expected = Self::decode(&media::read_bounded(path)?)?;
        let ((width, height), (expected_width, expected_height)) = (self.size, expected.size);
        ensure!(
            self.size == expected.size,
            "it is {expected_width}×{expected_height}, and the frame {width}×{height}"
        );
        let pairs = (0..).zip(self.pixels.iter().zip(&expected.pixels));
        let mut differing = pairs
            .filter(|(_, (ours, theirs))| ours != theirs)
            .map(|(index, _): (u32, _)| index);
        match differing.next() {
            Some(first) => bail!(
                "{} pixels differ, the first at x={}, y={}",
                differing.count() + 1,
                first % width,
                first / width
            ),
            None => Ok(()),
        }
    }
}

/// When they differ, the frame is left beside the file, to look at or to take its place.
pub(super) fn expect(frame: &Frame, path: &Path) -> Result<()> {
    let png = frame.to_png();
    let Err(difference) = Picture::decode(&png)?.compare(path) else {
        return Ok(());
    };
    let actual = path.with_extension("actual.png");
    let difference = format!("{}: {difference}", path.display());
    media::write_atomically(&actual, &png).context(difference.clone())?;
    bail!("{difference}; the frame is in {}", actual.display())
}
