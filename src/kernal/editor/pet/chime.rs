//! The bell: seven notes from the VIA's shift register, each sounding for as long as the original's.

use crate::kernal::Host;
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::petscii::{SHIFT, control};

/// What timer 2 counts from: up three octaves, and down again.
pub const NOTES: [u8; 7] = [14, 30, 62, 126, 62, 30, 14];
const SHIFT_FREELY: u8 = 0x10;
const SQUARE_WAVE: u8 = 0x0F;
/// The bell rings when a typed character leaves so many columns.
const MARGIN: u8 = 5;

fn note_len(host: &Host) -> u8 {
    host.byte(host.setting(CHIME_TIME))
}

pub fn chime(host: &mut Host) {
    host.load_y(note_len(host));
    if host.zero() {
        host.charge(costs::CHIME_OFF);
        return host.rts();
    }
    host.charge(costs::CHIME);
    host.poke(VIA_AUXILIARY, SHIFT_FREELY);
    host.poke(VIA_SHIFT, SQUARE_WAVE);
    host.system.cpu.x = NOTES.len() as u8;
    host.jump(NEXT_NOTE);
}

/// X counts the notes that are left. Y, unless it is 0, shortens the first.
pub fn next_note(host: &mut Host) {
    let Some(note) = host.system.cpu.x.checked_sub(1) else {
        host.owe(costs::END_CHIME);
        host.poke(VIA_SHIFT, 0);
        host.poke(VIA_AUXILIARY, 0);
        host.load_a(0);
        return host.rts();
    };
    host.poke(
        VIA_TIMER_2,
        host.peek(host.pet_tables().notes + u16::from(note)),
    );
    let units = u32::from(note_len(host).wrapping_sub(1)) + 1;
    let skipped = u32::from(host.system.cpu.y.wrapping_neg());
    host.charge(costs::NOTE);
    host.owe(units * costs::NOTE_UNIT - skipped * costs::NOTE_LOOP);
    (host.system.cpu.x, host.system.cpu.y) = (note, 0);
}

/// Follows the echo of the key in A.
pub fn warn_of_margin(host: &mut Host) {
    let key = host.system.cpu.a;
    let left = host
        .byte(LAST_COLUMN)
        .wrapping_sub(host.byte(CURSOR_COLUMN));
    host.owe(costs::CHECK_MARGIN);
    host.system.cpu.x = key;
    if left == MARGIN && (key == control::RIGHT || key & !SHIFT >= b' ') {
        host.jump(CHIME_TWICE);
    } else {
        host.rts();
    }
}
