//! `shell-sprint rules`

use crate::cli::caller::Caller;
use crate::cli::console;
use crate::cli::rules_flags::RulesArgs;
use crate::input;
use clap::ValueEnum;
use shell_sprint_sim::Error;

/// Print the rules or the deck as a file to edit, or the cards as a sheet to cut out
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The form of standard output
    #[arg(long, value_enum, default_value_t)]
    format: Form,

    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum Form {
    /// A rules file, for --rules
    #[default]
    #[value(alias = "table")]
    Toml,
    /// The deck alone, for --deck and for spreadsheets
    Csv,
    /// The rules as results and logs hold them
    Json,
    /// A web page of the cards, to print and cut out
    #[cfg(feature = "play")]
    Cards,
}

const EXAMPLES: &str = "Examples:
  shell-sprint rules > house.toml
  shell-sprint rules --format csv > deck.csv
  shell-sprint rules --deck deck.xlsx --format cards > cards.html
  shell-sprint rules --rules classic --deck deck.csv --set stones=10";

impl Args {
    pub fn execute(self, caller: &Caller) -> Result<(), Error> {
        let rules = self.rules.load(caller)?;
        console::print(&match self.format {
            Form::Toml => input::rules_text(&rules),
            Form::Csv => input::deck_text(&rules),
            #[cfg(feature = "play")]
            Form::Cards => shell_sprint_play::card_sheet(&rules),
            Form::Json => format!("{:#}\n", serde_json::json!({ "format": 1, "rules": rules })),
        })
    }
}
