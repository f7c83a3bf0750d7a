//! Telling source from a listing whose rows are wrapped, or have lost their numbers to a scanner.

use rustc_hash::FxHashSet;

use super::source::{Kind, Part};
use super::statements::{Statements, is_basic, split_word};
use crate::listing::notation::{Style, expand, keyword_at};

/// One in so many unnumbered rows may be no BASIC: with labels, and without.
const FAULTY_SHARE_WITH_LABELS: usize = 3;
const FAULTY_SHARE: usize = 10;
/// Among numbered lines, one in so many must plainly be a line with no number.
const UNNUMBERED_SHARE: usize = 4;

#[derive(Default)]
struct Evidence {
    /// Directives and braced labels, which only a tool's source has.
    marks: usize,
    labels: usize,
    numbered: usize,
    unnumbered: usize,
    /// Unnumbered rows that are no BASIC, and those that cannot be the end of the row before.
    faulty: usize,
    separate: usize,
    /// Those of the faulty ones that VS64 may accept.
    unsupported: usize,
    /// Whether anything is more than words, which may be BASIC by chance: "Read me".
    has_signs: bool,
}

impl Evidence {
    fn of(source: &[Part]) -> Self {
        let mut evidence = Self::default();
        let mut previous = None;
        for part in source {
            match &part.kind {
                Kind::Address(_) => {}
                Kind::Directive(_)
                | Kind::Label {
                    is_braced: true, ..
                } => evidence.marks += 1,
                Kind::Label { .. } => evidence.labels += 1,
                Kind::Line { digits, statements } => {
                    evidence.add_line(digits.is_some(), statements, previous);
                    previous = Some(statements.text);
                }
            }
        }
        evidence
    }

    fn add_line(&mut self, is_numbered: bool, statements: &Statements, previous: Option<&str>) {
        let text = statements.text;
        if is_numbered && !text.is_empty() {
            self.numbered += 1;
            return;
        }
        self.unnumbered += 1;
        if text.is_empty() || has_margin(text) || !statements.are_basic() {
            self.faulty += 1;
            self.unsupported += usize::from(statements.unsupported.is_some());
            return;
        }
        let cannot_continue =
            |before: &str| is_basic(before) && !is_basic(&[before, text].concat());
        self.separate += usize::from(previous.is_none_or(cannot_continue));
        self.has_signs |= text.contains(['"', '=', '(', '$']) || starts_with_number(text);
    }
}

/// Whether a keyword and a number open the row, as in `POKE 53280,0`.
fn starts_with_number(text: &str) -> bool {
    keyword_at(text).is_some_and(|(_, length)| {
        let operand = text[length..].trim_start();
        operand.starts_with(|c: char| c.is_ascii_digit())
    })
}

/// Whether a checksum or a misread number leads the row. BASIC would take `lO A=1` for `LOA=1`.
fn has_margin(text: &str) -> bool {
    let (word, rest) = split_word(text);
    let is_followed = !split_word(rest.trim_start()).0.is_empty();
    let is_name = |first: &u8| first.is_ascii_alphabetic();
    is_followed
        && expand(word, Style::Petcat)
            .stored()
            .first()
            .is_some_and(is_name)
}

fn lines<'a>(source: &'a [Part]) -> impl Iterator<Item = (Option<&'a str>, &'a Statements<'a>)> {
    source.iter().filter_map(|part| match &part.kind {
        Kind::Line { digits, statements } => Some((*digits, statements)),
        _ => None,
    })
}

fn jumps_to_a_label(source: &[Part]) -> bool {
    let label = |part: &Part| match part.kind {
        Kind::Label { name, .. } => Some(name.to_ascii_lowercase()),
        _ => None,
    };
    let labels: FxHashSet<_> = source.iter().filter_map(label).collect();
    lines(source)
        .flat_map(|(_, statements)| &statements.references)
        .any(|reference| labels.contains(&reference.name.to_ascii_lowercase()))
}

/// Whether a jump shows that a row has lost its number.
fn has_lost_numbers(source: &[Part]) -> bool {
    let numbers: FxHashSet<_> = lines(source).filter_map(|(digits, _)| digits).collect();
    lines(source)
        .flat_map(|(_, statements)| &statements.targets)
        .any(|target| !numbers.contains(target))
}

pub fn is_source(source: &[Part]) -> bool {
    let evidence = Evidence::of(source);
    let Evidence {
        numbered,
        unnumbered,
        faulty,
        separate,
        ..
    } = evidence;
    let foreign = faulty - evidence.unsupported;
    if evidence.marks > 0 {
        return foreign < unnumbered + numbered || foreign == 0;
    }
    if jumps_to_a_label(source) {
        return foreign * FAULTY_SHARE_WITH_LABELS <= unnumbered + evidence.labels;
    }
    if !evidence.has_signs || faulty * FAULTY_SHARE > unnumbered {
        return false;
    }
    let has_enough = separate > 1 && separate * UNNUMBERED_SHARE >= numbered + unnumbered;
    numbered == 0 || has_enough && !has_lost_numbers(source)
}
