//! The Bradley-Terry model, from which `run` and `league` both take their ratings.
//!
//! Each bot has a *strength*, and the difference of two strengths is the log-odds that one finishes ahead of the other.

use std::ops::Range;

use super::linear::LinearSystem;

/// Elo points for each unit of log-odds.
pub(crate) const ELO: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_STEPS: usize = 200;
/// Newton's method overshoots far from the answer, so a step is cut down to this.
const LONGEST_STEP: f64 = 1.0;
const TOLERANCE: f64 = 1e-10;

/// How often each of two bots finished ahead of the other. A tie counts as half for both.
pub(crate) struct PairScore {
    pub bot: usize,
    pub rival: usize,
    pub won: f64,
    pub lost: f64,
}

/// The strengths with the greatest likelihood.
pub(crate) struct BradleyTerry {
    pub strengths: Vec<f64>,
    /// The Fisher information at those strengths, of all bots but the last.
    information: LinearSystem,
}

impl BradleyTerry {
    /// Improves `strengths` by Newton's method. Only their differences matter, so the last one is held where it is.
    ///
    /// `pairs` must include the ties of a prior that links all the bots, or some strength may have no finite value.
    pub fn fit(pairs: &[PairScore], mut strengths: Vec<f64>) -> Self {
        let (bots, mut steps) = (strengths.len(), 0);
        loop {
            let mut gradient = vec![0.0; bots];
            let mut matrix = vec![vec![0.0; bots]; bots];
            for &PairScore { bot, rival, won, lost } in pairs {
                let ahead = logistic(strengths[bot] - strengths[rival]);
                let behind = logistic(strengths[rival] - strengths[bot]);
                let weight = (won + lost) * ahead * behind;
                let residual = won * behind - lost * ahead;
                for (one, other, residual) in [(bot, rival, residual), (rival, bot, -residual)] {
                    gradient[one] += residual;
                    matrix[one][one] += weight;
                    matrix[one][other] -= weight;
                }
            }
            matrix.pop();
            let information = LinearSystem::new(matrix);
            let step = &mut gradient[..bots - 1];
            information.solve(step);
            steps += 1;
            let length = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
            if length < TOLERANCE || steps == MAX_STEPS {
                return Self { strengths, information };
            }
            let scale = (LONGEST_STEP / length).min(1.0);
            strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += scale * *part);
        }
    }

    /// The chance that `bot` finishes ahead of `rival`.
    pub fn chance(&self, bot: usize, rival: usize) -> f64 {
        logistic(self.strengths[bot] - self.strengths[rival])
    }

    /// A bot's strength less the mean strength of the bots in `baseline`.
    pub fn lead(&self, bot: usize, baseline: Range<usize>) -> f64 {
        self.strengths[bot] - self.strengths[baseline.clone()].iter().sum::<f64>() / baseline.len() as f64
    }

    /// For each bot, how far that [lead](Self::lead) moves if the bot wins once more than expected.
    pub fn influence(&self, bot: usize, baseline: Range<usize>) -> Vec<f64> {
        let last = self.strengths.len() - 1;
        let mut contrast = vec![0.0; last + 1];
        contrast[baseline.clone()].fill(-1.0 / baseline.len() as f64);
        contrast[bot] += 1.0;
        self.information.solve(&mut contrast[..last]);
        contrast[last] = 0.0;
        contrast
    }
}

fn logistic(log_odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-log_odds))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn odds_multiply_along_a_chain_of_bots_and_their_variances_add() {
        let pairs = [
            PairScore { bot: 0, rival: 1, won: 30.0, lost: 10.0 },
            PairScore { bot: 2, rival: 1, won: 5.0, lost: 20.0 },
        ];
        let fit = BradleyTerry::fit(&pairs, vec![0.0; 3]);
        assert!((fit.chance(0, 2) - 12.0 / 13.0).abs() < 1e-9);
        assert!((fit.lead(0, 1..2) - libm::log(3.0)).abs() < 1e-9);
        let variance = 1.0 / 30.0 + 1.0 / 10.0 + 1.0 / 5.0 + 1.0 / 20.0;
        assert!((fit.influence(0, 2..3)[0] - variance).abs() < 1e-9);
    }
}
