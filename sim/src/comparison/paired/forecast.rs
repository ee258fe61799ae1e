//! How many more games a comparison is likely to take.

use serde::Serialize;

use super::StoppingRule;
use crate::{Estimate, MAX_GAMES};

/// How many standard errors a confidence sequence reaches to each side, at an error rate of 5%.
const HALF_WIDTH: f64 = 3.4;
/// The quantiles of a normal distribution at 55%, 65% and so on.
const QUANTILES: [f64; 5] = [0.126, 0.385, 0.674, 1.036, 1.645];

/// The games that a verdict is likely to take beyond those played. It is a rough guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct MoreGames {
    /// The median of the forecast.
    pub likely: u64,
    /// As many as nearly any difference would take that the games so far leave plausible.
    pub at_most: u64,
}

impl StoppingRule {
    /// The forecast supposes that the interval narrows as the root of the games, around each plausible difference in
    /// turn.
    pub(super) fn more_games(self, difference: Estimate, games: u64) -> MoreGames {
        let half_width = (difference.high - difference.low) / 2.0;
        let error = half_width / (HALF_WIDTH * (libm::log(2.0 / self.alpha) / libm::log(40.0)).sqrt());
        let more = |truth: f64| {
            let lead = truth.abs();
            let enough = if lead >= self.margin { lead } else { (self.margin - lead).max(lead - self.margin / 2.0) };
            let ratio = half_width / enough;
            (games as f64 * (ratio * ratio - 1.0)).clamp(games as f64 / 16.0, MAX_GAMES as f64)
        };
        let truths = QUANTILES
            .iter()
            .flat_map(|distance| [-distance, *distance])
            .map(|distance| difference.mean + distance * error);
        let mut needs: Vec<f64> = truths.map(more).collect();
        needs.sort_by(f64::total_cmp);
        let likely = (needs[QUANTILES.len() - 1] * needs[QUANTILES.len()]).sqrt();
        MoreGames { likely: rounded(likely), at_most: rounded(needs[needs.len() - 1]) }
    }
}

/// Rounds up to two significant digits.
fn rounded(games: f64) -> u64 {
    let games = (games.ceil() as u64).max(1);
    games.next_multiple_of(10_u64.pow(games.ilog10().saturating_sub(1)))
}
