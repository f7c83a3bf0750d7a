//! A private X server with breadbin's window on it, worked by xdotool and read pixel by pixel.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use breadbin::{Machine, Model, PALETTE, Program, Standard};
use tempfile::TempDir;

use crate::overlay;

/// The size at which the window opens, so that it covers the desktop.
const DESKTOP: &str = "768x544x24";
const WIDTH: usize = 768;
const HEIGHT: usize = 544;
const SCALE: usize = 2;
/// The top left corner of the text screen, in a PAL picture.
const TEXT_ORIGIN: (usize, usize) = (32, 35);
/// Far longer than anything takes; it only keeps a failure from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

/// The socket of a sound server, in the desktop's folder.
pub const SOUND_SERVER: &str = "sound-server";

pub const SETTINGS: &str = "breadbin/settings.toml";
/// The folder of the only gamepads that breadbin can see.
pub const GAMEPADS: &str = ".gamepads";

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    pub fn signal(&self, name: &str) {
        let id = self.0.id();
        let script = format!("kill -{name} {id}");
        let status = Command::new("sh").args(["-c", &script]).status();
        assert!(status.unwrap().success());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub struct Desktop {
    breadbin: Option<Process>,
    server: Process,
    display: String,
    home: TempDir,
    glyphs: HashMap<u64, char>,
}

impl Desktop {
    pub fn new() -> Self {
        let home = TempDir::new().unwrap();
        // The picture is read most easily at a whole multiple of its size.
        fs::create_dir(home.path().join("breadbin")).unwrap();
        fs::write(home.path().join(SETTINGS), "square-pixels = true\n").unwrap();
        let mut server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-noreset", "-nolisten", "tcp"])
            .args(["-screen", "0", DESKTOP, "-fbdir"])
            .arg(home.path())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Process)
            .expect("Xvfb is installed");
        let mut number = String::new();
        let mut output = BufReader::new(server.0.stdout.as_mut().unwrap());
        output.read_line(&mut number).unwrap();
        Self {
            breadbin: None,
            server,
            display: format!(":{}", number.trim()),
            home,
            glyphs: learn_glyphs(),
        }
    }

    /// A file in the folder that is breadbin's home and current folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_breadbin"));
        command
            .args(arguments)
            .current_dir(self.home.path())
            .env_remove("BREADBIN_DEFAULT_ROMS")
            .env("DISPLAY", &self.display)
            .env("XDG_DATA_HOME", self.home.path())
            .env("BREADBIN_GAMEPADS", self.path(GAMEPADS))
            // As under GNOME, but with nothing behind either name.
            .env("WAYLAND_DISPLAY", self.path("no-compositor"))
            .env("XMODIFIERS", "@im=absent")
            // No sound device but one that the test starts, whatever the host has.
            .env("PULSE_SERVER", self.path(SOUND_SERVER))
            .env("ALSA_CONFIG_PATH", "/dev/null");
        command
    }

    /// Runs a command that opens no window.
    #[track_caller]
    pub fn succeeds(&self, arguments: &[&str]) {
        let output = self.command(arguments).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }

    #[track_caller]
    pub fn assert_replays(&self, script: &str) {
        self.succeeds(&["test", script]);
    }

    /// Starts breadbin, and waits for its window to show `text`.
    pub fn open(&mut self, arguments: &[&str], text: &str) {
        let mut command = self.command(arguments);
        command
            .stdin(Stdio::piped())
            .stdout(fs::File::create(self.path("stdout")).unwrap())
            .stderr(fs::File::create(self.path("stderr")).unwrap());
        self.breadbin = Some(Process(command.spawn().unwrap()));
        self.wait_for_text(text);
        self.xdotool(&[
            "search",
            "--sync",
            "--class",
            "breadbin",
            "windowfocus",
            "--sync",
        ]);
    }

    pub fn xdotool(&self, arguments: &[&str]) {
        self.tool("xdotool", arguments);
    }

    /// Gives what it has printed.
    pub fn tool(&self, name: &str, arguments: &[&str]) -> String {
        let mut command = Command::new(name);
        command.args(arguments).env("DISPLAY", &self.display);
        // xclip stays until the server ends, and would hold a pipe open.
        let output = self.path(".output");
        let status = command
            .stdout(fs::File::create(&output).unwrap())
            .stderr(Stdio::null())
            .status();
        assert!(status.is_ok_and(|status| status.success()), "{name} failed");
        fs::read_to_string(output).unwrap()
    }

    pub fn copy(&self, text: &str) {
        let file = self.path("clipboard");
        fs::write(&file, text).unwrap();
        self.tool(
            "xclip",
            &["-selection", "clipboard", file.to_str().unwrap()],
        );
    }

    pub fn type_on_the_terminal(&mut self, line: &str) {
        let terminal = self.breadbin.as_mut().unwrap().0.stdin.as_mut().unwrap();
        writeln!(terminal, "{line}").unwrap();
    }

    /// Types faster than any person.
    pub fn type_text(&self, text: &str) {
        self.xdotool(&["type", "--delay", "4", &text.replace('\n', "\r")]);
    }

    pub fn press(&self, keys: &str) {
        self.xdotool(&Vec::from_iter(["key"].into_iter().chain(keys.split(' '))));
    }

    /// Opens the menu, and presses keys there.
    pub fn menu(&self, keys: &str) {
        self.press(&format!("F12 {keys}"));
    }

    /// Opens the first file with this in its name.
    pub fn open_file(&self, name: &str) {
        self.menu("o");
        self.type_text(&format!("{name}\n"));
    }

    /// Waits for words of the menu or of a notice, and gives their place on the desktop.
    pub fn wait_for_words(&self, words: &str) -> (usize, usize) {
        let mut place = None;
        self.wait_until(words, || {
            let pixel = self.pixels();
            place = overlay::find(words, (WIDTH / SCALE, HEIGHT / SCALE), |x, y| {
                pixel(x * SCALE, y * SCALE)
            });
            place.is_some()
        });
        place.map(|(x, y)| (x * SCALE, y * SCALE)).unwrap()
    }

    pub fn click_on(&self, words: &str) {
        let (x, y) = self.wait_for_words(words);
        self.xdotool(&["mousemove", &x.to_string(), &y.to_string(), "click", "1"]);
    }

    pub fn signal(&self, name: &str) {
        self.breadbin.as_ref().unwrap().signal(name);
    }

    pub fn lose_the_display(&self) {
        self.server.signal("KILL");
    }

    pub fn wait_for_exit(&mut self) -> ExitStatus {
        let mut breadbin = self.breadbin.take().unwrap();
        self.wait_until("the exit", || breadbin.0.try_wait().unwrap().is_some());
        breadbin.0.wait().unwrap()
    }

    pub fn stdout(&self) -> String {
        fs::read_to_string(self.path("stdout")).unwrap()
    }

    pub fn stderr(&self) -> String {
        fs::read_to_string(self.path("stderr")).unwrap()
    }

    pub fn wait_for_text(&self, text: &str) {
        self.wait_until(text, || self.text().contains(text));
    }

    pub fn wait_until(&self, what: &str, mut done: impl FnMut() -> bool) {
        let start = Instant::now();
        while !done() {
            assert!(
                start.elapsed() < PATIENCE,
                "waited in vain for {what}\n{}\n{}",
                self.text(),
                self.stderr()
            );
            thread::sleep(Duration::from_millis(50));
        }
    }

    /// The colour at each place of the desktop, as it is now.
    pub fn pixels(&self) -> impl Fn(usize, usize) -> u32 + use<> {
        const HEADER_SIZE: usize = 0;
        const BYTES_PER_LINE: usize = 12;
        const COLOUR_COUNT: usize = 19;
        const BYTES_PER_COLOUR: usize = 12;
        let xwd = fs::read(self.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(xwd.as_chunks().0[index]) as usize;
        let start = field(HEADER_SIZE) + field(COLOUR_COUNT) * BYTES_PER_COLOUR;
        let stride = field(BYTES_PER_LINE);
        move |x, y| u32::from_ne_bytes(xwd[start + y * stride..].as_chunks().0[x]) & 0xFF_FFFF
    }

    /// Waits until the top border has this colour of the C64's in it.
    pub fn wait_for_label(&self, colour: usize) {
        let [red, green, blue] = PALETTE[colour];
        let colour = u32::from_be_bytes([0, red, green, blue]);
        self.wait_until("a label", || {
            let pixel = self.pixels();
            (0..WIDTH).any(|x| (0..TEXT_ORIGIN.1).any(|y| pixel(x, y) == colour))
        });
    }

    /// Waits for a colour that tells this machine from the C64 and from the other family.
    pub fn wait_for_picture_of(&self, model: Model) {
        let palette = Machine::of(model, Standard::Pal).frame().palette();
        let [red, green, blue] = palette[3 % palette.len()];
        let colour = u32::from_be_bytes([0, red, green, blue]);
        self.wait_until(model.name(), || {
            let pixel = self.pixels();
            (0..WIDTH).any(|x| (0..HEIGHT).any(|y| pixel(x, y) == colour))
        });
    }

    /// The 25 rows of text that the desktop shows, with `·` for graphics.
    pub fn text(&self) -> String {
        let pixels = self.pixels();
        let character = |column, row| {
            let shape = shape(column, row, |x, y| pixels(x * SCALE, y * SCALE));
            self.glyphs.get(&shape).copied().unwrap_or('·')
        };
        let row = |row| String::from_iter((0..40).map(|column| character(column, row)));
        (0..25)
            .map(|number| row(number).trim_end().to_owned() + "\n")
            .collect()
    }
}

/// Which pixels of a cell differ from its corner, so that colours and reversal do not matter.
fn shape(column: usize, row: usize, pixel: impl Fn(usize, usize) -> u32) -> u64 {
    let (left, top) = (TEXT_ORIGIN.0 + column * 8, TEXT_ORIGIN.1 + row * 8);
    (0..64).fold(0, |shape, at| {
        shape << 1 | u64::from(pixel(left + at % 8, top + at / 8) != pixel(left, top))
    })
}

fn learn_glyphs() -> HashMap<u64, char> {
    let listing = "10 FOR C=0 TO 63:POKE 1024+C,C:NEXT\n20 GOTO 20";
    let mut machine = Machine::new();
    machine.start(&Program::from_listing(listing).unwrap());
    machine.run_for(1_000_000);
    let characters = machine.screen_text().replace('\n', "");
    let frame = machine.next_frame();
    let pixel = |x, y| u32::from(frame.pixels()[y * frame.width() + x]);
    let shapes = (0..).map(|cell| shape(cell % 40, cell / 40, pixel));
    shapes.zip(characters.chars()).collect()
}
