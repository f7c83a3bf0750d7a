//! Whether a block of lines goes on with a program, or is another.

use super::blocks::Block;
use super::facts::Facts;
use super::{Entry, Found, header, mlx, prose, run_on, stack, title};
use crate::listing::characters::number_like;
use crate::listing::notation::{Style, expand};
use crate::listing::syntax;

/// A run of at most this many lines may be an example in an article's text.
pub const LONGEST_EXAMPLE: usize = 2;
/// This many numbers on either side of a break are looked at, since one may be misread.
const WITNESSES: usize = 3;
/// What may be an example is not taken up again after more rows than this.
const ROWS_OF_A_PAGE: usize = 100;

fn has_codes(lines: &[Entry]) -> bool {
    lines
        .iter()
        .rev()
        .take(WITNESSES)
        .any(|line| line.code.is_some())
}

impl Found {
    pub(super) fn is_continued_by(&self, block: &Block) -> bool {
        let announces = |facts: &&Facts| {
            let text = facts.text();
            let is_sequel = text.to_ascii_lowercase().contains("cont")
                || !self.title.is_empty() && text.contains(&self.title);
            prose::is_caption(text) && !is_sequel || header::is_header(text)
        };
        let follows = match (self.lines.is_empty(), block.lines.is_empty()) {
            (_, true) => self.is_continued_by_rows(&block.machine_code),
            (true, false) => false,
            (false, false) => self.is_continued_by_lines(block),
        };
        follows && !block.lead_in.iter().any(announces)
    }

    fn is_continued_by_rows(&self, rows: &[Entry]) -> bool {
        self.machine_code.last().is_some_and(|last| {
            let addresses = mlx::address(last).zip(rows.first().and_then(mlx::address));
            addresses.is_none_or(|(last, first)| last < first)
        })
    }

    fn is_continued_by_lines(&self, block: &Block) -> bool {
        let is_coded = block.lines.iter().any(|line| line.code.is_some());
        let has_prose = block.lead_in.iter().any(|facts| facts.is_sentence());
        let is_far = block.lead_in.len() > ROWS_OF_A_PAGE && self.lines.len() <= LONGEST_EXAMPLE;
        if is_far || is_coded != has_codes(&self.lines) {
            return false;
        }
        if !has_prose || is_coded && self.lines.len() > LONGEST_EXAMPLE {
            return self.rises_roughly_to(&block.lines);
        }
        let is_checked = is_coded || block.lead_in[0].setting.margin.is_some();
        let rises = block.lines[0].number() > self.lines.last().and_then(Entry::number);
        rises && (is_checked || self.is_resumed_by(&block.lines))
    }

    /// Whether the numbers go on rising, allowing for some that are misread.
    fn rises_roughly_to(&self, lines: &[Entry]) -> bool {
        let starts_over = lines[0]
            .number()
            .is_some_and(|first| Some(first) <= self.lines[0].number());
        if starts_over {
            return lines.get(1).and_then(Entry::number)
                > self.lines.last().and_then(Entry::number);
        }
        let last = self
            .lines
            .iter()
            .rev()
            .take(WITNESSES)
            .filter_map(Entry::number)
            .min();
        let firsts = lines.iter().take(WITNESSES).map(Entry::number);
        let text = &lines[0].text;
        let stacked = stack::numbers(text)
            .into_iter()
            .map(|span| number_like(&text[span]));
        firsts
            .chain(stacked)
            .any(|first| first > last || first.is_none())
    }

    /// After prose it takes more than a higher number, which any example may have.
    fn is_resumed_by(&self, lines: &[Entry]) -> bool {
        const MOST_LINES_BACK: usize = 400;
        const USUAL_STEP: u32 = 10;
        let last = self.lines.last().map_or(0, run_on::last_number);
        let keeps_step = lines[0]
            .number()
            .is_some_and(|first| first <= last.saturating_add(USUAL_STEP));
        let is_long = lines.len().min(self.lines.len()) > LONGEST_EXAMPLE
            && title::remark(&lines[..1]).is_none();
        let earlier = &self.lines[self.lines.len().saturating_sub(MOST_LINES_BACK)..];
        let has = |line: &Entry, word: &str| line.text.to_ascii_uppercase().contains(word);
        let is_read = || has(&lines[0], "DATA") && earlier.iter().any(|line| has(line, "READ"));
        keeps_step
            || is_long
            || is_read()
            || jumps_into(earlier, lines)
            || jumps_into(lines, earlier) && lines.len() > LONGEST_EXAMPLE
    }
}

fn jumps_into(from: &[Entry], to: &[Entry]) -> bool {
    let mut targets = from
        .iter()
        .flat_map(|line| syntax::targets(&expand(&line.text, Style::Plain).stored()));
    let (first, last) = (to[0].number(), to[to.len() - 1].number());
    targets.any(|(target, _)| (first..=last).contains(&Some(target)))
}
