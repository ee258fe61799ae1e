//! Finding, opening and reading rules files, decks and game logs.

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use shell_sprint_bots::Monitor;
use shell_sprint_engine::{Rules, RulesBuilder, suggestion};
use shell_sprint_sim::{Error, location, log};

use super::encoding::MAX_LINES;
use super::entries::FileProblem;
use super::{deck, encoding, grid, rules_file};

/// The largest rules file or deck CSV, in bytes.
const MAX_FILE: u64 = 1 << 20;
/// The largest workbook, which may hold pictures.
pub(super) const MAX_WORKBOOK: u64 = 20 << 20;
/// The bytes of a log that are read at a time.
const LOG_BUFFER: usize = 1 << 16;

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
        let base = self.rules.as_deref().map_or(Ok(Rules::sprint()), |path| read_rules(path, monitor))?;
        let (of_cards, others): (Vec<_>, Vec<_>) = self.set.iter().partition(|it| RulesBuilder::is_of_a_card(it));
        let mut builder = RulesBuilder::from(base);
        of_cards.into_iter().try_for_each(|setting| apply(setting, &mut builder))?;
        if let Some(path) = &self.deck {
            builder = read_deck(path, &contents(path)?, &builder.finish()?, monitor)?;
        }
        others.into_iter().try_for_each(|setting| apply(setting, &mut builder))?;
        Ok(builder.finish()?)
    }

    /// The files that it names, for [`RunOptions::inputs`](crate::RunOptions::inputs).
    pub fn files(&self) -> Vec<PathBuf> {
        let rules = self.rules.iter().filter(|path| Rules::preset(&path.to_string_lossy()).is_none());
        rules.chain(&self.deck).map(|path| file_and_sheet(path).0.to_owned()).collect()
    }

    /// The same, with a deck CSV in place of its `deck`, or with a preset or rules file in place of its `rules`.
    pub(crate) fn with_file(&self, file: &Path) -> Self {
        let mut source = self.clone();
        *(if names_a_deck(file) { &mut source.deck } else { &mut source.rules }) = Some(file.to_owned());
        source
    }
}

fn apply(setting: &str, builder: &mut RulesBuilder) -> Result<(), Error> {
    let bad = |problem: &dyn std::fmt::Display| Error::BadInput(format!("--set {setting}: {problem}"));
    let (key, value) = setting.split_once('=').ok_or_else(|| bad(&"write KEY=VALUE, as in `--set stones=10`."))?;
    builder.set(key, value).map_err(|error| bad(&error))
}

/// A preset or a rules file as it is, or the default rules with the deck of a deck CSV.
fn read_rules(path: &Path, monitor: &Monitor) -> Result<Rules, Error> {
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
    let bytes = contents(path)?;
    let builder = if is_deck(path, &bytes) {
        read_deck(path, &bytes, &Rules::sprint(), monitor)?
    } else {
        let text = encoding::decode(&bytes, MAX_LINES).map_err(|problem| refusal(path, &problem))?;
        if text.trim().is_empty() {
            // That is valid, since every key is optional, but it is also what a failed export leaves.
            monitor.notify(&format!("warning: {name} is empty, so it gives the default rules."));
        }
        rules_file::parse(&text).map_err(|problem| refusal(path, &problem))?
    };
    builder.finish().map_err(|error| refusal(path, &FileProblem::whole(error)))
}

/// Whether `read_rules` would take this for a deck. A pipe can be read only once, so its name alone decides.
fn names_a_deck(path: &Path) -> bool {
    let bytes = file_and_sheet(path).0.is_file().then(|| contents(path).ok()).flatten();
    is_deck(path, &bytes.unwrap_or_default())
}

fn is_deck(path: &Path, bytes: &[u8]) -> bool {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        _ if grid::is_workbook(bytes) || file_and_sheet(path).1.is_some() => true,
        Some("csv" | "tsv" | "xlsx" | "ods") => true,
        Some("toml") => false,
        _ => grid::read(bytes, None, MAX_LINES).is_ok_and(|grids| grids.iter().any(deck::is_deck)),
    }
}

/// `deck.xlsx#Spring` is a sheet of `deck.xlsx`, unless a file has that very name.
pub(super) fn file_and_sheet(path: &Path) -> (&Path, Option<&str>) {
    let text = path.to_str().filter(|_| !path.exists()).unwrap_or_default();
    let mut splits = text.match_indices('#').map(|(at, _)| (Path::new(&text[..at]), Some(&text[at + 1..])));
    splits.find(|(file, _)| file.is_file()).unwrap_or((path, None))
}

fn read_deck(path: &Path, bytes: &[u8], base: &Rules, monitor: &Monitor) -> Result<RulesBuilder, Error> {
    let (file, sheet) = file_and_sheet(path);
    let deck = grid::read(bytes, sheet, MAX_LINES).and_then(|grids| deck::read(&grids, base));
    let (builder, account) = deck.map_err(|problem| refusal(file, &problem))?;
    monitor.notify(&format!("{}: read {account}.", file.display()));
    Ok(builder)
}

pub(super) fn refusal(path: &Path, problem: &FileProblem) -> Error {
    let location = location(path.display(), problem.line.map(|line| line as u64));
    Error::BadInput(format!("{location}: {}", problem.cause))
}

pub(super) fn unreadable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::BadInput(format!("cannot read {}: {cause}. Check the path.", path.display()))
}

fn open(path: &Path) -> Result<File, Error> {
    if path.is_dir() {
        return Err(unreadable(path, "it is a folder"));
    }
    File::open(path).map_err(|error| unreadable(path, error))
}

fn contents(path: &Path) -> Result<Vec<u8>, Error> {
    let path = file_and_sheet(path).0;
    let mut bytes = Vec::new();
    open(path)?.take(MAX_WORKBOOK + 1).read_to_end(&mut bytes).map_err(|error| unreadable(path, error))?;
    if bytes.len() as u64 > if grid::is_workbook(&bytes) { MAX_WORKBOOK } else { MAX_FILE } {
        let cause =
            "it is larger than 1 MB, the limit for a rules file or a deck, or 20 MB for a workbook. Check the path.";
        return Err(refusal(path, &FileProblem::whole(cause)));
    }
    Ok(bytes)
}

/// A log that is being read.
pub type OpenLog = log::Reader<'static>;

/// A game log, or standard input for `-`.
pub fn open_log(path: &Path) -> Result<OpenLog, Error> {
    let (source, name) = open_stream(path)?;
    read_log(source, &name)
}

/// A file or standard input, and its name for messages.
pub(super) fn open_stream(path: &Path) -> Result<(Box<dyn Read + Send>, String), Error> {
    Ok(match path.to_str() {
        Some("-") => (Box::new(std::io::stdin()), "standard input".into()),
        _ => (Box::new(open(path)?), path.to_string_lossy().into_owned()),
    })
}

pub(super) fn read_log(source: impl Read + Send + 'static, name: &str) -> Result<OpenLog, Error> {
    log::Reader::new(BufReader::with_capacity(LOG_BUFFER, encoding::as_utf8(source)), name)
}

/// The game with this number or else the first, and the seed of its log.
pub fn find_game(path: &Path, number: Option<u64>) -> Result<(log::LoggedGame, Option<u64>), Error> {
    let mut log = open_log(path)?;
    let found = match number {
        Some(number) => log.find_game(number)?,
        None => log.next_game()?,
    };
    found.map(|game| (game, log.seed)).ok_or_else(|| {
        let number = number.map_or(String::new(), |number| format!(" {number}"));
        let remedy = log.numbers_seen.map_or("Write one with `run --log`.".to_owned(), |numbers| {
            format!("Its games are numbered from {} to {}.", numbers.start(), numbers.end())
        });
        Error::BadInput(format!("{} has no game{number}. {remedy}", path.display()))
    })
}
