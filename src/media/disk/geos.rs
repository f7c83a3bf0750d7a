//! GEOS files, of which DOS sees only a part. Off the disk they travel in Convert's format (`.cvt`):
//! blocks without their links, for the directory entry, the icon, any table of records, and the data.

use super::Disk;
use super::files::{
    GEOS_TYPE_FIELD, GEOS_VLIR, RECORD_LEN_FIELD, SIDE_FIELD, START_FIELD, TYPE_FIELD,
};
use crate::media::geometry::Block;
use crate::media::status::{Code, Status};
use crate::media::volume::{BLOCK_DATA_LEN, Entry, Kind};

const SIGNATURE: &[u8] = b"PRG formatted GEOS file V1.0";
/// An info block ends its chain, and begins with the icon's width and height.
const INFO_START: &[u8] = &[0x00, 0xff, 3, 21];

impl Disk {
    /// The whole of a GEOS file. A plain program that GEOS has only given an icon is none.
    pub fn geos_file(&self, entry: &Entry) -> Option<Result<Vec<u8>, Status>> {
        let slot = self.slots()[entry.place];
        let has_records = slot[RECORD_LEN_FIELD] == GEOS_VLIR;
        let info = self
            .read_block(Block::from_link(&slot[SIDE_FIELD..]))
            .ok()?;
        let is_geos = slot[GEOS_TYPE_FIELD] != 0 && info.starts_with(INFO_START);
        if !is_geos || entry.kind == Kind::Program && !has_records {
            return None;
        }
        let mut file = [&slot[TYPE_FIELD..], SIGNATURE].concat();
        file.resize(BLOCK_DATA_LEN, 0);
        file.extend(&info[2..]);
        let start = Block::from_link(&slot[START_FIELD..]);
        let rest = match has_records {
            true => self.records(start),
            false => self.read_chain(start),
        };
        let rest = rest.map_err(|damage| damage.concerning(&entry.name));
        Some(rest.map(|rest| [file, rest].concat()))
    }

    /// The table, with each record's link replaced by its length, and then the records.
    fn records(&self, table: Block) -> Result<Vec<u8>, Status> {
        let mut bytes = self.read_block(table)?[2..].to_vec();
        for place in (0..BLOCK_DATA_LEN).step_by(2) {
            let start = Block::from_link(&bytes[place..]);
            if start.track == 0 {
                continue;
            }
            let record = self.read_chain(start)?;
            let blocks = record.len().div_ceil(BLOCK_DATA_LEN).max(1);
            let too_long = |_| Code::FileTooLarge.because("a record has over 255 blocks");
            bytes[place] = blocks.try_into().map_err(too_long)?;
            bytes[place + 1] = (record.len() - (blocks - 1) * BLOCK_DATA_LEN + 1) as u8;
            bytes.resize(bytes.len().next_multiple_of(BLOCK_DATA_LEN), 0);
            bytes.extend(record);
        }
        Ok(bytes)
    }
}
