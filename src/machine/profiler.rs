//! Takes a [`Profile`] from breakpoints, which cost no emulated time: one before every BASIC
//! statement, and one on every instruction outside the firmware.

use super::{Machine, Profile, address};
use crate::cpu::{Cycle, Instruction, Mode};
use crate::model::{Address, Family};

/// What RTS and RTI take.
const RETURN_CYCLES: Cycle = 6;
const JUMP_CYCLES: Cycle = 3;

#[derive(Clone)]
pub struct Profiler {
    profile: Profile,
    began: Cycle,
    /// The running line, and up to when it has been charged.
    line: Option<(u16, Cycle)>,
    /// The routines that have not returned, the innermost last.
    calls: Vec<Call>,
    /// The last instruction outside the firmware, which has not been charged yet.
    last: Option<Executed>,
    /// Whether the RAM under the ROMs has been seen banked in, so that code may run there.
    under_roms: bool,
}

#[derive(Clone, Copy)]
struct Call {
    address: u16,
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
    /// Whether it jumps into the firmware, which will return for it.
    ends_call: bool,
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

    /// BASIC moves on to `line`, or to none.
    fn reach_line(&mut self, line: Option<u16>, is_hit: bool, now: Cycle) {
        self.charge_instruction(now);
        if let Some((number, since)) = self.line {
            self.profile.lines.entry(number).or_default().cycles += now - since;
        }
        self.line = line.map(|number| (number, now));
        if let Some(number) = line.filter(|_| is_hit) {
            self.profile.lines.entry(number).or_default().hits += 1;
        }
        self.calls.clear();
    }

    fn reach_instruction(&mut self, pc: u16, stack: u8, executed: Executed) {
        let pushed_onto = self.last.is_some_and(|last| stack < last.stack_after);
        let last = self.charge_instruction(executed.at);
        match (last, self.calls.last_mut()) {
            (Some(last), _) if last.ends_call => drop(self.calls.pop()),
            // A routine that pulls more than it has pushed is still running.
            (Some(last), Some(call))
                if last.leaving_cycles.is_none() && stack == last.stack_after =>
            {
                call.stack = call.stack.max(stack);
            }
            _ => {}
        }
        self.calls.retain(|call| call.stack >= stack);
        let returned_to = !self.calls.is_empty() && !pushed_onto;
        if !returned_to {
            self.calls.retain(|call| call.stack > stack);
            self.calls.push(Call { address: pc, stack });
            self.profile.routines.entry(pc).or_default().hits += 1;
        }
        self.last = Some(executed);
    }

    fn charge_instruction(&mut self, now: Cycle) -> Option<Executed> {
        let last = self.last.take()?;
        let cycles = (now - last.at).min(last.leaving_cycles.unwrap_or(Cycle::MAX));
        let routine = self.calls.last()?.address;
        self.profile.routines.entry(routine).or_default().cycles += cycles;
        Some(last)
    }
}

impl Machine {
    /// Begins a [`profile`](Self::profile), or begins it again. The machine runs slower on the host,
    /// but takes the same cycles.
    pub fn start_profile(&mut self) {
        self.profiler = Some(Profiler {
            profile: Profile::default(),
            began: self.now(),
            line: None,
            calls: Vec::new(),
            last: None,
            under_roms: false,
        });
        self.refresh_all_breakpoints();
    }

    /// Where the cycles have gone since [`start_profile`](Self::start_profile).
    pub fn profile(&self) -> Option<Profile> {
        let mut profiler = self.profiler.clone()?;
        let now = self.now().max(profiler.line.map_or(0, |(_, since)| since));
        profiler.reach_line(None, false, now);
        profiler.profile.cycles = now - profiler.began;
        Some(profiler.profile)
    }

    pub(super) fn update_profile(&mut self, pc: u16, in_firmware: bool) {
        let (now, line) = (self.profiled_time(), self.current_line());
        let is_hit = line.is_some_and(|line| self.is_at_start_of(line));
        let executed = (!in_firmware).then(|| self.about_to_execute(pc));
        let board = &self.host.system.board;
        let Some(profiler) = &mut self.profiler else {
            return;
        };
        let is_at = |place| board.at(place) == pc;
        if let Some(executed) = executed {
            profiler.reach_instruction(pc, self.host.system.cpu.s, executed);
        } else if is_at(address::STATEMENT) {
            profiler.reach_line(line, is_hit, now);
        } else if is_at(address::READY) || is_at(address::AWAITING_LINE) {
            profiler.reach_line(None, false, now);
        }
        if !profiler.under_roms && board.is_ram(board.at(address::BASIC_ROM)) {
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
        let target = (mnemonic == "jmp").then(|| self.jump_target(&instruction));
        let jumps_to_firmware = target.is_some_and(|target| {
            self.is_firmware(target) || is_firmware_in_ram(target, self.family())
        });
        Executed {
            at: self.now(),
            stack_after,
            leaving_cycles: match mnemonic {
                "rts" | "rti" => Some(RETURN_CYCLES),
                _ => jumps_to_firmware.then_some(JUMP_CYCLES),
            },
            ends_call: jumps_to_firmware,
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

/// The few instructions that BASIC keeps in RAM are not routines of the program.
fn is_firmware_in_ram(pc: u16, family: Family) -> bool {
    let jumps = [address::FUNCTION_JUMP, address::USR_JUMP].map(|place| place.on(family));
    pc.wrapping_sub(address::CHRGET.on(family)) < address::CHRGET_LEN || jumps.contains(&pc)
}
