//! Carrying commands out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};

use super::command::Command;
use super::joystick::JoystickKeys;
use super::menu::progress_in_words;
use super::paste::Pasting;
use super::rewind::Rewinding;
use super::screen::Screen;
use super::{Flow, History, Platform, Player, Reading, Setting, Settings, Target, file_name};
use crate::machine::Input;
use crate::media::{Format, Prg, archive};
use crate::program_text;
use crate::serial::FIRST_DRIVE;

impl<P: Platform> Player<P> {
    pub fn obey(&mut self, command: Command) {
        self.hide_the_hint();
        let was_in_the_menu = self.menu.screen().is_some();
        match self.try_to_obey(command) {
            Ok(()) => {}
            Err(error) if was_in_the_menu => {
                let message = format!("{error:#}");
                self.platform.log(&message);
                self.show(Screen::Question(message, Vec::new()));
            }
            Err(error) => self.report(format!("{error:#}")),
        }
    }

    /// The menu closes when a command that acts on the machine has worked.
    fn try_to_obey(&mut self, command: Command) -> Result<()> {
        let stays_in_the_menu = match command {
            Command::Menu => self.menu.screen().is_none(),
            Command::Show(_) | Command::Back | Command::MarkPage(_) | Command::Open(_) => true,
            Command::Change(_) | Command::StandardJoystickKeys | Command::DeleteState(_) => true,
            _ => false,
        };
        match command {
            Command::Menu if stays_in_the_menu => self.show(Screen::Main),
            Command::Menu => {}
            Command::Show(screen) => self.show(screen),
            Command::Back => self.go_up(),
            Command::MarkPage(file) => self.menu.mark_page(file),
            Command::Open(target) => self.open(target),
            Command::Restart => {
                self.platform.restart()?;
                self.begin_anew();
            }
            Command::Reset => self.platform.input(Input::Reset),
            Command::Insert(disk) => self.insert(disk.as_deref())?,
            Command::InsertInto(drive, disk) => self.insert_into(drive, Some(&disk))?,
            Command::TrueDrive => {
                self.platform.input(Input::TrueDrive);
                self.say("Drive 8 runs at a 1541's pace");
            }
            Command::NextDisk => {
                let next = self.platform.next_disk();
                self.insert(Some(
                    &next.context("No other disk of a set lies beside this one")?,
                ))?;
            }
            Command::CreateDisk => {
                let disk = self.platform.create_disk()?;
                self.insert(Some(&disk))?;
                self.report(format!("It is kept as {}", disk.display()));
            }
            Command::Tape(key) => self.platform.input(Input::Tape(key)),
            Command::SaveState => {
                self.platform.save_state()?;
                self.say("State saved");
            }
            Command::LoadState(state) => self.load_state(state)?,
            Command::DeleteState(state) => {
                self.platform.delete_state(&state)?;
                self.go_up();
            }
            Command::Rewind => self.rewinding = Some(Rewinding::default()),
            Command::GoBack(age) => self.go_back(age)?,
            Command::Paste => {
                self.pasting.get_or_insert(Pasting::Settling(0));
                self.keyboard.hold_back(true);
                self.paused = false;
            }
            Command::CopyScreen => {
                let text = self.platform.machine().screen_text();
                self.platform.copy(text)?;
                self.say("The screen is on the clipboard");
            }
            Command::CopyListing => self.copy_listing()?,
            Command::Screenshot => {
                let png = self.platform.machine().frame().to_png();
                let message = self.platform.save_screenshot(&png)?;
                self.report(message);
            }
            Command::Monitor => self.platform.open_monitor()?,
            Command::Pause => self.paused ^= true,
            Command::Warp if self.only_loads() && !self.warp => self.loading_frames = None,
            Command::Warp => self.warp ^= true,
            Command::Change(setting) => self.change(setting),
            Command::StandardJoystickKeys => self.change_settings(|settings| {
                settings.joystick_keys = JoystickKeys::arrows();
                settings.second_joystick_keys = JoystickKeys::keypad();
            }),
            Command::Quit if self.platform.can_quit() => self.flow = Flow::Ended,
            Command::Quit => {}
        }
        if !stays_in_the_menu {
            self.menu.close();
        }
        Ok(())
    }

    fn show(&mut self, screen: Screen) {
        self.in_the_menu(|menu, facts| menu.show(screen, facts));
    }

    fn go_up(&mut self) {
        self.menu.back();
        self.in_the_menu(|menu, facts| menu.refresh(facts));
    }

    fn open(&mut self, target: Target) {
        self.cancel_typing();
        self.platform.begin(target);
        self.show(Screen::Busy(None));
    }

    /// A reading goes on only for as long as its screen shows, or its paste waits.
    pub(super) fn follow_the_reading(&mut self) {
        let is_in_the_menu = matches!(self.menu.screen(), Some(Screen::Busy(_)));
        if !is_in_the_menu && !matches!(self.pasting, Some(Pasting::Reading)) {
            return;
        }
        let reading = self.platform.poll();
        if is_in_the_menu {
            self.menu.back();
        }
        match reading {
            Reading::Busy(progress) if is_in_the_menu => self.show(Screen::Busy(progress)),
            Reading::Busy(None) => {}
            Reading::Busy(progress) => self.say(progress_in_words(progress) + "; Esc stops"),
            Reading::Started => self.begin_anew(),
            Reading::HandedOver => {
                self.pasting = None;
                self.menu.close();
            }
            Reading::Pasted(paste) => {
                self.menu.close();
                self.overlay.report(paste.summary.clone(), self.now);
                self.pasting = Some(Pasting::Typing(paste));
            }
            Reading::Question(text, answers) => {
                self.pasting = None;
                match answers.is_empty() && !is_in_the_menu {
                    true => self.overlay.report(text, self.now),
                    false => self.show(Screen::Question(text, answers)),
                }
            }
        }
    }

    /// For when another program has been started.
    pub fn begin_anew(&mut self) {
        self.menu.close();
        (self.paused, self.warp, self.loading_frames) = (false, false, Some(0));
        self.history = History::default();
    }

    fn insert(&mut self, disk: Option<&Path>) -> Result<()> {
        self.insert_into(FIRST_DRIVE, disk)
    }

    /// Rewinding stops here, as the program's past belongs with the other disk.
    fn insert_into(&mut self, drive: u8, disk: Option<&Path>) -> Result<()> {
        self.platform.insert(drive, disk)?;
        self.history = History::default();
        let name = disk.map_or(self.platform.own_name().into(), file_name);
        self.say(
            match Format::by_name(&archive::unpacked_name(name.as_ref())) {
                Some(Format::Tap) => format!("The datasette has {name}"),
                _ => format!("Drive {drive} has {name}"),
            },
        );
        Ok(())
    }

    fn load_state(&mut self, state: Option<PathBuf>) -> Result<()> {
        let latest = || {
            self.platform
                .states()
                .into_iter()
                .next()
                .map(|state| state.path)
        };
        let state = state
            .or_else(latest)
            .context("No state of this program has been saved yet")?;
        let disk = self.platform.disk();
        self.platform.load_state(&state)?;
        if self.platform.disk() != disk {
            self.history = History::default();
        }
        self.say("State loaded");
        Ok(())
    }

    pub(super) fn go_back(&mut self, age: Duration) -> Result<()> {
        self.platform.restore(
            self.history
                .snapshot(age)
                .context("There is nothing to go back to yet")?,
        )?;
        self.history.go_back(age);
        Ok(())
    }

    /// The one in memory, unless it has no lines.
    pub fn basic_program(&mut self) -> Option<Prg> {
        let program = Prg::parse(&self.platform.machine().basic_program()).ok();
        program.filter(|prg| program_text::lines(&prg.bytes).next().is_some())
    }

    fn copy_listing(&mut self) -> Result<()> {
        let program = self
            .basic_program()
            .context("There is no BASIC program in memory")?;
        self.platform.copy_listing(&program)?;
        self.say("The listing is on the clipboard");
        Ok(())
    }

    fn change(&mut self, setting: Setting) {
        self.change_settings(|settings| settings.change(setting));
        if self.menu.screen() != Some(&Screen::Settings) {
            let (name, value) = self.settings.describe(setting);
            self.say(format!("{name}: {value}"));
        }
    }

    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        self.keyboard.configure(&self.settings);
        self.in_the_menu(|menu, facts| menu.refresh(facts));
        if let Err(error) = self.platform.keep_settings(&old, &self.settings) {
            self.report(format!("The setting will not last: {error:#}"));
        }
    }
}
