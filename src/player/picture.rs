//! A picture in colour numbers, and what can be drawn on it.

use super::font;
use crate::machine::{Frame, PALETTE};
use crate::petscii::composed;

/// The C64's, with which every picture's palette begins.
pub mod colour {
    pub const BLACK: u8 = 0;
    pub const WHITE: u8 = 1;
    pub const BLUE: u8 = 6;
    pub const YELLOW: u8 = 7;
    pub const LIGHT_RED: u8 = 10;
    pub const DARK_GREY: u8 = 11;
    pub const GREY: u8 = 12;
    pub const LIGHT_GREEN: u8 = 13;
    pub const LIGHT_GREY: u8 = 15;
}

#[derive(Clone, Default, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top left.
    pub pixels: Vec<u8>,
    pub palette: Vec<[u8; 3]>,
    /// The pixels across that one [`Point`] takes, so that our text keeps its shape in 80 columns.
    pub stretch: usize,
}

/// From the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

impl From<&Frame> for Picture {
    fn from(frame: &Frame) -> Self {
        let mut picture = Self {
            width: frame.width(),
            height: frame.height(),
            pixels: Vec::new(),
            palette: PALETTE.to_vec(),
            stretch: stretch_of(frame),
        };
        let first = picture.adopt(frame.palette());
        picture.pixels = frame.pixels().iter().map(|colour| first + colour).collect();
        picture
    }
}

/// How many of a frame's pixels are most nearly a square.
pub fn stretch_of(frame: &Frame) -> usize {
    (frame.pixel_aspect().recip().round() as usize).max(1)
}

impl Picture {
    /// The width in points.
    pub fn points_across(&self) -> usize {
        self.width / self.stretch
    }

    /// The height of the border below the text screen, or at least of two rows of a notice.
    pub fn border(&self) -> usize {
        const TEXT_HEIGHT: usize = 200;
        const LEAST: usize = 23;
        (self.height.saturating_sub(TEXT_HEIGHT) / 2).max(LEAST)
    }

    pub fn fill(&mut self, at: Point, width: usize, height: usize, colour: u8) {
        let [left, right] = [at.x, at.x + width].map(|x| (x * self.stretch).min(self.width));
        for row in self.pixels.chunks_mut(self.width).skip(at.y).take(height) {
            row[left..right].fill(colour);
        }
    }

    /// Writes one row of text.
    pub fn write(&mut self, at: Point, text: &str, colour: u8) {
        for (column, character) in composed(text).chars().enumerate() {
            for (y, bits) in font::cell(character).into_iter().enumerate() {
                for x in (0..font::WIDTH).filter(|x| bits >> x & 1 != 0) {
                    self.plot(at.x + column * font::WIDTH + x, at.y + y, colour);
                }
            }
        }
    }

    /// Draws `other` at half this picture's size.
    pub fn inset(&mut self, at: Point, other: &Self) {
        let first = self.adopt(&other.palette);
        let (width, height) = (self.width / 2, self.height.div_ceil(2));
        let rows = self.pixels.chunks_mut(self.width).skip(at.y).take(height);
        for (y, row) in rows.enumerate() {
            let source = &other.pixels[y * other.height / height * other.width..];
            for (x, pixel) in row
                .iter_mut()
                .skip(at.x * self.stretch)
                .take(width)
                .enumerate()
            {
                *pixel = first + source[x * other.width / width];
            }
        }
    }

    /// Makes sure of `colours`, and gives the number that the first has here.
    fn adopt(&mut self, colours: &[[u8; 3]]) -> u8 {
        if self.palette.starts_with(colours) {
            return 0;
        }
        self.palette.extend(colours);
        (self.palette.len() - colours.len()) as u8
    }

    fn plot(&mut self, x: usize, y: usize, colour: u8) {
        if x < self.points_across() && y < self.height {
            self.pixels[y * self.width + x * self.stretch..][..self.stretch].fill(colour);
        }
    }
}
