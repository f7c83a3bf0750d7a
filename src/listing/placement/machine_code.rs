//! The chips that machine code talks to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::places::{self, Computer};
use super::uses::{Use, Verb};
use crate::cpu::{Instruction, Mode};

/// Data looks like an access to some chip about once in so many bytes.
const BYTES_PER_ACCIDENT: usize = 2048;
/// The Plus/4's chip is at $FF00, and graphics are full of $FF.
const FEWEST_OF_THE_TED: usize = 3;
const ACCESSES: [&str; 9] = [
    "lda", "ldx", "ldy", "sta", "stx", "sty", "bit", "cmp", "inc",
];

/// The registers of the one machine whose chips `bytes` seem to use most, if they are `fewest` or
/// more. There is no telling where instructions start, so every place is tried. What lies in
/// `own` is the code's own memory.
pub fn uses(bytes: &[u8], own: Range<usize>, fewest: usize) -> Vec<Use> {
    let operands = bytes.windows(3).filter_map(accessed);
    let operands = BTreeSet::from_iter(operands.filter(|&address| !own.contains(&address.into())));
    let registers_of = |computer| {
        let is_its = |&address: &u16| places::is_register(computer, address);
        let registers = Vec::from_iter(operands.iter().copied().filter(is_its));
        let fewest = if computer == Computer::Plus4 {
            FEWEST_OF_THE_TED
        } else {
            fewest
        };
        (registers.len() >= fewest + bytes.len() / BYTES_PER_ACCIDENT).then_some(registers)
    };
    // Of those that do equally well, the last is taken.
    let most = [
        Computer::Plus4,
        Computer::Pet,
        Computer::Vic20,
        Computer::C64,
    ]
    .into_iter()
    .filter_map(registers_of)
    .max_by_key(Vec::len);
    let by_code = |address| Use {
        verb: Verb::Code,
        address,
        value: None,
    };
    most.into_iter().flatten().map(by_code).collect()
}

fn accessed(bytes: &[u8]) -> Option<u16> {
    let instruction =
        Instruction::decode(0, |at| bytes.get(usize::from(at)).map_or(0, |&byte| byte));
    let opcode = instruction.opcode;
    let is_absolute = matches!(
        opcode.mode,
        Mode::Absolute | Mode::AbsoluteX | Mode::AbsoluteY
    );
    (is_absolute && ACCESSES.contains(&opcode.mnemonic)).then(|| instruction.operand())
}
