//! Two runs on one medium, and a run that goes on from another's snapshot.

use super::*;

/// Runs a test with two drives on one disk, and on one folder.
fn on_each_shared_volume(test: impl Fn(&mut Drive, &mut Drive)) {
    on_each_volume(|drive| test(&mut Drive::mount(drive.path().unwrap()).unwrap(), drive));
}

fn begin(drive: &mut Drive, name: &str, data: &[u8]) {
    drive.open(2, &petscii(name));
    drive.print(2, data);
}

/// What `--save-state` leaves, mounted again.
fn through_snapshot(drive: &mut Drive) -> Drive {
    let mut resumed = Drive::restored(drive.stored(), 8).unwrap();
    drive.close_all();
    resumed.reattach(Drive::mount(drive.path().unwrap()).unwrap());
    resumed
}

#[test]
fn both_append_even_the_same_record() {
    on_each_shared_volume(|first, second| {
        first.put(2, "LOG,S,W", b"0");
        begin(first, "LOG,A", b"1");
        assert_eq!(second.put(2, "LOG,A", b"1"), OK);
        first.close(2);
        assert_eq!(
            (first.status(), first.get(2, "LOG")),
            (OK.into(), b"011".into())
        );
    });
}

#[test]
fn both_write_records() {
    on_each_shared_volume(|first, second| {
        begin(first, "R,L,\x04", b"ONE");
        second.open(2, b"R");
        second.send("P\x02\x64\0\x01");
        second.print(2, b"FAR");
        second.close(2);
        first.close(2);
        first.open(2, b"R");
        assert_eq!(first.input(2), b"ONE");
        assert_eq!(first.send("P\x02\x64\0\x01"), OK);
        assert_eq!(first.input(2), b"FAR");
    });
}

#[test]
fn the_second_to_create_a_file_gets_another_name_and_is_told() {
    on_each_shared_volume(|first, second| {
        begin(first, "NEW,S,W", b"late");
        second.put(2, "NEW,S,W", b"early");
        first.close(2);
        assert_eq!(first.status(), "63, FILE EXISTS,00,00");
        assert!(first.take_notices()[0].contains("stored as \"NEW.1\""));
        assert_eq!(
            ["NEW", "NEW.1"].map(|name| first.get(2, name)),
            [&b"early"[..], b"late"]
        );
    });
}

#[test]
fn a_resumed_file_is_whole_however_it_was_opened() {
    let cases = [
        ("NEW,S,W", "", "b"),
        ("NEW,S,W", "a", "ab"),
        ("OLD,A", "a", "0ab"),
        ("@:OLD,S,W", "a", "ab"),
    ];
    for (opening, before, whole) in cases {
        on_each_volume(|drive| {
            drive.put(2, "OLD,S,W", b"0");
            begin(drive, opening, before.as_bytes());
            let mut resumed = through_snapshot(drive);
            resumed.print(2, b"b");
            resumed.close(2);
            assert_eq!(resumed.status(), OK);
            let name = if opening.contains("NEW") {
                "NEW"
            } else {
                "OLD"
            };
            assert_eq!(resumed.get(2, name), whole.as_bytes(), "{opening}");
        });
    }
}

#[test]
fn a_resumed_file_spares_one_that_has_gone_another_way() {
    on_each_volume(|drive| {
        begin(drive, "LOG,S,W", b"a");
        let mut resumed = through_snapshot(drive);
        drive.put(2, "LOG,A", b"x");
        resumed.print(2, b"b");
        resumed.close(2);
        assert_eq!(
            ["LOG", "LOG.1"].map(|name| drive.get(2, name)),
            [b"ax", b"ab"]
        );
    });
}
