//! From `[LABEL=]NAME[:KEY=VALUE,...]`, `[LABEL=]exec:COMMAND` or `[LABEL=]dir:FOLDER` to a bot.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use shell_sprint_engine::suggestion;

use crate::exec::{self, FileHashes, Program};
use crate::option_files::OptionFiles;
use crate::spec::Implementation;
use crate::sync::{Memo, get_or_make};
use crate::{BadBot, BotKind, BotSpec, Identity, OptionValues, Weights, builtin, cheat};

/// The kinds of bot that users can name.
#[derive(Clone)]
pub struct Registry {
    kinds: Vec<BotKind>,
    remembered: Vec<Identity>,
    continued: Vec<Identity>,
    /// Only a snapshot keeps what it has read from one call to the next.
    files: Option<Arc<BotFiles>>,
}

/// The files of bots, each as it was when it was first read.
#[derive(Default)]
struct BotFiles {
    /// Whether an edit to an outside bot must be noticed from now on, as in a [snapshot](Registry::snapshot).
    are_pinned: bool,
    hashes: FileHashes,
    of_options: OptionFiles,
    folders: Memo<String, Result<Program, String>>,
}

impl Default for Registry {
    fn default() -> Self {
        Self::builtin()
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.kinds.iter().map(BotKind::name)).finish()
    }
}

impl Registry {
    /// The bots that come with shell-sprint.
    pub fn builtin() -> Self {
        let kinds = builtin::kinds().into_iter().chain([cheat::kind()]).map(BotKind::built_in).collect();
        Self { kinds, remembered: Vec::new(), continued: Vec::new(), files: None }
    }

    /// Adds a kind.
    ///
    /// # Panics
    /// If its name is taken, or has a character that a user could not type in one.
    #[must_use]
    pub fn with(mut self, kind: BotKind) -> Self {
        let name = kind.name();
        assert!(
            ![exec::NAME, exec::FOLDER_NAME].contains(&name) && self.kind(name).is_none(),
            "the name `{name}` is taken"
        );
        assert!(!name.is_empty() && !name.contains([':', '=']), "`{name}` cannot be a bot's name");
        self.kinds.push(kind);
        self
    }

    /// Adds `neural` with these weights under another name. It counts as built in, and so plays in the vector engine.
    #[must_use]
    pub fn with_weights(self, name: &'static str, weights: &Weights) -> Self {
        self.with(weights.kind(name).built_in())
    }

    /// A registry in which these bots are names alone, for showing their saved results. They must not be made to play.
    #[must_use]
    pub fn remembering(&self, bots: &[Identity]) -> Self {
        Self { remembered: bots.to_vec(), ..self.clone() }
    }

    /// A registry in which these bots keep their [earlier versions](BotKind::with_earlier_version), if they can.
    #[must_use]
    pub fn continuing(&self, bots: &[Identity]) -> Self {
        Self { continued: bots.to_vec(), ..self.clone() }
    }

    /// A registry for one run. It reads each file of a bot once, so that the bot keeps one version throughout.
    #[must_use]
    pub fn snapshot(&self) -> Self {
        Self { files: Some(Arc::new(BotFiles { are_pinned: true, ..BotFiles::default() })), ..self.clone() }
    }

    /// The kind with this name.
    pub fn kind(&self, name: &str) -> Option<&BotKind> {
        self.kinds.iter().find(|kind| kind.name() == name)
    }

    /// Every kind, in the order in which they were added.
    pub fn kinds(&self) -> &[BotKind] {
        &self.kinds
    }

    /// Checks one bot as a user typed it. Nothing is trained or started.
    ///
    /// ```
    /// let registry = shell_sprint_bots::Registry::builtin();
    /// let blind = registry.spec("blind=mc:infer=off")?;
    /// assert!(blind.name() == "blind" && blind.kind().is_some_and(|kind| kind.learns()));
    /// assert!(registry.spec("gredy").is_err_and(|error| error.to_string().contains("Did you mean `greedy`?")));
    /// # Ok::<(), shell_sprint_bots::BadBot>(())
    /// ```
    pub fn spec(&self, text: &str) -> Result<BotSpec, BadBot> {
        let bad = |problem: String| BadBot::new(format!("bot `{}`: {problem}", text.replace(char::is_control, "?")));
        let (name, spec) = match text.split_once('=') {
            Some((label, spec)) if !label.contains(':') => (label, spec),
            _ => (text, text),
        };
        let folder = spec.split_once(':').filter(|(kind, _)| *kind == exec::FOLDER_NAME).map(|(_, folder)| folder);
        let folder_name = folder.filter(|_| name == text).and_then(|folder| name_of_folder(folder.as_ref()));
        let name = folder_name.as_deref().unwrap_or(name);
        if name.trim().is_empty() || name.contains(char::is_control) {
            return Err(bad("a name must be visible text on one line. Put a label first, as in `mine=greedy`.".into()));
        }
        let (kind, options) = spec.split_once(':').unwrap_or((spec, ""));
        let files = self.files.clone().unwrap_or_default();
        let is_it = |bot: &&Identity| bot.name == name && bot.bot == spec;
        let in_process = |saved: Option<&Identity>| {
            refine(self.kind(kind).ok_or_else(|| self.unknown(kind))?, options, saved, &files)
        };
        let implementation = if let Some(bot) = self.remembered.iter().find(is_it) {
            let refined = in_process(Some(bot)).ok().map(|(kind, _)| kind);
            Implementation::Remembered(bot.clone(), refined.or_else(|| self.kind(kind).cloned()))
        } else if let Some(folder) = folder {
            let program = get_or_make(&files.folders, folder.to_owned(), || {
                Program::in_folder(folder.as_ref(), files.are_pinned)
            });
            Implementation::Outside(program.map_err(bad)?)
        } else if kind == exec::NAME {
            Implementation::Outside(Program::find(options, &files.hashes, files.are_pinned).map_err(bad)?)
        } else {
            let (kind, options) = in_process(self.continued.iter().find(is_it)).map_err(bad)?;
            Implementation::InProcess(kind, options)
        };
        Ok(BotSpec { name: name.to_owned(), text: spec.to_owned(), implementation })
    }

    fn unknown(&self, kind: &str) -> String {
        let remedy = if Path::new(kind).is_dir() && kind.contains(['/', '\\']) || kind == exec::FOLDER_NAME {
            "To run the bot in a folder, write dir:FOLDER.".to_owned()
        } else if kind.ends_with(".onnx") {
            format!("To play a model, write onnx:{kind}.")
        } else if kind.contains([' ', '.', '/', '\\']) {
            format!("To run a program, write 'exec:{kind}'.")
        } else {
            suggestion(kind, self.kinds.iter().map(BotKind::name).chain([exec::NAME]))
        };
        format!("there is no bot `{kind}`. {remedy}")
    }

    /// Checks a list of bots. Returns the distinct ones, and for each entry of the list its index among them.
    pub fn specs<S: AsRef<str>>(&self, texts: &[S]) -> Result<(Vec<BotSpec>, Vec<usize>), BadBot> {
        let mut specs = Vec::<BotSpec>::new();
        let mut indices = Vec::new();
        // Many bots may share one large interpreter.
        let registry = Self { files: Some(self.files.clone().unwrap_or_default()), ..self.clone() };
        for text in texts {
            let spec = registry.spec(text.as_ref())?;
            let index = specs.iter().position(|known| known.name == spec.name).unwrap_or(specs.len());
            match specs.get(index) {
                None => specs.push(spec),
                Some(known) if known.text == spec.text => {}
                Some(known) => {
                    return Err(BadBot::new(format!(
                        "`{}` and `{}` are both named `{}`. Give each a label of its own.",
                        known.text, spec.text, spec.name
                    )));
                }
            }
            indices.push(index);
        }
        Ok((specs, indices))
    }
}

fn name_of_folder(folder: &Path) -> Option<String> {
    let name = match folder.file_name() {
        Some(name) => name.to_owned(),
        None => folder.canonicalize().ok()?.file_name()?.to_owned(),
    };
    Some(name.to_string_lossy().into_owned())
}

/// The kind as these options make it, and their values. It is the version that was `saved`, if it can be.
fn refine(
    kind: &BotKind,
    options: &str,
    saved: Option<&Identity>,
    files: &BotFiles,
) -> Result<(BotKind, OptionValues), String> {
    let with = |options: &str| {
        let values = OptionValues::parse(kind.name(), &kind.options, options, &files.of_options)?;
        Ok::<_, String>(((kind.refine)(kind.clone(), &values).map_err(|error| error.to_string())?, values))
    };
    let current = with(options)?;
    let was_saved = |version: u32| saved.is_some_and(|bot| bot.version == version.to_string());
    match kind.earlier_versions.iter().find(|(version, _)| was_saved(*version)) {
        Some((version, more)) if *version != current.0.version => with(&format!("{options},{more}")),
        _ => Ok(current),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `tests/public_interface.rs` shows that the bots of that folder need nothing private.
    #[test]
    fn every_built_in_bot_but_the_cheat_is_in_the_folder_of_built_in_bots() {
        let registry = Registry::builtin();
        let honest = registry.kinds().iter().filter(|kind| !kind.is_cheat());
        assert!(honest.map(BotKind::name).eq(builtin::kinds().iter().map(BotKind::name)));
    }
}
