//! How the error changes with each weight.
//!
//! The hidden units come from the integer networks that play, so training allows for their rounding. Each sum has a
//! fixed order, and none is fused with a product, so every CPU gets the same bits.

use shell_sprint_engine::TURTLES;

use crate::builtin::network::clues::Clue;
use crate::builtin::network::layers::{Layers, stored};
use crate::builtin::network::layout::*;
use crate::builtin::network::numbers::{Numbers, TABLE};
use crate::builtin::network::places::Outlook;
use crate::builtin::network::simd::{Kernel, Vector};

/// What some games have to teach.
#[derive(Default)]
pub struct Lessons {
    /// Each with the worth that it should have had.
    pub positions: Vec<(Outlook, Numbers, f32)>,
    /// Each with how much too high its evidence was, by colour and then by style.
    pub moves: Vec<(Clue, [f32; TURTLES + STYLES])>,
}

/// Adds the lessons' part to `gradient`. It and `weights` are lists of all.
pub struct Descend<'a> {
    pub layers: &'a Layers,
    pub weights: &'a [f32],
    pub lessons: &'a Lessons,
    pub gradient: &'a mut [f32],
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += factor * term;
    }
}

#[inline(always)]
fn add_block(block: &mut [[f32; UNITS]], numbers: &Numbers, first: usize, slopes: &[f32; UNITS]) {
    let is_live = |place: usize| u32::from(numbers.get(first + place) > 0) << place;
    let mut live = (0..block.len()).fold(0, |bits, place| bits | is_live(place));
    while live != 0 {
        let place = live.trailing_zeros() as usize;
        add(&mut block[place], f32::from(numbers.get(first + place)) * (1.0 / INPUT_ONE), slopes);
        live &= live - 1;
    }
}

impl Kernel for Descend<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(mut self) {
        for (outlook, numbers, target) in &self.lessons.positions {
            self.position::<V>(outlook, numbers, *target);
        }
        for (clue, errors) in &self.lessons.moves {
            self.evidence(clue, errors);
        }
    }
}

impl Descend<'_> {
    #[inline(always)]
    fn position<V: Vector>(&mut self, outlook: &Outlook, numbers: &Numbers, target: f32) {
        let own_rank = usize::from(outlook.own_rank);
        let vectors = self.layers.units::<V>(outlook, numbers);
        let error = self.layers.value(vectors, outlook.own_rank) as f32 * (1.0 / VALUE_ONE) - target;
        let units = stored(vectors);
        let output: &[f32; UNITS] = &VALUE_OUTPUT.of(self.weights)[own_rank];
        let mut squares = [0.0; UNITS];
        let mut slopes = [0.0; UNITS];
        for unit in 0..UNITS {
            let level = f32::from(units[unit]) * (1.0 / SUM_ONE);
            squares[unit] = level * level;
            slopes[unit] = 2.0 * error * level * output[unit];
        }
        add(&mut VALUE_OUTPUT.of_mut(self.gradient)[own_rank], error, &squares);
        let rows = ROWS.of_mut(self.gradient);
        add(&mut rows[LEADER_ROWS.start + usize::from(outlook.leader)], 1.0, &slopes);
        for (place, gap) in outlook.places.into_iter().zip(outlook.gaps) {
            add(&mut rows[PLACE_ROWS.start + usize::from(place)], 1.0, &slopes);
            add(&mut rows[GAP_ROWS.start + usize::from(gap)], 1.0, &slopes);
        }
        let blocks = TURTLE_WEIGHTS.of_mut(self.gradient).as_chunks_mut::<TURTLE_INPUTS>().0;
        for (turtle, block) in outlook.blocks.into_iter().enumerate() {
            add_block(&mut blocks[usize::from(block)], numbers, turtle * TURTLE_INPUTS, &slopes);
        }
        let blocks = TABLE_WEIGHTS.of_mut(self.gradient).as_chunks_mut::<TABLE_INPUTS>().0;
        add_block(&mut blocks[own_rank], numbers, TABLE, &slopes);
    }

    #[inline(always)]
    fn evidence(&mut self, clue: &Clue, errors: &[f32; TURTLES + STYLES]) {
        let mut slopes = [0.0; EVIDENCE_OUTPUTS];
        for (subject, error) in errors.iter().enumerate() {
            slopes[clue.output(subject)] += error;
        }
        for row in clue.rows {
            add(&mut EVIDENCE.of_mut(self.gradient)[row], 1.0, &slopes);
        }
    }
}
