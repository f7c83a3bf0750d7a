//! Device 2: RS-232 on the user port. CIA 2's NMIs move its bits, though nothing is plugged in.
//!
//! A routine that waits does so by coming back to its own trap, so that the NMIs can be served.

pub mod port;
pub mod receive;
pub mod transmit;

use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::model::{Address, Family};

// CIA 2's sources of interrupts: its two timers, and a falling edge of the received data.
pub const BIT_SENT: u8 = 0x01;
pub const BIT_RECEIVED: u8 = 0x02;
pub const START_BIT: u8 = 0x10;

// For its timers' control registers.
const LOAD_TIMER: u8 = 0x10;
const LOAD_AND_START_TIMER: u8 = 0x11;

// The user port's lines.
const RECEIVED_DATA: u8 = 0x01;
const REQUEST_TO_SEND: u8 = 0x02;
const TERMINAL_READY: u8 = 0x04;
const CLEAR_TO_SEND: u8 = 0x40;
const DATA_SET_READY: u8 = 0x80;
/// This one is in CIA 2's other port.
const TRANSMITTED_DATA: u8 = 0x04;

// The control register.
const TWO_STOP_BITS: u8 = 0x80;
// The command register.
const HANDSHAKE: u8 = 0x01;
const HALF_DUPLEX: u8 = 0x10;
const HAS_PARITY: u8 = 0x20;

// The status.
const PARITY_ERROR: u8 = 0x01;
const FRAMING_ERROR: u8 = 0x02;
const OVERRUN: u8 = 0x04;
const INPUT_BUFFER_EMPTY: u8 = 0x08;
const NOT_CLEAR_TO_SEND: u8 = 0x10;
const DATA_SET_MISSING: u8 = 0x40;
const BREAK_DETECTED: u8 = 0x80;

/// Eight data bits, and one for the parity's turn.
const MOST_BITS: u8 = 9;

#[derive(Clone, Copy)]
enum Parity {
    Odd,
    Even,
    Mark,
    Space,
}

/// What the command register asks for. Sets the flags as the original's look at it does.
fn parity(host: &mut Host) -> Option<Parity> {
    const KINDS: [Parity; 4] = [Parity::Odd, Parity::Even, Parity::Mark, Parity::Space];
    let command = host.byte(RS232_COMMAND);
    let kind = KINDS[usize::from(command >> 6)];
    host.test_bits(HAS_PARITY, command).then_some(kind)
}

/// Whether the modem's lines are heeded. The answer is left in carry, and the other bits in A.
fn uses_handshake(host: &mut Host) -> bool {
    let command = host.byte(RS232_COMMAND);
    host.load_a(command >> 1);
    host.set_carry(command & HANDSHAKE != 0);
    host.carry()
}

/// Switches `sources` on or off, as their top bit says, and notes the change.
pub fn switch_sources(host: &mut Host, sources: u8) {
    host.owe(costs::SWITCH_SOURCES);
    host.poke(CIA2_INTERRUPTS, sources);
    let enabled = host.update(RS232_INTERRUPTS, |old| old ^ sources | CIA_INTERRUPT);
    host.poke(CIA2_INTERRUPTS, enabled);
    host.load_a(enabled);
}

pub fn report_no_data_set(host: &mut Host) {
    host.owe(costs::NO_DATA_SET);
    host.set_byte(RS232_STATUS, DATA_SET_MISSING);
    host.load_a(DATA_SET_MISSING);
    host.set_carry(false);
}

/// The VIC-20's port takes its buffers and its bytes, but moves no bits.
fn has_nmis(host: &Host) -> bool {
    host.family() == Family::C64
}

fn notice_loss(host: &mut Host) {
    host.notice("Nothing is connected to the RS-232 port (device 2); its output is lost.".into());
}

/// The VIC-20's CHROUT.
pub fn lose_byte(host: &mut Host) {
    notice_loss(host);
    host.owe(costs::WRITE_PORT + costs::QUEUE_BYTE + costs::END_PORT_OUTPUT);
    host.set_carry(false);
}

fn is_busy(host: &Host) -> bool {
    has_nmis(host) && host.byte(RS232_INTERRUPTS) & (BIT_SENT | BIT_RECEIVED) != 0
}

/// The serial bus cannot stand NMIs. If bytes are under way, waits and tries again at `trap`.
pub fn holds_up_bus(host: &mut Host, trap: impl Address) -> bool {
    if is_busy(host) {
        host.poll(trap);
    }
    is_busy(host)
}

/// Stops listening for start bits, unless bytes are under way.
pub fn fall_silent(host: &mut Host) {
    if has_nmis(host) && host.byte(RS232_INTERRUPTS) != 0 && !is_busy(host) {
        host.owe(costs::FALL_SILENT);
        host.poke(CIA2_INTERRUPTS, START_BIT);
        host.set_byte(RS232_INTERRUPTS, 0);
    }
}

/// [`holds_up_bus`] and [`fall_silent`], for machine code.
pub fn wait_until_silent(host: &mut Host) {
    if !holds_up_bus(host, WAIT_FOR_RS232) {
        host.owe(costs::WAIT_FOR_RS232);
        fall_silent(host);
        host.load_a(host.system.cpu.a);
        host.rts();
    }
}
