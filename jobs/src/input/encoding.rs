//! From bytes, as any editor or spreadsheet saves them, to text.

use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::entries::FileProblem;

/// The most lines in a rules file or a deck, apart from those without a letter or a digit.
pub const MAX_LINES: usize = 10_000;

/// A whole file as text, with `\n` at the end of each line.
pub fn decode(bytes: &[u8], most_lines: usize) -> Result<String, FileProblem> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Russian is the only language beside English whose words we read, and a short file needs that hint.
    let (text, ..) = detector.guess(Some(b"ru"), Utf8Detection::Allow).decode(bytes);
    if text.contains('\0') {
        return Err(FileProblem::whole("it is not plain text. Save it as UTF-8 text, or a deck as .xlsx or .ods."));
    }
    let text = text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', "");
    if text.lines().filter(|line| line.contains(char::is_alphanumeric)).count() > most_lines {
        return Err(FileProblem::whole(format!("it has over {most_lines} lines, which is the limit. Check the path.")));
    }
    Ok(text)
}

/// A stream as UTF-8. Windows PowerShell turns whatever is redirected to a file into UTF-16.
pub fn as_utf8(source: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(source)
}
