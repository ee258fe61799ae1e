//! The report of `series`.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::notation::percent;
use shell_sprint_sim::series_length::{LengthResult, PointsTableResult, SeriesResults};

use crate::parts::BANDS;
use crate::parts::note_cheat;
use crate::words::{self, counted, listed};
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

/// The lengths that people are shown, besides those that are answers.
const SHOWN: [usize; 12] = [1, 2, 3, 5, 7, 10, 20, 50, 100, 200, 500, 1000];

fn name(table: &PointsTableResult) -> String {
    table.points.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
}

/// The series that is the answer, or else the longest.
fn answering(table: &PointsTableResult) -> Option<&LengthResult> {
    table.games_needed.map_or(table.lengths.last(), |games| table.lengths.get(games - 1))
}

/// The report of `series`.
pub fn report(results: &SeriesResults) -> Report {
    let mut report = Report::new(format!("Series among {}, seed {}", listed(&results.bots), results.seed));
    let tables = &results.points_tables;
    tables.iter().filter_map(|table| answer(table, results.target)).for_each(|sentence| report.answer(sentence));
    report.note(words::rules(&results.rules));
    tables.iter().take(1).flat_map(|table| &table.strategies).for_each(|bot| note_cheat(&mut report, &bot.identity));
    report.table(answers(tables));
    if tables.iter().any(|table| !table.lengths.is_empty()) {
        let target = Estimate { mean: results.target, low: results.target, high: results.target };
        report.chart(chart("How often the better player wins the series", tables, |it| it.win_rate, Some(target)));
        report.chart(chart("How often the last game still matters", tables, |it| it.last_game_matters, None));
        report.chart(chart("How often a series ties", tables, |it| it.ties, None));
    }
    let is_shown = |games: usize| SHOWN.contains(&games) || tables.iter().any(|it| it.games_needed == Some(games));
    report.table(Table { name: None, ..lengths(tables, |games| games <= reach(tables) && is_shown(games)) });
    report.table(Table { title: None, ..lengths(tables, |_| true) });
    report.note(format!(
        "Played for each points table: {}, cut into series of each length. The next player moves first in each game, \
         and nobody is told the standings. A tie for first shares the win. The last game matters if somebody can still \
         catch the leader in it. ± is a 95% interval.",
        counted(tables.first().map_or(0, |table| table.games), "game")
    ));
    report
}

fn answer(table: &PointsTableResult, target: f64) -> Option<String> {
    let series = answering(table)?;
    let (points, better, games) = (name(table), &table.better, counted(series.games as u64, "game"));
    let [wins, matters, ties] =
        [series.win_rate, series.last_game_matters, series.ties].map(|it| Format::Percent.estimate(it));
    let target = percent(target);
    let doubt = match (table.games_needed_low, table.games_needed_high) {
        (Some(low), Some(high)) if low < high => format!(" ({low} to {high}, allowing for chance)"),
        (Some(low), None) => format!(" ({low} or more, allowing for chance)"),
        _ => String::new(),
    };
    Some(match table.games_needed {
        Some(_) => format!(
            "With points {points}, a series needs {games}{doubt} for {better} to win {target} of them. The last game \
             then matters in {matters} of series, and {ties} end in a tie."
        ),
        None if table.is_surely_better => format!(
            "With points {points}, even a series of {games} is too short: {better} wins {wins} of those, and not \
             {target}. Raise --longest, or lower --target."
        ),
        None => format!(
            "With points {points}, no bot was shown to be the better player: {better} scored the most, and wins {wins} \
             of series of {games}."
        ),
    })
}

/// The longest series that is worth showing.
fn reach(tables: &[PointsTableResult]) -> usize {
    let reach = |table: &PointsTableResult| {
        table.games_needed.map_or(usize::MAX, |games| (2 * games).max(10)).min(table.lengths.len())
    };
    tables.iter().map(reach).max().unwrap_or(0)
}

fn chart(
    title: &str,
    tables: &[PointsTableResult],
    figure: fn(&LengthResult) -> Estimate,
    target: Option<Estimate>,
) -> Chart {
    let steps = reach(tables);
    let line =
        |table| (format!("points {}", name(table)), (0..steps).map(|it| table.lengths.get(it).map(figure)).collect());
    let target = target.map(|target| ("the target".to_owned(), vec![Some(target); steps]));
    Chart {
        title: title.into(),
        caption: BANDS.into(),
        format: Format::Percent,
        figure: Figure::Lines {
            axis: "games in a series".into(),
            steps: (1..=steps).map(|games| games.to_string()).collect(),
            series: tables.iter().map(line).chain(target).collect(),
        },
    }
}

fn rate_columns() -> [Column; 3] {
    [("win_rate", "better wins"), ("last_game_matters", "last game matters"), ("ties", "ties")]
        .map(|(key, heading)| Column::estimates(key, heading, Format::Percent))
}

fn rates(series: Option<&LengthResult>) -> [Cell; 3] {
    series.map_or([const { Cell::Empty }; 3], |it| [it.win_rate, it.last_game_matters, it.ties].map(Cell::from))
}

/// The main table, for CSV alone.
fn answers(tables: &[PointsTableResult]) -> Table {
    let mut columns: Vec<Column> = ["points", "better"].map(|key| Column::new(key, key, Format::Text)).into();
    columns.extend(
        ["games_needed", "games_needed_low", "games_needed_high"].map(|key| Column::new(key, key, Format::Count)),
    );
    columns.extend(rate_columns());
    let row = |table: &PointsTableResult| {
        let games = [table.games_needed, table.games_needed_low, table.games_needed_high];
        let games = games.map(|games| games.map(|games| games as u64).into());
        let rates = rates(table.games_needed.and(answering(table)));
        [name(table).into(), table.better.as_str().into()].into_iter().chain(games).chain(rates).collect()
    };
    Table { title: None, rows: tables.iter().map(row).collect(), ..Table::new("series", "", columns) }
}

fn lengths(tables: &[PointsTableResult], is_wanted: impl Fn(usize) -> bool) -> Table {
    let mut columns = vec![Column::new("points", "points", Format::Text), Column::new("games", "games", Format::Count)];
    columns.extend(rate_columns());
    let mut rows = Vec::new();
    for table in tables {
        rows.extend(table.lengths.iter().filter(|series| is_wanted(series.games)).map(|series| {
            [name(table).into(), Cell::Count(series.games as u64)].into_iter().chain(rates(Some(series))).collect()
        }));
    }
    Table { rows, ..Table::new("series_lengths", "By the games in a series", columns) }
}
