//! Which pages of a file to read: `4-6,9`.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::error::Cause;

/// Page numbers, from 1, in the order given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Selection(Vec<RangeInclusive<usize>>);

impl Selection {
    /// The numbers, for a file of `count` pages.
    pub(super) fn numbers(&self, count: usize) -> Result<impl Iterator<Item = usize>, Cause> {
        match self.0.iter().find(|range| *range.end() > count) {
            Some(range) => Err(Cause::NoSuchPage(*range.end(), count)),
            None => Ok(self.0.iter().cloned().flatten()),
        }
    }
}

impl FromStr for Selection {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|&number| number > 0);
        let range = |part: &str| {
            let (first, last) = part.split_once('-').unwrap_or((part, part));
            Some(number(first)?..=number(last)?).filter(|range| !range.is_empty())
        };
        let ranges: Option<_> = text.split(',').map(range).collect();
        ranges
            .map(Self)
            .ok_or_else(|| "pages count from 1, and are written like 4-6,9".to_owned())
    }
}

impl fmt::Display for Selection {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |range: &RangeInclusive<usize>| match (range.start(), range.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        formatter.write_str(&self.0.iter().map(spell).collect::<Vec<_>>().join(","))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_keep_their_order_and_are_written_back() {
        let selection: Selection = "9, 4-6".parse().unwrap();
        let numbers: Vec<_> = selection.numbers(9).unwrap().collect();
        assert_eq!(numbers, [9, 4, 5, 6]);
        assert_eq!(selection.to_string(), "9,4-6");
        assert_eq!(selection.numbers(8).err(), Some(Cause::NoSuchPage(9, 8)));
    }

    #[test]
    fn nonsense_is_refused() {
        for text in ["", "0", "6-4", "1-", "a", "1,,2"] {
            assert!(text.parse::<Selection>().is_err(), "{text}");
        }
    }
}
