//! What the ratings of `run` and of `league` have in common. A *strength* is a rating in log-odds.

/// Elo points for each unit of log-odds.
pub(crate) const ELO: f64 = 400.0 / std::f64::consts::LN_10;
const MAX_STEPS: usize = 200;
/// Newton's method overshoots far from the answer, so a step is cut down to this.
const LONGEST_STEP: f64 = 1.0;
const CLOSE_ENOUGH: f64 = 1e-10;

/// The chance of finishing ahead of a bot that is this much weaker.
pub(crate) fn logistic(lead: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-lead))
}

/// Takes the step of this number, from 1, of Newton's method. False if it is time to stop instead.
pub(crate) fn newton_step(strengths: &mut [f64], step: &[f64], number: usize) -> bool {
    let length = step.iter().fold(0.0, |longest: f64, part| longest.max(part.abs()));
    if length < CLOSE_ENOUGH || number == MAX_STEPS {
        return false;
    }
    let scale = (LONGEST_STEP / length).min(1.0);
    strengths.iter_mut().zip(step).for_each(|(strength, part)| *strength += scale * part);
    true
}
