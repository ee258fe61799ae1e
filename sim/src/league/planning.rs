//! Who plays in the next round. The ratings decide how much each entrant plays, and chance alone whom it meets, so that
//! every rating is against the league as a whole.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use shell_sprint_engine::Stream;

use super::ledger::Ledger;
use super::ratings::Ratings;

/// A round is played in groups of this many, one after another, so that few processes need be alive at once.
pub(super) const GROUP: usize = 16;
/// An update has a round for each so many games of an entrant, but keeps within [`ROUNDS`].
const GAMES_IN_A_ROUND: u64 = 16;
const ROUNDS: RangeInclusive<u64> = 3..=10;
/// The games that an entrant is aimed at, as a share of the average.
const SHARES: RangeInclusive<f64> = 0.6..=2.0;
/// This is added to the entrants that each is expected to be misordered with, since no rank is ever certain.
const LEAST_MISORDERED: f64 = 0.1;

/// The games that a league still owes.
pub(super) struct GamesOwed {
    /// The entrants that have yet to get their share. Every new game has one of them.
    pub unsettled: Vec<usize>,
    settled: Vec<usize>,
    /// The seats that each entrant has had towards its share.
    seats: Vec<u64>,
    games_each: u64,
}

impl GamesOwed {
    pub fn new(ledger: &Ledger, playing: &[usize], games_each: u64) -> Self {
        let mut seats = ledger.seats();
        seats.iter_mut().zip(&ledger.entrants).for_each(|(seats, it)| *seats = seats.saturating_sub(it.seats_before));
        let is_settled =
            |&entrant: &usize| ledger.entrants[entrant].settled_at >= games_each && 2 * seats[entrant] >= games_each;
        let (settled, unsettled) = playing.iter().copied().partition(is_settled);
        Self { unsettled, settled, seats, games_each }
    }

    fn short_of_half(&self, entrant: usize) -> u64 {
        self.games_each.div_ceil(2).saturating_sub(self.seats[entrant])
    }

    fn short_of_average(&self) -> u64 {
        let had: u64 = self.unsettled.iter().map(|&entrant| self.seats[entrant]).sum();
        (self.unsettled.len() as u64 * self.games_each).saturating_sub(had)
    }

    /// The seats that the unsettled entrants must still have.
    pub fn seats_owed(&self) -> u64 {
        self.short_of_average().max(self.unsettled.iter().map(|&entrant| self.short_of_half(entrant)).sum())
    }

    /// The next round's tables, each with the entrant in each chair. There are none once nothing is owed.
    pub fn plan(&self, ledger: &Ledger, stream: &mut Stream) -> Vec<Vec<usize>> {
        let players = ledger.format.players;
        let rounds = (self.games_each / GAMES_IN_A_ROUND).clamp(*ROUNDS.start(), *ROUNDS.end());
        let seats = self.seats_owed().min((self.unsettled.len() as u64 * self.games_each).div_ceil(rounds));
        if seats == 0 || self.unsettled.len() + self.settled.len() < 2 {
            return Vec::new();
        }
        let seats_wanted = self.seats_wanted(ledger);
        let scale = seats as f64 / ledger.format.games() as f64 / seats_wanted.iter().sum::<f64>();
        let mut members: Vec<Member> = self
            .unsettled
            .iter()
            .zip(seats_wanted)
            .map(|(&entrant, wanted)| Member { entrant, due: Some(wanted * scale) })
            .collect();
        shuffle(&mut members, stream);

        let mut tables = Vec::new();
        let mut due = 0.0;
        // Each group leaves room for settled entrants, or many newcomers would meet only each other.
        let room = (GROUP * self.settled.len()).div_ceil(self.settled.len() + members.len()).min(GROUP / 2);
        let groups = members.len().div_ceil(GROUP - room);
        for group in 0..groups {
            let mut group = members[group * members.len() / groups..(group + 1) * members.len() / groups].to_vec();
            // What one group plays too much, the next plays less.
            due += group.iter().filter_map(|member| member.due).sum::<f64>();
            let mut fillers = self.settled.clone();
            shuffle(&mut fillers, stream);
            group.extend(fillers.into_iter().take(GROUP - group.len()).map(|entrant| Member { entrant, due: None }));
            while due > 1e-6 {
                let table = seat(&mut group, players, stream);
                due -= table.iter().filter(|&&member| group[member].due.is_some()).count() as f64;
                tables.push(table.into_iter().map(|member| group[member].entrant).collect());
            }
        }
        tables
    }

    /// How many more seats each unsettled entrant should have.
    fn seats_wanted(&self, ledger: &Ledger) -> Vec<f64> {
        if self.short_of_average() == 0 {
            return self.unsettled.iter().map(|&entrant| self.short_of_half(entrant) as f64).collect();
        }
        let ratings = Ratings::fit(ledger, &[&self.unsettled[..], &self.settled].concat(), None);
        let weights: Vec<f64> =
            (0..self.unsettled.len()).map(|place| (ratings.misordered(place) + LEAST_MISORDERED).sqrt()).collect();
        let mean = weights.iter().sum::<f64>() / weights.len() as f64;
        let wanted = |(&entrant, weight): (&usize, &f64)| {
            let aim = self.games_each as f64 * (weight / mean).clamp(*SHARES.start(), *SHARES.end());
            (aim - self.seats[entrant] as f64).max(f64::EPSILON)
        };
        self.unsettled.iter().zip(&weights).map(wanted).collect()
    }
}

/// The entrants that are cut off from the largest set of folders that have met each other, as when two classes are put
/// together. Having met one yardstick does not make two folders acquainted.
pub(super) fn cut_off_entrants(ledger: &Ledger, folders: &[usize], yardsticks: &[usize]) -> Vec<usize> {
    let mut met = vec![BTreeSet::new(); ledger.entrants.len()];
    for sitting in ledger.counted() {
        sitting.chairs().for_each(|(_, entrant)| met[entrant].extend(sitting.chairs().map(|(_, rival)| rival)));
    }
    let mut unvisited: BTreeSet<usize> = folders.iter().copied().collect();
    let mut largest = Vec::new();
    while let Some(first) = unvisited.pop_first() {
        let (mut connected, mut visited) = (vec![first], 0);
        while let Some(&entrant) = connected.get(visited) {
            connected.extend(met[entrant].iter().filter(|rival| unvisited.remove(rival)));
            visited += 1;
        }
        largest = std::cmp::max_by_key(connected, largest, Vec::len);
    }
    let is_cut_off =
        |entrant: &usize| !largest.is_empty() && largest.iter().all(|it| it != entrant && !met[*entrant].contains(it));
    folders.iter().chain(yardsticks).copied().filter(is_cut_off).collect()
}

#[derive(Clone, Copy)]
struct Member {
    entrant: usize,
    /// The sittings that it is still to have in this round. One that only fills chairs has none.
    due: Option<f64>,
}

/// Picks one table's members, by their places in the group. A member has a second chair only if all have one.
fn seat(group: &mut [Member], players: usize, stream: &mut Stream) -> Vec<usize> {
    let owed = || group.iter().filter_map(|member| Some(member.due?.max(0.0)));
    let usual = owed().sum::<f64>() / owed().count() as f64;
    let mut table: Vec<usize> = Vec::new();
    while table.len() < players {
        let seated = &table[table.len() / group.len() * group.len()..];
        let weight = |(place, member): (usize, &Member)| match member.due {
            _ if seated.contains(&place) => 0.0,
            None if table.is_empty() => 0.0,
            due => due.unwrap_or(usual).max(1e-6),
        };
        let weights: Vec<f64> = group.iter().enumerate().map(weight).collect();
        table.push(pick_by_weight(&weights, stream));
    }
    table.iter().for_each(|&member| group[member].due.iter_mut().for_each(|due| *due -= 1.0));
    shuffle(&mut table, stream);
    table
}

/// A place, each as likely as its weight makes it.
fn pick_by_weight(weights: &[f64], stream: &mut Stream) -> usize {
    let mut left = f64::from(stream.fraction()) * weights.iter().sum::<f64>();
    let reached = weights.iter().position(|weight| {
        left -= weight;
        left < 0.0
    });
    reached.expect("a fraction is less than 1, and some weight is above 0")
}

fn shuffle<T>(items: &mut [T], stream: &mut Stream) {
    (1..items.len()).rev().for_each(|last| items.swap(last, stream.below(last + 1)));
}
