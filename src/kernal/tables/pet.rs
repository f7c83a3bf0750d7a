//! The tables of the PETs' editors.

use super::Table;
use crate::kernal::address::pet::{SCREEN, Tables};
use crate::kernal::editor::pet::chime::NOTES;
use crate::kernal::editor::pet::modes::CRTC_REGISTERS;
use crate::kernal::keyboard::NO_CHARACTER;
use crate::kernal::keyboard::pet::{FIXED, REPEAT_KEY, SHIFT_KEY};
use crate::model::Model;
use crate::petscii::{Matrix, Modifier, Position, SHIFT};

/// `dL"*` and `run`, with their RETURNs.
const RUN_KEY_TEXT: [u8; 9] = [b'D', b'L' | SHIFT, b'"', b'*', 13, b'R', b'U', b'N', 13];

/// A picture of 50 Hz, as far as the modes and the models differ in it.
struct Timing {
    /// A line's cycles less one, and its sync's position and width.
    line: [u8; 3],
    /// A frame's rows less one, the lines that are added to them, and the row of its sync.
    frame: [u8; 3],
    /// A row's lines less one.
    row: u8,
}

impl Timing {
    /// The 8032 shows two cells in a cycle, so both have 40.
    fn registers(&self) -> Vec<u8> {
        const CYCLES_SHOWN: u8 = 40;
        const ROWS_SHOWN: u8 = 25;
        /// This line of the address keeps the picture from being reversed.
        const START_PAGE: u8 = 0x10;
        let ([cycles, sync, width], [rows, lines, sync_row]) = (self.line, self.frame);
        let mut registers = vec![
            cycles,
            CYCLES_SHOWN,
            sync,
            width,
            rows,
            lines,
            ROWS_SHOWN,
            sync_row,
            0,
            self.row,
            0,
            0,
            START_PAGE,
        ];
        registers.resize(CRTC_REGISTERS.into(), 0);
        registers
    }
}

/// For text, and for graphics.
#[rustfmt::skip]
const TIMINGS_4032: [Timing; 2] = [
    Timing { line: [49, 41, 15], frame: [39, 0, 32], row: 9 },
    Timing { line: [49, 41, 15], frame: [49, 0, 37], row: 7 },
];
#[rustfmt::skip]
const TIMINGS_8032: [Timing; 2] = [
    Timing { line: [63, 50, 8], frame: [32, 16, 29], row: 8 },
    Timing { line: [63, 50, 8], frame: [36, 17, 32], row: 7 },
];

pub fn tables(model: Model) -> Vec<Table> {
    let is_wide = model == Model::Pet8032;
    let places = Tables::of(model);
    let [text, graphics] = match is_wide {
        true => TIMINGS_8032,
        false => TIMINGS_4032,
    };
    let matrix = Matrix::of(model);
    let keys = matrix.positions().rev().map(|key| entry(matrix, key));
    let starts = (0..model.rows().into()).map(|row: u16| SCREEN + row * u16::from(model.columns()));
    // The 4032 has its rows' pages among their links.
    let pages = starts.clone().filter(|_| is_wide).map(|start| start >> 8);
    vec![
        (places.keys, keys.collect()),
        (places.run_key_text, RUN_KEY_TEXT.into()),
        (
            places.row_starts,
            starts.chain(pages).map(|byte| byte as u8).collect(),
        ),
        (places.text_mode, text.registers()),
        (places.graphics_mode, graphics.registers()),
        (places.notes, NOTES.into()),
    ]
}

fn entry(matrix: Matrix, key: Position) -> u8 {
    match (matrix.modifier_at(key), matrix.types(key, None)) {
        (Some(Modifier::Shift), _) => SHIFT_KEY,
        (Some(_), _) => REPEAT_KEY,
        (_, None) => NO_CHARACTER,
        (_, Some(code)) if matrix.types(key, Some(Modifier::Shift)) == Some(code) => code | FIXED,
        (_, Some(code)) => code,
    }
}
