//! Telling whether the picture has changed, without drawing it.

use crc32fast::Hasher;

use super::address;
use crate::chips::vic::register;
use crate::chips::vic_i::Registers;
use crate::kernal::Host;
use crate::kernal::address::{pet, vic20};
use crate::model::Family;
use crate::petscii::REVERSE;

/// A number that changes when the picture does, the blinking cursor aside. It is made from what the
/// video chip would fetch, which is far cheaper than drawing.
pub fn fingerprint(host: &Host) -> u32 {
    let mut hasher = Hasher::new();
    match host.system.board.family() {
        Family::C64 => hash_c64(host, &mut hasher),
        Family::Vic20 => hash_vic20(host, &mut hasher),
        Family::Pet => hash_pet(host, &mut hasher),
    }
    hasher.finalize()
}

/// The address of the cell that the cursor has put in reverse.
fn lit_cursor(host: &Host) -> Option<usize> {
    let row = usize::from(host.word(address::SCREEN_LINE_POINTER));
    (host.byte(address::CURSOR_LIT) != 0)
        .then(|| row + usize::from(host.byte(address::CURSOR_COLUMN)))
}

fn hash_vic20(host: &Host, hasher: &mut Hasher) {
    const RAM_START: usize = 0x2000;

    let board = &host.system.board;
    let registers = Registers::of(std::array::from_fn(|at| {
        board.peek_io(vic20::VIC + at as u16)
    }));
    hasher.update(&registers.picture_settings());
    let cursor = lit_cursor(host);
    let cells = u16::from(registers.rows()) * u16::from(registers.columns());
    let mut shown = Vec::new();
    for address in (0..cells).map(|cell| usize::from(registers.cell_address(cell))) {
        let at = address.checked_sub(RAM_START);
        let code = at.map_or(0, |at| board.ram()[at]);
        shown.extend(match at.is_some() && at == cursor {
            true => [
                code ^ REVERSE,
                host.byte(address::COLOUR_UNDER_CURSOR) & 0x0F,
            ],
            false => [code, board.colour(address)],
        });
    }
    hasher.update(&shown);
    let first = usize::from(registers.pattern_address(0, 0));
    let end = first + 256 * usize::from(registers.character_height());
    let in_ram = |address: usize| address.clamp(RAM_START, 2 * RAM_START) - RAM_START;
    hasher.update(&board.ram()[in_ram(first)..in_ram(end)]);
}

fn hash_pet(host: &Host, hasher: &mut Hasher) {
    const SCREEN: usize = pet::SCREEN as usize;
    const PERIPHERAL_CONTROL: u16 = 0xE84C;
    const CHARACTER_SET: u8 = 0x0E;

    let board = &host.system.board;
    let cells = usize::from(board.model().rows()) * usize::from(board.model().columns());
    let mut screen = board.ram()[SCREEN..][..cells].to_vec();
    if let Some(code) = lit_cursor(host).and_then(|at| screen.get_mut(at.checked_sub(SCREEN)?)) {
        *code ^= REVERSE;
    }
    hasher.update(&screen);
    hasher.update(&[board.peek_io(PERIPHERAL_CONTROL) & CHARACTER_SET]);
}

fn hash_c64(host: &Host, hasher: &mut Hasher) {
    const CELLS: usize = 1000;
    const BANK_LEN: usize = 0x4000;
    const MATRIX_LEN: usize = 0x400;
    const CHARACTERS_LEN: usize = 0x800;
    const BITMAP_LEN: usize = 0x2000;
    const SPRITE_LEN: usize = 64;
    const SPRITES: usize = 8;
    const RASTER_HIGH_BIT: u8 = 0x80;
    const BITMAP_MODE: u8 = 0x20;

    let board = &host.system.board;
    let vic = |register: u8| board.peek_io(address::VIC + u16::from(register));
    let bank_start = usize::from(!board.peek_io(address::SERIAL_PORT) & 3) * BANK_LEN;
    let bank = &board.ram()[bank_start..][..BANK_LEN];
    let block = |number: u8, len: usize| &bank[usize::from(number) * len..][..len];
    let (control, pointers) = (vic(register::CONTROL_1), vic(register::MEMORY_POINTERS));

    let mut matrix = [0; MATRIX_LEN];
    matrix.copy_from_slice(block(pointers >> 4, MATRIX_LEN));
    let mut colours: [u8; CELLS] = std::array::from_fn(|cell| board.colour(cell));
    if let Some(cursor) = lit_cursor(host).filter(|cursor| cursor % MATRIX_LEN < CELLS) {
        matrix[cursor % MATRIX_LEN] ^= REVERSE;
        colours[cursor % MATRIX_LEN] = host.byte(address::COLOUR_UNDER_CURSOR) & 0x0F;
    }

    hasher.update(&matrix[..CELLS]);
    hasher.update(&colours);
    hasher.update(&[control & !RASTER_HIGH_BIT]);
    let settings = (register::SPRITE_0_X..=register::SPRITE_X_HIGH)
        .chain(register::SPRITE_ENABLE..=register::MEMORY_POINTERS)
        .chain(register::SPRITE_BEHIND..=register::SPRITE_EXPAND_X)
        .chain(register::BORDER_COLOUR..=register::SPRITE_7_COLOUR);
    hasher.update(&settings.map(vic).collect::<Vec<_>>());

    let graphics = match control & BITMAP_MODE {
        0 => usize::from(pointers >> 1 & 7) * CHARACTERS_LEN,
        _ => usize::from(pointers >> 3 & 1) * BITMAP_LEN,
    };
    let len = if control & BITMAP_MODE == 0 {
        CHARACTERS_LEN
    } else {
        BITMAP_LEN
    };
    let is_character_rom =
        bank_start.is_multiple_of(2 * BANK_LEN) && (0x1000..0x2000).contains(&graphics);
    if !is_character_rom {
        hasher.update(&bank[graphics..][..len]);
    }
    for sprite in (0..SPRITES).filter(|sprite| vic(register::SPRITE_ENABLE) >> sprite & 1 != 0) {
        hasher.update(block(matrix[MATRIX_LEN - SPRITES + sprite], SPRITE_LEN));
    }
}
