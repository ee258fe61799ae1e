//! The report of `balance --from`: games that were played, beside those of a bot.

use shell_sprint_sim::design::{
    Analysis, Difference, FEW_GAMES, LONGEST_MOVE_MINUTES, MeasureGroup, MeasureKey, MoveTiming, PlaytestResults,
    PlaytestTable, Unit,
};
use shell_sprint_sim::notation::percent;

use super::balance::findings_table;
use super::common::{bots, figure_cell, format_of, tidy_rows, tidy_table, written};
use super::{cards, method};
use crate::parts::{DOTS, length_chart};
use crate::words::{counted, few};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table, row, words};

/// How many differences, and how many findings, open the report for each table size.
const MOST_HEADLINES: usize = 5;

/// The report of `balance --from`.
pub fn report(results: &PlaytestResults) -> Report {
    let PlaytestResults { files, unfinished, tables } = results;
    let Some(first) = tables.first() else { return Report::new("Playtest") };
    let games = counted(tables.iter().map(|table| table.analysis.games).sum(), "game");
    let (files, subject) = (few(files.clone()), &first.subject);
    let mut report =
        Report::new(format!("Playtest of {games} from {files}, beside {}, seed {}", bots(subject), subject.seed));
    tables.iter().for_each(|table| answers(&mut report, table));
    if !unfinished.is_empty() {
        let count = counted(unfinished.len() as u64, "unfinished game");
        report.warn(format!("No figure counts {count}: {}.", few(unfinished.clone())));
    }
    report.note(words::rules(&first.analysis.rules));
    method::warnings(&mut report, subject, tables.iter().map(|table| table.bots_play.faults).sum());
    report.table(measures(tables));
    report.table(differences(tables));
    for table in tables {
        report.heading(format!("{} players", table.subject.players));
        section(&mut report, table, tables.len() > 1);
    }
    report.heading("How to read this");
    report.note(format!(
        "± is a 95% interval. A * marks a figure that differs by more than chance: at each table size, the chance of \
         any false mark is at most {}. A figure without one may differ too, by as much as its interval allows.",
        percent(first.standards.error_rate)
    ));
    report.note(
        "Luck, skill and the reading of roles are left out, since they take games that bots play for the purpose.",
    );
    report
}

/// What the games that were played are called.
fn players(table: &PlaytestTable) -> &'static str {
    if table.people_seats == table.analysis.games * table.subject.players as u64 { "people" } else { "these games" }
}

fn answers(report: &mut Report, table: &PlaytestTable) {
    let PlaytestTable { analysis, bots_play, .. } = table;
    let (games, size) = (counted(analysis.games, "game"), analysis.players());
    let (who, bots) = (players(table), bots(&table.subject));
    let found: Vec<&Difference> = table.differences.iter().filter(|it| it.found).collect();
    let figures = table.differences.len();
    report.answer(match found.len() {
        0 => format!(
            "In {games} at {size} players, none of {figures} figures differs from that of {bots} by more than chance."
        ),
        1 => format!(
            "In {games} at {size} players, 1 of {figures} figures differs from that of {bots} by more than chance:"
        ),
        many => format!(
            "In {games} at {size} players, {many} of {figures} figures differ from those of {bots} by more than chance:"
        ),
    });
    for Difference { measure, .. } in
        found.iter().filter(|it| !it.measure.name().starts_with("minutes")).take(MOST_HEADLINES)
    {
        let [ours, theirs] = [analysis, bots_play].map(|it| written(format_of(measure.unit()), measure.of(it)));
        report.answer(format!("{}: {ours} for {who}, and {theirs} for {bots}.", measure.label(analysis)));
    }
    table.findings.iter().take(MOST_HEADLINES).for_each(|finding| report.answer(finding.text.clone()));
    if analysis.games < FEW_GAMES {
        let (seat, turns) = (analysis.seats[0].results.win_rate.estimate(), analysis.turns.estimate());
        report.answer(format!(
            "So few games show only large differences. The first seat may win anywhere from {:.0}% to {:.0}% of games, \
             and a game may take from {:.0} to {:.0} turns on average.",
            100.0 * seat.low,
            100.0 * seat.high,
            turns.low,
            turns.high
        ));
    }
    if let Some(MoveTiming { moves, seconds, .. }) = &table.timing {
        let [seconds, minutes] = [*seconds, analysis.minutes].map(|it| written(Format::Decimal, it));
        report.answer(format!(
            "People took {seconds} seconds a turn, over {}. At {} seconds a turn, a game takes {minutes} minutes.",
            counted(*moves, "move"),
            analysis.seconds_per_turn
        ));
    }
}

/// The main table: every measure at each size.
fn measures(tables: &[PlaytestTable]) -> Table {
    let mut all = tidy_table("players").with_columns([Column::mean("bots_play")]);
    for table in tables {
        let row = |(measure, cells): (MeasureKey, Vec<Cell>)| row![table.subject.players; cells; [measure.of(&table.bots_play)]];
        all.rows.extend(tidy_rows(&table.analysis).filter(|(it, _)| is_of_ordinary_games(*it)).map(row));
    }
    all
}

fn is_of_ordinary_games(measure: MeasureKey) -> bool {
    ![MeasureGroup::LuckAndSkill, MeasureGroup::Secrets].contains(&measure.group())
}

fn differences(tables: &[PlaytestTable]) -> Table {
    let rows = tables.iter().flat_map(|table| {
        let row = |it: &Difference| {
            row![table.subject.players, it.measure.name(), &it.subject, it.difference, it.found.to_string()]
        };
        table.differences.iter().map(row)
    });
    let columns = ["players", "measure", "subject"].map(Column::csv);
    Table::for_csv("differences", columns)
        .with_columns([Column::mean("difference"), Column::csv("found")])
        .with_rows(rows)
}

fn section(report: &mut Report, table: &PlaytestTable, of_several: bool) {
    let PlaytestTable { analysis, bots_play, .. } = table;
    let names = [players(table).to_owned(), bots(&table.subject)];
    let sides = || names.iter().zip([analysis, bots_play]);
    let win_rates = MeasureKey::in_group(MeasureGroup::Fairness, analysis, &[]);
    let row = |it: &MeasureKey| (it.label(analysis), sides().map(|(_, side)| it.of(side)?.observed()).collect());
    let fair = Some(("fair", analysis.par.win_rate));
    let figure = Figure::grouped_intervals(&[&names[0], &names[1]], win_rates.iter().map(row), fair);
    report.chart(Chart::new("Win rates", DOTS, format_of(Unit::Share), figure));
    report.chart(length_chart(sides().map(|(name, side)| (name.clone(), side.lengths.clone()))));
    report.table(side_by_side(table, &names));
    table.findings.iter().skip(MOST_HEADLINES).for_each(|finding| report.note(finding.text.clone()));
    notes(report, table);
    for mut whole in [findings_table(&table.findings), cards::table(analysis.all_cards())] {
        whole.name = whole.name.map(|name| if of_several { format!("{name}-{}", analysis.players()) } else { name });
        report.table(whole);
    }
}

fn side_by_side(table: &PlaytestTable, names: &[String; 2]) -> Table {
    let sides: [&Analysis; 2] = [&table.analysis, &table.bots_play];
    let row = |&Difference { measure, found, .. }: &Difference| {
        let name = format!("{}{}", measure.label(sides[0]), if found { " *" } else { "" });
        let figures = sides.map(|side| figure_cell(format_of(measure.unit()), measure.of(side).unwrap_or_default()));
        row![name; figures]
    };
    let shown = table.differences.iter().filter(|it| it.found || it.measure.group() != MeasureGroup::CardUse);
    Table::for_people("Side by side (* marks a difference that is more than chance)", [Column::text("measure")])
        .with_columns(names.iter().map(|name| Column::estimates("", name, Format::Percent)))
        .with_rows(shown.map(row))
}

fn notes(report: &mut Report, table: &PlaytestTable) {
    let PlaytestTable { analysis, games_with_hands, people_seats, .. } = table;
    let without_hands = analysis.games - games_with_hands;
    if without_hands > 0 {
        let measures = "card values, which cards are held and unplayable, and whether a loser picks the winner";
        report.note(match games_with_hands {
            0 => format!("A move sheet has no hands, so these measures are missing: {measures}."),
            logged => format!(
                "A move sheet has no hands, so these come from {} alone: {measures}.",
                counted(*logged, "logged game")
            ),
        });
    }
    let seats = analysis.games * analysis.players() as u64;
    if (1..seats).contains(people_seats) {
        report.note(format!("People had {people_seats} of the {seats} seats in these games, and bots had the others."));
    }
    match &table.timing {
        Some(MoveTiming { breaks, hinted, .. }) => report.note(format!(
            "{} had a hint. {} took over {LONGEST_MOVE_MINUTES} minutes, which counts as a break and not as a turn's time.",
            counted(*hinted, "move"),
            counted(*breaks, "move"),
        )),
        None => method::minutes(report, analysis),
    }
    report.note(format!(
        "{} played {} by the same rules.",
        bots(&table.subject),
        counted(table.bots_play.games, "game")
    ));
}
