//! The character generator ROM, made at compile time from the text art in `roms-free/`.

/// Eight rows of pixels, top first; bit 7 is the leftmost.
type Glyph = [u8; GLYPH_ROWS];
/// The glyphs of screen codes $00 to $7F. The other half of a set is the same in reverse.
type Set = [Glyph; SET_GLYPHS];

const GLYPH_ROWS: usize = 8;
const SET_GLYPHS: usize = 128;
const HALF_SET_BYTES: usize = SET_GLYPHS * GLYPH_ROWS;
const ROM_BYTES: usize = 4 * HALF_SET_BYTES;

const FIRST_LETTER: usize = 0x01;
const LAST_LETTER: usize = 0x1A;
/// How far the capitals move in the second set, to make room for the small letters.
const CAPITALS_OFFSET: usize = 0x40;

const UPPER_ART: &str = include_str!("../../roms-free/font.txt");
const LOWER_ART: &str = include_str!("../../roms-free/font-lower.txt");
const MOST_GLYPHS_SIDE_BY_SIDE: usize = 8;

static ROM: [u8; ROM_BYTES] = build_rom();

/// Both character sets, each followed by its reverse, as the VIC-II reads them.
pub fn character_rom() -> [u8; ROM_BYTES] {
    ROM
}

const fn build_rom() -> [u8; ROM_BYTES] {
    let upper = draw([[0; GLYPH_ROWS]; SET_GLYPHS], UPPER_ART);
    let lower = draw(move_capitals(upper), LOWER_ART);
    let mut rom = [0; ROM_BYTES];
    let mut offset = 0;
    while offset < HALF_SET_BYTES {
        let (code, row) = (offset / GLYPH_ROWS, offset % GLYPH_ROWS);
        rom[offset] = upper[code][row];
        rom[offset + HALF_SET_BYTES] = !upper[code][row];
        rom[offset + 2 * HALF_SET_BYTES] = lower[code][row];
        rom[offset + 3 * HALF_SET_BYTES] = !lower[code][row];
        offset += 1;
    }
    rom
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
mod tests {
    use super::*;

    const SECOND_SET: usize = 256;
    const SPACE: usize = 0x20;
    const SHIFTED_SPACE: usize = 0x60;
    /// Where a line meets the edge of its cell.
    const LINE_END: u8 = 0b0001_1000;

    fn glyph(index: usize) -> Glyph {
        character_rom().as_chunks().0[index]
    }

    fn bits(index: usize) -> u64 {
        u64::from_be_bytes(glyph(index))
    }

    /// The pixels along the top, right, bottom and left edges.
    fn edges(code: usize) -> [u8; 4] {
        let rows = glyph(code);
        let column = |bit: u8| rows.iter().fold(0, |all, row| all << 1 | row >> bit & 1);
        [rows[0], column(0), rows[7], column(7)]
    }

    #[test]
    fn only_the_spaces_are_blank() {
        for set in [0, SECOND_SET] {
            let blank: Vec<_> = (0..SET_GLYPHS).filter(|c| bits(set + c) == 0).collect();
            assert_eq!(blank, [SPACE, SHIFTED_SPACE]);
        }
    }

    #[test]
    fn the_second_half_of_each_set_is_the_first_in_reverse() {
        for code in (0..SET_GLYPHS).flat_map(|code| [code, code + SECOND_SET]) {
            assert_eq!(bits(code + SET_GLYPHS), !bits(code));
        }
    }

    #[test]
    fn the_second_set_has_the_capitals_on_shift() {
        for code in FIRST_LETTER..=LAST_LETTER {
            assert_eq!(glyph(SECOND_SET + CAPITALS_OFFSET + code), glyph(code));
        }
    }

    #[test]
    fn letters_digits_and_punctuation_stand_apart_and_differ_clearly() {
        let text = (0..0x40).chain(0x41..=0x5A).map(|code| SECOND_SET + code);
        for one in text.clone() {
            assert_eq!(edges(one)[3], 0, "{one:#x} touches its left neighbour");
            for other in text.clone().filter(|&other| other > one) {
                let difference = (bits(one) ^ bits(other)).count_ones();
                assert!(difference >= 2, "{one:#x} looks like {other:#x}");
            }
        }
    }

    #[test]
    fn lines_corners_tees_and_arcs_join() {
        let arms = [
            (0x40, "RL"),
            (0x43, "RL"),
            (0x42, "UD"),
            (0x5D, "UD"),
            (0x5B, "URDL"),
            (0x6B, "URD"),
            (0x73, "UDL"),
            (0x71, "URL"),
            (0x72, "RDL"),
            (0x70, "RD"),
            (0x6E, "DL"),
            (0x6D, "UR"),
            (0x7D, "UL"),
            (0x55, "RD"),
            (0x49, "DL"),
            (0x4A, "UR"),
            (0x4B, "UL"),
        ];
        for (code, arms) in arms {
            let ends = ['U', 'R', 'D', 'L'].map(|arm| LINE_END * u8::from(arms.contains(arm)));
            assert_eq!(edges(code), ends, "{code:#x}");
        }
    }

    #[test]
    fn the_maze_diagonals_meet_at_the_corners() {
        assert_eq!(edges(0x4D), [0xC0, 0x03, 0x03, 0xC0]);
        assert_eq!(edges(0x4E), [0x03, 0xC0, 0xC0, 0x03]);
        assert_eq!(bits(0x56), bits(0x4D) | bits(0x4E));
    }

    #[test]
    fn frame_corners_are_made_of_the_edge_bars() {
        let [top, right, bottom, left] = [0x77, 0x6A, 0x6F, 0x74].map(bits);
        assert_eq!(
            [0x4F, 0x50, 0x4C, 0x7A].map(bits),
            [top | left, top | right, bottom | left, bottom | right]
        );
    }

    #[test]
    fn bars_grow_a_row_at_a_time() {
        let bars = [0x64, 0x6F, 0x79, 0x62, 0xF8, 0xF7, 0xE3, 0xA0];
        for (code, height) in bars.into_iter().zip(1..) {
            assert_eq!(bits(code), u64::MAX >> (64 - 8 * height), "{code:#x}");
        }
    }

    #[test]
    fn the_four_squares_tile_the_cell() {
        let [top_left, top_right, bottom_left, bottom_right] = [0x7E, 0x7C, 0x7B, 0x6C].map(bits);
        assert_eq!(top_left | bottom_left, bits(0x61));
        assert_eq!(bottom_left | bottom_right, bits(0x62));
        assert_eq!(top_left | bottom_right, bits(0x7F));
        assert_eq!(top_right | bottom_left, !bits(0x7F));
    }
}
