//! Takes a [`Profile`] from breakpoints, which cost no emulated time: one before every BASIC
//! statement, and one on every instruction outside the firmware.

use std::collections::BTreeSet;

use super::address::{self, is_firmware_in_ram};
use super::call_tree::{NodeId, Site};
use super::stack::Caller;
use super::{Machine, Profile};
use crate::cpu::{Cycle, Instruction, Mode};
use crate::model::{Address, Family};

/// What RTS and RTI take.
const RETURN_CYCLES: Cycle = 6;
const JUMP_CYCLES: Cycle = 3;
const JSR_CYCLES: Cycle = 6;

#[derive(Clone)]
pub struct Profiler {
    profile: Profile,
    began: Cycle,
    line: Option<RunningLine>,
    /// Routines that a jump enters as a call does.
    entries: BTreeSet<u16>,
    /// The routines that have not returned, the innermost last.
    calls: Vec<Call>,
    /// The last instruction outside the firmware, which has not been charged yet.
    last: Option<Executed>,
    /// Whether the RAM under the ROMs has been seen banked in, so that code may run there.
    under_roms: bool,
}

#[derive(Clone, Copy)]
struct RunningLine {
    number: u16,
    node: NodeId,
    /// Up to when it has been charged.
    since: Cycle,
    /// What the routines that it has called have taken since then.
    in_routines: u64,
}

#[derive(Clone, Copy)]
struct Call {
    address: u16,
    node: NodeId,
    /// The stack pointer on entry. It is higher only once the routine has returned.
    stack: u8,
}

#[derive(Clone, Copy)]
struct Executed {
    at: Cycle,
    /// Where the stack pointer stands when the next instruction of this routine, or of the one that
    /// it returns to, begins.
    stack_after: u8,
    /// What it takes, if it may leave for the firmware without coming back.
    leaving_cycles: Option<Cycle>,
    is_jump: bool,
    /// The routine of the firmware that it calls or jumps to.
    firmware: Option<u16>,
}

impl Executed {
    /// Whether it jumps into the firmware, which will return for it.
    fn ends_call(&self) -> bool {
        self.is_jump && self.firmware.is_some()
    }
}

impl Profiler {
    pub fn wants(&self, pc: u16, family: Family) -> bool {
        let under_rom = address::is_in_rom(family, pc);
        let follows_basic =
            [address::STATEMENT.on(family), address::READY.on(family)].contains(&pc);
        // A breakpoint there would take the interrupt through the 6510, and so move it a little.
        let is_left_alone =
            is_firmware_in_ram(pc, family) || pc == address::STOCK_INTERRUPT.on(family);
        follows_basic || !is_left_alone && (self.under_roms || !under_rom)
    }

    /// BASIC moves on to `line`, or to none. `callers` has the GOSUBs that have led there.
    fn reach_line(&mut self, line: Option<u16>, callers: &[Caller], is_hit: bool, now: Cycle) {
        self.charge_instruction(now, false);
        let Profile { lines, calls, .. } = &mut self.profile;
        if let Some(line) = self.line {
            let cycles = now - line.since;
            lines.entry(line.number).or_default().cycles += cycles;
            calls.charge(line.node, cycles.saturating_sub(line.in_routines), 0);
        }
        self.line = line.map(|number| {
            let parent = callers
                .iter()
                .rev()
                .fold(None, |node, caller| match *caller {
                    Caller::Gosub(line) if line < address::DIRECT_MODE => {
                        calls.child(node, Site::Line(line))
                    }
                    _ => node,
                });
            let node = calls.child(parent, Site::Line(number));
            if is_hit {
                lines.entry(number).or_default().hits += 1;
                calls.charge(node, 0, 1);
            }
            RunningLine {
                number,
                node,
                since: now,
                in_routines: 0,
            }
        });
        self.calls.clear();
    }

    fn reach_instruction(&mut self, pc: u16, stack: u8, executed: Executed) {
        *self.profile.executions.entry(pc).or_default() += 1;
        let is_called = self.last.is_some_and(|last| {
            stack < last.stack_after || last.is_jump && self.entries.contains(&pc)
        });
        let last = self.charge_instruction(executed.at, self.calls.len() > 1);
        match (last, self.calls.last_mut()) {
            (Some(last), _) if last.ends_call() => drop(self.calls.pop()),
            // A routine that pulls more than it has pushed is still running.
            (Some(last), Some(call))
                if last.leaving_cycles.is_none() && stack == last.stack_after =>
            {
                call.stack = call.stack.max(stack);
            }
            _ => {}
        }
        self.calls.retain(|call| call.stack >= stack);
        let returned_to = !self.calls.is_empty() && !is_called;
        if !returned_to {
            self.calls.retain(|call| call.stack > stack);
            let caller = self.calls.last().map(|call| call.node);
            let parent = caller.or(self.line.map(|line| line.node)).flatten();
            let node = self.profile.calls.child(parent, Site::Routine(pc));
            self.calls.push(Call {
                address: pc,
                node,
                stack,
            });
            self.profile.calls.charge(node, 0, 1);
            self.profile.routines.entry(pc).or_default().hits += 1;
        }
        self.last = Some(executed);
    }

    /// What follows a jump into the firmware is that routine's only if it `comes_back` to the program.
    fn charge_instruction(&mut self, now: Cycle, comes_back: bool) -> Option<Executed> {
        let (last, call) = (self.last.take()?, self.calls.last()?);
        let Profile {
            routines, calls, ..
        } = &mut self.profile;
        let mut taken = (now - last.at).min(last.leaving_cycles.unwrap_or(Cycle::MAX));
        routines.entry(call.address).or_default().cycles += taken;
        let mut own = taken;
        if let Some(routine) = last.firmware {
            own = own.min(JSR_CYCLES);
            if comes_back {
                taken = now - last.at;
            }
            let node = calls.child(call.node, Site::Routine(routine));
            calls.charge(node, taken - own, 1);
        }
        calls.charge(call.node, own, 0);
        if let Some(line) = &mut self.line {
            line.in_routines += taken;
        }
        Some(last)
    }
}

impl Machine {
    /// Begins a [`profile`](Self::profile), or begins it again. The machine runs slower on the host,
    /// but takes the same cycles.
    pub fn start_profile(&mut self) {
        self.start_profile_with(BTreeSet::new());
    }

    /// The same, where a jump to one of `entries` counts as a call: a compiler ends a function so.
    pub(crate) fn start_profile_with(&mut self, entries: BTreeSet<u16>) {
        self.profiler = Some(Profiler {
            profile: Profile::default(),
            began: self.now(),
            line: None,
            entries,
            calls: Vec::new(),
            last: None,
            under_roms: false,
        });
        self.refresh_all_breakpoints();
    }

    pub(super) fn restart_profile(&mut self) {
        if let Some(profiler) = self.profiler.take() {
            self.start_profile_with(profiler.entries);
        }
    }

    /// Where the cycles have gone since [`start_profile`](Self::start_profile).
    pub fn profile(&self) -> Option<Profile> {
        let mut profiler = self.profiler.clone()?;
        let now = self.now().max(profiler.line.map_or(0, |line| line.since));
        profiler.reach_line(None, &[], false, now);
        profiler.profile.cycles = now - profiler.began;
        Some(profiler.profile)
    }

    pub(super) fn update_profile(&mut self, pc: u16, in_firmware: bool) {
        let (now, line) = (self.profiled_time(), self.current_line());
        let is_statement = in_firmware && pc == self.at(address::STATEMENT);
        let is_hit = is_statement && line.is_some_and(|line| self.is_at_start_of(line));
        let callers = if is_statement {
            self.callers()
        } else {
            Vec::new()
        };
        let executed = (!in_firmware).then(|| self.about_to_execute(pc));
        let board = &self.host.system.board;
        let Some(profiler) = &mut self.profiler else {
            return;
        };
        let is_at = |place| board.at(place) == pc;
        if let Some(executed) = executed {
            profiler.reach_instruction(pc, self.host.system.cpu.s, executed);
        } else if is_statement {
            profiler.reach_line(line, &callers, is_hit, now);
        } else if is_at(address::READY) || is_at(address::AWAITING_LINE) {
            profiler.reach_line(None, &[], false, now);
        }
        if !profiler.under_roms && !board.is_rom(board.at(address::BASIC_ROM)) {
            profiler.under_roms = true;
            self.refresh_all_breakpoints();
        }
    }

    /// The way to a statement is still owed when it is reported, and belongs to the line before.
    fn profiled_time(&self) -> Cycle {
        self.now() + self.host.owed()
    }

    fn about_to_execute(&self, pc: u16) -> Executed {
        let cpu = &self.host.system.cpu;
        let instruction = Instruction::decode(pc, |address| self.peek(address));
        let mnemonic = instruction.opcode.mnemonic;
        let stack_after = match mnemonic {
            "pha" | "php" => cpu.s.wrapping_sub(1),
            "pla" | "plp" => cpu.s.wrapping_add(1),
            "rts" => cpu.s.wrapping_add(2),
            "rti" => cpu.s.wrapping_add(3),
            "txs" => cpu.x,
            _ => cpu.s,
        };
        let is_jump = mnemonic == "jmp";
        let target = (is_jump || mnemonic == "jsr").then(|| self.jump_target(&instruction));
        let firmware = target.filter(|&target| {
            self.is_firmware(target) || is_firmware_in_ram(target, self.family())
        });
        Executed {
            at: self.now(),
            stack_after,
            leaving_cycles: match mnemonic {
                "rts" | "rti" => Some(RETURN_CYCLES),
                _ => (is_jump && firmware.is_some()).then_some(JUMP_CYCLES),
            },
            is_jump,
            firmware,
        }
    }

    fn jump_target(&self, jump: &Instruction) -> u16 {
        match (jump.opcode.mode, jump.operand()) {
            (Mode::Indirect, vector) => self.peek_word(vector),
            (_, target) => target,
        }
    }

    fn refresh_all_breakpoints(&mut self) {
        (0..=u16::MAX).for_each(|pc| self.refresh_breakpoint(pc));
    }
}
