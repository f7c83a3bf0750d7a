//! What our own front ends may do to a machine, beyond what the library offers.

#[cfg(feature = "cli")]
use std::path::Path;

use super::devices::attach;
use super::{ControlPort, Joystick, Key, Machine, address};
use crate::media::Drive;
use crate::petscii::Position;

/// Anything that a player can do to the machine. A run can be replayed from these and their cycles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    Press(Key),
    Release(Key),
    /// A key by its place in the machine's own matrix, and whether it is down.
    Matrix(Position, bool),
    ReleaseAll,
    Restore(bool),
    Joystick(ControlPort, Joystick),
    Type(Vec<u8>),
    CancelKeys,
    /// Puts a line in the BASIC program, past the editor: its number, and its tokens.
    StoreLine(u16, Vec<u8>),
    Reset,
}

impl Machine {
    pub(crate) fn apply(&mut self, input: &Input) {
        let now = self.now();
        match *input {
            Input::Press(key) => self.press(key),
            Input::Release(key) => self.release(key),
            Input::Matrix(position, down) => self.board_mut().set_key(position, down),
            Input::ReleaseAll => self.board_mut().release_all(),
            Input::Restore(down) => self.set_restore(down),
            Input::Joystick(port, joystick) => self.set_joystick(port, joystick),
            Input::Type(ref codes) => self.type_petscii(codes),
            Input::CancelKeys => self.feeder.cancel(now),
            Input::StoreLine(number, ref text) => self.store_line(number, text),
            Input::Reset => self.reset(),
        }
    }

    /// Moves the disks of `old` into this machine's drives, which keep their open files.
    pub(crate) fn take_disks_from(&mut self, old: &mut Self) {
        old.close_files();
        self.host.notices.extend(old.take_notices());
        if let Some(drive) = old.host.drive.take() {
            self.attach_drive(drive);
        }
        if let Some(tape) = old.host.tape.take() {
            self.attach_tape(tape);
        }
    }

    /// Stores the files that were left open for writing.
    pub(crate) fn close_files(&mut self) {
        self.drives().for_each(Drive::close_all);
    }

    /// The same, leaving open what is only read.
    pub(crate) fn close_written(&mut self) {
        self.drives().for_each(Drive::close_written);
    }

    pub(crate) fn drive(&self) -> Option<&Drive> {
        self.host.drive.as_ref()
    }

    pub(crate) fn tape(&self) -> Option<&Drive> {
        self.host.tape.as_ref()
    }

    /// Makes a drive answer tape commands.
    pub(crate) fn attach_tape(&mut self, drive: Drive) {
        attach(&mut self.host.tape, drive);
        self.refresh_observation_points();
    }

    pub(crate) fn is_key_buffer_full(&self) -> bool {
        self.host.byte(address::KEY_BUFFER_LEN)
            >= self.host.byte(self.host.setting(address::KEY_BUFFER_LIMIT))
    }

    pub(crate) fn take_printed(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.host.printed)
    }
}

/// For the command alone.
#[cfg(feature = "cli")]
impl Machine {
    /// Swaps the disk in drive 8 for the image or folder at `path`, or else for the tape's folder.
    pub(crate) fn change_disk(&mut self, path: Option<&Path>) -> Result<(), super::Error> {
        let new = match path {
            Some(path) => {
                Drive::mount(path).map_err(|error| super::Error::of(error).in_file(path))?
            }
            None => self.host.tape.clone().unwrap_or_else(Drive::empty),
        };
        self.host.drive.iter_mut().for_each(Drive::close_written);
        self.attach_drive(new);
        Ok(())
    }

    pub(crate) fn has_disk(&self) -> bool {
        self.host.drive.as_ref().is_some_and(Drive::has_disk)
    }

    pub(crate) fn attach_printer(&mut self, attached: bool) {
        self.host.printer = attached.then(|| self.take_printout());
        self.refresh_observation_points();
    }

    /// The PETSCII that the printer has received since the last call.
    pub(crate) fn take_printout(&mut self) -> Vec<u8> {
        self.host
            .printer
            .as_mut()
            .map(std::mem::take)
            .unwrap_or_default()
    }

    /// Whether [`frame`](Self::frame) is sure to be the latest one.
    pub(crate) fn has_drawn_a_frame(&self) -> bool {
        self.board().has_drawn_a_frame()
    }

    pub(crate) fn is_halted(&self) -> bool {
        self.observer.halted
    }

    pub(crate) fn keep_printed(&mut self, keep: bool) {
        self.keeps_printed = keep;
    }
}
