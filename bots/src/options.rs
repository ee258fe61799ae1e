//! The `KEY=VALUE` part of a bot's name.

use std::ops::RangeInclusive;
use std::sync::Arc;

use shell_sprint_engine::suggestion;

use crate::files::{Contents, OptionFiles};

/// One option that a kind of bot takes.
#[derive(Clone, Debug)]
pub struct BotOption {
    name: &'static str,
    help: &'static str,
    default: Value,
    form: Form,
    range: RangeInclusive<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Switch,
    Level,
    Whole,
    Number,
    Text,
    Choice(&'static [&'static str]),
    File,
}

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Number(f64),
    Text(String),
    File(String, Arc<Contents>),
}

impl BotOption {
    /// `on` or `off`.
    pub fn switch(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, help, default: Value::Number(u8::from(default).into()), form: Form::Switch, range: 0.0..=1.0 }
    }

    /// A whole number in a range.
    pub fn whole(name: &'static str, default: i32, range: RangeInclusive<i32>, help: &'static str) -> Self {
        let range = f64::from(*range.start())..=f64::from(*range.end());
        Self { name, help, default: Value::Number(default.into()), form: Form::Whole, range }
    }

    /// Any number in a range.
    pub fn number(name: &'static str, default: f64, range: RangeInclusive<f64>, help: &'static str) -> Self {
        Self { name, help, default: Value::Number(default), form: Form::Number, range }
    }

    /// A number up to `most`, for which `off` is 0, the default, and `on` is 1.
    pub fn level(name: &'static str, most: f64, help: &'static str) -> Self {
        Self { name, help, default: Value::Number(0.0), form: Form::Level, range: 0.0..=most }
    }

    /// Any text, such as a file's name. Users put one that holds a comma in double quotes.
    pub fn text(name: &'static str, default: &str, help: &'static str) -> Self {
        Self { name, help, default: Value::Text(default.to_owned()), form: Form::Text, range: 0.0..=0.0 }
    }

    /// One of some words, the first of which is the default. [`OptionValues::text`] gives it.
    pub fn choice(name: &'static str, words: &'static [&'static str], help: &'static str) -> Self {
        Self { form: Form::Choice(words), ..Self::text(name, words.first().unwrap_or(&""), help) }
    }

    /// The path of a file, such as a model, or none. The file is read once in a run, for [`OptionValues::file`], and its
    /// contents are part of the bot's version.
    pub fn file(name: &'static str, help: &'static str) -> Self {
        Self { form: Form::File, ..Self::text(name, "", help) }
    }

    /// Its key.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it does, as `shell-sprint bots` shows.
    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The default, as a user would type it.
    pub fn default_text(&self) -> String {
        match (self.form, &self.default) {
            (Form::Switch | Form::Level, default) => {
                if *default == Value::Number(0.0) { "off" } else { "on" }.to_owned()
            }
            (Form::File, _) => "none".to_owned(),
            (_, Value::Number(number)) => number.to_string(),
            (_, Value::Text(text)) if text.is_empty() || text.contains(',') => format!("\"{text}\""),
            (_, Value::Text(text) | Value::File(text, _)) => text.clone(),
        }
    }

    /// The values that it takes, in words.
    pub fn values(&self) -> String {
        let least = self.range.start();
        let most = self.range.end();
        match self.form {
            Form::Switch => "on or off".to_owned(),
            Form::Level => format!("on, off or a number from {least} to {most}"),
            Form::Whole => format!("a whole number from {least} to {most}"),
            Form::Number => format!("a number from {least} to {most}"),
            Form::Text => "text".to_owned(),
            Form::Choice(words) => words.join(" or "),
            Form::File => "a file".to_owned(),
        }
    }

    fn parse(&self, text: &str) -> Option<Value> {
        let value = match (self.form, text) {
            (Form::Choice(words), _) => return words.contains(&text).then(|| Value::Text(text.to_owned())),
            (Form::File, "none") => return Some(self.default.clone()),
            (Form::Text | Form::File, _) => {
                let unquoted = text.strip_prefix('"').map_or(Some(text), |rest| rest.strip_suffix('"'));
                return unquoted.filter(|_| !text.is_empty()).map(|text| Value::Text(text.to_owned()));
            }
            (Form::Switch | Form::Level, "on" | "true") => 1.0,
            (Form::Switch | Form::Level, "off" | "false") => 0.0,
            _ => text.parse().ok()?,
        };
        let may_have_fraction = matches!(self.form, Form::Level | Form::Number);
        (self.range.contains(&value) && (may_have_fraction || value.fract() == 0.0)).then_some(Value::Number(value))
    }
}

/// The checked value of each of a kind's options.
#[derive(Clone, Debug, PartialEq)]
pub struct OptionValues(Vec<(&'static str, Value)>);

impl OptionValues {
    pub(crate) fn parse(kind: &str, known: &[BotOption], text: &str, files: &OptionFiles) -> Result<Self, String> {
        let mut values = vec![None; known.len()];
        let mut is_quoted = false;
        let is_break = |letter| {
            is_quoted ^= letter == '"';
            letter == ',' && !is_quoted
        };
        for setting in text.split(is_break).map(str::trim).filter(|setting| !setting.is_empty()) {
            let (name, value) =
                setting.split_once('=').map_or((setting, ""), |(name, value)| (name.trim(), value.trim()));
            let index = known.iter().position(|option| option.name == name).ok_or_else(|| match known {
                [] => format!("`{kind}` has no options. Leave out `:{text}`."),
                _ => {
                    format!("`{kind}` has no option `{name}`. {}", suggestion(name, known.iter().map(BotOption::name)))
                }
            })?;
            let option = &known[index];
            let parsed = option.parse(value).ok_or_else(|| {
                let example = if option.form == Form::File { "FILE".into() } else { option.default_text() };
                format!("`{name}` cannot be `{value}`. Give {}, as in `{kind}:{name}={example}`.", option.values())
            })?;
            let parsed = match parsed {
                Value::Text(path) if option.form == Form::File && !path.is_empty() => {
                    Value::File(path.clone(), files.read(&path)?)
                }
                other => other,
            };
            if values[index].replace(parsed).is_some() {
                return Err(format!("the option `{name}` is given twice. Keep one."));
            }
        }
        Ok(Self(
            known
                .iter()
                .zip(values)
                .map(|(option, value)| (option.name, value.unwrap_or_else(|| option.default.clone())))
                .collect(),
        ))
    }

    /// The value of an option that is a number, a level or a switch.
    ///
    /// # Panics
    /// If the kind did not declare such an option.
    pub fn number(&self, name: &str) -> f64 {
        match self.get(name) {
            Some(Value::Number(number)) => *number,
            _ => panic!("declare the number `{name}` with `BotKind::option`"),
        }
    }

    /// The value of a text option.
    ///
    /// # Panics
    /// If the kind did not declare such an option.
    pub fn text(&self, name: &str) -> &str {
        match self.get(name) {
            Some(Value::Text(text)) => text,
            _ => panic!("declare the text `{name}` with `BotKind::option`"),
        }
    }

    /// The path and the contents of a [file](BotOption::file), if one was named.
    pub fn file(&self, name: &str) -> Option<(&str, &[u8])> {
        if let Value::File(path, contents) = self.get(name)? { Some((path, &contents.bytes)) } else { None }
    }

    /// The path and the contents of each file that was named.
    pub(crate) fn files(&self) -> impl Iterator<Item = (&str, &Contents)> {
        self.0
            .iter()
            .filter_map(|(_, value)| if let Value::File(path, it) = value { Some((&**path, &**it)) } else { None })
    }

    fn get(&self, name: &str) -> Option<&Value> {
        self.0.iter().find(|(known, _)| *known == name).map(|(_, value)| value)
    }

    /// A switch's value. Panics as [`Self::number`] does.
    pub fn is_on(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }
}
