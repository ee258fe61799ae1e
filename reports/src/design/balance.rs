//! The report of `balance` at one table size.

use shell_sprint_sim::design::{Analysis, BalanceResults, Finding, MeasureGroup, MeasureKey, Skill};
use shell_sprint_sim::notation::percentage_points;

use super::common::{
    group_table, note_what_does_not_apply, sentence, side_by_side, tidy_rows, tidy_table, title, wins_of_games, written,
};
use super::headlines::Headlines;
use super::{against, cards, disagreements, ending, method, mixed_table, secrets};
use crate::parts::{Breakdown, DOTS, by_seat_and_colour, length_chart, length_table};
use crate::{Cell, Chart, Column, Explanation, Figure, Format, Report, Table, Text, row, words};

/// The report of `balance` at one table size.
pub fn report(results: &BalanceResults) -> Report {
    let mut report = Report::new(title("Balance", &results.subject, 1));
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
    let who_wins = mixed_table::sentence(&results.analysis).map(Text::from);
    who_wins.into_iter().chain(own).chain(changes).for_each(|sentence| report.answer(sentence));
}

pub(super) fn describe(report: &mut Report, results: &BalanceResults) {
    report.note(words::rules(&results.analysis.rules));
    if let Some(other) = &results.against {
        report.note(against::differences(&results.analysis, other));
    } else {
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
        table.columns.extend(["against", "change"].map(Column::mean));
    }
    for results in tables {
        for (measure, cells) in tidy_rows(&results.analysis) {
            let other = results.against.iter().flat_map(|other| {
                let change = other.differences.iter().find(|change| change.measure == measure);
                [measure.of(&other.analysis), change.map(|change| change.difference)]
            });
            table.rows.push(row![results.subject.players; cells; other]);
        }
    }
    table
}

/// Adds the body of the report. If this table size is one `of_several`, its parts get no headings of their own.
pub(super) fn sections(report: &mut Report, results: &BalanceResults, of_several: bool) {
    let heading: fn(&mut Report, String) = if of_several { |_, _| {} } else { Report::heading };
    let analysis = &results.analysis;
    report.table(findings_table(&results.findings));
    let further = Headlines::of(results, false).further;
    if !further.is_empty() {
        heading(report, "Further findings".into());
        further.into_iter().for_each(|sentence| report.note(sentence));
    }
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
        report.table(group_table("What decides a game", MeasureGroup::LuckAndSkill, analysis));
    }
    if secrets::is_known(analysis) {
        heading(report, "The secret roles".into());
        secrets::section(report, analysis, &results.subject);
        report.table(group_table("What the roles hide", MeasureGroup::Secrets, analysis));
    }
    heading(report, "Cards".into());
    cards::section(report, analysis);
    if !analysis.stones.is_empty() {
        heading(report, "Stones".into());
        stones(report, analysis);
    }
    if let Some(table) = disagreements::table(results) {
        heading(report, disagreements::HEADING.into());
        report.answer(disagreements::MEANING);
        report.table(table);
    }
}

pub(super) fn findings_table(findings: &[Finding]) -> Table {
    let mut columns = Vec::from(["kind", "subject", "measure", "text"].map(Column::csv));
    columns.extend([Column::mean("size"), Column::csv("threshold")]);
    let row = |it: &Finding| row![it.kind, &it.subject, it.measure, sentence(it), it.size, it.threshold];
    Table::for_csv("findings", columns).with_rows(findings.iter().map(row))
}

fn fairness(report: &mut Report, analysis: &Analysis, least_edge: f64) {
    let seats = analysis.seats.iter().map(|seat| (seat.seat, &seat.results));
    let colours = analysis.colours.iter().map(|colour| (colour.colour, &colour.results));
    for Breakdown { key, title, rows } in by_seat_and_colour(seats, colours) {
        let prefix = if key == "seat" { "seat " } else { "" };
        let (par, least_edge) = (&analysis.par, percentage_points(least_edge));
        let caption = format!("{DOTS} A finding is a bar that lies wholly more than {least_edge} from the line.");
        let win_rates = rows.iter().map(|(name, it)| (format!("{prefix}{name}"), it.win_rate.observed()));
        let figure = Figure::intervals(win_rates, Some(("fair", par.win_rate)));
        report.chart(Chart::new(format!("Win rate by {key}"), caption, Format::Percent, figure));
        let edge = Column::estimates("edge", "edge", Format::PercentDifference);
        let columns = [Column::text(key), Column::rate("win_rate"), edge, Column::mean("points")];
        let rows = rows.into_iter().map(|(name, it)| row![name, it.win_rate, it.edge, it.points]).collect();
        let footer = vec![row!["par", par.win_rate, Cell::Empty, par.points]];
        report.table(Table { rows, footer, ..Table::new(format!("{key}s"), title, columns) });
    }
}

fn pace(report: &mut Report, analysis: &Analysis) {
    let count = |figure| written(Format::Decimal, figure);
    let stalls = match analysis.stalled {
        0 => "None stalled.".into(),
        stalled => format!("{} of {} stalled.", words::grouped(stalled), words::grouped(analysis.games)),
    };
    report.answer(format!("A game takes {} turns. {stalls}", count(analysis.turns)));
    report.answer(format!(
        "At {} seconds a turn that is {} minutes. Nine games in ten are over within {} minutes.",
        analysis.seconds_per_turn,
        count(analysis.minutes),
        count(analysis.minutes_p90)
    ));
    if analysis.figure("half_time_leader_wins").observed().is_some() {
        report.answer(format!(
            "The lead changes {} times, and the leader at half time {}.",
            count(analysis.figure("lead_changes")),
            wins_of_games(analysis.figure("half_time_leader_wins"), analysis)
        ));
    }
    report.chart(length_chart([("games".into(), analysis.lengths.clone())]));
    let measures = MeasureKey::in_group(MeasureGroup::Pace, analysis, &[]);
    report.table(side_by_side("In a game", &measures, &[("estimate".into(), analysis)]));
    report.table(length_table(&analysis.lengths));
}

fn stones(report: &mut Report, analysis: &Analysis) {
    for it in &analysis.stones {
        report.note(format!("Stone {}: {}", it.stone, Explanation::of_stone(analysis.rules.stone(it.stone)).en));
    }
    let columns = [Column::text("stone"), Column::estimates("arrivals", "set off a game", Format::Decimal)];
    let rows = analysis.stones.iter().map(|it| row![it.stone.to_string(), it.arrivals]);
    report.table(Table::new("stones", "How often each is set off", columns).with_rows(rows));
}

fn luck_and_skill(report: &mut Report, analysis: &Analysis) {
    report.answer(format!(
        "The deal (seats, turtles and opening hands) decides {} of the result. The rest is later draws and play.",
        written(Format::Percent, analysis.figure("deal_decides"))
    ));
    for skill in &analysis.skill {
        let Skill { player, among, .. } = skill;
        let (gain, wins) = (written(Format::Difference, skill.gain), wins_of_games(skill.win_rate, analysis));
        report
            .answer(format!("One {player} player among {among} ones gains {gain} points a game over par, and {wins}."));
    }
}
