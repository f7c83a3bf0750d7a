//! Moving a program that was written with the C64's addresses to another machine.

use std::ops::Range;
use std::sync::LazyLock;

use breadbin::Model;
use breadbin::internals::{Family, Place};
use regex::{Captures, Regex};

/// Where the machine code goes on a C64. It keeps its results in the same kilobyte.
pub const CODE: Range<usize> = 0xc000..0xc400;
/// The first lines of a program.
const PROGRAM: Range<u16> = 0x0801..0x0900;
/// A PET has no such routine, but the built-in firmware has one there for its own use.
const RESTORE_VECTORS: u16 = 0xe453;

/// A number that is an address by what stands before it, or by being in [`CODE`].
static IN_BASIC: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(POKE |PEEK\(|WAIT )(\d+)([,)])|()\b(49\d{3})()\b").unwrap());
/// Any operand but a plain immediate one.
static IN_CODE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"([^#]\$)([0-9A-F]+)()\b|(STA )(\d+)()\b").unwrap());

pub fn family(model: Model) -> Family {
    match model {
        Model::C64 => Family::C64,
        Model::Pet4032 | Model::Pet8032 => Family::Pet,
        _ => Family::Vic20,
    }
}

/// The other machines give up the end of BASIC's memory for it.
pub fn code_area(model: Model) -> Range<usize> {
    let end = usize::from(model.memory_end());
    match model {
        Model::C64 => CODE,
        _ => end - CODE.len()..end,
    }
}

/// `None` if the machine has no such place.
pub fn address(model: Model, address: u16) -> Option<u16> {
    match usize::from(address) {
        at if CODE.contains(&at) => Some((at - CODE.start + code_area(model).start) as u16),
        _ if PROGRAM.contains(&address) => Some(address - PROGRAM.start + model.program_start()),
        _ if address == RESTORE_VECTORS && family(model) == Family::Pet => None,
        _ => Place::find(address, family(model)),
    }
}

pub fn basic(model: Model, text: &str) -> Option<String> {
    let user_vector = |code: Range<usize>| format!("POKE 786,{}", code.start >> u8::BITS);
    let text = text.replace(&user_vector(CODE), &user_vector(code_area(model)));
    moved(model, &text, &IN_BASIC)
}

pub fn code(model: Model, text: &str) -> Option<String> {
    moved(model, text, &IN_CODE)
}

fn moved(model: Model, text: &str, addresses: &Regex) -> Option<String> {
    let mut is_complete = true;
    let moved = addresses.replace_all(text, |found: &Captures| {
        let parts: Vec<&str> = found
            .iter()
            .skip(1)
            .flatten()
            .map(|part| part.as_str())
            .collect();
        let (before, number, after) = (parts[0], parts[1], parts[2]);
        let is_hex = before.ends_with('$');
        let Ok(old) = u16::from_str_radix(number, if is_hex { 16 } else { 10 }) else {
            return found[0].to_owned();
        };
        let new = address(model, old);
        is_complete &= new.is_some();
        match new.filter(|&new| new != old) {
            None => found[0].to_owned(),
            Some(new) if is_hex => format!("{before}{new:02X}{after}"),
            Some(new) => format!("{before}{new}{after}"),
        }
    });
    is_complete.then(|| moved.into_owned())
}
