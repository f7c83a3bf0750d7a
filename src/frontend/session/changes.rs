//! Changing the program, the disk or the whole machine in mid-run. What fails changes nothing.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::Session;
use crate::frontend::doubts::Doubts;
use crate::frontend::launch::{Devices, Launch, Source};
use crate::frontend::reading::Subject;
use crate::frontend::watch::Watch;
use crate::machine::Machine;
use crate::media::{Drive, Tap, archive};
use crate::serial::FIRST_DRIVE;

impl Session {
    /// Goes on from a snapshot, with the disks that are mounted now.
    pub fn restore(&mut self, snapshot: &[u8]) -> anyhow::Result<()> {
        let mut machine = Machine::from_snapshot(snapshot)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.resume(&self.machine, snapshot)?;
        }
        machine.take_disks_from(&mut self.machine);
        self.replace(machine);
        Ok(())
    }

    /// Starts another program. A disk that the user has inserted stays, unless it brings its own.
    pub fn open(&mut self, subject: Subject, source: Source) -> anyhow::Result<()> {
        let keeps_disk = !source.is_on_an_image() && !matches!(source, Source::Snapshot { .. });
        let launch = Launch {
            keys: String::new(),
            disk: self.launch.disk.clone().filter(|_| keeps_disk),
            devices: Devices {
                // These came with the first program.
                cartridge: Vec::new(),
                tape: self
                    .launch
                    .devices
                    .tape
                    .clone()
                    .filter(|tape| tape.is_dir()),
                ..self.launch.devices.clone()
            },
            ..self.launch.clone()
        };
        self.take_on(launch, subject, source)?;
        self.watch = Watch::new(Vec::new());
        self.notices.extend(self.source.reason());
        Ok(())
    }

    /// Starts a program that has just been read, with its names and its doubts.
    fn take_on(&mut self, launch: Launch, subject: Subject, source: Source) -> anyhow::Result<()> {
        let mut machine = launch.start(&source, self.settings.clock.read())?;
        let symbols = self.symbols_for(&subject, &source, machine.model())?;
        self.hand_over(&mut machine, first_disk(&launch, &subject, &source))?;
        self.doubts = Doubts::new(source.doubts());
        (self.launch, self.subject, self.source) = (launch, subject, source);
        self.set_symbols(symbols);
        self.replace(machine);
        Ok(())
    }

    /// Starts the program again, as it was when it was read.
    pub fn restart(&mut self) -> anyhow::Result<()> {
        let mut machine = (self.launch).start(&self.source, self.settings.clock.read())?;
        let disk = first_disk(&self.launch, &self.subject, &self.source);
        self.hand_over(&mut machine, disk)?;
        self.replace(machine);
        Ok(())
    }

    /// Puts an image or a folder in a drive, or else the user's own folder. A `.tap` goes in the datasette.
    pub fn insert(&mut self, drive: u8, disk: Option<&Path>) -> anyhow::Result<()> {
        if let Some(disk) = disk {
            Drive::mount(disk).with_context(|| disk.display().to_string())?;
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.insert(&self.machine, drive, disk)?;
        }
        self.machine.change_disk(drive, disk)?;
        if let Some(monitor) = &mut self.monitor {
            monitor.adopt(&mut self.machine);
        }
        if disk.is_some_and(Tap::is_at) {
            return Ok(());
        }
        if drive != FIRST_DRIVE {
            let disks = &mut self.launch.devices.disks;
            disks.retain(|&(number, _)| number != drive);
            disks.extend(disk.map(|disk| (drive, disk.into())));
            return Ok(());
        }
        self.disk = disk.map(Path::to_owned);
        // The other disks of a set leave with their program.
        if !self.source.is_on_an_image() {
            self.launch.disk.clone_from(&self.disk);
        }
        Ok(())
    }

    /// Starts again if a watched file has changed. If it cannot be loaded, the old run goes on.
    pub(super) fn follow_the_files(&mut self) {
        if !self.watch.has_changed() {
            return;
        }
        self.close_files();
        let restarted = self.subject.load().and_then(|source| {
            self.watch.include(source.included());
            self.take_on(self.launch.clone(), self.subject.clone(), source)
        });
        if let Err(error) = restarted {
            self.notice(format!("{error:#}"));
        }
    }

    /// Winds up the old run, and gives `machine` what it inherits.
    fn hand_over(&mut self, machine: &mut Machine, disk: Option<PathBuf>) -> anyhow::Result<()> {
        self.close_files();
        // The new machine's cartridge is as it was when it was read.
        machine.take_saves_from(&mut self.machine);
        if let Some(recorder) = &mut self.recorder {
            recorder.insert(&self.machine, FIRST_DRIVE, disk.as_deref())?;
            recorder.resume(&self.machine, &machine.snapshot())?;
        }
        self.disk = disk;
        Ok(())
    }

    fn close_files(&mut self) {
        self.machine.close_files();
        self.show_notices();
    }

    fn replace(&mut self, machine: Machine) {
        self.machine = machine;
        self.starts += 1;
        self.end = None;
        self.equip();
    }
}

/// What is in drive 8 at the start, unless that is the user's own folder.
pub(super) fn first_disk(launch: &Launch, subject: &Subject, source: &Source) -> Option<PathBuf> {
    let own = subject.files().next().filter(|_| source.is_on_an_image());
    let own = own.filter(|path| archive::split(path).0.is_file());
    // By its name in an archive, the next disk of its set can be found.
    let named = |path: &PathBuf| archive::read(path).map_or(path.clone(), |found| found.path(path));
    (launch.disk.as_ref().or(own)).map(|path| {
        if path.is_file() && archive::is_named_zip(path) {
            named(path)
        } else {
            path.clone()
        }
    })
}
