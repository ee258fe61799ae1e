//! A table with headings: a row for each kind of card with its count, or a row for each physical card.

use std::collections::BTreeSet;

use super::counts::{Found, refuse_error, second_table};
use super::sheet::{Row, Sheet};
use super::words::{self, CARD, COUNT, SYMBOL, TARGET};
use crate::input::entries::FileProblem;

/// Under headings of which one is a count's.
pub fn with_counts(sheet: &Sheet) -> Option<Result<Found, FileProblem>> {
    Some(Table::all(sheet).find(|table| table.count.is_some() && table.has_a_card())?.read())
}

/// Under headings of which none is. One heading alone is a list's title.
pub fn without_counts(sheet: &Sheet) -> Option<Result<Found, FileProblem>> {
    let table = Table::all(sheet).find(|table| table.header().filled().count() > 1 && table.has_a_card())?;
    Some(table.refuse_unknown_counts().and_then(|()| table.read()))
}

/// Headings with no valid card under them, for the message that says what is wrong.
pub fn without_cards(sheet: &Sheet) -> Option<Result<Found, FileProblem>> {
    Some(Table::all(sheet).find(|table| table.count.is_some())?.read())
}

/// Headings are looked for among the first rows that could be them, so that a long sheet is not read again for each row.
const MOST_HEADERS: usize = 20;

struct Table<'a> {
    sheet: &'a Sheet,
    /// The header's place among the rows.
    header: usize,
    /// The column of a card's name, or those of its target and its symbol.
    name: Vec<usize>,
    count: Option<usize>,
}

impl<'a> Table<'a> {
    fn all(sheet: &'a Sheet) -> impl Iterator<Item = Self> {
        let of_row = move |(header, row): (usize, &Row)| {
            let headings: Vec<(usize, String)> =
                row.filled().map(|(column, text)| (column, words::plain(text))).collect();
            let under = |names: &[&str]| -> Vec<usize> {
                names
                    .iter()
                    .filter_map(|name| headings.iter().find(|(_, heading)| heading == name).map(|it| it.0))
                    .collect()
            };
            let (count, symbols) = (under(COUNT).first().copied(), under(SYMBOL));
            let targets = [under(TARGET), under(CARD)].concat();
            let pairs = targets.iter().flat_map(|&target| symbols.iter().map(move |&symbol| vec![target, symbol]));
            let names = under(CARD).into_iter().map(|card| vec![card]).chain(pairs);
            names.map(|name| Self { sheet, header, name, count }).collect::<Vec<_>>()
        };
        sheet.rows.iter().enumerate().flat_map(of_row).take(MOST_HEADERS)
    }

    fn header(&self) -> &Row {
        &self.sheet.rows[self.header]
    }

    fn below(&self) -> &[Row] {
        &self.sheet.rows[self.header + 1..]
    }

    fn used(&self) -> impl Iterator<Item = usize> + Clone {
        self.name.iter().copied().chain(self.count)
    }

    /// `above` is the target of an earlier row, since one cell of a spreadsheet may span the rows of a colour.
    fn name(&self, row: &Row, above: &str) -> String {
        match self.name[..] {
            [target, symbol] if !row.cell(symbol).is_empty() => {
                let target = Some(row.cell(target)).filter(|text| !text.is_empty()).unwrap_or(above);
                format!("{target} {}", words::symbol_or_steps(row.cell(symbol)).unwrap_or(row.cell(symbol)))
            }
            _ => row.cell(self.name[0]).to_owned(),
        }
    }

    fn card(&self, row: &Row) -> Option<String> {
        words::card(&self.name(row, ""))
    }

    fn has_a_card(&self) -> bool {
        self.below().iter().any(|row| self.card(row).is_some())
    }

    fn read(&self) -> Result<Found, FileProblem> {
        self.check_header()?;
        let heading = |column: usize| format!("`{}`", words::plain(self.header().cell(column)));
        let named = self.name.iter().map(|&column| heading(column)).collect::<Vec<_>>().join(" and ");
        let mut found = Found::new(match self.count {
            Some(count) => format!("rows of cards, named under {named} and counted under {}", heading(count)),
            None => format!("a row for each physical card, named under {named}"),
        });
        let mut above = "";
        for row in self.below() {
            self.check_row(row)?;
            let line = row.line(self.name[0]);
            let name = self.name(row, above);
            let count = self.count.map(|column| row.cell(column));
            if words::card(&name).is_none() {
                if row.filled().take(2).any(|(_, text)| words::is_total(text)) || words::is_total(&name) {
                    let beside = || row.filled().map(|(_, text)| text).find(|text| words::is_number(text));
                    found.add_total(line, count.or_else(beside).unwrap_or_default());
                    continue;
                }
                if self.is_remark(row)? {
                    continue;
                }
            }
            found.add(line, &name, count.unwrap_or("1"))?;
            above = Some(row.cell(self.name[0])).filter(|text| !text.is_empty()).unwrap_or(above);
        }
        if found.cards.is_empty() {
            return Err(FileProblem::at(
                self.header().line(0),
                "no cards follow this header. Add rows such as `red+,5`.",
            ));
        }
        Ok(found)
    }

    /// Whether a row that names no card is a comment, a note or the header again.
    fn is_remark(&self, row: &Row) -> Result<bool, FileProblem> {
        if self.used().all(|column| words::plain(row.cell(column)) == words::plain(self.header().cell(column))) {
            return Ok(true);
        }
        let is_counted = self.count.map_or(row.filled().count() > 1, |count| !row.cell(count).is_empty());
        for column in self
            .used()
            .filter(|&column| is_counted || self.count.is_none() || row.cell(column).contains(['!', '?', '/', ':']))
        {
            refuse_error(row.line(column), row.cell(column))?;
        }
        Ok(row.cell(0).starts_with('#')
            || !is_counted && !row.filled().any(|(_, text)| words::begins_like_a_card(text)))
    }

    fn check_header(&self) -> Result<(), FileProblem> {
        let header = self.header();
        self.below().iter().try_for_each(|row| self.refuse_second_table(row))?;
        for (column, heading) in self.used().map(|column| (column, words::plain(header.cell(column)))) {
            if header.filled().filter(|(_, text)| words::plain(text) == heading).count() > 1 {
                return Err(FileProblem::at(
                    header.line(column),
                    format!("two columns are headed `{heading}`. Rename one."),
                ));
            }
        }
        match self.sheet.rows[..self.header].iter().find(|row| self.card(row).is_some()) {
            Some(row) => Err(FileProblem::at(
                row.line(self.name[0]),
                format!("this card stands above the header on line {}. Move the header up.", header.line(self.name[0])),
            )),
            None => Ok(()),
        }
    }

    /// Another card or target with a number of its own beside it, or any other card where rows have no counts.
    fn refuse_second_table(&self, row: &Row) -> Result<(), FileProblem> {
        let own = self.card(row).unwrap_or_default();
        let is_free = |column: usize| !self.used().any(|used| used == column);
        for (column, text) in row.filled().filter(|&(column, _)| is_free(column)) {
            let card = words::card(text);
            let Some(other) = card.clone().or_else(|| words::target(text)) else { continue };
            let mut beside = [column.checked_sub(1), Some(column + 1), Some(column + 2)].into_iter().flatten();
            let has_count = beside.any(|next| is_free(next) && next > 0 && words::is_number(row.cell(next)));
            let is_other = other != own && other != own.trim_end_matches(['+', '-']);
            if is_other && (has_count || card.is_some() && self.count.is_none()) {
                return Err(second_table(row.line(column)));
            }
        }
        Ok(())
    }

    /// Refuses the ways in which a text's quotes and commas can hide a card or a part of a count.
    fn check_row(&self, row: &Row) -> Result<(), FileProblem> {
        let Some(separator) = self.sheet.separator else { return Ok(()) };
        let names_a_card =
            |cell: &str| words::card(cell).is_some() || self.name.len() > 1 && words::target(cell).is_some();
        let is_card_row = |line: &str| line.contains(separator) && line.split(separator).any(names_a_card);
        if row.filled().any(|(_, text)| text.lines().skip(1).any(is_card_row)) {
            return Err(FileProblem::at(row.line(0), "a quote opens here and takes in the rows below. Close it."));
        }
        let next = self.count.map_or("", |count| row.cell(count + 1));
        let is_fraction = next.bytes().all(|digit| digit.is_ascii_digit()) && !["", "0", "00"].contains(&next);
        if separator == ',' && is_fraction && row.cells.len() > self.header().cells.len() {
            let cause = "a comma splits this count in two. Give a whole number, or head the extra column.";
            return Err(FileProblem::at(row.line(0), cause));
        }
        Ok(())
    }

    /// Where few cards have several rows, a column of numbers is likelier to count them than to number them.
    fn refuse_unknown_counts(&self) -> Result<(), FileProblem> {
        let rows: Vec<(&Row, String)> = self.below().iter().filter_map(|row| Some((row, self.card(row)?))).collect();
        let kinds = rows.iter().map(|(_, card)| card).collect::<BTreeSet<_>>().len();
        let holds_counts = |&(column, _): &(usize, &str)| {
            let numbers = rows.iter().map(|(row, _)| row.cell(column)).filter(|text| words::is_number(text));
            let values: BTreeSet<&str> = numbers.clone().collect();
            let is_numbering = values.len() == rows.len() && rows.len() > kinds;
            let is_of_the_kind = 2 * rows.len() >= 3 * kinds;
            !self.name.contains(&column) && 2 * numbers.count() > rows.len() && !is_numbering && !is_of_the_kind
        };
        match rows[0].0.filled().find(holds_counts) {
            Some((column, _)) => Err(FileProblem::at(
                self.header().line(column),
                format!(
                    "no column is headed `count`, but the numbers under `{}` could be counts. Head them `count`, or add such a column.",
                    words::plain(self.header().cell(column))
                ),
            )),
            None => Ok(()),
        }
    }
}
