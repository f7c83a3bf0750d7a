//! What there is to say about a listing as a whole.

use super::document::Listing;
use super::line::Line;
use super::notation::capitals_are_likely_meant;

const UNKNOWN_CODES: &str =
    "checksums of an unknown kind were set aside, so the lines are unchecked";
const CAPITALS: &str =
    "capitals in strings are graphics in this notation; `--style plain` makes them letters";

impl Listing {
    /// Whatever may keep it from running as its reader expects.
    pub fn notices(&self) -> Vec<String> {
        let texts = self.lines.iter().map(|line| line.text.as_str());
        let has_capitals = !self.is_exact && capitals_are_likely_meant(texts, self.style);
        let notices = [
            self.is_built.then(|| self.numbering_notice()),
            self.has_unknown_codes().then(|| UNKNOWN_CODES.to_owned()),
            has_capitals.then(|| CAPITALS.to_owned()),
            self.machine_notice(),
            self.spaces_notice(),
        ];
        notices.into_iter().flatten().collect()
    }

    fn numbering_notice(&self) -> String {
        const SHOWN: usize = 2;
        let lines: Vec<_> = self
            .lines
            .iter()
            .take(SHOWN)
            .map(Line::numbered_text)
            .collect();
        format!(
            "rows without a number have been given one; the program starts `{}`",
            lines.join("`, `")
        )
    }
}
