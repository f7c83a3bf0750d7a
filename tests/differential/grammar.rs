//! Random text from the rules in `grammar/`. `grammar/programs.txt` explains their notation.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use breadbin::Model;
use breadbin::internals::Family;

use crate::moving::family;

/// From this depth on, a rule gives its first alternative, which must lead to an end.
const DEEPEST: usize = 12;

/// A seeded source of numbers: SplitMix64.
pub struct Dice(pub u64);

impl Dice {
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31) as usize % limit
    }
}

enum Rule {
    Fixed(String),
    /// Each alternative as often as its weight says.
    Choice(Vec<String>),
}

type Rules = HashMap<String, Rule>;

pub struct Grammar {
    pub model: Model,
    rules: Rules,
}

fn parse(text: &str) -> Rules {
    let (mut rules, mut name) = (Rules::new(), "");
    for row in text.lines() {
        if row.is_empty() || row.starts_with('#') {
            continue;
        }
        if let Some((name, text)) = row.split_once(" = ").filter(|_| !row.starts_with(' ')) {
            rules.insert(name.to_owned(), Rule::Fixed(text.to_owned()));
            continue;
        }
        if !row.starts_with(' ') {
            name = row;
            assert!(!rules.contains_key(name), "two rules are called {name}");
            continue;
        }
        let (weight, templates) = row.trim().split_once(' ').unwrap();
        let rule = rules
            .entry(name.to_owned())
            .or_insert(Rule::Choice(Vec::new()));
        let Rule::Choice(alternatives) = rule else {
            panic!("{name} is fixed")
        };
        for template in templates.split(" | ") {
            alternatives.extend(vec![template.to_owned(); weight.parse().unwrap()]);
        }
    }
    rules
}

impl Grammar {
    pub fn read() -> Self {
        Self::of(Model::C64)
    }

    pub fn of(model: Model) -> Self {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/differential/grammar");
        let files = fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().path());
        let texts = files.filter(|file| file.is_file()).map(fs::read_to_string);
        let mut rules = parse(&texts.collect::<Result<String, _>>().unwrap());
        let own = match family(model) {
            Family::C64 => None,
            Family::Vic20 => Some("machines/vic20.txt"),
            Family::Pet => Some("machines/pet.txt"),
        };
        if let Some(file) = own {
            rules.extend(parse(&fs::read_to_string(folder.join(file)).unwrap()));
        }
        Self { model, rules }
    }

    pub fn expand(&self, rule: &str, dice: &mut Dice) -> String {
        self.expand_at(0, rule, dice)
    }

    fn expand_at(&self, depth: usize, rule: &str, dice: &mut Dice) -> String {
        let mut rest = match self.rules.get(rule) {
            Some(Rule::Fixed(text)) => text.as_str(),
            Some(Rule::Choice(all)) if depth < DEEPEST => &all[dice.below(all.len())],
            Some(Rule::Choice(all)) => &all[dice.below(1)],
            None => panic!("no rule is called {rule}"),
        };
        let (mut text, mut latest) = (String::new(), HashMap::<_, String>::new());
        while let Some(first) = rest.chars().next() {
            let name = take(&mut rest, |letter| {
                letter.is_ascii_lowercase() || letter == '_'
            });
            let digits = take(&mut rest, |digit| name.is_empty() && digit.is_ascii_digit());
            if !name.is_empty() {
                if !skip(&mut rest, '\'') {
                    latest.insert(name, self.expand_at(depth + 1, name, dice));
                }
                text += &latest[name];
            } else if digits.is_empty() {
                skip(&mut rest, first);
                text.extend((first != '`').then_some(first));
            } else if skip(&mut rest, '~') {
                let least: usize = digits.parse().unwrap();
                let most: usize = take(&mut rest, |digit| digit.is_ascii_digit())
                    .parse()
                    .unwrap();
                text += &(least + dice.below(most - least + 1)).to_string();
            } else {
                text += digits;
            }
        }
        text
    }
}

/// Cuts the longest run of such characters off the front of `text`.
pub fn take<'a>(text: &mut &'a str, wanted: impl Fn(char) -> bool) -> &'a str {
    let run;
    (run, *text) = text.split_at(text.find(|next| !wanted(next)).unwrap_or(text.len()));
    run
}

pub fn skip(text: &mut &str, wanted: char) -> bool {
    text.strip_prefix(wanted).map(|rest| *text = rest).is_some()
}
