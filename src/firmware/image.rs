//! The two ROM images, assembled from `roms-free/`, and the routine behind each trap in them.

use std::sync::{Arc, LazyLock};

use super::font;
use crate::basic::{self, rom, rom::JAM};
use crate::board::{Board, Roms};
use crate::cpu::asm::{Assembly, assemble};
use crate::kernal::{self, Host};

const ROM_SIZE: usize = 0x2000;

#[derive(Clone, Copy)]
pub enum Trap {
    Kernal(kernal::Routine),
    Basic(basic::Routine),
}

/// What an address in the ROMs is used for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Nothing,
    /// 6502 code or data.
    Bytes,
    /// The trap with this index.
    Trap(u16),
}

pub struct Image {
    pub roms: Arc<Roms>,
    /// BASIC's ROM, then the KERNAL's.
    uses: Vec<Use>,
    traps: Vec<Trap>,
}

pub static IMAGE: LazyLock<Image> = LazyLock::new(Image::build);

/// Where `address` lies in the two images, end to end.
#[inline]
fn offset(address: u16) -> Option<usize> {
    let within = usize::from(address) % ROM_SIZE;
    match address - within as u16 {
        rom::START => Some(within),
        rom::KERNAL_START => Some(ROM_SIZE + within),
        _ => None,
    }
}

/// Whether the processor stands on the byte that the images hold at every trap.
#[inline]
pub fn is_trap_door(host: &Host) -> bool {
    host.system.board.peek(host.system.cpu.pc) == JAM
}

fn assembled(source: &str) -> Assembly {
    assemble(source).unwrap_or_else(|error| panic!("the firmware does not assemble: {error}"))
}

impl Image {
    fn build() -> Self {
        let (kernal, basic) = (assembled(&kernal::SOURCE.concat()), assembled(rom::SOURCE));
        let (mut bytes, mut uses) = (vec![JAM; 2 * ROM_SIZE], vec![Use::Nothing; 2 * ROM_SIZE]);
        let place = |address| offset(address).expect("the firmware lies in the ROMs");

        let segments = kernal.segments.iter().chain(&basic.segments);
        let code = segments.map(|segment| (segment.address, segment.bytes.clone()));
        for (address, part) in code.chain(rom::tables()) {
            let span = place(address)..place(address) + part.len();
            bytes[span.clone()].copy_from_slice(&part);
            uses[span].fill(Use::Bytes);
        }

        let kernal_traps = kernal::TRAPS.iter().map(|&(label, routine)| {
            (
                kernal.symbol(label).expect("each trap has a label"),
                Trap::Kernal(routine),
            )
        });
        let basic_traps = basic::traps().map(|(address, routine)| (address, Trap::Basic(routine)));
        let mut traps = Vec::new();
        for (index, (address, trap)) in (0..).zip(kernal_traps.chain(basic_traps)) {
            let before = std::mem::replace(&mut uses[place(address)], Use::Trap(index));
            let is_free = bytes[place(address)] == JAM && !matches!(before, Use::Trap(_));
            assert!(is_free, "${address:04X} is used twice");
            traps.push(trap);
        }

        let roms = Roms {
            basic: std::array::from_fn(|at| bytes[at]),
            kernal: std::array::from_fn(|at| bytes[ROM_SIZE + at]),
            chargen: font::character_rom(),
        };
        Self {
            roms: Arc::new(roms),
            uses,
            traps,
        }
    }

    /// The trap at the program counter, if both the address and the byte there are the image's.
    #[inline]
    pub fn trap(&self, host: &Host) -> Option<Trap> {
        match self.uses[offset(host.system.cpu.pc)?] {
            Use::Trap(index) if is_trap_door(host) => Some(self.traps[usize::from(index)]),
            _ => None,
        }
    }

    pub fn provides(&self, address: u16) -> bool {
        offset(address).is_some() && !self.is_unprovided(address)
    }

    pub fn is_unprovided(&self, address: u16) -> bool {
        offset(address).is_some_and(|at| self.uses[at] == Use::Nothing)
    }

    /// A byte that has been changed in a copy of the ROMs, where nothing leads. A jump put in a
    /// trap's place takes up the two bytes after it, and does have its effect.
    pub fn idle_patch(&self, board: &Board) -> Option<u16> {
        const OPERAND_BYTES: u16 = 2;
        let is_changed = |address| board.peek(address) != JAM;
        let is_replaced_trap = |address| {
            offset(address).is_some_and(|at| matches!(self.uses[at], Use::Trap(_)))
                && is_changed(address)
        };
        (rom::START..=u16::MAX).find(|&address| {
            self.is_unprovided(address)
                && is_changed(address)
                && !(address - OPERAND_BYTES..address).any(is_replaced_trap)
        })
    }
}
