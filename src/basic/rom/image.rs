//! What BASIC puts in each machine's ROM image: 6502 source, and the tables that native code reads.

use std::ops::Range;

use super::pet;
use super::places::{BANNER_TEXT, JAM, KEYWORD_TABLE, STATEMENT_TABLE};
use crate::basic::exits;
use crate::basic::float::constants;
use crate::basic::memory::Memory;
use crate::basic::tokens::{DISK_KEYWORDS, KEYWORDS, token};
use crate::board::Board;
use crate::model::{Address, Family, Place};
use crate::petscii::SHIFT;

/// The statements' routines on the C64, in the order of their tokens.
#[rustfmt::skip]
const STATEMENT_ROUTINES: [u16; 35] = [
    // END  FOR     NEXT    DATA    INPUT#  INPUT   DIM     READ    LET     GOTO    RUN     IF
    0xa831, 0xa742, 0xad1e, 0xa8f8, 0xaba5, 0xabbf, 0xb081, 0xac06, 0xa9a5, 0xa8a0, 0xa871, 0xa928,
    // RESTORE GOSUB RETURN REM     STOP    ON      WAIT    LOAD    SAVE    VERIFY  DEF     POKE
    0xa81d, 0xa883, 0xa8d2, 0xa93b, 0xa82f, 0xa94b, 0xb82d, 0xe168, 0xe156, 0xe165, 0xb3b3, 0xb824,
    // PRINT# PRINT CONT    LIST    CLR     CMD     SYS     OPEN    CLOSE   GET     NEW
    0xaa80, 0xaaa0, 0xa857, 0xa69c, 0xa65e, 0xaa86, 0xe12a, 0xe1be, 0xe1c7, 0xab7b, 0xa642,
];

/// The 6502 side and the messages.
pub fn source(family: Family) -> String {
    const SHARED: &str = include_str!("../../../roms-free/basic.s");
    const V2: &str = include_str!("../../../roms-free/basic-v2.s");
    match family {
        Family::C64 => [SHARED, V2, include_str!("../../../roms-free/basic-c64.s")].concat(),
        Family::Vic20 => [SHARED, V2, include_str!("../../../roms-free/basic-vic20.s")].concat(),
        Family::Pet => [SHARED, include_str!("../../../roms-free/basic-pet.s")].concat(),
    }
}

/// The name after the start vectors, and the banner.
pub fn own_words(family: Family) -> [Range<u16>; 2] {
    let (name_len, banner_len) = match family {
        Family::C64 => (8, 58),
        Family::Vic20 => (8, 25),
        Family::Pet => (0, 30),
    };
    let (name_end, banner) = (STATEMENT_TABLE.on(family), BANNER_TEXT.on(family));
    [name_end - name_len..name_end, banner..banner + banner_len]
}

/// Each statement's keyword, with its routine.
pub fn statement_routines() -> impl Iterator<Item = (u8, Place)> {
    const PLACES: &[Place] = &Place::all(STATEMENT_ROUTINES);
    (token::END..).zip(PLACES.iter().copied())
}

/// The routine of the statement with this keyword, as the table in memory has it.
pub fn statement_routine(board: &Board, keyword: u8) -> u16 {
    let entry = STATEMENT_TABLE + 2 * u16::from(keyword.wrapping_sub(token::END));
    board.seen_word(entry).wrapping_add(1)
}

/// Whether a copy of the ROM has been changed to do something else for this statement. Only the
/// C64 has RAM for one.
pub fn is_statement_patched(board: &Board, keyword: u8) -> bool {
    let routine = statement_routine(board, keyword);
    let stock = STATEMENT_ROUTINES.get(usize::from(keyword.wrapping_sub(token::END)));
    board.family() == Family::C64 && (stock != Some(&routine) || board.peek(routine) != JAM)
}

/// The bytes that [`is_statement_patched`] looks at.
pub fn patchable() -> impl Iterator<Item = u16> {
    (STATEMENT_TABLE.c64()..)
        .take(2 * STATEMENT_ROUTINES.len())
        .chain(STATEMENT_ROUTINES)
}

pub fn keywords(family: Family) -> impl Iterator<Item = &'static str> {
    let disk = DISK_KEYWORDS.into_iter();
    (KEYWORDS.into_iter()).chain(disk.filter(move |_| family == Family::Pet))
}

pub fn keyword_table(family: Family) -> Vec<u8> {
    let marked = |word: &'static str| {
        let last = word.len() - 1;
        (word.bytes().enumerate())
            .map(move |(at, letter)| letter | if at == last { SHIFT } else { 0 })
    };
    keywords(family).flat_map(marked).chain([0]).collect()
}

fn statement_table(family: Family) -> Vec<u8> {
    let mut routines: Vec<u16> =
        (statement_routines().map(|(_, place)| place.on(family))).collect();
    if family == Family::Pet {
        pet::complete_statement_table(&mut routines);
    }
    let words = routines.into_iter().map(|routine| routine - 1);
    words.flat_map(u16::to_le_bytes).collect()
}

/// The tables that are made from native code's own, each with its address.
pub fn tables(family: Family) -> impl Iterator<Item = (u16, Vec<u8>)> {
    let numbers = constants::rom_data().map(move |(address, mut bytes)| {
        // The PET cuts some constants short.
        let start = Place::address(address, family);
        let is_kept = |&offset: &u16| Place::find(address + offset, family) == Some(start + offset);
        bytes.truncate((0..bytes.len() as u16).take_while(is_kept).count());
        (start, bytes)
    });
    let jumps = pet::jump_table().filter(move |_| family == Family::Pet);
    [
        (STATEMENT_TABLE.on(family), statement_table(family)),
        (KEYWORD_TABLE.on(family), keyword_table(family)),
    ]
    .into_iter()
    .chain(numbers)
    .chain(jumps)
    .chain(exits::code(family))
}
