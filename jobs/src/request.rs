//! From a command's name and arguments to a job that is ready to run.

use std::fmt::Debug;

use shell_sprint_bots::{Monitor, Registry};
use shell_sprint_sim::Error;

use crate::commands::*;
use crate::running::map_results;
use crate::{Arguments, Job, JobResult, RunOptions};

/// The flags that change no digit of the results, and the seed, which is added to a report's command once it is known.
const INCIDENTAL: [&str; 10] =
    ["out", "log", "records", "shard", "threads", "simd", "resume", "force", "same-bots", "seed"];

/// A job of any kind, with its options.
#[derive(Debug)]
pub struct Request {
    job: Box<dyn AnyJob>,
    /// How the job is to be carried out.
    pub options: RunOptions,
}

/// A [`Job`] without the type of its results.
trait AnyJob: Debug {
    fn run(&self, options: &RunOptions, monitor: Monitor) -> JobResult<()>;
    fn check(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error>;
}

impl<J: Job + Debug> AnyJob for J {
    fn run(&self, options: &RunOptions, monitor: Monitor) -> JobResult<()> {
        map_results(self.run_with(options, monitor), drop)
    }

    fn check(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
        self.dry_run(options, monitor)
    }
}

impl Request {
    /// Fills in the job of this command. It reads the rules, and starts no bot.
    pub fn new(command: &str, mut arguments: Arguments, registry: &Registry) -> Result<Self, Error> {
        let repeated = arguments.only(|name| !INCIDENTAL.contains(&name));
        let command = if command == "balance" && arguments.has("from") { Playtest::COMMAND } else { command };
        let unused: &[&str] = match command {
            Playtest::COMMAND => &["same-bots", "resume", "players", "against", "confirm", "confirm-games"],
            "league" => &["on-fault", "same-bots"],
            "review" => &["on-fault", "same-bots", "seed", "resume"],
            _ => &[],
        };
        if let Some(name) = unused.iter().find(|name| arguments.has(name)) {
            refuse!("`{command}` takes no --{name}. Leave it out.");
        }
        let given = &mut arguments;
        let options = RunOptions::from_arguments(given)?;
        let job: Box<dyn AnyJob> = match command {
            "run" => Box::new(Run::from_arguments(given)?),
            "compare" => Box::new(Compare::from_arguments(given)?),
            "tune" => Box::new(Tune::from_arguments(given)?),
            "league" => Box::new(League::from_arguments(given)?),
            "review" => Box::new(Review::from_arguments(given)?),
            "export" => Box::new(Export::from_arguments(given)?),
            "balance" => Box::new(Balance::from_arguments(given)?),
            Playtest::COMMAND => Box::new(Playtest::from_arguments(given)?),
            "sweep" => Box::new(Sweep::from_arguments(given)?),
            "search" => Box::new(Search::from_arguments(given)?),
            "series" => Box::new(SeriesLength::from_arguments(given)?),
            "train" => Box::new(Train::from_arguments(given)?),
            "check-bot" => Box::new(CheckBot::from_arguments(given)?),
            "merge" => Box::new(Merge::new(given.paths(Arguments::UNNAMED))),
            _ => refuse!("`{command}` is no experiment. Give it to the command line."),
        };
        arguments.refuse_the_rest(command)?;
        let (registry, inputs, repeated) = (registry.clone(), arguments.inputs, Some(repeated));
        Ok(Self { job, options: RunOptions { registry, inputs, repeated, ..options } })
    }

    /// [`Job::run_with`]. The figures are in the output's `json`.
    pub fn run(&self, monitor: Monitor) -> JobResult<()> {
        self.job.run(&self.options, monitor)
    }

    /// [`Job::dry_run`].
    pub fn dry_run(&self, monitor: Monitor) -> Result<(), Error> {
        self.job.check(&self.options, monitor)
    }
}
