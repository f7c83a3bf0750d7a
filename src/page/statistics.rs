//! Summaries that a few wild values do not upset.

/// The value that this share of `values` lies below, or 0 if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> f32 {
    let mut values: Vec<_> = values.into_iter().collect();
    let Some(last) = values.len().checked_sub(1) else {
        return 0.0;
    };
    let at = (last as f32 * share).round() as usize;
    *values.select_nth_unstable_by(at, f32::total_cmp).1
}

pub fn median(values: impl IntoIterator<Item = f32>) -> f32 {
    quantile(values, 0.5)
}

/// The mean, or 0 if there are no values.
pub fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) = (values.into_iter()).fold((0.0, 0), |(sum, n), value| (sum + value, n + 1));
    sum / count.max(1) as f32
}

/// The share of `items` that pass a test, or 0 if there are none.
pub fn share<T>(items: impl IntoIterator<Item = T>, test: impl Fn(T) -> bool) -> f32 {
    mean(items.into_iter().map(|item| f32::from(test(item))))
}
