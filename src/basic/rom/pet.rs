//! What only the PET's ROM has, at its own addresses.

use super::places::JMP;
use crate::basic::error::Error;
use crate::basic::tokens::token;
use crate::board::Board;
use crate::petscii::SHIFT;

/// The messages end to end, from NEXT WITHOUT FOR on.
pub const ERROR_MESSAGES: u16 = 0xb20d;
/// Ends the program, as an empty answer to INPUT does.
pub const END_AT_INPUT: u16 = 0xbbf1;

// Places of our own, where the original has its monitor.
pub const RUN_DISK_COMMAND: u16 = 0xd738;
pub const OK_TEXT: u16 = 0xd760;
pub const QUESTION_TEXT: u16 = 0xd768;
pub const BAD_DISK_TEXT: u16 = 0xd780;

const JMP_LEN: usize = 3;
/// The rest of GO TO.
const GO: u16 = 0xb7ac;
/// The jumps to [`DISK_ROUTINES`].
const DISK_JUMPS: u16 = 0xff93;

/// From CONCAT to SCRATCH. DIRECTORY is CATALOG.
#[rustfmt::skip]
const DISK_ROUTINES: [u16; 14] = [
    0xdac7, 0xd942, 0xda07, 0xd7af, 0xd9d2, 0xda65, 0xda7e,
    0xdaa7, 0xd977, 0xdb0d, 0xdb3a, 0xd873, 0xdb55, 0xdb66,
];

/// The other places of the jump table that read BASIC's text, each with its routine: DS$, OPEN,
/// CLOSE, LOAD, SAVE, VERIFY, SYS, and the look at the STOP key.
#[rustfmt::skip]
const JUMPS: [(u16, u16); 8] = [
    (0xffbd, 0xd995), (0xffc0, 0xf560), (0xffc3, 0xf2dd), (0xffd5, 0xf401),
    (0xffd8, 0xf6dd), (0xffdb, 0xf4f6), (0xffde, 0xf6c3), (0xffe1, 0xf343),
];

/// Each disk command's keyword, with its routine.
pub fn disk_routines() -> impl Iterator<Item = (u8, u16)> {
    (token::CONCAT..).zip(DISK_ROUTINES)
}

fn disk_jumps() -> impl Iterator<Item = (u16, u16)> {
    (DISK_JUMPS..=u16::MAX).step_by(JMP_LEN).zip(DISK_ROUTINES)
}

pub(super) fn jump_table() -> impl Iterator<Item = (u16, Vec<u8>)> {
    let jump = |target: u16| [&[JMP], &target.to_le_bytes()[..]].concat();
    (disk_jumps().chain(JUMPS)).map(move |(place, target)| (place, jump(target)))
}

/// The statements that the KERNAL has go through its jump table, and more follow NEW.
pub(super) fn complete_statement_table(routines: &mut Vec<u16>) {
    for routine in routines.iter_mut() {
        let jump = JUMPS.into_iter().find(|&(_, target)| target == *routine);
        *routine = jump.map_or(*routine, |(place, _)| place);
    }
    let disk: Vec<u16> = disk_jumps().map(|(place, _)| place).collect();
    let directory = disk[usize::from(token::CATALOG - token::CONCAT)];
    routines.extend([GO].into_iter().chain(disk).chain([directory]));
}

/// Where the message of the error with this number starts in [`ERROR_MESSAGES`].
pub fn message_offset(board: &Board, number: u8) -> u8 {
    let earlier = number.saturating_sub(Error::NextWithoutFor as u8);
    let is_start = |&offset: &u8| board.peek(ERROR_MESSAGES - 1 + u16::from(offset)) >= SHIFT;
    let mut starts = [0].into_iter().chain((1..=u8::MAX).filter(is_start));
    starts.nth(earlier.into()).unwrap_or(0)
}
