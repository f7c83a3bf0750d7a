//! Booting, and starting a program.

use super::observer::Observer;
use super::program::Entry;
use super::{Machine, Program, Software, Stop, address};
use crate::cpu::Cycle;
use crate::kernal::Debt;
use crate::petscii::control::{CLEAR, RETURN};
use crate::program_text::{Header, LONGEST_TEXT, relinked_len, stored_len};

/// Longer than any ROMs take to boot, or to take in a typed line.
const PATIENCE_SECONDS: u64 = 4;

/// A program starts at the same moment on either firmware, so that runs can be compared to the
/// cycle: in this frame, which leaves the original ROMs time to test the RAM, ...
const START_FRAME: u64 = 160;
/// ... so many cycles into the frame, ...
const START_CYCLE: Cycle = 0;
/// ... and so long after the jiffy timer was last reloaded.
const START_JIFFY_PHASE: Cycle = 1000;

/// The bit of a CIA's control register that reloads its timer.
const FORCE_LOAD: u8 = 0x10;

impl Machine {
    /// Loads `program` and starts it on an empty screen, as `PRINT"{CLR}";:RUN` does, or `SYS` for
    /// machine code. A machine that has run already is reset first.
    ///
    /// It returns at the moment of `RUN`, with [`cycles`](Self::cycles) and `TI` at 0.
    pub fn start(&mut self, program: &Program) {
        self.undisturbed(|machine| machine.type_the_command(program));
        self.install(program);
        self.set_jiffies(0);
        self.begin_counting();
    }

    fn type_the_command(&mut self, program: &Program) {
        if self.cycles() > 0 || !self.observer.at_prompt && self.has_known_roms() {
            self.reset();
            self.boot();
        }
        let statement = match program.entry {
            Entry::Basic { .. } => "RUN".to_owned(),
            Entry::Code(address) => format!("SYS{address}"),
        };
        // Other ROMs may have no quote mode.
        let clear = match self.has_known_roms() {
            true => [b"PRINT\"", &[CLEAR][..], b"\";:"].concat(),
            false => vec![CLEAR],
        };
        self.type_petscii(&[&clear, statement.as_bytes()].concat());
        self.type_petscii(&[RETURN]);
        if self.has_known_roms() {
            self.run_to(match program.entry {
                Entry::Basic { .. } => address::RUN,
                Entry::Code(address) => address,
            });
            self.await_the_start();
        } else {
            // There is no telling when RUN begins, so the program goes in along with RETURN.
            while self.keys_left() > 0 && self.cycles() < self.patience() {
                self.run_for(self.cycles_per_frame());
            }
        }
    }

    /// Presses the reset button. Memory stays as it is, and queued keys are dropped.
    pub fn reset(&mut self) {
        let now = self.now();
        self.feeder.cancel(now);
        self.observer = Observer {
            origin: self.observer.origin,
            ..Observer::default()
        };
        self.host.debt = Debt::default();
        if let Software::BuiltIn(firmware) = &mut self.software {
            firmware.reset(&mut self.host);
        }
        self.host.system.reset();
    }

    /// Runs to the prompt. ROMs that do not get there by the usual way are not observed any more.
    pub(super) fn boot(&mut self) {
        let end = self.now() + self.patience();
        let ready = self.run(self.patience()) == Stop::Ready;
        if !ready && matches!(self.software, Software::Original) {
            self.software = Software::Unrecognised;
            self.feeder.go_blind();
            self.refresh_observation_points();
            self.run_for(end.saturating_sub(self.now()));
        }
        self.begin_counting();
    }

    fn patience(&self) -> Cycle {
        PATIENCE_SECONDS * u64::from(self.standard().clock_hz())
    }

    /// Runs until the typed line has led to `pc`.
    fn run_to(&mut self, pc: u16) {
        self.set_breakpoint(address::LINE_ENTERED, true);
        self.run(self.patience());
        self.set_breakpoint(address::LINE_ENTERED, false);
        self.set_breakpoint(pc, true);
        self.run(self.patience());
        self.set_breakpoint(pc, false);
    }

    /// Holds the processor until the raster and the jiffy timer stand as they do at every start.
    fn await_the_start(&mut self) {
        let frame = self.cycles_per_frame();
        let earliest = (self.now() + START_JIFFY_PHASE).div_ceil(frame);
        let start = earliest.max(START_FRAME) * frame + START_CYCLE;
        let board = self.board_mut();
        board.idle_until(start - START_JIFFY_PHASE);
        let control = board.peek(address::CIA1_CONTROL_A);
        board.poke(address::CIA1_CONTROL_A, control | FORCE_LOAD);
        board.load(address::CIA1_INTERRUPTS);
        board.idle_until(start);
    }

    /// Leaves memory as `LOAD` would.
    fn install(&mut self, program: &Program) {
        for segment in &program.segments {
            self.store(segment.address, &segment.bytes);
        }
        self.store(address::END_POINTER, &program.end().to_le_bytes());
        if let Entry::Basic { text: Some(start) } = program.entry {
            self.store(start - 1, &[0]);
            self.store(address::PROGRAM_START, &start.to_le_bytes());
            self.store(address::PROGRAM_END, &program.end().to_le_bytes());
            self.link_lines(start);
        }
        if let (None, Some(disk)) = (&self.host.drive, &program.disk) {
            self.attach_drive(disk.clone());
        }
    }

    /// LINKPRG: works out each line's link to the next from its closing zero.
    fn link_lines(&mut self, mut line: u16) {
        while let Some((&header, rest)) = self.ram()[usize::from(line)..].split_first_chunk()
            && Header::parse(header).is_some()
            && let Some(len) = relinked_len(rest).filter(|&len| len <= LONGEST_TEXT)
            && let Some(next) = line.checked_add(stored_len(len) as u16)
        {
            self.store(line, &next.to_le_bytes());
            line = next;
        }
    }

    fn begin_counting(&mut self) {
        let now = self.now();
        self.observer.origin = now;
        self.observer.printed_is_cut = false;
        self.host.printed.clear();
        self.host.keyboard_peeked = false;
        self.idle.restart(now);
        if self.profiler.is_some() {
            self.start_profile();
        }
    }
}
