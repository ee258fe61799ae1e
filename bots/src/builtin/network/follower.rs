//! An onlooker of one game, kept up from a seat's views of it.

use shell_sprint_engine::{TURTLES, View};

use super::judge::Judge;
use super::onlooker::Onlooker;
use super::suspicions::{Suspicions, later_seat};
use crate::Beliefs;

pub struct Follower {
    onlooker: Onlooker,
    /// The turns that it has seen.
    turns: usize,
}

impl Follower {
    pub fn new(judge: &Judge) -> Self {
        Self { onlooker: judge.opening, turns: 0 }
    }

    /// Shows the onlooker the turns that are new since the last call.
    #[inline]
    pub fn catch_up(&mut self, judge: &Judge, view: &View) -> &Onlooker {
        if view.history().len() < self.turns {
            *self = Self::new(judge);
        }
        for turn in &view.history()[self.turns..] {
            if let Some(play) = turn.play {
                judge.show(&mut self.onlooker, turn.seat.into(), play);
            }
        }
        self.turns = view.history().len();
        &self.onlooker
    }

    pub fn beliefs(&mut self, judge: &Judge, view: &View) -> Beliefs {
        let players = view.players();
        let suspicions = Suspicions::new(self.catch_up(judge, view), players, view.seat(), view.role());
        let mut beliefs = [[0.0; TURTLES]; TURTLES];
        beliefs[view.seat()][view.role().index()] = 1.0;
        for (turns, chances) in (1..players).zip(suspicions.chances()) {
            for (&colour, chance) in suspicions.others.iter().zip(chances) {
                beliefs[later_seat(view.seat(), turns, players)][colour] = chance.min(1.0);
            }
        }
        beliefs
    }
}
