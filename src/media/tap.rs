//! The `.tap` recording of a tape: a header, and then the time from each falling edge to the next.

use std::sync::Arc;

use super::error::Error;
use super::gcr;
use super::name::Name;
use super::pulses::{BLOCK_LEN, Copy, Heard, Listener, kind};
use super::shelf::Shelf;
use super::volume::{File, Kind, MAX_FILES};
use crate::model::Family;

pub(super) const SIGNATURE: &[u8] = b"C64-TAPE-RAW";
const HEADER_LEN: usize = 20;
const CYCLES_PER_UNIT: u32 = 8;
/// Version 0 does not say how long a pause is.
const UNMEASURED_PAUSE: u32 = 20_000;
/// Programs that trim a recording often leave its stated length a little too high.
const LENGTH_TOLERANCE: usize = 256;
/// In a header block.
const NAME_FIELD: std::ops::Range<usize> = 5..21;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tap {
    bytes: Arc<[u8]>,
    measures_pauses: bool,
    /// The machine that it says it is for. Many a VIC-20's says C64.
    pub family: Family,
}

impl Tap {
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let unsupported =
            |what| Error::Unsupported(format!("this is {what}, which breadbin does not play"));
        let Some(&[version, machine, _, _, a, b, c, d, ref pulses @ ..]) =
            bytes.strip_prefix(SIGNATURE)
        else {
            return Err(match bytes {
                _ if bytes.starts_with(b"C16-TAPE-RAW") => {
                    unsupported("a tape for the C16 or Plus/4")
                }
                _ => Error::damaged("tape", "it does not begin with a whole C64-TAPE-RAW header"),
            });
        };
        let (stated, len) = (u32::from_le_bytes([a, b, c, d]) as usize, pulses.len());
        let family = match (version, machine) {
            (2.., _) => return Err(unsupported("a recording of half waves, or a newer kind")),
            (_, 1) => Family::Vic20,
            (_, 2) => return Err(unsupported("a tape for the C16 or Plus/4")),
            _ => Family::C64,
        };
        if len == 0 {
            return Err(Error::damaged("tape", "nothing is recorded on it"));
        }
        if stated > len + LENGTH_TOLERANCE {
            let cause = format_args!("it is cut short after {len} of its {stated} bytes");
            return Err(Error::damaged("tape", cause));
        }
        Ok(Self {
            bytes: bytes.into(),
            measures_pauses: version > 0,
            family,
        })
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Places on the tape count from 0 to this.
    pub fn end(&self) -> usize {
        self.bytes.len() - HEADER_LEN
    }

    /// The cycles of the pulse at `place`, and the place of the next.
    #[inline]
    pub fn pulse(&self, place: usize) -> Option<(u32, usize)> {
        Some(match *self.bytes.get(HEADER_LEN + place..)? {
            [0, a, b, c, ..] if self.measures_pauses => (
                u32::from_le_bytes([a, b, c, 0]).max(CYCLES_PER_UNIT),
                place + 4,
            ),
            [0, ..] => (UNMEASURED_PAUSE, place + 1),
            [units, ..] => (u32::from(units) * CYCLES_PER_UNIT, place + 1),
            [] => return None,
        })
    }

    /// The blocks in the KERNAL's format that can be read, without their checksums.
    fn blocks(&self) -> Vec<Vec<u8>> {
        let pulses = std::iter::successors(self.pulse(0), |&(_, next)| self.pulse(next));
        // A recording may stop with its last byte.
        let silence = std::iter::repeat_n(UNMEASURED_PAUSE, u8::MAX.into());
        let (mut listener, mut blocks, mut block) = (Listener::default(), Vec::new(), Vec::new());
        let (mut is_sound, mut has_first_copy) = (true, false);
        for cycles in pulses.map(|(cycles, _)| cycles).chain(silence) {
            match listener.hear(cycles) {
                Some(Heard::Start) => (block, is_sound) = (Vec::new(), true),
                Some(Heard::Byte(byte)) => {
                    block.extend(byte);
                    is_sound &= byte.is_some();
                }
                Some(Heard::End(copy)) => {
                    is_sound &= gcr::checksum(&block) == 0 && block.pop().is_some();
                    if is_sound && !(copy == Copy::Second && has_first_copy) {
                        blocks.push(std::mem::take(&mut block));
                    }
                    has_first_copy = is_sound && copy == Copy::First;
                }
                None => {}
            }
        }
        blocks
    }

    /// The files in the KERNAL's format. Of a turbo tape, those are only the loaders.
    pub(super) fn files(&self) -> Shelf {
        let mut files = Vec::new();
        let mut blocks = self.blocks().into_iter().peekable();
        while let Some(header) = blocks.next().filter(|_| files.len() < MAX_FILES) {
            let (kind, data) = match header[..] {
                [kind::BASIC | kind::FIXED, low, high, ..] if let Some(bytes) = blocks.next() => {
                    (Kind::Program, [vec![low, high], bytes].concat())
                }
                [kind::DATA_HEADER, ..] => {
                    let is_data =
                        |block: &Vec<u8>| block.len() == BLOCK_LEN && block[0] == kind::DATA;
                    let parts = Vec::from_iter(std::iter::from_fn(|| blocks.next_if(is_data)));
                    let bytes = parts.iter().flat_map(|part| &part[1..]).copied();
                    (
                        Kind::Sequential,
                        bytes.take_while(|&byte| byte != 0).collect(),
                    )
                }
                _ => continue,
            };
            let name = Name::from_tape(header.get(NAME_FIELD).unwrap_or_default());
            files.push(File { name, kind, data });
        }
        let title = Name::from_host("tape");
        Shelf { title, files }
    }
}
