//! Finding a deck's header, and what its columns hold.

use std::cmp::Reverse;

use shell_sprint_engine::Rules;

use crate::input::grid::{CellGrid, GridRow};
use crate::input::words::{self, CARD, COUNT, SYMBOL, TARGET};

/// Only the first few readings of a header are tried, since each may take a pass over a long sheet.
const MOST_READINGS: usize = 20;
const MOST_TITLES: usize = 1000;

/// Each column of counts, with the part of a name that its heading gives.
type CountColumns = Vec<(usize, String)>;

pub struct DeckTable<'a> {
    /// These say which custom cards there are.
    pub rules: &'a Rules,
    pub grid: &'a CellGrid,
    /// The row of headings. A list has none.
    pub header: Option<&'a GridRow>,
    /// The rows under the header.
    pub rows: &'a [GridRow],
    /// The column of a card's name or of a part of it, or those of its target and its symbol.
    pub names: Vec<usize>,
    pub counts: CountColumns,
}

impl<'a> DeckTable<'a> {
    /// Finds the header, which is the one nearest above the first card. Without one, the cards are a list.
    pub fn find(rules: &'a Rules, grid: &'a CellGrid) -> Option<Self> {
        let headers = (0..grid.rows.len().min(MOST_TITLES)).filter(|&at| !grid.rows[at].text(0).starts_with("# "));
        let readings = || headers.clone().flat_map(|at| Self::readings(rules, grid, at)).take(MOST_READINGS);
        let ranked = readings().filter_map(|table| Some((table.first_card()?, Reverse(table.header?.line), table)));
        let list = Self { rules, grid, header: None, rows: &grid.rows, names: Vec::new(), counts: Vec::new() };
        let best =
            ranked.min_by_key(|&(card, header, ref table)| (card, table.is_matrix(), header)).map(|(.., table)| table);
        // A header with no valid card under it still gives the best message.
        best.or_else(|| list.first_card().map(|_| list)).or_else(|| readings().find(|table| !table.counts.is_empty()))
    }

    /// Each way in which the row at this place could be a header.
    fn readings(rules: &'a Rules, grid: &'a CellGrid, at: usize) -> Vec<Self> {
        let (header, rows) = (&grid.rows[at], &grid.rows[at + 1..]);
        let headings = words::Headings::of(header);
        let [counts, targets, cards, symbols] =
            [COUNT, TARGET, CARD, SYMBOL].map(|names| Vec::from_iter(headings.columns(names).flatten().take(4)));
        let counts: Vec<_> = counts.into_iter().map(|column| (column, String::new())).collect();
        let pairs = targets.iter().chain(&cards).flat_map(|&target| symbols.iter().map(move |&it| vec![target, it]));
        // One heading alone is a list's title.
        let named = cards.iter().map(|&card| vec![card]).chain(pairs).filter(|_| header.filled().count() > 1);
        let readings = named.map(|names| (names, counts.clone())).chain(matrix(rules, header, rows));
        readings.map(|(names, counts)| Self { rules, grid, header: Some(header), rows, names, counts }).collect()
    }

    /// Whether colours run one way and symbols the other.
    pub fn is_matrix(&self) -> bool {
        self.counts.first().is_some_and(|(_, part)| !part.is_empty())
    }

    /// A row's name, and its count if it is a list's. `above` stands in for a target that spans several rows.
    pub fn name(&self, row: &GridRow, above: &str) -> (String, Option<String>) {
        let symbol = |column| words::symbol_or_steps(row.text(column)).unwrap_or(row.text(column).to_owned());
        let has_no_colour =
            |column| words::custom_card(self.rules, row.text(column)).is_some_and(|it| self.rules.card(&it).is_ok());
        match self.names[..] {
            [] => words::name_and_count(&row.filled().map(|(_, text)| text).collect::<Vec<_>>().join(" ")),
            [target, signs] if row.text(signs).is_empty() => (row.text(target).to_owned(), None),
            [target, signs] if row.text(target).is_empty() && has_no_colour(signs) => {
                (row.text(signs).to_owned(), None)
            }
            [target, signs] if row.text(target).is_empty() => (format!("{above} {}", symbol(signs)), None),
            [target, signs] => (format!("{} {}", row.text(target), symbol(signs)), None),
            [name, ..] => (symbol(name), None),
        }
    }

    /// The row's card, or in a matrix its first.
    pub fn card(&self, row: &GridRow) -> Option<String> {
        words::card(
            self.rules,
            &format!("{} {}", self.name(row, "").0, self.counts.first().map_or("", |(_, part)| part)),
        )
    }

    /// The line of the first valid card.
    pub fn first_card(&self) -> Option<usize> {
        self.rows.iter().find(|row| self.card(row).is_some()).map(|row| row.line)
    }

    pub fn used(&self) -> impl Iterator<Item = usize> + Clone {
        self.names.iter().copied().chain(self.counts.iter().map(|(column, _)| *column))
    }
}

/// The columns of names and of counts, if the headings are symbols and the rows name targets, or the reverse.
fn matrix(rules: &Rules, header: &GridRow, rows: &[GridRow]) -> Option<(Vec<usize>, CountColumns)> {
    type NameReader = fn(&str) -> Option<String>;
    // A spreadsheet turns the headings `+1`, `+2` and `-1` into numbers. Any other number is a count.
    let has_counts = header.has(|text| words::is_number(text) && words::symbol_or_steps(text).is_none())
        || header.has(words::is_number)
            && header.has(|text| words::symbol(text).is_some() && !text.ends_with(['1', '2']));
    // The corner may say `colour`.
    let has_targets = header.has(|text| words::target(text).is_some_and(|target| target != "colour"));
    let (across, down): (NameReader, NameReader) = match (header.has(|text| words::symbol(text).is_some()), has_targets)
    {
        (true, false) if !has_counts => (words::symbol_or_steps, words::target),
        (false, true) if !has_counts => (words::target, words::symbol),
        _ => return None,
    };
    // A custom card's name stands where a symbol would.
    let or_custom = |read: NameReader, applies: bool| {
        move |text: &str| read(text).or_else(|| words::custom_card(rules, text).filter(|_| applies))
    };
    let (across, down) = (or_custom(across, !has_targets), or_custom(down, has_targets));
    let is_free = |column: usize| across(header.text(column)).is_none_or(|part| part == "colour");
    let (names, _) =
        rows.iter().flat_map(GridRow::filled).take(100).find(|it| down(it.1).is_some() && is_free(it.0))?;
    let counts = header.filled().filter(|it| it.0 != names).filter_map(|(column, text)| Some((column, across(text)?)));
    Some((vec![names], counts.take(MOST_READINGS).collect()))
}
