//! What every stage of a study has to provide, and what it is given to play with.

use shell_sprint_bots::BotKind;
use shell_sprint_engine::{BATCH, Game, Key, Plane, Rules};

use crate::design::figures::inherited::Inheritance;
use crate::design::study::trainings::Trainings;
use crate::design::{Analysis, CardKind, StudyBot};
use crate::{Arena, Error, Experiment, Runner, Schedule, Tally, Transcript};

/// Games of another kind than the ordinary ones. Its *amount* is in a unit of its own choice, such as deals.
pub struct Stage {
    /// A whole study has one of its units for this many ordinary games. Without a number, only a goal gets it played.
    pub games_per_unit: Option<u64>,
    /// The same when only some measures are wanted, and the ordinary games may not be played at all.
    pub games_per_unit_alone: u64,
    /// Adds any player that the stage needs and that a study lacks.
    pub with_players: fn(StudyBot) -> StudyBot,
    /// Plays this amount, which may be 0, and writes the figures into the analysis.
    pub perform: fn(&mut StudyRun, u64, &mut Analysis) -> Result<(), Error>,
}

impl PartialEq for Stage {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

/// A study that is under way.
pub struct StudyRun<'a> {
    /// What the names of its stages begin with.
    pub name: &'a str,
    /// The key of its deals. A stage takes a child of it that no other has.
    pub key: Key,
    pub rules: Rules,
    pub players: usize,
    pub bot: &'a StudyBot,
    /// The cards whose values are wanted.
    pub cards: &'a [CardKind],
    pub inherited: Inheritance,
    pub trainings: &'a Trainings,
    /// Trainings that play soon. Threads train them while they would else wait for this one.
    pub waiting: &'a [&'a Trainings],
    pub runner: &'a mut Runner,
}

impl StudyRun<'_> {
    /// Shares the deals among the trainings, and returns a tally for each. Checkpoints know a stage by its `name`.
    pub fn play<S: StagePlay>(&mut self, name: &str, play: S, deals: u64) -> Result<Vec<S::Tally>, Error> {
        if deals == 0 {
            return Ok(Vec::new());
        }
        let stage = StudyStage { play, deals, trainings: self.trainings, waiting: self.waiting };
        self.runner.run(&format!("{}: {name}", self.name), &stage)
    }

    /// One game to a deal, from this child of the study's key.
    pub fn schedule(&self, child: u64) -> Schedule {
        Schedule::solo(self.key.child(child), self.players)
    }
}

/// Deals as the caller of [`Arena::play_openings`] needs them: the games, and the keys of their dice.
pub fn openings(schedule: &Schedule, rules: &Rules, deals: &[u64]) -> (Vec<Game>, Plane<Key>) {
    let mut luck = [Key::default(); BATCH];
    luck.iter_mut().zip(deals).for_each(|(key, &deal)| *key = schedule.luck(deal, 0, 0));
    (deals.iter().map(|&deal| Game::deal(rules, schedule.players(), schedule.shuffle(deal, 0))).collect(), luck)
}

/// What a stage does with its deals.
pub trait StagePlay: Sync {
    type Tally: Tally + Default;

    fn games_per_deal(&self) -> u64;

    fn empty_tally(&self) -> Self::Tally {
        Self::Tally::default()
    }

    /// As [`Experiment::can_extend`].
    fn can_extend(&self, _saved: &Self::Tally) -> bool {
        true
    }

    /// Whether its games go to the log and the records.
    fn is_transcribed(&self) -> bool {
        false
    }

    /// Plays deals of one [batch](Trainings::batch_of).
    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut Self::Tally,
        transcript: &mut Transcript,
    ) -> Result<(), Error>;
}

/// A stage as the runner sees it.
struct StudyStage<'a, S> {
    play: S,
    deals: u64,
    trainings: &'a Trainings,
    waiting: &'a [&'a Trainings],
}

impl<S: StagePlay> Experiment for StudyStage<'_, S> {
    /// There is one for each training.
    type Tally = Vec<S::Tally>;
    type Worker = Result<Vec<Arena>, Error>;

    fn deals(&self) -> u64 {
        self.deals
    }

    fn games_per_deal(&self) -> u64 {
        self.play.games_per_deal()
    }

    fn empty_tally(&self) -> Self::Tally {
        (0..self.trainings.bot.trainings()).map(|_| self.play.empty_tally()).collect()
    }

    fn worker(&self) -> Self::Worker {
        self.waiting.iter().for_each(|trainings| trainings.prepare());
        self.trainings.arenas()
    }

    fn play(
        &self,
        worker: &mut Self::Worker,
        deals: &[u64],
        tally: &mut Self::Tally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let arenas = worker.as_mut().map_err(|error| error.clone())?;
        let unwritten = &mut Transcript::default();
        let transcript = if self.play.is_transcribed() { transcript } else { unwritten };
        for batch in deals.chunk_by(|&a, &b| self.trainings.batch_of(a) == self.trainings.batch_of(b)) {
            let training = self.trainings.training_of(batch[0]);
            self.play.play(&mut arenas[training], batch, &mut tally[training], transcript)?;
        }
        Ok(())
    }

    fn can_extend(&self, saved: &Self::Tally) -> bool {
        saved.iter().all(|tally| self.play.can_extend(tally))
    }

    fn deals_together(&self) -> u64 {
        if self.trainings.bot.any_declares(BotKind::is_batched) { BATCH as u64 } else { 1 }
    }

    fn path(&self, _is_logged: bool) -> String {
        self.trainings.engine().to_string()
    }
}

/// The entry of a tally's list, which grows to hold it.
#[inline]
pub(crate) fn entry<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}

/// The entry of a tally's list, which is empty if the list never grew to hold it.
pub fn at<T: Clone + Default>(list: &[T], index: usize) -> T {
    list.get(index).cloned().unwrap_or_default()
}
