//! Tapes, cartridges, archives and programs for the drive, made as their formats say and with none
//! of breadbin's own code.

// Each test program takes what it needs.
#![allow(dead_code)]

use std::io::Write;

use breadbin::internals::asm::assemble;
use flate2::Compression;
use flate2::write::{DeflateEncoder, GzEncoder};

pub const LOADER: &str = include_str!("loader.s");
pub const SAVER: &str = include_str!("saver.s");
/// Where the loader leaves the BAM.
pub const LOADED: u16 = 0xc800;
pub const BAM: usize = 357 * 256;
/// The blocks that the saver fills.
pub const SAVED: std::ops::Range<usize> = 666 * 256..669 * 256;

pub fn disk() -> Vec<u8> {
    let mut image = Vec::new();
    let mut packed = flate2::read::GzDecoder::new(&include_bytes!("../dos/disk.d64.gz")[..]);
    std::io::Read::read_to_end(&mut packed, &mut image).unwrap();
    image
}

pub fn code(source: &str) -> Vec<u8> {
    assemble(source).unwrap().segments.remove(0).bytes
}

/// A listing that puts what lies below $0800 in `drive` and the rest in the computer, and goes on
/// with `rows` from line 100.
pub fn with_code(source: &str, drive: u8, rows: &str) -> String {
    let mut listing = format!(
        "1 OPEN 15,{drive},15,\"I\"\n\
         2 READ A,N:IF N=0 THEN 100\n\
         3 IF A>2047 THEN FOR I=0 TO N-1:READ B:POKE A+I,B:NEXT:GOTO 2\n\
         4 B$=\"\":FOR I=1 TO N:READ B:B$=B$+CHR$(B):NEXT\n\
         5 PRINT#15,\"M-W\"CHR$(A AND 255)CHR$(A/256)CHR$(N)B$:GOTO 2\n\
         {rows}\n"
    );
    let segments = assemble(source).unwrap().segments;
    let parts = (segments.iter()).flat_map(|segment| {
        (segment.address..)
            .step_by(16)
            .zip(segment.bytes.chunks(16))
    });
    for (number, (address, bytes)) in (1000..).zip(parts) {
        let bytes = Vec::from_iter(bytes.iter().map(u8::to_string));
        listing += &format!(
            "{number} DATA{address},{},{}\n",
            bytes.len(),
            bytes.join(",")
        );
    }
    listing + "9999 DATA 0,0\n"
}

pub fn fast_load(drive: u8) -> String {
    let rows = "100 PRINT#15,\"U3\":SYS 49152:PRINT PEEK(51200);PEEK(51202):INPUT#15,E:PRINT E";
    with_code(LOADER, drive, rows)
}

/// The saver's rounds, each with its number, and a pause in which it reaches the image.
pub fn fast_save(rounds: u8) -> String {
    let rows = format!(
        "100 FOR R=1 TO {rounds}:PRINT#15,\"M-W\"CHR$(128)CHR$(4)CHR$(1)CHR$(R):PRINT#15,\"U3\"\n\
         110 INPUT#15,E:PRINT E;:NEXT"
    );
    with_code(SAVER, 8, &rows)
}

/// Pulses, in units of eight cycles.
#[derive(Default)]
pub struct Tape(pub Vec<u8>);

impl Tape {
    pub const SHORT: u8 = 0x30;
    const MEDIUM: u8 = 0x42;
    const LONG: u8 = 0x56;
    const HEADER_LEN: usize = 192;

    fn byte(&mut self, byte: u8) {
        self.0.extend([Self::LONG, Self::MEDIUM]);
        let parity = byte.count_ones().is_multiple_of(2);
        for is_one in (0..8).map(|bit| byte >> bit & 1 != 0).chain([parity]) {
            self.0.extend(match is_one {
                true => [Self::MEDIUM, Self::SHORT],
                false => [Self::SHORT, Self::MEDIUM],
            });
        }
    }

    fn block(mut self, bytes: &[u8]) -> Self {
        let checksum = bytes.iter().fold(0, |sum, byte| sum ^ byte);
        for (tone, copy) in [(5000, 0x80), (79, 0)] {
            self.0.extend(vec![Self::SHORT; tone]);
            let countdown = (1..=9).rev().map(|count| count | copy);
            for byte in countdown.chain(bytes.iter().copied()).chain([checksum]) {
                self.byte(byte);
            }
            self.0.push(Self::LONG);
        }
        self.0.extend([Self::SHORT; 78]);
        self
    }

    fn header(self, kind: u8, [start, end]: [u16; 2], name: &str) -> Self {
        let mut header = [
            &[kind][..],
            &start.to_le_bytes(),
            &end.to_le_bytes(),
            name.as_bytes(),
        ]
        .concat();
        header.resize(Self::HEADER_LEN, b' ');
        self.block(&header)
    }

    /// `prg` begins with its address.
    pub fn program(self, name: &str, prg: &[u8]) -> Self {
        let (start, bytes) = (u16::from_le_bytes([prg[0], prg[1]]), &prg[2..]);
        (self.header(1, [start, start + bytes.len() as u16], name)).block(bytes)
    }

    pub fn data(self, name: &str, text: &str) -> Self {
        let bytes = [text.as_bytes(), &[0]].concat();
        let header = self.header(4, [0x033c, 0x03fc], name);
        bytes
            .chunks(Self::HEADER_LEN - 1)
            .fold(header, |tape, part| {
                let mut block = [&[2], part].concat();
                block.resize(Self::HEADER_LEN, b' ');
                tape.block(&block)
            })
    }

    pub fn image(&self) -> Vec<u8> {
        let len = (self.0.len() as u32).to_le_bytes();
        [&b"C64-TAPE-RAW\x01\0\0\0"[..], &len, &self.0].concat()
    }
}

/// `10 PRINT 6*7`, at this address.
pub fn sum(address: u16) -> Vec<u8> {
    let [start, end] = [address, address + 9].map(u16::to_le_bytes);
    [&start[..], &end, b"\x0a\0\x996\xac7\0\0\0"].concat()
}

pub mod cartridge {
    pub const PLAIN: u16 = 0;
    pub const SIMONS_BASIC: u16 = 4;
    pub const OCEAN: u16 = 5;
    pub const SUPER_GAMES: u16 = 8;
    pub const MAGIC_DESK: u16 = 19;
    pub const EASY_FLASH: u16 = 32;
    pub const GMOD2: u16 = 60;
    /// The levels of EXROM and GAME.
    pub const LOW: [u8; 2] = [0, 1];
    pub const BOTH: [u8; 2] = [0, 0];
    pub const ULTIMAX: [u8; 2] = [1, 0];
    pub const CHIP_LEN: usize = 0x2000;
    /// Of the first chip, in an image.
    pub const FIRST_BYTE: usize = 0x50;

    /// Each chip has a bank, an address and contents, which are padded.
    pub fn image(kind: u16, lines: [u8; 2], chips: &[(u16, u16, Vec<u8>)]) -> Vec<u8> {
        let mut image = [
            &b"C64 CARTRIDGE   \0\0\0\x40\x01\0"[..],
            &kind.to_be_bytes(),
            &lines,
        ]
        .concat();
        image.resize(0x40, 0);
        for (bank, address, bytes) in chips {
            let len = CHIP_LEN as u16;
            image.extend(b"CHIP");
            image.extend(
                [0, len + 16, 0, *bank, *address, len]
                    .map(u16::to_be_bytes)
                    .as_flattened(),
            );
            image.extend(bytes.iter().chain([0xff].iter().cycle()).take(CHIP_LEN));
        }
        image
    }

    /// One that starts itself, prints a word, and waits.
    pub fn greeting() -> Vec<u8> {
        let source = "* = $8000\n .word start, start\n .byte $c3, $c2, $cd, \"80\"\n\
            start: jsr $ff84\n jsr $ff87\n jsr $ff8a\n jsr $ff81\n ldx #0\n\
            - lda word,x\n beq *\n jsr $ffd2\n inx\n bne -\nword: .byte \"PLUGGED\", 0";
        image(PLAIN, LOW, &[(0, 0x8000, super::code(source))])
    }

    /// An EasyFlash that clears one more bit of its first byte at each start, and ends the run with that byte.
    pub fn counter() -> Vec<u8> {
        let source = "* = $e000\n\
            lda #$aa\n sta $8555\n lda #$55\n sta $82aa\n lda $8000\n lsr\n\
            ldx #$a0\n stx $8555\n sta $8000\n lda $8000\n sta $d7ff\n jmp *";
        let mut high = super::code(source);
        high.resize(CHIP_LEN - 4, 0xff);
        high.extend([0x00, 0xe0]);
        image(
            EASY_FLASH,
            ULTIMAX,
            &[(0, 0x8000, Vec::new()), (0, 0xa000, high)],
        )
    }
}

pub fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

pub fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    const DEFLATED: &[u8] = b"\x14\0\0\0\x08\0\0\0\0\0";
    let (mut archive, mut directory) = (Vec::new(), Vec::new());
    let long = |number: usize| (number as u32).to_le_bytes();
    for (name, bytes) in members {
        let mut packer = DeflateEncoder::new(Vec::new(), Compression::fast());
        packer.write_all(bytes).unwrap();
        let packed = packer.finish().unwrap();
        let sizes = [
            crc32fast::hash(bytes) as usize,
            packed.len(),
            bytes.len(),
            name.len(),
        ];
        let fields = [DEFLATED, sizes.map(long).as_flattened()].concat();
        let place = long(archive.len());
        directory.extend(
            [
                b"PK\x01\x02\x14\0",
                &fields[..],
                &[0; 10],
                &place,
                name.as_bytes(),
            ]
            .concat(),
        );
        archive.extend([b"PK\x03\x04", &fields[..], name.as_bytes(), &packed].concat());
    }
    let count = (members.len() as u16).to_le_bytes();
    let (len, place) = (long(directory.len()), long(archive.len()));
    [
        &archive[..],
        &directory,
        b"PK\x05\x06\0\0\0\0",
        &count,
        &count,
        &len,
        &place,
        &[0, 0],
    ]
    .concat()
}
