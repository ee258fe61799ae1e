//! `sweep`: the same study of each of several sets of rules.

use serde::Serialize;
use serde_json::{Map, Value};
use shell_sprint_engine::{Key, Rules};

use super::findings::{Test, find};
use super::study::{Plan, Study};
use super::{Analysis, Axis, Finding, Performer, Standards, Subject, Variant, Venue};
use crate::Error;

pub struct Sweep<'a> {
    /// Before any is varied.
    pub rules: Rules,
    pub players: usize,
    pub axes: &'a [Axis],
    pub variants: &'a [Variant],
    pub performer: Performer,
    /// For each variant.
    pub games: u64,
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct SweepResults {
    #[serde(flatten)]
    pub subject: Subject,
    pub rules: Rules,
    pub vary: Vec<Axis>,
    /// An interrupt leaves out those that were not reached.
    pub variants: Vec<VariantResult>,
}

#[derive(Clone, Debug, Serialize)]
pub struct VariantResult {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The value of each key that was varied.
    pub set: Map<String, Value>,
    /// The same, as they were typed.
    #[serde(skip)]
    pub values: Vec<String>,
    pub findings: Vec<Finding>,
    pub standards: Standards,
    #[serde(flatten)]
    pub analysis: Analysis,
}

impl VariantResult {
    /// The error rate is shared with the other variants of the report, which are `of` in all.
    pub(super) fn new(variant: &Variant, axes: &[Axis], analysis: Analysis, edge: f64, of: usize) -> Self {
        let standards = Standards::new(&analysis, edge);
        let tests = Test::of_rules(&analysis, &standards);
        let standards = Standards { tests: tests.len() * of, ..standards };
        let typed = |value: &String| serde_json::from_str(value).unwrap_or_else(|_| value.as_str().into());
        Self {
            name: variant.name(axes),
            file: variant.file.clone(),
            set: axes.iter().map(|axis| axis.key.clone()).zip(variant.values.iter().map(typed)).collect(),
            values: variant.values.clone(),
            findings: find(&tests, &standards, &analysis, None),
            standards,
            analysis,
        }
    }
}

impl Sweep<'_> {
    /// Every variant has the same seeds, so a row is what `balance` gives with the same games and trainings.
    pub fn perform(&self, venue: &mut dyn Venue) -> Result<SweepResults, Error> {
        let (key, count) = (Key::from_seed(venue.seed()), self.variants.len());
        let mut variants = Vec::new();
        for (number, variant) in (1..).zip(self.variants) {
            let name = format!("variant {number} of {count}");
            let study = Study::new(name, key, &self.performer, &variant.rules, self.players, venue);
            let analysis = study.perform(&Plan::whole(&variant.rules, self.games, self.card_values), venue.runner())?;
            variants.push(VariantResult::new(variant, self.axes, analysis, self.edge, count));
            if venue.runner().is_partial() {
                break;
            }
        }
        let subject = Subject::new(venue.seed(), self.players, &self.performer);
        Ok(SweepResults { subject, rules: self.rules, vary: self.axes.to_vec(), variants })
    }
}
