mod memory;
mod sleeping;
mod waiting;
mod wiring;

use super::port::{PORT_DATA, PORT_DIRECTION};
use crate::board::tests::{pokes, through_snapshot};
use crate::board::*;
use crate::cpu::asm;

const START: u16 = 0xc000;
const SCREEN: u16 = 0x0400;
const COLOURS: u16 = 0xd800;

const BASIC_BYTE: u8 = 0xba;
const KERNAL_BYTE: u8 = 0xce;
const CHARACTER_BYTE: u8 = 0xc5;

impl Board {
    fn vic(&self) -> &crate::chips::vic::Vic {
        match &self.chips {
            Chips::C64(chips) => &chips.vic,
            _ => unreachable!(),
        }
    }

    fn irq_low_since(&mut self) -> Option<Cycle> {
        self.interrupt_due(false)
            .then(|| self.next_interrupt(false))
    }
}

/// A board with the display on, whose ROMs each hold one byte throughout.
fn board(standard: Standard) -> Board {
    let images: [(u16, &[u8]); 2] = [
        (0xa000, &[BASIC_BYTE; 0x2000]),
        (0xe000, &[KERNAL_BYTE; 0x2000]),
    ];
    let roms = Roms::new(&images, &[CHARACTER_BYTE; 0x1000]);
    let mut board = Board::new(Model::C64, standard, Arc::new(roms));
    pokes(&mut board, &[(PORT_DATA, 0x37), (PORT_DIRECTION, 0x2f)]);
    pokes(&mut board, &[(0xd011, 0x1b), (0xd018, 0x14)]);
    board
}

/// A machine about to run `source`, with RAM in place of the ROMs.
fn system(source: &str) -> System {
    system_of(Standard::Pal, source)
}

fn system_of(standard: Standard, source: &str) -> System {
    let mut system = System::new(board(standard));
    system.board.poke(PORT_DATA, 0x35);
    for segment in asm::assemble(&format!("* = {START}\n{source}"))
        .unwrap()
        .segments
    {
        system.board.store_slice(segment.address, &segment.bytes);
    }
    system.cpu.pc = START;
    system
}
