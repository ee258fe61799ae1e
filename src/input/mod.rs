//! The files that users write.

mod deck_file;
mod encoding;
mod entries;
#[cfg(test)]
mod properties;
mod rules_file;
mod writing;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use shell_sprint_engine::{Rules, Settings, suggestion};
use shell_sprint_sim::{Error, log};

use self::entries::Problem;
pub use self::writing::{deck_text, rules_text};
use crate::console;

/// The largest rules file or deck CSV, in bytes.
const MAX_FILE: u64 = 1 << 20;
/// The most lines in one, apart from those without a letter or a digit.
const MAX_LINES: usize = 10_000;

/// Which rules to play by.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// A rules file, or the preset `sprint` (the default) or `classic`
    #[arg(long, value_name = "FILE|PRESET")]
    pub rules: Option<PathBuf>,

    /// The whole deck, as a CSV file with the columns `card,count`
    #[arg(long, value_name = "FILE.csv")]
    pub deck: Option<PathBuf>,

    /// Change one key, as in `--set stones=10 --set deck.red++=3`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl RulesArgs {
    /// The preset or file, then the deck, then each `--set` applied in turn.
    pub fn load(&self) -> Result<Rules, Error> {
        let base = self.rules.as_deref().map_or(Ok(Rules::sprint()), rules)?;
        let mut settings = self.deck.as_deref().map_or(Ok(Settings::from(base)), |path| deck(path, &base))?;
        for setting in &self.set {
            let bad = |problem: &dyn std::fmt::Display| Error::BadInput(format!("--set {setting}: {problem}"));
            let (key, value) =
                setting.split_once('=').ok_or_else(|| bad(&"write KEY=VALUE, as in `--set stones=10`."))?;
            settings.set(key, value).map_err(|error| bad(&error))?;
        }
        Ok(settings.finish()?)
    }
}

/// A preset by its name, a rules file, or a deck CSV over the default rules.
pub fn rules(path: &Path) -> Result<Rules, Error> {
    variant(path, &Rules::sprint())
}

/// A preset or a rules file as it is, or `base` with the deck of a deck CSV.
pub fn variant(path: &Path, base: &Rules) -> Result<Rules, Error> {
    let name = path.to_string_lossy();
    if let Some(preset) = Rules::preset(&name) {
        return Ok(preset);
    }
    if !path.try_exists().unwrap_or(true) {
        let is_word = name.chars().all(char::is_alphabetic);
        let remedy = if is_word { suggestion(&name, Rules::PRESETS) } else { "Check the path.".to_owned() };
        let missing = || Error::BadInput(format!("`{name}` is neither a file nor a preset. {remedy}"));
        return Rules::preset(&name.to_lowercase()).ok_or_else(missing);
    }
    let text = text(path)?;
    let is_deck = is_deck_by_name(path).unwrap_or_else(|| deck_file::is_deck(&text));
    let settings = if is_deck { deck_file::parse(&text, base) } else { rules_file::parse(&text) };
    if settings.is_ok() && text.trim().is_empty() {
        // That is valid, since every key is optional, but it is also what a failed export leaves.
        console::say(&format!("warning: {name} is empty, so it gives the default rules."));
    }
    settings.and_then(|settings| settings.finish().map_err(Problem::whole)).map_err(|problem| refusal(path, &problem))
}

/// Whether [`variant`] would take this for a deck. A pipe can be read only once, so its name alone decides.
pub fn names_a_deck(path: &Path) -> bool {
    is_deck_by_name(path).unwrap_or_else(|| path.is_file() && text(path).is_ok_and(|text| deck_file::is_deck(&text)))
}

fn is_deck_by_name(path: &Path) -> Option<bool> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "toml" => Some(false),
        "csv" | "tsv" => Some(true),
        _ => None,
    }
}

fn deck(path: &Path, base: &Rules) -> Result<Settings, Error> {
    deck_file::parse(&text(path)?, base).map_err(|problem| refusal(path, &problem))
}

fn refusal(path: &Path, problem: &Problem) -> Error {
    let line = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
    Error::BadInput(format!("{}{line}: {}", path.display(), problem.cause))
}

fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::BadInput(format!("cannot read {}: {cause}. Check the path.", path.display()))
}

fn open(path: &Path) -> Result<File, Error> {
    if path.is_dir() {
        return Err(unreadable(path, "it is a folder"));
    }
    File::open(path).map_err(|error| unreadable(path, error))
}

fn text(path: &Path) -> Result<String, Error> {
    let mut bytes = Vec::new();
    let text = match open(path)?.take(MAX_FILE + 1).read_to_end(&mut bytes) {
        Err(error) => return Err(unreadable(path, error)),
        Ok(length) if length as u64 > MAX_FILE => {
            Err("it is larger than 1 MB, the limit for a rules file or a deck. Check the path.")
        }
        Ok(_) => encoding::decode(&bytes),
    };
    let text = text.map_err(|cause| refusal(path, &Problem::whole(cause)))?;
    if text.lines().filter(|line| line.contains(char::is_alphanumeric)).count() > MAX_LINES {
        let cause = format!("it has over {MAX_LINES} lines, the limit for a rules file or a deck. Check the path.");
        return Err(refusal(path, &Problem::whole(cause)));
    }
    Ok(text)
}

/// A game log, or standard input for `-`.
pub fn game_log(path: &Path) -> Result<log::Reader<BufReader<Box<dyn Read + Send>>>, Error> {
    let (source, name): (Box<dyn Read + Send>, _) = match path.to_str() {
        Some("-") => (Box::new(std::io::stdin()), "standard input".into()),
        _ => (Box::new(open(path)?), path.to_string_lossy()),
    };
    let source = encoding::as_utf8(BufReader::new(source)).map_err(|error| unreadable(path, error))?;
    log::Reader::new(BufReader::new(source), &name)
}
