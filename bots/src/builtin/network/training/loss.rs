//! What one game teaches: the slopes of the loss at the outputs of each of its afterstates.
//!
//! The policy follows the policy gradient, with an entropy bonus. Every move's advantage is read from the network's values,
//! and that of the move that was made is corrected by its λ-return. This is less noisy than the return alone. The value
//! learns that same return, and the evidence learns the true roles.

use shell_sprint_engine::{Stream, TURTLES};

use super::gradient::{Activations, LogitErrors, Sample, Samples};
use super::schedule::{Hyperparameters, TEMPERATURE};
use crate::builtin::network::custom::CustomRows;
use crate::builtin::network::evidence::EvidenceRows;
use crate::builtin::network::forward::{Afterstate, Ratings, Readout};
use crate::builtin::network::layout::OTHERS;
use crate::builtin::network::selection::{ByMove, expected};
use crate::builtin::network::simd::I16Vector;

/// The weight of the value's squared error, beside the policy gradient's 1.
const VALUE_WEIGHT: f32 = 0.5;
/// Backpropagation is slow, so a slope below this is kept only now and then, and is then scaled up to match.
const SMALL_SLOPE: f32 = 0.02;

/// A move that the network weighed.
struct Candidate {
    activations: Activations,
    logit: f32,
    value: f32,
    chance: f32,
}

/// A turn of the network's.
pub struct Decision {
    /// Its moves among the episode's candidates, and the one that was made.
    first: usize,
    end: usize,
    chosen: usize,
    /// The means of the logit and of the value under the policy.
    logit: f32,
    value: f32,
    /// The mover's beliefs about each seat less the truth, which is the gradient of their log loss.
    errors: [LogitErrors; TURTLES],
}

pub struct PlayedMove {
    pub seat: usize,
    pub rows: EvidenceRows,
    /// This is `None` for an opponent's move.
    pub decision: Option<Decision>,
}

/// One game, as the network saw it.
#[derive(Default)]
pub struct Episode {
    candidates: Vec<Candidate>,
    pub moves: Vec<PlayedMove>,
    /// The ratings of the turn that is being decided.
    pub ratings: Ratings,
    /// What its mover believes of the roles.
    pub beliefs: [[f32; OTHERS]; OTHERS],
}

impl Readout for Episode {
    #[inline(always)]
    fn take_beliefs(&mut self, chances: &[[f32; OTHERS]; OTHERS]) {
        self.beliefs = *chances;
    }

    #[inline(always)]
    fn take<V: I16Vector>(&mut self, afterstate: &Afterstate) {
        let (logit, value) = (afterstate.logit::<V>(), afterstate.value::<V>());
        self.ratings.logits.push(logit);
        self.ratings.values.push(value);
        let Afterstate { sparse: &sparse, dense: &dense, custom, units: &units, final_value, .. } = *afterstate;
        let activations =
            Activations { sparse, dense, custom: CustomRows::new(), units, ends_the_game: final_value.is_some() };
        self.candidates.push(Candidate { activations, logit, value, chance: 0.0 });
        // The list is filled where it stays, since to copy it at once would have to wait for its length to be written.
        if let Some(Candidate { activations, .. }) = self.candidates.last_mut() {
            activations.custom.extend(custom.iter().copied());
        }
    }
}

impl Episode {
    pub fn clear(&mut self) {
        self.candidates.clear();
        self.moves.clear();
    }

    /// Ends the turn whose moves were last rated, which had these chances.
    #[inline(always)]
    pub fn decide(&mut self, chances: &ByMove, chosen: usize, errors: [LogitErrors; TURTLES]) -> Decision {
        let (first, end) = (self.candidates.len() - chances.len(), self.candidates.len());
        self.candidates[first..].iter_mut().zip(chances).for_each(|(candidate, chance)| candidate.chance = *chance);
        let [logit, value] = [&self.ratings.logits, &self.ratings.values].map(|it| expected(it, chances));
        self.ratings.logits.clear();
        self.ratings.values.clear();
        Decision { first, end, chosen: first + chosen, logit, value, errors }
    }

    /// Works out the λ-returns backwards from the end of the game, at which the seats had these `returns`.
    #[inline(always)]
    pub fn add_samples(
        &self,
        mut returns: [f32; TURTLES],
        now: &Hyperparameters,
        stream: &mut Stream,
        samples: &mut Samples,
    ) {
        // A move's evidence is part of every belief that came after it.
        let mut later_errors: [LogitErrors; TURTLES] = [[0.0; _]; _];
        let entropy_bonus = now.entropy_bonus / TEMPERATURE;
        for PlayedMove { seat, rows, decision } in self.moves.iter().rev() {
            samples.moves.push((*rows, later_errors[*seat]));
            let Some(decision) = decision else { continue };
            for (sum, error) in later_errors.as_flattened_mut().iter_mut().zip(decision.errors.as_flattened()) {
                *sum += error;
            }
            let surprise = returns[*seat] - self.candidates[decision.chosen].value;
            let least_slope = SMALL_SLOPE * stream.fraction();
            for index in decision.first..decision.end {
                let Candidate { activations, logit, value, chance } = &self.candidates[index];
                let is_chosen = f32::from(u8::from(index == decision.chosen));
                let advantage = value - decision.value - entropy_bonus * (logit - decision.logit);
                let at_logit = surprise * (chance - is_chosen) - chance * advantage;
                let at_value = if activations.ends_the_game { 0.0 } else { -VALUE_WEIGHT * is_chosen * surprise };
                let size = at_logit.abs() + at_value.abs();
                if size > least_slope {
                    let factor = (SMALL_SLOPE / size).max(1.0);
                    let (at_logit, at_value) = (factor * at_logit, factor * at_value);
                    let sample = Sample { activations: activations.clone(), at_logit, at_value };
                    samples.afterstates[usize::from(activations.sparse.expert)].push(sample);
                }
            }
            returns[*seat] = decision.value + now.lambda * surprise;
        }
    }
}
