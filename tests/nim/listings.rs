//! The two BASIC programs as a magazine's readers would meet them.

use breadbin::{Machine, Program, Stop};

const LISTINGS: [(&str, &str); 2] = [
    ("programs/nim.bas", include_str!("../../programs/nim.bas")),
    (
        "programs/android-nim.bas",
        include_str!("../../programs/android-nim.bas"),
    ),
];

#[test]
fn every_line_can_be_typed_at_the_prompt() {
    for (path, listing) in LISTINGS {
        let mut typed = Machine::new();
        for line in listing.lines() {
            let (_checksum, keys) = line.split_once(' ').unwrap();
            typed.type_keys(&format!("{keys}\n")).unwrap();
            assert_eq!(typed.run(10_000_000), Stop::Ready, "{path}: {line}");
        }
        let mut loaded = Machine::new();
        loaded.start(&Program::from_listing(listing).unwrap());
        assert!(
            typed.basic_program() == loaded.basic_program(),
            "{path} differs when typed"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn every_line_matches_its_checksum() {
    for (path, listing) in LISTINGS {
        let check = assert_cmd::cargo::cargo_bin_cmd!("breadbin")
            .args(["check", "--json", path])
            .assert();
        let report: serde_json::Value =
            serde_json::from_slice(&check.success().get_output().stdout).unwrap();
        let lines = report["lines"].as_array().unwrap();
        assert_eq!(lines.len(), listing.lines().count());
        assert!(
            lines.iter().all(|line| line["status"] == "ok"),
            "{path}: {report}"
        );
    }
}
