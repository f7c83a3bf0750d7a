//! The side sectors of a relative file: the index by which a real drive finds a record's block.

use super::{BLOCK_LEN, Block, D64};

const BLOCKS_PER_SIDE_SECTOR: usize = 120;
pub(super) const MAX_SIDE_SECTORS: usize = 6;
/// A link, this side sector's number, the record length, and where all the side sectors are.
const HEADER_LEN: usize = 4 + 2 * MAX_SIDE_SECTORS;

pub(super) fn count_for(data_blocks: usize) -> usize {
    data_blocks.div_ceil(BLOCKS_PER_SIDE_SECTOR)
}

impl D64 {
    pub(super) fn write_side_sectors(&mut self, sides: &[Block], data: &[Block], record_len: u8) {
        let mut contents = Vec::with_capacity(sides.len() * BLOCK_LEN);
        for (number, indexed) in (0..).zip(data.chunks(BLOCKS_PER_SIDE_SECTOR)) {
            let mut side = vec![number, record_len];
            side.extend(sides.iter().flat_map(|block| block.to_link()));
            side.resize(HEADER_LEN - 2, 0);
            side.extend(indexed.iter().flat_map(|block| block.to_link()));
            contents.extend(side);
        }
        // Side sectors are chained just as the blocks of a file are.
        self.write_chain(sides, &contents);
    }
}
