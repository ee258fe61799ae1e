//! Decks as designers keep them.
//!
//! Every layout is read in one way. A row gives a name or a part of one, and each column of counts gives the rest:
//! nothing under `count`, `++` under `++`, and `red` under `red`. [`DeckTable`] finds those columns, [`rows`] reads the
//! rows, and [`CardCounts`] checks the totals. Whatever would lose a card without a word is refused.

mod counts;
mod rows;
mod table;

use shell_sprint_engine::{Rules, RulesBuilder};
use shell_sprint_reports::words::counted;

use self::table::DeckTable;
use super::entries::FileProblem;
use super::grid::CellGrid;
use super::words;

const NO_DECK: &str = "no cards were found in it. Write the line `card,count`, and under it rows such as `red+,5`. \
    `shell-sprint rules --format csv` prints a deck to start from.";

/// Whether a text of unknown kind is a deck. The `[deck]` of a rules file would pass for a list.
pub fn is_deck(grid: &CellGrid) -> bool {
    let has_keys = || grid.rows.iter().any(|row| row.text(0).contains('='));
    DeckTable::find(&Rules::sprint(), grid).is_some_and(|table| table.header.is_some() || !has_keys())
}

/// `base`, with the deck in place of its own, and words that say how many cards it has and how it was read. Just one
/// of the grids may hold cards.
pub fn read(grids: &[CellGrid], base: &Rules) -> Result<(RulesBuilder, String), FileProblem> {
    let mut tables: Vec<DeckTable> = grids.iter().filter_map(|grid| DeckTable::find(base, grid)).collect();
    tables.sort_by_key(|table| table.first_card().is_none());
    let table = tables.first().ok_or(FileProblem::whole(NO_DECK))?;
    let [sheet, other] = [0, 1].map(|at| tables.get(at).and_then(|table| table.grid.sheet.as_deref()).unwrap_or(""));
    if tables.get(1).and_then(DeckTable::first_card).is_some() {
        return Err(FileProblem::whole(format!(
            "the sheets `{sheet}` and `{other}` both hold cards. Name one after the file, as in 'FILE#{other}'."
        )));
    }
    let place = if sheet.is_empty() { String::new() } else { format!("in the sheet `{sheet}`, ") };
    let deck = rows::read(table).and_then(|counts| counts.into_deck(base));
    let (builder, cards) = deck.map_err(|it| FileProblem { cause: format!("{place}{}", it.cause), ..it })?;
    Ok((builder, format!("{} {place}as {}", counted(cards, "card"), layout(table))))
}

fn layout(table: &DeckTable) -> String {
    let Some(header) = table.header else { return "a list".into() };
    let headings: Vec<_> = table.used().map(|column| format!("`{}`", words::plain(header.text(column)))).collect();
    match table.counts.len() {
        _ if table.is_matrix() => "a grid of colours by symbols".into(),
        0 => format!("a row for each physical card, under {}", headings.join(", ")),
        _ => format!("rows of cards, under {}", headings.join(", ")),
    }
}
