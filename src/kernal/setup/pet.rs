//! Setting up the PET's chips, editor and vectors.

use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::layout;
use crate::kernal::editor::pet::{modes, window};
use crate::kernal::{Host, Variant, devices};

const KEYS_IN_BUFFER: u8 = 9;
const NOTE_LEN: u8 = 16;

/// A PIA's first writes go to its registers of directions, until its control register says otherwise.
fn init_chips(host: &mut Host) {
    for (register, value) in [
        (VIA_INTERRUPTS, 0x7F),
        (host.at(KEYBOARD_COLUMNS), 0x0F),
        (VIA_PORT_B, 0x1E),
        (VIA_DIRECTION_B, 0x1E),
        (IEEE_OUTPUT, 0xFF),
        (VIA_TIMER_1_HIGH, 0xFF),
        (PIA1_CONTROL_B, 0x3D),
        (PIA2_CONTROL_A, 0x3C),
        (PIA2_CONTROL_B, 0x3C),
        (PIA1_CONTROL_A, 0x3C),
        (IEEE_OUTPUT, 0xFF),
    ] {
        host.poke(register, value);
    }
    host.acknowledge_jiffy();
}

/// The original rings the bell four times too.
pub fn init_editor(host: &mut Host) {
    host.owe(costs::INIT_EDITOR);
    let has_window = host.variant() == Variant::Pet8032;
    let (blink, repeat, tab_bytes) = if has_window {
        (14, 14, 13)
    } else {
        (12, 16, 11)
    };
    for address in host.at(CLOCK)..=MOTOR_INTERLOCKS + 1 {
        host.set_byte(address, 0);
    }
    host.system
        .board
        .fill(host.setting(TAB_STOPS), tab_bytes, 0);
    host.set_word(INTERRUPT_VECTOR, host.at(STOCK_INTERRUPT));
    for (variable, value) in [
        (host.at(OUTPUT_DEVICE), devices::SCREEN),
        (host.at(CURSOR_OFF), blink),
        (host.at(BLINK_COUNTDOWN), blink),
        (host.setting(KEY_BUFFER_LIMIT), KEYS_IN_BUFFER),
        (host.setting(REPEAT_MODE), 0),
        (host.setting(REPEAT_DELAY), repeat),
        (host.setting(REPEAT_COUNTDOWN), repeat),
        (host.setting(CHIME_TIME), NOTE_LEN),
    ] {
        host.set_byte(variable, value);
    }
    init_chips(host);
    if has_window {
        host.set_word(LINE_INPUT_VECTOR, STOCK_LINE_INPUT);
        host.set_word(PRINT_VECTOR, STOCK_PRINT);
        window::reset(host);
        modes::set_text_mode(host);
    } else {
        host.poke(VIC_MEMORY, modes::GRAPHICS_SET);
        modes::set_graphics_mode(host);
    }
    layout::clear_screen(host);
}

/// All but the interrupt's, which the editor sets.
pub fn init_vectors(host: &mut Host) {
    let [_, break_entry, monitor_error] = MONITOR;
    host.owe(costs::INIT_VECTORS);
    host.set_word(INTERRUPT_VECTOR + 2, break_entry);
    host.set_word(INTERRUPT_VECTOR + 4, host.at(READY));
    host.set_word(MONITOR_VECTOR, monitor_error);
    host.set_byte(SERIAL_TIMEOUT, 0);
}
