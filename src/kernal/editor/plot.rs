//! PLOT, and the places inside it.

use super::layout;
use crate::kernal::address::*;
use crate::kernal::{Host, costs};

/// PLOT: with carry clear, moves to row X and column Y. Either way, reports where the cursor is.
pub fn plot(host: &mut Host) {
    if host.carry() {
        host.owe(costs::PLOT_READ);
        report(host);
    } else {
        host.owe(costs::PLOT_WRITE);
        move_to(host);
    }
}

pub fn move_to(host: &mut Host) {
    host.owe(costs::MOVE_CURSOR);
    host.set_byte(CURSOR_ROW, host.system.cpu.x);
    host.set_byte(CURSOR_COLUMN, host.system.cpu.y);
    place_and_report(host);
}

pub fn place_and_report(host: &mut Host) {
    host.owe(costs::PLACE_AND_REPORT);
    layout::place(host);
    report(host);
}

pub fn report(host: &mut Host) {
    host.owe(costs::REPORT_CURSOR);
    host.load_x(host.byte(CURSOR_ROW));
    host.load_y(host.byte(CURSOR_COLUMN));
}
