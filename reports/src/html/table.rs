//! Tables of figures.

use maud::{Markup, html};

use super::text::{label, prose, widest};
use crate::Table;
use crate::report::ShownColumn;

/// The columns that fit on paper beside the first. More go into another table below.
const MOST_COLUMNS: usize = 7;
/// A column with a longer text than this may be wrapped.
const SHORT_TEXT: usize = 14;

pub fn render(table: &Table) -> Markup {
    let columns = table.shown();
    let (Some(title), Some((first, rest))) = (&table.title, columns.split_first()) else { return html! {} };
    html! {
        figure.table.short[table.rows.len() <= 15] {
            figcaption { h3 { (prose(title)) } }
            @for part in even_parts(rest, MOST_COLUMNS) {
                div.scroll tabindex="0" { table.figures {
                    thead { tr {
                        @for column in [first].into_iter().chain(part) {
                            th.text[column.is_text] scope="col" { (prose(&column.heading)) }
                        }
                    } }
                    tbody {
                        @for row in 0..first.cells.len() {
                            tr.footer[row >= table.rows.len()] {
                                th.text[first.is_text] scope="row" { (cell(first, row)) }
                                @for column in part { td.text[column.is_text] { (cell(column, row)) } }
                            }
                        }
                    }
                } }
            }
        }
    }
}

fn cell(column: &ShownColumn, row: usize) -> Markup {
    let (value, margin) = &column.cells[row];
    // Every cell of a column leaves the same room for its margin, so that the values line up.
    let room = column.margin_width;
    html! {
        @if column.is_text {
            div.long[widest([value]) > SHORT_TEXT] { (label(value)) }
        } @else {
            span.number { (prose(value)) }
            @if room > 0 { " " span.margin style={ "--margin:" (room) "ch" } { (margin) } }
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
