//! The processor and the board of version 1.

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Migration;
use super::chips::{Cia, Sid, Vic};

frozen! {
    struct System {
        cpu: Cpu, board: Board, _breakpoints: Vec<u16>, last_break: Option<(u16, u64)>,
    }
    struct Cpu {
        a: u8, x: u8, y: u8, s: u8, pc: u16, carry: bool, overflow: bool, decimal: bool,
        interrupt_disable: bool, negative_source: u8, zero_source: u8, polled_at: u64, poll: Poll,
    }
    struct Poll { stalled: u8, quirk: Quirk, }
    struct Board {
        now: u64, stalls_moved_at: u64, lines: Lines, ram: Ram, _video_bank: u8, port: Port,
        vic: Vic, sid: Sid, cia1: Cia, cia2: Cia, keyboard: Keyboard, debug_cart: bool,
        stop: Option<Stop>,
    }
    struct Lines {
        _wake_ups: [u64; 4], _vic_low_since: Option<u64>, irq_low_since: Option<u64>,
        irq_fell: u64, irq_rose: u64, _cia2_is_low: bool, nmi_fell: Option<u64>,
    }
    struct Ram { bytes: ByteBuf, colours: ByteBuf, }
    struct Port { direction: u8, data: u8, charge: u8, faded_at: [u64; 2], }
    struct Keyboard {
        held: u64, joystick_on_a: u8, joystick_on_b: u8,
        #[serde(skip_serializing)] _reads: u64,
        restore_held: bool,
    }
}

#[derive(Serialize, Deserialize)]
pub enum Quirk {
    Skipped,
    Branch,
    StillMasked,
    StillUnmasked,
}

#[derive(Serialize, Deserialize)]
pub enum Stop {
    Deadline,
    Breakpoint,
    Watchpoint(u16, bool),
    Jam,
    DebugExit(u8),
}

impl System {
    pub fn migrate(&self, migration: &mut Migration) {
        let Self { cpu, board, .. } = self;
        let status = [
            cpu.negative_source >= 0x80,
            cpu.overflow,
            true,
            false,
            cpu.decimal,
            cpu.interrupt_disable,
            cpu.zero_source == 0,
            cpu.carry,
        ];
        let status = (status.into_iter()).fold(0, |bits, bit| bits << 1 | u8::from(bit));
        let poll = (cpu.polled_at == board.now).then_some(&cpu.poll);
        migration.add(
            "cpu",
            &fields! { a: cpu.a, x: cpu.x, y: cpu.y, s: cpu.s, pc: cpu.pc, status: status, poll: poll },
        );
        let lines = fields! {
            irq_low_since: board.lines.irq_low_since,
            irq_fell: board.lines.irq_fell,
            irq_rose: board.lines.irq_rose,
            nmi_fell: board.lines.nmi_fell,
            stalls_just_moved: board.stalls_moved_at == board.now
        };
        migration.add("lines", &lines);
        migration.add("port", &board.port);
        migration.add("ram", &board.ram);
        migration.add("keyboard", &board.keyboard);
        migration.add("vic", &board.vic);
        migration.add("sid", &board.sid);
        migration.add("cia1", &board.cia1);
        migration.add("cia2", &board.cia2);
        if board.debug_cart {
            let exit = match board.stop {
                Some(Stop::DebugExit(status)) => Some(status),
                _ => None,
            };
            migration.add("debug_cart", &fields! { exit: exit });
        }
    }
}
