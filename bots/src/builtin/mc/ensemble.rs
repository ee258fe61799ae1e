//! The networks that guide `mc`. Each learned in its own way and has its own faults, so their mean plays better than any
//! one of them, most of all against a player that none has met.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{Moves, View};

use super::rollout::NetworkRollout;
use crate::BotContext;
use crate::builtin::network::{BeliefTracker, ByMove, Evaluator, InfoState, PublicBelief, Weights, canonical_context};

/// One thing for each network, with that of `neural`'s own first.
pub(super) type ByNetwork<T> = ArrayVec<T, { Weights::LINEAGES }>;

#[derive(Clone)]
pub(super) struct Ensemble {
    pub evaluators: ByNetwork<Arc<Evaluator>>,
    trackers: ByNetwork<BeliefTracker>,
}

impl Ensemble {
    /// The networks for the [canonical](canonical_context) form of the context's rules.
    pub fn of(context: &BotContext) -> Self {
        let mut evaluators = ByNetwork::from_iter([Evaluator::of_canonical_rules(context)]);
        evaluators.extend(Evaluator::of_other_lineages(&canonical_context(context)).iter().cloned());
        let mut ensemble = Self { evaluators, trackers: ByNetwork::new() };
        ensemble.new_game();
        ensemble
    }

    /// `neural`'s own network, which alone has met weak players often enough to judge them.
    pub fn main(&self) -> &Evaluator {
        &self.evaluators[0]
    }

    pub fn new_game(&mut self) {
        self.trackers = self.evaluators.iter().map(|evaluator| BeliefTracker::new(evaluator)).collect();
    }

    /// Each network's public belief after every turn so far.
    pub fn publics(&mut self, view: &View) -> ByNetwork<PublicBelief> {
        // The main network reads last, so that its belief is the one that the table's seats go on sharing.
        let networks = self.evaluators.iter().zip(&mut self.trackers).rev();
        let mut publics: ByNetwork<_> =
            networks.map(|(it, tracker)| tracker.read(it, view, |public| *public)).collect();
        publics.reverse();
        publics
    }
}

/// The main network's public belief, with the mean of all the networks' chances of each role.
pub(super) fn pooled(publics: &[PublicBelief]) -> PublicBelief {
    let mut pooled = publics[0];
    for (seat, evidence) in pooled.evidence.iter_mut().enumerate() {
        for (colour, chance) in evidence.chances.iter_mut().enumerate() {
            *chance = publics.iter().map(|it| it.evidence[seat].chances[colour]).sum::<f32>() / publics.len() as f32;
        }
    }
    pooled
}

/// Moves the main network's `logits` towards the mean of all the networks', by the share `weight`.
pub(super) fn blend(logits: &mut ByMove, others: &[NetworkRollout], view: &View, moves: &Moves, weight: f32) {
    let (main, share) = (logits.clone(), weight / (others.len() + 1) as f32);
    for other in others {
        let belief = other.private_belief(*other.public);
        let theirs = other.evaluator.logits(&InfoState::of(view, &belief, true), moves);
        for ((logit, main), theirs) in logits.iter_mut().zip(&main).zip(theirs) {
            *logit += share * (theirs - main);
        }
    }
}

#[cfg(test)]
mod tests {
    use shell_sprint_engine::{Game, Key, Record, Rules};

    use super::*;
    use crate::Adaptation;

    fn context(key: &str, value: &str) -> BotContext {
        BotContext::new(&Rules::sprint().with(&[(key, value)]).unwrap(), 3)
    }

    #[test]
    fn all_three_networks_guide_wherever_none_has_to_be_adapted() {
        let networks = |count| Ensemble::of(&context("deck.rainbow+", count)).evaluators.len();
        assert_eq!([networks("6"), networks("12")], [3, 1]);
    }

    #[test]
    fn a_network_that_was_given_to_a_context_guides_under_scaled_points_too() {
        let given = Adaptation::of(&context("deck.rainbow+", "12"));
        let logits = |points, is_given: bool| {
            let context = context("points", points);
            if is_given {
                given.give_to(&context);
            }
            let ensemble = Ensemble::of(&context);
            let record = Record::new(Game::deal(&Rules::sprint(), 3, Key::default()));
            let state = InfoState::of_mover(record.game(), &ensemble.main().prior);
            ensemble.main().logits(&state, &record.game().legal_moves())
        };
        assert_eq!(logits("[6,4,2]", true), logits("[3,2,1]", true));
        assert_ne!(logits("[6,4,2]", true), logits("[6,4,2]", false));
    }
}
