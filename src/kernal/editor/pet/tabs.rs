//! Tab stops.

use super::has_window;
use crate::kernal::Host;
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;

/// The 8032 looks no further.
const COLUMNS_WITH_STOPS: u8 = 80;

/// The address and the bit of a column's stop. The two editors count bits from opposite ends.
fn stop_at(host: &mut Host, column: u8) -> (u16, u8) {
    let bit = match has_window(host) {
        true => 0x01 << (column % 8),
        false => 0x80 >> (column % 8),
    };
    host.set_byte(host.setting(TAB_BIT), bit);
    if has_window(host) {
        host.set_byte(TAB_COLUMN, column);
    }
    (host.setting(TAB_STOPS) + u16::from(column / 8), bit)
}

/// The 8032 counts its way to the cursor's bit.
fn stop_at_cursor(host: &mut Host) -> (u16, u8) {
    let column = host.byte(CURSOR_COLUMN);
    if has_window(host) {
        host.owe(u32::from(column % 8) * costs::TAB_BIT);
    }
    stop_at(host, column)
}

pub fn toggle(host: &mut Host) {
    host.charge(costs::TOGGLE_TAB);
    let (address, bit) = stop_at_cursor(host);
    host.poke(address, host.byte(address) ^ bit);
}

/// Moves to the next stop, or else to the line's end.
pub fn tab(host: &mut Host) {
    host.charge(costs::TAB);
    if has_window(host) {
        stop_at_cursor(host);
    }
    let last = host.byte(LAST_COLUMN);
    for column in (host.byte(CURSOR_COLUMN)..last).map(|before| before + 1) {
        host.charge(costs::TAB_COLUMN);
        let (address, bit) = stop_at(host, column);
        if has_window(host) && column % 8 == 0 {
            host.owe(costs::TAB_BYTE);
            if column == COLUMNS_WITH_STOPS {
                return host.set_byte(host.setting(TAB_BIT), 0);
            }
        }
        if host.byte(address) & bit != 0 {
            host.charge(costs::TAB_TO_STOP);
            return host.set_byte(CURSOR_COLUMN, column);
        }
    }
    host.set_byte(CURSOR_COLUMN, last);
}
