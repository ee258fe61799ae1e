//! The sheets of an `.xlsx` or `.ods` file.

use std::io::Cursor;

use calamine::{Data, DataRef, Ods, Reader, SheetType, SheetVisible, Xlsx};
use shell_sprint_engine::suggestion;

use super::sheet::{MOST_CELLS, Row, Sheet};
use super::unpacking::{self, TOO_LARGE, damaged};

/// More of a cell is no card, count or heading.
const MOST_LETTERS: usize = 200;
const MOST_ROWS: usize = 10_000;
const MOST_SHEETS: usize = 100;
/// Stands for a formula whose value was not saved, so that it is refused as any broken one is.
const NOT_CALCULATED: &str = "#NOT CALCULATED!";

/// The sheet that is `wanted`, or else all that are not hidden, each with its name.
pub fn sheets(bytes: &[u8], wanted: Option<&str>) -> Result<Vec<(String, Sheet)>, String> {
    let mut cells = Cells::default();
    if unpacking::check(bytes)? {
        let mut book = Ods::new(Cursor::new(bytes)).map_err(damaged)?;
        for name in names(book.sheets_metadata(), wanted)? {
            let values = book.worksheet_range(&name).map_err(damaged)?;
            let (top, left) = values.start().unwrap_or_default();
            cells.begin(&name);
            for (row, column, value) in values.used_cells() {
                cells.add((top + row as u32, left + column as u32), &value.to_string())?;
            }
        }
        return Ok(cells.sheets);
    }
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    for name in names(book.sheets_metadata(), wanted)? {
        // Cell by cell, since one in a far corner would make the whole range enormous.
        let mut reader = book.worksheet_cells_reader(&name).map_err(damaged)?;
        cells.begin(&name);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            match cell.value {
                DataRef::Empty if cell.formula.is_some() => cells.add(cell.pos, NOT_CALCULATED)?,
                DataRef::SharedString(text) => cells.add(cell.pos, text)?,
                value => cells.add(cell.pos, &Data::from(value).to_string())?,
            }
        }
    }
    Ok(cells.sheets)
}

fn names(sheets: &[calamine::Sheet], wanted: Option<&str>) -> Result<Vec<String>, String> {
    let sheets = sheets.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    if sheets.clone().count() > MOST_SHEETS {
        return Err(TOO_LARGE.into());
    }
    let Some(wanted) = wanted else {
        return Ok(sheets
            .filter(|sheet| sheet.visible == SheetVisible::Visible)
            .map(|sheet| sheet.name.clone())
            .collect());
    };
    let named = sheets.clone().find(|sheet| sheet.name.to_lowercase() == wanted.to_lowercase());
    let missing = || format!("it has no sheet `{wanted}`. {}", suggestion(wanted, sheets.map(|sheet| &sheet.name)));
    named.map(|sheet| vec![sheet.name.clone()]).ok_or_else(missing)
}

#[derive(Default)]
struct Cells {
    sheets: Vec<(String, Sheet)>,
    count: usize,
}

impl Cells {
    fn begin(&mut self, name: &str) {
        self.sheets.push((name.chars().take(MOST_LETTERS).collect(), Sheet::default()));
    }

    fn add(&mut self, (row, column): (u32, u32), text: &str) -> Result<(), String> {
        let text: String = text.chars().take(MOST_LETTERS).collect();
        let Some((_, Sheet { rows, .. })) = self.sheets.last_mut().filter(|_| !text.trim().is_empty()) else {
            return Ok(());
        };
        let (line, column) = (row as usize + 1, column as usize);
        if rows.last().is_none_or(|last| last.line(0) != line) {
            rows.push(Row::default());
        }
        let is_long = rows.len() > MOST_ROWS;
        let cells = &mut rows.last_mut().expect("a row has been added").cells;
        self.count += (column + 1).saturating_sub(cells.len());
        if self.count > MOST_CELLS || is_long {
            return Err(TOO_LARGE.into());
        }
        cells.resize(cells.len().max(column + 1), (line, String::new()));
        cells[column].1 = text;
        Ok(())
    }
}
