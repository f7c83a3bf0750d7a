//! A moment at which the original passes an entry point: its registers, and what BASIC has in RAM.

use std::collections::BTreeMap;
use std::ops::Range;

use breadbin::{Machine, Stop};
use serde::{Deserialize, Serialize};

use super::rig::Rig;
use crate::grammar::Dice;
use crate::moving::CODE;

pub const STACK: u16 = 0x0100;
/// Each firmware keeps its own.
pub const CHRGET: Range<u16> = 0x73..0x8b;
const TEXT_POINTER: Range<u16> = 0x7a..0x7c;
const KEY_BUFFER: u16 = 0x0277;
const KEY_BUFFER_LEN: u16 = 0xc6;
/// For the routines that wait for a line.
const KEYS: &[u8] = b"12,AB\r7\r8\r";
/// Programs with more than this in memory would make the recording large.
const MOST_BYTES: usize = 2500;
const PROGRAM_CYCLES: u64 = 1_000_000;
const ARITHMETIC_FLAGS: [u8; 4] = [0x01, 0x02, 0x40, 0x80];

#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    pub entry: u16,
    /// A, X, Y, S and the status.
    pub registers: [u8; 5],
    /// In the order of writing.
    pub memory: Vec<(u16, Vec<u8>)>,
}

impl Scene {
    fn of(machine: &Machine) -> Option<Self> {
        let now = machine.registers();
        let word = |at| u16::from_le_bytes([machine.peek(at), machine.peek(at + 1)]);
        let [program, arrays_end, heap, memory_end] = [0x2b, 0x31, 0x33, 0x37].map(word);
        let last_code = (CODE.start as u16..CODE.end as u16).rfind(|&at| word(at) % 0xffff != 0);
        let spans = [
            0x02..CHRGET.start,
            TEXT_POINTER,
            CHRGET.end..STACK + 0x20,
            STACK + u16::from(now.s) + 1..0x033c,
            program.saturating_sub(1)..arrays_end.max(word(0x2d)),
            heap..memory_end,
            CODE.start as u16..last_code.map_or(0, |at| at + 2),
        ];
        let is_small = spans.iter().map(ExactSizeIterator::len).sum::<usize>() < MOST_BYTES;
        let is_usual = program >= 0x0801 && memory_end <= 0xa000 && machine.peek(1) & 7 == 7;
        let memory = spans.map(|span| (span.start, span.map(|at| machine.peek(at)).collect()));
        let keys = [
            (KEY_BUFFER, KEYS.to_vec()),
            (KEY_BUFFER_LEN, vec![KEYS.len() as u8]),
        ];
        (is_small && is_usual).then(|| Self {
            entry: now.pc,
            registers: [now.a, now.x, now.y, now.s, now.status],
            memory: memory.into_iter().chain(keys).collect(),
        })
    }

    /// With any registers, and a mess where BASIC keeps its variables and on the stack.
    pub fn random(entry: u16, dice: &mut Dice) -> Self {
        let mut byte = || {
            [0, 1, 8, 0x7f, 0x80, 0xff]
                .get(dice.below(12))
                .copied()
                .unwrap_or_else(|| dice.below(256) as u8)
        };
        let spans = [
            0x02..CHRGET.start,
            TEXT_POINTER,
            STACK..2 * STACK,
            0x0800..0x0900,
        ];
        Self {
            entry,
            registers: [(); 5].map(|()| byte()),
            memory: spans
                .map(|span| (span.start, span.map(|_| byte()).collect()))
                .into(),
        }
    }

    pub fn word(&self, address: u16) -> u16 {
        u16::from_le_bytes([address, address.wrapping_add(1)].map(|at| {
            let mut spans = self.memory.iter().rev();
            let byte =
                spans.find_map(|(start, bytes)| bytes.get(usize::from(at.checked_sub(*start)?)));
            byte.copied().unwrap_or(0)
        }))
    }

    /// What the text pointer is on.
    pub fn text(&self) -> String {
        let bytes = (self.word(TEXT_POINTER.start)..=u16::MAX).map(|at| self.word(at) as u8);
        bytes
            .take_while(|&byte| byte != 0)
            .take(40)
            .collect::<Vec<_>>()
            .escape_ascii()
            .to_string()
    }

    pub fn set_word(&mut self, address: u16, word: u16) {
        self.memory.push((address, word.to_le_bytes().to_vec()));
    }

    /// Gives any value to the registers and flags that make no difference to the original's
    /// memory or time, as other callers than the ROM itself would.
    fn scramble(&mut self, original: &Rig, dice: &mut Dice) -> Option<()> {
        let outcome = |scene: &Self| {
            let (effect, _) = original.play(scene)?;
            Some((effect.end, effect.cycles, effect.changes))
        };
        let usual = outcome(self)?;
        let registers = (0..3).map(|register| (register, u8::MAX));
        for (register, bits) in registers.chain(ARITHMETIC_FLAGS.map(|flag| (4, flag))) {
            let mut other = self.clone();
            other.registers[register] ^= dice.below(256) as u8 & bits;
            if other.registers != self.registers && outcome(&other).as_ref() == Some(&usual) {
                *self = other;
            }
        }
        Some(())
    }
}

/// Collects scenes from programs that run on the original ROMs.
pub struct Harvest {
    pub scenes: Vec<Scene>,
    /// For each entry point, how many more are wanted.
    wanted: BTreeMap<u16, usize>,
    dice: Dice,
}

impl Harvest {
    pub fn new(entries: impl Iterator<Item = u16>, each: usize) -> Self {
        Self {
            scenes: Vec::new(),
            wanted: entries.map(|entry| (entry, each)).collect(),
            dice: Dice(0),
        }
    }

    /// Takes one scene at most for each entry point: of its first passage, or of a later one.
    pub fn watch(&mut self, mut machine: Machine, original: &Rig) {
        let (mut passages, mut taken) = (BTreeMap::new(), BTreeMap::new());
        for (&entry, _) in self.wanted.iter().filter(|(_, more)| **more > 0) {
            machine.set_breakpoint(entry, true);
            passages.insert(entry, 1 + self.dice.below(12));
        }
        while let Stop::Breakpoint(entry) =
            machine.run(PROGRAM_CYCLES.saturating_sub(machine.cycles()))
        {
            taken.extend(Scene::of(&machine).map(|scene| (entry, scene)));
            let left = passages.get_mut(&entry).unwrap();
            *left -= 1;
            machine.set_breakpoint(entry, *left > 0);
        }
        for (entry, mut scene) in taken {
            if original.redirect(&mut scene).is_some()
                && scene.scramble(original, &mut self.dice).is_some()
            {
                self.wanted.entry(entry).and_modify(|more| *more -= 1);
                self.scenes.push(scene);
            }
        }
    }
}
