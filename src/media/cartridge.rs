//! The `.crt` image of a cartridge: a header with its type, and then a packet for each chip. The bare
//! contents of a plain cartridge will do too.

use std::sync::Arc;

use super::error::Error;
use crate::cpu::asm::assemble;
use crate::model::Family;
use crate::snapshot::chunks::cartridge as chunk;
use crate::snapshot::mirror;

const MACHINE_FIELD_LEN: usize = 16;
const C64: &[u8] = b"C64 CARTRIDGE   ";
const VIC20: &[u8] = b"VIC20 CARTRIDGE ";
const OTHER_MACHINES: [&[u8]; 3] = [
    b"C128 CARTRIDGE  ",
    b"PLUS4 CARTRIDGE ",
    b"CBM2 CARTRIDGE  ",
];
const HEADER_LEN: usize = 0x40;
const TYPE_FIELD: usize = 0x16;
const PACKET: &[u8] = b"CHIP";
const PACKET_HEADER_LEN: usize = 0x10;

/// What ROML selects, or ROMH.
pub const HALF_LEN: usize = 0x2000;
/// One of each.
pub const BANK_LEN: usize = 2 * HALF_LEN;
const MOST_BANKS: usize = 128;
pub const EEPROM_LEN: usize = 0x800;
/// Where an image says that the EEPROM is.
const EEPROM_ADDRESS: u16 = 0xde00;
const ROML: u16 = 0x8000;
/// In an EasyFlash's first bank.
const EAPI: std::ops::Range<usize> = 0x3800..0x3b00;
pub const ERASED: u8 = 0xff;

/// A VIC-20's ROM is kept at its addresses, in blocks of this length.
pub const VIC20_BLOCK_LEN: usize = 0x1000;
/// Those that its port can select.
const VIC20_BLOCKS: u16 = 0b0000_1100_1111_1100;
const VIC20_START: u16 = 0xa000;
/// What the KERNALs look for, after a cartridge's two vectors.
const C64_MARK: &[u8] = b"\xc3\xc2\xcd80";
const VIC20_MARK: &[u8] = b"A0\xc3\xc2\xcd";
const MARK_FIELD: usize = 4;

/// The C64's types, by their numbers.
#[rustfmt::skip]
const TYPE_NAMES: [&str; 86] = [
    "plain", "Action Replay", "KCS Power Cartridge", "Final Cartridge III", "Simons' BASIC", "Ocean",
    "Expert", "Fun Play", "Super Games", "Atomic Power", "Epyx FastLoad", "Westermann Learning",
    "Rex Utility", "Final Cartridge I", "Magic Formel", "C64 Games System", "Warp Speed", "Dinamic",
    "Zaxxon", "Magic Desk", "Super Snapshot 5", "Comal-80", "Structured BASIC", "Ross", "Dela EP64",
    "Dela EP7x8", "Dela EP256", "Rex EP256", "Mikro Assembler", "Final Cartridge Plus",
    "Action Replay 4", "Stardos", "EasyFlash", "EasyFlash Xbank", "Capture", "Action Replay 3",
    "Retro Replay", "MMC64", "MMC Replay", "IDE64", "Super Snapshot 4", "IEEE-488", "Game Killer",
    "Prophet64", "EXOS", "Freeze Frame", "Freeze Machine", "Snapshot 64", "Super Explode 5",
    "Magic Voice", "Action Replay 2", "MACH 5", "Diashow Maker", "Pagefox", "Kingsoft",
    "Silverrock 128", "Formel 64", "RGCD", "RR-Net MK3", "EasyCalc", "GMod2", "MAX Basic", "GMod3",
    "ZIPP-CODE 48", "Blackbox 8", "Blackbox 3", "Blackbox 4", "Rex RAM-Floppy", "BIS-Plus", "SD-BOX",
    "MultiMAX", "Blackbox 9", "Lt. Kernal", "RAMLink", "Drean", "IEEE Flash! 64", "Turtle Graphics II",
    "Freeze Frame MK2", "Partner 64", "Hyper-BASIC", "Universal Cartridge 1", "Universal Cartridge 1.5",
    "Universal Cartridge 2", "BMP Data Turbo 2000", "Profi-DOS", "Magic Desk 16K",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Plain8k,
    Plain16k,
    Ultimax,
    SimonsBasic,
    Ocean,
    SuperGames,
    MagicDesk,
    EasyFlash,
    GMod2,
    /// With a bit for each block that it fills.
    Vic20(u16),
}

/// A cartridge's type and contents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crt {
    pub kind: Kind,
    /// Of its contents before anything was saved in it.
    pub fingerprint: u32,
    /// Whole banks, of which there is a power of two.
    pub rom: Arc<Vec<u8>>,
    /// Empty unless it has one.
    pub eeprom: Vec<u8>,
}

struct Chip<'a> {
    bank: usize,
    address: u16,
    bytes: &'a [u8],
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::damaged("cartridge", cause)
}

fn word(bytes: &[u8], field: usize) -> u16 {
    u16::from_be_bytes([bytes[field], bytes[field + 1]])
}

/// Whether it is a `.crt`, or a VIC-20's cartridge that has been saved as a program.
pub(super) fn has_signature(bytes: &[u8]) -> bool {
    let mut machines = [C64, VIC20].into_iter().chain(OTHER_MACHINES);
    let contents = bytes.strip_prefix(&VIC20_START.to_le_bytes());
    machines.any(|machine| bytes.starts_with(machine))
        || contents.is_some_and(|contents| has_mark(contents, VIC20_MARK))
}

fn has_mark(contents: &[u8], mark: &[u8]) -> bool {
    contents
        .get(MARK_FIELD..)
        .is_some_and(|rest| rest.starts_with(mark))
}

/// Fills the `place` for EasyAPI if there is one, unless it has a driver for these chips.
fn provide_eapi(place: &mut [u8]) {
    const SIGNATURE: &[u8] = b"eapi";
    const CHIP: &[u8] = b"29F040";
    const NAME_END: usize = 20;
    let name = Vec::from_iter(
        place[..NAME_END]
            .iter()
            .map(|code| (code & 0x7f).to_ascii_uppercase()),
    );
    if place.starts_with(SIGNATURE) && !name.windows(CHIP.len()).any(|word| word == CHIP) {
        let code = assemble(include_str!("../../roms-free/eapi.s"))
            .unwrap_or_else(|error| panic!("EasyAPI does not assemble: {error}"));
        let bytes = &code.segments[0].bytes;
        place[..bytes.len()].copy_from_slice(bytes);
    }
}

impl Kind {
    fn of_header(header: &[u8]) -> Result<Self, Error> {
        let (machine, number) = (&header[..MACHINE_FIELD_LEN], word(header, TYPE_FIELD));
        let (exrom_is_high, game_is_high) =
            (header[TYPE_FIELD + 2] != 0, header[TYPE_FIELD + 3] != 0);
        let refuse = |what: String| {
            let cause = format!("this is {what}, which breadbin does not emulate");
            Err(Error::Unsupported(cause))
        };
        Ok(match (machine, number) {
            (C64, 0) if game_is_high => Self::Plain8k,
            (C64, 0) if exrom_is_high => Self::Ultimax,
            (C64, 0) => Self::Plain16k,
            (C64, 4) => Self::SimonsBasic,
            (C64, 5) => Self::Ocean,
            (C64, 8) => Self::SuperGames,
            (C64, 19) => Self::MagicDesk,
            (C64, 32) => Self::EasyFlash,
            (C64, 60) => Self::GMod2,
            (C64, _) => {
                let name = TYPE_NAMES.get(usize::from(number)).unwrap_or(&"unknown");
                return refuse(format!("a cartridge of type {number} ({name})"));
            }
            (VIC20, 0) => Self::Vic20(0),
            (VIC20, _) => return refuse(format!("a VIC-20 cartridge with banks (type {number})")),
            _ => {
                let name = machine
                    .split(|&byte| byte == b' ')
                    .next()
                    .unwrap_or_default();
                return refuse(format!("a cartridge for the {}", name.escape_ascii()));
            }
        })
    }

    pub fn family(self) -> Family {
        match self {
            Self::Vic20(_) => Family::Vic20,
            _ => Family::C64,
        }
    }
}

impl Crt {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        if !has_signature(bytes) || bytes.starts_with(&VIC20_START.to_le_bytes()) {
            return Self::bare(bytes);
        }
        let header = bytes
            .get(..HEADER_LEN)
            .ok_or_else(|| damaged("its header is cut short"))?;
        let kind = Kind::of_header(header)?;
        // Some tools state a shorter header than they write.
        let start = usize::from(word(header, MACHINE_FIELD_LEN + 2)).max(HEADER_LEN);
        let (mut chips, mut rest) = (Vec::new(), bytes.get(start..).unwrap_or_default());
        while rest.starts_with(PACKET) {
            let place = bytes.len() - rest.len();
            let cut_short = || damaged(format_args!("the chip at byte {place} is cut short"));
            let (packet, after) = rest
                .split_at_checked(PACKET_HEADER_LEN)
                .ok_or_else(cut_short)?;
            let [bank, address, len] = [10, 12, 14].map(|field| word(packet, field));
            let (bytes, after) = after.split_at_checked(len.into()).ok_or_else(cut_short)?;
            chips.push(Chip {
                bank: bank.into(),
                address,
                bytes,
            });
            // A packet may be padded.
            let padding =
                usize::from(word(packet, 6)).saturating_sub(PACKET_HEADER_LEN + bytes.len());
            rest = after
                .get(padding..)
                .filter(|_| !after.starts_with(PACKET))
                .unwrap_or(after);
        }
        // So may the file, by the program that made or transferred it.
        if rest.len() >= EEPROM_LEN && rest.iter().any(|&byte| byte != rest[0]) {
            let place = bytes.len() - rest.len();
            return Err(damaged(format_args!("no chip begins at byte {place}")));
        }
        Self::of_chips(kind, &chips)
    }

    /// The contents of the ROM, perhaps after their address.
    fn bare(file: &[u8]) -> Result<Self, Error> {
        let (address, bytes) = match file.split_first_chunk() {
            Some((address, rest)) if !has_mark(file, C64_MARK) && !has_mark(file, VIC20_MARK) => {
                (u16::from_le_bytes(*address), rest)
            }
            _ if has_mark(file, C64_MARK) => (ROML, file),
            _ => (VIC20_START, file),
        };
        let kind = match (address, bytes.len()) {
            (ROML, ..=HALF_LEN) if has_mark(bytes, C64_MARK) => Kind::Plain8k,
            (ROML, ..=BANK_LEN) if has_mark(bytes, C64_MARK) => Kind::Plain16k,
            (VIC20_START, _) if has_mark(bytes, VIC20_MARK) => Kind::Vic20(0),
            (0x2000 | 0x4000 | 0x6000 | 0xa000 | 0xb000, VIC20_BLOCK_LEN | HALF_LEN) => {
                Kind::Vic20(0)
            }
            _ => {
                return Err(Error::NotA(
                    "a cartridge: it has no .crt header, and does not start itself",
                ));
            }
        };
        // Dumps often have a byte or two too many.
        let bytes = &bytes[..bytes
            .len()
            .min(if address == ROML { BANK_LEN } else { HALF_LEN })];
        Self::of_chips(
            kind,
            &[Chip {
                bank: 0,
                address,
                bytes,
            }],
        )
    }

    fn of_chips(mut kind: Kind, chips: &[Chip]) -> Result<Self, Error> {
        let highest = chips.iter().map(|chip| chip.bank).max();
        let banks = match (kind, highest.ok_or_else(|| damaged("it has no chip"))?) {
            (_, bank @ MOST_BANKS..) => {
                return Err(damaged(format_args!("no cartridge has a bank {bank}")));
            }
            (Kind::Vic20(_), _) => 4,
            (Kind::EasyFlash, bank) => (bank + 1).next_power_of_two().max(64),
            (_, bank) => (bank + 1).next_power_of_two(),
        };
        let mut rom = vec![ERASED; banks * BANK_LEN];
        let mut eeprom = vec![ERASED; if kind == Kind::GMod2 { EEPROM_LEN } else { 0 }];
        for &Chip {
            bank,
            address,
            bytes,
        } in chips
        {
            let misplaced = || {
                let len = bytes.len();
                damaged(format_args!(
                    "a chip of {len} bytes cannot lie at ${address:04X}"
                ))
            };
            let place = match &mut kind {
                Kind::GMod2 if address == EEPROM_ADDRESS => &mut eeprom[..],
                Kind::Vic20(blocks) => {
                    let span = usize::from(address)..usize::from(address) + bytes.len();
                    let filled = span
                        .step_by(VIC20_BLOCK_LEN / 2)
                        .map(|at| 1 << (at / VIC20_BLOCK_LEN));
                    let filled = u16::try_from(filled.fold(0_u64, |all, block| all | block)).ok();
                    *blocks |= filled
                        .filter(|filled| filled & !VIC20_BLOCKS == 0)
                        .ok_or_else(misplaced)?;
                    &mut rom[address.into()..]
                }
                _ if address < ROML => return Err(misplaced()),
                // Its banks have 8 KB, wherever the image says that they appear.
                Kind::Ocean => &mut rom[bank * BANK_LEN..][..HALF_LEN],
                _ => &mut rom[bank * BANK_LEN..][usize::from(address) % BANK_LEN..BANK_LEN],
            };
            place
                .get_mut(..bytes.len())
                .ok_or_else(misplaced)?
                .copy_from_slice(bytes);
            // A small chip has too few address lines to tell the halves of its place apart.
            if bytes.len() == HALF_LEN / 2 && kind.family() == Family::C64 {
                let start = bank * BANK_LEN + ((usize::from(address) % BANK_LEN) ^ bytes.len());
                let mirror = rom.get_mut(start..start + bytes.len());
                if let Some(mirror) = mirror.filter(|old| old.iter().all(|&byte| byte == ERASED)) {
                    mirror.copy_from_slice(bytes);
                }
            }
        }
        let fingerprint = crc32fast::hash(&rom);
        if kind == Kind::EasyFlash {
            provide_eapi(&mut rom[EAPI]);
        }
        Ok(Self {
            kind,
            fingerprint,
            rom: Arc::new(rom),
            eeprom,
        })
    }

    /// Adds the other chip of a VIC-20's cartridge that comes as two files.
    #[cfg(feature = "cli")]
    pub fn join(&mut self, other: &Self) -> bool {
        let (Kind::Vic20(own), Kind::Vic20(blocks)) = (&mut self.kind, other.kind) else {
            return false;
        };
        let rom = Arc::make_mut(&mut self.rom).chunks_mut(VIC20_BLOCK_LEN);
        let pairs = rom.zip(other.rom.chunks(VIC20_BLOCK_LEN)).enumerate();
        for (_, (place, block)) in pairs.filter(|(index, _)| blocks >> index & 1 != 0) {
            place.copy_from_slice(block);
        }
        *own |= blocks;
        self.fingerprint = crc32fast::hash(&self.rom);
        true
    }

    pub fn can_save(&self) -> bool {
        matches!(self.kind, Kind::EasyFlash | Kind::GMod2)
    }

    /// The image of a cartridge that can save, as it is now. No other type has one.
    pub fn saved(&self) -> Option<Vec<u8>> {
        const VERSION_1_0: u16 = 0x0100;
        const FLASH: u16 = 2;
        // With the levels of EXROM and GAME at a reset.
        let (number, lines) = match self.kind {
            Kind::EasyFlash => (32, 0x0100),
            Kind::GMod2 => (60, 0x0001),
            _ => return None,
        };
        let words =
            |words: &[u16]| Vec::from_iter(words.iter().flat_map(|word| word.to_be_bytes()));
        let mut image = [
            C64,
            &words(&[0, HEADER_LEN as u16, VERSION_1_0, number, lines]),
        ]
        .concat();
        image.resize(HEADER_LEN, 0);
        let halves = (0..).zip(self.rom.chunks(HALF_LEN));
        let chips =
            halves.map(|(index, bytes)| (index / 2, ROML + index % 2 * HALF_LEN as u16, bytes));
        let last = (self.rom.len() / BANK_LEN - 1) as u16;
        for (bank, address, bytes) in chips.chain([(0, EEPROM_ADDRESS, &self.eeprom[..])]) {
            if bytes.iter().any(|&byte| byte != ERASED) || (bank, address) == (last, ROML) {
                let (len, total) = (bytes.len() as u16, (PACKET_HEADER_LEN + bytes.len()) as u16);
                image.extend(
                    [
                        PACKET,
                        &words(&[0, total, FLASH, bank, address, len]),
                        bytes,
                    ]
                    .concat(),
                );
            }
        }
        Some(image)
    }
}

mirror! { Kind as chunk::Kind:
    Plain8k | Plain16k | Ultimax | SimonsBasic | Ocean | SuperGames | MagicDesk | EasyFlash | GMod2 | Vic20(blocks)
}
