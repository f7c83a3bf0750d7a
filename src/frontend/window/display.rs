//! The host's window: pixels out, key reports in.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use minifb::{InputCallback, Key, ScaleMode, Window, WindowOptions};

use super::keyboard::Report;
use super::picture::Picture;
use super::scaler::{Rgb, Scaler};

const FIRST_SCALE: usize = 2;
/// minifb does not say when the window is uncovered, so a still picture is sent again this often.
const REFRESH_INTERVAL: Duration = Duration::from_millis(250);

pub struct Display {
    window: Window,
    reports: Receiver<Report>,
    scaler: Scaler,
    last_sent: Instant,
    had_focus: bool,
}

impl Display {
    pub fn open(title: &str, picture: &Picture, palette: [Rgb; 16]) -> anyhow::Result<Self> {
        let options = WindowOptions {
            resize: true,
            scale_mode: ScaleMode::UpperLeft,
            ..WindowOptions::default()
        };
        let title = title.replace(char::is_control, " ");
        let (width, height) = (picture.width * FIRST_SCALE, picture.height * FIRST_SCALE);
        let mut window = Window::new(&title, width, height, options).map_err(|error| {
            let cause = match error {
                minifb::Error::WindowCreate(cause) => cause,
                other => other.to_string(),
            };
            anyhow!("cannot open a window ({cause}); with no display, add --headless")
        })?;
        window.set_target_fps(0);
        let (sender, reports) = channel();
        window.set_input_callback(Box::new(Reporter {
            sender,
            after_key: false,
        }));
        Ok(Self {
            window,
            reports,
            scaler: Scaler::new(palette),
            last_sent: Instant::now(),
            had_focus: false,
        })
    }

    pub fn is_open(&self) -> bool {
        self.window.is_open()
    }

    /// What the keyboard has done since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        self.window.update();
        self.reports.try_iter().collect()
    }

    /// Whether the keyboard has gone to another window since the last call.
    pub fn lost_focus(&mut self) -> bool {
        let has_focus = self.window.is_active();
        std::mem::replace(&mut self.had_focus, has_focus) && !has_focus
    }

    pub fn show(&mut self, picture: Picture, now: Instant) -> anyhow::Result<()> {
        let (width, height) = self.window.get_size();
        let minimized = width == 0 || height == 0;
        let changed = self.scaler.update(picture, (width, height));
        if minimized || !changed && now < self.last_sent + REFRESH_INTERVAL {
            return Ok(());
        }
        self.last_sent = now;
        self.window
            .update_with_buffer(self.scaler.pixels(), width, height)
            .context("cannot draw in the window")
    }
}

/// Polling would miss a key that goes down and up between two frames.
struct Reporter {
    sender: Sender<Report>,
    /// Whether the last call was for a key that went down.
    after_key: bool,
}

impl InputCallback for Reporter {
    fn add_char(&mut self, code_point: u32) {
        let after_key = std::mem::take(&mut self.after_key);
        match char::from_u32(code_point) {
            // Tools that type for the user end a line with Linefeed, which is no key to minifb.
            Some('\n') if !after_key => {
                self.set_key_state(Key::Enter, true);
                self.set_key_state(Key::Enter, false);
            }
            Some(character) if !character.is_control() => {
                _ = self.sender.send(Report::Character(character))
            }
            _ => {}
        }
    }

    fn set_key_state(&mut self, key: Key, down: bool) {
        let report = if down { Report::Down } else { Report::Up };
        self.after_key = down;
        self.sender.send(report(key)).ok();
    }
}
