//! The connected patches of ink on one level of a page.

use crate::page::ink::{Plane, Polarity};
use crate::page::statistics::quantile;

/// The side of the squares for which a threshold is set.
const BLOCK: usize = 12;
/// Ink is this dark against the darkest near it.
const EDGE: f32 = 0.42;
/// And this dark against the page's print, which show-through is not.
const SHOW_THROUGH: f32 = 0.2;
const NOISE: f32 = 14.0;

/// A bounding box. The right and the bottom lie just outside.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
}

impl Blob {
    pub fn width(&self) -> f32 {
        self.right - self.left
    }

    pub fn height(&self) -> f32 {
        self.bottom - self.top
    }

    fn join(&mut self, other: Self) {
        self.left = self.left.min(other.left);
        self.right = self.right.max(other.right);
        self.top = self.top.min(other.top);
        self.bottom = self.bottom.max(other.bottom);
    }
}

/// For each block of a plane, how strong ink must be.
pub struct Thresholds<'a> {
    plane: &'a Plane,
    columns: usize,
    values: Vec<i16>,
}

impl<'a> Thresholds<'a> {
    pub fn of(plane: &'a Plane) -> Self {
        let (columns, rows) = (plane.width.div_ceil(BLOCK), plane.height.div_ceil(BLOCK));
        let mut strongest = vec![0; columns * rows];
        for y in 0..plane.height {
            let blocks = &mut strongest[y / BLOCK * columns..];
            for (block, pixels) in blocks.iter_mut().zip(plane.row(y).chunks(BLOCK)) {
                *block = pixels.iter().fold(*block, |most, ink| ink.abs().max(most));
            }
        }
        let strengths = strongest.iter().map(|&strength| f32::from(strength));
        let print = quantile(strengths.filter(|&strength| strength > 2.0 * NOISE), 0.8);
        let least = NOISE.max(print * SHOW_THROUGH);
        let threshold = |at: usize| {
            let near = |at: usize, size: usize| at.saturating_sub(1)..(at + 2).min(size);
            let blocks = near(at / columns, rows)
                .flat_map(|row| near(at % columns, columns).map(move |x| row * columns + x));
            let most = blocks.map(|block| strongest[block]).max().unwrap_or(0);
            least.max(f32::from(most) * EDGE) as i16
        };
        Self {
            plane,
            columns,
            values: (0..strongest.len()).map(threshold).collect(),
        }
    }

    /// The stretches of ink in a row of pixels, each as its first column and the one after it.
    fn runs(&self, y: usize, polarity: Polarity) -> Vec<(usize, usize)> {
        let (mut runs, sign) = (Vec::<(usize, usize)>::new(), polarity.sign());
        let blocks = self.plane.row(y).chunks(BLOCK);
        let thresholds = &self.values[y / BLOCK * self.columns..];
        for (block, (pixels, &threshold)) in blocks.zip(thresholds).enumerate() {
            for (x, _) in
                ((block * BLOCK..).zip(pixels)).filter(|(_, ink)| **ink * sign > threshold)
            {
                match runs.last_mut() {
                    Some(run) if run.1 == x => run.1 += 1,
                    _ => runs.push((x, x + 1)),
                }
            }
        }
        runs
    }

    /// Pixels that touch, if only at a corner, are of one blob.
    pub fn blobs(&self, polarity: Polarity) -> Vec<Blob> {
        let mut forest = Forest::default();
        let mut above: Vec<(usize, usize, usize)> = Vec::new();
        for y in 0..self.plane.height {
            let mut first = 0;
            let label = |(left, right): (usize, usize)| {
                first += above[first..].iter().take_while(|run| run.1 < left).count();
                let touching = above[first..].iter().take_while(|run| run.0 <= right);
                let blob = Blob {
                    left: left as f32,
                    right: right as f32,
                    top: y as f32,
                    bottom: y as f32 + 1.0,
                };
                (left, right, forest.add(blob, touching.map(|run| run.2)))
            };
            above = self.runs(y, polarity).into_iter().map(label).collect();
        }
        let nodes = forest.0.into_iter().enumerate();
        let roots = nodes.filter(|(at, (parent, _))| at == parent);
        roots.map(|(_, (_, blob))| blob).collect()
    }
}

/// Each label's parent, and the blob of those that are their own.
#[derive(Default)]
struct Forest(Vec<(usize, Blob)>);

impl Forest {
    fn root(&mut self, mut label: usize) -> usize {
        while self.0[label].0 != label {
            self.0[label].0 = self.0[self.0[label].0].0;
            label = self.0[label].0;
        }
        label
    }

    fn add(&mut self, blob: Blob, mut touching: impl Iterator<Item = usize>) -> usize {
        let Some(first) = touching.next() else {
            self.0.push((self.0.len(), blob));
            return self.0.len() - 1;
        };
        let root = self.root(first);
        self.0[root].1.join(blob);
        for other in touching {
            let other = self.root(other);
            let (_, blob) = self.0[other];
            self.0[other].0 = root;
            self.0[root].1.join(blob);
        }
        root
    }
}
