//! The report of `series`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::notation::percent;
use shell_sprint_sim::series_length::{LengthResult, PointsTableResult, SeriesResults};

use crate::parts::{BANDS, exact, note_cheat};
use crate::words::{self, counted, listed, strings};
use crate::{Chart, Column, Figure, Format, Report, Table, row};

/// The lengths that people are shown, besides those that are answers.
const SHOWN: [usize; 12] = [1, 2, 3, 5, 7, 10, 20, 50, 100, 200, 500, 1000];

fn name(table: &PointsTableResult) -> String {
    strings(&table.points).join(",")
}

/// The series that is the answer, or else the longest.
fn answering(table: &PointsTableResult) -> Option<&LengthResult> {
    table.games_needed.map_or(table.lengths.last(), |games| table.lengths.get(games - 1))
}

/// The report of `series`.
pub fn report(results: &SeriesResults) -> Report {
    let mut report = Report::new(format!("Series among {}, seed {}", listed(&results.bots), results.seed));
    let tables = &results.points_tables;
    tables.iter().filter_map(|table| answer(table, results)).for_each(|sentence| report.answer(sentence));
    report.note(words::rules(&results.rules));
    tables.iter().take(1).flat_map(|table| &table.strategies).for_each(|bot| note_cheat(&mut report, &bot.identity));
    report.table(answers(tables));
    let chance = 1.0 / results.players as f64;
    if tables.iter().any(|table| !table.lengths.is_empty()) {
        let levels = [("the target", results.target), ("chance", chance)];
        report.chart(chart("How often one better player wins the series", tables, |it| it.win_rate, &levels));
        report.chart(chart("How often the last game still matters", tables, |it| it.last_game_matters, &[]));
        report.chart(chart("How often a series ties", tables, |it| it.ties, &[]));
    }
    let is_shown = |games: usize| SHOWN.contains(&games) || tables.iter().any(|it| it.games_needed == Some(games));
    for table in tables {
        report.table(lengths(table, chance, |games| games <= longest_shown(tables) && is_shown(games)));
    }
    report.table(all_lengths(tables));
    report.note(format!(
        "Played for each points table: {}, cut into series of each length. The next player moves first in each game, \
         and nobody is told the standings. A tie for first shares the win. The last game matters if somebody can still \
         catch the leader in it. ± is a 95% interval.",
        counted(tables.first().map_or(0, |table| table.games), "game")
    ));
    report
}

fn answer(table: &PointsTableResult, results: &SeriesResults) -> Option<String> {
    let series = answering(table)?;
    let seats = table.strategies.iter().find(|bot| bot.identity.name == table.better)?.seats;
    let better = if seats > 1 { format!("one {} player", table.better) } else { table.better.clone() };
    let games = counted(series.games as u64, "game");
    let (target, chance) = (percent(results.target), percent(1.0 / results.players as f64));
    let win_rate = Format::Percent.estimate(series.win_rate);
    let wins = format!("{better} wins {win_rate} of series of {games}, where chance gives {chance}");
    let verdict = match (table.games_needed_low, table.games_needed_high) {
        _ if !table.is_surely_better => format!("no bot was shown to be the better player: {wins}."),
        (None, _) if results.target * seats as f64 > 1.0 => format!(
            "no series is long enough for {target}, since {seats} equal players share the wins: {wins}. Give \
             the better bot one seat, by naming it first and once."
        ),
        (None, _) => {
            format!("even a series of {games} is too short for {target}: {wins}. Raise --longest, or lower --target.")
        }
        (Some(low), None) => format!(
            "no length was shown to be enough for {target}, though {} or more may be: {wins}. Raise --games or \
             --longest.",
            counted(low as u64, "game")
        ),
        (Some(low), Some(high)) => {
            let doubt = if low < high { format!(" ({low} to {high}, allowing for noise)") } else { String::new() };
            let [matters, ties] = [series.last_game_matters, series.ties].map(|it| Format::Percent.estimate(it));
            let rest = match series.games {
                1 => String::new(),
                _ => format!(" The last game then matters in {matters} of series, and {ties} end in a tie."),
            };
            format!(
                "a series needs {games}{doubt} for {better} to win {target} of them, where chance gives {chance}.{rest}"
            )
        }
    };
    Some(format!("With points {}, {verdict}", name(table)))
}

/// The longest series that is worth showing.
fn longest_shown(tables: &[PointsTableResult]) -> usize {
    let longest_shown = |table: &PointsTableResult| {
        table.games_needed.map_or(usize::MAX, |games| (2 * games).max(10)).min(table.lengths.len())
    };
    tables.iter().map(longest_shown).max().unwrap_or(0)
}

fn chart(
    title: &str,
    tables: &[PointsTableResult],
    figure: fn(&LengthResult) -> Estimate,
    levels: &[(&str, f64)],
) -> Chart {
    let steps = longest_shown(tables);
    let line =
        |table| (format!("points {}", name(table)), (0..steps).map(|it| table.lengths.get(it).map(figure)).collect());
    let levels = levels.iter().map(|&(name, level)| (name.to_owned(), vec![Some(exact(level)); steps]));
    let series = tables.iter().map(line).chain(levels).collect();
    let figure = Figure::Lines { axis: "games in a series".into(), steps: strings(1..=steps), series };
    Chart::new(title, BANDS, Format::Percent, figure)
}

fn rate_columns() -> [Column; 3] {
    [("win_rate", "better player wins"), ("last_game_matters", "last game matters"), ("ties", "ties")]
        .map(|(key, heading)| Column::estimates(key, heading, Format::Percent))
}

fn rates(series: &LengthResult) -> [Estimate; 3] {
    [series.win_rate, series.last_game_matters, series.ties]
}

/// The main table, for CSV alone.
fn answers(tables: &[PointsTableResult]) -> Table {
    let columns = ["points", "better", "games_needed", "games_needed_low", "games_needed_high"].map(Column::csv);
    let row = |it: &PointsTableResult| {
        let rates = it.games_needed.and(answering(it)).map_or([None; 3], |series| rates(series).map(Some));
        row![name(it), &it.better, it.games_needed, it.games_needed_low, it.games_needed_high; rates]
    };
    Table::for_csv("series", columns).with_columns(rate_columns()).with_rows(tables.iter().map(row))
}

/// Every length by every points table, for CSV alone.
fn all_lengths(tables: &[PointsTableResult]) -> Table {
    let rows = tables.iter().flat_map(|table| table.lengths.iter().map(|it| row![name(table), it.games; rates(it)]));
    Table::for_csv("series_lengths", ["points", "games"].map(Column::csv)).with_columns(rate_columns()).with_rows(rows)
}

/// The length comes first, since that column stays in sight when a table is scrolled or split.
fn lengths(table: &PointsTableResult, chance: f64, is_wanted: impl Fn(usize) -> bool) -> Table {
    let rows = table.lengths.iter().filter(|it| is_wanted(it.games)).map(|it| row![it.games; rates(it)]);
    let title = format!("With points {}, by the games in a series", name(table));
    let table = Table::for_people(title, [Column::count("games")]).with_columns(rate_columns()).with_rows(rows);
    Table { footer: vec![row!["chance", chance]], ..table }
}
