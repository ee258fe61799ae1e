//! Rows of cells.

use crate::input::entries::FileProblem;

/// A text, or one sheet of a workbook.
#[derive(Default)]
pub struct CellGrid {
    /// The sheet's name, in a workbook.
    pub sheet: Option<String>,
    /// Whether commas part the cells, so that a decimal comma may have split a number.
    pub has_commas: bool,
    /// The rows that hold anything.
    pub rows: Vec<GridRow>,
}

impl CellGrid {
    /// If no row has a second cell, parts each at its spaces.
    pub fn split_a_lone_column(&mut self) {
        if self.rows.iter().all(|row| row.width() == 1 || row.text(0).starts_with("# ")) {
            for row in &mut self.rows {
                row.cells = row.text(0).split_whitespace().map(|word| GridCell::Text(word.into())).collect();
            }
        }
    }
}

pub struct GridRow {
    /// Its number, counted from 1 as an editor or a spreadsheet does.
    pub line: usize,
    pub(super) cells: Vec<GridCell>,
}

#[derive(Clone)]
pub(super) enum GridCell {
    Text(String),
    /// It lies under a merged cell that begins above it or to its left.
    Merged,
    /// It holds a formula whose value was not saved.
    Uncalculated,
}

impl GridRow {
    pub fn text(&self, column: usize) -> &str {
        match self.cells.get(column) {
            Some(GridCell::Text(text)) => text.trim(),
            Some(GridCell::Uncalculated) => "=?",
            Some(GridCell::Merged) | None => "",
        }
    }

    /// Each cell that holds anything, with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        (0..self.width()).map(|column| (column, self.text(column))).filter(|(_, text)| !text.is_empty())
    }

    pub fn has(&self, test: impl Fn(&str) -> bool) -> bool {
        self.filled().any(|(_, text)| test(text))
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    pub fn is_merged(&self, column: usize) -> bool {
        matches!(self.cells.get(column), Some(GridCell::Merged))
    }

    /// Refuses a formula that is broken or has no value.
    pub fn check(&self, column: usize) -> Result<(), FileProblem> {
        let text = self.text(column);
        if matches!(self.cells.get(column), Some(GridCell::Uncalculated)) {
            self.refuse(
                "a formula here was saved without its value. Open the file in a spreadsheet, recalculate it \
                 (Ctrl+Shift+F9 in LibreOffice), and save it first.",
            )
        } else if is_error(text) {
            self.refuse(format!("`{text:.40}` is a spreadsheet's error. Mend it, or begin a comment with `# `."))
        } else {
            Ok(())
        }
    }

    pub fn refuse<T>(&self, cause: impl std::fmt::Display) -> Result<T, FileProblem> {
        Err(FileProblem::at(self.line, cause))
    }
}

/// Whether it is what a spreadsheet shows for a broken formula, in any language: `#REF!`, `#Н/Д`, `#NV`, `Err:502`.
pub fn is_error(text: &str) -> bool {
    if let Some(rest) = text.strip_prefix('#') {
        let is_one_word = !rest.contains([' ', '+', '-']) || rest.ends_with(['!', '?']) && !rest.starts_with(' ');
        return is_one_word && rest.contains(char::is_alphabetic) && !rest.contains(char::is_lowercase);
    }
    text.split_once(':').is_some_and(|(word, code)| {
        word.chars().all(char::is_alphabetic) && code.parse().is_ok_and(|code: u16| (500..600).contains(&code))
    })
}
