//! The 6502 source, placed for one machine.
//!
//! `@a437` in it is the place that the C64 has at $A437. A piece whose origin a machine lacks is left out.

use std::fmt::Write;

use crate::model::{Family, Place};

const MARK: char = '@';
const COMMENT: char = ';';
const ORIGIN: &str = "* = ";

/// `source` with the addresses of `family`. Lines keep their numbers.
pub fn placed(source: &str, family: Family) -> String {
    let mut is_wanted = true;
    let mut placed = String::with_capacity(source.len());
    for line in source.lines() {
        if let Some(origin) = line.strip_prefix(ORIGIN) {
            let marked = origin.strip_prefix(MARK).and_then(leading_address);
            is_wanted = marked.is_none_or(|(address, _)| Place::find(address, family).is_some());
        }
        if is_wanted && !line.starts_with(COMMENT) {
            // The assembler is slower at passing these over.
            push_line(&mut placed, line.trim_ascii_start(), family);
        }
        placed.push('\n');
    }
    placed
}

fn push_line(placed: &mut String, line: &str, family: Family) {
    if !line.contains(MARK) {
        return *placed += line;
    }
    let mut parts = line.split(MARK);
    *placed += parts.next().unwrap_or_default();
    for part in parts {
        _ = match leading_address(part) {
            Some((address, rest)) => {
                write!(placed, "${:02x}{rest}", Place::address(address, family))
            }
            None => write!(placed, "{MARK}{part}"),
        };
    }
}

fn leading_address(text: &str) -> Option<(u16, &str)> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
    let address = u16::from_str_radix(&text[..text.len() - rest.len()], 16).ok()?;
    Some((address, rest))
}
