//! The part of `run`'s report that needs three or more strategies.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::tournament::{League, Results};

use crate::leaders::for_more_games;
use crate::{Cell, Chart, Column, Figure, Format, Report, Table};

/// With more strategies than this, only the heat map and the CSV hold every pair.
const MOST_IN_A_GRID: usize = 10;
/// If any name is longer than this, the grid's columns are headed by rank.
const LONGEST_HEADING: usize = 12;

pub(crate) fn add(report: &mut Report, results: &Results) {
    let Some(league) = results.league.as_ref().filter(|league| !league.ratings.is_empty()) else { return };
    let strategies = league.ratings.iter().filter_map(|rating| {
        results
            .strategies
            .iter()
            .find(|strategy| strategy.identity.name == rating.name)
            .map(|it| it.identity.marked_name())
    });
    let names: Vec<String> = strategies.collect();
    ratings(report, league, &names);
    report.note(neighbours(league, &names, for_more_games(results)));
    head_to_head(report, league, &names);
}

/// `zero` names what has the rating 0.
pub(crate) fn ratings_chart(ratings: impl Iterator<Item = (String, Option<Estimate>)>, zero: &str) -> Chart {
    let rows = ratings.map(|(name, rating)| (name, vec![rating]));
    Chart {
        title: "Ratings".to_owned(),
        caption: "In Elo points, with 95% intervals. A bot that is 100 above another finishes ahead of it 64% of the \
                  time."
            .to_owned(),
        format: Format::Difference,
        figure: Figure::Intervals { series: Vec::new(), rows: rows.collect(), reference: Some((zero.to_owned(), 0.0)) },
    }
}

fn ratings(report: &mut Report, league: &League, names: &[String]) {
    report.chart(ratings_chart(
        names.iter().cloned().zip(league.ratings.iter().map(|rating| Some(rating.rating))),
        "average",
    ));
    let columns = vec![
        Column::new("strategy", "strategy", Format::Text),
        Column::estimates("rating", "rating", Format::Difference),
        Column::estimates("lead_over_next", "lead over next", Format::Difference),
        Column::new("told_apart_from_next", "told apart", Format::Text),
    ];
    let rows = names.iter().zip(&league.ratings).map(|(name, rating)| {
        let told_apart = rating.told_apart_from_next.map(|told| if told { "yes" } else { "no" });
        vec![name.as_str().into(), rating.rating.into(), rating.lead_over_next.into(), told_apart.into()]
    });
    let title = "Ratings, in Elo points (100 more finishes ahead 64% of the time)";
    report.table(Table { rows: rows.collect(), ..Table::new("ratings", title, columns) });
}

fn neighbours(league: &League, names: &[String], advice: &str) -> String {
    let close = league.ratings.iter().zip(names.windows(2));
    let close: Vec<String> = close
        .filter(|(rating, _)| rating.told_apart_from_next == Some(false))
        .map(|(_, names)| names.join(" and "))
        .collect();
    match close.len() {
        0 => "Every strategy is told apart from its neighbours in the ratings.".to_owned(),
        1..MOST_IN_A_GRID => format!("Not yet told apart: {}. {advice}, or use `compare`.", close.join("; ")),
        pairs => format!("{pairs} pairs of neighbours are not yet told apart. {advice}, or use `compare`."),
    }
}

fn head_to_head(report: &mut Report, league: &League, names: &[String]) {
    let place = |name: &String| league.ratings.iter().position(|rating| rating.name == *name).unwrap_or(0);
    let mut grid: Vec<Vec<Option<Estimate>>> = vec![vec![None; names.len()]; names.len()];
    let mut pairs = Table { title: None, ..Table::new("head_to_head", "", Vec::new()) };
    pairs.columns.extend([
        Column::new("strategy", "strategy", Format::Text),
        Column::new("rival", "rival", Format::Text),
        Column::new("meetings", "meetings", Format::Count),
        Column::estimates("ahead", "ahead", Format::Percent),
    ]);
    for pair in &league.head_to_head {
        let row = place(&pair.strategy);
        let column = place(&pair.rival);
        grid[row][column] = Some(pair.ahead);
        let [strategy, rival] = [row, column].map(|place| names[place].as_str().into());
        pairs.rows.push(vec![strategy, rival, pair.meetings.into(), pair.ahead.into()]);
    }
    report.table(pairs);
    report.chart(head_to_head_chart("strategy", names, &grid));
    if names.len() > MOST_IN_A_GRID {
        return report.note("With --out, head_to_head.csv gives how often each strategy finished ahead of each other.");
    }
    report.table(grid_table(&grid, names));
}

/// `noun` is what the rows are of.
pub(crate) fn head_to_head_chart(noun: &str, names: &[String], grid: &[Vec<Option<Estimate>>]) -> Chart {
    Chart {
        title: "Head to head".to_owned(),
        caption: format!("How often the row's {noun} finished ahead of the column's. A tie counts as half."),
        format: Format::Percent,
        figure: Figure::HeatMap {
            row_axis: noun.to_owned(),
            column_axis: "rival".to_owned(),
            rows: names.to_vec(),
            columns: names.to_vec(),
            cells: grid.iter().map(|row| row.iter().map(|cell| cell.map(|ahead| ahead.mean)).collect()).collect(),
            centre: Some(0.5),
        },
    }
}

fn grid_table(grid: &[Vec<Option<Estimate>>], names: &[String]) -> Table {
    let numbered = names.iter().any(|name| name.chars().count() > LONGEST_HEADING);
    let mut columns = vec![Column::new("strategy", "strategy", Format::Text)];
    let mut rows = Vec::new();
    for (rank, (name, cells)) in (1..).zip(names.iter().zip(grid)) {
        let (heading, label) =
            if numbered { (format!("#{rank}"), format!("#{rank} {name}")) } else { (name.clone(), name.clone()) };
        columns.push(Column::estimates(name, heading, Format::Percent));
        rows.push(std::iter::once(label.into()).chain(cells.iter().map(|&cell| Cell::from(cell))).collect());
    }
    let title = "Head to head: how often the row finished ahead of the column (a tie is half)";
    Table { name: None, rows, ..Table::new("", title, columns) }
}
