//! The 6502 source, placed for one machine.
//!
//! `@a437` in it is the place that the C64 has at $A437. A piece whose origin a machine lacks is left out.

use crate::model::{Address, Family, Place};

const MARK: char = '@';
const ORIGIN: &str = "* = ";

/// `source` with the addresses of `family`. Lines keep their numbers.
pub fn placed(source: &str, family: Family) -> String {
    let mut is_wanted = true;
    let lines = source.lines().map(|line| {
        if let Some(origin) = line.strip_prefix(ORIGIN) {
            let marked = origin.strip_prefix(MARK).and_then(leading_address);
            is_wanted = marked.is_none_or(|(address, _)| Place::find(address, family).is_some());
        }
        match is_wanted {
            true => placed_line(line, family),
            false => String::new(),
        }
    });
    lines.collect::<Vec<_>>().join("\n")
}

fn placed_line(line: &str, family: Family) -> String {
    let mut parts = line.split(MARK);
    let mut placed = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        placed += &match leading_address(part) {
            Some((address, rest)) => format!("${:02x}{rest}", Place::of(address).on(family)),
            None => format!("{MARK}{part}"),
        };
    }
    placed
}

fn leading_address(text: &str) -> Option<(u16, &str)> {
    let rest = text.trim_start_matches(|digit: char| digit.is_ascii_hexdigit());
    let address = u16::from_str_radix(&text[..text.len() - rest.len()], 16).ok()?;
    Some((address, rest))
}
