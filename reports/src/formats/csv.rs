//! A table as CSV.

use shell_sprint_sim::spreadsheet_text;

use crate::{Cell, Column, Table};

/// A header and a row for each of the table's, with every digit.
pub fn render(table: &Table) -> String {
    let mut writer = ::csv::Writer::from_writer(Vec::new());
    let mut write = |row: Vec<String>| writer.write_record(row).expect("memory takes rows of one length");
    let keys = |column: &Column| {
        let endings = if column.has_intervals() { &["", "_low", "_high"][..] } else { &[""] };
        endings.iter().map(|ending| format!("{}{ending}", spreadsheet_text(&column.key))).collect::<Vec<_>>()
    };
    write(table.columns.iter().flat_map(keys).collect());
    for row in &table.rows {
        let cells = row.iter().chain(std::iter::repeat(&Cell::Empty));
        write(table.columns.iter().zip(cells).flat_map(|(column, cell)| values(column, cell)).collect());
    }
    String::from_utf8_lossy(&writer.into_inner().expect("memory takes any text")).into_owned()
}

fn values(column: &Column, cell: &Cell) -> Vec<String> {
    let mut values = match cell {
        Cell::Empty | Cell::DoesNotApply => Vec::new(),
        Cell::Text(text) => vec![spreadsheet_text(&text.to_string())],
        Cell::Count(count) => vec![count.to_string()],
        Cell::Number(value) => vec![number(*value)],
        Cell::Estimate(estimate) | Cell::Formatted(estimate, _) => {
            [estimate.mean, estimate.low, estimate.high].map(number).into()
        }
    };
    values.resize(if column.has_intervals() { 3 } else { 1 }, String::new());
    values
}

/// An empty cell is the one way to write a missing number that spreadsheets, pandas and R all know.
fn number(value: f64) -> String {
    // Adding zero takes the sign off a negative zero.
    if value.is_finite() { (value + 0.0).to_string() } else { String::new() }
}
