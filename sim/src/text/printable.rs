//! Makes users' text safe for a terminal. Every output format passes it through here.

/// Control characters, and those that would turn the figures after them back to front.
fn is_unprintable(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line of text, with `?` for each character that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(is_unprintable, "?")
}

/// As [`printable`], but line breaks and tabs stay.
pub fn printable_lines(text: &str) -> String {
    text.replace(|letter| is_unprintable(letter) && !matches!(letter, '\n' | '\t'), "?")
}

/// The same JSON with those characters escaped. JSON itself escapes only the first 32.
pub fn printable_json(json: &str) -> String {
    let mut text = String::with_capacity(json.len());
    for letter in json.chars() {
        match letter {
            '\u{7f}'.. if is_unprintable(letter) => text += &format!("\\u{:04x}", u32::from(letter)),
            _ => text.push(letter),
        }
    }
    text
}
