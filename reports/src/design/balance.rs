//! The report of `balance` at one table size.

use shell_sprint_sim::design::{Analysis, BalanceResults, Finding, MeasureGroup, MeasureKey, Measured, WinsAndPoints};
use shell_sprint_sim::notation::{percent, percentage_points};

use super::common::{note_what_does_not_apply, sentence, side_by_side, tidy_rows, tidy_table, title, written};
use super::headlines::Headlines;
use super::{against, cards, ending, method, mixed_table, secrets};
use crate::parts::{Breakdown, DOTS, by_seat_and_colour, length_chart, length_table};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, Text, words};

/// The report of `balance` at one table size.
pub fn report(results: &BalanceResults) -> Report {
    let mut report = Report::new(title("Balance", &results.subject));
    findings(&mut report, results, false);
    describe(&mut report, results);
    report.table(measures(std::slice::from_ref(results)));
    sections(&mut report, results, false);
    report.heading("How to read this");
    conclude(&mut report, results);
    report
}

pub(super) fn findings(report: &mut Report, results: &BalanceResults, of_several: bool) {
    let Headlines { own, changes, .. } = Headlines::of(results, of_several);
    mixed_table::sentence(&results.analysis)
        .map(Text::from)
        .into_iter()
        .chain(own)
        .chain(changes)
        .for_each(|sentence| report.answer(sentence));
}

/// The findings that did not open the report.
fn further_findings(report: &mut Report, results: &BalanceResults, heading: fn(&mut Report, String)) {
    let rest = Headlines::of(results, false).further;
    if !rest.is_empty() {
        heading(report, "Further findings".into());
        rest.into_iter().for_each(|sentence| report.note(sentence));
    }
}

pub(super) fn describe(report: &mut Report, results: &BalanceResults) {
    report.note(words::rules(&results.analysis.rules));
    if let Some(other) = &results.against {
        report.note(against::differences(&results.analysis, other));
    }
    if results.against.is_none() {
        let groups = [MeasureGroup::LuckAndSkill, MeasureGroup::Secrets];
        note_what_does_not_apply(report, &groups, &[(String::new(), &results.analysis)]);
    }
    method::warnings(report, &results.subject, results.analysis.faults);
}

pub(super) fn conclude(report: &mut Report, results: &BalanceResults) {
    let each = if results.against.is_some() { " by each set of rules" } else { "" };
    method::games(report, &results.subject, &results.analysis, each);
    method::standards(report, &results.standards, results.against.is_some());
}

/// The main table: every measure at each size.
pub(super) fn measures(tables: &[BalanceResults]) -> Table {
    let mut table = tidy_table("players");
    if tables.iter().any(|results| results.against.is_some()) {
        table.columns.extend(["against", "change"].map(|key| Column::estimates(key, "", Format::Decimal)));
    }
    for results in tables {
        for (measure, cells) in tidy_rows(&results.analysis) {
            let other = results.against.iter().flat_map(|other| {
                let change = other.differences.iter().find(|change| change.of == measure);
                [measure.of(&other.analysis).into(), change.map(|change| change.difference).into()]
            });
            table
                .rows
                .push([Cell::Count(results.subject.players as u64)].into_iter().chain(cells).chain(other).collect());
        }
    }
    table
}

/// One table size `of_several` is a single section.
pub(super) fn sections(report: &mut Report, results: &BalanceResults, of_several: bool) {
    let heading: fn(&mut Report, String) = if of_several { |_, _| {} } else { Report::heading };
    let analysis = &results.analysis;
    report.table(findings_table(&results.findings));
    further_findings(report, results, heading);
    if let Some(other) = results.against.as_ref().filter(|other| other.analysis.games > 0) {
        heading(report, format!("Against {}", other.name));
        against::section(report, analysis, other);
    }
    if analysis.games > 0 {
        if !analysis.table.is_empty() {
            heading(report, "Who wins".into());
            mixed_table::section(report, analysis);
        }
        heading(report, "Fairness".into());
        fairness(report, analysis, results.standards.edge);
        heading(report, "Pace and drama".into());
        pace(report, analysis);
    }
    if !ending::measures(analysis).is_empty() {
        heading(report, "The ending".into());
        ending::section(report, results, of_several);
    }
    if analysis.figure("deal_decides").observed().is_some() {
        heading(report, "Luck and skill".into());
        luck_and_skill(report, analysis);
    }
    if secrets::is_known(analysis) {
        heading(report, "The secret roles".into());
        secrets::section(report, analysis, &results.subject);
    }
    heading(report, "Cards".into());
    cards::section(report, analysis);
}

pub(super) fn findings_table(findings: &[Finding]) -> Table {
    let mut columns: Vec<Column> =
        ["kind", "subject", "measure", "text"].map(|key| Column::new(key, "", Format::Text)).into();
    columns.extend([Column::estimates("size", "", Format::Decimal), Column::new("threshold", "", Format::Decimal)]);
    let row = |finding: &Finding| {
        let words = [finding.kind, &finding.subject, finding.measure, &sentence(finding)].map(Cell::from);
        words.into_iter().chain([finding.size.into(), finding.threshold.into()]).collect()
    };
    Table { title: None, rows: findings.iter().map(row).collect(), ..Table::new("findings", "", columns) }
}

fn fairness(report: &mut Report, analysis: &Analysis, least_edge: f64) {
    let seats = analysis.seats.iter().map(|seat| (seat.seat, &seat.results));
    let colours = analysis.colours.iter().map(|colour| (colour.colour, &colour.results));
    for Breakdown { key, title, rows } in by_seat_and_colour(seats, colours) {
        let prefix = if key == "seat" { "seat " } else { "" };
        report.chart(Chart {
            title: format!("Win rate by {key}"),
            caption: format!(
                "{DOTS} A finding is a bar that lies wholly more than {} from the line.",
                percentage_points(least_edge)
            ),
            format: Format::Percent,
            figure: Figure::Intervals {
                series: Vec::new(),
                rows: rows.iter().map(|(name, it)| (format!("{prefix}{name}"), vec![it.win_rate.observed()])).collect(),
                reference: Some(("fair".into(), analysis.par.win_rate)),
                band: None,
            },
        });
        let columns = vec![
            Column::new(key, key, Format::Text),
            Column::estimates("win_rate", "win rate", Format::Percent),
            Column::estimates("edge", "edge", Format::PercentDifference),
            Column::estimates("points", "points", Format::Decimal),
        ];
        let row = |(name, it): (String, &WinsAndPoints)| {
            vec![name.into(), it.win_rate.into(), it.edge.into(), it.points.into()]
        };
        report.table(Table {
            rows: rows.into_iter().map(row).collect(),
            footer: vec![vec!["par".into(), analysis.par.win_rate.into(), Cell::Empty, analysis.par.points.into()]],
            ..Table::new(format!("{key}s"), title, columns)
        });
    }
}

fn pace(report: &mut Report, analysis: &Analysis) {
    let count = |figure| written(Format::Decimal, Some(figure));
    let share = |figure| written(Format::Percent, Some(figure));
    let stalls = match analysis.stalled {
        0 => "None stalled.".into(),
        stalled => format!("{} of {} stalled.", words::grouped(stalled), words::grouped(analysis.games)),
    };
    report.answer(format!("A game takes {} turns. {stalls}", count(analysis.turns)));
    let length = &analysis.length;
    report.answer(format!(
        "At {} seconds a turn that is {} minutes. Nine games in ten are over within {} minutes.",
        length.seconds_per_turn,
        count(length.minutes),
        count(length.minutes_p90)
    ));
    if analysis.figure("half_time_leader_wins").observed().is_some() {
        report.answer(format!(
            "The lead changes {} times, and the leader at half time wins {} of games, where chance gives {}.",
            count(analysis.figure("lead_changes")),
            share(analysis.figure("half_time_leader_wins")),
            percent(analysis.par.win_rate)
        ));
    }
    report.chart(length_chart(vec![("games".into(), analysis.lengths.clone())]));
    let measures = MeasureKey::in_group(MeasureGroup::Pace, analysis, &[]);
    report.table(side_by_side("In a game", &measures, &[("estimate".into(), analysis)]));
    report.table(length_table(&analysis.lengths));
}

fn luck_and_skill(report: &mut Report, analysis: &Analysis) {
    let figure = |format, figure: Measured| written(format, Some(figure));
    report.answer(format!(
        "The deal (seats, turtles and opening hands) decides {} of the result. The rest is later draws and play.",
        figure(Format::Percent, analysis.figure("deal_decides"))
    ));
    for skill in &analysis.skill {
        report.answer(format!(
            "One {} player among {} ones gains {} points a game over par, and wins {} of games, where chance \
             gives {}.",
            skill.player,
            skill.among,
            figure(Format::Difference, skill.gain),
            figure(Format::Percent, skill.win_rate),
            percent(analysis.par.win_rate)
        ));
    }
}
