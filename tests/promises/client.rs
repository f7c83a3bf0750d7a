//! A program written against release bafd6ef of the library. It must go on compiling and passing.

use breadbin::*;

#[test]
fn the_released_library_holds() -> Result<(), Error> {
    let mut machine: Machine = Machine::with(Standard::Ntsc, None::<Roms>);
    assert!(machine.standard() == Standard::Ntsc && Standard::Pal.clock_hz() == 985_248);
    assert!(
        Roms::open("absent").is_err()
            && Program::open("absent").is_err()
            && machine.mount("absent").is_err()
    );

    machine = Machine::default();
    machine.start(&Program::from_listing(
        "10 INPUT N\n20 S=N*N:A$=\"X\"\n30 PRINT S:X=1/0",
    )?);
    machine.start_profile();
    machine.set_idle(1.0);
    assert_eq!(machine.run(1_000_000), Stop::Waiting);
    let snapshot: Vec<u8> = machine.snapshot();
    machine.type_keys("1")?;
    machine.type_petscii(b"2\r");
    assert_eq!(machine.keys_left(), 3);
    machine.set_line_breakpoint(30, true);
    assert_eq!(machine.run(1_000_000), Stop::Statement { line: 30 });
    machine.set_line_breakpoint(30, false);
    machine.set_statement_stops(false);
    assert_eq!(machine.run(1_000_000), Stop::Ready);
    assert_eq!(machine.variable("S"), Some(Value::Number(144.0)));
    let variables: Vec<(String, Value)> = machine.variables();
    let error: Option<&BasicError> = machine.error();
    let profile: Profile = machine.profile().unwrap();
    let share: fn(&Profile, Cost) -> f64 = Profile::share;
    let _ = (
        profile,
        share,
        machine.current_line(),
        machine.jiffies(),
        machine.cycles_left_in_frame(),
    );
    assert!(variables.len() >= 3 && error.is_some_and(|error| error.line == Some(30)));
    assert_eq!(
        (
            machine.screen_codes().len(),
            machine.colours().len(),
            machine.screen_rows().len()
        ),
        (1000, 1000, 25)
    );
    assert!(
        machine.screen_text().contains("144")
            && machine.transcript().contains("144")
            && !machine.printed().is_empty()
    );
    let saved: Vec<u8> = machine.basic_program();
    machine.start(&Program::from_prg(&saved)?);

    machine = Machine::from_snapshot(&snapshot)?;
    let keys: [Key; 64] = Key::ALL;
    machine.press(keys[10]);
    machine.release(keys[10]);
    machine.set_restore(false);
    machine.set_jiffies(0);
    for port in [ControlPort::One, ControlPort::Two] {
        let fire = match port {
            ControlPort::One => false,
            ControlPort::Two => true,
        };
        machine.set_joystick(
            port,
            Joystick {
                up: false,
                down: false,
                left: false,
                right: false,
                fire,
            },
        );
    }
    machine.set_sample_rate(Some(44_100));
    machine.set_drawing(true);
    let frame: &Frame = machine.next_frame();
    let palette: [[u8; 3]; 16] = PALETTE;
    assert_eq!(
        (frame.width(), frame.height(), frame.pixels().len()),
        (384, 272, 384 * 272)
    );
    assert!(frame.to_png().starts_with(b"\x89PNG") && palette[0] == [0, 0, 0]);
    let samples: Vec<i16> = machine.take_samples();
    assert!(!samples.is_empty() && machine.frame().width() == 384);

    machine.reset();
    machine.unmount();
    machine.start(&Program::from_assembly(
        " *=$c000\n lda #7\n sta $02\n nop\n sta $d7ff",
    )?);
    machine.set_debug_cart(true);
    machine.set_breakpoint(0xC002, true);
    assert_eq!(machine.run_for(100_000), Stop::Breakpoint(0xC002));
    let Registers {
        a,
        x,
        y,
        s,
        pc,
        status,
    } = machine.registers();
    machine.set_registers(Registers {
        a: a + 1,
        x,
        y,
        s,
        pc,
        status,
    });
    machine.set_watchpoints(&[Watchpoint {
        range: 2..=2,
        load: false,
        store: true,
    }]);
    assert_eq!(
        machine.step(),
        Stop::Watchpoint {
            address: 2,
            write: true
        }
    );
    machine.poke(3, machine.peek(2));
    assert_eq!(machine.run(100_000), Stop::DebugExit(8));
    let notices: Vec<String> = machine.take_notices();
    let cycles: u64 = machine.cycles();
    assert!(notices.is_empty() && cycles > 0 && machine.peek(3) == 8);
    Ok(())
}
