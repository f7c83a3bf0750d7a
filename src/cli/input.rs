//! Reading the files that subcommands are given.

use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::listing::{self, Detail, Errata, Layout, Listing, Options, Report, Style, printable};
use crate::media::{self, Drive, Format, MAX_FILE_LEN, Prg};

/// The name for standard input or output.
pub const STANDARD_STREAM: &str = "-";

/// How to read a listing.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct ListingFlags {
    /// Corrections: whole lines, or `880 ~ old ~ new`; may be repeated
    #[arg(long, value_name = "FILE")]
    pub errata: Vec<PathBuf>,
    /// The listing's notation [default: detected]
    #[arg(long, value_parser = style_parser())]
    pub style: Option<Style>,
    /// Which program, if the file holds several: its number or its name
    #[arg(long, value_name = "NAME")]
    pub program: Option<String>,
}

pub fn style_parser() -> impl TypedValueParser<Value = Style> {
    PossibleValuesParser::new(Style::ALL.iter().map(|style| style.name()))
        .try_map(|name| name.parse())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Listing,
    Prg,
    /// A disk or a tape.
    Image,
}

pub struct Input {
    /// For messages.
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Input {
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        if path != STANDARD_STREAM {
            let name = printable(&path.to_string_lossy());
            let bytes = media::read_bounded(path).with_context(|| name.clone())?;
            return Ok(Self { name, bytes });
        }
        let mut input = Self::from_bytes("<stdin>", Vec::new());
        let mut stdin = io::stdin().take(MAX_FILE_LEN as u64 + 1);
        stdin.read_to_end(&mut input.bytes).context("<stdin>")?;
        ensure!(
            input.bytes.len() <= MAX_FILE_LEN,
            "<stdin>: the input is over the limit of {} MiB",
            MAX_FILE_LEN >> 20
        );
        Ok(input)
    }

    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
        }
    }

    pub fn kind(&self) -> anyhow::Result<Kind> {
        Ok(match Format::of(&self.bytes, Path::new(&self.name)) {
            None if listing::is_program(&self.bytes) => Kind::Prg,
            None => Kind::Listing,
            Some(Format::Prg) if self.is_plain_text() => Kind::Listing,
            Some(Format::Prg) => Kind::Prg,
            Some(Format::D64 | Format::T64) => Kind::Image,
            Some(Format::Unsupported(format)) => bail!("{}: {format}", self.name),
        })
    }

    fn is_plain_text(&self) -> bool {
        let is_plain = |c: char| !c.is_control() || c.is_ascii_whitespace();
        str::from_utf8(&self.bytes)
            .is_ok_and(|text| text.contains('\n') && text.chars().all(is_plain))
    }

    /// The listing, verified but not repaired. A program is listed first.
    pub fn listing(&self, flags: &ListingFlags) -> anyhow::Result<Listing> {
        let mut options = Options {
            errata: Vec::new(),
            style: flags.style,
            program: flags.program.clone(),
        };
        for path in &flags.errata {
            let file = Self::read(path)?;
            options.errata.push(Errata::parse(&file.bytes, &file.name)?);
        }
        if self.kind()? == Kind::Listing {
            return Ok(Listing::read(&self.bytes, &self.name, &options)?);
        }
        let layout = Layout {
            style: options.style.take().unwrap_or_default(),
            ..Layout::default()
        };
        options.program = None;
        let text = listing::print(&self.binary(flags, false)?, layout);
        Ok(Listing::read(text.as_bytes(), &self.name, &options)?)
    }

    /// The listing, repaired as far as it can be.
    pub fn repaired(&self, flags: &ListingFlags) -> anyhow::Result<Listing> {
        let mut listing = self.listing(flags)?;
        let mut progress = Progress::new();
        listing.repair(|done, steps| progress.show(done, steps));
        Ok(listing)
    }

    /// The program. A listing with checksums is repaired, with a summary on standard error, and
    /// refused while a line stays damaged, unless by `force`.
    pub fn program(&self, flags: &ListingFlags, force: bool) -> anyhow::Result<Prg> {
        if self.kind()? != Kind::Listing && flags.errata.is_empty() {
            return self.binary(flags, force);
        }
        let listing = self.repaired(flags)?;
        if listing.scheme().is_some() || listing.has_rows_left_out() {
            let report = listing.report();
            let _ = writeln!(
                anstream::stderr(),
                "{}{}",
                report.findings(Detail::Failures),
                report.summary()
            );
        }
        if !force {
            listing.ensure_undamaged()?;
        }
        Ok(listing.to_prg()?)
    }

    fn binary(&self, flags: &ListingFlags, force: bool) -> anyhow::Result<Prg> {
        let prg = match self.kind()? {
            Kind::Image => Drive::from_image(&self.bytes)
                .and_then(|disk| disk.program(flags.program.as_deref()))
                .map_err(anyhow::Error::from),
            _ => Prg::parse(&self.bytes).map_err(anyhow::Error::from),
        };
        let prg = prg.with_context(|| self.name.clone())?;
        if !force {
            listing::ensure_whole(&prg, &self.name)?;
        }
        Ok(prg)
    }
}

/// Tells standard error how far a long repair has come: in place on a terminal, else seldom.
struct Progress {
    due: Instant,
    is_on_screen: bool,
}

impl Progress {
    const PATIENCE: Duration = Duration::from_secs(1);
    const TERMINAL_INTERVAL: Duration = Duration::from_millis(100);
    const LOG_INTERVAL: Duration = Duration::from_secs(5);

    fn new() -> Self {
        Self {
            due: Instant::now() + Self::PATIENCE,
            is_on_screen: false,
        }
    }

    fn show(&mut self, done: usize, steps: usize) {
        if Instant::now() < self.due {
            return;
        }
        self.is_on_screen = io::stderr().is_terminal();
        let (end, interval) = match self.is_on_screen {
            true => ('\r', Self::TERMINAL_INTERVAL),
            false => ('\n', Self::LOG_INTERVAL),
        };
        let _ = write!(io::stderr(), "repairing: {}%{end}", done * 100 / steps);
        self.due = Instant::now() + interval;
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        const ERASE_ROW: &str = "\x1b[K";
        if self.is_on_screen {
            let _ = write!(io::stderr(), "{ERASE_ROW}");
        }
    }
}

/// Fails if `output` is one of the files being read.
pub fn ensure_spared<'a>(
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    output: &Path,
    advice: &str,
) -> anyhow::Result<()> {
    let target = output
        .canonicalize()
        .ok()
        .filter(|path| path.is_file() && output != STANDARD_STREAM);
    let is_read = target.is_some()
        && inputs
            .into_iter()
            .any(|input| input.canonicalize().ok() == target);
    ensure!(
        !is_read,
        "{}: this is an input, and will not be overwritten; {advice}",
        printable(&output.to_string_lossy())
    );
    Ok(())
}

/// Replaces a file all at once, or writes to standard output.
pub fn write_output(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let written = match path == STANDARD_STREAM {
        true => io::stdout()
            .write_all(bytes)
            .and_then(|()| io::stdout().flush()),
        false => media::write_atomically(path, bytes),
    };
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        _ => written.with_context(|| printable(&path.to_string_lossy())),
    }
}

/// Writes a report, and gives the exit status that it calls for.
pub fn conclude(
    report: &Report,
    is_json: bool,
    mut stream: impl Write,
) -> anyhow::Result<ExitCode> {
    let written = match is_json {
        true => writeln!(stream, "{}", report.to_json()),
        false => writeln!(
            stream,
            "{}{}",
            report.findings(Detail::Everything),
            report.summary()
        ),
    };
    match written {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ if report.is_sound() => Ok(ExitCode::SUCCESS),
        _ => Ok(ExitCode::FAILURE),
    }
}
