use crate::board::tests::*;
use crate::board::*;

const ROW: u16 = 0xe810;
const COLUMNS: u16 = 0xe812;
const RETRACE_CONTROL: u16 = 0xe813;
const VIA_PORT_B: u16 = 0xe840;

/// With the ports and the CRTC set up for 400 lines of 50 cycles.
fn set_up(model: Model) -> Board {
    let mut board = board(model);
    pokes(
        &mut board,
        &[(ROW, 0x0f), (0xe811, 0x3c), (RETRACE_CONTROL, 0x3c)],
    );
    pokes(
        &mut board,
        &[
            (0xe822, 0xff),
            (0xe821, 0x3c),
            (0xe823, 0x3c),
            (0xe822, 0xff),
        ],
    );
    pokes(&mut board, &[(VIA_PORT_B, 0xff), (0xe842, 0x1e)]);
    for (register, value) in (0..).zip([49, 40, 41, 15, 39, 0, 25, 32, 0, 9]) {
        pokes(&mut board, &[(0xe880, register), (0xe881, value)]);
    }
    board.idle_until(100_000);
    board
}

#[test]
fn a_40_column_screen_appears_twice() {
    for (model, first) in [(Model::Pet4032, 2), (Model::Pet8032, 1)] {
        let mut board = board(model);
        pokes(&mut board, &[(0x8001, 1), (0x8401, 2), (0x8801, 3)]);
        let read = [0x8001, 0x8401, 0x8801].map(|address| board.load(address));
        assert_eq!(read, [first, 2, 0x88], "{model}");
    }
}

#[test]
fn empty_sockets_hide_the_array_beneath() {
    let mut board = board(Model::Pet4032);
    board.store(0xa123, 7);
    let read = [0x9000, 0xa123, 0xb000, 0xe7ff, 0xe80f, 0xe900, 0xf000].map(|address| {
        board.poke(address, 1);
        board.load(address)
    });
    assert_eq!(read, [0x90, 0xa1, ROM_BYTE, ROM_BYTE, 0xe8, 0xe9, ROM_BYTE]);
    assert_eq!(board.ram()[0xa123], 7);
}

#[test]
fn stop_is_in_the_last_row_of_both_keyboards() {
    for model in [Model::Pet4032, Model::Pet8032] {
        let mut board = set_up(model);
        board.press(Key::RunStop);
        let mut board = through_snapshot(&board);
        let columns = [8, 9, 15].map(|row| {
            board.poke(ROW, row);
            board.load(COLUMNS)
        });
        assert_eq!(columns, [0xff, 0xef, 0xff]);
    }
}

#[test]
fn the_retrace_makes_the_jiffies_while_the_via_is_silent() {
    let mut board = set_up(Model::Pet4032);
    assert_eq!(
        (board.peek(RETRACE_CONTROL), board.jiffy_timer()),
        (0xbc, None)
    );
    board.load(COLUMNS);
    board.poke(RETRACE_CONTROL, 0x3d);
    assert_eq!(jiffy_period(&mut board, COLUMNS), 20_000);
    assert_eq!(board.load(VIA_PORT_B) & 0x20, 0);
    pokes(&mut board, &[(0xe84e, 0xc0), (0xe845, 0xff)]);
    assert_eq!(board.jiffy_timer(), None);
}

#[test]
fn the_ieee_bus_gives_back_what_the_pet_drives() {
    const INPUTS: u8 = 0xc1;
    let mut board = set_up(Model::Pet4032);
    assert_eq!(board.load(VIA_PORT_B) & INPUTS, INPUTS);
    pokes(
        &mut board,
        &[(0xe811, 0x34), (0xe821, 0x34), (0xe823, 0x34)],
    );
    pokes(&mut board, &[(0xe822, 0x5a), (VIA_PORT_B, 0xf9)]);
    assert_eq!(board.load(VIA_PORT_B) & INPUTS, 0);
    assert_eq!(
        [
            board.load(ROW) & 0x40,
            board.load(0xe821),
            board.load(0xe820)
        ],
        [0, 0xb4, 0x5a]
    );
}
