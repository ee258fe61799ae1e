//! The cells of an `.ods`. Calamine's reader gives no merged cells, and unrolls repeated ones to gigabytes.

use std::collections::BTreeSet;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::book::{WorkbookCells, damaged};
use super::cells::{GridCell, is_error};
use crate::input::entries::FileProblem;

/// `xml` is the part `content.xml`.
pub fn read(xml: &str, book: &mut WorkbookCells) -> Result<(), FileProblem> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut style, mut hidden_styles, mut is_wanted) = (None, BTreeSet::new(), false);
    // A run of equal rows or cells is written once, with its length.
    let (mut rows, mut columns) = (0..0, 0..0);
    loop {
        let tag = match reader.read_event().map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Start(tag) => tag,
            _ => continue,
        };
        let run = |first: usize, name: &str| {
            first..first + attribute(&tag, name).map_or(1, |length| length.parse().unwrap_or(u32::MAX) as usize)
        };
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name"),
            "style:table-properties" if attribute(&tag, "table:display").is_some_and(|it| it == "false") => {
                hidden_styles.extend(style.take());
            }
            "table:table" => {
                let is_hidden = attribute(&tag, "table:style-name").is_some_and(|it| hidden_styles.contains(&it));
                is_wanted = book.begin(&attribute(&tag, "table:name").unwrap_or_default(), !is_hidden)?;
                rows = 0..0;
            }
            "table:table-row" => (rows, columns) = (run(rows.end, "table:number-rows-repeated"), 0..0),
            "table:table-cell" | "table:covered-table-cell" if is_wanted => {
                columns = run(columns.end, "table:number-columns-repeated");
                book.fill(rows.clone(), columns.clone(), &cell(&tag, &mut reader).map_err(damaged)?)?;
                let spanned_rows = run(rows.start, "table:number-rows-spanned");
                book.fill(spanned_rows, run(columns.start, "table:number-columns-spanned"), &GridCell::Merged)?;
            }
            _ => {}
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(tag.try_get_attribute(name).ok()??.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
}

/// Reads on to the end of the cell that `tag` opens.
fn cell(tag: &BytesStart, reader: &mut Reader<&[u8]>) -> quick_xml::Result<GridCell> {
    let mut shown = String::new();
    loop {
        match reader.read_event()? {
            Event::Start(inner) => match inner.name().as_ref() {
                "text:p" | "text:s" | "text:tab" | "text:line-break" => shown.push(' '),
                name if name.starts_with("text:") => {}
                // Comments and drawings stand inside the cell, and are no part of its text.
                _ => _ = reader.read_to_end(inner.name())?,
            },
            Event::Text(text) => shown += &text.xml10_content(),
            Event::GeneralRef(name) => shown += &escape::unescape(&format!("&{};", name.xml10_content()))?,
            Event::End(end) if end.name() != tag.name() => {}
            Event::End(_) | Event::Eof => break,
            _ => {}
        }
    }
    // A spreadsheet saves what it shows for each formula, and the exact number beside that.
    let exact = attribute(tag, "office:value").or_else(|| attribute(tag, "office:string-value"));
    Ok(match exact.filter(|exact| !exact.is_empty() && !is_error(shown.trim())) {
        _ if shown.is_empty() && attribute(tag, "table:formula").is_some() => GridCell::Uncalculated,
        exact => GridCell::Text(exact.unwrap_or_else(|| shown.trim().to_owned())),
    })
}
