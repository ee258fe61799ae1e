//! The part of `run`'s report that needs three or more strategies.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::tournament::{RatingTable, TournamentResults};

use super::leaders::for_more_games;
use crate::parts::{head_to_head_chart, head_to_head_table, ratings_chart};
use crate::{Column, Format, Report, Table, row};

/// With more strategies than this, only the heat map and the CSV hold every pair.
const MOST_IN_A_GRID: usize = 10;
/// If any name is longer than this, the grid's columns are headed by rank.
const LONGEST_HEADING: usize = 12;

pub(crate) fn add(report: &mut Report, results: &TournamentResults) {
    let Some(table) = results.league.as_ref().filter(|table| !table.ratings.is_empty()) else { return };
    let strategy = |name: &str| results.strategies.iter().find(|strategy| strategy.identity.name == name);
    let names: Vec<String> =
        table.ratings.iter().filter_map(|it| Some(strategy(&it.name)?.identity.marked_name())).collect();
    ratings(report, table, &names);
    report.note(neighbours(table, &names, for_more_games(results)));
    head_to_head(report, table, &names);
}

fn ratings(report: &mut Report, table: &RatingTable, names: &[String]) {
    report.chart(ratings_chart(names.iter().cloned().zip(table.ratings.iter().map(|it| Some(it.rating))), "average"));
    let columns = [
        Column::text("strategy"),
        Column::difference("rating"),
        Column::difference("lead_over_next"),
        Column::new("told_apart_from_next", "told apart", Format::Text),
    ];
    let rows = names.iter().zip(&table.ratings).map(|(name, rating)| {
        let told_apart = rating.told_apart_from_next.map(|told| if told { "yes" } else { "no" });
        row![name, rating.rating, rating.lead_over_next, told_apart]
    });
    let title = "Ratings, in Elo points (100 more finishes ahead 64% of the time)";
    report.table(Table::new("ratings", title, columns).with_rows(rows));
}

fn neighbours(table: &RatingTable, names: &[String], advice: &str) -> String {
    let close = table.ratings.iter().zip(names.windows(2)).filter(|(it, _)| it.told_apart_from_next == Some(false));
    let close: Vec<String> = close.map(|(_, names)| names.join(" and ")).collect();
    match close.len() {
        0 => "Every strategy is told apart from its neighbours in the ratings.".to_owned(),
        1..MOST_IN_A_GRID => format!("Not yet told apart: {}. {advice}, or use `compare`.", close.join("; ")),
        pairs => format!("{pairs} pairs of neighbours are not yet told apart. {advice}, or use `compare`."),
    }
}

fn head_to_head(report: &mut Report, table: &RatingTable, names: &[String]) {
    let place = |name: &String| table.ratings.iter().position(|rating| rating.name == *name).unwrap_or(0);
    let mut grid: Vec<Vec<Option<Estimate>>> = vec![vec![None; names.len()]; names.len()];
    let mut pairs = head_to_head_table("strategy");
    for pair in &table.head_to_head {
        let row = place(&pair.strategy);
        let column = place(&pair.rival);
        grid[row][column] = Some(pair.ahead);
        pairs.rows.push(row![&names[row], &names[column], pair.meetings, pair.ahead]);
    }
    report.table(pairs);
    report.chart(head_to_head_chart("strategy", names, &grid));
    if names.len() > MOST_IN_A_GRID {
        return report.note("With --out, head_to_head.csv gives how often each strategy finished ahead of each other.");
    }
    report.table(grid_table(&grid, names));
}

fn grid_table(grid: &[Vec<Option<Estimate>>], names: &[String]) -> Table {
    let numbered = names.iter().any(|name| name.chars().count() > LONGEST_HEADING);
    let mut columns = vec![Column::text("strategy")];
    let mut rows = Vec::new();
    for (rank, (name, cells)) in (1..).zip(names.iter().zip(grid)) {
        let (heading, label) =
            if numbered { (format!("#{rank}"), format!("#{rank} {name}")) } else { (name.clone(), name.clone()) };
        columns.push(Column::estimates(name, heading, Format::Percent));
        rows.push(row![label; cells.clone()]);
    }
    let title = "Head to head: how often the row finished ahead of the column (a tie is half)";
    Table::for_people(title, columns).with_rows(rows)
}
