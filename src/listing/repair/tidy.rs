//! Damage that a checksum does not see: spaces outside quotes, and the case of letters.

use std::ops::Range;

use super::conventions::Conventions;
use super::rewrite::Rewrite;
use crate::basic::tokens::{Dialect, KEYWORDS, LONGEST_KEYWORD, keyword};
use crate::listing::notation::{Style, expand, item_at, spell_item};
use crate::listing::syntax;

/// More than this many faults in a line are not a matter of spaces.
const MOST_FAULTS: usize = 8;
/// A wrong space is at most this many bytes from the fault that it causes.
const REACH: usize = 12;

pub fn tidy(rewrite: &mut Rewrite, conventions: Conventions) {
    if conventions.is_upper_case && !conventions.style.shifts_capitals() {
        raise_small_letters(rewrite, conventions.style);
    }
    if conventions.is_upper_case && conventions.style == Style::Compute {
        respell_items(rewrite);
    }
    // What V2 trips over may be sound in another version.
    if !reads_as_v2(&rewrite.text, conventions) {
        return;
    }
    join_keywords(rewrite, conventions.style);
    for _ in 0..MOST_FAULTS {
        if !mend_fault(rewrite, conventions.style) {
            break;
        }
    }
}

/// BASIC 4 differs only by its disk commands.
fn reads_as_v2(text: &str, Conventions { dialect, style, .. }: Conventions) -> bool {
    let added = || syntax::added_keywords(dialect, &expand(text, style).stored_in(dialect));
    dialect == Dialect::V2 || dialect == Dialect::V4 && added().is_empty()
}

/// A scanner cannot tell `V` from `v`. Whole words in lower case are the transcriber's own.
fn raise_small_letters(rewrite: &mut Rewrite, style: Style) {
    const LONGEST_SLIP: usize = 3;
    if !rewrite.text.bytes().any(|byte| byte.is_ascii_lowercase()) {
        return;
    }
    let mut offsets = expand(&rewrite.text, style).offsets;
    offsets.retain(|&at| rewrite.text.as_bytes()[at].is_ascii_lowercase());
    for run in offsets
        .chunk_by(|a, b| a + 1 == *b)
        .filter(|run| run.len() <= LONGEST_SLIP)
    {
        let span = run[0]..run[0] + run.len();
        let capitals = rewrite.text[span.clone()].to_ascii_uppercase();
        rewrite.replace(span, &capitals, format!("misread `{capitals}`"));
    }
}

/// `{ SPACE}` and `{2 DowN}` are understood, but are not what was printed.
fn respell_items(rewrite: &mut Rewrite) {
    let starts: Vec<_> = rewrite.text.rmatch_indices('{').map(|(at, _)| at).collect();
    for start in starts {
        let Some(item) = item_at(&rewrite.text[start..], Style::Compute) else {
            continue;
        };
        let span = start..start + item.length;
        let old = &rewrite.text[span.clone()];
        let printed = spell_item(&item.codes, Style::Compute);
        let is_alike = old
            .replace(' ', "")
            .eq_ignore_ascii_case(&printed.replace(' ', ""));
        if is_alike && old != printed && *old != printed.replace(' ', "") {
            rewrite.replace(span, &printed, format!("misread `{printed}`"));
        }
    }
}

/// How many keys other than spaces come before the first fault; `None` without one.
fn fault_depth(text: &str, style: Style) -> Option<usize> {
    let stored = expand(text, style).stored();
    let (at, _) = syntax::first_fault(&stored)?;
    let parsed = syntax::lexemes(&stored[..at]).filter(|&(byte, _)| byte != b' ');
    Some(
        parsed
            .map(|(byte, lexeme)| {
                keyword(byte)
                    .filter(|_| lexeme.is_code())
                    .map_or(1, str::len)
            })
            .sum(),
    )
}

fn with(text: &str, span: &Range<usize>, new: &str) -> String {
    [&text[..span.start], new, &text[span.end..]].concat()
}

/// The offsets in the text of the keys that lie outside strings, remarks and data.
fn code_offsets(text: &str, style: Style) -> Vec<usize> {
    let typed = expand(text, style);
    let (stored, starts) = (typed.stored(), typed.stored_offsets(Dialect::V2));
    let ends_in_code: Vec<_> = syntax::lexemes(&stored)
        .map(|(_, lexeme)| lexeme.is_code())
        .collect();
    let is_code = |offset: &usize| {
        let bytes_before = starts
            .partition_point(|start| start <= offset)
            .saturating_sub(1);
        bytes_before == 0 || ends_in_code[bytes_before - 1]
    };
    typed.offsets.into_iter().filter(is_code).collect()
}

/// `TAB (3)` and `CH R$(65)` parse, as arrays that nobody meant.
fn join_keywords(rewrite: &mut Rewrite, style: Style) {
    let mut unquoted = rewrite.text.split('"').step_by(2);
    if unquoted.all(|part| (0..part.len()).all(|start| split_keyword(part, start).is_none())) {
        return;
    }
    for start in code_offsets(&rewrite.text, style).into_iter().rev() {
        let text = &rewrite.text;
        let Some((word, length)) = split_keyword(text, start) else {
            continue;
        };
        let span = start..start + length;
        let joined = text[span.clone()].replace(' ', "");
        let new = with(text, &span, &joined);
        let depth = |text: &str| fault_depth(text, style).unwrap_or(usize::MAX);
        // `IF N` holds no `FN`, and `GO TO` is BASIC as it stands.
        let is_new =
            word != "GOTO" && occurrences(word, &new, style) > occurrences(word, text, style);
        if is_new && (depth(&new) > depth(text) || is_sound_alone(&new, start, style)) {
            rewrite.replace(span, &joined, format!("split `{word}`"));
        }
    }
}

/// The longest keyword that begins at `start` with spaces in it, and its length with them.
fn split_keyword(text: &str, start: usize) -> Option<(&'static str, usize)> {
    let rest = text.as_bytes().get(start..)?;
    let first = Some(rest.first()?.to_ascii_uppercase()).filter(u8::is_ascii_uppercase)?;
    if !rest.iter().take(LONGEST_KEYWORD).any(|&byte| byte == b' ') {
        return None;
    }
    (KEYWORDS
        .into_iter()
        .filter(|word| word.as_bytes()[0] == first))
    .filter_map(|word| Some((word, length_if_split(rest, word)?)))
    .max_by_key(|found| found.1)
}

fn occurrences(word: &str, text: &str, style: Style) -> usize {
    let stored = expand(text, style).stored();
    stored
        .into_iter()
        .filter(|&byte| keyword(byte) == Some(word))
        .count()
}

/// Whether the statement round `at` parses, whatever comes before and after it.
fn is_sound_alone(text: &str, at: usize, style: Style) -> bool {
    let colons: Vec<_> = code_offsets(text, style)
        .into_iter()
        .filter(|&at| text.as_bytes()[at] == b':')
        .collect();
    let start = colons
        .iter()
        .rfind(|&&colon| colon < at)
        .map_or(0, |colon| colon + 1);
    let end = colons
        .iter()
        .find(|&&colon| colon > at)
        .map_or(text.len(), |&colon| colon);
    fault_depth(&text[start..end], style).is_none()
}

/// The length of `word` at the start of `text`, if it is there with spaces in it.
fn length_if_split(text: &[u8], word: &str) -> Option<usize> {
    let mut letters = (1..)
        .zip(text)
        .filter(|&(length, &byte)| byte != b' ' || length == 1);
    let length = word.bytes().try_fold(0, |_, wanted| {
        letters
            .next()
            .filter(|(_, byte)| byte.to_ascii_uppercase() == wanted)
            .map(|(length, _)| length)
    })?;
    (length > word.len()).then_some(length)
}

/// Takes out or puts in the one space that gets BASIC furthest past its first fault, as in
/// `INPUT "A" ;B` and `TAND N`. Says whether there was one.
fn mend_fault(rewrite: &mut Rewrite, style: Style) -> bool {
    let text = &rewrite.text;
    let Some(depth) = fault_depth(text, style) else {
        return false;
    };
    let typed = expand(text, style);
    let keys = typed
        .bytes
        .iter()
        .zip(&typed.offsets)
        .filter(|(key, _)| **key != b' ');
    let fault = keys.map(|(_, &at)| at).nth(depth).unwrap_or(text.len());
    let is_letter = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_alphabetic);
    let edits = code_offsets(text, style)
        .into_iter()
        .filter(|at| at.abs_diff(fault) <= REACH)
        .filter_map(
            |at| match text[at..].bytes().take_while(|&byte| byte == b' ').count() {
                0 => (is_letter(at) && is_letter(at.wrapping_sub(1))).then_some((at..at, " ")),
                spaces => Some((at..at + spaces, "")),
            },
        );
    let gains = edits.map(|(span, new)| {
        (
            fault_depth(&with(text, &span, new), style).unwrap_or(usize::MAX),
            span,
            new,
        )
    });
    let best = gains
        .rev()
        .max_by_key(|gain| gain.0)
        .filter(|gain| gain.0 > depth.saturating_add(REACH) || gain.0 > depth && gain.2.is_empty());
    let Some((_, span, new)) = best else {
        return false;
    };
    let reason = if new.is_empty() {
        "stray space, which BASIC trips over"
    } else {
        "lost space, without which BASIC sees another keyword"
    };
    rewrite.replace(span, new, reason.to_owned());
    true
}
