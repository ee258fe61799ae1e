//! An arena's games in the vector engine.

use std::array::from_fn;

use shell_sprint_engine::{BATCH, Batch, BatchSeats, Game, Key, Outcomes, Plane, Policy, TURTLES};

use crate::{PlayedDeals, Roster, Schedule};

pub(super) struct VectorGames {
    batch: Batch,
    by_bot: Vec<Policy>,
}

impl VectorGames {
    /// `None` unless the vector engine can play these bots.
    pub fn new(roster: &Roster) -> Option<Self> {
        let (policies, by_bot) = roster.tables()?;
        let context = roster.context();
        Some(Self { batch: Batch::new(policies.clone(), context.players(), context.simd()), by_bot: by_bot.clone() })
    }

    pub fn play_openings(&mut self, openings: &[Game], bots: &[usize], luck: &Plane<Key>, outcomes: &mut Outcomes) {
        self.batch.clear();
        openings.iter().for_each(|opening| self.batch.push(opening));
        let seats: [Plane<Policy>; TURTLES] =
            from_fn(|seat| [bots.get(seat).map_or(Policy::RANDOM, |&bot| self.by_bot[bot]); BATCH]);
        self.batch.play(&[BatchSeats { seats: seats.each_ref(), luck }], std::slice::from_mut(outcomes));
    }

    pub fn play_deals(&mut self, schedule: &Schedule, deals: &[u64], played: &mut PlayedDeals) {
        let Self { batch, by_bot } = self;
        let mut keys = [Key::default(); BATCH];
        let players = schedule.players();
        let mut chairs = [[by_bot[0]; BATCH]; TURTLES];
        let mut luck = [keys; TURTLES];
        let mut outcomes = <[Outcomes; TURTLES]>::default();
        let rotations = schedule.rotations();
        for draw in 0..schedule.series() {
            keys.iter_mut().zip(deals).for_each(|(key, &deal)| *key = schedule.shuffle(deal, draw));
            batch.deal(&keys[..deals.len()]);
            played.roles[draw] = *batch.roles();
            for (rotation, luck) in luck[..rotations].iter_mut().enumerate() {
                luck.iter_mut().zip(deals).for_each(|(key, &deal)| *key = schedule.luck(deal, rotation, draw));
            }
            for side in 0..schedule.sides() {
                if by_bot.len() > 1 && (draw == 0 || schedule.sides() > 1) {
                    for (chair, policies) in chairs[..players].iter_mut().enumerate() {
                        for (policy, seating) in policies.iter_mut().zip(&played.seatings[..deals.len()]) {
                            *policy = by_bot[schedule.bot(seating, side, chair)];
                        }
                    }
                }
                let ways: [BatchSeats; TURTLES] = from_fn(|rotation| BatchSeats {
                    seats: from_fn(|seat| &chairs[schedule.chair(seat, rotation, draw)]),
                    luck: &luck[rotation],
                });
                batch.play(&ways[..rotations], &mut outcomes[..rotations]);
                for (rotation, outcomes) in outcomes[..rotations].iter().enumerate() {
                    played.outcomes[schedule.place_in_deal(side, rotation, draw)].clone_from(outcomes);
                }
            }
        }
    }
}
