//! Runs with no display and no sound device, as fast as the host can.

use std::thread;

use super::session::{Session, Settings};
use super::{notify, watch};
use crate::machine::{Machine, Stop};
use crate::player::{FRAMES_TO_A_PICTURE, Flow};

/// Some 17 seconds of the machine's time: long enough to cost nothing, and short enough for
/// Ctrl-C and a transcript to feel immediate.
const SLICE_CYCLES: u64 = 1 << 24;

/// Runs to the end and prints the result, and does so again for as long as files are watched.
pub fn run(session: &mut Session) -> anyhow::Result<Stop> {
    if !session.machine.has_known_roms() {
        notify("these ROMs cannot be observed: only keys, the screen and --max-cycles work");
    }
    loop {
        while run_a_slice(session)? != Flow::Ended {}
        let end = session.conclude()?;
        explain(session, end);
        if session.settings.watched.is_empty() || !await_a_change(session)? {
            return Ok(end);
        }
    }
}

fn run_a_slice(session: &mut Session) -> anyhow::Result<Flow> {
    let frame = session.machine.cycles_per_frame();
    let until_the_last_picture = session
        .cycles_left()
        .saturating_sub(FRAMES_TO_A_PICTURE * frame);
    let mut slice = if session.recordings.wants_pictures() {
        frame
    } else {
        SLICE_CYCLES
    };
    if session.settings.screenshot.is_some() {
        // Nothing tells when the debug cartridge will end the run.
        session.set_drawing(session.settings.debug_cart || until_the_last_picture == 0);
        if until_the_last_picture > 0 {
            slice = slice.min(until_the_last_picture);
        }
    }
    let Settings {
        debug_cart,
        max_cycles,
        ref monitor,
        ..
    } = session.settings;
    let can_go_on = monitor.is_some() || debug_cart && max_cycles != u64::MAX;
    let flow = match debug_cart {
        true => session.drive(slice, Machine::run_for)?,
        false => session.drive(slice, Machine::run)?,
    };
    if session.machine.is_halted() && !can_go_on {
        session.end.get_or_insert(Stop::Jam);
        return Ok(Flow::Ended);
    }
    Ok(flow)
}

fn explain(session: &Session, end: Stop) {
    let (cycles, seconds) = (session.machine.cycles(), session.settings.idle_seconds);
    notify(&match end {
        Stop::Idle => format!(
            "the program is waiting: it has polled the keyboard for {seconds} s with no key left \
             and no change on the screen (see --keys and --idle)"
        ),
        Stop::Limit if session.cycles_left() == 0 => {
            format!("stopped at the limit, after {cycles} cycles (see --max-cycles)")
        }
        _ => return,
    });
}

/// Returns whether the run has started again.
fn await_a_change(session: &mut Session) -> anyhow::Result<bool> {
    while !session.is_abandoned && session.advance(0)? == Flow::Ended {
        thread::sleep(watch::PERIOD);
    }
    Ok(!session.is_abandoned)
}
