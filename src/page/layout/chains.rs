//! What may be rows of print: blobs of one height, side by side.
//!
//! Each level of the page is searched for print of one range of sizes. At its level the dots of
//! a dot-matrix letter have run together, and the rows have not.

use std::ops::{Range, RangeInclusive};

use super::blobs::{Blob, Thresholds};
use crate::page::course::Course;
use crate::page::ink::{Ink, Polarity};
use crate::page::statistics::{median, quantile};

/// Heights in pixels of their level: of blobs that may be letters, and of capitals.
const LETTERS: RangeInclusive<f32> = 4.0..=28.0;
const CAPS: RangeInclusive<f32> = 6.0..=18.0;
/// Gaps in heights of a letter. The wider is crossed only to a letter that is well in line.
const WORD_GAP: f32 = 1.5;
const WIDEST_GAP: f32 = 3.4;
/// Lengths in heights of a capital.
const SHORTEST: f32 = 1.8;
const LONGEST: f32 = 250.0;
/// The most that is read of one page; the densest real ones have a quarter of this.
const PAGE_LENGTH: f32 = 40_000.0;

/// The extent of a row on the page's first level.
#[derive(Clone, Debug)]
pub struct Band {
    pub course: Course,
    pub span: Range<f32>,
    /// The height of a capital.
    pub cap: f32,
    pub polarity: Polarity,
}

impl Band {
    pub fn width(&self) -> f32 {
        self.span.end - self.span.start
    }

    /// In heights of a capital, which is about the number of signs.
    pub fn length(&self) -> f32 {
        self.width() / self.cap
    }

    /// The share of this band's width that lies along the other.
    pub fn share_within(&self, other: &Self) -> f32 {
        let left = self.span.start.max(other.span.start);
        let right = self.span.end.min(other.span.end);
        let middle = |band: &Self| band.course.y_at(left.midpoint(right)) - band.cap / 2.0;
        let is_along = left < right && (middle(self) - middle(other)).abs() < 0.6 * other.cap;
        f32::from(is_along) * (right - left) / self.width()
    }
}

/// Blobs from left to right, and where the last few lie.
struct Chain {
    blobs: Vec<Blob>,
    right: f32,
    bottom: f32,
    height: f32,
}

impl Chain {
    fn new(blob: Blob) -> Self {
        Self {
            blobs: vec![blob],
            right: blob.right,
            bottom: blob.bottom,
            height: blob.height(),
        }
    }

    /// How badly a blob would continue the chain, if it can at all.
    fn misfit(&self, blob: &Blob) -> Option<f32> {
        let (low, high) = (
            self.height.min(blob.height()),
            self.height.max(blob.height()),
        );
        let overlap = self.bottom.min(blob.bottom) - (self.bottom - self.height).max(blob.top);
        let (gap, step) = (
            (blob.left - self.right) / high,
            (blob.bottom - self.bottom).abs() / high,
        );
        let fits = match gap {
            ..WORD_GAP => overlap >= 0.7 * low && high <= 1.9 * low,
            _ => gap < WIDEST_GAP && step <= 0.25 && high <= 1.5 * low,
        };
        fits.then_some(gap.max(0.0) + 2.0 * step + (high / low - 1.0))
    }

    fn push(&mut self, blob: Blob) {
        const MEMORY: usize = 5;
        self.blobs.push(blob);
        let recent = &self.blobs[self.blobs.len().saturating_sub(MEMORY)..];
        self.right = self.right.max(blob.right);
        self.bottom = quantile(recent.iter().map(|blob| blob.bottom), 0.45);
        self.height = quantile(recent.iter().map(Blob::height), 0.6);
    }

    fn band(&self, scale: f32, polarity: Polarity) -> Option<Band> {
        let middle = |blob: &Blob| blob.left.midpoint(blob.right);
        let height = median(self.blobs.iter().map(Blob::height));
        let span = self.blobs[0].left * scale..self.right * scale;
        if span.end - span.start < SHORTEST * height * scale {
            return None;
        }
        let foot = |blob: &Blob| (middle(blob) * scale, blob.bottom * scale);
        let mut feet: Vec<_> = self.blobs.iter().map(foot).collect();
        feet.sort_by(|a, b| a.0.total_cmp(&b.0));
        let course = Course::near(&feet, 10.0 * height * scale)?;
        let rise = |blob: &Blob| course.y_at(middle(blob) * scale) - blob.top * scale;
        let cap = quantile(self.blobs.iter().map(rise), 0.85);
        let band = Band {
            course,
            span,
            cap,
            polarity,
        };
        (CAPS.contains(&(cap / scale)) && band.length() < LONGEST).then_some(band)
    }
}

fn link(mut blobs: Vec<Blob>) -> Vec<Chain> {
    /// Open chains are filed by their baseline, in lanes this high.
    const LANE: f32 = 16.0;
    blobs.retain(|blob| LETTERS.contains(&blob.height()) && blob.width() < 30.0 * blob.height());
    blobs.sort_by(|a, b| a.left.total_cmp(&b.left));
    let lane = |bottom: f32| (bottom / LANE) as usize + 1;
    let last_lane = blobs.iter().map(|blob| lane(blob.bottom)).max();
    let mut lanes: Vec<Vec<usize>> = vec![Vec::new(); last_lane.unwrap_or(0) + 2];
    let mut chains: Vec<Chain> = Vec::new();
    for blob in blobs {
        let near = &mut lanes[lane(blob.bottom) - 1..=lane(blob.bottom) + 1];
        for open in near.iter_mut() {
            open.retain(|&at| blob.left - chains[at].right < WIDEST_GAP * LETTERS.end());
        }
        // Of two chains that would do, the longer is the row, and the other a speck beside it.
        let misfit = |&at: &usize| {
            let chain: &Chain = &chains[at];
            Some((at, chain.misfit(&blob)? + 2.0 / chain.blobs.len() as f32))
        };
        let best = (near.iter().flatten().filter_map(misfit)).min_by(|a, b| a.1.total_cmp(&b.1));
        let at = best.map_or(chains.len(), |(at, _)| at);
        match chains.get_mut(at) {
            Some(chain) => {
                lanes[lane(chain.bottom)].retain(|&other| other != at);
                chain.push(blob);
            }
            None => chains.push(Chain::new(blob)),
        }
        lanes[lane(chains[at].bottom)].push(at);
    }
    chains
}

/// The bands of a page, the longest first, without those that were found twice.
pub fn bands(ink: &Ink) -> Vec<Band> {
    let mut found = Vec::new();
    for (level, plane) in ink.levels.iter().enumerate() {
        let (thresholds, scale) = (Thresholds::of(plane), 2_f32.powi(level as i32));
        for polarity in [Polarity::Dark, Polarity::Light] {
            let chains = link(thresholds.blobs(polarity));
            found.extend(chains.iter().filter_map(|c| c.band(scale, polarity)));
        }
    }
    found.sort_by(|a, b| b.width().total_cmp(&a.width()));
    let (mut bands, mut length) = (Vec::<Band>::new(), 0.0);
    for band in found {
        let repeats = |other: &Band| {
            band.polarity == other.polarity
                && band.cap > other.cap / 1.5
                && band.share_within(other) > 0.8
        };
        if length < PAGE_LENGTH && !bands.iter().any(repeats) {
            // Each also costs its margins.
            length += band.length() + 4.0;
            bands.push(band);
        }
    }
    bands
}
