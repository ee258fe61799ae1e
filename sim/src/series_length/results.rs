//! What `series` finds.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Rules, SHARE};

use super::{LengthTally, SeriesLengths, SeriesTally};
use crate::{Estimate, Scale};

const ALWAYS: Scale = Scale { least: 1.0, ..Scale::RATE };

/// How long a series must be, by each points table.
#[derive(Clone, Debug, Serialize)]
pub struct SeriesResults {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of every deal.
    pub seed: u64,
    /// The seats at the table.
    pub players: usize,
    /// The rules, before any points table was put in.
    pub rules: Rules,
    /// The name of the bot in each seat.
    pub bots: Vec<String>,
    /// The share of series that the better player is to win.
    pub target: f64,
    /// The results by each points table. An interrupt leaves out those that were not reached.
    pub points_tables: Vec<PointsTableResult>,
}

/// The series of each length by one points table.
#[derive(Clone, Debug, Serialize)]
pub struct PointsTableResult {
    /// The points for each place.
    pub points: Vec<u8>,
    /// The games that were played.
    pub games: u64,
    /// The name of the bot that scored the most points a game.
    pub better: String,
    /// Whether the interval of its points lies above that of every other bot.
    pub is_surely_better: bool,
    /// The shortest series that one player of it wins as often as the target. `None` if none that was measured is long
    /// enough.
    pub games_needed: Option<usize>,
    /// The shortest series whose interval reaches the target.
    pub games_needed_low: Option<usize>,
    /// The shortest series whose whole interval is at the target or above.
    pub games_needed_high: Option<usize>,
    /// Each different bot.
    pub strategies: Vec<SeriesBot>,
    /// The series of each length, from one game up.
    pub lengths: Vec<LengthResult>,
}

/// One bot of the table.
#[derive(Clone, Debug, Serialize)]
pub struct SeriesBot {
    /// Its name and version.
    #[serde(flatten)]
    pub identity: Identity,
    /// How many seats it has.
    pub seats: usize,
    /// Points a game, for each of its seats.
    pub points: Estimate,
}

/// The series of one length.
#[derive(Clone, Debug, Serialize)]
pub struct LengthResult {
    /// The games in each.
    pub games: usize,
    /// How many there were.
    pub series: u64,
    /// The share that one player of the better bot won, on average over its seats. A tie for first shares the win.
    pub win_rate: Estimate,
    /// The share in which somebody could still catch the leader in the last game.
    pub last_game_matters: Estimate,
    /// The share that ended in a tie for first.
    pub ties: Estimate,
}

impl SeriesResults {
    /// Results with no points table yet.
    pub fn new(seed: u64, rules: Rules, bots: Vec<String>, target: f64) -> Self {
        Self { format: 1, seed, players: bots.len(), rules, bots, target, points_tables: Vec::new() }
    }
}

impl SeriesLengths {
    /// What a tally shows. `target` is the share of series that the better player is to win.
    pub fn results(&self, tally: &SeriesTally, target: f64) -> PointsTableResult {
        let (rules, players) = (self.roster.rules(), self.table.len());
        let strategy = |bot: usize| SeriesBot {
            identity: self.roster.bots[bot].identity().clone(),
            seats: self.seats_of(bot).count(),
            points: tally.points[bot].estimate(Scale::points(rules, players, 1)),
        };
        let strategies: Vec<SeriesBot> = (0..tally.points.len()).map(strategy).collect();
        let points = |bot: usize| strategies[bot].points;
        let bots = 0..strategies.len();
        let best = bots.clone().rev().max_by(|&a, &b| points(a).mean.total_cmp(&points(b).mean)).unwrap_or(0);
        // The tally adds up the bot's seats, and a series is won by one player.
        let seats = strategies[best].seats as f64;
        let one_player = Scale { unit: f64::from(SHARE) * seats, most: 1.0 / seats, ..Scale::share(players) };
        let length = |(games, tally): (usize, &LengthTally)| LengthResult {
            games,
            series: tally.ties.n as u64,
            win_rate: tally.wins[best].estimate(one_player),
            // One game gives no lead that a second could not make up.
            last_game_matters: tally.last_game_matters.estimate(if games <= 2 { ALWAYS } else { Scale::RATE }),
            ties: tally.ties.estimate(Scale::RATE),
        };
        let lengths: Vec<LengthResult> = (1..).zip(&tally.lengths).map(length).filter(|it| it.series > 0).collect();
        let shortest = |end: fn(&Estimate) -> f64| Some(lengths.iter().find(|it| end(&it.win_rate) >= target)?.games);
        let scoring = rules.points().iter().rposition(|&points| points > 0).unwrap_or(0);
        PointsTableResult {
            points: rules.points()[..=scoring].to_vec(),
            games: tally.points[0].deals * self.games_per_deal,
            better: strategies[best].identity.name.clone(),
            is_surely_better: bots.filter(|&bot| bot != best).all(|bot| points(bot).high < points(best).low),
            games_needed: shortest(|rate| rate.mean),
            games_needed_low: shortest(|rate| rate.high),
            games_needed_high: shortest(|rate| rate.low),
            strategies,
            lengths,
        }
    }
}
