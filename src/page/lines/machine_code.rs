//! Rows of machine code, which have only digits and what parts them.

use super::piece::Piece;
use crate::listing::scan::{Entry, Row, mlx};
use crate::page::cell::Cell;

fn likeliest_sign(cell: &Cell, format: mlx::Format) -> char {
    let signs = format
        .digits()
        .chars()
        .chain([':', ' ', format.separator()]);
    let cost = |sign: &char| cell.glyph.cost_in_code(*sign);
    let best = signs.min_by(|a, b| cost(a).total_cmp(&cost(b)));
    best.unwrap_or(' ')
}

fn entry(piece: &Piece, is_expected: bool) -> Option<Entry> {
    let format = mlx::Format::of(&mlx::entry(&piece.as_text(), is_expected)?);
    let signs = piece.cells.iter().map(|cell| likeliest_sign(cell, format));
    let row = Row {
        number: piece.number,
        text: signs.collect(),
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
