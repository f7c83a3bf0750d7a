//! Plays the typing layout's strokes on the matrix, one after another, at a pace the KERNAL sees.
//!
//! The KERNAL scans 60 times a second and knows one key at a time. A host's fast taps and
//! overlapping keys would be lost or doubled, so they wait their turn here.

use std::collections::VecDeque;

use super::keymap::{RUN_STOP, Stroke, Switch};
use crate::player::event::Place;

/// Two frames hold a whole keyboard scan, wherever it falls.
pub const SHORTEST_PRESS_FRAMES: u32 = 2;
/// How long strokes wait for room in the keyboard buffer. A game may never empty it.
const PATIENCE_FRAMES: u32 = 100;

/// What the pace of typing depends on.
#[derive(Clone, Copy, Default)]
pub struct Conditions {
    pub buffer_full: bool,
    pub warp: bool,
}

struct Typed {
    stroke: Stroke,
    /// The host key, for as long as it stays down.
    held_by: Option<Place>,
}

#[derive(Default)]
pub struct Typist {
    waiting: VecDeque<Typed>,
    pressed: Option<Typed>,
    frames_pressed: u32,
    frames_buffer_full: u32,
    down: Vec<Switch>,
}

impl Typist {
    pub fn press(&mut self, stroke: Stroke, held_by: Option<Place>) {
        self.waiting.push_back(Typed { stroke, held_by });
    }

    pub fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.pressed.is_none()
    }

    pub fn release(&mut self, key: Place) {
        for typed in self.waiting.iter_mut().chain(&mut self.pressed) {
            typed.held_by.take_if(|held_by| *held_by == key);
        }
    }

    /// What is down for the next frame. `at_rest` is what that is when nothing is being typed.
    pub fn next_frame(&mut self, at_rest: Vec<Switch>, conditions: Conditions) -> &[Switch] {
        self.frames_buffer_full = match conditions.buffer_full {
            true => self.frames_buffer_full.saturating_add(1),
            false => 0,
        };
        if let Some(pressed) = &self.pressed {
            self.frames_pressed = self.frames_pressed.saturating_add(1);
            // In warp, the briefest touch would last long enough to repeat.
            let held = pressed.held_by.is_some() && self.waiting.is_empty() && !conditions.warp;
            if self.frames_pressed >= SHORTEST_PRESS_FRAMES && !held {
                self.down.clone_from(&pressed.stroke.modifiers);
                self.pressed = None;
            }
        } else if let Some(next) = self.waiting.front() {
            // Modifiers change a frame ahead: a scan in progress might see half of a joint change.
            if self.down != next.stroke.modifiers {
                self.down.clone_from(&next.stroke.modifiers);
            } else if !self.waits_for_room() {
                self.down.push(next.stroke.switch);
                self.pressed = self.waiting.pop_front();
                self.frames_pressed = 0;
            }
        } else {
            self.down = at_rest;
        }
        &self.down
    }

    /// Only a backlog waits. A key that is down now, or RUN/STOP, has to be seen now.
    fn waits_for_room(&self) -> bool {
        let urgent = |typed: &Typed| typed.held_by.is_some() || typed.stroke.switch == RUN_STOP;
        (1..=PATIENCE_FRAMES).contains(&self.frames_buffer_full) && !self.waiting.iter().any(urgent)
    }
}
