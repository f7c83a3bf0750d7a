//! What is plugged in: the drives, the datasette, the printer, the debug cartridge and the speaker.

use std::path::Path;

use super::medium::{ensure_has_datasette, mounted};
use super::{Error, ErrorKind, Machine, SidModel};
use crate::media::{Drive, Tap, archive};
use crate::serial::{DRIVES, FIRST_DRIVE};

impl Machine {
    /// Makes a folder or an image drive 8: a `.d64`, `.g64`, `.d71`, `.d81` or `.t64`. What the machine
    /// saves is written there, unless the image is inside a `.zip` or a `.gz`.
    ///
    /// Files that a snapshot had open go on with the new disk.
    pub fn mount(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        self.mount_as(FIRST_DRIVE, path)
    }

    /// The same for any of the drives 8 to 11.
    pub fn mount_as(&mut self, drive: u8, path: impl AsRef<Path>) -> Result<(), Error> {
        if !DRIVES.contains(&drive) {
            let cause = format_args!("there is no drive {drive}, only 8 to 11");
            return Err(Error::new(ErrorKind::Unsupported, cause));
        }
        self.attach_drive_as(drive, mounted(path.as_ref())?);
        Ok(())
    }

    /// Makes an image in memory drive 8. [`disk_image`](Self::disk_image) gives it back.
    ///
    /// Files that a snapshot had open go on with the new disk.
    pub fn insert_disk(&mut self, image: &[u8]) -> Result<(), Error> {
        self.attach_drive(Drive::lent(image).map_err(Error::of)?);
        Ok(())
    }

    /// The image of the disk in drive 8, with every file that has been closed. What code in the drive
    /// writes is there a second later.
    pub fn disk_image(&self) -> Option<&[u8]> {
        self.drive()?.image()
    }

    /// Takes the drives away, after storing the files that were left open for writing, and a
    /// cartridge's saves.
    pub fn unmount(&mut self) {
        self.keep_saves(true);
        let board = &mut self.host.system.board;
        let drives = DRIVES.filter_map(|number| board.bus_mut().detach(number));
        for mut drive in drives.chain(self.host.tape.take()) {
            drive.close_all();
            self.host.notices.extend(drive.take_notices());
        }
        self.refresh_observation_points();
    }

    /// Keeps drive 8 on its own processor from now on, at a 1541's pace, even with no disk. Without
    /// this, that runs only when a program needs it.
    pub fn use_true_drive(&mut self) {
        let now = self.now();
        self.board_mut().bus_mut().make_true_drive(now);
        self.refresh_observation_points();
    }

    /// Puts a `.tap` in the datasette, rewound. PLAY goes down when the KERNAL asks for it.
    ///
    /// If that tape is in already, as after a snapshot, it stays where it is.
    pub fn insert_tape(&mut self, image: &[u8]) -> Result<(), Error> {
        let found = archive::unpack(image.into(), Path::new("")).map_err(Error::of)?;
        self.put_in_datasette(Tap::parse(&found.bytes).map_err(Error::of)?)
    }

    pub(super) fn put_in_datasette(&mut self, tape: Tap) -> Result<(), Error> {
        ensure_has_datasette(self.model())?;
        if self.board().datasette().tape() != Some(&tape) {
            self.board_mut().insert_tape(Some(tape));
        }
        self.refresh_observation_points();
        Ok(())
    }

    pub(crate) fn drive(&self) -> Option<&Drive> {
        self.board().bus().drive(FIRST_DRIVE)
    }

    pub(crate) fn attach_drive(&mut self, drive: Drive) {
        self.attach_drive_as(FIRST_DRIVE, drive);
    }

    pub(crate) fn attach_drive_as(&mut self, number: u8, drive: Drive) {
        let now = self.now();
        self.board_mut().bus_mut().attach(number, drive, now);
        self.refresh_observation_points();
    }

    /// With the debug cartridge plugged in, a write to $D7FF stops a run as
    /// [`Stop::DebugExit`](super::Stop::DebugExit). A VIC-20 has it at $910F, and a PET at $8BFF.
    pub fn set_debug_cart(&mut self, plugged_in: bool) {
        self.board_mut().set_debug_cart(plugged_in);
    }

    /// Which sound chip the machine has. It starts with a 6581.
    pub fn sid_model(&self) -> SidModel {
        self.board().sid_model()
    }

    /// Changes the sound chip, keeping its registers. The model outlasts a reset, and snapshots hold it.
    pub fn set_sid_model(&mut self, model: SidModel) {
        self.board_mut().set_sid_model(model);
    }

    /// Starts making sound at this many samples a second, or stops. It starts off.
    pub fn set_sample_rate(&mut self, rate: Option<u32>) {
        self.board_mut().set_sample_rate(rate);
    }

    /// The mono samples made since the last call. They pile up until they are taken.
    pub fn take_samples(&mut self) -> Vec<i16> {
        self.board_mut().take_samples()
    }

    /// The messages for the user since the last call: why the processor halted, why a file could not
    /// be saved, and the like.
    pub fn take_notices(&mut self) -> Vec<String> {
        let mut notices = std::mem::take(&mut self.host.notices);
        for drive in self.drives() {
            notices.extend(drive.take_notices());
        }
        notices
    }

    pub(super) fn drives(&mut self) -> impl Iterator<Item = &mut Drive> {
        self.host
            .system
            .board
            .bus_mut()
            .drives()
            .chain(&mut self.host.tape)
    }
}
