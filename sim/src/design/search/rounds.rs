//! The trials and the finals of a search, which spend games only where those can change which decks win.

use std::sync::Arc;

use shell_sprint_bots::{Adaptation, BotSpec};
use shell_sprint_engine::{Key, Rules};

use super::brief::{Brief, TableSize};
use super::explorer::{GridDeck, TriedDeck};
use crate::design::study::trainings::Trainings;
use crate::design::study::{SeedBranch, Study, Workload};
use crate::design::{Analysis, StudyBot};
use crate::{Error, RunContext};

/// A trial has this many times fewer games than a final, and a screening than a trial.
pub(super) const TRIAL_SHARE: u64 = 5;
const SCREENING_SHARE: u64 = 8;
/// In a trial, the network plays as it did with another deck, if at most this share of the cards is new. Adapting to
/// those would gain it about a hundredth of a point.
const TRIAL_SLACK: f64 = 0.15;
/// A trial can start from any of this many latest networks.
const MOST_NETWORKS_KEPT: usize = 64;

/// The names of the stages begin with these.
const SCREENING: &str = "screening";
const TRIAL: &str = "trying";
const FINAL: &str = "final of";

/// Gives a bot with the number of trainings that a round has.
type Trained = fn(&StudyBot) -> StudyBot;
const ONCE: Trained = |bot| bot.trained(1);

pub(super) struct Rounds<'a> {
    brief: &'a Brief<'a>,
    /// Whether hopeless decks are dropped, and settled goals get fewer games.
    spares_games: bool,
    /// What the network learns for the trials, and for the finals.
    in_trials: Vec<Arc<Adaptation>>,
    in_finals: Vec<Arc<Adaptation>>,
    /// The one of those that each finalist played with at each table size. It may be another deck's.
    by_finalist: Vec<(Rules, usize, Arc<Adaptation>)>,
}

/// Gives a study's network a start from the nearest of the `known` decks, which it then joins.
fn start_near(study: &mut Study, known: &mut Vec<Arc<Adaptation>>, slack: f64) {
    let Trainings { context, bot, .. } = &study.trainings;
    // The saved games of an older network are only read, and each of its decks was learned alone.
    if !bot.has_network() || bot.specs().any(BotSpec::is_outdated) {
        return;
    }
    let adaptation = Adaptation::near(context.rules(), context.players(), known, slack);
    adaptation.give_to(context);
    // A search that is resumed with more games may meet the decks in another order, and must not mix their players.
    study.name.extend(adaptation.fingerprint(context.rules()).map(|name| format!(", network {name}")));
    if !known.iter().any(|it| Arc::ptr_eq(it, &adaptation)) {
        known.push(adaptation);
    }
}

impl<'a> Rounds<'a> {
    pub fn new(brief: &'a Brief<'a>, run: &RunContext) -> Self {
        // A search that began by playing every game goes on so, since its saved trials led to the decks that followed.
        let began_in_full = run.runner.has_saved(TRIAL) && !run.runner.has_saved(SCREENING);
        let spares_games = !brief.study.plays_in_full && !began_in_full;
        Self { brief, spares_games, in_trials: Vec::new(), in_finals: Vec::new(), by_finalist: Vec::new() }
    }

    /// Adds these decks to the `trials`. It ends early on an interrupt.
    pub fn try_out(
        &mut self,
        decks: &[GridDeck],
        trials: &mut Vec<TriedDeck>,
        run: &mut RunContext,
    ) -> Result<(), Error> {
        let (key, games) = (SeedBranch::Trials.of(run), self.brief.study.games.div_ceil(TRIAL_SHARE));
        let fewer = games.div_ceil(SCREENING_SHARE);
        for decks in decks.chunks(self.at_once(decks.iter(), ONCE, run)) {
            let mut studies: Vec<_> = decks.iter().map(|deck| self.studies(deck, key, ONCE, run)).collect();
            for study in studies.iter_mut().flatten() {
                start_near(study, &mut self.in_trials, TRIAL_SLACK);
                self.in_trials.drain(..self.in_trials.len().saturating_sub(MOST_NETWORKS_KEPT));
            }
            for (place, deck) in decks.iter().enumerate() {
                let mut play = |step, earlier: Option<&TriedDeck>, games| {
                    self.play(step, (deck, &studies[place..]), earlier, [games, fewer], run)
                };
                let screened = self.spares_games.then(|| play(SCREENING, None, fewer)).transpose()?;
                let tried = match screened {
                    Some(screened) if self.is_hopeless(&screened, trials) => screened,
                    screened => play(TRIAL, screened.as_ref(), games)?,
                };
                if run.runner.is_partial() {
                    return Ok(());
                }
                trials.push(tried);
            }
        }
        Ok(())
    }

    /// The figures of those of the `finalists` that can still win. It ends early on an interrupt.
    pub fn finals(&mut self, finalists: &[TriedDeck], run: &mut RunContext) -> Result<Vec<TriedDeck>, Error> {
        let (key, games, mut finals) = (SeedBranch::Finals.of(run), self.brief.study.games, Vec::new());
        let hopeful: Vec<_> = finalists.iter().filter(|deck| !self.is_hopeless(deck, finalists)).collect();
        for decks in hopeful.chunks(self.at_once(hopeful.iter().map(|it| &it.candidate), StudyBot::clone, run)) {
            let mut studies: Vec<_> =
                decks.iter().map(|it| self.studies(&it.candidate, key, StudyBot::clone, run)).collect();
            for study in studies.iter_mut().flatten() {
                start_near(study, &mut self.in_finals, 0.0);
                let context = &study.trainings.context;
                self.by_finalist.push((*context.rules(), context.players(), Adaptation::of(context)));
            }
            for (place, &deck) in decks.iter().enumerate() {
                let (earlier, games) = (Some(deck).filter(|_| self.spares_games), [games, games.div_ceil(TRIAL_SHARE)]);
                let tried = self.play(FINAL, (&deck.candidate, &studies[place..]), earlier, games, run)?;
                if run.runner.is_partial() {
                    return Ok(finals);
                }
                finals.push(tried);
            }
        }
        Ok(finals)
    }

    /// Has a finalist's network play in another study of that deck.
    pub fn seat_finalist_in(&self, study: &mut Study) {
        let context = &study.trainings.context;
        let own = self.by_finalist.iter().find(|it| it.0 == *context.rules() && it.1 == context.players());
        start_near(study, &mut Vec::from_iter(own.map(|it| it.2.clone())), 0.0);
    }

    fn is_hopeless(&self, deck: &TriedDeck, rivals: &[TriedDeck]) -> bool {
        let ahead = rivals.iter().filter(|rival| deck.is_surely_behind(rival, &self.brief.goals));
        self.spares_games && ahead.count() >= self.brief.study.best
    }

    /// How many of these decks are trained at once.
    fn at_once<'b>(&self, decks: impl Iterator<Item = &'b GridDeck>, trained: Trained, run: &RunContext) -> usize {
        let each = self.brief.tables.iter().map(|table| trained(&table.bot).trained_apart()).sum();
        Trainings::studies_at_once(decks.map(|deck| &deck.variant.rules), each, run.runner)
    }

    /// A deck's study at each table size. Each deck has the same deals.
    fn studies(&self, deck: &GridDeck, key: Key, trained: Trained, run: &RunContext) -> Vec<Study> {
        let study = |table: &TableSize| {
            Study::new(self.brief.name(deck, table), key, &trained(&table.bot), &deck.variant.rules, table.players, run)
        };
        self.brief.tables.iter().map(study).collect()
    }

    /// Measures only the goals' figures. `studies` are the deck's own, and then those of the decks that are to follow.
    /// A goal that its `earlier` figures have settled gets the `fewer` games.
    fn play(
        &self,
        step: &str,
        (deck, studies): (&GridDeck, &[Vec<Study>]),
        earlier: Option<&TriedDeck>,
        [games, fewer]: [u64; 2],
        run: &mut RunContext,
    ) -> Result<TriedDeck, Error> {
        let waiting: Vec<_> = studies.iter().flatten().map(|study| &study.trainings).collect();
        let perform = |(place, (study, table)): (usize, (&Study, &TableSize))| {
            let is_open = |goal: usize| {
                earlier.is_none_or(|it| !table.goals[goal].is_settled_by(&it.figures[place * table.goals.len() + goal]))
            };
            let open: Vec<_> =
                (0..table.goals.len()).filter(|&it| is_open(it)).map(|it| table.goals[it].measure).collect();
            let workload = table.needs(fewer).covering(Workload::only(&open, games));
            study.perform_as(&format!("{step} {}", study.name), &waiting, &workload, run.runner)
        };
        let tables = studies[0].iter().zip(&self.brief.tables).enumerate();
        Ok(self.brief.judged(deck, &tables.map(perform).collect::<Result<Vec<Analysis>, _>>()?))
    }
}
