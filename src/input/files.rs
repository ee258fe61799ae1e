//! Finding, opening and reading rules files, decks and game logs.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_engine::{Rules, RulesBuilder, suggestion};
use shell_sprint_sim::{Error, Location, log};

use super::entries::FileProblem;
use super::{deck, encoding, rules_file};

/// The largest rules file or deck CSV, in bytes.
const MAX_FILE: u64 = 1 << 20;
/// The same of a workbook, which may hold pictures.
const MAX_WORKBOOK: u64 = 20 << 20;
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
    /// A text or a workbook, which replaces the whole deck. `FILE#SHEET` names one sheet.
    pub deck: Option<PathBuf>,
    /// Changes such as `stones=10` and `deck.red++=3`. A later one wins.
    pub set: Vec<String>,
}

impl RulesSource {
    /// Reads the files. `monitor` is told how a deck was read, and gets any warning.
    pub fn load(&self, monitor: &Monitor) -> Result<Rules, Error> {
        let base =
            self.rules.as_deref().map_or(Ok(Rules::sprint()), |path| read_rules(path, &Rules::sprint(), monitor))?;
        let mut builder = self
            .deck
            .as_deref()
            .map_or(Ok(RulesBuilder::from(base)), |path| read_deck(path, &contents(path)?, &base, monitor))?;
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
        rules.chain(&self.deck).map(|path| file_and_sheet(path).0.to_owned()).collect()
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
    if !file_and_sheet(path).0.try_exists().unwrap_or(true) {
        let is_word = name.chars().all(char::is_alphabetic);
        let remedy = if is_word { suggestion(&name, Rules::PRESETS) } else { "Check the path.".to_owned() };
        let missing = || Error::BadInput(format!("`{name}` is neither a file nor a preset. {remedy}"));
        return Rules::preset(&name.to_lowercase()).ok_or_else(missing);
    }
    let builder = match contents(path)? {
        Contents::Text(text) if !is_deck_by_name(path).unwrap_or_else(|| deck::is_deck(&text)) => {
            if text.trim().is_empty() {
                // That is valid, since every key is optional, but it is also what a failed export leaves.
                monitor.notify(&format!("warning: {name} is empty, so it gives the default rules."));
            }
            rules_file::parse(&text).map_err(|problem| refusal(path, &problem))?
        }
        contents => read_deck(path, &contents, base, monitor)?,
    };
    builder.finish().map_err(|error| refusal(path, &FileProblem::whole(error)))
}

/// Whether [`read_rules`] would take this for a deck. A pipe can be read only once, so its name alone decides.
fn names_a_deck(path: &Path) -> bool {
    let is_deck = |contents| if let Contents::Text(text) = contents { deck::is_deck(&text) } else { true };
    is_deck_by_name(path).unwrap_or_else(|| file_and_sheet(path).0.is_file() && contents(path).is_ok_and(is_deck))
}

fn is_deck_by_name(path: &Path) -> Option<bool> {
    match path.extension()?.to_ascii_lowercase().to_str()? {
        "toml" => Some(false),
        "csv" | "tsv" | "xlsx" | "ods" => Some(true),
        _ => None,
    }
}

/// `deck.xlsx#Spring` is a sheet of `deck.xlsx`, unless a file has that very name.
fn file_and_sheet(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((path, None))
}

fn read_deck(path: &Path, contents: &Contents, base: &Rules, monitor: &Monitor) -> Result<RulesBuilder, Error> {
    let (file, sheet) = file_and_sheet(path);
    let deck = match contents {
        Contents::Text(text) => deck::parse(text, base),
        Contents::Workbook(bytes) => deck::parse_workbook(bytes, sheet, base),
    };
    let deck = deck.map_err(|problem| refusal(file, &problem))?;
    monitor.notify(&format!("{}: read {}.", file.display(), deck.account));
    Ok(deck.builder)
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

enum Contents {
    Text(String),
    Workbook(Vec<u8>),
}

fn contents(path: &Path) -> Result<Contents, Error> {
    let (path, sheet) = file_and_sheet(path);
    let mut file = open(path)?.take(MAX_FILE + 1);
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    if encoding::is_workbook(&bytes) {
        file.set_limit(MAX_WORKBOOK + 1 - bytes.len() as u64);
        file.read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
        if file.limit() > 0 {
            return Ok(Contents::Workbook(bytes));
        }
    }
    let text = match (file.limit(), sheet) {
        (0, _) => Err(
            "it is larger than 1 MB, the limit for a rules file or a deck, or 20 MB for a workbook. Check the path.",
        ),
        (_, Some(_)) => Err("it is no workbook, and so has no sheets. Leave out the `#` and what follows it."),
        _ => encoding::decode(&bytes),
    };
    let text = text.map_err(|cause| refusal(path, &FileProblem::whole(cause)))?;
    if text.lines().filter(|line| line.contains(char::is_alphanumeric)).count() > MAX_LINES {
        let cause = format!("it has over {MAX_LINES} lines, the limit for a rules file or a deck. Check the path.");
        return Err(refusal(path, &FileProblem::whole(cause)));
    }
    Ok(Contents::Text(text))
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
