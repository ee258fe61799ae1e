//! `balance`: one set of rules at one table size, alone or against another.

use serde::Serialize;
use shell_sprint_engine::{Key, Rules};

use crate::design::findings::confirmation::confirm;
use crate::design::findings::finding::{Hypothesis, find};
use crate::design::findings::flips::Flips;
use crate::design::findings::recheck::Checked;
use crate::design::study::trainings::Trainings;
use crate::design::study::{Study, Workload};
use crate::design::{Analysis, Finding, MeasureKey, Measured, StudyBot, StudyHeader, Thresholds};
use crate::{Error, RunContext};

/// The study of one set of rules, alone or against another.
pub struct BalanceStudy<'a> {
    /// The rules to study.
    pub rules: Rules,
    /// Other rules, and their name.
    pub against: Option<(&'a str, Rules)>,
    /// Who plays every seat.
    pub bot: StudyBot,
    /// The number of ordinary games. Luck and skill take more.
    pub games: u64,
    /// Whether to measure what each card is worth.
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
    /// The bot that checks the top findings, and its games for each stage.
    pub confirm: Option<(StudyBot, u64)>,
}

/// What `balance` found at one table size.
#[derive(Clone, Debug, Serialize)]
pub struct BalanceResults {
    /// The seed, the table size and who played.
    #[serde(flatten)]
    pub subject: StudyHeader,
    /// The findings, [the most important](Finding::cmp_importance) first.
    pub findings: Vec<Finding>,
    /// What it took to be a finding.
    pub standards: Thresholds,
    /// Every measure.
    #[serde(flatten)]
    pub analysis: Analysis,
    /// The other rules, if there were any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
}

/// The rules that others were compared with.
#[derive(Clone, Debug, Serialize)]
pub struct Against {
    /// What the user called them.
    pub name: String,
    /// How each figure that both sets of rules have differs.
    #[serde(rename = "changes")]
    pub differences: Vec<Difference>,
    /// Every measure.
    #[serde(flatten)]
    pub analysis: Analysis,
}

/// How one figure differs between two sets of rules, or between games that were played and those of bots.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Which figure it is.
    pub measure: MeasureKey,
    /// What it is [about](MeasureKey::subject).
    pub subject: String,
    /// The first figure less the second. Points are on the first rules' scale.
    pub difference: Measured,
    /// Whether it is real and large enough to be among the findings.
    pub found: bool,
}

impl BalanceStudy<'_> {
    /// Plays the games, and works out the results.
    pub fn perform(&self, players: usize, run: &mut RunContext) -> Result<BalanceResults, Error> {
        let (name, other_rules) = (&format!("{players} players"), self.against.as_ref().map(|(_, rules)| rules));
        let checked = Checked { name, rules: &self.rules, against: other_rules, players };
        let study = |name, rules| Study::new(name, Key::from_seed(run.seed), &self.bot, rules, players, run);
        let (ours, theirs) =
            (study(name.clone(), &self.rules), other_rules.map(|it| study(format!("{name}, other rules"), it)));
        let flips = Flips::new(&checked, &self.bot, run);
        // Threads that would idle train the other players now, though those play only if there is a finding.
        let are_wanted = run.has_whole_results() && Trainings::studies_at_once([&self.rules], 1, run.runner) > 1;
        let waiting: Vec<_> = flips.trainings().filter(|_| are_wanted).collect();
        let mut perform = |study: Study, transcribed| {
            let workload = Workload::whole(study.trainings.context.rules(), self.games, self.card_values);
            study.perform(&waiting, &Workload { transcribed, ..workload }, run.runner)
        };
        let analysis = perform(ours, true)?;
        let theirs = theirs.map(|study| perform(study, false)).transpose()?;
        let against = self.against.map(|(name, _)| name).zip(theirs.as_ref());

        let standards = Thresholds::new(&analysis, self.edge);
        let mut tests = Hypothesis::of_rules(&analysis, &standards);
        tests.extend(theirs.iter().flat_map(|theirs| Hypothesis::of_changes(&analysis, theirs, &standards)));
        let standards = Thresholds { tests: tests.len(), ..standards };
        let mut findings = find(&tests, &standards, &analysis, against);
        flips.mark(&mut findings, &standards, &[], run)?;
        if let Some(second_bot) = self.confirm.as_ref().filter(|_| run.has_whole_results()) {
            confirm(&checked, second_bot, &mut findings, &standards, run)?;
        }

        let against = against.map(|(name, theirs)| {
            let change = |test: &Hypothesis| {
                let (measure, difference) = (test.measure, test.figure(&analysis, Some(theirs))?);
                let found = findings.iter().any(|it| it.is_change() && it.test.is_some_and(|it| it.measure == measure));
                Some(Difference { measure, subject: measure.subject(&analysis), difference, found })
            };
            let differences = tests.iter().filter(|test| test.is_of_change()).filter_map(change).collect();
            Against { name: name.to_owned(), differences, analysis: theirs.clone() }
        });
        let subject = StudyHeader::new(run.seed, players, &self.bot);
        Ok(BalanceResults { subject, findings, standards, analysis, against })
    }
}
