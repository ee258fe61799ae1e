//! The shards of a run, joined.

use std::path::PathBuf;

use shell_sprint_sim::design::{BalanceResults, SweepResults};
use shell_sprint_sim::series_length::SeriesResults;
use shell_sprint_sim::{Error, tournament};

use super::run_job::{ReadyTask, Request};
use super::sweep::SweepTask;
use super::task::Task;
use super::{Balance, JobResult, Run, SeriesLength};
use crate::store::Shards;

/// Joins the shards of a run into the results of the whole. The options' `log` and `records` get the shards' joined.
///
/// ```
/// use shell_sprint::jobs::{Job, Merge, Merged, Run, RunOptions};
///
/// let run = Run::new(["greedy", "random"]);
/// let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
/// for (shard, folder) in ["0/2", "1/2"].into_iter().zip(&folders) {
///     let mut options = RunOptions::seeded(1);
///     options.shard = Some(shard.parse()?);
///     options.out = Some(folder.path().into());
///     run.run(&options)?;
/// }
/// let merged = Merge::new(folders.iter().map(|folder| folder.path())).run(&RunOptions::default())?;
/// let Merged::Run(results) = merged.results else { panic!("the shards were of a tournament") };
/// assert_eq!(results.turns, run.run(&RunOptions::seeded(1))?.results.turns);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Merge {
    /// The folders that the shards had as `out`, in any order.
    pub shards: Vec<PathBuf>,
}

/// The results of whichever job the shards played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Merged {
    /// Of a [`Run`].
    Run(Box<tournament::Results>),
    /// Of a [`Balance`].
    Balance(Vec<BalanceResults>),
    /// Of a [`Sweep`](super::Sweep).
    Sweep(Vec<SweepResults>),
    /// Of a [`SeriesLength`].
    SeriesLength(Box<SeriesResults>),
}

/// What is left to do once the shards have been checked.
type CarryOut<'a> = Box<dyn FnOnce() -> JobResult<Merged> + 'a>;

impl Merge {
    /// The commands that can be split into shards.
    #[cfg(feature = "cli")]
    pub(crate) const COMMANDS: &[&str] = &[Run::COMMAND, Balance::COMMAND, SweepTask::COMMAND, SeriesLength::COMMAND];

    /// A merge of the shards in these folders.
    pub fn new(shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { shards: shards.into_iter().map(Into::into).collect() }
    }

    pub(super) fn ready<'a>(&self, request: &Request<'a>) -> Result<CarryOut<'a>, Error> {
        if request.options.seed.is_some() || request.options.shard.is_some() {
            return Err(Error::BadInput("`merge` reads --seed and --shard from the shards. Leave them out.".into()));
        }
        let shards = Shards::read(&self.shards, request.options.same_bots, &request.monitor)?;
        match shards.command() {
            Run::COMMAND => ready::<Run>(shards, request, |results| Merged::Run(results.into())),
            Balance::COMMAND => ready::<Balance>(shards, request, Merged::Balance),
            SweepTask::COMMAND => ready::<SweepTask>(shards, request, Merged::Sweep),
            SeriesLength::COMMAND => {
                ready::<SeriesLength>(shards, request, |results| Merged::SeriesLength(results.into()))
            }
            other => Err(Error::BadInput(format!(
                "`{other}` has no shards to merge. To see its results again, repeat it with --resume."
            ))),
        }
    }
}

fn ready<'a, T: Task + 'a>(
    shards: Shards,
    request: &Request<'a>,
    wrap: fn(T::Results) -> Merged,
) -> Result<CarryOut<'a>, Error> {
    let task = ReadyTask::<T>::merging(shards, request)?;
    Ok(Box::new(move || task.carry_out().map(|output| output.map(wrap)).map_err(|failure| failure.map(wrap))))
}
