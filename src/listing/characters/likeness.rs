//! Reading through a scanner's commonest mistakes.

/// The digit that a character is, or that a scanner most often mistakes for it.
pub fn digit_like(character: char) -> Option<u32> {
    match character {
        'O' | 'o' | 'Q' | 'D' | '@' | 'Ø' | 'ø' | '©' | '®' => Some(0),
        'I' | 'l' | 'i' | '|' | '!' | ']' | 'L' => Some(1),
        'Z' | 'z' => Some(2),
        'S' | 's' | '$' | '§' => Some(5),
        'G' | 'b' | 'é' => Some(6),
        'B' => Some(8),
        'g' | 'q' => Some(9),
        _ => character.to_digit(10),
    }
}

/// The number that a word is, with look-alikes taken for digits. Two ones may have merged.
pub fn number_like(word: &str) -> Option<u32> {
    let append = |number: u32, digit: u32| number.saturating_mul(10).saturating_add(digit);
    let read = |number, character| match character {
        'H' => Some(append(append(number, 1), 1)),
        _ => Some(append(number, digit_like(character)?)),
    };
    word.chars().try_fold(0, read).filter(|_| !word.is_empty())
}

/// The fewest characters to add, drop or change to get from one word to the other.
pub fn edit_distance(from: &str, to: &str) -> usize {
    let mut distances: Vec<usize> = (0..=to.chars().count()).collect();
    for (row, a) in from.chars().enumerate() {
        let mut diagonal = std::mem::replace(&mut distances[0], row + 1);
        for (column, b) in to.chars().enumerate() {
            let changed = diagonal + usize::from(a != b);
            diagonal = distances[column + 1];
            distances[column + 1] = changed.min(diagonal + 1).min(distances[column] + 1);
        }
    }
    distances[distances.len() - 1]
}
