//! Keys go in as the window reports them, and are judged by what a running machine makes of them.

use super::Place::{
    AltRight, ArrowLeft, ArrowRight, ArrowUp, Backspace, BracketLeft, CapsLock, Comma, ControlLeft,
    ControlRight, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, End, Escape, F2,
    F5, F7, F9, Home, Insert, KeyA, KeyD, KeyE, KeyQ, KeyS, KeyW, Numpad7, PageDown, PageUp,
    Semicolon, ShiftLeft, Space, Tab,
};
use super::{Command, Conditions, Joystick, Keyboard, Layout, Place, Plug, Press, Settings};
use crate::kernal::address::{CURRENT_KEY, KEY_BUFFER, KEY_BUFFER_LEN};
use crate::machine::{Machine, Program, Standard};
use crate::model::{Address, Model};
use crate::petscii::{self, control};
use crate::player::joystick::JoystickKeys;

mod machines;

const NO_KEY: u8 = 64;
const JOYSTICK_1: u16 = 0xDC01;
const JOYSTICK_2: u16 = 0xDC00;
const NO_KEYBOARD_SCAN: &str = "10 POKE 56334,0:POKE 56322,0\n20 GOTO 20";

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
        Self::on(Model::C64, listing, layout)
    }

    fn on(model: Model, listing: &str, layout: Layout) -> Self {
        let mut machine = Machine::of(model, Standard::Pal);
        machine.start(&Program::from_listing(listing).unwrap());
        let mut desk = Self {
            keyboard: Keyboard::default(),
            machine,
            warp: false,
        };
        desk.keyboard.start_afresh(model);
        desk.change(|settings| settings.layout = layout);
        desk
    }

    fn down(&mut self, key: impl Into<Option<Place>>, character: impl Into<Option<char>>) -> Press {
        let key = key.into();
        let press = self.keyboard.press(key);
        if press == Press::Plain {
            self.keyboard.pass_on(key, character.into());
        }
        press
    }

    fn up(&mut self, key: Place) {
        self.keyboard.release(key);
    }

    fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.keyboard.settings.clone();
        change(&mut settings);
        self.keyboard.configure(&settings);
    }

    /// The lines that are pulled low in ports 1 and 2.
    fn ports(&mut self) -> [u8; 2] {
        self.run(3);
        [JOYSTICK_1, JOYSTICK_2].map(|port| !self.machine.peek(port))
    }

    fn tap(&mut self, key: Place, character: impl Into<Option<char>>) {
        self.down(key, character);
        self.up(key);
    }

    fn tap_with(&mut self, modifier: Place, key: Place, character: impl Into<Option<char>>) {
        self.down(modifier, None);
        self.tap(key, character);
        self.up(modifier);
    }

    fn type_text(&mut self, text: &str) {
        for character in text.chars() {
            self.down(None, character);
        }
    }

    fn run(&mut self, frames: usize) {
        for _ in 0..frames {
            let conditions = Conditions {
                buffer_full: self.machine.is_key_buffer_full(),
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
        let [buffer, count] =
            [KEY_BUFFER, KEY_BUFFER_LEN].map(|place| place.on(self.machine.model().family()));
        let mut typed = Vec::new();
        loop {
            self.run(8);
            let length = self.machine.peek(count);
            if length == 0 {
                return typed;
            }
            typed.extend((0..length).map(|at| self.machine.peek(buffer + u16::from(at))));
            self.machine.poke(count, 0);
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
    desk.down(KeyQ, 'q');
    desk.run(5);
    desk.down(KeyA, 'a');
    desk.run(5);
    desk.up(KeyA);
    desk.run(5);
    desk.up(KeyQ);
    assert_eq!(desk.typed(), b"QA");
}

#[test]
fn the_hosts_shift_does_not_reach_a_character_that_is_unshifted_on_the_c64() {
    let mut desk = Desk::new(Layout::Typing);
    desk.down(ShiftLeft, None);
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
    desk.tap(KeyA, 'A');
    desk.tap_with(ShiftLeft, KeyA, 'A');
    assert_eq!(desk.typed(), [b'A', b'A' | petscii::SHIFT]);
}

#[test]
fn a_held_key_shows_in_peek_197_and_the_hosts_repeats_are_dropped() {
    let mut desk = Desk::new(Layout::Typing);
    for _ in 0..30 {
        desk.down(KeyA, 'a');
        desk.run(2);
        assert_eq!(desk.machine.peek(CURRENT_KEY.c64()), 10);
    }
    desk.keyboard.release_all();
    assert_eq!(desk.typed(), b"A");
    assert_eq!(desk.machine.peek(CURRENT_KEY.c64()), NO_KEY);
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
    desk.down(KeyA, 'a');
    desk.run(2);
    assert_eq!(desk.machine.peek(CURRENT_KEY.c64()), 10);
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
    for key in [
        Home, Insert, Backspace, ArrowUp, ArrowLeft, F2, F7, End, PageDown,
    ] {
        desk.tap(key, None);
    }
    desk.tap_with(ShiftLeft, Home, None);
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
    for modifier in [ControlLeft, Tab] {
        for digit in [
            Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8,
        ] {
            desk.tap_with(modifier, digit, None);
        }
    }
    assert_eq!(desk.typed(), petscii::COLOUR_CODES);
}

#[test]
fn shift_with_tab_switches_the_character_set_once() {
    const VIC_MEMORY: u16 = 0xD018;
    for (first, second) in [(ShiftLeft, Tab), (Tab, ShiftLeft)] {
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
    desk.down(super::MODIFIER.0, None);
    assert_eq!(desk.down(KeyW, 'w'), Press::Hotkey(Command::Warp));
    assert_eq!(desk.down(KeyW, 'w'), Press::Nobody);
    desk.tap(F5, None);
    assert_eq!(desk.typed(), b"");
}

#[test]
fn the_colours_go_by_place_whatever_the_keys_type() {
    let mut desk = Desk::new(Layout::Typing);
    desk.tap_with(ControlLeft, Digit1, '&');
    desk.tap_with(Tab, Digit6, '-');
    assert_eq!(
        desk.typed(),
        [0, 13].map(|colour| petscii::COLOUR_CODES[colour])
    );
}

#[test]
fn another_alphabet_types_the_american_keys_in_its_places() {
    let mut desk = Desk::new(Layout::Typing);
    desk.tap(KeyQ, 'й');
    desk.tap_with(ShiftLeft, Comma, 'Б');
    desk.tap_with(ShiftLeft, Digit3, '№');
    desk.tap(BracketLeft, 'ü');
    desk.tap_with(AltRight, KeyE, '€');
    desk.tap_with(AltRight, KeyQ, '@');
    assert_eq!(desk.typed(), b"Q<#@");
}

#[test]
fn keys_that_are_held_back_come_later_in_either_layout() {
    for layout in [Layout::Typing, Layout::Positional] {
        let mut desk = Desk::new(layout);
        desk.keyboard.hold_back(true);
        desk.tap(KeyA, 'a');
        assert_eq!(desk.typed(), b"");
        desk.keyboard.hold_back(false);
        assert_eq!(desk.typed(), b"A");
    }
}

#[test]
fn positional_keys_go_by_place_and_survive_a_short_tap() {
    let mut desk = Desk::new(Layout::Positional);
    desk.tap(BracketLeft, '[');
    assert_eq!(desk.typed(), b"@");
    desk.tap_with(ShiftLeft, Digit2, '@');
    assert_eq!(desk.typed(), b"\"");
    desk.tap(CapsLock, None);
    desk.tap(Digit4, '4');
    assert_eq!(desk.typed(), b"$");
}

#[test]
fn positional_keys_can_be_held_together() {
    let mut desk = Desk::running("10 GOTO 10", Layout::Positional);
    desk.down(KeyQ, 'q');
    desk.down(Space, ' ');
    desk.run(10);
    // The scan leaves the last column selected, which has both keys.
    desk.machine.poke(JOYSTICK_2, 0x7F);
    assert_eq!(desk.machine.peek(JOYSTICK_1), 0b1010_1111);
}

#[test]
fn the_joysticks_swap_ports_and_the_later_of_opposite_keys_wins() {
    let mut desk = Desk::running(NO_KEYBOARD_SCAN, Layout::Typing);
    desk.change(|settings| settings.joystick = Plug::Port2);
    for key in [ArrowLeft, ArrowRight, ControlRight, Numpad7] {
        desk.down(key, None);
    }
    assert_eq!(desk.ports(), [0b0_0101, 0b1_1000]);
    desk.change(|settings| settings.joystick = Plug::Port1);
    assert_eq!(desk.ports(), [0b1_1000, 0b0_0101]);
    desk.keyboard.release_all();
    assert_eq!(desk.ports(), [0, 0]);
}

#[test]
fn a_joystick_can_have_other_keys_and_a_gamepad_needs_no_plugging_in() {
    let mut desk = Desk::running(NO_KEYBOARD_SCAN, Layout::Typing);
    desk.keyboard.set_pad(
        0,
        Joystick {
            fire: true,
            ..Joystick::default()
        },
    );
    assert_eq!(desk.ports(), [0, 0b1_0000]);
    desk.change(|settings| {
        settings.joystick = Plug::Port2;
        settings.joystick_keys = JoystickKeys::of([KeyW, KeyS, KeyA, KeyD, Space]);
    });
    desk.down(KeyW, 'w');
    assert_eq!(desk.ports(), [0, 0b1_0001]);
}
