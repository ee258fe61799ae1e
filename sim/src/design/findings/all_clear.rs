//! The verdict on fairness when no seat or colour is a finding, in plain words.

use crate::design::figures::measured::Noise;
use crate::design::figures::verdict::advice;
use crate::design::{Analysis, MeasureGroup, MeasureKey, Measured, Thresholds, Unit};
use crate::notation::percentage_points;

/// With intervals that reach this many thresholds from par, the games say next to nothing.
const TOO_WIDE: f64 = 3.0;

pub(crate) fn sentence(analysis: &Analysis, standards: &Thresholds) -> String {
    let (widest, bound) = analysis.edge_bound();
    let reach = points_rounded_up(bound);
    let matters = percentage_points(standards.edge);
    let advice = advice(&widest, "--games", analysis.interrupted);
    if analysis.games == 0 {
        "No game was played, so nothing is known of whether the deck is fair.".into()
    } else if analysis.is_fair(standards.edge) {
        let fair = Unit::Share.number(analysis.par.win_rate);
        format!("The deck is fair to every seat and colour: each wins within {reach} of an even {fair} of games.")
    } else if analysis.is_skewed_by_forfeits(standards.edge) {
        "Too many wins were forfeited to say whether the deck is fair. Mend the bot's faults first.".into()
    } else if let Some(it) = real_edge(analysis, standards).and_then(|(measure, _)| measure.wording(analysis, true)) {
        let (who, wins) = (&it.who, it.rate_of("games"));
        format!(
            "{who} wins {wins}. That edge is real, but none was shown to be over {matters}, and one of up to {reach} is \
             not ruled out. {advice}"
        )
    } else if bound >= TOO_WIDE * standards.edge && widest.main_noise() != Noise::Players {
        let advice = if analysis.interrupted { "Play the rest of the run" } else { "Raise --games" };
        format!(
            "These games are too few to say whether the deck is fair: an edge of {reach} could hide in them. {advice}."
        )
    } else {
        format!("No seat or colour was shown to have an edge, but one of up to {reach} is not ruled out. {advice}")
    }
}

/// The win rate of each seat and colour.
pub(super) fn win_rates(analysis: &Analysis) -> impl Iterator<Item = (MeasureKey, Measured)> {
    MeasureKey::in_group(MeasureGroup::Fairness, analysis, &[])
        .into_iter()
        .filter_map(|it| Some((it, it.of(analysis)?)))
}

/// The largest edge that is surely there, though not surely over the threshold.
pub(crate) fn real_edge(analysis: &Analysis, standards: &Thresholds) -> Option<(MeasureKey, Measured)> {
    let edges = win_rates(analysis).map(|(measure, win_rate)| (measure, win_rate.beyond(analysis.par.win_rate)));
    let real = edges.filter(|(_, edge)| edge.differs_from(0.0, standards.error_rate_of_a_test()));
    let real = real.filter(|_| !analysis.is_skewed_by_forfeits(standards.edge));
    real.max_by(|(_, a), (_, b)| a.mean().abs().total_cmp(&b.mean().abs()))
}

/// A distance between win rates, in percentage points that are rounded up to a tenth.
pub(crate) fn points_rounded_up(share: f64) -> String {
    percentage_points((share * 1000.0 - 1e-9).ceil().max(0.0) / 1000.0)
}
