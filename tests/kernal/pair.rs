//! Seeded calls into both KERNALs, which must leave the same registers, flags and memory, and take
//! nearly the same time.
//!
//! The original leads. Before each call the built-in KERNAL is given a copy of its machine, so one
//! difference does not hide the next.

use std::collections::BTreeMap;

use crate::c64::*;
use breadbin::internals::{Address, Cpu, Cycle, Family, kernal};
use breadbin::{Model, Standard};

use crate::oracle::Oracle;
use crate::rig::{self, Rig};

pub const CLEAR_SCREEN: u16 = 0xE544;
/// N, V, Z and C.
const ARITHMETIC_FLAGS: u8 = 0xC3;
/// A call may be out by this much, and by one percent more.
const SLACK_CYCLES: Cycle = 8;
/// Native code starts a timer at the beginning of a step, and the original somewhere within it.
const SLACK_COUNTS: Cycle = 16;
const LONGEST_POLL: Cycle = 34;
const SERIAL_INPUTS: u8 = 0xC0;

/// What a comparison covers besides memory.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scope {
    Everything,
    /// For calls that wait in a loop, and may take one round of it more or less.
    Polling,
    /// For calls that are quick on purpose.
    Untimed,
    /// For calls that still wait.
    Memory,
}

pub struct Pair {
    pub original: Rig,
    /// The registers and flags that are not compared, by their letters.
    pub ignored: &'static str,
    oracle: Oracle,
    built_in: Rig,
    /// The recordings depend on its numbers, so it is not a crate's.
    random: u64,
    calls: usize,
    /// For each kind of difference, how often it was seen, and the first example.
    differences: BTreeMap<String, (usize, String)>,
}

impl Pair {
    /// Plays so many rounds, and fails if the two have differed.
    pub fn agree(oracle: Oracle, rounds: usize, round: impl Fn(&mut Self)) -> Oracle {
        Self::agree_on(Model::C64, oracle, rounds, round)
    }

    pub fn agree_on(
        model: Model,
        mut oracle: Oracle,
        rounds: usize,
        round: impl Fn(&mut Self),
    ) -> Oracle {
        let mut pair = Self {
            original: oracle.start(model),
            oracle,
            built_in: Rig::built_in_for(model, Standard::Pal),
            ignored: "",
            random: 64,
            calls: 0,
            differences: BTreeMap::new(),
        };
        (0..rounds).for_each(|_| round(&mut pair));
        println!("{} calls compared", pair.calls);
        for (kind, (count, example)) in &pair.differences {
            println!("{kind} ({count} times): {example}");
        }
        assert_eq!(pair.differences.len(), 0, "kinds of difference");
        pair.oracle
    }

    pub fn seed(&mut self, seed: u64) {
        self.random = seed;
    }

    /// By Knuth's linear congruential generator for MMIX.
    pub fn below(&mut self, limit: usize) -> u8 {
        self.random = (self.random.wrapping_mul(6_364_136_223_846_793_005))
            .wrapping_add(1_442_695_040_888_963_407);
        ((self.random >> 32) as usize % limit) as u8
    }

    pub fn byte(&mut self) -> u8 {
        self.below(256)
    }

    /// A call that only sets the scene.
    pub fn prepare(&mut self, entry: impl Address, a: u8) {
        let entry = self.original.host.at(entry);
        self.original.enter(entry, [a, 0, 0]);
        assert!(
            self.oracle.finish(&mut self.original),
            "${entry:04X} returns"
        );
    }

    pub fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[usize::from(self.below(choices.len()))]
    }

    pub fn poke_one_of(&mut self, address: impl Address, values: &[u8]) {
        let value = self.one_of(values);
        self.original.poke(address, value);
    }

    /// Calls with any values in the registers.
    pub fn call(&mut self, entry: u16) {
        self.call_with(entry, [None; 3]);
    }

    pub fn call_with(&mut self, entry: u16, registers: [Option<u8>; 3]) {
        self.enter_with(entry, registers);
        self.compare(entry);
    }

    /// Begins a call on the original, with any values in the flags and the other registers.
    pub fn enter_with(&mut self, entry: impl Address, registers: [Option<u8>; 3]) {
        let registers = registers.map(|given| given.unwrap_or_else(|| self.byte()));
        let flags = self.byte() & ARITHMETIC_FLAGS;
        self.original.host.system.cpu.set_status(flags);
        self.original.enter(entry, registers);
    }

    pub fn interrupt(&mut self, vector: u16) {
        let entry = self.enter_interrupt(vector);
        self.compare(entry);
    }

    /// Enters the original's handler as the processor does, and returns its address.
    pub fn enter_interrupt(&mut self, vector: u16) -> u16 {
        let entry = self.original.peek_word(vector);
        let registers = [(); 3].map(|()| self.byte());
        self.original.enter(entry, registers);
        let host = &mut self.original.host;
        host.jsr(entry, rig::RETURN + 1);
        host.push(0);
        host.disable_interrupts();
        entry
    }

    fn compare(&mut self, entry: u16) {
        self.built_in.copy_state(&self.original);
        let before = Before::of(&self.original);
        if !self.oracle.finish(&mut self.original) {
            // It waits for ever for an absent device to talk.
            assert_eq!(entry, CHKIN);
            return self.original.copy_state(&self.built_in);
        }
        // Colours that are moved beyond the screen's end reach CIA 1.
        let spilled = entry == CHROUT
            && self.original.peek(KEYBOARD_COLUMNS) != self.built_in.peek(KEYBOARD_COLUMNS);
        if is_astray(&self.original) || spilled {
            return self.prepare(CLEAR_SCREEN, 0);
        }
        self.built_in.run();
        self.note_differences(&before, Scope::Everything);
    }

    /// Lets both finish the call that the original has entered. Returns whether it has returned.
    pub fn compare_entered(&mut self, scope: Scope) -> bool {
        self.built_in.copy_state(&self.original);
        let before = Before::of(&self.original);
        let has_returned = self.oracle.finish(&mut self.original);
        if self.original.host.family() == Family::Vic20 && is_astray(&self.original) {
            return has_returned;
        }
        let waits = !(self.built_in.run() || has_returned);
        self.note_differences(&before, if waits { Scope::Memory } else { scope });
        has_returned
    }

    fn note_differences(&mut self, before: &Before, scope: Scope) {
        let Before { start, cpu, editor } = before;
        let entry = cpu.pc;
        self.calls += 1;
        let (real, ours) = (&self.original, &self.built_in);
        let mut note = |kind: String, real: u64, ours: u64| {
            let example = || {
                let (a, x, y, p) = (cpu.a, cpu.x, cpu.y, cpu.status());
                format!(
                    "{ours:x} for {real:x}, from AXYP {:02x?} and the editor's {editor:02x?}",
                    [a, x, y, p]
                )
            };
            let kind = format!("${entry:04X} {kind}");
            self.differences
                .entry(kind)
                .or_insert_with(|| (0, example()))
                .0 += 1;
        };
        for ((name, real), (_, ours)) in processor(real).into_iter().zip(processor(ours)) {
            if real != ours && scope != Scope::Memory && !self.ignored.contains(name) {
                note(
                    format!(
                        "{name} {}",
                        if name.len() == 1 && real < 2 { real } else { 2 }
                    ),
                    real.into(),
                    ours.into(),
                );
            }
        }
        let is_timed = matches!(scope, Scope::Everything | Scope::Polling);
        let round = Cycle::from(scope == Scope::Polling) * LONGEST_POLL;
        let slack = SLACK_CYCLES + round + (real.now() - start) / 100;
        let counts = rig::REVEALED_COUNTS..rig::REVEALED_COUNTS + 4;
        let has_cias = real.model() == Model::C64;
        for at in counts.clone().step_by(2).filter(|_| is_timed && has_cias) {
            let [real, ours] = [real, ours].map(|rig| rig.peek_word(at));
            if Cycle::from(real.abs_diff(ours)) > slack + SLACK_COUNTS {
                note(format!("count ${at:04X}"), real.into(), ours.into());
            }
        }
        // A recording's drive has heard nothing, so the lines that it would pull are not in the port.
        let is_unheard = |at| {
            let has_drive = has_cias && !real.host.system.board.bus().is_empty();
            let is_replay = matches!(self.oracle, Oracle::Recording(_));
            has_drive
                && is_replay
                && at == SERIAL_PORT
                && (real.peek(at) ^ ours.peek(at)) & !SERIAL_INPUTS == 0
        };
        if let Some(address) = real
            .differences(ours)
            .find(|&at| !counts.contains(&at) && !is_noise(real, ours, at) && !is_unheard(at))
        {
            let place = if address < rig::SCREEN || (counts.end..VIC).contains(&address) {
                address
            } else {
                address & 0xFC00
            };
            let [real, ours] = [real, ours].map(|rig| rig.peek(address).into());
            note(format!("memory ${place:04X}"), real, ours);
        }
        if is_timed && real.now().abs_diff(ours.now()) > slack {
            let excess = ours.now().wrapping_sub(real.now()).cast_signed();
            note(
                format!("cycles {excess:+}"),
                real.now() - start,
                ours.now() - start,
            );
        }
    }
}

/// How a call began, for the report of a difference.
struct Before {
    start: Cycle,
    cpu: Cpu,
    editor: Vec<u8>,
}

impl Before {
    fn of(rig: &Rig) -> Self {
        Self {
            start: rig.now(),
            cpu: rig.host.system.cpu.clone(),
            editor: rig.peek_all(rig.host.at(kernal::address::SCREEN_LINE_POINTER), 0x36),
        }
    }
}

/// The VIC-20 keeps what floats on the upper half of the bus with the colour under the cursor.
fn is_noise(real: &Rig, ours: &Rig, at: u16) -> bool {
    let is_colour =
        real.model() != Model::C64 && at == real.host.at(kernal::address::COLOUR_UNDER_CURSOR);
    is_colour && (real.peek(at) ^ ours.peek(at)) & 0x0F == 0
}

/// Off the screen, the original takes a row's address from the code that follows its table.
fn is_astray(rig: &Rig) -> bool {
    rig.peek(CURSOR_ROW) > 25 || rig.peek(LINE_LINKS) < 0x80
}

fn processor(rig: &Rig) -> [(&'static str, u16); 10] {
    let cpu = &rig.host.system.cpu;
    let flag = |bit: u8| (cpu.status() >> bit & 1).into();
    [
        ("PC", cpu.pc),
        ("S", cpu.s.into()),
        ("A", cpu.a.into()),
        ("X", cpu.x.into()),
        ("Y", cpu.y.into()),
        ("N", flag(7)),
        ("V", flag(6)),
        ("I", flag(2)),
        ("Z", flag(1)),
        ("C", flag(0)),
    ]
}
