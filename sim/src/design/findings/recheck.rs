//! Measuring findings again with another bot, on new deals.

use shell_sprint_engine::Rules;

use crate::design::study::{SeedBranch, Study, Workload};
use crate::design::{Analysis, Finding, MeasureKey, StudyBot, Thresholds};
use crate::{Error, RunContext};

/// The study whose findings are checked.
pub(crate) struct Recheck<'a> {
    /// What the names of its stages begin with.
    pub name: &'a str,
    pub rules: &'a Rules,
    pub against: Option<&'a Rules>,
    pub players: usize,
    pub standards: &'a Thresholds,
}

impl Recheck<'_> {
    /// Has `bot` play the games that the `findings` rest on: by the study's rules, and by the other rules if it has
    /// any.
    pub(super) fn measure(
        &self,
        step: &str,
        branch: SeedBranch,
        (bot, games): (&StudyBot, u64),
        findings: &[&mut Finding],
        run: &mut RunContext,
    ) -> Result<(Analysis, Option<Analysis>), Error> {
        let (key, lacked_games) = (branch.of(run), run.runner.lacks_games);
        let mut study = |whose: &str, rules: &Rules, is_wanted: fn(&Finding) -> bool| {
            let measures: Vec<MeasureKey> =
                findings.iter().filter(|it| is_wanted(it)).map(|it| it.rests_on()).collect();
            let study = Study::new(format!("{}, {whose}{step}", self.name), key, bot, rules, self.players, run);
            study.perform(&Workload::only(&measures, games), run.runner)
        };
        let ours = study("", self.rules, |_| true)?;
        let theirs = self.against.map(|rules| study("other rules, ", rules, Finding::is_change)).transpose()?;
        // An older version may have had other findings to check. Its results are whole without these games.
        run.runner.lacks_games = lacked_games;
        Ok((ours, theirs))
    }
}
