//! The interrupt, with the keyboard and the clock.

use breadbin::internals::kernal::address::*;
use breadbin::internals::petscii::{Matrix, Modifier, Position, control};

use crate::pair::{Pair, Scope};

const UPDATE_CLOCK: u16 = 0xFFEA;
const PET_SCAN: u16 = 0xE027;
const IRQ_VECTOR: u16 = 0xFFFE;

fn hold_keys(pair: &mut Pair) {
    let matrix = Matrix::of(pair.original.model());
    let is_key = |&key: &Position| matrix.types(key, None).is_some();
    let keys: Vec<_> = matrix.positions().filter(is_key).collect();
    let typing = |code| matrix.chord(code).map(|(key, _)| key);
    pair.original.host.system.board.release_all();
    for _ in 0..pair.below(3) {
        let any = Some(pair.one_of(&keys));
        let modifier = pair.one_of(&[Modifier::Commodore, Modifier::Control, Modifier::Repeat]);
        let [shift, other] = [Modifier::Shift, modifier].map(|key| matrix.position_of(key));
        let special = pair.one_of(&[b' ', control::STOP, control::DOWN, control::DELETE]);
        if let Some(key) = pair.one_of(&[any, any, shift, other, typing(special)]) {
            pair.original.host.system.board.set_key(key, true);
        }
    }
}

fn interrupt(pair: &mut Pair) {
    pair.enter_interrupt(IRQ_VECTOR);
    pair.ignored = "";
    pair.compare_entered(Scope::Everything);
}

pub fn keyboard_and_clock(pair: &mut Pair) {
    hold_keys(pair);
    let model = pair.original.model();
    pair.poke_one_of(REPEAT_MODE.of(model), &[0, 0, 0x40, 0x80]);
    pair.poke_one_of(CASE_LOCK, &[0, 0x80]);
    pair.poke_one_of(CURSOR_OFF, &[0, 1]);
    pair.poke_one_of(MOTOR_INTERLOCK, &[0, 1]);
    pair.poke_one_of(CLOCK, &[0, 0x4E, 0x4F]);
    pair.poke_one_of(CLOCK + 1, &[0, 0x19, 0xFF]);
    pair.poke_one_of(CLOCK + 2, &[0, 0xF0]);
    let (handlers, calls): (&[u8], &[u16]) = match pair.is_pet() {
        true => (&[0x55, 0x55, 0x58], &[0xF335, PET_SCAN]),
        false => (
            &[0xBF, 0xBF, 0xC2, 0xEF],
            &[
                0xFFE1, 0xFFDB, 0xFFDE, 0xFF9F, 0xF755, 0xF76D, 0xF772, 0xF77F,
            ],
        ),
    };
    pair.poke_one_of(INTERRUPT_VECTOR, handlers);
    let longest = pair.one_of(&[3, 40]);
    for _ in 0..pair.below(longest) {
        interrupt(pair);
        if pair.below(4) == 0 {
            let (get, other) = (pair.original.host.at(GETIN), pair.one_of(calls));
            let entry = pair.one_of(&[get, get, UPDATE_CLOCK, other]);
            let ignored = match (pair.is_pet(), entry) {
                (true, PET_SCAN | UPDATE_CLOCK) => "AXYNVZC",
                (true, _) => "VC",
                (false, _) => "",
            };
            if entry == PET_SCAN {
                // Its caller selects the first row.
                pair.original.poke(KEYBOARD_COLUMNS, 0);
            }
            pair.try_call(entry, [None; 3], ignored);
        }
    }
}
