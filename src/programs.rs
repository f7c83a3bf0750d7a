//! The programs built into the binary.

/// A program that `breadbin play` knows by name.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// Its name in `programs/`, whose ending tells a listing from assembly source.
    pub file_name: &'static str,
    pub text: &'static str,
}

pub const PROGRAMS: [BuiltIn; 3] = [
    BuiltIn {
        name: "nim",
        title: "Nim by Candlelight",
        description: "Four rows of candles, changing rules, and an opponent that learns",
        file_name: "nim.bas",
        text: include_str!("../programs/nim.bas"),
    },
    BuiltIn {
        name: "android-nim",
        title: "Android Nim",
        description: "Six rows of androids that watch your every move",
        file_name: "android-nim.bas",
        text: include_str!("../programs/android-nim.bas"),
    },
    BuiltIn {
        name: "ace-nim",
        title: "Pilot ACE Nim",
        description: "NIM 2 and NIM 3 on the lamps and switches of an early computer",
        file_name: "ace-nim.s",
        text: include_str!("../programs/ace-nim.s"),
    },
];
