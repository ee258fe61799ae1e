//! A report as plain text, 80 columns wide.

use comfy_table::{CellAlignment, ColumnConstraint, ContentArrangement, presets};

use crate::report::ShownColumn;
use crate::{Block, Report, Table};

const WIDTH: usize = 80;
/// A column of names is given at least this much before the numbers beside it move to a table below.
const NAME_WIDTH: usize = 18;
const GAP: usize = 2;

pub fn render(report: &Report) -> String {
    let mut text = wrapped(&report.title, 0);
    let mut previous = std::mem::discriminant(&Block::Note(String::new()));
    for block in &report.blocks {
        let part = match block {
            Block::Answer(sentence) | Block::Note(sentence) => wrapped(sentence, 0),
            Block::Heading(heading) => wrapped(&format!("== {heading} =="), 0),
            Block::Table(table @ Table { title: Some(title), .. }) => wrapped(title, 0) + &grids(table),
            Block::Table(_) | Block::Chart(_) => continue,
        };
        let kind = std::mem::discriminant(block);
        if kind != previous || matches!(block, Block::Table(_)) {
            text.push('\n');
        }
        text += &part;
        previous = kind;
    }
    text
}

/// Breaks text into lines between words. No control character reaches the terminal.
pub fn wrapped(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let (mut lines, mut column) = (margin.clone(), indent);
    for word in text.split(' ') {
        let length = word.chars().count();
        if column > indent && column + 1 + length > WIDTH {
            lines += &format!("\n{margin}");
            column = indent;
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        lines += &printable(word);
        column += length;
    }
    lines + "\n"
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, "?")
}

/// A column's heading and cells, with values and margins lined up.
fn lines(column: &ShownColumn) -> Vec<String> {
    let margins = column.cells.iter().map(|(_, margin)| margin.chars().count()).max().unwrap_or(0);
    let line = |(value, margin): &(String, String)| match margins {
        0 => printable(value),
        _ => format!("{} {margin:margins$}", printable(value)),
    };
    std::iter::once(printable(&column.heading)).chain(column.cells.iter().map(line)).collect()
}

/// The table, split into several if it is too wide. Each repeats the first column.
fn grids(table: &Table) -> String {
    let columns = table.shown();
    let width = |column: &ShownColumn| {
        let widest = lines(column).iter().map(|line| line.chars().count()).max().unwrap_or(0);
        GAP + if column.is_text { widest.min(NAME_WIDTH) } else { widest }
    };
    let Some((first, rest)) = columns.split_first() else { return String::new() };
    let mut parts = vec![vec![first]];
    for column in rest {
        match parts.last_mut() {
            Some(part)
                if part.len() == 1 || part.iter().copied().chain([column]).map(width).sum::<usize>() <= WIDTH =>
            {
                part.push(column)
            }
            _ => parts.push(vec![first, column]),
        }
    }
    parts.iter().map(|part| grid(part)).collect::<Vec<_>>().join("\n")
}

fn grid(columns: &[&ShownColumn]) -> String {
    let mut grid = comfy_table::Table::new();
    grid.load_style(presets::NOTHING).set_content_arrangement(ContentArrangement::Dynamic).set_width(WIDTH as u16);
    let lines: Vec<Vec<String>> = columns.iter().map(|column| lines(column)).collect();
    grid.add_rows((0..lines[0].len()).map(|row| lines.iter().map(move |column| &column[row])));
    for (drawn, column) in grid.column_iter_mut().zip(columns) {
        drawn.set_padding((GAP as u16, 0));
        if !column.is_text {
            drawn.set_constraint(ColumnConstraint::ContentWidth).set_cell_alignment(CellAlignment::Right);
        }
    }
    grid.trim_fmt() + "\n"
}
