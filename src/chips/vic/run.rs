//! Many cycles at once, with the results that `cycle` would give, while no register changes.

use super::Vic;
use super::bits::{contains, members};
use super::cells::Cells;
use super::frame;
use super::matrix::{COLUMNS, PATTERN_CYCLES};
use super::memory::{FLOATING_BUS, IDLE_ADDRESS, Memory};
use super::paint::Painter;
use super::span::Span;
use super::sprite_dma::Slot;
use super::sprites::Cue;
use super::standard::Beam;

impl Vic {
    /// Runs at least one cycle, and at most `cycles`, of the present line.
    #[inline]
    pub(super) fn step(&mut self, cycles: u64, memory: &Memory) {
        let mut span = Span::from(self.raster.beam.cycle, self.standard()).limited(cycles);
        let bad_line = self.raster.is_bad_line(&self.registers);
        if cycles == 1 || !self.is_steady(bad_line) {
            return self.tick(memory);
        }
        // A new scroll counts from the cycle after a fetch.
        let may_show = !self.border.vertical || span.first == 1;
        if self.graphics.scroll() != self.registers.x_scroll() && may_show {
            let shown = span.among(PATTERN_CYCLES);
            span.end = span.end.min(shown.start + 1);
        }
        self.run_span(span, bad_line, memory);
    }

    /// Whether nothing is on its way through the chip that only single cycles can follow.
    #[inline]
    fn is_steady(&self, bad_line: bool) -> bool {
        let (beam, registers) = (self.raster.beam, &self.registers);
        let is_waking = bad_line && self.matrix.is_idle() && PATTERN_CYCLES.contains(&beam.cycle);
        !is_waking
            && self.graphics.new_mode(registers.mode()).is_none()
            && self.border.is_steady(beam, registers)
            && self.interrupts.are_steady()
            && (self.sprites.layout == registers.layout
                || self
                    .sprites
                    .can_take_layout(&Cue::new(&self.raster, beam.cycle, registers)))
    }

    fn run_span(&mut self, span: Span, bad_line: bool, memory: &Memory) {
        let (standard, line) = (self.standard(), self.raster.beam.line);
        let first_colour = (self.screen.is_on() && self.earlier_palette != self.registers.palette)
            .then(|| self.next_colour());
        self.compare_line(span);
        self.sprites.layout = self.registers.layout;

        let owned_from = self.raster.owns_bus_from();
        self.fetch_sprites(span, owned_from, memory);
        self.raster.run_span(span, &self.registers);
        self.matrix.begin_span(span, bad_line);
        if bad_line {
            (self.matrix).fetch_codes(span, &self.registers, memory);
            self.matrix.miss_codes(span, owned_from, self.cpu_data);
        }

        let displayed = self.raster.sprites.displayed;
        (self.sprites).run_span(span, standard, displayed, &mut self.strips);
        let open = self.border.run_span(span, &self.registers);
        let cells = Cells::new(
            span,
            !self.border.vertical,
            &self.graphics,
            &self.matrix,
            &self.registers,
            memory,
        );
        let row = frame::row(&mut self.screen, standard, line);
        let mut painter =
            row.and_then(|row| Painter::new(row, span, open, &self.registers.palette));
        if let Some(painter) = &mut painter {
            painter.graphics(&cells);
        }
        let (mut with_sprites, mut with_graphics) = (0, 0);
        for (index, strip) in self.strips.iter().enumerate() {
            let own = 1 << strip.sprite;
            let mut hidden = 0;
            for front in &self.strips[..index] {
                let overlap = front.opaque_from(strip.start) & strip.opaque();
                with_sprites |= u8::from(overlap != 0) * (own | 1 << front.sprite);
                hidden |= overlap;
            }
            let can_hide = painter.is_some() && self.registers.layout.behind & own != 0;
            if can_hide || self.interrupts.sprite_graphics.sprites & own == 0 {
                let overlap = cells.foreground_under(strip);
                with_graphics |= u8::from(overlap != 0) * own;
                hidden |= if can_hide { overlap } else { 0 };
            }
            if let Some(painter) = &mut painter {
                painter.sprite(strip, hidden);
            }
        }
        if let Some(painter) = painter {
            painter.finish(first_colour);
        }
        self.strips.clear();
        (self.interrupts).note_collisions(with_sprites, with_graphics, u8::MAX);

        let last = span.end - 1;
        self.bus = match Slot::at(standard, last) {
            Some(Slot::First(_)) => self.sprites.pointer,
            Some(Slot::Second(sprite)) => self.sprites.fetched[sprite][1],
            None if PATTERN_CYCLES.contains(&last) => cells.fetched(last).pattern,
            None => memory.read_unused(Beam { line, cycle: last }),
        };
        if span.end > *PATTERN_CYCLES.start() {
            self.graphics = cells.graphics_afterwards();
        }
        self.matrix.end_span(span, bad_line);
        self.earlier_palette = self.registers.palette;
        if last == standard.last_cycle() {
            frame::reach(&mut self.screen, standard, self.raster.beam.line);
        }
    }

    /// Whether the line about to start has no sprite and no open side border.
    #[inline]
    pub(super) fn is_line_plain(&self) -> bool {
        self.border.main && self.interrupts.are_steady() && !self.has_sprites_on_line()
    }

    /// Runs such a line. Unless it is drawn, only its counters matter.
    #[inline]
    pub(super) fn run_plain_line(&mut self, memory: &Memory) {
        let (standard, number) = (self.standard(), self.raster.beam.line);
        let line = Span::line(standard);
        let bad_line = self.raster.is_bad_line(&self.registers);
        self.compare_line(line);
        self.matrix.begin_span(line, bad_line);
        if bad_line {
            self.matrix.fetch_codes(line, &self.registers, memory);
        }
        let last_cell = (!self.border.vertical).then(|| self.matrix.cell(COLUMNS - 1, 0));
        if let Some(row) = frame::row(&mut self.screen, standard, number) {
            // What is new has taken effect long before the first pixel that shows.
            self.graphics.skip_line(None, &self.registers);
            self.graphics
                .take_scroll(last_cell.is_some(), &self.registers);
            let open = self.border.run_span(line, &self.registers);
            let (graphics, registers) = (&self.graphics, &self.registers);
            if let Some(mut painter) = Painter::new(row, line, open, &registers.palette) {
                let is_displayed = last_cell.is_some();
                painter.graphics(&Cells::new(
                    line,
                    is_displayed,
                    graphics,
                    &self.matrix,
                    registers,
                    memory,
                ));
                painter.finish(None);
            }
        }
        self.graphics.skip_line(last_cell, &self.registers);
        self.matrix.end_span(line, bad_line);
        self.raster.skip_line(&self.registers);
        let rows = [[FLOATING_BUS, memory.read(IDLE_ADDRESS), FLOATING_BUS]; 8];
        (self.sprites.fetched, self.sprites.rows) = (rows, rows);
        self.sprites.layout = self.registers.layout;
        self.earlier_palette = self.registers.palette;
        frame::reach(&mut self.screen, standard, self.raster.beam.line);
    }

    /// All that depends on the number of the line.
    #[inline(always)]
    fn compare_line(&mut self, span: Span) {
        let (standard, beam) = (self.standard(), self.raster.beam);
        let compare = self.registers.raster_compare();
        (self.interrupts).compare_raster(standard.raster(beam) == compare);
        if beam.line == Beam::FRAME_START.line && span.has(Beam::FRAME_START.cycle) {
            self.start_frame();
            self.interrupts.compare_raster(beam.line == compare);
        }
        (self.border).compare_line(beam.cycle, beam.line, &self.registers);
    }

    /// The accesses of the span's slots. The CPU's half of the cycles is the chip's `owned_from` on.
    #[inline]
    fn fetch_sprites(&mut self, span: Span, owned_from: u8, memory: &Memory) {
        let (firsts, seconds) = (span.sprites_at(0), span.sprites_at(1));
        let dma = &self.raster.sprites;
        let counters = dma.counters_in(span);
        let idle = memory.read(IDLE_ADDRESS);
        for sprite in members(firsts | seconds) {
            let is_fetching = contains(dma.fetching, sprite);
            let first_slot = (span.first + 2 * sprite as u8).wrapping_sub(span.since_slots);
            let (pointer, row) = (&mut self.sprites.pointer, &mut self.sprites.fetched[sprite]);
            let mut counter = counters[sprite];
            if contains(firsts, sprite) {
                *pointer = memory.sprite_pointer(self.registers.matrix_base(), sprite);
                row[0] = match is_fetching && first_slot >= owned_from {
                    true => memory.sprite_byte(*pointer, counter),
                    false => FLOATING_BUS,
                };
                counter += 1;
            }
            if contains(seconds, sprite) {
                [row[1], row[2]] = match is_fetching {
                    true => [counter, counter + 1].map(|at| memory.sprite_byte(*pointer, at)),
                    false => [idle, FLOATING_BUS],
                };
            }
        }
    }
}
