//! The jiffy clock.

use super::address::*;
use super::{Host, costs, keyboard};

/// The clock shows this for one jiffy, and then starts again at 0.
const JIFFIES_PER_DAY: u32 = 24 * 60 * 60 * 60;
/// What the original's Y register picks up from an opcode when a vector aims into an instruction.
const MISREAD_SEI: u8 = 0x78;
const MISREAD_CLI: u8 = 0x58;

pub fn jiffies(host: &Host) -> u32 {
    let [high, middle, low] = [0, 1, 2].map(|offset| host.byte(CLOCK + offset));
    u32::from_be_bytes([0, high, middle, low])
}

fn set_jiffies(host: &mut Host, jiffies: u32) {
    for (address, &byte) in (host.at(CLOCK)..).zip(&jiffies.to_be_bytes()[1..]) {
        host.set_byte(address, byte);
    }
}

/// How far [`count_interrupts`] may go in one step.
pub fn jiffies_before_midnight(host: &Host) -> u32 {
    JIFFIES_PER_DAY.saturating_sub(jiffies(host))
}

/// Does what so many interrupts do to the clock.
#[inline]
pub fn count_interrupts(host: &mut Host, interrupts: u32) {
    match host.is_pet() {
        true => (0..interrupts).for_each(|_| count_retrace(host)),
        false => count(host, interrupts),
    }
}

/// The PET's interrupts come 50 times a second, so every fifth ticks twice.
fn count_retrace(host: &mut Host) {
    const TICKS_PER_ROUND: u8 = 6;
    let counter = host.setting(pet::RETRACE_COUNT);
    host.charge(costs::pet::RETRACE);
    tick_corrected(host);
    if host.increment(counter) == TICKS_PER_ROUND {
        host.set_byte(counter, 1);
        for cost in [
            costs::pet::SECOND_TICK,
            costs::pet::RETRACE,
            costs::STOP_KEY_CHECK,
        ] {
            host.charge(cost);
        }
        tick_corrected(host);
    }
}

/// The PET leaves one tick in 623 out, and takes it for midnight once each byte is as high as a day's.
fn tick_corrected(host: &mut Host) {
    const LEFT_OUT: u16 = 623;
    let ticks = host.word(pet::CLOCK_CORRECTION).wrapping_add(1);
    if ticks == LEFT_OUT {
        host.owe(costs::pet::CLOCK_TICK_LEFT_OUT);
        return host.set_word(pet::CLOCK_CORRECTION, 0);
    }
    host.set_word(pet::CLOCK_CORRECTION, ticks);
    let after = jiffies(host) + 1;
    let [[_, high, middle, low], [_, limits @ ..]] =
        [after, JIFFIES_PER_DAY + 1].map(u32::to_be_bytes);
    let reached = ([high, middle, low].into_iter().zip(limits))
        .take_while(|(byte, limit)| byte >= limit)
        .count();
    let is_midnight = reached == limits.len();
    set_jiffies(host, if is_midnight { 0 } else { after });
    host.owe(costs::pet::CLOCK_TICK + reached as u32 * costs::pet::MIDNIGHT_CHECK);
    for (happens, cycles) in [
        (ticks as u8 == 0, costs::pet::CORRECTION_CARRY),
        (ticks as u8 == LEFT_OUT as u8, costs::pet::CORRECTION_CHECK),
        (low == 0, costs::CLOCK_CARRY),
        (low | middle == 0, costs::CLOCK_SECOND_CARRY),
        (is_midnight, costs::pet::MIDNIGHT),
    ] {
        host.owe(u32::from(happens) * cycles);
    }
}

/// Adds to the clock, and owes what adding one at a time takes.
#[inline]
fn count(host: &mut Host, ticks: u32) {
    let before = jiffies(host);
    let after = before + ticks;
    let carries = |bits: u32| (after >> bits) - (before >> bits);
    host.owe(ticks * costs::CLOCK_TICK);
    host.owe(carries(8) * costs::CLOCK_CARRY + carries(16) * costs::CLOCK_SECOND_CARRY);
    set_jiffies(host, after);
    let past_midnight = jiffies(host) > JIFFIES_PER_DAY;
    host.set_carry(past_midnight);
    host.set_overflow(false);
    if past_midnight {
        host.owe(costs::CLOCK_MIDNIGHT);
        set_jiffies(host, 0);
    }
}

/// UDTIM
pub fn update(host: &mut Host) {
    host.system.cpu.x = 0;
    if host.is_pet() {
        tick_corrected(host);
        host.acknowledge_jiffy();
        return keyboard::check_stop_key(host);
    }
    let [_, high, middle, low] = (jiffies(host) + 1).to_be_bytes();
    count(host, 1);
    // The original finds midnight by subtracting, and V is left from the highest byte.
    let [_, last_high, last_middle, last_low] = JIFFIES_PER_DAY.to_be_bytes();
    let borrow = (middle, low) <= (last_middle, last_low);
    let subtracted = (last_high + u8::from(borrow)).cast_signed();
    host.set_overflow(high.cast_signed().checked_sub(subtracted).is_none());
    keyboard::check_stop_key(host);
}

/// RDTIM
pub fn read(host: &mut Host) {
    let [_, high, middle, low] = jiffies(host).to_be_bytes();
    host.owe_masked(costs::CLOCK_READ);
    host.load_a(low);
    host.load_x(middle);
    host.load_y(high);
    set(host);
}

/// SETTIM
pub fn set(host: &mut Host) {
    let cpu = &host.system.cpu;
    set_jiffies(host, u32::from_le_bytes([cpu.a, cpu.x, cpu.y, 0]));
    host.owe_masked(costs::CLOCK_SET);
    host.enable_interrupts();
}

/// Where `POKE 808,225` aims the STOP vector: it never reports STOP, and ruins the clock and LIST.
pub fn read_misaligned(host: &mut Host) {
    let pointer = (host.at(SERIAL_INPUT) as u8).wrapping_add(host.system.cpu.x);
    let [low, high] = [pointer, pointer.wrapping_add(1)].map(|at| host.peek(u16::from(at)));
    host.owe(costs::CLOCK_READ_MISALIGNED);
    host.load_a(host.peek(u16::from_le_bytes([low, high])));
    host.load_y(MISREAD_SEI);
    set(host);
}

/// Where `POKE 808,234` aims the STOP vector: it never reports STOP, and ruins LIST.
pub fn set_misaligned(host: &mut Host) {
    host.owe(costs::CLOCK_SET_MISALIGNED);
    host.load_y(MISREAD_CLI);
}
