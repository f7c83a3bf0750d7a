//! Files that are written while the machine runs: sound, moving pictures and the printer's pages.
//! Each appears under its name only when the run is over.

mod gif;
mod printer;
mod wav;

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::machine::Machine;
use crate::media::AtomicFile;
use gif::Gif;
use printer::Printer;
use wav::Wav;

pub use wav::SAMPLE_RATE;

/// Sound and pictures are recorded for this long at most, which keeps both within their formats.
const LONGEST_SECONDS: u32 = 3600;

/// The files to record to.
#[derive(clap::Args, Clone, Debug, Default)]
#[group(skip)]
pub struct Paths {
    /// Record the sound
    #[arg(long, value_name = "FILE")]
    pub wav: Option<PathBuf>,
    /// Record the screen as an animation
    #[arg(long, value_name = "FILE")]
    pub gif: Option<PathBuf>,
    /// Write what is sent to the printer, device 4, as text
    #[arg(long, value_name = "FILE")]
    pub printer: Option<PathBuf>,
}

pub struct Recordings {
    wav: Option<Named<Wav>>,
    gif: Option<Named<Gif>>,
    printer: Option<Named<Printer>>,
    /// How long the machine has run, over all restarts.
    seconds: f64,
}

impl Recordings {
    pub fn create(paths: &Paths, machine: &Machine) -> anyhow::Result<Self> {
        Ok(Self {
            wav: Named::create(paths.wav.as_deref(), Wav::new)?,
            gif: Named::create(paths.gif.as_deref(), |file| Gif::new(file, machine.frame()))?,
            printer: Named::create(paths.printer.as_deref(), |file| Ok(Printer::new(file)))?,
            seconds: 0.0,
        })
    }

    pub fn wants_sound(&self) -> bool {
        self.wav.is_some() && !self.is_full()
    }

    pub fn wants_pictures(&self) -> bool {
        self.gif.is_some() && !self.is_full()
    }

    pub fn has_printer(&self) -> bool {
        self.printer.is_some()
    }

    fn is_full(&self) -> bool {
        self.seconds >= f64::from(LONGEST_SECONDS)
    }

    /// Takes what the machine has made in the last `cycles`. Returns whether that has filled the
    /// recordings, so that they want no more.
    pub fn take(
        &mut self,
        machine: &mut Machine,
        samples: &[i16],
        cycles: u64,
    ) -> anyhow::Result<bool> {
        Named::with(&mut self.printer, |printer| {
            printer.print(&machine.take_printout())
        })?;
        if !self.wants_sound() && !self.wants_pictures() {
            return Ok(false);
        }
        self.seconds += cycles as f64 / f64::from(machine.clock_hz());
        Named::with(&mut self.wav, |wav| wav.add(samples))?;
        if machine.has_drawn_a_frame() {
            Named::with(&mut self.gif, |gif| gif.add(machine.frame(), self.seconds))?;
        }
        if self.is_full() {
            super::notify("recording stops here, after an hour of the machine's time");
        }
        Ok(self.is_full())
    }

    /// Puts the files in their places. `machine` holds the last picture.
    pub fn finish(self, machine: &Machine) -> anyhow::Result<()> {
        let last = self.wants_pictures().then(|| machine.frame());
        let wav = Named::finish(self.wav, Wav::finish);
        let gif = Named::finish(self.gif, |gif| gif.finish(last, self.seconds));
        Named::finish(self.printer, Printer::finish)
            .and(wav)
            .and(gif)
    }
}

/// A recording, and the path for its errors to name.
struct Named<T> {
    path: PathBuf,
    recording: T,
}

impl<T> Named<T> {
    fn create(
        path: Option<&Path>,
        new: impl FnOnce(AtomicFile) -> anyhow::Result<T>,
    ) -> anyhow::Result<Option<Self>> {
        let Some(path) = path else { return Ok(None) };
        let recording = AtomicFile::create(path).map_err(Into::into).and_then(new);
        Ok(Some(Self {
            recording: recording.with_context(|| cannot_write(path))?,
            path: path.to_owned(),
        }))
    }

    fn with(
        this: &mut Option<Self>,
        work: impl FnOnce(&mut T) -> anyhow::Result<()>,
    ) -> anyhow::Result<()> {
        let Some(named) = this else { return Ok(()) };
        let outcome = work(&mut named.recording).with_context(|| cannot_write(&named.path));
        // With a gap in it, it must not take the place of an older file.
        outcome.inspect_err(|_| *this = None)
    }

    fn finish(
        this: Option<Self>,
        finish: impl FnOnce(T) -> anyhow::Result<AtomicFile>,
    ) -> anyhow::Result<()> {
        let Some(this) = this else { return Ok(()) };
        let written = finish(this.recording).and_then(|file| Ok(file.commit()?));
        written.with_context(|| cannot_write(&this.path))
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("{}: cannot be written", path.display())
}
