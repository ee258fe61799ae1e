//! From a comparison's tally to what it found.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::SHARE;

use super::{GamePair, MoreGames, PairedTally, PairedTest, StoppingRule, Verdict};
use crate::comparison::Conditions;
use crate::stats::sequence::MAX_STAKE;
use crate::{Estimate, Scale};

/// What `compare` found at one table size. Every interval is a confidence sequence's, at the level `1 - alpha`.
#[derive(Clone, Debug, Serialize)]
pub struct Comparison {
    /// What was played.
    #[serde(flatten)]
    pub conditions: Conditions,
    /// What the first bot is, beside the second.
    pub verdict: Verdict,
    /// The games of both bots together.
    pub games: u64,
    /// The most games that were allowed, before rounding up to whole deals.
    pub games_asked: u64,
    /// The deals that were played.
    pub deals: u64,
    /// The first bot's points a game less the second's.
    pub difference: Estimate,
    /// How much evidence is enough.
    #[serde(flatten)]
    pub stopping_rule: StoppingRule,
    /// The first bot, and the second.
    pub bots: [ComparedBot; 2],
    /// The games that sharing the deals saved.
    pub pairing: Pairing,
    /// The games in which the first bot fell furthest behind the second, the worst first.
    pub worst_games: Vec<WorstGame>,
    /// What a verdict is likely to take beyond the games that were played, if there were any and it is undecided.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub more_games: Option<MoreGames>,
}

/// One of the two bots of a comparison.
#[derive(Clone, Debug, Serialize)]
pub struct ComparedBot {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// Points a game.
    pub points: Estimate,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Estimate,
    /// The games that it forfeited.
    pub faults: u64,
}

/// What it was worth that both bots played the same deals.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Pairing {
    /// About how many games an interval this narrow would have taken with a new deal for every game.
    pub unpaired_games: u64,
    /// Those games less the ones that were played.
    pub games_saved: u64,
}

/// A game in which the first bot scored less than the second did in its place.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct WorstGame {
    /// The first bot's game, as the log numbers it.
    pub game: u64,
    /// The second bot's game, with the same seat and cards.
    pub paired_game: u64,
    /// The seat that both bots had.
    pub seat: usize,
    /// The first bot's points.
    pub points: f64,
    /// The second bot's points.
    pub paired_points: f64,
}

impl PairedTest {
    /// What a tally of its games shows.
    pub fn results(&self, tally: &PairedTally) -> Comparison {
        let setup = &self.setup;
        let difference = self.difference(tally);
        let deals = tally.differences.deals();
        let side = |side: usize| {
            let counts = &tally.sides[side];
            let alpha = self.rule.alpha;
            ComparedBot {
                identity: setup.identity(self.candidates[side]),
                points: counts.points.estimate(setup.points(), setup.games_each(), alpha),
                win_rate: counts.wins.estimate(Scale::share(setup.players()), setup.games_each(), alpha),
                faults: counts.faults,
            }
        };
        let worst_game = |pair: &GamePair| {
            let [points, paired_points] = pair.sixtieths.map(|sixtieths| sixtieths as f64 / f64::from(SHARE));
            WorstGame { game: pair.games[0], paired_game: pair.games[1], seat: pair.seat, points, paired_points }
        };
        let games = deals * self.schedule.games_per_deal();
        let unpaired_games = (games as f64 * self.gain_of_pairing(tally, difference)).round() as u64;
        let verdict = if deals == 0 { Verdict::Undecided } else { self.rule.verdict(difference) };
        let is_open = verdict == Verdict::Undecided && games > 0;
        Comparison {
            conditions: setup.conditions(&tally.opponent_faults),
            verdict,
            games,
            games_asked: self.most_games,
            deals,
            difference,
            stopping_rule: self.rule,
            bots: [0, 1].map(side),
            pairing: Pairing { unpaired_games, games_saved: unpaired_games.saturating_sub(games) },
            worst_games: tally.worst_games.iter().map(worst_game).collect(),
            more_games: is_open.then(|| self.rule.more_games(difference, games)),
        }
    }

    /// How many times faster evidence grew than it would have from unrelated games. The ratio of the variances alone
    /// would promise too much, since even a difference that never varies takes time to prove.
    fn gain_of_pairing(&self, tally: &PairedTally, difference: Estimate) -> f64 {
        let deals = tally.differences.deals() as f64;
        let each = self.setup.games_each() as f64;
        let range = self.setup.differences().most;
        let half_width = (difference.high - difference.low) / 2.0;
        if deals < 2.0 || half_width == 0.0 {
            return 1.0;
        }
        let variance = |sum: f64, squares: f64, count: f64| {
            ((squares - sum * sum / count) / (count - 1.0)).max(0.0) / f64::from(SHARE * SHARE)
        };
        let paired = variance(tally.differences.sum(1), tally.differences.sum(2), deals) / (each * each);
        let of_a_game = tally.sides.iter().map(|side| variance(side.points.sum(1), side.squares as f64, deals * each));
        // The growth of log wealth for each deal, to second order, of the best bet against an end of the interval.
        let growth = |variance: f64| {
            let squares = variance + half_width * half_width;
            let bet = (half_width / squares).min(MAX_STAKE / range);
            bet * half_width - bet * bet * squares / 2.0
        };
        growth(paired) / growth(of_a_game.sum::<f64>() / each)
    }
}
