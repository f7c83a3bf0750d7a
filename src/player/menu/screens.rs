//! What is on each of the menu's screens.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::page::{Item, Page, Preview};
use super::{browser, help};
use crate::machine::TapeKey;
use crate::model::Model;
use crate::player::command::Command;
use crate::player::event::key_name;
use crate::player::hotkeys::hotkeys;
use crate::player::joystick::JoystickKeys;
use crate::player::overlay::Overlay;
use crate::player::platform::{Choice, Platform, Target, file_name};
use crate::player::rewind::History;
use crate::player::screen::{Purpose, Screen};
use crate::player::settings::{Setting, Settings};
use crate::programs::PROGRAMS;
use crate::serial::{DRIVES, FIRST_DRIVE};

const REWIND_STEPS_SECONDS: [u64; 11] = [1, 2, 3, 5, 10, 15, 20, 30, 45, 60, 90];

/// All that the screens tell of.
pub struct Facts<'a> {
    pub platform: &'a dyn Platform,
    pub settings: &'a Settings,
    pub history: &'a History,
    pub overlay: &'a Overlay,
    pub paused: bool,
    pub warp: bool,
    pub has_true_drive: bool,
    /// How much of a tape has passed, and whether PLAY is down.
    pub tape: Option<(usize, bool)>,
}

impl Screen {
    pub fn page(&self, facts: &Facts) -> Page {
        let platform = facts.platform;
        match self {
            Self::Main => main(facts),
            Self::Open => browser::page(platform, &platform.usual_folder(), Purpose::Open),
            Self::Folder(folder, purpose) => browser::page(platform, folder, *purpose),
            Self::BuiltIn => built_in(),
            Self::Recent => match answers(&platform.recent()) {
                items if items.is_empty() => {
                    Page::new("Recent programs", []).with_text("There are none yet.")
                }
                items => Page::new("Recent programs", items).searchable(),
            },
            Self::Machine => machines(platform.model()),
            Self::Disk => disk(facts),
            Self::OtherDrives => other_drives(platform),
            Self::States => states(platform),
            Self::DeleteState(state) => Page::new(
                "Delete this state?",
                [
                    Item::lettered('K', "Keep it", Command::Back),
                    Item::lettered('D', "Delete it", Command::DeleteState(state.clone())),
                ]
                .map(|item| Item {
                    preview: Some(Preview::State(state.clone())),
                    ..item
                }),
            ),
            Self::Rewind => rewind(facts.history),
            Self::Clipboard => Page::new(
                "Copy and paste",
                [
                    item('P', "Paste text, or a picture of a listing", Command::Paste),
                    item('S', "Copy the screen as text", Command::CopyScreen),
                    item('L', "Copy the program's listing", Command::CopyListing),
                    item('F', "Save a screenshot to a file", Command::Screenshot),
                ],
            ),
            Self::Settings => settings(facts.settings),
            Self::JoystickKeys(_, given) => Page::new("A joystick's keys", []).with_text(format!(
                "Press the key for {}.",
                JoystickKeys::CONTACTS[given.len()].to_uppercase()
            )),
            Self::Keys => help::page(facts.settings.layout, platform),
            Self::Messages => messages(facts.overlay),
            Self::Busy(progress) => Page {
                progress: progress.map(|(_, percent)| percent),
                ..Page::new("Opening", []).with_text(progress_in_words(*progress))
            },
            Self::Question(text, choices) if choices.is_empty() => {
                Page::new("Message", []).with_text(text)
            }
            Self::Question(text, choices) => Page::new("Choose", answers(choices))
                .with_text(text)
                .searchable(),
        }
    }
}

pub fn progress_in_words(progress: Option<(&str, usize)>) -> String {
    match progress {
        Some((task, percent)) => format!("Busy {task}: {percent}%"),
        None => "Busy reading…".into(),
    }
}

/// With its hotkey, if it has one.
fn item(letter: char, label: impl Into<String>, command: Command) -> Item {
    let hotkey = hotkeys().find_map(|(name, hotkey)| (hotkey.1 == command).then_some(name));
    Item::lettered(letter, label, command).with_detail(hotkey.unwrap_or_default())
}

fn leading_to(letter: char, label: &str, screen: Screen) -> Item {
    item(letter, format!("{label} ▸"), Command::Show(screen))
}

fn main(facts: &Facts) -> Page {
    let platform = facts.platform;
    let items = [
        Some(leading_to('O', "Open a file", Screen::Open)),
        Some(leading_to('B', "Built-in programs", Screen::BuiltIn)),
        Some(leading_to('E', "Recent programs", Screen::Recent)),
        Some(item('T', "Start again", Command::Restart)),
        Some(item('R', "Reset", Command::Reset)),
        Some(leading_to('D', "Disk", Screen::Disk).with_detail(disk_name(platform))),
        next_disk(platform),
        Some(leading_to('S', "Saved states", Screen::States)),
        Some(leading_to('Z', "Rewind", Screen::Rewind).with_detail("hold F10")),
        Some(leading_to('C', "Copy and paste", Screen::Clipboard)),
        Some(item(
            'P',
            if facts.paused { "Go on" } else { "Pause" },
            Command::Pause,
        )),
        Some(item(
            'W',
            if facts.warp { "End the warp" } else { "Warp" },
            Command::Warp,
        )),
        Some(leading_to('A', "Machine", Screen::Machine).with_detail(platform.model().name())),
        Some(leading_to('G', "Settings", Screen::Settings)),
        Some(leading_to('K', "Keys", Screen::Keys)),
        Some(leading_to('M', "Messages", Screen::Messages)),
        (platform.can_quit()).then(|| item('Q', "Quit", Command::Quit)),
    ];
    Page::new(
        platform.program().unwrap_or("breadbin".into()),
        items.into_iter().flatten(),
    )
}

fn built_in() -> Page {
    let programs = ('1'..).zip(PROGRAMS).map(|(digit, program)| {
        Item::lettered(
            digit,
            program.title,
            Command::Open(Target::BuiltIn(program.name)),
        )
        .with_detail(program.name)
    });
    let prompt = Item::lettered(
        'R',
        "The READY prompt of a new machine",
        Command::Open(Target::Prompt),
    );
    Page::new("Built-in programs", programs.chain([prompt]))
}

fn machines(present: Model) -> Page {
    let on = |model| Command::Open(Target::Machine(model));
    let models = ('1'..).zip(Model::ALL).map(|(digit, &model)| {
        Item::lettered(digit, model.name(), on(Some(model))).with_detail(if model == present {
            "now"
        } else {
            ""
        })
    });
    let auto = Item::lettered('A', "The one that the program is meant for", on(None));
    Page::new("Start again on", models.chain([auto]))
}

fn answers(choices: &[Choice]) -> Vec<Item> {
    let item = |choice: &Choice| {
        Item::new(&choice.name, Command::Open(choice.target.clone())).with_detail(&choice.detail)
    };
    choices.iter().map(item).collect()
}

fn disk_name(platform: &dyn Platform) -> String {
    platform
        .disk()
        .as_deref()
        .map_or(platform.own_name().into(), file_name)
}

fn next_disk(platform: &dyn Platform) -> Option<Item> {
    let next = platform.next_disk()?;
    Some(item(
        'N',
        format!("Next disk: {}", file_name(&next)),
        Command::NextDisk,
    ))
}

fn other_drives(platform: &dyn Platform) -> Page {
    let item = |(digit, drive)| {
        let folder = Screen::Folder(platform.usual_folder(), Purpose::Insert(drive));
        leading_to(digit, &format!("Insert a disk in drive {drive}"), folder)
    };
    Page::new(
        "Other drives",
        ['9', '0', '1'].into_iter().zip(DRIVES.skip(1)).map(item),
    )
}

fn tape_keys((percent, is_playing): (usize, bool)) -> [Item; 2] {
    let (label, key) = match is_playing {
        true => ("Stop the tape", TapeKey::Stop),
        false => ("Press PLAY on the tape", TapeKey::Play),
    };
    [
        item('T', label, Command::Tape(key)),
        item('R', "Rewind the tape", Command::Tape(TapeKey::Rewind))
            .with_detail(format!("at {percent}%")),
    ]
}

fn disk(facts: &Facts) -> Page {
    let platform = facts.platform;
    let programs = |disk: PathBuf| match platform.look_up(&disk, "") {
        Some(entry) if entry.is_folder => Command::Show(Screen::Folder(disk, Purpose::Open)),
        _ => Command::Open(Target::Files(vec![disk])),
    };
    let insert = Screen::Folder(platform.usual_folder(), Purpose::Insert(FIRST_DRIVE));
    let items = [
        next_disk(platform),
        Some(leading_to('I', "Insert a disk or a tape", insert)),
        (platform.disk().or(platform.own_folder()))
            .map(|disk| item('P', "Run a program from it ▸", programs(disk))),
        Some(item(
            'C',
            "Create an empty disk, and insert it",
            Command::CreateDisk,
        )),
        (platform.created_disks()).map(|folder| {
            leading_to(
                'Y',
                "Insert one that you have created",
                Screen::Folder(folder, Purpose::Insert(FIRST_DRIVE)),
            )
        }),
        (platform.disk()).map(|_| {
            item(
                'E',
                format!("Eject it, and use {}", platform.own_name()),
                Command::Insert(None),
            )
        }),
        Some(leading_to('O', "Other drives", Screen::OtherDrives)),
        (!facts.has_true_drive)
            .then(|| item('S', "Slow it down to a 1541's pace", Command::TrueDrive)),
    ];
    Page::new(
        format!("Drive 8: {}", disk_name(platform)),
        (items.into_iter().flatten()).chain(facts.tape.into_iter().flat_map(tape_keys)),
    )
}

fn states(platform: &dyn Platform) -> Page {
    let saved = |digit, name: String, path: &Path| Item {
        letter: char::from_digit(digit, 10),
        second_command: Some(Command::Show(Screen::DeleteState(path.into()))),
        preview: Some(Preview::State(path.into())),
        ..Item::new(name, Command::LoadState(Some(path.into())))
    };
    let states = (1..)
        .zip(platform.states())
        .map(|(digit, state)| saved(digit, state.name, &state.path));
    let all = (platform.states_folder()).map(|folder| {
        leading_to(
            'A',
            "All programs' states",
            Screen::Folder(folder, Purpose::Open),
        )
    });
    let items = [item('S', "Save a new one", Command::SaveState)]
        .into_iter()
        .chain(states)
        .chain(all);
    Page {
        hint: "→ deletes",
        ..Page::new("Saved states", items)
    }
}

fn rewind(history: &History) -> Page {
    let ages = REWIND_STEPS_SECONDS
        .map(Duration::from_secs)
        .into_iter()
        .filter(|&age| age <= history.span());
    let item = |age: Duration| Item {
        preview: Some(Preview::Past(age)),
        ..Item::new(format!("{} s ago", age.as_secs()), Command::GoBack(age))
    };
    match Page::new("Rewind", ages.map(item)) {
        page if page.items.is_empty() => page.with_text("There is nothing to go back to yet."),
        page => page,
    }
}

fn settings(settings: &Settings) -> Page {
    let setting = |letter, setting| {
        let (name, value) = settings.describe(setting);
        Item::lettered(letter, name, Command::Change(setting)).with_detail(value)
    };
    let keys = |letter, label, number: usize| {
        let names: Vec<_> = settings.joysticks()[number]
            .main_keys()
            .map(key_name)
            .collect();
        let names = names.join(" ").replace(" Numpad", " ");
        leading_to(letter, label, Screen::JoystickKeys(number, Vec::new())).with_detail(names)
    };
    Page::new(
        "Settings",
        [
            setting('F', Setting::FullScreen),
            setting('C', Setting::Crt),
            setting('Q', Setting::SquarePixels),
            setting('S', Setting::Sound),
            setting('L', Setting::Layout),
            setting('P', Setting::Proofreader),
            setting('J', Setting::Joystick),
            keys('1', "First joystick", 0),
            keys('2', "Second joystick", 1),
            item(
                'A',
                "Back to the arrows and the keypad",
                Command::StandardJoystickKeys,
            ),
        ],
    )
}

fn messages(overlay: &Overlay) -> Page {
    let item = |message: &String| {
        Item::new(
            message,
            Command::Show(Screen::Question(message.clone(), Vec::new())),
        )
    };
    match Page::new("Messages, the latest first", overlay.log().map(item)) {
        page if page.items.is_empty() => page.with_text("There are none."),
        page => page.searchable(),
    }
}
