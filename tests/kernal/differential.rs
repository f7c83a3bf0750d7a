//! Seeded calls into both KERNALs, which must leave the same registers, flags and memory, and take
//! nearly the same time. V is left out where nothing documents it: on the serial bus, and in UDTIM.
//!
//! The original leads. Before each call the built-in KERNAL is given a copy of its machine, so one
//! difference does not hide the next.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use breadbin::Key;
use breadbin::internals::Cycle;
use breadbin::internals::kernal::address::*;
use breadbin::internals::petscii::{COLOUR_CODES, QUOTE, control::*};
use proptest::prelude::{Rng, RngExt};
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::rig::{self, Rig, SPARE};

const ROUNDS: usize = 8_000;
/// Longer than any call that does not wait.
const PATIENCE: Cycle = 2_000_000;
const CLEAR_SCREEN: u16 = 0xE544;
/// N, V, Z and C.
const ARITHMETIC_FLAGS: u8 = 0xC3;
/// A call may be out by this much, and by one percent more.
const SLACK_CYCLES: Cycle = 8;
const LEAVING_V_UNDEFINED: [u16; 9] = [
    0xF654, 0xFF93, 0xFFA8, 0xFFAB, 0xFFAE, 0xFFB1, 0xFFB4, CLOSE, 0xFFEA,
];

struct Pair {
    original: Rig,
    built_in: Rig,
    random: TestRng,
    calls: usize,
    /// For each kind of difference, how often it was seen, and the first example.
    differences: BTreeMap<String, (usize, String)>,
}

impl Pair {
    fn below(&mut self, limit: usize) -> u8 {
        self.random.random_range(0..limit) as u8
    }

    fn byte(&mut self) -> u8 {
        self.random.next_u32() as u8
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.random.random_range(0..choices.len())]
    }

    fn poke_one_of(&mut self, address: u16, values: &[u8]) {
        let value = self.one_of(values);
        self.original.poke(address, value);
    }

    /// Calls with any values in the registers.
    fn call(&mut self, entry: u16) {
        self.call_with(entry, [None; 3]);
    }

    fn call_with(&mut self, entry: u16, registers: [Option<u8>; 3]) {
        let registers = registers.map(|given| given.unwrap_or_else(|| self.byte()));
        let flags = self.byte() & ARITHMETIC_FLAGS;
        self.original.host.system.cpu.set_status(flags);
        self.original.enter(entry, registers);
        self.compare(entry);
    }

    /// Enters an interrupt handler as the processor does.
    fn interrupt(&mut self, vector: u16) {
        let entry = u16::from_le_bytes([vector, vector + 1].map(|at| self.original.peek(at)));
        let registers = [(); 3].map(|()| self.byte());
        self.original.enter(entry, registers);
        let host = &mut self.original.host;
        host.jsr(entry, rig::RETURN + 1);
        host.push(0);
        host.disable_interrupts();
        self.compare(entry);
    }

    fn compare(&mut self, entry: u16) {
        self.built_in.copy_state(&self.original);
        let (start, cpu) = (self.original.now(), self.original.host.system.cpu.clone());
        let editor = self.original.peek_all(0xD1, 0x22);
        if !self.original.run(PATIENCE) {
            // It waits for ever for an absent device to talk.
            assert_eq!(entry, CHKIN);
            return self.original.copy_state(&self.built_in);
        }
        // Colours that are moved beyond the screen's end reach CIA 1.
        let spilled = entry == CHROUT
            && self.original.peek(KEYBOARD_COLUMNS) != self.built_in.peek(KEYBOARD_COLUMNS);
        if is_astray(&self.original) || spilled {
            self.original.call(CLEAR_SCREEN, [0; 3]);
            return;
        }
        self.calls += 1;
        self.built_in.run(PATIENCE);
        let (real, ours) = (&self.original, &self.built_in);
        let mut note = |kind: String, real: u64, ours: u64| {
            let example = || {
                let (a, x, y, p) = (cpu.a, cpu.x, cpu.y, cpu.status());
                format!(
                    "{ours:x} for {real:x}, from AXYP {:02x?} and $d1 {editor:02x?}",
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
            if real != ours && !(name == "V" && LEAVING_V_UNDEFINED.contains(&entry)) {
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
        if let Some(address) = first_difference(real, ours) {
            let place = if address < rig::SCREEN {
                address
            } else {
                address & 0xFC00
            };
            let [real, ours] = [real, ours].map(|rig| rig.peek(address).into());
            note(format!("memory ${place:04X}"), real, ours);
        }
        if real.now().abs_diff(ours.now()) > SLACK_CYCLES + (real.now() - start) / 100 {
            let excess = ours.now().wrapping_sub(real.now()).cast_signed();
            note(
                format!("cycles {excess:+}"),
                real.now() - start,
                ours.now() - start,
            );
        }
    }

    fn code(&mut self) -> u8 {
        const CONTROLS: [u8; 14] = [
            RETURN,
            SHIFTED_RETURN,
            UP,
            DOWN,
            LEFT,
            RIGHT,
            HOME,
            DELETE,
            INSERT,
            REVERSE_ON,
            REVERSE_OFF,
            QUOTE,
            LOWER_CASE,
            UPPER_CASE,
        ];
        match self.below(16) {
            0 => self.byte(),
            1 => self.one_of(&COLOUR_CODES),
            2..6 => self.one_of(&CONTROLS),
            _ => b' ' + self.below(64),
        }
    }

    /// Prints a run of one code, since only runs reach the ends of lines and of the screen.
    fn scribble(&mut self) {
        let (code, longest) = (self.code(), self.one_of(&[1, 1, 4, 45]));
        for _ in 0..=self.below(longest) {
            self.call_with(CHROUT, [Some(code), None, None]);
        }
    }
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

/// Looks at all RAM but the stack, at the colours, and at the registers that hold still.
fn first_difference(real: &Rig, ours: &Rig) -> Option<u16> {
    const RAM: [RangeInclusive<usize>; 2] = [0x0002..=0x00FF, 0x0200..=0xFFFF];
    const REGISTERS: [RangeInclusive<u16>; 6] = [
        0x0000..=0x0001,
        0xD015..=0xD018,
        0xD020..=0xD02E,
        0xDC00..=0xDC03,
        0xDD00..=0xDD03,
        0xD800..=0xDBFF,
    ];
    let [real_ram, our_ram] = [real, ours].map(|rig| rig.host.system.board.ram());
    let in_ram = (RAM.into_iter())
        .filter(|range| real_ram[range.clone()] != our_ram[range.clone()])
        .flatten()
        .find(|&at| real_ram[at] != our_ram[at]);
    let mut registers = REGISTERS.into_iter().flatten();
    (in_ram.map(|at| at as u16)).or_else(|| registers.find(|&at| real.peek(at) != ours.peek(at)))
}

fn agree(rounds: usize, round: impl Fn(&mut Pair)) {
    let mut pair = Pair {
        original: Rig::original(),
        built_in: Rig::built_in(),
        random: TestRng::deterministic_rng(RngAlgorithm::ChaCha),
        calls: 0,
        differences: BTreeMap::new(),
    };
    pair.original.quieten();
    // What the VIC fetches shows in the upper half of a colour that the original reads.
    pair.original.poke_all(0x3F00, &[0; 0x100]);
    pair.original.poke_all(0x07F8, &[0; 8]);
    (0..rounds).for_each(|_| round(&mut pair));
    println!("{} calls compared", pair.calls);
    for (kind, (count, example)) in &pair.differences {
        println!("{kind} ({count} times): {example}");
    }
    assert_eq!(pair.differences.len(), 0, "kinds of difference");
}

#[test]
#[ignore = "needs the original ROMs"]
fn printing_against_roms() {
    agree(ROUNDS, |pair| {
        if pair.below(8) == 0 {
            pair.poke_one_of(WRAP_OPENS_ROW, &[0, 1]);
        }
        pair.scribble();
    });
}

#[test]
#[ignore = "needs the original ROMs"]
fn printing_after_pokes_against_roms() {
    agree(ROUNDS / 2, |pair| {
        let (address, limit) = pair.one_of(&[
            (CURSOR_COLUMN, 40),
            (CURSOR_COLUMN, 80),
            (CURSOR_ROW, 25),
            (CURSOR_ROW, 25),
            (QUOTE_MODE, 3),
            (INSERTS_LEFT, 3),
            (REVERSE_MODE, 2),
            (TEXT_COLOUR, 256),
        ]);
        let value = pair.below(limit);
        pair.original.poke(address, value);
        pair.scribble();
        if pair.below(4) == 0 || pair.original.peek(CURSOR_ROW) > 24 {
            pair.original.call(0xE544, [0; 3]);
        }
    });
}

#[test]
#[ignore = "needs the original ROMs"]
fn editor_entries_against_roms() {
    agree(ROUNDS / 2, |pair| {
        pair.scribble();
        let (row, column) = (Some(pair.below(25)), Some(pair.below(40)));
        let page = Some(4 + pair.below(3));
        let entry = pair.one_of(&[
            PLOT, IOBASE, 0xFFED, 0xE4DA, 0xE50C, 0xE510, 0xE513, 0xE544, 0xE566, 0xE56C, 0xE5B4,
            0xE684, 0xE6B6, 0xE87C, 0xE8CB, 0xE8EA, 0xE965, 0xE9C8, 0xE9E0, 0xE9F0, 0xE9FF, 0xEA13,
            0xEA1C, 0xEA24, 0xE6ED, 0xEA01,
        ]);
        match entry {
            TAKE_KEY => {
                let keys = [(); 10].map(|()| pair.code());
                let len = usize::from(pair.below(10)) + 1;
                pair.original.queue_keys(&keys[..len]);
                pair.call(entry);
            }
            0xE9C8 => pair.call_with(entry, [page, None, None]),
            _ => {
                let code = Some(pair.code());
                pair.call_with(entry, [code, row, column]);
            }
        }
        pair.original.call(0xE56C, [0; 3]);
        if pair.original.peek(CURSOR_COLUMN) > 79 || pair.original.peek(LAST_COLUMN) > 79 {
            pair.original.call(0xE544, [0; 3]);
        }
    });
}

#[test]
#[ignore = "needs the original ROMs"]
fn line_input_against_roms() {
    agree(ROUNDS / 4, |pair| {
        pair.scribble();
        let mut keys = [(); 10]
            .map(|()| pair.code())
            .map(|key| if key == RUN { 0 } else { key });
        keys[usize::from(pair.below(10))] = RETURN;
        pair.original.queue_keys(&keys);
        pair.poke_one_of(INPUT_DEVICE, &[0, 0, 0, 3]);
        pair.poke_one_of(OUTPUT_DEVICE, &[3, 3, 3, 4]);
        pair.poke_one_of(CURSOR_LIT, &[0, 1]);
        pair.call(CHRIN);
        for _ in 0..80 {
            if pair.original.peek(READING_SCREEN) != 0 {
                pair.call(CHRIN);
            }
        }
        pair.original.poke(OUTPUT_DEVICE, 3);
        pair.original.print(&[RETURN]);
    });
}

#[test]
#[ignore = "needs the original ROMs"]
fn keyboard_and_clock_against_roms() {
    use Key::*;
    agree(ROUNDS / 4, |pair| {
        pair.original.host.system.board.release_all();
        for _ in 0..pair.below(4) {
            let any = pair.one_of(&Key::ALL);
            let key = pair.one_of(&[any, any, any, LeftShift, Commodore, Control, RunStop, Space]);
            pair.original.host.system.board.press(key);
        }
        pair.poke_one_of(REPEAT_MODE, &[0, 0, 0x40, 0x80]);
        pair.poke_one_of(CASE_LOCK, &[0, 0x80]);
        pair.poke_one_of(CURSOR_OFF, &[0, 1]);
        pair.poke_one_of(MOTOR_INTERLOCK, &[0, 1]);
        pair.poke_one_of(CLOCK, &[0, 0x4E, 0x4F]);
        pair.poke_one_of(CLOCK + 1, &[0, 0x19, 0xFF]);
        pair.poke_one_of(CLOCK + 2, &[0, 0xF0]);
        pair.poke_one_of(
            INTERRUPT_VECTOR,
            &[0x31, 0x31, 0x34, 0x61, 0x7B, 0x7E, 0x81],
        );
        let longest = pair.one_of(&[3, 40]);
        for _ in 0..pair.below(longest) {
            pair.interrupt(0xFFFE);
            if pair.below(4) == 0 {
                let entry = pair.one_of(&[
                    GETIN,
                    GETIN,
                    GETIN,
                    breadbin::internals::kernal::address::STOP,
                    RDTIM,
                    SETTIM,
                    0xFFEA,
                    0xFF9F,
                    0xF6BC,
                    0xF6EA,
                    0xF6EF,
                ]);
                pair.call(entry);
            }
        }
        if pair.original.peek(STOP_KEY_ROW) == 0xFF
            && !pair.original.host.system.board.any_input_held()
        {
            pair.interrupt(0xFFFA);
        }
    });
}

#[test]
#[ignore = "needs the original ROMs"]
fn files_with_no_device_against_roms() {
    agree(ROUNDS, |pair| {
        let file = Some(pair.below(13));
        pair.poke_one_of(MESSAGE_MODE, &[0, 0, 0x80, 0xC0]);
        match pair.below(12) {
            0..4 => {
                let device = Some(pair.one_of(&[0, 3, 3, 4, 8]));
                let secondary = Some(pair.one_of(&[0, 1, 15, 255]));
                pair.call_with(SETLFS, [file, device, secondary]);
                let len = Some(pair.one_of(&[0, 0, 5]));
                pair.call_with(SETNAM, [len, Some(0), Some(SPARE.to_le_bytes()[1])]);
                let entry = pair.one_of(&[OPEN, OPEN, OPEN, LOAD, SAVE]);
                let verify_or_pointer = if entry == SAVE { 0xFB } else { pair.below(2) };
                pair.call_with(entry, [Some(verify_or_pointer), None, None]);
            }
            4 => pair.call_with(CLOSE, [file, None, None]),
            5 => pair.call_with(CHKIN, [None, file, None]),
            6 => pair.call_with(CHKOUT, [None, file, None]),
            7 => pair.call(CHROUT),
            8 => {
                let entry = pair.one_of(&[READST, CLRCHN, SETMSG, 0xFFA2, 0xF30F, 0xF314]);
                pair.call_with(entry, [file, file, None]);
            }
            9 if pair.below(8) == 0 => pair.call(CLALL),
            10 => {
                let entry = pair.one_of(&[0xFFB1, 0xFFB4, 0xFFA8, 0xFFAB, 0xFFAE, 0xFF93]);
                pair.call_with(entry, [Some(8), None, None]);
            }
            _ => {
                let entry = pair.one_of(&[
                    0xEE85, 0xEE8E, 0xEE97, 0xEEA0, 0xEEA9, 0xEEB3, 0xEDBE, 0xFCD1, 0xFCDB, 0xFB8E,
                    0xF5A9, 0xF654,
                ]);
                pair.call(entry);
                pair.original.poke(SERIAL_PORT, 0x07);
            }
        }
    });
}

#[test]
#[ignore = "needs the original ROMs"]
fn setting_up_against_roms() {
    agree(ROUNDS / 20, |pair| {
        let entry = pair.one_of(&[
            0xFF84, 0xFF8A, 0xFF8D, MEMTOP, MEMBOT, 0xE51B, 0xFD8C, 0xE536, 0xE59A, 0xE5A0, 0xE5A8,
            0xFD02, 0xFDDD, 0xFE27, 0xFE2D, 0xFF6E,
        ]);
        pair.poke_one_of(IS_PAL, &[0, 1]);
        let matching = usize::from(pair.below(6));
        pair.original
            .poke_all(CARTRIDGE_SIGNATURE, b"\xC3\xC2\xCD80");
        pair.original
            .poke_all(CARTRIDGE_SIGNATURE, &[0; 5][matching..]);
        // Some of these switch the display on. It shows from the next frame.
        let board = &mut pair.original.host.system.board;
        board.spend(
            rig::FRAME - board.now() % rig::FRAME + rig::FRAME / 4,
            Cycle::MAX,
            true,
        );
        pair.call_with(entry, [None, Some(0), Some(SPARE.to_le_bytes()[1])]);
        pair.original.quieten();
        pair.original.call(0xFF8A, [0; 3]);
    });
}
