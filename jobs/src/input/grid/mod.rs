//! Any table that people keep, as text or in a workbook, becomes rows of cells. What the cells mean is the caller's
//! business.

mod book;
mod cells;
mod delimited;
mod ods;
mod workbook;

pub use self::cells::{CellGrid, GridRow};
use super::encoding;
use super::entries::FileProblem;

/// Whether it is a zip archive, as `.xlsx` and `.ods` files are.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// The grid of a text. Of a workbook, that of the `sheet` that is named, or else of each one that is not hidden.
pub fn read(bytes: &[u8], sheet: Option<&str>, most_lines: usize) -> Result<Vec<CellGrid>, FileProblem> {
    let mut grids = match sheet {
        _ if is_workbook(bytes) => workbook::read(bytes, sheet)?,
        None => vec![delimited::read(&encoding::decode(bytes, most_lines)?)?],
        Some(_) => return Err(FileProblem::whole("it has no sheets. Leave out the `#` and what follows it.")),
    };
    grids.iter_mut().for_each(|grid| grid.rows.retain(|row| row.filled().next().is_some()));
    Ok(grids)
}
