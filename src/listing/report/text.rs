//! A report for people, which points into the listing as a compiler does.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Report, Subject, Verdict, doubt};
use crate::listing::characters::printable;
use crate::listing::checksum::{Margin, Scheme};
use crate::listing::line::{Line, Note, SURE, Spot, Status};
use crate::listing::lint::Warning;

/// Lines are shown whole up to this many columns.
const WIDTH: usize = 160;
/// The summary's order.
const STATUSES: [Status; 7] = [
    Status::Ok,
    Status::Repaired,
    Status::Ambiguous,
    Status::Damaged,
    Status::Missing,
    Status::Unchecked,
    Status::Guessed,
];

/// How much a report tells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// The lines that are damaged or missing, or may have been left out by mistake.
    Failures,
    /// Also every repair, the warnings, and the rows that were left out.
    Everything,
}

/// A line put together for display, with the places of its parts.
struct Shown {
    source: String,
    code: Range<usize>,
    number: Range<usize>,
    text_start: usize,
}

impl Shown {
    fn new(code: Option<&str>, number: &str, text: &str, margin: Option<Margin>) -> Self {
        let is_before = margin == Some(Margin::LettersBefore);
        let lead = code
            .filter(|_| is_before)
            .map_or(String::new(), |code| format!("{code} "));
        let mut source = format!("{lead}{number} {text}");
        let mut code_span = 0..lead.len().saturating_sub(1);
        if let Some(code) = code.filter(|_| !is_before) {
            code_span = source.len() + 2..source.len() + 2 + code.len();
            source.extend(["  ", code]);
        }
        let number = lead.len()..lead.len() + number.len();
        Self {
            source,
            code: code_span,
            text_start: number.end + 1,
            number,
        }
    }

    fn snippet<'a>(
        &self,
        line: &Line,
        notes: &[Note],
    ) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
        // Making text printable may shorten it.
        let offset =
            |at: usize| printable(&self.source[..self.source.floor_char_boundary(at)]).len();
        let annotations = notes.iter().map(|note| {
            let span = match &note.spot {
                Spot::Code => self.code.clone(),
                Spot::Number => self.number.clone(),
                Spot::Text(span) => self.text_start + span.start..self.text_start + span.end,
            };
            AnnotationKind::Primary
                .span(offset(span.start)..offset(span.end))
                .label(printable(&note.reason))
        });
        Snippet::source(printable(&self.source))
            .path(printable(&line.source()))
            .line_start(line.printed.row())
            .annotations(annotations)
    }
}

impl Report<'_> {
    /// The findings, with escape codes for colour that the caller may strip. Empty if there are none.
    pub fn findings(&self, detail: Detail) -> String {
        let is_seen = self.listing.is_seen();
        let is_shown = |verdict: &&Verdict| match verdict.status() {
            Status::Damaged | Status::Missing => true,
            // What the recogniser first made of a line that is now sure is of no interest.
            _ if is_seen => detail == Detail::Everything && verdict.is_doubtful(),
            Status::Unchecked if self.listing.guesses => {
                detail == Detail::Everything && verdict.is_doubtful()
            }
            Status::Ok | Status::Unchecked => false,
            Status::Repaired | Status::Ambiguous | Status::Guessed => detail == Detail::Everything,
        };
        let mut shown: Vec<_> = self.verdicts.iter().filter(is_shown).collect();
        if self.listing.guesses {
            shown.sort_by(|a, b| a.confidence().total_cmp(&b.confidence()));
        }
        let mut groups: Vec<_> = shown
            .iter()
            .map(|verdict| self.verdict_group(verdict))
            .collect();
        if detail == Detail::Everything {
            groups.extend(self.warnings.iter().map(warning_group));
        }
        // Without checksums nothing else would show that such a row was a line after all.
        if detail == Detail::Everything || self.listing.scheme.is_none() {
            groups.extend(self.rows_left_out().map(note_group));
        }
        let notices = self
            .notices
            .iter()
            .map(|notice| format!("{}: {notice}", self.listing.file));
        groups.extend(notices.map(note_group));
        let renderer = Renderer::styled().term_width(WIDTH);
        groups
            .into_iter()
            .map(|group| renderer.render(&[group]) + "\n\n")
            .collect()
    }

    fn rows_left_out(&self) -> impl Iterator<Item = String> {
        const MOST_SHOWN: usize = 40;
        let (file, rows) = (&self.listing.file, &self.listing.left_out);
        let shown = rows.iter().take(MOST_SHOWN);
        let more = rows.len().saturating_sub(MOST_SHOWN);
        let rest = (more > 0)
            .then(|| format!("{file}: {more} more rows are left out; `check --json` has all"));
        shown
            .map(move |row| format!("{file}:{}: left out: {}", row.number, row.text.trim()))
            .chain(rest)
    }

    /// One line: `nim.txt: 130 lines, COMPUTE! New Proofreader: 93 ok, 37 repaired`.
    pub fn summary(&self) -> String {
        let counted = |count: usize, thing: &str| {
            format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
        };
        let lines = counted(self.verdicts.len() - self.count(Status::Missing), "line");
        let mut summary = format!("{}: {lines}, ", printable(&self.listing.file));
        match self.listing.scheme() {
            None if self.listing.has_unknown_codes() => summary += "checksums of an unknown kind",
            None if self.count(Status::Damaged) > 0 => {
                summary += &format!("no checksums: {} damaged", self.count(Status::Damaged))
            }
            None => summary += "no checksums",
            Some(scheme) => {
                let counts = STATUSES
                    .iter()
                    .map(|&status| (self.count(status), status.name()))
                    .filter(|(count, _)| *count > 0);
                let counts: Vec<_> = counts
                    .map(|(count, name)| format!("{count} {name}"))
                    .collect();
                summary += &format!("{scheme}: {}", counts.join(", "));
            }
        }
        let doubtful = self.doubtful().count();
        if doubtful > 0 {
            summary += &format!("; {doubtful} doubtful");
        }
        if !self.warnings.is_empty() {
            summary += &format!("; {}", counted(self.warnings.len(), "warning"));
        }
        if !self.listing.left_out.is_empty() {
            summary += &format!("; {} left out", counted(self.listing.left_out.len(), "row"));
        }
        summary
    }

    fn verdict_group<'a>(&self, verdict: &Verdict) -> Group<'a> {
        let (number, status) = (verdict.number(), verdict.status());
        let format = self.listing.format;
        let (title, scheme) = match verdict.is_machine_code {
            true => (
                format!("row {}", format.spell_address(number)),
                Some(format.scheme()),
            ),
            false => (format!("line {number}"), self.listing.scheme),
        };
        let level = match status {
            Status::Damaged | Status::Missing => Level::ERROR,
            _ if verdict.confidence() < SURE => Level::WARNING,
            _ => Level::NOTE,
        };
        let title = match self.listing.guesses && status != Status::Missing {
            true => format!(
                "{title}, {:.0}% sure",
                (verdict.confidence() * 100.0).floor()
            ),
            false => title,
        };
        let group = Group::with_title(level.with_name(status.name()).primary_title(title));
        let footnote =
            |name: &'static str, text: &str| Level::NOTE.with_name(name).message(printable(text));
        let line = match &verdict.subject {
            Subject::Lost(lost) => {
                return group
                    .element(
                        Origin::path(printable(&lost.witness.source()))
                            .line(lost.witness.printed.row()),
                    )
                    .element(footnote("reason", &lost.reason));
            }
            Subject::Present(line) => line,
        };
        let (notes, printed) = (self.notes(line, verdict.is_machine_code), &line.printed);
        let margin = scheme.map(Scheme::margin);
        if printed.sight.is_some() {
            let mut notes = if status == Status::Damaged {
                notes
            } else {
                Vec::new()
            };
            notes.extend(doubt::spots(line));
            let shown = Shown::new(
                line.code.as_deref(),
                &number.to_string(),
                &line.text,
                margin,
            );
            let others = line.alternatives.iter().map(|other| footnote("or", other));
            return group.element(shown.snippet(line, &notes)).elements(others);
        }
        let shown = Shown::new(
            printed.code.as_deref(),
            &printed.digits,
            &printed.text,
            margin,
        );
        let is_changed = !line.changes.is_empty();
        let reading = is_changed.then(|| footnote("now", &line.text));
        let notes = if notes.is_empty() {
            Vec::from_iter(doubt::spots(line))
        } else {
            notes
        };
        group
            .element(shown.snippet(line, &notes))
            .elements(reading)
            .elements(line.alternatives.iter().map(|other| footnote("or", other)))
    }
}

fn note_group<'a>(text: String) -> Group<'a> {
    Group::with_title(Level::NOTE.primary_title(printable(&text)))
}

fn warning_group<'a>(warning: &Warning) -> Group<'a> {
    let line = warning.line;
    let note = Note {
        spot: Spot::Text(warning.span.clone()),
        reason: warning.message.clone(),
    };
    let shown = Shown::new(None, &line.number.to_string(), &line.text, None);
    Group::with_title(Level::WARNING.primary_title(format!("line {}", line.number)))
        .element(shown.snippet(line, &[note]))
}
