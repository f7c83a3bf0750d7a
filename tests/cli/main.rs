//! The command line, as users and their scripts meet it.

mod assembling;
mod basic4;
mod compilers;
mod machines;
#[path = "../devices/made.rs"]
mod made;
mod media;
mod monitor;
mod past;
mod profiles;
mod recordings;
mod roms;
mod run;
mod scripts;
mod unit_tests;

use std::fs;

use assert_cmd::Command;
use tempfile::TempDir;

/// A folder to run in.
struct Desk(TempDir);

/// What a command has left.
struct Ran {
    status: i32,
    stdout: String,
    stderr: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// `arguments` are divided at spaces.
    fn run(&self, arguments: &str) -> Ran {
        self.pipe(arguments, "")
    }

    fn pipe(&self, arguments: &str, stdin: &str) -> Ran {
        Ran::of(self.command(arguments).write_stdin(stdin))
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_breadbin"));
        command
            .current_dir(self.0.path())
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("BREADBIN_DEFAULT_ROMS")
            .envs(["HOME", "XDG_DATA_HOME"].map(|name| (name, self.0.path())))
            .args(arguments.split_whitespace());
        command
    }
}

/// Runs a listing headless.
fn headless(listing: &str, flags: &str) -> Ran {
    Desk::with(&[]).pipe(&format!("run - --headless {flags}"), listing)
}

impl Ran {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            status: output.status.code().unwrap(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }

    /// Asserts the status, and that each of `texts` was written to one stream or the other.
    #[track_caller]
    fn gives(&self, status: i32, texts: &[&str]) {
        let written = format!("{}{}", self.stdout, self.stderr);
        assert_eq!(self.status, status, "{written}");
        for text in texts {
            assert!(written.contains(text), "{text:?} is not in:\n{written}");
        }
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
