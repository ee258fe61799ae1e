//! Ratings with jackknife intervals. `docs/comparing.md` gives the reasoning.
//!
//! Finishing orders are taken to follow a Plackett-Luce model, in which each pair of bots follows Bradley-Terry.

use super::meetings::{GROUPS, Meetings};
use crate::Estimate;
use crate::stats::bradley_terry::{BradleyTerry, ELO, PairScore};
use crate::stats::student::t_quantile_975;

/// Two bots, the earlier first, and their meetings.
pub(super) type Pair<'a> = (usize, usize, &'a Meetings);

pub(super) struct Jackknife<'a> {
    pairs: &'a [Pair<'a>],
    whole: BradleyTerry,
    /// A fit without each group of deals that holds any meeting.
    replicates: Vec<BradleyTerry>,
    /// For each bot, the number of groups in which it met anyone.
    groups: Vec<usize>,
}

impl<'a> Jackknife<'a> {
    /// `pairs` lists every pair of at least two `bots`, whether they met or not.
    pub fn new(bots: usize, pairs: &'a [Pair<'a>]) -> Self {
        let whole = fit(pairs, vec![0.0; bots], None);
        let met_in = |group: usize| pairs.iter().filter(move |(_, _, meetings)| meetings.groups[group][1] > 0);
        let replicates = (0..GROUPS)
            .filter(|&group| met_in(group).next().is_some())
            .map(|group| fit(pairs, whole.strengths.clone(), Some(group)))
            .collect();
        let groups_of = |bot| (0..GROUPS).filter(|&group| met_in(group).any(|&(a, b, _)| a == bot || b == bot)).count();
        Self { pairs, whole, replicates, groups: (0..bots).map(groups_of).collect() }
    }

    /// A bot's rating less a rival's, or else less the average of all.
    pub fn lead(&self, bot: usize, rival: Option<usize>) -> Estimate {
        let bots = self.groups.len();
        let baseline = rival.map_or(0..bots, |rival| rival..rival + 1);
        let leads = self.replicates.iter().map(|fit| fit.lead(bot, baseline.clone()));
        let count = self.replicates.len().max(1) as f64;
        let centre = leads.clone().sum::<f64>() / count;
        let squares: f64 = leads.map(|lead| square(lead - centre)).sum();

        // The prior adds, for each bot, one deal that varies as widely as a deal can. So neither a small sample nor a
        // bot that always wins, which no group disagrees about, can claim certainty.
        let influence = self.whole.influence(bot, baseline.clone());
        let prior = |&(a, b, meetings): &Pair| {
            let chance = self.whole.chance(a, b);
            let in_a_deal = meetings.halves.n as f64 / meetings.halves.deals.max(1) as f64;
            (1.0 + square(in_a_deal) * chance * (1.0 - chance)) * square(influence[a] - influence[b])
        };
        let variance = squares * (count - 1.0) / count + self.pairs.iter().map(prior).sum::<f64>() / (bots - 1) as f64;

        let groups = self.groups[bot].min(self.groups[rival.unwrap_or(bot)]);
        let margin = ELO * t_quantile_975(groups.saturating_sub(1) as u64) * variance.sqrt();
        Estimate::around(ELO * self.whole.lead(bot, baseline), margin)
    }
}

fn square(value: f64) -> f64 {
    value * value
}

fn fit(pairs: &[Pair], start: Vec<f64>, left_out: Option<usize>) -> BradleyTerry {
    // The prior is one tie for each bot, shared among its rivals.
    let prior = 1.0 / (start.len() - 1) as f64;
    let score = |&(bot, rival, meetings): &Pair| {
        let [halves_left_out, met_left_out] = left_out.map_or([0, 0], |group| meetings.groups[group]);
        let halves = meetings.halves.x - i128::from(halves_left_out);
        let met = meetings.halves.n - i128::from(met_left_out);
        PairScore { bot, rival, won: (halves as f64 + prior) / 2.0, lost: ((2 * met - halves) as f64 + prior) / 2.0 }
    };
    BradleyTerry::fit(&pairs.iter().map(score).collect::<Vec<_>>(), start)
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
                *group = [group[0] + halves, group[1] + games];
                meetings.halves.add(halves as i64, games as i64);
            }
        }
        pairs
    }

    type Met = (usize, usize, Meetings);

    fn leads(bots: usize, tables: &[Met], asked: &[(usize, Option<usize>)]) -> Vec<Estimate> {
        let pairs: Vec<Pair> = tables.iter().map(|(a, b, meetings)| (*a, *b, meetings)).collect();
        let fit = Jackknife::new(bots, &pairs);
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
