//! Plackett-Luce strengths, fitted through all their pairwise marginals. `docs/comparing.md` gives the reasoning.

use super::meetings::{GROUPS, Meetings};
use crate::Estimate;
use crate::stats::linear::LinearSystem;
use crate::stats::strengths::{ELO, logistic, newton_step};
use crate::stats::student::t_quantile_975;

/// Two bots, the earlier first, and what they did.
pub(super) type Pair<'a> = (usize, usize, &'a Meetings);

pub(super) struct Fit<'a> {
    pairs: &'a [Pair<'a>],
    /// In log-odds, with a mean of 0.
    strengths: Vec<f64>,
    /// The strengths without each group that holds any meeting.
    replicates: Vec<Vec<f64>>,
    /// By bot: the groups in which it met anyone.
    groups: Vec<usize>,
    curvature: Curvature,
}

impl<'a> Fit<'a> {
    /// `pairs` lists every pair of at least two `bots`, whether they met or not.
    pub fn new(bots: usize, pairs: &'a [Pair<'a>]) -> Self {
        let (strengths, curvature) = maximise(pairs, vec![0.0; bots], None);
        let met_in = |group: usize| pairs.iter().filter(move |(_, _, meetings)| meetings.groups[group].1 > 0);
        let replicates = (0..GROUPS)
            .filter(|&group| met_in(group).next().is_some())
            .map(|group| maximise(pairs, strengths.clone(), Some(group)).0)
            .collect();
        let groups_of = |bot| (0..GROUPS).filter(|&group| met_in(group).any(|&(a, b, _)| a == bot || b == bot)).count();
        Self { pairs, strengths, replicates, groups: (0..bots).map(groups_of).collect(), curvature }
    }

    /// A bot's rating less a rival's, or else less the average of all.
    pub fn lead(&self, bot: usize, rival: Option<usize>) -> Estimate {
        let bots = self.strengths.len();
        let of = |strengths: &[f64]| strengths[bot] - rival.map_or(0.0, |rival| strengths[rival]);
        let count = self.replicates.len().max(1) as f64;
        let centre = self.replicates.iter().map(|strengths| of(strengths)).sum::<f64>() / count;
        let scatter: f64 = self.replicates.iter().map(|strengths| square(of(strengths) - centre)).sum();

        // Each bot has one imagined deal that varies as widely as a deal can. So neither a small sample nor a bot that
        // always wins, which no group disagrees about, can claim certainty.
        let weight = |other| f64::from(u8::from(other == bot)) - f64::from(u8::from(Some(other) == rival));
        let pull = self.curvature.solve((0..bots).map(weight).collect());
        let imagined = |&(a, b, meetings): &Pair| {
            let chance = logistic(self.strengths[a] - self.strengths[b]);
            let in_a_deal = meetings.halves.n as f64 / meetings.halves.deals.max(1) as f64;
            (1.0 + square(in_a_deal) * chance * (1.0 - chance)) * square(pull[a] - pull[b])
        };
        let variance =
            scatter * (count - 1.0) / count + self.pairs.iter().map(imagined).sum::<f64>() / (bots - 1) as f64;

        let groups = self.groups[bot].min(self.groups[rival.unwrap_or(bot)]);
        let mean = ELO * of(&self.strengths);
        let margin = ELO * t_quantile_975(groups.saturating_sub(1) as u64) * variance.sqrt();
        Estimate { mean, low: mean - margin, high: mean + margin }
    }
}

fn square(value: f64) -> f64 {
    value * value
}

/// The likeliest strengths by Newton's method, and the curvature there.
fn maximise(pairs: &[Pair], mut strengths: Vec<f64>, left_out: Option<usize>) -> (Vec<f64>, Curvature) {
    let bots = strengths.len();
    // One imagined tie for each bot, shared among its rivals, keeps every strength finite.
    let prior = 1.0 / (bots - 1) as f64;
    let mut steps = 0;
    loop {
        let mut slope = vec![0.0; bots];
        let mut matrix = vec![vec![0.0; bots]; bots];
        for &(a, b, meetings) in pairs {
            let (less_halves, less_met) = left_out.map_or((0, 0), |group| meetings.groups[group]);
            let halves = meetings.halves.x - i128::from(less_halves);
            let met = meetings.halves.n - i128::from(less_met);
            let won = (halves as f64 + prior) / 2.0;
            let lost = ((2 * met - halves) as f64 + prior) / 2.0;
            let ahead = logistic(strengths[a] - strengths[b]);
            let behind = logistic(strengths[b] - strengths[a]);
            let surprise = won * behind - lost * ahead;
            let weight = (won + lost) * ahead * behind;
            slope[a] += surprise;
            slope[b] -= surprise;
            for (row, column, sign) in [(a, a, 1.0), (b, b, 1.0), (a, b, -1.0), (b, a, -1.0)] {
                matrix[row][column] += sign * weight;
            }
        }
        let curvature = Curvature::new(matrix);
        let step = curvature.solve(slope);
        steps += 1;
        if !newton_step(&mut strengths, &step, steps) {
            return (strengths, curvature);
        }
    }
}

/// The likelihood's second derivatives. Only differences matter, so the last bot is held still.
struct Curvature(LinearSystem);

impl Curvature {
    fn new(mut matrix: Vec<Vec<f64>>) -> Self {
        matrix.pop();
        Self(LinearSystem::new(matrix))
    }

    /// The change of strengths that would take up this slope. Both are taken about their means.
    fn solve(&self, mut values: Vec<f64>) -> Vec<f64> {
        let centre = |values: &mut [f64]| {
            let mean = values.iter().sum::<f64>() / values.len() as f64;
            values.iter_mut().for_each(|value| *value -= mean);
        };
        let free = values.len() - 1;
        centre(&mut values);
        self.0.solve(&mut values[..free]);
        values[free] = 0.0;
        centre(&mut values);
        values
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};
    use rand_pcg::Pcg64;

    use super::*;

    /// `score` gives the halves of the earlier bot in one deal of `games` games, all at one table.
    fn meetings(bots: usize, deals: usize, games: u64, mut score: impl FnMut(usize, usize, usize) -> u64) -> Vec<Met> {
        let pairs = (0..bots).flat_map(|b| (0..b).map(move |a| (a, b, Meetings::default())));
        let mut pairs: Vec<Met> = pairs.collect();
        for deal in 0..deals {
            for (a, b, meetings) in &mut pairs {
                let halves = score(deal, *a, *b);
                let group = &mut meetings.groups[deal % GROUPS];
                *group = (group.0 + halves, group.1 + games);
                meetings.halves.add(halves as i64, games as i64);
            }
        }
        pairs
    }

    type Met = (usize, usize, Meetings);

    fn leads(bots: usize, tables: &[Met], asked: &[(usize, Option<usize>)]) -> Vec<Estimate> {
        let pairs: Vec<Pair> = tables.iter().map(|(a, b, meetings)| (*a, *b, meetings)).collect();
        let fit = Fit::new(bots, &pairs);
        asked.iter().map(|&(bot, rival)| fit.lead(bot, rival)).collect()
    }

    #[test]
    fn intervals_hold_the_true_strengths_though_a_deal_repeats_one_game() {
        let truth = [-0.9, -0.1, 0.2, 0.8];
        let mut rng = Pcg64::seed_from_u64(1);
        let mut held = [0; 2];
        for _ in 0..400 {
            // Strengths with Gumbel noise finish in a Plackett-Luce order.
            let races: Vec<_> =
                (0..200).map(|_| truth.map(|strength| strength - libm::log(-libm::log(rng.random())))).collect();
            let tables = meetings(4, races.len(), 4, |deal, a, b| 8 * u64::from(races[deal][a] > races[deal][b]));
            let found = leads(4, &tables, &[(0, None), (2, Some(1))]);
            held[0] += u32::from(found[0].contains(-0.9 * ELO));
            held[1] += u32::from(found[1].contains(0.3 * ELO));
        }
        assert!(held.iter().all(|held| (368..=392).contains(held)), "{held:?} of 400");
    }

    #[test]
    fn a_bot_that_wins_everything_has_a_finite_and_doubtful_rating() {
        for (deals, games) in [(1, 3), (1000, 3), (1000, 1_000_000_000_000)] {
            let tables = meetings(3, deals, games, |_, a, _| if a == 0 { 2 * games } else { games });
            let lead = leads(3, &tables, &[(0, Some(1))])[0];
            assert!(lead.high.is_finite() && lead.mean > 300.0 && lead.margin() > 300.0, "{lead:?}");
            assert!(games > 3 || (lead.low > 0.0) == (deals > 1), "{lead:?}");
        }
    }
}
