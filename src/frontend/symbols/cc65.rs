//! The debug files of cc65's linker: `ld65 --dbgfile`.
//!
//! Each row is a kind and its `key=value` fields. A `line` of a `file` names the `span`s that it has
//! made, which lie in a `seg`.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::names::{Mistake, checked, role_of, shortened};
use crate::cpu::asm::{Line, Map, Name, Role};

const MAJOR_VERSION: usize = 2;
/// The `type` of a line of C, and of one in the body of a macro. One of assembly source has none.
const C_LINE: usize = 1;
const MACRO_LINE: usize = 2;

pub(super) fn is_debug_file(text: &str) -> bool {
    text.split_whitespace().next() == Some("version")
}

struct Row<'a> {
    number: usize,
    kind: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Row<'a> {
    fn parse(number: usize, line: &'a str) -> Result<Self, Mistake> {
        let (kind, mut rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
        let mut row = Self {
            number,
            kind,
            fields: Vec::new(),
        };
        while !rest.is_empty() {
            let (key, after) =
                (rest.split_once('=')).ok_or_else(|| row.mistake("expected `key=value`"))?;
            let value;
            (value, rest) = match after.strip_prefix('"') {
                Some(quoted) => (quoted.split_once('"'))
                    .ok_or_else(|| row.mistake("a quotation mark is never closed"))?,
                None => after.split_once(',').unwrap_or((after, "")),
            };
            rest = rest.trim_start_matches(',');
            row.fields.push((key.trim(), value));
        }
        Ok(row)
    }

    fn mistake(&self, cause: impl Into<String>) -> Mistake {
        (self.number, cause.into())
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        (self.fields.iter()).find_map(|&(own, value)| (own == key).then_some(value))
    }

    fn text(&self, key: &str) -> Result<&'a str, Mistake> {
        self.get(key)
            .ok_or_else(|| self.mistake(format!("this `{}` has no `{key}`", self.kind)))
    }

    fn number(&self, key: &str) -> Result<usize, Mistake> {
        self.number_in(key, self.text(key)?)
    }

    fn number_in(&self, key: &str, text: &str) -> Result<usize, Mistake> {
        let (digits, radix) = text
            .strip_prefix("0x")
            .map_or((text, 10), |digits| (digits, 16));
        // A negative constant has as many bits as the linker's host.
        let number = u64::from_str_radix(digits, radix)
            .map(|number| number.try_into().unwrap_or(usize::MAX));
        number.map_err(|_| {
            self.mistake(format!(
                "`{key}` is `{}`, which is no number",
                shortened(text)
            ))
        })
    }

    /// What the field `key`, whose value is `id`, refers to.
    fn find<'t, T>(
        &self,
        table: &'t HashMap<usize, T>,
        key: &str,
        id: &str,
    ) -> Result<&'t T, Mistake> {
        let found = table.get(&self.number_in(key, id)?);
        found.ok_or_else(|| self.mistake(format!("there is no `{key}` with the id {id}")))
    }
}

/// `find_source` gives the path for a source's name.
pub(super) fn parse(text: &str, find_source: impl Fn(&str) -> PathBuf) -> Result<Map, Mistake> {
    let lines = (1..)
        .zip(text.lines().map(str::trim))
        .filter(|(_, line)| !line.is_empty());
    let rows =
        (lines.map(|(number, line)| Row::parse(number, line))).collect::<Result<Vec<_>, _>>()?;
    let of_kind = |kind| rows.iter().filter(move |row| row.kind == kind);
    for row in of_kind("version") {
        if row.number("major")? != MAJOR_VERSION {
            return Err(row.mistake(format!(
                "only version {MAJOR_VERSION} of this format is known"
            )));
        }
    }
    let (mut files, mut segments, mut spans) = (HashMap::new(), HashMap::new(), HashMap::new());
    for row in of_kind("file") {
        files.insert(row.number("id")?, row.text("name")?);
    }
    for row in of_kind("seg") {
        // One that is not in the program's file holds no code.
        segments.insert(
            row.number("id")?,
            row.get("oname").and(Some(row.number("start")?)),
        );
    }
    for row in of_kind("span") {
        let segment = *row.find(&segments, "seg", row.text("seg")?)?;
        let (start, size) = (row.number("start")?, row.number("size")?);
        // Only data has a type.
        let code = segment.filter(|_| row.get("type").is_none());
        spans.insert(
            row.number("id")?,
            code.and_then(|base| addresses(base.checked_add(start)?, size)),
        );
    }
    let mut map = Map::default();
    let (mut indexes, mut assembly) = (HashMap::new(), Vec::new());
    for row in of_kind("line") {
        let kind = row
            .get("type")
            .map(|kind| row.number_in("type", kind))
            .transpose()?;
        let (source, number) = (
            *row.find(&files, "file", row.text("file")?)?,
            row.number("line")?,
        );
        for id in row.get("span").into_iter().flat_map(|ids| ids.split('+')) {
            let span = row.find(&spans, "span", id)?.clone();
            let Some(addresses) = span.filter(|_| kind != Some(MACRO_LINE)) else {
                continue;
            };
            let file = *indexes.entry(source).or_insert_with(|| {
                map.files.push(find_source(source));
                map.files.len() - 1
            });
            let lines = if kind == Some(C_LINE) {
                &mut map.lines
            } else {
                &mut assembly
            };
            lines.push(Line {
                file,
                number,
                addresses,
            });
        }
    }
    leave_out_compiled(&mut assembly, &map.lines);
    map.lines.extend(assembly);
    for row in of_kind("sym").filter(|row| row.get("val").is_some()) {
        map.names.extend(name(row)?);
    }
    Ok(map)
}

fn addresses(start: usize, size: usize) -> Option<RangeInclusive<u16>> {
    let last = start.checked_add(size.checked_sub(1)?)?;
    Some(start.try_into().ok()?..=last.try_into().ok()?)
}

/// The assembly source that the compiler has written is nobody's to read.
fn leave_out_compiled(assembly: &mut Vec<Line>, compiled: &[Line]) {
    let starts: HashSet<_> = compiled.iter().map(|line| line.addresses.start()).collect();
    let is_compiled = assembly
        .iter()
        .filter(|line| starts.contains(line.addresses.start()));
    let files: HashSet<_> = is_compiled.map(|line| line.file).collect();
    assembly.retain(|line| !files.contains(&line.file));
}

fn name(row: &Row) -> Result<Option<Name>, Mistake> {
    let text = checked(row.text("name")?).map_err(|cause| row.mistake(cause))?;
    let role = match row.get("type") {
        Some("lab") => role_of(text),
        _ if row.get("addrsize") == Some("zeropage") && row.get("seg").is_none() => Role::Number,
        _ => role_of(text).max(Role::Address),
    };
    let value = u16::try_from(row.number("val")?).ok();
    Ok(value.map(|value| Name {
        text: text.into(),
        value,
        role,
    }))
}
