//! A strong bot's opinion of the moves in a log.

use std::path::PathBuf;

use serde_json::json;
use shell_sprint_bots::Monitor;
use shell_sprint_reports::review;
use shell_sprint_sim::Error;
use shell_sprint_sim::review::{Contestant, JudgedSeat, LogSummary, ReviewResults, ReviewTally};

use super::judging::{Judging, LoggedSeat};
use crate::running::{ActiveRun, Work};
use crate::store::{Outputs, WorkKind};
use crate::{Arguments, Job, JobResult, Output, RunOptions, defaults_with, limits};

const FILES: [&str; 4] = ["review.csv", "review_cards.csv", "review_stages.csv", "worst_decisions.csv"];

/// Has a strong bot judge the moves in a log, each from its seat's view alone: how many points are lost, and where.
///
/// ```
/// use shell_sprint::jobs::{Job, Review, Run, RunOptions};
///
/// let folder = tempfile::tempdir()?;
/// let log = folder.path().join("games.jsonl");
/// let mut options = RunOptions::seeded(1);
/// options.log = Some(log.clone());
/// let mut run = Run::new(["random", "greedy"]);
/// run.games = 1000;
/// run.run(&options)?;
///
/// let bots = Review::new(log).run(&RunOptions::default())?.results.bots;
/// assert!(bots[0].name == "greedy" && bots[0].points_lost.high < bots[1].points_lost.low);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Review {
    /// A log from this program or any other. `-` is standard input.
    pub log: PathBuf,
    /// The bot to review, as the log names it. The default is every bot.
    pub bot: Option<String>,
    /// A bot that rates moves. The default is `neural`.
    pub judge: String,
    /// The most games to judge. The default is all.
    pub games: Option<u64>,
}

impl Review {
    /// A review of every bot in this log, with every default.
    pub fn new(log: impl Into<PathBuf>) -> Self {
        defaults_with([log.into()], Self::from_arguments)
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let log = given.required(Arguments::UNNAMED, "the log")?;
        let judge = given.value("judge")?.unwrap_or("neural".into());
        Ok(Self { log, bot: given.value("bot")?, judge, games: given.number(limits::GAMES)? })
    }

    /// The log as a command names it.
    fn log_word(&self) -> String {
        match &*self.log.to_string_lossy() {
            "-" => "games.jsonl".to_owned(),
            path if path.starts_with('-') => format!("./{path}"),
            path => path.to_owned(),
        }
    }

    fn review(&self, mut judging: Judging, outputs: &Outputs, run: &ActiveRun) -> JobResult<ReviewResults> {
        let mut tally = ReviewTally::default();
        let judge =
            |it: &LoggedSeat| JudgedSeat::new(it.judge.expect("a review has a judge"), it.game, it.seat, it.luck);
        let ended = judging.go_through(run, judge, |it, judged| {
            tally.add(Contestant::of(it.game, it.seat), it.game, it.deal, judged);
            Ok(())
        });
        if ended != Err(Error::Interrupted) || judging.summary.games == 0 {
            ended.clone()?;
        }
        let (LogSummary { rules, seed, games, .. }, log) = (judging.summary, self.log_word());
        let judge = judging.judge.as_ref().expect("a review has a judge").identity();
        let results = tally.results(judging.summary, judge, judging.left_out());
        let mut json = json!(results);
        for (place, bot) in results.bots.iter().enumerate() {
            for (rank, decision) in bot.worst.iter().enumerate() {
                json["bots"][place]["worst"][rank]["command"] = review::command(&results, decision, &log).into();
            }
        }
        let output = Output::new(json, review::report(&results, &log), &rules, results);
        let (seed, command_line) = (seed.unwrap_or_default(), run.options.command_line("review", &[]));
        let output = Output { seed, games, command_line, ..output };
        let is_whole = ended.is_ok();
        run.finish(output, ended, |output| if is_whole { outputs.write_results(|| output.all_files()) } else { Ok(()) })
    }
}

impl Job for Review {
    type Results = ReviewResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        let judging = Judging::new("review", &self.log, self.bot.as_deref(), Some(&self.judge), self.games, options)?;
        let outputs = Outputs::claim((WorkKind::Review, &FILES), &judging.inputs(options), options, monitor)?;
        outputs.refuse_to_replace_folder()?;
        Ok(Box::new(move |run| self.review(judging, &outputs, &run)))
    }
}
