//! The steps that every job takes: it is checked, it runs on one runner, and its output is completed and saved.

use std::time::Instant;

use serde_json::json;
use shell_sprint_bots::exec::Activities;
use shell_sprint_bots::{BotContext, Monitor};
use shell_sprint_engine::Rules;
use shell_sprint_sim::{Error, Runner};

use super::move_times;
use crate::{JobError, JobResult, Output, RunOptions};

/// What is left to do once a job has been checked and has claimed its outputs.
pub type Work<'a, R> = Box<dyn FnOnce(ActiveRun) -> JobResult<R> + 'a>;

/// Something that a user can ask for. With the seed, a job's fields decide every digit of its results.
pub trait Job {
    /// Its figures.
    type Results;

    /// Finds all bad input and claims the outputs. It starts no bot, and changes no file.
    #[doc(hidden)]
    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error>;

    /// The most threads that the job can use.
    #[doc(hidden)]
    fn most_threads(&self) -> usize {
        usize::MAX
    }

    /// Carries out the job in silence.
    fn run(&self, options: &RunOptions) -> JobResult<Self::Results> {
        self.run_with(options, Monitor::new())
    }

    /// Carries out the job, with a monitor that hears its notices and progress, and can cancel it.
    ///
    /// ```
    /// use shell_sprint::jobs::{Job, Run, RunOptions};
    /// use shell_sprint::{CancelToken, Error, Monitor};
    ///
    /// let mut run = Run::new(["greedy", "random"]);
    /// run.games = 1_000_000_000_000;
    /// let cancel = CancelToken::new();
    /// let monitor = Monitor::new().with_cancel(cancel.clone()).with_progress(move |progress| {
    ///     if progress.games > 10_000 {
    ///         cancel.cancel();
    ///     }
    /// });
    /// let stopped = run.run_with(&RunOptions::default(), monitor).unwrap_err();
    /// assert_eq!(stopped.error, Error::Interrupted);
    /// assert!(stopped.output.unwrap().results.games > 10_000);
    /// ```
    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<Self::Results> {
        let start = Instant::now();
        options.check()?;
        let work = self.prepare(options, &monitor)?;
        let runner = Runner::new(options.threads().min(self.most_threads()), monitor.clone())?;
        work(ActiveRun { options: options.clone(), monitor, runner, activities: Activities::default(), start })
    }

    /// Checks the job, its bots' names and its outputs, as `--dry-run` does. No bot is started, and nothing is written.
    fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
        options.check()?;
        self.prepare(options, &monitor).map(drop)
    }
}

/// What a job works with while it runs.
pub struct ActiveRun {
    pub(crate) options: RunOptions,
    pub(crate) monitor: Monitor,
    pub(crate) runner: Runner,
    /// Outside bots' move times and standard error.
    pub(crate) activities: Activities,
    start: Instant,
}

impl ActiveRun {
    /// What bots are prepared with, for these rules and this table size.
    pub(crate) fn context(&self, rules: &Rules, players: usize) -> BotContext {
        self.options.context(rules, players, self.monitor.clone()).with_activities(self.activities.clone())
    }

    /// Adds what every output says, and has `save` write it. An output that comes with an error is marked as partial.
    /// It is returned even if it could not be saved, so that it is not lost.
    pub(crate) fn finish<R>(
        &self,
        mut output: Output<R>,
        ended: Result<(), Error>,
        save: impl FnOnce(&Output<R>) -> Result<(), Error>,
    ) -> JobResult<R> {
        let json = &mut output.json;
        // JavaScript reads a number above 2^53 as another.
        json["seed_text"] = json!(json["seed"].as_u64().map(|seed| seed.to_string()));
        if ended.is_err() {
            json["partial"] = true.into();
            output.report.warn("PARTIAL: it was stopped before its end. These are the results so far.");
        }
        let run = &mut json["run"];
        run["seconds"] = self.start.elapsed().as_secs_f64().into();
        run["threads"] = self.runner.pool().current_num_threads().into();
        run["simd"] = self.options.simd.to_string().into();
        run["version"] = env!("CARGO_PKG_VERSION").into();
        move_times::add_to(json, &move_times::of(&self.activities.all()));
        match save(&output).and(ended) {
            Ok(()) => Ok(output),
            Err(error) => Err(JobError { error, output: Some(Box::new(output)) }),
        }
    }
}
