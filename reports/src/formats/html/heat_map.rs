//! A value for each row and column. Each cell holds its number, so the colours are only a help.

use maud::{Markup, html};

use super::axis::{decimals_for, range};
use super::table::even_parts;
use super::text::{label, numbered, prose, widest};
use crate::Format;

/// If a column's label is longer than this, the columns are numbered.
const SHORT_COLUMN: usize = 9;
/// The columns that fit on paper. More go into another table below.
const MOST_COLUMNS: usize = 11;

/// Blue and orange stay apart in every common kind of colour blindness. Black text is legible on all three.
const NEUTRAL: [f64; 3] = [245.0, 245.0, 242.0];
const ABOVE: [f64; 3] = [74.0, 152.0, 210.0];
const BELOW: [f64; 3] = [236.0, 146.0, 52.0];

pub fn draw(
    format: Format,
    row_axis: &str,
    column_axis: &str,
    rows: &[String],
    columns: &[String],
    cells: &[Vec<Option<f64>>],
    centre: Option<f64>,
) -> Option<Markup> {
    let value_at = |row: usize, column: usize| cells.get(row)?.get(column)?.filter(|value| value.is_finite());
    let (least, most) = range(cells.iter().flatten().flatten().copied())?;
    let centre = centre.filter(|centre| centre.is_finite());
    let origin = centre.unwrap_or(least);
    let reach = (most - origin).max(origin - least);
    let shade = |value: f64| shade(if reach > 0.0 { (value - origin) / reach } else { 0.0 });
    let usual = format.decimals(None);
    let needed = if reach > 0.0 { decimals_for(reach * format.factor() / 5.0) } else { 0 };
    let written = |value: f64| format.number(value, needed.clamp(usual, usual + 1));
    let stops = [Some(origin - reach).filter(|_| centre.is_some()), Some(origin), Some(origin + reach)];

    let long = widest(columns) > SHORT_COLUMN;
    let rows_are_the_key = long && rows == columns;
    let numbers: Vec<usize> = (0..columns.len()).collect();
    Some(html! {
        @for part in even_parts(&numbers, MOST_COLUMNS) {
            div.scroll tabindex="0" { table.heat {
                thead {
                    tr { td {} th.axis-name colspan=(part.len()) scope="colgroup" { (prose(column_axis)) } }
                    tr {
                        th.axis-name scope="col" { (prose(row_axis)) }
                        @for &column in part {
                            th scope="col" { @if long { (column + 1) } @else { (label(&columns[column])) } }
                        }
                    }
                }
                tbody {
                    @for (row, name) in rows.iter().enumerate() {
                        tr {
                            th scope="row" { div { @if rows_are_the_key { (row + 1) ".\u{a0}" } (label(name)) } }
                            @for &column in part {
                                @if let Some(value) = value_at(row, column) {
                                    td.shaded style={ "background:" (shade(value)) } { (written(value)) }
                                } @else {
                                    td.missing { "–" }
                                }
                            }
                        }
                    }
                }
            } }
        }
        @if reach > 0.0 {
            ul.legend.shades {
                @for stop in stops.into_iter().flatten() {
                    li { i style={ "background:" (shade(stop)) } {} (written(stop)) }
                }
            }
        }
        @if long && !rows_are_the_key { (numbered(columns)) }
    })
}

/// The colour for a strength from -1 to 1.
fn shade(strength: f64) -> String {
    let full = if strength < 0.0 { BELOW } else { ABOVE };
    let [red, green, blue] =
        [0, 1, 2].map(|part| (NEUTRAL[part] + (full[part] - NEUTRAL[part]) * strength.abs()).round() as u8);
    format!("#{red:02x}{green:02x}{blue:02x}")
}
