//! What holds for a name in any file of symbols.

use crate::cpu::asm::Role;

const LONGEST_NAME: usize = 255;

/// A mistake, and the number of its line.
pub(super) type Mistake = (usize, String);

/// The name without VICE's dot, if it is fit to be shown anywhere.
pub fn checked(name: &str) -> Result<&str, String> {
    let name = name.strip_prefix('.').unwrap_or(name);
    let is_fit = |character: char| {
        character.is_alphanumeric() || character.is_ascii_graphic() && character != ';'
    };
    match (1..=LONGEST_NAME).contains(&name.len()) && name.chars().all(is_fit) {
        true => Ok(name),
        false => Err(format!(
            "`{}` is not a name of 1 to {LONGEST_NAME} letters, digits and signs",
            shortened(name)
        )),
    }
}

pub(super) fn shortened(word: &str) -> String {
    const SHOWN: usize = 40;
    word.chars().take(SHOWN).collect()
}

/// As far as the name tells.
pub(super) fn role_of(name: &str) -> Role {
    let is_numbered =
        |rest: &str| rest.len() == 4 && rest.bytes().all(|digit| digit.is_ascii_hexdigit());
    if name.starts_with("__") && name.ends_with("__") {
        // The linker's sizes and starts of segments.
        Role::Number
    } else if name.contains(['@', ':'])
        || name.strip_prefix(['L', 'S', 'M']).is_some_and(is_numbered)
    {
        Role::Local
    } else {
        Role::Label
    }
}
