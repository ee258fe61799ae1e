//! Opening a file of games that were played, which is a log or a move sheet.

use std::io::{Cursor, Read};
use std::path::Path;

use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;

use super::entries::FileProblem;
use super::files::{MAX_WORKBOOK, OpenLog, file_and_sheet, open_stream, read_log, refusal, unreadable};
use super::grid::{self, CellGrid};
use super::move_sheet::{self, MoveSheet};

/// The most lines in a move sheet that is text.
const MAX_LINES: usize = 1_000_000;
/// How much of a file is looked at to tell a log from a sheet.
const HEAD: u64 = 256;

pub enum PlayedFile {
    Log(Box<OpenLog>),
    /// The cells of a sheet. They can be read only once the rules are known.
    Sheet(Vec<CellGrid>),
}

/// The file that a path names, which may end in `#SHEET`.
pub fn file_of(path: &Path) -> &Path {
    file_and_sheet(path).0
}

/// A file is a log if it begins with a brace. `-` is standard input.
pub fn open(path: &Path) -> Result<PlayedFile, Error> {
    let (file, sheet) = file_and_sheet(path);
    let (mut source, name) = open_stream(file)?;
    let mut bytes = Vec::new();
    source.by_ref().take(HEAD).read_to_end(&mut bytes).map_err(|error| unreadable(file, error))?;
    if sheet.is_none() && bytes.iter().find(|byte| byte.is_ascii_graphic()) == Some(&b'{') {
        return Ok(PlayedFile::Log(read_log(Cursor::new(bytes).chain(source), &name)?.into()));
    }
    source.take(MAX_WORKBOOK).read_to_end(&mut bytes).map_err(|error| unreadable(file, error))?;
    if bytes.len() as u64 > MAX_WORKBOOK {
        let cause = "it is no game log, and is larger than 20 MB, the limit for a move sheet. Split it into several.";
        return Err(refusal(file, &FileProblem::whole(cause)));
    }
    grid::read(&bytes, sheet, MAX_LINES).map(PlayedFile::Sheet).map_err(|problem| refusal(file, &problem))
}

/// The games in the cells of the sheet at `path`.
pub fn read_sheet(path: &Path, grids: Vec<CellGrid>, rules: &Rules) -> Result<MoveSheet, Error> {
    move_sheet::read(grids, rules).map_err(|problem| refusal(file_of(path), &problem))
}
