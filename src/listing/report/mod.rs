//! What checking and repairing have found.

mod doubt;
mod json;
mod text;

pub use doubt::Doubt;
pub use text::Detail;

use super::document::Listing;
use super::line::{Line, Note, Spot, Status};
use super::lint::Warning;
use super::lost::Lost;

/// The verdicts on a listing's lines, and warnings about its program.
pub struct Report<'a> {
    listing: &'a Listing,
    verdicts: Vec<Verdict<'a>>,
    pub(super) warnings: Vec<Warning<'a>>,
    pub(super) notices: Vec<String>,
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
            notices: (self.notices().into_iter().chain(self.misfit_notice())).collect(),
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
    pub(super) fn notes(&self, line: &Line, is_machine_code: bool) -> Vec<Note> {
        if line.status != Status::Damaged {
            return line.changes.clone();
        }
        let Listing {
            style,
            scheme,
            format,
            ..
        } = *self.listing;
        let note = |spot, reason: &str| {
            let reason = reason.to_owned();
            vec![Note { spot, reason }]
        };
        let all = Spot::Text(0..line.text.len());
        let code = if is_machine_code {
            if format.address(&line.printed.digits).is_none() {
                return note(Spot::Number, "this is no address");
            }
            let Some(bytes) = format.bytes(&line.text) else {
                return note(all, &format!("these are not bytes in {}", format.base()));
            };
            Some(format.code(line.number, &bytes))
        } else {
            let flaws = line.flaws(style).into_iter();
            let flaws: Vec<_> = flaws
                .flat_map(|(spot, cause)| note(spot, &cause.to_string()))
                .collect();
            if !flaws.is_empty() {
                return flaws;
            }
            scheme.and_then(|scheme| Some(scheme.code(line.sum_with(&line.text, scheme, style)?)))
        };
        match code {
            Some(code) => note(Spot::Code, &format!("the text gives {code}")),
            None => note(all, "this cannot be read"),
        }
    }
}
