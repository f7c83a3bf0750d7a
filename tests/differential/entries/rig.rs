//! A bare machine with either firmware, in which a scene is played until its routine ends.

use std::ops::RangeInclusive;
use std::sync::Arc;

use breadbin::Standard;
use breadbin::internals::board::{Board, Roms, Stop, System};
use breadbin::internals::kernal::Host;
use breadbin::internals::{Cycle, Firmware};
use serde::{Deserialize, Serialize};

use super::scene::{CHRGET, STACK, Scene};

/// Where a scene's routine returns to.
pub const CALLER: u16 = 0xcf80;
pub const ERROR: u16 = 0xa437;
const NEXT_STATEMENT: u16 = 0xa7ae;
const PROMPT: u16 = 0xa480;
/// Some routines take their return address off the stack, and jump there.
const ENDS: [u16; 4] = [CALLER, ERROR, NEXT_STATEMENT, PROMPT];
/// The original is lent our words here.
const BANNER: RangeInclusive<usize> = 0x0473..=0x04ac;
const APPLY_OPERATOR: u16 = 0xadfa;
const BASIC: u16 = 0xa000;
const CHRGET_IMAGE: u16 = 0xe3a2;
const PATIENCE: Cycle = 400_000;
/// A routine that jumps through a pointer this soon has been given that by its caller.
const AT_ONCE: Cycle = 120;
const BOOT_CYCLES: Cycle = 3_000_000;
const RTS: u8 = 0x60;
const JMP_INDIRECT: u8 = 0x6c;

/// What a routine has done.
#[derive(PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub end: u16,
    /// A, X, Y, S and the status.
    pub registers: [u8; 5],
    pub cycles: Cycle,
    /// Each byte that has changed, but for the free part of the stack.
    pub changes: Vec<(u16, u8)>,
}

#[derive(Clone)]
pub struct Rig {
    host: Host,
    /// Unless the ROMs are the original ones.
    firmware: Option<Firmware>,
}

impl Rig {
    /// With no interrupt, no timer and no bad line, so that a call takes only its own cycles.
    pub fn built_in() -> Self {
        let mut firmware = Firmware::default();
        let mut host = Host::new(System::new(Board::new(
            breadbin::Model::C64,
            Standard::Pal,
            firmware.roms(),
        )));
        assert_eq!(firmware.run_until(&mut host, BOOT_CYCLES), Stop::Deadline);
        host.debt = Default::default();
        let board = &mut host.system.board;
        for (address, value) in [(0xdc0d, 0x7f), (0xdc0e, 0x10), (0xd011, 0x0b)] {
            board.poke(address, value);
        }
        board.load(0xdc0d);
        board.idle_until(board.now() + PATIENCE);
        board.fill(0x0400, 0x0400, b' ');
        board.fill(0x0800, 0xf800, 0);
        // The original's VAL reads the byte after the topmost string, and writes it back.
        board.poke(BASIC, board.peek(BASIC));
        for end in ENDS {
            host.system.set_breakpoint(end, true);
        }
        let firmware = Some(firmware);
        Self { host, firmware }
    }

    pub fn original(roms: &breadbin::Roms) -> Self {
        let mut host = Self::built_in().host;
        let board = &mut host.system.board;
        let mut kernal = roms.kernal().to_vec();
        kernal[BANNER].copy_from_slice(&board.roms().from(0xe000)[BANNER]);
        let images = [(0xa000, roms.basic()), (0xe000, &kernal)];
        board.set_roms(Arc::new(Roms::new(&images, roms.chargen())));
        for (to, from) in CHRGET.zip(CHRGET_IMAGE..) {
            board.poke(to, board.peek(from));
        }
        let firmware = None;
        Self { host, firmware }
    }

    fn set(&self, scene: &Scene) -> Self {
        let mut rig = self.clone();
        let system = &mut rig.host.system;
        for (address, bytes) in &scene.memory {
            system.board.store_slice(*address, bytes);
        }
        let (cpu, status) = (&mut system.cpu, scene.registers[4]);
        [cpu.a, cpu.x, cpu.y, cpu.s, _] = scene.registers;
        cpu.pc = scene.entry;
        cpu.set_status(status);
        system.note_stop_here();
        rig
    }

    /// Makes the original's routine return to [`CALLER`], and not into the rest of the ROM.
    /// A sign before an operand drops its caller for the ROM's loop over operators, which ours cannot.
    pub fn redirect(&self, scene: &mut Scene) -> Option<()> {
        let system = &mut self.set(scene).host.system;
        let (first_s, start) = (system.cpu.s, system.board.now());
        let mut highest_s = first_s;
        while system.board.now() < start + PATIENCE {
            let [opcode, pointer, page] = [0, 1, 2].map(|at| system.board.peek(system.cpu.pc + at));
            let stop = system.run_until(system.board.now() + 1);
            let (pc, s) = (system.cpu.pc, system.cpu.s);
            highest_s = highest_s.max(s);
            let leaves = opcode == RTS && s > first_s || opcode == JMP_INDIRECT && page == 0;
            if pc == APPLY_OPERATOR && s > first_s {
                return None;
            } else if stop != Stop::Deadline {
                break;
            }
            let mut pulled = (first_s..highest_s).rev().map(|s| STACK + u16::from(s) + 1);
            let is_at_once = system.board.now() < start + AT_ONCE;
            match pulled.find(|&slot| leaves && scene.word(slot) == pc.wrapping_sub(1)) {
                Some(slot) => scene.set_word(slot, CALLER - 1),
                None if leaves && opcode == JMP_INDIRECT && is_at_once => {
                    scene.set_word(pointer.into(), CALLER)
                }
                None => continue,
            }
            break;
        }
        Some(())
    }

    /// `None` if the routine does not end. With it comes the memory as the routine found it.
    pub fn play(&self, scene: &Scene) -> Option<(Effect, Vec<u8>)> {
        let Self { mut host, firmware } = self.set(scene);
        let (start, before) = (host.system.board.now(), host.system.board.ram().to_vec());
        let stop = match firmware {
            Some(mut firmware) => firmware.run_until(&mut host, start + 2 * PATIENCE),
            None => host.system.run_until(start + PATIENCE),
        };
        let (cpu, after) = (&host.system.cpu, host.system.board.ram());
        let free_stack = STACK + 0x20..=STACK + u16::from(cpu.s);
        let pages = (0..=u8::MAX).map(|page| u16::from(page) << 8);
        let in_page = |page: u16| usize::from(page)..=usize::from(page | 0xff);
        let changes = (pages.filter(|&page| before[in_page(page)] != after[in_page(page)]))
            .flat_map(|page| page..=page | 0xff)
            .map(|at| (at, after[usize::from(at)]))
            .filter(|&(at, now)| now != before[usize::from(at)] && !free_stack.contains(&at));
        let effect = Effect {
            end: cpu.pc,
            registers: [cpu.a, cpu.x, cpu.y, cpu.s, cpu.status()],
            cycles: host.system.board.now() + host.owed() - start,
            changes: changes.collect(),
        };
        (stop == Stop::Breakpoint).then_some((effect, before))
    }
}
