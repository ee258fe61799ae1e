//! A bot as a user named it, checked.

use std::path::Path;
use std::sync::{Arc, Once};

use crate::exec::{Conversation, FOLDER_NAME, Launcher, Program};
use crate::player::Controller;
use crate::prepared::PlayerFactory;
use crate::{BadBot, BotContext, BotKind, Fault, Identity, OptionValues, PreparedBot};

/// A bot whose name and options have been checked. [`Registry::spec`](crate::Registry::spec) makes one.
#[derive(Clone)]
pub struct BotSpec {
    pub(crate) name: String,
    /// What the user typed, without the label.
    pub(crate) text: String,
    pub(crate) implementation: Implementation,
}

#[derive(Clone)]
pub(crate) enum Implementation {
    InProcess(BotKind, OptionValues),
    Outside(Program),
    /// A bot of saved results that is only named, with the kind of that name if there still is one.
    Remembered(Identity, Option<BotKind>),
}

impl BotSpec {
    /// The bot in a folder, as `dir:` names it, but with any name and any path.
    pub fn in_folder(name: &str, folder: &Path) -> Result<Self, BadBot> {
        let program = Program::in_folder(folder, true).map_err(BadBot::new)?;
        let text = format!("{FOLDER_NAME}:{}", folder.display());
        Ok(Self { name: name.to_owned(), text, implementation: Implementation::Outside(program) })
    }

    /// The same bot as a cheat, which finds the roles in its view though they are secret. Gives `None` unless it is an
    /// honest built-in bot that [needs the view](BotKind::needing_view), and is no model of the user's.
    pub fn told_the_roles(&self) -> Option<Self> {
        self.kind()
            .filter(|kind| kind.is_built_in() && kind.needs_view() && !kind.is_cheat() && !kind.needs_a_value())?;
        let mut told = self.clone();
        match &mut told.implementation {
            Implementation::InProcess(kind, _) => *kind = kind.clone().told_the_roles(),
            Implementation::Remembered(identity, _) => identity.cheat = true,
            Implementation::Outside(_) => {}
        }
        Some(told)
    }

    /// Whether it is [remembered](crate::Registry::remembering) in another version than its kind has today.
    pub fn is_outdated(&self) -> bool {
        matches!(&self.implementation, Implementation::Remembered(bot, Some(kind)) if bot.version != kind.version.to_string())
    }

    /// Its name in results: the label, or else the text as given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its kind, which says what it can do. An outside bot has none.
    pub fn kind(&self) -> Option<&BotKind> {
        match &self.implementation {
            Implementation::InProcess(kind, _) => Some(kind),
            Implementation::Outside(_) => None,
            Implementation::Remembered(_, kind) => kind.as_ref(),
        }
    }

    /// The [files](crate::BotOption::file) that its options name, or those of an outside bot.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        let options =
            if let Implementation::InProcess(_, options) = &self.implementation { Some(options) } else { None };
        let named = options.into_iter().flat_map(OptionValues::files).map(|file| Path::new(&file.path));
        named.chain(self.program().into_iter().flat_map(Program::files))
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
        if let Implementation::Outside(program) = &self.implementation { Some(program) } else { None }
    }

    /// What saved work records of it.
    pub fn identity(&self) -> Identity {
        let (version, cheat) = match &self.implementation {
            Implementation::InProcess(kind, options) => (
                options.files().fold(kind.version.to_string(), |all, file| all + "+" + &file.fingerprint),
                kind.is_cheat(),
            ),
            Implementation::Outside(program) => (program.version(), false),
            Implementation::Remembered(identity, _) => return identity.clone(),
        };
        Identity { name: self.name.clone(), bot: self.text.clone(), version, cheat }
    }

    /// Gets the bot ready for these rules and this table size, which may mean training it or starting it.
    pub fn prepare(&self, context: &BotContext) -> Result<PreparedBot, BadBot> {
        let name = &self.name;
        let factory = match &self.implementation {
            Implementation::InProcess(kind, options) => (kind.prepare)(options, context)
                .map_err(|error| BadBot::new(format!("bot `{name}` could not be prepared: {error}")))?,
            Implementation::Remembered(..) => {
                PlayerFactory::new(|| Controller::Broken(Fault::new("it is only named, and cannot play.").into()))
            }
            Implementation::Outside(program) => {
                let launcher =
                    Launcher::new(name, program, context).map_err(|fault| BadBot::not_started(name, fault))?;
                PlayerFactory::new(move || Controller::Outside(Box::new(Conversation::new(launcher.clone()))))
            }
        };
        Ok(PreparedBot {
            identity: self.identity(),
            factory,
            batch_size: self.kind().and_then(BotKind::batch_size),
            fits_lanes: self.kind().is_some_and(BotKind::fits_lanes),
            is_built_in: self.kind().is_some_and(BotKind::is_built_in),
            warned: Arc::new(Once::new()),
        })
    }
}
