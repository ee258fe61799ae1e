//! What a search gives.

use serde::Serialize;
use shell_sprint_engine::Rules;

use super::{Conflict, Cost, DeckSize, Goal};
use crate::Axis;
use crate::design::{Agreement, Measured, StudyHeader, VariantResult};

/// What `search` found, with the figures of one table size. Each size of a search has the same decks.
#[derive(Clone, Debug, Serialize)]
pub struct SearchResults {
    /// The seed, the table size and who played.
    #[serde(flatten)]
    pub subject: StudyHeader,
    /// The rules before any key was varied.
    pub rules: Rules,
    /// What is asked of a deck.
    pub goals: Vec<Goal>,
    /// The keys that are varied, with their values.
    pub vary: Vec<Axis>,
    /// How many cards a deck had to have.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cards: Option<DeckSize>,
    /// How many decks had a trial.
    pub tried: usize,
    /// Whether no valid deck was left to try.
    pub exhaustive: bool,
    /// The names of the best few, which an interrupt may have kept from being measured again.
    pub leaders: Vec<String>,
    /// The winners that meet the brief, and then those nearest to it, each in the order of the finals.
    pub decks: Vec<Winner>,
    /// The names of the other finalists that the first deck was not shown to be better than.
    pub ties: Vec<String>,
    /// If no deck meets the brief, the goals that stand in the way.
    pub conflicts: Vec<Conflict>,
}

/// One of the best decks, measured again on fresh deals.
#[derive(Clone, Debug, Serialize)]
pub struct Winner {
    /// Its rank, where 1 is the best.
    pub rank: usize,
    /// The rules file that holds it, under `--out`.
    pub rules_file: String,
    /// The deck CSV that holds its deck, under `--out`.
    pub deck_file: String,
    /// The command that plays it in a browser.
    pub command: String,
    /// The command that writes its cards as a page to print.
    pub print_command: String,
    /// Whether its intervals lie within every goal that is a value or a range, at every table size.
    pub meets_brief: bool,
    /// Whether it surely meets the brief, surely misses it, or may meet it.
    pub verdict: Agreement,
    /// Its length and the worth of skill, beside those of the starting rules, if those can be played.
    pub costs: Vec<Cost>,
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
    /// What was measured, with points on the scale of the starting rules. `null` if it was not observed.
    #[serde(serialize_with = "crate::design::figures::analysis::if_observed")]
    pub value: Measured,
    /// The figure with the starting rules, if it could be measured there.
    pub before: Option<Measured>,
    /// What the interval says of the goal. `None` for `min` and `max`, and if it was not measured.
    pub verdict: Option<Agreement>,
    /// Whether the goal is surely met or surely missed. `None` if it is neither.
    pub met: Option<bool>,
}

/// The flags that give these rules with no file, each after a space.
pub(super) fn flags(rules: &Rules) -> String {
    let setting = |(key, value): &(String, String)| match value.contains('[') {
        true => format!(" --set '{key}={value}'"),
        false => format!(" --set {key}={value}"),
    };
    rules.changes_from(&Rules::sprint()).iter().map(setting).collect()
}
