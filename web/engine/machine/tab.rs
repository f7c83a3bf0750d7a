//! The player's platform in a browser: the running machine.

use std::time::Duration;

use anyhow::{Context, Result};
use breadbin::internals::player::{
    Disk, Flow, Input, Moment, Reading, Run, Setup, Standalone, Start,
};
use breadbin::{BasicError, Machine, Model, SidModel, Standard};
use breadbin_web::{from_js, without_flags};
use serde::Deserialize;

use crate::host::{self, Host};

pub struct Tab {
    pub host: Host,
    pub standalone: Standalone,
    start: Start,
    title: Option<String>,
    starts: u32,
    is_drawing: bool,
    sample_rate: Option<u32>,
    /// The one that the page has been told of.
    error: Option<BasicError>,
    /// What has been pasted, until the player asks for it.
    pub clip: Option<String>,
    pub reading: Option<Reading>,
}

#[derive(Deserialize)]
struct Preferences {
    ntsc: bool,
    sid8580: bool,
    seconds: f64,
}

pub fn disk(host: &Host, name: String) -> Result<Disk> {
    let image = host.disk(&name);
    let image = image.with_context(|| format!("There is no disk {name} any more"))?;
    Ok(Disk { name, image })
}

fn switch_on(host: &Host, start: &Start, drive: String) -> Result<Standalone> {
    let wanted: Preferences = from_js(host.setup())?;
    let setup = Setup {
        standard: if wanted.ntsc {
            Standard::Ntsc
        } else {
            Standard::Pal
        },
        sid: if wanted.sid8580 {
            SidModel::Mos8580
        } else {
            SidModel::Mos6581
        },
        moment: Moment::after_midnight(Duration::try_from_secs_f64(wanted.seconds)?),
    };
    Standalone::new(
        start,
        setup,
        disk(host, drive)?,
        disk(host, host.own_disk())?,
    )
}

impl Tab {
    pub fn new(host: Host) -> Result<Self> {
        let start = Start::Prompt(Model::C64);
        Ok(Self {
            standalone: switch_on(&host, &start, host.own_disk())?,
            host,
            start,
            title: None,
            starts: 0,
            is_drawing: false,
            sample_rate: None,
            error: None,
            clip: None,
            reading: None,
        })
    }

    pub fn open(&mut self, start: Start, title: Option<String>, disk: String) -> Result<()> {
        self.close_files();
        self.replace(switch_on(&self.host, &start, disk)?);
        (self.start, self.title) = (start, title);
        self.equip();
        Ok(())
    }

    fn replace(&mut self, mut standalone: Standalone) {
        standalone.keep_other_drives(&mut self.standalone);
        self.standalone = standalone;
    }

    pub fn close_files(&mut self) {
        self.standalone.close_files();
        self.keep_disks();
    }

    pub fn keep_disks(&mut self) {
        while let Some(disk) = self.standalone.take_written() {
            self.start.follow(&disk);
            self.host.keep_disk(&disk.name, disk.image);
        }
    }

    /// Tells the page what the turn has brought, and gives the speed at which to go on.
    pub fn end_turn(&mut self) -> f64 {
        self.keep_disks();
        if let Some(prg) = self.standalone.take_typed() {
            self.host.typed(prg);
        }
        let machine = &mut self.standalone.machine;
        if self.error.as_ref() != machine.error() {
            self.error = machine.error().cloned();
            if let Some(
                error @ &BasicError {
                    line: Some(line), ..
                },
            ) = machine.error()
            {
                self.host.basic_error(&error.to_string(), line);
            }
        }
        match machine.take_samples() {
            samples if samples.is_empty() => 1.0,
            samples => self.host.play(samples),
        }
    }

    fn equip(&mut self) {
        let machine = &mut self.standalone.machine;
        machine.set_drawing(self.is_drawing);
        machine.set_sample_rate(self.sample_rate);
        self.error = machine.error().cloned();
        self.starts += 1;
    }
}

impl Run for Tab {
    fn machine(&mut self) -> &mut Machine {
        &mut self.standalone.machine
    }

    fn model(&self) -> Model {
        self.standalone.machine.model()
    }

    fn input(&mut self, input: Input) {
        self.starts += u32::from(input == Input::Reset);
        self.standalone.apply(&input);
    }

    fn advance(&mut self, cycles: u64) -> Flow {
        self.standalone.advance(cycles);
        Flow::Running
    }

    fn set_drawing(&mut self, is_wanted: bool) {
        self.is_drawing = is_wanted;
        self.machine().set_drawing(is_wanted);
    }

    fn set_audible(&mut self, is_wanted: bool) {
        let rate = self.host.sample_rate().filter(|_| is_wanted);
        if std::mem::replace(&mut self.sample_rate, rate) != rate {
            self.machine().set_sample_rate(rate);
        }
    }

    fn restore(&mut self, snapshot: &[u8]) -> Result<()> {
        self.close_files();
        self.standalone.restore(snapshot)?;
        self.equip();
        Ok(())
    }

    fn restart(&mut self) -> Result<()> {
        self.close_files();
        let disk = self.standalone.disk_name().into();
        self.replace(switch_on(&self.host, &self.start, disk)?);
        self.equip();
        Ok(())
    }

    fn starts(&self) -> u32 {
        self.starts
    }

    fn program(&self) -> Option<String> {
        self.title.clone()
    }

    fn take_notices(&mut self) -> Vec<String> {
        let notices = self.machine().take_notices();
        let notices = Vec::from_iter(notices.iter().map(|notice| without_flags(notice)));
        notices.iter().for_each(|notice| self.log(notice));
        notices
    }

    fn log(&mut self, message: &str) {
        self.host.notice(message);
    }

    fn now(&self) -> Duration {
        Duration::from_secs_f64(host::milliseconds() / 1000.0)
    }

    fn can_quit(&self) -> bool {
        false
    }
}
