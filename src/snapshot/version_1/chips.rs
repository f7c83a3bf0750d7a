//! The chips of version 1. Each is written out as its chunk of version 1, less what is skipped.

use serde::{Deserialize, Serialize};
use serde_big_array::BigArray;

use super::Standard;

frozen! {
    struct Vic {
        registers: Registers, raster: Raster, matrix: Matrix, graphics: Graphics, sprites: Sprites,
        border: Border, interrupts: VicInterrupts, earlier_palette: [u8; 15], bus: u8, cpu_data: u8,
        #[serde(skip_serializing)] _changed_at: u64,
        #[serde(skip_serializing)] _scrolled_at: u64,
    }
    struct Registers {
        layout: SpriteLayout, sprite_y: [u8; 8], sprite_enable: u8, sprite_expand_y: u8,
        palette: [u8; 15], control_1: u8, control_2: u8, raster_compare: u8, memory_pointers: u8,
    }
    struct SpriteLayout { x: [u16; 8], behind: u8, multicolour: u8, expand_x: u8, }
    struct Raster {
        #[serde(skip_serializing)] standard: Standard,
        clock: u64,
        #[serde(skip_serializing)] _beam: (u16, u8),
        sprites: SpriteDma, bad_lines_allowed: bool, stalled_for: u8,
    }
    struct SpriteDma {
        fetching: u8, displayed: u8, repeating: u8, counter: [u8; 8], row_start: [u8; 8],
    }
    struct Matrix {
        row_start: u16, column: u8, row_line: u8, idle: bool,
        #[serde(with = "BigArray")] codes: [u8; 40],
        #[serde(with = "BigArray")] colours: [u8; 40],
    }
    struct Graphics {
        queue: [Cell; 2], cell: Cell, mode: u8, pairs: bool, mid_pair: bool, pixel: u8, scroll: u8,
    }
    struct Cell { pattern: u8, code: u8, colour: u8, }
    struct Sprites {
        pointer: u8, fetched: [[u8; 3]; 8], rows: [[u8; 3]; 8], layout: SpriteLayout, armed: u8,
        shifting: u8, mid_bit: u8, mid_pair: u8, pixels: [u8; 8],
    }
    struct Border { main: bool, vertical: bool, next_vertical: bool, }
    struct VicInterrupts {
        flags: u8, enabled: u8, raster_matches: bool, sprite_sprite: Collisions,
        sprite_graphics: Collisions, light_pen: LightPen,
    }
    struct Collisions { sprites: u8, deaf_for: u8, }
    struct LightPen { held: bool, falling: bool, spent: bool, x: u8, y: u8, }

    struct Sid {
        #[serde(skip_serializing)] _clock_hz: u32,
        clock: u64, voices: Voices, filter: Filter, bus_value: u8, bus_fades: u64,
    }
    struct Voices { oscillators: [Oscillator; 3], envelopes: [Envelope; 3], }
    struct Oscillator {
        frequency: [u8; 2], pulse_width: [u8; 2], control: u8, accumulator: u32,
        previous_accumulator: u32, noise: u32, noise_shifts_in: Option<u8>, noise_fills_in: u32,
        held_output: u16, held_output_fades_in: u32,
    }
    struct Envelope {
        attack: u8, decay: u8, sustain: u8, release: u8, gate: bool, stage: Stage,
        next_stage: Stage, level: u8, previous_level: u8, counting: bool, rate_counter: u16,
        divider: u8, swallowed_beats: u8, beat: u8, divided_beat: u8, step: u8, stage_change: u8,
    }
    struct Filter { cutoff_low: u8, cutoff_high: u8, resonance_and_routing: u8, mode_and_volume: u8, }

    struct Cia {
        clock: u64, port_a: Port, port_b: Port, timer_a: Timer, timer_b: Timer,
        time_of_day: TimeOfDay, serial: Serial, interrupts: CiaInterrupts,
    }
    struct Port { data: u8, direction: u8, }
    struct Timer {
        counter: u16, latch: u16, control: u8, input: Input, clocked: bool, cascaded: bool,
        decrementing: bool, loads: u8, was_one_shot: bool, loading: bool, underflowed: bool,
        toggle: bool,
    }
    struct TimeOfDay {
        time: Reading, alarm: Reading, latched: Option<Reading>, divider: u8,
        #[serde(skip_serializing)] _mains_period: u32,
        next_pulse: Option<u64>,
    }
    struct Reading { tenths: u8, seconds: u8, minutes: u8, hours: u8, }
    struct Serial {
        data: u8, sending: bool, full: bool, edges_left: u8, cnt_history: u8, cut_off: bool,
        clocked: bool, written: u8, edge: u8, finished: u8,
    }
    struct CiaInterrupts {
        flags: u8, mask: u8, requested: bool, low_since: Option<u64>, last_read: Option<u64>,
        top_bit_lingers: bool,
    }
}

#[derive(Serialize, Deserialize)]
pub enum Stage {
    Attack,
    Decay,
    Release,
}

#[derive(Serialize, Deserialize)]
pub enum Input {
    Clock,
    Cnt,
    TimerA,
}
