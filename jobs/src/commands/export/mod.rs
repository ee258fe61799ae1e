//! A log's decisions as training data.

mod arrays;
mod lines;

use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;
use shell_sprint_bots::{BotSpec, Identity, Monitor};
use shell_sprint_engine::Rules;
use shell_sprint_reports::review;
use shell_sprint_sim::Error;
use shell_sprint_sim::review::LogSummary;

use self::arrays::{Arrays, Rows};
use self::lines::{FORMAT, Lines, SpareTexts};
use super::judging::{Judging, LoggedSeat};
use crate::running::{ActiveRun, Work};
use crate::store::OutputFile;
use crate::{Arguments, Job, JobResult, Output, RunOptions, limits};

/// Writes a line of JSON for each decision in a log: the seat's view, its legal moves, its move, how the game ended,
/// and a judge's values. `force` lets it replace the file.
#[derive(Clone, Debug)]
pub struct Export {
    /// A log from this program or any other. `-` is standard input.
    pub log: PathBuf,
    /// The file to write. One whose name ends in `.npz` gets NumPy arrays in place of lines. `-` is standard output.
    pub decisions: PathBuf,
    /// The bot whose decisions are wanted, as the log names it. The default is every bot.
    pub bot: Option<String>,
    /// A bot that rates moves. Without one there are no values.
    pub judge: Option<String>,
    /// The most games to take. The default is all.
    pub games: Option<u64>,
}

/// What an [`Export`] wrote.
#[derive(Clone, Debug, Serialize)]
pub struct Exported {
    /// The version of the JSON.
    pub format: u32,
    /// The log's seed, if it tells one.
    pub seed: Option<u64>,
    /// The seats at the table of the first game.
    pub players: usize,
    /// The rules of the log.
    pub rules: Rules,
    /// The bot that gave the values.
    pub judge: Option<Identity>,
    /// The games that were taken.
    pub games: u64,
    /// The lines or rows that were written.
    pub decisions: u64,
}

impl Export {
    /// An export of every decision in a log to this file, without a judge.
    pub fn new(log: impl Into<PathBuf>, decisions: impl Into<PathBuf>) -> Self {
        Self { log: log.into(), decisions: decisions.into(), bot: None, judge: None, games: None }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let (log, file) = (given.required(Arguments::UNNAMED, "the log")?, given.required("decisions", "--decisions")?);
        let (bot, judge) = (given.value("bot")?, given.value("judge")?);
        Ok(Self { log, decisions: file, bot, judge, games: given.number(limits::GAMES)? })
    }

    fn export(&self, mut judging: Judging, mut output: OutputFile, run: &ActiveRun) -> JobResult<Exported> {
        let (name, mut decisions) = (output.name(), 0);
        let failure = |error| Error::writing(&name, &error);
        let mut count = |it: &LoggedSeat| {
            decisions += it.decisions();
            if run.monitor.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
        };
        if self.decisions.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("npz")) {
            let mut arrays = Arrays::new(judging.judge.is_some(), || output.scratch_file()).map_err(failure)?;
            judging
                .go_through(run, Rows::of, |it, rows| count(it).and_then(|()| arrays.add(&rows).map_err(failure)))?;
            output.replace(|file| arrays.write(&judging.summary.rules, decisions, file).map_err(failure))?;
        } else {
            let spare = &SpareTexts::default();
            output.replace(|file| {
                judging.go_through(
                    run,
                    |it| Lines::of(it, spare),
                    |it, lines| count(it).and_then(|()| lines.write(it, file, spare).map_err(failure)),
                )
            })?;
        }
        judging.left_out().iter().for_each(|games| run.monitor.notify(&review::left_out(games)));

        let LogSummary { seed, players, rules, games } = judging.summary;
        let judge = judging.judge.as_ref().map(BotSpec::identity);
        let results = Exported { format: FORMAT, seed, players, rules, judge, games, decisions };
        let report = review::export_report(games, decisions, &self.decisions);
        let output = Output::new(json!(results), report, &rules, results);
        run.finish(Output { seed: seed.unwrap_or_default(), games, ..output }, Ok(()), |_| Ok(()))
    }
}

impl Job for Export {
    type Results = Exported;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        if options.out.is_some() {
            refuse!("`export` takes no --out. Name its file with --decisions.");
        }
        let judging =
            Judging::new("export", &self.log, self.bot.as_deref(), self.judge.as_deref(), self.games, options)?;
        let file = OutputFile::claim(&self.decisions, "--decisions", &judging.inputs(options), options.force, monitor)?;
        file.refuse_to_replace()?;
        Ok(Box::new(move |run| self.export(judging, file, &run)))
    }
}
