//! Games to watch: for some measures, the first game that shows what is counted.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Record, Rules};

use crate::log::{self, LoggedGame};
use crate::{PlayedGame, Tally};

/// For each measure's name, the number of the first game that shows it, and that game's line of the log.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Examples(BTreeMap<String, (u64, String)>);

/// Which games are examples of a measure, and what to look for in them.
#[derive(Clone, Copy)]
pub struct Example {
    /// What such a game adds to the measure's count.
    pub total: i64,
    pub shows: &'static str,
    /// The turn that shows it, counted from 1.
    pub turn: fn(&Record) -> Option<usize>,
}

/// A game that shows what a measure counts.
#[derive(Clone, Debug, Serialize)]
pub struct GameToWatch {
    /// The measure's [name](crate::design::MeasureKey::name).
    pub measure: String,
    /// Its number in the log.
    pub game: u64,
    /// What to look for, such as `a loser plays the last card`.
    #[serde(skip)]
    pub shows: &'static str,
    /// The turn that shows it, counted from 1.
    pub turn: usize,
    /// The game itself.
    #[serde(skip)]
    pub logged: LoggedGame,
    #[serde(skip)]
    line: String,
}

impl GameToWatch {
    /// A log of these games, which were played by these rules.
    pub fn log(games: &[Self], rules: &Rules) -> String {
        let lines: BTreeMap<u64, &str> = games.iter().map(|game| (game.game, &*game.line)).collect();
        String::from_utf8_lossy(&log::header(rules, None)).into_owned() + &String::from_iter(lines.into_values())
    }
}

impl Examples {
    fn would_keep(&self, measure: &str, game: u64) -> bool {
        self.0.get(measure).is_none_or(|&(kept, _)| game < kept)
    }

    pub fn offer(&mut self, measure: &str, game: &PlayedGame) {
        if self.would_keep(measure, game.number) {
            let mut line = Vec::new();
            log::write_game(&mut line, game);
            self.0.insert(measure.to_owned(), (game.number, String::from_utf8_lossy(&line).into_owned()));
        }
    }

    pub fn get(&self, measure: &str, example: Example, rules: &Rules) -> Option<GameToWatch> {
        let (game, line) = self.0.get(measure)?.clone();
        let text = [log::header(rules, None), line.clone().into_bytes()].concat();
        let logged = log::Reader::new(&text[..], "").ok()?.next_game().ok()??;
        let turn = (example.turn)(&logged.record)?;
        Some(GameToWatch { measure: measure.to_owned(), game, shows: example.shows, turn, logged, line })
    }
}

impl Tally for Examples {
    fn merge(&mut self, other: &Self) {
        for (measure, example) in &other.0 {
            if self.would_keep(measure, example.0) {
                self.0.insert(measure.clone(), example.clone());
            }
        }
    }
}
