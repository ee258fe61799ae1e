//! Whether each opponent plays in a style that `mc` knows, or is a stranger.
//!
//! A move that none of the known styles would make is evidence of a stranger. Opponents are often copies of one bot, so
//! evidence about one bears on the others too.

use std::array::from_fn;

use shell_sprint_engine::{TURTLES, View};

use super::belief::{Hypotheses, PrivateBelief, ROLES};
use super::styles::{LEARNED, PURE_GREEDY, STYLES, SUBTLE_STRANGER, Styles};
use crate::builtin::network::{PublicBelief, SeatEvidence};

/// The prior chance that all opponents have one style.
const ALIKE: f32 = 0.7;
/// The factor on the network's log-odds that a player is `greedy` or `learned`. A network often makes their moves too,
/// so those alone are weak evidence.
const TRUST_IN_STYLE: f32 = 0.8;
/// This is added to those log-odds for each opponent, since the network met `learned` in few of its seats.
const RARITY_OF_LEARNED: f32 = 1.5;
/// The same for `greedy`.
const RARITY_OF_GREEDY: f32 = 2.0;
/// The power to which the evidence tables' chances of a stranger's role are raised when they stand alone, for 2 to 5
/// players. The networks learned them among copies of themselves, which hide more than most bots do.
const SHARPENING: [f32; 4] = [1.1, 3.0, 2.2, 1.2];

type ByStyle = [f32; STYLES];

pub(super) struct Recognition {
    /// The posterior of each seat's role and style.
    pub all: Hypotheses,
    /// The same posterior, given that a table can play for every opponent.
    pub known: Hypotheses,
    /// The chance that a table can play for every opponent.
    pub chance: f32,
}

fn normalised<const N: usize>(weights: [f32; N]) -> [f32; N] {
    let scale = 1.0 / weights.iter().sum::<f32>();
    weights.map(|weight| (weight * scale).max(1e-12))
}

/// The public belief, with each opponent's chances raised to the power of `SHARPENING`. They no longer sum to 1.
pub(super) fn sharpened(mut public: PublicBelief, view: &View) -> PublicBelief {
    for seat in (0..view.players()).filter(|&seat| seat != view.seat()) {
        for chance in &mut public.evidence[seat].chances {
            // This takes half as long as `powf`.
            *chance = libm::expf(SHARPENING[view.players() - 2] * libm::logf(*chance));
        }
    }
    public
}

/// The policies misread a stranger who plays by a table. So this moves the chances that they gave back towards those
/// of the evidence tables alone, geometrically, as far as the opponents seem to play by tables.
pub(super) fn hedged(mut by_policy: PublicBelief, by_evidence: &PublicBelief, view: &View) -> PublicBelief {
    let opponents = || (0..view.players()).filter(|&seat| seat != view.seat());
    let share = trust_in_tables(opponents().map(|seat| &by_evidence.evidence[seat]));
    for seat in opponents() {
        for (chance, plain) in by_policy.evidence[seat].chances.iter_mut().zip(by_evidence.evidence[seat].chances) {
            *chance *= libm::powf(plain / *chance, share);
        }
    }
    by_policy
}

impl Recognition {
    pub fn new(view: &View, belief: &PrivateBelief, public: &PublicBelief) -> Self {
        let styles = &belief.styles.list;
        let separate = belief.weights();
        let priors = normalised(styles.map(|style| style.prior));
        let opponents = || (0..view.players()).filter(|&seat| seat != view.seat());
        let mut by_role = [[[0.0; STYLES]; ROLES]; TURTLES];
        // This is how well each style explains each seat's turns, relative to the prior's mix of styles.
        let mut fits = [[0.0; STYLES]; TURTLES];
        for seat in opponents() {
            by_role[seat] = likelihoods(view, &belief.styles, separate.0[seat].as_chunks().0, &public.evidence[seat]);
            let totals: ByStyle = from_fn(|style| by_role[seat].iter().map(|role| role[style]).sum());
            let mixed: f32 = totals.iter().zip(priors).map(|(total, prior)| total * prior).sum();
            fits[seat] = totals.map(|total| total / mixed);
        }
        let fit_of_all = |style: usize, except: Option<usize>| -> f32 {
            opponents().filter(|&seat| Some(seat) != except).map(|seat| fits[seat][style]).product()
        };
        let trust_in_tables = trust_in_tables(opponents().map(|seat| &public.evidence[seat]));
        let if_known = |style: usize, weight: f32| match style {
            SUBTLE_STRANGER => 0.0,
            _ if styles[style].is_stranger => weight * trust_in_tables,
            _ => weight,
        };
        let known_part = |weights: ByStyle| -> f32 { (0..STYLES).map(|style| if_known(style, weights[style])).sum() };

        let mut all = separate;
        let mut known = separate;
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

/// The chance that `learned` can play for plain strangers in a rollout, as it can for a table but not for a network.
fn trust_in_tables<'a>(opponents: impl Iterator<Item = &'a SeatEvidence>) -> f32 {
    let log_odds: f32 = opponents.map(|evidence| evidence.log_odds_of_learned() + RARITY_OF_LEARNED).sum();
    1.0 / (1.0 + libm::expf(-log_odds.clamp(-20.0, 20.0)))
}

/// The likelihood of one seat's turns for each role and style, from the styles' `weights` and the network's `evidence`.
fn likelihoods(view: &View, styles: &Styles, weights: &[ByStyle], evidence: &SeatEvidence) -> [ByStyle; ROLES] {
    let odds = |log_odds: f32| libm::expf((TRUST_IN_STYLE * log_odds).clamp(-10.0, 10.0));
    let like_learned = odds(evidence.log_odds_of_learned());
    let mut factors = styles.list.map(|style| match style.table >= LEARNED && !style.is_stranger {
        true => like_learned / style.prior,
        false => 1.0 / style.prior,
    });
    factors[PURE_GREEDY] *= odds(evidence.log_odds_of_greedy() + RARITY_OF_GREEDY);
    let mut likelihoods: [ByStyle; ROLES] = from_fn(|role| from_fn(|style| weights[role][style] * factors[style]));
    let total: f32 = likelihoods.iter().map(|by_style| by_style[SUBTLE_STRANGER]).sum();
    let share = |role: usize| evidence.chances[role + usize::from(role >= view.role().index())];
    let roles = normalised::<ROLES>(from_fn(share));
    for (by_style, role) in likelihoods.iter_mut().zip(roles) {
        by_style[SUBTLE_STRANGER] = total * role;
    }
    likelihoods
}
