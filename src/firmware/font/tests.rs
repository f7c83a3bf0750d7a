use super::*;

const SECOND_SET: usize = 256;
const SPACE: usize = 0x20;
const SHIFTED_SPACE: usize = 0x60;
const POUND: usize = 0x1C;

#[derive(Clone, Copy, Debug)]
struct Font(Family);

const BOLD: Font = Font(Family::C64);
const THIN: Font = Font(Family::Vic20);

impl Font {
    fn glyph(self, index: usize) -> Glyph {
        character_rom(self.0).as_chunks().0[index]
    }

    fn bits(self, index: usize) -> u64 {
        u64::from_be_bytes(self.glyph(index))
    }

    /// The pixels along the top, right, bottom and left edges.
    fn edges(self, code: usize) -> [u8; 4] {
        let rows = self.glyph(code);
        let column = |bit: u8| rows.iter().fold(0, |all, row| all << 1 | row >> bit & 1);
        [rows[0], column(0), rows[7], column(7)]
    }
}

#[test]
fn only_the_spaces_are_blank() {
    for (font, set) in [(BOLD, 0), (BOLD, SECOND_SET), (THIN, 0), (THIN, SECOND_SET)] {
        let blank: Vec<_> = (0..SET_GLYPHS)
            .filter(|c| font.bits(set + c) == 0)
            .collect();
        assert_eq!(blank, [SPACE, SHIFTED_SPACE]);
    }
}

#[test]
fn the_second_half_of_each_set_is_the_first_in_reverse() {
    for font in [BOLD, THIN] {
        for code in (0..SET_GLYPHS).flat_map(|code| [code, code + SECOND_SET]) {
            assert_eq!(font.bits(code + SET_GLYPHS), !font.bits(code));
        }
    }
}

#[test]
fn the_pet_has_the_thin_sets_without_reverse_and_with_a_backslash() {
    assert_eq!(character_rom(Family::Pet).len(), 2048);
    for code in 0..SET_GLYPHS {
        for (pet, vic20) in [(code, code), (SET_GLYPHS + code, SECOND_SET + code)] {
            let is_same = Font(Family::Pet).glyph(pet) == THIN.glyph(vic20);
            assert_eq!(is_same, code != POUND, "{code:#x}");
        }
    }
}

#[test]
fn the_second_set_has_the_capitals_on_shift() {
    for font in [BOLD, THIN] {
        for code in FIRST_LETTER..=LAST_LETTER {
            assert_eq!(
                font.glyph(SECOND_SET + CAPITALS_OFFSET + code),
                font.glyph(code)
            );
        }
    }
}

#[test]
fn letters_digits_and_punctuation_stand_apart_and_differ_clearly() {
    let text = (0..0x40).chain(0x41..=0x5A).map(|code| SECOND_SET + code);
    for font in [BOLD, THIN] {
        for one in text.clone() {
            assert_eq!(font.edges(one)[3], 0, "{one:#x} touches its left neighbour");
            for other in text.clone().filter(|&other| other > one) {
                let difference = (font.bits(one) ^ font.bits(other)).count_ones();
                assert!(difference >= 2, "{font:?}: {one:#x} looks like {other:#x}");
            }
        }
    }
}

#[test]
fn lines_corners_tees_and_arcs_join() {
    let shapes = [
        (0x40, "RL"),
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
    for (font, line_end) in [(BOLD, 0b0001_1000), (THIN, 0b0000_1000)] {
        for (code, arms) in shapes {
            let ends = ['U', 'R', 'D', 'L'].map(|arm| line_end * u8::from(arms.contains(arm)));
            assert_eq!(font.edges(code), ends, "{font:?}: {code:#x}");
        }
    }
    assert_eq!(
        [0x43, 0x42].map(|code| BOLD.bits(code)),
        [0x40, 0x5D].map(|code| BOLD.bits(code))
    );
}

#[test]
fn thin_lines_move_across_the_cell_a_pixel_at_a_time() {
    let rows = [0x63, 0x45, 0x44, 0x43, 0x40, 0x46, 0x52, 0x64];
    let columns = [0x65, 0x54, 0x47, 0x42, 0x5D, 0x48, 0x59, 0x67];
    for step in 0..8 {
        assert_eq!(THIN.bits(rows[step]), 0xFF << (56 - 8 * step));
        assert_eq!(THIN.glyph(columns[step]), [0x80 >> step; 8]);
    }
}

#[test]
fn the_maze_diagonals_meet_at_the_corners() {
    for (font, first, last) in [(BOLD, 0xC0, 0x03), (THIN, 0x80, 0x01)] {
        assert_eq!(font.edges(0x4D), [first, last, last, first]);
        assert_eq!(font.edges(0x4E), [last, first, first, last]);
        assert_eq!(font.bits(0x56), font.bits(0x4D) | font.bits(0x4E));
    }
}

#[test]
fn frame_corners_are_made_of_the_edge_bars() {
    for (font, bars) in [
        (BOLD, [0x77, 0x6A, 0x6F, 0x74]),
        (THIN, [0x63, 0x67, 0x64, 0x65]),
    ] {
        let [top, right, bottom, left] = bars.map(|code| font.bits(code));
        assert_eq!(
            [0x4F, 0x50, 0x4C, 0x7A].map(|code| font.bits(code)),
            [top | left, top | right, bottom | left, bottom | right]
        );
    }
}

#[test]
fn bars_grow_a_row_at_a_time() {
    let bars = [0x64, 0x6F, 0x79, 0x62, 0xF8, 0xF7, 0xE3, 0xA0];
    for font in [BOLD, THIN] {
        for (code, height) in bars.into_iter().zip(1..) {
            assert_eq!(font.bits(code), u64::MAX >> (64 - 8 * height), "{code:#x}");
        }
    }
}

#[test]
fn the_four_squares_tile_the_cell() {
    for font in [BOLD, THIN] {
        let [top_left, top_right, bottom_left, bottom_right] =
            [0x7E, 0x7C, 0x7B, 0x6C].map(|code| font.bits(code));
        assert_eq!(top_left | bottom_left, font.bits(0x61));
        assert_eq!(bottom_left | bottom_right, font.bits(0x62));
        assert_eq!(top_left | bottom_right, font.bits(0x7F));
        assert_eq!(top_right | bottom_left, !font.bits(0x7F));
    }
}
