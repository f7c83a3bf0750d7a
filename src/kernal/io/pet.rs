//! Where the PET's files differ: an error ends BASIC's program, and more registers are kept.

use super::channels;
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;
use crate::kernal::editor::output;
use crate::kernal::{Host, Routine};
use crate::petscii::control;

/// Forgets all files and prints the message that Y says. BASIC adds the rest.
pub fn abort(host: &mut Host) {
    host.owe(costs::ABORT);
    channels::forget_files(host);
    for code in [control::RETURN, b'?'] {
        output::print(host, code);
    }
    host.jsr(PRINT_MESSAGE, FINISH_ERROR);
}

/// Runs a call that keeps A, X and Y, unless it fails.
pub fn keeping_all(host: &mut Host, call: Routine) {
    let before = host.system.cpu.clone();
    call(host);
    let cpu = &mut host.system.cpu;
    if cpu.pc != ABORT {
        (cpu.x, cpu.y) = (before.x, before.y);
        host.load_a(before.a);
    }
}
