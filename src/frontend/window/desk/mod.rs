//! The player's platform on a desktop: a session, and the user's files.

mod browse;
mod clipboard;
mod disks;
mod files;
mod job;
mod opening;
mod recent;
mod rescue;
mod settings;
mod states;
mod storage;

use std::env;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::audio::Audio;
use crate::frontend::notify;
use crate::frontend::session::Session;
use crate::machine::{Edit, Frame, Input, Machine};
use crate::model::Model;
use crate::player::{Flow, Run};
use clipboard::Clipboard;
pub use files::user_folder;
use opening::Opening;
use rescue::Rescue;
pub use settings::stored as stored_settings;

pub struct Desk {
    session: Session,
    /// What the program is called, unless the run began at the prompt.
    program: Option<String>,
    audio: Audio,
    rescue: Rescue,
    opening: Opening,
    clipboard: Clipboard,
    notices: Vec<String>,
    /// What has ended the run before its time.
    failure: Option<anyhow::Error>,
    /// How often the machine had been reset or replaced when we last looked.
    starts: u32,
    opened_at: Instant,
}

impl Desk {
    pub fn new(session: Session) -> Self {
        let rescue_folders = [
            user_folder().ok(),
            env::current_dir().ok(),
            Some(env::temp_dir()),
        ];
        let program = session.subject().file_name();
        recent::add(session.subject(), program.as_deref());
        Self {
            program,
            audio: Audio::default(),
            rescue: Rescue::new(rescue_folders.into_iter().flatten().collect()),
            opening: Opening::default(),
            clipboard: Clipboard::default(),
            notices: Vec::new(),
            failure: None,
            starts: session.starts(),
            opened_at: Instant::now(),
            session,
        }
    }

    /// For the window.
    pub fn title(&self) -> String {
        (self.program.as_ref()).map_or("breadbin".into(), |program| format!("{program} - breadbin"))
    }

    /// Plays the turn's sound, and gives the speed at which the machine should go on: about 1.
    pub fn end_turn(&mut self) -> f64 {
        self.rescue.keep_up(Instant::now());
        self.audio.play(&mut self.session)
    }

    /// Keeps the work that was typed, and gives the session back. It waits for no device.
    pub fn close(mut self) -> (Session, Result<()>) {
        if let Some(notice) = self.rescue.close() {
            notify(&notice);
        }
        (self.session, self.failure.map_or(Ok(()), Err))
    }

    /// Says it in the window, and on the terminal, where it lasts.
    fn report(&mut self, message: String) {
        notify(&message);
        self.notices.push(message);
    }

    /// Keeps up with edits, saves and restarts.
    fn follow_the_program(&mut self) {
        let mut notices = Vec::new();
        match self.session.machine.take_edit() {
            Some(Edit::Changed(program)) => notices.extend(self.rescue.edited(program)),
            Some(Edit::Saved) => self.rescue.saved(&self.session.machine.basic_program()),
            None => {}
        }
        if std::mem::replace(&mut self.starts, self.session.starts()) != self.starts {
            notices.extend(self.rescue.close());
        }
        notices.into_iter().for_each(|notice| self.report(notice));
    }
}

impl Run for Desk {
    fn machine(&mut self) -> &mut Machine {
        &mut self.session.machine
    }

    fn model(&self) -> Model {
        self.session.machine.model()
    }

    fn input(&mut self, input: Input) {
        self.session.input(input);
    }

    fn advance(&mut self, cycles: u64) -> Flow {
        let flow = self.session.advance(cycles);
        self.follow_the_program();
        flow.unwrap_or_else(|error| {
            self.failure = Some(error);
            Flow::Ended
        })
    }

    fn set_drawing(&mut self, is_wanted: bool) {
        self.session.set_drawing(is_wanted);
    }

    fn set_audible(&mut self, is_wanted: bool) {
        if let Err(cause) = self.audio.prepare(&mut self.session, is_wanted) {
            self.report(format!("Going on in silence: {cause}"));
        }
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.session.restore(snapshot)
    }

    fn restart(&mut self) -> Result<()> {
        self.session.restart()
    }

    fn starts(&self) -> u32 {
        self.session.starts()
    }

    fn program(&self) -> Option<String> {
        self.program.clone()
    }

    fn take_notices(&mut self) -> Vec<String> {
        [
            self.session.take_notices(),
            std::mem::take(&mut self.notices),
        ]
        .concat()
    }

    fn log(&mut self, message: &str) {
        notify(message);
    }

    fn now(&self) -> Duration {
        self.opened_at.elapsed()
    }

    fn can_quit(&self) -> bool {
        true
    }

    fn has_monitor(&self) -> bool {
        true
    }

    fn open_monitor(&mut self) -> Result<()> {
        self.session.open_monitor()
    }

    fn still(&mut self) -> Option<&Frame> {
        self.session.still()
    }
}
