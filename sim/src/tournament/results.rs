//! From a tournament's tally to its estimates.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Colour, Rules};

use super::scores::{POINTS, Scores};
use super::tally::{COLOURS, strategy_places};
use super::{Inference, League, Tournament, TournamentTally};
use crate::{Estimate, Moments, Scale};

/// What `run` found. As JSON, it is `results.json` without `run`.
#[derive(Clone, Debug, Serialize)]
pub struct Results {
    pub format: u32,
    pub seed: u64,
    pub players: usize,
    pub games: u64,
    /// Before rounding up to whole deals.
    pub games_asked: u64,
    pub deals: u64,
    pub line_ups: u64,
    /// The games in a series.
    pub series: Option<usize>,
    pub stalled: u64,
    pub mean_turns: f64,
    pub turns: Estimate,
    pub par: Par,
    pub rules: Rules,
    /// The names as they were listed, repeats included.
    pub bots: Vec<String>,
    pub strategies: Vec<StrategyResult>,
    /// With three or more strategies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<League>,
    pub seats: Vec<SeatResult>,
    pub colours: Vec<ColourResult>,
    /// The number of games of each length, from 0 turns up.
    pub lengths: Vec<u64>,
}

/// What each player gets when all play equally well.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Par {
    pub win_rate: f64,
    pub points: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series_points: Option<f64>,
}

/// Estimates for each seat played.
#[derive(Clone, Debug, Serialize)]
pub struct Performance {
    pub seats_played: u64,
    pub win_rate: Estimate,
    pub points: Estimate,
    /// How often it took each place, from the first. Ties share their places.
    pub places: Vec<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series_win_rate: Option<Estimate>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series_points: Option<Estimate>,
}

#[derive(Clone, Debug, Serialize)]
pub struct StrategyResult {
    #[serde(flatten)]
    pub identity: Identity,
    pub faults: u64,
    #[serde(flatten)]
    pub performance: Performance,
    /// By stage of the game, for a bot that holds beliefs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inference: Vec<Inference>,
}

/// A series counts for the seat of its first game.
#[derive(Clone, Debug, Serialize)]
pub struct SeatResult {
    pub seat: usize,
    #[serde(flatten)]
    pub performance: Performance,
}

/// For each game in which the colour had an owner. A series counts for the colour of its first game.
#[derive(Clone, Debug, Serialize)]
pub struct ColourResult {
    pub colour: Colour,
    #[serde(flatten)]
    pub performance: Performance,
}

fn at(scores: &[Scores<u128>], places: &[usize]) -> Vec<Scores<u128>> {
    places.iter().map(|&place| scores.get(place).copied().unwrap_or_default()).collect()
}

impl Tournament {
    pub fn results(&self, tally: &TournamentTally) -> Results {
        let (rules, players) = (self.cast.rules(), self.schedule.players());
        let contenders = self.cast.contenders();
        let strategy = |(bot, contender): (usize, &shell_sprint_bots::Contender)| {
            let places = strategy_places(&self.schedule, bot);
            StrategyResult {
                identity: contender.identity().clone(),
                faults: at(&tally.games, &places).iter().map(Scores::forfeits).sum(),
                performance: self.performance(tally, &places),
                inference: tally.readings.get(bot).map(|readings| readings.results()).unwrap_or_default(),
            }
        };
        let colour =
            |colour: Colour| ColourResult { colour, performance: self.performance(tally, &[COLOURS + colour.index()]) };
        let turns = tally.turns.estimate(Scale::turns(rules));
        Results {
            format: 1,
            seed: self.seed,
            players,
            games: tally.turns.n as u64,
            games_asked: self.games_asked,
            deals: tally.turns.deals,
            line_ups: self.line_ups(),
            series: self.series,
            stalled: tally.stalled,
            mean_turns: turns.mean,
            turns,
            par: Par {
                win_rate: Scale::share(players).par,
                points: rules.par(players),
                series_points: self.series.map(|games| Scale::points(rules, players, games).par),
            },
            rules: *rules,
            bots: self.entries.iter().map(|&bot| contenders[bot].identity().name.clone()).collect(),
            strategies: contenders.iter().enumerate().map(strategy).collect(),
            league: self.league(&tally.meetings),
            seats: (0..players)
                .map(|seat| SeatResult { seat, performance: self.performance(tally, &[seat]) })
                .collect(),
            colours: Colour::ALL.map(colour).into(),
            lengths: tally.lengths.clone(),
        }
    }

    fn performance(&self, tally: &TournamentTally, places: &[usize]) -> Performance {
        let (rules, players) = (self.cast.rules(), self.schedule.players());
        let (games, series) = (at(&tally.games, places), at(&tally.series, places));
        let estimate = |strata: &[Scores<u128>], entry: usize, scale: Scale| {
            Moments::stratified(&strata.iter().map(|scores| scores.moments(entry)).collect::<Vec<_>>(), scale)
        };
        let share = Scale::share(players);
        let worst = match games.iter().any(|scores| scores.forfeits() > 0) {
            true => 0,
            false => rules.points()[..players].iter().copied().min().unwrap_or(0),
        };
        let points =
            |games: usize| Scale { least: f64::from(worst) * games as f64, ..Scale::points(rules, players, games) };
        Performance {
            seats_played: games.iter().map(Scores::seats).sum(),
            win_rate: estimate(&games, 0, share),
            points: estimate(&games, POINTS, points(1)),
            places: (0..players).map(|place| estimate(&games, place, share)).collect(),
            series_win_rate: self.series.map(|_| estimate(&series, 0, share)),
            series_points: self.series.map(|games| estimate(&series, POINTS, points(games))),
        }
    }
}
