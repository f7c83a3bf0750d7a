//! Passing each event on: to a hotkey, the menu or the machine.

use std::time::Duration;

use super::command::Command;
use super::joystick::JoystickKeys;
use super::keyboard::Press;
use super::menu::Gesture;
use super::screen::Screen;
use super::{Event, Pad, Place, Platform, Player};

const REPEAT_DELAY: Duration = Duration::from_millis(350);
const REPEAT_INTERVAL: Duration = Duration::from_millis(50);
const ITEMS_TO_A_NOTCH: isize = 2;

impl<P: Platform> Player<P> {
    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Event::Press { key, character } => {
                self.hint_until = self.hint_until.min(self.now + super::HINT_TIME / 2);
                match self.keyboard.press(key) {
                    Press::Hotkey(command) => self.obey(command),
                    Press::Plain if self.menu.screen().is_some() => {
                        self.press_in_the_menu(key, character)
                    }
                    Press::Plain => {
                        if key == Some(Place::Escape) {
                            self.cancel_typing();
                        }
                        self.keyboard.pass_on(key, character);
                    }
                    Press::Nobody => {}
                }
            }
            Event::Release(key) => {
                self.repeating = None;
                self.keyboard.release(key);
            }
            Event::Touch(code) if self.menu.screen().is_none() => self.keyboard.touch(code),
            Event::Touch(_) => {}
            Event::Lift => self.keyboard.lift(),
            Event::LostFocus => {
                self.repeating = None;
                self.keyboard.release_all();
            }
            Event::RightClick(_) if self.menu.screen().is_none() => self.obey(Command::Menu),
            Event::RightClick(point) => self.gesture(Gesture::RightClick(point)),
            Event::Click(point) => self.gesture(Gesture::Click(point)),
            Event::Hover(point) => self.gesture(Gesture::Hover(point)),
            Event::Scroll(notches) => self.gesture(Gesture::Move(notches * ITEMS_TO_A_NOTCH)),
            Event::Pad(number, pad) => self.move_pad(number, pad),
        }
    }

    fn press_in_the_menu(&mut self, key: Option<Place>, character: Option<char>) {
        if let (Some(Screen::JoystickKeys(number, given)), Some(key)) = (self.menu.screen(), key)
            && key != Place::Escape
        {
            return self.take_joystick_key(*number, [given, &[key][..]].concat());
        }
        // Letters stay letters, even where they work a joystick.
        let is_letter = character.is_some_and(char::is_alphabetic);
        let stick = key
            .filter(|_| !is_letter)
            .and_then(|key| self.keyboard.as_joystick(key));
        let typed = character.map(|character| match self.menu.is_searchable() {
            true => Gesture::Type(character),
            false => Gesture::Type(self.keyboard.letter(key, character)),
        });
        if let Some(gesture) = key
            .and_then(Gesture::of_key)
            .or(stick.and_then(Gesture::of_joystick))
            .or(typed)
        {
            self.begin_gesture(gesture);
        }
    }

    fn take_joystick_key(&mut self, number: usize, given: Vec<Place>) {
        match given.try_into() {
            Ok(keys) => {
                self.menu.back();
                self.change_settings(|settings| {
                    settings.set_joystick(number, JoystickKeys::of(keys))
                });
            }
            Err(given) => self.in_the_menu(|menu, facts| {
                menu.replace(Screen::JoystickKeys(number, given), facts)
            }),
        }
    }

    fn move_pad(&mut self, number: usize, pad: Pad) {
        self.pads
            .resize(self.pads.len().max(number + 1), Pad::default());
        let before = std::mem::replace(&mut self.pads[number], pad);
        let is_in_the_menu = self.menu.screen().is_some();
        self.keyboard.set_pad(
            number,
            if is_in_the_menu {
                Default::default()
            } else {
                pad.stick
            },
        );
        self.repeating = None;
        if pad.menu && !before.menu {
            self.obey(Command::Menu);
        }
        // Only a move from rest counts, since a stick passes other contacts on its way back.
        let is_new = before.stick == Default::default() || pad.stick.fire && !before.stick.fire;
        if let Some(gesture) = Gesture::of_joystick(pad.stick).filter(|_| is_in_the_menu && is_new)
        {
            self.begin_gesture(gesture);
        }
    }

    fn begin_gesture(&mut self, gesture: Gesture) {
        self.repeating = gesture
            .repeats()
            .then_some((gesture, self.now + REPEAT_DELAY));
        self.gesture(gesture);
    }

    /// Not every system repeats keys, and none a joystick.
    pub(super) fn repeat_gesture(&mut self) {
        if let Some((gesture, _)) = self.repeating.filter(|&(_, due)| self.now >= due) {
            self.repeating = Some((gesture, self.now + REPEAT_INTERVAL));
            self.gesture(gesture);
        }
    }

    fn gesture(&mut self, gesture: Gesture) {
        if let Some(command) = self.in_the_menu(|menu, facts| menu.follow(gesture, facts)) {
            self.obey(command);
        }
    }
}
