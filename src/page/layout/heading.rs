//! The heading above a column.

use super::column::Column;
use super::phrase::{Phrase, read_heading};
use crate::listing::plain_characters;
use crate::listing::scan::is_caption;
use crate::page::ink::Ink;
use crate::page::letter::Letter;
use crate::page::statistics::{mean, median};

/// Against other print, a heading is at least this large.
const LARGER: f32 = 1.15;
// In heights of a capital.
/// A caption is at most this far above its listing, and large print counts half at this distance.
const CLOSE: f32 = 7.0;
const FAR: f32 = 60.0;
const NARROWEST_LANE: f32 = 15.0;

const MOST_PARTS: usize = 4;
const LONGEST_TITLE: usize = 40;

#[derive(Clone, Debug)]
pub struct Heading {
    pub text: String,
    /// Whether it is like `Program 2`, and so surely starts one.
    pub is_caption: bool,
}

/// What a PDF says that a phrase is.
fn real_text(letters: &[Letter], phrase: &Phrase) -> Option<String> {
    let cap = phrase.band.cap;
    let (mut text, mut end) = (String::new(), f32::MAX);
    for letter in Letter::along(
        letters,
        &phrase.band.course,
        phrase.left() - cap..phrase.right(),
        cap,
    ) {
        text.extend((letter.left - end > 0.2 * cap).then_some(' '));
        text.push(letter.character);
        end = letter.right;
    }
    (text.len() * 2 > phrase.signs.len()).then(|| plain_characters(text.trim()))
}

fn is_words(phrase: &Phrase) -> bool {
    const CLEAR: f32 = 0.7;
    let letters = phrase.text.matches(char::is_alphabetic).count();
    let is_clear = mean(phrase.signs.iter().map(|sign| sign.chance)) > CLEAR;
    is_clear && !phrase.is_head && letters > (phrase.signs.len() / 2).max(2)
}

/// A caption just above the column, or else the largest print since the column before.
pub fn above(
    ink: &Ink,
    letters: &[Letter],
    column: &Column,
    columns: &[Column],
    phrases: &[Phrase],
) -> Option<Heading> {
    let read =
        |phrase: &Phrase| real_text(letters, phrase).unwrap_or_else(|| read_heading(ink, phrase));
    let (cap, top) = (column.print.cap, column.heads[0].y());
    let left = column.left_at(top);
    let lane = left - cap..column.right().max(left + NARROWEST_LANE * cap);
    let earlier = columns.iter().filter(|other| {
        other.heads.len() > 1
            && other.rows.end < top
            && other.left_at(top) < lane.end
            && other.right() > lane.start
    });
    let ceiling = earlier.map(|other| other.rows.end).fold(0.0, f32::max);
    let is_candidate = |phrase: &&Phrase| {
        (ceiling + cap..top - cap / 2.0).contains(&phrase.y())
            && phrase.left() < lane.end
            && phrase.right() > lane.start
            && is_words(phrase)
    };
    let candidates: Vec<_> = phrases.iter().filter(is_candidate).collect();
    let close = |phrase: &&&Phrase| top - phrase.y() < CLOSE * cap;
    let caption = (candidates.iter().rev().take_while(close))
        .find(|p| is_caption(&p.text) || p.band.cap > LARGER * cap && is_caption(&read(p)));
    // Large print counts for less, the farther up it is.
    let prominence = |p: &Phrase| p.band.cap / cap / (1.0 + (top - p.y()) / (FAR * cap));
    let prose = phrases
        .iter()
        .filter(|p| p.is_prose() && p.signs.len() > LONGEST_TITLE / 2);
    let usual = cap.max(median(prose.map(|p| p.band.cap)).min(2.0 * cap));
    let large = candidates
        .iter()
        .filter(|p| p.band.cap > LARGER * usual && p.signs.len() <= LONGEST_TITLE);
    let chosen =
        caption.or_else(|| large.max_by(|a, b| prominence(a).total_cmp(&prominence(b))))?;
    let is_part = |phrase: &&&Phrase| {
        let rows_apart = (phrase.y() - chosen.y()).abs() / chosen.band.cap;
        let is_alike = (phrase.band.cap / chosen.band.cap).ln().abs() < 0.12;
        rows_apart < 0.5 || caption.is_none() && is_alike && rows_apart < 2.0
    };
    let mut parts: Vec<_> = candidates.iter().filter(is_part).collect();
    let row = |phrase: &Phrase| ((phrase.y() - chosen.y()) / chosen.band.cap).round();
    parts.sort_by(|a, b| (row(a).total_cmp(&row(b))).then(a.left().total_cmp(&b.left())));
    parts.truncate(MOST_PARTS);
    let words: Vec<_> = parts.iter().map(|part| read(part)).collect();
    Some(Heading {
        text: words
            .join(" ")
            .replace(|c: char| !c.is_ascii() && !c.is_alphabetic(), ""),
        is_caption: caption.is_some(),
    })
}
