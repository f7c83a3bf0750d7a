//! A column's margins. Checksums at the right are known by their form, or by standing one below
//! another.

use super::head::{Head, Heads};
use super::piece::{Piece, words};
use super::wrap::NEXT_TO;
use crate::listing::scan::{Cost, Margin};
use crate::page::cell::Cell;
use crate::page::statistics::{median, share};

/// Where a checksum starts in a row, and where its own characters do and end.
type Suffix = (usize, std::ops::Range<usize>);

/// What goes before and after a checksum's digits.
const FORMS: [(&str, &str, Margin); 3] = [
    (":rem", "", Margin::Remark),
    ("<", ">", Margin::Angles),
    (":REM*", "", Margin::Remark),
];

/// The most that one sign of a form costs, and a sign that is no digit where one should be.
const BLOTTED: Cost = 7.0;
const NO_DIGIT: Cost = 4.0;
/// What a form may cost and still be recognised.
const FOR_EACH_SIGN: Cost = 2.2;

fn cost(cells: &[Cell], text: &str) -> Cost {
    const TWIN: Cost = 2.5;
    let sign = |(cell, sign): (&Cell, char)| {
        let twin = match sign {
            '<' => '(',
            '>' => ')',
            _ => sign.to_ascii_uppercase(),
        };
        let other = cell.glyph.cost(twin) + TWIN;
        cell.glyph.cost(sign).min(other).min(BLOTTED)
    };
    cells.iter().zip(text.chars()).map(sign).sum()
}

fn by_form(cells: &[Cell], before: &str, after: &str) -> Option<Suffix> {
    const LONGEST: usize = 3;
    let end = cells.len().checked_sub(after.len())?;
    let reading = |(length, gap): (usize, usize)| {
        let digits = end.checked_sub(length)?..end;
        let start = digits.start.checked_sub(gap + before.len())?;
        let unlike = cells[digits.clone()]
            .iter()
            .filter(|c| !c.may_be_digit())
            .count();
        let is_clear = |cell: &Cell| !cell.sign().is_alphanumeric();
        let is_parted = cells[digits.start - gap..digits.start].iter().all(is_clear)
            && !cells[digits.start].is_blank();
        let cost =
            cost(&cells[start..], before) + cost(&cells[end..], after) + NO_DIGIT * unlike as Cost;
        // `X(123)` may end a line too, but not after a gap.
        let is_set_off = start == 0 || cells[start - 1].is_blank();
        let limit = FOR_EACH_SIGN * (before.len() + after.len()) as Cost
            + if is_set_off { FOR_EACH_SIGN } else { 0.0 };
        (is_parted && cost < limit).then_some((cost, (start, digits)))
    };
    let shapes = (1..=LONGEST).flat_map(|length| (0..3).map(move |gap| (length, gap)));
    let best = shapes
        .filter_map(reading)
        .min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|best| best.1)
}

/// The last word of a row, if it is short and a gap sets it off.
fn set_off(piece: &Piece, gap: usize) -> Option<Suffix> {
    const LONGEST: usize = 6;
    let words = words(&piece.cells, gap);
    let word = words.last()?.clone();
    let before = words.len().checked_sub(2).map(|at| words[at].end - 1);
    let is_item = before.is_some_and(|at| piece.cells[at].sign() == ',');
    let letters = piece.cells[word.clone()]
        .iter()
        .filter(|cell| cell.sign().is_ascii_alphanumeric());
    (word.len() <= LONGEST && letters.count() + 1 >= word.len().max(3) && !is_item)
        .then_some((word.start, word))
}

fn by_place(pieces: &[Piece], lines: usize) -> Option<(Vec<Option<Suffix>>, Option<Margin>)> {
    let apart: Vec<_> = (pieces.iter())
        .filter_map(|piece| Some((piece, set_off(piece, 2).filter(|word| word.0 > 0)?)))
        .collect();
    let end = median(apart.iter().map(|(piece, _)| piece.end()));
    let aligned: Vec<_> = apart
        .iter()
        .filter(|(p, _)| (p.end() - end).abs() < NEXT_TO)
        .collect();
    if aligned.len() < (lines * 2).div_ceil(5).max(2) {
        return None;
    }
    let is_two_letters = |(piece, (_, word)): &&(&Piece, Suffix)| {
        word.len() == 2 && piece.cells[word.start].sign().is_alphabetic()
    };
    let margin = (share(aligned.iter().copied(), |p| is_two_letters(&p)) > 0.6)
        .then_some(Margin::LettersAfter);
    let start = median(
        aligned
            .iter()
            .map(|(piece, word)| piece.cells[word.0].place),
    );
    let in_margin = |piece: &Piece| {
        // The edge of a box may follow the checksum.
        let mut words = words(&piece.cells, 1).into_iter();
        let word = words.find(|word| piece.cells[word.start].place > start - NEXT_TO)?;
        Some((word.start, word))
    };
    Some((pieces.iter().map(in_margin).collect(), margin))
}

/// Moves the checksums of a column with so many `lines` out of its rows, and says of what kind
/// they look.
pub fn part_right(pieces: &mut [Piece], lines: usize) -> Option<Margin> {
    let formed = FORMS.into_iter().map(|(before, after, margin)| {
        let suffixes = pieces
            .iter()
            .map(|piece| by_form(&piece.cells, before, after));
        (suffixes.collect::<Vec<_>>(), Some(margin))
    });
    let count = |found: &(Vec<Option<Suffix>>, _)| found.0.iter().flatten().count();
    let formed = formed
        .max_by_key(count)
        .filter(|found| count(found) * 5 >= lines.max(1) * 2);
    let (suffixes, margin) = formed.or_else(|| by_place(pieces, lines))?;
    for (piece, suffix) in pieces.iter_mut().zip(suffixes) {
        if let Some((start, code)) = suffix {
            piece.code = piece.cells[code].to_vec();
            piece.cut_at(start);
        }
    }
    margin
}

/// Takes the lean out of a column's places, and clears what is left of its rows' starts.
pub fn clear_left(pieces: &mut [Piece], heads: &Heads) {
    const APART: usize = 5;
    const NEIGHBOURS: usize = 5;
    struct Start {
        y: f32,
        place: f32,
        digits: usize,
    }
    let start = |(piece, head): (&Piece, &Option<Head>)| {
        head.as_ref().map(|head| Start {
            y: piece.y,
            place: piece.cells[head.code.start].place,
            digits: head.number.len(),
        })
    };
    let starts: Vec<_> = pieces.iter().zip(&heads.rows).filter_map(start).collect();
    let later = starts.iter().skip(APART.min(starts.len() / 2).max(1));
    // Numbers may be set flush right, so only those of one length are in line.
    let alike = (starts.iter().zip(later)).filter(|(a, b)| a.digits == b.digits && b.y - a.y > 1.0);
    let lean = median(alike.map(|(a, b)| (b.place - a.place) / (b.y - a.y)));
    for piece in pieces {
        let at = starts.partition_point(|start| start.y < piece.y);
        let near = &starts[at.saturating_sub(NEIGHBOURS)..starts.len().min(at + NEIGHBOURS)];
        let places = near.iter().map(|start| start.place - lean * start.y);
        for cell in &mut piece.cells {
            cell.place -= lean * piece.y;
        }
        piece.clear_margin(places.reduce(f32::min).unwrap_or(f32::MIN) - 0.6);
    }
}
