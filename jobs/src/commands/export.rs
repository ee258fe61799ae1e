//! A log's decisions as training data.

use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;
use serde_json::json;
use shell_sprint_bots::exec::write_view;
use shell_sprint_bots::{BotSpec, Identity, Monitor};
use shell_sprint_engine::{Rules, SHARE};
use shell_sprint_reports::review;
use shell_sprint_sim::review::{Contestant, JudgeAtTable, LogSummary, decisions};
use shell_sprint_sim::{Error, printable_json};

use super::judging::{Judging, LoggedSeat};
use crate::running::{ActiveRun, Work};
use crate::store::OutputFile;
use crate::{Arguments, Job, JobResult, Output, RunOptions, limits};

const FORMAT: u32 = 1;
/// Each line holds the game so far, so the text of a game grows with the square of its length. That of a game with more
/// turns than this is not kept in memory.
const MOST_TURNS_IN_MEMORY: usize = 200;

/// Writes a line of JSON for each decision in a log: the seat's view, its legal moves, its move, how the game ended,
/// and a judge's values. `force` lets it replace the file.
#[derive(Clone, Debug)]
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
    /// The lines that were written.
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
        output.replace(|file| {
            judging.go_through(run, JudgedDecisions::of, |it, JudgedDecisions { count, values, text }| {
                decisions += count;
                let written = match text {
                    _ if run.monitor.is_cancelled() => return Err(Error::Interrupted),
                    Some(text) => file.write_all(&text),
                    None => write_lines(it, &values, file),
                };
                written.map_err(|error| Error::writing(&name, &error))
            })
        })?;
        judging.left_out().iter().for_each(|games| run.monitor.notify(&review::left_out(games)));

        let LogSummary { seed, players, rules, games } = judging.summary;
        let judge = judging.judge.as_ref().map(BotSpec::identity);
        let results = Exported { format: FORMAT, seed, players, rules, judge, games, decisions };
        let report = review::export_report(games, decisions, &self.decisions);
        let output = Output::new(json!(results), report, &rules, results);
        run.finish(Output { seed: seed.unwrap_or_default(), games, ..output }, Ok(()), |_| Ok(()))
    }
}

/// The decisions of one seat, as a thread hands them over.
struct JudgedDecisions {
    count: u64,
    /// The judge's values for each decision, as JSON. It is empty without a judge.
    values: Vec<String>,
    /// Their lines, unless the game is a long one.
    text: Option<Vec<u8>>,
}

impl JudgedDecisions {
    fn of(it: &LoggedSeat) -> Result<Self, Error> {
        let mut values = Vec::new();
        let mut rate = |judge: &mut JudgeAtTable| {
            decisions(it.game, it.seat, |record, _| {
                values.push(serde_json::to_string(&judge.values(record)?).expect("numbers are JSON"));
                Ok::<_, Error>(())
            })
        };
        it.judge.map(|judge| judge.sit(it.game, it.seat, it.luck, &mut rate)).transpose()?;
        let history = it.game.record.history();
        let count = history.iter().filter(|turn| usize::from(turn.seat) == it.seat && turn.play.is_some()).count();
        let mut text = (history.len() <= MOST_TURNS_IN_MEMORY).then(Vec::new);
        text.iter_mut().for_each(|text| write_lines(it, &values, text).expect("memory takes any text"));
        Ok(Self { count: count as u64, values, text })
    }
}

fn write_lines(it: &LoggedSeat, values: &[String], file: &mut dyn Write) -> std::io::Result<()> {
    let (game, seat, end) = (it.game, it.seat, it.game.record.game());
    let standing = game.outcome.standings[seat];
    let win = f64::from(standing.share_of(0)) / f64::from(SHARE);
    let (points, place) = (standing.points(end.rules()), standing.ahead() + 1);
    let outcome = json!({ "points": points, "win": win, "place": place, "roles": end.roles() }).to_string();
    let (number, players) = (game.number, end.players());
    let bot = printable_json(&json!(Contestant::of(game, seat).name).to_string());
    let mut values = values.iter();
    decisions(game, seat, |record, played| {
        let turn = record.game().turns() + 1;
        let mut line = format!(r#"{{"format":{FORMAT},"game":{number},"turn":{turn},"bot":{bot},"players":{players},"#);
        write_view(&mut line, &record.view(seat));
        line += &format!(r#","move":{},"outcome":{outcome}"#, json!(end.rules().named(played)));
        line.extend(values.next().into_iter().flat_map(|values| [r#","values":"#, values]));
        line += "}\n";
        file.write_all(line.as_bytes())
    })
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
