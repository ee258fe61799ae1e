//! One message to a bot and what came back, and how a fault shows them.

use std::time::Duration;

/// A fault shows this many characters of a message, this many of any other line, and this many lines of standard error.
const SENT_SHOWN: usize = 4000;
const LINE_SHOWN: usize = 400;
const ERROR_LINES_SHOWN: usize = 20;

/// One message to an outside bot, and what came back.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Exchange {
    /// The line that was sent, without its newline.
    pub sent: String,
    /// Its line in reply, if there was one.
    pub answer: Option<String>,
    /// What the bot wrote to standard error meanwhile, or the end of it if that was much.
    pub errors: String,
    /// The time from sending the message to the answer.
    pub time: Duration,
}

impl Exchange {
    /// Lines that follow the cause of a fault.
    pub fn evidence(&self) -> String {
        let answer = self.answer.as_deref().map_or("nothing".to_owned(), |answer| match answer {
            "" => "an empty line".to_owned(),
            _ => shortened(answer, LINE_SHOWN),
        });
        let mut text = format!("  It was sent: {}\n  It answered: {answer}\n", shortened(&self.sent, SENT_SHOWN));
        let errors: Vec<&str> = self.errors.trim_end().lines().collect();
        text += if errors.is_empty() { "  Its standard error is empty." } else { "  Its standard error ends:" };
        for line in &errors[errors.len().saturating_sub(ERROR_LINES_SHOWN)..] {
            text += &format!("\n    {}", shortened(line, LINE_SHOWN));
        }
        text
    }
}

/// The cause of a fault, where a bot wrote a line that nobody asked for.
pub(super) fn extra_line(line: &str) -> String {
    let line = if line.is_empty() { "an empty one".to_owned() } else { format!("`{}`", shortened(line, LINE_SHOWN)) };
    format!(
        "it wrote an extra line, {line}. Answer each `hello` and `turn` with one line, and print all else to standard error."
    )
}

/// The two ends of a text that is too long.
fn shortened(text: &str, most: usize) -> String {
    let letters: Vec<char> = text.chars().collect();
    if letters.len() <= most {
        return text.to_owned();
    }
    let [head, tail] = [&letters[..most / 2], &letters[letters.len() - most / 2..]].map(String::from_iter);
    format!("{head} [{} characters left out] {tail}", letters.len() - most)
}
