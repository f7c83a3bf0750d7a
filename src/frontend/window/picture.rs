//! A picture in the C64's colour numbers, and text drawn on it.

use crate::firmware::font::character_rom;
use crate::petscii;

/// The side of a character cell, in pixels.
pub const CELL: usize = 8;
/// Where the set with small letters begins in the character ROM, in glyphs.
const SECOND_SET: usize = 256;

#[derive(Clone, Default, PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    /// Row by row from the top left.
    pub pixels: Vec<u8>,
}

/// A rectangle's or a text's top left corner, in pixels.
#[derive(Clone, Copy)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

impl Picture {
    pub fn fill(&mut self, at: Point, width: usize, height: usize, colour: u8) {
        for y in at.y..at.y + height {
            for x in at.x..at.x + width {
                self.plot(x, y, colour);
            }
        }
    }

    /// Writes one row of text in the built-in font, whatever ROMs the machine runs.
    pub fn write(&mut self, at: Point, text: &str, colour: u8) {
        let rom = character_rom();
        let (glyphs, _) = rom.as_chunks::<CELL>();
        for (column, character) in text.chars().enumerate() {
            let glyph = glyphs[SECOND_SET + usize::from(screen_code(character))];
            for (y, bits) in glyph.into_iter().enumerate() {
                for x in (0..CELL).filter(|x| bits << x & 0x80 != 0) {
                    self.plot(at.x + column * CELL + x, at.y + y, colour);
                }
            }
        }
    }

    fn plot(&mut self, x: usize, y: usize, colour: u8) {
        if x < self.width && y < self.height {
            self.pixels[y * self.width + x] = colour;
        }
    }
}

/// The nearest glyph in the second character set.
fn screen_code(character: char) -> u8 {
    const UNDERSCORE: u8 = 0xA4;
    petscii::to_screen_code(match character {
        'A'..='Z' => character as u8 | petscii::SHIFT,
        '_' => UNDERSCORE,
        '`' => b'\'',
        '\\' => b'/',
        _ => petscii::from_char(character.to_ascii_uppercase()).unwrap_or(b'?'),
    })
}
