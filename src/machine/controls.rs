//! What our own front ends may do to a machine, beyond what the library offers.

#[cfg(feature = "cli")]
use std::path::Path;

#[cfg(feature = "cli")]
use super::Error;
use super::{ControlPort, Joystick, Key, Machine, TapeKey, address};
use crate::media::Drive;
#[cfg(feature = "cli")]
use crate::media::Mounted;
use crate::petscii::Position;
use crate::serial::{DRIVES, FIRST_DRIVE};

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
    Tape(TapeKey),
    TrueDrive,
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
            Input::TrueDrive => self.use_true_drive(),
            Input::Tape(key) => self.board_mut().press_tape_key(key),
        }
    }

    /// Moves the disks of `old` into this machine's drives, which keep their open files.
    pub(crate) fn take_disks_from(&mut self, old: &mut Self) {
        old.close_files();
        self.host.notices.extend(old.take_notices());
        self.take_saves_from(old);
        for number in DRIVES {
            if let Some(drive) = old.board_mut().bus_mut().detach(number) {
                self.attach_drive_as(number, drive);
            }
        }
        if let Some(tape) = old.host.tape.take() {
            self.attach_tape(tape);
        }
    }

    /// Stores the files that were left open for writing, and a cartridge's saves.
    pub(crate) fn close_files(&mut self) {
        self.keep_saves(true);
        self.drives().for_each(Drive::close_all);
    }

    /// The same, leaving open what is only read.
    pub(crate) fn close_written(&mut self) {
        self.keep_saves(true);
        self.drives().for_each(Drive::close_written);
    }

    /// Gives one of the drives another disk, after storing what was being written to the last.
    pub(crate) fn swap_disk(&mut self, number: u8, new: Drive) {
        (self.board_mut().bus_mut().drive_mut(number).into_iter()).for_each(Drive::close_written);
        self.attach_drive_as(number, new);
    }

    pub(crate) fn drive_numbered(&self, number: u8) -> Option<&Drive> {
        self.board().bus().drive(number)
    }

    pub(crate) fn has_true_drive(&self) -> bool {
        self.board().bus().has_true_drive()
    }

    /// Whether drive 8's light is on.
    pub(crate) fn is_drive_lit(&self) -> bool {
        self.board()
            .bus()
            .unit(FIRST_DRIVE)
            .is_some_and(|unit| unit.is_lit(self.now()))
    }

    /// How much of the datasette's tape has passed, and whether PLAY is down.
    pub(crate) fn tape_counter(&self) -> Option<(usize, bool)> {
        let datasette = self.board().datasette();
        Some((datasette.percent()?, datasette.is_playing()))
    }

    pub(crate) fn tape(&self) -> Option<&Drive> {
        self.host.tape.as_ref()
    }

    /// Makes a drive answer tape commands.
    pub(crate) fn attach_tape(&mut self, drive: Drive) {
        match &mut self.host.tape {
            Some(present) => _ = present.reattach(drive),
            None => self.host.tape = Some(drive),
        }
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
    /// Swaps the disk in a drive for the image or folder at `path`, or else for the tape's folder.
    /// A `.tap` goes in the datasette.
    pub(crate) fn change_disk(&mut self, number: u8, path: Option<&Path>) -> Result<(), Error> {
        let Some(path) = path else {
            self.swap_disk(number, self.host.tape.clone().unwrap_or_else(Drive::empty));
            return Ok(());
        };
        self.mount_with(path, |machine, drive| machine.swap_disk(number, drive))
    }

    /// Puts the `.tap` at `path` in the datasette, or lets any other image or a folder stand in for it.
    pub(crate) fn mount_tape(&mut self, path: &Path) -> Result<(), Error> {
        self.mount_with(path, Self::attach_tape)
    }

    fn mount_with(
        &mut self,
        path: &Path,
        take: impl FnOnce(&mut Self, Drive),
    ) -> Result<(), Error> {
        let about = |error: Error| error.in_file(path);
        match Mounted::at(path).map_err(Error::of).map_err(about)? {
            Mounted::Tape(tape) => self.put_in_datasette(tape).map_err(about)?,
            Mounted::Drive(drive) => take(self, *drive),
        }
        Ok(())
    }

    pub(crate) fn has_disk(&self) -> bool {
        self.drive().is_some_and(Drive::has_disk)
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
