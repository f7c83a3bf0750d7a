//! The board in a snapshot. Page tables, wake-up times and breakpoints are no part of it.

use std::sync::Arc;

use super::chipset::each;
use super::datasette::Datasette;
use super::keyboard::Keyboard;
use super::wiring::Wiring;
use super::{Board, Cartridge, Common, Roms, Stop};
use crate::snapshot::chunks::{Header, board as chunk};
use crate::snapshot::ranges::Bytes;
use crate::snapshot::{Error, Mirror, Snapshot};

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
        common.bus.store(&mut snapshot);
        each!(&chips, chips => chips.store(&common, &mut snapshot));
        snapshot
    }

    /// Takes the board's chunks out of `snapshot`.
    pub fn restored(snapshot: &mut Snapshot, roms: Arc<Roms>) -> Result<Self, Error> {
        let standard = Mirror::restored(snapshot.header.standard.clone());
        let mut board = Self::new(snapshot.model, standard, roms);
        board.common.restore(snapshot)?;
        each!(&mut board.chips, chips => {
            chips.restore(&mut board.common, snapshot);
            chips.follow_cartridge(&mut board.common);
            chips.wake_all(&mut board.common);
            chips.follow_datasette(&mut board.common);
        });
        let lines = board.serial_lines();
        board.common.bus.restore(snapshot, lines)?;
        board.list_pages();
        Ok(board)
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
            cartridge: self.memory.cartridge.as_deref().map(Cartridge::stored),
            datasette: self.datasette.stored(self.now),
            ..Snapshot::new(header)
        }
    }

    fn restore(&mut self, snapshot: &mut Snapshot) -> Result<(), Error> {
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
        if let Some(cartridge) = snapshot
            .cartridge
            .take()
            .map(Cartridge::restored)
            .transpose()?
        {
            if cartridge.crt().kind.family() != self.model.family() {
                return Err(Error::at(
                    "cartridge.kind",
                    format_args!("it does not fit a {}", self.model),
                ));
            }
            self.memory.cartridge = Some(Box::new(cartridge));
        }
        if let Some(datasette) = snapshot.datasette.take() {
            self.datasette = Datasette::restored(datasette)?;
        }
        Ok(())
    }
}
