//! `balance`: one set of rules at one table size, alone or against another.

use serde::Serialize;
use shell_sprint_engine::{Key, Rules};

use crate::design::findings::confirmation::{self, SecondAnalysis};
use crate::design::findings::finding::{Hypothesis, find};
use crate::design::findings::flips::FlipCheck;
use crate::design::measures::wording::About;
use crate::design::study::{SeedBranch, Study, Workload};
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
    /// The ordinary games. Cards, luck and skill take more.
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
    /// The largest first, as a multiple of its threshold. Those of the ending follow the others.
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

/// How one figure differs between two sets of rules.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Which figure.
    #[serde(skip)]
    pub of: MeasureKey,
    /// Its [name](MeasureKey::name).
    pub measure: &'static str,
    /// What it is [about](MeasureKey::subject).
    pub subject: String,
    /// The first rules' figure less the second's. Points are on the first rules' scale.
    pub difference: Measured,
    /// Whether it is real and large enough to be among the findings.
    pub found: bool,
}

impl BalanceStudy<'_> {
    /// Plays the games, and works out the results.
    pub fn perform(&self, players: usize, run: &mut RunContext) -> Result<BalanceResults, Error> {
        let key = Key::from_seed(run.seed);
        let mut study = |name: String, rules: &Rules, transcribed| {
            let workload = Workload { transcribed, ..Workload::whole(rules, self.games, self.card_values) };
            Study::new(name, key, &self.bot, rules, players, run).perform(&workload, run.runner)
        };
        let analysis = study(format!("{players} players"), &self.rules, true)?;
        let theirs = self.against.map(|(_, rules)| study(format!("{players} players, other rules"), &rules, false));
        let theirs = theirs.transpose()?;
        let against = self.against.map(|(name, _)| name).zip(theirs.as_ref());

        let standards = Thresholds::new(&analysis, self.edge);
        let mut tests = Hypothesis::of_rules(&analysis, &standards);
        tests.extend(theirs.iter().flat_map(|theirs| Hypothesis::of_changes(&analysis, theirs, &standards)));
        let standards = Thresholds { tests: tests.len(), ..standards };
        let mut findings = find(&tests, &standards, &analysis, against);
        let name = &format!("{players} players");
        let other_rules = self.against.as_ref().map(|(_, rules)| rules);
        FlipCheck { name, bot: &self.bot, rules: &self.rules, against: other_rules, players, standards: &standards }
            .mark(&mut findings, run)?;
        if run.has_whole_results() {
            self.confirm(&mut findings, &standards, players, run)?;
        }

        let against = against.map(|(name, theirs)| {
            let change = |test: &Hypothesis| {
                let is_it = |finding: &Finding| {
                    finding.is_change() && finding.test.is_some_and(|it| it.measure == test.measure)
                };
                Some(Difference {
                    of: test.measure,
                    measure: test.measure.name(),
                    subject: test.measure.subject(&analysis),
                    difference: test.figure(&analysis, Some(theirs))?,
                    found: findings.iter().any(is_it),
                })
            };
            let differences = tests.iter().filter(|test| test.is_of_change()).filter_map(change).collect();
            Against { name: name.to_owned(), differences, analysis: theirs.clone() }
        });
        let subject = StudyHeader::new(run.seed, players, &self.bot);
        Ok(BalanceResults { subject, findings, standards, analysis, against })
    }

    fn confirm(
        &self,
        findings: &mut [Finding],
        standards: &Thresholds,
        players: usize,
        run: &mut RunContext,
    ) -> Result<(), Error> {
        let Some((bot, games)) = &self.confirm else { return Ok(()) };
        let top = confirmation::top(findings);
        // The verdict on fairness takes the games that any win rate does.
        let win_rate = MeasureKey::new("seat_win_rate", About::Seat(0));
        let measure = |finding: &&mut Finding| finding.test.map_or(win_rate, |test| test.measure);
        let measures: Vec<MeasureKey> = top.iter().map(measure).collect();
        let changes: Vec<MeasureKey> = top.iter().filter(|finding| finding.is_change()).map(measure).collect();
        let key = SeedBranch::Confirmation.of(Key::from_seed(run.seed));
        let mut study = |whose: &str, rules: &Rules, measures: &[MeasureKey]| {
            let study = Study::new(format!("{players} players, {whose}confirming"), key, bot, rules, players, run);
            study.perform(&Workload::only(measures, *games), run.runner)
        };
        let opinion = SecondAnalysis {
            bot,
            ours: study("", &self.rules, &measures)?,
            theirs: self.against.map(|(_, rules)| study("other rules, ", &rules, &changes)).transpose()?,
            error_rate: standards.error_rate / top.len() as f64,
        };
        top.into_iter().for_each(|finding| finding.confirmation = opinion.on(finding, standards));
        Ok(())
    }
}
