//! Settling a program's notation and its checksums.

use super::header::Declaration;
use super::tally::{Tally, evident_scheme};
use super::{Entry, Found, margin};
use crate::listing::checksum::{Margin, Scheme, is_proofreader_code};
use crate::listing::glyph::cost_of_code;
use crate::listing::notation::{self, Style};

impl Found {
    /// Settles the notation and the checksums of lines from a picture, whose codes stood in
    /// `margin`. The arithmetic must bear them out.
    pub fn identify_seen(&mut self, margin: Option<Margin>, style: Option<Style>) {
        let detected = match notation::detect(self.lines.iter().map(|line| line.text.as_str())) {
            Style::Plain | Style::Unicode => Style::Compute,
            detected => detected,
        };
        self.style = style.unwrap_or(detected);
        self.is_declared = true;
        let tallies = margin
            .into_iter()
            .flat_map(Scheme::in_margin)
            // Glyphs are weighed only against codes of one byte.
            .filter(|&scheme| scheme != Scheme::F64summer)
            .map(|scheme| {
                self.respell(scheme);
                Tally::of(&self.lines, scheme, self.style)
            });
        let best = tallies.max_by_key(|tally| tally.verified);
        self.scheme = best.filter(Tally::is_borne_out).map(|tally| tally.scheme);
        if let Some(scheme) = self.scheme {
            self.respell(scheme);
        } else {
            self.has_unknown_codes = self.lines.iter().any(|line| line.code.is_some());
            self.lines.iter_mut().for_each(|line| line.code = None);
        }
    }

    fn respell(&mut self, scheme: Scheme) {
        for line in &mut self.lines {
            respell(line, scheme);
        }
    }

    /// Settles the notation and the checksums. Codes of no known scheme are left where they are.
    pub(super) fn identify(&mut self, declaration: Option<Declaration>, style: Option<Style>) {
        let style = style.or(declaration.map(|declared| declared.style));
        let style_of = |lines: &[Entry]| {
            style.unwrap_or_else(|| notation::detect(lines.iter().map(|line| line.text.as_str())))
        };
        self.is_declared = declaration.is_some();
        self.dialect = declaration.map(|declared| declared.dialect);
        self.scheme = if let Some(Declaration { scheme, .. }) = declaration {
            scheme.inspect(|scheme| margin::part_each(&mut self.lines, scheme.margin()))
        } else if let Some(scheme) = scheme_before(&self.lines, style_of) {
            Some(scheme)
        } else {
            rejoin_numbers(&mut self.lines);
            self.scheme_after(style_of)
        };
        self.style = style_of(&self.lines);
        if style.is_none() {
            self.style = self.style_by_checksums();
        }
    }

    fn scheme_after(&mut self, style_of: impl Fn(&[Entry]) -> Style) -> Option<Scheme> {
        if self.table.is_empty() {
            return part_all(&mut self.lines, style_of);
        }
        let codes: std::collections::HashMap<_, _> = self.table.drain(..).collect();
        for line in &mut self.lines {
            line.code = line.number().and_then(|number| codes.get(&number)).cloned();
        }
        let schemes = Scheme::in_margin(Margin::LettersAfter);
        Tally::best(&self.lines, schemes, style_of(&self.lines)).map(|tally| tally.scheme)
    }

    /// A scanner's stray lower case can look like another notation; the checksums know better.
    fn style_by_checksums(&self) -> Style {
        let Some(scheme) = self.scheme else {
            return self.style;
        };
        let native = match scheme.margin() {
            Margin::LettersAfter => Style::Ahoy,
            Margin::Angles => Style::SixtyFourEr,
            Margin::LettersBefore | Margin::Remark => Style::Compute,
        };
        let verified = |style| Tally::of(&self.lines, scheme, style).verified;
        match self.style {
            Style::Plain => native,
            Style::Petcat | Style::Tok64 if verified(native) > verified(self.style) => native,
            style => style,
        }
    }
}

/// The scheme of the codes that stand before the lines.
fn scheme_before(lines: &[Entry], style_of: impl Fn(&[Entry]) -> Style) -> Option<Scheme> {
    let codes: Vec<_> = lines.iter().filter_map(|line| line.code.as_ref()).collect();
    if codes.is_empty() {
        return None;
    }
    if let Some(scheme) = evident_scheme(lines.iter().cloned()) {
        return Some(scheme);
    }
    // Stray lower case may mislead the notation's detection, but not the arithmetic as well.
    let tallies = [style_of(lines), Style::Compute]
        .into_iter()
        .filter_map(|style| Tally::best(lines, Scheme::in_margin(Margin::LettersBefore), style));
    let best = tallies.max_by_key(|tally| tally.verified)?;
    // One misreading can fail every line. The Proofreader's odd alphabet then still gives it away.
    let in_alphabet = codes
        .iter()
        .filter(|code| is_proofreader_code(code.as_bytes()));
    let holds_once = best.scheme == Scheme::Proofreader && best.verified > 0;
    let least_fifths = if holds_once { 2 } else { 4 };
    match best.is_borne_out() {
        true => Some(best.scheme),
        false => {
            (in_alphabet.count() * 5 > codes.len() * least_fifths).then_some(Scheme::Proofreader)
        }
    }
}

/// `10 20 END` is line 1020 to the machine, unless the page has a column of codes.
fn rejoin_numbers(lines: &mut [Entry]) {
    let whole = |line: &Entry| {
        let digits = format!(
            "{}{}",
            line.code.as_deref().unwrap_or_default(),
            line.digits
        );
        digits.parse::<u16>().is_ok().then_some(digits)
    };
    let coded = lines.iter().filter(|line| line.code.is_some()).count();
    let numbers: Option<Vec<u16>> = lines.iter().map(|line| whole(line)?.parse().ok()).collect();
    if coded * 2 > lines.len() && !numbers.is_some_and(|numbers| numbers.is_sorted()) {
        return;
    }
    for line in lines {
        if let Some(digits) = whole(line) {
            (line.code, line.digits) = (None, digits);
        }
    }
}

/// Takes the checksums out of the lines' texts, if that is what they end in: `:REM 5` and
/// `NEXT AB` are BASIC too, so either the form or the arithmetic has to prove it.
fn part_all(entries: &mut [Entry], style_of: impl Fn(&[Entry]) -> Style) -> Option<Scheme> {
    let scheme = Margin::AFTER
        .into_iter()
        .find_map(|margin| scheme_in(entries, margin, &style_of))?;
    margin::part_each(entries, scheme.margin());
    Some(scheme)
}

fn scheme_in(
    entries: &[Entry],
    margin: Margin,
    style_of: impl Fn(&[Entry]) -> Style,
) -> Option<Scheme> {
    let (marked, forms): (Vec<_>, Vec<_>) = entries
        .iter()
        .filter_map(|entry| margin::parted(entry, margin))
        .unzip();
    if marked.len() * 2 < entries.len() || marked.is_empty() {
        return None;
    }
    let stars = entries.iter().filter(|entry| has_star(&entry.text, margin));
    let is_starred = stars.count() * 2 > marked.len();
    let schemes = Scheme::in_margin(margin).filter(|scheme| scheme.is_starred() == is_starred);
    let tally = Tally::best(&marked, schemes, style_of(&marked))?;
    let is_by_form = forms.iter().filter(|&&form| form).count() * 2 > entries.len();
    let is_by_sums = |least| tally.verified >= least && tally.verified * 4 >= marked.len();
    let is_proved = match margin {
        // Other magazines printed two letters too, and RUN has had more checkers than we know.
        Margin::LettersAfter if is_by_form => tally.is_borne_out(),
        Margin::Remark if is_starred => tally.is_borne_out(),
        Margin::LettersAfter => is_by_sums(2),
        _ => is_by_form || is_by_sums(1),
    };
    is_proved.then_some(tally.scheme)
}

/// Whether a line ends as RUN's do.
fn has_star(text: &str, margin: Margin) -> bool {
    let suffix = margin::split(text, margin).filter(|_| margin == Margin::Remark);
    suffix.is_some_and(|suffix| text[suffix.text.len()..].contains('*'))
}

/// Gives a line from a picture the likeliest checksum that `scheme` can have.
fn respell(entry: &mut Entry, scheme: Scheme) {
    if let Some(sight) = entry.sight.as_ref().filter(|sight| !sight.code.is_empty()) {
        let codes = (0..=u8::MAX).map(|sum| scheme.code(sum.into()));
        let costs = codes.map(|code| (cost_of_code(&sight.code, &code), code));
        entry.code = costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::tokens::MAX_LINE_NUMBER;
    use crate::listing::glyph::{Glyph, Sight};

    #[test]
    fn a_picture_is_never_taken_to_have_codes_of_two_bytes() {
        let glyphs = |text: &str| text.chars().map(Glyph::certain).collect();
        let sight = Sight {
            index: 0,
            file: "page".into(),
            page: None,
            may_lack_a_row: false,
            code: glyphs("00"),
            number: Vec::new(),
            text: glyphs("PRINT\"HELLO\""),
        };
        let line = |number| Entry {
            code: Some("0000".into()),
            ..Entry::seen(sight.clone(), number, 1)
        };
        let sums_to_zero = |line: &Entry| line.verifies(Scheme::F64summer, Style::Compute);
        let mut found = Found::default();
        found
            .lines
            .extend((0..=MAX_LINE_NUMBER).map(line).find(sums_to_zero));
        assert_eq!(found.lines.len(), 1);
        found.identify_seen(Some(Margin::LettersBefore), None);
        assert_ne!(found.scheme, Some(Scheme::F64summer));
    }
}
