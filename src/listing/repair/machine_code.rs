//! Repair of MLX rows. One byte is as likely as another, so only the checksum and the likeness
//! of characters can speak: that settles letters which are no hexadecimal digits, and little else.

use super::misreading::Scan;
use crate::listing::checksum::Scheme;
use crate::listing::extract::mlx;
use crate::listing::line::{Line, Note, Spot, Status};
use crate::listing::scan::Cost;

/// Less likely readings than this, against the best, are not tried.
const SLACK: Cost = 7.0;
const MOST_TRIED: usize = 2000;
/// The weight of the readings that were not tried and yet would match.
const UNTRIED: f32 = 2e-4;

/// The bytes that a pair of characters may be, the likeliest first, with costs from 0.
fn bytes_like(word: &str) -> Vec<(u8, Cost)> {
    let scan = Scan::new(word, false);
    let mut bytes: Vec<_> = (0..=u8::MAX)
        .map(|byte| (byte, scan.whole(&format!("{byte:02X}"))))
        .collect();
    bytes.sort_by(|a, b| a.1.total_cmp(&b.1));
    let best = bytes[0].1;
    bytes
        .into_iter()
        .map(|(byte, cost)| (byte, cost - best))
        .take_while(|(_, cost)| *cost <= SLACK)
        .collect()
}

/// The readings of a row's data and check bytes that agree with each other, with probabilities.
fn matches(words: &[&str], addresses: &[(u16, Cost)]) -> Vec<(u16, Vec<u8>, f32)> {
    let mut rows: Vec<_> = addresses
        .iter()
        .map(|&(address, cost)| (address, Vec::new(), cost))
        .collect();
    for choices in words.iter().map(|word| bytes_like(word)) {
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
    rows.retain_mut(|(address, bytes, _)| bytes.pop() == Some(mlx::sum(*address, bytes)));
    let total = untried + rows.iter().map(|row| (-row.2).exp()).sum::<f32>();
    rows.into_iter()
        .map(|(address, bytes, cost)| (address, bytes, (-cost).exp() / total))
        .collect()
}

/// Repairs a row that follows the one at `previous`.
pub fn repair(row: &mut Line, previous: Option<u16>) {
    let printed = &row.printed;
    let words: Vec<_> = printed
        .text
        .split_whitespace()
        .chain(printed.code.as_deref())
        .collect();
    if words.len() != usize::from(mlx::ROW_LEN) + 1 {
        return;
    }
    let expected = previous.map(|address| address.wrapping_add(mlx::ROW_LEN));
    let halves = || {
        let (high, low) = printed.digits.split_at_checked(2)?;
        Some(u16::from_be_bytes([
            bytes_like(high).first()?.0,
            bytes_like(low).first()?.0,
        ]))
    };
    let addresses = match (expected, halves()) {
        (Some(expected), Some(read)) if expected != read => {
            vec![(expected, 0.0), (read, SLACK / 2.0)]
        }
        (expected, read) => expected
            .or(read)
            .map(|address| (address, 0.0))
            .into_iter()
            .collect(),
    };
    let found = matches(&words, &addresses);
    let Some((address, bytes, probability)) = found.first() else {
        return;
    };
    let status = super::mender::verdict(*probability, found.len() > 1);
    if status == Status::Damaged {
        return;
    }
    let code = Scheme::Mlx.code(mlx::sum(*address, bytes));
    let misread = |spot, old: &str, new: String| {
        (!old.eq_ignore_ascii_case(&new)).then(|| Note {
            spot,
            reason: format!("misread `{new}`"),
        })
    };
    let mut changes = Vec::from_iter(misread(
        Spot::Number,
        &printed.digits,
        format!("{address:04X}"),
    ));
    let mut end = 0;
    for (word, byte) in words.iter().zip(bytes) {
        let start = end + printed.text[end..].find(word).unwrap_or_default();
        end = start + word.len();
        changes.extend(misread(Spot::Text(start..end), word, format!("{byte:02X}")));
    }
    changes.extend(misread(Spot::Code, words[words.len() - 1], code.clone()));
    let others = found.iter().skip(1).filter(|_| status == Status::Ambiguous);
    row.alternatives = others
        .map(|(address, bytes, _)| format!("{address:04X}:{}", mlx::spell(bytes)))
        .collect();
    row.confidence = *probability;
    (row.number, row.text, row.code, row.status, row.changes) =
        (*address, mlx::spell(bytes), Some(code), status, changes);
}
