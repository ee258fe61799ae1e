//! An arena's games in the vector engine.

use std::array::from_fn;
use std::ops::Range;

use shell_sprint_engine::{BATCH, Batch, BatchSeats, Game, Key, MoveLogs, Outcomes, Plane, Policy, Simd, TURTLES};

use crate::playing::played::GameSummary;
use crate::{PlayedDeals, Roster, Schedule, Transcript};

pub(super) struct VectorGames {
    batch: Batch,
    simd: Simd,
    by_bot: Vec<Policy>,
    buffers: Box<BatchBuffers>,
    /// The turns of the deals that were last played for a log, for each batch, side and rotation.
    move_logs: Vec<MoveLogs>,
}

/// What goes into one batch and comes out of it.
struct BatchBuffers {
    keys: Plane<Key>,
    /// The keys of the dice, for each rotation.
    luck: [Plane<Key>; TURTLES],
    /// The policy in each seat, in the first rotation.
    seats: [Plane<Policy>; TURTLES],
    outcomes: [Outcomes; TURTLES],
}

/// Lanes of one batch that hold one leg of consecutive deals.
struct LaneRange {
    leg: usize,
    deals: Range<usize>,
    lanes: Range<usize>,
}

/// The legs of some deals are laid end to end and cut into batches, so that a few long series fill the lanes too.
fn lane_ranges(batch: usize, deals: usize, series: usize) -> impl Iterator<Item = LaneRange> + Clone {
    let first = batch * BATCH;
    let end = (first + BATCH).min(deals * series);
    (first / deals..end.div_ceil(deals)).map(move |leg| {
        let start = leg * deals;
        let part = start.max(first)..(start + deals).min(end);
        LaneRange { leg, deals: part.start - start..part.end - start, lanes: part.start - first..part.end - first }
    })
}

impl LaneRange {
    /// Fills its lanes from something that each deal has.
    #[inline(always)]
    fn fill<T, U>(&self, plane: &mut Plane<T>, by_deal: &[U], value: impl Fn(&U) -> T) {
        for (entry, of_deal) in plane[self.lanes.clone()].iter_mut().zip(&by_deal[self.deals.clone()]) {
            *entry = value(of_deal);
        }
    }

    #[inline]
    fn copy_out<T: Copy>(&self, by_lane: &Plane<T>, by_deal: &mut Plane<T>) {
        match self.lanes.len() {
            BATCH => *by_deal = *by_lane,
            _ => by_deal[self.deals.clone()].copy_from_slice(&by_lane[self.lanes.clone()]),
        }
    }

    fn copy_outcomes_out(&self, by_lane: &Outcomes, by_deal: &mut Outcomes) {
        by_lane.standings.iter().zip(&mut by_deal.standings).for_each(|(from, to)| self.copy_out(from, to));
        self.copy_out(&by_lane.turns, &mut by_deal.turns);
        self.copy_out(&by_lane.stalled, &mut by_deal.stalled);
    }
}

impl VectorGames {
    /// `None` unless the vector engine can play these bots.
    pub fn new(roster: &Roster) -> Option<Self> {
        let (policies, by_bot) = roster.tables.as_ref()?;
        let context = &roster.context;
        Some(Self {
            batch: Batch::new(policies.clone(), context.players(), context.simd()),
            simd: context.simd(),
            by_bot: by_bot.clone(),
            buffers: Box::new(BatchBuffers {
                keys: [Key::default(); BATCH],
                luck: [[Key::default(); BATCH]; TURTLES],
                seats: [[by_bot.first().copied().unwrap_or_default(); BATCH]; TURTLES],
                outcomes: Default::default(),
            }),
            move_logs: Vec::new(),
        })
    }

    pub fn play_openings(&mut self, openings: &[Game], bots: &[usize], luck: &[Key], outcomes: &mut Outcomes) {
        let luck = &from_fn(|lane| luck.get(lane).copied().unwrap_or_default());
        self.batch.clear();
        openings.iter().for_each(|opening| self.batch.push(opening));
        let seats: [Plane<Policy>; TURTLES] =
            from_fn(|seat| [bots.get(seat).map_or(Policy::RANDOM, |&bot| self.by_bot[bot]); BATCH]);
        self.batch.play(&[BatchSeats { seats: seats.each_ref(), luck }], std::slice::from_mut(outcomes));
    }

    /// Deals these games, and plays none.
    pub fn dealt(&mut self, shuffles: &[Key]) -> &Batch {
        self.batch.deal(shuffles);
        &self.batch
    }

    /// Plays every game of these deals. If the run `is_logged`, their turns are kept.
    pub fn play_deals(&mut self, schedule: &Schedule, deals: &[u64], played: &mut PlayedDeals, is_logged: bool) {
        let Self { batch, simd, by_bot, move_logs, buffers } = self;
        let BatchBuffers { keys, luck, seats, outcomes } = &mut **buffers;
        let players = schedule.players();
        let rotations = schedule.rotations;
        let openings = deals.len() * schedule.series;
        let logged = if is_logged { openings.div_ceil(BATCH) * schedule.sides() * rotations } else { 0 };
        move_logs.resize_with(logged.max(move_logs.len()), MoveLogs::default);
        let mut move_logs = move_logs[..logged].chunks_mut(rotations);
        for number in 0..openings.div_ceil(BATCH) {
            let lane_ranges = lane_ranges(number, deals.len(), schedule.series);
            for part @ LaneRange { leg, .. } in lane_ranges.clone() {
                simd.accelerate(
                    #[inline(always)]
                    || {
                        part.fill(keys, deals, |&deal| schedule.shuffle(deal, leg));
                        for (rotation, luck) in luck[..rotations].iter_mut().enumerate() {
                            part.fill(luck, deals, |&deal| schedule.luck(deal, rotation, leg));
                        }
                    },
                );
            }
            batch.deal(&keys[..BATCH.min(openings - number * BATCH)]);
            for part in lane_ranges.clone() {
                batch.roles().iter().zip(&mut played.roles[part.leg]).for_each(|(from, to)| part.copy_out(from, to));
            }
            for side in 0..schedule.sides() {
                for part in lane_ranges.clone().filter(|_| by_bot.len() > 1) {
                    for (seat, policies) in seats[..players].iter_mut().enumerate() {
                        let chair = schedule.chair(seat, 0, part.leg);
                        part.fill(policies, &played.seatings, |seating| by_bot[schedule.bot(seating, side, chair)]);
                    }
                }
                let ways: [BatchSeats; TURTLES] = from_fn(|rotation| BatchSeats {
                    seats: from_fn(|seat| &seats[schedule.chair(seat, rotation, 0)]),
                    luck: &luck[rotation],
                });
                batch.play_and_log(
                    &ways[..rotations],
                    &mut outcomes[..rotations],
                    move_logs.next().unwrap_or_default(),
                );
                for part in lane_ranges.clone() {
                    for (rotation, outcomes) in outcomes[..rotations].iter().enumerate() {
                        let place = schedule.place_in_deal(side, rotation, part.leg);
                        part.copy_outcomes_out(outcomes, &mut played.outcomes[place]);
                    }
                }
            }
        }
    }

    /// Writes the games that were last played. For a log their turns must have been kept.
    pub fn transcribe(
        &self,
        roster: &Roster,
        schedule: &Schedule,
        deals: &[u64],
        played: &PlayedDeals,
        transcript: &mut Transcript,
    ) {
        if !transcript.is_wanted() {
            return;
        }
        let players = schedule.players();
        for (lane, (&deal, seating)) in deals.iter().zip(&played.seatings).enumerate() {
            for (place, outcomes) in played.outcomes.iter().enumerate() {
                let game = schedule.game_at(deal, seating, place);
                let roles = played.roles[game.leg].each_ref().map(|roles| roles[lane]);
                let summary = GameSummary {
                    rules: roster.rules(),
                    number: game.number,
                    deal,
                    series: game.series,
                    entrants: &game.entrants[..players],
                    roles: &roles[..players],
                    outcome: &outcomes.get(lane),
                    luck: Some(game.luck),
                    faults: &[],
                    versions: &[],
                };
                let opening = game.leg * deals.len() + lane;
                let way = (opening / BATCH * schedule.sides() + game.side) * schedule.rotations + game.rotation;
                transcript.write(roster.labels(), &summary, &game.bots, || (&self.move_logs[way], opening % BATCH));
            }
        }
    }
}
