//! Finding, reading and writing blocks. A routine looks ahead on the track, and waits until the disk has
//! turned that far.

use super::address::*;
use super::coding::{self, DECODE_CYCLES, ENCODE_CYCLES};
use super::job;
use super::mechanism::{self, PERIPHERAL_CONTROL};
use crate::chips::via::register;
use crate::cpu::{Bus, Cycle, Flag};
use crate::media::Block;
use crate::media::gcr::{self, Data, Fault, Header, Track};
use crate::serial::processor::{Core, TURN_CYCLES, VIA2, control};

const DATA_PORT: u16 = VIA2 + register::PORT_A as u16;
const DATA_DIRECTION: u16 = VIA2 + register::DIRECTION_A as u16;
/// In `PERIPHERAL_CONTROL`: CB2 as a level, and as a high one.
const HEAD_MODE: u8 = 0xe0;
const WRITING: u8 = 0xc0;
/// How long the controller waits for a sync mark.
const SYNC_PATIENCE: Cycle = 20_000;
/// Of a header's ten coded bytes, so many are compared.
const COMPARED_LEN: usize = 8;

impl Core<'_> {
    /// Lets `look` find a place, from the next bit on. Waits until the head is there.
    fn turn_to<T>(
        &mut self,
        look: impl FnOnce(&Track, usize) -> Result<(T, usize), Fault>,
    ) -> Result<T, Fault> {
        let board = &mut self.processor.board;
        board.turn(self.dos);
        board.note_work();
        let is_turning = board.control() & control::MOTOR != 0 && board.has_disk_in_place();
        let track = self.dos.track(board.head.half_track);
        let found = is_turning.then(|| look(track, board.head.place(track)));
        let found = found.unwrap_or(Err(Fault::NoSync));
        board.now = match &found {
            Ok((_, place)) => board.head.time_at(*place, track).max(board.now),
            Err(Fault::NoSync) => board.now + SYNC_PATIENCE,
            Err(_) => board.now + 2 * TURN_CYCLES,
        };
        self.forget_byte();
        found.map(|(what, _)| what)
    }

    /// The same from so many bits `back`, for a place that is still to come.
    fn turn_to_from_behind<T>(
        &mut self,
        back: usize,
        look: impl FnOnce(&Track, usize) -> Result<(T, usize), Fault>,
    ) -> Result<T, Fault> {
        self.turn_to(|track, from| {
            // An image's track may be shorter than `back`.
            let whole_turns = back.next_multiple_of(track.bits());
            let (what, place) = look(track, from + whole_turns - back)?;
            Ok((what, place - whole_turns))
        })
    }

    /// As if the last byte had been read.
    fn forget_byte(&mut self) {
        self.read(DATA_PORT);
        self.attend();
        self.set_flag(Flag::Overflow, false);
    }

    /// Returns to the caller, or else ends the job.
    fn conclude(&mut self, outcome: Result<(), Fault>) {
        match outcome {
            Ok(()) => self.rts(),
            Err(fault) => job::end_with(self, fault as u8),
        }
    }

    fn end_job(&mut self, outcome: Result<u8, Fault>) {
        job::end_with(self, outcome.unwrap_or_else(|fault| fault as u8));
    }

    fn job_block(&self) -> Block {
        let [track, sector] = self.bytes(self.word(BLOCK_POINTER));
        Block { track, sector }
    }
}

/// Reads any header, to learn where the head is and whose disk this is. Then the job goes on.
pub fn seek(core: &mut Core) {
    let mark = core.byte(HEADER_MARK);
    let found = core.turn_to(|track, from| {
        track
            .headers(from, mark)
            .next()
            .ok_or_else(|| track.why_no_header())
    });
    let checked = found.and_then(|header| {
        coding::note_header(core, header);
        header
            .is_sound()
            .then_some(header)
            .ok_or(Fault::HeaderChecksum)
    });
    let header = match checked {
        Ok(header) => header,
        Err(fault) => return core.end_job(Err(fault)),
    };
    core.set_byte(TRACK_UNDER_HEAD, header.block.track);
    if core.byte(JOB_KIND) | job::WAITING == job::SEEK {
        core.set_bytes(DISK_ID, &header.id);
        core.end_job(Ok(job::DONE));
    } else if header.id != core.bytes(DISK_ID) {
        core.end_job(Err(Fault::WrongId));
    } else if mechanism::head_for(core, core.job_block().track) {
        core.jump(MOVE_MECHANISM);
    } else {
        transfer(core);
    }
}

/// Reads, writes or verifies, as the job says.
pub fn transfer(core: &mut Core) {
    match core.byte(JOB_KIND) | job::WAITING {
        job::READ => read(core),
        job::WRITE => write(core),
        job::VERIFY => {
            let outcome = verify(core);
            core.end_job(outcome);
        }
        _ => {
            let outcome = await_job_header(core);
            core.end_job(outcome.map(|()| job::DONE));
        }
    }
}

fn next_data(core: &mut Core) -> Result<Data, Fault> {
    await_job_header(core)?;
    core.turn_to(|track, from| track.data(from).ok_or(Fault::NoSync))
}

pub fn read(core: &mut Core) {
    let data = next_data(core);
    keep(core, data);
}

/// For a caller that has found the mark before the data.
pub fn read_after_sync(core: &mut Core) {
    const LOOK_BACK: usize = 2 * gcr::SYNC_BITS as usize;
    let data = core.turn_to_from_behind(LOOK_BACK, |track, from| {
        track.data(from).ok_or(Fault::NoSync)
    });
    keep(core, data);
}

fn keep(core: &mut Core, data: Result<Data, Fault>) {
    match data {
        Ok(data) => {
            coding::note_data(core, &data);
            core.spend(DECODE_CYCLES);
            check(core);
        }
        Err(fault) => core.end_job(Err(fault)),
    }
}

/// For one that has read the block too.
pub fn check_coded(core: &mut Core) {
    coding::decode_read(core);
    check(core);
}

pub fn check(core: &mut Core) {
    let (mark, checksum) = (core.byte(FOUND_MARK), core.byte(CHECKSUM));
    let data = Data {
        mark,
        bytes: core.bytes(core.word(BUFFER_POINTER)),
        checksum,
    };
    core.end_job(data.fault(core.byte(DATA_MARK)).map_or(Ok(job::DONE), Err));
}

fn verify(core: &mut Core) -> Result<u8, Fault> {
    let is_same = next_data(core)?.bytes == core.bytes(core.word(BUFFER_POINTER));
    Ok(if is_same { job::DONE } else { job::MISMATCH })
}

pub fn write(core: &mut Core) {
    if core.read(VIA2) & control::NOTCH == 0 {
        return core.end_job(Ok(job::PROTECTED));
    }
    let mut data = Data::new(&core.bytes(core.word(BUFFER_POINTER)));
    data.mark = core.byte(DATA_MARK);
    core.set_byte(CHECKSUM, data.checksum);
    core.spend(ENCODE_CYCLES);
    let outcome = await_job_header(core).map(|()| {
        const UNREAD_BITS: usize = gcr::HEADER_BITS - 8 * COMPARED_LEN;
        let board = &mut core.processor.board;
        if let Some(track) = core.dos.track_to_change(board.head.half_track) {
            let end = track.write_data(board.head.place(track) + UNREAD_BITS, &data);
            board.now = board.head.time_at(end, track);
            board.note_write();
        }
        // It is verified on the next turn.
        core.spend(TURN_CYCLES);
        job::DONE
    });
    core.end_job(outcome);
}

fn await_job_header(core: &mut Core) -> Result<(), Fault> {
    coding::note_header(core, Header::new(core.job_block(), core.bytes(DISK_ID)));
    coding::encode_header(core);
    await_coded_header(core)
}

fn await_coded_header(core: &mut Core) -> Result<(), Fault> {
    let (wanted, bits): ([u8; COMPARED_LEN], _) = (core.bytes(CODED_HEADER), 8 * COMPARED_LEN);
    core.turn_to(|track, from| {
        let found = track
            .marks(from)
            .find(|&(_, start)| track.read(start, bits) == wanted);
        found
            .map(|(_, start)| ((), start + bits))
            .ok_or_else(|| track.why_no_header())
    })?;
    core.spend(16);
    core.load_y(COMPARED_LEN as u8);
    core.cpu_mut().set_nz(0);
    Ok(())
}

pub fn find_job_header(core: &mut Core) {
    let outcome = await_job_header(core);
    core.conclude(outcome);
}

/// The header's fields are in their variables, all but its checksum.
pub fn find_summed_header(core: &mut Core) {
    core.set_byte(HEADER_CHECKSUM, gcr::checksum(&core.bytes::<4>(HEADER_ID)));
    find_noted_header(core);
}

pub fn find_noted_header(core: &mut Core) {
    coding::encode_header(core);
    find_coded_header(core);
}

pub fn find_coded_header(core: &mut Core) {
    let outcome = await_coded_header(core);
    core.conclude(outcome);
}

pub fn find_data(core: &mut Core) {
    match await_job_header(core) {
        Ok(()) => await_sync(core),
        fault => core.conclude(fault),
    }
}

/// Returns while the mark is still passing.
pub fn await_sync(core: &mut Core) {
    core.spend(8);
    let mut outcome = Ok(());
    if core.read(VIA2) & control::NO_SYNC != 0 {
        // A mark may have begun just before.
        const LOOK_BACK: usize = gcr::SYNC_BITS as usize - 1;
        outcome = core.turn_to_from_behind(LOOK_BACK, |track, from| {
            let (noticed, _) = track.marks(from).next().ok_or(Fault::NoSync)?;
            Ok(((), noticed))
        });
    }
    core.spend(5);
    prepare_for_bytes(core);
    core.conclude(outcome);
}

pub fn prepare_for_bytes(core: &mut Core) {
    core.spend(3);
    core.forget_byte();
    core.load_y(0);
    core.spend(4);
}

/// Writes `byte` all round the track, and goes on writing.
pub fn fill_track(core: &mut Core, byte: u8) {
    const CYCLES: Cycle = 270_000;
    core.modify(PERIPHERAL_CONTROL, |lines| lines & !HEAD_MODE | WRITING);
    core.write(DATA_DIRECTION, u8::MAX);
    core.write(DATA_PORT, byte);
    core.spend(CYCLES);
    core.forget_byte();
    (core.cpu_mut().a, core.cpu_mut().x) = (byte, 0);
    core.load_y(0);
}

pub fn stop_writing(core: &mut Core) {
    core.spend(3);
    core.cpu_mut().a = core.read(PERIPHERAL_CONTROL) | HEAD_MODE;
    core.spend(2);
    read_in_mode(core);
}

/// A has the levels for the peripheral control register.
pub fn read_in_mode(core: &mut Core) {
    core.spend(3);
    core.write(PERIPHERAL_CONTROL, core.cpu().a);
    core.spend(5);
    core.write(DATA_DIRECTION, 0);
    core.load_a(0);
}
