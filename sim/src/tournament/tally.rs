//! Counting a tournament's games, deal by deal.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Outcomes, Simd, Standing, TURTLES};

use super::inference::Readings;
use super::league::Meetings;
use super::opponents::OpponentReadings;
use super::scores::{EvenScores, POINTS, Row, Scores};
use crate::{Moments, PlayedDeals, Roster, Schedule, Seating, Tally};

/// With up to this many line-ups, a strategy's scores are kept apart for each.
const MAX_STRATA: usize = 256;

/// Where things stand in a list of scores: seats first, then colours, then strategies.
pub(super) const COLOURS: usize = TURTLES;
const STRATEGIES: usize = 2 * TURTLES;

/// Where the scores of `entrant`'s bot in a line-up stand. `entrant` must be the first with that bot.
#[inline]
fn strategy_place(schedule: &Schedule, line_up: usize, entrant: usize) -> usize {
    let line_ups = schedule.line_ups();
    STRATEGIES
        + if line_ups.len() <= MAX_STRATA { line_up * TURTLES + entrant } else { line_ups[line_up][entrant].into() }
}

/// All the places where a bot's scores stand.
pub(super) fn strategy_places(schedule: &Schedule, bot: usize) -> Vec<usize> {
    if schedule.line_ups().len() > MAX_STRATA {
        return vec![STRATEGIES + bot];
    }
    let entrant =
        |line_up: &[u8; TURTLES]| line_up[..schedule.players()].iter().position(|&other| usize::from(other) == bot);
    let line_ups = schedule.line_ups().iter().enumerate();
    line_ups.filter_map(|(place, line_up)| Some(strategy_place(schedule, place, entrant(line_up)?))).collect()
}

/// All that a tournament counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TournamentTally {
    pub(super) games: Vec<Scores<u128>>,
    pub(super) series: Vec<Scores<u128>>,
    pub(super) turns: Moments,
    pub(super) stalled: u64,
    /// The number of games of each length.
    pub(super) lengths: Vec<u64>,
    /// By bot.
    pub(super) readings: Vec<Readings>,
    #[serde(default)]
    pub(super) opponent_readings: Vec<OpponentReadings>,
    /// By pair of bots. Empty unless there is a league.
    pub(super) meetings: Vec<Meetings>,
}

impl Tally for TournamentTally {
    fn merge(&mut self, other: &Self) {
        self.games.merge(&other.games);
        self.series.merge(&other.series);
        self.turns.merge(&other.turns);
        self.stalled += other.stalled;
        self.lengths.merge(&other.lengths);
        self.readings.merge(&other.readings);
        self.opponent_readings.merge(&other.opponent_readings);
        self.meetings.merge(&other.meetings);
    }
}

/// Deals are entered this many at a time.
const SHEETS: usize = 16;

/// One deal's rows.
#[derive(Clone, Copy, Default)]
struct Sheet {
    seats: [Row; TURTLES],
    colours: [Row; TURTLES],
    chairs: [Row; TURTLES],
}

/// One thread's tally of a few hundred deals, in numbers that are narrow enough to be quick.
pub(super) struct Counter {
    rows: [Row; Standing::COUNT],
    games: Vec<Scores<u64>>,
    /// By seat and colour, of deals with one draw. There a colour's row is its owner's, so one sum serves both.
    owners: [[EvenScores; TURTLES]; TURTLES],
    players: usize,
    series: Vec<Scores<u64>>,
    turns: Moments,
    stalled: u64,
    lengths: Vec<u64>,
    longest: usize,
}

impl Counter {
    pub fn new(roster: &Roster, schedule: &Schedule, has_series: bool) -> Self {
        let rules = roster.rules();
        let line_ups = schedule.line_ups().len();
        let places = STRATEGIES + if line_ups <= MAX_STRATA { line_ups * TURTLES } else { roster.bots().len() };
        Self {
            rows: Standing::all().map(|standing| Row::of(standing, standing.sixtieths(rules))),
            games: vec![Scores::default(); places],
            owners: Default::default(),
            players: schedule.players(),
            series: vec![Scores::default(); if has_series { places } else { 0 }],
            turns: Moments::default(),
            stalled: 0,
            lengths: vec![0; rules.max_turns() + 1],
            longest: 0,
        }
    }

    pub fn count(&mut self, simd: Simd, schedule: &Schedule, played: &PlayedDeals, deals: usize) {
        simd.accelerate(
            #[inline(always)]
            || match schedule.players() {
                2 => self.count_at::<2>(schedule, played, deals),
                3 => self.count_at::<3>(schedule, played, deals),
                4 => self.count_at::<4>(schedule, played, deals),
                _ => self.count_at::<5>(schedule, played, deals),
            },
        );
    }

    /// A table size that is known when compiling turns the loops into straight code.
    #[inline(always)]
    fn count_at<const PLAYERS: usize>(&mut self, schedule: &Schedule, played: &PlayedDeals, deals: usize) {
        self.count_lengths(played, deals);
        if self.series.is_empty() && schedule.series() == 1 {
            return self.count_single_draws::<PLAYERS>(schedule, played, deals);
        }
        let mut games = [Sheet::default(); SHEETS];
        let mut series = [Sheet::default(); SHEETS];
        for first in (0..deals).step_by(SHEETS) {
            let count = SHEETS.min(deals - first);
            for (lane, (games, series)) in (first..).zip(games[..count].iter_mut().zip(&mut series)) {
                self.fill::<PLAYERS>(games, played, lane % BATCH);
                if !self.series.is_empty() {
                    *series = self.series_sheet::<PLAYERS>(played, lane % BATCH);
                }
            }
            enter::<PLAYERS>(&games[..count], &played.seatings[first..], schedule, &mut self.games);
            if !self.series.is_empty() {
                enter::<PLAYERS>(&series[..count], &played.seatings[first..], schedule, &mut self.series);
            }
        }
    }

    #[inline(always)]
    fn count_single_draws<const PLAYERS: usize>(&mut self, schedule: &Schedule, played: &PlayedDeals, deals: usize) {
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

    /// One draw in all its rotations: by seat, and by chair as if it were the first draw.
    #[inline(always)]
    fn rows_of<'a, const PLAYERS: usize>(
        &self,
        outcomes: impl Fn(usize) -> &'a Outcomes,
        lane: usize,
    ) -> ([Row; PLAYERS], [Row; PLAYERS]) {
        let mut seats = [Row::default(); PLAYERS];
        let mut chairs = [Row::default(); PLAYERS];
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
    fn fill<const PLAYERS: usize>(&self, sheet: &mut Sheet, played: &PlayedDeals, lane: usize) {
        let draws = played.roles.len();
        *sheet = Sheet::default();
        for (draw, roles) in played.roles.iter().enumerate() {
            let (seats, chairs) = self.rows_of::<PLAYERS>(|rotation| &played.outcomes[rotation * draws + draw], lane);
            for seat in 0..PLAYERS {
                sheet.seats[seat].add(&seats[seat]);
                sheet.colours[roles[seat][lane].index()].add(&seats[seat]);
                sheet.chairs[(seat + draw) % PLAYERS].add(&chairs[seat]);
            }
        }
    }

    #[inline(always)]
    fn count_lengths(&mut self, played: &PlayedDeals, deals: usize) {
        let mut totals = [0_u32; BATCH];
        for outcomes in &played.outcomes {
            let lengths = &outcomes.turns[..deals];
            lengths.iter().for_each(|&length| self.lengths[usize::from(length)] += 1);
            totals.iter_mut().zip(lengths).for_each(|(total, &length)| *total += u32::from(length));
            self.longest = self.longest.max(lengths.iter().fold(0, |longest, &length| length.max(longest)).into());
            self.stalled += u64::from(outcomes.stalled[..deals].iter().map(|&stalled| u8::from(stalled)).sum::<u8>());
        }
        let totals = totals.map(u64::from);
        let [x, xx] = [totals.iter().sum::<u64>(), totals.iter().map(|total| total * total).sum()].map(i128::from);
        let games = played.outcomes.len() as i128;
        let count = deals as i128;
        self.turns.merge(&Moments {
            deals: deals as u64,
            x,
            xx,
            n: count * games,
            xn: x * games,
            nn: count * games * games,
        });
    }

    /// A series is put down to the seat and the colour of its first game.
    #[inline(always)]
    fn series_sheet<const PLAYERS: usize>(&self, played: &PlayedDeals, lane: usize) -> Sheet {
        let mut sheet = Sheet::default();
        for (rotation, games) in played.outcomes.chunks(played.roles.len()).enumerate() {
            let mut totals = [0; PLAYERS];
            for (draw, game) in games.iter().enumerate() {
                for seat in 0..PLAYERS {
                    totals[(seat + draw) % PLAYERS] += self.rows[game.standings[seat][lane].index()].0[POINTS];
                }
            }
            for (seat, &total) in totals.iter().enumerate() {
                let ahead = totals.iter().filter(|&&other| other > total).count();
                let level = totals.iter().filter(|&&other| other == total).count() - 1;
                let places = &self.rows[Standing::new(ahead, level).index()];
                let row = Row(from_fn(|entry| if entry == POINTS { total } else { places.0[entry] }));
                sheet.seats[seat].add(&row);
                sheet.colours[played.roles[0][seat][lane].index()].add(&row);
                sheet.chairs[(seat + rotation) % PLAYERS].add(&row);
            }
        }
        sheet
    }

    pub fn empty_into(&mut self, tally: &mut TournamentTally) {
        for (seat, by_colour) in std::mem::take(&mut self.owners)[..self.players].iter().enumerate() {
            for (colour, scores) in by_colour.iter().enumerate() {
                scores.add_to(&mut self.games[seat], self.players);
                scores.add_to(&mut self.games[COLOURS + colour], self.players);
            }
        }
        for (narrow, wide) in [(&mut self.games, &mut tally.games), (&mut self.series, &mut tally.series)] {
            wide.resize(narrow.len(), Scores::default());
            wide.iter_mut().zip(narrow).for_each(|(wide, narrow)| wide.merge(&std::mem::take(narrow).widened()));
        }
        tally.turns.merge(&std::mem::take(&mut self.turns));
        tally.stalled += std::mem::take(&mut self.stalled);
        let lengths = &mut self.lengths[..=std::mem::take(&mut self.longest)];
        tally.lengths.resize(tally.lengths.len().max(lengths.len()), 0);
        tally.lengths.iter_mut().zip(lengths).for_each(|(total, count)| *total += std::mem::take(count));
    }
}

#[inline(always)]
fn enter<const PLAYERS: usize>(
    sheets: &[Sheet],
    seatings: &[Seating],
    schedule: &Schedule,
    scores: &mut [Scores<u64>],
) {
    for place in (0..PLAYERS).chain(COLOURS..STRATEGIES) {
        // A copy, which stays in registers.
        let mut sums = scores[place];
        for sheet in sheets {
            let row = if place < COLOURS { &sheet.seats[place] } else { &sheet.colours[place - COLOURS] };
            // Else the compiler vectorises across the sheets, which is three times slower than along a row.
            sums.add(std::hint::black_box(row));
        }
        scores[place] = sums;
    }
    for (sheet, seating) in sheets.iter().zip(seatings) {
        enter_strategies::<PLAYERS>(&sheet.chairs, seating, schedule, scores);
    }
}

#[inline(always)]
fn enter_strategies<const PLAYERS: usize>(
    chairs: &[Row],
    seating: &Seating,
    schedule: &Schedule,
    scores: &mut [Scores<u64>],
) {
    let mut entrants = [Row::default(); TURTLES];
    for (&entrant, row) in seating.entrants.iter().zip(&chairs[..PLAYERS]) {
        entrants[usize::from(entrant)] = *row;
    }
    // A bot with several seats is one observation of the deal, so their rows are added up before they are squared.
    let bots = &schedule.line_ups()[seating.line_up];
    let mut row = Row::default();
    for entrant in (0..PLAYERS).rev() {
        row.add(&entrants[entrant]);
        if entrant == 0 || bots[entrant - 1] != bots[entrant] {
            scores[strategy_place(schedule, seating.line_up, entrant)].add(&std::mem::take(&mut row));
        }
    }
}
