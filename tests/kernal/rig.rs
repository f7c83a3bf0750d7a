//! A machine with a KERNAL and no BASIC, whose routines a test calls as machine code would.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use crate::c64::*;
use crate::images::{self, CODE_LEN, CODE_START};
use breadbin::internals::board::{Board, Roms, Stop, System};
use breadbin::internals::kernal::{self, Host, Routine};
use breadbin::internals::{Address, Cycle, Family};
use breadbin::{Model, Standard};

/// Where calls return to, and where the KERNAL believes that BASIC starts.
pub const RETURN: u16 = 0xA010;
/// Where it believes that BASIC starts again after RUN/STOP with RESTORE.
pub const WARM_START: u16 = 0xA020;
pub const SCREEN: u16 = 0x0400;
/// Free memory for a test's own code and data.
pub const SPARE: u16 = 0xC000;
pub const FRAME: Cycle = 19_656;
/// Where [`Rig::reveal`] puts the counts of CIA 2's timers, and then the rest.
pub const REVEALED_COUNTS: u16 = 0xCF00;
const PATIENCE: Cycle = 5_000_000;
const JAM: u8 = 0x02;
const BASIC_VECTORS: Place = Place::of(0xA000);
const BASIC_COLD: Place = Place::of(0xE394);
// The registers that hold still, and the colours.
const VIC20_REGISTERS: &[RangeInclusive<u16>] = &[
    0x9000..=0x9002,
    0x9005..=0x9005,
    0x900A..=0x900F,
    0x9112..=0x9113,
    0x911B..=0x911C,
    0x911F..=0x9120,
    0x9122..=0x9123,
    0x912B..=0x912C,
    0x9400..=0x97FF,
];
const PET_REGISTERS: &[RangeInclusive<u16>] = &[0xE810..=0xE810, 0xE842..=0xE843, 0xE84B..=0xE84C];
const C64_REGISTERS: &[RangeInclusive<u16>] = &[
    0x0000..=0x0001,
    0xD015..=0xD018,
    0xD020..=0xD02E,
    0xDC00..=0xDC03,
    0xDD00..=0xDD03,
    0xD800..=0xDBFF,
];

#[derive(Clone)]
pub struct Rig {
    pub host: Host,
    /// How long a call may take.
    pub patience: Cycle,
    /// Whether each run ends with [`Rig::reveal`].
    pub is_revealing: bool,
    /// The built-in KERNAL's traps, or the hooks in the original.
    routines: Arc<HashMap<u16, Routine>>,
    /// Where the KERNAL leaves for BASIC.
    ends: Vec<u16>,
}

impl Rig {
    pub fn built_in() -> Self {
        static BOOTED: LazyLock<Rig> =
            LazyLock::new(|| Rig::built_in_for(Model::C64, Standard::Pal));
        BOOTED.clone()
    }

    pub fn built_in_for(model: Model, standard: Standard) -> Self {
        let mut code = vec![JAM; CODE_LEN];
        for (address, byte) in images::image(model, standard) {
            code[usize::from(address - CODE_START)] = byte;
        }
        let assembly = images::assembly(model);
        let traps = (kernal::TRAPS.iter())
            .filter_map(|&(label, routine)| Some((assembly.symbol(label)?, routine)));
        Self::boot(model, standard, code, traps.collect(), false)
    }

    pub fn original_for(model: Model, standard: Standard) -> Self {
        let code = images::original(model, standard);
        let hooks = kernal::ROM_HOOKS.iter();
        let hooks = hooks.map(|&(at, hook)| (at.on(images::family(model)), hook));
        Self::boot(model, standard, code, hooks.collect(), true)
    }

    fn boot(
        model: Model,
        standard: Standard,
        mut code: Vec<u8>,
        routines: HashMap<u16, Routine>,
        are_hooks: bool,
    ) -> Self {
        let family = images::family(model);
        let mut ends = vec![RETURN, WARM_START];
        if family == Family::Pet {
            let ways_out = [BASIC_COLD, pet::FINISH_ERROR, pet::SYNTAX_ERROR, pet::BREAK];
            ends.extend(ways_out.map(|place| place.on(family)));
        } else {
            let basic = &mut code[usize::from(BASIC_VECTORS.on(family) - CODE_START)..][..0x2000];
            basic.fill(JAM);
            basic[..4].copy_from_slice([RETURN, WARM_START].map(u16::to_le_bytes).as_flattened());
        }
        let roms = Arc::new(Roms::new(&[(CODE_START, &code)], &[0; 0x1000]));
        let mut system = System::new(Board::new(model, standard, roms));
        for &address in routines.keys().filter(|_| are_hooks).chain(&ends) {
            system.set_breakpoint(address, true);
        }
        let mut rig = Self {
            host: Host::new(system),
            patience: PATIENCE,
            is_revealing: false,
            routines: Arc::new(routines),
            ends,
        };
        assert!(rig.run(), "the KERNAL starts BASIC");
        rig.patience = 2_000_000;
        rig
    }

    /// Stops the timer's interrupts and the bad lines, so that a call takes only its own cycles.
    pub fn quieten(&mut self) {
        match self.host.family() {
            Family::C64 => {
                self.poke(CIA1_INTERRUPTS, 0x7F);
                self.poke(VIC + 0x11, 0x0B);
            }
            Family::Vic20 => self.poke(vic20::VIA2_INTERRUPTS, 0x7F),
            Family::Pet => self.poke(pet::PIA1_CONTROL_B, 0x3C),
        }
        self.host.system.board.spend(FRAME, Cycle::MAX, true);
        self.host.system.board.load(CIA1_INTERRUPTS);
        self.host.system.board.spend(FRAME, Cycle::MAX, true);
    }

    /// Takes over another machine's devices.
    pub fn copy_devices(&mut self, other: &Self) {
        let own = std::mem::replace(&mut self.host, other.host.clone());
        self.host.system = own.system;
        *self.host.system.board.bus_mut() = other.host.system.board.bus().clone();
    }

    /// Takes over another machine's memory, chips, devices and time, but not its ROMs.
    pub fn copy_state(&mut self, other: &Self) {
        self.copy_devices(other);
        (self.patience, self.is_revealing) = (other.patience, other.is_revealing);
        let roms = self.host.system.board.roms().clone();
        self.host.system.board = other.host.system.board.clone();
        self.host.system.board.set_roms(roms);
        self.host.system.cpu = other.host.system.cpu.clone();
        self.host.debt = Default::default();
        // Time may have gone back, to a cycle at which it has stopped before.
        self.host.system.note_stop_here();
    }

    /// Returns whether the processor got back to "BASIC" in time.
    pub fn run(&mut self) -> bool {
        let has_returned = self.run_until(self.now() + self.patience);
        if self.is_revealing {
            self.reveal();
        }
        has_returned
    }

    /// Copies into RAM what no PEEK shows of the CIAs, and a sum of what has been printed, so
    /// that they are compared and recorded with the rest.
    fn reveal(&mut self) {
        let mut bytes = self.peek_all(CIA2_TIMER_A, 4);
        let chips = self.host.system.board.stored();
        for cia in [chips.cia1.unwrap(), chips.cia2.unwrap()] {
            bytes.push(cia.interrupts.mask.0 as u8);
            for timer in [cia.timer_a, cia.timer_b] {
                bytes.extend(timer.latch.to_le_bytes());
                bytes.push(timer.control.0 as u8);
            }
        }
        bytes.push(self.peek(VIC_CONTROL_1) & 0x7F);
        let paper = self.host.printer.as_deref().unwrap_or_default();
        bytes.extend(crc32fast::hash(paper).to_le_bytes());
        self.poke_all(REVEALED_COUNTS, &bytes);
    }

    fn run_until(&mut self, deadline: Cycle) -> bool {
        let host = &mut self.host;
        while host.system.board.now() < deadline {
            if !host.settle(deadline) {
                continue;
            }
            let stop = host.system.run_until(deadline);
            let pc = host.system.cpu.pc;
            match (stop, self.routines.get(&pc)) {
                (Stop::Deadline, _) => {}
                _ if self.ends.contains(&pc) => return true,
                (Stop::Breakpoint, Some(hook)) => hook(host),
                (Stop::Jam, Some(&routine)) => host.run_trap(routine),
                _ => panic!("{stop:?} at ${pc:04X}"),
            }
        }
        false
    }

    /// Begins a call with these values in A, X and Y.
    pub fn enter(&mut self, entry: impl Address, registers: [u8; 3]) {
        let cpu = &mut self.host.system.cpu;
        [cpu.a, cpu.x, cpu.y] = registers;
        cpu.s = 0xF0;
        self.host.jsr(entry, RETURN);
    }

    pub fn model(&self) -> Model {
        self.host.system.board.model()
    }

    pub fn now(&self) -> Cycle {
        self.host.system.board.now()
    }

    pub fn peek(&self, address: impl Address) -> u8 {
        self.host.system.board.peek(self.host.at(address))
    }

    pub fn peek_all(&self, address: u16, len: u16) -> Vec<u8> {
        (0..len).map(|offset| self.peek(address + offset)).collect()
    }

    pub fn poke(&mut self, address: impl Address, value: u8) {
        let address = self.host.at(address);
        self.host.system.board.poke(address, value);
    }

    pub fn poke_all(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in (0..).zip(bytes) {
            self.poke(address + offset, byte);
        }
    }

    /// Where `other` differs: in all RAM but the stack, the colours, and the registers that hold still.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = u16> {
        const PAGE_LEN: usize = 0x100;
        const STACK_PAGE: usize = 1;
        let [ours, theirs] = [self, other].map(|rig| rig.host.system.board.ram());
        // Only a C64 has RAM from $A000 on.
        let (pages, registers) = match self.host.family() {
            Family::C64 => (0..PAGE_LEN, C64_REGISTERS),
            Family::Vic20 => (0..0xA0, VIC20_REGISTERS),
            Family::Pet => (0..0xA0, PET_REGISTERS),
        };
        let pages = pages.filter(|&page| page != STACK_PAGE);
        let in_ram = (pages.map(|page| page * PAGE_LEN..(page + 1) * PAGE_LEN))
            .filter(|page| ours[page.clone()] != theirs[page.clone()])
            .flatten()
            .filter(|&at| at > PORT.into() && ours[at] != theirs[at]);
        let registers = registers.iter().cloned().flatten();
        (in_ram.map(|at| at as u16)).chain(registers.filter(|&at| self.peek(at) != other.peek(at)))
    }

    pub fn poke_word(&mut self, address: u16, word: u16) {
        self.poke_all(address, &word.to_le_bytes());
    }

    pub fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address + 1].map(|at| self.peek(at)))
    }

    /// Puts up to ten keys into the buffer.
    pub fn queue_keys(&mut self, keys: &[u8]) {
        self.poke_all(self.host.at(kernal::address::KEY_BUFFER), keys);
        self.poke(kernal::address::KEY_BUFFER_LEN, keys.len() as u8);
    }
}
