//! Move sheets: the roles and moves of games, as somebody noted them at a table.
//!
//! [`columns`] finds what each column holds, [`entry`] reads a row, and [`game`] plays the rows by the rules. A row
//! that could be meant in two ways, or whose move could be lost, is refused.

mod columns;
mod entry;
mod game;
mod terms;

use std::collections::HashMap;

use shell_sprint_engine::{Record, Rules};

use self::columns::Columns;
use self::entry::Entry;
use self::game::NotedGame;
use super::entries::FileProblem;
use super::grid::{CellGrid, GridRow};

const NO_GAMES: &str = "no games were found in it, and it is no game log. Write the line `game,player,card,turtle`, then \
    a row such as `1,Ann,role,red` for each player, and a row such as `1,Ann,rainbow+,blue` for each turn.";

/// The games of a sheet, all of which keep the rules.
#[derive(Default)]
pub struct MoveSheet {
    pub finished: Vec<Record>,
    /// Words that name each game whose moves stop before its end, such as `game 3 (line 90)`.
    pub unfinished: Vec<String>,
    /// The sheets of a workbook that hold no games.
    pub passed_over: Vec<String>,
}

/// Reads every grid that holds games.
pub fn read(grids: Vec<CellGrid>, rules: &Rules) -> Result<MoveSheet, FileProblem> {
    let mut found = MoveSheet::default();
    for mut grid in grids {
        grid.split_a_lone_column();
        let sheet = grid.sheet.as_ref().map_or(String::new(), |sheet| format!("in the sheet `{sheet}`, "));
        let in_sheet = |it: FileProblem| FileProblem { cause: format!("{sheet}{}", it.cause), ..it };
        match Columns::find(&grid.rows, rules).map_err(in_sheet)? {
            Some((columns, rows)) => read_rows(&columns, rows, rules, &sheet, &mut found).map_err(in_sheet)?,
            None => found.passed_over.extend(grid.sheet),
        }
    }
    if found.finished.is_empty() && found.unfinished.is_empty() { Err(FileProblem::whole(NO_GAMES)) } else { Ok(found) }
}

fn read_rows(
    columns: &Columns,
    rows: &[GridRow],
    rules: &Rules,
    sheet: &str,
    found: &mut MoveSheet,
) -> Result<(), FileProblem> {
    let mut close = |game: NotedGame| {
        let place = format!("{} ({sheet}line {})", game.name(), game.line);
        match game.into_record()? {
            Some(record) => found.finished.push(record),
            None => found.unfinished.push(place),
        }
        Ok(())
    };
    let mut first_lines = HashMap::new();
    let mut current: Option<NotedGame> = None;
    for row in rows.iter().filter(|row| !columns.is_passed_over(row)) {
        let (label, entry) = (columns.game(row)?, Entry::of(row, columns, rules)?);
        // A game's number need stand only on its first row. Without any, the next roles begin the next game.
        let goes_on = current.as_ref().is_some_and(|game| match label {
            "" => !(matches!(entry, Entry::Role(..)) && game.has_begun()),
            label => label == game.label,
        });
        if !goes_on {
            if let Some(first) = first_lines.insert(label, row.line).filter(|_| !label.is_empty()) {
                return row.refuse(format!(
                    "game `{label:.40}` also begins on line {first}. Keep a game's rows together, and give each game a \
                     number of its own."
                ));
            }
            current.replace(NotedGame::new(rules, label, row.line)).map(&mut close).transpose()?;
        }
        current.as_mut().expect("a game has begun").take(entry).or_else(|cause| row.refuse(cause))?;
    }
    current.map(close).transpose().map(drop)
}
