//! Rounds of seeded calls. Each kind runs against a recording of the original, and against the ROMs
//! for longer.

use crate::c64::*;
use breadbin::Key;
use breadbin::internals::Cycle;
use breadbin::internals::petscii::{COLOUR_CODES, QUOTE, control::*};

use crate::oracle::Oracle;
use crate::pair::{CLEAR_SCREEN, Pair};
use crate::rig::{self, SPARE};

/// Each kind of round, with how many are recorded and how many the ROMs play.
macro_rules! rounds {
    ($($round:ident: $recorded:literal of $all:literal,)*) => {$(
        mod $round {
            use super::{Oracle, Pair};

            #[test]
            fn as_recorded() {
                Pair::agree(Oracle::recording(stringify!($round)), $recorded, super::$round);
            }

            #[test]
            #[ignore = "needs the original ROMs"]
            fn against_roms() {
                Pair::agree(Oracle::roms(), $all, super::$round);
                if std::env::var_os("BREADBIN_RECORD").is_some() {
                    Pair::agree(Oracle::roms(), $recorded, super::$round).save(stringify!($round));
                }
            }
        }
    )*};
}

rounds! {
    printing: 1_000 of 8_000,
    printing_after_pokes: 600 of 4_000,
    editor_entries: 600 of 4_000,
    line_input: 200 of 2_000,
    keyboard_and_clock: 500 of 2_000,
    files_with_no_device: 3_000 of 8_000,
    setting_up: 200 of 400,
}

impl Pair {
    pub fn code(&mut self) -> u8 {
        const CONTROLS: [u8; 14] = [
            RETURN,
            SHIFTED_RETURN,
            UP,
            DOWN,
            LEFT,
            RIGHT,
            HOME,
            DELETE,
            INSERT,
            REVERSE_ON,
            REVERSE_OFF,
            QUOTE,
            LOWER_CASE,
            UPPER_CASE,
        ];
        match self.below(16) {
            0 => self.byte(),
            1 => self.one_of(&COLOUR_CODES),
            2..6 => self.one_of(&CONTROLS),
            _ => b' ' + self.below(64),
        }
    }

    /// Prints a run of one code, since only runs reach the ends of lines and of the screen.
    fn scribble(&mut self) {
        let (code, longest) = (self.code(), self.one_of(&[1, 1, 4, 45]));
        for _ in 0..=self.below(longest) {
            self.call_with(CHROUT, [Some(code), None, None]);
        }
    }
}

fn printing(pair: &mut Pair) {
    if pair.below(8) == 0 {
        pair.poke_one_of(WRAP_OPENS_ROW, &[0, 1]);
    }
    pair.scribble();
}

fn printing_after_pokes(pair: &mut Pair) {
    let (address, limit) = pair.one_of(&[
        (CURSOR_COLUMN, 40),
        (CURSOR_COLUMN, 80),
        (CURSOR_ROW, 25),
        (CURSOR_ROW, 25),
        (QUOTE_MODE, 3),
        (INSERTS_LEFT, 3),
        (REVERSE_MODE, 2),
        (TEXT_COLOUR, 256),
    ]);
    let value = pair.below(limit);
    pair.original.poke(address, value);
    pair.scribble();
    if pair.below(4) == 0 || pair.original.peek(CURSOR_ROW) > 24 {
        pair.prepare(CLEAR_SCREEN, 0);
    }
}

fn editor_entries(pair: &mut Pair) {
    pair.scribble();
    let (row, column) = (Some(pair.below(25)), Some(pair.below(40)));
    let page = Some(4 + pair.below(3));
    let entry = pair.one_of(&[
        PLOT, IOBASE, 0xFFED, 0xE4DA, 0xE50C, 0xE510, 0xE513, 0xE544, 0xE566, 0xE56C, 0xE5B4,
        0xE684, 0xE6B6, 0xE87C, 0xE8CB, 0xE8EA, 0xE965, 0xE9C8, 0xE9E0, 0xE9F0, 0xE9FF, 0xEA13,
        0xEA1C, 0xEA24, 0xE6ED, 0xEA01,
    ]);
    match entry {
        TAKE_KEY => {
            let keys = [(); 10].map(|()| pair.code());
            let len = usize::from(pair.below(10)) + 1;
            pair.original.queue_keys(&keys[..len]);
            pair.call(entry);
        }
        0xE9C8 => pair.call_with(entry, [page, None, None]),
        _ => {
            let code = Some(pair.code());
            pair.call_with(entry, [code, row, column]);
        }
    }
    pair.prepare(0xE56C, 0);
    if pair.original.peek(CURSOR_COLUMN) > 79 || pair.original.peek(LAST_COLUMN) > 79 {
        pair.prepare(CLEAR_SCREEN, 0);
    }
}

fn line_input(pair: &mut Pair) {
    pair.scribble();
    let mut keys = [(); 10]
        .map(|()| pair.code())
        .map(|key| if key == RUN { 0 } else { key });
    keys[usize::from(pair.below(10))] = RETURN;
    pair.original.queue_keys(&keys);
    pair.poke_one_of(INPUT_DEVICE, &[0, 0, 0, 3]);
    pair.poke_one_of(OUTPUT_DEVICE, &[3, 3, 3, 4]);
    pair.poke_one_of(CURSOR_LIT, &[0, 1]);
    pair.call(CHRIN);
    for _ in 0..80 {
        if pair.original.peek(READING_SCREEN) != 0 {
            pair.call(CHRIN);
        }
    }
    pair.original.poke(OUTPUT_DEVICE, 3);
    pair.prepare(CHROUT, RETURN);
}

fn keyboard_and_clock(pair: &mut Pair) {
    use Key::*;
    pair.original.host.system.board.release_all();
    for _ in 0..pair.below(4) {
        let any = pair.one_of(&Key::ALL);
        let key = pair.one_of(&[any, any, any, LeftShift, Commodore, Control, RunStop, Space]);
        pair.original.host.system.board.press(key);
    }
    pair.poke_one_of(REPEAT_MODE, &[0, 0, 0x40, 0x80]);
    pair.poke_one_of(CASE_LOCK, &[0, 0x80]);
    pair.poke_one_of(CURSOR_OFF, &[0, 1]);
    pair.poke_one_of(MOTOR_INTERLOCK, &[0, 1]);
    pair.poke_one_of(CLOCK, &[0, 0x4E, 0x4F]);
    pair.poke_one_of(CLOCK + 1, &[0, 0x19, 0xFF]);
    pair.poke_one_of(CLOCK + 2, &[0, 0xF0]);
    pair.poke_one_of(
        INTERRUPT_VECTOR,
        &[0x31, 0x31, 0x34, 0x61, 0x7B, 0x7E, 0x81],
    );
    let longest = pair.one_of(&[3, 40]);
    for _ in 0..pair.below(longest) {
        pair.interrupt(0xFFFE);
        if pair.below(4) == 0 {
            let entry = pair.one_of(&[
                GETIN,
                GETIN,
                GETIN,
                crate::c64::STOP,
                RDTIM,
                SETTIM,
                0xFFEA,
                0xFF9F,
                0xF6BC,
                0xF6EA,
                0xF6EF,
            ]);
            pair.call(entry);
        }
    }
    if pair.original.peek(STOP_KEY_ROW) == 0xFF && !pair.original.host.system.board.any_input_held()
    {
        pair.interrupt(0xFFFA);
    }
}

fn files_with_no_device(pair: &mut Pair) {
    let file = Some(pair.below(13));
    pair.poke_one_of(MESSAGE_MODE, &[0, 0, 0x80, 0xC0]);
    match pair.below(12) {
        0..4 => {
            let device = Some(pair.one_of(&[0, 3, 3, 4, 8]));
            let secondary = Some(pair.one_of(&[0, 1, 15, 255]));
            pair.call_with(SETLFS, [file, device, secondary]);
            let len = Some(pair.one_of(&[0, 0, 5]));
            pair.call_with(SETNAM, [len, Some(0), Some(SPARE.to_le_bytes()[1])]);
            let entry = pair.one_of(&[OPEN, OPEN, OPEN, LOAD, SAVE]);
            let verify_or_pointer = if entry == SAVE { 0xFB } else { pair.below(2) };
            pair.call_with(entry, [Some(verify_or_pointer), None, None]);
        }
        4 => pair.call_with(CLOSE, [file, None, None]),
        5 => pair.call_with(CHKIN, [None, file, None]),
        6 => pair.call_with(CHKOUT, [None, file, None]),
        7 => pair.call(CHROUT),
        8 => {
            let entry = pair.one_of(&[READST, CLRCHN, SETMSG, 0xFFA2, 0xF30F, 0xF314]);
            pair.call_with(entry, [file, file, None]);
        }
        9 if pair.below(8) == 0 => pair.call(CLALL),
        10 => {
            let entry = pair.one_of(&[0xFFB1, 0xFFB4, 0xFFA8, 0xFFAB, 0xFFAE, 0xFF93]);
            pair.call_with(entry, [Some(8), None, None]);
        }
        _ => {
            let entry = pair.one_of(&[
                0xEE85, 0xEE8E, 0xEE97, 0xEEA0, 0xEEA9, 0xEEB3, 0xEDBE, 0xFCD1, 0xFCDB, 0xFB8E,
                0xF5A9, 0xF654,
            ]);
            pair.call(entry);
            pair.original.poke(SERIAL_PORT, 0x07);
        }
    }
}

fn setting_up(pair: &mut Pair) {
    let entry = pair.one_of(&[
        0xFF84, 0xFF8A, 0xFF8D, MEMTOP, MEMBOT, 0xE51B, 0xFD8C, 0xE536, 0xE59A, 0xE5A0, 0xE5A8,
        0xFD02, 0xFDDD, 0xFE27, 0xFE2D, 0xFF6E,
    ]);
    pair.poke_one_of(IS_PAL, &[0, 1]);
    let matching = usize::from(pair.below(6));
    pair.original
        .poke_all(CARTRIDGE_SIGNATURE, b"\xC3\xC2\xCD80");
    pair.original
        .poke_all(CARTRIDGE_SIGNATURE, &[0; 5][matching..]);
    // Some of these switch the display on. It shows from the next frame.
    let board = &mut pair.original.host.system.board;
    board.spend(
        rig::FRAME - board.now() % rig::FRAME + rig::FRAME / 4,
        Cycle::MAX,
        true,
    );
    pair.call_with(entry, [None, Some(0), Some(SPARE.to_le_bytes()[1])]);
    pair.original.quieten();
    pair.prepare(0xFF8A, 0);
}
