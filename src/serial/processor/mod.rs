//! The computer inside a 1541: a 6502 with 2 KB of RAM, 16 KB of ROM and two VIAs.

mod board;
mod head;
mod stored;
mod wires;

use std::sync::Arc;

pub use board::{Board, control};
pub use head::TURN_CYCLES;
pub use wires::port;

use super::{Conversation, Rom};
use crate::cpu::{Bus, Cpu, Cycle, Flag, Step};
use crate::media::{Drive, RAM_LEN};

pub const ROM_START: u16 = 0x8000;
/// Below the ROM, all repeats after so many bytes.
const DECODED: u16 = 0x2000;
pub const VIA1: u16 = 0x1800;
pub const VIA2: u16 = 0x1c00;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// It is in the idle loop with nothing to do, and DOS answers without it.
    Asleep,
    Running,
    Halted,
}

#[derive(Clone, Debug)]
pub struct Processor {
    pub cpu: Cpu,
    pub board: Board,
    pub rom: Arc<Rom>,
    pub state: State,
    pub may_sleep: bool,
    /// How many of the computer's cycles its clock is ahead.
    pub lead: Cycle,
    /// The code that DOS has been told to run.
    pub call: Option<u16>,
    /// The last byte on its data bus, which a read finds where nothing answers.
    open_bus: u8,
    has_read_hollow: bool,
}

impl Processor {
    pub fn new(rom: Arc<Rom>, now: Cycle) -> Self {
        Self {
            cpu: Cpu::new(),
            board: Board::new(now),
            rom,
            state: State::Asleep,
            may_sleep: true,
            lead: 0,
            call: None,
            open_bus: 0,
            has_read_hollow: false,
        }
    }
}

/// A processor, joined to the rest of its drive. DOS keeps the RAM and the disk.
pub struct Core<'a> {
    pub processor: &'a mut Processor,
    pub dos: &'a mut Drive,
    pub conversation: &'a mut Conversation,
}

impl<'a> Core<'a> {
    #[inline]
    pub fn new(
        processor: &'a mut Processor,
        dos: &'a mut Drive,
        conversation: &'a mut Conversation,
    ) -> Self {
        Self {
            processor,
            dos,
            conversation,
        }
    }

    pub fn reset(&mut self) {
        let mut cpu = Cpu::new();
        cpu.reset(self);
        (self.processor.cpu, self.processor.state) = (cpu, State::Running);
    }

    /// If it is asleep, lets its clock jump. The disk has not been followed meanwhile.
    pub fn sleep_until(&mut self, now: Cycle) {
        let Processor { board, state, .. } = &mut *self.processor;
        if *state == State::Asleep && now > board.now {
            (board.now, board.head.clock, board.due) = (now, now, 0);
        }
    }

    /// Lets time pass until `end`, or until something needs attention.
    pub fn wait_for_event(&mut self, end: Cycle) {
        let board = &mut self.processor.board;
        board.now = (board.now + 1).max(board.due.min(end));
        self.attend();
    }

    pub fn attend(&mut self) {
        attend(&mut self.processor.board, &mut self.processor.cpu, self.dos);
    }

    /// Until `end`, or until it fetches a JAM.
    #[inline(never)]
    pub fn run_instructions(&mut self, end: Cycle) -> Step {
        // A copy that nothing else can see stays in the host's registers.
        let mut cpu = self.processor.cpu.clone();
        let mut was_masked = false;
        let step = loop {
            let board = &mut self.processor.board;
            if board.now >= end {
                break Step::Done;
            }
            if board.now >= board.due {
                attend(board, &mut cpu, self.dos);
            }
            let is_masked = cpu.flag(Flag::InterruptDisable);
            if board.is_irq_near && !(was_masked && is_masked) && cpu.interrupt_due(self) {
                cpu = self.interrupted(cpu);
                continue;
            }
            was_masked = is_masked;
            if cpu.execute(self) == Step::Jam {
                break Step::Jam;
            }
        };
        self.processor.cpu = cpu;
        step
    }

    #[inline(never)]
    fn interrupted(&mut self, mut cpu: Cpu) -> Cpu {
        cpu.enter_interrupt(self);
        cpu
    }

    #[cold]
    fn report_hollow_read(&mut self) {
        if !std::mem::replace(&mut self.processor.has_read_hollow, true) {
            self.dos.notice(
                "the program reads the drive's ROM as data, where the built-in firmware has not the \
                 original's bytes; --roms runs an original dos1541",
            );
        }
    }

    #[inline(never)]
    fn read_elsewhere(&mut self, address: u16) -> u8 {
        let Processor {
            board, open_bus, ..
        } = &mut *self.processor;
        match address % DECODED {
            offset if usize::from(offset) < RAM_LEN => self.dos.ram()[usize::from(offset)],
            VIA1..VIA2 => board.read_via1(address as u8, self.dos),
            VIA2.. => board.read_via2(address as u8, self.dos),
            _ => *open_bus,
        }
    }

    #[inline(never)]
    fn write_elsewhere(&mut self, address: u16, value: u8) {
        let board = &mut self.processor.board;
        match address % DECODED {
            _ if address >= ROM_START => {}
            offset if usize::from(offset) < RAM_LEN => {
                self.dos.ram_mut()[usize::from(offset)] = value
            }
            VIA1..VIA2 => board.write_via1(address as u8, value),
            VIA2.. => board.write_via2(address as u8, value, self.dos),
            _ => {}
        }
    }
}

/// Brings the board up to date, and the overflow flag with it.
#[inline(always)]
fn attend(board: &mut Board, cpu: &mut Cpu, dos: &mut Drive) {
    board.attend(dos);
    if std::mem::take(&mut board.byte_ready) {
        cpu.set_flag(Flag::Overflow, true);
        board.plan();
    }
}

impl Bus for Core<'_> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        self.processor.board.now += 1;
        self.processor.open_bus = match self.dos.ram().get(usize::from(address)) {
            Some(&byte) => byte,
            None if address >= ROM_START => self.processor.rom.byte(address),
            None => self.read_elsewhere(address),
        };
        self.processor.open_bus
    }

    #[inline(always)]
    fn read_data(&mut self, address: u16) -> u8 {
        if address >= ROM_START && self.processor.rom.is_hollow(address) {
            self.report_hollow_read();
        }
        self.read(address)
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.processor.board.now += 1;
        self.processor.open_bus = value;
        match self.dos.ram_mut().get_mut(usize::from(address)) {
            Some(byte) => *byte = value,
            None => self.write_elsewhere(address, value),
        }
    }

    #[inline(always)]
    fn now(&self) -> Cycle {
        self.processor.board.now
    }

    fn irq_was_low(&mut self, cycle: Cycle) -> bool {
        self.processor.board.was_irq_low(cycle)
    }
}
