//! A run from its start to its results: all that is the same in a window and without one.

mod changes;
mod debugging;

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::doubts::Doubts;
use super::launch::{Clock, Launch, Source};
use super::monitor::{self, Monitor};
use super::reading::Subject;
use super::recording::{self, Recordings, SAMPLE_RATE, cannot_write};
use super::report::{Print, Report};
use super::script::{Recorder, Start};
use super::symbols::Symbols;
use super::watch::Watch;
use super::{interrupt, notify};
use crate::listing::Choice;
use crate::machine::{Input, Machine, Stop};
use crate::media::{self, AtomicFile};
use crate::player::Flow;
use changes::first_disk;
use debugging::named_profile;

/// Notices beyond this many are on standard error only.
const MAX_NOTICES: usize = 16;
/// More than a frame can have, and few enough for Ctrl-C to end a trace at once.
const MAX_STOPS_PER_SLICE: usize = 30_000;

/// How a run is to go, and what is wanted of it.
pub struct Settings {
    pub is_headless: bool,
    /// For the programs that are opened later too.
    pub machine: Option<Choice>,
    pub clock: Clock,
    pub monitor: Option<monitor::Opening>,
    pub record: Option<PathBuf>,
    /// How many cycles after `RUN` the run ends at the latest.
    pub max_cycles: u64,
    pub idle_seconds: f64,
    pub debug_cart: bool,
    pub profile: bool,
    pub flamegraph: Option<PathBuf>,
    pub print: Print,
    pub screenshot: Option<PathBuf>,
    pub save_state: Option<PathBuf>,
    pub recordings: recording::Paths,
    /// A change to one of these files starts the run again.
    pub watched: Vec<PathBuf>,
}

impl Settings {
    fn wants_profile(&self) -> bool {
        self.profile || self.flamegraph.is_some()
    }
}

pub struct Session {
    pub machine: Machine,
    pub(super) settings: Settings,
    launch: Launch,
    subject: Subject,
    /// Kept for a restart, since pages are slow to read and standard input cannot be read twice.
    source: Source,
    /// The image or folder in drive 8, unless that is the user's own folder.
    disk: Option<PathBuf>,
    starts: u32,
    doubts: Doubts,
    watch: Watch,
    report: Report,
    monitor: Option<Monitor>,
    /// Read only when something needs them.
    symbols: Symbols,
    recorder: Option<Recorder>,
    pub(super) recordings: Recordings,
    /// Why the run is over.
    pub(super) end: Option<Stop>,
    /// Whether the user has ended it, so that no change to a file starts it again.
    pub(super) is_abandoned: bool,
    wants_pictures: bool,
    /// The rate at which a frontend takes samples, and those that wait for it.
    sample_rate: Option<u32>,
    samples: Vec<i16>,
    notices: Vec<String>,
}

impl Session {
    pub fn new(settings: Settings, launch: Launch, subject: Subject) -> anyhow::Result<Self> {
        // Better to learn of a wrong path before a long run than after it.
        for path in [
            &settings.screenshot,
            &settings.save_state,
            &settings.flamegraph,
        ]
        .into_iter()
        .flatten()
        {
            AtomicFile::create(path).with_context(|| cannot_write(path))?;
        }
        let mut watch = Watch::new(settings.watched.clone());
        let source = subject.load()?;
        watch.include(source.included());
        let moment = settings.clock.read();
        let machine = launch.start(&source, moment)?;
        interrupt::catch();
        let start = Start {
            machine: &machine,
            launch: &launch,
            subject: &subject,
            moment,
            has_printer: settings.recordings.printer.is_some(),
        };
        let mut session = Self {
            recordings: Recordings::create(&settings.recordings, &machine)?,
            report: Report::new(settings.print),
            monitor: settings
                .monitor
                .as_ref()
                .map(Monitor::on_stdin)
                .transpose()?,
            symbols: Symbols::default(),
            recorder: (settings.record.as_deref())
                .map(|path| Recorder::new(path, &start))
                .transpose()?,
            machine,
            settings,
            disk: first_disk(&launch, &subject, &source),
            doubts: Doubts::new(source.doubts()),
            notices: Vec::from_iter(source.reason()),
            launch,
            subject,
            source,
            starts: 0,
            watch,
            end: None,
            is_abandoned: false,
            wants_pictures: false,
            sample_rate: None,
            samples: Vec::new(),
        };
        session.read_symbols()?;
        session.equip();
        Ok(session)
    }

    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// What the command line has said about the machine.
    pub fn choice(&self) -> Option<Choice> {
        self.settings.machine
    }

    pub fn included(&self) -> &[PathBuf] {
        self.source.included()
    }

    pub fn is_on_an_image(&self) -> bool {
        self.source.is_on_an_image()
    }

    pub fn disk(&self) -> Option<&Path> {
        self.disk.as_deref()
    }

    /// How often the machine has been reset or replaced.
    pub fn starts(&self) -> u32 {
        self.starts
    }

    /// Lets `cycles` pass, whether the machine has something to do or not.
    pub fn advance(&mut self, cycles: u64) -> anyhow::Result<Flow> {
        self.drive(cycles, Machine::run_for)
    }

    pub(super) fn drive(
        &mut self,
        cycles: u64,
        run: fn(&mut Machine, u64) -> Stop,
    ) -> anyhow::Result<Flow> {
        self.follow_the_files();
        if interrupt::take() && !self.break_into_monitor() || self.report.is_closed() {
            self.end.get_or_insert(Stop::Limit);
            self.is_abandoned = true;
        }
        if self.end.is_none() && self.is_held()? {
            return Ok(Flow::Held);
        }
        let deadline = self
            .machine
            .cycles()
            .saturating_add(cycles.min(self.cycles_left()));
        // A stop that the monitor does not stay at must not end the window's frame.
        for _ in 0..MAX_STOPS_PER_SLICE {
            if self.end.is_some() || !self.run_to_a_stop(deadline, run)? {
                break;
            }
        }
        Ok(if self.end.is_some() {
            Flow::Ended
        } else {
            Flow::Running
        })
    }

    /// Says whether the machine is to go on from that stop.
    fn run_to_a_stop(
        &mut self,
        deadline: u64,
        run: fn(&mut Machine, u64) -> Stop,
    ) -> anyhow::Result<bool> {
        let before = self.machine.cycles();
        let stop = run(&mut self.machine, deadline.saturating_sub(before));
        self.collect(self.machine.cycles() - before)?;
        self.end = match (stop, &mut self.monitor) {
            (Stop::DebugExit(_), _) | (Stop::Ready | Stop::Waiting | Stop::Idle, None) => {
                Some(stop)
            }
            (Stop::Limit, _) | (_, None) => (self.cycles_left() == 0).then_some(Stop::Limit),
            (_, Some(monitor)) => {
                monitor.stopped(&mut self.machine, stop);
                return Ok(monitor.is_running());
            }
        };
        Ok(false)
    }

    /// Closing the window or the monitor cuts a run short, but is the usual way to end one.
    fn usual_end(&self) -> Stop {
        match self.machine.current_line() {
            Some(_) => Stop::Waiting,
            None => Stop::Ready,
        }
    }

    pub(super) fn cycles_left(&self) -> u64 {
        self.settings
            .max_cycles
            .saturating_sub(self.machine.cycles())
    }

    pub fn input(&mut self, input: Input) {
        self.starts += u32::from(input == Input::Reset);
        if let Some(monitor) = &mut self.monitor {
            monitor.before_edit(&self.machine);
        }
        if let Some(recorder) = &mut self.recorder {
            recorder.input(&self.machine, &input);
        }
        self.machine.apply(&input);
    }

    /// Whether the frontend wants pictures. A recording may want them anyway.
    pub fn set_drawing(&mut self, wanted: bool) {
        self.wants_pictures = wanted;
        self.machine
            .set_drawing(wanted || self.recordings.wants_pictures());
    }

    /// Asks for sound, or for no more. Returns the rate that it will have, which a recording fixes.
    pub fn listen(&mut self, sample_rate: Option<u32>) -> Option<u32> {
        self.sample_rate = sample_rate;
        self.samples.clear();
        let rate = self.rate_to_make();
        if !self.recordings.wants_sound() {
            self.machine.set_sample_rate(rate);
        }
        sample_rate.and(rate)
    }

    pub fn take_samples(&mut self) -> Vec<i16> {
        std::mem::take(&mut self.samples)
    }

    /// The messages since the last call. They are on standard error already.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    /// Prints the result of the run, and returns how it ended.
    pub fn conclude(&mut self) -> anyhow::Result<Stop> {
        let end = self.end.unwrap_or(self.usual_end());
        let profile = named_profile(&self.machine, &self.monitor, &self.symbols);
        self.report
            .conclude(
                &self.machine,
                end,
                profile.filter(|_| self.settings.profile),
            )
            .context("standard output")?;
        Ok(end)
    }

    /// Writes the files. One that fails does not keep the others from being written.
    pub fn finish(mut self) -> anyhow::Result<()> {
        let state = write(self.settings.save_state.as_deref(), || {
            self.machine.snapshot()
        });
        let stacks = write(self.settings.flamegraph.as_deref(), || self.folded_stacks());
        let script =
            (self.recorder.take()).map_or(Ok(()), |recorder| recorder.finish(&self.machine));
        self.machine.unmount();
        self.show_notices();
        let wants_picture = self.settings.screenshot.is_some() || self.recordings.wants_pictures();
        // A run that was cut short ends on its last frame, and any other on all that it has printed.
        let was_cut = matches!(self.end, None | Some(Stop::Limit | Stop::DebugExit(_)));
        if wants_picture && !(was_cut && self.machine.has_drawn_a_frame()) {
            self.machine.next_frame();
        }
        let picture = write(self.settings.screenshot.as_deref(), || {
            self.machine.frame().to_png()
        });
        self.recordings
            .finish(&self.machine)
            .and(state)
            .and(stacks)
            .and(script)
            .and(picture)
    }

    fn equip(&mut self) {
        let (settings, rate) = (&self.settings, self.rate_to_make());
        let machine = &mut self.machine;
        machine.set_idle(settings.idle_seconds);
        machine.set_debug_cart(settings.debug_cart);
        machine.keep_printed(self.report.needs_printed() || settings.save_state.is_some());
        machine.attach_printer(self.recordings.has_printer());
        machine.set_sample_rate(rate);
        if let Some(monitor) = &mut self.monitor {
            monitor.adopt(machine);
        }
        if settings.wants_profile() {
            machine.start_profile_with(self.symbols.functions());
        }
        self.set_drawing(self.wants_pictures);
    }

    fn rate_to_make(&self) -> Option<u32> {
        self.recordings
            .wants_sound()
            .then_some(SAMPLE_RATE)
            .or(self.sample_rate)
    }

    /// Passes on what the machine has made in the last `cycles`.
    fn collect(&mut self, cycles: u64) -> anyhow::Result<()> {
        let samples = self.machine.take_samples();
        if self.recordings.take(&mut self.machine, &samples, cycles)? {
            self.machine
                .set_sample_rate(self.sample_rate.and(Some(SAMPLE_RATE)));
            self.set_drawing(self.wants_pictures);
        }
        if self.sample_rate.is_some() {
            self.samples.extend(samples);
        }
        self.report
            .keep_up(&mut self.machine)
            .context("standard output")?;
        self.show_notices();
        Ok(())
    }

    fn show_notices(&mut self) {
        let explanation = self.doubts.explain(self.machine.error());
        for notice in self.machine.take_notices().into_iter().chain(explanation) {
            self.notice(notice);
        }
    }

    fn notice(&mut self, message: String) {
        notify(&message);
        if self.notices.len() < MAX_NOTICES {
            self.notices.push(message);
        }
    }
}

fn write(path: Option<&Path>, bytes: impl FnOnce() -> Vec<u8>) -> anyhow::Result<()> {
    let Some(path) = path else { return Ok(()) };
    media::write_atomically(path, &bytes()).with_context(|| cannot_write(path))
}
