//! Each type's banks and lines, and the chips that keep a game's saves.

use breadbin::{ErrorKind, Machine, Model, Program, Standard, Stop};

use crate::made::cartridge::*;
use crate::made::code;

const RAM: u8 = 0xee;
const IO1: u16 = 0xde00;
const IO2: u16 = 0xdf00;

/// A chip's first byte is its bank, with the top bit set for ROMH.
fn plugged(kind: u16, lines: [u8; 2], banks: u16, addresses: &[u16]) -> Machine {
    let chip = |bank, address| {
        (
            bank,
            address,
            vec![bank as u8 | u8::from(address > 0x8000) << 7],
        )
    };
    let chips =
        (0..banks).flat_map(|bank| addresses.iter().map(move |&address| chip(bank, address)));
    let mut machine = Machine::new();
    machine
        .insert_cartridge(&image(kind, lines, &Vec::from_iter(chips)))
        .unwrap();
    machine.poke(0x8000, RAM);
    machine
}

fn after(machine: &mut Machine, address: u16, value: u8) -> u8 {
    machine.poke(address, value);
    machine.peek(0x8000)
}

#[test]
fn a_cartridge_starts_itself() {
    let mut machine = Machine::new();
    machine.start(&Program::from_bytes(&greeting(), "a.crt").unwrap());
    machine.run_for(5_000_000);
    assert_eq!(machine.screen_text().trim(), "PLUGGED");
}

#[test]
fn the_lines_of_a_plain_one_say_where_it_appears() {
    assert_eq!(plugged(PLAIN, LOW, 1, &[0x8000]).peek(0x8000), 0);
    assert_eq!(
        plugged(PLAIN, BOTH, 1, &[0x8000, 0xa000]).peek(0xa000),
        0x80
    );
    let mut ultimax = plugged(PLAIN, ULTIMAX, 1, &[0x8000, 0xe000]);
    assert_eq!((ultimax.peek(0x8000), ultimax.peek(0xe000)), (0, 0x80));
    ultimax.poke(0x0fff, RAM);
    assert_eq!(ultimax.peek(0x0fff), RAM);
}

#[test]
fn each_type_switches_its_banks() {
    let mut ocean = plugged(OCEAN, BOTH, 16, &[0x8000]);
    assert_eq!(after(&mut ocean, IO1, 0x85), 5);

    let mut desk = plugged(MAGIC_DESK, LOW, 8, &[0x8000]);
    assert_eq!(
        [3, 0x80, 7].map(|value| after(&mut desk, IO1, value)),
        [3, RAM, 7]
    );

    let mut games = plugged(SUPER_GAMES, BOTH, 4, &[0x8000, 0xa000]);
    assert_eq!(
        [2, 4, 9, 3].map(|value| after(&mut games, IO2, value)),
        [2, RAM, 1, 1]
    );
    assert_eq!(games.peek(0xa000), 0x81);

    let mut flash = plugged(EASY_FLASH, ULTIMAX, 64, &[0x8000, 0xa000]);
    assert_eq!((after(&mut flash, IO1, 63), flash.peek(0xe000)), (63, 0xbf));
    assert_eq!(
        (after(&mut flash, IO1 + 2, 7), flash.peek(0xa000)),
        (63, 0xbf)
    );
    flash.poke(IO2 + 9, 42);
    assert_eq!(flash.peek(IO2 + 9), 42);
}

#[test]
fn a_read_puts_half_of_simons_basic_away() {
    let mut machine = plugged(SIMONS_BASIC, BOTH, 1, &[0x8000, 0xa000]);
    let source = "* = $c000\n sei\n ldx $a000\n lda $de00\n ldy $a000\n sta $de00\n lda $a000\n\
        sta $fb\n stx $fc\n sty $fd\n jmp *";
    (0xc000..)
        .zip(code(source))
        .for_each(|(address, byte)| machine.poke(address, byte));
    let mut registers = machine.registers();
    registers.pc = 0xc000;
    machine.set_registers(registers);
    machine.run_for(100);
    assert_eq!(
        [0xfb, 0xfc, 0xfd].map(|address| machine.peek(address) == 0x80),
        [true, true, false]
    );
}

#[test]
fn flash_is_programmed_and_erased_only_by_its_commands() {
    let mut machine = plugged(EASY_FLASH, ULTIMAX, 16, &[0x8000, 0xa000]);
    let mut give = |writes: &[(u16, u8)]| {
        for &(address, value) in [(0x8555, 0xaa), (0x82aa, 0x55)].iter().chain(writes) {
            machine.poke(address, value);
        }
        [0x8000, 0x8001, 0xe000].map(|address| machine.peek(address))
    };
    assert_eq!(give(&[(0x8001, 0x00)]), [0, 0xff, 0x80]);
    assert_eq!(give(&[(0x8555, 0xa0), (0x8001, 0x3c)]), [0, 0x3c, 0x80]);
    assert_eq!(give(&[(0x8555, 0xa0), (0x8001, 0x0f)]), [0, 0x0c, 0x80]);
    assert_eq!(give(&[(0x8555, 0x90)]), [0x01, 0xa4, 0x80]);
    assert_eq!(give(&[(0x8555, 0xf0)]), [0, 0x0c, 0x80]);
    give(&[(0x8555, 0x80)]);
    assert_eq!(give(&[(0x8000, 0x30)]), [0xff, 0xff, 0x80]);
    assert_eq!([7, 8].map(|bank| after(&mut machine, IO1, bank)), [0xff, 8]);
}

#[test]
fn what_is_saved_comes_back_with_the_image_and_with_a_snapshot() {
    let mut image = counter();
    for count in [0x7f, 0x3f] {
        let mut machine = Machine::new();
        machine.set_debug_cart(true);
        machine.insert_cartridge(&image).unwrap();
        while machine.run(7) != Stop::DebugExit(count) {
            assert!(machine.cycles() < 1000);
            machine = Machine::from_snapshot(&machine.snapshot()).unwrap();
        }
        image = machine.cartridge_image().unwrap();
    }
}

/// Clocks the bits of `text` in, and gives those that come out meanwhile.
fn eeprom(machine: &mut Machine, text: &str) -> u16 {
    const SELECT: u8 = 0x40;
    machine.poke(IO1, 0);
    text.chars()
        .filter_map(|digit| digit.to_digit(2))
        .fold(0, |heard, bit| {
            for clock in [0, 0x20] {
                machine.poke(IO1, SELECT | clock | (bit as u8) << 4);
            }
            heard << 1 | u16::from(machine.peek(IO1) >> 7)
        })
}

#[test]
fn a_gmod2_writes_its_eeprom_once_that_is_allowed() {
    const WRITE: &str = "1 01 0000000101 1100101011111110";
    const READ: &str = "1 10 0000000101 0000000000000000";
    let mut machine = plugged(GMOD2, LOW, 64, &[0x8000]);
    assert_eq!(after(&mut machine, IO1, 33), 33);
    eeprom(&mut machine, WRITE);
    assert_eq!(eeprom(&mut machine, READ), 0xffff);
    eeprom(&mut machine, "1 00 1100000000");
    eeprom(&mut machine, WRITE);
    let mut later = Machine::new();
    later
        .insert_cartridge(&machine.cartridge_image().unwrap())
        .unwrap();
    assert_eq!(eeprom(&mut later, READ), 0xcafe);
}

#[test]
fn a_vic_20s_starts_from_its_bare_contents() {
    let source = "* = $a000\n .word start, start\n .byte \"A0\", $c3, $c2, $cd\nstart: lda #42\n sta $910f\n jmp *";
    let file = [vec![0x00, 0xa0], code(source)].concat();
    let mut machine = Machine::of(Model::Vic20, Standard::Pal);
    machine.set_debug_cart(true);
    machine.insert_cartridge(&file).unwrap();
    assert_eq!(machine.run(100_000), Stop::DebugExit(42));
    assert_eq!(
        Machine::new().insert_cartridge(&file).unwrap_err().kind(),
        ErrorKind::Unsupported
    );
}

#[test]
fn another_type_is_refused_by_name() {
    let error = Machine::new()
        .insert_cartridge(&image(3, BOTH, &[]))
        .unwrap_err();
    assert!(error.to_string().contains("Final Cartridge III"), "{error}");
}
