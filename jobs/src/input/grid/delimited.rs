//! CSV, with any of the usual separators.

use super::cells::{CellGrid, GridCell, GridRow};
use crate::input::entries::{FileProblem, LineIndex};

/// The later one wins a tie. Commas come first, since they also stand in numbers and in prose.
const SEPARATORS: [u8; 4] = *b",|;\t";

/// The separator is the one that a first line such as `sep=;` names, or else the one that splits the most rows.
pub fn read(text: &str) -> Result<CellGrid, FileProblem> {
    let declared = text.trim_start_matches('"').strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let rows_split = |&separator: &u8| {
        let split = records(text, separator).filter(|record| record.len() > 1);
        split.fold((0, 0), |(plain, all), record| (plain + usize::from(!record[0].starts_with('#')), all + 1))
    };
    let separator = declared.filter(u8::is_ascii).or_else(|| SEPARATORS.into_iter().max_by_key(rows_split));
    let separator = separator.expect("there are separators");

    let lines = LineIndex::of(text);
    let start = |record: &csv::StringRecord| record.position().map_or(0, |position| position.byte() as usize);
    let mut records = records(text, separator).peekable();
    let mut rows = Vec::new();
    while let Some(record) = records.next() {
        // A record's position is that of the empty lines before it.
        let end = records.peek().map_or(text.len(), start);
        let source = text[start(&record)..end].trim_start_matches('\n');
        let cells = record.iter().map(|cell| GridCell::Text(cell.to_owned())).collect();
        let row = GridRow { line: lines.number(end - source.len()), cells };
        if takes_in_rows(&record, source, separator.into()) {
            return row.refuse("a quote opens here and takes in the rows below. Close it.");
        }
        rows.push(row);
    }
    Ok(CellGrid { sheet: None, has_commas: separator == b',', rows })
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = csv::StringRecord> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    // Reading UTF-8 from memory, with rows of any length, cannot fail.
    reader.into_records().flatten()
}

/// Whether a cell of several lines was never closed, or holds what looks like a whole row. In prose a space follows a
/// comma.
fn takes_in_rows(record: &csv::StringRecord, source: &str, separator: char) -> bool {
    let cells = |line: &str| 1 + line.split(separator).skip(1).filter(|cell| !cell.starts_with(' ')).count();
    let is_open = source.matches('"').count() % 2 == 1;
    let mut later_lines = record.iter().flat_map(|cell| cell.split('\n').skip(1));
    later_lines.any(|line| is_open || cells(line) >= record.len().max(2))
}
