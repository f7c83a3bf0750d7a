//! The one facade: the window, scripts, tests and benchmarks all drive a [`Machine`].

mod address;
mod assembly;
#[cfg(feature = "cli")]
mod assignment;
mod autostart;
#[cfg(feature = "cli")]
mod banks;
#[cfg(feature = "cli")]
mod call;
mod call_tree;
mod cartridge;
#[cfg(feature = "player")]
mod chord;
mod commands;
#[cfg(feature = "player")]
mod controls;
mod cost;
mod debug;
mod devices;
#[cfg(feature = "player")]
mod editing;
mod error;
mod feeder;
mod file;
mod fingerprint;
mod idle;
mod input;
mod medium;
#[cfg(feature = "player")]
mod moment;
mod observer;
mod pace;
mod picture;
mod placed;
mod profile;
mod profiler;
mod program;
mod prompt;
#[cfg(feature = "cli")]
mod rehearsal;
mod roms;
mod run;
mod screen;
mod snapshot;
mod sockets;
mod stack;
mod start;
mod transcript;
mod variables;

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

pub use crate::board::{ControlPort, Frame, Joystick, Key, Standard, Watchpoint};
pub use crate::chips::sid::Model as SidModel;
pub use crate::chips::vic::PALETTE;
#[cfg(feature = "player")]
pub use chord::chord;
pub use cost::Cost;
pub use debug::Registers;
pub use error::{Error, ErrorKind};
pub use file::File;
pub use observer::BasicError;
pub use profile::Profile;
pub use program::Program;
pub use roms::Roms;
pub use run::Stop;
pub use transcript::Transcriber;
pub use variables::Value;
#[cfg(feature = "player")]
pub use {crate::board::TapeKey, controls::Input, file::FileKind, moment::Moment, prompt::Edit};
#[cfg(feature = "cli")]
pub use {
    banks::Bank,
    call::Returned,
    call_tree::{Branch, Site},
    cartridge::Cartridge,
    debug::Point,
    idle::DEFAULT_IDLE_SECONDS,
    stack::Caller,
};

use crate::board::{self, Board, System};
use crate::cpu::Cycle;
use crate::firmware::Firmware;
use crate::kernal::{self, Host};
use crate::model::{Address, Family, Model};
use debug::Debugger;
use feeder::Feeder;
use idle::IdleWatch;
use observer::Observer;
use pace::Pace;
use profiler::Profiler;
use prompt::Typing;
use roms::{Font, Images};

/// A Commodore 64, a VIC-20 or a PET.
///
/// It has no clock of its own: time passes only in [`run`](Self::run) and
/// [`run_for`](Self::run_for), as fast as the host allows, and the same calls always give the same
/// results.
///
/// ```
/// use breadbin::{Machine, Program, Stop};
///
/// let mut machine = Machine::new();
/// machine.start(&Program::from_listing("10 INPUT N\n20 PRINT N*N")?);
/// assert_eq!(machine.run(1_000_000), Stop::Waiting);
/// machine.type_keys("12{RETURN}")?;
/// assert_eq!(machine.run(1_000_000), Stop::Ready);
/// assert_eq!(machine.screen_text(), "? 12\n 144\n\nREADY.\n");
/// # Ok::<(), breadbin::Error>(())
/// ```
pub struct Machine {
    host: Host,
    software: Software,
    /// The user's, in place of the built-in firmware's own.
    font: Option<Arc<Font>>,
    observer: Observer,
    feeder: Feeder,
    idle: IdleWatch,
    // What follows is no part of a snapshot.
    debugger: Debugger,
    profiler: Option<Profiler>,
    typing: Typing,
    keeps_printed: bool,
    cartridge_saves: Option<PathBuf>,
    has_unseen_saves: bool,
}

/// What is in the ROMs.
#[derive(Clone)]
enum Software {
    BuiltIn(Box<Firmware>),
    /// The user's images, which boot through the same entry points as Commodore's.
    Original,
    /// The user's images, which cannot be observed.
    Unrecognised,
}

impl Software {
    fn built_in(firmware: Firmware) -> (Self, Arc<board::Roms>) {
        let roms = firmware.roms();
        (Self::BuiltIn(Box::new(firmware)), roms)
    }
}

impl Machine {
    /// A PAL C64 with the built-in firmware, at the `READY.` prompt.
    pub fn new() -> Self {
        Self::with(Standard::Pal, None)
    }

    /// A machine with the built-in firmware, at the `READY.` prompt. A PET has but one standard.
    ///
    /// ```
    /// use breadbin::{Machine, Model, Program, Standard};
    ///
    /// let mut machine = Machine::of(Model::Vic20, Standard::Pal);
    /// machine.start(&Program::from_listing("10 PRINT PEEK(44)*256")?);
    /// machine.run(1_000_000);
    /// assert_eq!(machine.screen_rows()[0], " 4096");
    /// # Ok::<(), breadbin::Error>(())
    /// ```
    pub fn of(model: Model, standard: Standard) -> Self {
        Self::switch_on(model, standard, None)
    }

    /// The machine that `roms` are for, or else a C64 with the built-in firmware, at the `READY.`
    /// prompt.
    pub fn with(standard: Standard, roms: Option<Roms>) -> Self {
        let Some(Roms {
            model,
            images,
            drive,
        }) = roms
        else {
            return Self::of(Model::C64, standard);
        };
        let mut machine = Self::switch_on(model, standard, images);
        machine.board_mut().bus_mut().set_original(drive);
        machine
    }

    fn switch_on(model: Model, standard: Standard, images: Option<Images>) -> Self {
        let standard = match model.family() {
            Family::C64 | Family::Vic20 => standard,
            Family::Pet => Standard::Pal,
        };
        let built_in = || Software::built_in(Firmware::new(model, standard));
        let ((software, roms), font) = match images {
            Some(Images::All(roms)) => ((Software::Original, roms), None),
            Some(Images::Font(font)) => (built_in(), Some(font)),
            None => (built_in(), None),
        };
        let host = Host::new(System::new(Board::new(model, standard, roms)));
        let mut machine = Self::assemble(host, software, font);
        machine.boot();
        machine
    }

    fn assemble(host: Host, software: Software, font: Option<Arc<Font>>) -> Self {
        let pace = Pace::of(&host.system.board);
        let mut machine = Self {
            host,
            software,
            font,
            observer: Observer::default(),
            feeder: Feeder::new(pace),
            idle: IdleWatch::new(pace),
            debugger: Debugger::default(),
            profiler: None,
            typing: Typing::default(),
            keeps_printed: true,
            cartridge_saves: None,
            has_unseen_saves: false,
        };
        machine.fit_font();
        machine.refresh_observation_points();
        machine
    }

    /// Which machine it is.
    pub fn model(&self) -> Model {
        self.board().model()
    }

    /// The processor's cycles in a second.
    pub fn clock_hz(&self) -> u32 {
        self.board().clock_hz()
    }

    /// The cycles from one frame to the next. A PET's program can change that.
    pub fn cycles_per_frame(&self) -> u64 {
        self.board().cycles_per_frame()
    }

    /// PAL or NTSC.
    pub fn standard(&self) -> Standard {
        self.board().standard()
    }

    /// The cycles since the program was started, or else since the machine was ready.
    pub fn cycles(&self) -> u64 {
        self.now().saturating_sub(self.observer.origin)
    }

    /// The clock that `TI` reads, in sixtieths of a second.
    pub fn jiffies(&self) -> u32 {
        kernal::jiffies(&self.host)
    }

    /// Sets the clock that `TI` reads, in sixtieths of a second. Only 24 bits count.
    pub fn set_jiffies(&mut self, jiffies: u32) {
        let [_, bytes @ ..] = jiffies.to_be_bytes();
        self.store(address::CLOCK, &bytes);
    }

    /// What the processor would read at `address`, without the side effects of reading.
    pub fn peek(&self, address: u16) -> u8 {
        self.board().peek(address)
    }

    /// Writes as the processor would, in no time.
    pub fn poke(&mut self, address: u16, value: u8) {
        self.board_mut().poke(address, value);
    }

    /// Whether the ROM images can be observed. If not, only keys, the screen and time work.
    pub(crate) fn has_known_roms(&self) -> bool {
        !matches!(self.software, Software::Unrecognised)
    }

    #[cfg(feature = "cli")]
    pub(crate) fn has_users_roms(&self) -> bool {
        self.font.is_some()
            || self.board().bus().has_original()
            || !matches!(self.software, Software::BuiltIn(_))
    }

    fn board(&self) -> &Board {
        &self.host.system.board
    }

    fn board_mut(&mut self) -> &mut Board {
        &mut self.host.system.board
    }

    fn ram(&self) -> &[u8; 0x1_0000] {
        self.board().ram()
    }

    fn now(&self) -> Cycle {
        self.board().now()
    }

    fn pace(&self) -> Pace {
        Pace::of(self.board())
    }

    fn family(&self) -> Family {
        self.board().family()
    }

    /// This machine's address for a place.
    pub(crate) fn at(&self, place: impl Address) -> u16 {
        self.board().at(place)
    }

    pub(crate) fn peek_word(&self, address: u16) -> u16 {
        u16::from_le_bytes([self.peek(address), self.peek(address.wrapping_add(1))])
    }

    /// Writes to RAM, under the ROMs and the chips too.
    fn store(&mut self, start: impl Address, bytes: &[u8]) {
        let start = self.at(start);
        self.board_mut().store_slice(start, bytes);
    }
}

impl Default for Machine {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Machine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Machine")
            .field("model", &self.model())
            .field("cycles", &self.cycles())
            .field("registers", &self.registers())
            .finish_non_exhaustive()
    }
}
