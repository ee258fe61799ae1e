//! When to look at a comparison, and what its interval then says.

use serde::{Deserialize, Serialize};

use crate::Estimate;

/// The deals before the first look, and between the early ones.
const FIRST_LOOK: u64 = 4;
/// There are this many looks for each doubling of the deals, so a comparison runs on by 6% at most.
const LOOKS_IN_A_DOUBLING: u64 = 16;

/// How much evidence is enough.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct StoppingRule {
    /// The error rate.
    pub alpha: f64,
    /// A difference in points a game that is too small to matter.
    pub margin: f64,
}

/// What the first bot is, beside the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It scores more.
    Better,
    /// It scores less.
    Worse,
    /// Any difference is within the margin.
    Equal,
    /// The games ran out first.
    Undecided,
}

impl StoppingRule {
    pub(super) fn verdict(self, difference: Estimate) -> Verdict {
        if difference.low >= -self.margin && difference.high <= self.margin {
            Verdict::Equal
        } else if difference.low > 0.0 {
            Verdict::Better
        } else if difference.high < 0.0 {
            Verdict::Worse
        } else {
            Verdict::Undecided
        }
    }

    /// A lead that is real but looks too small to matter gets the time to prove `equal`. Once it is sure to be half the
    /// margin the wait ends, or a lead close to the margin would keep a comparison going for ever.
    pub(super) fn is_met(self, difference: Estimate) -> bool {
        let is_enough = |lead: f64, at_least: f64| lead >= self.margin || at_least >= self.margin / 2.0;
        match self.verdict(difference) {
            Verdict::Better => is_enough(difference.mean, difference.low),
            Verdict::Worse => is_enough(-difference.mean, -difference.high),
            Verdict::Equal => true,
            Verdict::Undecided => false,
        }
    }
}

/// The first look after `done` deals. Looks fall on whole rounds of the line-ups, when each has had its equal share.
pub(super) fn next_look(done: u64, line_ups: u64) -> u64 {
    let round = FIRST_LOOK.next_multiple_of(line_ups);
    let rounds = done / round;
    let step = 1 << (rounds / LOOKS_IN_A_DOUBLING).max(1).ilog2();
    (rounds + 1).next_multiple_of(step) * round
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_real_lead_that_looks_too_small_to_matter_waits_to_be_called_equal() {
        let rule = StoppingRule { alpha: 0.05, margin: 1.0 };
        for ([low, mean, high], verdict, is_met) in [
            ([-0.1, 0.6, 1.3], Verdict::Undecided, false),
            ([0.1, 0.6, 1.1], Verdict::Better, false),
            ([0.3, 0.6, 0.9], Verdict::Equal, true),
            ([0.6, 0.9, 1.2], Verdict::Better, true),
            ([0.1, 1.1, 2.1], Verdict::Better, true),
        ] {
            let lead = Estimate { mean, low, high };
            let lag = Estimate { mean: -mean, low: -high, high: -low };
            assert_eq!((rule.verdict(lead), rule.is_met(lead)), (verdict, is_met), "{lead:?}");
            let mirrored = if verdict == Verdict::Better { Verdict::Worse } else { verdict };
            assert_eq!((rule.verdict(lag), rule.is_met(lag)), (mirrored, is_met), "{lag:?}");
        }
    }

    #[test]
    fn looks_are_the_same_points_from_wherever_they_are_asked_for() {
        for line_ups in [1, 3, 10] {
            let mut look = next_look(0, line_ups);
            for done in 1..20_000 {
                if done == look {
                    look = next_look(done, line_ups);
                    assert!(look.is_multiple_of(line_ups) && look > done && look <= done + (done / 16).max(10));
                }
                assert_eq!(next_look(done, line_ups), look);
            }
        }
    }
}
