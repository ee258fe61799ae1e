//! What `league` reports.

use std::collections::BTreeMap;

use serde::Serialize;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_engine::Rules;

use crate::log::{self, LoggedGame};
use crate::tournament::HeadToHead;
use crate::{Estimate, PlayedGame};

/// A league's table.
#[derive(Clone, Debug, Serialize)]
pub struct LeagueResults {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of the latest update that played, unless it was killed.
    pub seed: Option<u64>,
    /// The seats at the table.
    pub players: usize,
    /// The rules that were played by.
    pub rules: Rules,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
    /// The entrant whose rating is 0. Without one, the ratings have an average of 0.
    pub anchor: Option<String>,
    /// Whether the folders are confined.
    pub sandbox: bool,
    /// How many games an entrant was to play, on average.
    pub games_each: u64,
    /// The games of all the updates.
    pub games: u64,
    /// Those of them that do not count, since they had an ejected entrant or were played under other limits.
    pub games_set_aside: u64,
    /// The rated entrants from the best down, and then the others in the order of [`Status`].
    pub entrants: Vec<EntrantResult>,
    /// Each two rated entrants that met, both ways round, in the order of the ratings.
    pub head_to_head: Vec<HeadToHead>,
    /// Each update that played, from the first.
    pub calls: Vec<UpdateSummary>,
}

/// What one update played.
#[derive(Clone, Debug, Serialize)]
pub struct UpdateSummary {
    /// Its seed, which an update that was killed never told.
    pub seed: Option<u64>,
    /// The games that it added.
    pub games: u64,
    /// Whether outside bots were confined.
    pub sandbox: bool,
}

/// Whether an entrant is in the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It plays.
    Rated,
    /// It can play, but has no game that counts.
    #[default]
    Waiting,
    /// It faulted in too many games running.
    Ejected,
    /// It cannot be started.
    Broken,
}

/// How one entrant did. Only a rated one that has played has figures.
#[derive(Clone, Debug, Default, Serialize)]
pub struct EntrantResult {
    /// Its folder's name, or a yardstick's.
    pub name: String,
    /// Whether it is in the table.
    pub status: Status,
    /// Its rank, from 1.
    pub rank: Option<usize>,
    /// The best and the worst rank that it could hold.
    pub ranks: Option<[usize; 2]>,
    /// Its rating in Elo points.
    pub rating: Option<Estimate>,
    /// Points a game, among the entrants that it happened to meet.
    pub points: Option<Estimate>,
    /// The share of games won. A tie for first shares the win.
    pub win_rate: Option<Estimate>,
    /// The share of series won, if series are played.
    pub series_win_rate: Option<Estimate>,
    /// Its seats in games that count.
    pub games: u64,
    /// The games that it forfeited.
    pub faults: u64,
    /// Why it is broken or was ejected, or else its first fault.
    pub reason: Option<String>,
    /// What it was sent then, what it answered, and the end of its standard error.
    pub evidence: Option<String>,
    /// Changes whenever its play may have.
    pub version: Option<String>,
    /// Whether it is one of the organiser's bots.
    pub yardstick: bool,
    /// Whether it is told secrets.
    pub cheat: bool,
    /// The first game in which it did as badly as it ever has.
    pub lost_game: Option<LostGame>,
    /// How long an outside bot's moves took. That differs from run to run, so the JSON has it under `run`.
    #[serde(skip)]
    pub move_times: MoveTimes,
}

/// A game to learn from.
#[derive(Clone, Debug, Serialize)]
pub struct LostGame {
    /// Its number.
    pub game: u64,
    /// The entrant's seat.
    pub seat: usize,
    /// The whole game.
    #[serde(skip)]
    pub logged: LoggedGame,
}

impl LeagueResults {
    /// A log of the entrants' lost games.
    pub fn lost_games(&self) -> String {
        let lost = self.entrants.iter().filter_map(|entrant| entrant.lost_game.as_ref());
        let games: BTreeMap<u64, &LoggedGame> = lost.map(|lost| (lost.game, &lost.logged)).collect();
        let mut text = log::header(&self.rules, None);
        for (number, LoggedGame { bots, record, outcome, luck, faults, versions, .. }) in games {
            let names = &bots.iter().map(String::as_str).collect::<Vec<_>>();
            let (deal, series, entrants, luck) = (number, None, &[], *luck);
            let game = PlayedGame { number, deal, series, entrants, names, record, outcome, luck, faults, versions };
            log::write_game(&mut text, &game);
        }
        String::from_utf8_lossy(&text).into_owned()
    }
}
