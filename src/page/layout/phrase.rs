//! The first look at a page: whatever print is legible, in pieces that wide gaps part.

use rayon::prelude::*;

use super::chains::Band;
use crate::listing::scan;
use crate::page::centres;
use crate::page::course::Course;
use crate::page::ink::Ink;
use crate::page::network::{self, Frames, JUNK, SPACE};
use crate::page::statistics::{mean, median, quantile, share};
use crate::page::strip::{CAP, Cut, Strip};

/// Narrow letters are told apart better when they are widened.
const STRETCH: f32 = 1.1;
/// In heights of a capital: what is read beyond a band, for the punctuation that it has missed.
const MARGIN: f32 = 1.6;
/// In the usual distances from sign to sign: more than one space.
const WIDE_GAP: f32 = 2.6;

#[derive(Clone, Copy, Debug)]
pub struct Sign {
    pub character: char,
    /// Its centre, on the baseline.
    pub x: f32,
    pub y: f32,
    cap: f32,
    pub chance: f32,
    fixed: f32,
    follows_space: bool,
}

#[derive(Clone, Debug)]
pub struct Phrase {
    pub band: Band,
    pub signs: Vec<Sign>,
    pub text: String,
    pub contrast: f32,
    /// The chance that its pitch is fixed.
    pub fixed: f32,
    /// Whether it starts with a line number and a statement.
    pub is_head: bool,
}

impl Phrase {
    pub fn left(&self) -> f32 {
        self.band.span.start
    }

    pub fn right(&self) -> f32 {
        self.band.span.end
    }

    /// Its baseline at the left.
    pub fn y(&self) -> f32 {
        self.band.course.y_at(self.left())
    }

    /// The distances between signs with no space between them.
    pub fn steps(&self) -> impl Iterator<Item = f32> {
        steps(&self.signs)
    }

    pub fn is_prose(&self) -> bool {
        self.fixed < 0.5 && share(&self.signs, |sign| sign.character.is_lowercase()) > 0.5
    }

    /// `rest` is the phrase with all that follows it in its band.
    fn new(signs: &[Sign], rest: &[Sign], band: &Band, contrast: f32) -> Option<Self> {
        let cap = median(signs.iter().map(|sign| sign.cap));
        let feet: Vec<_> = signs.iter().map(|sign| (sign.x, sign.y)).collect();
        let fixed = mean(signs.iter().map(|sign| sign.fixed));
        let band = Band {
            course: Course::near(&feet, 6.0 * cap)?,
            span: signs.first()?.x - 0.4 * cap..signs.last()?.x + 0.4 * cap,
            cap,
            polarity: band.polarity,
        };
        let mut phrase = Self {
            band,
            signs: signs.to_vec(),
            text: spell(signs),
            contrast,
            fixed,
            is_head: false,
        };
        phrase.is_head = !phrase.is_prose() && scan::starts_line(&spell(rest));
        (mean(signs.iter().map(|sign| sign.chance)) > 0.55).then_some(phrase)
    }
}

fn steps(signs: &[Sign]) -> impl Iterator<Item = f32> {
    let neighbours = signs.windows(2).filter(|pair| !pair[1].follows_space);
    neighbours.map(|pair| pair[1].x - pair[0].x)
}

fn spell(signs: &[Sign]) -> String {
    let spaced =
        |sign: &Sign| (sign.follows_space.then_some(' ').into_iter()).chain([sign.character]);
    let text: String = signs.iter().flat_map(spaced).collect();
    text.trim_start().to_owned()
}

/// The phrases in a band. There are none if it is no row of print.
pub fn read(ink: &Ink, band: &Band) -> Vec<Phrase> {
    read_stretched(ink, band, STRETCH)
}

/// The likeliest text of a heading. Display faces are of any width, and may change size in
/// mid-row, so several cuts are tried.
pub fn read_heading(ink: &Ink, heading: &Phrase) -> String {
    let largest = quantile(heading.signs.iter().map(|sign| sign.cap), 0.9);
    let cuts = [heading.band.cap, largest]
        .into_iter()
        .flat_map(|cap| [1.0, 1.25, 1.5].map(|stretch| (cap, stretch)));
    let reading = |(cap, stretch)| {
        let band = Band {
            cap,
            ..heading.band.clone()
        };
        let phrases = read_stretched(ink, &band, stretch);
        let signs = || phrases.iter().flat_map(|phrase| &phrase.signs);
        let words: Vec<_> = phrases.iter().map(|phrase| phrase.text.as_str()).collect();
        let is_whole = signs().count() * 10 >= heading.signs.len() * 7;
        is_whole.then(|| (mean(signs().map(|sign| sign.chance)), words.join(" ")))
    };
    let best = cuts.filter_map(reading).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or_else(|| heading.text.clone(), |best| best.1)
}

fn read_stretched(ink: &Ink, band: &Band, stretch: f32) -> Vec<Phrase> {
    let cut = Cut {
        course: &band.course,
        span: band.span.start - MARGIN * band.cap..band.span.end + MARGIN * band.cap,
        cap: band.cap,
        stride: band.cap / CAP / stretch,
        polarity: band.polarity,
    };
    let strip = Strip::cut(ink, &cut);
    let contrast = strip.contrast();
    let frames = Frames::of(&strip.normalised(contrast));
    let inked = (frames.between(0.0, frames.width() as f32)).filter(|&sign| sign != SPACE);
    if share(inked, |sign| sign == JUNK) > 0.4 {
        return Vec::new();
    }
    let (mut signs, mut previous) = (Vec::new(), 0.0);
    for centre in centres::free(&frames) {
        let (look, x) = (frames.look(centre), cut.x_of(centre));
        let (sign, chance) = look.best();
        // The strip's edges cut through whatever stands beside the band.
        let is_whole =
            (cut.span.start + band.cap / 2.0..cut.span.end - band.cap / 2.0).contains(&x);
        let character = network::signs()[sign];
        if sign > JUNK && is_whole {
            signs.push(Sign {
                character,
                x,
                y: band.course.y_at(x) + look.drop * cut.rise(),
                cap: band.cap * look.size,
                chance,
                fixed: look.fixed,
                follows_space: frames.between(previous, centre).any(|sign| sign == SPACE),
            });
            previous = centre;
        }
    }
    let step = median(steps(&signs)).max(band.cap / 2.0);
    let mut start = 0;
    let phrase = |part: &[Sign]| {
        start += part.len();
        Phrase::new(part, &signs[start - part.len()..], band, contrast)
    };
    let parts = signs.chunk_by(|a, b| b.x - a.x < WIDE_GAP * step);
    parts.filter_map(phrase).collect()
}

/// The phrases in all bands, from the top down. Of two in one place, the longer is kept.
pub fn read_all(ink: &Ink, bands: &[Band]) -> Vec<Phrase> {
    let mut found: Vec<_> = bands.par_iter().flat_map_iter(|b| read(ink, b)).collect();
    let worth = |phrase: &Phrase| phrase.signs.iter().map(|sign| sign.chance).sum::<f32>();
    found.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    let mut phrases: Vec<Phrase> = Vec::new();
    for phrase in found {
        let repeats = |other: &Phrase| phrase.band.share_within(&other.band) > 0.6;
        if !phrases.iter().any(repeats) {
            phrases.push(phrase);
        }
    }
    phrases.sort_by(|a, b| a.y().total_cmp(&b.y()));
    phrases
}
