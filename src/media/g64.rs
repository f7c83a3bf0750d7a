//! The `.g64` image: a table of places for the 84 half tracks, one of their speeds, and their bits.

use super::error::Error;
use super::gcr::Track;
use super::geometry::{HALF_TRACKS, track_at, zone_of};

pub(super) const SIGNATURE: &[u8] = b"GCR-1541";
const COUNT_FIELD: usize = 9;
const HEADER_LEN: usize = 12;
/// The room that each track usually gets.
const USUAL_ROOM: usize = 7928;
/// Twice what a drive can write.
const LONGEST_TRACK: usize = 0x4000;
/// A larger entry in the table of speeds is the place of a speed for each byte.
const FASTEST_ZONE: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct G64 {
    bytes: Vec<u8>,
}

impl G64 {
    pub fn parse(bytes: Vec<u8>) -> Result<Self, Error> {
        let image = Self { bytes };
        let tables_end = HEADER_LEN + 2 * size_of::<u32>() * image.count();
        if image.count() == 0 || image.bytes.len() < tables_end {
            return Err(Error::damaged(
                "disk",
                "its table of tracks is missing or cut short",
            ));
        }
        match (0..HALF_TRACKS).find(|&half_track| image.stored(half_track).is_none()) {
            Some(half_track) => Err(Error::damaged(
                "disk",
                format_args!("track {} is cut short or too long", track_at(half_track)),
            )),
            None => Ok(image),
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    fn count(&self) -> usize {
        self.bytes.get(COUNT_FIELD).map_or(0, |&count| count.into())
    }

    fn entry(&self, table: usize, half_track: u8) -> Option<u32> {
        let index = Some(usize::from(half_track)).filter(|&index| index < self.count())?;
        let entries = self.bytes[HEADER_LEN..].as_chunks().0;
        Some(u32::from_le_bytes(entries[table * self.count() + index]))
    }

    /// It is empty where nothing is recorded, and `None` where the image is damaged.
    fn stored(&self, half_track: u8) -> Option<&[u8]> {
        let Some(place @ 1..) = self.entry(0, half_track) else {
            return Some(&[]);
        };
        let (len, rest) = self.bytes.get(place as usize..)?.split_first_chunk()?;
        let bytes = rest.get(..u16::from_le_bytes(*len).into())?;
        (bytes.len() <= LONGEST_TRACK).then_some(bytes)
    }

    pub fn track(&self, half_track: u8) -> Option<Track> {
        Track::new(self.stored(half_track)?.to_vec())
    }

    /// Lays the image out anew, with all half tracks.
    pub fn set_track(&mut self, changed: u8, track: &Track) {
        let contents = |half_track| match half_track == changed {
            true => track.as_bytes(),
            false => self.stored(half_track).unwrap_or_default(),
        };
        let lens = (0..HALF_TRACKS).map(|half_track| contents(half_track).len());
        let room = lens.fold(USUAL_ROOM, usize::max);
        let start = HEADER_LEN + 2 * size_of::<u32>() * usize::from(HALF_TRACKS);
        let (mut places, mut speeds, mut tracks) = (Vec::new(), Vec::new(), Vec::new());
        for half_track in 0..HALF_TRACKS {
            let (bytes, mut place, mut speed) = (contents(half_track), 0, 0);
            if !bytes.is_empty() {
                let kept = self.entry(0, half_track).filter(|&place| place != 0);
                let kept = kept.and(self.entry(1, half_track));
                let usual = zone_of(track_at(half_track)).into();
                speed = kept.filter(|&speed| speed <= FASTEST_ZONE).unwrap_or(usual);
                place = (start + tracks.len()) as u32;
                tracks.extend((bytes.len() as u16).to_le_bytes());
                tracks.extend(bytes);
                tracks.resize(tracks.len() + room - bytes.len(), 0);
            }
            places.extend(place.to_le_bytes());
            speeds.extend(speed.to_le_bytes());
        }
        let room = (room as u16).to_le_bytes();
        self.bytes = [
            SIGNATURE,
            &[0, HALF_TRACKS],
            &room,
            &places,
            &speeds,
            &tracks,
        ]
        .concat();
    }

    /// One with nothing recorded.
    pub fn blank() -> Self {
        let bytes = SIGNATURE.to_vec();
        Self { bytes }
    }
}
