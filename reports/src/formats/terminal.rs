//! A report as plain text, 80 columns wide.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, Width, presets};
use shell_sprint_sim::notation::WrittenEstimate;
use shell_sprint_sim::printable;

use super::shown::{self, ShownColumn};
pub use super::wrapping::wrapped;
use super::wrapping::{WIDTH, width};
use crate::model::report::is_command;
use crate::{Block, Report, Table};

/// A column of names is given at least this much before the numbers beside it move to a table below.
const NAME_WIDTH: usize = 18;
/// This is wider than any number, and narrow enough that two such columns fit.
const NUMBER_WIDTH: usize = 38;
const GAP: usize = 2;

/// The whole report but its charts.
pub fn render(report: &Report) -> String {
    let mut text = wrapped(&report.title, 0);
    let note = std::mem::discriminant(&Block::Note("".into()));
    let mut previous = note;
    for block in &report.blocks {
        let part = match block {
            // It stays on one line, to be copied.
            Block::Note(command) if is_command(&command.to_string()) => printable(&command.to_string()) + "\n",
            Block::Answer(sentence) | Block::Note(sentence) | Block::Warning(sentence) => {
                wrapped(&sentence.to_string(), 0)
            }
            Block::Heading(heading) => wrapped(&format!("== {heading} =="), 0),
            Block::Table(table @ Table { title: Some(title), .. }) => wrapped(title, 0) + &grids(table),
            Block::Table(_) | Block::Chart(_) => continue,
        };
        let kind = if let Block::Warning(_) = block { note } else { std::mem::discriminant(block) };
        if kind != previous || matches!(block, Block::Table(_)) {
            text.push('\n');
        }
        text += &part;
        previous = kind;
    }
    text
}

/// A column's heading and cells, with values and margins lined up.
fn lines(column: &ShownColumn) -> Vec<String> {
    let line = |WrittenEstimate { value, interval }: &WrittenEstimate| match column.margin_width {
        0 => printable(value),
        room => format!("{} {interval:room$}", printable(value)),
    };
    std::iter::once(printable(column.heading)).chain(column.cells.iter().map(line)).collect()
}

/// The least that a column is given, with the gap before it.
fn room(column: &ShownColumn) -> usize {
    let widths: Vec<usize> = lines(column).iter().map(|line| width(line)).collect();
    let heading = widths[0];
    let cells = widths[1..].iter().copied().max().unwrap_or(0);
    GAP + cells.min(if column.is_text { NAME_WIDTH } else { NUMBER_WIDTH }).max(heading.clamp(1, NAME_WIDTH))
}

/// The table, split into several if it is too wide. Each repeats the first column.
fn grids(table: &Table) -> String {
    let columns = shown::columns(table);
    let Some((first, rest)) = columns.split_first() else { return String::new() };
    let mut parts = vec![vec![first]];
    for column in rest {
        match parts.last_mut() {
            Some(part) if part.len() == 1 || part.iter().copied().chain([column]).map(room).sum::<usize>() <= WIDTH => {
                part.push(column)
            }
            _ => parts.push(vec![first, column]),
        }
    }
    parts.iter().map(|part| grid(table, part)).collect::<Vec<_>>().join("\n")
}

fn grid(table: &Table, columns: &[&ShownColumn]) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    let lines: Vec<Vec<String>> = columns.iter().map(|column| lines(column)).collect();
    // The first line is the heading.
    let rows = shown::rows(table, columns[1..].iter().copied()).into_iter().map(|row| row + 1);
    grid.add_rows(std::iter::once(0).chain(rows).map(|row| lines.iter().map(move |column| &column[row])));
    for (drawn, column) in grid.column_iter_mut().zip(columns) {
        drawn.set_padding((GAP as u16, 0));
        if !column.is_text {
            let fixed = ColumnConstraint::Absolute(Width::Fixed(room(column) as u16));
            drawn.set_constraint(fixed).set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt() + "\n"
}
