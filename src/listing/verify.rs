//! The first verdict on each line, before any repair.

use super::checksum::Scheme;
use super::document::Listing;
use super::glyph::Glyph;
use super::line::{Line, Status};

/// The confidence in a line that matches its checksum, which one wrong line in 256 does.
const MATCHED: f32 = 0.995;
/// Text that BASIC accepts is misread about this many times as often as other lines are faulty.
const UNSEEN_PER_FAULTY: f32 = 1.5;
/// A faulty line may be as it was printed, the more so if it is alone.
const MISPRINTS: f32 = 0.5;

impl Listing {
    /// Gives the lines that are due their status and their confidence.
    pub(super) fn verify(&mut self, is_due: impl Fn(&Line) -> bool) {
        self.lines
            .iter_mut()
            .for_each(|line| line.dialect = self.dialect);
        for row in self.machine_code.iter_mut().filter(|row| is_due(row)) {
            (row.status, row.confidence) = if self.format.verifies(&row.printed) {
                (Status::Ok, MATCHED)
            } else {
                (Status::Damaged, 0.0)
            };
        }
        match self.scheme {
            Some(scheme) => self.compare_sums(scheme, &is_due),
            None => (self.lines.iter_mut().filter(|line| is_due(line)))
                .for_each(|line| line.status = Status::Unchecked),
        }
        let is_sound = |line: &Line| line.status == Status::Ok || line.is_basic(self.style);
        let sound: Vec<_> = self.lines.iter().map(is_sound).collect();
        let faulty = sound.iter().filter(|&&is_sound| !is_sound).count() as f32;
        let unspoiled =
            (1.0 - (faulty + 0.1) / (sound.len() as f32 + 10.0)).powf(UNSEEN_PER_FAULTY);
        for (line, is_sound) in self
            .lines
            .iter_mut()
            .zip(sound)
            .filter(|(line, _)| is_due(line))
        {
            if !line.flaws(self.style).is_empty() {
                line.status = Status::Damaged;
            }
            line.confidence = match (line.status, &line.printed.sight) {
                (Status::Ok, _) => MATCHED,
                (Status::Damaged, _) => 0.0,
                _ if line.is_erratum => 1.0,
                (_, Some(sight)) => (-sight.text.iter().map(Glyph::doubt).sum::<f32>()).exp(),
                _ if self.is_exact => 1.0,
                _ if is_sound => unspoiled,
                _ => MISPRINTS / (faulty + MISPRINTS),
            };
        }
    }

    fn compare_sums(&mut self, scheme: Scheme, is_due: impl Fn(&Line) -> bool) {
        let style = self.style;
        let (mut quoted, mut is_in_doubt) = (false, false);
        for line in &mut self.lines {
            if !is_due(line) {
                is_in_doubt = true;
                continue;
            }
            let has_number = line.printed.digits.parse() == Ok(line.number);
            // A damaged or a lost line may have left the flag either way.
            let flags = [quoted, quoted ^ (is_in_doubt && scheme == Scheme::Ahoy2)];
            let matches = flags.into_iter().any(|flag| {
                line.starts_quoted = flag;
                has_number && line.matches_with(&line.text, scheme, style)
            });
            if !matches {
                line.starts_quoted = quoted;
                if line.is_erratum && line.printed.code.is_none() {
                    line.code = None;
                }
            }
            line.status = match line.code {
                _ if matches => Status::Ok,
                None if has_number => Status::Unchecked,
                _ => Status::Damaged,
            };
            quoted = scheme == Scheme::Ahoy2 && line.ends_quoted(style);
            is_in_doubt |= quoted || !matches;
        }
    }
}
