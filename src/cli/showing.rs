//! Carrying out a job in a terminal: its progress, Ctrl-C and its results.

use shell_sprint_reports::words::counted;
use shell_sprint_sim::Error;

use super::caller::{Caller, Host};
use super::values::OutputFormat;
use super::{console, progress, signals};
use crate::jobs::{Job, JobError, Output, RunOptions};
use crate::store::is_standard_output;

pub struct Showing<'a> {
    pub caller: &'a Caller<'a>,
    pub format: OutputFormat,
    pub dry_run: bool,
    /// How to go on after an interrupt, if the job can.
    pub way_on: Option<&'static str>,
    /// Whether a seed that was drawn must be told where the results do not show it.
    pub tells_seed: bool,
}

impl Showing<'_> {
    /// Carries out a job, and prints its results.
    pub fn carry_out(&self, job: &impl Job, options: &RunOptions) -> Result<(), Error> {
        self.carry_out_beside(
            job,
            options,
            options.log.iter().chain(&options.records).any(|path| is_standard_output(path)),
        )
    }

    /// The same, with the results on standard error if the job `takes_standard_output` for itself.
    pub fn carry_out_beside(
        &self,
        job: &impl Job,
        options: &RunOptions,
        takes_standard_output: bool,
    ) -> Result<(), Error> {
        if let Some(host) = &self.caller.host {
            return self.hand_over(job, options, host);
        }
        let monitor = console::notices().with_cancel(signals::watch()).with_progress(progress::bar());
        if self.dry_run {
            return job.dry_run(options, monitor);
        }
        match job.run_with(options, monitor) {
            Ok(output) => self.show(&output, takes_standard_output),
            Err(JobError { error, output: Some(output) }) => {
                // The error is the one to tell, even if the results cannot be shown either.
                drop(self.show(&output, takes_standard_output));
                if error == Error::Interrupted {
                    console::say(&self.interruption(output.games, options));
                }
                Err(error)
            }
            Err(failure) => Err(failure.error).inspect_err(console::tell_of_interrupt),
        }
    }

    fn hand_over(&self, job: &impl Job, options: &RunOptions, host: &Host) -> Result<(), Error> {
        if self.dry_run {
            return job.dry_run(options, host.monitor.clone());
        }
        let (output, ended) = match job.run_with(options, host.monitor.clone()) {
            Ok(output) => (Some(output), Ok(())),
            Err(JobError { error, output }) => (output.map(|output| *output), Err(error)),
        };
        host.output.set(output.map(|output| output.map(drop)));
        ended
    }

    fn show<R>(&self, output: &Output<R>, on_standard_error: bool) -> Result<(), Error> {
        let is_merge = output.json["run"].get("shards").is_some();
        if self.tells_seed && !is_merge && self.format == OutputFormat::Csv {
            console::say(&format!("Repeat this run with --seed {}.", output.seed));
        }
        let text = self.format.render(output);
        if on_standard_error {
            console::say(text.trim_end());
            return Ok(());
        }
        console::print(&text)
    }

    fn interruption(&self, games: u64, options: &RunOptions) -> String {
        if games == 0 {
            return "Interrupted before any game was counted. To start again, repeat the command.".into();
        }
        let games = counted(games, "game");
        match (&options.out, self.way_on) {
            (Some(folder), Some(way_on)) => {
                format!("Interrupted, with {games} saved in {}.\nTo go on, {way_on}.", folder.display())
            }
            (None, Some(_)) => format!("Interrupted after {games}. With --out, a run can be resumed."),
            (_, None) => format!("Interrupted after {games}."),
        }
    }
}
