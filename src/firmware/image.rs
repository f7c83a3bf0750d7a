//! A machine's ROM image, assembled from `roms-free/`, and the routine behind each trap in it.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{font, source};
use crate::basic::{self, exits, rom, rom::JAM};
use crate::board::{Board, Roms, Standard};
use crate::cpu::asm::{Assembly, assemble};
use crate::kernal::{self, Host};
use crate::model::{Address, Family, Model};

/// No machine has firmware below this.
const START: u16 = 0xa000;
const SIZE: usize = 0x1_0000 - START as usize;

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
    /// RAM or a chip lies there.
    NoRom,
    Nothing,
    /// 6502 code or data.
    Bytes,
    /// The trap with this index.
    Trap(u16),
}

/// The VIC-20 has a KERNAL for each standard.
pub type Edition = (Model, Standard);

pub struct Image {
    pub edition: Edition,
    pub roms: Arc<Roms>,
    pub code: Vec<Code>,
    pub doors: Vec<Door>,
    pub labels: Vec<Label>,
    /// From [`START`] on.
    uses: Vec<Use>,
}

#[inline]
fn offset(address: u16) -> Option<usize> {
    address.checked_sub(START).map(usize::from)
}

/// Whether the processor stands on the byte that the images hold at every trap.
#[inline]
pub fn is_trap_door(host: &Host) -> bool {
    host.system.board.peek(host.system.cpu.pc) == JAM
}

fn assembled(source: &str, family: Family) -> Assembly {
    assemble(&source::placed(source, family))
        .unwrap_or_else(|error| panic!("the firmware does not assemble: {error}"))
}

impl Image {
    /// This release's.
    pub fn of(edition: Edition) -> &'static Arc<Self> {
        static IMAGES: [[OnceLock<Arc<Image>>; 2]; Model::ALL.len()] =
            [const { [const { OnceLock::new() }; _] }; _];
        let (model, standard) = edition;
        let image = &IMAGES[model as usize][usize::from(standard == Standard::Ntsc)];
        image.get_or_init(|| Arc::new(Self::build(edition)))
    }

    fn build(edition @ (model, standard): Edition) -> Self {
        let family = model.family();
        let kernal = assembled(&kernal::source(model), family);
        let basic = assembled(&rom::source(family), family);
        let mut labels = Vec::from(rom::LABELS.map(|(place, name)| (place.on(family), name)));
        let mut doors = Vec::new();
        let mut add = |address, trap| doors.push(Door { address, trap });
        for &(label, routine) in kernal::TRAPS {
            if let Some(address) = kernal.symbol(label) {
                labels.push((address, label));
                add(address, Trap::Kernal(routine));
            }
        }
        for (address, routine, correction) in basic::traps(family) {
            add(address, Trap::Basic(routine, correction));
        }
        for (place, routine) in basic::CONTINUATIONS {
            add(place.on(family), Trap::Continuation(routine));
        }
        let segments = kernal.segments.into_iter().chain(basic.segments);
        let code = segments.map(|segment| (segment.address, segment.bytes));
        let code = code
            .chain(rom::tables(family))
            .chain(kernal::tables(model, standard));
        Self::lay_out(edition, code.collect(), doors, labels)
            .unwrap_or_else(|address| panic!("the {model} has no room at ${address:04X}"))
    }

    /// Fails with the address of what lies outside the ROMs, or of a trap whose place is taken.
    pub fn lay_out(
        edition @ (model, _): Edition,
        code: Vec<Code>,
        doors: Vec<Door>,
        labels: Vec<Label>,
    ) -> Result<Self, u16> {
        let (mut bytes, mut uses) = (vec![JAM; SIZE], vec![Use::NoRom; SIZE]);
        for chip in model.family().roms() {
            uses[usize::from(chip.start() - START)..=usize::from(chip.end() - START)]
                .fill(Use::Nothing);
        }
        for (address, part) in &code {
            let span = offset(*address).map(|start| start..start + part.len());
            let fits = |span: &_| {
                (uses.get(Range::clone(span))).is_some_and(|uses| !uses.contains(&Use::NoRom))
            };
            let span = span.filter(fits).ok_or(*address)?;
            bytes[span.clone()].copy_from_slice(part);
            uses[span].fill(Use::Bytes);
        }
        for (index, door) in (0..).zip(&doors) {
            let is_free =
                |&at: &usize| bytes[at] == JAM && matches!(uses[at], Use::Nothing | Use::Bytes);
            let at = offset(door.address).filter(is_free).ok_or(door.address)?;
            uses[at] = Use::Trap(index);
        }
        let roms = Roms::new(&[(START, &bytes)], font::character_rom(model.family()));
        Ok(Self {
            edition,
            roms: Arc::new(roms),
            code,
            doors,
            labels,
            uses,
        })
    }

    fn family(&self) -> Family {
        self.edition.0.family()
    }

    #[inline]
    fn use_of(&self, address: u16) -> Use {
        offset(address).map_or(Use::NoRom, |at| self.uses[at])
    }

    pub fn address_of(&self, name: &str) -> Option<u16> {
        self.labels
            .iter()
            .find_map(|&(address, label)| (label == name).then_some(address))
    }

    pub fn is_labelled(&self, address: u16) -> bool {
        self.labels.iter().any(|label| label.0 == address)
    }

    /// The trap that the image has at `address`.
    #[inline]
    pub fn trap_at(&self, address: u16) -> Option<Trap> {
        match self.use_of(address) {
            Use::Trap(index) => Some(self.doors[usize::from(index)].trap),
            _ => None,
        }
    }

    /// What the ROMs hold at `address`.
    pub fn byte(&self, address: u16) -> Option<u8> {
        (self.use_of(address) != Use::NoRom).then(|| self.roms.byte(address))
    }

    /// The trap at the program counter, if both the address and the byte there are the image's.
    #[inline]
    pub fn trap(&self, host: &Host) -> Option<Trap> {
        self.trap_at(host.system.cpu.pc)
            .filter(|_| is_trap_door(host))
    }

    pub fn provides(&self, address: u16) -> bool {
        matches!(self.use_of(address), Use::Bytes | Use::Trap(_))
    }

    pub fn is_unprovided(&self, address: u16) -> bool {
        self.use_of(address) == Use::Nothing
    }

    /// Whether the original has code or words here, and this image has a trap, nothing, or other words.
    pub fn is_foreign(&self, address: u16) -> bool {
        matches!(self.use_of(address), Use::Nothing | Use::Trap(_))
            || (rom::own_words(self.family()).iter()).any(|words| words.contains(&address))
    }

    /// A byte that has been changed in a copy of the ROMs, where nothing leads. A jump put in a
    /// trap's place takes up the two bytes after it, and does have its effect.
    pub fn idle_patch(&self, board: &Board) -> Option<u16> {
        const OPERAND_BYTES: u16 = 2;
        let is_changed = |address| board.peek(address) != JAM;
        let is_replaced_trap = |address| self.trap_at(address).is_some() && is_changed(address);
        // Native code passes by the original's bare jumps and returns too.
        let exits = exits::code(self.family()).flat_map(|(start, code)| (start..).take(code.len()));
        let gaps = (START..=u16::MAX).filter(|&address| self.is_unprovided(address));
        gaps.chain(exits).find(|&address| {
            self.byte(address) != Some(board.peek(address))
                && !(address - OPERAND_BYTES..address).any(is_replaced_trap)
        })
    }
}
