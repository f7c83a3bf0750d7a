//! Where the signs of a strip stand.

use super::network::{self, FRAME, Frames, JUNK, SPACE};
use super::strip::{CAP, PITCH};

/// The cells of fixed pitch that best fit the signs' centres. Their number in a gap or in a run
/// of one sign follows from the pitch, which may drift a little.
pub fn fixed(frames: &Frames) -> Vec<f32> {
    const STEPS: std::ops::RangeInclusive<usize> = 8..=16;
    const STIFFNESS: f32 = 0.03;
    let mut best: Vec<(f32, Option<usize>)> = Vec::with_capacity(frames.width());
    for x in 0..frames.width() {
        let from = |step: usize| {
            let before = x.checked_sub(step)?;
            let strain = STIFFNESS * (step as f32 - PITCH).powi(2);
            Some((best[before].0 - strain, Some(before)))
        };
        let start = (x < PITCH as usize).then_some((0.0, None));
        let ways = STEPS.filter_map(from).chain(start);
        let (score, before) = ways.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or_default();
        best.push((score + frames.centre(x), before));
    }
    let ends = best.len().saturating_sub(PITCH as usize)..best.len();
    let last = ends.max_by(|&a, &b| best[a].0.total_cmp(&best[b].0));
    let path: Vec<_> = std::iter::successors(last, |&x| best[x].1).collect();
    path.into_iter().rev().map(|x| frames.refined(x)).collect()
}

/// About how wide a sign is in a strip of proportional type.
fn width(sign: usize) -> f32 {
    let caps = match network::signs()[sign] {
        'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '!' | '\'' => 0.35,
        'f' | 'r' | 't' | '(' | ')' | '[' | ']' | '{' | '}' | '/' | '-' | '"' | '*' => 0.5,
        'm' | 'w' | 'M' | 'W' | '%' | '@' => 1.35,
        'A'..='Z' => 0.95,
        _ => 0.8,
    };
    caps * CAP
}

/// The centres of signs of any width. Frames that agree are one sign, unless they have room for
/// more and show several centres. A stray frame at the edge of a wide sign is none.
pub fn free(frames: &Frames) -> Vec<f32> {
    let signs: Vec<_> = frames.between(0.0, frames.width() as f32).collect();
    let peaks = frames.peaks();
    let (mut centres, mut end) = (Vec::new(), 0.0);
    for run in signs.chunk_by(|&a, &b| are_twins(a, b)) {
        let start = end;
        end += (run.len() * FRAME) as f32;
        if run[0] <= JUNK {
            continue;
        }
        let look = frames.look(start.midpoint(end));
        let width = match look.fixed > 0.5 {
            true => 0.8 * PITCH,
            false => width(run[0]),
        };
        let mut own: Vec<_> = peaks
            .iter()
            .filter(|x| (start - 1.0..end + 1.0).contains(*x))
            .collect();
        let strength = |x: f32| frames.centre(x as usize);
        own.sort_by(|a, b| strength(**b).total_cmp(&strength(**a)));
        let mut kept: Vec<f32> = Vec::new();
        for &x in own {
            let has_room = (kept.len() as f32 + 0.55) * width < end - start;
            if kept.is_empty()
                || has_room && kept.iter().all(|other| (other - x).abs() > 0.7 * width)
            {
                kept.push(x);
            }
        }
        let is_whole = end - start > 0.45 * width;
        match kept[..] {
            [] if is_whole && look.best().1 > 0.5 => kept.push(start.midpoint(end)),
            [x] if !is_whole && strength(x) < 0.5 => kept.clear(),
            _ => kept.sort_by(f32::total_cmp),
        }
        // Beyond the middle of its outer frames a narrow sign is mixed up with its neighbours.
        let inset = FRAME as f32 / 2.0;
        centres.extend(kept.iter().map(|x| x.clamp(start + inset, end - inset)));
    }
    centres
}

/// Whether the network may waver between two signs from one frame to the next.
fn are_twins(a: usize, b: usize) -> bool {
    let signs = [a, b].map(|sign| network::signs()[sign]);
    signs[0].eq_ignore_ascii_case(&signs[1]) || signs.iter().all(|sign| "0OoQ".contains(*sign))
}

/// The same, with as many spaces as fit between the signs.
pub fn free_with_spaces(frames: &Frames) -> Vec<f32> {
    const FRAMES_TO_A_SPACE: f32 = 2.0;
    let mut centres: Vec<f32> = Vec::new();
    for centre in free(frames) {
        if let Some(&last) = centres.last() {
            let signs: Vec<_> = frames.between(last, centre).collect();
            let blank: Vec<_> = (0..signs.len()).filter(|&at| signs[at] == SPACE).collect();
            let count = (blank.len() as f32 / FRAMES_TO_A_SPACE - 0.3)
                .round()
                .max(1.0) as usize;
            let frame = |n: usize| blank.get((2 * n + 1) * blank.len() / (2 * count));
            let x = |&frame: &usize| Frames::middle_after(last, frame);
            centres.extend((0..count).filter_map(frame).map(x));
        }
        centres.push(centre);
    }
    centres
}
