//! The recogniser: a small convolutional network, which tools/recogniser trains.
//!
//! For each frame of four columns it says which sign is there, whether that is underlined, where
//! the centres of signs lie, and how far the strip is from the right height and size.

use std::sync::LazyLock;

use half::f16;
use ndarray::{Array1, Array2, Axis};
use safetensors::SafeTensors;

use super::layer::{Layer, Map, Reach};
use super::strip::{HEIGHT, Strip};

const WEIGHTS: &[u8] = include_bytes!("recogniser.safetensors");
pub const FRAME: usize = 4;
/// Each layer's stride, its padding across and down, and the gap between its taps.
const LAYERS: [(usize, (usize, usize), usize); 7] = [
    (2, (1, 1), 1),
    (2, (1, 1), 1),
    (1, (1, 0), 1),
    (1, (0, 0), 1),
    (1, (1, 0), 1),
    (1, (3, 0), 3),
    (1, (0, 0), 1),
];
/// The layers that look at shapes. The next add context to what these have found.
const EYE: usize = 4;
/// No mark, an underline, or an overline.
pub const MARKS: usize = 3;
/// The first of the signs.
pub const SPACE: usize = 0;
pub const JUNK: usize = 1;

static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::load().expect("the built-in weights are whole"));

struct Network {
    layers: Vec<Layer>,
    signs: Vec<char>,
}

impl Network {
    fn load() -> Option<Self> {
        let file = SafeTensors::deserialize(WEIGHTS).ok()?;
        let (_, header) = SafeTensors::read_metadata(WEIGHTS).ok()?;
        let tensor = |name: String| {
            let tensor = file.tensor(&name).ok()?;
            let halves = tensor.data().as_chunks().0.iter();
            let values: Vec<_> = halves.map(|&h| f16::from_le_bytes(h).to_f32()).collect();
            Some((tensor.shape().to_vec(), values))
        };
        let layer = |(index, (stride, padding, gap))| {
            let (shape, weights) = tensor(format!("{index}.weights"))?;
            let &[across, down, inputs, outputs] = shape.as_slice() else {
                return None;
            };
            let reach = Reach {
                kernel: (across, down),
                stride,
                padding,
                gap,
            };
            let weights = Array2::from_shape_vec((across * down * inputs, outputs), weights);
            Some(Layer::new(
                reach,
                weights.ok()?,
                tensor(format!("{index}.bias"))?.1,
            ))
        };
        Some(Self {
            layers: (0..).zip(LAYERS).map(layer).collect::<Option<_>>()?,
            signs: header.metadata().as_ref()?.get("signs")?.chars().collect(),
        })
    }
}

/// Every sign that the network knows. Those with no character of their own are as in
/// [`crate::listing::scan`].
pub fn signs() -> &'static [char] {
    &NETWORK.signs
}

/// What the network makes of a strip.
pub struct Frames {
    features: Array2<f32>,
    outputs: Array2<f32>,
    /// Each frame's likeliest sign.
    likeliest: Vec<usize>,
}

/// What it makes of one place along the strip.
pub struct Look {
    /// The logarithm of each sign's probability.
    pub signs: Vec<f32>,
    pub marks: Vec<f32>,
    likeliest: usize,
    /// How many pixels below its place the baseline is.
    pub drop: f32,
    /// How many times too large the print is.
    pub size: f32,
    /// The chance that the print is of fixed pitch.
    pub fixed: f32,
}

impl Look {
    /// The likeliest sign's index, and its chance.
    pub fn best(&self) -> (usize, f32) {
        (self.likeliest, self.signs[self.likeliest].exp())
    }
}

impl Frames {
    pub fn of(strip: &Strip) -> Self {
        let width = strip.0.len().next_multiple_of(FRAME).max(2 * FRAME);
        let mut pixels = strip.0.as_flattened().to_vec();
        pixels.resize(width * HEIGHT, 0.0);
        let mut map = Map {
            height: HEIGHT,
            values: Array1::from(pixels).insert_axis(Axis(1)),
        };
        let (head, layers) = (&NETWORK.layers[LAYERS.len() - 1], &NETWORK.layers);
        for layer in &layers[..EYE] {
            map = layer.activate(&map);
        }
        for layer in &layers[EYE..LAYERS.len() - 1] {
            map.values += &layer.activate(&map).values;
        }
        let outputs = head.apply(&map).values;
        let scores = outputs
            .as_slice()
            .unwrap_or_default()
            .chunks_exact(outputs.ncols());
        Self {
            likeliest: scores
                .map(|scores| likeliest(&scores[..signs().len()]))
                .collect(),
            outputs,
            features: map.values,
        }
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.outputs.nrows() * FRAME
    }

    /// The chance that a sign is centred on this column.
    pub fn centre(&self, column: usize) -> f32 {
        sigmoid(self.outputs[(column / FRAME, signs().len() + MARKS + column % FRAME)])
    }

    /// The places where a sign's centre is likelier than on either side.
    pub fn peaks(&self) -> Vec<f32> {
        const FAINTEST: f32 = 0.22;
        const APART: usize = 2;
        let chances: Vec<_> = (0..self.width()).map(|x| self.centre(x)).collect();
        let peak = |x: usize| {
            let (before, after) = (&chances[x - APART..x], &chances[x + 1..=x + APART]);
            let is_peak = chances[x] > FAINTEST
                && before.iter().all(|&other| other < chances[x])
                && after.iter().all(|&other| other <= chances[x]);
            is_peak.then(|| self.refined(x))
        };
        (APART..self.width() - APART).filter_map(peak).collect()
    }

    /// The centre of a sign that lies about this column.
    pub fn refined(&self, column: usize) -> f32 {
        let near = column.saturating_sub(1)..(column + 2).min(self.width());
        let weigh = |x: usize| (self.centre(x) + 1e-3, x as f32 + 0.5);
        let (total, moment) = (near.map(weigh)).fold((0.0, 0.0), |(total, moment), (weight, x)| {
            (total + weight, moment + weight * x)
        });
        moment / total
    }

    pub fn look(&self, x: f32) -> Look {
        let (outputs, count) = (between_frames(&self.outputs, x), signs().len());
        let (signs, rest) = outputs.split_at(count);
        let (marks, rest) = rest.split_at(MARKS);
        let shape = &rest[FRAME..];
        Look {
            likeliest: likeliest(signs),
            signs: log_softmax(signs),
            marks: log_softmax(marks),
            drop: shape[0] * 4.0,
            size: (shape[1] / 4.0).clamp(-1.0, 1.0).exp(),
            fixed: sigmoid(shape[2]),
        }
    }

    /// What the last layer was given at a place, by which like shapes can be told.
    pub fn features(&self, x: f32) -> Vec<f32> {
        between_frames(&self.features, x)
    }

    /// The middle of a frame that [`Self::between`] gives.
    pub fn middle_after(left: f32, frames: usize) -> f32 {
        ((left / FRAME as f32 + 0.5).floor() + frames as f32 + 0.5) * FRAME as f32
    }

    /// The likeliest sign in each frame whose middle lies between two places.
    pub fn between(&self, left: f32, right: f32) -> impl Iterator<Item = usize> {
        let frame = |x: f32| ((x / FRAME as f32 + 0.5) as usize).min(self.outputs.nrows());
        (frame(left)..frame(right)).map(|frame| self.likeliest[frame])
    }
}

fn between_frames(rows: &Array2<f32>, x: f32) -> Vec<f32> {
    let place = (x / FRAME as f32 - 0.5).clamp(0.0, rows.nrows() as f32 - 1.01);
    let (all, share) = (rows.as_slice().unwrap_or_default(), place.fract());
    let (left, right) = all[place as usize * rows.ncols()..].split_at(rows.ncols());
    let blend = |(left, right): (&f32, &f32)| left + (right - left) * share;
    left.iter().zip(right).map(blend).collect()
}

fn likeliest(scores: &[f32]) -> usize {
    let best = scores.iter().copied().fold(f32::MIN, f32::max);
    scores
        .iter()
        .position(|&score| score == best)
        .unwrap_or(SPACE)
}

fn sigmoid(score: f32) -> f32 {
    1.0 / (1.0 + (-score).exp())
}

fn log_softmax(scores: &[f32]) -> Vec<f32> {
    /// Scores this far below the best add nothing, and most are.
    const NEGLIGIBLE: f32 = -14.0;
    let best = scores[likeliest(scores)];
    let margins = scores.iter().map(|score| score - best);
    let total: f32 = margins
        .clone()
        .filter(|&margin| margin > NEGLIGIBLE)
        .map(f32::exp)
        .sum();
    let scale = total.ln();
    margins.map(|margin| margin - scale).collect()
}
