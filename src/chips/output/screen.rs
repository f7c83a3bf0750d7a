//! The frame being drawn, and the last one finished.

use std::sync::OnceLock;

use super::{Format, Frame};

/// Most machines never draw, so neither frame exists until it is needed.
#[derive(Clone)]
pub struct Screen {
    format: &'static Format,
    canvas: Option<Frame>,
    /// The canvas has been drawn from its first row on.
    whole: bool,
    /// A frame has been finished since the screen was switched on.
    is_fresh: bool,
    finished: OnceLock<Frame>,
}

impl Screen {
    pub fn new(format: &'static Format) -> Self {
        Self {
            format,
            canvas: None,
            whole: false,
            is_fresh: false,
            finished: OnceLock::new(),
        }
    }

    #[inline]
    pub fn is_on(&self) -> bool {
        self.canvas.is_some()
    }

    pub fn is_fresh(&self) -> bool {
        self.is_fresh
    }

    pub fn has_begun(&self) -> bool {
        self.whole
    }

    pub fn switch(&mut self, on: bool) {
        self.canvas = on.then(|| Frame::black(self.format));
        (self.whole, self.is_fresh) = (false, false);
    }

    pub fn finished(&self) -> &Frame {
        self.finished.get_or_init(|| Frame::black(self.format))
    }

    /// Where the pixels of a row go, if anybody will see them.
    #[inline]
    pub fn row(&mut self, row: usize) -> Option<&mut [u8]> {
        let width = self.format.width;
        (self.canvas.as_mut()?.pixels).get_mut(row * width..(row + 1) * width)
    }

    /// Lays the rows drawn above `row` over the finished frame.
    pub fn freeze(&mut self, row: usize) {
        let drawn = row * self.format.width;
        if let Some(canvas) = self.canvas.as_ref().filter(|_| self.whole)
            && drawn < canvas.pixels.len()
        {
            let mut frame = self.finished().clone();
            frame.pixels[..drawn].copy_from_slice(&canvas.pixels[..drawn]);
            self.finished = frame.into();
        }
    }

    /// The beam is at the top.
    pub fn begin_frame(&mut self) {
        self.whole = true;
    }

    /// The beam has passed the bottom. The canvas now holds an old picture.
    pub fn end_frame(&mut self) {
        if let Some(canvas) = self.canvas.as_mut().filter(|_| self.whole) {
            let spare = (self.finished.take()).unwrap_or_else(|| Frame::black(self.format));
            self.finished = std::mem::replace(canvas, spare).into();
            self.is_fresh = true;
        }
    }
}
