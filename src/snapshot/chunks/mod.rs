//! The chunks: plain structs of what the machine holds. An absent chunk stands for a part that is as
//! at power-on, or not plugged in.
//!
//! Users keep these for ever. To change one, raise its [`Chunk::VERSION`], and turn the old one into
//! the new in [`Chunk::migrate`]. `tests/snapshots/schema` pins every field.

/// Structs with named fields, and enums, as chunks are made of.
macro_rules! parts {
    () => {};
    (
        $(#[$doc:meta])* struct $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* }
        $($rest:tt)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(deny_unknown_fields)]
        pub struct $name { $($(#[$field_doc])* pub $field: $type,)* }

        #[cfg(test)]
        impl $crate::snapshot::schema::Schema for $name {
            fn describe(path: &str, lines: &mut Vec<String>) {
                $(<$type>::describe(&format!("{path}.{}", stringify!($field)), lines);)*
            }
        }
        parts!($($rest)*);
    };
    (
        $(#[$doc:meta])* enum $name:ident { $($(#[$case_doc:meta])* $case:ident $(($type:ty))?,)* }
        $($rest:tt)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$case_doc])* $case $(($type))?,)* }

        #[cfg(test)]
        impl $crate::snapshot::schema::Schema for $name {
            fn describe(path: &str, lines: &mut Vec<String>) {
                lines.push(format!("{path}: {}", [$(stringify!($case)),*].join(" | ")));
                $($(<$type>::describe(&format!("{path}.{}", stringify!($case)), lines);)?)*
            }
        }
        parts!($($rest)*);
    };
}

pub mod basic;
pub mod board;
pub mod cartridge;
pub mod cia;
pub mod drive;
pub mod firmware;
pub mod processor;
pub mod run;
pub mod sid;
pub mod via;
pub mod vic;
pub mod video;

use serde::de::DeserializeOwned;

use super::Error;
use super::envelope::{Contents, decode};
use super::ranges::Time;
use crate::model::{Family, Model};

parts! {
    struct Header {
        standard: Standard,
        /// The cycles since power-on.
        now: Time,
    }

    enum Standard {
        Pal,
        Ntsc,
    }
}

/// The fields of a chunk, as this release writes them.
trait Chunk: DeserializeOwned {
    const VERSION: u16 = 1;

    /// Reads the `fields` of an older `version`, if there was such a one.
    fn migrate(_name: &str, _version: u16, _fields: &[u8]) -> Option<Result<Self, Error>> {
        None
    }

    fn read(name: &str, version: u16, fields: &[u8]) -> Result<Self, Error> {
        if version == Self::VERSION {
            return decode(name, fields);
        }
        Self::migrate(name, version, fields).unwrap_or_else(|| Err(unknown(name, version)))
    }
}

fn unknown(name: &str, version: u16) -> Error {
    Error::Newer(format!("version {version} of {name:?}"))
}

/// Each chunk's name and type, and which machines have that part unless all do.
macro_rules! chunks {
    ($($(#[$doc:meta])* $name:ident: $type:ty $([$family:ident])?,)*) => {
        /// All that is stored of a machine.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Snapshot {
            pub model: Model,
            pub header: Header,
            $($(#[$doc])* pub $name: Option<$type>,)*
        }

        impl Snapshot {
            /// A C64 with no chunks.
            pub fn new(header: Header) -> Self {
                Self { model: Model::C64, header, $($name: None,)* }
            }

            pub(super) fn to_contents(&self) -> Contents {
                let mut contents = Contents::new(self.model.name(), &self.header);
                $(if let Some(fields) = &self.$name {
                    contents.add(stringify!($name), <$type>::VERSION, fields);
                })*
                contents
            }

            /// An unknown chunk is refused, since going on without it would lose something.
            pub(super) fn from_contents(contents: Contents) -> Result<Self, Error> {
                let is_named = |model: &&Model| model.name() == contents.machine;
                let Some(&model) = Model::ALL.iter().find(is_named) else {
                    return Err(Error::Newer(format!("the machine {:?}", contents.machine)));
                };
                let mut snapshot = Self { model, ..Self::new(decode("header", &contents.header)?) };
                for chunk in contents.chunks {
                    let (name, version) = (chunk.name.as_str(), chunk.version);
                    let is_first = match name {
                        $(stringify!($name) => {
                            $(if model.family() != Family::$family {
                                return Err(Error::at(name, format_args!("a {model} has no such part")));
                            })?
                            let fields = Chunk::read(name, version, &chunk.fields)?;
                            snapshot.$name.replace(fields).is_none()
                        })*
                        _ => return Err(unknown(name, version)),
                    };
                    if !is_first {
                        return Err(Error::at(name, "the chunk comes twice"));
                    }
                }
                snapshot.check_the_past().map(|()| snapshot)
            }
        }

        #[cfg(test)]
        impl super::schema::Schema for Snapshot {
            fn describe(_: &str, lines: &mut Vec<String>) {
                Header::describe("header", lines);
                $(
                    lines.push(format!("\n{}: version {}", stringify!($name), <$type>::VERSION));
                    <$type>::describe(stringify!($name), lines);
                )*
            }
        }
    };
}

chunks! {
    cpu: board::Cpu,
    port: board::Port [C64],
    ram: board::Ram,
    lines: board::Lines,
    keyboard: board::Keyboard,
    last_rows: board::LastRows [Pet],
    debug_cart: board::DebugCart,
    vic: vic::Vic [C64],
    sid: sid::Sid [C64],
    vic_i: video::VicI [Vic20],
    crtc: video::Crtc [Pet],
    cia1: cia::Cia [C64],
    cia2: cia::Cia [C64],
    via1: via::Via [Vic20],
    via2: via::Via [Vic20],
    via: via::Via [Pet],
    pia1: via::Pia [Pet],
    pia2: via::Pia [Pet],
    /// The user's images. Without them the firmware is the built-in one.
    roms: firmware::Roms,
    pet_rom: firmware::PetRom [Pet],
    font: firmware::Font,
    firmware: firmware::Image,
    kernal: firmware::Kernal,
    basic: basic::Basic,
    bus: drive::Bus,
    wiring: processor::Wiring,
    drive8: drive::Drive,
    drive9: drive::Drive,
    drive10: drive::Drive,
    drive11: drive::Drive,
    inside8: processor::Inside,
    inside9: processor::Inside,
    inside10: processor::Inside,
    inside11: processor::Inside,
    cartridge: cartridge::Cartridge,
    datasette: cartridge::Datasette,
    tape: drive::Drive,
    printer: drive::Printer,
    run: run::Run,
    keys: run::Keys,
    idle: run::Idle,
    autostart: run::Autostart,
}

impl Snapshot {
    /// The two chunks of each drive, from drive 8 on.
    pub fn drives(&mut self) -> [(&mut Option<drive::Drive>, &mut Option<processor::Inside>); 4] {
        [
            (&mut self.drive8, &mut self.inside8),
            (&mut self.drive9, &mut self.inside9),
            (&mut self.drive10, &mut self.inside10),
            (&mut self.drive11, &mut self.inside11),
        ]
    }

    /// What has happened must have done so by now.
    fn check_the_past(&self) -> Result<(), Error> {
        let moments = [
            (
                "vic.raster.clock",
                self.vic.as_ref().map(|vic| vic.raster.clock),
            ),
            ("sid.clock", self.sid.as_ref().map(|sid| sid.clock)),
            ("cia1.clock", self.cia1.as_ref().map(|cia| cia.clock)),
            ("cia2.clock", self.cia2.as_ref().map(|cia| cia.clock)),
            ("via1.clock", self.via1.as_ref().map(|via| via.clock)),
            ("via2.clock", self.via2.as_ref().map(|via| via.clock)),
            ("via.clock", self.via.as_ref().map(|via| via.clock)),
            ("run.origin", self.run.as_ref().map(|run| run.origin)),
        ];
        let now = self.header.now.0;
        let is_to_come = |(_, time): &(_, Option<Time>)| time.is_some_and(|time| time.0 > now);
        match moments.into_iter().find(is_to_come) {
            Some((place, _)) => Err(Error::at(place, format_args!("it is after cycle {now}"))),
            None => Ok(()),
        }
    }
}
