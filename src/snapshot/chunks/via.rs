//! A 6522 and a 6520. `chips::via` and `chips::pia` say what the fields mean.

use super::cia::Port;
use crate::snapshot::ranges::{Bits, Time, UpTo};

parts! {
    struct Via {
        clock: Time,
        a: Side,
        b: Side,
        timer_1: Timer1,
        timer_2: Timer2,
        shifter: Shifter,
        auxiliary: u8,
        flags: Bits<0x7f>,
        enabled: Bits<0x7f>,
        low_since: Option<Time>,
    }

    struct Side {
        port: Port,
        latch: u8,
        control: Bits<0x0f>,
        c1: bool,
        c2: bool,
        strobed: Option<Time>,
    }

    struct Timer1 {
        counter: u16,
        latch: u16,
        loading: bool,
        armed: bool,
        pb7: bool,
    }

    struct Timer2 {
        counter: u16,
        latch: u8,
        loading: bool,
        armed: bool,
        counts_cycles: bool,
    }

    struct Shifter {
        data: u8,
        edges_left: UpTo<16>,
        output: bool,
        coming: Bits<0b11>,
    }

    struct Pia {
        a: PiaSide,
        b: PiaSide,
    }

    struct PiaSide {
        port: Port,
        control: Bits<0x3f>,
        c1_flag: bool,
        awaits_answer: bool,
        low_since: Option<Time>,
    }
}

impl super::Chunk for Via {}
impl super::Chunk for Pia {}
