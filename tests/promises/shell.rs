//! Runs the cases in `cases/*.toml`. Each is a shell script, with `files` to start from. Its output,
//! both streams together, must match every expression in `want` and none in `never`.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs};

use regex::bytes::RegexBuilder;
use serde::Deserialize;

/// Only so that a hang fails its case.
const SECONDS: &str = "120";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    #[serde(default)]
    files: BTreeMap<String, String>,
    run: String,
    want: Vec<String>,
    #[serde(default)]
    never: Vec<String>,
}

impl Case {
    fn output(&self, here: &Path) -> Vec<u8> {
        let (work, data) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        for (name, text) in &self.files {
            fs::write(work.path().join(name), text).unwrap();
        }
        let binaries = Path::new(env!("CARGO_BIN_EXE_breadbin")).parent().unwrap();
        let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
        let mut command = Command::new("timeout");
        command.args([
            "-k",
            "2",
            SECONDS,
            "bash",
            "-c",
            &format!("exec 2>&1\n{}", self.run),
        ]);
        command.current_dir(work.path()).stdin(Stdio::null());
        command.env_remove("BREADBIN_DEFAULT_ROMS");
        command.envs([
            ("HERE", here),
            ("XDG_DATA_HOME", data.path()),
            ("PATH", path.as_ref()),
        ]);
        command.output().unwrap().stdout
    }

    fn holds_for(&self, output: &[u8]) -> bool {
        let is_in = |pattern: &str| {
            let regex = RegexBuilder::new(pattern).multi_line(true).build();
            regex.unwrap().is_match(output)
        };
        let mut never = self.never.iter().map(String::as_str).chain(["panicked"]);
        self.want.iter().all(|pattern| is_in(pattern)) && !never.any(is_in)
    }
}

fn all_hold(file: &str) {
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/promises/cases");
    let cases: BTreeMap<String, Case> =
        toml::from_str(&fs::read_to_string(here.join(file)).unwrap()).unwrap();
    assert!(!cases.is_empty());
    let faults = cases.iter().filter_map(|(name, case)| {
        let output = case.output(&here);
        (!case.holds_for(&output))
            .then(|| format!("{name}:\n{}\n", String::from_utf8_lossy(&output)))
    });
    let faults: String = faults.collect();
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn what_the_first_release_stored_and_offered_holds() {
    all_hold("v1.toml");
}

#[test]
fn nothing_is_lost_and_nothing_hangs() {
    all_hold("safety.toml");
}

#[test]
fn no_output_overwrites_what_it_should_not() {
    all_hold("outputs.toml");
}

#[test]
fn no_file_passes_for_what_it_is_not() {
    all_hold("impostors.toml");
}

#[test]
fn what_real_programs_ask_of_the_firmware_is_there() {
    all_hold("firmware.toml");
}

#[test]
fn reading_the_roms_as_data_is_reported_once() {
    all_hold("rom-reads.toml");
}

#[test]
fn the_drive_and_the_archives_do_as_a_true_1541s_users_expect() {
    all_hold("media.toml");
}

#[test]
fn the_monitor_and_the_profiler_know_labels() {
    all_hold("debugging.toml");
}
