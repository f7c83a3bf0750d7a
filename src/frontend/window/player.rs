//! One turn of the window's loop: keys in, a frame of the machine, sound and picture out.

use std::env;
use std::time::{Duration, Instant};

use minifb::Key as HostKey;

use super::Options;
use super::audio::Audio;
use super::commands;
use super::files::user_folder;
use super::hotkey::Hotkey;
use super::keyboard::{self, Conditions, Event, Keyboard, Layout, Report};
use super::overlay::{self, Overlay};
use super::picture::Picture;
use super::rescue::Rescue;
use crate::frontend::session::{Flow, Session};
use crate::kernal::address::{KEY_BUFFER_LEN, KEY_BUFFER_LIMIT};
use crate::machine::{ControlPort, Edit, Input};

/// After drawing is switched on, the picture is whole once this many frames have run.
const FRAMES_TO_A_WHOLE_PICTURE: usize = 2;

pub struct Player {
    session: Session,
    keyboard: Keyboard,
    audio: Audio,
    overlay: Overlay,
    rescue: Rescue,
    proofreader: bool,
    flow: Flow,
    paused: bool,
    warp: bool,
    help: bool,
    /// How often the machine had been reset or replaced when we last looked.
    starts: u32,
}

impl Player {
    pub fn new(mut session: Session, options: &Options) -> Self {
        let layout = match options.positional {
            true => Layout::Positional,
            false => Layout::Typing,
        };
        let rescue_folders = [user_folder().ok(), env::current_dir().ok()];
        let rescue_folders = rescue_folders.into_iter().flatten();
        session.set_drawing(true);
        let mut player = Self {
            keyboard: Keyboard::new(layout, options.joystick),
            audio: Audio::new(options.mute),
            overlay: Overlay::default(),
            rescue: Rescue::new(rescue_folders.chain([env::temp_dir()]).collect()),
            proofreader: options.proofreader,
            flow: Flow::Running,
            paused: false,
            warp: false,
            help: false,
            starts: session.starts(),
            session,
        };
        player.release_the_machines_keys();
        player.say("F12 shows the keys");
        player
    }

    pub fn has_ended(&self) -> bool {
        self.flow == Flow::Ended
    }

    /// Gives the picture to show, and how long the turn should last.
    pub fn turn(
        &mut self,
        keys: &[Report],
        lost_focus: bool,
    ) -> anyhow::Result<(Picture, Duration)> {
        self.read_keys(keys);
        if lost_focus {
            self.keyboard.release_all();
        }
        if let Err(cause) = self.audio.prepare(&mut self.session, !self.warp) {
            self.report(&format!("Going on in silence: {cause}"));
        }
        self.run()?;
        let speed = self.audio.play(&mut self.session);
        self.rescue.keep_up(Instant::now());
        Ok((self.picture(), self.frame_period().div_f64(speed)))
    }

    /// Keeps the work that was typed, and gives the session back. It waits for no device.
    pub fn close(mut self) -> Session {
        if let Some(notice) = self.rescue.close() {
            self.report(&notice);
        }
        self.session
    }

    fn frame_period(&self) -> Duration {
        let standard = self.session.machine.standard();
        Duration::from_secs_f64(standard.cycles_per_frame() as f64 / standard.clock_hz() as f64)
    }

    fn read_keys(&mut self, keys: &[Report]) {
        for event in keyboard::join(keys) {
            if let Event::Press {
                key: Some(HostKey::Escape),
                ..
            } = event
            {
                if std::mem::take(&mut self.help) {
                    continue;
                }
                if self.session.machine.keys_left() > 0 {
                    self.session.input(Input::CancelKeys);
                }
            }
            if let Some(hotkey) = self.keyboard.handle(event) {
                self.obey(hotkey);
            }
        }
    }

    fn obey(&mut self, hotkey: Hotkey) {
        match hotkey {
            Hotkey::Help => self.help ^= true,
            Hotkey::Pause => self.paused ^= true,
            Hotkey::Warp => self.warp ^= true,
            Hotkey::Quit => self.flow = Flow::Ended,
            Hotkey::Reset => self.session.input(Input::Reset),
            Hotkey::Paste => self.carry_out(commands::paste),
            Hotkey::Screenshot => self.carry_out(commands::screenshot),
            Hotkey::SaveState => self.carry_out(commands::save_state),
            Hotkey::LoadState => self.carry_out(commands::load_state),
            Hotkey::Mute => {
                self.audio.muted ^= true;
                self.say(if self.audio.muted {
                    "Sound off"
                } else {
                    "Sound on"
                });
            }
            Hotkey::Positional => match self.keyboard.switch_layout() {
                Layout::Typing => self.say("Typing layout: keys give what they say"),
                Layout::Positional => self.say("Positional layout: keys as on a C64"),
            },
            Hotkey::Joystick => match self.keyboard.next_joystick_port() {
                Some(ControlPort::One) => self.say("Joysticks: arrows in port 1, keypad in port 2"),
                Some(ControlPort::Two) => self.say("Joysticks: arrows in port 2, keypad in port 1"),
                None => self.say("Joysticks unplugged"),
            },
        }
    }

    fn carry_out(&mut self, command: fn(&mut Session) -> anyhow::Result<String>) {
        let outcome = command(&mut self.session);
        self.report(&outcome.unwrap_or_else(|error| format!("{error:#}")));
    }

    /// Runs the machine for one turn of the loop.
    fn run(&mut self) -> anyhow::Result<()> {
        if self.flow == Flow::Ended {
            return Ok(());
        }
        if self.paused || self.help {
            self.keyboard.forget_typing();
            return self.advance(0);
        }
        if !self.warp {
            return self.run_frame();
        }
        let until = Instant::now() + self.frame_period();
        self.session.set_drawing(false);
        while self.flow == Flow::Running && Instant::now() < until {
            self.run_frame()?;
        }
        self.session.set_drawing(true);
        (0..FRAMES_TO_A_WHOLE_PICTURE).try_for_each(|_| self.run_frame())
    }

    fn run_frame(&mut self) -> anyhow::Result<()> {
        let machine = &self.session.machine;
        let cycles = machine.cycles_left_in_frame();
        let conditions = Conditions {
            buffer_full: machine.peek(KEY_BUFFER_LEN) >= machine.peek(KEY_BUFFER_LIMIT),
            warp: self.warp,
        };
        match self.flow {
            Flow::Ended => return Ok(()),
            // Keys wait for the monitor, or they would come and go unseen.
            Flow::Held => {}
            Flow::Running => {
                for input in self.keyboard.next_frame(conditions) {
                    self.session.input(input);
                }
            }
        }
        self.advance(cycles)
    }

    fn advance(&mut self, cycles: u64) -> anyhow::Result<()> {
        let flow = self.session.advance(cycles);
        self.follow_the_program();
        self.flow = flow?;
        Ok(())
    }

    /// Keeps up with edits, saves and restarts.
    fn follow_the_program(&mut self) {
        let mut notices = Vec::new();
        match self.session.machine.take_edit() {
            Some(Edit::Changed(program)) => notices.extend(self.rescue.edited(program)),
            Some(Edit::Saved) => self.rescue.saved(&self.session.machine.basic_program()),
            None => {}
        }
        if self.starts != self.session.starts() {
            self.starts = self.session.starts();
            notices.extend(self.rescue.close());
            self.release_the_machines_keys();
        }
        for notice in notices {
            self.report(&notice);
        }
    }

    fn release_the_machines_keys(&mut self) {
        for input in self.keyboard.start_afresh() {
            self.session.input(input);
        }
    }

    fn picture(&mut self) -> Picture {
        let now = Instant::now();
        for notice in self.session.take_notices() {
            self.overlay.say(notice, now);
        }
        if self.proofreader
            && let Some(line) = self.session.machine.take_entered_line()
        {
            (self.overlay).show_proof(line.number, &line.code, line.printed_code.as_deref());
        }
        let badges = [
            (self.flow == Flow::Held, "MONITOR"),
            (self.paused, "PAUSED"),
            (self.warp, "WARP"),
        ];
        let badge = badges.iter().find_map(|&(on, badge)| on.then_some(badge));
        let mut picture = picture_of(&self.session);
        self.overlay.draw(&mut picture, badge, now);
        if self.help {
            overlay::draw_help(&mut picture, self.keyboard.layout());
        }
        picture
    }

    /// Says it on the screen, and on the terminal, where it lasts.
    fn report(&mut self, message: &str) {
        crate::frontend::notify(message);
        self.say(message);
    }

    fn say(&mut self, message: &str) {
        self.overlay.say(message, Instant::now());
    }
}

pub fn picture_of(session: &Session) -> Picture {
    let frame = session.machine.frame();
    Picture {
        width: frame.width(),
        height: frame.height(),
        pixels: frame.pixels().to_vec(),
    }
}
