//! Moving the machine on for one turn: in real time, in a hurry, or backwards.

use super::hotkeys::REWIND_KEY;
use super::keyboard::Conditions;
use super::paste::Pasting;
use super::rewind::{Rewinding, picture_of};
use super::{Cursor, Flow, Platform, Player, Target};
use crate::machine::Input;

/// After drawing is switched on, the picture is whole once this many frames have run.
pub const FRAMES_TO_A_PICTURE: u64 = 2;
/// How much faster than it was played the past goes by.
const REWIND_SPEED: u32 = 4;
/// The prompt gets this long to come back from what was typed before a paste.
const SETTLING_FRAMES: u32 = 25;

/// A pause in the music, or a short look at the disk, is no reason to hurry.
const PATIENT_FRAMES: u32 = 40;
/// A frame may end in an interrupt, and not seem to be loading.
const FORGIVEN_FRAMES: u32 = 4;

impl<P: Platform> Player<P> {
    pub(super) fn run(&mut self) {
        self.follow_restarts();
        let is_in_a_hurry = self.is_in_a_hurry();
        self.platform
            .set_audible(self.settings.sound && !is_in_a_hurry);
        if self.flow == Flow::Ended {
            return;
        }
        // Keys typed at a machine that stands still would come as a surprise later.
        let ignores_keys = self.paused || self.rewinding.is_some();
        if ignores_keys {
            self.keyboard.forget_typing();
        }
        if ignores_keys || self.menu.screen().is_some() {
            self.rewind();
            return self.advance(0);
        }
        let period = self.period();
        if self.flow == Flow::Running {
            self.history.keep_up(self.platform.machine(), period);
        }
        if !is_in_a_hurry {
            return self.run_frame();
        }
        self.platform.set_drawing(false);
        while self.flow == Flow::Running
            && self.is_in_a_hurry()
            && self.platform.now() < self.now + period
        {
            self.run_frame();
        }
        self.platform.set_drawing(true);
        (0..FRAMES_TO_A_PICTURE).for_each(|_| self.run_frame());
    }

    pub(super) fn only_loads(&self) -> bool {
        self.loading_frames
            .is_some_and(|frames| frames > PATIENT_FRAMES)
    }

    fn is_in_a_hurry(&mut self) -> bool {
        let is_loading = self.only_loads();
        let machine = self.platform.machine();
        self.warp
            || is_loading
            || matches!(&self.pasting, Some(Pasting::Typing(paste)) if paste.is_being_taken(machine))
    }

    fn run_frame(&mut self) {
        match self.flow {
            Flow::Ended => return,
            // Keys wait for the monitor, or they would come and go unseen.
            Flow::Held => {}
            Flow::Running => {
                self.paste();
                let warp = self.is_in_a_hurry();
                let buffer_full = self.platform.machine().is_key_buffer_full();
                for input in self.keyboard.next_frame(Conditions { buffer_full, warp }) {
                    self.platform.input(input);
                }
            }
        }
        let cycles = self.platform.machine().cycles_left_in_frame();
        self.advance(cycles);
        let only_loads = self.platform.machine().only_loads();
        if let Some(frames) = &mut self.loading_frames {
            *frames = match only_loads {
                true => (*frames + 1).min(PATIENT_FRAMES + FORGIVEN_FRAMES),
                false => frames.saturating_sub(1),
            };
        }
    }

    fn advance(&mut self, cycles: u64) {
        self.flow = self.platform.advance(cycles);
        self.follow_restarts();
    }

    fn follow_restarts(&mut self) {
        if std::mem::replace(&mut self.starts, self.platform.starts()) != self.starts {
            self.pasting = None;
            self.release_the_machines_keys();
        }
    }

    pub(super) fn release_the_machines_keys(&mut self) {
        for input in self.keyboard.start_afresh(self.platform.machine().model()) {
            self.platform.input(input);
        }
    }

    /// Takes a paste one frame further.
    fn paste(&mut self) {
        let machine = self.platform.machine();
        let mut needs_the_keyboard = self.pasting.is_some();
        match &mut self.pasting {
            Some(Pasting::Settling(frames)) if self.keyboard.is_idle() => {
                *frames += 1;
                if machine.is_at_the_prompt() || *frames > SETTLING_FRAMES {
                    let cursor = Cursor::of(machine);
                    self.platform.begin(Target::Clipboard(cursor));
                    self.pasting = Some(Pasting::Reading);
                }
            }
            Some(Pasting::Typing(paste)) if paste.is_over(machine) => self.pasting = None,
            Some(Pasting::Typing(paste)) => {
                let inputs = paste.next_frame(machine);
                needs_the_keyboard = paste.needs_the_keyboard(machine);
                inputs
                    .into_iter()
                    .for_each(|input| self.platform.input(input));
            }
            Some(Pasting::Settling(_) | Pasting::Reading) | None => {}
        }
        self.keyboard.hold_back(needs_the_keyboard);
    }

    /// Drops a paste, and the keys that the machine has yet to take.
    pub(super) fn cancel_typing(&mut self) {
        if self.pasting.take().is_some() {
            self.keyboard.forget_typing();
        }
        if self.platform.machine().keys_left() > 0 {
            self.platform.input(Input::CancelKeys);
        }
    }

    /// Shows the past for as long as the key is held, and then goes on from there.
    fn rewind(&mut self) {
        let step = self.period() * REWIND_SPEED;
        let Some(Rewinding { age, picture }) = &mut self.rewinding else {
            return;
        };
        let shown = picture.as_ref().and(self.history.snapshot(*age));
        if !self.keyboard.holds(&[REWIND_KEY]) {
            let age = *age;
            self.rewinding = None;
            if let Err(error) = self.go_back(age) {
                self.report(format!("{error:#}"));
            }
            return;
        }
        *age = (*age + step).min(self.history.span());
        if let Some(snapshot) = self
            .history
            .snapshot(*age)
            .filter(|&next| shown != Some(next))
        {
            *picture = picture_of(snapshot);
        }
    }
}
