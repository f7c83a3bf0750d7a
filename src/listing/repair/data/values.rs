//! What a scanned number may be.

use crate::listing::repair::confusions::Confusions;
use crate::listing::repair::misreading::Scan;

/// So many readings of a number are weighed.
const MOST_VALUES: usize = 16;

/// The values that a number may have, with their chances.
pub type Values = Vec<(i32, f32)>;

pub fn normalise(values: &mut Values) {
    let total = values
        .iter()
        .map(|value| value.1)
        .sum::<f32>()
        .max(f32::MIN_POSITIVE);
    values.iter_mut().for_each(|value| value.1 /= total);
    values.sort_by(|a, b| b.1.total_cmp(&a.1));
}

/// The values that a scanned number may have, going by its print. One is `read`.
pub fn values(scanned: &str, read: i32, confusions: &Confusions) -> Values {
    let scan = Scan::new(&scanned.replace(' ', ""), true, confusions);
    let numerals = scan.numerals(MOST_VALUES).into_iter().filter(|_| read >= 0);
    let mut costs: Vec<_> = numerals
        .filter_map(|(value, cost)| Some((i32::try_from(value).ok()?, cost)))
        .collect();
    let is_padded = scanned.trim().len() > 1 && scanned.trim().starts_with('0');
    if is_padded || !costs.iter().any(|value| value.0 == read) {
        return vec![(read, 1.0)];
    }
    let least = costs[0].1;
    costs
        .iter_mut()
        .for_each(|value| value.1 = (least - value.1).exp());
    costs
}
