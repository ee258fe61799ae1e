//! From a tournament's tally to its estimates.

use serde::Serialize;
use shell_sprint_bots::{Identity, PreparedBot};
use shell_sprint_engine::{Colour, Rules};

use super::head_to_head::rating_table;
use super::scores::{POINTS, ScoreSums};
use super::tally::{COLOURS, strategy_places};
use super::{Inference, OpponentInference, RatingTable, Tournament, TournamentTally, inference, inference_by_opponent};
use crate::{Estimate, Moments, Scale};

/// What `run` found. As JSON, it is `results.json` without `run`.
#[derive(Clone, Debug, Serialize)]
pub struct TournamentResults {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of every deal.
    pub seed: u64,
    /// The seats at the table.
    pub players: usize,
    /// The games that were played.
    pub games: u64,
    /// The games that were asked for, before rounding up to whole deals.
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
    /// Each different bot, in the order in which they were first named.
    pub strategies: Vec<StrategyResult>,
    /// The ratings, if there are three or more strategies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub league: Option<RatingTable>,
    /// Each seat, from the one that moves first.
    pub seats: Vec<SeatPerformance>,
    /// Each colour of turtle.
    pub colours: Vec<ColourPerformance>,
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

impl Par {
    pub(crate) fn new(rules: &Rules, players: usize, series: Option<usize>) -> Self {
        let series_points = series.map(|games| Scale::points(rules, players, games).par);
        Self { win_rate: Scale::share(players).par, points: rules.par(players), series_points }
    }
}

/// The figures of a strategy, a seat or a colour.
#[derive(Clone, Debug, Serialize)]
pub struct Performance {
    /// How often it played, counting each seat of each game.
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
    /// How good its beliefs were at each stage of the game, if it holds any.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inference: Vec<Inference>,
    /// How good they were about each opponent, if it met more than one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub inference_by_opponent: Vec<OpponentInference>,
}

/// How one seat did. A series counts for the seat of its first game.
#[derive(Clone, Debug, Serialize)]
pub struct SeatPerformance {
    /// The seat's number. Seat 0 moves first.
    pub seat: usize,
    /// Its figures.
    #[serde(flatten)]
    pub performance: Performance,
}

/// How the owner of one turtle did. A series counts for the colour of its first game.
#[derive(Clone, Debug, Serialize)]
pub struct ColourPerformance {
    /// The turtle.
    pub colour: Colour,
    /// Its figures.
    #[serde(flatten)]
    pub performance: Performance,
}

fn at(scores: &[ScoreSums<u128>], places: &[usize]) -> Vec<ScoreSums<u128>> {
    places.iter().map(|&place| scores.get(place).copied().unwrap_or_default()).collect()
}

fn of_bot(readings: &[Vec<Moments>], bot: usize) -> &[Moments] {
    readings.get(bot).map_or(&[], Vec::as_slice)
}

impl Tournament {
    /// What a tally of its games shows.
    pub fn results(&self, tally: &TournamentTally) -> TournamentResults {
        let rules = self.roster.rules();
        let players = self.schedule.players();
        let bots = &self.roster.bots;
        let strategy = |(bot, prepared): (usize, &PreparedBot)| {
            let places = strategy_places(&self.schedule, bot);
            StrategyResult {
                identity: prepared.identity().clone(),
                faults: at(&tally.games, &places).iter().map(ScoreSums::forfeits).sum(),
                performance: self.performance(tally, &places),
                inference: inference::results(of_bot(&tally.readings, bot)),
                inference_by_opponent: inference_by_opponent::results(of_bot(&tally.opponent_readings, bot), bots),
            }
        };
        let colour = |colour: Colour| ColourPerformance {
            colour,
            performance: self.performance(tally, &[COLOURS + colour.index()]),
        };
        let turns = tally.turns.estimate(Scale::turns(rules));
        TournamentResults {
            format: 1,
            seed: self.seed,
            players,
            games: tally.turns.n as u64,
            games_asked: self.games_asked,
            deals: tally.turns.deals,
            line_ups: self.schedule.line_ups.len() as u64,
            series: self.series,
            stalled: tally.stalled,
            mean_turns: turns.mean,
            turns,
            par: Par::new(rules, players, self.series),
            rules: *rules,
            bots: self.entries.iter().map(|&bot| bots[bot].identity().name.clone()).collect(),
            strategies: bots.iter().enumerate().map(strategy).collect(),
            league: rating_table(bots, &self.name_ranks, &tally.meetings),
            seats: (0..players)
                .map(|seat| SeatPerformance { seat, performance: self.performance(tally, &[seat]) })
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
        let estimate = |strata: &[ScoreSums<u128>], entry: usize, scale: Scale| {
            Moments::stratified(&strata.iter().map(|scores| scores.moments(entry)).collect::<Vec<_>>(), scale)
        };
        let share = Scale::share(players);
        let any_forfeit = games.iter().any(|scores| scores.forfeits() > 0);
        let scale = if any_forfeit { Scale::points } else { Scale::points_without_forfeits };
        let points = |games: usize| scale(rules, players, games);
        Performance {
            seats_played: games.iter().map(ScoreSums::seats).sum(),
            win_rate: estimate(&games, 0, share),
            points: estimate(&games, POINTS, points(1)),
            places: (0..players).map(|place| estimate(&games, place, share)).collect(),
            series_win_rate: self.series.map(|_| estimate(&series, 0, share)),
            series_points: self.series.map(|games| estimate(&series, POINTS, points(games))),
        }
    }
}
