//! What a program is called.

use super::facts::Facts;
use super::header::MseHeader;
use super::prose::LONGEST_TITLE;
use super::{Entry, header, prose, run_on};
use crate::listing::placement::names_a_machine;

/// The caption or the heading in the rows before a listing, or nothing.
pub fn heading(lead_in: &[&Facts]) -> String {
    const CAPTION_REACH: usize = 6;
    const HEADING_REACH: usize = 3;
    let rows = || lead_in.iter().rev();
    let caption = rows()
        .take(CAPTION_REACH)
        .map(|facts| facts.text())
        .find_map(|row| {
            header::tok64_name(row)
                .or(Some(row)
                    .filter(|row| prose::is_caption(row) || MseHeader::parse(row).is_some()))
        });
    let heading = || {
        let rows = rows()
            .take(HEADING_REACH)
            .filter(|facts| !facts.is_furniture);
        rows.map(|facts| facts.text())
            .find(|row| prose::is_heading(row) && !is_fragment(row))
    };
    let title = caption.or_else(heading).unwrap_or_default();
    title.trim_matches(['#', '*', ' ']).to_owned()
}

/// The headings, captions and comments before a listing that name a machine, the nearest first.
pub fn naming_machines(lead_in: &[&Facts]) -> Vec<String> {
    let is_heading = |row: &&str| {
        prose::is_caption(row)
            || prose::is_comment(row)
            || prose::is_heading(row) && !is_fragment(row)
    };
    // A running head names all the machines that the magazine is for.
    let rows = lead_in.iter().rev();
    let rows = rows.filter(|facts| !facts.is_furniture || prose::is_caption(facts.text()));
    let headings = rows.map(|facts| facts.text()).filter(is_heading);
    headings
        .filter(|row| names_a_machine(row))
        .map(str::to_owned)
        .collect()
}

/// Whether it is rather a part of a sentence, or a row of a table.
fn is_fragment(row: &str) -> bool {
    const MOST_SMALL_WORDS: usize = 4;
    let small = row
        .split(' ')
        .filter(|word| word.starts_with(char::is_lowercase));
    small.count() > MOST_SMALL_WORDS || row.contains("   ") || row.starts_with(['(', '|'])
}

/// The words of the remark that a program opens with.
pub fn remark(lines: &[Entry]) -> Option<String> {
    const REACH: usize = 3;
    let words = |line: &Entry| {
        let (keyword, text) = line.text[..run_on::first_start(&line.text)].split_at_checked(3)?;
        let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let words = words.trim_matches(|c: char| !c.is_alphanumeric() && !"()!?".contains(c));
        let is_title = keyword.eq_ignore_ascii_case("REM") && words.len() > 2;
        is_title.then(|| words[..words.floor_char_boundary(LONGEST_TITLE)].to_owned())
    };
    lines.iter().take(REACH).find_map(words)
}
