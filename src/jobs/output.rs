//! What a job gives.

use std::fmt;

use serde_json::Value;
use shell_sprint_engine::Rules;
use shell_sprint_reports::{Appendix, Report, csv, html, terminal};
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
    pub(super) rules: Rules,
    pub(super) command_line: Vec<String>,
    /// Text that follows the report in a terminal.
    pub(super) details: String,
    /// What follows it on the page.
    pub(super) appendix: Appendix,
}

impl<R> Output<R> {
    /// One with nothing beside its report.
    pub(super) fn new(results: R, json: Value, report: Report, rules: Rules, seed: u64, games: u64) -> Self {
        Self {
            results,
            json,
            report,
            seed,
            games,
            rules,
            command_line: Vec::new(),
            details: String::new(),
            appendix: Appendix::default(),
        }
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
        html::render_with(&self.report, &self.appendix, &self.rules, &self.command_line)
    }

    /// The name and the text of each file for `--out`. `results.json` comes last, so that it marks a whole set.
    pub(super) fn files(&self, own: Vec<(String, String)>) -> Vec<(String, String)> {
        let tables = self
            .report
            .tables()
            .filter_map(|table| Some((format!("{}.csv", table.name.as_ref()?), csv::render(table))));
        tables
            .chain(own)
            .chain([(REPORT.into(), self.html()), (RESULTS.into(), format!("{:#}\n", self.json))])
            .collect()
    }

    pub(crate) fn map<T>(self, change: impl FnOnce(R) -> T) -> Output<T> {
        let Self { results, json, report, seed, games, rules, command_line, details, appendix } = self;
        Output { results: change(results), json, report, seed, games, rules, command_line, details, appendix }
    }
}

/// Why a job did not finish, and what it had found by then. `?` turns it into an [`Error`].
#[non_exhaustive]
pub struct JobError<R> {
    /// [`Error::Interrupted`] if the run was cancelled.
    pub error: Error,
    /// The games so far of a cancelled run, or results that could not be saved.
    pub output: Option<Box<Output<R>>>,
}

impl<R> JobError<R> {
    pub(super) fn map<T>(self, change: impl FnOnce(R) -> T) -> JobError<T> {
        JobError { error: self.error, output: self.output.map(|output| Box::new(output.map(change))) }
    }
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
