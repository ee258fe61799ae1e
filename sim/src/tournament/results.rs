//! From a tournament's tally to its estimates.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Colour, Rules};

use super::league::league;
use super::scores::{POINTS, Scores};
use super::tally::{COLOURS, strategy_places};
use super::{Inference, League, OpponentInference, Tournament, TournamentTally, opponents};
use crate::{Estimate, Moments, Scale};

/// What `run` found. As JSON, it is `results.json` without `run`.
#[derive(Clone, Debug, Serialize)]
pub struct Results {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of every deal.
    pub seed: u64,
    /// The seats at the table.
    pub players: usize,
    /// The games that were played.
    pub games: u64,
    /// Before rounding up to whole deals.
    pub games_asked: u64,
    /// The deals that were played.
    pub deals: u64,
    /// The different tables that the bots can form.
    pub line_ups: u64,
    /// The games in a series.
    pub series: Option<usize>,
    /// The games that stalled.
    pub stalled: u64,
    /// The mean of `turns`.
    pub mean_turns: f64,
    /// The length of a game, passes included.
    pub turns: Estimate,
    /// What each player gets when all play equally well.
    pub par: Par,
    /// The rules that were played by.
    pub rules: Rules,
    /// The names as they were listed, repeats included.
    pub bots: Vec<String>,
    /// In the order in which they were first named.
    pub strategies: Vec<StrategyResult>,
    /// With three or more strategies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<League>,
    /// From the seat that moves first.
    pub seats: Vec<SeatResult>,
    /// In the order of the colours.
    pub colours: Vec<ColourResult>,
    /// The number of games of each length, from 0 turns up.
    pub lengths: Vec<u64>,
}

/// What each player gets when all play equally well.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Par {
    /// The share of games won.
    pub win_rate: f64,
    /// Points a game.
    pub points: f64,
    /// Points a series, if series were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series_points: Option<f64>,
}

/// Estimates for each seat played.
#[derive(Clone, Debug, Serialize)]
pub struct Performance {
    /// One for each seat of each game.
    pub seats_played: u64,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Estimate,
    /// Points a game.
    pub points: Estimate,
    /// How often it took each place, from the first. Ties share their places.
    pub places: Vec<Estimate>,
    /// The share of series won, if series were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series_win_rate: Option<Estimate>,
    /// Points a series, if series were played.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub series_points: Option<Estimate>,
}

/// How one bot did.
#[derive(Clone, Debug, Serialize)]
pub struct StrategyResult {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// The games that it forfeited.
    pub faults: u64,
    /// Its figures.
    #[serde(flatten)]
    pub performance: Performance,
    /// By stage of the game, for a bot that holds beliefs.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inference: Vec<Inference>,
    /// The same by opponent, if it met more than one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inference_by_opponent: Vec<OpponentInference>,
}

/// A series counts for the seat of its first game.
#[derive(Clone, Debug, Serialize)]
pub struct SeatResult {
    /// From 0, which moves first.
    pub seat: usize,
    /// Its figures.
    #[serde(flatten)]
    pub performance: Performance,
}

/// For each game in which the colour had an owner. A series counts for the colour of its first game.
#[derive(Clone, Debug, Serialize)]
pub struct ColourResult {
    /// The turtle.
    pub colour: Colour,
    /// Its figures.
    #[serde(flatten)]
    pub performance: Performance,
}

fn at(scores: &[Scores<u128>], places: &[usize]) -> Vec<Scores<u128>> {
    places.iter().map(|&place| scores.get(place).copied().unwrap_or_default()).collect()
}

impl Tournament {
    /// What a tally of its games shows.
    pub fn results(&self, tally: &TournamentTally) -> Results {
        let rules = self.roster.rules();
        let players = self.schedule.players();
        let bots = self.roster.bots();
        let strategy = |(bot, prepared): (usize, &shell_sprint_bots::PreparedBot)| {
            let places = strategy_places(&self.schedule, bot);
            StrategyResult {
                identity: prepared.identity().clone(),
                faults: at(&tally.games, &places).iter().map(Scores::forfeits).sum(),
                performance: self.performance(tally, &places),
                inference: tally.readings.get(bot).map(|readings| readings.results()).unwrap_or_default(),
                inference_by_opponent: opponents::results(tally.opponent_readings.get(bot).map_or(&[], |it| it), bots),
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
            bots: self.entries.iter().map(|&bot| bots[bot].identity().name.clone()).collect(),
            strategies: bots.iter().enumerate().map(strategy).collect(),
            league: league(bots, &self.ranks, &tally.meetings),
            seats: (0..players)
                .map(|seat| SeatResult { seat, performance: self.performance(tally, &[seat]) })
                .collect(),
            colours: Colour::ALL.map(colour).into(),
            lengths: tally.lengths.clone(),
        }
    }

    fn performance(&self, tally: &TournamentTally, places: &[usize]) -> Performance {
        let rules = self.roster.rules();
        let players = self.schedule.players();
        let games = at(&tally.games, places);
        let series = at(&tally.series, places);
        let estimate = |strata: &[Scores<u128>], entry: usize, scale: Scale| {
            Moments::stratified(&strata.iter().map(|scores| scores.moments(entry)).collect::<Vec<_>>(), scale)
        };
        let share = Scale::share(players);
        let any_forfeit = games.iter().any(|scores| scores.forfeits() > 0);
        let scale = if any_forfeit { Scale::points } else { Scale::points_without_forfeits };
        let points = |games: usize| scale(rules, players, games);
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
