//! A command line as a list of words, to be repeated with other flags.

pub use crate::jobs::words::add;
use crate::jobs::words::end_of_flags;

/// The flags that change no digit of the results, and whether each takes a value.
const INCIDENTAL: [(&str, bool); 10] = [
    ("--out", true),
    ("--log", true),
    ("--records", true),
    ("--shard", true),
    ("--threads", true),
    ("--simd", true),
    ("--format", true),
    ("--resume", false),
    ("--force", false),
    ("--same-bots", false),
];

/// Removes a flag. Returns its value, which is empty for a flag that takes none.
pub fn take(words: &mut Vec<String>, flag: &str, has_value: bool) -> Option<String> {
    let place = words[..end_of_flags(words)].iter().position(|word| word.split('=').next() == Some(flag))?;
    Some(match words.remove(place).split_once('=') {
        Some((_, value)) => value.to_owned(),
        None if has_value && place < words.len() => words.remove(place),
        None => String::new(),
    })
}

/// The words that repeat the run of those that were `typed`, whole and in any folder, once a `--seed` is added.
pub fn repeating(typed: &[String]) -> Vec<String> {
    let mut words: Vec<String> = ["shell-sprint".to_owned()].into_iter().chain(typed.iter().cloned()).collect();
    for (flag, has_value) in INCIDENTAL.into_iter().chain([("--seed", true)]) {
        take(&mut words, flag, has_value);
    }

    words
}
