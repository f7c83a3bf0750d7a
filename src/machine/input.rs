//! The keyboard and the joysticks.

use super::feeder::{Action, Stroke};
use super::{ControlPort, Error, ErrorKind, Joystick, Key, Machine, address};
use crate::listing::{self, Keystroke};
use crate::petscii::{Matrix, control};

impl Machine {
    /// Queues keys, which arrive one at a time as the machine asks for them.
    ///
    /// They are written as in a listing (`{CLR}`, `{2 DOWN}`, `{$C1}`), with `{RETURN}`, `{STOP}` and
    /// `{WAIT 50}` (frames) besides. A newline is RETURN, and letters of either case are unshifted.
    pub fn type_keys(&mut self, keys: &str) -> Result<(), Error> {
        let keystrokes =
            listing::parse_keys(keys).map_err(|cause| Error::new(ErrorKind::Syntax, cause))?;
        self.queue(keystrokes.into_iter().map(|keystroke| match keystroke {
            Keystroke::Code(code) => Stroke::Key(code),
            Keystroke::Stop => Stroke::Key(control::STOP),
            Keystroke::Wait(frames) => Stroke::Wait(frames),
        }));
        Ok(())
    }

    /// Queues keys given as PETSCII, like [`type_keys`](Self::type_keys).
    pub fn type_petscii(&mut self, codes: &[u8]) {
        self.queue(codes.iter().copied().map(Stroke::Key));
    }

    /// How many of the queued keys and waits are still to come.
    pub fn keys_left(&self) -> usize {
        self.feeder.strokes_left()
    }

    /// Holds a key down until it is released. On a VIC-20 or a PET it is the nearest that there is.
    pub fn press(&mut self, key: Key) {
        self.board_mut().press(key);
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) {
        self.board_mut().release(key);
    }

    /// Holds RESTORE down, or lets it go. It is wired to the NMI line, not to the keyboard matrix.
    pub fn set_restore(&mut self, down: bool) {
        self.board_mut().restore(down);
    }

    /// Holds a joystick in this position.
    pub fn set_joystick(&mut self, port: ControlPort, joystick: Joystick) {
        self.board_mut().set_joystick(port, joystick);
    }

    fn queue(&mut self, strokes: impl Iterator<Item = Stroke>) {
        let now = self.now();
        self.feeder.add(strokes, now);
    }

    /// Does what the feeder has decided.
    pub(super) fn feed(&mut self, action: Option<Action>) {
        let Some(action) = action else { return };
        let matrix = Matrix::of(self.model());
        let mut hold = |code, held| {
            let (key, modifier) = matrix.chord(code)?;
            (modifier.into_iter().chain([key])).for_each(|key| self.board_mut().set_key(key, held));
            Some(())
        };
        match action {
            Action::Press(code) if hold(code, true).is_some() => {}
            Action::Press(code) | Action::Buffer(code) => self.put_in_key_buffer(code),
            Action::Release(code) => _ = hold(code, false),
        }
        let now = self.now();
        self.idle.restart(now);
    }

    fn put_in_key_buffer(&mut self, code: u8) {
        let len = self.host.byte(address::KEY_BUFFER_LEN);
        if len == 0 || len < self.host.byte(address::KEY_BUFFER_LIMIT.of(self.model())) {
            self.store(address::KEY_BUFFER + u16::from(len), &[code]);
            self.store(address::KEY_BUFFER_LEN, &[len + 1]);
        }
    }
}
