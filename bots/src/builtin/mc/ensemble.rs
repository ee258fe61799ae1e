//! The networks that guide `mc`. Each learned in its own way and has its own faults, so their mean plays better than any
//! one of them, most of all against a player that none has met.

use std::sync::Arc;

use arrayvec::ArrayVec;
use shell_sprint_engine::{Moves, View};

use super::rollout::NetworkRollout;
use crate::BotContext;
use crate::builtin::network::{
    Adaptation, BeliefTracker, ByMove, Evaluator, InfoState, PublicBelief, Weights, canonical_context,
};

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
        let canonical = &canonical_context(context);
        let mut evaluators = ByNetwork::from_iter([Evaluator::adapted(&Adaptation::of(context), canonical)]);
        evaluators.extend(Evaluator::of_other_lineages(canonical).iter().cloned());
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
