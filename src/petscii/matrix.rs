//! The four keyboards: where each key is, and what it types.

use super::control::{DELETE, DOWN, ESCAPE, HOME, RETURN, REVERSE_ON, RIGHT, STOP};
use super::keys::{CTRL_KEY, LOGO_KEY, PLAIN_CODES, SHIFT_KEY};
use super::{LEFT_ARROW, SHIFT, UP_ARROW, keys};
use crate::model::{Family, Model};

const COLUMNS: u8 = 8;
const TAB: u8 = 9;
/// Stand in the tables for a place with no key, and for the business keyboard's REPEAT.
const NO_KEY: u8 = 0xff;
const REPEAT_KEY: u8 = 0x10;
/// Marks a key on which SHIFT has no effect.
const FIXED: u8 = 0x80;

/// The VIC-20 has the C64's keyboard on other lines: its rows are these columns of the C64's,
/// and its columns these rows.
const VIC20_ROWS: [u8; 8] = [0, 1, 2, 7, 4, 5, 6, 3];
const VIC20_COLUMNS: [u8; 8] = [7, 1, 2, 3, 4, 5, 6, 0];

#[rustfmt::skip]
const GRAPHICS: [[u8; 8]; 10] = [
    [b'!',       b'#', b'%',  b'&',   b'(', LEFT_ARROW, HOME, RIGHT],
    [b'"',       b'$', b'\'', b'\\',  b')', NO_KEY,     DOWN, DELETE],
    [b'Q',       b'E', b'T',  b'U',   b'O', UP_ARROW,   b'7', b'9'],
    [b'W',       b'R', b'Y',  b'I',   b'P', NO_KEY,     b'8', b'/'],
    [b'A',       b'D', b'G',  b'J',   b'L', NO_KEY,     b'4', b'6'],
    [b'S',       b'F', b'H',  b'K',   b':', NO_KEY,     b'5', b'*'],
    [b'Z',       b'C', b'B',  b'M',   b';', RETURN,     b'1', b'3'],
    [b'X',       b'V', b'N',  b',',   b'?', NO_KEY,     b'2', b'+'],
    [SHIFT_KEY,  b'@', b']',  NO_KEY, b'>', SHIFT_KEY,  b'0', b'-'],
    [REVERSE_ON, b'[', b' ',  b'<',   STOP, NO_KEY,     b'.', b'='],
];

#[rustfmt::skip]
const BUSINESS: [[u8; 8]; 10] = [
    [b'2',              b'5', b'8', b'-',        fixed(b'8'),  RIGHT,           NO_KEY,      NO_KEY],
    [b'1',              b'4', b'7', fixed(b'0'), fixed(b'7'),  fixed(UP_ARROW), NO_KEY,      fixed(b'9')],
    [fixed(ESCAPE),     b'S', b'F', b'H',        fixed(b']'),  b'K',            b';',        fixed(b'5')],
    [b'A',              b'D', b'G', b'J',        RETURN,       b'L',            fixed(b'@'), fixed(b'6')],
    [TAB,               b'W', b'R', b'Y',        fixed(b'\\'), b'I',            b'P',        DELETE],
    [b'Q',              b'E', b'T', b'U',        DOWN,         b'O',            fixed(b'['), fixed(b'4')],
    [SHIFT_KEY,         b'C', b'B', b'.',        fixed(b'.'),  NO_KEY,          SHIFT_KEY,   fixed(b'3')],
    [b'Z',              b'V', b'N', b',',        fixed(b'0'),  NO_KEY,          REPEAT_KEY,  fixed(b'2')],
    [REVERSE_ON,        b'X', b' ', b'M',        HOME,         NO_KEY,          b'/',        fixed(b'1')],
    [fixed(LEFT_ARROW), b'3', b'6', b'9',        STOP,         b':',            NO_KEY,      NO_KEY],
];

const fn fixed(code: u8) -> u8 {
    code | FIXED
}

/// A place in a matrix: the line that a scan pulls low, and the bit in which it then reads the key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Position(u8);

impl Position {
    /// Eight times the row, plus the column. On a C64 and a VIC-20 that is the KERNAL's number.
    pub const fn numbered(number: u8) -> Self {
        Self(number & 0x7f)
    }

    pub const fn number(self) -> u8 {
        self.0
    }

    pub const fn row(self) -> u8 {
        self.0 / COLUMNS
    }

    pub const fn column(self) -> u8 {
        self.0 % COLUMNS
    }

    fn in_table(self, table: &[[u8; 8]]) -> u8 {
        let code = table.as_flattened().get(usize::from(self.0));
        code.copied().unwrap_or(NO_KEY)
    }
}

/// A key that only changes what others do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Modifier {
    Shift,
    Commodore,
    Control,
    Repeat,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Matrix {
    C64,
    Vic20,
    /// The PET 4032's.
    Graphics,
    /// The PET 8032's.
    Business,
}

impl Matrix {
    pub const fn of(model: Model) -> Self {
        match (model.family(), model) {
            (Family::C64, _) => Self::C64,
            (Family::Vic20, _) => Self::Vic20,
            (Family::Pet, Model::Pet8032) => Self::Business,
            (Family::Pet, _) => Self::Graphics,
        }
    }

    /// Every place in the order of their numbers, with a key or not.
    pub fn positions(self) -> impl DoubleEndedIterator<Item = Position> + Clone {
        let rows = match self {
            Self::C64 | Self::Vic20 => PLAIN_CODES.len(),
            Self::Graphics | Self::Business => GRAPHICS.len(),
        };
        (0..rows as u8 * COLUMNS).map(Position)
    }

    pub fn has(self, position: Position) -> bool {
        self.entry(position) != NO_KEY
    }

    pub fn modifier_at(self, position: Position) -> Option<Modifier> {
        match self.entry(position) {
            SHIFT_KEY => Some(Modifier::Shift),
            LOGO_KEY => Some(Modifier::Commodore),
            CTRL_KEY => Some(Modifier::Control),
            REPEAT_KEY => Some(Modifier::Repeat),
            _ => None,
        }
    }

    /// Of the two SHIFT keys, the left.
    pub fn position_of(self, modifier: Modifier) -> Option<Position> {
        (self.positions()).find(|&position| self.modifier_at(position) == Some(modifier))
    }

    /// What the key types, alone or with a modifier.
    pub fn types(self, position: Position, with: Option<Modifier>) -> Option<u8> {
        let entry = self.entry(position);
        if !self.has(position) || self.modifier_at(position).is_some() {
            return None;
        }
        let shifted = keys::shifted(entry).or(Some(entry));
        match (self, with) {
            (Self::C64 | Self::Vic20, None) => Some(entry),
            (Self::C64 | Self::Vic20, Some(Modifier::Shift)) => shifted,
            (Self::Vic20, Some(Modifier::Commodore)) if entry.is_ascii_digit() => shifted,
            (Self::C64 | Self::Vic20, Some(Modifier::Commodore)) => {
                keys::with_commodore(entry).or(shifted)
            }
            (Self::C64, Some(Modifier::Control)) => keys::with_control(entry),
            (Self::Vic20, Some(Modifier::Control)) => keys::with_control(entry)
                .filter(|_| matches!(entry, b'0'..=b'9' | b'R' | LEFT_ARROW)),
            (Self::Graphics | Self::Business, None) => Some(entry & !FIXED),
            (Self::Graphics, Some(Modifier::Shift)) if entry == UP_ARROW => shifted,
            (Self::Graphics, Some(Modifier::Shift)) => Some(entry | SHIFT),
            (Self::Business, Some(Modifier::Shift)) => Some(shifted_for_business(entry)),
            _ => None,
        }
    }

    /// The key that types `code`, and the one that must be held with it.
    pub fn chord(self, code: u8) -> Option<(Position, Option<Position>)> {
        use Modifier::{Commodore, Control, Shift};
        [None, Some(Shift), Some(Commodore), Some(Control)]
            .into_iter()
            .find_map(|with| {
                let key = (self.positions()).find(|&key| self.types(key, with) == Some(code))?;
                Some((key, with.and_then(|modifier| self.position_of(modifier))))
            })
    }

    /// The key that comes nearest to one of the C64's. On a PET, RVS stands for CTRL.
    pub fn nearest_to(self, c64: Position) -> Option<Position> {
        let code = Self::C64.entry(c64);
        let mut same = self.positions().filter(|&key| self.entry(key) == code);
        match (self, code) {
            (_, SHIFT_KEY) if Some(c64) != Self::C64.position_of(Modifier::Shift) => {
                same.next_back()
            }
            (Self::C64 | Self::Vic20, _) | (_, SHIFT_KEY | LOGO_KEY) => same.next(),
            (_, CTRL_KEY) => self.chord(REVERSE_ON).map(|(key, _)| key),
            _ if code & SHIFT != 0 => None,
            _ => same.next().or_else(|| self.chord(code).map(|(key, _)| key)),
        }
    }

    fn entry(self, position: Position) -> u8 {
        match self {
            Self::C64 => position.in_table(&PLAIN_CODES),
            Self::Vic20 => match VIC20_ROWS.get(usize::from(position.row())) {
                Some(&row) => {
                    let column = VIC20_COLUMNS[usize::from(position.column())];
                    PLAIN_CODES[usize::from(column)][usize::from(row)]
                }
                None => NO_KEY,
            },
            Self::Graphics => position.in_table(&GRAPHICS),
            Self::Business => position.in_table(&BUSINESS),
        }
    }
}

/// It pairs digits and signs as ASCII does.
fn shifted_for_business(entry: u8) -> u8 {
    match entry {
        FIXED.. => entry & !FIXED,
        b','..=b';' => entry ^ 0x10,
        _ => entry | SHIFT,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::petscii::PI;
    use crate::petscii::control::{CLEAR, F1, ORANGE, WHITE};

    const ALL: [Matrix; 4] = [
        Matrix::C64,
        Matrix::Vic20,
        Matrix::Graphics,
        Matrix::Business,
    ];

    fn numbers(matrix: Matrix, code: u8) -> Option<(u8, Option<u8>)> {
        let (key, modifier) = matrix.chord(code)?;
        Some((key.number(), modifier.map(Position::number)))
    }

    #[test]
    fn every_keyboard_types_all_that_basic_needs() {
        for (matrix, code) in ALL.into_iter().flat_map(|matrix| {
            let codes = (b' '..=LEFT_ARROW).chain([RETURN, DELETE, STOP, CLEAR]);
            codes.map(move |code| (matrix, code))
        }) {
            let (key, held) = matrix.chord(code).expect("a key for it");
            let with = held.and_then(|held| matrix.modifier_at(held));
            assert_eq!(matrix.types(key, with), Some(code), "{matrix:?}");
        }
    }

    #[test]
    fn keys_are_where_programs_look_for_them() {
        assert_eq!(numbers(Matrix::Vic20, b'A'), Some((17, None)));
        assert_eq!(numbers(Matrix::Vic20, F1), Some((39, None)));
        assert_eq!(numbers(Matrix::Vic20, b'"'), Some((56, Some(25))));
        assert_eq!(numbers(Matrix::Vic20, WHITE), Some((56, Some(16))));
        assert_eq!(numbers(Matrix::Vic20, ORANGE), None);
        assert_eq!(numbers(Matrix::Graphics, b'"'), Some((8, None)));
        assert_eq!(numbers(Matrix::Graphics, PI), Some((21, Some(64))));
        assert_eq!(numbers(Matrix::Business, b'*'), Some((77, Some(48))));
        assert_eq!(numbers(Matrix::Business, ESCAPE), Some((16, None)));
    }

    #[test]
    fn the_nearest_key_is_the_same_one_where_there_is_such() {
        let c64 = Matrix::C64;
        for key in c64.positions() {
            assert_eq!(c64.nearest_to(key), Some(key));
            let nearest = Matrix::Vic20.nearest_to(key).unwrap();
            assert_eq!(Matrix::Vic20.entry(nearest), c64.entry(key));
        }
        let nearest = |matrix: Matrix, number| {
            let key = matrix.nearest_to(Position::numbered(number));
            key.map(Position::number)
        };
        let [f1, right_shift, asterisk, control, commodore] = [4, 52, 49, 58, 61];
        assert_eq!(nearest(Matrix::Graphics, right_shift), Some(69));
        assert_eq!(nearest(Matrix::Graphics, control), Some(72));
        assert_eq!(nearest(Matrix::Business, asterisk), Some(77));
        assert_eq!(nearest(Matrix::Business, f1), None);
        assert_eq!(nearest(Matrix::Business, commodore), None);
    }
}
