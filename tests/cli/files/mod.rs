//! The files that users write, the files that we write for other programs, and the help.

mod decks;
mod expansions;
mod help;
#[cfg(target_os = "linux")]
mod limits;
mod logs;
mod manual;
mod rules;
mod spreadsheets;
mod workbooks;

use serde_json::Value;

use crate::common::Scratch;

/// The rules that these flags give.
fn read(scratch: &Scratch, flags: &str) -> Value {
    serde_json::from_str::<Value>(&scratch.ok(&format!("rules {flags} --format json"))).unwrap()["rules"].take()
}

/// The same text in each encoding and with each line ending that editors save.
fn saved_forms(text: &str) -> Vec<Vec<u8>> {
    let windows = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{windows}");
    vec![
        text.into(),
        text.trim_end().into(),
        text.replace('\n', "\n\n \n").into(),
        windows.into(),
        marked.clone().into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ]
}
