//! The player in a window, in real time, with the host's keyboard, gamepads, files and sound.

mod audio;
mod desk;
mod display;
#[cfg(target_os = "linux")]
mod environment;
mod exit;
#[cfg_attr(any(windows, target_os = "macos"), path = "gamepads/gilrs.rs")]
#[cfg_attr(not(any(windows, target_os = "macos")), path = "gamepads/joydev.rs")]
mod gamepads;

// `Cargo.toml` has the same condition.
cfg_select! {
    all(
        feature = "sound",
        any(
            target_arch = "aarch64",
            all(
                target_arch = "x86_64",
                not(any(target_env = "musl", all(windows, target_env = "gnu"))),
            ),
            all(target_arch = "x86", target_os = "linux", target_env = "gnu"),
        ),
    ) => {
        mod sound;
    }
    _ => {
        #[path = "silence.rs"]
        mod sound;
    }
}

use std::thread;
use std::time::Instant;

use super::session::Session;
use crate::player::{Layout, Look, Pacer, Player, Plug, Settings};
use desk::Desk;
pub use desk::user_folder;
use display::Display;
#[cfg(target_os = "linux")]
pub use environment::suit_environment;
use exit::ExitGuard;
use gamepads::Gamepads;

/// The flags that only a window heeds.
#[derive(clap::Args)]
#[group(id = "window")]
#[command(next_help_heading = "Window (F12 opens its menu)")]
pub struct Options {
    /// Start with the sound off
    #[arg(long)]
    mute: bool,

    /// Plug the joystick on the arrows and Ctrl into this port, and the one on the keypad into the other
    #[arg(long, value_name = "1|2", value_parser = parse_port)]
    joystick: Option<Plug>,

    /// Map keys by their place on the keyboard and let several be held, for games
    #[arg(long)]
    positional: bool,

    /// Show the COMPUTE! Proofreader code of each line that is entered
    #[arg(long)]
    proofreader: bool,
}

impl Options {
    fn applied_to(&self, stored: Settings) -> Settings {
        Settings {
            sound: stored.sound && !self.mute,
            joystick: self.joystick.unwrap_or(stored.joystick),
            layout: if self.positional {
                Layout::Positional
            } else {
                stored.layout
            },
            proofreader: stored.proofreader || self.proofreader,
            ..stored
        }
    }
}

fn parse_port(text: &str) -> Result<Plug, &'static str> {
    match text {
        "1" => Ok(Plug::Port1),
        "2" => Ok(Plug::Port2),
        _ => Err("the ports are 1 and 2"),
    }
}

/// Opens the window and runs `session` in it, until either ends. Gives the session back.
pub fn run(session: Session, options: &Options) -> (Session, anyhow::Result<()>) {
    let (stored, trouble) = match desk::stored_settings() {
        Ok(stored) => (stored, None),
        Err(error) => (
            Settings::default(),
            Some(format!("The settings are not used: {error:#}")),
        ),
    };
    let settings = options.applied_to(stored);
    let look = Look::new(&settings, session.machine.frame());
    let display = match Display::open(&session.machine.frame().into(), look) {
        Ok(display) => display,
        Err(error) => return (session, Err(error)),
    };
    let mut player = Player::new(Desk::new(session), settings);
    trouble
        .into_iter()
        .for_each(|message| player.report(message));
    let guard = ExitGuard::new(player);
    let played = play(display, &guard);
    let (session, failure) = guard.release().platform.close();
    (session, played.and(failure))
}

fn play(mut display: Display, guard: &ExitGuard) -> anyhow::Result<()> {
    let (start, mut gamepads) = (Instant::now(), Gamepads::new());
    let mut pacer = Pacer::new(start.elapsed());
    while !guard.with(|player| player.has_ended()) && display.is_open() {
        let (title, is_full_screen) =
            guard.with(|player| (player.platform.title(), player.settings().full_screen));
        display.set_title(title);
        if let Err(error) = display.set_full_screen(is_full_screen) {
            guard.with(|player| player.report(format!("{error:#}")));
        }
        let events = [display.take_events(), gamepads.take_events()].concat();
        let (picture, look, period) = guard.with(|player| {
            let picture = player.turn(&events);
            let speed = player.platform.end_turn();
            (picture, player.look(), player.period().div_f64(speed))
        });
        display.show(picture, look)?;
        thread::sleep(pacer.end_frame(start.elapsed(), period));
    }
    Ok(())
}
