//! What programs see of DOS.

use super::*;

#[test]
fn the_drive_starts_by_giving_its_version() {
    let mut drive = blank_disk();
    assert_eq!(drive.input(15), b"73,CBM DOS V2.6 1541,00,00\r");
    assert_eq!(drive.status(), OK);
    assert_eq!(drive.send("UJ"), "73,CBM DOS V2.6 1541,00,00");
    assert_eq!(drive.send("UI-"), OK);
    assert_eq!(drive.send("I0"), OK);
}

#[test]
fn files_of_every_length_around_a_block_come_back() {
    on_each_volume(|drive| {
        for len in [1, 253, 254, 255, 508, 509, 10_000] {
            let data: Vec<u8> = (0..len).map(|index| (index % 251) as u8).collect();
            assert_eq!(drive.save(&format!("0:F{len}"), &data), OK);
            assert_eq!(drive.load(&format!("F{len}")), data);
        }
    });
}

#[test]
fn a_name_in_use_needs_the_at_sign() {
    on_each_volume(|drive| {
        drive.save("NIM", b"old");
        assert_eq!(drive.save("NIM", b"new"), "63, FILE EXISTS,00,00");
        assert!(drive.take_notices()[0].contains("\"NIM\" was not saved"));
        assert_eq!(drive.load("NIM"), b"old");
        assert_eq!(drive.save("@0:NIM", b"new"), OK);
        assert_eq!(drive.save("@:OTHER", b"other"), OK);
        assert_eq!(drive.load("NIM"), b"new");
        assert_eq!(drive.names("$"), ["NIM", "OTHER"]);
    });
}

#[test]
fn bad_names_and_commands_get_their_errors() {
    on_each_volume(|drive| {
        drive.put(2, "DATA,S,W", b"x");
        for (name, status) in [
            ("NONE", "62, FILE NOT FOUND,00,00"),
            ("DATA", "64, FILE TYPE MISMATCH,00,00"),
            ("1:DATA", "74,DRIVE NOT READY,00,00"),
        ] {
            assert_eq!((drive.load(name), drive.status()), (vec![], status.into()));
        }
        assert_eq!(drive.save("A*", b"x"), "33,SYNTAX ERROR,00,00");
        assert_eq!(drive.save("0:", b"x"), "34,SYNTAX ERROR,00,00");
        assert_eq!(drive.send("X"), "31,SYNTAX ERROR,00,00");
        assert_eq!(drive.send(&"S".repeat(100)), "32,SYNTAX ERROR,00,00");
        assert_eq!(drive.send("S"), "34,SYNTAX ERROR,00,00");
    });
}

#[test]
fn a_star_loads_the_first_program() {
    on_each_volume(|drive| {
        drive.put(2, "A,S,W", b"data");
        drive.save("B", b"program");
        assert_eq!(drive.load("*"), b"program");
        assert_eq!(drive.load(":?"), b"program");
    });
}

#[test]
fn a_long_name_is_cut_to_sixteen_characters() {
    on_each_volume(|drive| {
        drive.save("ABCDEFGHIJKLMNOPQRS", b"x");
        assert_eq!(drive.names("$"), ["ABCDEFGHIJKLMNOP"]);
        assert_eq!(drive.load("ABCDEFGHIJKLMNOPQRS"), b"x");
    });
}

#[test]
fn the_directory_is_a_basic_program_with_lines_of_32_bytes() {
    let mut drive = blank_disk();
    drive.save("NIM", &[0; 3000]);
    drive.open(2, b"LOG,S,W");
    let expected = [
        &b"\x01\x04\x01\x01\0\0\x12\"TEST            \" ID 2A\0"[..],
        b"\x01\x01\x0c\0  \"NIM\"              PRG   \0",
        b"\x01\x01\0\0   \"LOG\"             *SEQ  \0",
        b"\x01\x01\x8c\x02BLOCKS FREE.             \0\0\0",
    ];
    assert_eq!(drive.load("$"), expected.concat());
}

#[test]
fn the_directory_takes_patterns_and_a_type() {
    on_each_volume(|drive| {
        drive.save("AA", b"x");
        drive.put(2, "AB,S,W", b"x");
        drive.save("C", b"x");
        assert_eq!(drive.names("$0"), ["AA", "AB", "C"]);
        assert_eq!(drive.names("$0:A*"), ["AA", "AB"]);
        assert_eq!(drive.names("$:?B,C"), ["AB", "C"]);
        assert_eq!(drive.names("$:*=P"), ["AA", "C"]);
    });
}

#[test]
fn on_a_data_channel_the_directory_is_raw_blocks() {
    on_each_volume(|drive| {
        drive.save("NIM", b"x");
        let raw = drive.get(2, "$");
        assert_eq!((raw.len(), raw[0], raw[254]), (508, b'A', 0x82));
        assert_eq!(&raw[257..261], b"NIM\xa0");
    });
}

#[test]
fn sequential_files_are_written_appended_to_and_read() {
    on_each_volume(|drive| {
        assert_eq!(drive.put(2, "0:LOG,SEQ,WRITE", b"one\r"), OK);
        assert_eq!(drive.put(3, "LOG,A", b"two\r"), OK);
        assert_eq!(drive.put(3, "NONE,A", b"two\r"), "62, FILE NOT FOUND,00,00");
        drive.open(4, b"LOG,S,R");
        assert_eq!(drive.input(4), b"one\rtwo\r");
        assert_eq!(drive.read(4), None);
        assert!(!drive.write(5, 0));
    });
}

#[test]
fn an_empty_file_gets_a_return() {
    let mut drive = blank_disk();
    drive.put(2, "EMPTY,W", b"");
    assert_eq!(drive.get(2, "EMPTY"), b"\r");
}

#[test]
fn closing_the_command_channel_closes_the_others() {
    let mut drive = blank_disk();
    drive.open(2, b"LOG,S,W");
    drive.print(2, b"x");
    assert_eq!(
        (drive.get(3, "LOG"), drive.status()),
        (vec![], "60, WRITE FILE OPEN,00,00".into())
    );
    drive.close(15);
    assert_eq!(drive.get(3, "LOG"), b"x");
}

#[test]
fn files_are_scratched_renamed_and_copied() {
    on_each_volume(|drive| {
        let free = drive.blocks_free();
        drive.save("A1", b"1");
        drive.save("A2", b"2");
        assert_eq!(drive.send("COPY0:B=0:A1,0:A2"), OK);
        assert_eq!(drive.send("R0:B=A1"), "63, FILE EXISTS,00,00");
        assert_eq!(drive.send("R0:C=NONE"), "62, FILE NOT FOUND,00,00");
        assert_eq!(drive.send("RENAME:C=B"), OK);
        assert_eq!(drive.load("C"), b"12");
        assert_eq!(drive.send("S0:A*,A1"), "01, FILES SCRATCHED,02,00");
        assert_eq!(drive.names("$"), ["C"]);
        assert_eq!(drive.send("SCRATCH:*"), "01, FILES SCRATCHED,01,00");
        assert_eq!((drive.send("V"), drive.blocks_free()), (OK.into(), free));
    });
}

#[test]
fn new_keeps_the_id_unless_it_is_given_one() {
    let mut drive = blank_disk();
    drive.save("NIM", b"x");
    assert_eq!(drive.send("N0:QUICK"), OK);
    assert_eq!(&drive.load("$")[8..31], b"QUICK           \" ID 2A");
    assert_eq!((drive.names("$").len(), drive.blocks_free()), (0, 664));
    assert_eq!(drive.send("N:TEST,ID"), OK);
    assert!(drive.bytes() == blank_image());
}

#[test]
fn records_are_read_and_written_in_any_order() {
    on_each_volume(|drive| {
        drive.open(2, b"PEOPLE,L,\x0a");
        assert_eq!(
            drive.send("P\x62\x2c\x01\x01"),
            "50, RECORD NOT PRESENT,00,00"
        );
        drive.print(2, b"LAST\r");
        assert_eq!(drive.send("P\x02\x02\0\x01"), OK);
        drive.print(2, b"SECOND\r");
        drive.print(2, b"THIRD IS TOO LONG\r");
        assert_eq!(drive.status(), "51,OVERFLOW IN RECORD,00,00");
        drive.close(2);

        drive.open(3, b"PEOPLE");
        let records = [drive.input(3), drive.input(3), drive.input(3)];
        assert_eq!(records, [&b"\xff"[..], b"SECOND\r", b"THIRD IS T"]);
        assert_eq!(drive.send("P\x03\x2c\x01\x03"), OK);
        assert_eq!(drive.input(3), b"ST\r");
        drive.send("P\x03\0\x02\x01");
        assert_eq!(
            (drive.input(3), drive.status()),
            (vec![13], "50, RECORD NOT PRESENT,00,00".into())
        );
        assert_eq!(drive.send("P\x04\x01\0\x01"), "70,NO CHANNEL,00,00");
    });
}

#[test]
fn a_record_length_may_look_like_punctuation() {
    on_each_volume(|drive| {
        for len in *b"\r,:=" {
            drive.open(2, &[format!("R{len},L,").as_bytes(), &[len]].concat());
            drive.close(2);
            let entry = drive
                .directory()
                .unwrap()
                .matching(&Name::from_host(&format!("R{len}")))[0]
                .clone();
            assert_eq!(Some(entry.kind), Kind::relative(len));
        }
    });
}

#[test]
fn position_without_an_offset_takes_the_return_for_thirteen() {
    let mut drive = blank_disk();
    drive.open(2, b"R,L,\x0a");
    assert_eq!(drive.send("P\x02\x01\0"), "51,OVERFLOW IN RECORD,00,00");
}

#[test]
fn a_relative_file_grows_until_the_disk_is_full() {
    let mut drive = blank_disk();
    drive.open(2, b"R,L,\x7f");
    for (record, status) in [(1317u16, "52, FILE TOO LARGE,00,00"), (1316, OK)] {
        drive.print(15, &[b"P\x02", &record.to_le_bytes()[..], b"\x01"].concat());
        drive.status();
        drive.print(2, b"X");
        assert_eq!(drive.status(), status);
    }
    drive.close(2);
    assert_eq!((drive.status(), drive.blocks_free()), (OK.into(), 0));
}

#[test]
fn blocks_are_read_and_written_through_a_buffer() {
    let mut drive = blank_disk();
    drive.open(5, b"#");
    assert_eq!(drive.send("U1: 5  0  18  0 "), OK);
    assert_eq!(drive.input(5).len(), 256);
    drive.send("B-P:5,144");
    assert!(drive.input(5).starts_with(b"TEST\xa0"));

    drive.send("BUFFER-POINTER 5 0");
    drive.print(5, b"WHOLE");
    assert_eq!(drive.send("UB:5,0,1,1"), OK);
    assert_eq!(&drive.bytes()[256..261], b"WHOLE");
    assert_eq!(
        drive.send("U1 5 0 36 0"),
        "66,ILLEGAL TRACK OR SECTOR,36,00"
    );
    assert_eq!(drive.send("U1 6 0 1 0"), "70,NO CHANNEL,00,00");
    assert_eq!(drive.send("U1 5"), "30,SYNTAX ERROR,00,00");
}

#[test]
fn block_write_keeps_a_count_in_the_first_byte() {
    let mut drive = blank_disk();
    drive.open(5, b"#");
    drive.print(5, b"COUNTED");
    drive.send("B-W 5 0 1 0");
    drive.send("B-R 5 0 1 0");
    assert_eq!((drive.bytes()[0], drive.input(5)), (7, b"COUNTED".to_vec()));
}

#[test]
fn block_allocate_names_the_next_free_block() {
    let mut drive = blank_disk();
    assert_eq!(drive.send("B-A:0,1,20"), OK);
    assert_eq!(drive.send("B-A:0,1,20"), "65,NO BLOCK,02,00");
    assert_eq!(drive.send("B-A:0,2,0"), OK);
    assert_eq!(
        (drive.send("B-F:0,2,0"), drive.blocks_free()),
        (OK.into(), 663)
    );
    assert_eq!((drive.send("V0"), drive.blocks_free()), (OK.into(), 664));
}

#[test]
fn memory_read_finds_the_blocks_free_and_leaves_the_rom_to_the_processor() {
    let mut drive = blank_disk();
    drive.print(15, b"M-R\xfa\x02\x03\r");
    assert_eq!(drive.input(15), [152, 0, 2, RETURN]);
    assert_eq!(drive.status(), OK);
    drive.print(15, b"M-R\xc6\xe5\r");
    let (address, count) = (0xe5c6, 1);
    assert_eq!(drive.take_request(), Some(Request::Read { address, count }));
}

#[test]
fn code_is_left_to_the_processor() {
    let mut drive = blank_disk();
    for (command, address) in [
        ("M-W\0\x05\x01\x60", None),
        ("M-E\0\x04", Some(0x400)),
        ("U4", Some(0x503)),
    ] {
        assert_eq!(drive.send(command), OK);
        assert_eq!(drive.take_request(), address.map(Request::Call));
    }
}

#[test]
fn a_snapshot_resumes_in_the_middle_of_a_file_and_names_no_path() {
    let (mut drive, path, _folder) = mounted_disk();
    drive.open(2, b"LOG,S,W");
    drive.print(2, b"before ");
    let snapshot = drive.stored();
    let finish = |mut drive: Drive| {
        drive.print(2, b"after");
        drive.close(2);
        assert_eq!(drive.get(2, "LOG"), b"before after");
        drive.take_notices()
    };

    let mut resumed = Drive::restored(snapshot, 8).unwrap();
    assert!(finish(resumed.clone())[0].contains("will not be kept"));
    assert!(std::fs::read(&path).unwrap() == blank_image());
    resumed.reattach(Drive::mount(&path).unwrap());
    assert!(finish(resumed).is_empty());
    assert_eq!(Drive::mount(&path).unwrap().names("$"), ["LOG"]);
}
