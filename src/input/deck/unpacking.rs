//! A small workbook can stand for an enormous one. This finds out before anything is kept in memory.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::sheet::MOST_CELLS;

const MOST_BYTES: u64 = 50_000_000;
const MOST_PARTS: usize = 5000;
const OPEN_DOCUMENT: &str = "content.xml";

pub const TOO_LARGE: &str = "it unpacks to far more than a deck takes. Save the deck's sheet alone, or as CSV.";

pub fn damaged(error: impl std::fmt::Display) -> String {
    let cause: String = error.to_string().chars().take(200).collect();
    format!("it is no .xlsx or .ods workbook, or a damaged one ({cause}). Save it as CSV.")
}

/// Whether the workbook is an `.ods`. The sizes that it claims are not trusted.
pub fn check(bytes: &[u8]) -> Result<bool, String> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut left = MOST_BYTES;
    for part in 0..archive.len() {
        let mut part_bytes = archive.by_index(part).map_err(damaged)?.take(left);
        left -= io::copy(&mut part_bytes, &mut io::sink()).map_err(damaged)?;
        if left == 0 || part >= MOST_PARTS {
            return Err(TOO_LARGE.into());
        }
    }
    let Ok(content) = archive.by_name(OPEN_DOCUMENT) else { return Ok(false) };
    check_repeats(BufReader::new(content)).map(|()| true)
}

/// An `.ods` writes a run of equal rows, cells or spaces once, with its length. Runs of empty ones at the end cost nothing.
fn check_repeats(content: impl BufRead) -> Result<(), String> {
    let mut reader = quick_xml::Reader::from_reader(content);
    reader.config_mut().expand_empty_elements = true;
    let mut buffer = Vec::new();
    // The rows and the columns so far, the cells of earlier sheets, and the bytes of all text.
    let [mut rows, mut columns, mut earlier, mut bytes] = [0.0; 4];
    let [mut height, mut width, mut row_copies, mut cell_copies] = [0.0_f64; 4];
    loop {
        buffer.clear();
        let length = match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Eof => return Ok(()),
            Event::Text(text) => text.len() as f64,
            Event::Start(tag) => match tag.local_name().as_ref() {
                "table" => {
                    earlier += height * width;
                    (rows, height, width) = (0.0, 0.0, 0.0);
                    0.0
                }
                "table-row" => {
                    row_copies = number(&tag, "table:number-rows-repeated");
                    (rows, columns) = (rows + row_copies, 0.0);
                    0.0
                }
                "table-cell" | "covered-table-cell" => {
                    cell_copies = number(&tag, "table:number-columns-repeated");
                    columns += cell_copies;
                    let attributes = tag.attributes_raw();
                    let is_filled = attributes.contains("office:") || attributes.contains("formula");
                    if is_filled {
                        (height, width) = (rows, width.max(columns));
                    }
                    if is_filled { attributes.len() as f64 } else { 0.0 }
                }
                "s" => number(&tag, "text:c"),
                _ => 0.0,
            },
            _ => 1.0,
        };
        bytes += if height == rows && columns <= width { length * row_copies * cell_copies } else { length };
        if earlier + height * width > MOST_CELLS as f64 || bytes > MOST_BYTES as f64 {
            return Err(TOO_LARGE.into());
        }
    }
}

fn number(tag: &BytesStart, name: &str) -> f64 {
    let text = tag.try_get_attribute(name).ok().flatten().map(|attribute| attribute.value);
    text.map_or(1.0, |text| text.parse::<u64>().map_or(f64::MAX, |number| number.max(1) as f64))
}
