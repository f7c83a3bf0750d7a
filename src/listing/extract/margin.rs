//! Checksums that follow their lines, or stand in a table of their own.

use super::entry::Entry;
use crate::listing::characters::{digit_like, edit_distance};
use crate::listing::checksum::Margin;

/// What may be a checksum at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Suffix<'a> {
    /// The line without it.
    pub text: &'a str,
    pub code: &'a str,
    /// Whether no BASIC would look like this.
    pub is_unmistakable: bool,
}

/// Splits off a checksum in the given margin, allowing for a scanner's mistakes.
pub fn split(text: &str, margin: Margin) -> Option<Suffix<'_>> {
    let is_number = |code: &str| {
        (1..=4).contains(&code.len())
            && code.chars().filter(|&c| digit_like(c).is_none()).count() * 2 < code.len()
    };
    let suffix =
        |text: &'_ str, code, is_unmistakable| (text.trim_end().len(), code, is_unmistakable);
    let (length, code, is_unmistakable) = match margin {
        Margin::LettersBefore => return None,
        Margin::Remark => {
            const LONGEST: usize = 14;
            let tail = text.floor_char_boundary(text.len().saturating_sub(LONGEST));
            let start = text[tail..]
                .char_indices()
                .rev()
                .map(|(at, _)| tail + at)
                .find(|&at| remark_code(&text[at..]).is_some_and(is_number))?;
            let line = text[..start].trim_end();
            let is_upper_case = line.contains(|c: char| c.is_ascii_uppercase())
                && !line.starts_with(|c: char| c.is_ascii_lowercase());
            let code = remark_code(&text[start..])?;
            let is_small = is_upper_case && text[start..].starts_with('r');
            suffix(
                line.strip_suffix([':', ';', '!', '.'])
                    .or(Some(line).filter(|_| is_small))?,
                code,
                is_small || text[start..].contains('*'),
            )
        }
        Margin::Angles => {
            let (line, code) = text
                .strip_suffix(['>', ')', '»', '›'])?
                .rsplit_once(['<', '«', '‹', '('])?;
            let brackets = (text[line.len()..].starts_with('<'), text.ends_with('>'));
            let is_bracketed = brackets != (false, false) || line.ends_with("  ");
            suffix(
                line,
                Some(code.trim()).filter(|code| is_number(code) && is_bracketed)?,
                brackets == (true, true),
            )
        }
        Margin::LettersAfter => {
            let (line, code) = text.rsplit_once(' ')?;
            let is_set_off = line.ends_with(' ');
            let is_code = code.len() == 2
                && code
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || byte == b'|');
            suffix(
                line,
                Some(code).filter(|_| is_code || is_set_off && code.len() <= 3)?,
                is_set_off && is_ahoy_code(code),
            )
        }
    };
    Some(Suffix {
        text: &text[..length],
        code,
        is_unmistakable,
    })
}

/// What follows the word `rem` and any star, if `text` starts with that or something like it.
fn remark_code(text: &str) -> Option<&str> {
    let word = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let exact = text
        .get(..3)
        .filter(|start| start.eq_ignore_ascii_case("rem"))
        .map(str::len);
    let is_near = text.starts_with('r')
        && (&text[..word] == "rern" || edit_distance(&text[..word], "rem") == 1);
    let rest = text[exact.or(is_near.then_some(word))?..].trim_start();
    Some(rest.strip_prefix('*').unwrap_or(rest).trim_start())
}

fn is_ahoy_code(code: &str) -> bool {
    code.len() == 2 && code.bytes().all(|byte| matches!(byte, b'A'..=b'P'))
}

/// The pairs in a row of Ahoy!'s table: `LINE # 10: AB   LINE # 20: CD`, or `10 AB  20 CD`.
pub fn table_row(row: &str, is_in_table: bool) -> Option<Vec<(u32, String)>> {
    let mut words = row
        .split([' ', '#', ':', '|', ',', '-'])
        .filter(|word| !word.is_empty() && !word.eq_ignore_ascii_case("LINE"));
    let (mut pairs, mut valid) = (Vec::new(), 0);
    while let Some(number) = words.next() {
        let number = number.parse().ok()?;
        let code = words.next().filter(|code| {
            code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_alphanumeric())
        })?;
        let is_keyword = ["IF", "ON"].contains(&code) && !is_in_table && !row.contains(':');
        valid += usize::from(is_ahoy_code(code) && !is_keyword);
        pairs.push((number, code.to_owned()));
    }
    (valid * 2 >= pairs.len() && valid > 0).then_some(pairs)
}

/// The entry with its checksum taken out of its text, and whether that is unmistakable.
pub fn parted(entry: &Entry, margin: Margin) -> Option<(Entry, bool)> {
    let last_row = entry.rows[entry.rows.len() - 1].0;
    let is_alone =
        margin == Margin::LettersAfter && last_row > 0 && is_ahoy_code(&entry.text[last_row..]);
    let alone = Suffix {
        text: &entry.text[..last_row],
        code: &entry.text[last_row..],
        is_unmistakable: false,
    };
    let suffix = if is_alone {
        alone
    } else {
        split(&entry.text, margin)?
    };
    let parted = Entry {
        code: Some(suffix.code.to_owned()),
        text: suffix.text.to_owned(),
        ..entry.clone()
    };
    Some((parted, suffix.is_unmistakable))
}

pub fn part_each(entries: &mut [Entry], margin: Margin) {
    for entry in entries {
        if let Some((parted, _)) = parted(entry, margin) {
            *entry = parted;
        }
    }
}
