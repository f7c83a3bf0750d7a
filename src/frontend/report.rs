//! What a run prints on standard output.

use std::io::{self, Write};

use serde::Serialize;

use super::profile::{Named, Rows};
use crate::machine::{BasicError, Machine, Stop, Transcriber};

/// What to print.
#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Print {
    /// The final screen as text
    Screen,
    /// All that is printed, as it appears
    Transcript,
    /// One object with the screen, what was printed, and how the run ended
    Json,
    /// Nothing
    None,
}

pub struct Report {
    print: Print,
    transcriber: Transcriber,
    /// Whether whoever was reading has gone.
    closed: bool,
}

impl Report {
    pub fn new(print: Print) -> Self {
        Self {
            print,
            transcriber: Transcriber::default(),
            closed: false,
        }
    }

    pub fn needs_printed(&self) -> bool {
        matches!(self.print, Print::Transcript | Print::Json)
    }

    pub fn is_closed(&self) -> bool {
        self.closed
    }

    /// Writes what is to be seen while the machine runs.
    pub fn keep_up(&mut self, machine: &mut Machine) -> io::Result<()> {
        if self.print != Print::Transcript {
            return Ok(());
        }
        let text = self
            .transcriber
            .transcribe(&machine.take_printed(), Some(machine.charset()));
        self.write(&text)
    }

    /// Writes the result of a run.
    pub fn conclude(
        &mut self,
        machine: &Machine,
        end: Stop,
        profile: Option<Named>,
    ) -> io::Result<()> {
        let text = match self.print {
            Print::Json => {
                let outcome = Outcome::new(machine, end, profile.as_ref());
                return self.write(&(serde_json::to_string(&outcome)? + "\n"));
            }
            Print::Screen => machine.screen_text(),
            Print::Transcript => self.transcriber.finish(),
            Print::None => String::new(),
        };
        let gap = if self.print == Print::None { "" } else { "\n" };
        self.write(&match profile {
            Some(profile) => format!("{text}{gap}{}\n", profile.text()),
            None => text,
        })
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        match stdout
            .write_all(text.as_bytes())
            .and_then(|()| stdout.flush())
        {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => self.closed = true,
            outcome => outcome?,
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct Outcome<'a> {
    machine: &'static str,
    end: &'static str,
    cycles: u64,
    error: Option<&'a BasicError>,
    text: Vec<String>,
    screen_codes: Vec<u8>,
    colours: Vec<u8>,
    printed: &'a [u8],
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Rows>,
}

impl<'a> Outcome<'a> {
    fn new(machine: &'a Machine, end: Stop, profile: Option<&Named>) -> Self {
        Self {
            machine: machine.model().name(),
            end: match end {
                Stop::Ready => "ready",
                Stop::Waiting | Stop::Idle => "waiting",
                Stop::DebugExit(_) => "debug-cart",
                _ => "limit",
            },
            cycles: machine.cycles(),
            error: machine.error(),
            text: machine.screen_rows(),
            screen_codes: machine.screen_codes(),
            colours: machine.colours(),
            printed: machine.printed(),
            profile: profile.map(Named::rows),
        }
    }
}
