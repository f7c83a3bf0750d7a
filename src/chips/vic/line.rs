//! A whole line at once, with the results of its cycles, when no register changes during it.

use super::Vic;
use super::bits::{contains, doubled, members, planes};
use super::border;
use super::frame::{self, WIDTH, X_ORIGIN};
use super::matrix::{COLUMNS, Cell, Matrix};
use super::memory::{IDLE_ADDRESS, Memory};
use super::registers::{Mode, Palette, Registers, SpriteLayout};
use super::sprite_dma::{ROW_BYTES, bytes_fetched_ahead};
use super::sprites::FLOATING_BUS;
use super::standard::Beam;

/// The sprite coordinate of the first column, unscrolled.
const DISPLAY_X: u16 = 24;
/// From here on, the pixels of a line meet the fetches for the next.
pub(super) const FETCH_X: u16 = 352;
const SPRITE_WIDTH: u16 = 24;

impl Vic {
    /// Whether the line about to start is a plain one: nothing reaches into it from the last, and
    /// no sprite reaches into the fetches.
    #[inline]
    pub(super) fn can_run_line(&self) -> bool {
        let is_clear = |layout: &SpriteLayout, sprite| {
            let width = SPRITE_WIDTH << u8::from(contains(layout.expand_x, sprite));
            layout.x[sprite] + width < FETCH_X
        };
        self.border.main
            && self.sprites.shifting == 0
            && !self.interrupts.light_pen.falling
            && members(self.raster.busy_sprites(&self.registers) | self.sprites.armed).all(
                |sprite| {
                    is_clear(&self.registers.layout, sprite)
                        && self.sprites.layout.x[sprite] < FETCH_X
                },
            )
    }

    pub(super) fn run_line(&mut self, memory: &Memory) {
        let (standard, line) = (self.raster.standard, self.raster.beam.line);
        let compare = self.registers.raster_compare();
        if line == Beam::FRAME_START.line {
            self.interrupts
                .compare_raster(standard.lines() - 1 == compare);
            self.start_frame();
        }
        self.interrupts.compare_raster(line == compare);
        self.interrupts.note_collisions(0, 0, u8::MAX);
        self.border.compare_line(1, line, &self.registers);
        let bad_line = self.raster.is_bad_line(&self.registers);
        self.matrix.begin_line(bad_line, &self.registers, memory);

        let has_sprites = self.raster.busy_sprites(&self.registers) != 0;
        if has_sprites {
            self.finish_sprite_fetches(memory);
        }
        if self.sprites.armed != 0 || self.screen.is_on() {
            self.show_line(memory);
        }
        let last_cell = (!self.border.vertical).then(|| self.matrix.cell(COLUMNS - 1, 0));
        self.graphics.skip_line(last_cell, &self.registers);
        self.matrix.end_line(bad_line);
        self.raster.run_line(&self.registers);

        if has_sprites {
            self.begin_sprite_fetches(memory);
        } else {
            self.sprites.fetched = [idle_row(memory); 8];
            self.sprites.rows = self.sprites.fetched;
        }
        self.sprites.armed = self.raster.sprites.displayed;
        self.sprites.layout = self.registers.layout;
        self.earlier_palette = self.registers.palette;
        frame::reach(&mut self.screen, standard, self.raster.beam.line);
    }

    /// The fetches at the start of a line, for the rows that it shows.
    fn finish_sprite_fetches(&mut self, memory: &Memory) {
        let standard = self.raster.standard;
        for sprite in 0..8 {
            let done = bytes_fetched_ahead(standard, sprite);
            if done < ROW_BYTES {
                let counter = self.raster.sprites.counter[sprite].wrapping_sub(done);
                self.fetch_sprite_bytes(sprite, counter, done..ROW_BYTES, memory);
            }
            if self.loads_at_line_start(sprite) {
                self.sprites.rows[sprite] = self.sprites.fetched[sprite];
            }
        }
    }

    /// The fetches at the end of a line, for the rows that the next one shows.
    fn begin_sprite_fetches(&mut self, memory: &Memory) {
        let standard = self.raster.standard;
        for sprite in 0..8 {
            let due = bytes_fetched_ahead(standard, sprite);
            if due == 0 {
                break;
            }
            self.fetch_sprite_bytes(
                sprite,
                self.raster.sprites.row_start[sprite],
                0..due,
                memory,
            );
            if !self.loads_at_line_start(sprite) {
                self.sprites.rows[sprite] = self.sprites.fetched[sprite];
            }
        }
    }

    /// A row enters its shift register in the cycle after its two slots.
    #[inline]
    fn loads_at_line_start(&self, sprite: usize) -> bool {
        let standard = self.raster.standard;
        standard.first_sprite_cycle() + 2 * sprite as u8 + 2 > standard.last_cycle()
    }

    #[inline]
    fn fetch_sprite_bytes(
        &mut self,
        sprite: usize,
        row_start: u8,
        bytes: std::ops::Range<u8>,
        memory: &Memory,
    ) {
        if bytes.start == 0 {
            self.sprites.pointer = memory.sprite_pointer(self.registers.matrix_base(), sprite);
        }
        let row = if contains(self.raster.sprites.fetching, sprite) {
            [0, 1, 2].map(|byte| self.sprite_byte(row_start.wrapping_add(byte), memory))
        } else {
            idle_row(memory)
        };
        for byte in bytes.map(usize::from) {
            self.sprites.fetched[sprite][byte] = row[byte];
        }
    }

    /// Notes the line's collisions, and draws it if it will be seen.
    fn show_line(&mut self, memory: &Memory) {
        let registers = &self.registers;
        let cells = Cells {
            matrix: &self.matrix,
            registers,
            mode: registers.mode(),
            memory,
        };
        let has_graphics = !self.border.vertical;
        let row = frame::row(
            &mut self.screen,
            self.raster.standard,
            self.raster.beam.line,
        );
        let mut row = row.and_then(|row| {
            if has_graphics {
                cells.draw(self.graphics.cell, row);
                Some(row)
            } else {
                row.fill(registers.palette.border());
                None
            }
        });

        let (mut with_sprites, mut with_graphics) = (0, 0);
        let mut strips = [Strip::default(); 8];
        for sprite in members(self.sprites.armed) {
            let bytes = std::mem::take(&mut self.sprites.rows[sprite]);
            let strip = Strip::new(bytes, sprite, &registers.layout);
            strips[sprite] = strip;
            let mut hidden = 0;
            for front in members(self.sprites.armed & ((1 << sprite) - 1)) {
                let overlap = strips[front].opaque_from(strip.x) & strip.opaque();
                if overlap != 0 {
                    with_sprites |= 1 << sprite | 1 << front;
                    hidden |= overlap;
                }
            }

            let has_collided = contains(self.interrupts.sprite_graphics.sprites, sprite);
            let can_hide = row.is_some() && contains(registers.layout.behind, sprite);
            if has_graphics && (can_hide || !has_collided) {
                let overlap = cells.foreground_under(&strip);
                with_graphics |= u8::from(overlap != 0) << sprite;
                if can_hide {
                    hidden |= overlap;
                }
            }
            if let Some(row) = &mut row {
                strip.draw(sprite, hidden, &registers.palette, row);
            }
        }
        self.interrupts
            .note_collisions(with_sprites, with_graphics, u8::MAX);

        if let Some(row) = row {
            let window = border::window(registers);
            row[..X_ORIGIN + usize::from(window.start)].fill(registers.palette.border());
            row[X_ORIGIN + usize::from(window.end)..].fill(registers.palette.border());
        }
    }
}

/// What the slots of a sprite leave in its register when it is not being fetched.
#[inline]
fn idle_row(memory: &Memory) -> [u8; 3] {
    [FLOATING_BUS, memory.read(IDLE_ADDRESS), FLOATING_BUS]
}

/// The graphics of a line, fetched as they are asked for.
struct Cells<'a> {
    matrix: &'a Matrix,
    registers: &'a Registers,
    mode: Mode,
    memory: &'a Memory<'a>,
}

impl Cells<'_> {
    #[inline]
    fn get(&self, column: usize) -> Cell {
        let address = self
            .matrix
            .pattern_address(column, self.mode, self.registers);
        self.matrix.cell(column, self.memory.read(address))
    }

    fn left_x(&self) -> u16 {
        DISPLAY_X + u16::from(self.registers.x_scroll())
    }

    /// The pixels of `strip` that meet foreground.
    fn foreground_under(&self, strip: &Strip) -> u64 {
        let opaque = strip.opaque();
        let width = (u64::BITS - opaque.trailing_zeros()) as i32;
        let start = i32::from(strip.x) - i32::from(self.left_x());
        let first = start.div_euclid(8);
        let end = (start + width + 7).div_euclid(8).min(COLUMNS as i32);
        let foreground = (first.max(0)..end).fold(0, |bits, column| {
            let (high, _) = self.get(column as usize).planes(self.mode);
            bits | u64::from(high) << (56 - 8 * (column - first))
        });
        foreground << start.rem_euclid(8) & opaque
    }

    /// The gap left by scrolling has the background colour of the cell shown `before` this line.
    fn draw(&self, before: Cell, row: &mut [u8; WIDTH]) {
        let palette = &self.registers.palette;
        row[X_ORIGIN + usize::from(DISPLAY_X)..][..8].fill(before.colours(self.mode, palette)[0]);
        let (groups, _) = row[X_ORIGIN + usize::from(self.left_x())..].as_chunks_mut::<8>();
        for (column, pixels) in groups.iter_mut().take(COLUMNS).enumerate() {
            let cell = self.get(column);
            let (high, low) = cell.planes(self.mode);
            let (high, low) = (
                BYTE_PER_BIT[usize::from(high)],
                BYTE_PER_BIT[usize::from(low)],
            );
            let colours = cell.colours(self.mode, palette);
            let all = |value: usize| u64::from_ne_bytes([colours[value]; 8]);
            let background = all(0) & !low | all(1) & low;
            let foreground = all(2) & !low | all(3) & low;
            *pixels = (background & !high | foreground & high).to_le_bytes();
        }
    }
}

/// For each pattern, eight bytes of all ones or all zeros; the leftmost pixel's is the lowest.
static BYTE_PER_BIT: [u64; 256] = {
    let mut table = [0; 256];
    let mut pattern = 1;
    while pattern < table.len() {
        let last_pixel = if pattern & 1 == 0 { 0 } else { 0xff << 56 };
        table[pattern] = table[pattern >> 1] >> 8 | last_pixel;
        pattern += 1;
    }
    table
};

/// A sprite's pixels on one line, as two planes whose top bits are at `x`.
#[derive(Clone, Copy, Default)]
struct Strip {
    x: u16,
    high: u64,
    low: u64,
}

impl Strip {
    fn new([first, second, third]: [u8; 3], sprite: usize, layout: &SpriteLayout) -> Self {
        let bits = u32::from_be_bytes([first, second, third, 0]);
        let (high, low) = if contains(layout.multicolour, sprite) {
            planes(bits)
        } else {
            (bits, 0)
        };
        let widen = |plane| {
            if contains(layout.expand_x, sprite) {
                doubled(plane)
            } else {
                u64::from(plane) << 32
            }
        };
        Self {
            x: layout.x[sprite],
            high: widen(high),
            low: widen(low),
        }
    }

    fn opaque(&self) -> u64 {
        self.high | self.low
    }

    /// The opaque pixels, with the top bit at `x`.
    fn opaque_from(&self, x: u16) -> u64 {
        if x >= self.x {
            self.opaque().unbounded_shl((x - self.x).into())
        } else {
            self.opaque().unbounded_shr((self.x - x).into())
        }
    }

    fn draw(&self, sprite: usize, hidden: u64, palette: &Palette, row: &mut [u8; WIDTH]) {
        let mut shown = self.opaque() & !hidden;
        while shown != 0 {
            let bit = shown.trailing_zeros();
            let value = (self.high >> bit & 1) << 1 | self.low >> bit & 1;
            let column = X_ORIGIN + usize::from(self.x) + (u64::BITS - 1 - bit) as usize;
            row[column] = palette.sprite(sprite, value as u8);
            shown &= shown - 1;
        }
    }
}
