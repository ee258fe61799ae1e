//! Splitting a command into words. Quotes group as in a POSIX shell, and nothing else is special: not even `#`.

/// What a backslash means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Backslash {
    Escapes,
    /// It stands for itself, as in a Windows path.
    IsText,
}

impl Backslash {
    pub const NATIVE: Self = if cfg!(windows) { Self::IsText } else { Self::Escapes };
}

/// Gives `None` if a quote is left open.
pub(super) fn split(command: &str, backslash: Backslash) -> Option<Vec<String>> {
    let mut words = Vec::new();
    let mut word = None::<String>;
    let mut quote = None;
    let mut letters = command.chars().peekable();
    while let Some(letter) = letters.next() {
        match (quote, letter) {
            (None, ' ' | '\t' | '\n' | '\r') => words.extend(word.take()),
            (None, '"' | '\'') => {
                word.get_or_insert_default();
                quote = Some(letter);
            }
            (Some(open), _) if open == letter => quote = None,
            (None | Some('"'), '\\') if backslash == Backslash::Escapes => {
                let escaped = letters.next_if(|next| quote.is_none() || matches!(next, '"' | '\\' | '$' | '`'));
                word.get_or_insert_default().push(escaped.unwrap_or(letter));
            }
            _ => word.get_or_insert_default().push(letter),
        }
    }
    words.extend(word);
    quote.is_none().then_some(words)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_group_as_in_a_shell() {
        for command in [r#"python3 "my bots/a.py"  -w 4"#, r#"a\ b 'c "d"' "" e"f g"h"#, r#""a\"b\\c\d" 'e\f'"#, " "] {
            assert_eq!(split(command, Backslash::Escapes), shlex::split(command), "{command}");
        }
        assert_eq!(split("bot 'open", Backslash::Escapes), None);
    }

    #[test]
    fn nothing_else_is_special() {
        assert_eq!(split("bot #1 $HOME; *", Backslash::Escapes).unwrap(), ["bot", "#1", "$HOME;", "*"]);
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#"C:\bin\py.exe "D:\my bots\" \\host\a.py"#, Backslash::IsText).unwrap();
        assert_eq!(words, [r"C:\bin\py.exe", r"D:\my bots\", r"\\host\a.py"]);
    }
}
