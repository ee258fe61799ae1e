//! Splitting a command into words. Quotes group as in a POSIX shell, and nothing else is special: not even `#`.

/// On Windows a backslash stands for itself, since paths have them.
pub(super) const BACKSLASH_ESCAPES: bool = !cfg!(windows);

/// Gives `None` if a quote is left open.
pub(super) fn split(command: &str, backslash_escapes: bool) -> Option<Vec<String>> {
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
            (None | Some('"'), '\\') if backslash_escapes => {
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
            assert_eq!(split(command, true), shlex::split(command), "{command}");
        }
        assert_eq!(split("bot 'open", true), None);
    }

    #[test]
    fn nothing_else_is_special() {
        assert_eq!(split("bot #1 $HOME; *", true).unwrap(), ["bot", "#1", "$HOME;", "*"]);
    }

    #[test]
    fn windows_paths_keep_their_backslashes() {
        let words = split(r#"C:\bin\py.exe "D:\my bots\" \\host\a.py"#, false).unwrap();
        assert_eq!(words, [r"C:\bin\py.exe", r"D:\my bots\", r"\\host\a.py"]);
    }
}
