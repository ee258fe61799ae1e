//! The files that users write.

mod rules_file;

use std::fs::File;
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use shell_sprint_engine::{Rules, Settings, suggestion};
use shell_sprint_sim::{Error, log};

/// The largest rules file, in bytes.
const MAX_FILE: u64 = 1 << 20;

/// Which rules to play by.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// A rules file, or the preset `sprint` (the default) or `classic`
    #[arg(long, value_name = "FILE|PRESET")]
    pub rules: Option<PathBuf>,

    /// Change one key, as in `--set stones=10 --set deck.red++=3`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl RulesArgs {
    /// The preset or file, with each `--set` applied in turn.
    pub fn load(&self) -> Result<Rules, Error> {
        let mut settings = Settings::from(self.rules.as_deref().map_or(Ok(Rules::sprint()), rules)?);
        for setting in &self.set {
            let bad = |problem: &dyn std::fmt::Display| Error::BadInput(format!("--set {setting}: {problem}"));
            let (key, value) =
                setting.split_once('=').ok_or_else(|| bad(&"write KEY=VALUE, as in `--set stones=10`."))?;
            settings.set(key.trim(), value).map_err(|error| bad(&error))?;
        }
        Ok(settings.finish()?)
    }
}

/// A preset by its name, or else a rules file.
pub fn rules(path: &Path) -> Result<Rules, Error> {
    let name = path.to_string_lossy();
    if let Some(preset) = Rules::preset(&name) {
        return Ok(preset);
    }
    if !path.exists() {
        let remedy = suggestion(&name, Rules::PRESETS);
        return Err(Error::BadInput(format!("`{name}` is neither a file nor a preset. {remedy} Or check the path.")));
    }
    rules_file::parse(&text(path)?).map_err(|problem| Error::BadInput(format!("{name}: {problem}")))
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
