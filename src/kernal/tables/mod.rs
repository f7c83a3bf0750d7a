//! The parts of the KERNAL's ROM that are made from native code's tables.

mod pet;

use super::address::{
    COLOUR_CODE_TABLE, CONTROL_KEYS, JUMPS, KEY_TABLES, PAL_RATES, PLAIN_KEYS, RETURNS,
    VIC_DEFAULTS,
};
use super::editor::colour_codes;
use super::keyboard::{NO_CHARACTER, TYPED_PI};
use crate::board::Standard;
use crate::model::{Address, Family, Model, Place};
use crate::petscii::{Matrix, Modifier, PI};

const JMP: u8 = 0x4c;

/// Bytes, with their address.
type Table = (u16, Vec<u8>);

pub fn tables(model: Model, standard: Standard) -> impl Iterator<Item = Table> {
    let family = model.family();
    let own = match family {
        Family::C64 => key_and_colour_tables(model),
        Family::Vic20 => [key_and_colour_tables(model), vic20_tables(standard).into()].concat(),
        Family::Pet => pet::tables(model),
    };
    own.into_iter().chain(exit_code(family, RETURNS, JUMPS))
}

/// The 6502 code for places that return in some way, and for those that jump to an entry point, as
/// far as a machine has them. The lists hold the C64's addresses.
pub fn exit_code(
    family: Family,
    returns: &'static [(&[u8], &[u16])],
    jumps: &'static [(u16, &[u16])],
) -> impl Iterator<Item = Table> {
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

fn key_and_colour_tables(model: Model) -> Vec<Table> {
    let at = |place: Place| place.on(model.family());
    let keys = |with| key_table(Matrix::of(model), with);
    let plain = keys(None);
    let [shift_keys, commodore_keys] =
        [1, 2].map(|table| at(PLAIN_KEYS) + table * plain.len() as u16);
    let addresses = [at(PLAIN_KEYS), shift_keys, commodore_keys, at(CONTROL_KEYS)];
    vec![
        (at(COLOUR_CODE_TABLE), colour_codes(model.family()).to_vec()),
        (at(KEY_TABLES), addresses.map(u16::to_le_bytes).concat()),
        (at(PLAIN_KEYS), plain),
        (shift_keys, keys(Some(Modifier::Shift))),
        (commodore_keys, keys(Some(Modifier::Commodore))),
        (at(CONTROL_KEYS), keys(Some(Modifier::Control))),
    ]
}

/// A modifier has its bit for a code, in all tables but CTRL's. One more entry stands for no key.
fn key_table(matrix: Matrix, with: Option<Modifier>) -> Vec<u8> {
    let codes =
        matrix.positions().map(
            |key| match (matrix.modifier_at(key), matrix.types(key, with)) {
                (_, Some(PI)) => TYPED_PI,
                (None, code) => code.unwrap_or(NO_CHARACTER),
                _ if with == Some(Modifier::Control) => NO_CHARACTER,
                (Some(Modifier::Shift), _) => 1,
                (Some(Modifier::Commodore), _) => 2,
                (Some(_), _) => 4,
            },
        );
    codes.chain([NO_CHARACTER]).collect()
}

/// PAL and NTSC differ in where the picture starts, and in the clock that RS-232 counts.
fn vic20_tables(standard: Standard) -> [Table; 2] {
    let ([left, top], rates): (_, [u16; 11]) = match standard {
        Standard::Pal => (
            [12, 38],
            [10982, 7288, 4937, 4017, 3594, 1747, 824, 362, 208, 131, 54],
        ),
        _ => (
            [5, 25],
            [10130, 6720, 4550, 3700, 3310, 1605, 753, 326, 184, 113, 42],
        ),
    };
    // 22 columns, 23 rows, the screen at $1000, no sound, and white within cyan.
    let registers = [
        left,
        top,
        22,
        23 << 1,
        0,
        0xC0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0,
        0x1B,
    ];
    [
        (VIC_DEFAULTS.on(Family::Vic20), registers.to_vec()),
        (
            PAL_RATES.on(Family::Vic20),
            rates.map(u16::to_le_bytes).concat(),
        ),
    ]
}
