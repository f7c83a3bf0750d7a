//! The serial bus and the PET's IEEE-488, a byte at a time. Lines are not driven bit by bit: devices are called.

use super::lines::{Line, is_pulled, pull_line, release_line};
use super::{DEVICE_ABSENT, DRIVE, END_OF_FILE, PRINTER, READ_TIMED_OUT, WRITE_TIMED_OUT};
use super::{flag_status, rs232};
use crate::kernal::address::*;
use crate::kernal::{Host, costs};
use crate::media::{Drive, Sent};
use crate::petscii::control;
use crate::snapshot::chunks::drive as chunk;
use crate::snapshot::mirror;

// Commands, sent under ATN with a device or channel number added.
const LISTEN: u8 = 0x20;
const TALK: u8 = 0x40;
pub const USE_CHANNEL: u8 = 0x60;
pub const CLOSE_CHANNEL: u8 = 0xE0;
pub const OPEN_CHANNEL: u8 = 0xF0;
/// The device number that releases every listener, or the talker.
const NOBODY: u8 = 0x1F;
pub const CHANNEL_MASK: u8 = 0x0F;

const BYTE_HELD: u8 = 0x80;
/// More than any drive takes.
const MAX_NAME_LEN: usize = 256;
/// The channel on which a Commodore printer uses lower case.
const LOWER_CASE_CHANNEL: u8 = 7;

/// What the devices have understood of the commands so far.
#[derive(Clone, Debug, Default)]
pub struct Serial {
    listener: Option<u8>,
    talker: Option<u8>,
    channel: u8,
    /// The name of a file that is being opened.
    name: Option<Vec<u8>>,
    printing_lower_case: bool,
}

/// The drive, if it is the device that plays this `role`.
fn drive_as(host: &mut Host, role: Option<u8>) -> Option<&mut Drive> {
    host.drive.as_mut().filter(|_| role == Some(DRIVE))
}

fn is_present(host: &Host, device: u8) -> bool {
    match device {
        PRINTER => host.printer.is_some(),
        DRIVE => host.drive.is_some(),
        _ => false,
    }
}

/// The serial bus needs interrupts off for each byte, and turns them on again whatever they were.
fn end_byte(host: &mut Host) {
    if !host.is_pet() {
        host.enable_interrupts();
    }
}

/// Ends the sending of a byte.
fn finish(host: &mut Host, answered: bool) {
    if answered {
        host.owe(costs::SERIAL_BYTE);
        host.overflow_from(host.byte(SERIAL_LAST_BYTE));
        end_byte(host);
        release_bus(host);
        host.set_carry(false);
    } else {
        host.owe_masked(host.cost(costs::SERIAL_NO_ANSWER));
        release_line(host, Line::Data);
        report_absence(host);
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

pub fn release_bus(host: &mut Host) {
    release_line(host, Line::Attention);
    release_clock_and_data(host);
}

pub fn release_clock_and_data(host: &mut Host) {
    release_line(host, Line::Clock);
    release_line(host, Line::Data);
}

/// Sends a command. Where nobody is there, the original's millisecond of waiting shows.
fn command(host: &mut Host, byte: u8, answered: bool) {
    host.set_byte(SERIAL_BYTE, byte);
    host.owe_masked(u32::from(!answered) * host.cost(costs::SERIAL_ATTENTION_WAIT));
    finish(host, answered);
}

/// Sends any command, after the byte that was held back. After LISTEN, ATN stays low until the
/// caller says that data follows.
pub fn send_command(host: &mut Host, byte: u8) {
    host.charge(costs::SERIAL_ADDRESS);
    if host.byte(SERIAL_BYTE_HELD) & BYTE_HELD != 0 {
        host.owe(costs::SERIAL_LAST_BYTE);
        transmit(host);
        let kept = if host.is_pet() { 0 } else { u8::MAX };
        host.update(SERIAL_BYTE_HELD, |held| held >> 1 & kept);
        host.update(SERIAL_LAST_BYTE, |flag| (flag >> 1 | BYTE_HELD) >> 1);
    }
    let answered = obey(host, byte);
    command(host, byte, answered);
    hold_attention(host);
}

fn hold_attention(host: &mut Host) {
    if host.serial.listener.is_some() {
        pull_line(host, Line::Attention);
    }
}

/// Sends [`SERIAL_BYTE`] at once: as a command if ATN is low or a device is to talk, else as data.
pub fn send_at_once(host: &mut Host) {
    if !is_pulled(host, Line::Attention) && host.serial.talker.is_none() {
        return transmit(host);
    }
    let answered = obey(host, host.byte(SERIAL_BYTE));
    finish(host, answered);
    hold_attention(host);
}

/// The same, after the millisecond that devices have for answering ATN.
pub fn send_after_pause(host: &mut Host) {
    host.owe_masked(u32::from(!is_addressed(host)) * host.cost(costs::SERIAL_ATTENTION_WAIT));
    send_at_once(host);
}

fn is_addressed(host: &Host) -> bool {
    host.serial.listener.or(host.serial.talker).is_some()
}

/// Lets the devices hear a command. Returns whether one has answered.
fn obey(host: &mut Host, byte: u8) -> bool {
    if byte >= USE_CHANNEL {
        return choose_channel(host, byte);
    }
    end_listening(host);
    let device = byte & NOBODY;
    let present = is_present(host, device);
    host.serial.listener = (present && byte & TALK == 0).then_some(device);
    host.serial.talker = (present && byte & TALK != 0).then_some(device);
    host.serial.channel = 0;
    let bus_is_used = host.drive.is_some() || host.printer.is_some();
    present || device == NOBODY && bus_is_used
}

fn choose_channel(host: &mut Host, byte: u8) -> bool {
    host.serial.channel = byte & CHANNEL_MASK;
    match (byte & !CHANNEL_MASK, drive_as(host, host.serial.listener)) {
        (OPEN_CHANNEL, _) => host.serial.name = Some(Vec::new()),
        (CLOSE_CHANNEL, Some(drive)) => drive.close(byte & CHANNEL_MASK),
        _ => {}
    }
    is_addressed(host)
}

fn end_listening(host: &mut Host) {
    let (name, channel) = (host.serial.name.take(), host.serial.channel);
    if let Some(drive) = drive_as(host, host.serial.listener) {
        match name {
            Some(name) => drive.open(channel, &name),
            None => drive.unlisten(),
        }
    }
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
}

pub fn untalk(host: &mut Host) {
    host.charge(costs::SERIAL_UNTALK);
    send_command(host, TALK | NOBODY);
}

/// SECOND and TKSA
pub fn secondary(host: &mut Host, byte: u8) {
    host.owe(costs::SERIAL_SECONDARY);
    let answered = choose_channel(host, byte);
    command(host, byte, answered);
}

/// CIOUT. One byte is always held back, since the last must be marked as such.
pub fn send(host: &mut Host, byte: u8) {
    if host.byte(SERIAL_BYTE_HELD) & BYTE_HELD != 0 {
        host.owe(costs::SERIAL_SEND);
        transmit(host);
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

fn transmit(host: &mut Host) {
    let byte = host.byte(SERIAL_BYTE);
    let Host {
        serial,
        drive,
        printer,
        ..
    } = host;
    let taken = match (serial.listener, &mut serial.name, drive, printer) {
        (Some(_), Some(name), ..) => {
            name.extend((name.len() < MAX_NAME_LEN).then_some(byte));
            true
        }
        (Some(DRIVE), _, Some(drive), _) => drive.write(serial.channel, byte),
        (Some(PRINTER), _, _, Some(paper)) => {
            let lower_case = serial.channel == LOWER_CASE_CHANNEL;
            if lower_case != serial.printing_lower_case {
                serial.printing_lower_case = lower_case;
                paper.push(if lower_case {
                    control::LOWER_CASE
                } else {
                    control::UPPER_CASE
                });
            }
            paper.push(byte);
            true
        }
        _ => false,
    };
    finish(host, taken);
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

/// ACPTR
pub fn receive(host: &mut Host) -> u8 {
    let channel = host.serial.channel;
    let sent = drive_as(host, host.serial.talker).and_then(|drive| drive.read(channel));
    let byte = match host.is_pet() {
        true => deliver_or(host, sent, READ_TIMED_OUT),
        false => deliver(host, sent),
    };
    host.set_byte(SERIAL_INPUT, byte);
    byte
}

mirror! { Serial as chunk::Bus { listener, talker, channel, name, printing_lower_case } }
