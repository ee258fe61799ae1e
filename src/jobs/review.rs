//! A strong bot's opinion of the moves in a log.

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use shell_sprint_bots::Monitor;
use shell_sprint_reports::{Block, review};
use shell_sprint_sim::Error;
use shell_sprint_sim::review::{Contestant, JudgedSeat, ReviewResults, ReviewTally};

use super::job::Sealed;
use super::judging::{Judging, LoggedSeat};
use super::{Job, JobError, JobResult, Output, RunOptions};
use crate::store::{Claim, Inputs, Outputs, Work};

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
#[non_exhaustive]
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
        Self { log: log.into(), bot: None, judge: "neural".into(), games: None }
    }

    fn ready<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<(Judging<'a>, Outputs), Error> {
        let judging = Judging::new("review", &self.log, self.bot.as_deref(), Some(&self.judge), self.games, options)?;
        let inputs = Inputs::new(options.inputs.iter().chain([&self.log]).cloned(), judging.judge.as_slice());
        let folder = options.out.as_deref().map(|out| (out, Work::Review));
        let claim = Claim { folder, results: &FILES, files: &[], inputs: &inputs, force: options.force };
        let out = Outputs::claim(&claim, monitor)?;
        out.refuse_to_replace()?;
        Ok((judging, out))
    }

    /// The log as a command names it.
    fn log_word(&self) -> String {
        match &*self.log.to_string_lossy() {
            "-" => "games.jsonl".to_owned(),
            path if path.starts_with('-') => format!("./{path}"),
            path => path.to_owned(),
        }
    }
}

impl Sealed for Review {}

impl Job for Review {
    type Results = ReviewResults;

    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<ReviewResults> {
        let start = Instant::now();
        let (mut judging, out) = self.ready(options, &monitor)?;
        let mut tally = ReviewTally::default();
        let judge =
            |it: &LoggedSeat| JudgedSeat::new(it.judge.expect("a review has a judge"), it.game, it.seat, it.luck);
        let ended = judging.go_through(&monitor, judge, |it, judged| {
            tally.add(Contestant::of(it.game, it.seat), it.game, it.deal, judged);
            Ok(())
        });
        if let Err(error) = ended.clone()
            && (error != Error::Interrupted || judging.games == 0)
        {
            return Err(error.into());
        }
        let rules = judging.rules();
        let judge = judging.judge.as_ref().expect("a review has a judge").identity();
        let results = tally.results(&rules, judge, judging.seed(), judging.players, judging.games, judging.left_out());
        let log = self.log_word();
        let (mut report, appendix) = review::report(&results, &log);
        let mut json = json!(results);
        for (place, bot) in results.bots.iter().enumerate() {
            for (rank, decision) in bot.worst.iter().enumerate() {
                json["bots"][place]["worst"][rank]["command"] = review::command(&results, decision, &log).into();
            }
        }
        if ended.is_err() {
            json["partial"] = true.into();
            report
                .blocks
                .insert(0, Block::Note("PARTIAL: the review was interrupted. These are its games so far.".into()));
        }
        json["run"] = json!({ "seconds": start.elapsed().as_secs_f64(), "threads": options.threads(), "version": env!("CARGO_PKG_VERSION") });
        let output = Output::new(results, json, report, rules, judging.seed().unwrap_or_default(), judging.games);
        let output = Output { command_line: options.command_line.clone(), appendix, ..output };
        match ended.and_then(|()| options.out.as_ref().map_or(Ok(()), |_| out.write_results(output.files(Vec::new()))))
        {
            Ok(()) => Ok(output),
            Err(error) => Err(JobError { error, output: Some(output.into()) }),
        }
    }

    fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
        self.ready(options, &monitor).map(drop)
    }
}
