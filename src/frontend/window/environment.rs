//! Steers minifb around two things that a Linux desktop may ask of it.
//!
//! Its Wayland window has no title bar under GNOME, so it could not be moved, resized or closed.
//! Its X11 window does not open if the input method named in `XMODIFIERS` is not running, and one
//! that runs may swallow keys. Only the environment decides either, and safe Rust cannot change
//! that in place.

use std::env;
use std::os::unix::process::CommandExt;
use std::process::Command;

const NO_INPUT_METHOD: &str = "@im=none";

/// Starts this program afresh if its environment is ill suited to a window. Call it before
/// anything is read or printed.
pub fn suit_environment() {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty());
    let has_input_method = env::var_os("XMODIFIERS").is_some_and(|name| name != NO_INPUT_METHOD);
    if is_set("DISPLAY")
        && (is_set("WAYLAND_DISPLAY") || has_input_method)
        && let Ok(program) = env::current_exe()
    {
        // If this fails, the window may well open all the same.
        let _ = Command::new(program)
            .args(env::args_os().skip(1))
            .env_remove("WAYLAND_DISPLAY")
            .env("XMODIFIERS", NO_INPUT_METHOD)
            .exec();
    }
}
