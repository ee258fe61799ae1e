//! What every job can do.

use shell_sprint_bots::Monitor;
use shell_sprint_sim::Error;

use super::{JobResult, RunOptions};

/// Keeps other crates from implementing [`Job`], so that it can gain methods.
pub trait Sealed {}

/// Something that a user can ask for. With the seed, a job's fields decide every digit of its results.
pub trait Job: Sealed {
    /// Its figures.
    type Results;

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
    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<Self::Results>;

    /// Checks the job, its bots' names and its outputs, as `--dry-run` does. No bot is started, and nothing is written.
    fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error>;
}
