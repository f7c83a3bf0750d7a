//! What is plugged in: the drive, the printer, the debug cartridge and the speaker.

use std::path::Path;

use super::{Error, Machine, SidModel};
use crate::media::Drive;

impl Machine {
    /// Makes a folder, a `.d64` or a `.t64` drive 8. What the machine saves is written there.
    ///
    /// Files that a snapshot had open go on with the new disk.
    pub fn mount(&mut self, path: impl AsRef<Path>) -> Result<(), Error> {
        let path = path.as_ref();
        self.attach_drive(Drive::mount(path).map_err(|error| Error::of(error).in_file(path))?);
        Ok(())
    }

    /// Makes a `.d64` or a `.t64` in memory drive 8. [`disk_image`](Self::disk_image) gives it back.
    ///
    /// Files that a snapshot had open go on with the new disk.
    pub fn insert_disk(&mut self, image: &[u8]) -> Result<(), Error> {
        self.attach_drive(Drive::lent(image).map_err(Error::of)?);
        Ok(())
    }

    /// The `.d64` in drive 8, with every file that has been closed.
    pub fn disk_image(&self) -> Option<&[u8]> {
        self.host.drive.as_ref()?.image()
    }

    /// Takes drive 8 away, after storing the files that were left open for writing.
    pub fn unmount(&mut self) {
        for mut drive in [self.host.drive.take(), self.host.tape.take()]
            .into_iter()
            .flatten()
        {
            drive.close_all();
            self.host.notices.extend(drive.take_notices());
        }
        self.refresh_observation_points();
    }

    pub(crate) fn attach_drive(&mut self, drive: Drive) {
        attach(&mut self.host.drive, drive);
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
        self.host.drive.iter_mut().chain(&mut self.host.tape)
    }
}

pub(super) fn attach(place: &mut Option<Drive>, drive: Drive) {
    match place {
        Some(present) => present.reattach(drive),
        None => *place = Some(drive),
    }
}
