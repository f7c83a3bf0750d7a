//! A report for scripts.

use serde_json::{Value, json};

use super::{Report, Subject, Verdict};
use crate::listing::characters::printable;
use crate::listing::checksum::Scheme;

impl Report<'_> {
    /// One JSON object: `scheme`, `style`, `basic`, `machine`, `lines`, `warnings`, `notices` and `left_out`.
    pub fn to_json(&self) -> String {
        self.to_value().to_string()
    }

    /// The same, for a larger object to hold.
    pub fn to_value(&self) -> Value {
        let warnings = self.warnings.iter().map(|warning| {
            let row = warning.line.printed.row();
            json!({"number": warning.line.number, "row": row, "message": warning.message})
        });
        let left_out = self
            .listing
            .left_out
            .iter()
            .map(|row| json!({"row": row.number, "text": printable(&row.text)}));
        json!({
            "scheme": self.listing.scheme().map(Scheme::name),
            "style": self.listing.style.name(),
            "lines": self.verdicts.iter().map(|verdict| self.verdict_json(verdict)).collect::<Value>(),
            "warnings": warnings.collect::<Value>(),
            "basic": self.listing.dialect.name(),
            "machine": self.listing.model().unwrap_or_default().name(),
            "notices": self.notices.iter().map(|notice| printable(notice)).collect::<Value>(),
            "left_out": left_out.collect::<Value>(),
        })
    }

    fn verdict_json(&self, verdict: &Verdict) -> Value {
        let (number, status) = (verdict.number(), verdict.status().name());
        // Rounding down keeps a doubtful line under any threshold of three places.
        let confidence = (f64::from(verdict.confidence()) * 1000.0 + 1e-3).floor() / 1000.0;
        match &verdict.subject {
            Subject::Lost(lost) => {
                json!({"number": number, "status": status, "confidence": confidence, "reasons": [lost.reason]})
            }
            Subject::Present(line) => {
                let notes = self.notes(line, verdict.is_machine_code);
                json!({
                    "number": number,
                    "status": status,
                    "confidence": confidence,
                    "page": line.page(),
                    "file": printable(&line.file),
                    "row": line.printed.row(),
                    "checksum": line.code.as_deref().map(printable),
                    "text": printable(&line.text),
                    "scanned": printable(&line.printed.text),
                    "reasons": notes.iter().map(|note| printable(&note.reason)).collect::<Value>(),
                    "alternatives": line.alternatives,
                })
            }
        }
    }
}
