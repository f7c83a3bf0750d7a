//! Keys go in as the window reports them, and are judged by what a running machine makes of them.

use minifb::Key::*;

use super::{Conditions, ControlPort, Event, HostKey, Hotkey, Keyboard, Layout};
use crate::kernal::address::{CURRENT_KEY, KEY_BUFFER, KEY_BUFFER_LEN, KEY_BUFFER_LIMIT};
use crate::machine::{Machine, Program};
use crate::petscii::{self, control};

const NO_KEY: u8 = 64;
const JOYSTICK_1: u16 = 0xDC01;
const JOYSTICK_2: u16 = 0xDC00;

struct Desk {
    keyboard: Keyboard,
    machine: Machine,
    warp: bool,
}

impl Desk {
    /// The program leaves the keyboard buffer for the test to read.
    fn new(layout: Layout) -> Self {
        Self::running("10 GOTO 10", layout)
    }

    fn running(listing: &str, layout: Layout) -> Self {
        let mut machine = Machine::new();
        machine.start(&Program::from_listing(listing).unwrap());
        Self {
            keyboard: Keyboard::new(layout, None),
            machine,
            warp: false,
        }
    }

    fn down(&mut self, key: HostKey, character: impl Into<Option<char>>) -> Option<Hotkey> {
        self.keyboard.handle(Event::Press {
            key: Some(key),
            character: character.into(),
        })
    }

    fn up(&mut self, key: HostKey) {
        self.keyboard.handle(Event::Release(key));
    }

    fn tap(&mut self, key: HostKey, character: impl Into<Option<char>>) {
        self.down(key, character);
        self.up(key);
    }

    fn tap_with(&mut self, modifier: HostKey, key: HostKey, character: impl Into<Option<char>>) {
        self.down(modifier, None);
        self.tap(key, character);
        self.up(modifier);
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars().map(Some) {
            self.keyboard.handle(Event::Press {
                key: None,
                character,
            });
        }
    }

    fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            let conditions = Conditions {
                buffer_full: self.machine.peek(KEY_BUFFER_LEN)
                    >= self.machine.peek(KEY_BUFFER_LIMIT),
                warp: self.warp,
            };
            for input in self.keyboard.next_frame(conditions) {
                self.machine.apply(&input);
            }
            self.machine.run_for(self.machine.cycles_left_in_frame());
        }
    }

    /// Runs until nothing more arrives in the keyboard buffer, and returns all that did.
    fn typed(&mut self) -> Vec<u8> {
        let mut typed = Vec::new();
        loop {
            self.run(8);
            let length = self.machine.peek(KEY_BUFFER_LEN);
            if length == 0 {
                return typed;
            }
            typed.extend((0..length).map(|at| self.machine.peek(KEY_BUFFER + u16::from(at))));
            self.machine.poke(KEY_BUFFER_LEN, 0);
        }
    }
}

#[test]
fn every_character_of_a_burst_arrives_once_and_in_order() {
    let text: String = (' '..='_').chain("aabb\"\":[:[£↑←".chars()).collect();
    let mut desk = Desk::new(Layout::Typing);
    desk.type_text(&text);
    let codes: Vec<u8> = text.chars().filter_map(petscii::from_char).collect();
    assert_eq!(desk.typed(), codes);
}

#[test]
fn overlapping_keys_are_neither_lost_nor_doubled() {
    let mut desk = Desk::new(Layout::Typing);
    desk.down(Q, 'q');
    desk.run(5);
    desk.down(A, 'a');
    desk.run(5);
    desk.up(A);
    desk.run(5);
    desk.up(Q);
    assert_eq!(desk.typed(), b"QA");
}

#[test]
fn the_hosts_shift_does_not_reach_a_character_that_is_unshifted_on_the_c64() {
    let mut desk = Desk::new(Layout::Typing);
    desk.down(LeftShift, None);
    for _ in 0..10 {
        desk.run(3);
        desk.tap(Semicolon, ':');
        desk.tap(Space, ' ');
        assert_eq!(desk.typed(), b": ");
    }
}

#[test]
fn shift_makes_a_shifted_letter_and_caps_lock_does_not() {
    let mut desk = Desk::new(Layout::Typing);
    desk.tap(A, 'A');
    desk.tap_with(LeftShift, A, 'A');
    assert_eq!(desk.typed(), [b'A', b'A' | petscii::SHIFT]);
}

#[test]
fn a_held_key_shows_in_peek_197_and_the_hosts_repeats_are_dropped() {
    let mut desk = Desk::new(Layout::Typing);
    for _ in 0..30 {
        desk.down(A, 'a');
        desk.run(2);
        assert_eq!(desk.machine.peek(CURRENT_KEY), 10);
    }
    desk.keyboard.release_all();
    assert_eq!(desk.typed(), b"A");
    assert_eq!(desk.machine.peek(CURRENT_KEY), NO_KEY);
}

#[test]
fn typing_ahead_waits_for_room_in_the_buffer() {
    let mut desk = Desk::new(Layout::Typing);
    desk.type_text("abcdefghijklmnop");
    desk.run(100);
    assert_eq!(desk.typed(), b"ABCDEFGHIJKLMNOP");
}

#[test]
fn a_game_that_never_empties_the_buffer_still_sees_held_keys() {
    let mut desk = Desk::new(Layout::Typing);
    desk.type_text("0123456789");
    desk.run(40);
    desk.down(A, 'a');
    desk.run(2);
    assert_eq!(desk.machine.peek(CURRENT_KEY), 10);
}

#[test]
fn a_held_space_does_not_repeat_in_warp() {
    let mut desk = Desk::new(Layout::Typing);
    desk.warp = true;
    desk.down(Space, ' ');
    desk.run(100);
    desk.up(Space);
    assert_eq!(desk.typed(), b" ");
}

#[test]
fn the_c64s_own_keys_have_host_keys() {
    let mut desk = Desk::new(Layout::Typing);
    for key in [Home, Insert, Backspace, Up, Left, F2, F7, End, PageDown] {
        desk.tap(key, None);
    }
    desk.tap_with(LeftShift, Home, None);
    let expected = [
        control::HOME,
        control::INSERT,
        control::DELETE,
        control::UP,
        control::LEFT,
        control::F2,
        control::F7,
        petscii::POUND,
        petscii::UP_ARROW,
        control::CLEAR,
    ];
    assert_eq!(desk.typed(), expected);
    desk.tap(F9, None);
    desk.type_text("~");
    assert_eq!(desk.typed(), [petscii::UP_ARROW | petscii::SHIFT; 2]);
}

#[test]
fn ctrl_and_tab_with_the_digits_give_the_sixteen_colours() {
    let mut desk = Desk::new(Layout::Typing);
    for modifier in [LeftCtrl, Tab] {
        for digit in [Key1, Key2, Key3, Key4, Key5, Key6, Key7, Key8] {
            desk.tap_with(modifier, digit, None);
        }
    }
    assert_eq!(desk.typed(), petscii::COLOUR_CODES);
}

#[test]
fn shift_with_tab_switches_the_character_set_once() {
    const VIC_MEMORY: u16 = 0xD018;
    for (first, second) in [(LeftShift, Tab), (Tab, LeftShift)] {
        let mut desk = Desk::new(Layout::Typing);
        desk.down(first, None);
        desk.run(4);
        desk.down(second, None);
        desk.run(20);
        desk.keyboard.release_all();
        desk.run(4);
        assert_eq!(desk.machine.peek(VIC_MEMORY), 23);
    }
}

#[test]
fn esc_stops_a_program_and_with_page_up_restores() {
    let mut desk = Desk::new(Layout::Typing);
    desk.tap(Escape, None);
    desk.run(10);
    assert_eq!(desk.machine.screen_text(), "\nBREAK IN 10\nREADY.\n");
    desk.tap_with(Escape, PageUp, None);
    desk.run(20);
    assert_eq!(desk.machine.screen_text().trim(), "READY.");
}

#[test]
fn hotkeys_and_the_window_managers_keys_type_nothing() {
    let mut desk = Desk::new(Layout::Typing);
    desk.down(super::hotkey::MODIFIER.0, None);
    assert_eq!(desk.down(W, 'w'), Some(Hotkey::Warp));
    assert_eq!(desk.down(W, 'w'), None);
    desk.tap(F4, None);
    assert_eq!(desk.typed(), b"");
}

#[test]
fn alt_gr_characters_are_not_taken_for_ctrl() {
    let mut desk = Desk::new(Layout::Typing);
    desk.down(LeftCtrl, None);
    desk.tap_with(RightAlt, Q, '@');
    assert_eq!(desk.typed(), b"@");
}

#[test]
fn positional_keys_go_by_place_and_survive_a_short_tap() {
    let mut desk = Desk::new(Layout::Positional);
    desk.tap(LeftBracket, '[');
    assert_eq!(desk.typed(), b"@");
    desk.tap_with(LeftShift, Key2, '@');
    assert_eq!(desk.typed(), b"\"");
    desk.tap(CapsLock, None);
    desk.tap(Key4, '4');
    assert_eq!(desk.typed(), b"$");
}

#[test]
fn positional_keys_can_be_held_together() {
    let mut desk = Desk::running("10 GOTO 10", Layout::Positional);
    desk.down(Q, 'q');
    desk.down(Space, ' ');
    desk.run(10);
    // The scan leaves the last column selected, which has both keys.
    desk.machine.poke(JOYSTICK_2, 0x7F);
    assert_eq!(desk.machine.peek(JOYSTICK_1), 0b1010_1111);
}

#[test]
fn the_joysticks_swap_ports_and_the_later_of_opposite_keys_wins() {
    let mut desk = Desk::running("10 POKE 56334,0:POKE 56322,0\n20 GOTO 20", Layout::Typing);
    let ports = |desk: &mut Desk| {
        desk.run(3);
        [JOYSTICK_1, JOYSTICK_2].map(|port| !desk.machine.peek(port))
    };
    assert_eq!(desk.keyboard.next_joystick_port(), Some(ControlPort::Two));
    for key in [Left, Right, RightCtrl, NumPad7] {
        desk.down(key, None);
    }
    assert_eq!(ports(&mut desk), [0b0_0101, 0b1_1000]);
    desk.keyboard.next_joystick_port();
    assert_eq!(ports(&mut desk), [0b1_1000, 0b0_0101]);
    desk.keyboard.release_all();
    assert_eq!(ports(&mut desk), [0, 0]);
}
