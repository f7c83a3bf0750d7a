//! What is seen and heard of the VIC-20 and the PET. With Commodore's ROMs and font, the pictures of
//! these programs are those of VICE 3.10, but for the palette and the border's width.

use std::fs::File;
use std::io::BufReader;
use std::path::Path;

use breadbin::{Machine, Model, Program, Standard, Stop};

const RATE: u32 = 44_100;

fn running(model: Model, standard: Standard, listing: &str) -> Machine {
    let mut machine = Machine::of(model, standard);
    machine.start(&Program::from_listing_for(model, listing).unwrap());
    assert_eq!(machine.run_for(15_000_000), Stop::Limit);
    machine
}

fn assert_golden(model: Model, standard: Standard, name: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/frames")
        .join(name);
    let listing = std::fs::read_to_string(path.with_extension("bas")).unwrap();
    let mut machine = running(model, standard, &listing);
    let file = BufReader::new(File::open(path.with_extension("png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut golden = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut golden).unwrap();
    let mut resumed = Machine::from_snapshot(&machine.snapshot()).unwrap();
    assert!(machine.next_frame().pixels() == golden, "{name} differs");
    assert!(
        resumed.next_frame().pixels() == golden,
        "{name} differs after a snapshot"
    );
}

#[test]
fn each_picture_matches_its_golden_frame() {
    for (model, standard, name) in [
        (Model::Vic20, Standard::Ntsc, "vic20-text"),
        (Model::Vic20, Standard::Pal, "vic20-custom"),
        (Model::Pet4032, Standard::Pal, "pet4032-graphics"),
        (Model::Pet8032, Standard::Pal, "pet8032-inverted"),
    ] {
        assert_golden(model, standard, name);
    }
}

#[test]
fn each_machine_has_its_size_its_colours_and_its_shape_of_pixel() {
    for (model, standard, expected) in [
        (Model::C64, Standard::Pal, (384, 272, 16, 94)),
        (Model::Vic20, Standard::Pal, (464, 284, 16, 83)),
        (Model::Vic20, Standard::Ntsc, (416, 233, 16, 75)),
        (Model::Pet4032, Standard::Pal, (384, 272, 2, 94)),
        (Model::Pet8032, Standard::Pal, (704, 272, 2, 47)),
    ] {
        let machine = Machine::of(model, standard);
        let frame = machine.frame();
        let aspect = (frame.pixel_aspect() * 100.0).round() as u32;
        assert_eq!(
            (frame.width(), frame.height(), frame.palette().len(), aspect),
            expected
        );
    }
}

#[test]
fn a_write_to_the_screen_shows_only_below_the_beam() {
    for (model, last_cell) in [(Model::Vic20, 8185), (Model::Pet4032, 33767)] {
        let mut machine = running(model, Standard::Pal, "10 PRINT \"{CLR}\"\n20 GOTO 20");
        let first_cell = last_cell + 1 - u16::from(model.rows()) * u16::from(model.columns());
        for vic20_colour in [38400, 38905] {
            machine.poke(vic20_colour, 0);
        }
        let before = machine.next_frame().clone();
        machine.set_drawing(true);
        machine.run_for(machine.cycles_left_in_frame());
        machine.run_for(machine.cycles_left_in_frame() / 2);
        for cell in [first_cell, last_cell] {
            machine.poke(cell, 0xA0);
        }
        machine.run_for(machine.cycles_left_in_frame());
        let changed = |machine: &Machine| {
            let pairs = machine.frame().pixels().iter().zip(before.pixels());
            pairs.filter(|(now, before)| now != before).count()
        };
        let one_cell = changed(&machine);
        machine.run_for(machine.cycles_left_in_frame());
        assert!(
            one_cell >= 64 && changed(&machine) == 2 * one_cell,
            "{model}"
        );
    }
}

#[test]
fn looking_and_listening_change_nothing() {
    let listing = "10 POKE 36878,15:POKE 36876,200:POKE 59467,16:POKE 59466,15:POKE 59464,99
                   20 PRINT CHR$(14+128*(I AND 1));PEEK(38400);PEEK(59456);TI:I=I+1:GOTO 20";
    for model in [Model::Vic20, Model::Pet4032, Model::Pet8032] {
        let mut unseen = running(model, Standard::Pal, listing);
        let mut seen = Machine::from_snapshot(&unseen.snapshot()).unwrap();
        seen.set_drawing(true);
        seen.set_sample_rate(Some(RATE));
        for _ in 0..50 {
            seen.run_for(12_345);
            unseen.run_for(12_345);
            assert!(!seen.take_samples().is_empty());
        }
        assert_eq!(
            (seen.cycles(), seen.screen_text()),
            (unseen.cycles(), unseen.screen_text())
        );
    }
}

#[test]
fn notes_have_their_pitch() {
    for (model, pokes, hz) in [
        (Model::Vic20, "POKE 36878,15:POKE 36875,235", 433),
        (
            Model::Pet4032,
            "POKE 59467,16:POKE 59466,15:POKE 59464,140",
            440,
        ),
        (
            Model::Pet8032,
            "POKE 59467,16:POKE 59466,51:POKE 59464,140",
            880,
        ),
    ] {
        let mut machine = running(model, Standard::Pal, &format!("10 {pokes}\n20 GOTO 20"));
        machine.set_sample_rate(Some(RATE));
        let mut second = || {
            machine.run_for(machine.clock_hz().into());
            machine.take_samples()
        };
        second();
        let samples = second();
        let loud = samples.iter().filter(|sample| sample.abs() > 1000);
        let signs = Vec::from_iter(loud.map(|&sample| sample > 0));
        let rises = signs
            .windows(2)
            .filter(|pair| pair == &[false, true])
            .count();
        assert!(rises.abs_diff(hz) <= 1, "{model}: {rises} Hz");
        assert!(samples.len().abs_diff(RATE as usize) < 50);
    }
}
