//! Finding the programs in a page of text.
//!
//! `passage` works out the `facts` of each row, `rules` give it a role in its `situation`, `blocks`
//! gathers the rows into lines, and `programs` the lines into programs.

mod blocks;
mod continuity;
mod entry;
mod facts;
mod found;
mod head;
pub mod header;
mod identify;
mod index;
mod margin;
pub mod mlx;
mod passage;
#[cfg(feature = "player")]
mod plain;
mod programs;
mod prose;
mod regular;
mod rules;
pub mod run_on;
mod situation;
mod stack;
mod statement;
mod tally;
mod title;

pub use entry::Entry;
pub use found::Found;
pub use head::Head;
pub use index::choose;
pub use margin::split as split_code;
#[cfg(feature = "pictures")]
pub use prose::is_caption;

use super::error::Cause;
use super::limits::MAX_LINES;
use super::notation::Style;
use super::text::Row;
use blocks::Blocks;
use header::Declaration;

/// The programs in a text, before their notations and checksums are settled.
struct Survey {
    programs: Vec<Found>,
    declaration: Option<Declaration>,
    style: Option<Style>,
}

impl Survey {
    fn of(rows: &[Row], style: Option<Style>) -> Result<Self, Cause> {
        let rows = passage::survey(rows)?;
        let first = rows.first().ok_or(Cause::Empty)?;
        let declaration = Declaration::parse(&first.row.text);
        let is_tok64 = rows.iter().any(|facts| {
            let text = &facts.row.text;
            header::tok64_name(text).is_some()
                || header::is_tok64(text) && !facts.setting.has_upper_case_text
        });
        let is_exact = declaration.is_some() || regular::is_regular(&rows);
        let blocks = match is_exact {
            true => Blocks::exact(&rows),
            false => Blocks::judged(&rows, rules::role),
        };
        let is_typed = is_exact || passage::is_numbered_throughout(&rows);
        let (mut programs, others): (Vec<_>, Vec<_>) = (programs::gather(blocks, is_typed)
            .into_iter())
        .partition(|found| is_typed || found.is_credible());
        for row in others.into_iter().flat_map(Found::into_rows) {
            let before = programs.partition_point(|found| found.first_row() < row.number);
            if let Some(nearest) = programs.get_mut(before.saturating_sub(1)) {
                nearest.left_out.push(row);
            }
        }
        programs.iter_mut().for_each(Found::name_by_remark);
        Ok(Self {
            programs,
            declaration,
            style: style.or(is_tok64.then_some(Style::Tok64)),
        })
    }

    fn finish(&self, mut found: Found) -> Result<Found, Cause> {
        if found.len() > MAX_LINES {
            return Err(Cause::TooManyLines);
        }
        found.left_out.sort_by_key(|row| row.number);
        found.identify(self.declaration, self.style);
        Ok(found)
    }
}

/// Finds every program in `rows`.
pub fn find_all(rows: &[Row], style: Option<Style>) -> Result<Vec<Found>, Cause> {
    let mut survey = Survey::of(rows, style)?;
    let programs = std::mem::take(&mut survey.programs).into_iter();
    programs.map(|found| survey.finish(found)).collect()
}

/// Finds the one program in `rows`, or the one whose number or title is `wanted`.
pub fn find(rows: &[Row], wanted: Option<&str>, style: Option<Style>) -> Result<Found, Cause> {
    let mut survey = Survey::of(rows, style)?;
    let mut programs = std::mem::take(&mut survey.programs);
    if programs.is_empty() {
        let address = rows.iter().find_map(|row| header::address(&row.text));
        return Ok(Found {
            address: Some(address.ok_or(Cause::NoListing)?),
            ..Found::default()
        });
    }
    let mut found = programs.swap_remove(choose(&programs, wanted)?);
    if wanted.is_none() {
        found
            .left_out
            .extend(programs.into_iter().flat_map(Found::into_rows));
    }
    survey.finish(found)
}
