//! What minifb lacks on Windows: the Alt keys, and a way to fill the screen.

use minifb::{Window, WindowOptions};
use winsafe::co::{SM, VK};
use winsafe::{GetKeyState, GetSystemMetrics};

use super::keys::AltKeys;

/// As they were when the message in hand was sent.
pub fn alt_keys() -> AltKeys {
    let is_down = |key| GetKeyState(key).0;
    AltKeys::of(is_down(VK::LMENU), is_down(VK::RMENU), is_down(VK::CONTROL))
}

/// A usual window of this size, or else a bare one over the main screen.
pub fn reopened(size: Option<(usize, usize)>) -> anyhow::Result<Window> {
    if let Some(size) = size {
        return super::open_window(size, WindowOptions::default());
    }
    let screen =
        [SM::CXSCREEN, SM::CYSCREEN].map(|side| GetSystemMetrics(side).unsigned_abs() as usize);
    let mut window = super::open_window(
        screen.into(),
        WindowOptions {
            none: true,
            ..WindowOptions::default()
        },
    )?;
    window.set_position(0, 0);
    Ok(window)
}
