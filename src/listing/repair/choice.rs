//! Which reading a line gets, and how far that is believed.

use super::model::Model;
use super::search::{Candidate, Search};
use super::{calibration, tidy};
use crate::listing::checksum::Scheme;
use crate::listing::glyph::Cost;
use crate::listing::line::{Line, Note, SURE, Spot, Status};
use crate::listing::notation::expand;

/// A reading at least this probable is used, under reserve, if it has rivals or is likelier than not.
const PLAUSIBLE: f32 = 0.4;
const WORTH_MENTION: f32 = 0.002;

/// The status of a line whose likeliest matching reading has this probability.
pub fn verdict(probability: f32, has_rivals: bool) -> Status {
    match probability {
        SURE.. => Status::Repaired,
        PLAUSIBLE.. if has_rivals || probability > 0.5 => Status::Ambiguous,
        _ => Status::Damaged,
    }
}

/// The likeliest reading that matches the checksum, unless it is not to be believed.
pub fn checked(search: &Search, scheme: Scheme, model: &Model) -> Option<Line> {
    let mut readings = readings(search, model)
        .filter(|line| line.matches_with(&line.text, scheme, search.conventions.style));
    let mut best = readings.next()?;
    best.alternatives = readings.map(|other| other.numbered_text()).collect();
    let is_seen = best.printed.sight.is_some();
    best.status = match verdict(best.confidence, !best.alternatives.is_empty()) {
        _ if is_seen && best.changes.is_empty() => Status::Ok,
        Status::Damaged => return None,
        status => status,
    };
    if !is_seen {
        best.confidence = calibration::checked(best.confidence);
        if best.confidence < SURE {
            best.status = Status::Ambiguous;
        }
    }
    if best.confidence >= SURE {
        best.alternatives.clear();
    }
    Some(best)
}

/// The likeliest reading, whatever a checksum says.
pub fn guessed(search: &Search, model: &Model) -> Option<Line> {
    /// How much a line is believed that fails its checksum, one that BASIC would reject, and
    /// one that may go on.
    const MISMATCHED: f32 = 0.2;
    const FAULTY: f32 = 0.5;
    const UNFINISHED: f32 = 0.7;
    // A number alone would delete its line.
    let mut readings = readings(search, model).filter(|line| !line.text.is_empty());
    let mut best = readings.next()?;
    let typed = expand(&best.text, search.conventions.style);
    let is_as_given = best.changes.is_empty() && best.printed.sight.is_none();
    (best.status, best.confidence) = match best.confidence {
        _ if !typed.faults.is_empty() => (Status::Damaged, 0.0),
        confidence if best.code.is_some() => (Status::Damaged, confidence * MISMATCHED),
        confidence if is_as_given => (Status::Unchecked, confidence),
        confidence => (Status::Guessed, confidence),
    };
    if !best.is_basic(search.conventions.style) {
        best.confidence *= FAULTY;
    }
    if (best.printed.sight.as_ref()).is_some_and(|sight| sight.may_lack_a_row) {
        best.confidence *= UNFINISHED;
    }
    if best.printed.is_misplaced {
        best.confidence *= FAULTY;
    }
    if best.confidence < SURE || best.printed.sight.is_none() {
        best.alternatives = readings.map(|other| other.numbered_text()).collect();
    }
    Some(best)
}

/// The line under each reading that is worth a mention, the likeliest first.
fn readings<'a>(search: &'a Search, model: &Model) -> impl Iterator<Item = Line> + use<'a> {
    let candidates = search.run(model).into_iter().enumerate();
    candidates
        .filter(|(rank, candidate)| *rank == 0 || candidate.probability >= WORTH_MENTION)
        .map(|(_, mut candidate)| {
            if search.line.printed.sight.is_none() {
                tidy::tidy(&mut candidate.rewrite, search.conventions);
            }
            mended(search.line, candidate, search.scheme)
        })
}

/// A reading that the print speaks against may win only because the right one was not among the
/// choices. This is the chance that it has not.
fn despite(strain: Cost) -> f32 {
    const EVEN: Cost = 8.0;
    1.0 / (1.0 + ((strain - EVEN) / 1.5).exp())
}

/// Written out, a digit at the start of a line's text would join its number.
fn apart_from_number(text: &str) -> String {
    match text.as_bytes() {
        [digit @ b'0'..=b'9', ..] => format!("{{={digit:02X}}}{}", &text[1..]),
        _ => text.to_owned(),
    }
}

fn mended(line: &Line, candidate: Candidate, scheme: Option<Scheme>) -> Line {
    let Candidate {
        number,
        sum,
        rewrite,
        probability,
        signs,
        strain,
    } = candidate;
    let mut changes = Vec::new();
    let misread = |spot, new: &str| Note {
        spot,
        reason: format!("misread `{new}`"),
    };
    if let Some((scheme, printed)) = scheme.zip(line.code.as_ref())
        && !scheme.is_code_of(printed, sum)
    {
        changes.push(misread(Spot::Code, &scheme.code(sum)));
    }
    if line.printed.digits.parse() != Ok(number) {
        changes.push(misread(Spot::Number, &number.to_string()));
    }
    changes.extend(rewrite.changes);
    let is_on_trust = scheme.is_none() && line.printed.sight.is_some();
    Line {
        number,
        code: scheme.map(|scheme| scheme.code(sum)).or(line.code.clone()),
        text: apart_from_number(rewrite.text.trim()),
        confidence: probability * if is_on_trust { despite(strain) } else { 1.0 },
        signs,
        changes,
        ..line.clone()
    }
}
