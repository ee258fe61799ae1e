//! `balance`: one set of rules at one table size, alone or against another.

use serde::Serialize;
use shell_sprint_engine::{Key, Rules};

use super::confirmation::{self, Opinion};
use super::findings::{Test, find};
use super::study::{Branch, Plan, Study};
use super::{Analysis, Finding, Measure, Measured, Performer, Standards, Subject, Venue};
use crate::Error;

pub struct Balance<'a> {
    pub rules: Rules,
    /// Other rules, and their name.
    pub against: Option<(&'a str, Rules)>,
    pub performer: Performer,
    pub games: u64,
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
    /// The bot that checks the top findings, and its games for each stage.
    pub confirm: Option<(Performer, u64)>,
}

#[derive(Clone, Debug, Serialize)]
pub struct BalanceResults {
    #[serde(flatten)]
    pub subject: Subject,
    pub findings: Vec<Finding>,
    pub standards: Standards,
    #[serde(flatten)]
    pub analysis: Analysis,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub against: Option<Against>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Against {
    pub name: String,
    pub changes: Vec<Change>,
    #[serde(flatten)]
    pub analysis: Analysis,
}

#[derive(Clone, Debug, Serialize)]
pub struct Change {
    #[serde(skip)]
    pub of: Measure,
    pub measure: &'static str,
    pub subject: String,
    /// The first rules' figure less the second's.
    pub difference: Measured,
    /// Whether it is real and large enough to be among the findings.
    pub found: bool,
}

impl Balance<'_> {
    pub fn perform(&self, players: usize, venue: &mut dyn Venue) -> Result<BalanceResults, Error> {
        let key = Key::from_seed(venue.seed());
        let mut study = |name: String, rules: &Rules, transcribed| {
            let plan = Plan { transcribed, ..Plan::whole(rules, self.games, self.card_values) };
            Study::new(name, key, &self.performer, rules, players, venue).perform(&plan, venue.runner())
        };
        let analysis = study(format!("{players} players"), &self.rules, true)?;
        let theirs = self.against.map(|(_, rules)| study(format!("{players} players, other rules"), &rules, false));
        let theirs = theirs.transpose()?;
        let against = self.against.map(|(name, _)| name).zip(theirs.as_ref());

        let standards = Standards::new(&analysis, self.edge);
        let mut tests = Test::of_rules(&analysis, &standards);
        tests.extend(theirs.iter().flat_map(|theirs| Test::of_changes(&analysis, theirs, &standards)));
        let standards = Standards { tests: tests.len(), ..standards };
        let mut findings = find(&tests, &standards, &analysis, against);
        if !venue.is_shard() && !venue.runner().is_partial() {
            self.confirm(&mut findings, &standards, players, venue)?;
        }

        let against = against.map(|(name, theirs)| {
            let change = |test: &Test| {
                let is_it = |finding: &Finding| {
                    finding.is_change() && finding.test.is_some_and(|it| it.measure == test.measure)
                };
                Some(Change {
                    of: test.measure,
                    measure: test.measure.key(),
                    subject: test.measure.subject(&analysis),
                    difference: test.figure(&analysis, Some(theirs))?,
                    found: findings.iter().any(is_it),
                })
            };
            let changes = tests.iter().filter(|test| test.of_change).filter_map(change).collect();
            Against { name: name.to_owned(), changes, analysis: theirs.clone() }
        });
        let subject = Subject::new(venue.seed(), players, &self.performer);
        Ok(BalanceResults { subject, findings, standards, analysis, against })
    }

    fn confirm(
        &self,
        findings: &mut [Finding],
        standards: &Standards,
        players: usize,
        venue: &mut dyn Venue,
    ) -> Result<(), Error> {
        let Some((performer, games)) = &self.confirm else { return Ok(()) };
        let top = confirmation::top(findings);
        let measure = |finding: &&mut Finding| finding.test.map_or(Measure::Seat(0), |test| test.measure);
        let measures: Vec<Measure> = top.iter().map(measure).collect();
        let changes: Vec<Measure> = top.iter().filter(|finding| finding.is_change()).map(measure).collect();
        let key = Branch::Confirmation.of(Key::from_seed(venue.seed()));
        let mut study = |whose: &str, rules: &Rules, measures: &[Measure]| {
            let study =
                Study::new(format!("{players} players, {whose}confirming"), key, performer, rules, players, venue);
            study.perform(&Plan::only(measures, *games), venue.runner())
        };
        let opinion = Opinion {
            performer,
            ours: study("", &self.rules, &measures)?,
            theirs: self.against.map(|(_, rules)| study("other rules, ", &rules, &changes)).transpose()?,
            chance: standards.error_rate / top.len() as f64,
        };
        top.into_iter().for_each(|finding| finding.confirmation = opinion.on(finding, standards));
        Ok(())
    }
}
