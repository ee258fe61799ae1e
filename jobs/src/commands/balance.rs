//! Whether a set of rules is fair.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::design;
use shell_sprint_sim::design::{BalanceResults, BalanceStudy, GameToWatch, StudyBot};
use shell_sprint_sim::{Error, RunContext};

use super::StudyOptions;
use super::study::{UsualGames, smallest};
use crate::input::RulesSource;
use crate::running::{Task, Work, json_by_size, staged};
use crate::store::ENDINGS;
use crate::{Arguments, Job, Output, RunOptions, defaults, limits};

const GAMES: UsualGames = UsualGames { quick_bot: 360_000, table: 2_000_000 };

/// Measures seats, colours, pace, the ending, luck and skill, and what each card is worth. There is a result for each table size.
///
/// ```
/// use shell_sprint::Rules;
/// use shell_sprint::jobs::{Balance, Job, RunOptions};
///
/// let mut balance = Balance::new(Rules::sprint().with(&[("deck.red-", "8")])?);
/// balance.study.bot = Some("greedy".into());
/// balance.games = Some(20_000);
/// let worst = balance.run(&RunOptions::seeded(1))?.results[0].findings[0].clone();
/// assert_eq!((worst.kind, worst.subject.as_str()), ("colour", "red"));
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Balance {
    /// The rules to study.
    pub rules: Rules,
    /// Other rules to say what changed from, and what to call them.
    pub against: Option<(String, Rules)>,
    /// The table sizes, each played in turn. The default is 4 alone.
    pub players: Vec<usize>,
    /// Who plays, and what is measured.
    #[serde(flatten)]
    pub study: StudyOptions,
    /// A second bot, such as `mc`, to check the top findings with.
    pub confirm: Option<String>,
    /// About how many games each kind of check takes. The default is 10,000.
    pub confirm_games: u64,
    /// The ordinary games. Cards, luck and skill take about twice as many again. The default is 360,000, or 2 million for
    /// a table and 4,000 for a slow bot.
    pub games: Option<u64>,
}

impl Balance {
    /// A study of these rules, with every default.
    pub fn new(rules: Rules) -> Self {
        Self { rules, ..defaults(Self::from_arguments) }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let (players, study) = StudyOptions::from_arguments(given)?;
        let source = given.rules_source()?;
        let rules = given.load(&source)?;
        // `--deck` and `--set` do not apply to the other rules.
        let base = RulesSource { rules: source.rules, ..RulesSource::default() };
        let against = given.path("against")?.map(|file| given.variant(&base, &file)).transpose()?;
        let (confirm, confirm_games) = (given.value("confirm")?, given.number(limits::CONFIRM_GAMES)?);
        if confirm.is_none() && confirm_games.is_some() {
            refuse!("--confirm-games needs --confirm. Name the bot that checks the findings.");
        }
        let (confirm_games, games) = (confirm_games.unwrap_or(10_000), given.number(limits::GAMES)?);
        Ok(Self { rules, against, players, study, confirm, confirm_games, games })
    }

    fn confirmer(&self, registry: &Registry, players: usize) -> Result<Option<StudyBot>, Error> {
        self.confirm.as_ref().map(|bot| self.study.other_bot(registry, bot, players)).transpose()
    }
}

impl Job for Balance {
    type Results = Vec<BalanceResults>;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        staged::prepare(options, monitor, |registry| {
            let players = self.study.sizes(&self.players)?;
            if self.confirm.is_some() && !self.study.table.is_empty() {
                refuse!("--confirm puts one bot in every seat, so it cannot check a --table. Leave one out.");
            }
            limits::CONFIRM_GAMES.check([self.confirm_games])?;
            if self.players.len() > 1 && options.has_transcripts() {
                refuse!("--log and --records hold the games of one table size. Give --players a number, not `all`.");
            }
            let (study, games) = self.study.filled_in(options, registry, self.games, GAMES, monitor)?;
            Ok(Self { players, study, games: Some(games), ..self.clone() })
        })
    }
}

impl Task for Balance {
    const COMMAND: &str = "balance";
    const IS_STUDY: bool = true;
    const TABLES: &[&str] = &["measures", "findings", "seats", "colours", "lengths", "cards", "players", ENDINGS];

    fn game(&self) -> (&Rules, usize) {
        (&self.rules, self.players[0])
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        for &players in &self.players {
            self.rules.seat(players)?;
            if let Some((name, rules)) = &self.against {
                rules.seat(players).map_err(|error| Error::BadInput(format!("--against {name}: {error}")))?;
            }
        }
        let players = self.players.first().copied().unwrap_or_default();
        let bots = [Some(self.study.study_bot(registry, players)?), self.confirmer(registry, players)?];
        Ok(bots.iter().flatten().flat_map(StudyBot::specs).cloned().collect())
    }

    fn table_memory(&self, bots: &[BotSpec]) -> u64 {
        let rules = self.against.iter().map(|(_, rules)| *rules).chain([self.rules]);
        self.study.table_memory(rules, bots, smallest(&self.players))
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let tables = run.each(&self.players, |run, &players| {
            let study = BalanceStudy {
                rules: self.rules,
                against: self.against.as_ref().map(|(name, rules)| (name.as_str(), *rules)),
                bot: self.study.study_bot(registry, players)?,
                games: self.games.unwrap_or(GAMES.quick_bot),
                card_values: !self.study.no_card_values,
                edge: self.study.edge(),
                confirm: self.confirmer(registry, players)?.map(|bot| (bot, self.confirm_games)),
            };
            study.perform(players, run)
        })?;
        let mut report =
            if self.players.len() == 1 { design::balance(&tables[0]) } else { design::balance_by_size(&tables) };
        let endings = |BalanceResults { analysis, .. }: &BalanceResults| {
            let name = design::endings_file(analysis.players(), tables.len() > 1);
            (!analysis.games_to_watch.is_empty())
                .then(|| (name, GameToWatch::log(&analysis.games_to_watch, &self.rules)))
        };
        report.appendix = design::games_to_watch(&tables);
        let (files, json) =
            (tables.iter().filter_map(endings).collect(), json_by_size(&tables, self.players.len() == 1, run.seed));
        Ok(Output { files, ..Output::new(json, report, &self.rules, tables) })
    }
}
