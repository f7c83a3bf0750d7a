//! Finding the listings on a page.
//!
//! `chains` proposes rows from the page's `blobs`, and `phrase` keeps those that the network can
//! read. Numbered ones make a `column`, and each of its `tracks` is then read with care as a `row`.

mod blobs;
mod chains;
mod column;
mod heading;
mod phrase;
mod print;
mod row;
mod skew;
mod slopes;
mod tracks;
mod upright;

use rayon::prelude::*;

pub use heading::Heading;
pub use row::Row;

use super::decode::Picture;
use super::error::Cause;
use super::ink::Ink;
use tracks::Track;

/// A page with more rows of prose than this has an article on it.
const PARAGRAPH: usize = 8;
/// A phrase of more signs than the first is words, and of more than the second a row of prose.
const WORDS: usize = 8;
const ROW_OF_PROSE: usize = 15;

/// One column of listing, as rows.
pub struct Block {
    pub heading: Option<Heading>,
    pub rows: Vec<Row>,
    /// The height of a capital, in pixels.
    pub cap: f32,
    pub is_fixed: bool,
    pub is_among_prose: bool,
}

/// The blocks of a page in the order of reading, or why there are none.
pub fn blocks(picture: Picture) -> Result<Vec<Block>, Cause> {
    let Picture {
        grey,
        letters,
        to_page,
    } = picture;
    let ink = Ink::of(&grey, to_page);
    drop(grey);
    if is_blank(&ink) {
        return Err(Cause::Blank);
    }
    let view = upright::view(ink);
    let letters = letters.into_iter().filter(|_| view.is_unmoved);
    let letters: Vec<_> = letters
        .map(|letter| letter.scaled(view.ink.scale))
        .collect();
    let phrases = phrase::read_all(&view.ink, &view.bands);
    let columns = column::columns(&phrases);
    if columns.is_empty() {
        let has_words = phrases
            .iter()
            .filter(|phrase| phrase.signs.len() > WORDS)
            .count()
            > 1;
        return Err(if has_words {
            Cause::NoListing
        } else {
            Cause::Illegible
        });
    }
    let prose = phrases
        .iter()
        .filter(|phrase| phrase.is_prose() && phrase.signs.len() > ROW_OF_PROSE)
        .count();
    let block = |column: &column::Column| {
        let tracks = tracks::tracks(column, &columns, &phrases);
        let read = |track: &Track| row::read(&view.ink, track, column.print, &letters);
        Block {
            heading: heading::above(&view.ink, &letters, column, &columns, &phrases),
            rows: tracks.par_iter().filter_map(read).collect(),
            cap: column.print.cap,
            is_fixed: column.print.is_fixed,
            is_among_prose: prose > PARAGRAPH,
        }
    };
    Ok(columns.iter().map(block).collect())
}

fn is_blank(ink: &Ink) -> bool {
    const VISIBLE: i16 = 40;
    const SPECKS: usize = 30;
    let marks = ink.levels[0]
        .values
        .iter()
        .filter(|ink| ink.abs() > VISIBLE);
    marks.take(SPECKS).count() < SPECKS
}
