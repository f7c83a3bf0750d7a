//! Text and graphics: each mode has a character set, and its own spacing of the rows.

use crate::kernal::Host;
use crate::kernal::address::pet::*;
use crate::kernal::address::*;
use crate::kernal::costs::pet as costs;

pub const CRTC_REGISTERS: u8 = 18;
/// The low half of the VIA's control register, which sets the level of CA2.
const TEXT_SET: u8 = 0x0E;
pub const GRAPHICS_SET: u8 = 0x0C;
const CB_CONTROL: u8 = 0xF0;

pub fn set_text_mode(host: &mut Host) {
    host.owe(costs::CHOOSE_MODE + crate::kernal::costs::BRANCH);
    set_mode(host, host.pet_tables().text_mode, TEXT_SET);
}

pub fn set_graphics_mode(host: &mut Host) {
    host.owe(costs::CHOOSE_MODE);
    set_mode(host, host.pet_tables().graphics_mode, GRAPHICS_SET);
}

/// With the address of the CRTC's settings in A and X, and the character set in Y.
pub fn set_crtc(host: &mut Host) {
    let cpu = &host.system.cpu;
    set_mode(host, u16::from_le_bytes([cpu.a, cpu.x]), cpu.y);
}

fn set_mode(host: &mut Host, settings: u16, character_set: u8) {
    host.owe(costs::SET_CRTC);
    host.set_word(SOURCE_POINTER, settings);
    // The original borrows the length of the file's name.
    host.set_byte(NAME_LEN, host.peek(VIC_MEMORY) & CB_CONTROL);
    host.poke(VIC_MEMORY, host.byte(NAME_LEN) | character_set);
    for register in (0..CRTC_REGISTERS).rev() {
        host.system.cpu.a = host.read_indexed(settings, register);
        host.poke(CRTC_INDEX, register);
        host.poke(CRTC_DATA, host.system.cpu.a);
    }
    host.system.cpu.x = settings.to_le_bytes()[1];
    host.load_y(u8::MAX);
}
