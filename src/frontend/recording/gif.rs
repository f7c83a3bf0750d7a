//! The screen as an animated GIF. Each picture holds only the rows that have changed.

use std::io::BufWriter;

use gif::{Encoder, Repeat};

use crate::machine::Frame;
use crate::media::AtomicFile;

/// GIF counts time in hundredths of a second.
const TICKS_PER_SECOND: f64 = 100.0;
/// Browsers slow down a picture that is shown for less than this.
const SHORTEST_TICKS: u64 = 2;
/// The last picture stays this long before the animation starts again.
const LAST_TICKS: u64 = 200;

pub struct Gif {
    encoder: Encoder<BufWriter<AtomicFile>>,
    width: usize,
    len: usize,
    palette: &'static [[u8; 3]],
    /// What a viewer shows after the pictures written so far.
    shown: Vec<u8>,
    /// The latest picture and its tick. It is written once its length is known.
    pending: Option<(Vec<u8>, u64)>,
}

impl Gif {
    pub fn new(file: AtomicFile, frame: &Frame) -> anyhow::Result<Self> {
        let (width, height) = (frame.width().try_into()?, frame.height().try_into()?);
        let mut encoder = Encoder::new(
            BufWriter::new(file),
            width,
            height,
            frame.palette().as_flattened(),
        )?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self {
            encoder,
            width: frame.width(),
            len: frame.width() * frame.height(),
            palette: frame.palette(),
            shown: Vec::new(),
            pending: None,
        })
    }

    pub fn add(&mut self, frame: &Frame, seconds: f64) -> anyhow::Result<()> {
        let now = (seconds * TICKS_PER_SECOND).round() as u64;
        let is_due = self.pending.as_ref().is_none_or(|(pixels, since)| {
            now >= since + SHORTEST_TICKS && pixels != frame.pixels()
        });
        // A snapshot from another machine or standard has another size or palette, and is left out.
        if is_due && frame.pixels().len() == self.len && frame.palette() == self.palette {
            self.write_pending(now)?;
            self.pending = Some((frame.pixels().to_vec(), now));
        }
        Ok(())
    }

    pub fn finish(mut self, last: Option<&Frame>, seconds: f64) -> anyhow::Result<AtomicFile> {
        let end = seconds + SHORTEST_TICKS as f64 / TICKS_PER_SECOND;
        last.map_or(Ok(()), |frame| self.add(frame, end))?;
        self.write_pending((end * TICKS_PER_SECOND) as u64 + LAST_TICKS)?;
        Ok(self.encoder.into_inner()?.into_inner()?)
    }

    fn write_pending(&mut self, until: u64) -> anyhow::Result<()> {
        let Some((pixels, since)) = self.pending.take() else {
            return Ok(());
        };
        let row = |row: usize| row * self.width..(row + 1) * self.width;
        let mut changed =
            (0..self.len / self.width).filter(|&y| pixels.get(row(y)) != self.shown.get(row(y)));
        let top = changed.next().unwrap_or(0);
        let bottom = changed.next_back().unwrap_or(top);
        self.encoder.write_frame(&gif::Frame {
            delay: (until - since).try_into().unwrap_or(u16::MAX),
            top: top.try_into()?,
            width: self.width.try_into()?,
            height: (bottom - top + 1).try_into()?,
            buffer: pixels[row(top).start..row(bottom).end].into(),
            ..gif::Frame::default()
        })?;
        self.shown = pixels;
        Ok(())
    }
}
