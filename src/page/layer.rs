//! One layer of the network: a convolution.

use std::ops::Range;
use std::sync::OnceLock;

use ndarray::Array2;
use ndarray::linalg::general_mat_mul;
use wide::f32x16;

/// So many sums fit in a processor's registers, as two [`f32x16`].
const BLOCK: usize = 32;
/// The most rows of weights. As a power of two, it spares the inner loop a check of its bounds.
const ROWS: usize = 1024;

/// What each place sees of the layer before.
#[derive(Clone, Copy)]
pub struct Reach {
    pub kernel: (usize, usize),
    pub stride: usize,
    pub padding: (usize, usize),
    pub gap: usize,
}

pub struct Layer {
    reach: Reach,
    /// A row for each tap and channel.
    weights: Array2<f32>,
    bias: Vec<f32>,
    /// The same for each block of outputs.
    blocks: OnceLock<Vec<Block>>,
}

struct Block {
    weights: Box<[[f32x16; 2]; ROWS]>,
    bias: [f32x16; 2],
}

/// One row of channels for each place, column by column.
pub struct Map {
    pub height: usize,
    pub values: Array2<f32>,
}

impl Reach {
    /// The columns and the height of the output.
    fn size(self, input: &Map) -> (usize, usize) {
        let ((across, down), (left, top)) = (self.kernel, self.padding);
        let width = input.values.nrows() / input.height;
        (
            (width + 2 * left - (across - 1) * self.gap - 1) / self.stride + 1,
            (input.height + 2 * top - down) / self.stride + 1,
        )
    }

    /// For each column of taps that lies on the input: the first of its taps that does, and the
    /// places under them.
    fn taps(self, input: &Map, x: usize, y: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
        let ((across, down), (left, top)) = (self.kernel, self.padding);
        let (width, height) = (input.values.nrows() / input.height, input.height);
        let y = y * self.stride;
        let (first, end) = (y.max(top), (y + down).min(height + top));
        (0..across).filter_map(move |tap| {
            let x = (x * self.stride + tap * self.gap).checked_sub(left)?;
            let places = x * height + first - top..x * height + end - top;
            (x < width).then_some((tap * down + first - y, places))
        })
    }
}

impl Layer {
    pub fn new(reach: Reach, weights: Array2<f32>, bias: Vec<f32>) -> Self {
        assert!(weights.nrows() <= ROWS);
        Self {
            reach,
            weights,
            bias,
            blocks: OnceLock::new(),
        }
    }

    /// With wide vectors it is quicker to multiply everything. WebAssembly's are narrow.
    pub fn apply(&self, input: &Map) -> Map {
        match cfg!(target_family = "wasm") {
            true => self.skipping_zeros(input),
            false => self.as_one_product(input),
        }
    }

    pub fn activate(&self, input: &Map) -> Map {
        let mut output = self.apply(input);
        (output.values).mapv_inplace(|value| if value > 0.0 { value } else { 0.0 });
        output
    }

    /// Gathers what each place sees into a row, so that the convolution is one product.
    fn as_one_product(&self, input: &Map) -> Map {
        let ((columns, height), channels) = (self.reach.size(input), input.values.ncols());
        let source = input.values.as_slice().unwrap_or_default();
        let mut seen = Array2::zeros((columns * height, self.weights.nrows()));
        let rows = seen.as_slice_mut().unwrap_or_default();
        for (place, row) in rows.chunks_exact_mut(self.weights.nrows()).enumerate() {
            for (tap, places) in self.reach.taps(input, place / height, place % height) {
                let part = &source[places.start * channels..places.end * channels];
                row[tap * channels..][..part.len()].copy_from_slice(part);
            }
        }
        let shape = (columns * height, self.bias.len());
        let mut values =
            Array2::from_shape_vec(shape, self.bias.repeat(shape.0)).unwrap_or_default();
        general_mat_mul(1.0, &seen, &self.weights, 1.0, &mut values);
        Map { height, values }
    }

    /// Most of what an activated layer gives is zero.
    fn skipping_zeros(&self, input: &Map) -> Map {
        let ((columns, height), channels) = (self.reach.size(input), input.values.ncols());
        let (terms, starts) = nonzero(input);
        let mut spans = Vec::new();
        for place in 0..columns * height {
            let taps = self.reach.taps(input, place / height, place % height);
            spans.extend(taps.map(|(tap, places)| {
                let to_row = (tap * channels).wrapping_sub(places.start * channels);
                (
                    place,
                    to_row,
                    &terms[starts[places.start]..starts[places.end]],
                )
            }));
        }
        let outputs = self.bias.len();
        let mut values = Array2::zeros((columns * height, outputs));
        let all = values.as_slice_mut().unwrap_or_default();
        // One block at a time, so that its weights stay in the cache.
        for (first, block) in (0..).step_by(BLOCK).zip(self.blocks()) {
            let rows = &*block.weights;
            for spans in spans.chunk_by(|a, b| a.0 == b.0) {
                let [mut low, mut high] = block.bias;
                for &(_, to_row, terms) in spans {
                    for &(at, value) in terms {
                        let weights = &rows[at.wrapping_add(to_row) % ROWS];
                        let value = f32x16::splat(value);
                        low += value * weights[0];
                        high += value * weights[1];
                    }
                }
                let (sums, count) = (
                    [low.to_array(), high.to_array()],
                    BLOCK.min(outputs - first),
                );
                all[spans[0].0 * outputs + first..][..count]
                    .copy_from_slice(&sums.as_flattened()[..count]);
            }
        }
        Map { height, values }
    }

    fn blocks(&self) -> &[Block] {
        let part = |row: &[f32], first: usize| {
            let lane = |at: usize| row.get(first + at).copied().unwrap_or_default();
            [0, BLOCK / 2].map(|half| f32x16::from_array(std::array::from_fn(|at| lane(half + at))))
        };
        let rows = || (self.weights.as_slice().unwrap_or_default()).chunks(self.bias.len());
        let block = |first| {
            let mut rows = rows();
            let next = |_| part(rows.next().unwrap_or_default(), first);
            Block {
                weights: Box::new(std::array::from_fn(next)),
                bias: part(&self.bias, first),
            }
        };
        (self.blocks).get_or_init(|| (0..self.bias.len()).step_by(BLOCK).map(block).collect())
    }
}

/// The values that are not zero, each with its index, and where each place's start among them.
fn nonzero(map: &Map) -> (Vec<(usize, f32)>, Vec<usize>) {
    let (values, channels) = (
        map.values.as_slice().unwrap_or_default(),
        map.values.ncols(),
    );
    let (mut terms, mut starts, mut count) = (vec![(0, 0.0); values.len()], vec![0], 0);
    for (place, values) in values.chunks_exact(channels).enumerate() {
        for (at, &value) in (place * channels..).zip(values) {
            // A branch here could not be predicted.
            terms[count] = (at, value);
            count += usize::from(value != 0.0);
        }
        starts.push(count);
    }
    (terms, starts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn skipping_zeros_gives_the_same_as_the_product() {
        // Small whole numbers, whose sums are exact in any order.
        let numbers = |shape: (usize, usize)| {
            Array2::from_shape_fn(shape, |(row, column)| {
                ((row * 7 + column * 3) % 5) as f32 - 2.0
            })
        };
        let reaches = [
            ((4, 4), 2, (1, 1), 1),
            ((3, 3), 1, (1, 0), 1),
            ((3, 1), 1, (3, 0), 3),
            ((1, 1), 1, (0, 0), 1),
        ];
        for (kernel, stride, padding, gap) in reaches {
            let (height, channels, outputs) = (6, 3, BLOCK + 21);
            let reach = Reach {
                kernel,
                stride,
                padding,
                gap,
            };
            let weights = numbers((kernel.0 * kernel.1 * channels, outputs));
            let layer = Layer::new(reach, weights, (0..outputs).map(|at| at as f32).collect());
            let values = numbers((8 * height, channels)).mapv(|value| value.max(0.0));
            let input = Map { height, values };
            let (sparse, dense) = (layer.skipping_zeros(&input), layer.as_one_product(&input));
            assert_eq!((sparse.height, sparse.values), (dense.height, dense.values));
        }
    }
}
