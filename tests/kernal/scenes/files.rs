//! Open files, and the serial bus with nobody on it or with devices.
//!
//! The same routines stand in for the devices under the original, so there it is the code around
//! them that is compared.

use std::sync::LazyLock;

use breadbin::Machine;
use breadbin::internals::Snapshot;
use breadbin::internals::kernal::Host;

use super::*;

const PRINTER: u8 = 4;
const DRIVE: u8 = 8;
const FILE_NAME: &[u8] = b"FILE";
/// Where files are loaded to, and saved from.
const DATA: u16 = 0x2000;

/// A disk with one short program, and room for another.
pub fn disk_image() -> Vec<u8> {
    const SECTOR: usize = 0x100;
    const FIRST_OF_TRACK_18: usize = 357 * SECTOR;
    let mut image = vec![0; 683 * SECTOR];
    let file: Vec<u8> = DATA.to_le_bytes().into_iter().chain(1..=40).collect();
    image[..44].copy_from_slice(&[&[0, 43], &file[..]].concat());
    image[FIRST_OF_TRACK_18..][..3].copy_from_slice(&[18, 1, b'A']);
    let entry = [&[0, 0xFF, 0x82, 1, 0], FILE_NAME, &[0xA0; 12]].concat();
    image[FIRST_OF_TRACK_18 + SECTOR..][..entry.len()].copy_from_slice(&entry);
    let track_17 = FIRST_OF_TRACK_18 + 4 * 17;
    image[track_17..][..4].copy_from_slice(&[8, 0xFF, 0, 0]);
    image
}

/// Plugs both devices in, and lets them hear `calls`, each with its A.
fn attach(pair: &mut Pair, call: &mut Call, calls: &[(u16, u8)]) {
    static WITH_DEVICES: LazyLock<Rig> = LazyLock::new(|| {
        let mut rig = Rig::built_in();
        let mut machine = Machine::new();
        machine.insert_disk(&disk_image()).unwrap();
        let mut snapshot = Snapshot::from_bytes(&machine.snapshot()).unwrap();
        let roms = rig.host.system.board.roms().clone();
        let restored = Host::restored(&mut snapshot, roms).unwrap();
        *rig.host.system.board.bus_mut() = restored.system.board.bus().clone();
        rig.host.printer = Some(Vec::new());
        rig
    });
    let mut rig = WITH_DEVICES.clone();
    for &(entry, a) in calls {
        rig.enter(entry, [a, 0, 0]);
        assert!(rig.run());
    }
    pair.original.copy_devices(&rig);
    call.scope = Scope::Untimed;
}

/// Some of the files from 1 to 12 are open. The registers hold such numbers.
fn table(pair: &mut Pair, call: &mut Call, devices: &[u8]) {
    let count = pair.one_of(&[1, 3, 7, 10]);
    pair.original.poke(OPEN_FILES, count);
    for index in 0..count {
        let at = |table| table + u16::from(index);
        pair.original.poke(at(FILE_NUMBERS), count - index);
        pair.poke_one_of(at(FILE_DEVICES), devices);
        pair.poke_one_of(at(FILE_SECONDARIES), &[0x60, 0x61, 0x6F, 0xFF]);
    }
    pair.poke_below(FILE_NUMBER, 13);
    pair.poke_one_of(DEVICE, devices);
    pair.poke_one_of(SECONDARY_ADDRESS, &[0, 1, 0x67, 0xFF]);
    pair.poke_one_of(MESSAGE_MODE, &[0, 0x40, 0x80, 0xC0]);
    pair.poke_one_of(STATUS, &[0, 0, 0x40, 0x80]);
    pair.poke_one_of(SERIAL_BYTE_HELD, &[0, 0, 0x40, 0x80, 0xC0]);
    pair.poke_one_of(RS232_INTERRUPTS, &[0, 0, 0x90]);
    pair.name_file(&[0, 1, 5]);
    call.registers[A] = pair.below(13);
    call.registers[X] = pair.below(13);
}

/// Nobody is on the bus.
pub fn alone(pair: &mut Pair, call: &mut Call) {
    table(pair, call, &[0, 3, 4, 8]);
    pair.poke_one_of(OUTPUT_DEVICE, &[3, 3, 4]);
    pair.poke_one_of(INPUT_DEVICE, &[0, 3, 8]);
    pair.poke_one_of(SERIAL_PORT, &[0x07, 0x0F, 0x17, 0x3B]);
}

/// No device is asked to talk, for which the original would wait for ever.
pub fn without_bus(pair: &mut Pair, call: &mut Call) {
    table(pair, call, &[0, 2, 3]);
    rs232::settings(pair);
}

/// The devices are there, and nothing waits for RS-232.
pub fn with_devices(pair: &mut Pair, call: &mut Call) {
    table(pair, call, &[0, 3, PRINTER, PRINTER, DRIVE, 9]);
    pair.original.poke(RS232_INTERRUPTS, 0);
    attach(pair, call, &[]);
}

/// X and A hold a place in the table, which the caller may have pushed.
fn choose_place(pair: &mut Pair, call: &mut Call) {
    let index = pair.below(pair.original.peek(OPEN_FILES).into());
    (call.registers[A], call.registers[X], call.pushed) = (index, index, Some(index));
}

pub fn place_alone(pair: &mut Pair, call: &mut Call) {
    alone(pair, call);
    choose_place(pair, call);
}

pub fn place_without_bus(pair: &mut Pair, call: &mut Call) {
    without_bus(pair, call);
    choose_place(pair, call);
}

pub fn place_with_devices(pair: &mut Pair, call: &mut Call) {
    with_devices(pair, call);
    choose_place(pair, call);
}

/// A and X hold the current device, and Z says whether it is the keyboard.
fn choose_device(pair: &mut Pair, call: &mut Call) {
    let device = pair.original.peek(DEVICE);
    (call.registers[A], call.registers[X]) = (device, device);
    call.set_flag(ZERO, device == 0);
}

pub fn device_alone(pair: &mut Pair, call: &mut Call) {
    alone(pair, call);
    pair.poke_one_of(DEVICE, &[4, 8, 30]);
    choose_device(pair, call);
}

pub fn device_without_bus(pair: &mut Pair, call: &mut Call) {
    without_bus(pair, call);
    choose_device(pair, call);
}

pub fn device_on_bus(pair: &mut Pair, call: &mut Call) {
    with_devices(pair, call);
    pair.poke_one_of(DEVICE, &[PRINTER, DRIVE, 9]);
    choose_device(pair, call);
}

/// The printer is the output device, and listens.
pub fn printer_listens(pair: &mut Pair, call: &mut Call) {
    range(pair, call);
    attach(pair, call, &[(SEND_LISTEN, PRINTER)]);
    pair.original.poke(OUTPUT_DEVICE, PRINTER);
}

/// A holds the output device, and carry says whether that is on the bus.
pub fn output(pair: &mut Pair, call: &mut Call) {
    alone(pair, call);
    rs232::sending(pair, call);
    call.registers[A] = pair.one_of(&[0, 2, 4]);
    pair.original.poke(OUTPUT_DEVICE, call.registers[A]);
    call.set_flag(CARRY, call.registers[A] > 3);
}

/// The range to save is short, and the zero page's pointer in A leads to its start too.
fn range(pair: &mut Pair, call: &mut Call) {
    const POINTER: u8 = 0xFB;
    table(pair, call, &[0, 2, 3, PRINTER, PRINTER, PRINTER, 9]);
    let data = [(); 48].map(|()| pair.byte());
    pair.original.poke_all(DATA, &data);
    let [start, end] = [8, 48].map(|limit| DATA + u16::from(pair.below(limit)));
    for pointer in [START_POINTER, SOURCE_POINTER, POINTER.into()] {
        pair.original.poke_word(pointer, start);
    }
    pair.original.poke_word(END_POINTER, end);
    pair.original.poke(STOP_KEY_ROW, 0xFF);
    pair.original.poke(RS232_INTERRUPTS, 0);
    let [low, high] = end.to_le_bytes();
    call.registers = [POINTER, low, high];
}

pub fn saving(pair: &mut Pair, call: &mut Call) {
    range(pair, call);
    attach(pair, call, &[]);
}

/// Y is 0 once the file's address has been sent.
pub fn amid_saving(pair: &mut Pair, call: &mut Call) {
    printer_listens(pair, call);
    call.registers[Y] = 0;
}

/// The name may be that of the drive's file, whose bytes may be in memory already.
pub fn loading(pair: &mut Pair, call: &mut Call) {
    table(pair, call, &[0, 2, 3, DRIVE, DRIVE, DRIVE, DRIVE, DRIVE, 9]);
    attach(pair, call, &[]);
    if !pair.is_one_in(4) {
        pair.original.poke_all(SPARE, FILE_NAME);
        pair.original.poke(NAME_LEN, FILE_NAME.len() as u8);
    }
    let same: Vec<u8> = (1..=pair.one_of(&[3, 40])).collect();
    pair.original.poke_all(DATA, &same);
    let target = DATA + pair.one_of(&[0, 0xF0]);
    pair.original.poke_word(LOAD_POINTER, target);
    pair.original.poke_word(END_POINTER, target);
    pair.original.poke(STOP_KEY_ROW, 0xFF);
    pair.original.poke(RS232_INTERRUPTS, 0);
    pair.original.poke(STATUS, 0);
    if pair.is_one_in(4) {
        pair.press_stop_soon("");
    }
    let [low, high] = target.to_le_bytes();
    call.registers = [pair.poke_below(VERIFYING, 2), low, high];
}

/// The drive has opened its file, and talks.
pub fn amid_loading(pair: &mut Pair, call: &mut Call) {
    loading(pair, call);
    let name = FILE_NAME.iter().map(|&byte| (SEND_BYTE, byte));
    let calls: Vec<_> = [(SEND_LISTEN, DRIVE), (SEND_SECONDARY, 0xF0)]
        .into_iter()
        .chain(name)
        .chain([
            (SEND_UNLISTEN, 0),
            (SEND_TALK, DRIVE),
            (SEND_TALK_SECONDARY, 0x60),
        ])
        .collect();
    attach(pair, call, &calls);
    for (variable, value) in [
        (DEVICE, DRIVE),
        (INPUT_DEVICE, DRIVE),
        (SECONDARY_ADDRESS, 0x60),
    ] {
        pair.original.poke(variable, value);
    }
    call.registers[A] = DRIVE;
}

/// The last byte may have come.
pub fn after_a_byte(pair: &mut Pair, call: &mut Call) {
    amid_loading(pair, call);
    pair.poke_one_of(STATUS, &[0, 0x40]);
}

/// Y is where a message starts, or lies within one.
pub fn message(pair: &mut Pair, call: &mut Call) {
    alone(pair, call);
    call.registers[Y] = pair.below(110);
}

/// The flags are on the stack, with N set after a message's last character.
pub fn amid_message(pair: &mut Pair, call: &mut Call) {
    alone(pair, call);
    call.registers[Y] = pair.below(109);
    call.pushed = Some(pair.byte() & !DECIMAL);
}

/// Y counts a byte of the name.
pub fn amid_name(pair: &mut Pair, call: &mut Call) {
    alone(pair, call);
    pair.name_file(&[5]);
    call.registers[Y] = pair.below(5);
}
