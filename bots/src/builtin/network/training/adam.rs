//! The weights in full precision, and the Adam optimiser that moves them.

use shell_sprint_engine::{Key, Stream};

use crate::builtin::network::layout::*;

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.995;
/// A weight whose gradient stays below this hardly moves.
const EPSILON: f32 = 1e-3;
/// This keeps the averages of an unused weight from sinking to subnormal numbers, which are slow.
const TINY: f32 = 1e-20;

/// Each tensor, with its factor on the learning rate and the bound of its random initial weights.
const TENSORS: [(Tensor, f32, f32); 5] = [
    (ROWS, 1.0, 0.15),
    (TURTLE_WEIGHTS, 1.0, 0.0),
    (TABLE_WEIGHTS, 1.0, 0.0),
    (VALUE_OUTPUT, 0.15, 0.04),
    (EVIDENCE, 4.0, 0.0),
];

/// The three lists have an entry for each weight.
pub struct Adam {
    pub weights: Vec<f32>,
    /// The moving averages of the gradient and of its square.
    means: Vec<f32>,
    mean_squares: Vec<f32>,
    /// This is `BETA_2` to the power of the steps so far, for the bias correction.
    bias: f32,
}

/// The initial weights of a training from nothing.
pub fn random_weights(key: Key) -> Vec<i8> {
    let mut stream = Stream::new(key);
    let mut weights = Vec::with_capacity(WEIGHTS);
    for (tensor, _, bound) in TENSORS {
        weights.extend(tensor.range.map(|_| rounded((2.0 * stream.fraction() - 1.0) * bound * tensor.scale)));
    }
    // A unit begins with one meaning, whatever the player's rank.
    let outputs = VALUE_OUTPUT.of_mut::<_, UNITS>(&mut weights);
    outputs.fill(outputs[0]);
    weights
}

/// Adding 1.5 × 2^23 leaves the nearest whole number in the lowest bits, which is quicker than a cast.
#[inline(always)]
fn rounded(number: f32) -> i8 {
    (number + 12_582_912.0).to_bits() as i8
}

impl Adam {
    pub fn new(bytes: &[i8]) -> Self {
        let tensors = TENSORS.into_iter().map(|(tensor, ..)| tensor);
        let weights = tensors.flat_map(|it| bytes[it.range].iter().map(move |&byte| f32::from(byte) / it.scale));
        Self { weights: weights.collect(), means: vec![0.0; WEIGHTS], mean_squares: vec![0.0; WEIGHTS], bias: 1.0 }
    }

    /// The whole state, as a file of weights holds it.
    pub fn to_floats(&self) -> Vec<f32> {
        [&self.weights[..], &self.means, &self.mean_squares, &[self.bias]].concat()
    }

    /// Reads what [`Self::to_floats`] gave. An empty list gives `None`.
    pub fn from_floats(floats: &[f32]) -> Option<Self> {
        let (&bias, lists) = floats.split_last()?;
        let [weights, means, mean_squares] = [0, 1, 2].map(|list| lists[list * WEIGHTS..][..WEIGHTS].to_vec());
        Some(Self { weights, means, mean_squares, bias })
    }

    /// The weights as they play.
    pub fn quantised(&self) -> Vec<i8> {
        let tensors = TENSORS.into_iter().map(|(tensor, ..)| tensor);
        tensors.flat_map(|it| self.weights[it.range].iter().map(move |weight| rounded(weight * it.scale))).collect()
    }

    /// Takes one step, quantises the weights into `bytes`, and clears the gradient.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, gradient: &mut [f32], bytes: &mut [i8]) {
        self.bias = (self.bias * BETA_2).max(TINY);
        let correction = 1.0 / (1.0 - self.bias);
        for (Tensor { range, scale }, share, _) in TENSORS {
            let limit = f32::from(i8::MAX) / scale;
            let weights = &mut self.weights[range.clone()];
            let means = &mut self.means[range.clone()];
            let squares = &mut self.mean_squares[range.clone()];
            let gradient = &mut gradient[range.clone()];
            for index in 0..weights.len() {
                let slope = std::mem::take(&mut gradient[index]);
                means[index] = BETA_1 * means[index] + (1.0 - BETA_1) * slope + TINY;
                squares[index] = BETA_2 * squares[index] + (1.0 - BETA_2) * slope * slope + TINY;
                let denominator = (squares[index] * correction).sqrt() + EPSILON;
                let weight = weights[index] - rate * share * means[index] / denominator;
                let weight = if weight < limit { weight } else { limit };
                weights[index] = if weight > -limit { weight } else { -limit };
            }
            for (byte, weight) in bytes[range].iter_mut().zip(weights) {
                *byte = rounded(*weight * scale);
            }
        }
    }
}
