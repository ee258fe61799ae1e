//! The rules file. It is TOML, but the quotes that TOML wants around names and words may be missing or curly.

use shell_sprint_engine::{RuleKey, RulesBuilder};
use toml::de::{DeTable, DeValue};

use super::entries::{self, FileProblem, KeyValue, LineIndex, is_card};

pub fn parse(text: &str) -> Result<RulesBuilder, FileProblem> {
    let text = if DeTable::parse(text).is_ok() { text.to_owned() } else { text.lines().map(mended).collect() };
    let lines = LineIndex::of(&text);
    let table = DeTable::parse(&text).map_err(|error| syntax(&text, &lines, &error))?.into_inner();

    let (decks, rules): (Vec<_>, Vec<_>) = in_order(&table, &lines).partition(|(entry, _)| entry.key == "deck");
    let is_group = |(entry, value): &(KeyValue, &DeValue)| {
        ["card", "cards", "stone"].contains(&&*entry.key) && (value.is_table() || value.is_array())
    };
    let (groups, rules): (Vec<_>, Vec<_>) = rules.into_iter().partition(is_group);
    let mut builder = RulesBuilder::default();
    let mut settings = read_tables(&mut builder, &groups, &lines)?;
    if let Some((entry, _)) = rules.iter().find(|(entry, value)| entry.key == "stones" && value.is_table()) {
        return Err(FileProblem::at(entry.line, "a stone's table begins with a line such as `[stone.4]`."));
    }
    let rules: Vec<KeyValue> = rules.into_iter().map(|(entry, _)| entry).collect();
    if let Some(card) = rules.iter().find(|entry| entry.key.starts_with("deck.") || is_card(&entry.key)) {
        let cause = "a card belongs under a line `[deck]`, with all the other cards of the deck. \
                     To change one card and keep the rest, use --set, as in `--set deck.red++=3`.";
        return Err(FileProblem::at(card.line, cause));
    }
    settings.extend(rules);
    entries::set_each(&mut builder, "", &settings)?;
    match &decks[..] {
        [] => {}
        [(_, DeValue::Table(deck))] => {
            let cards: Vec<KeyValue> = in_order(deck, &lines).map(|(entry, _)| entry).collect();
            if let Some(KeyValue { line, key, .. }) =
                cards.iter().find(|card| RuleKey::named(&card.key).is_some() && !builder.defines(&card.key))
            {
                return Err(FileProblem::at(*line, format!("`{key}` is a rule, not a card. Move it above `[deck]`.")));
            }
            entries::set_deck(&mut builder, &cards)?;
        }
        [(deck, _)] => {
            let cause = "`deck` must be a line `[deck]` with the cards below it. Pass a deck CSV with --deck.";
            return Err(FileProblem::at(deck.line, cause));
        }
        [(first, _), (second, _), ..] => {
            let cause = format!("a deck began on line {} already. Join the two.", first.line);
            return Err(FileProblem::at(second.line, cause));
        }
    }
    Ok(builder)
}

/// Begins each table under `card` and `stone`, and returns their settings with keys such as `card.dive.steps`.
fn read_tables(
    builder: &mut RulesBuilder,
    groups: &[(KeyValue, &DeValue)],
    lines: &LineIndex,
) -> Result<Vec<KeyValue>, FileProblem> {
    let (mut settings, mut begun) = (Vec::new(), Vec::<(String, usize)>::new());
    for (group, tables) in groups {
        let example = if group.key == "stone" {
            "stone's table begins with a line such as `[stone.4]`"
        } else {
            "card's table begins with a line such as `[card.dive]`"
        };
        let malformed = |line| FileProblem::at(line, format!("each {example}, and its keys follow that line."));
        let tables = tables.as_table().filter(|_| group.key != "cards").ok_or_else(|| malformed(group.line))?;
        for (KeyValue { line, key: name, .. }, keys) in in_order(tables, lines) {
            let (table, keys) = (format!("{}.{name}", group.key), keys.as_table().ok_or_else(|| malformed(line))?);
            builder.begin_table(&table).map_err(|error| FileProblem::at(line, error))?;
            if let Some((_, first)) = begun.iter().find(|(earlier, _)| *earlier == table) {
                return Err(FileProblem::at(line, format!("`[{table}]` began on line {first} already. Join the two.")));
            }
            for (KeyValue { line, key, value }, _) in in_order(keys, lines) {
                if RuleKey::named(&key).is_some() {
                    let cause =
                        format!("`{key}` is a rule of the whole game. Move it above the first line in brackets.");
                    return Err(FileProblem::at(line, cause));
                }
                settings.push(KeyValue { line, key: format!("{table}.{key}"), value });
            }
            begun.push((table, line));
        }
    }
    Ok(settings)
}

fn in_order<'a>(table: &'a DeTable, lines: &LineIndex) -> impl Iterator<Item = (KeyValue, &'a DeValue<'a>)> {
    let mut pairs: Vec<_> = table.iter().collect();
    pairs.sort_by_key(|(key, _)| key.span().start);
    pairs.into_iter().map(|(key, value)| {
        (KeyValue::new(lines.number(key.span().start), key.get_ref(), written(value.get_ref())), value.get_ref())
    })
}

/// A value as `--set` would take it.
fn written(value: &DeValue) -> String {
    match value {
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(number) => {
            i64::from_str_radix(number.as_str(), number.radix()).map_or(number.to_string(), |number| number.to_string())
        }
        // The digits stay as typed, since someone who writes `1.000` may mean a thousand.
        DeValue::Float(number) => number.as_str().to_owned(),
        DeValue::Boolean(truth) => truth.to_string(),
        DeValue::Datetime(time) => time.to_string(),
        DeValue::Array(items) => {
            format!("[{}]", items.iter().map(|item| written(item.get_ref())).collect::<Vec<_>>().join(", "))
        }
        DeValue::Table(_) => "a table".to_owned(),
    }
}

/// A line with plain spaces, and with its key and value in quotes if TOML would not take them as they are.
fn mended(line: &str) -> String {
    let line = line.split('#').next().unwrap_or_default().replace(char::is_whitespace, " ");
    let quoted = |text: &str| format!("'{}'", text.replace('\'', "").replace(char::is_control, "?"));
    let Some((key, value)) = line.split_once('=') else {
        // TOML wants quotes around a name in any script but Latin.
        let heading =
            line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']')?.trim().split_once(['.', ' ']));
        let heading = heading.filter(|_| DeTable::parse(&line).is_err());
        return heading.map_or(format!("{line}\n"), |(group, name)| format!("[{group}.{}]\n", quoted(name.trim())));
    };
    let key = if DeTable::parse(&format!("{key} = 0")).is_ok() { key.to_owned() } else { quoted(key) };
    let value = value.trim();
    let goes_on = value.starts_with('{') || (value.starts_with('[') && !value.ends_with(']'));
    format!("{key} = {}\n", if goes_on || DeValue::parse(value).is_ok() { value.to_owned() } else { quoted(value) })
}

fn syntax(text: &str, lines: &LineIndex, error: &toml::de::Error) -> FileProblem {
    let span = error.span().unwrap_or_default();
    let cause = match (error.message(), text.get(span.clone())) {
        ("duplicate key", Some(key)) => {
            format!("`{}` is given twice. Keep one of the two.", RulesBuilder::spelling(key))
        }
        (message, _) => format!(
            "this is not TOML: {message}. Write a rule as `stones = 10`, and begin a comment with `#`. \
             `shell-sprint rules` prints a file to start from."
        ),
    };
    FileProblem { line: error.span().map(|_| lines.number(span.start.min(text.len().saturating_sub(1)))), cause }
}
