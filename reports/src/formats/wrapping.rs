//! Fits text to a terminal.

use shell_sprint_sim::printable;

/// The columns of a line.
pub const WIDTH: usize = 80;

/// Breaks text into lines, between words where it can. No control character reaches the terminal.
pub fn wrapped(text: &str, indent: usize) -> String {
    let margin = " ".repeat(indent);
    let mut lines = margin.clone();
    let mut column = indent;
    for word in printable(text).split(' ').flat_map(|word| pieces(word, WIDTH.saturating_sub(indent))) {
        let length = width(&word);
        if column > indent && column + 1 + length > WIDTH {
            lines += &format!("\n{margin}");
            column = indent;
        } else if column > indent {
            lines.push(' ');
            column += 1;
        }
        lines += &word;
        column += length;
    }
    lines + "\n"
}

/// A word, cut into pieces if it is wider than `room`.
fn pieces(word: &str, room: usize) -> Vec<String> {
    let mut pieces = Vec::new();
    let mut piece = String::new();
    for letter in word.chars() {
        if width(&format!("{piece}{letter}")) > room {
            pieces.push(std::mem::take(&mut piece));
        }
        piece.push(letter);
    }
    pieces.push(piece);
    pieces
}

/// The columns that a line takes, as tables measure them: a Chinese character or an emoji takes two.
pub fn width(line: &str) -> usize {
    if line.is_ascii() {
        return line.len();
    }
    comfy_table::Table::new().add_row([line]).column_max_content_widths()[0].into()
}
