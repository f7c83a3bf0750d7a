//! Printing a PETSCII code: characters, control codes, quote mode and insert mode.

use super::pet::controls;
use super::rows::write_cell;
use super::{BLANK, GRAPHIC, cell, colour_codes, end_modes, layout};
use crate::kernal::address::*;
use crate::kernal::keyboard::CASE_LOCKED;
use crate::kernal::{Host, costs};
use crate::petscii::{COLOUR_CODES, PI, QUOTE, REVERSE, SHIFT, control, to_screen_code};

/// Gives `code` to the editor. Keeps A, X and Y, clears carry, and enables interrupts.
#[inline]
pub fn print(host: &mut Host, code: u8) {
    host.charge(costs::PRINT);
    host.printed.push(code);
    host.set_byte(LAST_CHARACTER, code);
    host.set_byte(READING_SCREEN, 0);
    host.keeping_registers(|host| act_on(host, code));
    finish(host);
}

#[inline(always)]
pub fn act_on(host: &mut Host, code: u8) {
    if host.is_pet() && controls::intercept(host, code) {
        return;
    }
    match code {
        0x20..=0x7F => unshifted_character(host, code),
        0xA0..=0xFF => {
            host.owe(host.cost(costs::PRINT_SHIFTED) + u32::from(code == PI) * costs::PRINT_PI);
            character(host, to_screen_code(code));
        }
        control::RETURN => {
            host.charge(costs::PRINT_RETURN);
            carriage_return(host);
        }
        control::SHIFTED_RETURN => {
            host.charge(costs::PRINT_SHIFTED_RETURN);
            carriage_return(host);
        }
        ..SHIFT => unshifted_control(host, code),
        _ => shifted_control(host, code),
    }
}

/// How every print ends: open insertions cancel quote mode.
#[inline]
pub fn finish(host: &mut Host) {
    host.charge(costs::PRINT_END);
    if host.byte(INSERTS_LEFT) != 0 {
        host.owe(costs::PRINT_END_INSERTING);
        host.update(QUOTE_MODE, |mode| mode >> 1);
    }
    host.load_a(host.system.cpu.a);
    host.set_carry(false);
    host.enable_interrupts();
}

#[inline]
fn unshifted_character(host: &mut Host, code: u8) {
    if host.is_pet() {
        // It has no second place for the graphics, but repeats the digits and signs there.
        let screen_code = code & (GRAPHIC - 1);
        host.charge(costs::PRINT_UNSHIFTED);
        track_quotes(host, screen_code);
        return character(host, screen_code);
    }
    host.owe(host.cost(costs::PRINT_UNSHIFTED) + u32::from(code >= 0x60) * costs::PRINT_GRAPHIC);
    track_quotes(host, code);
    character(host, to_screen_code(code));
}

#[inline]
pub fn track_quotes(host: &mut Host, code: u8) {
    host.owe(costs::QUOTE_CHECK);
    if code == QUOTE {
        host.owe(costs::QUOTE_TOGGLE);
        host.update(QUOTE_MODE, |mode| mode ^ 1);
    }
}

#[inline]
pub fn character(host: &mut Host, screen_code: u8) {
    if host.byte(REVERSE_MODE) == 0 {
        put(host, screen_code);
    } else {
        host.owe(costs::PRINT_REVERSED);
        put(host, screen_code | REVERSE);
    }
}

#[inline]
pub fn put(host: &mut Host, screen_code: u8) {
    if host.byte(INSERTS_LEFT) != 0 {
        host.owe(costs::PUT_INSERTED);
        host.decrement(INSERTS_LEFT);
    }
    cell::display(host, screen_code, host.byte(TEXT_COLOUR));
    layout::advance(host);
}

pub fn carriage_return(host: &mut Host) {
    end_modes(host);
    layout::new_line(host);
}

/// Insert mode shows even DEL as a symbol. Quote mode lets it act.
fn unshifted_control(host: &mut Host, code: u8) {
    if host.byte(INSERTS_LEFT) != 0 {
        host.charge(costs::SYMBOL_INSERTED);
        put(host, code | REVERSE);
    } else if code == control::DELETE {
        layout::delete(host);
    } else {
        obey_unshifted(host, code);
    }
}

fn obey_unshifted(host: &mut Host, code: u8) {
    if host.byte(QUOTE_MODE) != 0 {
        host.charge(costs::SYMBOL_QUOTED);
        return put(host, code | REVERSE);
    }
    match code {
        control::RIGHT => layout::right(host),
        control::DOWN => layout::down(host),
        control::HOME => {
            host.charge(costs::PRINT_HOME);
            layout::home(host);
        }
        control::REVERSE_ON => {
            host.charge(costs::PRINT_REVERSE_ON);
            host.set_byte(REVERSE_MODE, code);
        }
        _ if host.is_pet() => controls::obey(host, code),
        _ => {
            host.owe(costs::UNSHIFTED_SETTING);
            change_setting(host, code);
        }
    }
}

/// Quote mode shows even INST as a symbol. Insert mode lets it act.
fn shifted_control(host: &mut Host, code: u8) {
    host.charge(costs::SHIFTED_CONTROL);
    if host.byte(QUOTE_MODE) != 0 {
        host.charge(costs::SHIFTED_SYMBOL_QUOTED);
        return put(host, to_screen_code(code));
    }
    if code != control::INSERT && host.byte(INSERTS_LEFT) != 0 {
        host.charge(costs::SHIFTED_SYMBOL_INSERTED);
        return put(host, to_screen_code(code));
    }
    match code {
        control::INSERT => layout::insert(host),
        control::UP => layout::up(host),
        control::LEFT => layout::left(host),
        control::CLEAR => {
            host.charge(costs::PRINT_CLEAR);
            layout::clear_screen(host);
        }
        control::REVERSE_OFF => {
            host.charge(costs::PRINT_REVERSE_OFF);
            host.set_byte(REVERSE_MODE, 0);
        }
        _ if host.is_pet() => controls::obey(host, code),
        _ => {
            host.owe(costs::SHIFTED_SETTING);
            change_setting(host, code);
        }
    }
}

/// Selects the text colour if `code` stands for one.
pub fn select_colour(host: &mut Host, code: u8) {
    let codes = colour_codes(host.family());
    match codes.iter().position(|&colour| colour == code) {
        Some(colour) => {
            let tried = (codes.len() - colour) as u32;
            host.owe(costs::COLOUR_FOUND + tried * costs::COLOUR_TRIED);
            host.set_byte(TEXT_COLOUR, colour as u8);
            host.system.cpu.x = colour as u8;
            host.compare(code, code);
        }
        None => {
            host.charge(costs::COLOUR_NOT_FOUND);
            host.compare(code, COLOUR_CODES[0]);
            host.load_x(u8::MAX);
        }
    }
}

fn change_setting(host: &mut Host, code: u8) {
    select_colour(host, code);
    switch_case(host, code);
}

/// Obeys the codes that choose a character set, and that lock and unlock the choice.
pub fn switch_case(host: &mut Host, code: u8) {
    match code {
        control::LOWER_CASE => {
            host.charge(costs::PRINT_LOWER_CASE);
            host.modify(VIC_MEMORY, |memory| memory | LOWER_CASE_SET);
        }
        control::UPPER_CASE => {
            host.owe(costs::PRINT_UPPER_CASE);
            host.modify(VIC_MEMORY, |memory| memory & !LOWER_CASE_SET);
        }
        control::LOCK_CASE => {
            host.owe(costs::PRINT_LOCK_CASE);
            host.update(CASE_LOCK, |lock| lock | CASE_LOCKED);
        }
        control::UNLOCK_CASE => {
            host.owe(costs::PRINT_UNLOCK_CASE);
            host.update(CASE_LOCK, |lock| lock & !CASE_LOCKED);
        }
        _ => host.owe(costs::PRINT_NO_SWITCH),
    }
}

pub fn blank_cell(host: &mut Host, column: u8) {
    let colour = host.byte(TEXT_COLOUR);
    write_cell(host, column, BLANK, colour);
    // The original leaves by a branch on the colour's sign, and so goes on to obey it as a code.
    if colour.cast_signed() < 0 {
        obey_unshifted(host, colour);
    }
}
