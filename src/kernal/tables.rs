//! The parts of the KERNAL's ROM that are made from native code's tables.

use super::address::{COLOUR_CODE_TABLE, CONTROL_KEYS, JUMPS, KEY_TABLES, PLAIN_KEYS, RETURNS};
use crate::board::Standard;
use crate::model::{Address, Family, Model, Place};
use crate::petscii::{self, COLOUR_CODES, PI, PLAIN_CODES};

/// A key that types nothing has this in a table, which also ends with it, for no key at all.
const NOTHING: u8 = 0xff;
/// The keyboard's code for `π`, since the editor's would be nothing.
const TYPED_PI: u8 = 0xde;
const JMP: u8 = 0x4c;

/// Each with its address.
pub fn tables(model: Model, _standard: Standard) -> impl Iterator<Item = (u16, Vec<u8>)> {
    let family = model.family();
    let own = (family == Family::C64).then(key_and_colour_tables);
    let own = own
        .into_iter()
        .flatten()
        .map(move |(at, bytes)| (at.on(family), bytes));
    own.chain(exit_code(family, RETURNS, JUMPS))
}

/// The 6502 code for places that return in some way, and for those that jump to an entry point, as
/// far as a machine has them. The lists hold the C64's addresses.
pub fn exit_code(
    family: Family,
    returns: &'static [(&[u8], &[u16])],
    jumps: &'static [(u16, &[u16])],
) -> impl Iterator<Item = (u16, Vec<u8>)> {
    let returns = returns
        .iter()
        .map(|&(code, places)| (code.to_vec(), places));
    let jumps = jumps.iter().filter_map(move |&(target, places)| {
        let [low, high] = Place::find(target, family)?.to_le_bytes();
        Some((vec![JMP, low, high], places))
    });
    returns.chain(jumps).flat_map(move |(code, places)| {
        places.iter().filter_map(move |&at| {
            let (start, more) = (Place::find(at, family)?, code.len() as u16 - 1);
            (Place::find(at + more, family) == Some(start + more)).then(|| (start, code.clone()))
        })
    })
}

fn key_and_colour_tables() -> [(Place, Vec<u8>); 6] {
    let shifted = |key| petscii::shifted(key).or(Some(key));
    let plain = key_table(Some);
    let [shift_keys, commodore_keys] = [1, 2].map(|table| PLAIN_KEYS + table * plain.len() as u16);
    let addresses = [PLAIN_KEYS, shift_keys, commodore_keys, CONTROL_KEYS];
    [
        (COLOUR_CODE_TABLE, COLOUR_CODES.to_vec()),
        (
            KEY_TABLES,
            addresses.map(|at| at.c64().to_le_bytes()).concat(),
        ),
        (PLAIN_KEYS, plain),
        (shift_keys, key_table(shifted)),
        (
            commodore_keys,
            key_table(|key| petscii::with_commodore(key).or(shifted(key))),
        ),
        (CONTROL_KEYS, key_table(petscii::with_control)),
    ]
}

fn key_table(gives: impl Fn(u8) -> Option<u8>) -> Vec<u8> {
    let codes = PLAIN_CODES
        .into_iter()
        .flatten()
        .map(|key| match gives(key) {
            Some(PI) => TYPED_PI,
            code => code.unwrap_or(NOTHING),
        });
    codes.chain([NOTHING]).collect()
}
