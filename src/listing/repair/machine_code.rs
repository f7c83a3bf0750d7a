//! Repair of machine code. One byte is as likely as another, so only the checksum and the likeness
//! of characters can speak: that settles letters which are no digits, and little else.

use super::confusions;
use super::misreading::Scan;
use crate::listing::extract::mlx::Format;
use crate::listing::glyph::Cost;
use crate::listing::line::{Line, Note, Spot, Status};

/// Less likely readings than this, against the best, are not tried.
const SLACK: Cost = 7.0;
const MOST_TRIED: usize = 2000;
/// The weight of the readings that were not tried and yet would match.
const UNTRIED: f32 = 2e-4;

/// The bytes that a word may be, the likeliest first, with costs from 0.
fn bytes_like(word: &str, format: Format) -> Vec<(u8, Cost)> {
    let scan = Scan::new(word, false, confusions::usual());
    let mut bytes: Vec<_> = (0..=u8::MAX)
        .map(|byte| {
            (
                byte,
                scan.whole(&format.spell_byte(byte).to_ascii_uppercase()),
            )
        })
        .collect();
    bytes.sort_by(|a, b| a.1.total_cmp(&b.1));
    let best = bytes[0].1;
    bytes
        .into_iter()
        .map(|(byte, cost)| (byte, cost - best))
        .take_while(|(_, cost)| *cost <= SLACK)
        .collect()
}

/// The address in which each character is the digit that it is most like.
fn address_like(word: &str, format: Format) -> Option<u16> {
    let digit = |character: char| {
        let scan = Scan::new(&character.to_string(), false, confusions::usual());
        let costs = (format.digits().chars()).map(|digit| (digit, scan.whole(&digit.to_string())));
        Some(costs.min_by(|a, b| a.1.total_cmp(&b.1))?.0)
    };
    format.address(&word.chars().filter_map(digit).collect::<String>())
}

/// The readings of a row's data and check bytes that agree with each other, with probabilities.
fn matches(words: &[&str], addresses: &[(u16, Cost)], format: Format) -> Vec<(u16, Vec<u8>, f32)> {
    let mut rows: Vec<_> = addresses
        .iter()
        .map(|&(address, cost)| (address, Vec::new(), cost))
        .collect();
    for choices in words.iter().map(|word| bytes_like(word, format)) {
        let extended = rows.iter().flat_map(|(address, bytes, cost)| {
            let affordable = choices
                .iter()
                .take_while(move |(_, more)| cost + more <= SLACK);
            affordable
                .map(move |&(byte, more)| (*address, [bytes, &[byte][..]].concat(), cost + more))
        });
        rows = extended.collect();
        rows.sort_by(|a, b| a.2.total_cmp(&b.2));
        rows.truncate(MOST_TRIED);
    }
    let untried = UNTRIED * rows.iter().map(|row| (-row.2).exp()).sum::<f32>();
    rows.retain_mut(|(address, bytes, _)| bytes.pop() == Some(format.sum(*address, bytes)));
    let total = untried + rows.iter().map(|row| (-row.2).exp()).sum::<f32>();
    rows.into_iter()
        .map(|(address, bytes, cost)| (address, bytes, (-cost).exp() / total))
        .collect()
}

/// Repairs a row that follows the one at `previous`.
pub fn repair(row: &mut Line, previous: Option<u16>, format: Format) {
    let printed = &row.printed;
    let words: Vec<_> = (format.words(&printed.text))
        .chain(printed.code.as_deref())
        .collect();
    if words.len() != usize::from(format.row_len()) + 1 {
        return;
    }
    let expected = previous.map(|address| address.wrapping_add(format.row_len()));
    let addresses = match (expected, address_like(&printed.digits, format)) {
        (Some(expected), Some(read)) if expected != read => {
            vec![(expected, 0.0), (read, SLACK / 2.0)]
        }
        (expected, read) => expected
            .or(read)
            .map(|address| (address, 0.0))
            .into_iter()
            .collect(),
    };
    let found = matches(&words, &addresses, format);
    let Some((address, bytes, probability)) = found.first() else {
        return;
    };
    let status = super::choice::verdict(*probability, found.len() > 1);
    if status == Status::Damaged {
        return;
    }
    let code = format.code(*address, bytes);
    let misread = |spot, old: &str, new: String| {
        (!old.eq_ignore_ascii_case(&new)).then(|| Note {
            spot,
            reason: format!("misread `{new}`"),
        })
    };
    let mut changes = Vec::from_iter(misread(
        Spot::Number,
        &printed.digits,
        format.spell_address(*address),
    ));
    let mut end = 0;
    for (word, byte) in words.iter().zip(bytes) {
        let start = end + printed.text[end..].find(word).unwrap_or_default();
        end = start + word.len();
        changes.extend(misread(
            Spot::Text(start..end),
            word,
            format.spell_byte(*byte),
        ));
    }
    changes.extend(misread(Spot::Code, words[words.len() - 1], code.clone()));
    let others = found.iter().skip(1).filter(|_| status == Status::Ambiguous);
    row.alternatives = others
        .map(|(address, bytes, _)| {
            format!("{}:{}", format.spell_address(*address), format.spell(bytes))
        })
        .collect();
    row.confidence = *probability;
    (row.number, row.text, row.code, row.status, row.changes) =
        (*address, format.spell(bytes), Some(code), status, changes);
}
