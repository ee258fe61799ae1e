//! The report of `tune`.

use serde_json::{Map, Value};
use shell_sprint_bots::Identity;
use shell_sprint_sim::comparison::{CandidateResult, CandidateStatus, FinalScore, Tuning};

use super::sentences;
use crate::parts::{note_forfeits, note_rounding};
use crate::words::{self, counted, grouped};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, row};

/// With more candidates than this still open, they are counted and not named.
const MOST_NAMED: usize = 6;

/// The report of `tune`. `keys` holds each key that was varied, with its values in the order in which they were given.
pub fn tune(tuning: &Tuning, keys: &[(String, Vec<Value>)]) -> Report {
    let conditions = &tuning.conditions;
    let count = tuning.candidates.len() as u64;
    let mut report =
        Report::new(format!("{}: {}", counted(count, "candidate"), sentences::title(tuning.games, conditions)));
    report.note(words::rules(&conditions.rules));
    let games_per_deal = (conditions.players * conditions.series.unwrap_or(1)) as u64;
    note_rounding(&mut report, tuning.games_asked, tuning.candidates[0].games, games_per_deal);
    if tuning.candidates.iter().any(|candidate| candidate.identity.cheat) {
        report.note("A cheat is among the candidates: it is told every role.");
    }
    let labels: Vec<String> = tuning.candidates.iter().map(label).collect();
    tuning.candidates.iter().zip(&labels).for_each(|(bot, label)| note_forfeits(&mut report, label, bot.faults, ""));
    sentences::note_opponents_forfeits(&mut report, conditions, "");
    match &tuning.winner {
        Some(winner) => conclusions(&mut report, tuning, winner, &labels),
        None => report.answer(format!("There is no winner yet, after {}.", counted(tuning.rounds as u64, "round"))),
    }

    report.chart(chart(tuning, keys));
    report.table(candidates(tuning, keys));
    report.note(
        "± is a 95% interval. The gap is to the leader of a candidate's last round, on the same deals. The race \
         flatters its winner, so quote the figure from fresh deals.",
    );
    if let Some(winner) = &tuning.winner {
        report.table(confirmation(winner));
        let saved = if tuning.games_saved == 0 { "none".into() } else { grouped(tuning.games_saved) };
        let played = counted(tuning.games, "game");
        let in_full = grouped(tuning.games_in_full);
        report
            .note(format!("It took {played}. Playing every candidate in full takes {in_full}, so {saved} were saved."));
        report.note(format!("The winning bot: {}", shlex::try_quote(&winner.identity.bot).unwrap_or_default()));
    }
    report
}

fn text(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

/// Such as `w=8 depth=2`.
fn settings(set: &Map<String, Value>) -> String {
    set.iter().map(|(key, value)| format!("{key}={}", text(value))).collect::<Vec<_>>().join(" ")
}

fn label(candidate: &CandidateResult) -> String {
    Identity { name: settings(&candidate.set), ..candidate.identity.clone() }.marked_name()
}

fn conclusions(report: &mut Report, tuning: &Tuning, winner: &FinalScore, labels: &[String]) {
    let conditions = &tuning.conditions;
    let standing = if winner.lead_over_runner_up.low > 0.0 { "won" } else { "led the race" };
    report.answer(format!(
        "{} {standing} {}. On {} with fresh deals it scored {} points a game, where par is {:.2}.",
        labels[0],
        sentences::against(conditions),
        counted(winner.games, "game"),
        Format::Decimal.estimate(winner.points),
        conditions.rules.par(conditions.players),
    ));
    let lead = winner.lead_over_runner_up;
    let meaning = match (lead.low > 0.0, lead.high < 0.0) {
        (true, _) => "which confirms the order",
        (_, true) => "so the runner-up did better there",
        _ => "which does not tell the two apart",
    };
    let lead = Format::Difference.estimate(lead);
    report.answer(format!("Its lead over the runner-up, {}, was {lead} on those deals, {meaning}.", labels[1]));
    let open = tuning.candidates.iter().filter(|candidate| candidate.fate == CandidateStatus::Open).count();
    let margin = tuning.stopping_rule.margin;
    report.answer(if open == 0 {
        format!("No other candidate is likely to be better by more than {margin}.")
    } else {
        let who = if open <= MOST_NAMED { words::listed(&labels[1..=open]) } else { format!("{open} others") };
        format!("The games ran out while {who} might still be better by {margin}. Raise --games to settle it.")
    });
}

/// A curve for one key, a map for two, and else a row for each candidate.
fn chart(tuning: &Tuning, keys: &[(String, Vec<Value>)]) -> Chart {
    let points = |candidate: &CandidateResult| (candidate.games > 0).then_some(candidate.points);
    let at = |values: &[&Value]| {
        tuning.candidates.iter().find(|candidate| candidate.set.values().eq(values.iter().copied())).and_then(points)
    };
    let texts = |values: &[Value]| values.iter().map(text).collect();
    let figure = match keys {
        [(key, values)] if values.iter().all(Value::is_number) => Figure::Lines {
            axis: key.clone(),
            steps: texts(values),
            series: vec![("points a game".to_owned(), values.iter().map(|value| at(&[value])).collect())],
        },
        [(row_key, rows), (column_key, columns)] => {
            let cells = Vec::from_iter(rows.iter().map(|row| columns.iter().map(|it| at(&[row, it])).collect()));
            Figure::heat_map([(row_key, texts(rows)), (column_key, texts(columns))], &cells, None)
        }
        _ => Figure::intervals(
            tuning.candidates.iter().map(|candidate| (label(candidate), points(candidate))),
            Some(("par", tuning.conditions.rules.par(tuning.conditions.players))),
        ),
    };
    let caption = "A candidate that was dropped early played few games, so its figure is rough.";
    Chart::new("Points a game in the race", caption, Format::Decimal, figure)
}

fn candidates(tuning: &Tuning, keys: &[(String, Vec<Value>)]) -> Table {
    let mut columns = vec![
        Column::text("candidate"),
        Column::count("games"),
        Column::mean("points"),
        Column::estimates("gap_to_leader", "gap", Format::Difference),
        Column::text("fate"),
        Column::count("rounds"),
        Column::csv("faults"),
        Column::csv("bot"),
    ];
    columns.extend(keys.iter().map(|(key, _)| Column::csv(&format!("set_{key}"))));
    let row = |candidate: &CandidateResult| {
        let fate = format!("{:?}", candidate.fate).to_lowercase();
        let CandidateResult { identity, games, gap_to_leader, rounds, faults, .. } = candidate;
        let points = (*games > 0).then_some(candidate.points);
        let set = candidate.set.values().map(|value| value.as_f64().map_or_else(|| text(value).into(), Cell::Number));
        row![label(candidate), *games, points, *gap_to_leader, fate, *rounds, *faults, &identity.bot; set]
    };
    Table::new("candidates", "The race, best first", columns).with_rows(tuning.candidates.iter().map(row))
}

/// The winner's figures on fresh deals, for CSV.
fn confirmation(winner: &FinalScore) -> Table {
    let mut columns = vec![Column::csv("bot"), Column::csv("games"), Column::mean("points"), Column::rate("win_rate")];
    columns.extend([Column::csv("runner_up"), Column::difference("lead_over_runner_up")]);
    let FinalScore { identity, games, points, win_rate, runner_up, lead_over_runner_up, .. } = winner;
    let row = row![&identity.bot, *games, *points, *win_rate, runner_up, *lead_over_runner_up];
    Table::for_csv("winner", columns).with_rows([row])
}
