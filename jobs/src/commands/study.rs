//! What `balance`, `sweep` and `search` have in common: who plays, what is measured, and what counts as an edge.

use serde::{Deserialize, Deserializer, Serialize};
use shell_sprint_bots::{BotKind, BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::words::grouped;
use shell_sprint_sim::Error;
use shell_sprint_sim::design::{StudyBot, USUAL_SECONDS_PER_TURN};

use crate::limits::USUAL_PLAYERS;
use crate::running::memory;
use crate::store::resumed_plan;
use crate::{Arguments, RunOptions, defaults, limits};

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
#[serde(default)]
pub struct StudyOptions {
    /// The bot in every seat. The default is `neural`, or the one that a resumed run has. With a `table` it plays only
    /// the games for card values, luck and skill, and the default is the table's strongest kind.
    pub bot: Option<String>,
    /// A bot for each seat, in the order in which they sit. They take turns to move first. With a table, `players` must
    /// be its size or the default.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<String>,
    /// How long people take over a turn, which turns lengths into minutes. The default is 20.
    pub seconds_per_turn: f64,
    /// How often a bot that learns is trained for each set of rules. The default is 6, or 12 at two players.
    pub trainings: Option<usize>,
    /// The least edge of a seat or colour that is a finding, in percentage points of win rate. The default is 1.
    pub min_edge: f64,
    /// Whether to leave out what each card is worth. That saves games only at a mixed table.
    pub no_card_values: bool,
}

pub(super) fn smallest(sizes: &[usize]) -> usize {
    sizes.iter().copied().min().unwrap_or_default()
}

/// Reads a job's table sizes, which were once stored as one number.
pub(super) fn one_or_more<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<usize>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged)]
    enum Sizes {
        One(usize),
        More(Vec<usize>),
    }
    Ok(match Sizes::deserialize(deserializer)? {
        Sizes::One(players) => vec![players],
        Sizes::More(sizes) => sizes,
    })
}

impl Default for StudyOptions {
    fn default() -> Self {
        defaults(Self::from_arguments).1
    }
}

impl StudyOptions {
    /// Takes the table sizes, and the other options.
    pub(super) fn from_arguments(given: &mut Arguments) -> Result<(Vec<usize>, Self), Error> {
        let study = Self {
            bot: given.value("bot")?,
            table: given.values("table")?,
            seconds_per_turn: given.number(limits::SECONDS_PER_TURN)?.unwrap_or(USUAL_SECONDS_PER_TURN),
            trainings: given.number(limits::TRAININGS)?,
            min_edge: given.number(limits::MIN_EDGE)?.unwrap_or(1.0),
            no_card_values: given.switch("no-card-values")?,
        };
        match given.read("players", limits::table_sizes)? {
            Some(sizes) if study.table.len() > 1 && sizes != [study.table.len()] => Err(study.other_size()),
            sizes => Ok((sizes.unwrap_or(vec![USUAL_PLAYERS]), study)),
        }
    }

    pub(super) fn study_bot(&self, registry: &Registry, players: usize) -> Result<StudyBot, Error> {
        let bot = self.other_bot(registry, self.bot.as_deref().unwrap_or(USUAL_BOT), players)?;
        let (specs, places) = registry.specs(&self.table)?;
        Ok(bot.at_table(&places.iter().map(|&place| specs[place].clone()).collect::<Vec<_>>()))
    }

    /// The table sizes to play, which a table fixes.
    pub(super) fn sizes(&self, asked: &[usize]) -> Result<Vec<usize>, Error> {
        limits::check_sizes(asked)?;
        let seats = self.table.len();
        if seats == 0 {
            return Ok(asked.to_vec());
        }
        if !limits::PLAYERS.range.contains(&seats) {
            refuse!(
                "--table is given {}, and a table seats 2 to 5. Give it once for each seat, as in `--table child \
                 --table neural`.",
                if seats == 1 { "once".into() } else { format!("{seats} times") }
            );
        }
        if asked != [seats] && asked != [USUAL_PLAYERS] {
            return Err(self.other_size());
        }
        Ok(vec![seats])
    }

    /// The error for table sizes that are not the table's.
    fn other_size(&self) -> Error {
        Error::BadInput(format!("--table seats {}, which fixes the size. Leave out --players.", self.table.len()))
    }

    /// Of the table's bots, the one that speaks best for a deck. Among equals it is the last.
    fn strongest_at_table(&self, registry: &Registry) -> Option<String> {
        let merits = |bot: &&String| {
            let spec = registry.spec(bot).ok()?;
            let kind = spec.kind()?;
            Some((!kind.is_cheat(), !kind.is_weak(), kind.learns(), kind.name() != "random", kind.name() != "child"))
        };
        self.table.iter().max_by_key(merits).cloned()
    }

    pub(super) fn other_bot(&self, registry: &Registry, bot: &str, players: usize) -> Result<StudyBot, Error> {
        Ok(StudyBot::new(registry, bot, self.trainings_at(players))?.with_seconds_per_turn(self.seconds_per_turn))
    }

    fn trainings_at(&self, players: usize) -> usize {
        self.trainings.unwrap_or(if players == 2 { 12 } else { 6 })
    }

    /// The most that the bots' tables take under any of these rules.
    pub(super) fn table_memory(&self, rules: impl IntoIterator<Item = Rules>, bots: &[BotSpec], players: usize) -> u64 {
        rules.into_iter().map(|rules| memory::of_a_study(&rules, bots, self.trainings_at(players))).max().unwrap_or(0)
    }

    /// As a fraction.
    pub(super) fn edge(&self) -> f64 {
        self.min_edge / 100.0
    }

    /// Checks the numbers, and fills in the bot. Gives the games that were `asked` for, or else the bot's default.
    pub(super) fn filled_in(
        &self,
        options: &RunOptions,
        registry: &Registry,
        asked: Option<u64>,
        usual: UsualGames,
        monitor: &Monitor,
    ) -> Result<(Self, u64), Error> {
        limits::TRAININGS.check(self.trainings)?;
        limits::MIN_EDGE.check([self.min_edge])?;
        limits::SECONDS_PER_TURN.check([self.seconds_per_turn])?;
        limits::GAMES.check(asked)?;
        let saved = || resumed_plan(options)?.study_bot().map(str::to_owned);
        let bot = self.bot.clone().or_else(saved).or_else(|| self.strongest_at_table(registry));
        let bot = bot.unwrap_or(USUAL_BOT.into());
        let (specs, _) = registry.specs(&[&self.table[..], std::slice::from_ref(&bot)].concat())?;
        let games = asked.unwrap_or_else(|| usual.of(&specs, monitor));
        Ok((Self { bot: Some(bot), ..self.clone() }, games))
    }
}

impl UsualGames {
    /// A slow bot gets far fewer, which it says.
    fn of(self, bots: &[BotSpec], monitor: &Monitor) -> u64 {
        let Some(bot) = bots.iter().find(|bot| !bot.kind().is_some_and(BotKind::is_quick)) else {
            let are_tables = bots.iter().all(|bot| bot.kind().is_some_and(BotKind::is_table));
            return if are_tables { self.table } else { self.quick_bot };
        };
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
