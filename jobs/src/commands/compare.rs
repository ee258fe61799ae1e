//! Two bots, compared.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::comparison::{Comparison, PairedTest};
use shell_sprint_sim::{Error, RunContext, Schedule};

use super::FieldOptions;
use crate::running::{Task, Work, json_by_size, staged};
use crate::store::is_standard_output;
use crate::{Arguments, Job, Output, RunOptions, defaults_with, limits};

/// Finds out whether one bot is better than another, in as few games as it takes. There is a result for each table
/// size, and in a gauntlet for each opponent.
///
/// ```
/// use shell_sprint::jobs::{Compare, Job, RunOptions};
/// use shell_sprint::jobs::Verdict;
///
/// let mut compare = Compare::new("greedy", "random");
/// compare.players = vec![2, 5];
/// let tables = compare.run(&RunOptions::seeded(1))?.results;
/// assert!(tables.iter().all(|table| table.verdict == Verdict::Better));
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Compare {
    /// The bot that the verdict is about, and the one that it is measured against.
    pub bots: [String; 2],
    /// The opponents, and the evidence that is wanted.
    #[serde(flatten)]
    pub against: FieldOptions,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The table sizes, each played in turn. The default is 4 alone.
    pub players: Vec<usize>,
    /// The most games at each table size, of both bots together. The default is a million.
    pub games: u64,
    /// Whether each opponent is taken in turn, in all the other seats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gauntlet: bool,
    /// The file of `--log`, which the report names in its advice.
    #[serde(skip)]
    log: Option<String>,
}

impl Compare {
    /// A comparison of `first` with `second`, with every default.
    pub fn new(first: impl Into<String>, second: impl Into<String>) -> Self {
        defaults_with([first.into(), second.into()], Self::from_arguments)
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let bots = <[String; 2]>::try_from(given.values(Arguments::UNNAMED)?);
        Ok(Self {
            bots: bots.map_err(|_| Error::BadInput("`compare` takes two bots. Name both.".into()))?,
            against: FieldOptions::from_arguments(given)?,
            players: given.read("players", limits::table_sizes)?.unwrap_or(vec![limits::USUAL_PLAYERS]),
            games: given.number(limits::GAMES)?.unwrap_or(1_000_000),
            gauntlet: given.switch("gauntlet")?,
            rules: given.rules()?,
            log: None,
        })
    }

    /// The sets of opponents that are played in turn.
    fn opponents(&self) -> Vec<FieldOptions> {
        if !self.gauntlet {
            return vec![self.against.clone()];
        }
        let bots = &self.against.field;
        let distinct = bots.iter().enumerate().filter(|(place, bot)| !bots[..*place].contains(bot));
        distinct.map(|(_, bot)| FieldOptions { field: vec![bot.clone()], ..self.against.clone() }).collect()
    }
}

impl Job for Compare {
    type Results = Vec<Comparison>;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        limits::check_sizes(&self.players)?;
        limits::GAMES.check([self.games])?;
        self.against.check()?;
        if self.players.len() > 1 && options.has_transcripts() {
            return Err(Error::BadInput(
                "--log and --records take one table size, since each size numbers its games from 0. Give --players \
                 a number: with the same --seed it plays the same games as under `all`."
                    .into(),
            ));
        }
        if self.opponents().len() > 1 && options.has_transcripts() {
            return Err(Error::BadInput(
                "--log and --records take one opponent of a gauntlet, since each numbers its games from 0. Leave out \
                 --gauntlet and give one --field: with the same --seed it plays the same games."
                    .into(),
            ));
        }
        let log = options.log.as_deref().filter(|log| !is_standard_output(log)).map(|log| log.display().to_string());
        staged::prepare(options, monitor, |_| Ok(Self { log, ..self.clone() }))
    }
}

impl Task for Compare {
    const COMMAND: &str = "compare";
    const SHARDS: bool = false;
    const TABLES: &[&str] = &["comparison", "bots", "worst_games"];

    fn game(&self) -> (&Rules, usize) {
        (&self.rules, self.players[0])
    }

    fn is_vouched_for(&self) -> bool {
        self.against.vouch
    }

    fn bots(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        self.players.iter().try_for_each(|&players| self.rules.seat(players))?;
        if self.gauntlet {
            Schedule::check_bots(self.against.field.len())?;
            return Ok(registry.specs(&[&self.bots[..], &self.against.field].concat())?.0);
        }
        Ok(self.against.specs(registry, &self.bots)?.0)
    }

    fn perform(&self, registry: &Registry, run: &mut RunContext) -> Result<Output<Self::Results>, Error> {
        let opponents = self.opponents();
        let matches = opponents.iter().flat_map(|against| self.players.iter().map(move |&players| (against, players)));
        let tables = run.each(matches, |run, (against, players)| {
            let whose = if self.gauntlet { format!(" against {}", against.field[0]) } else { String::new() };
            let (setup, places) = against.prepare(registry, run, &self.rules, players, &self.bots)?;
            let test = PairedTest::new(setup, [places[0], places[1]], against.stopping_rule(), self.games);
            Ok(test.results(&run.runner.run(&format!("{players} players{whose}"), &test)?))
        })?;
        let report = shell_sprint_reports::comparison::compare(&tables, self.log.as_deref());
        let json = json_by_size(&tables, self.players.len() == 1 && !self.gauntlet, run.seed);
        Ok(Output::new(json, report, &self.rules, tables))
    }
}
