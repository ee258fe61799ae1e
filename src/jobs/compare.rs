//! Two bots, compared.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;
use shell_sprint_sim::comparison::{Comparison, PairedTest};

use super::task::{ActiveRun, Product, Task};
use super::{FieldOptions, RunOptions, limits};

/// Finds out whether one bot is better than another, in as few games as it takes. There is a result for each table size.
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
        }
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
        Ok(job.clone())
    }

    fn rules(&self) -> &Rules {
        &self.rules
    }

    fn check(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error> {
        self.players.iter().try_for_each(|&players| self.rules.seat(players))?;
        Ok(self.against.specs(registry, &self.bots)?.0)
    }

    fn perform(&self, run: &mut ActiveRun) -> Result<Product<Self::Results>, Error> {
        let tables = run.at_each_size(&self.players, |run, players| {
            let (setup, places) = self.against.prepare(run, &self.rules, players, &self.bots)?;
            let test = PairedTest::new(setup, [places[0], places[1]], self.against.evidence(), self.games);
            Ok(test.results(&run.runner.run(&format!("{players} players"), &test)?))
        })?;
        let log = run.options.log.as_ref().map(|path| path.display().to_string());
        let report = shell_sprint_reports::comparison::compare(&tables, log.as_deref());
        Ok(Product::by_size(report, tables, &self.players, run.seed))
    }
}
