//! What `balance`, `sweep` and `search` have in common: who plays, what is measured, and what counts as an edge.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::words::grouped;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::{RunContext, StudyBot};

use super::task::ActiveRun;
use super::{RunOptions, limits, memory};

const USUAL_BOT: &str = "neural";
/// The default games of a slow bot, such as `mc`.
const SLOW_GAMES: u64 = 4000;

/// A command's default games for each deck.
#[derive(Clone, Copy)]
pub(super) struct UsualGames {
    pub quick_bot: u64,
    pub table: u64,
}

/// Who plays when a set of rules is studied, and what is measured.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StudyOptions {
    /// The bot in every seat. The default is `neural`, or the one that a resumed run has.
    pub bot: Option<String>,
    /// How often a bot that learns is trained for each set of rules. The default is 6, or 12 at two players.
    pub trainings: Option<usize>,
    /// The least edge of a seat or colour that is a finding, in percentage points of win rate. The default is 1.
    pub min_edge: f64,
    /// Whether to leave out the games that measure what each card is worth, which are over half of all.
    pub no_card_values: bool,
}

impl Default for StudyOptions {
    fn default() -> Self {
        Self { bot: None, trainings: None, min_edge: 1.0, no_card_values: false }
    }
}

impl StudyOptions {
    pub(super) fn study_bot(&self, registry: &Registry, players: usize) -> Result<StudyBot, Error> {
        self.other_bot(registry, self.bot.as_deref().unwrap_or(USUAL_BOT), players)
    }

    pub(super) fn other_bot(&self, registry: &Registry, bot: &str, players: usize) -> Result<StudyBot, Error> {
        StudyBot::new(registry, bot, self.trainings_at(players))
    }

    fn trainings_at(&self, players: usize) -> usize {
        self.trainings.unwrap_or(if players == 2 { 12 } else { 6 })
    }

    /// The most that the bots' tables take under any of these rules.
    pub(super) fn table_memory(&self, rules: impl IntoIterator<Item = Rules>, bots: &[BotSpec], players: usize) -> u64 {
        rules.into_iter().map(|rules| memory::of_a_study(&rules, bots, self.trainings_at(players))).max().unwrap_or(0)
    }

    /// A study prepares its bot only after its outputs have been replaced. So one that can fail is tried first.
    pub(super) fn try_bot(&self, run: &ActiveRun, rules: &Rules, players: usize) -> Result<(), Error> {
        let bot = self.study_bot(run.registry, players)?;
        if run.options.force && !run.options.resume && bot.spec().files().next().is_some() {
            bot.spec().prepare(&run.setting(rules, players))?;
        }
        Ok(())
    }

    /// As a fraction.
    pub(super) fn edge(&self) -> f64 {
        self.min_edge / 100.0
    }

    /// Checks the numbers, and fills in the bot. Gives the games that were `asked` for, or else the bot's default.
    pub(super) fn filled_in(
        &self,
        options: &RunOptions,
        asked: Option<u64>,
        usual: UsualGames,
        monitor: &Monitor,
    ) -> Result<(Self, u64), Error> {
        limits::TRAININGS.check("--trainings", self.trainings)?;
        limits::MIN_EDGE.check("--min-edge", [self.min_edge])?;
        limits::GAMES.check("--games", asked)?;
        let saved = || options.saved_plan()?.study_bot().map(str::to_owned);
        let bot = self.bot.clone().or_else(saved).unwrap_or(USUAL_BOT.into());
        let games = match asked {
            Some(games) => games,
            None => usual.of(&options.registry.spec(&bot)?, monitor),
        };
        Ok((Self { bot: Some(bot), ..self.clone() }, games))
    }
}

impl UsualGames {
    /// A slow bot gets far fewer, which it says.
    fn of(self, bot: &BotSpec, monitor: &Monitor) -> u64 {
        if let Some(kind) = bot.kind().filter(|kind| kind.is_quick()) {
            return if kind.is_table() { self.table } else { self.quick_bot };
        }
        monitor.notify(&format!(
            "{} is slow, so a deck gets {} games, not {}.\n\
             Cards, luck and skill take about twice as many again.\n\
             Expect wide intervals: about ±2 points on a win rate. --games narrows them.",
            bot.name(),
            grouped(SLOW_GAMES),
            grouped(self.quick_bot)
        ));
        SLOW_GAMES
    }
}
