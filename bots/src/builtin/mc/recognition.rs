//! Whether each opponent plays in a style that `mc` knows, or is a stranger.
//!
//! A move that none of the known styles would make tells for a stranger. Opponents are often copies of one bot, so what
//! one shows tells of the others too.

use std::array::from_fn;

use shell_sprint_engine::{TURTLES, View};

use super::belief::{Belief, Hypotheses, ROLES};
use super::styles::{LEARNED, STYLES, SUBTLE_STRANGER, Styles};
use crate::builtin::network::onlooker::{Onlooker, Reading};

/// The chance that all opponents have one style.
const ALIKE: f32 = 0.7;
/// How far it trusts the network's opinion of whether a player is `learned`. A network often makes `learned`'s moves
/// too, so those alone are weak evidence.
const TRUST_IN_STYLE: f32 = 0.8;
/// What is added to that opinion for each opponent, in nats: the network met `learned` in few of its seats.
const RARITY_OF_LEARNED: f32 = 1.5;
/// By table size from 2: the power to which the network's chances of a stranger's role are raised. It learned them among
/// copies of itself, which hide more than most bots do.
const SHARPENING: [f32; 4] = [1.1, 1.7, 1.2, 1.2];

type ByStyle = [f32; STYLES];

pub(super) struct Recognition {
    pub all: Hypotheses,
    /// The same, given that a table can play for every opponent.
    pub known: Hypotheses,
    /// The chance of that.
    pub chance: f32,
}

fn normalised<const N: usize>(weights: [f32; N]) -> [f32; N] {
    let scale = 1.0 / weights.iter().sum::<f32>();
    weights.map(|weight| (weight * scale).max(1e-12))
}

impl Recognition {
    pub fn new(view: &View, belief: &Belief, onlooker: &Onlooker) -> Self {
        let styles = &belief.styles.list;
        let read = belief.weights();
        let priors = normalised(styles.map(|style| style.prior));
        let opponents = || (0..view.players()).filter(|&seat| seat != view.seat());
        let mut by_role = [[[0.0; STYLES]; ROLES]; TURTLES];
        // By seat and style: how well it explains the turns, against the mix of all.
        let mut fits = [[0.0; STYLES]; TURTLES];
        for seat in opponents() {
            by_role[seat] = likelihoods(view, &belief.styles, read.0[seat].as_chunks().0, &onlooker.readings[seat]);
            let totals: ByStyle = from_fn(|style| by_role[seat].iter().map(|role| role[style]).sum());
            let mixed: f32 = totals.iter().zip(priors).map(|(total, prior)| total * prior).sum();
            fits[seat] = totals.map(|total| total / mixed);
        }
        let fit_of_all = |style: usize, except: Option<usize>| -> f32 {
            opponents().filter(|&seat| Some(seat) != except).map(|seat| fits[seat][style]).product()
        };
        let trust_in_tables = trust_in_tables(opponents().map(|seat| &onlooker.readings[seat]));
        let if_known = |style: usize, weight: f32| match style {
            SUBTLE_STRANGER => 0.0,
            _ if styles[style].is_stranger => weight * trust_in_tables,
            _ => weight,
        };
        let known_part = |weights: ByStyle| -> f32 { (0..STYLES).map(|style| if_known(style, weights[style])).sum() };

        let mut all = read;
        let mut known = read;
        for seat in opponents() {
            let priors: ByStyle =
                from_fn(|style| priors[style] * (ALIKE * fit_of_all(style, Some(seat)) + 1.0 - ALIKE));
            let weight = |hypothesis: usize| by_role[seat].as_flattened()[hypothesis] * priors[hypothesis % STYLES];
            all.0[seat] = normalised(from_fn(weight));
            known.0[seat] = normalised(from_fn(|hypothesis| if_known(hypothesis % STYLES, weight(hypothesis))));
        }
        let as_one: ByStyle = from_fn(|style| priors[style] * fit_of_all(style, None));
        let apart: f32 =
            opponents().map(|seat| known_part(from_fn(|style| priors[style] * fits[seat][style]))).product();
        let chance =
            (ALIKE * known_part(as_one) + (1.0 - ALIKE) * apart) / (ALIKE * as_one.iter().sum::<f32>() + 1.0 - ALIKE);
        Self { all, known, chance: chance.clamp(0.0, 1.0) }
    }
}

/// How far plain strangers can be taken for `learned` in a rollout. A value table can, and a network cannot.
fn trust_in_tables<'a>(opponents: impl Iterator<Item = &'a Reading>) -> f32 {
    let log_odds: f32 = opponents.map(|reading| reading.log_odds_of_learned() + RARITY_OF_LEARNED).sum();
    1.0 / (1.0 + libm::expf(-log_odds.clamp(-20.0, 20.0)))
}

/// By role and style: how well each explains one seat's turns, from the styles' `weights` and the network's `reading`.
fn likelihoods(view: &View, styles: &Styles, weights: &[ByStyle], reading: &Reading) -> [ByStyle; ROLES] {
    let like_learned = libm::expf((TRUST_IN_STYLE * reading.log_odds_of_learned()).clamp(-10.0, 10.0));
    let factors = styles.list.map(|style| match style.table >= LEARNED && !style.is_stranger {
        true => like_learned / style.prior,
        false => 1.0 / style.prior,
    });
    let mut likelihoods: [ByStyle; ROLES] = from_fn(|role| from_fn(|style| weights[role][style] * factors[style]));
    let total: f32 = likelihoods.iter().map(|by_style| by_style[SUBTLE_STRANGER]).sum();
    let share = |role: usize| reading.shares[role + usize::from(role >= view.role().index())];
    let roles = normalised::<ROLES>(from_fn(|role| libm::powf(share(role), SHARPENING[view.players() - 2])));
    for (by_style, role) in likelihoods.iter_mut().zip(roles) {
        by_style[SUBTLE_STRANGER] = total * role;
    }
    likelihoods
}
