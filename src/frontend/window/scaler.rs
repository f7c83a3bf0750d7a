//! Enlarges a picture to the window, crisply and with its shape kept.
//!
//! At a whole multiple every pixel becomes a solid block. At any other size, only the window
//! pixels that straddle two of the picture's are mixed, so strokes stay sharp and equally thick.

use std::ops::Range;

use super::picture::Picture;

/// A colour as `0x00RRGGBB`.
pub type Rgb = u32;

const BARS: Rgb = 0x00_0000;
/// The weight of a whole pixel in a mix.
const WHOLE: u32 = 256;

/// What one window pixel covers along an axis: a picture pixel, and some of the next.
#[derive(Clone, Copy, PartialEq)]
struct Cover {
    first: usize,
    share_of_next: u32,
}

/// The window's pixels, kept between frames so that only the rows that change are made anew.
pub struct Scaler {
    palette: [Rgb; 16],
    shown: Picture,
    size: (usize, usize),
    pixels: Vec<Rgb>,
    columns: Vec<Cover>,
    rows: Vec<Cover>,
    /// The picture enlarged across but not yet down.
    widened: Vec<Rgb>,
}

impl Scaler {
    pub fn new(palette: [Rgb; 16]) -> Self {
        Self {
            palette,
            shown: Picture::default(),
            size: (0, 0),
            pixels: Vec::new(),
            columns: Vec::new(),
            rows: Vec::new(),
            widened: Vec::new(),
        }
    }

    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// Fits `picture` to a window of `size`. Returns whether any pixel may have changed.
    pub fn update(&mut self, picture: Picture, size: (usize, usize)) -> bool {
        let resized = size != self.size
            || (picture.width, picture.height) != (self.shown.width, self.shown.height);
        if resized {
            self.lay_out(&picture, size);
        } else if picture == self.shown {
            return false;
        }
        let changed: Vec<bool> = (0..picture.height)
            .map(|y| row(y, picture.width))
            .map(|row| resized || picture.pixels[row.clone()] != self.shown.pixels[row])
            .collect();
        self.shown = picture;
        for y in (0..changed.len()).filter(|&y| changed[y]) {
            self.widen(y);
        }
        self.heighten(&changed);
        true
    }

    fn lay_out(&mut self, picture: &Picture, size: (usize, usize)) {
        let width = size.0.min(size.1 * picture.width / picture.height);
        let height = size.1.min(size.0 * picture.height / picture.width);
        self.size = size;
        self.pixels = vec![BARS; size.0 * size.1];
        self.columns = covers(picture.width, width);
        self.rows = covers(picture.height, height);
        self.widened = vec![BARS; width * picture.height];
    }

    fn widen(&mut self, y: usize) {
        let source = &self.shown.pixels[row(y, self.shown.width)];
        let colour = |x: usize| self.palette[usize::from(source[x]) % self.palette.len()];
        let target = &mut self.widened[row(y, self.columns.len())];
        for (pixel, cover) in target.iter_mut().zip(&self.columns) {
            *pixel = match cover.share_of_next {
                0 => colour(cover.first),
                share => mix(colour(cover.first), colour(cover.first + 1), share),
            };
        }
    }

    fn heighten(&mut self, changed: &[bool]) {
        let width = self.columns.len();
        let left = (self.size.0 - width) / 2;
        let top = (self.size.1 - self.rows.len()) / 2;
        for (y, cover) in self.rows.iter().enumerate() {
            let next = cover.first + usize::from(cover.share_of_next > 0);
            if !changed[cover.first] && !changed[next] {
                continue;
            }
            let target = &mut self.pixels[(top + y) * self.size.0 + left..][..width];
            target.copy_from_slice(&self.widened[row(cover.first, width)]);
            if next != cover.first {
                for (pixel, &below) in target.iter_mut().zip(&self.widened[row(next, width)]) {
                    *pixel = mix(*pixel, below, cover.share_of_next);
                }
            }
        }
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

fn mix(first: Rgb, next: Rgb, share_of_next: u32) -> Rgb {
    const RED_AND_BLUE: Rgb = 0xFF_00FF;
    const GREEN: Rgb = 0x00_FF00;
    let channels = |mask: Rgb| {
        (((first & mask) * (WHOLE - share_of_next) + (next & mask) * share_of_next) / WHOLE) & mask
    };
    channels(RED_AND_BLUE) | channels(GREEN)
}

#[cfg(test)]
mod tests {
    use super::*;

    const RED: Rgb = 0xFF_0000;
    const BLUE: Rgb = 0x00_00FF;

    fn scaler() -> Scaler {
        let mut palette = [RED; 16];
        palette[1] = BLUE;
        Scaler::new(palette)
    }

    fn picture(width: usize, pixels: &[u8]) -> Picture {
        Picture {
            width,
            height: pixels.len() / width,
            pixels: pixels.to_vec(),
        }
    }

    fn scaled(picture: Picture, size: (usize, usize)) -> Vec<Rgb> {
        let mut scaler = scaler();
        scaler.update(picture, size);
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
    fn an_unchanged_picture_is_not_made_again() {
        let mut scaler = scaler();
        assert!(scaler.update(picture(2, &[0, 1]), (4, 2)));
        assert!(!scaler.update(picture(2, &[0, 1]), (4, 2)));
        assert!(scaler.update(picture(2, &[0, 1]), (6, 3)));
    }

    #[test]
    fn redoing_changed_rows_equals_redoing_all_at_any_size() {
        let before = picture(3, &[0; 12]);
        let mut after = before.clone();
        after.pixels[7] = 1;
        for size in (0..14).flat_map(|width| (0..14).map(move |height| (width, height))) {
            let mut scaler = scaler();
            scaler.update(before.clone(), size);
            scaler.update(after.clone(), size);
            assert_eq!(scaler.pixels, scaled(after.clone(), size), "{size:?}");
        }
    }
}
