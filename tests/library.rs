//! The library on bytes, and its errors.

use breadbin::{ErrorKind, Machine, Model, Program, Roms, Standard, Stop, Value};

const DISK_LEN: usize = 174_848;

fn screen_after(program: &Program) -> String {
    let mut machine = Machine::new();
    machine.start(program);
    assert_eq!(machine.run(10_000_000), Stop::Ready);
    machine.screen_text()
}

#[test]
fn bytes_are_read_by_their_contents_and_then_by_their_name() {
    let listing = b"10 PRINT 6*7\n";
    let mut machine = Machine::new();
    machine.start(&Program::from_bytes(listing, "").unwrap());
    let prg = machine.basic_program();
    let source = b" *=$c000\n lda #0\n ldx #42\n jmp $bdcd";
    for (bytes, name) in [(&listing[..], "a.prg"), (&prg, "a.txt"), (source, "a.s")] {
        let screen = screen_after(&Program::from_bytes(bytes, name).unwrap());
        assert!(screen.contains("42"), "{name}: {screen}");
    }
}

#[test]
fn a_disk_goes_in_and_comes_out_as_bytes() {
    let mut machine = Machine::new();
    assert_eq!(machine.disk_image(), None);
    machine.insert_disk(&vec![0; DISK_LEN]).unwrap();
    let keys = "OPEN 1,8,15,\"N:NEW,01\"\n10 PRINT 6*7\nSAVE \"P\",8\n";
    machine.type_keys(keys).unwrap();
    assert_eq!(machine.run(10_000_000), Stop::Ready);
    assert_eq!(machine.take_notices(), [""; 0]);
    let saved = Program::from_bytes(machine.disk_image().unwrap(), "").unwrap();
    assert!(screen_after(&saved).starts_with(" 42"));
}

#[test]
fn roms_go_in_and_come_out_as_bytes() {
    let roms = Roms::from_bytes(&[1; 0x2000], &[2; 0x2000], &[3; 0x1000]).unwrap();
    let images = [roms.basic(), roms.kernal(), roms.chargen()];
    assert_eq!(
        images.map(|image| (image[0], image.len())),
        [(1, 0x2000), (2, 0x2000), (3, 0x1000)]
    );
    let machine = Machine::with(Default::default(), Some(roms));
    assert_eq!(
        [0xa000, 0xe000].map(|address| machine.peek(address)),
        [1, 2]
    );
}

#[test]
fn errors_are_told_apart_by_kind() {
    use ErrorKind::*;
    let of = |bytes: &[u8], name| Program::from_bytes(bytes, name).unwrap_err();
    let mut machine = Machine::new();
    let errors = [
        (Program::open("absent").unwrap_err(), NotFound),
        (Roms::open("src").unwrap_err(), NotFound),
        (of(b"Dear reader,", ""), NotFound),
        (of(&vec![0; DISK_LEN], ""), NotFound),
        (Program::open("src").unwrap_err(), Io),
        (of(&vec![b'A'; 17 << 20], ""), TooLarge),
        (
            of(&[b"C128 CARTRIDGE  ", &[0; 48][..]].concat(), ""),
            Unsupported,
        ),
        (of(b"C64 CARTRIDGE   \0", ""), Damaged),
        (of(b"<html>", "a.prg"), Unsupported),
        (of(&machine.snapshot(), ""), Unsupported),
        (machine.insert_disk(&[0]).unwrap_err(), Unsupported),
        (of(&vec![0; DISK_LEN - 1], "a.d64"), Damaged),
        (of(&[1, 8, 20, 8, 10, 0, 0x99], ""), Damaged),
        (Roms::from_bytes(&[], &[], &[]).unwrap_err(), Damaged),
        (Roms::from_font(&[]).unwrap_err(), Damaged),
        (
            Machine::from_snapshot(&machine.snapshot()[..99]).unwrap_err(),
            Damaged,
        ),
        (of(b" lda #", "a.s"), Syntax),
        (machine.type_keys("{NOTHING}").unwrap_err(), Syntax),
    ];
    for (error, kind) in errors {
        assert_eq!(error.kind(), kind, "{error}");
    }
}

#[test]
fn a_font_alone_outlasts_a_reset_and_a_snapshot() {
    let roms = Roms::from_font(&[0x5a; 0x1000]).unwrap();
    assert_eq!((roms.basic(), roms.kernal()), (&[][..], &[][..]));
    let source =
        " *=$c000\n sei\n lda #$33\n sta 1\n ldx $d123\n lda #$37\n sta 1\n lda #0\n jmp $bdcd";
    let program = Program::from_assembly(source).unwrap();
    let mut machine = Machine::with(Default::default(), Some(roms));
    machine.start(&program);
    let mut machine = Machine::from_snapshot(&machine.snapshot()).unwrap();
    for _ in 0..2 {
        assert_eq!(machine.run(1_000_000), Stop::Ready);
        assert_eq!(machine.screen_rows()[0], "90");
        machine.start(&program);
    }
}

#[test]
fn one_program_starts_on_every_machine() {
    let program = Program::from_listing("10 A$=\"X\":B=6*7:INPUT C").unwrap();
    for &model in Model::ALL {
        let mut machine = Machine::of(model, Standard::Pal);
        for _ in 0..2 {
            machine.start(&program);
            assert_eq!(
                (machine.run(1_000_000), machine.current_line()),
                (Stop::Waiting, Some(10))
            );
        }
        let machine = Machine::from_snapshot(&machine.snapshot()).unwrap();
        assert_eq!(machine.model(), model);
        assert_eq!(machine.variable("B"), Some(Value::Number(42.0)));
        assert_eq!(
            machine.basic_program()[..2],
            model.program_start().to_le_bytes()
        );
    }
}

#[test]
fn a_program_knows_its_machine_and_is_not_started_where_it_does_not_fit() {
    let remarks: String = (2..200)
        .map(|line| format!("{line} REM TWENTY BYTES LONG\n"))
        .collect();
    let listing = format!("1 POKE 36879,8\n{remarks}");
    let program = Program::from_listing(&listing).unwrap();
    assert_eq!(program.likely_model(), Model::Vic20Plus3k);
    let refusal = Program::from_listing_for(Model::Vic20, &listing).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::TooLarge);
    let mut machine = Machine::of(Model::Vic20, Standard::Ntsc);
    machine.start(&program);
    assert_eq!(machine.take_notices(), [refusal.to_string()]);
    assert_eq!(machine.basic_program().len(), 4);
}

#[test]
fn a_pets_images_come_in_fours_and_are_kept_in_a_snapshot() {
    let (basic, font, editor) = ([1; 0x3000], [3; 0x800], [4; 0x800]);
    // A jump to itself at $F000, where every vector leads.
    let kernal = [
        &[0x4c][..],
        &[0x00, 0xf0],
        &[0],
        &[0x00, 0xf0].repeat(0x7fe),
    ]
    .concat();
    let images = [&basic[..], &kernal, &font, &editor];
    assert!(Roms::from_images(Model::Pet4032, &images[..3]).is_err());
    let roms = Roms::from_images(Model::Pet4032, &images).unwrap();
    assert_eq!([roms.basic(), roms.kernal(), roms.chargen()], images[..3]);
    let machine =
        Machine::from_snapshot(&Machine::with(Standard::Pal, Some(roms)).snapshot()).unwrap();
    assert_eq!(
        [0xb000, 0xdfff, 0xe000, 0xf000].map(|at| machine.peek(at)),
        [1, 1, 4, 0x4c]
    );
}
