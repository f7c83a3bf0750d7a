//! The BASIC program in memory: its lines, its next statement and its values, as they are shown.

use super::console::say;
use crate::basic::address::PROGRAM_START;
use crate::basic::tokens::{Dialect, MAX_LINE_NUMBER, token};
use crate::frontend::quoting::quoted;
use crate::listing::list_line;
use crate::machine::{Machine, Value};
use crate::petscii::QUOTE;
use crate::program_text::{HEADER_LEN, Header};

const MAX_LINE_LEN: u16 = 255;

/// Each line's number and the address of its text, as far as the links lead forward.
pub(super) fn lines(machine: &Machine) -> impl Iterator<Item = (u16, u16)> {
    let line_at = |address: u16| {
        let bytes = std::array::from_fn(|at| machine.peek(address.wrapping_add(at as u16)));
        Some((address, Header::parse(bytes)?))
    };
    let next = move |&(address, header): &(u16, Header)| {
        line_at(header.link).filter(|_| header.link > address)
    };
    std::iter::successors(line_at(machine.peek_word(machine.at(PROGRAM_START))), next)
        .map(|(address, header)| (header.number, address.wrapping_add(HEADER_LEN)))
}

/// The tokens from `start` to the end of the line.
pub(super) fn text_at(machine: &Machine, start: u16) -> Vec<u8> {
    let bytes = (0..MAX_LINE_LEN).map(|offset| machine.peek(start.wrapping_add(offset)));
    bytes.take_while(|&byte| byte != 0).collect()
}

/// Between statements, BASIC's text pointer is on the byte before the next one.
fn next_statement(machine: &Machine) -> u16 {
    machine.text_pointer().wrapping_add(1)
}

pub(super) fn has_line(machine: &Machine, number: u16) -> bool {
    lines(machine).any(|(line, _)| line == number)
}

pub(super) fn is_at_start_of(machine: &Machine, number: u16) -> bool {
    lines(machine).any(|line| line == (number, next_statement(machine)))
}

/// The statement that is about to run, after its line's number.
pub(super) fn statement(machine: &Machine, line: u16) -> String {
    let mut text = text_at(machine, next_statement(machine));
    let mut is_quoted = false;
    let end = text
        .iter()
        .take_while(|&&byte| byte != token::REM)
        .position(|&byte| {
            is_quoted ^= byte == QUOTE;
            byte == b':' && !is_quoted
        });
    text.truncate(end.unwrap_or(text.len()));
    let dialect = Dialect::of(machine.model());
    // Direct mode counts as a line with a number above any that can be typed.
    if line > MAX_LINE_NUMBER {
        without_number(&text, dialect)
    } else {
        list_line(line, &text, dialect)
    }
}

/// `text` in the notation of listings, so that control codes show.
fn without_number(text: &[u8], dialect: Dialect) -> String {
    list_line(0, text, dialect)
        .trim_start_matches('0')
        .trim_start()
        .into()
}

pub(super) fn gosub(line: u16) -> String {
    match line {
        ..=MAX_LINE_NUMBER => format!("GOSUB in line {line}"),
        _ => "GOSUB at the prompt".into(),
    }
}

/// Text is in quotes, with its control codes spelled.
pub(super) fn shown(value: &Value) -> String {
    match value {
        Value::Text(codes) => quoted(codes),
        _ => value.to_string(),
    }
}

pub(super) fn show(name: &str, value: &Value) {
    say(format_args!("{name} = {}", shown(value)));
}
