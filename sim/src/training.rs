//! `train`: how well a network plays as it learns.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotContext, BotSpec, Identity, PreparedBot, Registry, Weights};
use shell_sprint_engine::{Key, Rules};

use crate::tournament::{Par, Tournament};
use crate::{Error, Estimate, OnFault, Roster, Runner};

/// A sure gain is this many 95% margins, or three standard errors, since a training asks ten times.
const SURE_MARGINS: f64 = 1.5;

/// What `train` did.
#[derive(Clone, Debug, Serialize)]
pub struct TrainingResults {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of every game.
    pub seed: u64,
    /// The seats at the table.
    pub players: usize,
    /// The rules that were played by.
    pub rules: Rules,
    /// The games that the network has learned from.
    pub games: u64,
    /// The bot that it learned to beat, if it did not play itself.
    pub against: Option<Identity>,
    /// Who has the other seats when it is measured.
    pub among: String,
    /// What each player gets when all play equally well.
    pub par: Par,
    /// The measurements, from before the first game to after the last.
    pub curve: Vec<CurvePoint>,
    /// The games after which the file's network was measured, or 0 if it is still the starting one. It is `None` if
    /// the file has the latest network.
    pub kept_after_games: Option<u64>,
}

/// How the network did at one point of its training, on deals that it has not learned from.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CurvePoint {
    /// The games that it had learned from.
    pub games: u64,
    /// The games that it was measured on.
    pub measured_games: u64,
    /// Points a game.
    pub points: Estimate,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Estimate,
}

impl CurvePoint {
    /// Whether its network scores more than the starting one does, beyond the noise of both figures.
    pub fn surely_beats(&self, start: Estimate) -> bool {
        let margin = libm::hypot(self.points.mean - self.points.low, start.high - start.mean);
        self.points.mean - start.mean > SURE_MARGINS * margin
    }
}

/// Measures a network at a table where one bot has every other seat.
pub struct Evaluator {
    context: BotContext,
    /// The bot in the other seats.
    pub bot: PreparedBot,
    seed: u64,
}

impl Evaluator {
    /// `seed` is that of the training. Every measurement has the same deals, so that the curve is smooth.
    pub fn new(context: &BotContext, bot: &BotSpec, seed: u64) -> Result<Self, Error> {
        let seed = Key::from_seed(seed).child(u64::MAX).bits();
        Ok(Self { context: context.clone(), bot: bot.prepare(context)?, seed })
    }

    /// Plays about this many games with the weights in one seat.
    pub fn measure(&self, weights: &Weights, games: u64, runner: &mut Runner) -> Result<CurvePoint, Error> {
        let network = Registry::builtin().with_weights("network", weights).spec("network")?.prepare(&self.context)?;
        let roster = Roster::of(&self.context, vec![network, self.bot.clone()], OnFault::Stop).vouched_for();
        let entries: Vec<usize> = (0..self.context.players()).map(|seat| seat.min(1)).collect();
        let mut tournament = Tournament::new(roster, &entries, self.seed, games, None);
        tournament.scores_beliefs = false;
        let results =
            tournament.results(&runner.run(&format!("measuring after {} games", weights.games()), &tournament)?);
        if runner.is_partial() {
            return Err(Error::Interrupted);
        }
        let performance = &results.strategies[0].performance;
        Ok(CurvePoint {
            games: weights.games(),
            measured_games: results.games,
            points: performance.points,
            win_rate: performance.win_rate,
        })
    }

    /// What each of equal players scores, which is known exactly.
    pub fn par(&self) -> Estimate {
        Estimate::around(self.context.rules().par(self.context.players()), 0.0)
    }

    /// The results of a training with this curve, which has learned from `games` so far.
    pub fn results(&self, seed: u64, games: u64, against: Option<Identity>, curve: Vec<CurvePoint>) -> TrainingResults {
        let rules = *self.context.rules();
        let players = self.context.players();
        let par = Par::new(&rules, players, None);
        let among = self.bot.identity().marked_name();
        TrainingResults { format: 1, seed, players, rules, games, against, among, par, curve, kept_after_games: None }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gain_within_the_noise_of_both_figures_is_not_sure() {
        let beats = |mean: f64, margin_of_start: f64| {
            let points = Estimate::around(mean, 0.01);
            let point = CurvePoint { games: 1, measured_games: 1, points, win_rate: points };
            point.surely_beats(Estimate::around(2.5, margin_of_start))
        };
        assert_eq!([2.4, 2.5, 2.52, 2.523].map(|mean| beats(mean, 0.01)), [false, false, false, true]);
        assert_eq!([2.514, 2.516].map(|mean| beats(mean, 0.0)), [false, true]);
    }
}
