//! The screen that says which key does what.

use super::page::{Item, Page};
use crate::model::Family;
use crate::player::command::Command;
use crate::player::hotkeys::hotkeys;
use crate::player::platform::Platform;
use crate::player::settings::Layout;

const COMMON_KEYS: [(&str, &str); 8] = [
    ("RUN/STOP", "Esc"),
    ("RESTORE", "Page Up"),
    ("Commodore", "Tab"),
    ("CTRL", "Ctrl"),
    ("CLR/HOME", "Home"),
    ("INST/DEL", "Backspace"),
    ("Colours 1 to 8", "Ctrl+1 to Ctrl+8"),
    ("Colours 9 to 16", "Tab+1 to Tab+8"),
];
/// It has the first eight colours only.
const VIC20_KEYS: usize = COMMON_KEYS.len() - 1;
const TYPING_KEYS: [(&str, &str); 6] = [
    ("£", "\\ or End"),
    ("↑", "^ or Page Down"),
    ("←", "_ or `"),
    ("π", "~ or F9"),
    ("INST", "Insert"),
    ("f1 to f8", "F1 to F8"),
];
const POSITIONAL_KEYS: [(&str, &str); 6] = [
    ("+ and -", "the two keys after 0"),
    ("@ and *", "the two keys after P"),
    (": ; and =", "the three keys after L"),
    ("← and ↑", "the key before 1, and Page Down"),
    ("£", "Insert"),
    ("SHIFT LOCK", "Caps Lock"),
];
const PET_TYPING_KEYS: [(&str, &str); 8] = [
    ("RUN/STOP", "Esc"),
    ("CLR/HOME", "Home"),
    ("INST/DEL", "Insert and Backspace"),
    ("RVS and OFF", "Ctrl+9 and Ctrl+0"),
    ("Graphics, on a 4032", "Shift or Tab, and a letter"),
    ("TAB and ESC, on an 8032", "Ctrl+I and Ctrl+:"),
    ("↑ and ←", "^ and _"),
    ("π", "~ or F9"),
];
const PET_POSITIONAL_KEYS: [(&str, &str); 6] = [
    ("RUN/STOP", "Esc"),
    ("CLR/HOME", "Home"),
    ("INST/DEL", "Backspace"),
    ("RVS", "Ctrl"),
    ("The keypad", "the keypad"),
    ("SHIFT LOCK", "Caps Lock"),
];

pub fn page(layout: Layout, platform: &dyn Platform) -> Page {
    let title = match layout {
        Layout::Typing => "Keys, in the typing layout",
        Layout::Positional => "Keys, in the positional layout",
    };
    let (common, [typing, positional]): (&[_], [&[_]; 2]) = match platform.model().family() {
        Family::C64 => (&COMMON_KEYS, [&TYPING_KEYS, &POSITIONAL_KEYS]),
        Family::Vic20 => (&COMMON_KEYS[..VIC20_KEYS], [&TYPING_KEYS, &POSITIONAL_KEYS]),
        Family::Pet => (&[], [&PET_TYPING_KEYS, &PET_POSITIONAL_KEYS]),
    };
    let own_keys = if layout == Layout::Typing {
        typing
    } else {
        positional
    };
    let row = |label: &str, detail: String| Item {
        label: label.into(),
        detail,
        ..Item::default()
    };
    let keys = common
        .iter()
        .chain(own_keys)
        .map(|&(key, host)| row(key, host.into()));
    let heading = [
        row("", String::new()),
        row("By their places on an American keyboard:", String::new()),
    ];
    let hotkeys = hotkeys()
        .filter(|(_, (_, command, _))| match command {
            Command::Quit => platform.can_quit(),
            Command::Monitor => platform.has_monitor(),
            _ => true,
        })
        .map(|(name, (_, _, words))| row(words, name));
    Page::new(title, keys.chain(heading).chain(hotkeys))
}
