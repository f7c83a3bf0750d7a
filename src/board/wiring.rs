//! What the board asks of a machine's own chips.

use super::memory::COLOURS;
use super::pages::Source;
use super::{Common, Cycle, Stop};
use crate::chips::output::Screen;
use crate::serial::Lines;
use crate::snapshot::Snapshot;

/// The memory map, the ports and the interrupts. An access takes place in the cycle just past.
pub(super) trait Wiring {
    /// What the CPU finds at `address`.
    fn source(&self, address: u16) -> Source;

    /// Fills the page tables' sources, and the traps that follow from them.
    fn list_pages(&self, common: &mut Common) {
        (common.pages).list(|address| self.source(address), &common.watchpoints);
    }

    /// What a read of a [`Source::Io`] would give, with no side effects.
    fn peek_io(&self, common: &Common, address: u16) -> u8;
    fn read_io(&mut self, common: &mut Common, address: u16) -> u8;
    fn write_io(&mut self, common: &mut Common, address: u16, value: u8);

    /// Brings up to date the chips that may have pulled a line by now, and joins the lines.
    fn wake_due(&mut self, common: &mut Common);
    /// Brings all chips up to date, and works out their next events afresh.
    fn wake_all(&mut self, common: &mut Common);

    #[inline]
    fn poll(&mut self, common: &mut Common) {
        if common.lines.due() < common.now {
            self.wake_due(common);
        }
    }

    /// The time between the system's interrupts, if nothing else can pull IRQ.
    fn jiffy_period(&self) -> Option<u64>;

    fn reset(&mut self, common: &mut Common);
    /// A key or a joystick has moved.
    fn input_changed(&mut self, _: &mut Common) {}
    /// RESTORE has gone down or up.
    fn restore_changed(&mut self, _: &mut Common) {}

    /// A cartridge has come or gone, or has changed what it asks for. The pages are listed afterwards.
    fn follow_cartridge(&mut self, _: &mut Common) {}
    /// Gives the datasette's motor its power or none, and looks out for its next edge.
    fn follow_datasette(&mut self, _: &mut Common) {}

    /// The lines of the serial bus that the chips pull.
    fn serial_lines(&self, common: &Common) -> Lines;
    /// Makes them pull these, and tells the bus nothing.
    fn put_serial_lines(&mut self, common: &mut Common, lines: Lines);

    fn store(&self, common: &Common, snapshot: &mut Snapshot);
    /// Takes this machine's chunks out of `snapshot`. The chips are woken afterwards.
    fn restore(&mut self, common: &mut Common, snapshot: &mut Snapshot);
}

/// The picture and the sound.
pub(super) trait Output {
    fn clock_hz(&self, common: &Common) -> u32;
    fn cycles_per_frame(&self, common: &Common) -> u64;
    /// The frames finished since power-on, drawn or not.
    fn frame_count(&self, common: &Common) -> u64;
    /// When the next frame is finished, which is after now.
    fn next_frame_at(&self, common: &Common) -> Cycle;

    /// Puts the `VIDEO` trap on the pages whose changes the video chip must know of.
    fn list_video_pages(&self, common: &mut Common);
    /// Wakes the video chip before a change to anything that it sees.
    fn wake_video(&mut self, common: &mut Common);

    /// Changes a byte in a page that has the `VIDEO` trap.
    fn store_video(&mut self, common: &mut Common, address: u16, value: u8) {
        self.wake_video(common);
        common.memory.ram.0[usize::from(address)] = value;
    }

    fn before_colour_write(&mut self, common: &mut Common, _index: u16) {
        self.wake_video(common);
    }

    #[inline]
    fn store_colour(&mut self, common: &mut Common, index: usize, value: u8) {
        let (index, value) = (index % COLOURS, value & 0x0f);
        if common.memory.colour(index) != value {
            self.before_colour_write(common, index as u16);
            common.memory.colours.0[index] = value;
        }
    }

    /// Readies a block in such pages to be written at once, unless it must go byte by byte.
    fn prepare_video_block(&mut self, common: &mut Common, _address: u16, _length: usize) -> bool {
        self.wake_video(common);
        true
    }

    fn set_drawing(&mut self, common: &mut Common, drawing: bool);
    /// Draws the lines that the beam has passed.
    fn draw(&mut self, common: &mut Common);
    /// Makes the picture so far the finished one, as the machine stops for good.
    fn freeze_frame(&mut self, common: &mut Common);
    fn screen(&self) -> &Screen;

    fn set_sample_rate(&mut self, common: &mut Common, rate: Option<u32>);
    fn take_samples(&mut self, common: &mut Common) -> Vec<i16>;

    /// A write to the debug cartridge stops the machine, and the beam with it.
    fn write_debug_cart(&mut self, common: &mut Common, value: u8) {
        if common.debug_cart {
            self.freeze_frame(common);
            common.request_stop(Stop::DebugExit(value));
        }
    }
}
