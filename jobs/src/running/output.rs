//! What a job gives.

use std::fmt;

use serde_json::Value;
use shell_sprint_engine::Rules;
use shell_sprint_reports::{Report, csv, html, terminal};
use shell_sprint_sim::Error;

use crate::store::{REPORT, RESULTS};

/// A job's results, and each form that they can be shown in.
#[derive(Clone, Debug)]
pub struct Output<R> {
    /// Every figure.
    pub results: R,
    /// The same as `--format json` prints them, with the time taken and the like under `run`.
    pub json: Value,
    /// The sentences, tables and charts.
    pub report: Report,
    /// The seed that was given, saved or drawn.
    pub seed: u64,
    /// The games that were counted, those of a checkpoint included.
    pub games: u64,
    pub(crate) rules: Rules,
    /// The words of a command that repeats the job, for the page to show.
    pub(crate) command_line: Vec<String>,
    /// Text that follows the report in a terminal.
    pub(crate) details: String,
    /// More files for `--out`, each as its name and its text.
    pub(crate) files: Vec<(String, String)>,
}

impl<R> Output<R> {
    pub(crate) fn new(json: Value, report: Report, rules: &Rules, results: R) -> Self {
        let (seed, games, command_line, details, files) = Default::default();
        Self { results, json, report, seed, games, rules: *rules, command_line, details, files }
    }

    /// The report as the command line prints it.
    pub fn text(&self) -> String {
        terminal::render(&self.report) + &self.details
    }

    /// The main table as CSV.
    pub fn csv(&self) -> String {
        self.report.tables().next().map(csv::render).unwrap_or_default()
    }

    /// The report as one page that works offline.
    pub fn html(&self) -> String {
        html::render(&self.report, &self.rules, &self.command_line)
    }

    /// The name and the text of each file for `--out`. `results.json` comes last, so that it marks a whole set.
    pub(crate) fn all_files(&self) -> Vec<(String, String)> {
        let named = self.report.tables().filter_map(|table| Some((table.name.as_ref()?, table)));
        let tables = named.map(|(name, table)| (format!("{name}.csv"), csv::render(table)));
        let last = [(REPORT.into(), self.html()), (RESULTS.into(), format!("{:#}\n", self.json))];
        tables.chain(self.files.clone()).chain(last).collect()
    }
}

/// Why a job did not finish, and what it had found by then. `?` turns it into an [`Error`].
pub struct JobError<R> {
    /// [`Error::Interrupted`] if the run was cancelled.
    pub error: Error,
    /// The games so far of a cancelled run, or results that could not be saved.
    pub output: Option<Box<Output<R>>>,
}

impl<R> From<Error> for JobError<R> {
    fn from(error: Error) -> Self {
        Self { error, output: None }
    }
}

impl<R> From<JobError<R>> for Error {
    fn from(failure: JobError<R>) -> Self {
        failure.error
    }
}

impl<R> fmt::Debug for JobError<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobError").field("error", &self.error).finish_non_exhaustive()
    }
}

impl<R> fmt::Display for JobError<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.error.fmt(f)
    }
}

impl<R> std::error::Error for JobError<R> {}

/// What running a job gives.
pub type JobResult<R> = Result<Output<R>, JobError<R>>;

/// Changes the results, whether they are whole or partial.
pub fn map_results<R, T>(result: JobResult<R>, change: fn(R) -> T) -> JobResult<T> {
    let map = |output: Output<R>| {
        let Output { results, json, report, seed, games, rules, command_line, details, files } = output;
        Output { results: change(results), json, report, seed, games, rules, command_line, details, files }
    };
    result.map(map).map_err(|JobError { error, output }| JobError { error, output: output.map(|it| map(*it).into()) })
}
