//! How likely a series of numbers is, as 6502 code or as tables of whatever else a program has.

use rustc_hash::FxHashMap;

use super::values::{Values, normalise};
use crate::cpu::{Mode, Opcode};

/// What a number is. An operand counts the bytes that its instruction still has.
const TABLE: usize = 0;
const OPCODE: usize = 1;
const LAST_OPERAND: usize = 2;
const FIRST_OPERAND: usize = 3;
type States = [f32; 4];

/// The chance of going from code to a table, or back, at any one place.
const SWITCH: f32 = 0.004;

/// Roughly how often an opcode comes, in a hundred.
fn frequency(opcode: Opcode) -> f32 {
    let by_name = match opcode.mnemonic {
        "lda" | "sta" | "jsr" => 6.0,
        "bne" | "beq" | "rts" | "jmp" | "cmp" | "ldx" | "ldy" => 2.5,
        "iny" | "inx" | "dex" | "dey" | "bcc" | "bcs" | "clc" | "adc" | "inc" | "and" => 1.0,
        "bpl" | "bmi" | "stx" | "sty" | "cpx" | "cpy" | "sec" | "sbc" | "dec" | "ora" | "pha"
        | "pla" | "tax" | "tay" | "txa" | "tya" => 0.5,
        "asl" | "lsr" | "rol" | "ror" | "eor" | "bit" | "sei" | "cli" | "bvc" | "bvs" => 0.2,
        "nop" if matches!(opcode.mode, Mode::Implied) => 0.1,
        "php" | "plp" | "rti" | "clv" | "cld" | "sed" | "tsx" | "txs" | "brk" => 0.04,
        _ => 0.002,
    };
    by_name
        * match opcode.mode {
            Mode::AbsoluteX | Mode::AbsoluteY | Mode::IndirectY => 0.25,
            Mode::ZeroPageX | Mode::ZeroPageY | Mode::IndirectX | Mode::Indirect => 0.02,
            _ => 1.0,
        }
        / 100.0
}

/// How usual each value is in this program.
struct Usage {
    counts: FxHashMap<i32, f32>,
    total: f32,
    /// The share of the values that are bytes.
    bytes: f32,
}

impl Usage {
    fn of(items: &[Values]) -> Self {
        let mut counts = FxHashMap::default();
        for &(value, chance) in items.iter().flatten() {
            *counts.entry(value).or_default() += chance;
        }
        let bytes = items
            .iter()
            .filter(|values| u8::try_from(values[0].0).is_ok())
            .count();
        let total = items.len() as f32;
        Self {
            counts,
            total,
            bytes: (bytes as f32 + 1.0) / (total + 2.0),
        }
    }

    /// The chance of a value, leaving out the item's `own` say in that.
    fn chance(&self, value: i32, own: f32) -> f32 {
        const CAUTION: f32 = 60.0;
        const OTHERS: f32 = 5000.0;
        let usual = match u8::try_from(value) {
            Ok(0) => self.bytes / 10.0,
            Ok(_) => self.bytes / 284.0,
            Err(_) => (1.0 - self.bytes) / OTHERS,
        };
        let count = (self.counts.get(&value).copied().unwrap_or(0.0) - own).max(0.0);
        (count + CAUTION * usual) / (self.total + CAUTION)
    }
}

/// Each way of reading a value: the state before, the state after, and its chance.
fn moves(value: i32, usual: f32) -> impl Iterator<Item = (usize, usize, f32)> {
    let as_code = u8::try_from(value).ok().map(|byte| {
        let opcode = Opcode::decode(byte);
        let next = [OPCODE, LAST_OPERAND, FIRST_OPERAND][usize::from(opcode.mode.length()) - 1];
        [
            (OPCODE, next, frequency(opcode)),
            (TABLE, next, SWITCH * frequency(opcode)),
            (FIRST_OPERAND, LAST_OPERAND, usual),
            (LAST_OPERAND, OPCODE, usual),
        ]
    });
    let lost_step =
        [LAST_OPERAND, FIRST_OPERAND].map(|state| (state, TABLE, SWITCH * SWITCH * usual));
    let as_table = [(TABLE, TABLE, usual), (OPCODE, TABLE, SWITCH * usual)];
    as_code
        .into_iter()
        .flatten()
        .chain(as_table)
        .chain(lost_step)
}

fn scaled(states: States) -> States {
    let total = states.iter().sum::<f32>().max(f32::MIN_POSITIVE);
    states.map(|state| state / total)
}

/// The chances of each item's values given all items, from their `likelihoods` by the print.
fn weigh_once(likelihoods: &[Values], so_far: &[Values]) -> Vec<Values> {
    let usage = Usage::of(so_far);
    let all_moves = |at: usize| {
        let usage = &usage;
        likelihoods[at]
            .iter()
            .enumerate()
            .flat_map(move |(index, &(value, likelihood))| {
                let own = so_far[at]
                    .iter()
                    .find(|own| own.0 == value)
                    .map_or(0.0, |own| own.1);
                moves(value, usage.chance(value, own))
                    .map(move |(from, to, chance)| (index, from, to, chance * likelihood))
            })
    };
    let mut forward = vec![[1.0, 1.0, 0.0, 0.0]];
    for at in 0..likelihoods.len() {
        let mut next = States::default();
        all_moves(at).for_each(|(_, from, to, chance)| next[to] += forward[at][from] * chance);
        forward.push(scaled(next));
    }
    let (mut backward, mut weighed) = ([1.0; 4], likelihoods.to_vec());
    for (at, values) in weighed.iter_mut().enumerate().rev() {
        let mut earlier = States::default();
        values.iter_mut().for_each(|value| value.1 = 0.0);
        for (index, from, to, chance) in all_moves(at) {
            earlier[from] += chance * backward[to];
            values[index].1 += forward[at][from] * chance * backward[to];
        }
        normalise(values);
        backward = scaled(earlier);
    }
    weighed
}

/// Turns the likelihoods of each item's values into their chances, the likeliest first.
pub fn weigh(items: &mut Vec<Values>) {
    const ROUNDS: usize = 3;
    let mut weighed = items.clone();
    weighed.iter_mut().for_each(normalise);
    for _ in 0..ROUNDS {
        weighed = weigh_once(items, &weighed);
    }
    *items = weighed;
}
