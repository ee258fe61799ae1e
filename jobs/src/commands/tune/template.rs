//! From a bot with `{KEY}` placeholders to one candidate.

use shell_sprint_engine::suggestion;

/// The bot with each key's value in place. A key without a placeholder is set as an option.
pub fn fill(bot: &str, values: &[(&str, &str)]) -> Result<String, String> {
    let (label, spec) = match bot.split_once('=') {
        Some((label, spec)) if !label.contains(':') => (Some(label), spec),
        _ => (None, bot),
    };
    let (mut filled, used) = substitute(spec, values)?;
    for (key, value) in values.iter().filter(|(key, _)| !used.contains(key)) {
        if filled.starts_with("exec:") {
            return Err(format!(
                "--vary {key} has nowhere to go. Put {{{key}}} in the command, as in 'exec:python3 bot.py {{{key}}}'."
            ));
        }
        filled += &format!("{}{key}={value}", if filled.contains(':') { ',' } else { ':' });
    }
    let Some(label) = label else { return Ok(filled) };

    // Each candidate needs a name of its own, and a label can hold neither `=` nor `:`.
    let (mut label, used) = substitute(label, values)?;
    let others: Vec<&str> = values.iter().filter(|(key, _)| !used.contains(key)).map(|&(_, value)| value).collect();
    if !others.is_empty() {
        label += &format!("({})", others.join(","));
    }
    Ok(format!("{}={filled}", label.replace(['=', ':'], "_")))
}

/// Replaces each `{KEY}`, and says which keys there were. `{{KEY}}` gives `{KEY}`, and other braces are plain text.
fn substitute<'a>(mut text: &'a str, values: &[(&str, &str)]) -> Result<(String, Vec<&'a str>), String> {
    let mut filled = String::new();
    let mut used = Vec::new();
    while let Some((before, after)) = text.split_once('{') {
        filled += before;
        let escaped = after.strip_prefix('{').and_then(placeholder);
        if let Some((key, rest)) = escaped.and_then(|(key, rest)| Some((key, rest.strip_prefix('}')?))) {
            filled += &format!("{{{key}}}");
            text = rest;
        } else if let Some((key, rest)) = placeholder(after) {
            let (_, value) = values.iter().find(|(known, _)| *known == key).ok_or_else(|| {
                let suggestion = suggestion(key, values.iter().map(|&(key, _)| key));
                format!(
                    "no --vary gives values for {{{key}}}. {suggestion} For the braces themselves, write {{{{{key}}}}}."
                )
            })?;
            filled += value;
            used.push(key);
            text = rest;
        } else {
            filled.push('{');
            text = after;
        }
    }
    Ok((filled + text, used))
}

/// The key and what follows its closing brace, if the text after an opening brace begins with a key.
fn placeholder(text: &str) -> Option<(&str, &str)> {
    let is_key =
        |key: &str| !key.is_empty() && key.chars().all(|letter| letter.is_alphanumeric() || "_-.".contains(letter));
    text.split_once('}').filter(|(key, _)| is_key(key))
}

#[cfg(test)]
mod tests {
    #[test]
    fn values_go_to_placeholders_or_become_options() {
        for (bot, candidate) in [
            ("exec:bot --w={w} {d} {w}", "exec:bot --w=4 {w} 4"),
            (r#"exec:bot '{"a":{"w":{w}}}' {} {{w}} {d}"#, r#"exec:bot '{"a":{"w":4}}' {} {w} {w}"#),
            ("mc", "mc:w=4,d={w}"),
            ("mc:rollouts={w}", "mc:rollouts=4,d={w}"),
            ("mine=mc", "mine(4,{w})=mc:w=4,d={w}"),
            ("w{w}=mc", "w4({w})=mc:w=4,d={w}"),
        ] {
            assert_eq!(super::fill(bot, &[("w", "4"), ("d", "{w}")]).as_deref(), Ok(candidate));
        }
    }
}
