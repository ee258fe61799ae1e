//! The files that users write.

mod deck_file;
mod rules_file;
mod writing;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use shell_sprint_engine::{Rules, Settings, suggestion};
use shell_sprint_sim::{Error, log};

pub use self::writing::{deck_text, rules_text};

/// The largest rules file, in bytes.
const MAX_FILE: u64 = 1 << 20;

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
            settings.set(key.trim(), value).map_err(|error| bad(&error))?;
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
    if !path.exists() {
        let remedy = suggestion(&name, Rules::PRESETS);
        return Err(Error::BadInput(format!("`{name}` is neither a file nor a preset. {remedy} Or check the path.")));
    }
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("csv")) {
        return deck(path, base)?.finish().map_err(|problem| Error::BadInput(format!("{name}: {problem}")));
    }
    rules_file::parse(&text(path)?).map_err(|problem| Error::BadInput(format!("{name}: {problem}")))
}

fn deck(path: &Path, base: &Rules) -> Result<Settings, Error> {
    deck_file::parse(&text(path)?, base).map_err(|problem| Error::BadInput(format!("{}: {problem}", path.display())))
}

fn open(path: &Path) -> Result<File, Error> {
    let unreadable = |cause: &dyn std::fmt::Display| {
        Error::BadInput(format!("cannot read {}: {cause}. Check the path.", path.display()))
    };
    if path.is_dir() {
        return Err(unreadable(&"it is a folder"));
    }
    File::open(path).map_err(|error| unreadable(&error))
}

fn text(path: &Path) -> Result<String, Error> {
    let mut text = String::new();
    let bad = |problem: String| Error::BadInput(format!("{}: {problem}", path.display()));
    match open(path)?.take(MAX_FILE + 1).read_to_string(&mut text) {
        Ok(length) if length as u64 > MAX_FILE => Err(bad("it is larger than 1 MB, so it is not a rules file.".into())),
        Ok(_) => Ok(text),
        Err(error) => Err(bad(format!("{error}. Save it as UTF-8 text."))),
    }
}

/// A game log, or standard input for `-`.
pub fn game_log(path: &Path) -> Result<log::Reader<BufReader<Box<dyn Read + Send>>>, Error> {
    let (source, name): (Box<dyn Read + Send>, _) = match path.to_str() {
        Some("-") => (Box::new(std::io::stdin()), "standard input".into()),
        _ => (Box::new(open(path)?), path.to_string_lossy()),
    };
    log::Reader::new(BufReader::new(source), &name)
}
