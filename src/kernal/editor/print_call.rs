//! PRT as the 6510 calls it. On a PET that may take steps: for a hook to run, or the bell to ring.

use super::{entries, output, pet};
use crate::kernal::address::pet::{CHIME, CHIME_TWICE, END_PRINT};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};

#[inline]
pub fn print_and_return(host: &mut Host, code: u8) {
    if host.is_pet() && (pet::print_hook(host).is_some() || pet::rings_bell(host, code)) {
        return print_in_steps(host, code);
    }
    output::print(host, code);
    host.rts();
}

/// Prints with A, X and Y on the stack, as the original does.
fn print_in_steps(host: &mut Host, code: u8) {
    host.charge(costs::PRINT);
    host.printed.push(code);
    host.set_byte(LAST_CHARACTER, code);
    for register in [code, host.system.cpu.x, host.system.cpu.y] {
        host.push(register);
    }
    host.load_a(host.system.cpu.y);
    match pet::print_hook(host) {
        Some(hook) => host.jump(hook),
        None => print_past_hook(host),
    }
}

/// Where the 8032's vector usually points.
pub fn print_past_hook(host: &mut Host) {
    let code = host.byte(LAST_CHARACTER);
    host.set_byte(READING_SCREEN, 0);
    if !pet::rings_bell(host, code) {
        output::act_on(host, code);
        return entries::end_print(host);
    }
    pet::controls::intercept(host, code);
    host.charge(match code {
        pet::BELL => costs::pet::BELL,
        _ => costs::pet::SHIFTED_BELL,
    });
    let rings_twice = code != pet::BELL && !pet::has_window(host);
    host.jsr(if rings_twice { CHIME_TWICE } else { CHIME }, END_PRINT);
}
