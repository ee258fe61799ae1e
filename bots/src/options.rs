//! The `KEY=VALUE` part of a bot's name.

use std::ops::RangeInclusive;
use std::sync::Arc;

use shell_sprint_engine::suggestion;

use crate::option_files::{self, Companions, OptionFile, OptionFiles};
use crate::sync::get_or_make;

/// One option that a kind of bot takes.
#[derive(Clone, Debug)]
pub struct BotOption {
    /// The key that users type for it.
    pub name: &'static str,
    /// What it does, as `shell-sprint bots` shows.
    pub help: &'static str,
    default: OptionValue,
    takes: OptionType,
    range: RangeInclusive<f64>,
    pub(crate) is_first: bool,
    companions: Option<Companions>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum OptionType {
    Switch,
    Level,
    Whole,
    Number,
    Text,
    Choice(&'static [&'static str]),
    File,
}

#[derive(Clone, Debug)]
enum OptionValue {
    Number(f64),
    Text(String),
    File(Arc<OptionFile>),
}

impl BotOption {
    /// An option that is `on` or `off`.
    pub fn switch(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { takes: OptionType::Switch, ..Self::number(name, u8::from(default).into(), 0.0..=1.0, help) }
    }

    /// A whole number in a range.
    pub fn whole(name: &'static str, default: i32, range: RangeInclusive<i32>, help: &'static str) -> Self {
        let range = f64::from(*range.start())..=f64::from(*range.end());
        Self { takes: OptionType::Whole, ..Self::number(name, default.into(), range, help) }
    }

    /// Any number in a range.
    pub fn number(name: &'static str, default: f64, range: RangeInclusive<f64>, help: &'static str) -> Self {
        let default = OptionValue::Number(default);
        Self { name, help, default, takes: OptionType::Number, range, is_first: false, companions: None }
    }

    /// A number up to `most`, for which `off` is 0, the default, and `on` is 1.
    pub fn level(name: &'static str, most: f64, help: &'static str) -> Self {
        Self { takes: OptionType::Level, ..Self::number(name, 0.0, 0.0..=most, help) }
    }

    /// Any text, such as a file's name. Users put one that holds a comma in double quotes.
    pub fn text(name: &'static str, default: &str, help: &'static str) -> Self {
        let default = OptionValue::Text(default.to_owned());
        Self { default, takes: OptionType::Text, ..Self::number(name, 0.0, 0.0..=0.0, help) }
    }

    /// One of some words, the first of which is the default. [`OptionValues::text`] gives it.
    pub fn choice(name: &'static str, words: &'static [&'static str], help: &'static str) -> Self {
        Self { takes: OptionType::Choice(words), ..Self::text(name, words.first().unwrap_or(&""), help) }
    }

    /// The path of a file, such as a model, or none. The file is read once in a run, for [`OptionValues::file`], and
    /// its contents are part of the bot's version.
    pub fn file(name: &'static str, help: &'static str) -> Self {
        Self { takes: OptionType::File, ..Self::text(name, "", help) }
    }

    /// Lets a [file](Self::file) name others in its own folder, which are then read with it and are part of the version
    /// too. `names` finds their names in its bytes.
    #[must_use]
    pub fn with_companions(self, names: fn(&[u8]) -> Vec<String>) -> Self {
        Self { companions: Some(names), ..self }
    }

    /// Makes users give this option first, where it needs no key, as in `onnx:model.onnx`.
    #[must_use]
    pub fn first(self) -> Self {
        Self { is_first: true, ..self }
    }

    /// The default, as a user would type it.
    pub fn default_text(&self) -> String {
        match (self.takes, &self.default) {
            (OptionType::Switch | OptionType::Level, OptionValue::Number(0.0)) => "off".to_owned(),
            (OptionType::Switch | OptionType::Level, _) => "on".to_owned(),
            (OptionType::File, _) | (_, OptionValue::File(_)) => "none".to_owned(),
            (_, OptionValue::Number(number)) => number.to_string(),
            (_, OptionValue::Text(text)) if text.is_empty() || text.contains(',') => format!("\"{text}\""),
            (_, OptionValue::Text(text)) => text.clone(),
        }
    }

    /// The values that it takes, in words.
    pub fn values(&self) -> String {
        let (least, most) = self.range.clone().into_inner();
        match self.takes {
            OptionType::Switch => "on or off".to_owned(),
            OptionType::Level => format!("on, off or a number from {least} to {most}"),
            OptionType::Whole => format!("a whole number from {least} to {most}"),
            OptionType::Number => format!("a number from {least} to {most}"),
            OptionType::Text => "text".to_owned(),
            OptionType::Choice(words) => words.join(" or "),
            OptionType::File => "a file".to_owned(),
        }
    }

    fn parse(&self, text: &str) -> Option<OptionValue> {
        let value = match (self.takes, text) {
            (OptionType::Choice(words), _) => return words.contains(&text).then(|| OptionValue::Text(text.to_owned())),
            (OptionType::File, "none") => return Some(self.default.clone()),
            (OptionType::Text | OptionType::File, _) => {
                let unquoted = text.strip_prefix('"').map_or(Some(text), |rest| rest.strip_suffix('"'));
                return unquoted.filter(|_| !text.is_empty()).map(|text| OptionValue::Text(text.to_owned()));
            }
            (OptionType::Switch | OptionType::Level, "on" | "true") => 1.0,
            (OptionType::Switch | OptionType::Level, "off" | "false") => 0.0,
            _ => text.parse().ok()?,
        };
        let may_have_fraction = matches!(self.takes, OptionType::Level | OptionType::Number);
        (self.range.contains(&value) && (may_have_fraction || value.fract() == 0.0))
            .then_some(OptionValue::Number(value))
    }
}

/// The checked value of each of a kind's options.
#[derive(Clone, Debug)]
pub struct OptionValues(Vec<(&'static str, OptionValue)>);

impl OptionValues {
    pub(crate) fn parse(kind: &str, known: &[BotOption], text: &str, files: &OptionFiles) -> Result<Self, String> {
        let mut values = vec![None; known.len()];
        let mut is_quoted = false;
        let is_break = |letter| {
            is_quoted ^= letter == '"';
            letter == ',' && !is_quoted
        };
        let first = known.iter().find(|option| option.is_first);
        let names = || known.iter().map(|option| option.name);
        for (place, setting) in text.split(is_break).map(str::trim).filter(|setting| !setting.is_empty()).enumerate() {
            let (name, value) =
                setting.split_once('=').map_or((setting, ""), |(name, value)| (name.trim(), value.trim()));
            let unnamed =
                first.filter(|_| place == 0 && !(setting.contains('=') && names().any(|known| known == name)));
            let (name, value) = unnamed.map_or((name, value), |option| (option.name, setting));
            let index = names().position(|known| known == name).ok_or_else(|| match known {
                [] => format!("`{kind}` has no options. Leave out `:{text}`."),
                _ => format!("`{kind}` has no option `{name}`. {}", suggestion(name, names())),
            })?;
            let option = &known[index];
            let parsed = option.parse(value).ok_or_else(|| {
                let example = if option.takes == OptionType::File { "FILE".into() } else { option.default_text() };
                format!("`{name}` cannot be `{value}`. Give {}, as in `{kind}:{name}={example}`.", option.values())
            })?;
            let parsed = match parsed {
                OptionValue::Text(path) if option.takes == OptionType::File && !path.is_empty() => {
                    let key = (path.clone(), option.companions.is_some());
                    OptionValue::File(get_or_make(files, key, || option_files::read(&path, option.companions))?)
                }
                other => other,
            };
            if values[index].replace(parsed).is_some() {
                return Err(format!("the option `{name}` is given twice. Keep one."));
            }
        }
        if let Some((option, _)) = known.iter().zip(&values).find(|(option, value)| option.is_first && value.is_none())
        {
            return Err(format!("`{kind}` needs {}. Write {kind}:{}.", option.values(), option.name.to_uppercase()));
        }
        let or_default = |(option, value): (&BotOption, Option<OptionValue>)| {
            (option.name, value.unwrap_or_else(|| option.default.clone()))
        };
        Ok(Self(known.iter().zip(values).map(or_default).collect()))
    }

    /// The value of an option that is a number, a level or a switch.
    ///
    /// # Panics
    /// If the kind did not declare such an option.
    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Some(OptionValue::Number(number)) => *number,
            _ => panic!("declare the number `{name}` with `BotKind::option`"),
        }
    }

    /// The value of a text option.
    ///
    /// # Panics
    /// If the kind did not declare such an option.
    pub fn text(&self, name: &str) -> &str {
        match self.get(name) {
            Some(OptionValue::Text(text)) => text,
            _ => panic!("declare the text `{name}` with `BotKind::option`"),
        }
    }

    /// The path and the contents of a [file](BotOption::file), if one was named.
    pub fn file(&self, name: &str) -> Option<(&str, &[u8])> {
        if let OptionValue::File(file) = self.get(name)? { Some((&file.path, &file.bytes)) } else { None }
    }

    /// The name and the contents of each of a file's [companions](BotOption::with_companions).
    pub fn companions(&self, name: &str) -> impl Iterator<Item = (&str, &[u8])> {
        let file = if let Some(OptionValue::File(file)) = self.get(name) { Some(file) } else { None };
        file.into_iter().flat_map(|file| &file.companions).map(|(name, companion)| (&**name, &*companion.bytes))
    }

    /// The value of a switch. It panics as [`Self::number`] does.
    pub fn is_on(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &OptionFile> {
        let named =
            self.0.iter().filter_map(|(_, value)| if let OptionValue::File(it) = value { Some(it) } else { None });
        named.flat_map(|file| std::iter::once(&**file).chain(file.companions.iter().map(|(_, companion)| companion)))
    }

    fn get(&self, name: &str) -> Option<&OptionValue> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<OptionValues, String> {
        let known = [
            BotOption::level("hide", 10.0, ""),
            BotOption::whole("depth", 2, 1..=9, ""),
            BotOption::text("note", "", ""),
        ];
        OptionValues::parse("mine", &known, text, &OptionFiles::default())
    }

    #[test]
    fn given_options_replace_defaults_and_quotes_keep_a_comma() {
        let values = parse(r#"note="a,b", hide=on"#).unwrap();
        assert_eq!((values.text("note"), values.number("hide"), values.number("depth")), ("a,b", 1.0, 2.0));
    }

    #[test]
    fn unknown_repeated_and_invalid_options_are_refused() {
        for text in ["dept=3", "depth=3,depth=4", "depth=10", "depth=1.5", "depth=on", "hide=NaN", "note=", "note=\"a"]
        {
            assert!(parse(text).is_err(), "{text}");
        }
    }
}
