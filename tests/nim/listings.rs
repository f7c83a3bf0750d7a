//! The BASIC programs as a magazine's readers would meet them.

use breadbin::{Machine, Model, Program, Standard, Stop};

const MATCHSTICKS: &str = include_str!("../../programs/matchstick-nim.bas");
#[rustfmt::skip]
const LISTINGS: [(&str, &str, Model); 5] = [
    ("programs/nim.bas", include_str!("../../programs/nim.bas"), Model::C64),
    ("programs/android-nim.bas", include_str!("../../programs/android-nim.bas"), Model::C64),
    ("programs/matchstick-nim.bas", MATCHSTICKS, Model::Vic20),
    ("programs/matchstick-nim.bas", MATCHSTICKS, Model::Pet4032),
    ("programs/matchstick-nim.bas", MATCHSTICKS, Model::Pet8032),
];

#[test]
fn every_line_can_be_typed_at_the_prompt() {
    for (path, listing, model) in LISTINGS {
        let mut typed = Machine::of(model, Standard::Pal);
        for line in listing.lines() {
            let (_checksum, keys) = line.split_once(' ').unwrap();
            typed.type_keys(&format!("{keys}\n")).unwrap();
            assert_eq!(typed.run(10_000_000), Stop::Ready, "{path}: {line}");
        }
        let mut loaded = Machine::of(model, Standard::Pal);
        loaded.start(&Program::from_listing(listing).unwrap());
        assert_eq!(
            typed.basic_program(),
            loaded.basic_program(),
            "{path} differs when typed into a {model}"
        );
    }
}

#[cfg(feature = "cli")]
#[test]
fn every_line_matches_its_checksum() {
    for (path, listing, _) in LISTINGS {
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
