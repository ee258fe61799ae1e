//! The weights in full precision, and Adam's way of moving them.

use shell_sprint_engine::{Key, Stream};

use crate::builtin::network::layout::*;

const MOMENTUM: f32 = 0.9;
const SQUARE_MOMENTUM: f32 = 0.995;
/// A weight whose gradient stays below this hardly moves.
const LEAST_SCALE: f32 = 1e-3;
/// Keeps the averages of an unused weight from sinking to subnormal numbers, which are slow.
const TINY: f32 = 1e-20;

/// Each section, with its share of the learning rate and how far from 0 its weights begin.
const SECTIONS: [(Section, f32, f32); 5] = [
    (ROWS, 1.0, 0.15),
    (TURTLE_WEIGHTS, 1.0, 0.0),
    (TABLE_WEIGHTS, 1.0, 0.0),
    (VALUE_OUTPUT, 0.15, 0.04),
    (EVIDENCE, 4.0, 0.0),
];

/// Each list is of all weights.
#[derive(Clone, PartialEq)]
pub struct Optimiser {
    pub weights: Vec<f32>,
    pub means: Vec<f32>,
    pub mean_squares: Vec<f32>,
    /// The share of `mean_squares` that is still the 0 that it began as.
    pub unfilled: f32,
}

/// The weights of a network that knows nothing.
pub fn random_weights(key: Key) -> Vec<i8> {
    let mut stream = Stream::new(key);
    let mut weights = Vec::with_capacity(WEIGHTS);
    for (section, _, spread) in SECTIONS {
        weights.extend(section.range.map(|_| rounded((2.0 * stream.fraction() - 1.0) * spread * section.one)));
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

impl Optimiser {
    pub fn new(bytes: &[i8]) -> Self {
        let sections = SECTIONS.into_iter().map(|(section, ..)| section);
        let weights = sections.flat_map(|it| bytes[it.range].iter().map(move |&byte| f32::from(byte) / it.one));
        Self { weights: weights.collect(), means: vec![0.0; WEIGHTS], mean_squares: vec![0.0; WEIGHTS], unfilled: 1.0 }
    }

    /// Takes one step, rounds the weights into `bytes`, and clears the gradient.
    #[inline(always)]
    pub fn step(&mut self, rate: f32, gradient: &mut [f32], bytes: &mut [i8]) {
        self.unfilled = (self.unfilled * SQUARE_MOMENTUM).max(TINY);
        let correction = 1.0 / (1.0 - self.unfilled);
        for (Section { range, one }, share, _) in SECTIONS {
            let limit = f32::from(i8::MAX) / one;
            let weights = &mut self.weights[range.clone()];
            let means = &mut self.means[range.clone()];
            let squares = &mut self.mean_squares[range.clone()];
            let gradient = &mut gradient[range.clone()];
            for place in 0..weights.len() {
                let slope = std::mem::take(&mut gradient[place]);
                means[place] = MOMENTUM * means[place] + (1.0 - MOMENTUM) * slope + TINY;
                squares[place] = SQUARE_MOMENTUM * squares[place] + (1.0 - SQUARE_MOMENTUM) * slope * slope + TINY;
                let scale = (squares[place] * correction).sqrt() + LEAST_SCALE;
                let weight = weights[place] - rate * share * means[place] / scale;
                let weight = if weight < limit { weight } else { limit };
                weights[place] = if weight > -limit { weight } else { -limit };
            }
            for (byte, weight) in bytes[range].iter_mut().zip(weights) {
                *byte = rounded(*weight * one);
            }
        }
    }
}
