//! The keyboard matrix and the joysticks.

use serde::{Deserialize, Serialize};

use crate::petscii::{Matrix, Position};

macro_rules! keys {
    ($($key:ident)*) => {
        /// A key of the matrix. Its number is the one that the KERNAL gives it: eight times its
        /// line on port A, plus its line on port B.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Key { $($key),* }

        impl Key {
            /// Every key, in the order of their numbers.
            pub const ALL: [Self; 64] = [$(Self::$key),*];
        }
    };
}

keys! {
    Delete Return    CursorRight F7     F1         F3        F5      CursorDown
    Three  W         A           Four   Z          S         E       LeftShift
    Five   R         D           Six    C          F         T       X
    Seven  Y         G           Eight  B          H         U       V
    Nine   I         J           Zero   M          K         O       N
    Plus   P         L           Minus  Period     Colon     At      Comma
    Pound  Asterisk  Semicolon   Home   RightShift Equals    UpArrow Slash
    One    LeftArrow Control     Two    Space      Commodore Q       RunStop
}

impl Key {
    /// Where a machine has this key, or the nearest to it.
    pub(crate) fn position(self, matrix: Matrix) -> Option<Position> {
        matrix.nearest_to(Position::numbered(self as u8))
    }
}

/// The switches of a joystick that are closed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Joystick {
    pub up: bool,
    pub down: bool,
    pub left: bool,
    pub right: bool,
    pub fire: bool,
}

impl Joystick {
    /// The port lines that it pulls low.
    fn lines(self) -> u8 {
        [self.fire, self.right, self.left, self.down, self.up]
            .into_iter()
            .fold(0, |lines, closed| lines << 1 | u8::from(closed))
    }
}

/// One of the two joystick sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum ControlPort {
    /// Read at $DC01. It shares its lines with the keyboard, so it seems to type.
    One,
    /// Read at $DC00. Most games use it.
    Two,
}

/// The bits of a joystick's switches.
pub(super) mod switch {
    pub const UP: u8 = 0x01;
    pub const DOWN: u8 = 0x02;
    pub const LEFT: u8 = 0x04;
    pub const RIGHT: u8 = 0x08;
    pub const FIRE: u8 = 0x10;
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Keyboard {
    /// A byte for each row, with a bit for each column.
    pub held: u128,
    /// The closed switches of the joysticks that a C64 has on CIA 1's two ports.
    pub joystick_on_a: u8,
    pub joystick_on_b: u8,
}

impl Keyboard {
    pub fn set_key(&mut self, position: Position, held: bool) {
        let bit = position.number();
        self.held = self.held & !(1 << bit) | u128::from(held) << bit;
    }

    pub fn set_joystick(&mut self, port: ControlPort, joystick: Joystick) {
        match port {
            ControlPort::One => self.joystick_on_b = joystick.lines(),
            ControlPort::Two => self.joystick_on_a = joystick.lines(),
        }
    }

    /// For a machine with one socket.
    #[inline]
    pub fn either_joystick(&self) -> u8 {
        self.joystick_on_a | self.joystick_on_b
    }

    #[inline]
    pub fn is_touched(&self) -> bool {
        *self != Self::default()
    }

    /// The keys that are held in one of 16 rows.
    #[inline]
    pub fn row(&self, row: u8) -> u8 {
        self.held.to_le_bytes()[usize::from(row & 0x0f)]
    }

    /// Of eight rows and columns, those that are low when these are pulled low. A key joins one of
    /// each, and low wins, so three keys at the corners of a rectangle make a fourth.
    #[inline]
    pub fn spread(&self, mut rows: u8, mut columns: u8) -> (u8, u8) {
        let held = self.held as u64;
        let mut spreading = held != 0;
        while spreading {
            let before = (rows, columns);
            for (row, keys) in held.to_le_bytes().into_iter().enumerate() {
                if rows >> row & 1 != 0 || columns & keys != 0 {
                    rows |= 1 << row;
                    columns |= keys;
                }
            }
            spreading = (rows, columns) != before;
        }
        (rows, columns)
    }
}
