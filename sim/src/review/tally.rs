//! Adds up each bot's seats, with the deal as the unit.

use std::collections::BTreeMap;

use shell_sprint_engine::{Rules, TURTLES};

use super::kinds::DecisionKind;
use super::seat::{Forfeit, JudgedSeat, WorstDecision, keep_worst};
use super::selection::Contestant;
use crate::log::LoggedGame;
use crate::stats::MILLIONTHS;
use crate::{Estimate, Moments, Scale};

#[derive(Clone, Copy, Default)]
struct KindSums {
    decisions: u64,
    /// The points of the deals in which this kind came up, in millionths.
    points: Moments,
    this_deal: i64,
}

#[derive(Default)]
pub(super) struct BotTally {
    /// The sums of each [`DecisionKind`]. The list is empty until a game has been judged.
    sums: Vec<KindSums>,
    /// Its games of the deal that is being counted, and the deal's number.
    games_in_deal: i64,
    deal: Option<u64>,
    /// Its games, deal by deal.
    pub games: Moments,
    pub forfeits: u64,
    pub first_forfeit: Option<Forfeit>,
    pub worst: Vec<WorstDecision>,
}

impl BotTally {
    fn add(&mut self, deal: Option<u64>, seat: JudgedSeat) {
        if let Some(forfeit) = seat.forfeit {
            self.forfeits += 1;
            self.first_forfeit.get_or_insert(forfeit);
            return;
        }
        if deal.is_none() || deal != self.deal {
            self.close_deal();
        }
        self.deal = deal;
        self.games_in_deal += 1;
        self.sums.resize(seat.sums.len(), KindSums::default());
        for (sums, (decisions, points)) in self.sums.iter_mut().zip(seat.sums) {
            sums.decisions += decisions;
            sums.this_deal += points;
        }
        self.worst.extend(seat.worst);
        keep_worst(&mut self.worst);
    }

    pub fn close_deal(&mut self) {
        let games = std::mem::take(&mut self.games_in_deal);
        self.games.add(0, games);
        for sums in self.sums.iter_mut().filter(|sums| sums.this_deal != 0) {
            sums.points.add(std::mem::take(&mut sums.this_deal), games);
        }
    }

    pub fn decisions(&self, kind: DecisionKind) -> u64 {
        self.sums.get(kind.index()).map_or(0, |sums| sums.decisions)
    }

    /// The points a game of that kind of decision.
    pub fn points(&self, kind: DecisionKind, rules: &Rules) -> Estimate {
        let Moments { x, xx, xn, .. } = self.sums.get(kind.index()).map(|sums| sums.points).unwrap_or_default();
        // Many decisions together can lose more than a game is worth. Advice bears on few, and may gain or lose.
        let is_advice = matches!(kind, DecisionKind::Ignored(_));
        let stakes = f64::from(rules.stakes(TURTLES)) / if is_advice { 3.0 } else { 1.0 };
        let most = (2.0 * x.abs() as f64 / MILLIONTHS / self.games.n.max(1) as f64).max(stakes);
        let least = if is_advice { -most } else { 0.0 };
        Moments { x, xx, xn, ..self.games }.estimate(Scale { unit: MILLIONTHS, least, most, par: 0.0 })
    }
}

/// All that a review counts.
#[derive(Default)]
pub struct ReviewTally {
    pub(super) bots: BTreeMap<Contestant, BotTally>,
}

impl ReviewTally {
    /// Counts a seat of `game` for its bot. The games of a deal, where the log tells it, must follow each other.
    pub fn add(&mut self, bot: Contestant, game: &LoggedGame, deal: Option<u64>, seat: JudgedSeat) {
        let is_alone = self.bots.keys().all(|other| *other == bot);
        let tally = self.bots.entry(bot).or_default();
        tally.add(deal, seat);
        // Only the review of one bot shows games, so those of many are not kept.
        for decision in tally.worst.iter_mut().filter(|decision| is_alone && decision.logged.is_none()) {
            decision.logged = Some(Box::new(game.clone()));
        }
    }
}
