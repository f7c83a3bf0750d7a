//! The player, as the page drives it.

use std::path::PathBuf;

use breadbin::Joystick;
use breadbin::internals::player::{
    Command, Event, FIRST_DRIVE, Pacer, Pad, Place, Player, Run, Setting, Start, Storage,
};
use breadbin_web::{Result, from_js, model_named, to_js};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;

use crate::files::file;
use crate::host::Host;
use crate::screen::Screen;
use crate::tab::{self, Tab};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Launch {
    title: Option<String>,
    /// Without one, the machine starts at its prompt.
    file: Option<Contents>,
    /// Which of a disk's.
    program: Option<String>,
    #[serde(default)]
    is_typed_in: bool,
    machine: Option<String>,
    disk: String,
}

#[derive(Deserialize)]
struct Contents {
    name: String,
    #[serde(with = "serde_bytes")]
    bytes: Vec<u8>,
}

#[derive(Deserialize)]
#[serde(tag = "do", content = "to", rename_all = "camelCase")]
enum Order {
    Menu,
    Pause,
    Warp,
    Reset,
    Restart,
    Screenshot,
    SaveState,
    LoadState(PathBuf),
    Insert(Option<PathBuf>),
    Change(Setting),
}

#[derive(Deserialize)]
struct Contacts {
    up: bool,
    down: bool,
    left: bool,
    right: bool,
    fire: bool,
    menu: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Status<'a> {
    is_paused: bool,
    is_in_warp: bool,
    machine: &'static str,
    disk: &'a str,
    shape: f64,
}

#[wasm_bindgen]
pub struct Stage {
    player: Player<Tab>,
    pacer: Pacer,
    screen: Screen,
    events: Vec<Event>,
}

#[wasm_bindgen]
impl Stage {
    /// Settings that cannot be used are passed over.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, settings: JsValue) -> Result<Self> {
        let mut player = Player::new(Tab::new(host)?, from_js(settings).unwrap_or_default());
        player.hide_the_hint();
        Ok(Self {
            pacer: Pacer::new(player.platform.now()),
            player,
            screen: Screen::new(),
            events: Vec::new(),
        })
    }

    /// What fails changes nothing.
    pub fn start(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Launch & { disk: string }")] launch: JsValue,
    ) -> Result<()> {
        let launch: Launch = from_js(launch)?;
        let (model, program) = (model_named(launch.machine)?, launch.program.as_deref());
        let start = match &launch.file {
            Some(Contents { name, bytes }) => {
                Start::of(file(name, bytes), program, model, launch.is_typed_in)?
            }
            None => Start::Prompt(model.unwrap_or_default()),
        };
        (self.player.platform).open(start, launch.title, launch.disk)?;
        self.player.begin_anew();
        Ok(())
    }

    /// Runs a frame, and gives the milliseconds until the next is due.
    pub fn turn(&mut self) -> f64 {
        let picture = self.player.turn(&std::mem::take(&mut self.events));
        let (speed, look) = (self.player.platform.end_turn(), self.player.look());
        self.screen.show(picture, look, &self.player.platform.host);
        let period = self.player.period().div_f64(speed);
        let wait = self.pacer.end_frame(self.player.platform.now(), period);
        wait.as_secs_f64() * 1000.0
    }

    pub fn resize(&mut self, width: usize, height: usize) {
        self.screen.resize(width, height);
    }

    pub fn obey(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "T.Order")] order: JsValue,
    ) -> Result<()> {
        self.player.obey(match from_js(order)? {
            Order::Menu => Command::Menu,
            Order::Pause => Command::Pause,
            Order::Warp => Command::Warp,
            Order::Reset => Command::Reset,
            Order::Restart => Command::Restart,
            Order::Screenshot => Command::Screenshot,
            Order::SaveState => Command::SaveState,
            Order::LoadState(id) => Command::LoadState(Some(id)),
            Order::Insert(disk) => Command::Insert(disk),
            Order::Change(setting) => Command::Change(setting),
        });
        Ok(())
    }

    /// `code` is a `KeyboardEvent`'s.
    pub fn press(&mut self, code: &str, character: Option<char>) {
        let key = code.parse().ok().filter(|&key| key != Place::Unidentified);
        self.events.push(Event::Press { key, character });
    }

    pub fn release(&mut self, code: &str) {
        self.events.extend(code.parse().map(Event::Release));
    }

    pub fn blur(&mut self) {
        self.events.push(Event::LostFocus);
    }

    /// A finger is on the key for this PETSCII, or else has been lifted.
    pub fn touch(&mut self, code: Option<u8>) {
        self.events.push(code.map_or(Event::Lift, Event::Touch));
    }

    pub fn pad(
        &mut self,
        number: usize,
        #[wasm_bindgen(unchecked_param_type = "T.Contacts")] contacts: JsValue,
    ) -> Result<()> {
        let Contacts {
            up,
            down,
            left,
            right,
            fire,
            menu,
        } = from_js(contacts)?;
        let stick = Joystick {
            up,
            down,
            left,
            right,
            fire,
        };
        self.events.push(Event::Pad(number, Pad { stick, menu }));
        Ok(())
    }

    /// At a pixel of the canvas.
    pub fn point(&mut self, x: usize, y: usize, is_click: bool) {
        let event = if is_click { Event::Click } else { Event::Hover };
        self.events.extend(self.screen.locate(x, y).map(event));
    }

    /// Types text in listing notation.
    pub fn paste(&mut self, text: String) {
        self.player.platform.clip = Some(text);
        self.player.obey(Command::Paste);
    }

    /// Takes on what another tab has written to a disk.
    #[wasm_bindgen(js_name = refreshDisk)]
    pub fn refresh_disk(&mut self, name: String) -> Result<()> {
        let tab = &mut self.player.platform;
        Ok(tab.standalone.refresh(&tab::disk(&tab.host, name)?)?)
    }

    #[wasm_bindgen(unchecked_return_type = "T.Status")]
    pub fn status(&self) -> JsValue {
        to_js(&Status {
            is_paused: self.player.is_paused(),
            is_in_warp: self.player.is_in_warp(),
            machine: self.player.platform.model().name(),
            disk: self.player.platform.standalone.disk_name(),
            shape: self.screen.shape,
        })
    }

    #[wasm_bindgen(unchecked_return_type = "T.Settings")]
    pub fn settings(&self) -> JsValue {
        to_js(self.player.settings())
    }

    #[wasm_bindgen(js_name = screenText)]
    pub fn screen_text(&mut self) -> String {
        self.player.platform.machine().screen_text()
    }

    pub fn printed(&self) -> Vec<u8> {
        self.player.platform.standalone.printed().into()
    }

    /// As a `.prg`, if there is one.
    #[wasm_bindgen(js_name = basicProgram)]
    pub fn basic_program(&mut self) -> Option<Vec<u8>> {
        self.player.basic_program().map(|prg| prg.to_bytes())
    }

    /// Without its disks.
    pub fn snapshot(&self) -> Vec<u8> {
        self.player.platform.standalone.snapshot_without_disks()
    }

    /// Goes on from such a snapshot, with this disk in drive 8.
    pub fn resume(&mut self, snapshot: &[u8], disk: &str) -> Result<()> {
        let tab = &mut self.player.platform;
        tab.insert(FIRST_DRIVE, Some(disk.as_ref()))?;
        Ok(tab.restore(snapshot)?)
    }
}
