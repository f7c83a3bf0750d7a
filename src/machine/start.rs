//! Booting, and the moment at which a program starts.

use super::medium::Medium;
use super::observer::Observer;
use super::placed::Placed;
use super::{Machine, Program, Software, Stop, address};
use crate::cpu::Cycle;
use crate::kernal::Debt;
use crate::media::Drive;
use crate::model::Family;

/// Longer than any ROMs take to boot, or to take in a typed line.
const PATIENCE_SECONDS: u64 = 4;

/// A program starts at the same moment on either firmware, so that runs can be compared to the
/// cycle: in this frame, unless it is too long to be loaded by then, ...
const START_FRAME: u64 = 160;
/// ... so many cycles into the frame, ...
const START_CYCLE: Cycle = 0;
/// ... and so long after the jiffy timer was last reloaded.
const START_JIFFY_PHASE: Cycle = 1000;
/// More than the original ROMs take to test the RAM and to take in the commands.
const BOOT_CYCLES: Cycle = 2_400_000;

/// The bit of a CIA's control register that reloads its timer.
const FORCE_LOAD: u8 = 0x10;

impl Machine {
    /// Starts `program` as a person does: by `LOAD"*",8,1` and then, unless it has started itself,
    /// by `RUN`, or `SYS` for machine code. A machine that has run already is reset first.
    ///
    /// It returns at the moment of `RUN`, or before the first instruction of machine code, with an
    /// empty screen, and with [`cycles`](Self::cycles) and `TI` at 0.
    ///
    /// A cartridge is plugged in, and this returns at the reset. From a tape, or from the disk in a
    /// [true drive](Self::use_true_drive), it returns at the `LOAD`, and `RUN` follows by itself.
    ///
    /// BASIC is moved to where this machine's programs start. One that [does not
    /// fit](Program::ensure_fits) is not started, and a [notice](Self::take_notices) says why.
    pub fn start(&mut self, program: &Program) {
        if let Err(error) = program.ensure_fits(self.model()) {
            return self.host.notice(error.to_string());
        }
        if let Some(Medium::Cartridge(cartridge)) = &program.medium {
            if self.plug_in(cartridge) == Ok(false) {
                self.switch_off_and_on();
            }
            return;
        }
        self.undisturbed(|machine| {
            let has_run = machine.cycles() > 0 || machine.keys_left() > 0;
            if has_run || !machine.observer.at_prompt && machine.has_known_roms() {
                machine.reset();
                machine.boot();
            }
            machine.load_from_medium(program);
        });
        self.set_jiffies(0);
        self.begin_counting();
    }

    fn load_from_medium(&mut self, program: &Program) {
        let is_true_drive = self.board().bus().has_true_drive();
        match &program.medium {
            Some(Medium::Tape(tape)) => {
                self.board_mut().insert_tape(Some(tape.clone()));
                self.refresh_observation_points();
                self.load_from_tape(program);
                return self.await_the_start(BOOT_CYCLES);
            }
            Some(Medium::Disk(disk)) if is_true_drive => {
                self.attach_drive(Drive::clone(disk));
                self.load_from_true_drive(&Placed::new(program, self.model()));
                return self.await_the_start(BOOT_CYCLES);
            }
            Some(Medium::Disk(disk)) if self.drive().is_none() => {
                self.attach_drive(Drive::clone(disk))
            }
            _ => {}
        }
        let placed = &Placed::new(program, self.model());
        if self.has_known_roms() {
            self.load_and_run(placed);
            self.await_the_start(BOOT_CYCLES + placed.loading_time());
        } else {
            self.run_blindly(placed);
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
            self.fit_font();
        }
        self.host.system.reset();
    }

    /// Runs to the prompt. ROMs that do not get there by the usual way are not observed any more.
    pub(super) fn boot(&mut self) {
        let end = self.now() + self.patience();
        let ready = self.run(self.patience()) == Stop::Ready;
        if !ready
            && self.board().cartridge().is_none()
            && matches!(self.software, Software::Original)
        {
            self.software = Software::Unrecognised;
            self.feeder.go_blind();
            self.refresh_observation_points();
            self.run_for(end.saturating_sub(self.now()));
        }
        self.begin_counting();
    }

    pub(super) fn patience(&self) -> Cycle {
        PATIENCE_SECONDS * self.pace().second
    }

    /// Holds the processor until the raster and the jiffy timer stand as they do at every start.
    fn await_the_start(&mut self, earliest: Cycle) {
        let frame = self.pace().frame;
        let earliest = earliest.max(self.now() + START_JIFFY_PHASE).div_ceil(frame);
        let mut start = earliest.max(START_FRAME) * frame + START_CYCLE;
        let board = self.board_mut();
        board.idle_until(start - START_JIFFY_PHASE);
        match board.family() {
            Family::C64 => {
                let control = board.peek(address::CIA1_CONTROL_A);
                board.poke(address::CIA1_CONTROL_A, control | FORCE_LOAD);
            }
            Family::Vic20 => {
                let [counter, latch] = address::VIC20_JIFFY_TIMER;
                board.poke(counter, board.peek(latch));
            }
            // Its jiffies come from the retrace, which began when the firmware set the CRTC up.
            Family::Pet => {
                start = board.next_frame_at() + 2 * START_JIFFY_PHASE;
                board.idle_until(start - START_JIFFY_PHASE);
                address::PET_TIMERS
                    .into_iter()
                    .for_each(|timer| board.poke(timer, u8::MAX));
            }
        }
        board.load(board.at(address::JIFFY_ACKNOWLEDGE));
        board.idle_until(start);
    }

    /// Puts the start off, as a person's hand does: the raster, the jiffy timer and the SID's
    /// oscillators, with their noise, run on for `cycles` while the processor is held.
    #[cfg(feature = "player")]
    pub(crate) fn delay_the_start(&mut self, cycles: Cycle) {
        if cycles == 0 {
            return;
        }
        let board = self.board_mut();
        let tune = |board: &mut crate::board::Board, pitch| {
            if board.family() == Family::C64 {
                address::SID_PITCHES
                    .into_iter()
                    .for_each(|register| board.poke(register, pitch));
            }
        };
        tune(board, u8::MAX);
        board.idle_until(board.now() + cycles);
        tune(board, 0);
        board.load(board.at(address::JIFFY_ACKNOWLEDGE));
        self.begin_counting();
    }

    pub(super) fn begin_counting(&mut self) {
        let now = self.now();
        self.board_mut().bus_mut().settle(now);
        self.observer.origin = now;
        self.observer.printed_is_cut = false;
        self.host.printed.clear();
        self.host.keyboard_peeked = false;
        self.idle.restart(now);
        self.restart_profile();
    }
}
