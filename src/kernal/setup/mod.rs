//! Reset, and the routines that set up chips, memory and vectors.

pub mod c64;
mod pet;
pub mod vic20;

use super::address::{self, *};
use super::devices::{KEYBOARD, SCREEN};
use super::editor::cursor;
use super::keyboard::REPEAT_JIFFIES;
use super::{Host, costs};
use crate::cpu::Flag;
use crate::model::Family;

const SIGNATURE_LEN: u16 = 5;
const VECTORS_LEN: u16 = 32;
const VIC_REGISTERS: u8 = 47;

/// Sets Z if a cartridge has announced itself.
pub fn check_cartridge(host: &mut Host) {
    host.owe(costs::CARTRIDGE_CHECK);
    for offset in (0..SIGNATURE_LEN).rev() {
        let expected = host.peek(CARTRIDGE_TEXT + offset);
        let found = host.peek(CARTRIDGE_SIGNATURE + offset);
        host.system.cpu.a = expected;
        host.system.cpu.x = offset as u8 + 1;
        host.compare(expected, found);
        if expected != found {
            return;
        }
        host.owe(if offset > 0 {
            costs::CARTRIDGE_MATCH
        } else {
            costs::CARTRIDGE_FOUND
        });
    }
    host.load_x(0);
}

pub fn reset(host: &mut Host) {
    host.owe(costs::RESET);
    host.system.cpu.x = u8::MAX;
    reset_stack(host);
}

pub fn reset_stack(host: &mut Host) {
    host.disable_interrupts();
    host.system.cpu.s = host.system.cpu.x;
    reset_arithmetic(host);
}

pub fn reset_arithmetic(host: &mut Host) {
    host.system.cpu.set_flag(Flag::Decimal, false);
    start_cartridge(host);
}

/// Without one, the reset goes on, and X is left for the VIC's second control register.
pub fn start_cartridge(host: &mut Host) {
    host.owe(costs::START_CARTRIDGE);
    host.printer_state = Default::default();
    if host.is_pet() {
        return host.jump(RESET_CHIPS);
    }
    check_cartridge(host);
    if host.zero() {
        host.owe(costs::ENTER_CARTRIDGE);
        host.jump(host.peek_word(CARTRIDGE_START));
    } else {
        host.jump(RESET_CHIPS);
    }
}

/// IOINIT
pub fn init_chips(host: &mut Host) {
    host.charge(costs::INIT_CHIPS);
    match host.family() {
        Family::Vic20 => vic20::init_chips(host),
        _ => c64::init_chips(host),
    }
}

pub fn set_jiffy_timer(host: &mut Host) {
    match host.family() {
        Family::Vic20 => vic20::set_jiffy_timer(host),
        _ => c64::set_jiffy_timer(host),
    }
}

/// RAMTAS. It finds the top of RAM without the original's seconds of testing.
pub fn init_memory(host: &mut Host) {
    host.owe(costs::INIT_MEMORY);
    match host.family() {
        Family::Vic20 => vic20::init_memory(host),
        _ => c64::init_memory(host),
    }
}

/// RESTOR
pub fn restore_vectors(host: &mut Host) {
    if host.is_pet() {
        return pet::init_vectors(host);
    }
    host.owe(costs::RESTORE_VECTORS);
    host.load_xy(host.at(STOCK_KERNAL_VECTORS));
    host.set_carry(false);
    copy_vectors(host);
}

/// VECTOR: with carry set, copies the vectors to the table at X and Y; otherwise from it. Both
/// are written either way, which is why RESTOR spoils 32 bytes of a bitmap under the ROM.
pub fn copy_vectors(host: &mut Host) {
    let reading = host.system.cpu.flag(Flag::Carry);
    host.owe(costs::COPY_VECTORS + u32::from(!reading) * costs::COPY_VECTORS_IN);
    let table = host.xy();
    host.set_word(LOAD_POINTER, table);
    for offset in (0..VECTORS_LEN).rev() {
        let (entry, vector) = (
            table.wrapping_add(offset),
            host.at(INTERRUPT_VECTOR + offset),
        );
        let byte = host.peek(if reading { vector } else { entry });
        host.poke(entry, byte);
        host.poke(vector, byte);
        host.system.cpu.a = byte;
    }
    host.load_y(u8::MAX);
}

/// Makes keyboard and screen the channels, and resets the VIC.
pub fn init_devices(host: &mut Host) {
    host.owe(costs::INIT_DEVICES);
    host.set_byte(OUTPUT_DEVICE, SCREEN);
    host.set_byte(INPUT_DEVICE, KEYBOARD);
    init_vic(host);
}

pub fn init_vic(host: &mut Host) {
    host.owe(costs::INIT_VIC);
    let count = match host.family() {
        Family::Vic20 => vic20::VIC_REGISTERS,
        _ => VIC_REGISTERS,
    };
    init_vic_registers(host, count);
}

/// Resets the first `count` registers. A count of 0 stands for 256.
pub fn init_vic_registers(host: &mut Host, count: u8) {
    host.owe(costs::INIT_VIC_REGISTERS);
    let vic = match host.family() {
        Family::Vic20 => address::vic20::VIC,
        _ => VIC,
    };
    for number in (0..=count.wrapping_sub(1)).rev() {
        host.owe(costs::INIT_VIC_REGISTER);
        let index = number.wrapping_add(1);
        let value = host.read_indexed(VIC_DEFAULTS - 1, index);
        host.poke(vic - 1 + u16::from(index), value);
    }
    host.load_a(host.peek(VIC_DEFAULTS));
    host.load_x(0);
}

pub fn init_editor(host: &mut Host) {
    if host.is_pet() {
        return pet::init_editor(host);
    }
    host.owe(costs::CALL);
    init_devices(host);
    match host.family() {
        Family::Vic20 => vic20::place_screen(host),
        _ => init_editor_variables(host),
    }
}

pub fn init_editor_variables(host: &mut Host) {
    host.owe(costs::INIT_EDITOR);
    host.set_word(KEY_DECODE_VECTOR, host.at(STOCK_KEY_DECODE));
    for (variable, value) in [
        (host.at(CASE_LOCK), 0),
        (host.at(CURSOR_LIT), 0),
        (host.setting(KEY_BUFFER_LIMIT), 10),
        (host.setting(REPEAT_DELAY), 10),
    ] {
        host.set_byte(variable, value);
    }
    host.system.cpu.a = host.peek(TEXT_COLOUR_DEFAULT);
    clear_in_colour(host);
}

/// The end of [`init_editor`], with the text colour in A.
pub fn clear_in_colour(host: &mut Host) {
    host.owe(costs::CLEAR_IN_COLOUR);
    host.set_byte(TEXT_COLOUR, host.system.cpu.a);
    host.set_byte(host.setting(REPEAT_COUNTDOWN), REPEAT_JIFFIES);
    clear_with_cursor_off(host);
}

pub fn clear_with_cursor_off(host: &mut Host) {
    host.set_byte(BLINK_COUNTDOWN, 12);
    host.set_byte(CURSOR_OFF, 12);
    cursor::clear_screen(host);
}

/// MEMTOP and MEMBOT: with carry set, reads `limit` into X and Y; otherwise sets it.
pub fn memory_limit(host: &mut Host, limit: Place) {
    host.owe(costs::MEMORY_LIMIT);
    if host.system.cpu.flag(Flag::Carry) {
        read_memory_limit(host, limit);
    } else {
        host.owe(costs::MEMORY_LIMIT_SETTING);
        set_memory_limit(host, limit);
    }
}

pub fn read_memory_limit(host: &mut Host, limit: Place) {
    host.owe(costs::READ_MEMORY_LIMIT);
    host.load_xy(host.word(limit));
    set_memory_limit(host, limit);
}

pub fn set_memory_limit(host: &mut Host, limit: Place) {
    host.owe(costs::SET_MEMORY_LIMIT);
    host.set_word(limit, host.xy());
}
