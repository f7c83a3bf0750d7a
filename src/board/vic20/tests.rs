use crate::board::tests::*;
use crate::board::*;

const VIA1_PORT_A: u16 = 0x9111;
const VIA1_ENABLE: u16 = 0x911e;
const ROWS: u16 = 0x9120;
const COLUMNS: u16 = 0x9121;
const ROWS_DIRECTION: u16 = 0x9122;

#[test]
fn each_expansion_fills_its_own_blocks() {
    for (model, blocks) in [
        (Model::Vic20, [false; 4]),
        (Model::Vic20Plus3k, [true, false, false, false]),
        (Model::Vic20Plus8k, [false, true, false, false]),
        (Model::Vic20Plus16k, [false, true, true, false]),
        (Model::Vic20Plus24k, [false, true, true, true]),
    ] {
        let mut board = board(model);
        let keeps = [0x0400, 0x3fff, 0x4000, 0x7fff].map(|address| {
            board.poke(address, 0x5a);
            assert_eq!(board.is_ram(address), board.load(address) == 0x5a);
            board.is_ram(address)
        });
        assert_eq!(keeps, blocks, "{model}");
    }
}

#[test]
fn roms_and_open_space_take_no_writes() {
    let mut board = board(Model::Vic20);
    let before = *board.ram();
    let read = [0x2345, 0x8000, 0xa000, 0xc000, 0xffff].map(|address| {
        board.poke(address, 1);
        board.load(address)
    });
    assert_eq!(read, [0x23, CHARACTER_BYTE, 0xa0, ROM_BYTE, ROM_BYTE]);
    assert!(*board.ram() == before);
}

#[test]
fn colour_ram_has_four_bits() {
    let mut board = board(Model::Vic20);
    board.poke(0x9601, 0xf6);
    assert_eq!((board.colour(0x201), board.load(0x9601) & 0x0f), (6, 6));
}

#[test]
fn one_address_can_reach_both_vias() {
    let mut board = board(Model::Vic20);
    pokes(&mut board, &[(0x9332, 0x0f), (0x9122, 0x3c)]);
    assert_eq!(
        [0x9112, 0x9222, 0x9132].map(|at| board.load(at)),
        [0x0f, 0x3c, 0x0c]
    );
}

#[test]
fn a_key_joins_its_row_and_its_column() {
    let mut board = board(Model::Vic20);
    pokes(&mut board, &[(ROWS_DIRECTION, 0xff), (ROWS, 0xf7)]);
    board.press(Key::A);
    assert_eq!(board.load(COLUMNS), 0xff);
    board.press(Key::RunStop);
    assert_eq!(board.load(COLUMNS), 0xfe);
}

#[test]
fn either_port_is_the_joystick() {
    for port in [ControlPort::One, ControlPort::Two] {
        let mut board = board(Model::Vic20);
        let joystick = Joystick {
            up: true,
            right: true,
            fire: true,
            ..Joystick::default()
        };
        board.set_joystick(port, joystick);
        assert_eq!(
            [board.load(VIA1_PORT_A) & 0x3c, board.load(ROWS)],
            [0x18, 0x7f]
        );
    }
}

#[test]
fn the_serial_lines_come_back_inverted() {
    let mut board = board(Model::Vic20);
    let lines = [0xcc, 0xce, 0xec].map(|control| {
        board.poke(0x912c, control);
        board.load(VIA1_PORT_A) & 0x03
    });
    assert_eq!(lines, [0x03, 0x02, 0x01]);
}

#[test]
fn restore_interrupts_only_through_via_1() {
    let mut board = board(Model::Vic20);
    let interrupts = [0x02, 0x82].map(|enable| {
        board.load(VIA1_PORT_A);
        board.poke(VIA1_ENABLE, enable);
        board.restore(true);
        board.release_all();
        board.idle_until(board.now() + 2);
        board.interrupt_due(true)
    });
    assert_eq!(interrupts, [false, true]);
}

#[test]
fn via_2_makes_the_jiffies_while_via_1_is_silent() {
    let mut board = board(Model::Vic20);
    pokes(
        &mut board,
        &[
            (0x912b, 0x40),
            (0x912e, 0xc0),
            (0x9124, 0x26),
            (0x9125, 0x48),
        ],
    );
    assert_eq!(jiffy_period(&mut board, 0x9124), 0x4828);
    pokes(&mut board, &[(VIA1_ENABLE, 0xa0), (0x9119, 0xff)]);
    assert_eq!(board.jiffy_timer(), None);
}
