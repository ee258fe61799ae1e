//! Gathering a workbook's cells. A small file can stand for an enormous one, so each cell counts against a limit.

use std::ops::Range;

use super::cells::{CellGrid, GridCell, GridRow};
use crate::input::entries::FileProblem;

pub const MAX_BYTES: usize = 50_000_000;
const MAX_SHEETS: usize = 100;
const MAX_ROWS: usize = 10_000;
const MAX_CELLS: usize = 1_000_000;

pub fn limit(amount: usize, most: usize) -> Result<(), FileProblem> {
    let cause = "it unpacks to far more than the limit for a workbook. Save the one sheet alone, or as CSV.";
    if amount > most { Err(FileProblem::whole(cause)) } else { Ok(()) }
}

pub fn damaged(error: impl ToString) -> FileProblem {
    let error = error.to_string();
    FileProblem::whole(format!("it is no .xlsx or .ods workbook, or a damaged one ({error:.200}). Save it as CSV."))
}

#[derive(Default)]
pub struct WorkbookCells {
    /// The name of the one sheet to read, in lower case.
    pub wanted: Option<String>,
    pub sheets: Vec<String>,
    pub grids: Vec<CellGrid>,
    pub cells: usize,
    pub bytes: usize,
}

impl WorkbookCells {
    /// Begins a sheet, and says whether its cells are wanted.
    pub fn begin(&mut self, sheet: &str, is_visible: bool) -> Result<bool, FileProblem> {
        let sheet = format!("{sheet:.200}");
        let is_wanted = self.wanted.as_ref().map_or(is_visible, |wanted| *wanted == sheet.to_lowercase());
        self.grids.extend(is_wanted.then(|| CellGrid { sheet: Some(sheet.clone()), ..CellGrid::default() }));
        self.sheets.push(sheet);
        limit(self.sheets.len(), MAX_SHEETS).map(|()| is_wanted)
    }

    /// Puts `cell` in each of these places, which count from 0. With `Merged`, the first place keeps what it holds.
    pub fn fill(&mut self, rows: Range<usize>, columns: Range<usize>, cell: &GridCell) -> Result<(), FileProblem> {
        let length = if let GridCell::Text(text) = cell { text.len() } else { 1 };
        let Some(grid) = self.grids.last_mut().filter(|_| length > 0 && !columns.is_empty()) else { return Ok(()) };
        let places = rows.flat_map(|row| columns.clone().map(move |column| (row + 1, column)));
        for (line, column) in places.skip(matches!(cell, GridCell::Merged).into()) {
            let at = grid.rows.binary_search_by_key(&line, |row| row.line).unwrap_or_else(|at| {
                grid.rows.insert(at, GridRow { line, cells: Vec::new() });
                at
            });
            self.cells += (column + 1).saturating_sub(grid.rows[at].width());
            self.bytes += length;
            limit(grid.rows.len(), MAX_ROWS).and(limit(self.cells, MAX_CELLS)).and(limit(self.bytes, MAX_BYTES))?;
            let cells = &mut grid.rows[at].cells;
            cells.resize(cells.len().max(column + 1), GridCell::Text(String::new()));
            if !matches!(cells[column], GridCell::Merged) {
                cells[column] = cell.clone();
            }
        }
        Ok(())
    }
}
