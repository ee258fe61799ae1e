//! One batch of the vector engine's games, and its rows.

use shell_sprint::{Card, Colour, Move, Rules};
use shell_sprint_engine::{BATCH, GuestDeal, GuestGames, Hosts, Outcome, Plane, Simd};

use super::observation::{Deeds, Legal, Present};
use super::planes::write_rows;
use crate::action::{ACTIONS, move_of};
use crate::observation::SIZE;

/// A bit for each game of a batch.
pub type Lanes = u64;

pub fn each(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (lanes != 0).then_some(lanes.trailing_zeros() as usize % BATCH);
        lanes &= lanes.wrapping_sub(1);
        lane
    })
}

pub struct Batch {
    games: GuestGames,
    deeds: Deeds,
    legal: Legal,
    /// From these two, the reference engine can play a game again.
    deals: Plane<u64>,
    actions: Plane<Vec<u8>>,
}

/// What one batch's learners see. It is used again and again, and so stays in the fastest cache.
pub struct Shown {
    present: Present,
    held: usize,
    pub observations: Plane<[u8; SIZE]>,
    pub masks: Plane<[u8; ACTIONS]>,
}

impl Shown {
    pub fn new(rules: &Rules, players: usize) -> Self {
        let present = Present::new(rules, players);
        Self { present, held: rules.hand(), observations: [[0; _]; _], masks: [[0; _]; _] }
    }
}

impl Batch {
    pub fn empty() -> Self {
        let (deeds, legal) = (Deeds::NONE, Legal::NONE);
        Self { games: GuestGames::default(), deeds, legal, deals: [0; _], actions: [const { Vec::new() }; _] }
    }

    pub fn going_on(&self) -> Lanes {
        let eights = self.games.sight().goes_on.as_chunks::<8>().0.iter().rev();
        // The product gathers one bit of each byte in its top byte.
        let bits =
            |eight| (u64::from_le_bytes(eight) & 0x8040_2010_0804_0201).wrapping_mul(0x0101_0101_0101_0101) >> 56;
        eights.fold(0, |lanes, &eight| lanes << 8 | bits(eight))
    }

    pub fn role(&self, lane: usize) -> Colour {
        Colour::ALL[usize::from(self.games.sight().roles[0][lane])]
    }

    pub fn find_illegal(&self, actions: &[i64]) -> Option<usize> {
        each(self.going_on()).find(|&lane| !self.legal.allows(lane, actions[lane]))
    }

    /// Replaces every game, and plays up to the learner's first choice.
    pub fn deal(&mut self, hosts: &mut Hosts, simd: Simd, numbers: Plane<u64>, deals: &Plane<GuestDeal>) {
        (self.deeds, self.deals) = (Deeds::NONE, numbers);
        hosts.deal(&mut self.games, deals, &mut |chair, sight| self.deeds.add(simd, chair, sight));
    }

    pub fn act(&mut self, hosts: &Hosts, simd: Simd, actions: &[i64]) {
        let mut moves = [Move { card: Card::ALL[0], turtle: Colour::Red }; BATCH];
        for lane in each(self.going_on()) {
            moves[lane] = move_of(self.role(lane), actions[lane]).expect("the action is in the mask");
            self.actions[lane].push(actions[lane] as u8);
        }
        hosts.play(&mut self.games, &moves, &mut |chair, sight| self.deeds.add(simd, chair, sight));
    }

    pub fn show(&mut self, simd: Simd, shown: &mut Shown) {
        shown.present.look(simd, self.games.sight());
        write_rows(simd, &[self.deeds.sums(), shown.present.planes()], &mut shown.observations);
        write_rows(simd, &[&self.legal.find(simd, shown.held, self.games.sight())], &mut shown.masks);
    }

    /// The learner must have yet to move in the other game, which must have been shown.
    pub fn replace(&mut self, hosts: &Hosts, lane: usize, others: &Self, its_lane: usize) {
        hosts.replace(&mut self.games, lane, &others.games, its_lane);
        self.deeds.replace(lane, &others.deeds, its_lane);
        self.legal.replace(lane, &others.legal, its_lane);
        self.deals[lane] = others.deals[its_lane];
        self.actions[lane].clear();
    }

    pub fn outcome(&self, hosts: &Hosts, lane: usize) -> Outcome {
        hosts.outcome(&self.games, lane)
    }

    /// A game's deal, and the learner's actions in it.
    pub fn course(&self, lane: usize) -> (u64, &[u8]) {
        (self.deals[lane], &self.actions[lane])
    }
}
