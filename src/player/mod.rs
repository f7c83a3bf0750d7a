//! All of an interactive run that needs no window, clock or file system: keys, joysticks, the menu,
//! pasting, rewinding, and the picture. A front end feeds a [`Player`] events, and is its [`Platform`].

mod command;
pub mod disks;
mod event;
mod font;
mod handling;
mod hotkeys;
mod joystick;
mod keyboard;
mod menu;
mod obeying;
mod overlay;
mod pacer;
mod paste;
mod picture;
mod platform;
mod rewind;
mod running;
mod scaler;
mod screen;
mod settings;
mod standalone;
mod text;

use std::time::Duration;

pub use command::Command;
pub use event::{Event, Pad, Place};
pub use keyboard::glyph;
pub use pacer::Pacer;
pub use paste::{Cursor, Paste, name_lines};
pub use picture::{Picture, Point};
pub use platform::{
    Choice, Entry, Flow, Platform, Reading, Run, State, Storage, Target, file_name,
};
pub use running::FRAMES_TO_A_PICTURE;
pub use scaler::{Look, Scaler};
pub use settings::{Layout, Plug, Setting, Settings};
pub use standalone::{Disk, Setup, Standalone, Start};

use keyboard::Keyboard;
use menu::{Facts, Gesture, Menu};
use overlay::Overlay;
use paste::Pasting;
use rewind::{History, Rewinding};

const HINT: &str = "F12 opens the menu";
/// At the bare prompt, it stays until a key is pressed.
const HINT_TIME: Duration = Duration::from_secs(5);

pub struct Player<P> {
    pub platform: P,
    settings: Settings,
    keyboard: Keyboard,
    overlay: Overlay,
    menu: Menu,
    /// A gesture that is being held in the menu, and when it next counts.
    repeating: Option<(Gesture, Duration)>,
    pads: Vec<Pad>,
    history: History,
    rewinding: Option<Rewinding>,
    pasting: Option<Pasting>,
    flow: Flow,
    paused: bool,
    warp: bool,
    /// For how many frames the program has only loaded, unless the user wants to watch it do so.
    loading_frames: Option<u32>,
    /// When this turn began.
    now: Duration,
    hint_until: Duration,
    /// How often the machine had been reset or replaced when we last looked.
    starts: u32,
}

impl<P: Platform> Player<P> {
    pub fn new(mut platform: P, settings: Settings) -> Self {
        platform.set_drawing(true);
        let now = platform.now();
        let mut player = Self {
            keyboard: Keyboard::default(),
            overlay: Overlay::default(),
            menu: Menu::default(),
            repeating: None,
            pads: Vec::new(),
            history: History::default(),
            rewinding: None,
            pasting: None,
            flow: Flow::Running,
            paused: false,
            warp: false,
            loading_frames: Some(0),
            now,
            hint_until: platform
                .program()
                .map_or(Duration::MAX, |_| now + HINT_TIME),
            starts: platform.starts(),
            settings,
            platform,
        };
        player.keyboard.configure(&player.settings);
        player.release_the_machines_keys();
        player
    }

    pub fn has_ended(&self) -> bool {
        self.flow == Flow::Ended
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn is_paused(&self) -> bool {
        self.paused
    }

    pub fn is_in_warp(&self) -> bool {
        self.warp
    }

    /// For a front end with controls of its own.
    pub fn hide_the_hint(&mut self) {
        self.hint_until = Duration::ZERO;
    }

    /// How the picture should be enlarged.
    pub fn look(&mut self) -> Look {
        Look::new(&self.settings, self.platform.machine().frame())
    }

    /// How long a turn should last.
    pub fn period(&mut self) -> Duration {
        let machine = self.platform.machine();
        Duration::from_secs_f64(machine.cycles_per_frame() as f64 / f64::from(machine.clock_hz()))
    }

    /// Takes in what the user has done, runs the machine for a frame, and gives the picture to show.
    pub fn turn(&mut self, events: &[Event]) -> Picture {
        self.now = self.platform.now();
        for &event in events {
            self.handle(event);
        }
        self.repeat_gesture();
        self.follow_the_reading();
        self.run();
        self.picture()
    }

    /// Says it on the screen, and where it lasts.
    pub fn report(&mut self, message: String) {
        self.platform.log(&message);
        self.overlay.report(message, self.now);
    }

    fn say(&mut self, message: impl Into<String>) {
        self.overlay.say(message, self.now);
    }

    fn picture(&mut self) -> Picture {
        for notice in self.platform.take_notices() {
            self.overlay.report(notice, self.now);
        }
        match self.platform.machine().take_entered_line() {
            _ if !self.settings.proofreader => self.overlay.hide_proof(),
            Some(line) => {
                self.overlay
                    .show_proof(line.number, &line.code, line.printed_code.as_deref())
            }
            None => {}
        }
        let past = self
            .rewinding
            .as_ref()
            .and_then(|rewinding| rewinding.picture.clone());
        let mut picture = past
            .or_else(|| self.platform.still().map(Picture::from))
            .unwrap_or_else(|| self.platform.machine().frame().into());
        if self.platform.machine().is_drive_lit() {
            overlay::draw_drive_light(&mut picture);
        }
        let (hint, badge) = (self.hint(), self.badge());
        self.overlay
            .draw(&mut picture, hint.as_deref(), badge.as_deref(), self.now);
        self.in_the_menu(|menu, facts| menu.draw(&mut picture, facts));
        picture
    }

    /// It names the settings from last time that would make the keyboard seem broken.
    fn hint(&self) -> Option<String> {
        let reminder = match (self.settings.layout, self.settings.joystick) {
            _ if self.now >= self.hint_until => return None,
            (Layout::Typing, Plug::Out) => "",
            (Layout::Typing, _) => " · joystick on the keys",
            (Layout::Positional, _) => " · positional layout",
        };
        Some(format!("{HINT}{reminder}"))
    }

    fn badge(&mut self) -> Option<String> {
        if let Some(rewinding) = &self.rewinding {
            return Some(format!("◂◂ {:.1} s", rewinding.age.as_secs_f32()));
        }
        let counter = self
            .platform
            .machine()
            .tape_counter()
            .filter(|&(_, is_playing)| is_playing);
        let loading = counter.map_or("LOADING".into(), |(percent, _)| format!("TAPE {percent}%"));
        let badges = [
            (self.flow == Flow::Held, "MONITOR"),
            (self.paused, "PAUSED"),
            (self.warp, "WARP"),
            (self.only_loads(), &loading),
        ];
        let badge = badges
            .into_iter()
            .find(|&(is_on, _)| is_on && self.menu.screen().is_none());
        badge.map(|(_, badge)| badge.into())
    }

    fn in_the_menu<T>(&mut self, work: impl FnOnce(&mut Menu, &Facts) -> T) -> T {
        let tape = self.platform.machine().tape_counter();
        let has_true_drive = self.platform.machine().has_true_drive();
        let facts = Facts {
            has_true_drive,
            tape,
            platform: &self.platform,
            settings: &self.settings,
            history: &self.history,
            overlay: &self.overlay,
            paused: self.paused,
            warp: self.warp || self.only_loads(),
        };
        work(&mut self.menu, &facts)
    }
}
