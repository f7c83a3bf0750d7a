//! Setting a machine up for a run.

use std::path::PathBuf;

use anyhow::Context;

use crate::listing::Doubt;
use crate::machine::{Machine, Program, Roms, Standard};
use crate::media::Drive;

const JIFFIES_PER_SECOND: f64 = 60.0;

/// What a run begins with.
pub enum Source {
    Prompt,
    /// With the lines that may have been misread.
    Program(Box<Program>, Vec<Doubt>),
    Snapshot(Box<Machine>),
}

impl Source {
    pub fn doubts(&self) -> &[Doubt] {
        match self {
            Self::Program(_, doubts) => doubts,
            Self::Prompt | Self::Snapshot(_) => &[],
        }
    }
}

/// What `TI` reads at the start.
#[derive(Clone, Copy, Debug)]
pub enum Clock {
    Jiffies(u32),
    TimeOfDay,
}

/// The machine that the user has asked for.
pub struct Launch {
    pub standard: Standard,
    pub roms: Option<Roms>,
    pub clock: Clock,
    pub keys: String,
    /// Drive 8.
    pub disk: Option<PathBuf>,
    /// A folder for tape commands, which is drive 8 too if nothing else is.
    pub home: Option<PathBuf>,
}

impl Launch {
    /// A machine at the moment of `RUN`, at the prompt, or where the snapshot was taken.
    pub fn start(&self, source: Source) -> anyhow::Result<Machine> {
        let mut machine = match source {
            Source::Snapshot(machine) => *machine,
            Source::Prompt | Source::Program(..) => {
                let mut machine = Machine::with(self.standard, self.roms.clone());
                if let Source::Program(program, _) = &source {
                    machine.start(program);
                }
                machine.set_jiffies(self.clock.jiffies());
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
        machine.type_keys(&self.keys).context("--keys")?;
        Ok(machine)
    }
}

impl Clock {
    fn jiffies(self) -> u32 {
        match self {
            Self::Jiffies(jiffies) => jiffies,
            Self::TimeOfDay => {
                let midnight = jiff::civil::Time::midnight();
                let elapsed = jiff::ZonedDateTime::now().time().duration_since(midnight);
                (elapsed.as_secs_f64() * JIFFIES_PER_SECOND) as u32
            }
        }
    }
}
