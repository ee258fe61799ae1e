//! `sweep`: the same study of each of several sets of rules.

use serde::Serialize;
use serde_json::{Map, Value};
use shell_sprint_engine::{Key, Rules};

use crate::design::findings::finding::{Hypothesis, find};
use crate::design::findings::recheck::Recheck;
use crate::design::study::{Study, Workload};
use crate::design::{Analysis, Finding, StudyBot, StudyHeader, Thresholds, Variant};
use crate::{Axis, Error, RunContext};

/// The same study of each of several sets of rules.
pub struct SweepStudy<'a> {
    /// The rules before any key is varied.
    pub rules: Rules,
    /// The seats at the table.
    pub players: usize,
    /// The keys that are varied, with their values.
    pub axes: &'a [Axis],
    /// The sets of rules, from [`Variant::expand`].
    pub variants: &'a [Variant],
    /// Who plays every seat.
    pub bot: StudyBot,
    /// The number of ordinary games for each variant.
    pub games: u64,
    /// Whether to measure what each card is worth.
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
}

/// What `sweep` found.
#[derive(Clone, Debug, Serialize)]
pub struct SweepResults {
    /// The seed, the table size and who played.
    #[serde(flatten)]
    pub subject: StudyHeader,
    /// The rules before any key was varied.
    pub rules: Rules,
    /// The keys that are varied, with their values.
    pub vary: Vec<Axis>,
    /// What was found of each variant. An interrupt leaves out those that were not reached.
    pub variants: Vec<VariantResult>,
}

/// What was found of one set of rules.
#[derive(Clone, Debug, Serialize)]
pub struct VariantResult {
    /// Its name, such as `house.toml stones=6`.
    pub name: String,
    /// The file or preset that it starts from, if it has one of its own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The value of each key that was varied.
    pub set: Map<String, Value>,
    /// Those values as they were typed.
    #[serde(skip)]
    pub values: Vec<String>,
    /// The findings, [the most important](Finding::cmp_importance) first.
    pub findings: Vec<Finding>,
    /// What it took to be a finding.
    pub standards: Thresholds,
    /// Every measure.
    #[serde(flatten)]
    pub analysis: Analysis,
}

impl VariantResult {
    /// The error rate is shared with the other variants of the report, which are `of` in all.
    pub(crate) fn new(variant: &Variant, axes: &[Axis], analysis: Analysis, edge: f64, of: usize) -> Self {
        let standards = Thresholds::new(&analysis, edge);
        let tests = Hypothesis::of_rules(&analysis, &standards);
        let standards = Thresholds { tests: tests.len() * of, ..standards };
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

    pub(crate) fn mark_flips(&mut self, name: &str, bot: &StudyBot, run: &mut RunContext) -> Result<(), Error> {
        let Self { findings, standards, analysis, .. } = self;
        Recheck { name, rules: &analysis.rules, against: None, players: analysis.players(), standards }
            .mark_flips(bot, findings, run)
    }
}

impl SweepStudy<'_> {
    /// Every variant has the same seeds, so a row is what `balance` gives with the same games and trainings.
    /// If the run has several table sizes, the names of the stages tell them apart.
    pub fn perform(&self, has_other_sizes: bool, run: &mut RunContext) -> Result<SweepResults, Error> {
        let prefix = if has_other_sizes { format!("{} players, ", self.players) } else { String::new() };
        let key = Key::from_seed(run.seed);
        let count = self.variants.len();
        let mut variants = Vec::new();
        for (number, variant) in (1..).zip(self.variants) {
            let name = format!("{prefix}variant {number} of {count}");
            let study = Study::new(name, key, &self.bot, &variant.rules, self.players, run);
            let analysis = study.perform(&Workload::whole(&variant.rules, self.games, self.card_values), run.runner)?;
            variants.push(VariantResult::new(variant, self.axes, analysis, self.edge, count));
            if run.runner.is_partial() {
                break;
            }
        }
        for (number, variant) in (1..).zip(&mut variants) {
            variant.mark_flips(&format!("{prefix}variant {number} of {count}"), &self.bot, run)?;
        }
        let subject = StudyHeader::new(run.seed, self.players, &self.bot);
        Ok(SweepResults { subject, rules: self.rules, vary: self.axes.to_vec(), variants })
    }
}
