//! Tables of figures.

use maud::{Markup, html};
use shell_sprint_sim::notation::WrittenEstimate;

use super::text::{label, linked, prose, sentence, widest};
use crate::Table;
use crate::formats::shown::{self, ShownColumn};
use crate::formats::wrapping::width;

/// The columns that fit on paper beside the first. More go into another table below.
const MOST_COLUMNS: usize = 7;
/// A column with a longer text than this may be wrapped.
const SHORT_TEXT: usize = 14;
/// In a table that is wider than this many characters, each margin stands under its value.
const ROOMY: usize = 80;

pub fn render(table: &Table) -> Markup {
    let columns = shown::columns(table);
    let (Some(title), Some((first, rest))) = (&table.title, columns.split_first()) else { return html! {} };
    let parts = even_parts(rest, MOST_COLUMNS);
    let is_dense = parts.iter().any(|part| part.iter().chain([first]).map(characters).sum::<usize>() > ROOMY);
    html! {
        figure.table.short[table.rows.len() <= 15].dense[is_dense] {
            figcaption { h3 { (sentence(&title.into())) } }
            @for part in parts {
                @let rows = shown::rows(table, part.iter());
                @let part: Vec<_> = part.iter().map(|column| (column, is_words(column))).collect();
                div.scroll tabindex="0" { table.figures {
                    thead { tr {
                        th.text scope="col" { (heading(first)) }
                        @for (column, words) in &part { th.text[*words] scope="col" { (heading(column)) } }
                    } }
                    tbody {
                        @for row in rows {
                            tr.footer[row >= table.rows.len()] {
                                th.text scope="row" { (cell(first, row)) }
                                @for (column, words) in &part { td.text[*words] { (cell(column, row)) } }
                            }
                        }
                    }
                } }
            }
        }
    }
}

/// About how wide a column is, with the gap before it, once its heading and long texts are wrapped.
fn characters(column: &ShownColumn) -> usize {
    let cells = widest(column.cells.iter().map(|cell| &cell.value)) + column.margin_width;
    3 + cells.max(longest_word(column.heading)).min(SHORT_TEXT)
}

fn longest_word(text: &str) -> usize {
    text.split(' ').map(width).max().unwrap_or(0)
}

/// Whole numbers line up on the right even where they are names, such as those of games.
fn is_words(column: &ShownColumn) -> bool {
    column.is_text && column.cells.iter().any(|cell| cell.value.contains(|letter: char| !letter.is_ascii_digit()))
}

fn heading(column: &ShownColumn) -> Markup {
    html! { div.long[longest_word(column.heading) > SHORT_TEXT] { (prose(column.heading)) } }
}

fn cell(column: &ShownColumn, row: usize) -> Markup {
    let WrittenEstimate { value, interval } = &column.cells[row];
    html! {
        div.long[column.is_text && width(value) > SHORT_TEXT].estimate[column.margin_width > 0] {
            @match column.texts[row] {
                Some(text) if column.is_text => (linked(text, label)),
                _ => (prose(value)),
            }
            // Every cell of a column leaves the same room for its margin, so that the values line up.
            @if column.margin_width > 0 { " " span.margin style={ "--margin:" (column.margin_width) "ch" } { (interval.replace("to ", "to\u{a0}")) } }
        }
    }
}

/// The fewest parts of at most `most` items, as nearly of one length as may be. There is always one.
pub fn even_parts<T>(items: &[T], most: usize) -> Vec<&[T]> {
    match items.len() {
        0 => vec![items],
        length => items.chunks(length.div_ceil(length.div_ceil(most))).collect(),
    }
}
