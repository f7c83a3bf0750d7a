//! The overlay's own font, for Latin and Cyrillic. An accented letter is drawn from its parts.
//!
//! `font.txt` has bands of glyphs. Over each glyph stand the characters that share it, or a code
//! point in hexadecimal.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

use unicode_normalization::char::decompose_canonical;

/// A character's cell, in pixels.
pub const WIDTH: usize = 6;
pub const HEIGHT: usize = 12;

const GLYPH_HEIGHT: usize = 9;
/// The rows above the capitals, for their accents.
const HEADROOM: usize = HEIGHT - GLYPH_HEIGHT;
/// An accent takes the top rows of its glyph, and needs a clear row below it.
const ACCENT_HEIGHT: usize = 2;
/// The block that has all of the font's. Unicode's whole table of marks would weigh on the web site.
const ACCENTS: RangeInclusive<char> = '\u{300}'..='\u{36f}';

/// Rows from the top, with the leftmost pixel in the lowest bit.
type Glyph = [u8; GLYPH_HEIGHT];

static GLYPHS: LazyLock<HashMap<char, Glyph>> = LazyLock::new(|| {
    let mut glyphs = HashMap::from([(' ', Glyph::default())]);
    let rows: Vec<Vec<&str>> = (include_str!("font.txt").lines())
        .filter(|row| !row.is_empty())
        .map(|row| row.split_whitespace().collect())
        .collect();
    for band in rows.chunks(1 + GLYPH_HEIGHT) {
        for (column, name) in band[0].iter().enumerate() {
            let bits = |art: &str| {
                art.bytes()
                    .rfold(0, |bits, dot| bits << 1 | u8::from(dot == b'#'))
            };
            let glyph = std::array::from_fn(|row| bits(band[1 + row][column]));
            glyphs.extend(
                characters(name)
                    .into_iter()
                    .map(|character| (character, glyph)),
            );
        }
    }
    glyphs
});

fn characters(name: &str) -> Vec<char> {
    match u32::from_str_radix(name, 16) {
        Ok(code_point) if name.len() > 1 => char::from_u32(code_point).into_iter().collect(),
        _ => name.chars().collect(),
    }
}

/// The rows of a character's cell, with the leftmost pixel in the lowest bit. A box if it has none.
pub fn cell(character: char) -> [u8; HEIGHT] {
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let base = match parts[..] {
        ['i' | 'і', _, ..] => 'ı',
        [base, ..] if GLYPHS.contains_key(&base) && !ACCENTS.contains(&base) => base,
        _ => char::REPLACEMENT_CHARACTER,
    };
    let letter = GLYPHS[&base];
    let mut cell = [0; HEIGHT];
    cell[HEADROOM..].copy_from_slice(&letter);
    let top = HEADROOM
        + letter
            .iter()
            .take(ACCENT_HEIGHT)
            .take_while(|&&row| row == 0)
            .count();
    for mark in parts[1..].iter().filter_map(|mark| GLYPHS.get(mark)) {
        let is_above = mark[..ACCENT_HEIGHT] != [0; ACCENT_HEIGHT];
        let first_row = if is_above {
            top - 1 - ACCENT_HEIGHT
        } else {
            HEADROOM
        };
        for (row, bits) in cell[first_row..].iter_mut().zip(mark) {
            *row |= bits;
        }
    }
    cell
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn no_two_characters_of_an_alphabet_look_alike_or_missing() {
        let latin = (' '..='~')
            .chain('À'..='ÿ')
            .chain("£↑←π…ŁłŠšŽžĄąŐő".chars());
        let russian = ('А'..='я').chain(['Ё', 'ё']);
        for alphabet in [Vec::from_iter(latin), Vec::from_iter(russian)] {
            let mut seen = HashSet::from([cell('日')]);
            for character in alphabet {
                assert!(seen.insert(cell(character)), "{character}");
            }
        }
    }
}
