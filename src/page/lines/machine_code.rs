//! Rows for MLX, which have only hexadecimal digits.

use super::piece::Piece;
use crate::listing::scan::{Entry, Row, mlx};
use crate::page::row::Cell;

const SIGNS: &str = "0123456789ABCDEF: ";

fn likeliest_sign(cell: &Cell) -> char {
    let cost = |sign: &char| cell.glyph.cost_in_code(*sign);
    let best = SIGNS.chars().min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.unwrap_or(' ')
}

fn entry(piece: &Piece, is_expected: bool) -> Option<Entry> {
    mlx::entry(&piece.as_text(), is_expected)?;
    let row = Row {
        number: piece.number,
        text: piece.cells.iter().map(likeliest_sign).collect(),
    };
    mlx::entry(&row, true)
}

/// Takes such rows out of a column.
pub fn take(pieces: &mut Vec<Piece>) -> Vec<Entry> {
    let mut entries = Vec::new();
    pieces.retain(|piece| {
        let entry = entry(piece, !entries.is_empty());
        entry.map(|entry| entries.push(entry)).is_none()
    });
    entries
}
