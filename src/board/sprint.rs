//! The processor's inner loop. It keeps the time and the registers to itself, and tells the board
//! only when an access is not a plain one.

use super::address_set::AddressSet;
use super::common::Touch;
use super::pages::{Source, page};
use super::wiring::Wiring;
use super::{Board, Chips, Cycle};
use crate::cpu::{Bus, Cpu, Flag, Step};

/// What a sprint has done.
pub(super) struct Lap {
    pub step: Step,
    pub touch: Touch,
}

/// Runs one instruction, and more until `deadline` for as long as nothing needs attention.
#[inline(never)]
pub(super) fn sprint(
    cpu: &mut Cpu,
    board: &mut Board,
    breakpoints: &AddressSet,
    deadline: Cycle,
) -> Lap {
    // A copy that nothing else can see stays in the host's registers.
    let mut registers = cpu.clone();
    let irq_masked = cpu.flag(Flag::InterruptDisable);
    board.common.touch = Touch::Steady;
    board.common.sprint_until = board.common.calm_until(irq_masked).min(deadline);
    let mut now = board.common.now;
    let step = loop {
        let mut bus = Instruction::at(registers.pc, now, board);
        let step = registers.execute(&mut bus);
        now = bus.now;
        if step == Step::Jam || breakpoints.contains(registers.pc) {
            break step;
        }
        if now >= board.common.sprint_until {
            std::hint::cold_path();
            board.common.sprint_until = board.common.calm_until(irq_masked).min(deadline);
            let is_unmasked = irq_masked && !registers.flag(Flag::InterruptDisable);
            if is_unmasked || now >= board.common.sprint_until {
                break step;
            }
        }
    };
    (*cpu, board.common.now) = (registers, now);
    Lap {
        step,
        touch: board.common.touch,
    }
}

/// The bus for the length of one instruction.
struct Instruction<'a> {
    board: &'a mut Board,
    now: Cycle,
    address: u16,
    /// The bytes from there on, the first lowest.
    code: u32,
    /// From this time on, every read goes the long way.
    plain_until: Cycle,
}

impl<'a> Instruction<'a> {
    #[inline(always)]
    fn at(address: u16, now: Cycle, board: &'a mut Board) -> Self {
        let (pages, _) = board.ram().as_chunks::<0x100>();
        let code = match pages[page(address)][usize::from(address as u8)..].first_chunk() {
            Some(&bytes) if board.is_plain_ram(address) => Some(u32::from_le_bytes(bytes)),
            _ => board.code_elsewhere(address),
        };
        Self {
            now,
            address,
            code: code.unwrap_or(0),
            plain_until: code.map_or(0, |_| board.common.next_stall),
            board,
        }
    }

    #[inline(always)]
    fn read_by(&mut self, address: u16, long_way: fn(&mut Board, Cycle, u16) -> u8) -> u8 {
        if self.now < self.plain_until && self.board.is_plain_ram(address) {
            self.now += 1;
            return self.board.ram()[usize::from(address)];
        }
        self.go(address, long_way)
    }

    #[inline(always)]
    fn go(&mut self, address: u16, long_way: fn(&mut Board, Cycle, u16) -> u8) -> u8 {
        std::hint::cold_path();
        let value = long_way(self.board, self.now, address);
        self.now = self.board.common.now;
        value
    }
}

impl Bus for Instruction<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.read_by(address, Board::read_at)
    }

    #[inline(always)]
    fn read_data(&mut self, address: u16) -> u8 {
        self.read_by(address, Board::read_data_at)
    }

    #[inline(always)]
    fn read_code(&mut self, address: u16) -> u8 {
        if self.now >= self.plain_until {
            return self.go(address, Board::read_at);
        }
        self.now += 1;
        (self.code >> (8 * address.wrapping_sub(self.address))) as u8
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.now += 1;
        self.board.common.touch = Touch::More;
        if self.board.takes_plain_write(address) {
            self.board.ram_mut()[usize::from(address)] = value;
        } else {
            std::hint::cold_path();
            self.board.common.now = self.now;
            self.board.poke_trapped(address, value);
        }
    }

    #[inline(always)]
    fn now(&self) -> Cycle {
        self.now
    }

    #[inline(always)]
    fn may_unmask(&mut self) {
        self.board.common.sprint_until = 0;
    }

    /// Only BRK asks.
    #[inline(always)]
    fn nmi_fell_by(&mut self, cycle: Cycle) -> bool {
        self.board.common.now = self.now;
        self.board.nmi_fell_by(cycle)
    }

    #[inline(always)]
    fn acknowledge_nmi(&mut self) {
        self.board.acknowledge_nmi();
    }
}

impl Board {
    /// The three bytes from `address` on, if it makes no difference when they are read.
    #[inline(never)]
    fn code_elsewhere(&self, address: u16) -> Option<u32> {
        let addresses = [0, 1, 2].map(|offset| address.wrapping_add(offset));
        if !self.is_memory(addresses[0]) || !self.is_memory(addresses[2]) {
            return None;
        }
        if let Source::Rom | Source::RomOverRam = self.common.pages.sources[page(address)]
            && page(address) == page(addresses[2])
            && let Some(&bytes) = self.roms().from(address).first_chunk()
        {
            return Some(u32::from_le_bytes(bytes));
        }
        let [first, second, third] = addresses.map(|address| self.peek(address));
        Some(u32::from_le_bytes([first, second, third, 0]))
    }

    /// Whether a read finds RAM or ROM, with no watchpoint near.
    #[inline(always)]
    fn is_memory(&self, address: u16) -> bool {
        self.is_plain_ram(address) || self.common.pages.sources[page(address)].is_read_only()
    }

    #[inline(never)]
    fn read_at(&mut self, now: Cycle, address: u16) -> u8 {
        self.read_slowly(now, address, Self::is_memory, Self::load)
    }

    /// Data from a ROM is not steady, since it is watched.
    #[inline(never)]
    fn read_data_at(&mut self, now: Cycle, address: u16) -> u8 {
        self.read_slowly(now, address, Self::is_plain_ram, Self::load_data)
    }

    #[inline(always)]
    fn read_slowly(
        &mut self,
        now: Cycle,
        address: u16,
        is_steady: fn(&Self, u16) -> bool,
        load: fn(&mut Self, u16) -> u8,
    ) -> u8 {
        self.common.now = now;
        self.begin_read(address);
        let (source, common) = (self.common.pages.sources[page(address)], &mut self.common);
        if let (Source::Io, Chips::C64(chips)) = (source, &mut self.chips) {
            common.touch = common.touch.max(chips.touch_of(address));
            return chips.read_io(common, address);
        }
        if !is_steady(self, address) {
            self.common.touch = Touch::More;
        }
        load(self, address)
    }
}
