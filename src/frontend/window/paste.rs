//! Turns the clipboard's text into keys.

use anyhow::{Context, bail, ensure};

use crate::listing::{Keystroke, parse_keys, plain_characters, proofread, split_checksum};
use crate::petscii::control::{RETURN, SHIFTED_RETURN, STOP, UP};

/// Several times the longest listing that fits in memory.
const MOST_BYTES: usize = 1 << 20;
/// The screen editor's line: two rows of the screen.
const EDITOR_LINE_LEN: usize = 80;
/// A line full of `{NAMES}` takes fewer rows than this in a magazine's narrow column.
const MOST_ROWS_TO_A_LINE: usize = 24;

/// Reads `text` in listing notation, so that lines from a magazine can be pasted as they are.
pub fn keys(text: &str) -> anyhow::Result<Vec<u8>> {
    ensure!(
        text.len() <= MOST_BYTES,
        "the text is longer than {MOST_BYTES} bytes"
    );
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let rows: Vec<&str> = text.trim_start_matches('\u{feff}').split('\n').collect();
    let (mut keys, mut first) = (Vec::new(), 0);
    while first < rows.len() {
        let end = first + rows_of_first_line(&rows[first..]);
        let line = codes(&join(&rows[first..end]));
        let line = line.and_then(|line| fit_to_editor(&line));
        keys.extend(line.with_context(|| format!("row {}", first + 1))?);
        keys.extend((end < rows.len()).then_some(RETURN));
        first = end;
    }
    Ok(keys)
}

fn codes(text: &str) -> anyhow::Result<Vec<u8>> {
    let code = |keystroke| match keystroke {
        Keystroke::Code(code) => Some(code),
        Keystroke::Stop => Some(STOP),
        Keystroke::Wait(_) => None,
    };
    Ok(parse_keys(&plain_characters(text))?
        .into_iter()
        .filter_map(code)
        .collect())
}

fn join(rows: &[&str]) -> String {
    match rows {
        [row] => (*row).to_owned(),
        _ => rows.iter().map(|row| row.trim()).collect(),
    }
}

/// A line with a checksum goes on until that matches, or else for as long as rows are indented.
fn rows_of_first_line(rows: &[&str]) -> usize {
    let starts_a_line = |row: &str| split_checksum(row.as_bytes()).is_some();
    if !starts_a_line(rows[0]) {
        return 1;
    }
    let following = (rows[1..].iter().take(MOST_ROWS_TO_A_LINE))
        .take_while(|row| !starts_a_line(row) && !row.trim().is_empty());
    let indent = |row: &str| row.len() - row.trim_start().len();
    let is_indented = |row: &&&str| indent(row) > indent(rows[0]);
    (1..=1 + following.clone().count())
        .find(|&count| codes(&join(&rows[..count])).is_ok_and(|line| verifies(&line)))
        .unwrap_or_else(|| 1 + following.take_while(is_indented).count())
}

fn verifies(typed: &[u8]) -> bool {
    split_checksum(typed).is_some_and(|(code, line)| proofread(line).as_deref() == Some(code))
}

/// The editor would silently forget the start of a program line that is too long for it.
fn fit_to_editor(typed: &[u8]) -> anyhow::Result<Vec<u8>> {
    let line = split_checksum(typed).map_or(typed, |(_, line)| line);
    let line = line.trim_ascii();
    if typed.len() < EDITOR_LINE_LEN || proofread(line).is_none() {
        return Ok(typed.to_vec());
    }
    ensure!(
        split_checksum(typed).is_none() || verifies(typed),
        "the line does not match its checksum"
    );
    match line.len() {
        ..EDITOR_LINE_LEN => Ok(line.to_vec()),
        // The cursor has left the line, perhaps in quote mode, which a shifted RETURN ends.
        EDITOR_LINE_LEN => Ok([line, &[SHIFTED_RETURN, UP, UP]].concat()),
        len => bail!(
            "the line has {len} characters and the editor takes {EDITOR_LINE_LEN}; \
             `breadbin run` loads it from a file"
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machine::{Machine, Program};

    fn pasted(text: &str) -> Vec<u8> {
        let mut machine = Machine::new();
        machine.type_petscii(&keys(text).unwrap());
        machine.run(100_000_000);
        machine.basic_program()
    }

    fn loaded(listing: &str) -> Vec<u8> {
        let mut machine = Machine::new();
        machine.start(&Program::from_listing(listing).unwrap());
        machine.basic_program()
    }

    /// A line of `len` characters that ends inside quotes.
    fn line_of(len: usize) -> String {
        format!("{:X<len$}", format!("{len} PRINT \""))
    }

    #[test]
    fn text_from_a_web_page_types_as_clean_text_does() {
        assert_eq!(
            keys("\u{feff}10\u{a0}print “{CLR}”\r\nrun").unwrap(),
            b"10 PRINT \"\x93\"\rRUN"
        );
    }

    #[test]
    fn pasting_nim_gives_the_program_that_its_file_does() {
        let listing = include_str!("../../../programs/nim.bas");
        assert_eq!(pasted(listing), loaded(listing));
    }

    #[test]
    fn the_checksum_tells_a_wrapped_row_from_a_command() {
        assert_eq!(
            keys("FA 20 GO\nTO 10\nRUN\n").unwrap(),
            b"FA 20 GOTO 10\rRUN\r"
        );
        assert_eq!(
            keys("FA 20 GO\n      TO 99\nRUN\n").unwrap(),
            b"FA 20 GOTO 99\rRUN\r"
        );
    }

    #[test]
    fn lines_that_fill_the_editor_arrive_whole_with_or_without_checksums() {
        let lines = (60..=EDITOR_LINE_LEN).map(line_of);
        let plain: String = lines.clone().map(|line| line + "\n").collect();
        let prefixed: String = lines
            .map(|line| format!("{} {line}\n", proofread(line.as_bytes()).unwrap()))
            .collect();
        assert_eq!(pasted(&plain), loaded(&plain));
        assert_eq!(pasted(&prefixed), loaded(&plain));
    }

    #[test]
    fn a_fault_names_its_row() {
        for (line, cause) in [
            ("20 PRINT \"{CLEER}\"".to_owned(), "{CLEER}"),
            (line_of(81), "81 characters"),
            (format!("AA {}", line_of(78)), "checksum"),
        ] {
            let error = format!("{:#}", keys(&format!("10 REM\n{line}")).unwrap_err());
            assert!(
                error.starts_with("row 2: ") && error.contains(cause),
                "{error}"
            );
        }
    }

    #[test]
    fn a_huge_text_is_refused() {
        assert!(keys(&"A".repeat(MOST_BYTES + 1)).is_err());
    }
}
