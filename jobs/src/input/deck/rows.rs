//! Reads each row of a table as cards, a total or a note.

use std::collections::BTreeSet;

use super::counts::CardCounts;
use super::table::DeckTable;
use crate::input::entries::FileProblem;
use crate::input::grid::GridRow;
use crate::input::words;

const ADD_HEADINGS: &str = "Write `2 red+`, or put headings such as `id,card,count` above the rows.";

pub fn read(table: &DeckTable) -> Result<CardCounts, FileProblem> {
    table.header.map_or(Ok(()), |header| check_header(table, header))?;
    // In a list that has a column of counts, a card without one has lost it.
    let is_counted = |row: &GridRow| table.card(row).is_some() && row.has(words::is_number);
    let unless_given = if table.header.is_none() && table.rows.iter().any(is_counted) { "" } else { "1" };
    let is_custom = |name: &str| words::custom_card(table.rules, name).is_some();
    let mut counts = CardCounts::default();
    let mut above = "";
    for row in table.rows.iter().filter(|row| !is_comment(table, row) && !repeats_header(table, row)) {
        let (name, in_line) = table.name(row, above);
        let mut read = row.filled().filter(|it| table.header.is_none() || table.used().any(|column| column == it.0));
        read.try_for_each(|(column, _)| row.check(column))?;
        // `52 cards` is a total too.
        let is_sum = row.has(words::is_total) || name.is_empty() && in_line.is_some() && !row.has(words::is_number);
        if is_sum && table.card(row).is_none() && !words::resembles_card(table.rules, &name) {
            counts.add_totals(table, row, false);
            continue;
        }
        table.header.map_or(Ok(()), |header| check_other_columns(table, header, row))?;
        if is_note(table, row, &name, in_line.as_deref(), counts.cards.is_empty()) {
            continue;
        }
        if table.header.is_none() && in_line.is_none() && name.contains(char::is_numeric) && !is_custom(&name) {
            return row.refuse(format!("it is not clear which card and count this is. {ADD_HEADINGS}"));
        }
        if table.counts.is_empty() {
            counts.add(table, row, 0, &name, in_line.as_deref().unwrap_or(unless_given))?;
        }
        for &(column, ref part) in &table.counts {
            if row.is_merged(column) {
                return row.refuse("a merged count could be for each card or for all together. Give each its own.");
            }
            let (card, count) = (format!("{name} {part}"), row.text(column));
            // A grid has a cell for a custom card with each target, though only one of them can be its own.
            let is_no_card = count == "0" && (is_custom(&name) || is_custom(part)) && !is_custom(&card);
            if !(table.is_matrix() && (is_no_card || ["", "-", "–", "—"].contains(&count))) {
                counts.add(table, row, column, &card, count)?;
            }
        }
        counts.add_totals(table, row, true);
        above = table.names.first().map(|&name| row.text(name)).filter(|text| !text.is_empty()).unwrap_or(above);
    }
    let top = table.header.unwrap_or_else(|| &table.rows[0]);
    let is_numbered = (1..).zip(&counts.cards).all(|(place, (_, card))| card.value == format!("{place}"));
    match counts.cards.len() {
        0 => top.refuse("no cards follow this line. Add rows such as `red+,5`."),
        4.. if table.header.is_none() && is_numbered => {
            top.refuse(format!("the numbers run 1, 2, 3, so they could be counts or the rows' own. {ADD_HEADINGS}"))
        }
        _ => Ok(counts),
    }
}

/// Outside the column of names a comment's `#` stands apart, since `#1` may be a card's number.
fn is_comment(table: &DeckTable, row: &GridRow) -> bool {
    let (first, text) = row.filled().next().unwrap_or_default();
    let name = *table.names.first().unwrap_or(&first);
    text == "#" || text.starts_with("# ") || row.text(name).starts_with('#') && row.check(name).is_ok()
}

/// Whether a row repeats the headings. The corner of a matrix may differ.
fn repeats_header(table: &DeckTable, row: &GridRow) -> bool {
    let Some(header) = table.header else { return false };
    let mut columns = table.used().skip(table.is_matrix().into());
    columns.all(|column| words::plain(row.text(column)) == words::plain(header.text(column)))
}

/// Whether nothing in it could be a card or a count. A list's title may end in a number.
fn is_note(table: &DeckTable, row: &GridRow, name: &str, in_line: Option<&str>, may_be_title: bool) -> bool {
    let is_count = |text: &str| text.contains(char::is_numeric) || words::symbol(text).is_some();
    let is_counted = match in_line {
        Some(count) => !may_be_title || row.has(|text| text.starts_with(count)),
        None if table.counts.is_empty() => table.header.is_some() && row.filled().count() > 1,
        None => table.counts.iter().any(|&(column, _)| is_count(row.text(column))),
    };
    let is_ruled_line = !row.has(|text| text.contains(char::is_alphanumeric) || words::symbol(text).is_some());
    is_ruled_line
        || !(is_counted
            || words::resembles_card(table.rules, name)
            || row.has(|text| words::resembles_card(table.rules, text)))
}

fn check_header(table: &DeckTable, header: &GridRow) -> Result<(), FileProblem> {
    let heading = |column: usize| words::plain(header.text(column));
    let is_twice = |name: &usize| header.filled().any(|(other, _)| other != *name && heading(other) == heading(*name));
    let twice = if table.counts.len() > 1 { Some("count".into()) } else { table.used().find(is_twice).map(heading) };
    if let Some(heading) = twice.filter(|_| !table.is_matrix()) {
        return header.refuse(format!("two columns are headed `{heading}`, or by words that mean it. Rename one."));
    }
    let is_card = |text: &str| words::card(table.rules, &words::name_and_count(text).0).is_some();
    let mut titles =
        table.grid.rows.iter().take_while(|row| row.line < header.line).filter(|row| !is_comment(table, row));
    if let Some(row) = titles.find(|row| {
        row.has(is_card) || row.has(|text| words::resembles_card(table.rules, text)) && row.has(words::is_number)
    }) {
        return row.refuse(format!("this card stands above the header on line {}. Move the header up.", header.line));
    }
    // Where few cards have several rows, numbers are likelier to count the cards than to number them.
    let cards: Vec<_> = table.rows.iter().filter_map(|row| Some((table.card(row)?, row))).collect();
    let kinds = cards.iter().map(|(card, _)| card).collect::<BTreeSet<_>>().len();
    let is_count = |(column, text)| !table.names.contains(&column) && words::name_and_count(text).1.is_some();
    if table.counts.is_empty() && 4 * cards.len() < 5 * kinds && cards.iter().any(|(_, row)| row.filled().any(is_count))
    {
        return header.refuse("no column is headed `count`, but the numbers below could be counts. Head or add one.");
    }
    Ok(())
}

/// Refuses cards and counts in the columns that are not read.
fn check_other_columns(table: &DeckTable, header: &GridRow, row: &GridRow) -> Result<(), FileProblem> {
    let is_other = |column: usize| table.used().all(|used| used != column);
    let is_number = |column: usize| column > 0 && is_other(column) && words::is_number(row.text(column));
    let own = table.card(row).unwrap_or_default();
    for (column, text) in row.filled().filter(|&(column, _)| is_other(column)) {
        let card = words::card(table.rules, text).filter(|card| *card != own);
        // A row of a custom card may say what its target is.
        let is_another_target =
            |target: String| !own.starts_with(&target) && words::custom_card(table.rules, &own).is_none();
        let is_named = card.is_some() || words::target(text).is_some_and(is_another_target);
        let has_count = [column.saturating_sub(1), column + 1, column + 2].into_iter().any(is_number);
        if is_named && has_count || card.is_some() && table.counts.is_empty() {
            return row.refuse("a second table of cards stands beside the first. Put all the cards in one table.");
        }
        let is_row_number = column < table.names[0] && table.used().all(|used| used >= table.names[0]);
        if table.is_matrix() && words::is_number(text) && !is_row_number && !words::is_total(header.text(column)) {
            return row.refuse("this count has no heading. Head it with a symbol or a colour, or with `total`.");
        }
        let is_fraction = text.parse().is_ok_and(|digits: u32| digits > 0) && column > 0 && !is_other(column - 1);
        if table.grid.has_commas && is_fraction && row.width() > header.width() {
            return row.refuse("a comma splits this count in two. Give a whole number, or head the extra column.");
        }
    }
    Ok(())
}
