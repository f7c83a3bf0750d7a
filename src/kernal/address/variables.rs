//! The KERNAL's variables in RAM.

use super::chips::{KEYBOARD_COLUMNS, KEYBOARD_ROWS};
use crate::model::{Family, Model, Place};

/// A variable that the two PETs keep at different addresses.
#[derive(Clone, Copy)]
pub struct Setting {
    /// The C64's and the VIC-20's.
    colour_machines: u16,
    pet8032: u16,
    pet4032: u16,
}

impl Setting {
    const fn new(place: Place, pet4032: u16) -> Self {
        Self {
            colour_machines: place.c64(),
            pet8032: Place::find(place.c64(), Family::Pet).unwrap(),
            pet4032,
        }
    }

    pub(super) const fn of_pets(pet8032: u16, pet4032: u16) -> Self {
        Self {
            colour_machines: pet8032,
            pet8032,
            pet4032,
        }
    }

    #[inline]
    pub fn of(self, model: Model) -> u16 {
        match model {
            Model::Pet4032 => self.pet4032,
            Model::Pet8032 => self.pet8032,
            _ => self.colour_machines,
        }
    }

    pub const fn c64(self) -> u16 {
        self.colour_machines
    }
}

/// STATUS: BASIC's `ST`.
pub const STATUS: Place = Place::of(0x0090);
/// STKEY: the keyboard column that holds STOP, as the last interrupt saw it.
pub const STOP_KEY_ROW: Place = Place::of(0x0091);
/// VERCK: 0 for LOAD.
pub const VERIFYING: Place = Place::of(0x0093);
/// C3PO: bit 7 is set while [`SERIAL_BYTE`] waits to be sent.
pub const SERIAL_BYTE_HELD: Place = Place::of(0x0094);
/// BSOUR
pub const SERIAL_BYTE: Place = Place::of(0x0095);
/// XSAV
pub const KEPT_REGISTER: Place = Place::of(0x0097);
/// LDTND
pub const OPEN_FILES: Place = Place::of(0x0098);
/// DFLTN
pub const INPUT_DEVICE: Place = Place::of(0x0099);
/// DFLTO
pub const OUTPUT_DEVICE: Place = Place::of(0x009A);
/// MSGFLG: bit 7 for SEARCHING and the like, bit 6 for I/O ERROR.
pub const MESSAGE_MODE: Place = Place::of(0x009D);
/// PTR1: on its way to the tape or to RS-232.
pub const OUTPUT_BYTE: Place = Place::of(0x009E);
/// PTR2
pub const HEADER_INDEX: Place = Place::of(0x009F);
/// TIME: three bytes of jiffies, the highest first.
pub const CLOCK: Place = Place::of(0x00A0);
/// R2D2: bit 7 is set while a message's last byte is sent.
pub const SERIAL_LAST_BYTE: Place = Place::of(0x00A3);
/// PCNTR
pub const TAPE_BITS_LEFT: Place = Place::of(0x00A3);
/// BSOUR1: the last byte received.
pub const SERIAL_INPUT: Place = Place::of(0x00A4);
/// PRTY, FIRT, RER and REZ: the parity, the half and the errors of a byte on tape.
pub const TAPE_BYTE_STATE: [Place; 4] = [
    Place::of(0x009B),
    Place::of(0x00A4),
    Place::of(0x00A8),
    Place::of(0x00A9),
];
/// BUFPT
pub const TAPE_INDEX: Place = Place::of(0x00A6);
/// INBIT
pub const RS232_RECEIVED_BIT: Place = Place::of(0x00A7);
/// BITCI
pub const RS232_BITS_TO_RECEIVE: Place = Place::of(0x00A8);
/// RINONE
pub const RS232_AWAITING_START: Place = Place::of(0x00A9);
/// RIDATA
pub const RS232_RECEIVED_BYTE: Place = Place::of(0x00AA);
/// RIPRTY
pub const RS232_RECEIVED_PARITY: Place = Place::of(0x00AB);
/// SHCNH: of the tone before a tape block.
pub const LEADER_LEN: Place = Place::of(0x00AB);
/// SAL: walks through a SAVE, and through a row that scrolls.
pub const SOURCE_POINTER: Place = Place::of(0x00AC);
/// EAL: the end of a LOAD or SAVE.
pub const END_POINTER: Place = Place::of(0x00AE);
/// TAPE1
pub const TAPE_BUFFER_POINTER: Place = Place::of(0x00B2);
/// BITTS
pub const RS232_BITS_TO_SEND: Place = Place::of(0x00B4);
/// NXTBIT
pub const RS232_NEXT_BIT: Place = Place::of(0x00B5);
/// RODATA
pub const RS232_BYTE_TO_SEND: Place = Place::of(0x00B6);
/// FNLEN
pub const NAME_LEN: Place = Place::of(0x00B7);
/// LA
pub const FILE_NUMBER: Place = Place::of(0x00B8);
/// SA
pub const SECONDARY_ADDRESS: Place = Place::of(0x00B9);
/// FA
pub const DEVICE: Place = Place::of(0x00BA);
/// FNADR
pub const NAME_POINTER: Place = Place::of(0x00BB);
/// ROPRTY
pub const RS232_SENT_PARITY: Place = Place::of(0x00BD);
/// CAS1
pub const MOTOR_INTERLOCK: Place = Place::of(0x00C0);
/// STAL: the start of a SAVE.
pub const START_POINTER: Place = Place::of(0x00C1);
/// MEMUSS: where a relocated LOAD goes.
pub const LOAD_POINTER: Place = Place::of(0x00C3);
/// LSTX: the matrix code of the previous scan.
pub const LAST_KEY: Place = Place::of(0x00C5);
/// NDX
pub const KEY_BUFFER_LEN: Place = Place::of(0x00C6);
/// RVS
pub const REVERSE_MODE: Place = Place::of(0x00C7);
/// INDX: the length of the line that is being read from the screen.
pub const INPUT_END: Place = Place::of(0x00C8);
/// LXSP: where the cursor was when input began.
pub const INPUT_START_ROW: Place = Place::of(0x00C9);
/// LSTP
pub const INPUT_START_COLUMN: Place = Place::of(0x00CA);
/// SFDX: the matrix code of the key that is down.
pub const CURRENT_KEY: Place = Place::of(0x00CB);
/// BLNSW
pub const CURSOR_OFF: Place = Place::of(0x00CC);
/// BLNCT
pub const BLINK_COUNTDOWN: Place = Place::of(0x00CD);
/// GDBLN
pub const CODE_UNDER_CURSOR: Place = Place::of(0x00CE);
/// BLNON
pub const CURSOR_LIT: Place = Place::of(0x00CF);
/// CRSW: not 0 while CHRIN hands out a line.
pub const READING_SCREEN: Place = Place::of(0x00D0);
/// PNT: the start of the cursor's logical line.
pub const SCREEN_LINE_POINTER: Place = Place::of(0x00D1);
/// PNTR: 0 to 79, within the logical line.
pub const CURSOR_COLUMN: Place = Place::of(0x00D3);
/// QTSW
pub const QUOTE_MODE: Place = Place::of(0x00D4);
/// LNMX: 39, or 79 on a line of two rows.
pub const LAST_COLUMN: Place = Place::of(0x00D5);
/// TBLX
pub const CURSOR_ROW: Place = Place::of(0x00D6);
/// DATA
pub const LAST_CHARACTER: Place = Place::of(0x00D7);
/// INSRT
pub const INSERTS_LEFT: Place = Place::of(0x00D8);
/// LDTB1: each row's page, with bit 7 set where a logical line starts.
pub const LINE_LINKS: Place = Place::of(0x00D9);
/// USER: [`SCREEN_LINE_POINTER`]'s twin in colour RAM.
pub const COLOUR_POINTER: Place = Place::of(0x00F3);
/// KEYTAB
pub const KEY_TABLE_POINTER: Place = Place::of(0x00F5);
/// RIBUF
pub const RS232_INPUT_BUFFER: Place = Place::of(0x00F7);
/// ROBUF
pub const RS232_OUTPUT_BUFFER: Place = Place::of(0x00F9);
/// LAT
pub const FILE_NUMBERS: Place = Place::of(0x0259);
/// FAT
pub const FILE_DEVICES: Place = Place::of(0x0263);
/// SAT
pub const FILE_SECONDARIES: Place = Place::of(0x026D);
/// KEYD
pub const KEY_BUFFER: Place = Place::of(0x0277);
/// MEMSTR
pub const MEMORY_BOTTOM: Place = Place::of(0x0281);
/// MEMSIZ
pub const MEMORY_TOP: Place = Place::of(0x0283);
/// TIMOUT
pub const SERIAL_TIMEOUT: Place = Place::of(0x0285);
/// COLOR
pub const TEXT_COLOUR: Place = Place::of(0x0286);
/// GDCOL
pub const COLOUR_UNDER_CURSOR: Place = Place::of(0x0287);
/// HIBASE
pub const SCREEN_PAGE: Place = Place::of(0x0288);
/// XMAX
pub const KEY_BUFFER_LIMIT: Setting = Setting::new(Place::of(0x0289), 0x03EB);
/// RPTFLG: bit 7 for all keys, bit 6 for none.
pub const REPEAT_MODE: Setting = Setting::new(Place::of(0x028A), 0x03EE);
/// KOUNT
pub const REPEAT_COUNTDOWN: Setting = Setting::new(Place::of(0x028B), 0x03EA);
/// DELAY
pub const REPEAT_DELAY: Setting = Setting::new(Place::of(0x028C), 0x03E9);
/// SHFLAG: 1 for SHIFT, 2 for the Commodore key, 4 for CTRL.
pub const MODIFIERS: Place = Place::of(0x028D);
/// LSTSHF
pub const LAST_MODIFIERS: Place = Place::of(0x028E);
/// KEYLOG
pub const KEY_DECODE_VECTOR: Place = Place::of(0x028F);
/// MODE
pub const CASE_LOCK: Place = Place::of(0x0291);
/// AUTODN: not 0 while keys are being typed.
pub const WRAP_OPENS_ROW: Place = Place::of(0x0292);
/// M51CTR
pub const RS232_CONTROL: Place = Place::of(0x0293);
/// M51CDR
pub const RS232_COMMAND: Place = Place::of(0x0294);
/// M51AJB
pub const RS232_HALF_BIT_TIME: Place = Place::of(0x0295);
/// RSSTAT
pub const RS232_STATUS: Place = Place::of(0x0297);
/// BITNUM
pub const RS232_BIT_COUNT: Place = Place::of(0x0298);
/// BAUDOF
pub const RS232_BIT_TIME: Place = Place::of(0x0299);
/// RIDBE
pub const RS232_INPUT_END: Place = Place::of(0x029B);
/// RIDBS
pub const RS232_INPUT_START: Place = Place::of(0x029C);
/// RODBS
pub const RS232_OUTPUT_START: Place = Place::of(0x029D);
/// RODBE
pub const RS232_OUTPUT_END: Place = Place::of(0x029E);
/// IRQTMP: kept while a tape block passes. Its high byte is 0 at other times.
pub const SAVED_INTERRUPT_VECTOR: Place = Place::of(0x029F);
/// ENABL
pub const RS232_INTERRUPTS: Place = Place::of(0x02A1);
/// TLNIDX
pub const OPENED_ROW: Place = Place::of(0x02A5);
/// PALNTS
pub const IS_PAL: Place = Place::of(0x02A6);
/// CINV: the first of the sixteen vectors that RESTOR sets.
pub const INTERRUPT_VECTOR: Place = Place::of(0x0314);
/// IBSOUT
pub const OUTPUT_VECTOR: Place = Place::of(0x0326);
/// ISTOP
pub const STOP_VECTOR: Place = Place::of(0x0328);
/// TBUFFR
pub const TAPE_BUFFER: Place = Place::of(0x033C);
pub const CARTRIDGE_START: Place = Place::of(0x8000);
/// Where a cartridge says `CBM80`.
pub const CARTRIDGE_SIGNATURE: Place = Place::of(0x8004);

// While a block is read from tape. The original has others of its own in these places.
pub const TAPE_LISTENER: [Place; 6] = Place::all([0x00B0, 0x00B1, 0x00A3, 0x00A4, 0x00BF, 0x00AA]);
pub const TAPE_PARITY: Place = Place::of(0x00AB);
/// Whether a copy has come whole, and whether one is coming.
pub const TAPE_IS_SOUND: Place = Place::of(0x00B4);
pub const TAPE_IS_COPYING: Place = Place::of(0x00B5);
/// FSBLK
pub const TAPE_COPIES_LEFT: Place = Place::of(0x00BE);

/// Where a program can see the keyboard for itself.
pub(crate) const KEYBOARD_STATE: [Place; 6] = [
    LAST_KEY,
    KEY_BUFFER_LEN,
    CURRENT_KEY,
    MODIFIERS,
    KEYBOARD_COLUMNS,
    KEYBOARD_ROWS,
];
