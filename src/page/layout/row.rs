//! One row of a listing, read with care: a cell for each character, with its alternatives.

use std::ops::RangeInclusive;

use image::GrayImage;

use super::print::{PROPORTIONAL, Print};
use super::tracks::Track;
use crate::listing::plain_characters;
use crate::listing::scan::{Cost, Glyph, NOTHING};
use crate::page::cell::{Cell, Shape};
use crate::page::centres;
use crate::page::excerpt::{self, Outline};
use crate::page::ink::Ink;
use crate::page::letter::Letter;
use crate::page::network::{self, Frames, JUNK, Look, SPACE};
use crate::page::statistics::{mean, median, share};
use crate::page::strip::{CAP, Cut, HEIGHT, PITCH, Strip};

/// Proportional type is widened by this, so that its narrow signs fill a frame.
const STRETCH: f32 = 1.45;

const LONG_RUN: usize = 6;
const MISCOUNTED: Cost = 1.0;
/// Against a stroke, ink is at least this dark.
const FAINT: f32 = 0.25;
/// Ink within a row of a listing is seldom junk, even if it looks the same upside down.
const WITHIN_A_ROW: Cost = 3.0;

pub struct Row {
    /// From the first sign to the last.
    pub cells: Vec<Cell>,
    /// Its baseline on the page, in heights of a capital.
    pub y: f32,
    /// Whether it is in the column's own print, and not a heading or a drawing beside it.
    pub is_alike: bool,
    pub picture: GrayImage,
    pub outline: Outline,
}

/// Nothing if the row is blank.
pub fn read(ink: &Ink, track: &Track, print: Print, letters: &[Letter]) -> Option<Row> {
    let cut = Cut {
        course: &track.course,
        span: track.span.clone(),
        cap: print.cap,
        stride: match print.is_fixed {
            true => print.pitch / PITCH,
            false => print.cap / CAP / STRETCH,
        },
        polarity: print.polarity,
    };
    let mut strip = Strip::cut(ink, &cut).normalised(track.contrast);
    let has_ink = |column: &[f32; HEIGHT]| column.iter().any(|&ink| ink > FAINT);
    strip
        .0
        .truncate(strip.0.iter().rposition(has_ink)? + 2 * PITCH as usize);
    let frames = Frames::of(&strip);
    let centres = match print.is_fixed {
        true => centres::fixed(&frames),
        false => centres::free_with_spaces(&frames),
    };
    let seen = |&x: &f32| cell_at(&frames, x, &cut, print);
    let (mut cells, mut looks): (Vec<_>, Vec<_>) = centres.iter().map(seen).unzip();
    let end = start_of_drawing(&looks).unwrap_or(looks.len());
    cells.truncate(end);
    looks.truncate(end);
    if !print.is_fixed {
        // With no pitch, a long run of one sign cannot be counted.
        let runs = cells.chunk_by_mut(|a, b| a.sign() == b.sign());
        for run in runs.filter(|run| run.len() >= LONG_RUN && !run[0].is_blank()) {
            run[0].glyph.add(NOTHING, MISCOUNTED);
        }
        for (cell, &x) in cells.iter_mut().zip(&centres) {
            let cost = cost_of_absence(cell, frames.centre(x as usize));
            cell.glyph.add(NOTHING, cost);
        }
    }
    let is_alike = is_alike(&looks, print);
    let mut cells = from_letters(letters, &cut, print, &cells).unwrap_or(cells);
    cells.truncate(cells.iter().rposition(|cell| !cell.is_blank())? + 1);
    cells.drain(..cells.iter().position(|cell| !cell.is_blank())?);
    let span =
        (cells.first()?.place - 1.0) * print.pitch..(cells.last()?.place + 1.0) * print.pitch;
    Some(Row {
        outline: excerpt::outline(&track.course, span, print.cap, ink.to_page),
        cells,
        y: track.course.y_at(track.span.start) / print.cap,
        is_alike,
        picture: picture(&strip),
    })
}

fn cell_at(frames: &Frames, x: f32, cut: &Cut, print: Print) -> (Cell, Look) {
    let look = frames.look(x);
    let cost = |(sign, log): (usize, &f32)| -log + if sign == JUNK { WITHIN_A_ROW } else { 0.0 };
    let costs = look.signs.iter().enumerate().map(cost);
    let marks = std::array::from_fn(|mark| -look.marks[mark]);
    let cell = Cell {
        glyph: Glyph::new(network::signs().iter().copied().zip(costs), marks),
        place: cut.x_of(x) / print.pitch,
        shape: (look.best().0 != SPACE).then(|| Shape::new(&frames.features(x))),
    };
    (cell, look)
}

/// With no pitch to count by, a sign may have been seen where there is none, the more so the
/// fainter its `centre` is.
fn cost_of_absence(cell: &Cell, centre: f32) -> Cost {
    const WITH_NO_CENTRE: Cost = 3.0;
    const WITH_A_CLEAR_ONE: Cost = 9.0;
    let centre = if cell.is_blank() { 0.5 } else { centre };
    WITH_NO_CENTRE + (WITH_A_CLEAR_ONE - WITH_NO_CENTRE) * centre
}

fn is_alike(looks: &[Look], print: Print) -> bool {
    const SIZES: RangeInclusive<f32> = 0.82..=1.22;
    const OFF_THE_BASELINE: f32 = 3.5;
    const ENOUGH_TO_JUDGE: usize = 5;
    let signs = || looks.iter().filter(|look| look.best().0 != SPACE);
    let is_other_face = print.is_fixed
        && signs().count() >= ENOUGH_TO_JUDGE
        && mean(signs().map(|look| look.fixed)) < PROPORTIONAL;
    SIZES.contains(&median(signs().map(|look| look.size)))
        && median(signs().map(|look| look.drop)).abs() < OFF_THE_BASELINE
        && share(signs(), |look| look.best().0 == JUNK) < 0.5
        && !is_other_face
}

/// Where junk begins beyond a gap: the row has run into a picture beside it.
fn start_of_drawing(looks: &[Look]) -> Option<usize> {
    const GAP: usize = 2;
    const AHEAD: usize = 8;
    let is_blank = |look: &Look| look.best().0 == SPACE;
    let first = looks.iter().position(|look| !is_blank(look))?;
    (first + GAP..looks.len()).find(|&at| {
        let mut gaps = looks[at..].windows(GAP);
        let length = gaps.position(|gap| gap.iter().all(is_blank));
        let patch = looks[at..].iter().take(length.unwrap_or(usize::MAX));
        let signs = patch.filter(|look| !is_blank(look)).take(AHEAD);
        looks[at - GAP..at].iter().all(is_blank)
            && !is_blank(&looks[at])
            && share(signs, |look| look.best().0 == JUNK) > 0.3
    })
}

/// The cells of a row of real text, unless the PDF names its glyphs wrongly or not at all.
fn from_letters(letters: &[Letter], cut: &Cut, print: Print, seen: &[Cell]) -> Option<Vec<Cell>> {
    let letters = Letter::along(letters, cut.course, cut.span.clone(), print.cap);
    let (mut cells, mut end, mut agreed) = (Vec::new(), letters.first()?.left, 0);
    for letter in letters {
        let place = letter.left.midpoint(letter.right) / print.pitch;
        let room = (letter.left - end) / print.pitch;
        // A proportional space is less than half as wide as the usual sign.
        let spaces = (room / if print.is_fixed { 1.0 } else { 0.45 }).round() as usize;
        let space = |n| Cell::known(Glyph::certain(' '), place - n as f32);
        cells.extend((1..=spaces).rev().map(space));
        let off = |cell: &&Cell| (cell.place - place).abs();
        let nearest = seen.iter().min_by(|a, b| off(a).total_cmp(&off(b)))?;
        for sign in plain_characters(&letter.character.to_string()).chars() {
            agreed += usize::from(sign != ' ' && nearest.glyph.may_be(sign));
            cells.push(Cell::known(nearest.glyph.known_as(sign), place));
        }
        end = letter.right;
    }
    (agreed * 3 >= seen.iter().filter(|cell| !cell.is_blank()).count() * 2).then_some(cells)
}

fn picture(strip: &Strip) -> GrayImage {
    const INK: f32 = 225.0;
    GrayImage::from_fn(strip.0.len() as u32, HEIGHT as u32, |x, y| {
        [!((strip.0[x as usize][y as usize] * INK) as u8)].into()
    })
}
