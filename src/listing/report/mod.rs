//! What checking and repairing have found.

mod doubt;
mod json;
mod text;

pub use doubt::Doubt;
pub use text::Detail;

use super::checksum::Scheme;
use super::document::Listing;
use super::extract::mlx;
use super::line::{Line, Note, Spot, Status};
use super::lint::{Lost, Warning};
use super::notation::expand;

/// The verdicts on a listing's lines, and warnings about its program.
pub struct Report<'a> {
    listing: &'a Listing,
    verdicts: Vec<Verdict<'a>>,
    warnings: Vec<Warning<'a>>,
}

struct Verdict<'a> {
    subject: Subject<'a>,
    is_machine_code: bool,
}

enum Subject<'a> {
    Present(&'a Line),
    Lost(Lost<'a>),
}

impl Verdict<'_> {
    fn number(&self) -> u16 {
        match &self.subject {
            Subject::Present(line) => line.number,
            Subject::Lost(lost) => lost.number,
        }
    }

    fn confidence(&self) -> f32 {
        match self.subject {
            Subject::Present(line) => line.confidence,
            Subject::Lost(_) => 0.0,
        }
    }

    fn status(&self) -> Status {
        match self.subject {
            Subject::Present(line) => line.status,
            Subject::Lost(_) => Status::Missing,
        }
    }
}

/// The lines in the order of the page, with the lost ones in their places.
fn merged<'a>(lines: &'a [Line], lost: Vec<Lost<'a>>, is_machine_code: bool) -> Vec<Verdict<'a>> {
    let mut lost = lost.into_iter().peekable();
    let mut subjects = Vec::new();
    for line in lines {
        subjects.extend(
            std::iter::from_fn(|| lost.next_if(|lost| lost.number < line.number))
                .map(Subject::Lost),
        );
        subjects.push(Subject::Present(line));
    }
    subjects.extend(lost.map(Subject::Lost));
    subjects
        .into_iter()
        .map(|subject| Verdict {
            subject,
            is_machine_code,
        })
        .collect()
}

impl Listing {
    /// Reports on the lines as they are now.
    pub fn report(&self) -> Report<'_> {
        let mut verdicts = merged(&self.lines, self.lost_lines(), false);
        verdicts.extend(merged(&self.machine_code, self.lost_rows(), true));
        Report {
            listing: self,
            verdicts,
            warnings: self.warnings(),
        }
    }
}

impl Report<'_> {
    /// Each line's number and status.
    pub fn statuses(&self) -> impl Iterator<Item = (u16, Status)> {
        self.verdicts
            .iter()
            .map(|verdict| (verdict.number(), verdict.status()))
    }

    /// How many lines have this status.
    pub fn count(&self, status: Status) -> usize {
        self.statuses().filter(|line| line.1 == status).count()
    }

    /// Whether no line is damaged or missing.
    pub fn is_sound(&self) -> bool {
        self.count(Status::Damaged) + self.count(Status::Missing) == 0
    }

    /// Why a line is damaged, or how it was repaired.
    fn notes(&self, line: &Line, is_machine_code: bool) -> Vec<Note> {
        if line.status != Status::Damaged {
            return line.changes.clone();
        }
        let Listing { style, scheme, .. } = *self.listing;
        let (code, fault) = if is_machine_code {
            let sum = mlx::bytes(&line.text).map(|bytes| mlx::sum(line.number, &bytes));
            (sum.map(|sum| Scheme::Mlx.code(sum)), None)
        } else {
            let code = scheme
                .and_then(|scheme| Some(scheme.code(line.sum_with(&line.text, scheme, style)?)));
            (code, expand(&line.text, style).fault)
        };
        let has_number = match is_machine_code {
            true => mlx::address(&line.printed).is_some(),
            false => line.printed.digits.parse() == Ok(line.number) || line.printed.sight.is_some(),
        };
        let (spot, reason) = match (fault, code) {
            _ if !has_number => (Spot::Number, "this is no line number".to_owned()),
            (Some((span, error)), _) => (Spot::Text(span), error.to_string()),
            (None, Some(code)) => (Spot::Code, format!("the text gives {code}")),
            (None, None) => (
                Spot::Text(0..line.text.len()),
                match is_machine_code {
                    true => "these are not bytes in hexadecimal".to_owned(),
                    false => "this cannot be read".to_owned(),
                },
            ),
        };
        vec![Note { spot, reason }]
    }
}
