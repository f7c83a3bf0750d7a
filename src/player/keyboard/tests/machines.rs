//! The keyboards of the VIC-20 and the PETs.

use super::Place::{Digit0, Digit9, KeyI, Numpad9};
use super::*;

const PETS: [Model; 2] = [Model::Pet4032, Model::Pet8032];

fn desk(model: Model, layout: Layout) -> Desk {
    Desk::on(model, "10 GOTO 10", layout)
}

#[test]
fn every_character_arrives_once_and_in_order() {
    let text: String = (' '..='_').chain("aabb\"\":[:[*:*↑←".chars()).collect();
    let codes: Vec<u8> = text.chars().filter_map(petscii::from_char).collect();
    for model in [Model::Vic20, Model::Pet4032, Model::Pet8032] {
        let mut desk = desk(model, Layout::Typing);
        desk.type_text(&text);
        assert_eq!(desk.typed(), codes, "{model}");
    }
}

#[test]
fn a_pet_gets_the_codes_that_a_c64_would_and_none_from_ctrl_alone() {
    use control::{CLEAR, REVERSE_OFF, REVERSE_ON, UP};
    for model in PETS {
        let mut desk = desk(model, Layout::Typing);
        desk.change(|settings| settings.joystick = Plug::Port2);
        desk.down(ControlLeft, None);
        assert!(desk.typed().is_empty());
        desk.tap(Digit9, None);
        desk.tap(Digit0, None);
        desk.up(ControlLeft);
        desk.tap_with(ShiftLeft, KeyA, 'A');
        desk.tap_with(ShiftLeft, Home, None);
        desk.tap(F5, None);
        desk.tap(ArrowUp, None);
        assert_eq!(
            desk.typed(),
            [REVERSE_ON, REVERSE_OFF, 0xC1, CLEAR, UP],
            "{model}"
        );
    }
}

#[test]
fn each_pet_has_what_only_its_keyboard_can_type() {
    for (model, expected) in PETS.into_iter().zip([176, 9]) {
        let mut desk = desk(model, Layout::Typing);
        desk.tap_with(Tab, KeyA, 'a');
        desk.tap_with(ControlLeft, KeyI, None);
        assert_eq!(desk.typed(), [expected]);
    }
}

#[test]
fn by_position_a_pet_has_its_own_top_row_and_a_keypad() {
    for (model, expected) in PETS.into_iter().zip([b"(9", b"99"]) {
        let mut desk = desk(model, Layout::Positional);
        for key in [Digit9, Numpad9] {
            desk.tap(key, None);
            desk.run(6);
        }
        assert_eq!(desk.typed(), expected);
    }
}

#[test]
fn a_vic20_has_one_joystick_for_either_port() {
    const UP: u8 = 0x04;
    for plug in [Plug::Port1, Plug::Port2] {
        let mut desk = desk(Model::Vic20, Layout::Typing);
        desk.change(|settings| settings.joystick = plug);
        assert_eq!(desk.machine.peek(0x911F) & UP, UP);
        desk.down(ArrowUp, None);
        desk.run(3);
        assert_eq!(desk.machine.peek(0x911F) & UP, 0);
    }
}

#[test]
fn a_finger_types_its_code_on_every_machine_and_in_either_layout() {
    let codes = [b'A', b'"', b'*', b'A' | 0x80, control::CLEAR];
    for model in [Model::C64, Model::Vic20, Model::Pet4032] {
        for layout in [Layout::Typing, Layout::Positional] {
            let mut desk = Desk::on(model, "10 GOTO 10", layout);
            for code in codes {
                desk.keyboard.touch(code);
                desk.keyboard.lift();
            }
            assert_eq!(desk.typed(), codes, "{model} {layout:?}");
        }
    }
}

#[test]
fn a_finger_holds_its_key_until_it_is_lifted() {
    let mut desk = Desk::new(Layout::Typing);
    let mut is_held_after = |change: fn(&mut Keyboard)| {
        change(&mut desk.keyboard);
        desk.run(20);
        desk.machine.peek(CURRENT_KEY.on(Model::C64.family())) != NO_KEY
    };
    assert!(is_held_after(|keyboard| keyboard.touch(b'A')));
    assert!(!is_held_after(Keyboard::lift));
    assert!(is_held_after(|keyboard| keyboard.touch(b'A')));
    assert!(!is_held_after(Keyboard::release_all));
}
