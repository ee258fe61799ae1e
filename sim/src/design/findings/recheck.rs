//! Measuring findings again with another bot, on new deals.

use shell_sprint_engine::Rules;

use crate::design::study::trainings::Trainings;
use crate::design::study::{SeedBranch, Study, Workload};
use crate::design::{Analysis, Finding, MeasureKey, StudyBot};
use crate::{Error, RunContext, Runner};

/// The study whose findings are checked.
pub(crate) struct Checked<'a> {
    /// What the names of its stages begin with.
    pub name: &'a str,
    pub rules: &'a Rules,
    pub against: Option<&'a Rules>,
    pub players: usize,
}

/// Another bot's study of the same rules, and of the other rules if there are any.
pub(super) struct Recheck {
    ours: Study,
    theirs: Option<Study>,
}

impl Recheck {
    pub fn new(checked: &Checked, step: &str, branch: SeedBranch, bot: &StudyBot, run: &RunContext) -> Self {
        let &Checked { name, rules, against, players } = checked;
        let study =
            |whose, rules| Study::new(format!("{name}, {whose}{step}"), branch.of(run), bot, rules, players, run);
        Self { ours: study("", rules), theirs: against.map(|rules| study("other rules, ", rules)) }
    }

    pub fn bot(&self) -> &StudyBot {
        &self.ours.trainings.bot
    }

    pub fn trainings(&self) -> impl Iterator<Item = &Trainings> {
        [&self.ours].into_iter().chain(&self.theirs).map(|study| &study.trainings)
    }

    /// Plays this many of the games that the `findings` rest on. The `waiting` trainings are prepared with its own.
    pub fn measure(
        &self,
        findings: &[&mut Finding],
        games: u64,
        waiting: &[&Trainings],
        runner: &mut Runner,
    ) -> Result<(Analysis, Option<Analysis>), Error> {
        let lacked_games = runner.lacks_games;
        let mut perform = |study: &Study, is_wanted: fn(&Finding) -> bool| {
            let measures: Vec<MeasureKey> =
                findings.iter().filter(|it| is_wanted(it)).map(|it| it.rests_on()).collect();
            study.perform(waiting, &Workload::only(&measures, games), runner)
        };
        let ours = perform(&self.ours, |_| true)?;
        let theirs = self.theirs.as_ref().map(|study| perform(study, Finding::is_change)).transpose()?;
        // An older version may have had other findings to check. Its results are whole without these games.
        runner.lacks_games = lacked_games;
        Ok((ours, theirs))
    }
}
