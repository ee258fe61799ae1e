//! A log's decisions as training data.

use std::path::PathBuf;
use std::time::Instant;

use serde::Serialize;
use serde_json::json;
use shell_sprint_bots::exec::write_view;
use shell_sprint_bots::{BotSpec, Identity, Monitor};
use shell_sprint_engine::{Rules, SHARE};
use shell_sprint_reports::words::counted;
use shell_sprint_reports::{Column, Format, Report, Table};
use shell_sprint_sim::Error;
use shell_sprint_sim::review::{Decision, JudgeAtTable, decisions};

use super::job::Sealed;
use super::judging::{Judging, LoggedSeat};
use super::{Job, JobResult, Output, RunOptions};
use crate::store::{Inputs, NewFile};

const FORMAT: u32 = 1;

/// Writes a line of JSON for each decision in a log: the seat's view, its legal moves, its move, how the game ended, and
/// a judge's values. `force` lets it replace the file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Export {
    /// A log from this program or any other. `-` is standard input.
    pub log: PathBuf,
    /// The file to write. `-` is standard output.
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
#[non_exhaustive]
pub struct Exported {
    /// The version of the JSON.
    pub format: u32,
    /// The log's, if it tells one.
    pub seed: Option<u64>,
    /// The seats at the table of the first game.
    pub players: usize,
    /// The rules of the log.
    pub rules: Rules,
    /// The bot that gave the values.
    pub judge: Option<Identity>,
    /// The games that were taken.
    pub games: u64,
    /// The lines that were written.
    pub decisions: u64,
}

impl Export {
    /// An export of every decision in a log to this file, without a judge.
    pub fn new(log: impl Into<PathBuf>, decisions: impl Into<PathBuf>) -> Self {
        Self { log: log.into(), decisions: decisions.into(), bot: None, judge: None, games: None }
    }

    fn ready<'a>(&'a self, options: &'a RunOptions) -> Result<Judging<'a>, Error> {
        if options.out.is_some() {
            return Err(Error::BadInput("`export` takes no --out. Name its file with --decisions.".into()));
        }
        let judging =
            Judging::new("export", &self.log, self.bot.as_deref(), self.judge.as_deref(), self.games, options)?;
        Inputs::new(options.inputs.iter().chain([&self.log]).cloned(), judging.judge.as_slice())
            .refuse(&self.decisions, "--decisions")?;
        NewFile::check(&self.decisions, options.force)?;
        Ok(judging)
    }
}

fn lines(
    &LoggedSeat { game, seat, ref bot, .. }: &LoggedSeat,
    mut judge: Option<&mut JudgeAtTable>,
) -> Result<String, Error> {
    let end = game.record.game();
    let standing = game.outcome.standings[seat];
    let win = f64::from(standing.share_of(0)) / f64::from(SHARE);
    let outcome = json!({ "points": standing.points(end.rules()), "win": win, "place": standing.ahead() + 1, "roles": end.roles() });
    let mut text = String::new();
    decisions(game, seat, |Decision { record, played, .. }| {
        let turn = record.game().turns() + 1;
        text += &format!(
            r#"{{"format":{FORMAT},"game":{},"turn":{turn},"bot":{},"players":{},"#,
            game.number,
            shell_sprint_sim::printable_json(&json!(bot).to_string()),
            end.players()
        );
        write_view(&mut text, &record.view(seat));
        text += &format!(r#","move":{},"outcome":{outcome}"#, json!(played));
        if let Some(judge) = &mut judge {
            text +=
                &format!(r#","values":{}"#, serde_json::to_string(&judge.values(record)?).expect("numbers are JSON"));
        }
        text += "}\n";
        Ok::<_, Error>(())
    })?;
    Ok(text)
}

impl Sealed for Export {}

impl Job for Export {
    type Results = Exported;

    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<Exported> {
        let start = Instant::now();
        let mut judging = self.ready(options)?;
        let mut file = NewFile::create(&self.decisions)?;
        let mut decisions = 0;
        let work = |it: &LoggedSeat| match it.judge {
            Some(judge) => judge.sit(it.game, it.seat, it.luck, |judge| lines(it, Some(judge))),
            None => lines(it, None),
        };
        judging.go_through(&monitor, work, |_, text| {
            decisions += text.lines().count() as u64;
            file.add(&text)
        })?;
        file.finish()?;

        let (rules, seed, games) = (judging.rules(), judging.seed(), judging.games);
        let judge = judging.judge.as_ref().map(BotSpec::identity);
        let results = Exported { format: FORMAT, seed, players: judging.players, rules, judge, games, decisions };
        let mut report = Report::new(format!(
            "Wrote {} of {} to {}.",
            counted(decisions, "decision"),
            counted(games, "game"),
            self.decisions.display()
        ));
        let columns = ["games", "decisions"].map(|key| Column::new(key, key, Format::Count)).into();
        report.table(Table {
            title: None,
            rows: vec![vec![games.into(), decisions.into()]],
            ..Table::new("export", "", columns)
        });
        let mut json = json!(results);
        json["run"] = json!({ "seconds": start.elapsed().as_secs_f64(), "threads": options.threads(), "version": env!("CARGO_PKG_VERSION") });
        Ok(Output::new(results, json, report, rules, seed.unwrap_or_default(), games))
    }

    fn dry_run(&self, options: &RunOptions, _monitor: Monitor) -> Result<(), Error> {
        self.ready(options).map(drop)
    }
}
