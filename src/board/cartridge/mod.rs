//! A cartridge in the expansion port: its registers, and what they make of EXROM, GAME and the bank.

mod eeprom;
mod flash;

use std::sync::Arc;

use super::chipset::each;
use super::wiring::Wiring;
use super::{Board, Cycle};
use crate::media::cartridge::{BANK_LEN, Crt, EEPROM_LEN, HALF_LEN, Kind};
use crate::snapshot::chunks::cartridge as chunk;
use crate::snapshot::ranges::Bytes;
use crate::snapshot::{Error, Mirror};
use eeprom::Eeprom;
use flash::Flash;

/// The pages that IO1 and IO2 select.
const IO1: u16 = 0xde;
const IO2: u16 = 0xdf;

mod super_games {
    pub const BANK: u8 = 0x03;
    pub const OFF: u8 = 0x04;
    /// Until a reset.
    pub const LOCKED: u8 = 0x08;
}
const MAGIC_DESK_OFF: u8 = 0x80;
/// An Ocean cartridge of this many banks has ROML alone.
const LARGEST_OCEAN: usize = 64;
mod easy_flash {
    /// The address line that tells the control register from the bank's.
    pub const CONTROL: u16 = 0x02;
    /// These two pull their lines, but the jumper holds GAME low until the third is set.
    pub const GAME: u8 = 0x01;
    pub const EXROM: u8 = 0x02;
    pub const DRIVES_GAME: u8 = 0x04;
}
mod gmod2 {
    pub const DATA_IN: u8 = 0x10;
    pub const CLOCK: u8 = 0x20;
    /// It lets go of EXROM too.
    pub const SELECT: u8 = 0x40;
    pub const DATA_OUT: u8 = 0x80;
}

/// What EXROM and GAME ask of the PLA.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Mode {
    #[default]
    Off,
    /// ROML at $8000.
    Low,
    /// And ROMH at $A000.
    Both,
    /// ROMH at $E000, and only 4 KB of RAM.
    Ultimax,
}

#[derive(Clone, Debug)]
pub struct Cartridge {
    crt: Crt,
    /// Most have one register. An EasyFlash has a second, and a page of RAM.
    register: u8,
    control: u8,
    ram: [u8; 256],
    /// Behind ROML and ROMH.
    flash: [Flash; 2],
    eeprom: Eeprom,
    /// When a program last changed what outlasts the power, unless that has been kept since.
    changed_at: Option<Cycle>,
}

impl Cartridge {
    pub fn new(crt: Crt) -> Self {
        Self {
            crt,
            register: 0,
            control: 0,
            ram: [u8::MAX; _],
            flash: Default::default(),
            eeprom: Eeprom::default(),
            changed_at: None,
        }
    }

    pub fn crt(&self) -> &Crt {
        &self.crt
    }

    /// Takes the contents of `crt`, if that is the same cartridge. Returns whether it is.
    pub fn refill(&mut self, crt: &Crt) -> bool {
        let identity = |crt: &Crt| (crt.kind, crt.fingerprint, crt.rom.len());
        let is_same = identity(crt) == identity(&self.crt);
        if is_same {
            self.crt = crt.clone();
        }
        is_same
    }

    /// Whether it has changed, but not since `time`. It then counts as unchanged.
    pub fn take_change(&mut self, time: Cycle) -> bool {
        self.changed_at
            .take_if(|changed_at| *changed_at <= time)
            .is_some()
    }

    pub(super) fn reset(&mut self) {
        (self.register, self.control, self.flash) = Default::default();
    }

    fn banks(&self) -> usize {
        self.crt.rom.len() / BANK_LEN
    }

    pub(super) fn mode(&self) -> Mode {
        let unless = |bit: u8, mode| {
            if self.register & bit == 0 {
                mode
            } else {
                Mode::Off
            }
        };
        match self.crt.kind {
            Kind::Plain8k => Mode::Low,
            Kind::Ocean if self.banks() >= LARGEST_OCEAN => Mode::Low,
            Kind::SimonsBasic if self.control != 0 => Mode::Low,
            Kind::Plain16k | Kind::Ocean | Kind::SimonsBasic => Mode::Both,
            Kind::Ultimax => Mode::Ultimax,
            Kind::SuperGames => unless(super_games::OFF, Mode::Both),
            Kind::MagicDesk => unless(MAGIC_DESK_OFF, Mode::Low),
            Kind::GMod2 => unless(gmod2::SELECT, Mode::Low),
            Kind::EasyFlash => {
                let game = self.control & (easy_flash::GAME | easy_flash::DRIVES_GAME)
                    != easy_flash::DRIVES_GAME;
                match (self.control & easy_flash::EXROM != 0, game) {
                    (false, false) => Mode::Off,
                    (true, false) => Mode::Low,
                    (true, true) => Mode::Both,
                    (false, true) => Mode::Ultimax,
                }
            }
            Kind::Vic20(_) => Mode::Off,
        }
    }

    /// A bit for each 4 KB of a VIC-20 that it fills.
    pub(super) fn vic20_blocks(&self) -> u16 {
        match self.crt.kind {
            Kind::Vic20(blocks) => blocks,
            _ => 0,
        }
    }

    /// Where in the ROM the byte is that appears at `address`.
    #[inline]
    fn place(&self, address: u16) -> usize {
        let bank = usize::from(self.register) & (self.banks() - 1);
        match self.crt.kind {
            Kind::Vic20(_) => address.into(),
            Kind::Ocean => bank * BANK_LEN + usize::from(address) % HALF_LEN,
            _ => bank * BANK_LEN + usize::from(address) % BANK_LEN,
        }
    }

    #[inline]
    pub(super) fn read(&self, address: u16) -> u8 {
        let place = self.place(address);
        (self.flash[place / HALF_LEN % 2].answer(address)).unwrap_or(self.crt.rom[place])
    }

    /// In Ultimax mode, the VIC sees the end of ROMH.
    pub(super) fn seen_by_vic(&self) -> Option<[u8; 0x1000]> {
        (self.mode() == Mode::Ultimax)
            .then(|| self.crt.rom[self.place(0xf000)..].first_chunk().copied())?
    }

    /// Only in Ultimax mode does a write select the cartridge.
    pub(super) fn write(&mut self, address: u16, value: u8, now: Cycle) {
        let place = self.place(address);
        let half = place / HALF_LEN % 2;
        if self.crt.kind == Kind::EasyFlash
            && let Some(change) = self.flash[half].write(address, value)
        {
            change.apply(Arc::make_mut(&mut self.crt.rom).as_mut_slice(), place);
            self.changed_at = Some(now);
        }
    }

    /// What it puts on the `open` bus at $DE00 or $DF00.
    pub(super) fn peek_io(&self, address: u16, open: u8) -> u8 {
        match (self.crt.kind, address >> 8) {
            (Kind::EasyFlash, IO2) => self.ram[usize::from(address as u8)],
            (Kind::GMod2, IO1) if self.register & gmod2::SELECT != 0 => {
                open & !gmod2::DATA_OUT | (gmod2::DATA_OUT * u8::from(self.eeprom.output()))
            }
            _ => open,
        }
    }

    pub(super) fn note_io_read(&mut self, address: u16) {
        self.control |= u8::from((self.crt.kind, address >> 8) == (Kind::SimonsBasic, IO1));
    }

    pub(super) fn write_io(&mut self, address: u16, value: u8, now: Cycle) {
        match (self.crt.kind, address >> 8) {
            (Kind::SimonsBasic, IO1) => self.control = 0,
            (Kind::SuperGames, IO2) if self.register & super_games::LOCKED == 0 => {
                self.register =
                    value & (super_games::BANK | super_games::OFF | super_games::LOCKED);
            }
            (Kind::EasyFlash, IO1) if address & easy_flash::CONTROL != 0 => self.control = value,
            (Kind::Ocean | Kind::MagicDesk | Kind::EasyFlash, IO1) => self.register = value,
            (Kind::EasyFlash, IO2) => self.ram[usize::from(address as u8)] = value,
            (Kind::GMod2, IO1) => {
                let rises = !std::mem::replace(&mut self.register, value) & value;
                if value & gmod2::SELECT == 0 {
                    self.eeprom.deselect();
                } else if rises & gmod2::CLOCK != 0
                    && self
                        .eeprom
                        .clock(value & gmod2::DATA_IN != 0, &mut self.crt.eeprom)
                {
                    self.changed_at = Some(now);
                }
            }
            _ => {}
        }
    }

    pub(super) fn stored(&self) -> chunk::Cartridge {
        chunk::Cartridge {
            kind: self.crt.kind.stored(),
            fingerprint: self.crt.fingerprint,
            rom: Bytes(self.crt.rom.to_vec()),
            eeprom_contents: self.crt.eeprom.stored(),
            register: self.register,
            control: self.control,
            ram: self.ram.stored(),
            flash: self.flash.stored(),
            eeprom: self.eeprom.stored(),
            changed_at: self.changed_at.stored(),
        }
    }

    pub(super) fn restored(stored: chunk::Cartridge) -> Result<Self, Error> {
        let crt = Crt {
            kind: Mirror::restored(stored.kind),
            fingerprint: stored.fingerprint,
            rom: Arc::new(stored.rom.0),
            eeprom: stored.eeprom_contents.0,
        };
        let is_whole = match crt.kind {
            Kind::Vic20(_) => crt.rom.len() > u16::MAX.into(),
            kind => kind != Kind::GMod2 || crt.eeprom.len() == EEPROM_LEN,
        };
        if !is_whole || !crt.rom.len().is_power_of_two() {
            return Err(Error::at(
                "cartridge.rom",
                "its chips are not as long as its type's",
            ));
        }
        Ok(Self {
            crt,
            register: stored.register,
            control: stored.control,
            ram: Mirror::restored(stored.ram),
            flash: Mirror::restored(stored.flash),
            eeprom: Mirror::restored(stored.eeprom),
            changed_at: Mirror::restored(stored.changed_at),
        })
    }
}

impl Board {
    pub fn cartridge(&self) -> Option<&Cartridge> {
        self.common.memory.cartridge.as_deref()
    }

    /// For its contents, which change nothing in the map.
    pub fn cartridge_mut(&mut self) -> Option<&mut Cartridge> {
        self.common.memory.cartridge.as_deref_mut()
    }

    /// It must be one for this machine.
    pub fn plug_in(&mut self, cartridge: Option<Cartridge>) {
        self.wake_video();
        self.common.memory.cartridge = cartridge.map(Box::new);
        each!(&mut self.chips, chips => chips.follow_cartridge(&mut self.common));
        self.list_pages();
    }
}
