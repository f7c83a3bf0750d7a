//! Fetching and drawing, a stretch of a line at a time.
//!
//! A character takes two cycles: one for its code and colour, one for its pattern. Its dots wait in
//! a line buffer as inks, and get their colours as they leave the chip.

use std::ops::Range;

use super::model::{DOTS_PER_CYCLE, FIRST_VISIBLE_LINE, PIXELS_PER_DOT};
use super::{Model, Registers};
use crate::chips::output::Screen;
use crate::cpu::Cycle;

/// From the cycle that the register for the left edge names to the first fetch.
const FETCH_DELAY: u8 = 4;
/// From the start of that cycle to when its first dot takes its colour, in dots.
const COLOUR_DELAY: usize = 27;
/// The same for whether it is reversed.
const REVERSE_DELAY: usize = 25;
/// The text cannot begin before this cycle of its first line.
const TOP_CYCLE: u8 = 1;
/// The cycle of each line in which the number of columns is read.
const COLUMNS_CYCLE: u8 = 1;
/// The cycle of the first line in which the number of rows is read.
const ROWS_CYCLE: u8 = 2;

const DOTS_PER_CHARACTER: usize = 8;
const LINE_DOTS: usize = 72 * DOTS_PER_CYCLE;
const MULTICOLOUR: u8 = 0x08;

/// What a dot is to show. The low three bits are its character's colour.
mod ink {
    pub const BORDER: u8 = 0x00;
    pub const BACKGROUND: u8 = 0x08;
    pub const AUXILIARY: u8 = 0x10;
    pub const CHARACTER: u8 = 0x18;
    /// The two of a high-resolution character, which change places in reverse.
    pub const CLEAR: u8 = 0x20;
    pub const SET: u8 = 0x28;
    pub const COUNT: usize = 0x30;
    pub const COLOUR: u8 = 0x07;
}

/// What the chip sees at its 14 address lines.
pub trait Memory {
    /// Nothing where nothing is connected.
    fn byte(&self, address: u16) -> Option<u8>;
    /// The four more data lines.
    fn colour(&self, address: u16) -> u8;
}

#[derive(Clone, Copy, PartialEq)]
enum Area {
    Above,
    /// The line for the top edge has come, but not yet the cycle for the left.
    Due,
    Text,
    Below,
}

#[derive(Clone)]
pub(super) struct Beam {
    model: Model,
    /// The first cycle that has not been drawn.
    clock: Cycle,
    area: Area,
    rows_left: u8,
    columns: u8,
    first_cell: u16,
    /// The next line's first cell, which follows the fetches in a row's last line.
    next_cell: u16,
    line_in_row: u8,
    /// The cycle in which this line's text has begun.
    left: Option<u8>,
    code: u8,
    colour: u8,
    /// The last byte fetched, which stays on the bus.
    bus: u8,
    inks: [u8; LINE_DOTS],
}

impl Beam {
    pub fn new(model: Model, now: Cycle) -> Self {
        Self {
            model,
            clock: now,
            area: Area::Below,
            rows_left: 0,
            columns: 0,
            first_cell: 0,
            next_cell: 0,
            line_in_row: 0,
            left: None,
            code: 0,
            colour: 0,
            bus: 0,
            inks: [ink::BORDER; _],
        }
    }

    pub fn frame_row(&self) -> Option<usize> {
        frame_row(self.model.beam_at(self.clock).0)
    }

    pub fn run_until(
        &mut self,
        now: Cycle,
        registers: &Registers,
        memory: &impl Memory,
        screen: &mut Screen,
    ) {
        while self.clock < now {
            let (line, start) = self.model.beam_at(self.clock);
            let length = (now - self.clock).min((self.model.line_cycles() - start).into());
            let cycles = start..start + length as u8;
            self.clock += length;
            if start == 0 {
                self.begin_line(registers);
            }
            if (line, start) == (0, 0) {
                (self.area, self.line_in_row) = (Area::Above, 0);
                (self.first_cell, self.next_cell) = (0, 0);
                screen.begin_frame();
            }
            self.compare(line, &cycles, registers);
            self.fetch(&cycles, registers, memory);
            if let Some(pixels) = frame_row(line).and_then(|row| screen.row(row)) {
                self.paint(&cycles, registers, pixels);
            }
            if (line + 1, cycles.end) == (self.model.lines(), self.model.line_cycles()) {
                screen.end_frame();
            }
        }
    }

    fn compare(&mut self, line: u16, cycles: &Range<u8>, registers: &Registers) {
        if line == 0 && cycles.contains(&ROWS_CYCLE) {
            self.rows_left = registers.rows();
        }
        if cycles.contains(&COLUMNS_CYCLE) {
            self.columns = registers.columns().min(self.model.most_columns());
        }
        let mut first_cycle = 0;
        if self.area == Area::Above && line & !1 == registers.top() {
            (self.area, first_cycle) = (Area::Due, TOP_CYCLE);
        }
        let left = registers.left();
        let is_open = matches!(self.area, Area::Due | Area::Text) && self.rows_left > 0;
        if is_open && left >= first_cycle && cycles.contains(&left) {
            self.area = Area::Text;
            self.left.get_or_insert(left);
        }
    }

    fn fetch(&mut self, cycles: &Range<u8>, registers: &Registers, memory: &impl Memory) {
        let Some(left) = self.left else { return };
        let first = left + FETCH_DELAY;
        for cycle in cycles.start.max(first)..cycles.end.min(first + 2 * self.columns) {
            let column = (cycle - first) / 2;
            if (cycle - first).is_multiple_of(2) {
                let address = registers.cell_address(self.first_cell + u16::from(column));
                self.bus = memory.byte(address).unwrap_or(self.bus);
                (self.code, self.colour) = (self.bus, memory.colour(address));
            } else {
                let address = registers.pattern_address(self.code, self.line_in_row);
                self.bus = memory.byte(address).unwrap_or(self.bus);
                if self.is_last_line(registers) {
                    self.next_cell = self.first_cell + u16::from(column) + 1;
                }
                let dot = usize::from(left + 2 * column) * DOTS_PER_CYCLE;
                self.inks[dot..][..DOTS_PER_CHARACTER]
                    .copy_from_slice(&inks(self.bus, self.colour));
            }
        }
    }

    fn paint(&mut self, cycles: &Range<u8>, registers: &Registers, pixels: &mut [u8]) {
        let dots = |cycles: &Range<u8>, delay: usize| {
            let dot = |cycle| (usize::from(cycle) * DOTS_PER_CYCLE).saturating_sub(delay);
            dot(cycles.start)..dot(cycles.end)
        };
        if registers.is_reversed() {
            for dot in &mut self.inks[dots(cycles, REVERSE_DELAY)] {
                if *dot >= ink::CLEAR {
                    *dot ^= ink::CLEAR ^ ink::SET;
                }
            }
        }
        let colours: [u8; ink::COUNT] = std::array::from_fn(|ink| match ink as u8 & !ink::COLOUR {
            ink::BORDER => registers.border(),
            ink::BACKGROUND | ink::CLEAR => registers.background(),
            ink::AUXILIARY => registers.auxiliary(),
            _ => ink as u8 & ink::COLOUR,
        });
        let (visible, due) = (
            dots(&self.model.visible_cycles(), 0),
            dots(cycles, COLOUR_DELAY),
        );
        let (pixels, _) = pixels.as_chunks_mut::<PIXELS_PER_DOT>();
        for dot in due.start.max(visible.start)..due.end.min(visible.end) {
            pixels[dot - visible.start] = [colours[usize::from(self.inks[dot])]; _];
        }
    }

    fn is_last_line(&self, registers: &Registers) -> bool {
        (self.line_in_row + 1).is_multiple_of(registers.character_height())
    }

    fn begin_line(&mut self, registers: &Registers) {
        if self.left.take().is_some() {
            self.inks.fill(ink::BORDER);
        }
        if self.area != Area::Text {
            return;
        }
        let is_new_row = self.is_last_line(registers);
        self.line_in_row += 1;
        if is_new_row {
            self.line_in_row = 0;
            self.next_cell = self.first_cell + u16::from(self.columns);
            self.rows_left = self.rows_left.saturating_sub(1);
            if self.rows_left == 0 {
                self.area = Area::Below;
            }
        }
        self.first_cell = self.next_cell;
    }
}

fn frame_row(line: u16) -> Option<usize> {
    line.checked_sub(FIRST_VISIBLE_LINE).map(usize::from)
}

fn inks(pattern: u8, colour: u8) -> [u8; DOTS_PER_CHARACTER] {
    const PAIRS: [u8; 4] = [ink::BACKGROUND, ink::BORDER, ink::CHARACTER, ink::AUXILIARY];
    let own = colour & ink::COLOUR;
    match colour & MULTICOLOUR {
        0 => std::array::from_fn(|dot| {
            own | if pattern << dot & 0x80 == 0 {
                ink::CLEAR
            } else {
                ink::SET
            }
        }),
        _ => std::array::from_fn(|dot| own | PAIRS[usize::from(pattern << (dot & !1) >> 6)]),
    }
}

/// What the beam fetches in the cycle that ends at `now`, if no register changes.
pub(super) fn steady_fetch(
    model: Model,
    registers: &Registers,
    now: Cycle,
    memory: &impl Memory,
) -> Option<u8> {
    let (line, cycle) = model.beam_at(now.checked_sub(1)?);
    let line = line.checked_sub(registers.top())?;
    let step = cycle.checked_sub(registers.left() + FETCH_DELAY)?;
    let height = u16::from(registers.character_height());
    let columns = registers.columns().min(model.most_columns());
    if line / height >= registers.rows().into() || step / 2 >= columns {
        return None;
    }
    let cell = line / height * u16::from(columns) + u16::from(step / 2);
    let code = memory.byte(registers.cell_address(cell))?;
    match step % 2 {
        0 => Some(code),
        _ => memory.byte(registers.pattern_address(code, line as u8)),
    }
}
