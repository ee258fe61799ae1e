//! What a user gave a command, by name and as text.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use shell_sprint_bots::Monitor;
use shell_sprint_engine::{Rules, suggestion};
use shell_sprint_sim::Error;

use crate::input::RulesSource;
use crate::limits::{Limit, invalid};

/// The flags of a command line, or the keywords of a Python call. Reading an argument takes it out.
#[derive(Clone, Debug, Default)]
pub struct Arguments {
    /// Each name with its value, in the order given. A switch has no value.
    given: Vec<(String, Option<OsString>)>,
    /// The names that have been asked for, to suggest in place of one that is left over.
    known: Vec<&'static str>,
    /// The files that rules have been read from.
    pub(crate) inputs: Vec<PathBuf>,
    /// It is told how each deck was read.
    pub monitor: Monitor,
}

impl Arguments {
    /// The name of the arguments that have none, such as the bots of `run`.
    pub const UNNAMED: &str = "";

    /// Adds an argument. `name` is a flag without its dashes, and a switch has no `value`.
    pub fn add(&mut self, name: &str, value: Option<impl Into<OsString>>) {
        self.given.push((name.to_owned(), value.map(Into::into)));
    }

    /// Whether an argument of this name is there.
    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|(given, _)| given == name)
    }

    /// A copy with only the arguments whose names are `wanted`.
    #[must_use]
    pub fn only(&self, wanted: impl Fn(&str) -> bool) -> Self {
        Self { given: self.given.iter().filter(|(name, _)| wanted(name)).cloned().collect(), ..self.clone() }
    }

    /// The words of a command line that gives these arguments.
    pub fn words(&self) -> Vec<String> {
        let text = |value: &OsStr| value.to_string_lossy().into_owned();
        let (mut unnamed, mut flags) = (Vec::new(), Vec::new());
        for (name, value) in &self.given {
            match value.as_deref().map(text) {
                Some(value) if name.is_empty() => unnamed.push(value),
                Some(value) if value.starts_with('-') => flags.push(format!("--{name}={value}")),
                value => flags.extend([format!("--{name}")].into_iter().chain(value)),
            }
        }
        match unnamed.iter().any(|word| word.starts_with('-') && word != "-") {
            true => [flags, vec!["--".into()], unnamed].concat(),
            false => [unnamed, flags].concat(),
        }
    }

    /// Takes every value of this name.
    pub fn paths(&mut self, name: &'static str) -> Vec<PathBuf> {
        self.known.push(name);
        let taken = self.given.extract_if(.., |(given, _)| given == name);
        taken.map(|(_, value)| value.unwrap_or_default().into()).collect()
    }

    /// Takes the value of a name that may be given once.
    pub fn path(&mut self, name: &'static str) -> Result<Option<PathBuf>, Error> {
        let mut values = self.paths(name);
        if values.len() > 1 {
            let what = if name.is_empty() { "an argument".into() } else { format!("--{name}") };
            refuse!("{what} is given {} times. Give it once.", values.len());
        }
        Ok(values.pop())
    }

    /// Takes a value that must be given. `what` names it in the message.
    pub fn required(&mut self, name: &'static str, what: &str) -> Result<PathBuf, Error> {
        self.path(name)?.ok_or_else(|| Error::BadInput(format!("{what} is missing. Give one.")))
    }

    /// Takes a switch, and says whether it was given.
    pub fn switch(&mut self, name: &'static str) -> Result<bool, Error> {
        self.read(name, |text| if text.is_empty() { Ok(()) } else { Err("it takes no value".into()) })
            .map(|given| given.is_some())
    }

    /// Takes every value of this name. The error of `parse` is the remedy.
    pub(crate) fn read_all<T>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Vec<T>, Error> {
        self.paths(name).iter().map(|value| parsed(name, value.as_os_str(), &parse)).collect()
    }

    /// Takes and parses the value of a name that may be given once.
    pub fn read<T>(
        &mut self,
        name: &'static str,
        parse: impl Fn(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Error> {
        self.path(name)?.map(|value| parsed(name, value.as_os_str(), &parse)).transpose()
    }

    /// Takes every value of this name, as a type that can be parsed from text.
    pub fn values<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Result<Vec<T>, Error> {
        self.read_all(name, |text| text.parse().map_err(|error: T::Err| error.to_string()))
    }

    /// [`Self::values`] for a name that may be given once.
    pub fn value<T: FromStr<Err: Display>>(&mut self, name: &'static str) -> Result<Option<T>, Error> {
        self.read(name, |text| text.parse().map_err(|error: T::Err| error.to_string()))
    }

    /// Takes the number that a limit is for.
    pub fn number<N: Copy + PartialOrd + Display>(&mut self, limit: Limit<N>) -> Result<Option<N>, Error> {
        self.read(limit.name, |text| limit.parse(text))
    }

    /// Takes `--rules`, `--deck` and `--set`.
    pub fn rules_source(&mut self) -> Result<RulesSource, Error> {
        Ok(RulesSource { rules: self.path("rules")?, deck: self.path("deck")?, set: self.values("set")? })
    }

    /// Reads rules, and notes their files, so that no output replaces one.
    pub fn load(&mut self, source: &RulesSource) -> Result<Rules, Error> {
        self.inputs.extend(source.files());
        source.load(&self.monitor)
    }

    /// The name of a preset, a rules file or a deck, and the rules that it gives in its place in `source`.
    pub(crate) fn variant(&mut self, source: &RulesSource, file: &Path) -> Result<(String, Rules), Error> {
        Ok((file.to_string_lossy().into_owned(), self.load(&source.with_file(file))?))
    }

    /// Takes `--rules`, `--deck` and `--set`, and reads the rules that they give.
    pub fn rules(&mut self) -> Result<Rules, Error> {
        self.rules_source().and_then(|source| self.load(&source))
    }

    /// Fails if an argument has not been taken.
    pub(crate) fn refuse_the_rest(&self, command: &str) -> Result<(), Error> {
        let Some((name, _)) = self.given.first() else { return Ok(()) };
        let remedy = suggestion(name, self.known.iter().filter(|name| !name.is_empty()));
        refuse!("`{command}` takes no --{name}. {remedy}")
    }
}

/// What `read` makes of no arguments. So each default is written once, where its argument is read.
pub(crate) fn defaults<T>(read: fn(&mut Arguments) -> Result<T, Error>) -> T {
    defaults_with(Vec::<String>::new(), read)
}

/// [`defaults`] for a job that needs these unnamed arguments.
pub(crate) fn defaults_with<T>(
    unnamed: impl IntoIterator<Item = impl Into<OsString>>,
    read: fn(&mut Arguments) -> Result<T, Error>,
) -> T {
    let mut given = Arguments::default();
    unnamed.into_iter().for_each(|value| given.add(Arguments::UNNAMED, Some(value)));
    read(&mut given).expect("every other argument has a default")
}

fn parsed<T>(name: &str, value: &OsStr, parse: impl Fn(&str) -> Result<T, String>) -> Result<T, Error> {
    let parsed = value.to_str().ok_or_else(|| "it is not Unicode".to_owned()).and_then(parse);
    parsed.map_err(|remedy| invalid(name, value.display(), &remedy))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::limits::GAMES;

    fn arguments(given: &[(&str, Option<&str>)]) -> Arguments {
        let mut arguments = Arguments::default();
        given.iter().for_each(|&(name, value)| arguments.add(name, value));
        arguments
    }

    #[test]
    fn no_value_is_spelled_so_that_it_passes_for_a_flag() {
        let plain = arguments(&[("games", Some("1k")), ("", Some("mc")), ("vouch", None), ("with", Some("-a=mc"))]);
        assert_eq!(plain.words().join(" "), "mc --games 1k --vouch --with=-a=mc");
        assert_eq!(arguments(&[("", Some("-a=mc")), ("vouch", None)]).words().join(" "), "--vouch -- -a=mc");
    }

    #[test]
    fn what_is_repeated_misspelt_or_out_of_range_is_named() {
        let refusal = |given: &[(&str, Option<&str>)]| {
            let mut given = arguments(given);
            given.number(GAMES).and_then(|_| given.refuse_the_rest("run")).unwrap_err().to_string()
        };
        assert!(refusal(&[("games", Some("1")), ("games", Some("2"))]).starts_with("--games is given 2 times"));
        assert!(refusal(&[("gams", Some("1"))]).contains("`games`"));
        assert!(refusal(&[("games", Some("0"))]).starts_with("invalid value '0' for '--games': give"));
    }
}
