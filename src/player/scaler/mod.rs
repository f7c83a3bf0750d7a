//! Enlarges a picture to the window, crisply and with its shape kept.
//!
//! At a whole multiple every pixel becomes a solid block. At any other size, only the window
//! pixels that straddle two of the picture's are mixed, so strokes stay sharp and equally thick.

mod crt;
mod mixing;

use std::ops::Range;

use super::picture::{Picture, Point, stretch_of};
use super::settings::Settings;
use crate::machine::Frame;
use mixing::{Cover, Rgb, WHOLE, mix};

const BARS: Rgb = 0x00_0000;

#[derive(Clone, Copy, PartialEq)]
pub struct Look {
    /// The width of a pixel over its height.
    pub aspect: f64,
    pub is_crt: bool,
}

impl Look {
    const PLAIN: Self = Self {
        aspect: 1.0,
        is_crt: false,
    };

    pub fn new(settings: &Settings, frame: &Frame) -> Self {
        Self {
            aspect: if settings.square_pixels {
                (stretch_of(frame) as f64).recip()
            } else {
                frame.pixel_aspect()
            },
            is_crt: settings.crt,
        }
    }

    /// The width that goes with `height`.
    pub fn width(self, picture: &Picture, height: usize) -> usize {
        (height as f64 * self.shape(picture)).round() as usize
    }

    /// The width over the height.
    pub fn shape(self, picture: &Picture) -> f64 {
        self.aspect * picture.width as f64 / picture.height as f64
    }
}

/// The window's pixels, kept between frames so that only the rows that change are made anew.
pub struct Scaler {
    palette: [Rgb; 256],
    look: Look,
    shown: Picture,
    size: (usize, usize),
    pixels: Vec<Rgb>,
    columns: Vec<Cover>,
    rows: Vec<Cover>,
    /// How bright each of them is, of a [`WHOLE`].
    gains: Vec<u32>,
    /// The picture enlarged across but not yet down.
    widened: Vec<Rgb>,
}

impl Default for Scaler {
    fn default() -> Self {
        Self::new()
    }
}

impl Scaler {
    pub fn new() -> Self {
        Self {
            palette: [BARS; _],
            look: Look::PLAIN,
            shown: Picture::default(),
            size: (0, 0),
            pixels: Vec::new(),
            columns: Vec::new(),
            rows: Vec::new(),
            gains: Vec::new(),
            widened: Vec::new(),
        }
    }

    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// The point of the picture that a pixel of the window shows.
    pub fn locate(&self, x: usize, y: usize) -> Option<Point> {
        let (left, top) = self.margins();
        Some(Point {
            x: self.columns.get(x.checked_sub(left)?)?.first / self.shown.stretch,
            y: self.rows.get(y.checked_sub(top)?)?.first,
        })
    }

    /// Fits `picture` to a window of `size`. Returns the window's rows that may have changed.
    pub fn update(&mut self, picture: Picture, size: (usize, usize), look: Look) -> Range<usize> {
        let resized = (size, look) != (self.size, self.look)
            || (picture.width, picture.height) != (self.shown.width, self.shown.height)
            || picture.palette != self.shown.palette;
        if resized {
            self.lay_out(&picture, size, look);
        } else if picture == self.shown {
            return 0..0;
        }
        let changed: Vec<bool> = (0..picture.height)
            .map(|y| row(y, picture.width))
            .map(|row| resized || picture.pixels[row.clone()] != self.shown.pixels[row])
            .collect();
        self.shown = picture;
        for y in (0..changed.len()).filter(|&y| changed[y]) {
            self.widen(y);
        }
        let rows = self.heighten(&changed);
        if resized { 0..size.1 } else { rows }
    }

    fn lay_out(&mut self, picture: &Picture, size: (usize, usize), look: Look) {
        let width = size.0.min(look.width(picture, size.1));
        let height = size
            .1
            .min((size.0 as f64 / look.shape(picture)).round() as usize);
        (self.size, self.look) = (size, look);
        for (colour, &[red, green, blue]) in self.palette.iter_mut().zip(&picture.palette) {
            let plain = Rgb::from_be_bytes([0, red, green, blue]);
            *colour = if look.is_crt {
                crt::brightened(plain)
            } else {
                plain
            };
        }
        self.pixels = vec![BARS; size.0 * size.1];
        self.rows = covers(picture.height, height);
        (self.columns, self.gains) = match look.is_crt {
            true => (
                crt::blurred(picture.width, width),
                crt::scan_lines(picture.height, height),
            ),
            false => (covers(picture.width, width), vec![WHOLE; height]),
        };
        self.widened = vec![BARS; width * picture.height];
    }

    /// The bars at the left and at the top.
    fn margins(&self) -> (usize, usize) {
        (
            (self.size.0 - self.columns.len()) / 2,
            (self.size.1 - self.rows.len()) / 2,
        )
    }

    fn widen(&mut self, y: usize) {
        let source = &self.shown.pixels[row(y, self.shown.width)];
        let colour = |x: usize| self.palette[usize::from(source[x])];
        let target = &mut self.widened[row(y, self.columns.len())];
        for (pixel, cover) in target.iter_mut().zip(&self.columns) {
            *pixel = match cover.share_of_next {
                0 => colour(cover.first),
                share => mix(colour(cover.first), colour(cover.first + 1), share),
            };
        }
        if self.look.is_crt {
            crt::mask(target);
        }
    }

    fn heighten(&mut self, changed: &[bool]) -> Range<usize> {
        let (mut first, mut end) = (None, 0);
        let (width, (left, top)) = (self.columns.len(), self.margins());
        for (y, (cover, &gain)) in self.rows.iter().zip(&self.gains).enumerate() {
            let next = cover.first + usize::from(cover.share_of_next > 0);
            if !changed[cover.first] && !changed[next] {
                continue;
            }
            first.get_or_insert(top + y);
            end = top + y + 1;
            let target = &mut self.pixels[(top + y) * self.size.0 + left..][..width];
            target.copy_from_slice(&self.widened[row(cover.first, width)]);
            if next != cover.first {
                for (pixel, &below) in target.iter_mut().zip(&self.widened[row(next, width)]) {
                    *pixel = mix(*pixel, below, cover.share_of_next);
                }
            }
            if gain != WHOLE {
                target
                    .iter_mut()
                    .for_each(|pixel| *pixel = mix(BARS, *pixel, gain));
            }
        }
        first.unwrap_or(end)..end
    }
}

fn row(y: usize, width: usize) -> Range<usize> {
    y * width..(y + 1) * width
}

/// Spreads `source` pixels over `target` pixels. Lengths are in units of `1 / target` source pixel.
fn covers(source: usize, target: usize) -> Vec<Cover> {
    let cover = |pixel: usize| {
        let (start, end) = (pixel * source, (pixel + 1) * source);
        let first = start / target;
        let beyond = end.saturating_sub((first + 1) * target);
        Cover {
            first,
            share_of_next: (beyond * WHOLE as usize / source) as u32,
        }
    };
    (0..target).map(cover).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Machine, Standard};

    const RED: Rgb = 0xFF_0000;
    const BLUE: Rgb = 0x00_00FF;
    const CRT: Look = Look {
        aspect: 0.75,
        is_crt: true,
    };

    fn picture(width: usize, pixels: &[u8]) -> Picture {
        Picture {
            width,
            height: pixels.len() / width,
            pixels: pixels.to_vec(),
            palette: vec![[0xFF, 0, 0], [0, 0, 0xFF]],
            stretch: 1,
        }
    }

    fn scaled(picture: Picture, size: (usize, usize)) -> Vec<Rgb> {
        scaled_to(Look::PLAIN, picture, size)
    }

    fn scaled_to(look: Look, picture: Picture, size: (usize, usize)) -> Vec<Rgb> {
        let mut scaler = Scaler::new();
        scaler.update(picture, size, look);
        scaler.pixels
    }

    #[test]
    fn a_whole_multiple_gives_solid_blocks() {
        assert_eq!(
            scaled(picture(2, &[0, 1]), (4, 2)),
            [RED, RED, BLUE, BLUE].repeat(2)
        );
    }

    #[test]
    fn spare_room_becomes_bars_on_both_sides() {
        assert_eq!(scaled(picture(2, &[0, 1]), (4, 1)), [BARS, RED, BLUE, BARS]);
        assert_eq!(scaled(picture(1, &[1]), (1, 3)), [BARS, BLUE, BARS]);
    }

    #[test]
    fn only_straddling_pixels_are_mixed() {
        assert_eq!(
            scaled(picture(2, &[0, 1]), (5, 2 * 2))[5..10],
            [RED, RED, 0x7F_007F, BLUE, BLUE]
        );
    }

    #[test]
    fn only_the_rows_that_change_are_made_again() {
        let mut scaler = Scaler::new();
        let mut update =
            |pixels: [u8; 3], size| scaler.update(picture(1, &pixels), size, Look::PLAIN);
        assert_eq!(update([0, 0, 0], (2, 8)), 0..8);
        assert!(update([0, 0, 0], (2, 8)).is_empty());
        assert_eq!(update([0, 1, 0], (2, 8)), 3..5);
        assert_eq!(update([0, 1, 0], (3, 9)), 0..9);
    }

    #[test]
    fn redoing_changed_rows_equals_redoing_all_at_any_size() {
        let before = picture(3, &[0; 12]);
        let mut after = before.clone();
        after.pixels[7] = 1;
        for size in (0..14).flat_map(|width| (0..14).map(move |height| (width, height))) {
            for look in [Look::PLAIN, CRT] {
                let mut scaler = Scaler::new();
                scaler.update(before.clone(), size, look);
                scaler.update(after.clone(), size, look);
                assert_eq!(
                    scaler.pixels,
                    scaled_to(look, after.clone(), size),
                    "{size:?}"
                );
            }
        }
    }

    #[test]
    fn pixels_are_as_narrow_as_on_a_television_and_the_mouse_finds_them() {
        let aspects = [Standard::Pal, Standard::Ntsc].map(|standard| {
            Look::new(&Settings::default(), Machine::with(standard, None).frame()).aspect
        });
        assert_eq!(
            aspects.map(|aspect| (aspect * 1000.0).round()),
            [936.0, 750.0]
        );
        let mut scaler = Scaler::new();
        scaler.update(picture(4, &[0; 16]), (16, 16), CRT);
        let found = [1, 2, 13, 14].map(|x| scaler.locate(x, 0).map(|point| point.x));
        assert_eq!(found, [None, Some(0), Some(3), None]);
    }

    #[test]
    fn the_crt_look_has_scan_lines() {
        let look = Look { aspect: 1.0, ..CRT };
        let column: Vec<_> = scaled_to(look, picture(1, &[0, 0]), (2, 4))
            .into_iter()
            .step_by(2)
            .collect();
        assert!(
            column[0] > column[1] && column[..2] == column[2..],
            "{column:x?}"
        );
    }
}
