//! What a search gives.

use serde::Serialize;
use shell_sprint_engine::Rules;

use super::{Conflict, DeckSize, Goal};
use crate::Axis;
use crate::design::{Measured, StudyHeader, VariantResult};

/// What `search` found, with the figures of one table size. Each size of a search has the same decks.
#[derive(Clone, Debug, Serialize)]
pub struct SearchResults {
    /// The seed, the table size and who played.
    #[serde(flatten)]
    pub subject: StudyHeader,
    /// Before any key was varied.
    pub rules: Rules,
    /// What is asked of a deck.
    pub goals: Vec<Goal>,
    /// The keys that are varied, with their values.
    pub vary: Vec<Axis>,
    /// How many cards a deck had to have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<DeckSize>,
    /// The decks that had a trial.
    pub tried: usize,
    /// Whether no valid deck was left to try.
    pub exhaustive: bool,
    /// The names of the best few, which an interrupt may have kept from being measured again.
    pub leaders: Vec<String>,
    /// Those that meet the brief, and then the nearest to it, each in the order of the finals.
    pub decks: Vec<Winner>,
    /// If no deck meets the brief, the goals that stand in the way.
    pub conflicts: Vec<Conflict>,
}

/// One of the best decks, measured again on fresh deals.
#[derive(Clone, Debug, Serialize)]
pub struct Winner {
    /// From 1.
    pub rank: usize,
    /// The rules file that holds it, under `--out`.
    pub rules_file: String,
    /// The deck CSV that holds its deck, under `--out`.
    pub deck_file: String,
    /// The command that plays it in a browser.
    pub command: String,
    /// Whether it meets every goal that is a value or a range, at every table size.
    pub meets_brief: bool,
    /// How it does at each goal.
    pub goals: Vec<Attainment>,
    /// Its rules, and every measure.
    #[serde(flatten)]
    pub variant: VariantResult,
}

/// How a deck does at one goal.
#[derive(Clone, Debug, Serialize)]
pub struct Attainment {
    /// What was asked.
    pub goal: Goal,
    /// The table size.
    pub players: usize,
    /// What was measured. `null` if no game bore on it.
    #[serde(serialize_with = "crate::design::analysis::if_observed")]
    pub value: Measured,
    /// `None` for `min` and `max`, and if it was not measured.
    pub met: Option<bool>,
}

/// The command that opens the browser game with these rules. It needs no file.
pub(super) fn play_command(rules: &Rules) -> String {
    let setting = |(key, value): &(String, String)| match value.contains('[') {
        true => format!(" --set '{key}={value}'"),
        false => format!(" --set {key}={value}"),
    };
    format!("shell-sprint play{}", rules.changes_from(&Rules::sprint()).iter().map(setting).collect::<String>())
}
