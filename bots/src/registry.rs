//! From `[LABEL=]NAME[:KEY=VALUE,...]` or `[LABEL=]exec:COMMAND` to a bot.

use std::fmt;

use shell_sprint_engine::{Dice, Move, View, suggestion};

use crate::exec::{self, Launcher, Program};
use crate::player::Seating;
use crate::{Bot, Contender, Identity, Kind, Options, Setting, greedy, learned, mc, random};

/// Why a bot cannot be made, with the remedy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BadBot(pub(crate) String);

impl fmt::Display for BadBot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadBot {}

/// The kinds of bot that users can name.
#[derive(Clone)]
pub struct Registry {
    kinds: Vec<Kind>,
    remembered: Vec<Identity>,
}

impl Registry {
    pub fn builtin() -> Self {
        let kinds = vec![random::kind(), greedy::kind(), learned::kind(), mc::kind(), mc::cheat_kind()];
        Self { kinds, remembered: Vec::new() }
    }

    /// Adds a kind.
    ///
    /// # Panics
    /// If its name is taken, or has a character that a user could not type in one.
    #[must_use]
    pub fn with(mut self, kind: Kind) -> Self {
        let name = kind.name();
        assert!(
            name != exec::NAME && self.kinds.iter().all(|known| known.name() != name),
            "the name `{name}` is taken"
        );
        assert!(!name.is_empty() && !name.contains([':', '=']), "`{name}` cannot be a bot's name");
        self.kinds.push(kind);
        self
    }

    /// A registry in which these bots are names alone, for showing their saved results. They must not be made to play.
    #[must_use]
    pub fn remembering(&self, bots: &[Identity]) -> Self {
        Self { kinds: self.kinds.clone(), remembered: bots.to_vec() }
    }

    pub fn kinds(&self) -> &[Kind] {
        &self.kinds
    }

    /// Checks one bot as a user typed it. Nothing is trained or started.
    pub fn recipe(&self, text: &str) -> Result<Recipe, BadBot> {
        let bad = |problem: String| BadBot(format!("bot `{}`: {problem}", text.replace(char::is_control, "?")));
        let (name, spec) = match text.split_once('=') {
            Some((label, spec)) if !label.contains(':') => (label, spec),
            _ => (text, text),
        };
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(bad("a name must be visible text on one line. Put a label first, as in `mine=greedy`.".into()));
        }
        let (kind, options) = spec.split_once(':').unwrap_or((spec, ""));
        let source = if let Some(bot) = self.remembered.iter().find(|bot| bot.name == name && bot.bot == spec) {
            Source::Remembered(bot.clone())
        } else if kind == exec::NAME {
            Source::Outside(Program::find(options).map_err(bad)?)
        } else {
            let kind = self.kinds.iter().find(|known| known.name() == kind).ok_or_else(|| bad(self.unknown(kind)))?;
            Source::Inside(kind.clone(), Options::parse(kind.name(), kind.options(), options).map_err(bad)?)
        };
        Ok(Recipe { name: name.to_owned(), spec: spec.to_owned(), source })
    }

    fn unknown(&self, kind: &str) -> String {
        let remedy = if kind.contains([' ', '.', '/', '\\']) {
            format!("To run a program, write 'exec:{kind}'.")
        } else {
            suggestion(kind, self.kinds.iter().map(Kind::name).chain([exec::NAME]))
        };
        format!("there is no bot `{kind}`. {remedy}")
    }

    /// Checks a list of bots. Returns the distinct ones, and for each entry of the list its place among them.
    pub fn recipes<S: AsRef<str>>(&self, texts: &[S]) -> Result<(Vec<Recipe>, Vec<usize>), BadBot> {
        let (mut recipes, mut places) = (Vec::<Recipe>::new(), Vec::new());
        for text in texts {
            let recipe = self.recipe(text.as_ref())?;
            let place = recipes.iter().position(|known| known.name == recipe.name).unwrap_or(recipes.len());
            match recipes.get(place) {
                None => recipes.push(recipe),
                Some(known) if known.spec == recipe.spec => {}
                Some(known) => {
                    return Err(BadBot(format!(
                        "`{}` and `{}` are both named `{}`. Give each a label of its own.",
                        known.spec, recipe.spec, recipe.name
                    )));
                }
            }
            places.push(place);
        }
        Ok((recipes, places))
    }
}

/// A bot whose name and options have been checked.
#[derive(Clone)]
pub struct Recipe {
    name: String,
    spec: String,
    source: Source,
}

#[derive(Clone)]
enum Source {
    Inside(Kind, Options),
    Outside(Program),
    Remembered(Identity),
}

struct Absent;

impl Bot for Absent {
    fn choose(&mut self, _view: &View, _dice: Dice) -> Move {
        unreachable!("a remembered bot is never made to play")
    }
}

impl Recipe {
    /// Its name in results: the label, or else the text as given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What saved work records of it.
    pub fn identity(&self) -> Identity {
        let (version, cheat) = match &self.source {
            Source::Inside(kind, _) => (kind.version().to_string(), kind.name() == mc::CHEAT),
            Source::Outside(program) => (program.version(), false),
            Source::Remembered(identity) => return identity.clone(),
        };
        Identity { name: self.name.clone(), bot: self.spec.clone(), version, cheat }
    }

    /// Gets the bot ready for these rules and this table size, which may mean training it or starting it.
    pub fn build(&self, setting: &Setting) -> Result<Contender, BadBot> {
        let seating = match &self.source {
            Source::Inside(kind, options) => (kind.prepare)(options, setting),
            Source::Remembered(_) => Seating::honest(|| Absent),
            Source::Outside(program) => Seating::outside(
                Launcher::new(program, setting)
                    .map_err(|fault| BadBot(format!("bot `{}` could not be started: {fault}", self.name)))?,
            ),
        };
        Ok(Contender::new(self.identity(), seating))
    }
}
