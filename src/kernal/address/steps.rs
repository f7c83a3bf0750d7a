//! Places that native code leads to when it has to let time pass, or 6502 code run. Traps are
//! named after their labels in the source.
//!
//! An older snapshot's image must have the same there, or nothing. Two have moved, and are
//! reached through [`Host::own`](crate::kernal::Host::own): [`OPEN_LOAD`] and [`WRITE_SAVE`].

use crate::model::Place;

pub const OUTPUT_IS_CHOSEN: Place = Place::of(0xE4B1);
pub const REQUEST_LINE: Place = Place::of(0xEFF2);
pub const AWAIT_CONSENT: Place = Place::of(0xF006);
pub const QUEUE_BYTE: Place = Place::of(0xF017);
pub const START_SENDING: Place = Place::of(0xF028);
pub const START_BIT_TIMER: Place = Place::of(0xF047);
pub const YIELD_LINE: Place = Place::of(0xF062);
pub const WAIT_FOR_RS232: Place = Place::of(0xF0A4);
pub const PRINT_CONTROL_MESSAGE: Place = Place::of(0xF12B);
pub const PRINT_MESSAGE: Place = Place::of(0xF12F);
pub const PRINT_REST_OF_MESSAGE: Place = Place::of(0xF138);
pub const BUFFER_IS_READ: Place = Place::of(0xF1A1);
pub const READ_RS232: Place = Place::of(0xF1B8);
pub const BUFFER_IS_WRITTEN: Place = Place::of(0xF1ED);
pub const PORT_IS_WRITTEN: Place = Place::of(0xF1FC);
pub const CALL_TALKER: Place = Place::of(0xF237);
pub const CALL_LISTENER: Place = Place::of(0xF279);
pub const CLOSE_ON_BUS: Place = Place::of(0xF2EE);
pub const OPEN_ON_BUS: Place = Place::of(0xF37F);
pub const OPEN_LOAD: Place = Place::of(0xF4C4);
pub const LOAD_UNLESS_STOPPED: Place = Place::of(0xF4FC);
pub const SAY_SEARCHING: Place = Place::of(0xF5AF);
pub const SAY_FOR_NAME: Place = Place::of(0xF5B8);
pub const SAY_NAME: Place = Place::of(0xF5C1);
pub const SAY_REST_OF_NAME: Place = Place::of(0xF5CC);
pub const SAY_LOADING: Place = Place::of(0xF5D2);
pub const THROUGH_SAVE_VECTOR: Place = Place::of(0xF5EA);
pub const OPEN_SAVE_ON_BUS: Place = Place::of(0xF5FA);
pub const WRITE_SAVE: Place = Place::of(0xF60B);
pub const SAVE_REST: Place = Place::of(0xF624);
pub const SAY_SAVING: Place = Place::of(0xF68F);
pub const ANNOUNCE_ERROR: Place = Place::of(0xF719);
pub const PRINT_ERROR_NUMBER: Place = Place::of(0xF722);
pub const RETURN_ERROR: Place = Place::of(0xF729);
pub const FIND_HEADER: Place = Place::of(0xF72C);
pub const HEADER_IS_READ: Place = Place::of(0xF732);
pub const HEADER_IS_WRITTEN: Place = Place::of(0xF7C1);
pub const HEADER_IS_FOUND: Place = Place::of(0xF7ED);
pub const ASK_FOR_PLAY: Place = Place::of(0xF817);
pub const AWAIT_PLAY: Place = Place::of(0xF821);
pub const CHECK_PLAY: Place = Place::of(0xF824);
pub const ASK_FOR_RECORD: Place = Place::of(0xF838);
pub const READ_BUFFER: Place = Place::of(0xF841);
pub const PLAY_IS_ANSWERED: Place = Place::of(0xF84D);
pub const WRITE_BUFFER: Place = Place::of(0xF864);
pub const WRITE_AFTER_LEADER: Place = Place::of(0xF86B);
pub const RECORD_IS_ANSWERED: Place = Place::of(0xF86E);
pub const AWAIT_BLOCK: Place = Place::of(0xF8BE);
pub const WATCH_STOP_KEY: Place = Place::of(0xF8CA);
pub const CHECK_TAPE_STOP: Place = Place::of(0xF8D0);
pub const ACT_ON_TAPE_STOP: Place = Place::of(0xF8D3);
pub const RESET_CHIPS: Place = Place::of(0xFCEF);
pub const NMI_NEXT_BIT: Place = Place::of(0xFE9D);
pub const RESTORE_NMI_SOURCES: Place = Place::of(0xFEB6);
pub const LEAVE_NMI: Place = Place::of(0xFEBC);
pub const SAMPLE_BIT: Place = Place::of(0xFED6);
pub const TIME_NEXT_BIT: Place = Place::of(0xFEDD);
pub const RESTART_SAMPLING: Place = Place::of(0xFEF1);
pub const FINISH_SAMPLE: Place = Place::of(0xFEF6);
pub const TIME_START_BIT: Place = Place::of(0xFF07);
pub const START_SAMPLING: Place = Place::of(0xFF13);
pub const EXPECT_BITS: Place = Place::of(0xFF20);
pub const ENTER_INTERRUPT: Place = Place::of(0xFF48);

// Reading the datasette.
pub const LOOK_AHEAD_ON_TAPE: Place = Place::of(0xF17E);
pub const END_TAPE_READ: Place = Place::of(0xF184);
pub const READ_TAPE_BYTE: Place = Place::of(0xF199);
pub const SEARCH_TAPE_FILE: Place = Place::of(0xF39C);
pub const FIND_TAPE_FILE: Place = Place::of(0xF3A1);
pub const END_TAPE_OPENING: Place = Place::of(0xF3A8);
pub const SEARCH_TAPE_PROGRAM: Place = Place::of(0xF544);
pub const FIND_TAPE_PROGRAM: Place = Place::of(0xF549);
pub const PLACE_TAPE_PROGRAM: Place = Place::of(0xF559);
pub const READ_TAPE_PROGRAM: Place = Place::of(0xF5A5);
pub const END_TAPE_PROGRAM: Place = Place::of(0xF5A8);
pub const EXAMINE_HEADER: Place = Place::of(0xF737);
pub const SAY_FOUND_NAME: Place = Place::of(0xF755);
pub const SAY_REST_OF_FOUND_NAME: Place = Place::of(0xF75C);
pub const HEADER_IS_ACCEPTED: Place = Place::of(0xF767);
pub const FIND_NAMED_HEADER: Place = Place::of(0xF7EA);
pub const COMPARE_HEADER: Place = Place::of(0xF7EF);
pub const READ_RANGE: Place = Place::of(0xF84A);
pub const START_READING: Place = Place::of(0xF84F);
pub const READ_PULSE: Place = Place::of(0xF92C);

/// Where the original goes on once RECORD is down. Nothing is provided there.
pub const START_WRITING: Place = Place::of(0xF870);
