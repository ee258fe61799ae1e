//! Unpacking a workbook, and the cells of an `.xlsx`.

use std::io::{Cursor, Read};

use calamine::{Data, DataRef, Reader, SheetType, SheetVisible, Xlsx};
use shell_sprint_engine::suggestion;
use zip::ZipArchive;

use super::book::{MAX_BYTES, WorkbookCells, damaged, limit};
use super::cells::{CellGrid, GridCell};
use super::ods;
use crate::input::entries::FileProblem;

pub fn read(bytes: &[u8], sheet: Option<&str>) -> Result<Vec<CellGrid>, FileProblem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let (mut unpacked, mut ods_content, mut is_stale) = (0, None, false);
    // Every part is unpacked first, since the sizes that an archive claims may be false.
    for index in 0..archive.len() {
        let mut part = Vec::new();
        let file = archive.by_index(index).map_err(damaged)?;
        unpacked += file.take(MAX_BYTES as u64 + 1).read_to_end(&mut part).map_err(damaged)?;
        limit(unpacked, MAX_BYTES)?;
        let Ok(xml) = String::from_utf8(part) else { continue };
        // A script cannot work out formulas. It saves them as 0 or as they were, and asks the spreadsheet to do it.
        is_stale |= xml.contains("fullCalcOnLoad=\"1\"") || xml.contains("fullCalcOnLoad=\"true\"");
        if archive.index_for_name("content.xml") == Some(index) {
            ods_content = Some(xml);
        }
    }
    let mut book = WorkbookCells { wanted: sheet.map(str::to_lowercase), ..WorkbookCells::default() };
    match ods_content {
        Some(xml) => ods::read(&xml, &mut book)?,
        None => read_xlsx(bytes, is_stale, &mut book)?,
    }
    if let Some(name) = sheet.filter(|_| book.grids.is_empty()) {
        return Err(FileProblem::whole(format!("it has no sheet `{name}`. {}", suggestion(name, book.sheets))));
    }
    Ok(book.grids)
}

fn read_xlsx(bytes: &[u8], is_stale: bool, book: &mut WorkbookCells) -> Result<(), FileProblem> {
    let mut xlsx = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let span = |first: u32, last: u32| first as usize..last as usize + 1;
    for sheet in xlsx.sheets_metadata().to_vec() {
        if sheet.typ != SheetType::WorkSheet || !book.begin(&sheet.name, sheet.visible == SheetVisible::Visible)? {
            continue;
        }
        for area in xlsx.merge_cells_by_sheet_name(&sheet.name).map_err(damaged)? {
            book.fill(span(area.start.0, area.end.0), span(area.start.1, area.end.1), &GridCell::Merged)?;
        }
        // Cells are read one by one, since one in a far corner would make the whole range enormous.
        let mut reader = xlsx.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        while let Some(found) = reader.next_cell_with_formula_metadata().map_err(damaged)? {
            let cell = match found.formula.is_some() && (is_stale || found.value == DataRef::Empty) {
                true => GridCell::Uncalculated,
                false => GridCell::Text(Data::from(found.value).to_string()),
            };
            book.fill(span(found.pos.0, found.pos.0), span(found.pos.1, found.pos.1), &cell)?;
        }
    }
    Ok(())
}
