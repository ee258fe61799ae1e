//! A bot as a user named it, checked.

use std::path::Path;

use shell_sprint_engine::{Dice, Move, View};

use crate::exec::{Conversation, FOLDER_NAME, Launcher, Program};
use crate::prepared::PlayerFactory;
use crate::{BadBot, Bot, BotContext, BotKind, Identity, OptionValues, Player, PreparedBot};

/// A bot whose name and options have been checked. [`Registry::spec`](crate::Registry::spec) makes one.
#[derive(Clone)]
pub struct BotSpec {
    pub(crate) name: String,
    /// Without its label.
    pub(crate) text: String,
    pub(crate) source: Source,
}

#[derive(Clone)]
pub(crate) enum Source {
    Inside(BotKind, OptionValues),
    Outside(Program),
    /// With the kind of that name, if there still is one.
    Remembered(Identity, Option<BotKind>),
}

struct Absent;

impl Bot for Absent {
    fn choose(&mut self, _view: &View, _dice: Dice) -> Move {
        unreachable!("a remembered bot is never made to play")
    }
}

impl BotSpec {
    /// The bot in a folder, as `dir:` names it, but with any name and any path.
    pub fn in_folder(name: &str, folder: &Path) -> Result<Self, BadBot> {
        let program = Program::in_folder(folder, true).map_err(BadBot::new)?;
        Ok(Self {
            name: name.to_owned(),
            text: format!("{FOLDER_NAME}:{}", folder.display()),
            source: Source::Outside(program),
        })
    }

    /// The same bot as a cheat, which finds [the roles](View::roles) in its view though they are secret. `None` unless it
    /// is an honest built-in bot that [needs the view](BotKind::needing_view).
    pub fn told_the_roles(&self) -> Option<Self> {
        let source = match &self.source {
            _ if !self.kind().is_some_and(|kind| kind.is_built_in() && kind.needs_view() && !kind.is_cheat()) => {
                return None;
            }
            Source::Inside(kind, options) => Source::Inside(kind.clone().told_the_roles(), options.clone()),
            other => other.clone(),
        };
        Some(Self { source, ..self.clone() })
    }

    /// Its name in results: the label, or else the text as given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its kind, which says what it can do. An outside bot has none.
    pub fn kind(&self) -> Option<&BotKind> {
        match &self.source {
            Source::Inside(kind, _) => Some(kind),
            Source::Outside(_) => None,
            Source::Remembered(_, kind) => kind.as_ref(),
        }
    }

    /// The [files](crate::BotOption::file) that its options name, or those of an outside bot.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let options = if let Source::Inside(_, options) = &self.source { Some(options) } else { None };
        let named = options.into_iter().flat_map(OptionValues::files).map(|(path, _)| Path::new(path));
        named.chain(self.program().into_iter().flat_map(|program| program.files()))
    }

    /// An outside bot's version without its interpreter. There is none if its command names no file of its own.
    pub fn script_version(&self) -> Option<String> {
        Some(format!("{:016x}", self.program()?.own_hash()?.bits()))
    }

    /// Its folder, if it is a `dir:` bot.
    pub fn folder(&self) -> Option<&Path> {
        self.program()?.folder()
    }

    fn program(&self) -> Option<&Program> {
        if let Source::Outside(program) = &self.source { Some(program) } else { None }
    }

    /// What saved work records of it.
    pub fn identity(&self) -> Identity {
        let (version, cheat) = match &self.source {
            Source::Inside(kind, options) => (
                options.files().fold(kind.version().to_string(), |all, (_, file)| all + "+" + &file.fingerprint),
                kind.is_cheat(),
            ),
            Source::Outside(program) => (program.version(), false),
            Source::Remembered(identity, _) => return identity.clone(),
        };
        Identity { name: self.name.clone(), bot: self.text.clone(), version, cheat }
    }

    /// Gets the bot ready for these rules and this table size, which may mean training it or starting it.
    pub fn prepare(&self, context: &BotContext) -> Result<PreparedBot, BadBot> {
        let name = &self.name;
        let factory = match &self.source {
            Source::Inside(kind, options) => (kind.prepare)(options, context)
                .map_err(|error| BadBot::new(format!("bot `{name}` could not be prepared: {error}")))?,
            Source::Remembered(..) => PlayerFactory::new(|| Player::honest(Absent)),
            Source::Outside(program) => {
                let launcher =
                    Launcher::new(name, program, context).map_err(|fault| BadBot::not_started(name, fault))?;
                PlayerFactory::new(move || Player::outside(Conversation::new(launcher.clone())))
            }
        };
        let traits = [BotKind::is_batched, BotKind::is_built_in].map(|has| self.kind().is_some_and(has));
        Ok(PreparedBot::new(self.identity(), factory, traits))
    }
}
