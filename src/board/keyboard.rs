//! The keyboard matrix and the joysticks, which share CIA 1's two ports.

use serde::{Deserialize, Serialize};

use crate::chips::cia::Pins;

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

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Keyboard {
    /// One bit for each key, by its number.
    pub held: u64,
    /// The lines that the joysticks pull low.
    pub joystick_on_a: u8,
    pub joystick_on_b: u8,
}

impl Keyboard {
    pub fn set_key(&mut self, key: Key, held: bool) {
        self.held = self.held & !(1 << key as u8) | u64::from(held) << key as u8;
    }

    pub fn set_joystick(&mut self, port: ControlPort, joystick: Joystick) {
        match port {
            ControlPort::One => self.joystick_on_b = joystick.lines(),
            ControlPort::Two => self.joystick_on_a = joystick.lines(),
        }
    }

    #[inline]
    pub fn is_touched(&self) -> bool {
        *self != Self::default()
    }

    /// The levels on the lines, given those that the CIA drives. A key joins a line of each port,
    /// and low wins, so three keys at the corners of a rectangle make a fourth.
    #[inline]
    pub fn resolve(&self, driven: Pins) -> Pins {
        let mut low_a = !driven.a | self.joystick_on_a;
        let mut low_b = !driven.b | self.joystick_on_b;
        let mut spreading = self.held != 0;
        while spreading {
            let before = (low_a, low_b);
            for (line, keys) in self.held.to_le_bytes().into_iter().enumerate() {
                if low_a >> line & 1 != 0 || low_b & keys != 0 {
                    low_a |= 1 << line;
                    low_b |= keys;
                }
            }
            spreading = (low_a, low_b) != before;
        }
        Pins {
            a: !low_a,
            b: !low_b,
        }
    }
}
