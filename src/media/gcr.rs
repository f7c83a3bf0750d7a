//! A 1541's track as its head sees it: a ring of bits.
//!
//! Each four bits of data take five, so that no more than two zeros or eight ones come in a row. A
//! longer run of ones is a sync mark. A sector has two blocks, each after a mark: its header, and its data.

use super::geometry::{BLOCK_LEN, Block, Sector, sectors_on, zone_of};
use crate::snapshot::chunks::processor as chunk;
use crate::snapshot::mirror;

#[rustfmt::skip]
pub const CODES: [u8; 16] = [
    0x0a, 0x0b, 0x12, 0x13, 0x0e, 0x0f, 0x16, 0x17, 0x09, 0x19, 0x1a, 0x1b, 0x0d, 0x1d, 0x1e, 0x15,
];
/// So many ones are a sync mark.
pub const SYNC_BITS: u32 = 10;
pub const HEADER_MARK: u8 = 0x08;
pub const DATA_MARK: u8 = 0x07;
/// The length of a header's block in bits, and of the data's.
pub const HEADER_BITS: usize = 8 * 10;
pub const DATA_BITS: usize = 8 * 325;
/// What DOS writes between blocks.
pub const GAP: u8 = 0x55;
const SYNC: [u8; 5] = [0xff; 5];
const HEADER_GAP_LEN: usize = 9;
/// The gap after a sector, in each zone.
const TAIL_GAP_LENS: [usize; 4] = [9, 12, 17, 8];
/// The bytes that pass in one turn, in each zone.
pub const TRACK_LENS: [usize; 4] = [6250, 6666, 7142, 7692];

/// Why a sector cannot be read, by the disk controller's code. An image's error bytes are these too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    NoHeader = 2,
    NoSync = 3,
    NoData = 4,
    DataChecksum = 5,
    Decoding = 6,
    HeaderChecksum = 9,
    WrongId = 11,
    NotReady = 15,
}

impl Fault {
    /// The codes that are left out arise only in writing.
    pub(super) fn of_code(code: u8) -> Option<Self> {
        use Fault::*;
        let all = [
            NoHeader,
            NoSync,
            NoData,
            DataChecksum,
            Decoding,
            HeaderChecksum,
            WrongId,
            NotReady,
        ];
        all.into_iter().find(|&fault| fault as u8 == code)
    }
}

pub fn checksum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, byte| sum ^ byte)
}

/// Five bytes for each four.
pub fn encode(bytes: &[u8]) -> Vec<u8> {
    let group = |group: &[u8; 4]| {
        let nibbles = group.iter().flat_map(|byte| [byte >> 4, byte & 0x0f]);
        let codes = nibbles.map(|nibble| u64::from(CODES[usize::from(nibble)]));
        let [_, _, _, coded @ ..] = codes.fold(0, |all, code| all << 5 | code).to_be_bytes();
        coded
    };
    bytes.as_chunks().0.iter().flat_map(group).collect()
}

/// The four bits that five stand for, if they are a code.
pub fn nibble_of(code: u8) -> Option<u8> {
    (0..)
        .zip(CODES)
        .find_map(|(nibble, own)| (own == code).then_some(nibble))
}

/// Four bytes for each five. As in the drive, a byte with a bad code in it is $FF.
pub fn decode(coded: &[u8]) -> Vec<u8> {
    let group = |&[a, b, c, d, e]: &[u8; 5]| {
        let bits = u64::from_be_bytes([0, 0, 0, a, b, c, d, e]);
        let nibble = |shift: u32| nibble_of((bits >> shift) as u8 & 0x1f);
        [30, 20, 10, 0].map(|shift| match (nibble(shift + 5), nibble(shift)) {
            (Some(high), Some(low)) => high << 4 | low,
            _ => u8::MAX,
        })
    };
    coded.as_chunks().0.iter().flat_map(group).collect()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Header {
    pub block: Block,
    pub id: [u8; 2],
    pub checksum: u8,
}

impl Header {
    pub fn new(block: Block, id: [u8; 2]) -> Self {
        let checksum = checksum(&[block.track, block.sector, id[0], id[1]]);
        Self {
            block,
            id,
            checksum,
        }
    }

    pub fn is_sound(self) -> bool {
        self == Self::new(self.block, self.id)
    }

    /// What follows its mark.
    pub fn from_fields([checksum, sector, track, second, first]: [u8; 5]) -> Self {
        let (block, id) = (Block { track, sector }, [first, second]);
        Self {
            block,
            id,
            checksum,
        }
    }

    pub fn encoded(self, mark: u8, padding: u8) -> Vec<u8> {
        let Self {
            block,
            id,
            checksum,
        } = self;
        let (sector, track) = (block.sector, block.track);
        encode(&[
            mark, checksum, sector, track, id[1], id[0], padding, padding,
        ])
    }
}

/// A sector's second block, whether it is sound or not.
pub struct Data {
    pub mark: u8,
    pub bytes: Sector,
    pub checksum: u8,
}

impl Data {
    pub fn new(bytes: &Sector) -> Self {
        Self {
            mark: DATA_MARK,
            bytes: *bytes,
            checksum: checksum(bytes),
        }
    }

    /// `coded` has at least a block's length.
    pub fn decoded(coded: &[u8]) -> Self {
        let plain = decode(coded);
        Self {
            mark: plain[0],
            bytes: std::array::from_fn(|index| plain[1 + index]),
            checksum: plain[1 + BLOCK_LEN],
        }
    }

    pub fn encoded(&self) -> Vec<u8> {
        encode(&[&[self.mark], &self.bytes[..], &[self.checksum, 0, 0]].concat())
    }

    /// For one who expects this `mark`.
    pub fn fault(&self, mark: u8) -> Option<Fault> {
        match self.mark == mark {
            true => (self.checksum != checksum(&self.bytes)).then_some(Fault::DataChecksum),
            false => Some(Fault::NoData),
        }
    }
}

/// It is never empty. Places on it count bits, and may go round more than once.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    bytes: Vec<u8>,
}

impl Track {
    pub fn new(bytes: Vec<u8>) -> Option<Self> {
        (!bytes.is_empty()).then_some(Self { bytes })
    }

    /// One that has never been written.
    pub fn blank(zone: u8) -> Self {
        let bytes = vec![0; TRACK_LENS[usize::from(zone)]];
        Self { bytes }
    }

    /// A track as DOS formats it, with each sector damaged so that it gives its fault.
    pub(super) fn formatted<'a>(
        track: u8,
        id: [u8; 2],
        sector: impl Fn(Block) -> (&'a Sector, Option<Fault>),
    ) -> Self {
        let zone = usize::from(zone_of(track));
        let mut bytes = Vec::with_capacity(TRACK_LENS[zone]);
        for block in (0..sectors_on(track)).map(|sector| Block { track, sector }) {
            let (contents, fault) = sector(block);
            let spoil = |faults: &[Fault], byte: u8| match fault {
                Some(fault) if faults.contains(&fault) => !byte,
                _ => byte,
            };
            let mut header = Header::new(block, id.map(|id| spoil(&[Fault::WrongId], id)));
            header.checksum = spoil(&[Fault::HeaderChecksum], header.checksum);
            let mut data = Data::new(contents);
            // The code of a zero begins with a 0 bit, so the sync mark ends where it should.
            if fault == Some(Fault::NoData) {
                data.mark = 0;
            }
            data.checksum = spoil(&[Fault::DataChecksum, Fault::Decoding], data.checksum);
            let sync = match fault {
                Some(Fault::NoSync) => [GAP; _],
                _ => SYNC,
            };
            bytes.extend(sync);
            bytes.extend(header.encoded(spoil(&[Fault::NoHeader], HEADER_MARK), 0x0f));
            bytes.extend([GAP; HEADER_GAP_LEN]);
            bytes.extend(sync);
            bytes.extend(data.encoded());
            bytes.resize(bytes.len() + TAIL_GAP_LENS[zone], GAP);
        }
        bytes.resize(TRACK_LENS[zone], GAP);
        // The disk turns on while the head moves, so each track starts further round than the last.
        const SKEW_PERCENT: usize = 37;
        let skew = bytes.len() * (usize::from(track - 1) * SKEW_PERCENT % 100) / 100;
        bytes.rotate_right(skew);
        Self { bytes }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    #[inline]
    pub fn bits(&self) -> usize {
        8 * self.bytes.len()
    }

    /// `place` is within the first turn.
    #[inline]
    pub fn bit(&self, place: usize) -> bool {
        self.bytes[place / 8] << (place % 8) & 0x80 != 0
    }

    /// Likewise.
    #[inline]
    pub fn set_bit(&mut self, place: usize, is_set: bool) {
        let (byte, mask) = (&mut self.bytes[place / 8], 0x80 >> (place % 8));
        *byte = if is_set { *byte | mask } else { *byte & !mask };
    }

    /// Makes it as long as a track of `zone`, unless it nearly is.
    pub fn fit_zone(&mut self, zone: u8) {
        const TOLERANCE: usize = 250;
        let len = TRACK_LENS[usize::from(zone)];
        if self.bytes.len().abs_diff(len) > TOLERANCE {
            self.bytes.resize(len, GAP);
        }
    }

    pub fn read(&self, place: usize, bits: usize) -> Vec<u8> {
        let byte = |index: usize| self.bytes[index % self.bytes.len()];
        let shifted = |index| u16::from_be_bytes([byte(index), byte(index + 1)]) << (place % 8);
        let indexes = (place / 8..).take(bits / 8);
        indexes.map(|index| (shifted(index) >> 8) as u8).collect()
    }

    fn write(&mut self, place: usize, bytes: &[u8]) {
        for offset in 0..8 * bytes.len() {
            let is_set = bytes[offset / 8] << (offset % 8) & 0x80 != 0;
            self.set_bit((place + offset) % self.bits(), is_set);
        }
    }

    /// The sync marks of one turn from `from` on: where each is noticed, and where its block begins.
    pub fn marks(&self, from: usize) -> impl Iterator<Item = (usize, usize)> {
        let (bits, sync) = (self.bits(), SYNC_BITS as usize);
        let ring = (from % bits..bits).chain((0..bits).cycle());
        let mut ones = 0;
        let places = (from..from + 2 * bits).zip(ring);
        let marks = places.filter_map(move |(place, in_ring)| {
            let before = ones;
            ones = if self.bit(in_ring) { ones + 1 } else { 0 };
            (ones == 0 && before >= sync).then(|| (place - before + sync, place))
        });
        marks.take_while(move |&(noticed, _)| noticed < from + bits + sync)
    }

    /// The headers with this `mark`, and where each ends.
    pub fn headers(&self, from: usize, mark: u8) -> impl Iterator<Item = (Header, usize)> {
        self.marks(from).filter_map(move |(_, start)| {
            let plain = decode(&self.read(start, HEADER_BITS));
            let fields = plain.strip_prefix(&[mark])?.first_chunk()?;
            Some((Header::from_fields(*fields), start + HEADER_BITS))
        })
    }

    /// The next header of `block`, and where it ends.
    pub fn find(&self, from: usize, block: Block) -> Result<(Header, usize), Fault> {
        let found = (self.headers(from, HEADER_MARK)).find(|(header, _)| header.block == block);
        found.ok_or_else(|| self.why_no_header())
    }

    pub fn why_no_header(&self) -> Fault {
        match self.marks(0).next() {
            Some(_) => Fault::NoHeader,
            None => Fault::NoSync,
        }
    }

    /// The block after the next mark, and where it ends.
    pub fn data(&self, from: usize) -> Option<(Data, usize)> {
        let (_, start) = self.marks(from).next()?;
        let data = Data::decoded(&self.read(start, DATA_BITS));
        Some((data, start + DATA_BITS))
    }

    /// Writes a mark and `data` after the header that ends at `from`. Returns where they end.
    pub fn write_data(&mut self, from: usize, data: &Data) -> usize {
        let usual = from + 8 * (HEADER_GAP_LEN + SYNC.len());
        // A duplicator may have left less room than DOS does.
        let old = self.marks(from).next().map(|(_, start)| start);
        let start = old.filter(|start| (from + 8 * SYNC.len()..usual).contains(start));
        let start = start.unwrap_or(usual);
        self.write(start - 8 * SYNC.len(), &SYNC);
        self.write(start, &data.encoded());
        start + DATA_BITS
    }

    /// What each sector of `track` holds, as far as it can be found, and its fault.
    pub(super) fn sectors(&self, track: u8, id: Option<[u8; 2]>) -> Vec<(Sector, Option<Fault>)> {
        let headers = Vec::from_iter(self.headers(0, HEADER_MARK));
        let missing = ([0; _], Some(self.why_no_header()));
        let sector = |sector| {
            let is_it = |(header, _): &&(Header, _)| header.block == Block { track, sector };
            let &(header, end) = headers.iter().find(is_it)?;
            let (data, _) = self.data(end)?;
            let fault = match id {
                _ if !header.is_sound() => Some(Fault::HeaderChecksum),
                Some(id) if id != header.id => Some(Fault::WrongId),
                _ => data.fault(DATA_MARK),
            };
            Some((data.bytes, fault))
        };
        Vec::from_iter((0..sectors_on(track)).map(|number| sector(number).unwrap_or(missing)))
    }
}

mirror! { Track as chunk::Track { bytes } }
