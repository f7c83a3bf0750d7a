//! Between plain bytes and GCR, in the buffers and variables where loaders expect each.

use super::address::*;
use crate::cpu::Cycle;
use crate::media::gcr::{self, Data, Header};
use crate::media::{BLOCK_LEN, Block};
use crate::serial::processor::Core;

/// What a 1541 takes for a group of four bytes, and for a block.
const GET_CYCLES: Cycle = 300;
const PUT_CYCLES: Cycle = 290;
pub const DECODE_CYCLES: Cycle = 23_000;
pub const ENCODE_CYCLES: Cycle = 24_000;
const SUM_CYCLES: Cycle = 2560;
const OVERFLOW_LEN: usize = gcr::DATA_BITS / 8 - BLOCK_LEN;

/// The start of the job's buffer, at which the pointer is left.
fn buffer(core: &mut Core) -> u16 {
    core.set_byte(BUFFER_POINTER, 0);
    core.word(BUFFER_POINTER)
}

pub fn sum_buffer(core: &mut Core) {
    let bytes: [u8; BLOCK_LEN] = core.bytes(core.word(BUFFER_POINTER));
    core.cpu_mut().a = gcr::checksum(&bytes);
    core.load_y(0);
    core.spend(SUM_CYCLES);
}

pub fn note_header(
    core: &mut Core,
    Header {
        block,
        id,
        checksum,
    }: Header,
) {
    core.set_bytes(
        HEADER_ID,
        &[id[0], id[1], block.track, block.sector, checksum],
    );
}

pub fn encode_header(core: &mut Core) {
    let [first, second, track, sector, checksum] = core.bytes(HEADER_ID);
    let (block, id) = (Block { track, sector }, [first, second]);
    core.set_bytes(
        CODED_HEADER,
        &Header {
            block,
            id,
            checksum,
        }
        .encoded(core.byte(HEADER_MARK), 0),
    );
    core.set_byte(BUFFER_POINTER, 0);
    core.spend(2 * PUT_CYCLES + 90);
}

pub fn decode_header(core: &mut Core) {
    let plain = gcr::decode(&core.bytes::<{ gcr::HEADER_BITS / 8 }>(CODED_HEADER));
    note_header(
        core,
        Header::from_fields(std::array::from_fn(|index| plain[1 + index])),
    );
    core.set_bytes(GROUP, &plain[4..]);
    core.spend(2 * GET_CYCLES + 80);
}

pub fn note_data(core: &mut Core, data: &Data) {
    let buffer = buffer(core);
    core.set_bytes(buffer, &data.bytes);
    core.set_byte(FOUND_MARK, data.mark);
    core.set_byte(CHECKSUM, data.checksum);
}

/// A block as it is read fills the buffer first.
pub fn decode_read(core: &mut Core) {
    let buffer = buffer(core);
    let (start, end) = (
        core.bytes::<BLOCK_LEN>(buffer),
        core.bytes::<OVERFLOW_LEN>(OVERFLOW_READ),
    );
    note_data(core, &Data::decoded(&[&start[..], &end].concat()));
    core.spend(DECODE_CYCLES);
}

/// One that is to be written ends in it.
pub fn encode_buffer(core: &mut Core) {
    let buffer = buffer(core);
    let (mark, checksum) = (core.byte(DATA_MARK), core.byte(CHECKSUM));
    let coded = Data {
        mark,
        bytes: core.bytes(buffer),
        checksum,
    }
    .encoded();
    core.set_bytes(OVERFLOW_WRITTEN, &coded[..OVERFLOW_LEN]);
    core.set_bytes(buffer, &coded[OVERFLOW_LEN..]);
    core.set_byte(IS_CODED, OVERFLOW_WRITTEN as u8);
    core.spend(ENCODE_CYCLES);
}

pub fn decode_written(core: &mut Core) {
    let buffer = buffer(core);
    let (start, end) = (
        core.bytes::<OVERFLOW_LEN>(OVERFLOW_WRITTEN),
        core.bytes::<BLOCK_LEN>(buffer),
    );
    note_data(core, &Data::decoded(&[&start[..], &end].concat()));
    core.set_byte(IS_CODED, 0);
    core.spend(DECODE_CYCLES);
}

fn coded_place(core: &Core) -> u16 {
    core.word(BUFFER_POINTER).wrapping_add(core.cpu().y.into())
}

pub fn get_group(core: &mut Core) {
    core.cpu_mut().y = core.byte(CODED_INDEX);
    get_group_at_y(core);
}

/// A block's coded bytes cross into the overflow after the first of a group.
pub fn get_group_at_y(core: &mut Core) {
    let coded: [u8; 5] = std::array::from_fn(|index| {
        let byte = core.byte(coded_place(core));
        core.load_y(core.cpu().y.wrapping_add(1));
        if index == 0 && core.cpu().y == 0 {
            core.set_byte(BUFFER_POINTER + 1, core.byte(NEXT_PAGE_TO_GET));
            core.load_y(core.byte(NEXT_INDEX_TO_GET));
        }
        byte
    });
    let plain = gcr::decode(&coded);
    core.set_bytes(GROUP, &plain);
    core.set_byte(CODED_INDEX, core.cpu().y);
    core.load_a(plain[3]);
    core.spend(GET_CYCLES);
}

/// They cross from the overflow into the buffer before the last of a group.
pub fn put_group(core: &mut Core) {
    core.cpu_mut().y = core.byte(CODED_INDEX);
    for (index, byte) in gcr::encode(&core.bytes::<4>(GROUP)).into_iter().enumerate() {
        core.set_byte(coded_place(core), byte);
        core.cpu_mut().a = byte;
        core.load_y(core.cpu().y.wrapping_add(1));
        if index == 3 && core.cpu().y == 0 {
            core.set_byte(BUFFER_POINTER + 1, core.byte(NEXT_PAGE_TO_PUT));
        }
    }
    core.set_byte(CODED_INDEX, core.cpu().y);
    core.spend(PUT_CYCLES);
}
