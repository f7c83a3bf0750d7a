//! What a person types to start a program. The firmware really carries it out, so memory is left as
//! it would be, and a file that lies over the stack or a vector takes over in its own way.

use super::placed::{Entry, Placed};
use super::{Machine, Stop, address};
use crate::cpu::Cycle;
use crate::media::{Drive, Prg};
use crate::model::Address;
use crate::petscii::control::{CLEAR, RETURN};
use crate::program_text::{Header, LONGEST_TEXT, relinked_len, stored_len};
use crate::serial::FIRST_DRIVE;

/// Before RUN is typed, an interrupt gets this long to come by a vector that was loaded.
const PAUSE_FRAMES: u64 = 2;
/// Code that keeps the prompt away for longer than this has taken over.
const HOOK_CYCLES: Cycle = 500_000;

/// What has come of a LOAD.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Ready,
    /// The program is about to run, perhaps before all of it is in.
    TakenOver,
    /// STOP is down, or the ROMs have a LOAD of their own, or hang in linking what is not BASIC.
    Failed,
}

impl Machine {
    /// Goes from the prompt to the moment at which `program` starts.
    pub(super) fn load_and_run(&mut self, program: &Placed) {
        match self.load(program) {
            Outcome::Ready => self.note_the_extent(program),
            Outcome::TakenOver => return self.complete(program),
            Outcome::Failed => {
                self.reset();
                self.boot();
                self.install(program);
            }
        }
        self.enter(program);
        match program.entry {
            Entry::Basic { .. } => self.complete(program),
            // Typing, linking and NEW have all written to memory, which is the code's alone.
            Entry::Code(_) => self.store_all(&program.segments),
        }
    }

    /// For ROMs that cannot be observed, and so have no drive.
    pub(super) fn run_blindly(&mut self, program: &Placed) {
        self.type_line(&program.entry.command());
        // There is no telling when RUN begins, so the program goes in along with RETURN.
        while self.keys_left() > 0 && self.cycles() < self.patience() {
            self.run_for(self.pace().frame);
        }
        self.install(program);
    }

    /// Has drive 8 send the file, whatever it holds. With no drive, one is there for so long.
    fn load(&mut self, program: &Placed) -> Outcome {
        let Some(file) = program.file() else {
            self.store(address::DEVICE, &[FIRST_DRIVE]);
            return Outcome::Ready;
        };
        if let Entry::Basic { text: Some(start) } = program.entry {
            self.store(address::PROGRAM_START, &start.to_le_bytes());
        }
        let had_drive = self.drive().is_some();
        if !had_drive {
            self.attach_drive(Drive::empty());
        }
        self.offer(Some(&file));

        self.type_line(&program.load_command());
        let outcome = if !self.run_to(address::LOAD_LOOP) {
            Outcome::Failed
        } else if file.address < address::SYSTEM_END {
            self.load_over_the_system(program, &file)
        } else if self.run(self.patience() + program.loading_time()) == Stop::Ready
            && self.error().is_none()
        {
            Outcome::Ready
        } else {
            Outcome::Failed
        };

        self.offer(None);
        let is_needed =
            outcome == Outcome::TakenOver && self.drive().is_some_and(Drive::is_loading);
        if !had_drive && !is_needed {
            self.board_mut().bus_mut().detach(FIRST_DRIVE);
        }
        self.refresh_observation_points();
        if program.is_typed_in {
            self.store(address::STATUS, &[0]);
        }
        outcome
    }

    fn offer(&mut self, file: Option<&Prg>) {
        if let Some(drive) = self.board_mut().bus_mut().drive_mut(FIRST_DRIVE) {
            drive.offer(file);
        }
    }

    /// Goes on with a LOAD until the prompt is back, or anything else gets the processor.
    fn load_over_the_system(&mut self, program: &Placed, file: &Prg) -> Outcome {
        self.clear_the_screen();
        // These last until the start is over, since a wedge takes over only when RUN is typed.
        self.stop_within(file, true);
        if self.comes_to_the_prompt(self.patience() + program.loading_time()) {
            return Outcome::Ready;
        }
        if matches!(program.entry, Entry::Basic { text: Some(_) }) && self.is_only_hooked(program) {
            self.stop_within(file, false);
            self.comes_to_the_prompt(self.patience() + program.loading_time());
            return Outcome::Ready;
        }
        Outcome::TakenOver
    }

    fn stop_within(&mut self, file: &Prg, stop: bool) {
        for pc in (file.address..=u16::MAX).take(file.bytes.len()) {
            self.set_breakpoint(pc, stop && self.board().is_ram(pc));
        }
    }

    /// Whether BASIC waits within `cycles`, and goes on waiting, without having been given a line.
    fn comes_to_the_prompt(&mut self, cycles: Cycle) -> bool {
        let basic = [address::LINE_ENTERED, address::STATEMENT].map(|place| self.at(place));
        basic.iter().for_each(|&pc| self.set_breakpoint(pc, true));
        let is_there = self.run(cycles) == Stop::Ready
            && self.run_for(PAUSE_FRAMES * self.pace().frame) == Stop::Limit;
        basic.iter().for_each(|&pc| self.set_breakpoint(pc, false));
        is_there
    }

    /// Tries on a copy whether the code that is about to run will leave the drive alone and let the
    /// prompt come, as an extension does. Then the BASIC program that came with it needs its RUN.
    fn is_only_hooked(&self, program: &Placed) -> bool {
        let is_in_the_file = self.board().is_ram(self.registers().pc);
        is_in_the_file
            && Self::from_snapshot(&self.snapshot()).is_ok_and(|mut copy| {
                copy.set_debug_cart(true);
                copy.comes_to_the_prompt(HOOK_CYCLES + program.loading_time())
                    && !copy.drives().any(|drive| drive.is_used())
            })
    }

    /// Types RUN or SYS, and runs until that, or a wedge, leads to the program.
    fn enter(&mut self, program: &Placed) {
        if let Entry::Code(_) = program.entry {
            // LOAD has put BASIC's variables after the code, where there may be no room for any.
            self.type_line(b"NEW");
            self.run(self.patience());
        }
        self.type_line(&program.entry.command());
        if self.run_to(address::LINE_ENTERED) {
            self.clear_the_screen();
            self.run_to(match program.entry {
                Entry::Basic { .. } => self.at(address::RUN),
                Entry::Code(address) => address,
            });
        }
    }

    /// On a cleared screen, since a file may have filled it.
    pub(super) fn type_line(&mut self, line: &[u8]) {
        self.type_petscii(&[&[CLEAR], line, &[RETURN]].concat());
    }

    /// Returns false if the run has stopped elsewhere.
    pub(super) fn run_to(&mut self, place: impl Address) -> bool {
        let pc = self.at(place);
        self.set_breakpoint(pc, true);
        let stop = self.run(self.patience());
        self.set_breakpoint(pc, false);
        stop == Stop::Breakpoint(pc)
    }

    /// Calls the editor between two instructions.
    fn clear_the_screen(&mut self) {
        let registers = self.registers();
        self.host.jsr(address::CLEAR_SCREEN, registers.pc);
        if self.run_to(registers.pc) {
            self.set_registers(registers);
        }
    }

    /// Puts back what was loaded onto the screen and then printed over, and adds what LOAD left out.
    fn complete(&mut self, program: &Placed) {
        let loaded = self.host.word(address::END_POINTER);
        let screen = address::screen(self.model());
        let shown = screen.start..screen.end.min(loaded);
        for segment in &program.segments {
            let bytes = (segment.address..shown.end).zip(&segment.bytes);
            for (at, &byte) in bytes.filter(|(at, _)| shown.contains(at)) {
                self.store(at, &[byte]);
            }
        }
        self.store_all(&program.beyond_the_file());
    }

    fn store_all(&mut self, segments: &[Prg]) {
        for segment in segments {
            self.store(segment.address, &segment.bytes);
        }
    }

    /// Sets the pointers for all of `program`, of which the file may be only a part.
    fn note_the_extent(&mut self, program: &Placed) {
        self.store(address::END_POINTER, &program.end().to_le_bytes());
        if let Entry::Basic { text: Some(start) } = program.entry {
            self.store(start - 1, &[0]);
            self.store(address::PROGRAM_START, &start.to_le_bytes());
            self.store(address::PROGRAM_END, &program.end().to_le_bytes());
        }
    }

    /// Stands in for a LOAD that cannot be done.
    fn install(&mut self, program: &Placed) {
        self.store(address::DEVICE, &[FIRST_DRIVE]);
        self.store_all(&program.segments);
        self.note_the_extent(program);
        if let Entry::Basic { text: Some(start) } = program.entry {
            self.link_lines(start);
        }
    }

    /// LINKPRG: works out each line's link to the next from its closing zero.
    pub(super) fn link_lines(&mut self, mut line: u16) {
        while let Some((&header, rest)) = self.ram()[usize::from(line)..].split_first_chunk()
            && Header::parse(header).is_some()
            && let Some(len) = relinked_len(rest).filter(|&len| len <= LONGEST_TEXT)
            && let Some(next) = line.checked_add(stored_len(len) as u16)
        {
            self.store(line, &next.to_le_bytes());
            line = next;
        }
    }
}
