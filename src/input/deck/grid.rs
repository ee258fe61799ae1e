//! A grid with a row for each target and a column for each symbol.

use super::counts::{Found, refuse_error, second_table};
use super::sheet::{Row, Sheet};
use super::words;
use crate::input::entries::FileProblem;

/// What people write for no copies.
const NONE: [&str; 4] = ["", "-", "–", "—"];

pub fn read(sheet: &Sheet) -> Option<Result<Found, FileProblem>> {
    let first = sheet.rows.iter().position(|row| first_symbol(row).is_some())?;
    let (above, rows) = sheet.rows.split_at(first);
    // Headings alone would pass for a list of one card.
    if rows.len() == 1 && rows[0].filled().filter(|(_, text)| words::symbol(text).is_some()).count() > 1 {
        return Some(cards(rows, 0));
    }
    let (labels, _) = rows[1..].iter().find_map(|row| row.filled().find(|(_, text)| words::target(text).is_some()))?;
    (labels < first_symbol(&rows[0])?).then(|| {
        match above.iter().find(|row| row.filled().any(|(_, text)| is_named(text))) {
            Some(row) if row.filled().any(|(_, text)| words::is_number(text)) => Err(FileProblem::at(
                row.line(labels),
                "these cards stand above the grid's headings. Move them into it.",
            )),
            _ => cards(rows, labels),
        }
    })
}

fn is_named(text: &str) -> bool {
    words::target(text).or_else(|| words::card(text)).is_some()
}

/// The column, if this is a row of headings. Its corner may say `colour`.
fn first_symbol(row: &Row) -> Option<usize> {
    let (column, _) = row.filled().find(|(_, text)| words::symbol(text).is_some())?;
    let is_of_cards = row.filled().any(|(_, text)| {
        is_named(text) && words::plain(text) != "colour"
            || words::is_total(text) && row.filled().next().is_some_and(|(_, first)| first == text)
    });
    let has_counts = row.filled().any(|(_, text)| words::is_number(text) && words::symbol_or_steps(text).is_none());
    (!is_of_cards && !has_counts).then_some(column)
}

/// `rows` begin with the headings.
fn cards(rows: &[Row], labels: usize) -> Result<Found, FileProblem> {
    let mut found = Found::new("a grid of colours by symbols");
    let mut header = &rows[0];
    // By card: its column. Those of the present headings begin at `start`.
    let mut columns = Vec::new();
    let mut start = 0;
    for row in rows {
        let label = row.cell(labels);
        let is_counted = row.filled().any(|(column, text)| column > labels && words::is_number(text));
        if first_symbol(row).is_some() && !(is_counted && words::target(label).is_some() && !std::ptr::eq(row, header))
        {
            (header, start) = (row, found.cards.len());
            continue;
        }
        if let Some((column, _)) = row
            .filled()
            .find(|&(column, text)| column != labels && is_named(text) && words::is_number(row.cell(column + 1)))
        {
            return Err(second_table(row.line(column)));
        }
        refuse_error(row.line(labels), label)?;
        if row.cell(0).starts_with('#') && words::target(label).is_none()
            || !is_counted && words::target(label).is_none()
        {
            continue;
        }
        let first_of_row = found.cards.len();
        for (column, count) in row.filled().filter(|&(column, text)| column > labels && !NONE.contains(&text)) {
            let (line, heading) = (row.line(column), header.cell(column));
            match (words::symbol_or_steps(heading), words::is_total(label), words::is_total(heading)) {
                (Some(_), true, _) => {
                    found.add_sum(line, count, (start..columns.len()).filter(|&card| columns[card] == column).collect())
                }
                (Some(signs), false, _) => {
                    refuse_nameless(line, label)?;
                    found.add(line, &format!("{label} {signs}"), count)?;
                    columns.push(column);
                }
                (None, true, _) => found.add_total(line, count),
                (None, false, false) if words::is_number(count) || words::is_error(count) => {
                    refuse_error(header.line(column), heading)?;
                    let cause = "this count has no symbol to head it. Head it with one of +, ++, +++, - and --, or with `total`.";
                    return Err(FileProblem::at(line, cause));
                }
                (None, false, _) => {}
            }
        }
        for (column, _) in header
            .filled()
            .filter(|&(column, text)| column > labels && words::is_total(text) && !words::is_total(label))
        {
            found.add_sum(row.line(column), row.cell(column), (first_of_row..found.cards.len()).collect());
        }
    }
    if found.cards.is_empty() {
        return Err(FileProblem::at(rows[0].line(labels), "this grid has no counts. Fill it in."));
    }
    Ok(found)
}

fn refuse_nameless(line: usize, label: &str) -> Result<(), FileProblem> {
    if label.is_empty() {
        return Err(FileProblem::at(line, "this count has no colour. Name one, or write `total` if it is a sum."));
    }
    Ok(())
}
