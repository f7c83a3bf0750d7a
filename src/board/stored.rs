//! The board in a snapshot. Page tables, wake-up times and breakpoints are no part of it.

use std::sync::Arc;

use super::keyboard::Keyboard;
use super::{Board, Roms, Stop};
use crate::snapshot::chunks::{Header, board as chunk};
use crate::snapshot::ranges::Bytes;
use crate::snapshot::{Mirror, Snapshot};

impl Board {
    /// A snapshot with the board's chunks, taken from a copy whose chips have caught up.
    pub fn stored(&self) -> Snapshot {
        let mut board = self.clone();
        board.wake_all();
        let header = Header {
            standard: board.standard().stored(),
            now: board.now.stored(),
        };
        let exit = match board.stop {
            Some(Stop::DebugExit(status)) => Some(status),
            _ => None,
        };
        Snapshot {
            port: Some(board.port.stored()),
            ram: Some(chunk::Ram {
                bytes: Bytes(board.ram().to_vec()),
                colours: Bytes(board.memory.colours.0.to_vec()),
            }),
            lines: Some(board.stored_lines()),
            keyboard: Some(chunk::Keyboard {
                held: board.keyboard.held,
                joystick_on_a: board.keyboard.joystick_on_a.stored(),
                joystick_on_b: board.keyboard.joystick_on_b.stored(),
                restore_held: board.restore_held,
            }),
            debug_cart: board.debug_cart.then_some(chunk::DebugCart { exit }),
            vic: Some(board.vic.stored()),
            sid: Some(board.sid.stored(board.last_cycle())),
            cia1: Some(board.cia1.stored()),
            cia2: Some(board.cia2.stored()),
            ..Snapshot::new(header)
        }
    }

    /// Takes the board's chunks out of `snapshot`.
    pub fn restored(snapshot: &mut Snapshot, roms: Arc<Roms>) -> Self {
        let mut board = Self::new(Mirror::restored(snapshot.header.standard.clone()), roms);
        board.now = Mirror::restored(snapshot.header.now);
        if let Some(port) = snapshot.port.take() {
            board.port = Mirror::restored(port);
        }
        if let Some(ram) = snapshot.ram.take() {
            board.memory.ram.0.copy_from_slice(&ram.bytes.0);
            board.memory.colours.0.copy_from_slice(&ram.colours.0);
        }
        if let Some(lines) = snapshot.lines.take() {
            board.restore_lines(lines);
        }
        if let Some(keyboard) = snapshot.keyboard.take() {
            board.restore_held = keyboard.restore_held;
            board.keyboard = Keyboard {
                held: keyboard.held,
                joystick_on_a: Mirror::restored(keyboard.joystick_on_a),
                joystick_on_b: Mirror::restored(keyboard.joystick_on_b),
            };
        }
        if let Some(cart) = snapshot.debug_cart.take() {
            board.debug_cart = true;
            board.stop = cart.exit.map(Stop::DebugExit);
        }
        board.restore_chips(snapshot);
        board.memory.video_bank = board.driven_video_bank();
        board.wake_all();
        board.list_pages();
        board
    }

    fn restore_chips(&mut self, snapshot: &mut Snapshot) {
        if let Some(vic) = snapshot.vic.take() {
            self.vic.restore(vic);
        }
        if let Some(sid) = snapshot.sid.take() {
            self.sid.restore(sid, self.last_cycle());
        }
        for (cia, stored) in [
            (&mut self.cia1, &mut snapshot.cia1),
            (&mut self.cia2, &mut snapshot.cia2),
        ] {
            if let Some(stored) = stored.take() {
                cia.restore(stored);
            }
        }
    }
}
