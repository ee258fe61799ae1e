//! The weights in full precision, and the Adam optimiser that moves them.
//!
//! A weight takes two steps: one by its own gradient, and one by the sum of the gradients at its place in every slice of
//! its tensor. So an expert that is seldom used still learns what is true of all.

use std::ops::Range;

use arrayvec::ArrayVec;
use shell_sprint_engine::{Key, Stream};

use super::gradient::{EVIDENCE_GRADIENT_SCALE, HEAD_GRADIENT_SCALE, HIDDEN_GRADIENT_SCALE, rounded};
use crate::builtin::network::aligned::{Aligned, AlignedList};
use crate::builtin::network::layout::*;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// A weight whose gradient stays below this hardly moves.
const EPSILON: f32 = 1e-3;
/// This keeps the averages of an unused weight from sinking to subnormal numbers, which are slow.
const TINY: f32 = 1e-20;
/// The factors on the learning rate for a weight's two steps.
const OWN_STEP: f32 = 0.4;
const SHARED_STEP: f32 = 0.9;
/// The places in a slice that one [`Chunk`] has at most.
const CHUNK: usize = 1024;

/// How one tensor learns.
#[derive(Clone, Copy)]
struct Learning {
    tensor: Tensor,
    /// The factor on the learning rate.
    rate: f32,
    /// What stands for 1 in its gradient.
    gradient_scale: f32,
    /// The bound of its random initial weights.
    initial: f32,
}

const fn hidden(tensor: Tensor, initial: f32) -> Learning {
    Learning { tensor, rate: 1.0, gradient_scale: HIDDEN_GRADIENT_SCALE, initial }
}

const fn head(tensor: Tensor) -> Learning {
    Learning { tensor, rate: 0.15, gradient_scale: HEAD_GRADIENT_SCALE, initial: 0.04 }
}

const fn evidence(tensor: Tensor) -> Learning {
    Learning { tensor, rate: 2.0, gradient_scale: EVIDENCE_GRADIENT_SCALE, initial: 0.0 }
}

const TENSORS: [Learning; 9] = [
    hidden(ROWS, 0.15),
    hidden(TURTLE_WEIGHTS, 0.0),
    hidden(TABLE_WEIGHTS, 0.0),
    head(POLICY_HEAD),
    head(VALUE_HEAD),
    Learning { initial: 0.0, ..head(ENDING_HEAD) },
    evidence(SPACING_EVIDENCE),
    evidence(OTHER_EVIDENCE),
    hidden(CUSTOM_ROWS, 0.0),
];

/// The initial weights of a training from nothing.
pub fn random_weights(key: Key) -> Vec<i8> {
    let mut stream = Stream::new(key);
    let mut weights = Vec::with_capacity(WEIGHTS);
    for Learning { tensor, initial, .. } in TENSORS {
        let random = |_| rounded((2.0 * stream.fraction() - 1.0) * initial * tensor.scale) as i8;
        weights.extend((0..tensor.slice_length).map(random).collect::<Vec<_>>().repeat(tensor.slices));
    }
    // A unit begins with one meaning, whatever the expert, the player's rank and the head.
    let outputs = POLICY_HEAD.of::<_, UNITS>(&weights)[0];
    for head in [POLICY_HEAD, VALUE_HEAD] {
        head.of_mut(&mut weights).fill(outputs);
    }
    weights
}

/// The moving averages of some gradients, and of their squares.
struct Moments {
    means: AlignedList<f32>,
    mean_squares: AlignedList<f32>,
}

impl Moments {
    fn zeros(length: usize) -> Self {
        Self { means: AlignedList::zeros(length), mean_squares: AlignedList::zeros(length) }
    }

    #[inline(always)]
    fn at(&mut self, run: &Range<usize>) -> impl Iterator<Item = (&mut f32, &mut f32)> {
        self.means[run.clone()].iter_mut().zip(&mut self.mean_squares[run.clone()])
    }
}

/// Takes a gradient into its moments, and gives its step at a learning rate of 1.
#[inline(always)]
fn normalise(slope: f32, (mean, square): (&mut f32, &mut f32), correction: f32) -> f32 {
    *mean = BETA_1 * *mean + (1.0 - BETA_1) * slope + TINY;
    *square = BETA_2 * *square + (1.0 - BETA_2) * slope * slope + TINY;
    *mean / ((*square * correction).sqrt() + EPSILON)
}

/// A chunk's weights in one slice.
struct Span {
    /// Where they stand in the flat list.
    range: Range<usize>,
    weights: AlignedList<f32>,
    moments: Moments,
}

/// The weights at some places of every slice of a tensor. Each chunk can be stepped on a thread of its own.
pub struct Chunk {
    learning: Learning,
    spans: Vec<Span>,
    /// The moments of the sum over the slices.
    shared: Moments,
}

/// What all chunks need for one step.
pub struct Step<'a> {
    pub rate: f32,
    /// Undoes the bias of the first steps' averages towards 0.
    pub correction: f32,
    pub skips_unused: bool,
    /// The gradient is the sum of these flat lists.
    pub gradients: &'a [&'a [i32]],
}

/// The part of the flat list of quantised weights that each span of a chunk has.
pub type SpanBytes<'a> = ArrayVec<&'a mut [i8], FINE_PHASES>;

impl Chunk {
    #[inline(always)]
    pub fn step(&mut self, step: &Step, bytes: &mut SpanBytes) {
        let Learning { tensor, rate, gradient_scale, .. } = self.learning;
        let slope = |sum: i32| sum as f32 * (1.0 / gradient_scale);
        let (Aligned(shared), Aligned(any)) = (&mut Aligned([0.0; CHUNK]), &mut Aligned([0; CHUNK]));
        let mut by_span = ArrayVec::<Aligned<[i32; CHUNK]>, FINE_PHASES>::new();
        for (number, span) in self.spans.iter().enumerate() {
            by_span.push(Aligned([0; _]));
            let sums = &mut by_span[number].0;
            for gradient in step.gradients {
                for (sum, term) in sums.iter_mut().zip(&gradient[span.range.clone()]) {
                    *sum = sum.wrapping_add(*term);
                }
            }
            for index in 0..span.range.len().min(CHUNK) {
                shared[index] += slope(sums[index]);
                any[index] |= sums[index];
            }
        }
        let (runs, correction) = (self.runs_to_step(any, step.skips_unused), step.correction);
        for run in &runs {
            for (shared, moments) in shared[run.clone()].iter_mut().zip(self.shared.at(run)) {
                *shared = normalise(*shared, moments, correction);
            }
        }
        let (rate, limit) = (step.rate * rate, f32::from(i8::MAX) / tensor.scale);
        for ((span, Aligned(sums)), bytes) in self.spans.iter_mut().zip(&by_span).zip(bytes) {
            for run in &runs {
                let weights = span.weights[run.clone()].iter_mut().zip(&mut bytes[run.clone()]);
                let gradients = sums[run.clone()].iter().zip(&shared[run.clone()]);
                for (((weight, byte), (&sum, shared)), moments) in weights.zip(gradients).zip(span.moments.at(run)) {
                    let own = normalise(slope(sum), moments, correction);
                    let moved = *weight - rate * (OWN_STEP * own + SHARED_STEP * shared);
                    let moved = if moved < limit { moved } else { limit };
                    *weight = if moved > -limit { moved } else { -limit };
                    *byte = rounded(*weight * tensor.scale) as i8;
                }
            }
        }
    }

    /// The places that take a step. `any` is 0 at those without a gradient.
    #[inline(always)]
    fn runs_to_step(&self, any: &[i32; CHUNK], skips_unused: bool) -> ArrayVec<Range<usize>, { CHUNK / UNITS }> {
        let (mut runs, squares) = (ArrayVec::<Range<usize>, _>::new(), &self.shared.mean_squares);
        for (first, any) in (0..squares.len()).step_by(UNITS).zip(any.as_chunks::<UNITS>().0) {
            let end = squares.len().min(first + UNITS);
            match runs.last_mut() {
                _ if skips_unused && squares[first] == 0.0 && *any == [0; UNITS] => {}
                Some(run) if run.end == first => run.end = end,
                _ => runs.push(first..end),
            }
        }
        runs
    }

    fn lists(&self) -> impl Iterator<Item = &AlignedList<f32>> {
        let own = self.spans.iter().flat_map(|it| [&it.weights, &it.moments.means, &it.moments.mean_squares]);
        own.chain([&self.shared.means, &self.shared.mean_squares])
    }

    /// Takes its [lists](Self::lists) from the front of `floats`.
    fn read(&mut self, floats: &mut &[f32]) -> Option<()> {
        let mut read =
            |list: &mut AlignedList<f32>| floats.split_off(..list.len()).map(|saved| list.copy_from_slice(saved));
        for Span { weights, moments, .. } in &mut self.spans {
            [weights, &mut moments.means, &mut moments.mean_squares].into_iter().try_for_each(&mut read)?;
        }
        [&mut self.shared.means, &mut self.shared.mean_squares].into_iter().try_for_each(read)
    }
}

pub struct Adam {
    chunks: Vec<Chunk>,
    /// This is `BETA_2` to the power of the steps so far.
    bias: f32,
    /// Whether weights that have never had a gradient are passed over. That saves time, but can change the last bit of
    /// a later step, and the shipped weights were made without it.
    pub skips_unused: bool,
}

impl Adam {
    /// The length of [`Self::to_floats`].
    pub const FLOATS: usize = {
        let (mut floats, mut tensor) = (3 * WEIGHTS + 1, 0);
        while tensor < TENSORS.len() {
            floats += 2 * TENSORS[tensor].tensor.slice_length;
            tensor += 1;
        }
        floats
    };

    pub fn new(bytes: &[i8]) -> Self {
        let chunk = |learning @ Learning { tensor, .. }: Learning, first: usize| {
            let length = CHUNK.min(tensor.slice_length - first);
            let span = |slice: usize| {
                let start = tensor.slice(slice).range().start + first;
                let mut weights = AlignedList::zeros(length);
                for (weight, &byte) in weights.iter_mut().zip(&bytes[start..]) {
                    *weight = f32::from(byte) / tensor.scale;
                }
                Span { range: start..start + length, weights, moments: Moments::zeros(length) }
            };
            Chunk { learning, spans: (0..tensor.slices).map(span).collect(), shared: Moments::zeros(length) }
        };
        let chunks = |it: Learning| (0..it.tensor.slice_length).step_by(CHUNK).map(move |first| chunk(it, first));
        Self { chunks: TENSORS.into_iter().flat_map(chunks).collect(), bias: 1.0, skips_unused: false }
    }

    /// The whole state, as a file of weights holds it.
    pub fn to_floats(&self) -> Vec<f32> {
        let lists = self.chunks.iter().flat_map(Chunk::lists).map(|list| &list[..]);
        Vec::from_iter(lists.chain([std::slice::from_ref(&self.bias)])).concat()
    }

    /// Reads what [`Self::to_floats`] gave. An empty list gives `None`.
    pub fn from_floats(floats: &[f32]) -> Option<Self> {
        let (&bias, mut floats) = floats.split_last()?;
        let mut adam = Self { bias, ..Self::new(&vec![0; WEIGHTS]) };
        adam.chunks.iter_mut().try_for_each(|chunk| chunk.read(&mut floats))?;
        Some(adam)
    }

    /// Begins a step, which each of the chunks must then take.
    pub fn begin<'a>(&mut self, rate: f32, gradients: &'a [&'a [i32]]) -> Step<'a> {
        self.bias = (self.bias * BETA_2).max(TINY);
        Step { rate, correction: 1.0 / (1.0 - self.bias), skips_unused: self.skips_unused, gradients }
    }

    /// Each chunk, with its parts of the flat list of quantised weights.
    pub fn chunks_with<'a>(&'a mut self, mut bytes: &'a mut [i8]) -> Vec<(&'a mut Chunk, SpanBytes<'a>)> {
        let mut all: Vec<_> = self.chunks.iter_mut().map(|chunk| (chunk, SpanBytes::new())).collect();
        for tensor in all.chunk_by_mut(|one, next| one.0.learning.tensor.range() == next.0.learning.tensor.range()) {
            for slice in 0..tensor[0].0.spans.len() {
                for (chunk, own) in &mut *tensor {
                    own.extend(bytes.split_off_mut(..chunk.spans[slice].range.len()));
                }
            }
        }
        all
    }

    /// Writes the weights as they play into a flat list.
    pub fn quantise(&self, bytes: &mut [i8]) {
        for Chunk { learning, spans, .. } in &self.chunks {
            for Span { range, weights, .. } in spans {
                let pairs = bytes[range.clone()].iter_mut().zip(weights.iter());
                pairs.for_each(|(byte, weight)| *byte = rounded(weight * learning.tensor.scale) as i8);
            }
        }
    }
}
