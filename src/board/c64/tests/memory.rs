//! Banking, the port, and the ways in which native code reaches memory.

use super::*;

#[test]
fn the_port_selects_roms_and_chips_and_writes_fall_through_to_ram() {
    const RAM: u8 = 0x11;
    const BORDER: u8 = 0xf0;
    let expected = [
        [RAM, RAM, RAM],
        [RAM, CHARACTER_BYTE, RAM],
        [RAM, CHARACTER_BYTE, KERNAL_BYTE],
        [BASIC_BYTE, CHARACTER_BYTE, KERNAL_BYTE],
        [RAM, RAM, RAM],
        [RAM, BORDER, RAM],
        [RAM, BORDER, KERNAL_BYTE],
        [BASIC_BYTE, BORDER, KERNAL_BYTE],
    ];
    let addresses = [0xa000, 0xd020, 0xffff];
    let mut board = board(Standard::Pal);
    board.poke(PORT_DATA, 3);
    pokes(&mut board, &addresses.map(|address| (address, RAM)));
    for (levels, expected) in (0..).zip(expected) {
        board.poke(PORT_DATA, levels);
        assert_eq!(addresses.map(|address| board.load(address)), expected);
        assert_eq!(addresses.map(|address| board.peek(address)), expected);
        assert_eq!(
            addresses.map(|at| board.is_ram(at)),
            expected.map(|byte| byte == RAM)
        );
    }
}

#[test]
fn the_ports_unconnected_bits_keep_their_charge_for_a_third_of_a_second() {
    let mut board = board(Standard::Pal);
    pokes(
        &mut board,
        &[
            (PORT_DIRECTION, 0xef),
            (PORT_DATA, 0xf7),
            (PORT_DIRECTION, 0x2f),
        ],
    );
    board.spend(u64::MAX, 300_000, true);
    assert_eq!(board.load(PORT_DATA), 0xf7);
    board.spend(u64::MAX, 400_000, true);
    assert_eq!(board.load(PORT_DATA), 0x37);
}

#[test]
fn lines_that_nothing_drives_carry_what_the_vic_just_read() {
    let mut board = board(Standard::Pal);
    pokes(&mut board, &[(0x3fff, 0xa7), (COLOURS, 0x35)]);
    board.spend(30, Cycle::MAX, true);
    assert_eq!(
        [0xde00, COLOURS].map(|address| board.load(address)),
        [0xa7, 0xa5]
    );
}

#[test]
fn a_watched_byte_reports_its_first_change_by_any_route() {
    let mut board = board(Standard::Pal);
    board.fill(0x0800, 0x10, 0);
    (0x0801..=0x0806).for_each(|address| board.watch(address));
    pokes(&mut board, &[(0x0800, 1), (0x0806, 0)]);
    assert!(!board.has_watched_writes());

    pokes(&mut board, &[(0x0801, 1), (0x0801, 2)]);
    board.store(0x0802, 1);
    board.store_slice(0x0803, &[1]);
    board.fill(0x0804, 1, 1);
    board.copy_within(0x0804, 0x0805, 1);
    assert!(board.take_watched_writes().eq(0x0801..=0x0805));

    board.clear_watches();
    board.poke(0x0806, 1);
    assert!(!board.has_watched_writes());
}

#[test]
fn blocks_wrap_at_the_end_of_their_memory() {
    let mut board = board(Standard::Pal);
    board.store_slice(0xfffe, &[1, 2, 3, 4]);
    board.copy_within(0xfffe, 0xffff, 4);
    assert_eq!(board.ram()[..3], [2, 3, 4]);

    board.fill_colours(1023, 2, 0x17);
    board.copy_colours(1023, 5, 3);
    assert_eq!([5, 6, 7].map(|cell| board.colour(cell)), [7, 7, 0]);
}

#[test]
fn a_write_to_the_port_leaves_the_vic_s_last_byte_in_the_ram_below() {
    let mut board = board(Standard::Pal);
    pokes(&mut board, &[(0xd018, 0x04), (0x3fff, 0xa5)]);
    board.spend(u64::MAX, 10 * 63 + 30, true);
    board.poke(PORT_DATA, 0x35);
    assert_eq!((board.ram()[1], board.load(PORT_DATA)), (0xa5, 0x35));
}

#[test]
fn the_ram_wakes_up_in_stripes_with_strays_at_the_edges_of_each_block() {
    let board = board(Standard::Pal);
    for block in board.ram().chunks(0x1000).skip(1) {
        assert_eq!(block[..3], [0xff, 0x00, 0x00]);
        assert_eq!(block[0x3f..=0x40], [0x00, 0xff]);
        assert_eq!(block[0x7f..=0x80], [0xff, 0x00]);
        assert_eq!(block[0xffd..], [0xff, 0xff, 0x00]);
    }
}
