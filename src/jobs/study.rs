//! What `balance`, `sweep` and `search` have in common: who plays, what is measured, and what counts as an edge.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{Monitor, Registry};
use shell_sprint_reports::words::grouped;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::StudyBot;

use super::limits;

/// The default games of a bot that plays one at a time: under a minute of one core for `mc`.
const SLOW_GAMES: u64 = 4000;

/// Who plays when a set of rules is studied, and what is measured.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyOptions {
    /// The bot in every seat. The default is `learned`.
    pub bot: String,
    /// How often a bot that learns is trained for each set of rules. The default is 6, or 12 at two players.
    pub trainings: Option<usize>,
    /// The least edge of a seat or colour that is a finding, in percentage points of win rate. The default is 1.
    pub min_edge: f64,
    /// Whether to leave out the games that measure what each card is worth, which are over half of all.
    pub no_card_values: bool,
}

impl Default for StudyOptions {
    fn default() -> Self {
        Self { bot: "learned".into(), trainings: None, min_edge: 1.0, no_card_values: false }
    }
}

impl StudyOptions {
    pub(super) fn study_bot(&self, registry: &Registry, players: usize) -> Result<StudyBot, Error> {
        self.other_bot(registry, &self.bot, players)
    }

    pub(super) fn other_bot(&self, registry: &Registry, bot: &str, players: usize) -> Result<StudyBot, Error> {
        StudyBot::new(registry, bot, self.trainings.unwrap_or(if players == 2 { 12 } else { 6 }))
    }

    /// As a fraction.
    pub(super) fn edge(&self) -> f64 {
        self.min_edge / 100.0
    }

    /// Checks the numbers, and gives the games that were `asked` for. Else it gives the `usual` number, or far fewer for a
    /// slow bot, which it then says.
    pub(super) fn games(
        &self,
        registry: &Registry,
        asked: Option<u64>,
        usual: u64,
        monitor: &Monitor,
    ) -> Result<u64, Error> {
        limits::TRAININGS.check("--trainings", self.trainings)?;
        limits::MIN_EDGE.check("--min-edge", [self.min_edge])?;
        limits::GAMES.check("--games", asked)?;
        if let Some(games) = asked {
            return Ok(games);
        }
        let bot = StudyBot::new(registry, &self.bot, 1)?;
        if bot.is_quick() {
            return Ok(usual);
        }
        monitor.notify(&format!(
            "{} plays one game at a time, so a deck gets {} games, not {}.\n\
             Cards, luck and skill take about twice as many again.\n\
             Expect wide intervals: about ±2 points on a win rate. --games narrows them.",
            bot.spec().name(),
            grouped(SLOW_GAMES),
            grouped(usual)
        ));
        Ok(SLOW_GAMES)
    }
}
