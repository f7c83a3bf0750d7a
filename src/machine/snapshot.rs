//! The whole machine as bytes. The module `snapshot` has the format.

use std::sync::Arc;

use super::address::KERNAL_ROM;
use super::observer::Observer;
use super::{BasicError, Error, Machine, Software};
use crate::board::Roms;
use crate::firmware::Firmware;
use crate::kernal::Host;
use crate::listing::printable;
use crate::model::Family;
use crate::snapshot::chunks::{firmware, run};
use crate::snapshot::ranges::Bytes;
use crate::snapshot::{self, Mirror, Snapshot};

/// What the chunk `roms` has of BASIC, and from [`KERNAL_ROM`] on.
const ROM_LEN: usize = 0x2000;
/// A PET's BASIC starts here, with the part that has a chunk of its own.
const PET_ROM: u16 = 0xB000;

/// Where the last [`ROM_LEN`] bytes of BASIC start.
fn basic_rom(family: Family) -> u16 {
    match family {
        Family::C64 => 0xA000,
        Family::Vic20 | Family::Pet => 0xC000,
    }
}

impl Machine {
    /// The state of the machine, from which [`from_snapshot`](Self::from_snapshot) goes on as if it had
    /// never stopped, in this release or any later one.
    ///
    /// It includes queued keys, what was printed, ROM images that were given and the disks, tape and cartridge, but
    /// no path on the host, and no breakpoints.
    pub fn snapshot(&self) -> Vec<u8> {
        self.stored().to_bytes()
    }

    /// The same for one who will put the present disks back, and keeps many.
    #[cfg(feature = "player")]
    pub(crate) fn snapshot_without_disks(&self) -> Vec<u8> {
        let mut snapshot = self.stored();
        let absent = |drive: &mut snapshot::chunks::drive::Drive| {
            drive.medium = snapshot::chunks::drive::Medium::Absent
        };
        snapshot.tape.iter_mut().for_each(absent);
        for (drive, inside) in snapshot.drives() {
            drive.iter_mut().for_each(absent);
            inside.iter_mut().for_each(|inside| inside.tracks.0.clear());
        }
        snapshot.to_bytes()
    }

    fn stored(&self) -> Snapshot {
        let mut snapshot = Snapshot {
            run: Some(self.stored_run()),
            keys: Some(self.feeder.stored()),
            idle: Some(self.idle.stored()),
            autostart: (self.observer.after_loading.stored()).map(|keys| run::Autostart { keys }),
            font: (self.font.as_deref()).map(|font| firmware::Font {
                chargen: font.stored(),
            }),
            ..self.host.stored()
        };
        match &self.software {
            Software::BuiltIn(firmware) => firmware.store(&mut snapshot),
            Software::Original | Software::Unrecognised => self.store_roms(&mut snapshot),
        }
        snapshot
    }

    /// The machine that made [`snapshot`](Self::snapshot).
    ///
    /// Its drive holds a copy of the image that was mounted, in memory. To write to the host again, or
    /// to get a folder back, [`mount`](Self::mount) it.
    pub fn from_snapshot(bytes: &[u8]) -> Result<Self, Error> {
        let machine = Snapshot::from_bytes(bytes).and_then(Self::restored);
        machine.map_err(Error::of)
    }

    fn restored(mut snapshot: Snapshot) -> Result<Self, snapshot::Error> {
        let (software, roms) = match snapshot.roms.take() {
            Some(roms) => restored_roms(roms, &mut snapshot),
            None => Software::built_in(Firmware::restored(&mut snapshot)?),
        };
        let mut host = Host::restored(&mut snapshot, roms)?;
        if let Software::BuiltIn(firmware) = &software {
            firmware.show_places(&mut host);
        }
        let font = snapshot.font.map(|font| Mirror::restored(font.chargen));
        let mut machine = Self::assemble(host, software, font.map(Arc::new));
        if let Some(run) = snapshot.run {
            machine.restore_run(run);
        }
        machine.observer.after_loading = snapshot.autostart.map(|autostart| autostart.keys.0);
        if let Some(keys) = snapshot.keys {
            machine.feeder.restore(keys)?;
        }
        if let Some(idle) = snapshot.idle {
            machine.idle.restore(idle);
        }
        if !machine.has_known_roms() {
            machine.feeder.go_blind();
        }
        Ok(machine)
    }

    fn store_roms(&self, snapshot: &mut Snapshot) {
        let (roms, family) = (self.board().roms(), self.family());
        snapshot.roms = Some(firmware::Roms {
            basic: Bytes(roms.from(basic_rom(family))[..ROM_LEN].to_vec()),
            kernal: Bytes(roms.from(KERNAL_ROM).to_vec()),
            chargen: roms.chargen.stored(),
            is_observable: self.has_known_roms(),
        });
        snapshot.pet_rom = (family == Family::Pet).then(|| firmware::PetRom {
            basic: Bytes(roms.from(PET_ROM)[..usize::from(basic_rom(family) - PET_ROM)].to_vec()),
        });
    }

    fn stored_run(&self) -> run::Run {
        let Self { host, observer, .. } = self;
        run::Run {
            origin: observer.origin.stored(),
            error: observer.error.stored(),
            at_prompt: observer.at_prompt,
            stopped_in_editor: observer.stopped_in_editor,
            halted: observer.halted,
            is_observed: host.system.has_stopped_here() && self.observes(host.system.cpu.pc),
            printed: host.printed.stored(),
            printed_is_cut: observer.printed_is_cut,
            keyboard_peeked: host.keyboard_peeked,
            notices: host.notices.stored(),
        }
    }

    fn restore_run(&mut self, run: run::Run) {
        self.observer = Observer {
            origin: Mirror::restored(run.origin),
            error: Mirror::restored(run.error),
            at_prompt: run.at_prompt,
            stopped_in_editor: run.stopped_in_editor,
            halted: run.halted,
            printed_is_cut: run.printed_is_cut,
            after_loading: None,
        };
        if run.is_observed {
            self.host.system.note_stop_here();
        }
        self.host.printed = Mirror::restored(run.printed);
        self.host.keyboard_peeked = run.keyboard_peeked;
        for notice in run.notices.0 {
            self.host.notice(printable(&notice));
        }
    }
}

fn restored_roms(stored: firmware::Roms, snapshot: &mut Snapshot) -> (Software, Arc<Roms>) {
    let start = (snapshot.pet_rom.take()).map_or(Vec::new(), |start| start.basic.0);
    let images = [
        (PET_ROM, &start[..]),
        (basic_rom(snapshot.model.family()), &stored.basic.0),
        (KERNAL_ROM, &stored.kernal.0),
    ];
    let roms = Arc::new(Roms::new(&images, &stored.chargen.0));
    match stored.is_observable {
        true => (Software::Original, roms),
        false => (Software::Unrecognised, roms),
    }
}

impl Mirror<run::BasicError> for BasicError {
    fn stored(&self) -> run::BasicError {
        run::BasicError {
            message: self.message.clone(),
            line: self.line,
        }
    }

    fn restored(stored: run::BasicError) -> Self {
        Self {
            message: printable(&stored.message),
            line: stored.line,
        }
    }
}
