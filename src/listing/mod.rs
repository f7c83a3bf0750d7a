//! Listings as magazines printed them.
#![allow(dead_code, unused_imports)]

mod checksum;
mod error;
mod keys;
mod notation;
mod text;

pub use checksum::{Scheme, proofread, split_checksum};
pub use error::Error;
pub use keys::{Keystroke, parse_keys};
pub use notation::{NotationError, Style, list_line};
pub use text::{decode, printable};

use std::collections::BTreeMap;

use crate::media::Prg;
use error::{Cause, Place};

#[derive(Clone, Debug)]
pub struct Errata(Vec<text::Row>);

impl Errata {
    pub fn parse(bytes: &[u8], name: &str) -> Result<Self, Error> {
        text::rows(bytes)
            .map(Self)
            .map_err(|cause| cause.in_file(name))
    }
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub errata: Vec<Errata>,
    pub style: Option<Style>,
    pub program: Option<usize>,
    pub force: bool,
}

#[derive(Clone, Debug)]
pub struct Report;

#[derive(Clone, Debug)]
pub struct Loaded {
    pub prg: Prg,
    pub report: Report,
}

pub fn load(bytes: &[u8], name: &str, options: &Options) -> Result<Loaded, Error> {
    let mut rows = text::rows(bytes).map_err(|cause| cause.in_file(name))?;
    rows.extend(options.errata.iter().flat_map(|errata| errata.0.clone()));
    let mut lines = BTreeMap::new();
    for row in &rows {
        let line = split_checksum(row.text.as_bytes()).map_or(&row.text[..], |(_, line)| {
            &row.text[row.text.len() - line.len()..]
        });
        let text = line.trim_start_matches(|c: char| c.is_ascii_digit() || c == ' ');
        let Ok(number) = line[..line.len() - text.len()]
            .replace(' ', "")
            .parse::<u16>()
        else {
            continue;
        };
        let typed = notation::expand(text, options.style.unwrap_or_default());
        if let Some((span, error)) = typed.fault {
            return Err(Cause::from(error).at(
                name,
                Place {
                    row: row.number,
                    column: span.start + 1,
                },
            ));
        }
        lines.insert(number, typed.stored());
    }
    let mut prg = Prg {
        address: 0x801,
        bytes: Vec::new(),
    };
    for (number, stored) in lines.iter().filter(|line| !line.1.is_empty()) {
        let next = (0x801 + prg.bytes.len() + stored.len() + 5) as u16;
        prg.bytes.extend(
            [
                &next.to_le_bytes(),
                &number.to_le_bytes(),
                &stored[..],
                &[0],
            ]
            .concat(),
        );
    }
    prg.bytes.extend([0, 0]);
    Ok(Loaded {
        prg,
        report: Report,
    })
}
