//! The keyboard, the interrupt lines, and the CPU on the board.

use super::*;
use crate::cpu::Bus;

/// Port B, while port A drives `lines`.
fn scan(board: &mut Board, lines: u8) -> u8 {
    pokes(board, &[(0xdc02, 0xff), (0xdc03, 0x00), (0xdc00, lines)]);
    board.load(0xdc01)
}

#[test]
fn a_key_joins_its_two_lines_in_both_directions() {
    let mut board = board(Standard::Pal);
    board.press(Key::Space);
    assert_eq!(
        [0x7f, 0xbf].map(|lines| scan(&mut board, lines)),
        [0xef, 0xff]
    );
    pokes(
        &mut board,
        &[(0xdc02, 0x00), (0xdc03, 0xff), (0xdc01, 0xef)],
    );
    assert_eq!(board.load(0xdc00), 0x7f);
}

#[test]
fn three_keys_at_the_corners_of_a_rectangle_make_a_ghost_at_the_fourth() {
    let mut board = board(Standard::Pal);
    [Key::W, Key::A, Key::R]
        .into_iter()
        .for_each(|key| board.press(key));
    assert_eq!(scan(&mut board, !0x04), !0x06);
}

#[test]
fn joysticks_pull_their_ports_low_and_fire_in_port_one_is_the_light_pen() {
    let mut board = board(Standard::Pal);
    let pushed = |up, fire| Joystick {
        up,
        fire,
        ..Joystick::default()
    };
    board.spend(u64::MAX, 100 * 63 + 9, true);
    board.set_joystick(ControlPort::Two, pushed(true, false));
    board.set_joystick(ControlPort::One, pushed(false, true));
    board.spend(9, Cycle::MAX, true);
    assert_eq!(
        [0xdc00, 0xdc01, 0xd014].map(|at| board.load(at)),
        [0xfe, 0xef, 100]
    );
    board.release_all();
    assert!(!board.any_input_held());
}

#[test]
fn the_serial_bus_reads_back_what_this_machine_does_to_it() {
    let mut board = board(Standard::Pal);
    pokes(&mut board, &[(0xdd02, 0x3f), (0xdd00, 0x17)]);
    assert_eq!(board.load(0xdd00), 0x97);
}

#[test]
fn restore_interrupts_once_for_each_press() {
    let mut board = board(Standard::Pal);
    for (held, interrupts) in [(true, true), (true, false), (false, false), (true, true)] {
        board.restore(held);
        board.spend(9, Cycle::MAX, true);
        assert_eq!(board.interrupt_due(true), interrupts);
        board.acknowledge_nmi();
    }
}

#[test]
fn spending_stops_when_the_jiffy_timer_said_it_would() {
    let mut board = board(Standard::Pal);
    pokes(
        &mut board,
        &[
            (0xdc04, 0x25),
            (0xdc05, 0x40),
            (0xdc0d, 0x81),
            (0xdc0e, 0x11),
        ],
    );
    board.spend(100, Cycle::MAX, false);
    let (first, period) = board.jiffy_timer().unwrap();
    assert_eq!(period, 0x4026);
    for jiffy in 0..3 {
        board.spend(u64::MAX, Cycle::MAX, false);
        assert_eq!(board.now(), first + jiffy * period);
        assert_eq!(board.spend(1, Cycle::MAX, false), 0);
        assert_eq!(board.spend(1, Cycle::MAX, true), 1);
        board.load(0xdc0d);
    }
    board.poke(0xd01a, 0x01);
    assert_eq!(board.jiffy_timer(), None);
}

#[test]
fn a_raster_interrupt_comes_on_its_line_in_every_frame() {
    let mut system = system(
        "   lda #200 : sta $d012 : lda #1 : sta $d019 : sta $d01a : cli
        wait: jmp wait
        irq: lda $d012 : sta $10 : inc $11 : asl $d019 : rti
        * = $fffe
            .word irq",
    );
    assert_eq!(
        system.run_until(5 * Standard::Pal.cycles_per_frame()),
        Stop::Deadline
    );
    assert_eq!(system.board.ram()[0x10..0x12], [200, 5]);
}

#[test]
fn a_breakpoint_stops_before_its_instruction_each_time_round() {
    let mut system = system("loop: inx : jmp loop");
    system.set_breakpoint(START, true);
    for round in 0..3 {
        assert_eq!(system.run_until(1000), Stop::Breakpoint);
        assert_eq!((system.cpu.pc, system.cpu.x), (START, round));
    }
}

#[test]
fn watchpoints_the_debug_cartridge_and_jam_each_stop_the_run() {
    let mut system = system(" sta $1234 : lda $1233 : lda $1234 : lda #7 : sta $d7ff : jam");
    system.board.set_debug_cart(true);
    system.set_watchpoints(&[Watchpoint {
        range: 0x1234..=0x1234,
        load: true,
        store: true,
    }]);
    let hit = |write| Stop::Watchpoint {
        address: 0x1234,
        write,
    };
    for (stop, offset) in [
        (hit(true), 3),
        (hit(false), 9),
        (Stop::DebugExit(7), 14),
        (Stop::Jam, 14),
    ] {
        assert_eq!(
            (system.run_until(1000), system.cpu.pc),
            (stop, START + offset)
        );
    }
}

#[test]
fn an_irq_that_a_read_modify_write_acknowledges_is_still_taken() {
    const LINE: u8 = 20;
    for early in 0..8 {
        let mut system = system("asl $d019 : jmp *\nirq jam\n* = $fffe\n.word irq");
        pokes(&mut system.board, &[(0xd012, LINE)]);
        system.board.spend(u64::MAX, 100, true);
        pokes(&mut system.board, &[(0xd019, 1), (0xd01a, 1)]);
        let line_start = Cycle::from(LINE) * 63;
        system.board.spend(u64::MAX, line_start - early, true);
        system.cpu.set_status(0);
        assert_eq!(system.run_until(line_start + 30), Stop::Jam, "{early}");
    }
}
