//! What has been seen of the run, and what is yet to be typed. `machine` says what the fields mean.

use crate::snapshot::ranges::{Data, List, MAX_LEN, Time};

parts! {
    struct Run {
        origin: Time,
        error: Option<BasicError>,
        at_prompt: bool,
        stopped_in_editor: bool,
        halted: bool,
        /// Whether the instruction at the program counter has been observed already.
        is_observed: bool,
        printed: Data<MAX_LEN>,
        printed_is_cut: bool,
        keyboard_peeked: bool,
        notices: List<String, MAX_LEN>,
    }

    struct BasicError {
        message: String,
        line: Option<u16>,
    }

    struct Keys {
        strokes: List<Stroke, MAX_LEN>,
        phase: KeyPhase,
        alarm: Option<Time>,
        polled_in_vain: bool,
    }

    enum Stroke {
        Key(u8),
        /// So many frames.
        Wait(u32),
    }

    enum KeyPhase {
        Empty,
        Offering,
        Listening,
        Holding(u8),
        Releasing,
        Waiting,
    }

    struct Autostart {
        /// What is to be typed when the LOAD that is under way gives the prompt back.
        keys: Data<10>,
    }

    struct Idle {
        patience: Option<u64>,
        phase: IdlePhase,
        alarm: Time,
        polled: bool,
        busy_since: Time,
    }

    enum IdlePhase {
        Resting,
        Sampling,
        Watching(Stillness),
    }

    struct Stillness {
        fingerprint: u32,
        since: Time,
        last_poll: Time,
    }
}

impl super::Chunk for Run {}
impl super::Chunk for Keys {}
impl super::Chunk for Idle {}
impl super::Chunk for Autostart {}
