//! Setting a machine up for a run.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;
use jiff::civil::Time;

use super::notify;
use crate::cpu::asm::Map;
use crate::listing::Doubt;
use crate::machine::{Cartridge, Machine, Moment, Program, Roms, SidModel, Standard};
use crate::media::Drive;
use crate::model::Model;

/// TI counts in 24 bits.
pub const MAX_JIFFIES: u32 = 0xff_ffff;

/// What a run begins with.
pub enum Source {
    Prompt(Model),
    Program {
        program: Box<Program>,
        model: Model,
        /// What has been said about that machine.
        reason: Option<String>,
        /// The lines that may have been misread.
        doubts: Vec<Doubt>,
        /// The names and the lines of assembly source.
        map: Map,
    },
    Snapshot {
        /// For messages.
        name: String,
        bytes: Arc<Vec<u8>>,
    },
}

impl Source {
    pub fn doubts(&self) -> &[Doubt] {
        match self {
            Self::Program { doubts, .. } => doubts,
            Self::Prompt(_) | Self::Snapshot { .. } => &[],
        }
    }

    pub fn map(&self) -> Option<&Map> {
        match self {
            Self::Program { map, .. } if !map.files.is_empty() => Some(map),
            _ => None,
        }
    }

    /// The files that assembly source has brought in.
    pub fn included(&self) -> &[PathBuf] {
        self.map().map_or(&[], |map| &map.files[1..])
    }

    pub fn reason(&self) -> Option<String> {
        match self {
            Self::Program { reason, .. } => reason.clone(),
            Self::Prompt(_) | Self::Snapshot { .. } => None,
        }
    }

    /// Whether it is a program on a disk or a tape, which it may go on using.
    pub fn is_on_an_image(&self) -> bool {
        matches!(self, Self::Program { program, .. } if program.has_disk())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Clock {
    Fixed(Moment),
    TimeOfDay,
}

/// The user's ROM images.
#[derive(Clone)]
pub struct RomFolder {
    pub path: PathBuf,
    /// The environment variable that names it, if it is only the default.
    pub variable: Option<&'static str>,
}

/// The machine that the user has asked for.
#[derive(Clone)]
pub struct Launch {
    pub standard: Standard,
    pub sid: SidModel,
    pub roms: Option<RomFolder>,
    pub keys: String,
    /// Drive 8.
    pub disk: Option<PathBuf>,
    /// A folder for tape commands, which is drive 8 too if nothing else is.
    pub home: Option<PathBuf>,
    pub devices: Devices,
}

/// What is plugged in besides drive 8.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Devices {
    pub has_true_drive: bool,
    /// Drives 9 to 11, each with its number.
    pub disks: Vec<(u8, PathBuf)>,
    /// A `.tap`, or what stands in for one.
    pub tape: Option<PathBuf>,
    /// Only a VIC-20's has more than one part.
    pub cartridge: Vec<PathBuf>,
    /// Whether that is to start as its file has it, and keep no saves.
    pub ignores_saves: bool,
}

impl Devices {
    pub fn files(&self) -> impl Iterator<Item = &PathBuf> {
        let disks = self.disks.iter().map(|(_, path)| path);
        disks.chain(&self.tape).chain(&self.cartridge)
    }

    fn open_cartridge(&self) -> anyhow::Result<Option<Cartridge>> {
        let mut parts = self
            .cartridge
            .iter()
            .map(|path| Cartridge::open(path, !self.ignores_saves));
        let first = parts.next().transpose()?;
        Ok(first
            .map(|first| parts.try_fold(first, |all, part| all.join(&part?)))
            .transpose()?)
    }
}

impl Launch {
    /// A machine at the moment of `RUN`, at the prompt, or where the snapshot was taken.
    pub fn start(&self, source: &Source, moment: Moment) -> anyhow::Result<Machine> {
        let cartridge = self.devices.open_cartridge()?;
        let plug_in = |machine: &mut Machine| {
            let plugged = cartridge
                .as_ref()
                .map(|cartridge| machine.plug_in(cartridge));
            plugged.transpose().context("--cartridge").map(drop)
        };
        let mut machine = match source {
            Source::Snapshot { name, bytes } => {
                let mut machine = Machine::from_snapshot(bytes).with_context(|| name.clone())?;
                plug_in(&mut machine)?;
                machine
            }
            Source::Prompt(model) | Source::Program { model, .. } => {
                // With nothing else to go by, the cartridge tells the machine.
                let model = &match (&cartridge, source) {
                    (Some(cartridge), Source::Prompt(Model::C64)) => cartridge.model(),
                    _ => *model,
                };
                let mut machine = self.switch_on(*model)?;
                if machine.standard() != self.standard {
                    notify(&format!(
                        "a {model} has 50 frames a second, whatever --ntsc says"
                    ));
                }
                machine.set_sid_model(self.sid);
                plug_in(&mut machine)?;
                if let Source::Program { program, .. } = source {
                    if self.devices.has_true_drive && program.has_disk() && self.disk.is_none() {
                        machine.use_true_drive();
                    }
                    machine.start(program);
                }
                machine.start_at(moment);
                machine
            }
        };
        if let Some(disk) = &self.disk {
            machine.mount(disk)?;
        }
        if let Some(home) = &self.home {
            let drive = Drive::mount(home).with_context(|| home.display().to_string())?;
            if !machine.has_disk() {
                machine.attach_drive(drive.clone());
            }
            machine.attach_tape(drive);
        }
        for (number, disk) in &self.devices.disks {
            machine.mount_as(*number, disk)?;
        }
        if let Some(tape) = &self.devices.tape {
            machine.mount_tape(tape)?;
        }
        if self.devices.has_true_drive {
            machine.use_true_drive();
        }
        machine.type_keys(&self.keys).context("--keys")?;
        Ok(machine)
    }

    fn switch_on(&self, model: Model) -> anyhow::Result<Machine> {
        let roms = self
            .roms
            .as_ref()
            .map(|folder| folder.open(model, self.standard));
        Ok(match roms.transpose()?.flatten() {
            Some(roms) => Machine::with(self.standard, Some(roms)),
            None => Machine::of(model, self.standard),
        })
    }
}

impl RomFolder {
    fn open(&self, model: Model, standard: Standard) -> anyhow::Result<Option<Roms>> {
        match (Roms::open_for(model, standard, &self.path), self.variable) {
            (Ok(roms), _) => Ok(Some(roms)),
            (Err(error), None) => Err(error.into()),
            // One folder need not serve every machine.
            (Err(_), Some(_)) if Roms::serve_another(model, &self.path) => Ok(None),
            (Err(error), Some(name)) => {
                Err(error).with_context(|| format!("${name} (--no-roms runs without it)"))
            }
        }
    }
}

/// The model with this number, as the command line and scripts give it.
pub fn sid_model(number: &str) -> anyhow::Result<SidModel> {
    [SidModel::Mos6581, SidModel::Mos8580]
        .into_iter()
        .find(|model| model.to_string() == number)
        .with_context(|| format!("`{number}` is not a model of the SID, 6581 or 8580"))
}

impl Clock {
    pub fn read(self) -> Moment {
        match self {
            Self::Fixed(moment) => moment,
            Self::TimeOfDay => {
                let time = jiff::ZonedDateTime::now().time();
                Moment::after_midnight(time.duration_since(Time::midnight()).unsigned_abs())
            }
        }
    }
}
