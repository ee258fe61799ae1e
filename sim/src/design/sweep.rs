//! `sweep`: the same study of each of several sets of rules.

use serde::Serialize;
use serde_json::{Map, Value};
use shell_sprint_engine::{Key, Rules};

use crate::design::findings::finding::{Hypothesis, find};
use crate::design::findings::flips::{Flips, can_flip};
use crate::design::findings::recheck::Checked;
use crate::design::study::trainings::Trainings;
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

    /// Checks the findings of some variants with other players. Each comes with its bot and the name of its stages.
    pub(crate) fn mark_flips<'a>(
        variants: impl Iterator<Item = (&'a mut Self, &'a StudyBot, String)>,
        run: &mut RunContext,
    ) -> Result<(), Error> {
        let mut variants: Vec<_> = variants.filter(|(it, ..)| it.findings.iter().any(can_flip)).collect();
        let at_once = Trainings::studies_at_once(variants.iter().map(|(it, ..)| &it.analysis.rules), 1, run.runner);
        for variants in variants.chunks_mut(at_once) {
            let flips = |(Self { analysis, .. }, bot, name): &(&mut Self, &StudyBot, String)| {
                Flips::new(
                    &Checked { name, rules: &analysis.rules, against: None, players: analysis.players() },
                    bot,
                    run,
                )
            };
            let all: Vec<Flips> = variants.iter().map(flips).collect();
            let waiting: Vec<_> = all.iter().flat_map(Flips::trainings).collect();
            for (flips, (variant, ..)) in all.iter().zip(variants) {
                flips.mark(&mut variant.findings, &variant.standards, &waiting, run)?;
            }
        }
        Ok(())
    }
}

impl SweepStudy<'_> {
    /// Every variant has the same seeds, so a row is what `balance` gives with the same games and trainings.
    /// If the run has several table sizes, the names of the stages tell them apart.
    pub fn perform(&self, has_other_sizes: bool, run: &mut RunContext) -> Result<SweepResults, Error> {
        let prefix = if has_other_sizes { format!("{} players, ", self.players) } else { String::new() };
        let key = Key::from_seed(run.seed);
        let count = self.variants.len();
        let name = |place: usize| format!("{prefix}variant {} of {count}", place + 1);
        let rules = self.variants.iter().map(|variant| &variant.rules);
        let at_once = Trainings::studies_at_once(rules, self.bot.trained_apart(), run.runner);
        let mut variants = Vec::new();
        'variants: for batch in self.variants.chunks(at_once) {
            let study =
                |(place, it): (usize, &Variant)| Study::new(name(place), key, &self.bot, &it.rules, self.players, run);
            let studies: Vec<Study> = (variants.len()..).zip(batch).map(study).collect();
            let waiting: Vec<_> = studies.iter().map(|study| &study.trainings).collect();
            for (study, variant) in studies.iter().zip(batch) {
                let workload = Workload::whole(&variant.rules, self.games, self.card_values);
                let analysis = study.perform(&waiting, &workload, run.runner)?;
                variants.push(VariantResult::new(variant, self.axes, analysis, self.edge, count));
                if run.runner.is_partial() {
                    break 'variants;
                }
            }
        }
        VariantResult::mark_flips(
            variants.iter_mut().enumerate().map(|(place, it)| (it, &self.bot, name(place))),
            run,
        )?;
        let subject = StudyHeader::new(run.seed, self.players, &self.bot);
        Ok(SweepResults { subject, rules: self.rules, vary: self.axes.to_vec(), variants })
    }
}
