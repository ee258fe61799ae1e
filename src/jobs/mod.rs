//! What a user can ask for. Each job is plain data, and [`Job::run`] returns its results.
//!
//! | Job | Command | Question |
//! |---|---|---|
//! | [`Run`] | `run` | How do these bots rank? |
//! | [`Compare`] | `compare` | Is this bot better than that one? |
//! | [`Tune`] | `tune` | Which value of a setting is best? |
//! | [`League`] | `league` | How do the bots in this folder rank, as they come and change? |
//! | [`Review`] | `review` | Where does this bot lose its points? |
//! | [`Export`] | `export` | What can a bot learn from these games? |
//! | [`Balance`] | `balance` | Is this deck fair? |
//! | [`Sweep`] | `sweep` | What happens as I change this? |
//! | [`Search`] | `search` | Which deck gives the game that I want? |
//! | [`SeriesLength`] | `series` | How many games must a series have? |
//! | [`Train`] | `train` | How strong can a network get here, or against this bot? |
//! | [`Merge`] | `merge` | What did these shards find together? |
//! | [`CheckBot`] | `check-bot` | Does this bot keep the rules? |
//!
//! A job's fields have the names and defaults of the command's flags, and errors name them as flags.

mod balance;
mod check_bot;
mod compare;
mod export;
mod field;
mod job;
mod judging;
mod league;
pub(crate) mod limits;
mod memory;
mod merge;
mod move_times;
pub(crate) mod options;
mod output;
mod review;
mod run;
mod run_job;
mod search;
mod series;
mod slow_path;
pub(crate) mod study;
mod sweep;
mod task;
mod train;
mod tune;
mod verify;
pub(crate) mod words;

use shell_sprint_bots::Monitor;
use shell_sprint_sim::comparison::{Comparison, Tuning};
use shell_sprint_sim::design::{BalanceResults, SearchResults, SweepResults};
use shell_sprint_sim::series_length::SeriesResults;
use shell_sprint_sim::{Error, tournament};

pub use self::balance::Balance;
pub use self::check_bot::{Check, CheckBot, CheckResults, Grade, Problem};
pub use self::compare::Compare;
pub use self::export::{Export, Exported};
pub use self::field::FieldOptions;
pub use self::job::Job;
pub use self::league::League;
pub use self::merge::{Merge, Merged};
pub use self::options::RunOptions;
pub use self::output::{JobError, JobResult, Output};
pub use self::review::Review;
pub use self::run::Run;
use self::run_job::{ReadyTask, Request};
pub use self::search::Search;
pub use self::series::SeriesLength;
pub use self::study::StudyOptions;
pub use self::sweep::Sweep;
pub use self::train::{Start, Train};
pub use self::tune::Tune;
pub use self::verify::{Verified, verify};

/// Makes a [`Job`] of each job that has a task.
macro_rules! jobs {
    ($($job:ty => $task:ty, $results:ty;)+) => {
        $(
            impl job::Sealed for $job {}

            impl Job for $job {
                type Results = $results;

                fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<$results> {
                    ReadyTask::<$task>::new(self, &request(options, monitor))?.carry_out()
                }

                fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
                    ReadyTask::<$task>::new(self, &request(options, monitor)).map(drop)
                }
            }
        )+
    };
}

jobs! {
    Run => Run, tournament::Results;
    Compare => Compare, Vec<Comparison>;
    Tune => Tune, Tuning;
    Balance => Balance, Vec<BalanceResults>;
    Sweep => sweep::SweepTask, Vec<SweepResults>;
    Search => Search, Vec<SearchResults>;
    SeriesLength => SeriesLength, SeriesResults;
}

impl job::Sealed for Merge {}

impl Job for Merge {
    type Results = Merged;

    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<Merged> {
        self.ready(&request(options, monitor))?()
    }

    fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
        self.ready(&request(options, monitor)).map(drop)
    }
}

fn request(options: &RunOptions, monitor: Monitor) -> Request<'_> {
    Request { options, monitor }
}
