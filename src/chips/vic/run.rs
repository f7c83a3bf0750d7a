//! Many cycles at once, with the results that `cycle` would give, while no register changes.

use super::Vic;
use super::bits::{contains, members};
use super::cells::{Cells, DELAY};
use super::frame;
use super::matrix::{COLUMNS, PATTERN_CYCLES};
use super::meeting::meet;
use super::memory::{FLOATING_BUS, IDLE_ADDRESS, Memory};
use super::paint::Painter;
use super::span::{Part, Span};
use super::sprite_dma::Slot;
use super::sprites::{Cue, Row};
use super::standard::Beam;

/// By the end of this cycle the last cell of a line has been shifted out, however far it is scrolled.
const DRAINED_CYCLE: u8 = *PATTERN_CYCLES.end() + DELAY + 2;

impl Vic {
    /// Runs at least one cycle, and at most `cycles`, of the present line.
    #[inline]
    pub(super) fn step(&mut self, cycles: u64, memory: &Memory) {
        let mut span = Span::rest_of_line(self.raster.beam.cycle, self.standard()).limited(cycles);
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
        let mut rest = span;
        while let Some(part) = rest.take_part(standard) {
            self.run_sprites(part, memory);
        }
        self.matrix.begin_span(span, bad_line);
        if bad_line {
            (self.matrix).fetch_codes(span, &self.registers, memory);
            self.matrix.miss_codes(span, owned_from, self.cpu_data);
        }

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
        if !self.strips.is_empty() {
            let behind = self.registers.layout.behind;
            meet(
                &self.strips,
                &cells,
                behind,
                painter.as_mut(),
                &mut self.interrupts,
            );
            self.strips.clear();
        }
        if let Some(painter) = painter {
            painter.finish(first_colour);
        }

        let last = span.end - 1;
        self.bus = match Slot::at(standard, last) {
            Some(Slot::First(_)) => self.sprites.pointer,
            Some(Slot::Second(sprite)) => self.sprites.fetched[sprite].byte(1),
            None if PATTERN_CYCLES.contains(&last) => cells.fetched(last).pattern,
            None => memory.read_unused(Beam { line, cycle: last }),
        };
        let is_shown = !cells.shown.is_empty();
        if span.end > DRAINED_CYCLE {
            self.graphics
                .drain(cells.beginning_in(span.end + 1), &self.registers);
        } else if span.end > *PATTERN_CYCLES.start() {
            self.graphics = cells.graphics_afterwards();
        }
        self.graphics.take_scroll(is_shown, &self.registers);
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
        let line = Span::rest_of_line(1, standard);
        let bad_line = self.raster.is_bad_line(&self.registers);
        self.compare_line(line);
        self.matrix.begin_span(line, bad_line);
        if bad_line {
            self.matrix.fetch_codes(line, &self.registers, memory);
        }
        // What is new takes effect long before the first pixel that shows.
        let is_displayed = !self.border.vertical;
        self.graphics
            .drain(self.graphics.queued()[1], &self.registers);
        self.graphics.take_scroll(is_displayed, &self.registers);
        if let Some(row) = frame::row(&mut self.screen, standard, number) {
            let (graphics, registers) = (&self.graphics, &self.registers);
            let open = self.border.run_span(line, registers);
            if let Some(mut painter) = Painter::new(row, line, open, &registers.palette) {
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
        if is_displayed {
            self.graphics
                .drain(self.matrix.cell(COLUMNS - 1, 0), &self.registers);
        }
        self.matrix.end_span(line, bad_line);
        self.raster.skip_line(&self.registers);
        let rows = [idle_row(memory); 8];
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

    /// Runs the raster unit and the sprites' sequencers. Their pixels are kept if they can matter.
    #[inline(always)]
    fn run_sprites(&mut self, part: Part, memory: &Memory) {
        let standard = self.standard();
        self.fetch_sprites(part, memory);
        self.raster.run_part(part, standard, &self.registers);
        let displayed = self.raster.sprites.displayed;
        let shown = displayed | self.sprites.armed | self.sprites.shifting;
        let can_matter =
            self.screen.is_on() || shown & !self.interrupts.sprites_with_both_collisions() != 0;
        (self.sprites).run_part(
            part,
            standard,
            displayed,
            can_matter.then_some(&mut self.strips),
        );
    }

    /// The accesses of the slots in `part`.
    #[inline(always)]
    fn fetch_sprites(&mut self, part: Part, memory: &Memory) {
        let (firsts, seconds) = (part.sprites_at(0), part.sprites_at(1));
        let (dma, sprites) = (&self.raster.sprites, &mut self.sprites);
        let pointers = memory.sprite_pointers(self.registers.matrix_base());
        let row = |sprite, pointer, counter: u8| match contains(dma.fetching, sprite) {
            true => Row::new(memory.sprite_row(pointer, counter)),
            false => idle_row(memory),
        };
        let counters = dma.counters_in(part);
        for sprite in members(seconds & !firsts) {
            let rest = row(sprite, sprites.pointer, counters[sprite].wrapping_sub(1));
            sprites.fetched[sprite] = rest.with(0, sprites.fetched[sprite].byte(0));
        }
        for sprite in members(firsts) {
            sprites.pointer = pointers[sprite];
            let whole = row(sprite, pointers[sprite], counters[sprite]);
            sprites.fetched[sprite] = match contains(seconds, sprite) {
                true => whole,
                false => sprites.fetched[sprite].with(0, whole.byte(0)),
            };
        }
        // Only sprite 0 can be switched on too late for a whole warning.
        if contains(firsts, 0) && part.span.first < self.raster.owns_bus_from() {
            sprites.fetched[0] = sprites.fetched[0].with(0, FLOATING_BUS);
        }
    }
}

/// What the slots of a sprite leave in its register when it is not being fetched.
#[inline(always)]
fn idle_row(memory: &Memory) -> Row {
    Row::new([FLOATING_BUS, memory.read(IDLE_ADDRESS), FLOATING_BUS])
}
