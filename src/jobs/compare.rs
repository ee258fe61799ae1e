//! Two bots, compared.

use serde::{Deserialize, Serialize};
use serde_json::json;
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::comparison::{Comparison, PairedTest};
use shell_sprint_sim::{Error, Schedule};

use super::task::{ActiveRun, Product, Task};
use super::{FieldOptions, RunOptions, limits};

/// Finds out whether one bot is better than another, in as few games as it takes. There is a result for each table size,
/// and in a gauntlet for each bot of the field.
///
/// ```
/// use shell_sprint::jobs::{Compare, Job, RunOptions};
/// use shell_sprint::sim::comparison::Verdict;
///
/// let mut compare = Compare::new("greedy", "random");
/// compare.players = vec![2, 5];
/// let tables = compare.run(&RunOptions::seeded(1))?.results;
/// assert!(tables.iter().all(|table| table.verdict == Verdict::Better));
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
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
    /// Whether each bot of the field is taken in turn, in all the other seats.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub gauntlet: bool,
}

impl Compare {
    /// A comparison of `first` with `second`, with every default.
    pub fn new(first: impl Into<String>, second: impl Into<String>) -> Self {
        Self {
            bots: [first.into(), second.into()],
            against: FieldOptions::default(),
            rules: Rules::sprint(),
            players: vec![4],
            games: 1_000_000,
            gauntlet: false,
        }
    }

    /// The fields that are played in turn.
    fn fields(&self) -> Vec<FieldOptions> {
        if !self.gauntlet {
            return vec![self.against.clone()];
        }
        let bots = &self.against.field;
        let distinct = bots.iter().enumerate().filter(|(place, bot)| !bots[..*place].contains(bot));
        distinct.map(|(_, bot)| FieldOptions { field: vec![bot.clone()], ..self.against.clone() }).collect()
    }
}

impl Task for Compare {
    type Job = Self;
    type Results = Vec<Comparison>;

    const COMMAND: &str = "compare";
    const SHARDS: bool = false;
    const TABLES: &[&str] = &["comparison", "bots", "worst_games"];

    fn of(job: &Self, options: &RunOptions, _monitor: &Monitor) -> Result<Self, Error> {
        limits::check_sizes(&job.players)?;
        limits::GAMES.check("--games", [job.games])?;
        job.against.check()?;
        if job.players.len() > 1 && options.has_transcripts() {
            return Err(Error::BadInput(
                "--log and --records take one table size, since each size numbers its games from 0. Give --players \
                 a number: with the same --seed it plays the same games as under `all`."
                    .into(),
            ));
        }
        if job.fields().len() > 1 && options.has_transcripts() {
            return Err(Error::BadInput("--log and --records take one field, since each numbers its games from 0. Leave out --gauntlet and give one \
                 --field: with the same --seed it plays the same games.".into()));
        }
        Ok(job.clone())
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        self.players.iter().try_for_each(|&players| self.rules.seat(players))?;
        if self.gauntlet {
            Schedule::check_bots(self.against.field.len())?;
            return Ok(registry.specs(&[&self.bots[..], &self.against.field].concat())?.0);
        }
        Ok(self.against.specs(registry, &self.bots)?.0)
    }

    fn perform(&self, run: &mut ActiveRun) -> Result<Product<Self::Results>, Error> {
        let mut tables = Vec::new();
        for against in self.fields() {
            let whose = if self.gauntlet { format!(" against {}", against.field[0]) } else { String::new() };
            tables.extend(run.at_each_size(&self.players, |run, players| {
                let (setup, places) = against.prepare(run, &self.rules, players, &self.bots)?;
                let test = PairedTest::new(setup, [places[0], places[1]], against.evidence(), self.games);
                Ok(test.results(&run.runner.run(&format!("{players} players{whose}"), &test)?))
            })?);
            if run.runner.is_partial() {
                break;
            }
        }
        let log = run.options.log.as_ref().map(|path| path.display().to_string());
        let report = shell_sprint_reports::comparison::compare(&tables, log.as_deref());
        let mut all: Vec<_> = tables.iter().map(as_json).collect();
        let json = match self.players.len() == 1 && !self.gauntlet {
            true => all.remove(0),
            false => json!({ "format": 1, "seed": run.seed, "tables": all }),
        };
        Ok(Product { appendix: Default::default(), results: tables, json, report, files: Vec::new() })
    }
}

fn as_json(table: &Comparison) -> serde_json::Value {
    let mut json = json!(table);
    table.more_games().inspect(|more| json["more_games"] = json!(more));
    json
}
