//! The firmware's variables and entry points, where a 1541 has them. Comments give the classic labels.
//!
//! A snapshot's processor may be on its way to any of these, so none may move or go.

pub use crate::media::variable::*;

// ---- The disk controller's variables

/// DRVST, with these bits.
pub const DRIVE_STATE: u16 = 0x20;
pub mod state {
    pub const STOPPING: u8 = 0x10;
    pub const MOTOR_ON: u8 = 0x20;
    pub const STEPPING: u8 = 0x40;
    pub const STARTING: u8 = 0x80;
}
/// STAB: a header in GCR.
pub const CODED_HEADER: u16 = 0x24;
/// SAVPNT+1: the page in which coded bytes go on.
pub const NEXT_PAGE_TO_PUT: u16 = 0x2f;
/// BUFPNT
pub const BUFFER_POINTER: u16 = 0x30;
/// HDRPNT: to the job's track and sector.
pub const BLOCK_POINTER: u16 = 0x32;
/// GCRPNT
pub const CODED_INDEX: u16 = 0x34;
/// BID: the mark of the block that was read.
pub const FOUND_MARK: u16 = 0x38;
/// CHKSUM
pub const CHECKSUM: u16 = 0x3a;
/// CDRIVE: 0 while the motor runs.
pub const ACTIVE_DRIVE: u16 = 0x3e;
/// JOBN
pub const JOB_NUMBER: u16 = 0x3f;
/// SECTR
pub const SECTORS_ON_TRACK: u16 = 0x43;
/// JOB: its code without the top bit.
pub const JOB_KIND: u16 = 0x45;
/// ACLTIM: interrupts until the motor is up to speed, or stops.
pub const MOTOR_COUNTDOWN: u16 = 0x48;
/// SAVSP
pub const CONTROLLER_STACK: u16 = 0x49;
/// STEPS: half tracks, inward if positive.
pub const STEPS: u16 = 0x4a;
/// NXTBF and NXTPNT: where coded bytes go on after the end of a page.
pub const NEXT_PAGE_TO_GET: u16 = 0x4e;
pub const NEXT_INDEX_TO_GET: u16 = 0x4f;
/// GCRFLG: not 0 while the job's buffer is in GCR.
pub const IS_CODED: u16 = 0x50;
/// FTNUM: $FF unless a disk is being formatted.
pub const FORMATTED_TRACK: u16 = 0x51;
/// BTAB: four plain bytes.
pub const GROUP: u16 = 0x52;
/// What of a block in GCR does not fit its buffer: the end of one that is read, or the start of one to write.
pub const OVERFLOW_READ: u16 = 0x01ba;
pub const OVERFLOW_WRITTEN: u16 = 0x01bb;

// ---- DOS's

/// The stack pointer in the idle loop.
pub const STACK_TOP: u8 = 0x45;
/// T0: where M-E goes.
pub const CALL_POINTER: u16 = 0x6f;
/// ATNPND
pub const ATTENTION_PENDING: u16 = 0x7c;
/// SA
pub const CHANNEL: u16 = 0x83;
/// ORGSA: the same as it came, with the bits that say OPEN.
pub const SECONDARY: u16 = 0x84;
/// DATA
pub const BUS_BYTE: u16 = 0x85;
/// CONT
pub const BITS_LEFT: u16 = 0x98;
/// EOIFLG
pub const MORE_FOLLOWS: u16 = 0xf8;
/// JOBNUM
pub const DOS_JOB: u16 = 0xf9;
/// BUFUSE: a bit for each.
pub const BUFFERS_IN_USE: u16 = 0x024f;

// ---- Entry points that native code leads to

/// WATJOB
pub const AWAIT_JOB: u16 = 0xd599;
/// ATNSRV
pub const SERVE_ATTENTION: u16 = 0xe85b;
pub const END_ATTENTION: u16 = 0xe8d7;
pub const TALK: u16 = 0xe909;
pub const LISTEN: u16 = 0xea2e;
pub const IDLE: u16 = 0xebe7;
pub const IDLE_LOOP: u16 = 0xebff;
/// LCC
pub const CONTROLLER: u16 = 0xf2b0;
/// TOP
pub const FIND_JOB: u16 = 0xf2be;
/// ERRR
pub const END_JOB: u16 = 0xf969;
/// END
pub const MOVE_MECHANISM: u16 = 0xf99c;
pub const LEAVE_INTERRUPT: u16 = 0xfe7f;
