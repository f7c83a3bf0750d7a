//! The options that `run` and `play` share.

use std::path::{Path, PathBuf};

use super::firmware::Firmware;
use super::media::Media;
use crate::cli::overwrite::{Files, extensions};
use crate::frontend::launch::{Clock, Launch, MAX_JIFFIES, sid_model};
use crate::frontend::monitor::Opening;
use crate::frontend::reading::{Input, Subject};
use crate::frontend::report::Print;
use crate::frontend::session::Settings;
use crate::frontend::{notify, recording, window};
use crate::listing::Choice;
use crate::machine::{DEFAULT_IDLE_SECONDS, Moment, Roms, SidModel, Standard};
use crate::media::archive;
use crate::snapshot::is_snapshot;

const SECONDS_PER_DAY: u64 = 24 * 60 * 60;

#[derive(clap::Args)]
#[group(skip)]
pub struct Options {
    /// Run with no window and no sound device, at full speed
    #[arg(long, help_heading = "Running")]
    pub headless: bool,
    /// Keys to type: listing notation, {RETURN}, {STOP} and {WAIT frames}
    #[arg(
        long,
        value_name = "TEXT",
        allow_hyphen_values = true,
        help_heading = "Running"
    )]
    keys: Option<String>,
    /// Stop N cycles after RUN; 0 for never [headless default: 24 hours of the machine's time]
    #[arg(long, value_name = "N", help_heading = "Running")]
    max_cycles: Option<u64>,
    /// End a headless run that only polls the keyboard for this long; 0 for never
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_IDLE_SECONDS, value_parser = seconds, help_heading = "Running")]
    idle: f64,

    /// Debug on the terminal; the machine waits for a command before it starts
    #[arg(long, help_heading = "Debugging")]
    monitor: bool,
    /// Give the monitor the commands in FILE, and then run, unless --monitor is there too
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    moncommands: Option<PathBuf>,
    /// Names from a VICE label file or a cc65 debug file [default: those beside the program]
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    pub labels: Vec<PathBuf>,
    /// Print the cycles spent in each BASIC line and machine-code routine, and the tree of calls
    #[arg(long, help_heading = "Debugging")]
    profile: bool,
    /// Write that tree as folded stacks, which flame-graph viewers open
    #[arg(long, value_name = "FILE", help_heading = "Debugging")]
    flamegraph: Option<PathBuf>,

    /// The clock at RUN, in 60ths of a second; with it, a start in a window repeats exactly [default: 0 headless, else the time of day]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_JIFFIES)), help_heading = "Machine")]
    jiffies: Option<u32>,
    /// An American machine: 60 frames a second, and a slightly faster processor
    #[arg(long, help_heading = "Machine")]
    ntsc: bool,
    /// The sound chip: 6581, or the later 8580 that newer music expects
    #[arg(long, value_name = "MODEL", default_value_t, value_parser = sid_model, help_heading = "Machine")]
    sid: SidModel,
    #[command(flatten, next_help_heading = "Machine")]
    firmware: Firmware,
    /// End when a byte is written to $D7FF ($910F on a VIC-20, $8BFF on a PET), with that byte as the exit status
    #[arg(long, help_heading = "Machine")]
    debug_cart: bool,

    #[command(flatten, next_help_heading = "Disks, tapes and cartridges")]
    media: Media,

    /// What to write to standard output [headless default: screen]
    #[arg(long, value_name = "WHAT", help_heading = "Results")]
    print: Option<Print>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    screenshot: Option<PathBuf>,
    /// Save a snapshot at the end, which `run` resumes
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    save_state: Option<PathBuf>,
    /// Write a script that replays the run, for `breadbin test`
    #[arg(
        long,
        value_name = "FILE",
        conflicts_with_all = ["monitor", "moncommands"],
        help_heading = "Results"
    )]
    record: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Results")]
    recordings: recording::Paths,

    #[command(flatten, next_help_heading = "Window")]
    pub window: window::Options,
}

impl Options {
    /// A window is for any machine, unless ROMs have been named for it.
    pub fn usual_machine(&self) -> Option<Choice> {
        match self.firmware.is_named() {
            true => Some(Choice::Assumed),
            false => (!self.headless).then_some(Choice::Open),
        }
    }

    pub fn launch(&self) -> Launch {
        Launch {
            standard: self.standard(),
            sid: self.sid,
            roms: self.firmware.source(),
            keys: self.keys.clone().unwrap_or_default(),
            disk: self.media.disk.clone(),
            devices: self.media.devices(),
            home: (!self.headless).then(user_folder).flatten(),
        }
    }

    pub fn settings(&self, subject: &Subject, watched: Vec<PathBuf>) -> Settings {
        Settings {
            is_headless: self.headless,
            machine: subject.choice(),
            clock: match (self.jiffies, self.headless) {
                (None, false) => Clock::TimeOfDay,
                (jiffies, _) => Clock::Fixed(Moment {
                    jiffies: jiffies.unwrap_or(0),
                    delay: 0,
                }),
            },
            monitor: (self.monitor || self.moncommands.is_some()).then(|| Opening {
                commands: self.moncommands.clone(),
                goes_on: !self.monitor,
            }),
            record: self.record.clone(),
            max_cycles: match (self.max_cycles, self.headless) {
                (Some(0), _) | (None, false) => u64::MAX,
                (Some(cycles), _) => cycles,
                (None, true) => SECONDS_PER_DAY * u64::from(self.standard().clock_hz()),
            },
            idle_seconds: self.idle,
            debug_cart: self.debug_cart,
            profile: self.profile,
            flamegraph: self.flamegraph.clone(),
            print: self.print.unwrap_or(if self.headless {
                Print::Screen
            } else {
                Print::None
            }),
            screenshot: self.screenshot.clone(),
            save_state: self.save_state.clone(),
            recordings: self.recordings.clone(),
            watched,
        }
    }

    /// Fails if a file that the run will write is one that it must not.
    pub fn claim_outputs(&self, subject: &Subject) -> anyhow::Result<Files> {
        let folder = self.firmware.folder();
        let roms = folder.iter().flat_map(|folder| Roms::files_in(folder));
        let devices = self.media.devices();
        let inputs = subject
            .files()
            .chain(&self.labels)
            .chain(&self.moncommands)
            .chain(&self.media.disk)
            .chain(devices.files());
        let mut files =
            Files::reading(inputs.map(|path| archive::split(path).0.into()).chain(roms));
        let recording::Paths { wav, gif, printer } = &self.recordings;
        let outputs = [
            (&self.screenshot, extensions::PNG),
            (&self.record, extensions::SCRIPT),
            (&self.flamegraph, extensions::NONE),
            (wav, extensions::NONE),
            (gif, extensions::NONE),
            (printer, extensions::LISTING),
        ];
        for (path, own) in outputs {
            path.as_ref()
                .map_or(Ok(()), |path| files.claim(path, own))?;
        }
        match &self.save_state {
            // A snapshot may give way to a later one, unless a recorded script will start from it.
            Some(path) if holds_snapshot(path) && self.record.is_none() => {
                files.claim_to_update(path, extensions::SNAPSHOT)
            }
            Some(path) => files.claim(path, extensions::SNAPSHOT),
            None => Ok(()),
        }?;
        Ok(files)
    }

    fn standard(&self) -> Standard {
        if self.ntsc {
            Standard::Ntsc
        } else {
            Standard::Pal
        }
    }
}

fn holds_snapshot(path: &Path) -> bool {
    path.is_file() && Input::read(path).is_ok_and(|input| is_snapshot(&input.bytes))
}

/// A machine with no drive is better than none.
fn user_folder() -> Option<PathBuf> {
    let folder = window::user_folder();
    folder
        .inspect_err(|error| notify(&format!("SAVE will not work without --disk: {error:#}")))
        .ok()
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0);
    seconds.ok_or("expected a number of seconds, 0 or more")
}
