//! A machine for a front end that has no file system: its disks are images in memory.

use std::collections::BTreeMap;

use anyhow::{Context, Result, ensure};

use crate::listing;
use crate::machine::{Edit, File, FileKind, Input, Machine, Moment, Program, SidModel, Standard};
use crate::media::{Drive, Format};
use crate::model::Model;
use crate::serial::FIRST_DRIVE;

/// What is printed beyond this is not kept.
const MOST_PRINTED: usize = 4 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Disk {
    pub name: String,
    pub image: Vec<u8>,
}

/// What a run begins with. It has been checked, so that starting it ends no other run in vain.
pub enum Start {
    Prompt(Model),
    /// With the name of its file.
    Program(Box<Program>, Model, String),
    Snapshot(Vec<u8>),
}

impl Start {
    /// From any file but a listing. `program` picks one from a disk. With no `model`, it gets the one that it seems meant for.
    /// One that `is_typed_in` was a listing before it was a `.prg`.
    pub fn of(
        file: File,
        program: Option<&str>,
        model: Option<Model>,
        is_typed_in: bool,
    ) -> Result<Self> {
        let name = || file.name.display().to_string();
        let kind = file.kind()?;
        if kind == FileKind::Snapshot {
            Machine::from_snapshot(file.bytes).with_context(name)?;
            return Ok(Self::Snapshot(file.bytes.into()));
        }
        ensure!(kind != FileKind::Listing, "{}: this is no program", name());
        let read = file.program(|| {
            let prg = file.binary(program)?;
            listing::ensure_whole(&prg, &name())?;
            anyhow::Ok(prg)
        })?;
        let model = model.unwrap_or_else(|| read.likely_model());
        read.ensure_fits(model).with_context(name)?;
        let read = if is_typed_in { read.typed_in() } else { read };
        Ok(Self::Program(Box::new(read.named(program)), model, name()))
    }

    /// Follows what has been written, if that is its cartridge.
    pub fn follow(&mut self, written: &Disk) {
        if let Self::Program(program, _, name) = self
            && let Some(cartridge) = program.cartridge_mut().filter(|_| *name == written.name)
        {
            let _ = cartridge.take_up(&written.image);
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Setup {
    pub standard: Standard,
    pub sid: SidModel,
    pub moment: Moment,
}

pub struct Standalone {
    pub machine: Machine,
    /// In each drive from 8 on, and for tape commands, as they were when we last looked. They may be the same.
    drives: BTreeMap<u8, Disk>,
    tape: Disk,
    /// That of the file that the run began with, under which a cartridge's saves are kept.
    name: String,
    printed: Vec<u8>,
}

impl Standalone {
    pub fn new(start: &Start, setup: Setup, drive: Disk, tape: Disk) -> Result<Self> {
        let mut machine = match start {
            Start::Snapshot(bytes) => Machine::from_snapshot(bytes)?,
            Start::Prompt(model) | Start::Program(_, model, _) => {
                let mut machine = Machine::of(*model, setup.standard);
                machine.set_sid_model(setup.sid);
                if let Start::Program(program, ..) = start {
                    machine.start(program);
                }
                machine.start_at(setup.moment);
                machine
            }
        };
        machine.attach_drive(drive.lent()?);
        machine.attach_tape(tape.lent()?);
        Ok(Self {
            machine,
            drives: [(FIRST_DRIVE, drive)].into(),
            tape,
            name: match start {
                Start::Program(.., name) => name.clone(),
                Start::Prompt(_) | Start::Snapshot(_) => String::new(),
            },
            printed: Vec::new(),
        })
    }

    pub fn apply(&mut self, input: &Input) {
        self.machine.apply(input);
    }

    pub fn advance(&mut self, cycles: u64) {
        self.machine.run_for(cycles);
        // Left in the machine, it would be in each of the snapshots that rewinding keeps.
        let room = MOST_PRINTED - self.printed.len();
        self.printed
            .extend(self.machine.take_printed().iter().take(room));
    }

    /// The PETSCII that has been printed since the start.
    pub fn printed(&self) -> &[u8] {
        &self.printed
    }

    /// The program in memory, if a line has been entered or deleted since the last call.
    pub fn take_typed(&mut self) -> Option<Vec<u8>> {
        match self.machine.take_edit()? {
            Edit::Changed(program) => Some(program),
            Edit::Saved => None,
        }
    }

    /// For one who will put the disks back.
    pub fn snapshot_without_disks(&self) -> Vec<u8> {
        self.machine.snapshot_without_disks()
    }

    /// Goes on from a snapshot, with the disks that are here now.
    pub fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        let mut machine = Machine::from_snapshot(snapshot)?;
        machine.take_disks_from(&mut self.machine);
        self.machine = machine;
        Ok(())
    }

    pub fn disk_name(&self) -> &str {
        &self.drives[&FIRST_DRIVE].name
    }

    /// Moves the disks in the drives 9 to 11 of `old` into this one's.
    pub fn keep_other_drives(&mut self, old: &mut Self) {
        for (drive, disk) in old.drives.split_off(&(FIRST_DRIVE + 1)) {
            let _ = self.insert(drive, disk);
        }
    }

    /// Stores the files that are open for writing, as is due before their disk leaves.
    pub fn close_files(&mut self) {
        self.machine.close_written();
    }

    /// What has been written to the old one since [`take_written`](Self::take_written) is lost. A `.tap`
    /// goes in the datasette.
    pub fn insert(&mut self, drive: u8, disk: Disk) -> Result<()> {
        if Format::by_content(&disk.image) == Some(Format::Tap) {
            return self
                .machine
                .insert_tape(&disk.image)
                .with_context(|| disk.name);
        }
        self.machine.swap_disk(drive, disk.lent()?);
        self.drives.insert(drive, disk);
        Ok(())
    }

    /// Takes on what has been written to a disk elsewhere, if that disk is here.
    pub fn refresh(&mut self, disk: &Disk) -> Result<()> {
        for (&drive, own) in self
            .drives
            .iter_mut()
            .filter(|(_, own)| own.name == disk.name)
        {
            self.machine.attach_drive_as(drive, disk.lent()?);
            *own = disk.clone();
        }
        if self.tape.name == disk.name {
            self.machine.attach_tape(disk.lent()?);
            self.tape = disk.clone();
        }
        Ok(())
    }

    /// A disk or a cartridge that has been written to since the last call. To be called often, since
    /// the drives and the tape see each other's files only then.
    pub fn take_written(&mut self) -> Option<Disk> {
        if let Some(image) = self
            .machine
            .take_cartridge_saves()
            .filter(|_| !self.name.is_empty())
        {
            let name = self.name.clone();
            return Some(Disk { name, image });
        }
        let changed = |(drive, disk): (Option<&Drive>, &Disk)| {
            let image = drive.filter(|drive| drive.is_used())?.image()?;
            (image != disk.image).then(|| Disk {
                name: disk.name.clone(),
                image: image.into(),
            })
        };
        let machine = &self.machine;
        let drives =
            (self.drives.iter()).map(|(&drive, disk)| (machine.drive_numbered(drive), disk));
        let disk = drives
            .chain([(machine.tape(), &self.tape)])
            .find_map(changed)?;
        self.refresh(&disk).ok().map(|()| disk)
    }
}

impl Disk {
    fn lent(&self) -> Result<Drive> {
        Drive::lent(&self.image).with_context(|| self.name.clone())
    }
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;
    use crate::player::disks::{blank, programs_in};

    fn disk(name: &str) -> Disk {
        Disk {
            name: name.into(),
            image: blank(),
        }
    }

    fn at_the_prompt(drive: &str) -> Standalone {
        let start = Start::Prompt(Model::C64);
        Standalone::new(&start, Setup::default(), disk(drive), disk("own")).unwrap()
    }

    /// With the name of each disk that has been written to, and its number of programs.
    fn enter(it: &mut Standalone, keys: &str) -> Vec<(String, usize)> {
        it.machine.type_keys(keys).unwrap();
        it.advance(60_000_000);
        let count = |disk: Disk| (disk.name, programs_in(&disk.image, Path::new("")).len());
        std::iter::from_fn(|| it.take_written())
            .map(count)
            .collect()
    }

    #[test]
    fn the_tape_and_the_drive_share_the_users_own_disk() {
        let mut it = at_the_prompt("own");
        assert_eq!(enter(&mut it, "10 PRINT 42\n"), []);
        assert!(it.take_typed().is_some());
        assert_eq!(enter(&mut it, "SAVE\"A\"\n"), [("own".into(), 1)]);
        assert_eq!(enter(&mut it, "SAVE\"B\",8\n"), [("own".into(), 2)]);
        assert_eq!(enter(&mut it, "NEW\nLOAD\"A\",8\nRUN\n"), []);
        assert!(it.printed().ends_with(b" 42\x1d\r\r\nREADY.\r\n"));
    }

    #[test]
    fn going_back_unsaves_nothing() {
        let mut it = at_the_prompt("game");
        let before = it.machine.snapshot();
        let written = enter(&mut it, "10 END\nSAVE\"A\",8\nSAVE\"B\"\n");
        assert_eq!(written, [("game".into(), 1), ("own".into(), 1)]);
        it.restore(&before).unwrap();
        let written = enter(&mut it, "10 END\nSAVE\"C\",8\n");
        assert_eq!(written, [("game".into(), 2)]);
    }
}
