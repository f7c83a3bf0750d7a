//! DOS's variables, where a 1541 has them. Comments give the classic labels.

/// JOBS: a byte with its top bit set asks the disk controller for something.
pub const JOBS: u16 = 0x00;
pub const JOB_COUNT: u8 = 6;
/// HDRS: each job's track and sector.
pub const JOB_BLOCKS: u16 = 0x06;
/// DSKID
pub const DISK_ID: u16 = 0x12;
/// HEADER: the ID, track, sector and checksum of the last one that was read.
pub const HEADER_ID: u16 = 0x16;
pub const HEADER_CHECKSUM: u16 = 0x1a;
/// DRVTRK
pub const TRACK_UNDER_HEAD: u16 = 0x22;
/// HBID and DBID
pub const HEADER_MARK: u16 = 0x39;
pub const DATA_MARK: u16 = 0x47;
/// LSNADR, and then TLKADR
pub const LISTEN_ADDRESS: u16 = 0x77;
/// PRGTRK and PRGSEC: where the last program began.
pub const PROGRAM_TRACK: u16 = 0x7e;
pub const PROGRAM_SECTOR: u16 = 0x026f;
/// TRACK and SECTOR
pub const CURRENT_BLOCK: u16 = 0x80;
/// BUFTAB: a pointer into each buffer.
pub const BUFFER_POINTERS: u16 = 0x99;
/// The low byte of the one into CMDBUF.
pub const COMMAND_POINTER: u16 = 0xa3;
pub const COMMAND_BUFFER: u16 = 0x0200;
pub const COMMAND_BUFFER_LEN: usize = 42;
/// CMDSIZ
pub const COMMAND_LEN: u16 = 0x0274;
/// ERRBUF
pub const MESSAGE: u16 = 0x02d5;
pub const MESSAGE_LEN: usize = 36;
/// NDBL and NDBH
pub const BLOCKS_FREE_LOW: u16 = 0x02fa;
pub const BLOCKS_FREE_HIGH: u16 = 0x02fc;
pub const FIRST_BUFFER: u16 = 0x0300;
