//! With three or more strategies: who finished ahead of whom, and ratings.

mod meetings;
mod ratings;

use serde::Serialize;
use shell_sprint_bots::PreparedBot;

use self::meetings::{FEWEST_STRATEGIES, pair};
pub(super) use self::meetings::{Meetings, count_meetings};
use self::ratings::{Jackknife, Pair};
use crate::{Estimate, Moments, Scale};

/// How three or more strategies rank.
#[derive(Clone, Debug, Serialize)]
pub struct RatingTable {
    /// The ratings, the best first. A strategy that met no other is left out.
    pub ratings: Vec<Rating>,
    /// Each two strategies that met, both ways round, in the order of the ratings.
    pub head_to_head: Vec<HeadToHead>,
}

/// One strategy's strength.
#[derive(Clone, Debug, Serialize)]
pub struct Rating {
    /// The strategy's name.
    pub name: String,
    /// Its rating in Elo points. The ratings have an average of 0.
    pub rating: Estimate,
    /// Its rating less the next one's. The last has none.
    pub lead_over_next: Option<Estimate>,
    /// Whether all of that lead's interval is above 0.
    pub told_apart_from_next: Option<bool>,
}

/// How one strategy did beside another.
#[derive(Clone, Debug, Serialize)]
pub struct HeadToHead {
    /// The strategy's name.
    pub strategy: String,
    /// The other's name.
    pub rival: String,
    /// How often they met. A meeting is a seat of each in one game.
    pub meetings: u64,
    /// How often the strategy finished ahead of the rival. A tie counts as half.
    pub ahead: Estimate,
}

impl HeadToHead {
    /// `halves` counts 2 for each meeting in which the strategy finished ahead, and 1 for each tie.
    pub(crate) fn new(strategy: &str, rival: &str, halves: &Moments) -> Self {
        let ahead = halves.estimate(Scale { unit: 2.0, ..Scale::RATE });
        Self { strategy: strategy.into(), rival: rival.into(), meetings: halves.n as u64, ahead }
    }
}

/// Everything is worked out in the order of the names, so that the order of the arguments changes no digit.
pub(super) fn rating_table(bots: &[PreparedBot], name_ranks: &[usize], tally: &[Meetings]) -> Option<RatingTable> {
    if name_ranks.len() < FEWEST_STRATEGIES {
        return None;
    }
    let never = Meetings::default();
    let between = |a: usize, b: usize| tally.get(pair(a.min(b), a.max(b))).unwrap_or(&never);
    let met = |a: usize, b: usize| a != b && between(a, b).halves.deals > 0;
    let names = bots.iter().map(|prepared| &prepared.identity().name);
    let mut rated: Vec<(usize, &String)> = name_ranks.iter().copied().zip(names).collect();
    rated.retain(|&(bot, _)| (0..name_ranks.len()).any(|rival| met(bot, rival)));
    rated.sort_unstable();
    if rated.is_empty() {
        return Some(RatingTable { ratings: Vec::new(), head_to_head: Vec::new() });
    }

    let pairs = (0..rated.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let pairs: Vec<Pair> = pairs.map(|(a, b)| (a, b, between(rated[a].0, rated[b].0))).collect();
    let fit = Jackknife::new(rated.len(), &pairs);
    let mut ranking: Vec<(usize, Estimate)> = (0..rated.len()).map(|bot| (bot, fit.lead(bot, None))).collect();
    ranking.sort_by(|(_, a), (_, b)| b.mean.total_cmp(&a.mean));

    let ratings = ranking.iter().enumerate().map(|(place, &(bot, rating))| {
        let lead = ranking.get(place + 1).map(|&(next, _)| fit.lead(bot, Some(next)));
        let told_apart_from_next = lead.map(|lead| lead.low > 0.0);
        Rating { name: rated[bot].1.clone(), rating, lead_over_next: lead, told_apart_from_next }
    });
    let in_order = || ranking.iter().map(|&(bot, _)| rated[bot]);
    let head_to_head = in_order().flat_map(|(bot, name)| {
        in_order().filter(move |&(rival, _)| met(bot, rival)).map(move |(rival, rival_name)| {
            let pair = HeadToHead::new(name, rival_name, &between(bot, rival).halves);
            // The tally holds the score of the earlier bot.
            HeadToHead { ahead: if bot < rival { pair.ahead } else { (-pair.ahead).plus(1.0) }, ..pair }
        })
    });
    Some(RatingTable { ratings: ratings.collect(), head_to_head: head_to_head.collect() })
}
