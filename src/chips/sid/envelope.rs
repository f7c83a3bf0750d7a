//! An envelope generator.
//!
//! A rate counter gives beats. In the attack each beat raises the level. In the decay and the
//! release a divider passes ever fewer of them as the level falls, which bends the slope into a curve.

use crate::snapshot::chunks::sid as chunk;
use crate::snapshot::mirror;

/// The cycles between beats, for each value of a rate nibble.
const BEAT_CYCLES: [u16; 16] = [
    9, 32, 63, 95, 149, 220, 267, 313, 392, 977, 1954, 3126, 3907, 11720, 19532, 31251,
];
/// The counter is compared for equality. If the rate is set below it, it goes all the way round.
const RATE_COUNTER_STATES: u16 = 0x7FFF;
/// From the comparison until all that follows from it is over. Beats are further apart.
const BEAT_SETTLES_CYCLES: u16 = 8;
const PEAK: u8 = 0xFF;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Stage {
    Attack,
    /// Sustain is a decay that has reached its level.
    Decay,
    #[default]
    Release,
}

/// The cycles until something happens; 0 if it is not on its way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Countdown(u8);

impl Countdown {
    fn tick(&mut self) -> bool {
        let due = self.0 == 1;
        self.0 = self.0.saturating_sub(1);
        due
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Envelope {
    attack: u8,
    decay: u8,
    sustain: u8,
    release: u8,
    gate: bool,
    stage: Stage,
    next_stage: Stage,
    level: u8,
    /// ENV3 is a cycle behind.
    previous_level: u8,
    /// Cleared when the level reaches zero, however it got there, and set by an attack.
    counting: bool,
    rate_counter: u16,
    divider: u8,
    /// How many beats the divider swallows for each that it passes.
    swallowed_beats: u8,
    beat: Countdown,
    divided_beat: Countdown,
    step: Countdown,
    stage_change: Countdown,
}

impl Envelope {
    pub(super) fn write_attack_and_decay(&mut self, value: u8) {
        (self.attack, self.decay) = (value >> 4, value & 0x0F);
    }

    pub(super) fn write_sustain_and_release(&mut self, value: u8) {
        (self.sustain, self.release) = ((value >> 4) * 0x11, value & 0x0F);
    }

    pub(super) fn set_gate(&mut self, gate: bool) {
        if std::mem::replace(&mut self.gate, gate) == gate {
            return;
        }
        if gate {
            // A beat that is on its way down is overtaken, and counts upwards.
            match (self.beat.0, self.divided_beat.0) {
                (1, _) if self.swallowed_beats > 0 => self.step = Countdown(4),
                (1, _) | (_, 2) => self.step = Countdown(2),
                _ => {}
            }
            self.change_stage(Stage::Attack, 2 + u8::from(self.divided_beat.0 == 1));
        } else {
            let cycles = 1 + u8::from(self.stage == Stage::Attack) + u8::from(self.step.0 > 0);
            self.change_stage(Stage::Release, cycles);
        }
    }

    fn change_stage(&mut self, stage: Stage, cycles: u8) {
        (self.next_stage, self.stage_change) = (stage, Countdown(cycles));
    }

    pub(super) fn readback(&self) -> u8 {
        self.previous_level
    }

    pub(super) fn is_silent(&self) -> bool {
        self.level == 0 && self.is_holding()
    }

    fn beat_cycles(&self) -> u16 {
        let rate = match self.stage {
            // On its way to the attack, the rate selector passes through the decay.
            _ if self.next_stage == Stage::Attack && self.stage_change.0 == 1 => self.decay,
            Stage::Attack => self.attack,
            Stage::Decay => self.decay,
            Stage::Release => self.release,
        };
        BEAT_CYCLES[usize::from(rate & 0x0F)]
    }

    /// One cycle: the definition of what the envelope does.
    fn tick(&mut self) {
        self.previous_level = self.level;
        if self.stage_change.tick() {
            self.enter_next_stage();
        }
        if self.step.tick() {
            self.take_step();
        }
        if self.divided_beat.tick() {
            self.divider = 0;
            if self.stage != Stage::Attack && !self.is_sustaining() {
                self.step = Countdown(1);
            }
        }
        if self.beat.tick() {
            self.rate_counter = 0;
            if self.stage == Stage::Attack {
                self.divider = 0;
                self.step = Countdown(2);
            } else if self.count_beat() {
                self.divided_beat = Countdown(1 + u8::from(self.swallowed_beats > 0));
            }
        }
        if self.rate_counter == self.beat_cycles() - 1 {
            self.beat = Countdown(1);
        } else {
            self.rate_counter = (self.rate_counter + 1) % RATE_COUNTER_STATES;
        }
    }

    fn enter_next_stage(&mut self) {
        self.stage = self.next_stage;
        self.counting |= self.stage == Stage::Attack;
    }

    /// Says whether the divider passes this beat.
    fn count_beat(&mut self) -> bool {
        self.divider += u8::from(self.counting);
        self.divider > self.swallowed_beats && self.counting
    }

    /// The level wraps round: from the peak in an attack, and from zero in a release.
    fn take_step(&mut self) {
        if !self.counting {
            return;
        }
        if self.stage == Stage::Attack {
            self.level = self.level.wrapping_add(1);
            if self.level == PEAK && self.gate {
                self.change_stage(Stage::Decay, 3);
            }
        } else {
            self.level = self.level.wrapping_sub(1);
        }
        self.counting = self.level != 0;
        // The divider changes only as these levels are met, from above or from below.
        self.swallowed_beats = match self.level {
            PEAK | 0 => 0,
            93 => 1,
            54 => 3,
            26 => 7,
            14 => 15,
            6 => 29,
            _ => self.swallowed_beats,
        };
    }

    fn is_sustaining(&self) -> bool {
        self.stage == Stage::Decay && self.level == self.sustain
    }

    fn is_settled(&self) -> bool {
        self.beat.0 | self.divided_beat.0 | self.step.0 | self.stage_change.0 == 0
    }

    /// Whether the level stays as it is until a register is written.
    fn is_holding(&self) -> bool {
        (!self.counting || self.is_sustaining()) && self.step.0 | self.stage_change.0 == 0
    }

    /// The cycles that a settled envelope spends on counting alone, before its next comparison succeeds.
    fn quiet_cycles(&self) -> u16 {
        (self.beat_cycles() - 1 + RATE_COUNTER_STATES - self.rate_counter) % RATE_COUNTER_STATES
    }

    /// Lets cycles pass, exactly as if ticked. The work is bounded by the beats of one whole decay.
    pub(super) fn leap(&mut self, mut cycles: u64) {
        while cycles > 0 {
            let quiet = u64::from(self.quiet_cycles());
            let whole_beat = quiet + u64::from(BEAT_SETTLES_CYCLES);
            if self.is_settled() && whole_beat <= cycles {
                self.take_whole_beat();
                cycles = self.without_repetitions(cycles - whole_beat);
            } else if self.is_settled() && quiet > 0 {
                let span = quiet.min(cycles);
                self.rate_counter = (self.rate_counter + span as u16) % RATE_COUNTER_STATES;
                self.previous_level = self.level;
                cycles -= span;
            } else {
                self.tick();
                cycles -= 1;
            }
        }
    }

    /// Goes to where the next beat has settled.
    fn take_whole_beat(&mut self) {
        self.rate_counter = BEAT_SETTLES_CYCLES - 1;
        if self.stage == Stage::Attack || self.count_beat() {
            self.divider = 0;
            if !self.is_sustaining() {
                self.take_step();
            }
            if std::mem::take(&mut self.stage_change).0 > 0 {
                self.enter_next_stage();
            }
        }
        self.previous_level = self.level;
    }

    /// Just after a beat, a holding envelope comes back to the same state with each turn of its divider.
    fn without_repetitions(&self, cycles: u64) -> u64 {
        if !self.is_holding() {
            return cycles;
        }
        cycles % (u64::from(self.beat_cycles()) * (u64::from(self.swallowed_beats) + 1))
    }

    /// Leaps over one cycle for each level, which gets the envelope as that cycle begins.
    pub(super) fn render(&mut self, mut levels: &mut [i16]) {
        // The comparison, the beat and two cycles more come before any step.
        const STEP_DELAY: usize = 4;
        while !levels.is_empty() {
            let (level, quiet) = (self.level, usize::from(self.quiet_cycles()));
            let whole_beat = quiet + usize::from(BEAT_SETTLES_CYCLES);
            if !self.is_holding() && self.is_settled() && whole_beat <= levels.len() {
                let is_divided = self.stage != Stage::Attack && self.swallowed_beats > 0;
                let (now, later) = levels.split_at_mut(whole_beat);
                self.take_whole_beat();
                now.fill(level.into());
                now[quiet + STEP_DELAY + usize::from(is_divided)..].fill(self.level.into());
                levels = later;
                continue;
            }
            let unchanged = match (self.is_holding(), self.is_settled()) {
                (true, _) => usize::MAX,
                (false, true) => quiet + STEP_DELAY,
                (false, false) => 1,
            };
            let (now, later) = levels.split_at_mut(unchanged.min(levels.len()));
            now.fill(level.into());
            self.leap(now.len() as u64);
            levels = later;
        }
    }
}

mirror! { Stage as chunk::Stage: Attack | Decay | Release }
mirror! { Countdown(_) as chunk::Countdown }
mirror! { Envelope as chunk::Envelope {
    attack, decay, sustain, release, gate, stage, next_stage, level, previous_level, counting,
    rate_counter, divider, swallowed_beats, beat, divided_beat, step, stage_change,
} }
