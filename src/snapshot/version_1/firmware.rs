//! The built-in firmware of version 1: its state, and its image, which those files do not hold.

use ciborium::Value;
use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;
use serde_bytes::ByteBuf;

use super::Migration;

/// Rows of `code ADDRESS BYTES`, `entries ADDRESS...` and `label ADDRESS NAME`, in hexadecimal.
const IMAGE: &str = include_str!("image.txt");

frozen! {
    struct Debt { service: u64, masked: u64, open: u64, napping: bool, }
    struct Firmware {
        paused: Vec<Paused>,
        #[serde(with = "BigArray")] operands: [u64; 256],
        patch_reported: bool, _next_patch_check: u64,
    }
    struct Paused {
        origin: Origin, pauses_before: u16, stack_pointer: u8, depth: u8, return_to: u16, top: u8,
    }
    struct Origin { rule: Rule, start: u16, operands_hooked: bool, outcomes: Vec<Outcome>, }
    struct Outcome { ordinal: u8, end: u16, value_type: Type, }
}

#[derive(Serialize, Deserialize)]
pub enum Rule {
    Statement,
    Arguments(u8),
    Expression,
    Number,
    Parenthesised,
    Operand,
    Byte,
    AddressAndByte,
    Subscript,
    Variable,
    LoadParameters,
    OpenParameters,
    FileName,
    FunctionBody,
}

#[derive(Serialize, Deserialize)]
pub enum Type {
    Number,
    String,
}

impl Firmware {
    pub fn migrate(&self, migration: &mut Migration) {
        let operands = self.operands.map(|operand| {
            let [sign, _, exponent, first, second, third, fourth, rounding] = operand.to_be_bytes();
            ByteBuf::from([exponent, first, second, third, fourth, sign, rounding])
        });
        let basic = fields! {
            paused: self.paused,
            operands: operands[..],
            passing: None::<u16>,
            patch_reported: self.patch_reported
        };
        migration.add("basic", &basic);
        migration.add("firmware", &image());
    }
}

fn image() -> Value {
    let number =
        |digits: &str| u16::from_str_radix(digits, 16).expect("the image is in hexadecimal");
    let (mut code, mut entries, mut labels) = (Vec::new(), Vec::new(), Vec::new());
    for row in IMAGE.lines() {
        match row.split(' ').collect::<Vec<_>>()[..] {
            ["code", address, digits] => {
                let byte = |at| number(&digits[at..at + 2]) as u8;
                let bytes: Vec<_> = (0..digits.len()).step_by(2).map(byte).collect();
                code.push(fields! { address: number(address), bytes: ByteBuf::from(bytes) });
            }
            ["entries", ref addresses @ ..] => {
                entries.extend(addresses.iter().copied().map(number))
            }
            ["label", address, name] => {
                labels.push(fields! { address: number(address), name: name })
            }
            _ => unreachable!("the image has no other rows"),
        }
    }
    fields! { code: code, entries: entries, labels: labels }
}
