//! The two ROM images, assembled from `roms-free/`, and the routine behind each trap in them.

use std::sync::{Arc, LazyLock};

use super::{font, source};
use crate::basic::{self, exits, rom, rom::JAM};
use crate::board::{Board, Roms, Standard};
use crate::cpu::asm::{Assembly, assemble};
use crate::kernal::{self, Host};
use crate::model::{Family, Model};

const ROM_SIZE: usize = 0x2000;

#[derive(Clone, Copy)]
pub enum Trap {
    Kernal(kernal::Routine),
    /// With the cycles to add to those that the routine charges.
    Basic(basic::Routine, i8),
    /// BASIC goes on from here with no fetch, once the debt is paid.
    Continuation(basic::Routine),
}

/// A trap, and where it is.
#[derive(Clone, Copy)]
pub struct Door {
    pub address: u16,
    pub trap: Trap,
}

/// A place that has a name. A trap without one stands in for what the original has at its address.
pub type Label = (u16, &'static str);
/// 6502 code or data, with its address.
pub type Code = (u16, Vec<u8>);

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
    pub code: Vec<Code>,
    pub doors: Vec<Door>,
    pub labels: Vec<Label>,
    /// BASIC's ROM, then the KERNAL's.
    uses: Vec<Use>,
}

/// This release's.
pub static IMAGE: LazyLock<Arc<Image>> = LazyLock::new(|| Arc::new(Image::build()));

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
    assemble(&source::placed(source, Family::C64))
        .unwrap_or_else(|error| panic!("the firmware does not assemble: {error}"))
}

impl Image {
    fn build() -> Self {
        let (kernal, basic) = (
            assembled(&kernal::source(Model::C64)),
            assembled(rom::SOURCE),
        );
        let (mut labels, mut doors) = (rom::LABELS.to_vec(), Vec::new());
        let mut add = |address, trap| doors.push(Door { address, trap });
        for &(label, routine) in kernal::TRAPS {
            let Some(address) = kernal.symbol(label) else {
                continue;
            };
            labels.push((address, label));
            add(address, Trap::Kernal(routine));
        }
        for (address, routine) in basic::traps() {
            add(address, Trap::Basic(routine, basic::correction(address)));
        }
        for (address, routine) in basic::CONTINUATIONS {
            add(address, Trap::Continuation(routine));
        }
        let segments = kernal.segments.into_iter().chain(basic.segments);
        let code = segments.map(|segment| (segment.address, segment.bytes));
        Self::lay_out(
            code.chain(rom::tables())
                .chain(kernal::tables(Model::C64, Standard::Pal))
                .collect(),
            doors,
            labels,
        )
        .unwrap_or_else(|address| panic!("the firmware has no room at ${address:04X}"))
    }

    /// Fails with the address of what lies outside the ROMs, or of a trap whose place is taken.
    pub fn lay_out(code: Vec<Code>, doors: Vec<Door>, labels: Vec<Label>) -> Result<Self, u16> {
        let (mut bytes, mut uses) = (vec![JAM; 2 * ROM_SIZE], vec![Use::Nothing; 2 * ROM_SIZE]);
        for (address, part) in &code {
            let fits = |start: &usize| start % ROM_SIZE + part.len() <= ROM_SIZE;
            let start = offset(*address).filter(fits).ok_or(*address)?;
            bytes[start..][..part.len()].copy_from_slice(part);
            uses[start..][..part.len()].fill(Use::Bytes);
        }
        for (index, door) in (0..).zip(&doors) {
            let is_free = |&at: &usize| bytes[at] == JAM && !matches!(uses[at], Use::Trap(_));
            let at = offset(door.address).filter(is_free).ok_or(door.address)?;
            uses[at] = Use::Trap(index);
        }
        let (basic, kernal) = bytes.split_at(ROM_SIZE);
        let images = [(rom::START, basic), (rom::KERNAL_START, kernal)];
        let roms = Roms::new(&images, font::character_rom(Family::C64));
        Ok(Self {
            roms: Arc::new(roms),
            code,
            doors,
            labels,
            uses,
        })
    }

    pub fn address_of(&self, name: &str) -> Option<u16> {
        self.labels
            .iter()
            .find_map(|&(address, label)| (label == name).then_some(address))
    }

    /// The trap that the image has at `address`.
    #[inline]
    pub fn trap_at(&self, address: u16) -> Option<Trap> {
        match self.uses[offset(address)?] {
            Use::Trap(index) => Some(self.doors[usize::from(index)].trap),
            _ => None,
        }
    }

    /// What the ROMs hold at `address`.
    pub fn byte(&self, address: u16) -> Option<u8> {
        offset(address).map(|_| self.roms.byte(address))
    }

    /// The trap at the program counter, if both the address and the byte there are the image's.
    #[inline]
    pub fn trap(&self, host: &Host) -> Option<Trap> {
        self.trap_at(host.system.cpu.pc)
            .filter(|_| is_trap_door(host))
    }

    pub fn provides(&self, address: u16) -> bool {
        offset(address).is_some() && !self.is_unprovided(address)
    }

    pub fn is_unprovided(&self, address: u16) -> bool {
        offset(address).is_some_and(|at| self.uses[at] == Use::Nothing)
    }

    /// Where the original has code or words, and this image has a trap, nothing, or other words.
    pub fn foreign_bytes(&self) -> impl Iterator<Item = u16> {
        let is_hollow =
            |&address: &u16| offset(address).is_some_and(|at| self.uses[at] != Use::Bytes);
        let hollow = (rom::START..=u16::MAX).filter(is_hollow);
        hollow.chain(rom::OWN_WORDS.into_iter().flatten())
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
        // Native code passes by the original's bare jumps and returns too.
        let exits = exits::code().flat_map(|(start, code)| (start..).take(code.len()));
        let gaps = (rom::START..=u16::MAX).filter(|&address| self.is_unprovided(address));
        gaps.chain(exits).find(|&address| {
            self.byte(address) != Some(board.peek(address))
                && !(address - OPERAND_BYTES..address).any(is_replaced_trap)
        })
    }
}
