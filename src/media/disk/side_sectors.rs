//! The side sectors of a relative file: the index by which a real drive finds a record's block.

use super::{Disk, Layout};
use crate::media::geometry::{BLOCK_LEN, Block};
use crate::media::status::Code;

const BLOCKS_PER_SIDE_SECTOR: usize = 120;
/// A 1541's file has one group. A 1581 lists its groups in a super side sector, which comes first.
const GROUP_LEN: usize = 6;
const SUPER_MARK: u8 = 0xfe;
/// A link, this side sector's number, the record length, and where all of its group are.
const HEADER_LEN: usize = 4 + 2 * GROUP_LEN;

impl Disk {
    pub(super) fn side_sectors_for(&self, data_blocks: usize) -> Result<usize, Code> {
        match (data_blocks.div_ceil(BLOCKS_PER_SIDE_SECTOR), self.layout) {
            (count, Layout::D81) => Ok(count + 1),
            (count @ ..=GROUP_LEN, _) => Ok(count),
            _ => Err(Code::DiskFull),
        }
    }

    pub(super) fn write_side_sectors(&mut self, blocks: &[Block], data: &[Block], record_len: u8) {
        let sides = &blocks[usize::from(self.layout == Layout::D81)..];
        let mut contents = Vec::with_capacity(blocks.len() * BLOCK_LEN);
        if self.layout == Layout::D81 {
            contents.push(SUPER_MARK);
            contents.extend(sides.chunks(GROUP_LEN).flat_map(|group| group[0].to_link()));
            contents.resize(BLOCK_LEN - 2, 0);
        }
        let shares = data.chunks(GROUP_LEN * BLOCKS_PER_SIDE_SECTOR);
        for (group, share) in sides.chunks(GROUP_LEN).zip(shares) {
            for (number, indexed) in (0..).zip(share.chunks(BLOCKS_PER_SIDE_SECTOR)) {
                let mut side = vec![number, record_len];
                side.extend(group.iter().flat_map(|block| block.to_link()));
                side.resize(HEADER_LEN - 2, 0);
                side.extend(indexed.iter().flat_map(|block| block.to_link()));
                contents.extend(side);
            }
        }
        // Side sectors are chained just as the blocks of a file are.
        self.write_chain(blocks, &contents);
    }
}
