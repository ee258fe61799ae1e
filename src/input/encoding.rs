//! From bytes, as any editor or spreadsheet saves them, to text.

use std::io::{self, BufRead, Read};

use encoding_rs::{Decoder, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251, WINDOWS_1252};

/// Whether it is a zip archive, as `.xlsx` and `.ods` files are.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// A whole file as text, with `\n` at the end of each line.
pub fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    if is_workbook(bytes) || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err("it is a workbook or a document, not plain text. Save it as CSV or as text, or a deck as .xlsx.");
    }
    // In the Russian code page whole words lie above ASCII, and in the western one only single letters do.
    let is_russian = bytes.windows(3).any(|letters| letters.iter().all(|&byte| byte >= 0xc0));
    let code_page = if is_russian { WINDOWS_1251 } else { WINDOWS_1252 };
    let guess = utf16(bytes).unwrap_or(if str::from_utf8(bytes).is_ok() { UTF_8 } else { code_page });
    let (text, ..) = guess.decode(bytes);
    if text.contains('\0') {
        return Err("it is not text. Save it as UTF-8 text.");
    }
    Ok(text.trim_end_matches('\u{1a}').replace("\r\n", "\n").replace('\r', "\n").replace('\u{feff}', ""))
}

/// Which kind of UTF-16 a file is in, if any. Without a byte-order mark, the zeros beside its ASCII letters tell.
fn utf16(start: &[u8]) -> Option<&'static Encoding> {
    if let Some((marked, _)) = Encoding::for_bom(start) {
        return Some(marked).filter(|marked| *marked != UTF_8);
    }
    let zeros = |first: usize| start.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    match [0, 1].map(|first| zeros(first) > start.len() / 8) {
        [false, true] => Some(UTF_16LE),
        [true, false] => Some(UTF_16BE),
        _ => None,
    }
}

/// A stream as UTF-8. Windows PowerShell turns whatever is redirected to a file into UTF-16.
pub fn as_utf8(mut source: impl BufRead + Send + 'static) -> io::Result<Box<dyn Read + Send>> {
    Ok(match utf16(source.fill_buf()?) {
        Some(encoding) => {
            Box::new(Transcoder { source, decoder: encoding.new_decoder(), ready: io::Cursor::default() })
        }
        None => Box::new(source),
    })
}

struct Transcoder<R> {
    source: R,
    decoder: Decoder,
    ready: io::Cursor<String>,
}

impl<R: BufRead> Read for Transcoder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.ready.fill_buf()?.is_empty() {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                break;
            }
            let mut text = String::with_capacity(2 * bytes.len() + 8);
            let (_, read, _) = self.decoder.decode_to_string(bytes, &mut text, false);
            self.source.consume(read);
            self.ready = io::Cursor::new(text);
        }
        self.ready.read(buffer)
    }
}
