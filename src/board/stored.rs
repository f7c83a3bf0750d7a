//! The board in a snapshot. Page tables, wake-up times and breakpoints are no part of it.

use std::sync::Arc;

use super::chipset::{Wiring, each};
use super::keyboard::Keyboard;
use super::{Board, Common, Roms, Stop};
use crate::snapshot::chunks::{Header, board as chunk};
use crate::snapshot::ranges::Bytes;
use crate::snapshot::{Mirror, Snapshot};

impl Board {
    /// A snapshot with the board's chunks, taken from a copy whose chips have caught up.
    pub fn stored(&self) -> Snapshot {
        let Self {
            mut common,
            mut chips,
            ..
        } = self.clone();
        each!(&mut chips, chips => chips.wake_all(&mut common));
        let mut snapshot = common.stored();
        each!(&chips, chips => chips.store(&common, &mut snapshot));
        snapshot
    }

    /// Takes the board's chunks out of `snapshot`.
    pub fn restored(snapshot: &mut Snapshot, roms: Arc<Roms>) -> Self {
        let standard = Mirror::restored(snapshot.header.standard.clone());
        let mut board = Self::new(snapshot.model, standard, roms);
        board.common.restore(snapshot);
        each!(&mut board.chips, chips => {
            chips.restore(&mut board.common, snapshot);
            chips.wake_all(&mut board.common);
        });
        board.list_pages();
        board
    }
}

impl Common {
    fn stored(&self) -> Snapshot {
        let header = Header {
            standard: self.standard.stored(),
            now: self.now.stored(),
        };
        let exit = match self.stop {
            Some(Stop::DebugExit(status)) => Some(status),
            _ => None,
        };
        Snapshot {
            model: self.model,
            ram: Some(chunk::Ram {
                bytes: Bytes(self.memory.ram.0.to_vec()),
                colours: Bytes(self.memory.colours.0.to_vec()),
            }),
            lines: Some(self.lines.stored()),
            keyboard: Some(chunk::Keyboard {
                held: self.keyboard.held as u64,
                joystick_on_a: self.keyboard.joystick_on_a.stored(),
                joystick_on_b: self.keyboard.joystick_on_b.stored(),
                restore_held: self.restore_held,
            }),
            debug_cart: self.debug_cart.then_some(chunk::DebugCart { exit }),
            ..Snapshot::new(header)
        }
    }

    fn restore(&mut self, snapshot: &mut Snapshot) {
        self.now = Mirror::restored(snapshot.header.now);
        if let Some(ram) = snapshot.ram.take() {
            self.memory.ram.0.copy_from_slice(&ram.bytes.0);
            self.memory.colours.0.copy_from_slice(&ram.colours.0);
        }
        if let Some(lines) = &snapshot.lines {
            self.lines.restore(lines);
        }
        if let Some(keyboard) = snapshot.keyboard.take() {
            self.restore_held = keyboard.restore_held;
            self.keyboard = Keyboard {
                held: keyboard.held.into(),
                joystick_on_a: Mirror::restored(keyboard.joystick_on_a),
                joystick_on_b: Mirror::restored(keyboard.joystick_on_b),
            };
        }
        if let Some(cart) = snapshot.debug_cart.take() {
            self.debug_cart = true;
            self.stop = cart.exit.map(Stop::DebugExit);
        }
    }
}
