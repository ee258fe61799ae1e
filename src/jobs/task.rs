//! What a job that plays games on the runner has to provide. Seeds, checkpoints, shards and outputs then come free.

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use shell_sprint_bots::exec::Activities;
use shell_sprint_bots::{BotContext, BotSpec, Monitor, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::{Appendix, Report};
use shell_sprint_sim::design::RunContext;
use shell_sprint_sim::{Error, OnFault, Roster, Runner, Shard};

use super::{RunOptions, memory};

/// A job with every default filled in, as checkpoints store it. It holds nothing that does not decide a digit.
///
/// A field named `games` is the budget, which a resumed run may raise. So what a stage's deal means must not depend on it.
pub trait Task: Serialize + DeserializeOwned + Sync {
    /// The job as users write it, which is often the same type.
    type Job;
    type Results;

    /// The command's name.
    const COMMAND: &str;
    /// Whether `--shard` applies.
    const SHARDS: bool;
    /// The stems of the CSV files that it writes.
    const TABLES: &[&str];

    /// Checks the job's numbers, and fills in its defaults.
    fn of(job: &Self::Job, options: &RunOptions, monitor: &Monitor) -> Result<Self, Error>;

    /// The rules that it is about.
    fn rules(&self) -> &Rules;

    /// Finds any other bad input, before a file is made or a game is played. Returns the bots that may play.
    fn check(&self, registry: &Registry) -> Result<Vec<BotSpec>, Error>;

    /// The most memory that its bots' tables take at once, in bytes.
    fn table_memory(&self, bots: &[BotSpec]) -> u64 {
        memory::of_a_roster(self.rules(), bots)
    }

    /// Plays its stages on `run.runner`, and works out the results.
    fn perform(&self, run: &mut ActiveRun) -> Result<Product<Self::Results>, Error>;
}

/// What a task works with.
pub struct ActiveRun<'a> {
    pub registry: &'a Registry,
    pub seed: u64,
    pub runner: Runner,
    pub options: &'a RunOptions,
    pub monitor: &'a Monitor,
    pub activities: Activities,
}

impl ActiveRun<'_> {
    /// Prepares bots for these rules and this table size.
    pub fn roster(&self, rules: &Rules, players: usize, specs: &[BotSpec], vouch: bool) -> Result<Roster, Error> {
        let roster = Roster::new(&self.setting(rules, players), specs, self.on_fault())?;
        Ok(if vouch { roster.vouched_for() } else { roster })
    }

    /// The results at each table size in turn, as far as the run gets before it is cancelled.
    pub fn at_each_size<T>(
        &mut self,
        sizes: &[usize],
        mut play: impl FnMut(&mut Self, usize) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let mut tables = Vec::new();
        for &players in sizes {
            tables.push(play(self, players)?);
            if self.runner.is_partial() {
                break;
            }
        }
        Ok(tables)
    }
}

impl RunContext for ActiveRun<'_> {
    fn seed(&self) -> u64 {
        self.seed
    }

    fn setting(&self, rules: &Rules, players: usize) -> BotContext {
        self.options.context(rules, players, self.monitor.clone()).with_activities(self.activities.clone())
    }

    fn on_fault(&self) -> OnFault {
        self.options.on_fault
    }

    fn runner(&mut self) -> &mut Runner {
        &mut self.runner
    }

    fn is_shard(&self) -> bool {
        self.runner.shard() != Shard::WHOLE
    }
}

/// What a task gives.
pub struct Product<R> {
    pub results: R,
    /// `results.json` without `run`.
    pub json: Value,
    pub report: Report,
    pub appendix: Appendix,
    /// More files for `--out`: each one's name and text.
    pub files: Vec<(String, String)>,
}

impl<R: Serialize> Product<R> {
    pub fn new(report: Report, results: R) -> Self {
        Self { json: json!(results), results, report, appendix: Appendix::default(), files: Vec::new() }
    }
}

impl<R: Serialize> Product<Vec<R>> {
    /// Of a task that was asked for these table sizes. With just one, the JSON is that table's alone.
    pub fn by_size(report: Report, tables: Vec<R>, sizes: &[usize], seed: u64) -> Self {
        let json = match sizes {
            [_] => json!(tables[0]),
            _ => json!({ "format": 1, "seed": seed, "tables": tables }),
        };
        Self { results: tables, json, report, appendix: Appendix::default(), files: Vec::new() }
    }
}
