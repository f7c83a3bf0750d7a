//! The programs built into the binary.

use crate::model::Model;

/// A program that `breadbin play` knows by name.
#[derive(Clone, Copy, Debug)]
pub struct BuiltIn {
    pub name: &'static str,
    pub title: &'static str,
    pub description: &'static str,
    /// What it runs on, unless another machine is named.
    pub model: Model,
    /// Its name in `programs/`, whose ending tells a listing from assembly source.
    pub file_name: &'static str,
    pub text: &'static str,
}

pub const PROGRAMS: [BuiltIn; 4] = [
    BuiltIn {
        name: "nim",
        title: "Nim by Candlelight",
        description: "Four rows of candles, changing rules, and an opponent that learns",
        model: Model::C64,
        file_name: "nim.bas",
        text: include_str!("../programs/nim.bas"),
    },
    BuiltIn {
        name: "android-nim",
        title: "Android Nim",
        description: "Six rows of androids that watch your every move",
        model: Model::C64,
        file_name: "android-nim.bas",
        text: include_str!("../programs/android-nim.bas"),
    },
    BuiltIn {
        name: "ace-nim",
        title: "Pilot ACE Nim",
        description: "NIM 2 and NIM 3 on the lamps and switches of an early computer",
        model: Model::C64,
        file_name: "ace-nim.s",
        text: include_str!("../programs/ace-nim.s"),
    },
    BuiltIn {
        name: "matchstick-nim",
        title: "Matchstick Nim",
        description: "Four rows of matches, for an unexpanded VIC-20 or a PET",
        model: Model::Vic20,
        file_name: "matchstick-nim.bas",
        text: include_str!("../programs/matchstick-nim.bas"),
    },
];
