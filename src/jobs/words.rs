//! The words of a command line, as reports and job scripts repeat them.

/// Where the flags end.
pub fn end_of_flags(words: &[String]) -> usize {
    words.iter().position(|word| word == "--").unwrap_or(words.len())
}

pub fn add(words: &mut Vec<String>, flag: String) {
    words.insert(end_of_flags(words), flag);
}

pub fn has(words: &[String], flag: &str) -> bool {
    words[..end_of_flags(words)].iter().any(|word| word.split('=').next() == Some(flag))
}
