//! Counts a tournament's games, deal by deal. It is vectorised, so as to keep up with the vector engine.

use std::array::from_fn;

use shell_sprint_engine::{BATCH, Outcomes, Standing, TURTLES};

use super::scores::{EvenScoreSums, POINTS, ScoreRow, ScoreSums};
use super::tally::{COLOURS, MAX_STRATA, STRATEGIES, TournamentTally, strategy_place};
use crate::playing::played::series_standing;
use crate::{Moments, PlayedDeals, Roster, Schedule, Seating, Tally};

/// Deals are entered this many at a time.
const DEALS_AT_ONCE: usize = 16;

/// One deal's rows.
#[derive(Clone, Copy, Default)]
struct DealRows {
    seats: [ScoreRow; TURTLES],
    colours: [ScoreRow; TURTLES],
    chairs: [ScoreRow; TURTLES],
}

/// One thread's tally of a few hundred deals, in numbers that are narrow enough to be quick.
pub struct ScoreCounter {
    /// The row of each standing.
    rows: [ScoreRow; Standing::COUNT],
    games: Vec<ScoreSums<u64>>,
    /// The scores of each seat with each colour, in deals of one leg. There a colour's row is its owner's, so one sum
    /// serves both.
    owners: [[EvenScoreSums; TURTLES]; TURTLES],
    players: usize,
    series: Vec<ScoreSums<u64>>,
}

impl ScoreCounter {
    pub(super) fn new(roster: &Roster, schedule: &Schedule, has_series: bool) -> Self {
        let rules = roster.rules();
        let line_ups = schedule.line_ups.len();
        let places = STRATEGIES + if line_ups <= MAX_STRATA { line_ups * TURTLES } else { roster.bots.len() };
        Self {
            rows: Standing::all().map(|standing| ScoreRow::of(standing, standing.sixtieths(rules))),
            games: vec![ScoreSums::default(); places],
            owners: Default::default(),
            players: schedule.players(),
            series: vec![ScoreSums::default(); if has_series { places } else { 0 }],
        }
    }

    /// Counts the first `deals` lanes. Their lengths go straight to the tally, and their scores wait here.
    #[inline(always)]
    pub(super) fn count<const PLAYERS: usize>(
        &mut self,
        schedule: &Schedule,
        played: &PlayedDeals,
        deals: usize,
        tally: &mut TournamentTally,
    ) {
        count_lengths(played, deals, tally);
        if self.series.is_empty() && schedule.series == 1 {
            return self.count_single_legs::<PLAYERS>(schedule, played, deals);
        }
        let mut games = [DealRows::default(); DEALS_AT_ONCE];
        let mut series = [DealRows::default(); DEALS_AT_ONCE];
        for first in (0..deals).step_by(DEALS_AT_ONCE) {
            let count = DEALS_AT_ONCE.min(deals - first);
            for (lane, (games, series)) in (first..).zip(games[..count].iter_mut().zip(&mut series)) {
                self.fill::<PLAYERS>(games, played, lane % BATCH);
                if !self.series.is_empty() {
                    *series = self.series_rows::<PLAYERS>(played, lane % BATCH);
                }
            }
            enter::<PLAYERS>(&games[..count], &played.seatings[first..], schedule, &mut self.games);
            if !self.series.is_empty() {
                enter::<PLAYERS>(&series[..count], &played.seatings[first..], schedule, &mut self.series);
            }
        }
    }

    #[inline(always)]
    fn count_single_legs<const PLAYERS: usize>(&mut self, schedule: &Schedule, played: &PlayedDeals, deals: usize) {
        let rotations = &played.outcomes[..PLAYERS];
        let roles = &played.roles[0];
        for (lane, seating) in played.seatings[..deals].iter().enumerate() {
            let (seats, chairs) = self.rows_of::<PLAYERS>(|rotation| &rotations[rotation], lane);
            for seat in 0..PLAYERS {
                self.owners[seat][roles[seat][lane].index()].add(&seats[seat]);
            }
            enter_strategies::<PLAYERS>(&chairs, seating, schedule, &mut self.games);
        }
    }

    /// Sums one leg over its rotations: for each seat, and for each chair as if it were the first leg.
    #[inline(always)]
    fn rows_of<'a, const PLAYERS: usize>(
        &self,
        outcomes: impl Fn(usize) -> &'a Outcomes,
        lane: usize,
    ) -> ([ScoreRow; PLAYERS], [ScoreRow; PLAYERS]) {
        let mut seats = [ScoreRow::default(); PLAYERS];
        let mut chairs = [ScoreRow::default(); PLAYERS];
        for rotation in 0..PLAYERS {
            for seat in 0..PLAYERS {
                let row = &self.rows[outcomes(rotation).standings[seat][lane].index()];
                seats[seat].add(row);
                chairs[(seat + rotation) % PLAYERS].add(row);
            }
        }
        (seats, chairs)
    }

    #[inline(always)]
    fn fill<const PLAYERS: usize>(&self, rows: &mut DealRows, played: &PlayedDeals, lane: usize) {
        let legs = played.roles.len();
        *rows = DealRows::default();
        for (leg, roles) in played.roles.iter().enumerate() {
            let (seats, chairs) = self.rows_of::<PLAYERS>(|rotation| &played.outcomes[rotation * legs + leg], lane);
            for seat in 0..PLAYERS {
                rows.seats[seat].add(&seats[seat]);
                rows.colours[roles[seat][lane].index()].add(&seats[seat]);
                rows.chairs[(seat + leg) % PLAYERS].add(&chairs[seat]);
            }
        }
    }

    /// A series is put down to the seat and the colour of its first game.
    #[inline(always)]
    fn series_rows<const PLAYERS: usize>(&self, played: &PlayedDeals, lane: usize) -> DealRows {
        let mut rows = DealRows::default();
        for (rotation, games) in played.outcomes.chunks(played.roles.len()).enumerate() {
            let mut totals = [0; PLAYERS];
            for (leg, game) in games.iter().enumerate() {
                for seat in 0..PLAYERS {
                    totals[(seat + leg) % PLAYERS] += self.rows[game.standings[seat][lane].index()].0[POINTS];
                }
            }
            for (seat, &total) in totals.iter().enumerate() {
                let places = &self.rows[series_standing(&totals, total).index()];
                let row = ScoreRow(from_fn(|entry| if entry == POINTS { total } else { places.0[entry] }));
                rows.seats[seat].add(&row);
                rows.colours[played.roles[0][seat][lane].index()].add(&row);
                rows.chairs[(seat + rotation) % PLAYERS].add(&row);
            }
        }
        rows
    }

    pub(super) fn empty_into(&mut self, tally: &mut TournamentTally) {
        for (seat, by_colour) in std::mem::take(&mut self.owners)[..self.players].iter().enumerate() {
            for (colour, scores) in by_colour.iter().enumerate() {
                scores.add_to(&mut self.games[seat], self.players);
                scores.add_to(&mut self.games[COLOURS + colour], self.players);
            }
        }
        for (narrow, wide) in [(&mut self.games, &mut tally.games), (&mut self.series, &mut tally.series)] {
            wide.resize(narrow.len(), ScoreSums::default());
            wide.iter_mut().zip(narrow).for_each(|(wide, narrow)| wide.merge(&std::mem::take(narrow).widened()));
        }
    }
}

#[inline(always)]
fn count_lengths(played: &PlayedDeals, deals: usize, tally: &mut TournamentTally) {
    let mut totals = [0_u32; BATCH];
    for outcomes in &played.outcomes {
        let lengths = &outcomes.turns[..deals];
        let longest = usize::from(lengths.iter().fold(0, |longest, &length| length.max(longest)));
        tally.lengths.resize(tally.lengths.len().max(longest + 1), 0);
        let counts = tally.lengths.as_mut_slice();
        lengths.iter().for_each(|&length| counts[usize::from(length)] += 1);
        totals.iter_mut().zip(lengths).for_each(|(total, &length)| *total += u32::from(length));
        tally.stalled += u64::from(outcomes.stalled[..deals].iter().map(|&stalled| u8::from(stalled)).sum::<u8>());
    }
    let totals = totals.map(u64::from);
    let [x, xx] = [totals.iter().sum::<u64>(), totals.iter().map(|total| total * total).sum()].map(i128::from);
    let games = played.outcomes.len() as i128;
    let n = deals as i128 * games;
    tally.turns.merge(&Moments { deals: deals as u64, x, xx, n, xn: x * games, nn: n * games });
}

#[inline(always)]
fn enter<const PLAYERS: usize>(
    deals: &[DealRows],
    seatings: &[Seating],
    schedule: &Schedule,
    scores: &mut [ScoreSums<u64>],
) {
    for place in (0..PLAYERS).chain(COLOURS..STRATEGIES) {
        // A copy, which stays in registers.
        let mut sums = scores[place];
        for rows in deals {
            let row = if place < COLOURS { &rows.seats[place] } else { &rows.colours[place - COLOURS] };
            // Else the compiler vectorises across the deals, which is three times slower than along a row.
            sums.add(std::hint::black_box(row));
        }
        scores[place] = sums;
    }
    for (rows, seating) in deals.iter().zip(seatings) {
        enter_strategies::<PLAYERS>(&rows.chairs, seating, schedule, scores);
    }
}

#[inline(always)]
fn enter_strategies<const PLAYERS: usize>(
    chairs: &[ScoreRow],
    seating: &Seating,
    schedule: &Schedule,
    scores: &mut [ScoreSums<u64>],
) {
    let mut entrants = [ScoreRow::default(); TURTLES];
    for (&entrant, row) in seating.entrants.iter().zip(&chairs[..PLAYERS]) {
        entrants[usize::from(entrant)] = *row;
    }
    // A bot with several seats is one observation of the deal, so their rows are added up before they are squared.
    let bots = &schedule.line_ups[seating.line_up];
    let mut row = ScoreRow::default();
    for entrant in (0..PLAYERS).rev() {
        row.add(&entrants[entrant]);
        if entrant == 0 || bots[entrant - 1] != bots[entrant] {
            scores[strategy_place(schedule, seating.line_up, entrant)].add(&std::mem::take(&mut row));
        }
    }
}
