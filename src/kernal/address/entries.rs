//! Entry points and tables in the ROM that native code refers to.

use crate::model::Place;

/// The C64's loop that waits after FOUND.
pub const PAUSE: std::ops::Range<u16> = 0xE4E0..0xE4EC;
/// BAUDOP: half a bit's cycles at each rate of RS-232.
pub const PAL_RATES: Place = Place::of(0xE4EC);
/// `POKE 58677` in a copy of the ROM: the text colour after a reset.
pub const TEXT_COLOUR_DEFAULT: Place = Place::of(0xE535);
/// LP2: removes the first key from the buffer.
pub const TAKE_KEY: Place = Place::of(0xE5B4);
/// LOOP4: prints a typed key, and waits for the next.
pub const ECHO_KEY: Place = Place::of(0xE5CA);
/// LOOP3: the editor's wait.
pub const WAIT_FOR_KEY: Place = Place::of(0xE5CD);
/// PRT
pub const PRINT_TO_SCREEN: Place = Place::of(0xE716);
/// `POKE 59639` in a copy of the ROM: the last row that does not scroll.
pub const LAST_FIXED_ROW: Place = Place::of(0xE8F7);
/// KEY: where [`INTERRUPT_VECTOR`](super::INTERRUPT_VECTOR) usually points.
pub const STOCK_INTERRUPT: Place = Place::of(0xEA31);
pub const LEAVE_INTERRUPT: Place = Place::of(0xEA81);
/// The interrupt's call of the keyboard scan.
pub const INTERRUPT_SCAN: Place = Place::of(0xEA7B);
/// Ours: where a handler returns to when it has interrupted native code.
pub const RESUME_DEBT: Place = Place::of(0xEAAC);
/// SHFLOG
pub const STOCK_KEY_DECODE: Place = Place::of(0xEB48);
/// KEYCOD: the addresses of the plain, SHIFT, Commodore and CTRL tables.
pub const KEY_TABLES: Place = Place::of(0xEB79);
/// MODE1
pub const PLAIN_KEYS: Place = Place::of(0xEB81);
pub const CONTROL_KEYS: Place = Place::of(0xEC78);
/// The code that selects each colour.
pub const COLOUR_CODE_TABLE: Place = Place::of(0xE8DA);
/// TVIC
pub const VIC_DEFAULTS: Place = Place::of(0xECB9);
/// RUNTB
pub const RUN_KEY_TEXT: Place = Place::of(0xECE7);
/// LDTB2: the low byte of each row's address.
pub const ROW_STARTS: Place = Place::of(0xECF0);
/// TALK
pub const SEND_TALK: Place = Place::of(0xED09);
/// LISTN
pub const SEND_LISTEN: Place = Place::of(0xED0C);
/// LIST1: any command in A.
pub const SEND_COMMAND: Place = Place::of(0xED11);
/// ISOURA
pub const SEND_AFTER_PAUSE: Place = Place::of(0xED36);
/// ISOUR
pub const SEND_AT_ONCE: Place = Place::of(0xED40);
/// SECND
pub const SEND_SECONDARY: Place = Place::of(0xEDB9);
/// SCATN
pub const RELEASE_ATTENTION: Place = Place::of(0xEDBE);
/// TKSA
pub const SEND_TALK_SECONDARY: Place = Place::of(0xEDC7);
/// TKATN
pub const TURN_BUS_AROUND: Place = Place::of(0xEDCC);
/// CIOUT
pub const SEND_BYTE: Place = Place::of(0xEDDD);
/// UNTLK
pub const SEND_UNTALK: Place = Place::of(0xEDEF);
/// UNLSN
pub const SEND_UNLISTEN: Place = Place::of(0xEDFE);
/// ACPTR
pub const RECEIVE_BYTE: Place = Place::of(0xEE13);
/// MS1
pub const MESSAGES: Place = Place::of(0xF0BD);
/// GETIN, once it knows that the keyboard is meant.
pub const POLL_KEYBOARD: Place = Place::of(0xF142);
/// NBSOUT
pub const STOCK_OUTPUT: Place = Place::of(0xF1CA);
/// NLOAD
pub const STOCK_LOAD: Place = Place::of(0xF4A5);
/// LD40
pub const LOAD_LOOP: Place = Place::of(0xF4F3);
/// NSAVE
pub const STOCK_SAVE: Place = Place::of(0xF5ED);
/// NSTOP
pub const STOCK_STOP: Place = Place::of(0xF6ED);
/// Leaves with the I/O error whose number is in A.
pub const REPORT_FILE_ERROR: Place = Place::of(0xF715);
/// START
pub const RESET: Place = Place::of(0xFCE2);
/// VECTSS
pub const STOCK_KERNAL_VECTORS: Place = Place::of(0xFD30);
/// TBLA0R
pub const CARTRIDGE_TEXT: Place = Place::of(0xFD10);
/// The end of RAMTAS, with the top of memory in X and Y.
pub const SET_MEMORY_PAGES: Place = Place::of(0xFD8C);
/// BSIT: the interrupt vectors for tape blocks.
pub const TAPE_HANDLERS: Place = Place::of(0xFD9B);
/// `POKE 64982,229` in a copy of the ROM keeps the copy switched in through RUN/STOP with RESTORE.
pub const PORT_DEFAULT: Place = Place::of(0xFDD6);
/// Goes on with an NMI that did not come from CIA 2.
pub const NMI_FROM_KEY: Place = Place::of(0xFE56);
/// NNMI20
pub const NMI_EXIT: Place = Place::of(0xFE72);
/// BAUDO
pub const NTSC_RATES: Place = Place::of(0xFEC2);

// The jump table.
pub const CHKIN: Place = Place::of(0xFFC6);
pub const CHKOUT: Place = Place::of(0xFFC9);
pub const CHRIN: Place = Place::of(0xFFCF);
pub const CHROUT: Place = Place::of(0xFFD2);
pub const CLALL: Place = Place::of(0xFFE7);
pub const CLOSE: Place = Place::of(0xFFC3);
pub const CLRCHN: Place = Place::of(0xFFCC);
pub const GETIN: Place = Place::of(0xFFE4);
pub const IOBASE: Place = Place::of(0xFFF3);
pub const LOAD: Place = Place::of(0xFFD5);
pub const MEMBOT: Place = Place::of(0xFF9C);
pub const MEMTOP: Place = Place::of(0xFF99);
pub const OPEN: Place = Place::of(0xFFC0);
pub const PLOT: Place = Place::of(0xFFF0);
pub const RDTIM: Place = Place::of(0xFFDE);
pub const READST: Place = Place::of(0xFFB7);
pub const SAVE: Place = Place::of(0xFFD8);
pub const SETLFS: Place = Place::of(0xFFBA);
pub const SETMSG: Place = Place::of(0xFF90);
pub const SETNAM: Place = Place::of(0xFFBD);
pub const SETTIM: Place = Place::of(0xFFDB);
pub const STOP: Place = Place::of(0xFFE1);
