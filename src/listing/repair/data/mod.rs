//! Numbers in `DATA`, where no grammar helps. Bytes are often 6502 code, and many loaders add
//! them up.

mod instructions;
mod rows;
mod sums;
mod values;

use super::confusions::Confusions;
use super::rewrite::Rewrite;
use crate::listing::line::{Line, Note, Spot, Status};
use crate::listing::notation::Style;
use rows::{Row, is_open, rows};
use values::Values;

/// Gives a line the likeliest of its values, and returns the chance that all are right.
fn rewrite(line: &mut Line, row: &Row, items: &[Values]) -> f32 {
    let mut rewrite = Rewrite::new(&line.text);
    for (span, values) in row.spans.iter().zip(items).rev() {
        let (old, new) = (&line.text[span.clone()], values[0].0);
        if old.parse() != Ok(new) {
            rewrite.replace(
                span.clone(),
                &new.to_string(),
                format!("`{new}` suits the data better than `{old}`"),
            );
        }
    }
    if !rewrite.changes.is_empty() {
        let whole = Spot::Text(0..line.printed.text.len());
        let is_as_scanned = line.text == line.printed.text;
        let place = |note: Note| {
            if is_as_scanned {
                note
            } else {
                Note {
                    spot: whole.clone(),
                    ..note
                }
            }
        };
        line.changes.extend(rewrite.changes.into_iter().map(place));
        line.alternatives.insert(0, line.numbered_text());
        (line.text, line.status) = (rewrite.text, Status::Guessed);
        line.alternatives.retain({
            let own = line.numbered_text();
            move |other| *other != own
        });
    }
    items.iter().map(|values| values[0].1).product()
}

/// Weighs the numbers of all `DATA` lines together. Returns the index of each line whose scan had
/// all its numbers, with the chance that they are now right.
pub fn mend(lines: &mut [Line], style: Style, confusions: &Confusions) -> Vec<(usize, f32)> {
    let (rows, mut items) = rows(lines, confusions);
    instructions::weigh(&mut items);
    sums::weigh_rows(&rows, &mut items);
    sums::weigh_totals(lines, style, &rows, &mut items, confusions);
    let open: Vec<_> = rows
        .iter()
        .filter(|row| is_open(&lines[row.line]))
        .collect();
    let mend = |row: &Row| {
        let chance = rewrite(&mut lines[row.line], row, &items[row.items.clone()]);
        (row.is_whole && !lines[row.line].printed.is_misplaced).then_some((row.line, chance))
    };
    open.into_iter().filter_map(mend).collect()
}
