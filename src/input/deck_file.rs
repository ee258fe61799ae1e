//! The deck CSV, as people and spreadsheets save it.

use shell_sprint_engine::{Card, Rules, RulesBuilder};

use super::entries::{self, Entry, FileProblem, Lines, is_card};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// As many as a spreadsheet has.
const MAX_COLUMNS: usize = 16_384;
/// The headings that each column may have. The first that the header holds is taken.
const CARD: [&str; 3] = ["card", "cards", "name"];
const COUNT: [&str; 5] = ["count", "counts", "copies", "quantity", "qty"];
const TOTAL: [&str; 3] = ["total", "sum", "grand_total"];

/// Whether the text has a deck's header.
pub fn is_deck(text: &str) -> bool {
    Sheet::find(text).is_some()
}

/// `base`, with this deck in place of its own.
pub fn parse(text: &str, base: &Rules) -> Result<RulesBuilder, FileProblem> {
    let sheet = Sheet::find(text).ok_or_else(|| {
        FileProblem::whole(
            "no row has the headings `card` and `count`. Put the line `card,count` above the cards. \
             `shell-sprint rules --format csv` prints a deck to start from.",
        )
    })?;
    sheet.check_layout()?;
    let cards: Vec<Entry> = sheet.entries().filter(|entry| !TOTAL.contains(&entry.key.trim_end_matches(':'))).collect();
    if cards.is_empty() {
        return Err(FileProblem::at(sheet.header().line, "no cards follow this header. Add rows such as `red+,5`."));
    }
    if let Some(nameless) = cards.iter().find(|card| card.key.is_empty()) {
        return Err(FileProblem::at(
            nameless.line,
            "this count has no card. Name one, or write `total` if it is the sum.",
        ));
    }
    let mut builder = RulesBuilder::from(*base);
    entries::set_deck(&mut builder, &cards)?;
    Ok(builder)
}

struct Row {
    line: usize,
    cells: Vec<String>,
}

impl Row {
    fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim())
    }

    /// The columns of the cards and of the counts, if this is a header.
    fn columns(&self) -> Option<(usize, usize)> {
        let headings: Vec<String> =
            self.cells.iter().take(MAX_COLUMNS).map(|cell| RulesBuilder::spelling(cell)).collect();
        let find = |names: &[&str]| names.iter().find_map(|name| headings.iter().position(|heading| heading == name));
        find(&CARD).zip(find(&COUNT))
    }
}

struct Sheet {
    separator: char,
    rows: Vec<Row>,
    /// The header's place among the rows.
    header: usize,
    card: usize,
    count: usize,
}

impl Sheet {
    /// The separator is the one that gives a header. So a `sep=;` line is one more title, unless it names a rare one.
    fn find(text: &str) -> Option<Self> {
        let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let lines = Lines::of(text);
        let sheets = declared.filter(u8::is_ascii).into_iter().chain(SEPARATORS).filter_map(|separator| {
            let rows = rows(text, &lines, separator);
            let (header, (card, count)) = rows.iter().enumerate().find_map(|(at, row)| Some((at, row.columns()?)))?;
            Some(Self { separator: separator.into(), rows, header, card, count })
        });
        // A title such as `Deck: name, count` may look like a header under another separator.
        sheets.min_by_key(|sheet| !sheet.rows[sheet.header..].iter().any(|row| is_card(row.cell(sheet.card))))
    }

    fn header(&self) -> &Row {
        &self.rows[self.header]
    }

    /// Refuses the layouts in which a card or a count could be lost without a word.
    fn check_layout(&self) -> Result<(), FileProblem> {
        let header = self.header();
        for heading in [self.card, self.count].map(|column| RulesBuilder::spelling(header.cell(column))) {
            if header.cells.iter().filter(|cell| RulesBuilder::spelling(cell) == heading).count() > 1 {
                return Err(FileProblem::at(header.line, format!("two columns are headed `{heading}`. Rename one.")));
            }
        }
        if let Some(row) = self.rows[..self.header].iter().find(|row| is_card(row.cell(self.card))) {
            let cause = format!("this card stands above the header on line {}. Move the header up.", header.line);
            return Err(FileProblem::at(row.line, cause));
        }
        let is_card_row = |line: &str| line.contains(self.separator) && line.split(self.separator).any(is_card);
        for row in &self.rows[self.header..] {
            if row.cells.iter().any(|cell| cell.lines().skip(1).any(is_card_row)) {
                return Err(FileProblem::at(row.line, "a quote opens here and takes in the rows below. Close it."));
            }
            let next = row.cell(self.count + 1);
            let is_fraction = next.bytes().all(|digit| digit.is_ascii_digit()) && !["", "0", "00"].contains(&next);
            if self.separator == ',' && is_fraction && row.cells.len() > header.cells.len() {
                let cause = "a comma splits this count in two. Give a whole number, or head the extra column.";
                return Err(FileProblem::at(row.line, cause));
            }
        }
        Ok(())
    }

    /// The rows below the header, without empty ones, comments, notes and the header again.
    fn entries(&self) -> impl Iterator<Item = Entry> {
        let rows = self.rows[self.header..].iter().filter(|row| row.columns() != Some((self.card, self.count)));
        rows.filter(|row| !self.is_remark(row))
            .map(|row| Entry::new(row.line, row.cell(self.card), row.cell(self.count)))
    }

    fn is_remark(&self, row: &Row) -> bool {
        // With a column of numbers such as `#1`, a row can begin as a comment does.
        let is_comment = row.cell(0).starts_with('#') && !is_card(row.cell(self.card));
        is_comment || (row.cell(self.count).is_empty() && !row.cells.iter().any(|cell| begins_like_a_card(cell)))
    }
}

/// Whether the first word is a target or has a sign after it, as in a row that lacks its separator or its count.
fn begins_like_a_card(cell: &str) -> bool {
    let text = RulesBuilder::spelling(cell);
    let rest = text.trim_start_matches(char::is_alphabetic);
    let word = &text[..text.len() - rest.len()];
    let is_alone = !rest.starts_with('_');
    !word.is_empty() && (rest.starts_with(['+', '-', '—']) || (is_alone && Card::named(&format!("{word}+")).is_ok()))
}

fn rows(text: &str, lines: &Lines, separator: u8) -> Vec<Row> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let row = |record: csv::StringRecord| {
        // A record's position is that of the empty lines before it.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let empty = text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count();
        Row { line: lines.number(start + empty), cells: record.iter().map(str::to_owned).collect() }
    };
    // Reading UTF-8 from memory, with rows of any length, cannot fail.
    reader.into_records().flatten().filter(|record| !record.as_slice().is_empty()).map(row).collect()
}
