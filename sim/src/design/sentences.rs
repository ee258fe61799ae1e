//! The verdict on fairness, in plain words.

use super::{Analysis, Unit};
use crate::notation::percentage_points;

/// With intervals that reach this many thresholds from par, a deck does not even look fair.
const TOO_WIDE: f64 = 3.0;

pub(super) fn all_clear(analysis: &Analysis, bound: f64, threshold: f64) -> String {
    let fair = Unit::Share.number(analysis.par.win_rate);
    let reach = points_rounded_up(bound);
    let matters = points_rounded_up(threshold);
    let advice = if analysis.interrupted { "Play the rest of the run" } else { "Raise --games" };
    if analysis.games == 0 {
        "No game was played, so nothing is known of whether the deck is fair.".into()
    } else if bound < threshold {
        format!("The deck is fair to every seat and colour: each wins within {reach} of an even {fair} of games.")
    } else if bound < TOO_WIDE * threshold {
        let remedy = match analysis.inherits_doubt_of(threshold) {
            true => "good players differ among themselves by about that much",
            false => "more games would narrow that",
        };
        format!(
            "The deck looks fair: no seat or colour was shown to have an edge of {matters}. But one of up to {reach} \
             is not ruled out; {remedy}."
        )
    } else {
        format!(
            "These games are too few to say whether the deck is fair: an edge of {reach} could hide in them. {advice}."
        )
    }
}

/// A distance between win rates.
pub(super) fn points_rounded_up(share: f64) -> String {
    percentage_points((share * 1000.0 - 1e-9).ceil().max(0.0) / 1000.0)
}
