//! `--rules`, `--deck` and `--set`.

use std::path::PathBuf;

use shell_sprint_engine::Rules;
use shell_sprint_sim::Error;

use super::caller::Caller;
use crate::input::RulesSource;

/// Which rules to play by.
#[derive(clap::Args, Clone, Debug, Default)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// A rules file, or the preset `sprint` (the default) or `classic`
    #[arg(long, value_name = "FILE|PRESET")]
    pub rules: Option<PathBuf>,

    /// The whole deck: a CSV file with the columns `card,count`, a grid, a list, or an .xlsx or .ods workbook
    #[arg(long, value_name = "FILE")]
    pub deck: Option<PathBuf>,

    /// Change one key, as in `--set stones=10 --set deck.red++=3`
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

impl RulesArgs {
    pub fn source(&self) -> RulesSource {
        RulesSource { rules: self.rules.clone(), deck: self.deck.clone(), set: self.set.clone() }
    }

    /// The files that these flags name, and those of `others` that are not presets.
    pub fn files<'a>(&self, others: impl IntoIterator<Item = &'a PathBuf>) -> Vec<PathBuf> {
        let others = others.into_iter().map(|path| RulesSource { rules: Some(path.clone()), ..RulesSource::default() });
        others.chain([self.source()]).flat_map(|source| source.files()).collect()
    }

    pub fn load(&self, caller: &Caller) -> Result<Rules, Error> {
        self.source().load(&caller.notices())
    }
}
