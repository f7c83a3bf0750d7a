//! Line input: keys edit the screen until RETURN, and then the cursor's line is read back.

use super::lines::{point_at_line_start, point_at_prompt_line};
use super::output::{print, track_quotes};
use super::rows::read_cell;
use super::{BLANK, GRAPHIC, cell, pet};
use crate::kernal::address::{self, *};
use crate::kernal::devices::SCREEN;
use crate::kernal::keyboard::{self, TYPED_PI};
use crate::kernal::{Host, Variant, costs};
use crate::model::Family;
use crate::petscii::{PI, REVERSE, SHIFT, control};

/// With no interrupt to wake it, the wait looks at the buffer about once a frame.
const NAP_CYCLES: u32 = 20_000;
/// A command that loads, `RUN`, and their RETURNs.
const RUN_KEY_LEN: u8 = 9;
/// The bit of a screen code that makes it a digit or punctuation.
const SYMBOL: u8 = 0x20;

/// Returns the next character of the entered line in A, first waiting for a line if need be.
pub fn read_character(host: &mut Host) {
    host.charge(costs::INPUT_BEGIN);
    host.push(host.system.cpu.y);
    host.push(host.system.cpu.x);
    match pet::line_input_hook(host) {
        Some(hook) => host.jump(hook),
        None => continue_line(host),
    }
}

/// The same, once Y and X have been pushed.
pub fn continue_line(host: &mut Host) {
    if host.byte(READING_SCREEN) == 0 {
        host.jump(WAIT_FOR_KEY);
    } else {
        next_character(host);
    }
}

/// Blinks the cursor until there is a key, and acts on it.
pub fn wait_for_key(host: &mut Host) {
    let waiting_keys = host.byte(KEY_BUFFER_LEN);
    host.set_byte(CURSOR_OFF, waiting_keys);
    host.set_byte(WRAP_OPENS_ROW, waiting_keys);
    if waiting_keys == 0 {
        host.load_a(0);
        return host.nap(NAP_CYCLES);
    }
    host.disable_interrupts();
    host.charge(costs::INPUT_KEY);
    if host.byte(CURSOR_LIT) != 0 {
        host.charge(costs::INPUT_HIDE_CURSOR);
        host.set_byte(CURSOR_LIT, 0);
        let (code, colour) = (host.byte(CODE_UNDER_CURSOR), host.byte(COLOUR_UNDER_CURSOR));
        cell::display(host, code, colour);
    }
    take_and_obey_key(host);
}

pub fn take_and_obey_key(host: &mut Host) {
    keyboard::take_key(host);
    obey_key(host);
}

/// Acts on the key in A.
pub fn obey_key(host: &mut Host) {
    match host.system.cpu.a {
        control::RUN => type_load_and_run(host),
        _ => enter_or_echo(host),
    }
}

pub fn enter_or_echo(host: &mut Host) {
    if host.system.cpu.a == control::RETURN {
        enter_line(host);
    } else {
        host.owe(costs::INPUT_ECHO);
        host.jump(ECHO_KEY);
    }
}

fn type_load_and_run(host: &mut Host) {
    host.disable_interrupts();
    host.owe(costs::INPUT_RUN_KEY);
    host.set_byte(KEY_BUFFER_LEN, RUN_KEY_LEN);
    let text = match host.is_pet() {
        true => host.pet_tables().run_key_text,
        false => host.at(RUN_KEY_TEXT),
    };
    for offset in 0..RUN_KEY_LEN.into() {
        host.set_byte(KEY_BUFFER + offset, host.peek(text + offset));
    }
    host.jump(WAIT_FOR_KEY);
}

/// The line counts up to its last visible character. If it starts on the row where input began,
/// it counts from where the cursor was then, which leaves out the prompt.
pub fn enter_line(host: &mut Host) {
    host.charge(costs::ENTER_LINE);
    let mut last = host.byte(LAST_COLUMN);
    host.set_byte(READING_SCREEN, last);
    while read_cell(host, SCREEN_LINE_POINTER, last) == BLANK {
        host.owe(costs::ENTER_LINE_BLANK);
        last = last.wrapping_sub(1);
        if last == 0 {
            break;
        }
    }
    host.owe(u32::from(last != 0) * costs::ENTER_LINE_TEXT);
    let end = last.wrapping_add(1);
    host.set_byte(INPUT_END, end);
    for variable in [WRAP_OPENS_ROW, CURSOR_COLUMN, QUOTE_MODE] {
        host.set_byte(variable, 0);
    }
    if host.variant() == Variant::Pet8032 {
        host.set_byte(CURSOR_COLUMN, host.byte(address::pet::WINDOW_LEFT));
    }
    if is_on_prompt_line(host) {
        host.owe(costs::ENTER_LINE_AFTER_PROMPT);
        let start = host.byte(INPUT_START_COLUMN);
        host.set_byte(CURSOR_COLUMN, start);
        if start >= end {
            host.owe(costs::ENTER_LINE_EMPTY);
            return end_line(host);
        }
    }
    next_character(host);
}

fn is_on_prompt_line(host: &mut Host) -> bool {
    let (row, prompt_row) = (host.byte(CURSOR_ROW), host.byte(INPUT_START_ROW));
    if prompt_row.cast_signed() < 0 {
        return false;
    }
    host.charge(costs::ENTER_LINE_ROW_CHECK);
    prompt_row
        == match host.family() {
            Family::C64 => point_at_prompt_line(host, row),
            Family::Vic20 => point_at_line_start(host, row),
            Family::Pet => row,
        }
}

pub fn next_character(host: &mut Host) {
    host.charge(costs::READ_CHARACTER);
    let column = host.byte(CURSOR_COLUMN);
    let screen_code = read_cell(host, SCREEN_LINE_POINTER, column);
    let code = to_petscii(host, screen_code);
    host.increment(CURSOR_COLUMN);
    track_quotes(host, code);
    if column == host.byte(INPUT_END) {
        end_line(host);
    } else {
        host.owe(costs::READ_MORE);
        deliver(host, code);
    }
}

/// Between quotes a reversed letter is a control code. Elsewhere reverse video is ignored.
fn to_petscii(host: &mut Host, screen_code: u8) -> u8 {
    let [reversed, graphic, symbol] = [REVERSE, GRAPHIC, SYMBOL].map(|bit| screen_code & bit != 0);
    host.set_overflow(symbol);
    host.owe(u32::from(graphic) * costs::READ_GRAPHIC + u32::from(reversed) * costs::READ_REVERSED);
    let code = screen_code & (GRAPHIC - 1) | if graphic { SHIFT } else { 0 };
    if reversed && host.byte(QUOTE_MODE) != 0 {
        code
    } else if symbol {
        host.owe(costs::READ_SYMBOL);
        code
    } else {
        host.owe(costs::READ_LETTER);
        code | GRAPHIC
    }
}

/// A typed RETURN is left for the caller to echo, unless its output would miss the screen.
pub fn end_line(host: &mut Host) {
    host.set_byte(READING_SCREEN, 0);
    if host.byte(INPUT_DEVICE) == SCREEN {
        host.owe(costs::READ_END_OF_SCREEN_LINE);
        print(host, control::RETURN);
    } else if host.byte(OUTPUT_DEVICE) != SCREEN {
        host.owe(costs::READ_END_REDIRECTED);
        print(host, control::RETURN);
    } else {
        host.owe(costs::READ_END);
    }
    deliver(host, control::RETURN);
}

pub fn deliver(host: &mut Host, code: u8) {
    host.set_byte(LAST_CHARACTER, code);
    host.system.cpu.x = host.pull();
    host.system.cpu.y = host.pull();
    host.system.cpu.a = code;
    host.compare(code, TYPED_PI);
    if code == TYPED_PI {
        host.owe(costs::READ_PI);
        host.load_a(PI);
    }
    host.set_carry(false);
    host.rts();
}
