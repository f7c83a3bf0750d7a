//! Printing and line input.

use breadbin::Model;
use breadbin::internals::kernal::address::*;
use breadbin::internals::petscii::control::{CLEAR, HOME, RETURN, RUN};

use crate::pair::Pair;

const BELL: u8 = 7;

impl Pair {
    fn code_for_machine(&mut self) -> u8 {
        /// Tabs, erasing, ESC, and the 8032's lines and window.
        const PET_CODES: [u8; 14] = [
            9, 9, 0x89, 0x10, 0x16, 0x96, 0x1B, 0x9B, 0x15, 0x95, 0x19, 0x99, 0x0F, 0x8F,
        ];
        match self.is_pet() && self.below(8) == 0 {
            true => self.one_of(&PET_CODES),
            false => self.code(),
        }
    }

    fn print(&mut self, code: u8) {
        let ignored = if self.is_pet() { "CV" } else { "" };
        self.try_call(CHROUT, [Some(code), None, None], ignored);
    }

    /// Prints a run of one code, since only runs reach the ends of lines and of the screen.
    fn print_run(&mut self) {
        let (code, longest) = (self.code_for_machine(), self.one_of(&[1, 1, 4, 45]));
        let longest = if code & 0x7F == BELL { 1 } else { longest };
        for _ in 0..=self.below(longest) {
            self.print(code);
            self.recover();
        }
        if self.original.model() == Model::Pet8032 && self.below(30) == 0 {
            self.print(HOME);
            self.print(HOME);
        }
    }

    /// Off the screen, the original takes a row's address from whatever follows its table.
    fn recover(&mut self) {
        let (rig, model) = (&self.original, self.original.model());
        let has_lost_top = model != Model::Pet8032 && rig.peek(LINE_LINKS) < 0x80;
        // In a window of one column, the 8032's TAB goes on beyond the edge.
        let is_a_slit = rig.peek(LAST_COLUMN) == 0;
        if rig.peek(CURSOR_ROW) >= model.rows() || has_lost_top || is_a_slit {
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        for mode in [QUOTE_MODE, INSERTS_LEFT] {
            self.original.poke(mode, 0);
        }
        for code in [HOME, HOME, CLEAR] {
            self.prepare(CHROUT, code);
        }
    }
}

pub fn printing(pair: &mut Pair) {
    if pair.below(8) == 0 && !pair.is_pet() {
        pair.poke_one_of(WRAP_OPENS_ROW, &[0, 1]);
    }
    pair.print_run();
}

pub fn printing_after_pokes(pair: &mut Pair) {
    let model = pair.original.model();
    let (place, limit) = pair.one_of(&[
        (CURSOR_COLUMN, model.columns()),
        (CURSOR_COLUMN, 80),
        (CURSOR_ROW, model.rows()),
        (CURSOR_ROW, model.rows()),
        (QUOTE_MODE, 3),
        (INSERTS_LEFT, 3),
        (REVERSE_MODE, 2),
        (TEXT_COLOUR, 255),
    ]);
    let value = pair.below(limit.into());
    pair.original.poke(place, value);
    pair.print_run();
    if pair.below(4) == 0 {
        pair.start_afresh();
    }
}

pub fn editor_entries(pair: &mut Pair) {
    pair.print_run();
    let model = pair.original.model();
    let (entries, ignored): (&[u16], _) = match model {
        Model::Pet4032 => (
            &[
                0xE015, 0xE018, 0xE01B, 0xE021, 0xE024, 0xE02A, 0xE042, 0xE06B, 0xE071, 0xE167,
                0xE3A9, 0xE606,
            ],
            "AXYNVZC",
        ),
        Model::Pet8032 => (
            &[
                0xE015, 0xE018, 0xE01B, 0xE021, 0xE024, 0xE02A, 0xE051, 0xE05F, 0xE067, 0xE16A,
                0xE1D2, 0xE3A3, 0xE606,
            ],
            "AXYNVZC",
        ),
        _ => (
            &[
                0xFFED, 0xFFF0, 0xFFF3, 0xE50C, 0xE510, 0xE513, 0xE518, 0xE51B, 0xE55F, 0xE581,
                0xE587, 0xE5B5, 0xE5BB, 0xE5C3, 0xE6B8, 0xE6EA, 0xE719, 0xE8C3, 0xE8E8, 0xE8FA,
                0xE912, 0xE975, 0xE9EE, 0xEA6E, 0xEA7E, 0xEA8D, 0xEAA1, 0xEAAA, 0xEAB2,
            ],
            "",
        ),
    };
    let entry = pair.one_of(entries);
    let registers = [pair.code(), pair.below(model.rows().into()), pair.below(22)];
    pair.try_call(entry, registers.map(Some), ignored);
    if pair.below(4) == 0
        || pair.original.peek(LAST_COLUMN) > 87
        || pair.original.peek(CURSOR_COLUMN) > 87
    {
        pair.start_afresh();
    }
    pair.recover();
    pair.prepare(CHROUT, RETURN);
}

pub fn line_input(pair: &mut Pair) {
    pair.print_run();
    let mut keys = [(); 9]
        .map(|()| pair.code_for_machine())
        .map(|key| if key == RUN { 0 } else { key });
    keys[usize::from(pair.below(9))] = RETURN;
    keys[0] = if pair.below(20) == 0 { RUN } else { keys[0] };
    pair.original.queue_keys(&keys);
    pair.poke_one_of(INPUT_DEVICE, &[0, 0, 0, 3]);
    pair.poke_one_of(OUTPUT_DEVICE, &[3, 3, 3, 4]);
    pair.poke_one_of(CURSOR_LIT, &[0, 1]);
    let ignored = if pair.is_pet() { "CV" } else { "" };
    for _ in 0..90 {
        pair.try_call(CHRIN, [None; 3], ignored);
        if pair.original.peek(READING_SCREEN) == 0 {
            break;
        }
    }
    pair.original.poke(OUTPUT_DEVICE, 3);
    pair.recover();
    pair.prepare(CHROUT, RETURN);
}
