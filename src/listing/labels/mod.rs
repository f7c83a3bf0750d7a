//! Source for a cross-development tool, which has labels, directives, or lines with no number.
//!
//! `source` says what each row is, `evidence` whether they are such source at all, and
//! `numbering` gives the lines their numbers.

mod directive;
mod evidence;
mod numbering;
mod source;
mod statements;
#[cfg(test)]
mod tests;

use super::extract::header::{self, Declaration};
use super::notation::{detect, dialect_of};
use super::text::Row;
use numbering::{Program, Refusal};

/// The rows of a numbered listing for `rows`, if they are evidently such source. Each keeps the
/// number of the row that it comes from. A declaration of the notation leads them, so that every
/// row is taken for one line, just as it is.
pub fn number(rows: &[Row]) -> Result<Option<Vec<Row>>, Refusal> {
    let Some(source) = source::read(rows).filter(|source| evidence::is_source(source)) else {
        return Ok(None);
    };
    let program = Program::number(&source)?;
    let lines = program.resolve()?;
    let style = program
        .style
        .unwrap_or_else(|| detect(lines.iter().map(|line| line.text.as_str())));
    let declaration = Declaration {
        style,
        scheme: None,
        dialect: dialect_of(
            lines
                .iter()
                .map(|line| line.text.trim_start_matches(|c: char| c.is_ascii_digit())),
            style,
            program.address,
        ),
    };
    let headers = std::iter::once(declaration.to_string())
        .chain(program.address.map(header::address_row))
        .map(|text| Row {
            number: rows.first().map_or(1, |row| row.number),
            text,
        });
    Ok(Some(headers.chain(lines).collect()))
}
