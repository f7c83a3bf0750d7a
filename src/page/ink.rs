//! A page with its paper taken away, at full size and at each half of that.

use hayro::kurbo::Affine;
use image::GrayImage;

use super::framing::turning_back;

/// Finer pictures are halved first. This keeps 350 dpi for a whole page.
const MOST_PIXELS: usize = 13_000_000;
/// The smallest level has at least this many pixels on either side.
const SMALLEST: usize = 24;
const LEVELS: usize = 5;

/// Whether the print is darker than its paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Polarity {
    Dark,
    Light,
}

impl Polarity {
    pub fn sign(self) -> i16 {
        match self {
            Self::Dark => 1,
            Self::Light => -1,
        }
    }
}

/// How much darker each pixel is than the paper round it.
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub values: Vec<i16>,
}

impl Plane {
    fn from_fn(width: usize, height: usize, value: impl Fn(usize, usize) -> i16) -> Self {
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            values.extend((0..width).map(|x| value(x, y)));
        }
        Self {
            width,
            height,
            values,
        }
    }

    pub fn row(&self, y: usize) -> &[i16] {
        &self.values[y * self.width..][..self.width]
    }

    fn at(&self, x: usize, y: usize) -> i16 {
        self.values[y * self.width + x]
    }

    fn halved(&self) -> Self {
        let (width, height) = (self.width / 2, self.height / 2);
        let mut values = Vec::with_capacity(width * height);
        for y in 0..height {
            let [upper, lower] = [2 * y, 2 * y + 1].map(|y| self.row(y).as_chunks().0);
            values.extend(
                upper
                    .iter()
                    .zip(lower)
                    .map(|([a, b], [c, d])| (a + b + c + d) / 4),
            );
        }
        Self {
            width,
            height,
            values,
        }
    }

    /// The value between pixels, whose centres are at halves. Beyond the edges is bare paper.
    fn sample(&self, x: f32, y: f32) -> f32 {
        // Counting from a pixel beyond the edge lets a cast do the rounding down.
        let (x, y) = (x + 0.5, y + 0.5);
        let (right, bottom) = (x as u32, y as u32);
        if x < 0.0 || y < 0.0 {
            return 0.0;
        }
        let (across, down) = (x - right as f32, y - bottom as f32);
        let pixel = |x: u32, y: u32| match (x as usize) < self.width && (y as usize) < self.height {
            true => f32::from(self.at(x as usize, y as usize)),
            false => 0.0,
        };
        let row = |y| pixel(right.wrapping_sub(1), y) * (1.0 - across) + pixel(right, y) * across;
        row(bottom.wrapping_sub(1)) * (1.0 - down) + row(bottom) * down
    }

    /// The paper is whatever most pixels are, over a stretch of several rows. A median keeps
    /// the edges of tinted boxes, and takes white on black as it comes.
    fn without_paper(mut self) -> Self {
        const REACH: usize = 3;
        const SAMPLES: usize = 3;
        let block = (self.width.max(self.height) / 130).max(9);
        let (columns, rows) = (self.width.div_ceil(block), self.height.div_ceil(block));
        let spread = |cell: usize, size: usize| {
            let near = cell.saturating_sub(REACH) * SAMPLES..(cell + REACH + 1) * SAMPLES;
            near.map(move |at| at * block / SAMPLES)
                .take_while(move |&at| at < size)
        };
        let paper = Self::from_fn(columns, rows, |column, row| {
            let (mut counts, mut total) = ([0_u32; 256], 0);
            for y in spread(row, self.height) {
                for x in spread(column, self.width) {
                    counts[self.at(x, y) as usize] += 1;
                    total += 1;
                }
            }
            let mut below = 0;
            let is_middle = |count: &u32| {
                below += count;
                below * 2 > total
            };
            counts.iter().position(is_middle).unwrap_or(0) as i16
        });
        let place = |at: usize, cells: usize| {
            let place = ((at as f32 + 0.5) / block as f32 - 0.5).clamp(0.0, cells as f32 - 1.0);
            let cell = place as usize;
            (cell, (cell + 1).min(cells - 1), place.fract())
        };
        let places: Vec<_> = (0..self.width).map(|x| place(x, columns)).collect();
        for (y, row) in self.values.chunks_exact_mut(self.width).enumerate() {
            let (upper, lower, down) = place(y, rows);
            let blend = |(&a, &b): (&i16, &i16)| f32::from(a) + f32::from(b - a) * down;
            let tones: Vec<_> =
                (paper.row(upper).iter().zip(paper.row(lower)).map(blend)).collect();
            for (value, &(left, right, across)) in row.iter_mut().zip(&places) {
                *value = (tones[left] + (tones[right] - tones[left]) * across) as i16 - *value;
            }
        }
        self
    }
}

pub struct Ink {
    pub levels: Vec<Plane>,
    /// The size of the first level against the picture's.
    pub scale: f32,
    /// From places on the first level to shares of the page.
    pub to_page: Affine,
}

impl Ink {
    pub fn of(grey: &GrayImage, to_page: Affine) -> Self {
        let mut plane = Plane {
            width: grey.width() as usize,
            height: grey.height() as usize,
            values: grey.iter().map(|&tone| tone.into()).collect(),
        };
        let mut scale = 1.0;
        while plane.values.len() > MOST_PIXELS && plane.width.min(plane.height) > 1 {
            (plane, scale) = (plane.halved(), scale / 2.0);
        }
        let to_page = to_page.pre_scale(f64::from(scale).recip());
        Self::pyramid(plane.without_paper(), scale, to_page)
    }

    fn pyramid(first: Plane, scale: f32, to_page: Affine) -> Self {
        let halve =
            |plane: &Plane| (plane.width.min(plane.height) >= 2 * SMALLEST).then(|| plane.halved());
        Self {
            levels: std::iter::successors(Some(first), halve)
                .take(LEVELS)
                .collect(),
            scale,
            to_page,
        }
    }

    pub fn width(&self) -> f32 {
        self.levels[0].width as f32
    }

    pub fn height(&self) -> f32 {
        self.levels[0].height as f32
    }

    /// Samples at places on the first level, from a level that suits points `spacing` apart.
    pub fn sampler(&self, spacing: f32) -> impl Fn(f32, f32) -> f32 {
        let level = ((spacing * 1.1).log2() as usize).min(self.levels.len() - 1);
        let (plane, scale) = (&self.levels[level], 0.5_f32.powi(level as i32));
        move |x, y| plane.sample(x * scale, y * scale)
    }

    /// The page turned clockwise by so many right angles.
    pub fn turned(&self, quarters: u8) -> Self {
        let plane = &self.levels[0];
        let (width, height) = (plane.width, plane.height);
        let turned = match quarters % 4 {
            0 => Plane::from_fn(width, height, |x, y| plane.at(x, y)),
            1 => Plane::from_fn(height, width, |x, y| plane.at(y, height - 1 - x)),
            2 => Plane::from_fn(width, height, |x, y| {
                plane.at(width - 1 - x, height - 1 - y)
            }),
            _ => Plane::from_fn(height, width, |x, y| plane.at(width - 1 - y, x)),
        };
        let back = turning_back(quarters, width as f64, height as f64);
        Self::pyramid(turned, self.scale, self.to_page * back)
    }

    /// The page turned so that rows which fell by `slope` are level, with room for its corners.
    pub fn levelled(&self, slope: f32) -> Self {
        let (sin, cos) = slope.atan().sin_cos();
        let (width, height) = (self.width(), self.height());
        let wide = width * cos + height * sin.abs();
        let high = height * cos + width * sin.abs();
        let plane = Plane::from_fn(wide as usize, high as usize, |x, y| {
            let (x, y) = (x as f32 + 0.5 - wide / 2.0, y as f32 + 0.5 - high / 2.0);
            let from = (x * cos - y * sin, x * sin + y * cos);
            self.levels[0].sample(from.0 + width / 2.0, from.1 + height / 2.0) as i16
        });
        let middle = |across: f32, down: f32| (f64::from(across) / 2.0, f64::from(down) / 2.0);
        let back = Affine::translate(middle(-wide, -high))
            .then_rotate(slope.atan().into())
            .then_translate(middle(width, height).into());
        Self::pyramid(plane, self.scale, self.to_page * back)
    }
}
