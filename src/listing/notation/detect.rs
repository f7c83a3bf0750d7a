//! Telling a listing's notation, and its version of BASIC, from its lines.

use super::capitals::selects_lower_case;
use super::item::{Item, item_at};
use super::names::{Enclosure, code_named, names_in, same_name};
use super::{Style, expand, keyword_at};
use crate::basic::tokens::Dialect;
use crate::petscii::{self, control};

/// Counts of what speaks for one notation or another.
#[derive(Default)]
struct Evidence {
    lower_case_code: usize,
    upper_case_code: usize,
    lower_case_text: usize,
    /// Keywords written as `print`, and as `Print`.
    lower_case_keywords: usize,
    capitalised_keywords: usize,
    graphics: usize,
    braces: usize,
    lower_case_braces: usize,
    commodore_brackets: usize,
    /// Square brackets that can only be notation, and those that probably are.
    sure_brackets: usize,
    likely_brackets: usize,
    /// For each of [`NAMED_STYLES`], how many names in braces it has.
    names: [usize; NAMED_STYLES.len()],
    tok64_syntax: usize,
    c64list_syntax: usize,
    /// `{$d0}`, where breadbin's own notations in capitals have `{$D0}`.
    lower_case_hex: usize,
    /// Decimal numbers in braces, and those of them that could be keys with a colour.
    numbers: usize,
    colour_keys: usize,
    sixty_four_er_syntax: usize,
}

const NAMED_STYLES: [Style; 5] = [
    Style::Compute,
    Style::AhoyEarly,
    Style::SixtyFourEr,
    Style::Petcat,
    Style::Tok64,
];

impl Evidence {
    fn add_line(&mut self, line: &str) {
        let (mut at, mut quoted, mut is_code) = (0, false, true);
        while let Some(character) = line[at..].chars().next() {
            let is_bracket = matches!(character, '{' | '[');
            if let Some(item) = is_bracket
                .then(|| item_at(&line[at..], Style::Ahoy))
                .flatten()
            {
                self.add_item(line, at, &item);
                at += item.length;
                continue;
            }
            let starts = |word: &str| {
                line[at..]
                    .get(..word.len())
                    .is_some_and(|part| part.eq_ignore_ascii_case(word))
            };
            if is_code && !quoted && character.is_ascii_alphabetic() {
                self.add_letter(line, at);
            }
            match character {
                '"' => quoted = !quoted,
                'a'..='z' if quoted => self.lower_case_text += 1,
                'a'..='z' if is_code => self.lower_case_code += 1,
                'A'..='Z' if is_code && !quoted => self.upper_case_code += 1,
                '\u{2500}'.. => {
                    self.graphics += usize::from(petscii::from_char(character).is_some())
                }
                _ => {}
            }
            is_code &= quoted
                || !matches!(character, 'R' | 'r' | 'D' | 'd')
                || !(starts("REM") || starts("DATA"));
            at += character.len_utf8();
        }
    }

    fn add_letter(&mut self, line: &str, at: usize) {
        let starts_word = !line[..at].ends_with(|c: char| c.is_ascii_alphabetic());
        let goes_on_in_lower_case = line[at + 1..].starts_with(|c: char| c.is_ascii_lowercase());
        if !(starts_word && goes_on_in_lower_case) || keyword_at(&line[at..]).is_none() {
            return;
        }
        if line.as_bytes()[at].is_ascii_uppercase() {
            self.capitalised_keywords += 1;
        } else {
            self.lower_case_keywords += 1;
        }
    }

    fn add_item(&mut self, line: &str, at: usize, item: &Item) {
        let inside = line[at + 1..at + item.length - 1].trim();
        if line[at..].starts_with("[<") {
            self.commodore_brackets += 1;
        } else if line[at..].starts_with('[') {
            let is_sure = inside.contains('"')
                || inside.starts_with("s ")
                || inside.starts_with("c ")
                || inside.starts_with("RVS");
            let is_in_sentence =
                line[..at].ends_with(' ') || line[at + item.length..].starts_with([' ', '=', ':']);
            let is_key = item
                .codes
                .iter()
                .any(|code| (control::F1..=control::F8).contains(code));
            let is_name = inside.len() > 2 && !inside.contains(|c: char| c.is_ascii_lowercase())
                || inside == "UP";
            self.sure_brackets += usize::from(is_sure);
            self.likely_brackets += usize::from(is_name && !is_in_sentence && !is_key);
        } else {
            self.add_braces(inside);
        }
    }

    fn add_braces(&mut self, inside: &str) {
        let is_number = inside.bytes().all(|byte| byte.is_ascii_digit());
        let has_count_after = |sign| {
            inside
                .rsplit_once(sign)
                .is_some_and(|(_, count)| count.parse::<u8>().is_ok())
        };
        let has_lower_case = inside.contains(|c: char| c.is_ascii_lowercase());
        let is_modified = ["sh ", "cm ", "ct "]
            .iter()
            .any(|prefix| inside.starts_with(prefix));
        self.tok64_syntax += usize::from(is_number || has_count_after('*') || is_modified);
        self.c64list_syntax += usize::from(has_count_after(':') || inside.starts_with("rvrs"));
        self.lower_case_hex += usize::from(inside.starts_with('$') && has_lower_case);
        self.numbers += usize::from(is_number);
        self.colour_keys += usize::from(matches!(inside.as_bytes(), [b'1'..=b'8']));
        self.sixty_four_er_syntax += usize::from(inside.len() > 3 && inside.contains(','));
        self.braces += 1;
        self.lower_case_braces += usize::from(inside.starts_with(|c: char| c.is_ascii_lowercase()));
        let name = inside.trim_start_matches(|c: char| c.is_ascii_digit());
        let Some(code) = code_named(name, Enclosure::Braces) else {
            return;
        };
        for (count, style) in self.names.iter_mut().zip(NAMED_STYLES) {
            let is_it = |(other, known)| other == code && same_name(known, name);
            *count += usize::from(names_in(style).any(is_it));
        }
    }

    /// Whether the numbers in braces are codes, and not COMPUTE!'s keys with a colour.
    fn has_decimal_codes(&self) -> bool {
        let [compute, ..] = self.names;
        self.numbers > self.colour_keys || self.numbers > 0 && compute == 0
    }

    /// Whether a person wrote `Print "Hello"`, as no tool does.
    fn is_capitalised(&self) -> bool {
        self.capitalised_keywords > self.lower_case_keywords && self.tok64_syntax == 0
    }

    fn style(&self) -> Style {
        let [compute, early_ahoy, sixty_four_er, petcat, tok64] = self.names;
        let is_lower_case = self.lower_case_code > self.upper_case_code;
        let has_lower_case_names = self.lower_case_braces * 2 > self.braces;
        let is_tok64 = self.tok64_syntax > 0 && (has_lower_case_names || self.lower_case_text > 0)
            || is_lower_case && tok64 > petcat
            || has_lower_case_names && self.lower_case_text > 0;
        let is_ahoy = self.sure_brackets > 0 || self.likely_brackets > self.braces;
        match () {
            () if is_ahoy && early_ahoy <= self.sure_brackets + self.likely_brackets => Style::Ahoy,
            () if is_ahoy || early_ahoy > compute.max(sixty_four_er) => Style::AhoyEarly,
            () if self.c64list_syntax > 0 => Style::C64List,
            () if is_lower_case && self.tok64_syntax == 0 && tok64 <= petcat => Style::Petcat,
            () if is_tok64 || is_lower_case => Style::Tok64,
            () if self.sixty_four_er_syntax > 0 || sixty_four_er > compute => Style::SixtyFourEr,
            () if self.graphics > 0 => Style::Unicode,
            () if self.commodore_brackets > 0 => Style::Compute,
            () if self.lower_case_hex > 0 => Style::C64List,
            () if self.braces > 0 && !self.has_decimal_codes() => Style::Compute,
            () => Style::Plain,
        }
    }
}

/// The notation in which these lines, without their numbers, were most likely written.
pub fn detect<'a>(lines: impl Iterator<Item = &'a str>) -> Style {
    let lines: Vec<_> = lines.collect();
    let mut evidence = Evidence::default();
    lines.iter().for_each(|line| evidence.add_line(line));
    let style = evidence.style();
    if !(style.shifts_capitals() && evidence.is_capitalised()) {
        return style;
    }
    // Its capitals are meant as letters, which shifted keys are only in the lower case set.
    let selects = |line: &&str| selects_lower_case(&expand(line, Style::Plain).stored());
    if lines.iter().any(selects) {
        Style::Tok64
    } else {
        Style::Plain
    }
}

/// The version of BASIC that lines are written in, which are without their numbers.
pub fn dialect_of<'a>(
    lines: impl Iterator<Item = &'a str>,
    style: Style,
    address: Option<u16>,
) -> Dialect {
    let lines: Vec<_> = lines.map(|line| expand(line, style)).collect();
    // Where the later tokens are given as bytes, letters that spell their keywords are letters.
    let is_spelled_out = lines.iter().all(|typed| !typed.has_later_tokens());
    let dialect = Dialect::detect(lines.iter().map(|typed| &typed.bytes[..]), address);
    Some(dialect).filter(|_| is_spelled_out).unwrap_or_default()
}
