//! A table's columns as people see them, in the terminal and on the page alike.

use shell_sprint_sim::Estimate;
use shell_sprint_sim::notation::WrittenEstimate;

use crate::words::grouped;
use crate::{Cell, Format, Table, Text};

/// A column whose numbers are all written alike. Its cells are those of the rows and then those of the footer.
pub struct ShownColumn<'a> {
    pub heading: &'a str,
    pub is_text: bool,
    /// A cell that holds no estimate has an empty interval.
    pub cells: Vec<WrittenEstimate>,
    /// Each cell's words with their links, if it holds words.
    pub texts: Vec<Option<&'a Text>>,
    /// The characters in the longest interval.
    pub margin_width: usize,
}

/// The columns that have a heading.
pub fn columns(table: &Table) -> Vec<ShownColumn<'_>> {
    let shown = table.columns.iter().enumerate().filter_map(|(index, column)| {
        let (heading, format) = (column.heading.as_deref()?, column.format);
        let cells = || table.rows.iter().chain(&table.footer).map(|row| row.get(index).unwrap_or(&Cell::Empty));
        let estimates =
            cells().filter_map(|cell| if let Cell::Estimate(estimate) = cell { Some(estimate) } else { None });
        let decimals = format.column_decimals(estimates);
        // If a margin would mislead in one cell, all give their ends, so that the column reads in one way.
        let as_ranges = cells()
            .filter_map(|cell| estimate_in(cell, format, decimals))
            .any(|(estimate, format, decimals)| format.needs_both_ends(estimate, decimals));
        let texts = cells().map(|cell| if let Cell::Text(text) = cell { Some(text) } else { None }).collect();
        let cells: Vec<_> = cells().map(|cell| write(cell, format, decimals, as_ranges)).collect();
        let margin_width = cells.iter().map(|cell| cell.interval.chars().count()).max().unwrap_or(0);
        Some(ShownColumn { heading, is_text: format == Format::Text, cells, texts, margin_width })
    });
    shown.collect()
}

/// The rows to draw in a part of the table that has these columns after the first. A footer with nothing in them is
/// left out.
pub fn rows<'a>(table: &Table, columns: impl Iterator<Item = &'a ShownColumn<'a>> + Clone) -> Vec<usize> {
    let is_filled = |row: usize| columns.clone().any(|column| !column.cells[row].value.is_empty());
    (0..table.rows.len() + table.footer.len()).filter(|&row| row < table.rows.len() || is_filled(row)).collect()
}

/// A cell's estimate, with the format and the decimals that it gets in a column of these.
fn estimate_in(cell: &Cell, format: Format, decimals: usize) -> Option<(Estimate, Format, usize)> {
    match *cell {
        Cell::Estimate(estimate) => Some((estimate, format, decimals)),
        Cell::Formatted(estimate, own) => Some((estimate, own, own.column_decimals([estimate].iter()))),
        _ => None,
    }
}

fn write(cell: &Cell, format: Format, decimals: usize, as_range: bool) -> WrittenEstimate {
    let alone = |value| WrittenEstimate { value, interval: String::new() };
    if let Some((estimate, format, decimals)) = estimate_in(cell, format, decimals) {
        return format
            .upper_bound(estimate, decimals)
            .map_or_else(|| format.write(estimate, decimals, as_range), alone);
    }
    alone(match cell {
        Cell::DoesNotApply => "n/a".into(),
        Cell::Text(text) => text.to_string(),
        Cell::Count(count) => grouped(*count),
        Cell::Number(value) => format.number(*value, decimals),
        Cell::Empty | Cell::Estimate(_) | Cell::Formatted(..) => String::new(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Column, row};

    #[test]
    fn one_margin_that_would_mislead_turns_its_whole_column_into_ranges() {
        let even = Estimate { mean: 0.25, low: 0.245, high: 0.2549 };
        let near_the_limit = Estimate { mean: 0.875, low: 0.667, high: 0.979 };
        let first_cell = |estimates: &[Estimate]| {
            let table = Table::for_people("", vec![Column::estimates("", "", Format::Percent)]);
            columns(&table.with_rows(estimates.iter().map(|&estimate| row![estimate])))[0].cells[0].to_string()
        };
        assert_eq!(first_cell(&[even]), "25.0% ±0.6");
        assert_eq!(first_cell(&[even, near_the_limit]), "25.0% (24.5% to 25.5%)");
    }
}
