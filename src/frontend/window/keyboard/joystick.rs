//! Two joysticks on the host's keys: the arrows with Ctrl, and the keypad.

use minifb::Key as HostKey;

use crate::machine::Joystick;

/// The keys for each contact of a joystick.
pub struct Keys {
    up: &'static [HostKey],
    down: &'static [HostKey],
    left: &'static [HostKey],
    right: &'static [HostKey],
    fire: &'static [HostKey],
}

pub const ARROWS: Keys = Keys {
    up: &[HostKey::Up],
    down: &[HostKey::Down],
    left: &[HostKey::Left],
    right: &[HostKey::Right],
    fire: &[HostKey::LeftCtrl, HostKey::RightCtrl],
};

pub const KEYPAD: Keys = Keys {
    up: &[HostKey::NumPad7, HostKey::NumPad8, HostKey::NumPad9],
    down: &[HostKey::NumPad1, HostKey::NumPad2, HostKey::NumPad3],
    left: &[HostKey::NumPad7, HostKey::NumPad4, HostKey::NumPad1],
    right: &[HostKey::NumPad9, HostKey::NumPad6, HostKey::NumPad3],
    fire: &[HostKey::NumPad0, HostKey::NumPad5],
};

impl Keys {
    pub fn has(&self, key: HostKey) -> bool {
        self.position(&[key]) != Joystick::default()
    }

    /// A stick cannot lean both ways, so of two opposite keys the later in `held` wins.
    pub fn position(&self, held: &[HostKey]) -> Joystick {
        let latest = |keys: &[HostKey]| held.iter().rposition(|key| keys.contains(key));
        Joystick {
            up: latest(self.up) > latest(self.down),
            down: latest(self.down) > latest(self.up),
            left: latest(self.left) > latest(self.right),
            right: latest(self.right) > latest(self.left),
            fire: latest(self.fire).is_some(),
        }
    }
}
