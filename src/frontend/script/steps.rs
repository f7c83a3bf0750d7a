//! A script that has been read: its steps and expectations.

use std::fmt;
use std::path::PathBuf;

use super::relation::Relation;
use super::setup::Setup;
use crate::frontend::register::Register;
use crate::machine::{Input, Machine};

/// The first line of every script. The number is the version of the format.
pub(super) const HEADER: (&str, &str) = ("breadbin-test", "1");

#[derive(Debug, Default, PartialEq)]
pub(super) struct Script {
    pub setup: Setup,
    /// The line that starts the program, or the header's if none does.
    pub start_line: usize,
    pub steps: Vec<(usize, Step)>,
}

#[derive(Debug, PartialEq)]
pub(super) enum Step {
    /// Lets time pass up to this cycle.
    At(u64),
    Type(String),
    Input(Input),
    Poke(u16, Vec<u8>),
    /// Goes on from a snapshot, with the same disks.
    Resume(PathBuf),
    /// Puts a copy of this image or folder in a drive, or else what is there with no disk.
    Insert(u8, Option<PathBuf>),
    WaitFor(Span),
    WaitForText(String),
    /// Lets time pass until the machine wants a key, and none is left.
    WaitUntilIdle,
    /// Until the instruction at this address is about to run.
    WaitUntilAt(u16),
    WaitUntil(Expectation),
    /// With the registers and flags that are not zero.
    Call(u16, Vec<(Register, u16)>),
    Timeout(Span),
    Idle(Span),
    Expect(Expectation),
}

#[derive(Debug, PartialEq)]
pub(super) enum Expectation {
    Text(String),
    NoText(String),
    Printed(String),
    Screen(Vec<String>),
    Picture(PathBuf),
    Memory(u16, Vec<u8>),
    Quantity(Quantity, Relation, u64),
    Number(String, Relation, f64),
    String(String, Relation, Vec<u8>),
    File(String, Contents),
    Within(Span),
    Error(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quantity {
    Byte(u16),
    Word(u16),
    Register(Register),
    Cycles,
    /// What has been written to the debug cartridge.
    Status,
}

/// What is expected of a file on the disk.
#[derive(Debug, PartialEq)]
pub(super) enum Contents {
    Absent,
    Any,
    Whole(Vec<u8>),
    Part(Vec<u8>),
}

/// A stretch of emulated time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Span {
    Cycles(u64),
    Frames(u64),
    Seconds(f64),
}

impl Span {
    pub fn cycles(self, machine: &Machine) -> u64 {
        match self {
            Self::Cycles(cycles) => cycles,
            Self::Frames(frames) => frames.saturating_mul(machine.cycles_per_frame()),
            Self::Seconds(seconds) => (seconds * f64::from(machine.clock_hz())) as u64,
        }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Cycles(cycles) => write!(f, "{cycles} cycles"),
            Self::Frames(frames) => write!(f, "{frames} frames"),
            Self::Seconds(seconds) => write!(f, "{seconds} s"),
        }
    }
}
