//! Version 1, frozen. It is postcard's encoding of these types, which goes by position: the order
//! of fields and of variants is the format.
//!
//! It is turned into chunks of version 1, which are then read as any others are. So nothing here
//! changes when a live type or a chunk does.

/// Structs that are read by position, and written by name.
macro_rules! frozen {
    ($(struct $name:ident { $($(#[$serde:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Serialize, Deserialize)]
        pub struct $name { $($(#[$serde])* pub $field: $type,)* }
    )*};
}

/// A part of a chunk that has another shape than it had here.
macro_rules! fields {
    ($($name:ident: $value:expr),*) => {
        ciborium::Value::Map(vec![$((
            stringify!($name).into(),
            ciborium::Value::serialized(&$value).expect("plain data has a form in CBOR"),
        )),*])
    };
}

mod board;
mod chips;
mod drive;
mod firmware;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::Error;
use super::envelope::Contents;

frozen! {
    struct State {
        roms: Option<[ByteBuf; 3]>, system: board::System, debt: firmware::Debt, printed: ByteBuf,
        drive: Option<drive::Drive>, tape: Option<drive::Drive>, printer: Option<ByteBuf>,
        notices: Vec<String>, keyboard_peeked: bool, bus: drive::Bus, software: Software,
        observer: Observer, feeder: Feeder, idle: Idle,
    }
    struct Observer {
        origin: u64, error: Option<BasicError>, at_prompt: bool, stopped_in_editor: bool,
        halted: bool, printed_is_cut: bool,
    }
    struct BasicError { message: String, line: Option<u16>, }
    struct Feeder {
        _standard: Standard, strokes: Vec<Stroke>, phase: KeyPhase, alarm: u64,
        polled_in_vain: bool, _blind: bool,
    }
    struct Idle {
        #[serde(skip_serializing)] _standard: Standard,
        patience: Option<u64>, phase: IdlePhase, alarm: u64, polled: bool, busy_since: u64,
    }
    struct Stillness { fingerprint: u32, since: u64, last_poll: u64, }
}

#[derive(Serialize, Deserialize)]
pub enum Standard {
    Pal,
    Ntsc,
}

#[derive(Serialize, Deserialize)]
pub enum Software {
    BuiltIn(Box<firmware::Firmware>),
    Original,
    Unrecognised,
}

#[derive(Serialize, Deserialize)]
pub enum Stroke {
    Key(u8),
    Wait(u32),
}

#[derive(Serialize, Deserialize)]
pub enum KeyPhase {
    Empty,
    Offering,
    Listening,
    Holding(u8),
    Releasing,
    Waiting,
}

#[derive(Serialize, Deserialize)]
pub enum IdlePhase {
    Resting,
    Sampling,
    Watching(Stillness),
}

pub struct Migration(Contents);

impl Migration {
    fn add(&mut self, chunk: &str, fields: &impl Serialize) {
        self.0.add(chunk, 1, fields);
    }
}

pub fn migrate(body: &[u8]) -> Result<Contents, Error> {
    let state: Box<State> = postcard::from_bytes(body).map_err(|_| Error::Damaged)?;
    let board = &state.system.board;
    let header = fields! { standard: board.vic.raster.standard, now: board.now };
    let mut migration = Migration(Contents::new("c64", &header));
    state.system.migrate(&mut migration);
    state.migrate_software(&mut migration)?;
    state.migrate_devices(&mut migration);
    state.migrate_run(&mut migration);
    Ok(migration.0)
}

impl State {
    fn migrate_software(&self, migration: &mut Migration) -> Result<(), Error> {
        match (&self.software, &self.roms) {
            (Software::BuiltIn(firmware), None) => firmware.migrate(migration),
            (Software::BuiltIn(_), Some(_)) | (_, None) => return Err(Error::Damaged),
            (software, Some([basic, kernal, chargen])) => {
                let roms = fields! {
                    basic: basic,
                    kernal: kernal,
                    chargen: chargen,
                    is_observable: matches!(software, Software::Original)
                };
                migration.add("roms", &roms);
            }
        }
        migration.add("kernal", &fields! { debt: self.debt });
        Ok(())
    }

    fn migrate_devices(&self, migration: &mut Migration) {
        migration.add("bus", &self.bus);
        for (chunk, drive) in [("drive8", &self.drive), ("tape", &self.tape)] {
            if let Some(drive) = drive {
                migration.add(chunk, drive);
            }
        }
        if let Some(paper) = &self.printer {
            migration.add("printer", &fields! { paper: paper });
        }
    }

    fn migrate_run(&self, migration: &mut Migration) {
        let (system, observer, feeder) = (&self.system, &self.observer, &self.feeder);
        let run = fields! {
            origin: observer.origin,
            error: observer.error,
            at_prompt: observer.at_prompt,
            stopped_in_editor: observer.stopped_in_editor,
            halted: observer.halted,
            is_observed: system.last_break == Some((system.cpu.pc, system.board.now)),
            printed: self.printed,
            printed_is_cut: observer.printed_is_cut,
            keyboard_peeked: self.keyboard_peeked,
            notices: self.notices
        };
        let keys = fields! {
            strokes: feeder.strokes,
            phase: feeder.phase,
            alarm: (feeder.alarm != u64::MAX).then_some(feeder.alarm),
            polled_in_vain: feeder.polled_in_vain
        };
        migration.add("run", &run);
        migration.add("keys", &keys);
        migration.add("idle", &self.idle);
    }
}
