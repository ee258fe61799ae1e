//! Finding, opening and reading rules files, decks and game logs.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_engine::{Rules, RulesBuilder, suggestion};
use shell_sprint_sim::{Error, Location, log};

use super::entries::FileProblem;
use super::{deck_file, encoding, rules_file};

/// The largest rules file or deck CSV, in bytes.
const MAX_FILE: u64 = 1 << 20;
/// The most lines in one, apart from those without a letter or a digit.
const MAX_LINES: usize = 10_000;

/// Where rules come from: what `--rules`, `--deck` and `--set` name, applied in that order.
///
/// ```
/// use shell_sprint::Monitor;
/// use shell_sprint::input::RulesSource;
///
/// let mut source = RulesSource::default();
/// source.rules = Some("classic".into());
/// source.set.push("stones=10".into());
/// let rules = source.load(&Monitor::new())?;
/// assert_eq!((rules.finishers(), rules.stones()), (1, 10));
/// # Ok::<(), shell_sprint::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RulesSource {
    /// A rules file, or a preset's name. The default is `sprint`.
    pub rules: Option<PathBuf>,
    /// A deck CSV, which replaces the whole deck.
    pub deck: Option<PathBuf>,
    /// Changes such as `stones=10` and `deck.red++=3`. A later one wins.
    pub set: Vec<String>,
}

impl RulesSource {
    /// Reads the files. `monitor` gets any warning.
    pub fn load(&self, monitor: &Monitor) -> Result<Rules, Error> {
        let base =
            self.rules.as_deref().map_or(Ok(Rules::sprint()), |path| read_rules(path, &Rules::sprint(), monitor))?;
        let mut builder = self.deck.as_deref().map_or(Ok(RulesBuilder::from(base)), |path| deck(path, &base))?;
        for setting in &self.set {
            let bad = |problem: &dyn std::fmt::Display| Error::BadInput(format!("--set {setting}: {problem}"));
            let (key, value) =
                setting.split_once('=').ok_or_else(|| bad(&"write KEY=VALUE, as in `--set stones=10`."))?;
            builder.set(key, value).map_err(|error| bad(&error))?;
        }
        Ok(builder.finish()?)
    }

    /// The files that it names, for [`RunOptions::inputs`](crate::jobs::RunOptions::inputs).
    pub fn files(&self) -> Vec<PathBuf> {
        let rules = self.rules.iter().filter(|path| Rules::preset(&path.to_string_lossy()).is_none());
        rules.chain(&self.deck).cloned().collect()
    }

    /// The same, with a deck CSV in place of its `deck`, or with a preset or rules file in place of its `rules`.
    #[must_use]
    pub fn with_file(&self, file: &Path) -> Self {
        let mut source = self.clone();
        *(if names_a_deck(file) { &mut source.deck } else { &mut source.rules }) = Some(file.to_owned());
        source
    }
}

/// A preset or a rules file as it is, or `base` with the deck of a deck CSV.
pub fn read_rules(path: &Path, base: &Rules, monitor: &Monitor) -> Result<Rules, Error> {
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
    let builder = if is_deck { deck_file::parse(&text, base) } else { rules_file::parse(&text) };
    if builder.is_ok() && text.trim().is_empty() {
        // That is valid, since every key is optional, but it is also what a failed export leaves.
        monitor.notify(&format!("warning: {name} is empty, so it gives the default rules."));
    }
    builder.and_then(|builder| builder.finish().map_err(FileProblem::whole)).map_err(|problem| refusal(path, &problem))
}

/// Whether [`read_rules`] would take this for a deck. A pipe can be read only once, so its name alone decides.
fn names_a_deck(path: &Path) -> bool {
    is_deck_by_name(path).unwrap_or_else(|| path.is_file() && text(path).is_ok_and(|text| deck_file::is_deck(&text)))
}

fn is_deck_by_name(path: &Path) -> Option<bool> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "toml" => Some(false),
        "csv" | "tsv" => Some(true),
        _ => None,
    }
}

fn deck(path: &Path, base: &Rules) -> Result<RulesBuilder, Error> {
    deck_file::parse(&text(path)?, base).map_err(|problem| refusal(path, &problem))
}

fn refusal(path: &Path, problem: &FileProblem) -> Error {
    let location = Location::new(path.display(), problem.line.map(|line| line as u64));
    Error::BadInput(format!("{location}: {}", problem.cause))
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
    let text = text.map_err(|cause| refusal(path, &FileProblem::whole(cause)))?;
    if text.lines().filter(|line| line.contains(char::is_alphanumeric)).count() > MAX_LINES {
        let cause = format!("it has over {MAX_LINES} lines, the limit for a rules file or a deck. Check the path.");
        return Err(refusal(path, &FileProblem::whole(cause)));
    }
    Ok(text)
}

/// A game log, or standard input for `-`.
pub fn open_log(path: &Path) -> Result<log::Reader<BufReader<Box<dyn Read + Send>>>, Error> {
    let (source, name): (Box<dyn Read + Send>, _) = match path.to_str() {
        Some("-") => (Box::new(std::io::stdin()), "standard input".into()),
        _ => (Box::new(open(path)?), path.to_string_lossy()),
    };
    let source = encoding::as_utf8(BufReader::new(source)).map_err(|error| unreadable(path, error))?;
    log::Reader::new(BufReader::new(source), &name)
}
