//! Copies of a machine that can be run without anything outside them noticing.

use super::debug::Debugger;
use super::prompt::Typing;
use super::{Frame, Machine};
use crate::serial::DRIVES;

impl Machine {
    /// A copy that draws nothing, makes no sound, writes no file and has none of the user's stops.
    pub(crate) fn rehearsal(&self) -> Self {
        let mut copy = Self {
            host: self.host.clone(),
            software: self.software.clone(),
            font: self.font.clone(),
            observer: self.observer.clone(),
            feeder: self.feeder.clone(),
            idle: self.idle.clone(),
            debugger: self.debugger.clone(),
            profiler: self.profiler.clone(),
            typing: Typing::default(),
            keeps_printed: self.keeps_printed,
            cartridge_saves: None,
            has_unseen_saves: false,
        };
        copy.clear_stops();
        copy.set_drawing(false);
        copy.set_sample_rate(None);
        copy.drives().for_each(|drive| drive.rehearse());
        copy
    }

    /// Becomes `rehearsal`, which is a copy of what this machine once was. What has left the
    /// machine since, for files, the printer or a transcript, is not taken back or sent again.
    pub(crate) fn go_back_to(&mut self, mut rehearsal: Self) {
        rehearsal.clear_stops();
        rehearsal.set_drawing(self.board().is_drawing());
        for number in DRIVES {
            let own = rehearsal.board_mut().bus_mut().drive_mut(number);
            if let (Some(own), Some(real)) = (own, self.drive_numbered(number)) {
                own.take_over_from(real);
            }
        }
        if let (Some(own), Some(real)) = (&mut rehearsal.host.tape, self.tape()) {
            own.take_over_from(real);
        }
        if self.cartridge_saves.is_some() {
            self.keep_saves(true);
            rehearsal.take_saves_from(self);
        }
        rehearsal.host.printed.truncate(self.host.printed.len());
        rehearsal.host.printer = self.host.printer.take();
        rehearsal.host.notices = self.take_notices();
        *self = rehearsal;
    }

    /// The picture that the memory and the video chip would make if they stayed as they are.
    pub(crate) fn still(&self) -> Frame {
        let mut copy = self.rehearsal();
        copy.observer.halted = true;
        copy.next_frame().clone()
    }

    fn clear_stops(&mut self) {
        self.swap_debugger(Debugger::default());
    }
}
