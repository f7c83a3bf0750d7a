//! The user's files outlive a sound server that stalls, and a display that goes away.

use std::fs;
use std::process::{Command, Stdio};

use breadbin::Machine;

use crate::desktop::{Desktop, Process, SOUND_SERVER};

/// It sounds a note, and leaves a file and the printer open.
const BUSY: &str = "\
    10 OPEN 2,8,2,\"LOG,S,W\":PRINT#2,\"KEPT\":OPEN 4,4:PRINT#4,\"PAPER\"\n\
    20 POKE 54296,15:POKE 54273,30:POKE 54278,240:POKE 54276,33:PRINT \"GOING\"\n\
    30 GET K$:PRINT K$;:GOTO 30";
const FLAGS: &str = "run p.bas --save-state s.state --wav s.wav --gif s.gif --printer s.txt \
    --screenshot s.png --record s.c64test";

/// A PulseAudio of the desktop's own, with a sink that goes nowhere.
struct SoundServer(Process);

impl SoundServer {
    fn start(desktop: &Desktop) -> Self {
        let socket = desktop.path(SOUND_SERVER);
        let protocol = format!(
            "module-native-protocol-unix auth-anonymous=1 socket={}",
            socket.display()
        );
        let mut command = tool(desktop, "pulseaudio");
        command.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
        ]);
        command.args(["-L", "module-null-sink sink_name=nowhere", "-L", &protocol]);
        let server = Self(Process(command.spawn().expect("pulseaudio is installed")));
        desktop.wait_until("the sound server", || {
            !pactl(desktop, "list short sinks").is_empty()
        });
        server
    }

    fn await_a_player(&self, desktop: &Desktop) {
        desktop.wait_until("sound", || {
            pactl(desktop, "list short sinks").contains("RUNNING")
        });
    }
}

fn tool(desktop: &Desktop, name: &str) -> Command {
    let mut command = Command::new(name);
    command
        .env_clear()
        .env("PATH", std::env::var_os("PATH").unwrap());
    command.envs(["HOME", "XDG_RUNTIME_DIR"].map(|name| (name, desktop.path(""))));
    command
        .env("PULSE_SERVER", desktop.path(SOUND_SERVER))
        .stderr(Stdio::null());
    command
}

fn pactl(desktop: &Desktop, words: &str) -> String {
    let output = tool(desktop, "pactl").args(words.split(' ')).output();
    String::from_utf8(output.expect("pactl is installed").stdout).unwrap()
}

fn get_busy(desktop: &mut Desktop) {
    fs::write(desktop.path("p.bas"), BUSY).unwrap();
    desktop.open(&FLAGS.split_whitespace().collect::<Vec<_>>(), "GOING");
}

fn assert_all_is_kept(desktop: &Desktop) {
    let read = |name| fs::read(desktop.path(name)).unwrap_or_else(|_| panic!("{name} is lost"));
    let machine = Machine::from_snapshot(&read("s.state")).unwrap();
    assert!(machine.screen_text().contains("GOING"));
    assert_eq!(read("breadbin/disk/log.seq"), b"KEPT\r");
    assert_eq!(read("s.txt"), b"PAPER\n");
    assert!(
        hound::WavReader::new(&read("s.wav")[..])
            .unwrap()
            .duration()
            > 0
    );
    assert!(read("s.gif").ends_with(b";") && read("s.png").starts_with(b"\x89PNG"));
    desktop.assert_replays("s.c64test");
}

fn quit_while_stalled(stall: fn(&Desktop, &SoundServer)) {
    let mut desktop = Desktop::new();
    let server = SoundServer::start(&desktop);
    get_busy(&mut desktop);
    server.await_a_player(&desktop);
    stall(&desktop, &server);
    desktop.type_text("still here");
    desktop.wait_for_text("STILL HERE");
    crate::quit(&mut desktop);
    assert_all_is_kept(&desktop);
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn quitting_with_a_suspended_sink_keeps_every_file() {
    quit_while_stalled(|desktop, _| _ = pactl(desktop, "suspend-sink nowhere 1"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn quitting_with_a_frozen_sound_server_keeps_every_file() {
    quit_while_stalled(|_, server| server.0.signal("STOP"));
}

#[test]
#[ignore = "needs Xvfb, xdotool and PulseAudio"]
fn sound_comes_back_with_its_server() {
    let mut desktop = Desktop::new();
    let server = SoundServer::start(&desktop);
    get_busy(&mut desktop);
    server.await_a_player(&desktop);
    drop(server);
    let server = SoundServer::start(&desktop);
    server.await_a_player(&desktop);
    crate::quit(&mut desktop);
    assert_all_is_kept(&desktop);
}

/// Xlib then ends the process from within minifb, as Cmd+Q does on macOS.
#[test]
#[ignore = "needs Xvfb and xdotool"]
fn losing_the_display_keeps_every_file() {
    let mut desktop = Desktop::new();
    get_busy(&mut desktop);
    desktop.lose_the_display();
    desktop.wait_for_exit();
    assert_all_is_kept(&desktop);
}
