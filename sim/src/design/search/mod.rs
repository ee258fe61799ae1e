//! `search`: short trials of many decks, longer finals for the best, and a whole study of the winners on fresh seeds.
//!
//! A deck that was chosen for its figures was partly chosen for its luck, so only the last step's figures are shown.

mod explorer;
mod goal;
mod model;

use serde::Serialize;
use shell_sprint_engine::{Key, Rules};

use self::explorer::{Candidate, Explorer, TriedDeck, rank};
pub use self::goal::Goal;
use super::study::{Branch, Study, Workload};
use super::{Axis, MeasureKey, Measured, RunContext, StudyBot, StudyHeader, VariantResult};
use crate::{Error, Grid};

/// A trial has this many times fewer games than a winner gets.
const TRIAL_SHARE: u64 = 5;
/// The finalists beyond those that will win.
const RUNNERS_UP: usize = 4;

/// A search for the rules that best meet some goals.
pub struct SearchStudy<'a> {
    /// Before any is varied.
    pub rules: Rules,
    /// The seats at the table.
    pub players: usize,
    /// The keys that are varied, with their values.
    pub axes: &'a [Axis],
    /// What is asked of a deck.
    pub goals: &'a [Goal],
    /// Who plays every seat.
    pub performer: StudyBot,
    /// For each finalist and each winner.
    pub games: u64,
    /// The most decks to try.
    pub candidates: usize,
    /// How many win.
    pub best: usize,
    /// Whether to measure what each card is worth.
    pub card_values: bool,
    /// The least edge that matters, as a fraction.
    pub edge: f64,
}

/// What `search` found.
#[derive(Clone, Debug, Serialize)]
pub struct SearchResults {
    /// The seed, the table size and who played.
    #[serde(flatten)]
    pub subject: StudyHeader,
    /// Before any key was varied.
    pub rules: Rules,
    /// What is asked of a deck.
    pub goals: Vec<Goal>,
    /// The keys that are varied, with their values.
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

/// One of the best decks, measured again on fresh deals.
#[derive(Clone, Debug, Serialize)]
pub struct Winner {
    /// From 1.
    pub rank: usize,
    /// The rules file that holds it, under `--out`.
    pub rules_file: String,
    /// The deck CSV that holds its deck, under `--out`.
    pub deck_file: String,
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
    /// What was measured. `null` if no game bore on it.
    #[serde(serialize_with = "super::analysis::if_observed")]
    pub value: Measured,
    /// `None` for `min` and `max`, and if it was not measured.
    pub met: Option<bool>,
}

impl SearchStudy<'_> {
    /// Refuses a goal that is given twice, and a grid in which no valid deck can be found.
    pub fn check(&self) -> Result<(), Error> {
        for (place, goal) in self.goals.iter().enumerate() {
            if self.goals[..place].iter().any(|earlier| earlier.name() == goal.name()) {
                return Err(Error::BadInput(format!("`{}` has two goals. Keep one.", goal.name())));
            }
        }
        let mut explorer = Explorer::new(&self.rules, self.axes, self.players, Key::default());
        match (explorer.round(&[], self.goals, 1).is_empty(), explorer.candidate(Grid::new(self.axes).places(0))) {
            (true, Err(error)) => Err(Error::BadInput(format!(
                "--vary allows no deck that can be played. With its first values, {error}"
            ))),
            _ => Ok(()),
        }
    }

    /// Plays the games, and works out the results.
    pub fn perform(&self, run: &mut dyn RunContext) -> Result<SearchResults, Error> {
        let key = Key::from_seed(run.seed());
        let mut explorer = Explorer::new(&self.rules, self.axes, self.players, Branch::Proposals.of(key));
        let mut trials = Vec::new();
        let once = self.performer.trained(1);
        while trials.len() < self.candidates && !run.runner().is_partial() {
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
                run,
            )?);
            rank(&mut trials, self.goals);
        }
        let tried = trials.len();
        let exhaustive = !run.runner().is_partial() && explorer.round(&[], self.goals, 1).is_empty();

        trials.truncate(self.best + RUNNERS_UP);
        let finalists = trials.iter().map(|trial| trial.candidate.clone()).collect();
        let mut finals =
            self.measure("final of", finalists, Branch::Finals.of(key), &self.performer, self.games, run)?;
        rank(&mut finals, self.goals);
        let mut leaders = if run.runner().is_partial() { trials } else { finals };
        leaders.truncate(self.best);
        Ok(SearchResults {
            subject: StudyHeader::new(run.seed(), self.players, &self.performer),
            rules: self.rules,
            goals: self.goals.to_vec(),
            vary: self.axes.to_vec(),
            tried,
            exhaustive,
            leaders: leaders.iter().map(|trial| trial.candidate.variant.name(self.axes)).collect(),
            decks: self.winners(&leaders, Branch::Winners.of(key), run)?,
        })
    }

    fn study(&self, step: &str, candidate: &Candidate, key: Key, performer: &StudyBot, run: &dyn RunContext) -> Study {
        let name = format!("{step} {}", candidate.variant.values.join(" "));
        Study::new(name, key, performer, &candidate.variant.rules, self.players, run)
    }

    /// The goals' figures alone, on the same deals for each deck. It ends early on an interrupt.
    fn measure(
        &self,
        step: &str,
        candidates: Vec<Candidate>,
        key: Key,
        performer: &StudyBot,
        games: u64,
        run: &mut dyn RunContext,
    ) -> Result<Vec<TriedDeck>, Error> {
        let workload = Workload::only(&self.goals.iter().map(Goal::measure).collect::<Vec<MeasureKey>>(), games);
        let mut trials = Vec::new();
        // With one training to a deck, only several decks at once keep the threads busy.
        let together = (run.runner().pool().current_num_threads() / performer.trainings()).max(1);
        for candidates in candidates.chunks(together) {
            let studies: Vec<Study> = candidates.iter().map(|it| self.study(step, it, key, performer, run)).collect();
            let all_trainings: Vec<_> = studies.iter().map(|study| &study.trainings).collect();
            for (study, candidate) in studies.iter().zip(candidates) {
                let analysis = study.perform_before(&all_trainings, &workload, run.runner())?;
                if run.runner().is_partial() {
                    return Ok(trials);
                }
                let values = self.goals.iter().map(|goal| goal.value(&analysis)).collect();
                trials.push(TriedDeck { candidate: candidate.clone(), values });
            }
        }
        Ok(trials)
    }

    fn winners(&self, leaders: &[TriedDeck], key: Key, run: &mut dyn RunContext) -> Result<Vec<Winner>, Error> {
        let mut winners = Vec::new();
        for (rank, TriedDeck { candidate, .. }) in (1..).zip(leaders) {
            let study = self.study("measuring", candidate, key, &self.performer, run);
            let analysis = study
                .perform(&Workload::whole(&candidate.variant.rules, self.games, self.card_values), run.runner())?;
            if run.runner().is_partial() {
                break;
            }
            let attainment = |goal: &Goal| {
                let value = goal.figure(&analysis);
                Attainment { goal: goal.clone(), value, met: goal.is_met(goal.value(&analysis)) }
            };
            winners.push(Winner {
                rank,
                rules_file: format!("best-{rank}.toml"),
                deck_file: format!("best-{rank}.csv"),
                goals: self.goals.iter().map(attainment).collect(),
                variant: VariantResult::new(&candidate.variant, self.axes, analysis, self.edge, leaders.len()),
            });
        }
        for Winner { variant, .. } in &mut winners {
            variant.mark_flips(&format!("measuring {}", variant.values.join(" ")), &self.performer, run)?;
        }
        Ok(winners)
    }
}
