//! `shell-sprint rules`

use clap::Command;
use clap::builder::PossibleValue;
use shell_sprint_jobs::{Arguments, input};
use shell_sprint_sim::Error;

use crate::cli::flags::{self, command};
use crate::cli::{console, showing};

pub fn definition() -> Command {
    let examples = "Examples:
  shell-sprint rules > house.toml
  shell-sprint rules --format csv > deck.csv
  shell-sprint rules --deck deck.xlsx --format cards > cards.html
  shell-sprint rules --rules classic --deck deck.csv --set stones=10";
    let formats = [
        PossibleValue::new("toml").alias("table").help("A rules file, for --rules"),
        PossibleValue::new("csv").help("The deck alone, for --deck and for spreadsheets"),
        PossibleValue::new("json").help("The rules as results and logs hold them"),
        #[cfg(feature = "play")]
        PossibleValue::new("cards").help("A web page of the cards, to print and cut out"),
    ];
    command("rules", "Print the rules or the deck as a file to edit, or the cards as a sheet to cut out", examples)
        .arg(flags::format("The form of standard output").value_parser(formats).default_value("toml"))
        .args(flags::rules())
}

pub fn execute(mut given: Arguments) -> Result<(), Error> {
    let rules = given.rules()?;
    console::print(&match &*showing::format(&mut given)? {
        "csv" => input::deck_text(&rules),
        #[cfg(feature = "play")]
        "cards" => shell_sprint_play::card_sheet(&rules),
        "json" => format!("{:#}\n", serde_json::json!({ "format": 1, "rules": rules })),
        _ => input::rules_text(&rules),
    })
}
