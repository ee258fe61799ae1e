//! Counts who finished ahead of whom.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Plane, TURTLES};

use crate::{Moments, PlayedDeals, Schedule, merge_fields};

/// Two strategies need no ratings: their points say it all.
pub(super) const FEWEST_STRATEGIES: usize = 3;
/// Deals are dealt out to this many groups, and the ratings' intervals come from leaving out each in turn.
pub(super) const GROUPS: usize = 32;

/// What two bots did at the same table. A meeting is a seat of each in one game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::tournament) struct Meetings {
    /// The earlier bot's score: 2 for finishing ahead, and 1 for a tie.
    pub(super) halves: Moments,
    /// For each group of deals, that score and the number of meetings.
    pub(super) groups: [[u64; 2]; GROUPS],
}

merge_fields!(Meetings { halves, groups });

/// Where two bots stand in a list of all pairs. `earlier` must be less than `later`.
#[inline]
pub(super) fn pair(earlier: usize, later: usize) -> usize {
    later * (later - 1) / 2 + earlier
}

/// Adds a batch of deals to `pairs`. `name_ranks` gives each place in the roster its bot's place in the order of the
/// names.
#[inline(always)]
pub(in crate::tournament) fn count_meetings<const PLAYERS: usize>(
    pairs: &mut Vec<Meetings>,
    name_ranks: &[usize],
    schedule: &Schedule,
    played: &PlayedDeals,
    deals: &[u64],
) {
    if name_ranks.len() < FEWEST_STRATEGIES {
        return;
    }
    pairs.resize_with(pair(0, name_ranks.len()), Meetings::default);
    let pairs = pairs.as_mut_slice();
    let halves = halves_by_chair::<PLAYERS>(schedule, played);
    let games = schedule.games_per_deal() as u32;
    let line_ups = &schedule.line_ups;
    for (lane, (&deal, seating)) in deals.iter().zip(&played.seatings).enumerate() {
        // An odd step from one round of line-ups to the next takes each line-up through all the groups.
        let step = if line_ups.len().is_multiple_of(2) { deal / line_ups.len() as u64 } else { 0 };
        let group = (deal + step) as usize % GROUPS;
        let mut chairs = [0; TURTLES];
        (0..PLAYERS).for_each(|chair| chairs[usize::from(seating.entrants[chair])] = chair);
        let bots: [usize; PLAYERS] =
            std::array::from_fn(|entrant| name_ranks[usize::from(line_ups[seating.line_up][entrant])]);

        // A bot's entrants are neighbours. All their meetings with a rival's are one observation of the deal.
        let mut sums = [(0, 0); PLAYERS];
        for first in 0..PLAYERS - 1 {
            for second in first + 1..PLAYERS {
                sums[second].0 += u32::from(halves[chairs[first]][chairs[second]][lane]);
                sums[second].1 += games;
            }
            if bots[first] == bots[first + 1] {
                continue;
            }
            let (mut score, mut met) = (0, 0);
            for second in first + 1..PLAYERS {
                let (more, often) = std::mem::take(&mut sums[second]);
                score += more;
                met += often;
                if second + 1 == PLAYERS || bots[second] != bots[second + 1] {
                    let meetings = &mut pairs[pair(bots[first], bots[second])];
                    meetings.halves.add(score.into(), met.into());
                    meetings.groups[group][0] += u64::from(std::mem::take(&mut score));
                    meetings.groups[group][1] += u64::from(std::mem::take(&mut met));
                }
            }
        }
    }
}

/// Each chair's score against each other chair, over all the games of a deal. It takes all the lanes at once.
#[inline(always)]
fn halves_by_chair<const PLAYERS: usize>(
    schedule: &Schedule,
    played: &PlayedDeals,
) -> [[Plane<u16>; PLAYERS]; PLAYERS] {
    let mut halves = [[[0; BATCH]; PLAYERS]; PLAYERS];
    for rotation in 0..PLAYERS {
        for leg in 0..schedule.series {
            let standings = &played.outcomes[schedule.place_in_deal(0, rotation, leg)].standings;
            let chair = |seat: usize| (seat + rotation + leg) % PLAYERS;
            for (seat, ours) in standings[..PLAYERS].iter().enumerate() {
                for (rival, theirs) in standings[..PLAYERS].iter().enumerate().filter(|&(rival, _)| rival != seat) {
                    for ((sum, ours), theirs) in halves[chair(seat)][chair(rival)].iter_mut().zip(ours).zip(theirs) {
                        // Standings are numbered from the best, with a forfeit last.
                        let ours = ours.index() as u8;
                        let theirs = theirs.index() as u8;
                        *sum = u16::wrapping_add(*sum, u16::from(ours < theirs) + u16::from(ours <= theirs));
                    }
                }
            }
        }
    }
    halves
}
