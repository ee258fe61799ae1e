//! What goes into a batch and comes out of it: a value for each game.

use crate::{Key, Outcome, Policy, Standing, TURTLES};

/// The most games in a [`Batch`](crate::Batch).
pub const BATCH: usize = 64;

/// One value for each game of a batch.
pub type Plane<T> = [T; BATCH];

/// The results of a batch. Entries beyond its games and seats mean nothing.
#[derive(Clone, Debug)]
pub struct Outcomes {
    /// Each seat's standing in each game.
    pub standings: [Plane<Standing>; TURTLES],
    /// The length of each game, passes included.
    pub turns: Plane<u16>,
    /// Whether each game stalled.
    pub stalled: Plane<bool>,
}

impl Default for Outcomes {
    fn default() -> Self {
        Self { standings: [[Standing::default(); BATCH]; TURTLES], turns: [0; BATCH], stalled: [false; BATCH] }
    }
}

impl Outcomes {
    /// The result of the game in one lane.
    #[inline]
    pub fn get(&self, lane: usize) -> Outcome {
        let standings = std::array::from_fn(|seat| self.standings[seat][lane]);
        Outcome { standings, turns: self.turns[lane], stalled: self.stalled[lane] }
    }

    /// Sets the result of the game in one lane.
    #[inline]
    pub fn set(&mut self, lane: usize, outcome: &Outcome) {
        self.standings.iter_mut().zip(outcome.standings).for_each(|(plane, standing)| plane[lane] = standing);
        self.turns[lane] = outcome.turns;
        self.stalled[lane] = outcome.stalled;
    }
}

/// Who sits where in each game of a batch, and with which dice: one way to play them.
#[derive(Clone, Copy)]
pub struct BatchSeats<'a> {
    /// Each seat's policy in each game. Entries beyond the table's size are not read.
    pub seats: [&'a Plane<Policy>; TURTLES],
    /// The key of each game's [`Dice`](crate::Dice).
    pub luck: &'a Plane<Key>,
}
