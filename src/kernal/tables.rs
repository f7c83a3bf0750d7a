//! The tables in the KERNAL's ROM that are made from native code's own.

use super::address::{COLOUR_CODE_TABLE, CONTROL_KEYS, KEY_TABLES, PLAIN_KEYS};
use crate::petscii::{self, COLOUR_CODES, PI, PLAIN_CODES};

/// A key that types nothing has this in a table, which also ends with it, for no key at all.
const NOTHING: u8 = 0xff;
/// The keyboard's code for `π`, since the editor's would be nothing.
const TYPED_PI: u8 = 0xde;

/// Each with its address.
pub fn tables() -> [(u16, Vec<u8>); 6] {
    let shifted = |key| petscii::shifted(key).or(Some(key));
    let plain = key_table(Some);
    let [shift_keys, commodore_keys] = [1, 2].map(|table| PLAIN_KEYS + table * plain.len() as u16);
    let addresses = [PLAIN_KEYS, shift_keys, commodore_keys, CONTROL_KEYS];
    [
        (COLOUR_CODE_TABLE, COLOUR_CODES.to_vec()),
        (KEY_TABLES, addresses.map(u16::to_le_bytes).concat()),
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
