//! The character generator ROMs, made at compile time from the text art in `roms-free/`.

use crate::model::Family;

/// Eight rows of pixels, top first; bit 7 is the leftmost.
type Glyph = [u8; GLYPH_ROWS];
/// The glyphs of screen codes $00 to $7F. The other half of a set is the same in reverse.
type Set = [Glyph; SET_GLYPHS];

const GLYPH_ROWS: usize = 8;
const SET_GLYPHS: usize = 128;

const FIRST_LETTER: usize = 0x01;
const LAST_LETTER: usize = 0x1A;
/// How far the capitals move in the second set, to make room for the small letters.
const CAPITALS_OFFSET: usize = 0x40;

const UPPER_ART: &str = include_str!("../../../roms-free/font.txt");
const LOWER_ART: &str = include_str!("../../../roms-free/font-lower.txt");
const THIN_UPPER_ART: &str = include_str!("../../../roms-free/font-thin.txt");
const THIN_LOWER_ART: &str = include_str!("../../../roms-free/font-thin-lower.txt");
const PET_ART: &str = include_str!("../../../roms-free/font-pet.txt");
const MOST_GLYPHS_SIDE_BY_SIDE: usize = 8;

const BOLD_UPPER: Set = draw([[0; GLYPH_ROWS]; SET_GLYPHS], UPPER_ART);
const BOLD_LOWER: Set = second_set(BOLD_UPPER);
const THIN_UPPER: Set = draw(BOLD_UPPER, THIN_UPPER_ART);
const THIN_LOWER: Set = draw(second_set(THIN_UPPER), THIN_LOWER_ART);

static C64_ROM: [Set; 4] = with_reverse(BOLD_UPPER, BOLD_LOWER);
static VIC20_ROM: [Set; 4] = with_reverse(THIN_UPPER, THIN_LOWER);
static PET_ROM: [Set; 2] = [draw(THIN_UPPER, PET_ART), draw(THIN_LOWER, PET_ART)];

/// Both character sets. Each is followed by its reverse, except on the PET, whose hardware reverses.
pub fn character_rom(family: Family) -> &'static [u8] {
    let sets: &[Set] = match family {
        Family::C64 => &C64_ROM,
        Family::Vic20 => &VIC20_ROM,
        Family::Pet => &PET_ROM,
    };
    sets.as_flattened().as_flattened()
}

const fn with_reverse(upper: Set, lower: Set) -> [Set; 4] {
    [upper, reversed(upper), lower, reversed(lower)]
}

const fn reversed(mut set: Set) -> Set {
    let mut code = 0;
    while code < SET_GLYPHS {
        set[code] = (!u64::from_be_bytes(set[code])).to_be_bytes();
        code += 1;
    }
    set
}

const fn second_set(first: Set) -> Set {
    draw(move_capitals(first), LOWER_ART)
}

const fn move_capitals(mut set: Set) -> Set {
    let mut code = FIRST_LETTER;
    while code <= LAST_LETTER {
        set[code + CAPITALS_OFFSET] = set[code];
        code += 1;
    }
    set
}

/// Draws the glyphs of `art` over `set`. A slip in the art stops the build.
const fn draw(mut set: Set, art: &str) -> Set {
    let mut art = art.as_bytes();
    while !art.is_empty() {
        let caption = next_line(&mut art);
        if !matches!(caption, [b'$', ..]) {
            assert!(
                matches!(caption, [] | [b';', ..]),
                "font: a row belongs to no caption"
            );
            continue;
        }
        let (codes, count) = caption_codes(caption);
        let mut row = 0;
        while row < GLYPH_ROWS {
            let mut pixels = next_line(&mut art);
            let mut glyph = 0;
            while glyph < count {
                set[codes[glyph]][row] = next_eight_pixels(&mut pixels);
                glyph += 1;
            }
            assert!(pixels.is_empty(), "font: a row is too long");
            row += 1;
        }
    }
    set
}

const fn next_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let mut length = 0;
    while length < text.len() {
        length += 1;
        if text[length - 1] == b'\n' {
            break;
        }
    }
    let (line, rest) = text.split_at(length);
    *text = rest;
    line.trim_ascii()
}

/// The screen codes that a caption names as `$xx`, and how many they are.
const fn caption_codes(mut caption: &[u8]) -> ([usize; MOST_GLYPHS_SIDE_BY_SIDE], usize) {
    let mut codes = [0; MOST_GLYPHS_SIDE_BY_SIDE];
    let mut count = 0;
    while let [first, rest @ ..] = caption {
        if let (b'$', [high, low, ..]) = (*first, rest) {
            codes[count] = hex_digit(*high) * 16 + hex_digit(*low);
            count += 1;
        }
        caption = rest;
    }
    (codes, count)
}

const fn hex_digit(digit: u8) -> usize {
    (digit as char)
        .to_digit(16)
        .expect("font: a caption's `$` needs two hex digits") as usize
}

const fn next_eight_pixels(row: &mut &[u8]) -> u8 {
    let (pixels, rest) = row
        .trim_ascii_start()
        .split_first_chunk::<8>()
        .expect("font: a row is too short");
    *row = rest;
    let mut bits = 0;
    let mut column = 0;
    while column < pixels.len() {
        assert!(
            matches!(pixels[column], b'#' | b'.'),
            "font: a pixel is neither `#` nor `.`"
        );
        bits = bits << 1 | (pixels[column] == b'#') as u8;
        column += 1;
    }
    bits
}

#[cfg(test)]
mod tests;
