//! The serial bus and the PET's IEEE-488, a byte at a time. `serial::Call` reaches the drives, and
//! the host has the printer.

use super::lines::{Line, is_pulled, release_line};
use super::{DEVICE_ABSENT, END_OF_FILE, READ_TIMED_OUT, WRITE_TIMED_OUT};
use super::{flag_status, rs232};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::media::Sent;
use crate::model::Family;
use crate::petscii::control;
pub use crate::serial::command::{CHANNEL_MASK, CLOSE_CHANNEL, OPEN_CHANNEL, USE_CHANNEL};
use crate::serial::command::{LISTEN, NOBODY, TALK};
use crate::serial::{Call, Failure, Lines};

const BYTE_HELD: u8 = 0x80;

/// Takes a `step` on the bus when all that is owed has passed, and owes its time too.
#[inline]
fn on_bus<T>(host: &mut Host, step: impl FnOnce(&mut Call) -> T) -> T {
    let (began, owed) = (host.system.board.now(), host.owed());
    let mut call = host.system.board.bus_mut().call(began, began + owed);
    let result = step(&mut call);
    let cycles = call.now - (began + owed);
    host.owe_long(cycles);
    host.system.board.show_serial_lines();
    result
}

/// Whether a byte takes as long as with a real drive.
pub fn is_slow(host: &Host) -> bool {
    host.system.board.bus().is_awake()
}

/// The serial bus needs interrupts off for each byte, and turns them on again whatever they were.
fn end_byte(host: &mut Host) {
    if !host.is_pet() {
        host.enable_interrupts();
    }
}

/// Ends the sending of a byte.
fn finish(host: &mut Host, outcome: Result<(), Failure>) {
    match outcome {
        Ok(()) => {
            host.owe(costs::SERIAL_BYTE);
            host.overflow_from(host.byte(SERIAL_LAST_BYTE));
            end_byte(host);
            host.set_carry(false);
        }
        Err(Failure::Absent) => {
            host.owe_masked(host.cost(costs::SERIAL_NO_ANSWER));
            report_absence(host);
        }
        Err(Failure::TimedOut) => give_up(host, WRITE_TIMED_OUT),
    }
}

pub fn report_absence(host: &mut Host) {
    host.pass_over(WRITE_TIMED_OUT);
    give_up(host, DEVICE_ABSENT);
}

/// Sets these bits of ST, and lets go of the bus.
pub fn give_up(host: &mut Host, status: u8) {
    flag_status(host, status);
    end_byte(host);
    host.charge(costs::SERIAL_GIVE_UP);
    release_bus(host);
    host.set_carry(false);
}

pub fn release_attention(host: &mut Host) {
    on_bus(host, |call| call.release(Lines::ATN));
    release_line(host, Line::Attention);
}

pub fn release_bus(host: &mut Host) {
    release_attention(host);
    release_clock_and_data(host);
}

pub fn release_clock_and_data(host: &mut Host) {
    /// Where a C64's port shows the data line, which it reads before it lets go.
    const DATA_IN: u8 = 0x80;
    let was_low = host.family() == Family::C64 && is_pulled(host, Line::Data);
    on_bus(host, |call| call.let_go());
    release_line(host, Line::Clock);
    release_line(host, Line::Data);
    if was_low {
        host.load_a(host.system.cpu.a & !DATA_IN);
    }
}

/// Lets the devices hear a command, and leaves ATN low.
fn announce(host: &mut Host, byte: u8) -> Result<(), Failure> {
    let outcome = on_bus(host, |call| call.command(byte));
    if host.printer.is_some() && host.printer_state.hear_command(byte) {
        Ok(())
    } else {
        outcome
    }
}

/// Sends a command. Where nobody is there, the original's millisecond of waiting shows.
fn command(host: &mut Host, byte: u8) {
    host.set_byte(SERIAL_BYTE, byte);
    send_under_attention(host, byte);
}

fn send_under_attention(host: &mut Host, byte: u8) {
    let outcome = announce(host, byte);
    host.owe_masked(u32::from(outcome.is_err()) * host.cost(costs::SERIAL_ATTENTION_WAIT));
    finish(host, outcome);
}

/// Sends any command, after the byte that was held back. ATN stays low until the caller says that
/// data follows.
pub fn send_command(host: &mut Host, byte: u8) {
    host.charge(costs::SERIAL_ADDRESS);
    if host.byte(SERIAL_BYTE_HELD) & BYTE_HELD != 0 {
        host.owe(costs::SERIAL_LAST_BYTE);
        transmit(host, true);
        let kept = if host.is_pet() { 0 } else { u8::MAX };
        host.update(SERIAL_BYTE_HELD, |held| held >> 1 & kept);
        host.update(SERIAL_LAST_BYTE, |flag| (flag >> 1 | BYTE_HELD) >> 1);
    }
    command(host, byte);
}

/// Sends [`SERIAL_BYTE`] at once: as a command if ATN is low, else as data.
pub fn send_at_once(host: &mut Host) {
    if !is_pulled(host, Line::Attention) {
        return transmit(host, host.byte(SERIAL_LAST_BYTE) & BYTE_HELD != 0);
    }
    let outcome = announce(host, host.byte(SERIAL_BYTE));
    finish(host, outcome);
}

/// The same, after the millisecond that devices have for answering ATN.
pub fn send_after_pause(host: &mut Host) {
    if is_pulled(host, Line::Attention) {
        return send_under_attention(host, host.byte(SERIAL_BYTE));
    }
    host.owe_masked(host.cost(costs::SERIAL_ATTENTION_WAIT));
    on_bus(host, |call| call.set(Lines::CLOCK));
    send_at_once(host);
}

/// The PET's routines take the device from the current file, and not from A.
pub fn called_device(host: &Host) -> u8 {
    match host.is_pet() {
        true => host.byte(DEVICE),
        false => host.system.cpu.a,
    }
}

/// [`send_command`] for machine code. The PET adds the device itself.
pub fn command_device(host: &mut Host, byte: u8) {
    send_command(
        host,
        if host.is_pet() {
            byte | host.byte(DEVICE)
        } else {
            byte
        },
    );
}

pub fn listen(host: &mut Host, device: u8) {
    host.owe(costs::SERIAL_LISTEN);
    address_device(host, device | LISTEN);
}

pub fn talk(host: &mut Host, device: u8) {
    host.owe(costs::SERIAL_TALK);
    address_device(host, device | TALK);
}

pub fn address_device(host: &mut Host, byte: u8) {
    rs232::fall_silent(host);
    send_command(host, byte);
}

pub fn unlisten(host: &mut Host) {
    host.charge(costs::SERIAL_UNLISTEN);
    send_command(host, LISTEN | NOBODY);
    release_bus(host);
}

pub fn untalk(host: &mut Host) {
    host.charge(costs::SERIAL_UNTALK);
    send_command(host, TALK | NOBODY);
    release_bus(host);
}

/// SECOND
pub fn secondary(host: &mut Host, byte: u8) {
    host.owe(costs::SERIAL_SECONDARY);
    command(host, byte);
    release_attention(host);
}

/// TKSA
pub fn talk_secondary(host: &mut Host, byte: u8) {
    host.owe(costs::SERIAL_SECONDARY);
    command(host, byte);
    turn_around(host);
}

/// Makes the device the talker, if it has answered.
pub fn turn_around(host: &mut Host) {
    if is_pulled(host, Line::Attention) {
        on_bus(host, |call| call.turn_around());
    }
}

/// CIOUT. One byte is always held back, since the last must be marked as such.
pub fn send(host: &mut Host, byte: u8) {
    if host.byte(SERIAL_BYTE_HELD) & BYTE_HELD != 0 {
        host.owe(costs::SERIAL_SEND);
        transmit(host, false);
        host.load_a(byte);
    } else {
        host.owe(costs::SERIAL_SEND_FIRST);
        let mark = if host.is_pet() { u8::MAX } else { BYTE_HELD };
        let held = host.update(SERIAL_BYTE_HELD, |held| held >> 1 | mark);
        host.system.cpu.set_nz(held);
        host.overflow_from(held << 1);
        host.system.cpu.a = byte;
    }
    host.set_byte(SERIAL_BYTE, byte);
    host.set_carry(false);
}

fn transmit(host: &mut Host, is_last: bool) {
    let byte = host.byte(SERIAL_BYTE);
    let paper = host.printer.as_mut();
    let outcome = match paper.is_some_and(|paper| host.printer_state.hear(byte, paper)) {
        true => Ok(()),
        false => on_bus(host, |call| call.send(byte, is_last)),
    };
    finish(host, outcome);
}

/// Reads from a drive's channel into A, and says in ST how it went.
pub fn deliver(host: &mut Host, sent: Option<Sent>) -> u8 {
    deliver_or(host, sent, END_OF_FILE | READ_TIMED_OUT)
}

fn deliver_or(host: &mut Host, sent: Option<Sent>, silence: u8) -> u8 {
    let (byte, status) = match sent {
        Some(sent) if sent.last => (sent.byte, END_OF_FILE),
        Some(sent) => (sent.byte, 0),
        None => (control::RETURN, silence),
    };
    host.owe(costs::SERIAL_BYTE);
    end_byte(host);
    flag_status(host, status);
    host.overflow_from(host.byte(STATUS));
    host.load_a(byte);
    host.set_carry(false);
    byte
}

/// ACPTR. After a silence, A has what letting go of the serial bus leaves there.
pub fn receive(host: &mut Host) -> u8 {
    let byte = match on_bus(host, |call| call.receive()) {
        sent if host.is_pet() => deliver_or(host, sent, READ_TIMED_OUT),
        sent @ Some(_) => deliver(host, sent),
        None => {
            give_up(host, END_OF_FILE | READ_TIMED_OUT);
            return host.system.cpu.a;
        }
    };
    host.set_byte(SERIAL_INPUT, byte);
    byte
}
