//! The `KEY=VALUE` part of a bot's name.

use std::ops::RangeInclusive;

use shell_sprint_engine::suggestion;

/// One option that a kind of bot takes.
#[derive(Clone, Debug)]
pub struct BotOption {
    name: &'static str,
    help: &'static str,
    default: f64,
    form: Form,
    range: RangeInclusive<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Switch,
    Level,
    Whole,
    Number,
}

impl BotOption {
    /// `on` or `off`.
    pub fn switch(name: &'static str, default: bool, help: &'static str) -> Self {
        Self { name, help, default: f64::from(u8::from(default)), form: Form::Switch, range: 0.0..=1.0 }
    }

    pub fn whole(name: &'static str, default: i32, range: RangeInclusive<i32>, help: &'static str) -> Self {
        let range = f64::from(*range.start())..=f64::from(*range.end());
        Self { name, help, default: default.into(), form: Form::Whole, range }
    }

    pub fn number(name: &'static str, default: f64, range: RangeInclusive<f64>, help: &'static str) -> Self {
        Self { name, help, default, form: Form::Number, range }
    }

    /// A number up to `most`, for which `off` is 0, the default, and `on` is 1.
    pub(crate) fn level(name: &'static str, most: f64, help: &'static str) -> Self {
        Self { name, help, default: 0.0, form: Form::Level, range: 0.0..=most }
    }

    pub fn name(&self) -> &'static str {
        self.name
    }

    pub fn help(&self) -> &'static str {
        self.help
    }

    /// The default, as a user would type it.
    pub fn default_text(&self) -> String {
        match self.form {
            Form::Switch | Form::Level => if self.default == 0.0 { "off" } else { "on" }.to_owned(),
            Form::Whole | Form::Number => self.default.to_string(),
        }
    }

    /// The values that it takes, in words.
    pub fn values(&self) -> String {
        let (least, most) = (self.range.start(), self.range.end());
        match self.form {
            Form::Switch => "on or off".to_owned(),
            Form::Level => format!("on, off or a number from {least} to {most}"),
            Form::Whole => format!("a whole number from {least} to {most}"),
            Form::Number => format!("a number from {least} to {most}"),
        }
    }

    fn parse(&self, text: &str) -> Option<f64> {
        let value = match (self.form, text) {
            (Form::Switch | Form::Level, "on" | "true") => 1.0,
            (Form::Switch | Form::Level, "off" | "false") => 0.0,
            _ => text.parse().ok()?,
        };
        let may_have_fraction = matches!(self.form, Form::Level | Form::Number);
        (self.range.contains(&value) && (may_have_fraction || value.fract() == 0.0)).then_some(value)
    }
}

/// The checked value of each of a kind's options.
#[derive(Clone, Debug, PartialEq)]
pub struct Options(Vec<(&'static str, f64)>);

impl Options {
    pub(crate) fn parse(kind: &str, known: &[BotOption], text: &str) -> Result<Self, String> {
        let mut values = vec![None; known.len()];
        for setting in text.split(',').map(str::trim).filter(|setting| !setting.is_empty()) {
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
                let example = option.default_text();
                format!("`{name}` cannot be `{value}`. Give {}, as in `{kind}:{name}={example}`.", option.values())
            })?;
            if values[index].replace(parsed).is_some() {
                return Err(format!("the option `{name}` is given twice. Keep one."));
            }
        }
        Ok(Self(
            known.iter().zip(values).map(|(option, value)| (option.name, value.unwrap_or(option.default))).collect(),
        ))
    }

    /// An option's value.
    ///
    /// # Panics
    /// If the kind did not declare the option.
    pub fn number(&self, name: &str) -> f64 {
        self.get(name).unwrap_or_else(|| panic!("declare the option `{name}` with `Kind::option`"))
    }

    pub(crate) fn get(&self, name: &str) -> Option<f64> {
        self.0.iter().find(|(known, _)| *known == name).map(|&(_, value)| value)
    }

    /// A switch's value. Panics as [`Self::number`] does.
    pub fn is_on(&self, name: &str) -> bool {
        self.number(name) != 0.0
    }
}
