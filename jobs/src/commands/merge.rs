//! The shards of a run, joined.

use std::path::PathBuf;

use shell_sprint_bots::Monitor;
use shell_sprint_sim::design::{BalanceResults, SweepResults};
use shell_sprint_sim::series_length::SeriesResults;
use shell_sprint_sim::{Error, tournament};

use super::{Balance, Run, SeriesLength, Sweep};
use crate::running::{Task, Work, map_results, staged};
use crate::store::Shards;
use crate::{Job, RunOptions};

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
pub struct Merge {
    /// The folders that the shards had as `out`, in any order.
    pub shards: Vec<PathBuf>,
}

/// The results of whichever job the shards played.
#[derive(Clone, Debug)]
pub enum Merged {
    /// The results of a [`Run`].
    Run(Box<tournament::TournamentResults>),
    /// The results of a [`Balance`].
    Balance(Vec<BalanceResults>),
    /// The results of a [`Sweep`].
    Sweep(Vec<SweepResults>),
    /// The results of a [`SeriesLength`].
    SeriesLength(Box<SeriesResults>),
}

impl Merge {
    /// The commands that can be split into shards.
    pub const COMMANDS: &[&str] = &[Run::COMMAND, Balance::COMMAND, Sweep::COMMAND, SeriesLength::COMMAND];

    /// A merge of the shards in these folders.
    pub fn new(shards: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { shards: shards.into_iter().map(Into::into).collect() }
    }
}

impl Job for Merge {
    type Results = Merged;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        if options.seed.is_some() || options.shard.is_some() {
            refuse!("`merge` reads --seed and --shard from the shards. Leave them out.");
        }
        let shards = Shards::read(&self.shards, options.same_bots, monitor)?;
        match shards.plan().command.as_str() {
            Run::COMMAND => merged::<Run>(shards, options, monitor, |results| Merged::Run(results.into())),
            Balance::COMMAND => merged::<Balance>(shards, options, monitor, Merged::Balance),
            Sweep::COMMAND => merged::<Sweep>(shards, options, monitor, Merged::Sweep),
            SeriesLength::COMMAND => {
                merged::<SeriesLength>(shards, options, monitor, |it| Merged::SeriesLength(it.into()))
            }
            other => refuse!("`{other}` has no shards to merge. To see its results again, repeat it with --resume."),
        }
    }
}

fn merged<'a, T: Task + 'a>(
    shards: Shards,
    options: &'a RunOptions,
    monitor: &Monitor,
    wrap: fn(T::Results) -> Merged,
) -> Result<Work<'a, Merged>, Error> {
    let work = staged::prepare_merge::<T>(shards, options, monitor)?;
    Ok(Box::new(move |run| map_results(work(run), wrap)))
}
