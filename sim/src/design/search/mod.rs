//! `search`: short trials of many decks, longer finals for the best, and a whole study of the winners on fresh seeds.
//!
//! A deck that was chosen for its figures was partly chosen for its luck, so only the last step's figures are shown.

mod explorer;
mod goal;
mod model;

use serde::Serialize;
use shell_sprint_engine::{Key, Rules};

use self::explorer::{Candidate, Explorer, Trial, rank};
pub use self::goal::Goal;
use super::study::{Branch, Plan, Study};
use super::{Axis, Measure, Measured, Performer, Subject, VariantResult, Venue, grid};
use crate::Error;

/// A trial has this many times fewer games than a winner gets.
const TRIAL_SHARE: u64 = 5;
/// The finalists beyond those that will win.
const RUNNERS_UP: usize = 4;

pub struct Search<'a> {
    /// Before any is varied.
    pub rules: Rules,
    pub players: usize,
    pub axes: &'a [Axis],
    pub goals: &'a [Goal],
    pub performer: Performer,
    /// For each finalist and each winner.
    pub games: u64,
    /// The most decks to try.
    pub candidates: usize,
    /// How many win.
    pub best: usize,
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
}

#[derive(Clone, Debug, Serialize)]
pub struct SearchResults {
    #[serde(flatten)]
    pub subject: Subject,
    pub rules: Rules,
    pub goals: Vec<Goal>,
    pub vary: Vec<Axis>,
    /// The decks that had a trial.
    pub tried: usize,
    /// Whether no valid deck was left to try.
    pub exhaustive: bool,
    /// The names of the best few, which an interrupt may have kept from being measured again.
    pub leaders: Vec<String>,
    /// In the order of the finals.
    pub decks: Vec<Winner>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Winner {
    pub rank: usize,
    /// The files that hold it, under `--out`.
    pub rules_file: String,
    pub deck_file: String,
    pub goals: Vec<Attainment>,
    #[serde(flatten)]
    pub variant: VariantResult,
}

#[derive(Clone, Debug, Serialize)]
pub struct Attainment {
    pub goal: Goal,
    pub value: Measured,
    /// `None` for `min` and `max`.
    pub met: Option<bool>,
}

impl Search<'_> {
    /// Refuses a goal that is given twice, and a grid in which no valid deck can be found.
    pub fn check(&self) -> Result<(), Error> {
        for (place, goal) in self.goals.iter().enumerate() {
            if self.goals[..place].iter().any(|earlier| earlier.name() == goal.name()) {
                return Err(Error::BadInput(format!("`{}` has two goals. Keep one.", goal.name())));
            }
        }
        let mut explorer = Explorer::new(&self.rules, self.axes, self.players, Key::default());
        match (explorer.round(&[], self.goals, 1).is_empty(), explorer.candidate(grid::places(self.axes, 0))) {
            (true, Err(error)) => Err(Error::BadInput(format!(
                "--vary allows no deck that can be played. With its first values, {error}"
            ))),
            _ => Ok(()),
        }
    }

    pub fn perform(&self, venue: &mut dyn Venue) -> Result<SearchResults, Error> {
        let key = Key::from_seed(venue.seed());
        let mut explorer = Explorer::new(&self.rules, self.axes, self.players, Branch::Proposals.of(key));
        let (mut trials, once) = (Vec::new(), self.performer.trained(1));
        while trials.len() < self.candidates && !venue.runner().is_partial() {
            let round = explorer.round(&trials, self.goals, self.candidates - trials.len());
            if round.is_empty() {
                break;
            }
            trials.extend(self.measure(
                "trying",
                round,
                Branch::Trials.of(key),
                &once,
                self.games.div_ceil(TRIAL_SHARE),
                venue,
            )?);
            rank(&mut trials, self.goals);
        }
        let tried = trials.len();
        let exhaustive = !venue.runner().is_partial() && explorer.round(&[], self.goals, 1).is_empty();

        trials.truncate(self.best + RUNNERS_UP);
        let finalists = trials.iter().map(|trial| trial.candidate.clone()).collect();
        let mut finals =
            self.measure("final of", finalists, Branch::Finals.of(key), &self.performer, self.games, venue)?;
        rank(&mut finals, self.goals);
        let mut leaders = if venue.runner().is_partial() { trials } else { finals };
        leaders.truncate(self.best);
        Ok(SearchResults {
            subject: Subject::new(venue.seed(), self.players, &self.performer),
            rules: self.rules,
            goals: self.goals.to_vec(),
            vary: self.axes.to_vec(),
            tried,
            exhaustive,
            leaders: leaders.iter().map(|trial| trial.candidate.variant.name(self.axes)).collect(),
            decks: self.winners(&leaders, Branch::Winners.of(key), venue)?,
        })
    }

    fn study(&self, step: &str, candidate: &Candidate, key: Key, performer: &Performer, venue: &dyn Venue) -> Study {
        let name = format!("{step} {}", candidate.variant.values.join(" "));
        Study::new(name, key, performer, &candidate.variant.rules, self.players, venue)
    }

    /// The goals' figures alone, on the same deals for each deck. It ends early on an interrupt.
    fn measure(
        &self,
        step: &str,
        candidates: Vec<Candidate>,
        key: Key,
        performer: &Performer,
        games: u64,
        venue: &mut dyn Venue,
    ) -> Result<Vec<Trial>, Error> {
        let plan = Plan::only(&self.goals.iter().map(Goal::measure).collect::<Vec<Measure>>(), games);
        let mut trials = Vec::new();
        // With one training to a deck, only several decks at once keep the threads busy.
        let together = (venue.runner().pool().current_num_threads() / performer.trainings()).max(1);
        for candidates in candidates.chunks(together) {
            let studies: Vec<Study> = candidates.iter().map(|it| self.study(step, it, key, performer, venue)).collect();
            let troupes: Vec<_> = studies.iter().map(|study| &study.troupe).collect();
            for (study, candidate) in studies.iter().zip(candidates) {
                let analysis = study.perform_before(&troupes, &plan, venue.runner())?;
                if venue.runner().is_partial() {
                    return Ok(trials);
                }
                let values = self.goals.iter().map(|goal| goal.figure(&analysis).mean()).collect();
                trials.push(Trial { candidate: candidate.clone(), values });
            }
        }
        Ok(trials)
    }

    fn winners(&self, leaders: &[Trial], key: Key, venue: &mut dyn Venue) -> Result<Vec<Winner>, Error> {
        let mut winners = Vec::new();
        for (rank, Trial { candidate, .. }) in (1..).zip(leaders) {
            let study = self.study("measuring", candidate, key, &self.performer, venue);
            let analysis =
                study.perform(&Plan::whole(&candidate.variant.rules, self.games, self.card_values), venue.runner())?;
            if venue.runner().is_partial() {
                break;
            }
            let attainment = |goal: &Goal| {
                let value = goal.figure(&analysis);
                Attainment { goal: goal.clone(), value, met: goal.is_met(value.mean()) }
            };
            winners.push(Winner {
                rank,
                rules_file: format!("best-{rank}.toml"),
                deck_file: format!("best-{rank}.csv"),
                goals: self.goals.iter().map(attainment).collect(),
                variant: VariantResult::new(&candidate.variant, self.axes, analysis, self.edge, leaders.len()),
            });
        }
        Ok(winners)
    }
}
