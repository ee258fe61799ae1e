//! Cells in rows, each with the line that it stands on.

use crate::input::entries::Lines;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
/// Of a sheet that is made from something smaller.
pub const MOST_CELLS: usize = 1_000_000;

#[derive(Default)]
pub struct Row {
    /// Never empty.
    pub cells: Vec<(usize, String)>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |(_, text)| text.trim())
    }

    /// The cells of a [turned](Sheet::turned) row differ in their lines.
    pub fn line(&self, column: usize) -> usize {
        self.cells.get(column).or(self.cells.last()).map_or(1, |(line, _)| *line)
    }

    /// Each cell that holds anything, with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (0..self.cells.len()).map(|column| (column, self.cell(column))).filter(|(_, text)| !text.is_empty())
    }
}

#[derive(Default)]
pub struct Sheet {
    /// Of a text.
    pub separator: Option<char>,
    pub rows: Vec<Row>,
}

impl Sheet {
    /// A text as each separator splits it. So a `sep=;` line is one more title, unless it names a rare one.
    pub fn each_way(text: &str) -> Vec<Self> {
        let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
        let lines = Lines::of(text);
        let separators = declared.filter(u8::is_ascii).into_iter().chain(SEPARATORS);
        separators.map(|separator| Self::split(text, &lines, separator)).collect()
    }

    fn split(text: &str, lines: &Lines, separator: u8) -> Self {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        let row = |record: csv::StringRecord| {
            // A record's position is that of the empty lines before it.
            let start = record.position().map_or(0, |position| position.byte() as usize);
            let line = lines.number(start + text.as_bytes()[start..].iter().take_while(|&&byte| byte == b'\n').count());
            Row { cells: record.iter().take(MOST_COLUMNS).map(|cell| (line, cell.to_owned())).collect() }
        };
        // Reading UTF-8 from memory, with rows of any length, cannot fail.
        let records = reader.into_records().flatten().filter(|record| !record.as_slice().trim().is_empty());
        Self { separator: Some(separator.into()), rows: records.map(row).collect() }
    }

    /// With its last column first, unless it is too large to be a deck that way.
    pub fn mirrored(&self) -> Option<Self> {
        let mut turned = self.turned()?;
        turned.rows.reverse();
        turned.turned()
    }

    /// With its columns as rows, unless it is too large to be a deck that way.
    pub fn turned(&self) -> Option<Self> {
        let width = self.rows.iter().map(|row| row.cells.len()).max()?;
        let column = |at| Row { cells: self.rows.iter().map(|row| (row.line(at), row.cell(at).to_owned())).collect() };
        (width * self.rows.len() <= MOST_CELLS)
            .then(|| Self { separator: None, rows: (0..width).map(column).collect() })
    }
}
