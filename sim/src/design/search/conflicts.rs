//! Why no deck meets a brief: which of its goals cannot be had together.

use serde::Serialize;

use super::Goal;
use super::explorer::TriedDeck;
use crate::design::Agreement;

/// Goals of which each deck that was tried surely misses one. Without any one of them, that would not be so.
#[derive(Clone, Debug, Serialize)]
pub struct Conflict {
    /// The goals. There is just one if that alone is out of reach.
    pub goals: Vec<Goal>,
    /// For each goal, the table size at which it is missed.
    pub players: Vec<usize>,
}

/// `goals` and `players` have an entry for each of a deck's figures. No two conflicts share a goal at one size.
pub(super) fn conflicts(goals: &[Goal], players: &[usize], decks: &[&TriedDeck]) -> Vec<Conflict> {
    let can_be_met = |places: &[usize]| {
        let asked = || places.iter().map(|&place| (place, &goals[place]));
        decks.iter().any(|deck| deck.verdict(asked()) != Agreement::Contradicted)
    };
    let (mut open, alone): (Vec<usize>, Vec<usize>) = (0..goals.len()).partition(|&place| can_be_met(&[place]));
    let mut found: Vec<Vec<usize>> = alone.into_iter().map(|place| vec![place]).collect();
    while !open.is_empty() && !can_be_met(&open) {
        let mut core = open.clone();
        for place in &open {
            let without: Vec<usize> = core.iter().copied().filter(|other| other != place).collect();
            if !can_be_met(&without) {
                core = without;
            }
        }
        open.retain(|place| !core.contains(place));
        found.push(core);
    }
    let conflict = |places: Vec<usize>| Conflict {
        goals: places.iter().map(|&place| goals[place].clone()).collect(),
        players: places.iter().map(|&place| players[place]).collect(),
    };
    found.into_iter().map(conflict).collect()
}
