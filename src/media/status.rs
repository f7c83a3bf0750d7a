//! What DOS answers on its command channel.

use std::{fmt, io};

use super::gcr::Fault;

/// DOS's error numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Ok = 0,
    FilesScratched = 1,
    NoHeader = 20,
    NoSync = 21,
    NoData = 22,
    DataChecksum = 23,
    Decoding = 24,
    WriteFailed = 25,
    WriteProtected = 26,
    HeaderChecksum = 27,
    WrongDiskId = 29,
    BadParameters = 30,
    UnknownCommand = 31,
    LongLine = 32,
    WildcardInName = 33,
    NoName = 34,
    RecordNotPresent = 50,
    RecordOverflow = 51,
    FileTooLarge = 52,
    WriteFileOpen = 60,
    FileNotFound = 62,
    FileExists = 63,
    TypeMismatch = 64,
    NoBlock = 65,
    IllegalBlock = 66,
    NoChannel = 70,
    DiskFull = 72,
    DosVersion = 73,
    NotReady = 74,
}

impl Code {
    /// The 1541 starts some messages with a space, and programs that GET# them can tell.
    fn text(self) -> &'static str {
        match self {
            Self::Ok => " OK",
            Self::FilesScratched => " FILES SCRATCHED",
            Self::NoHeader
            | Self::NoSync
            | Self::NoData
            | Self::DataChecksum
            | Self::Decoding
            | Self::HeaderChecksum => "READ ERROR",
            Self::WriteFailed => " WRITE ERROR",
            Self::WriteProtected => " WRITE PROTECT ON",
            Self::WrongDiskId => " DISK ID MISMATCH",
            Self::BadParameters
            | Self::UnknownCommand
            | Self::LongLine
            | Self::WildcardInName
            | Self::NoName => "SYNTAX ERROR",
            Self::RecordNotPresent => " RECORD NOT PRESENT",
            Self::RecordOverflow => "OVERFLOW IN RECORD",
            Self::FileTooLarge => " FILE TOO LARGE",
            Self::WriteFileOpen => " WRITE FILE OPEN",
            Self::FileNotFound => " FILE NOT FOUND",
            Self::FileExists => " FILE EXISTS",
            Self::TypeMismatch => " FILE TYPE MISMATCH",
            Self::NoBlock => "NO BLOCK",
            Self::IllegalBlock => "ILLEGAL TRACK OR SECTOR",
            Self::NoChannel => "NO CHANNEL",
            Self::DiskFull => " DISK FULL",
            Self::DosVersion => "CBM DOS V2.6 1541",
            Self::NotReady => "DRIVE NOT READY",
        }
    }

    /// The error with this number, if DOS has one.
    pub fn of_number(number: u8) -> Option<Self> {
        use Code::*;
        #[rustfmt::skip]
        const ALL: [Code; 29] = [
            Ok, FilesScratched, NoHeader, NoSync, NoData, DataChecksum, Decoding, WriteFailed,
            WriteProtected, HeaderChecksum, WrongDiskId, BadParameters, UnknownCommand, LongLine,
            WildcardInName, NoName, RecordNotPresent, RecordOverflow, FileTooLarge, WriteFileOpen,
            FileNotFound, FileExists, TypeMismatch, NoBlock, IllegalBlock, NoChannel, DiskFull,
            DosVersion, NotReady,
        ];
        ALL.into_iter().find(|&code| code as u8 == number)
    }

    /// This code, about one block.
    pub fn at(self, track: u8, sector: u8) -> Status {
        Status {
            code: self,
            track,
            sector,
            cause: None,
        }
    }

    /// This code, with a reason that DOS has no words for.
    pub(super) fn because(self, cause: impl fmt::Display) -> Status {
        Status::from(self).because(cause)
    }
}

/// The outcome of something that DOS was asked to do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    pub code: Code,
    track: u8,
    sector: u8,
    /// For the user: the emulated program never sees it.
    pub(super) cause: Option<String>,
}

impl Status {
    pub(super) fn because(self, cause: impl fmt::Display) -> Self {
        Self {
            cause: Some(cause.to_string()),
            ..self
        }
    }

    /// Says what it is that is damaged.
    pub(super) fn concerning(self, subject: impl fmt::Display) -> Self {
        let cause = self.cause.clone().unwrap_or_default();
        self.because(format_args!("{subject} is damaged: {cause}"))
    }

    /// The line that the command channel sends, such as `00, OK,00,00`.
    pub(super) fn message(&self) -> String {
        let Self {
            code,
            track,
            sector,
            ..
        } = *self;
        format!("{:02},{},{track:02},{sector:02}", code as u8, code.text())
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cause {
            Some(cause) => write!(f, "{cause} ({})", self.message()),
            None => f.write_str(&self.message()),
        }
    }
}

impl std::error::Error for Status {}

impl From<Fault> for Code {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::NoHeader => Self::NoHeader,
            Fault::NoSync => Self::NoSync,
            Fault::NoData => Self::NoData,
            Fault::DataChecksum => Self::DataChecksum,
            Fault::Decoding => Self::Decoding,
            Fault::HeaderChecksum => Self::HeaderChecksum,
            Fault::WrongId => Self::WrongDiskId,
            Fault::NotReady => Self::NotReady,
        }
    }
}

impl From<Code> for Status {
    fn from(code: Code) -> Self {
        code.at(0, 0)
    }
}

/// For a write that the host refused.
impl From<io::Error> for Status {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind as Kind;
        let code = match error.kind() {
            Kind::PermissionDenied | Kind::ReadOnlyFilesystem => Code::WriteProtected,
            Kind::StorageFull | Kind::QuotaExceeded | Kind::FileTooLarge => Code::DiskFull,
            Kind::AlreadyExists => Code::FileExists,
            Kind::NotFound => Code::NotReady,
            _ => Code::WriteFailed,
        };
        code.because(error)
    }
}
