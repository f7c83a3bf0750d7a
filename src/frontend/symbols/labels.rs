//! VICE's label files, which are monitor commands: `al C:ffd2 .chrout`.

use super::names::{Mistake, checked, role_of, shortened};
use crate::cpu::asm::{Map, Name, Role};

pub const EXTENSION: &str = "lbl";
/// The first line of a file that we have written.
pub const HEADING: &str = "; Labels from breadbin";
/// KickAssembler writes these among its labels.
const OTHER_COMMANDS: [&str; 3] = ["break", "watch", "trace"];
/// The memory of a drive, which the monitor does not show.
const DRIVES: [&str; 4] = ["8", "9", "10", "11"];

/// A label that is `passed_over` is no reason to refuse the others: ACME writes every constant.
pub(super) fn parse(text: &str, passed_over: impl FnOnce(Mistake)) -> Result<Map, Mistake> {
    let (mut names, mut first_too_large) = (Vec::new(), None);
    for (number, line) in (1..).zip(text.lines()) {
        let Some((value, text)) = parse_line(line).map_err(|cause| (number, cause))? else {
            continue;
        };
        match u16::try_from(value) {
            Ok(value) => names.push(Name {
                text: text.into(),
                value,
                role: role_of(text),
            }),
            Err(_) => _ = first_too_large.get_or_insert((number, text)),
        }
    }
    if let Some((number, name)) = first_too_large {
        passed_over((
            number,
            format!("`{name}` is beyond $FFFF; such labels are left out"),
        ));
    }
    Ok(Map {
        names,
        ..Map::default()
    })
}

fn parse_line(line: &str) -> Result<Option<(u64, &str)>, String> {
    let mut words = line
        .split(';')
        .next()
        .unwrap_or_default()
        .split_whitespace();
    match words.next().map(str::to_ascii_lowercase).as_deref() {
        Some("al" | "add_label") => {}
        Some(command) if !command.starts_with('#') && !OTHER_COMMANDS.contains(&command) => {
            return Err("expected a label as VICE has them, such as `al C:c000 .start`".into());
        }
        _ => return Ok(None),
    }
    let (Some(address), Some(name), None) = (words.next(), words.next(), words.next()) else {
        return Err("`al` takes an address and a name".into());
    };
    let (space, digits) = address.split_once(':').unwrap_or(("c", address));
    let value = u64::from_str_radix(digits.trim_start_matches('$'), 16).ok();
    let is_drive = DRIVES.contains(&space);
    let value = value.filter(|_| is_drive || space.eq_ignore_ascii_case("c"));
    let value = value.ok_or_else(|| format!("`{}` is not an address", shortened(address)))?;
    Ok(Some((value, checked(name)?)).filter(|_| !is_drive))
}

/// A file of these names, in the order of their addresses. Mere numbers are left out.
pub fn write(names: &[Name]) -> String {
    let mut names: Vec<_> = names
        .iter()
        .filter(|name| name.role != Role::Number)
        .collect();
    names.sort_by_key(|name| (name.value, name.role));
    let lines = names
        .iter()
        .map(|Name { text, value, .. }| format!("al C:{value:04x} .{text}\n"));
    format!("{HEADING}\n{}", lines.collect::<String>())
}
