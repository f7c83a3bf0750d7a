//! A machine with a KERNAL and no BASIC, whose routines a test calls as machine code would.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use crate::c64::*;
use breadbin::Standard;
use breadbin::internals::Cycle;
use breadbin::internals::board::{Board, Roms, Stop, System};
use breadbin::internals::kernal::{self, Host, Routine};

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
const REGISTERS: [RangeInclusive<u16>; 6] = [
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
}

impl Rig {
    pub fn built_in() -> Self {
        static BOOTED: LazyLock<Rig> = LazyLock::new(|| {
            let assembly = crate::c64::assembly();
            let mut image = [JAM; 0x2000];
            let code = (assembly.segments.iter()).map(|part| (part.address, part.bytes.clone()));
            for (address, bytes) in code.chain(crate::c64::tables()) {
                let start = usize::from(address) % image.len();
                image[start..][..bytes.len()].copy_from_slice(&bytes);
            }
            let traps = (kernal::TRAPS.iter())
                .filter_map(|&(label, routine)| Some((assembly.symbol(label)?, routine)));
            Rig::boot(image, traps.collect(), &[])
        });
        BOOTED.clone()
    }

    pub fn original() -> Self {
        static BOOTED: LazyLock<Rig> = LazyLock::new(|| {
            let folder = std::env::var("BREADBIN_ROMS").expect("BREADBIN_ROMS names a folder");
            let roms = breadbin::Roms::open(folder).unwrap();
            let image = roms.kernal().try_into().unwrap();
            let hooks = kernal::ROM_HOOKS.iter().map(|&(at, hook)| (at.c64(), hook));
            let hooks: Vec<_> = hooks.collect();
            Rig::boot(image, hooks.iter().copied().collect(), &hooks)
        });
        BOOTED.clone()
    }

    fn boot(
        kernal: [u8; 0x2000],
        routines: HashMap<u16, Routine>,
        hooks: &[(u16, Routine)],
    ) -> Self {
        let mut basic = [JAM; 0x2000];
        basic[..4].copy_from_slice([RETURN, WARM_START].map(u16::to_le_bytes).as_flattened());
        let chargen = [0; 0x1000];
        let roms = Arc::new(Roms::new(&[(0xa000, &basic), (0xe000, &kernal)], &chargen));
        let mut system = System::new(Board::new(breadbin::Model::C64, Standard::Pal, roms));
        for address in hooks.iter().map(|hook| hook.0).chain([RETURN, WARM_START]) {
            system.set_breakpoint(address, true);
        }
        let mut rig = Self {
            host: Host::new(system),
            patience: PATIENCE,
            is_revealing: false,
            routines: Arc::new(routines),
        };
        assert!(rig.run(), "the KERNAL starts BASIC");
        rig.patience = 2_000_000;
        rig
    }

    /// Stops the timer's interrupts and the bad lines, so that a call takes only its own cycles.
    pub fn quieten(&mut self) {
        self.poke(CIA1_INTERRUPTS, 0x7F);
        self.poke(VIC + 0x11, 0x0B);
        self.host.system.board.spend(FRAME, Cycle::MAX, true);
        self.host.system.board.load(CIA1_INTERRUPTS);
        self.host.system.board.spend(FRAME, Cycle::MAX, true);
    }

    /// Takes over another machine's devices.
    pub fn copy_devices(&mut self, other: &Self) {
        let own = std::mem::replace(&mut self.host, other.host.clone());
        self.host.system = own.system;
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
                _ if pc == RETURN || pc == WARM_START => return true,
                (Stop::Breakpoint, Some(hook)) => hook(host),
                (Stop::Jam, Some(&routine)) => host.run_trap(routine),
                _ => panic!("{stop:?} at ${pc:04X}"),
            }
        }
        false
    }

    /// Begins a call with these values in A, X and Y.
    pub fn enter(&mut self, entry: u16, registers: [u8; 3]) {
        let cpu = &mut self.host.system.cpu;
        [cpu.a, cpu.x, cpu.y] = registers;
        cpu.s = 0xF0;
        self.host.jsr(entry, RETURN);
    }

    pub fn now(&self) -> Cycle {
        self.host.system.board.now()
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.host.system.board.peek(address)
    }

    pub fn peek_all(&self, address: u16, len: u16) -> Vec<u8> {
        (0..len).map(|offset| self.peek(address + offset)).collect()
    }

    pub fn poke(&mut self, address: u16, value: u8) {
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
        let pages = (0..PAGE_LEN).filter(|&page| page != STACK_PAGE);
        let in_ram = (pages.map(|page| page * PAGE_LEN..(page + 1) * PAGE_LEN))
            .filter(|page| ours[page.clone()] != theirs[page.clone()])
            .flatten()
            .filter(|&at| at > PORT.into() && ours[at] != theirs[at]);
        let registers = REGISTERS.into_iter().flatten();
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
        self.poke_all(KEY_BUFFER, keys);
        self.poke(KEY_BUFFER_LEN, keys.len() as u8);
    }
}
