//! What every stage of a study has to provide, and what it is given to play with.

use rayon::ThreadPool;
use shell_sprint_bots::BotKind;
use shell_sprint_engine::{BATCH, Game, Key, Outcomes, Rules, Standing};

use crate::design::stages::opening_hands::{HandCounter, HandsTally};
use crate::design::study::trainings::Trainings;
use crate::design::{Analysis, CardKind, Measured, StudyBot};
use crate::playing::batching::deals_together;
use crate::{Arena, Error, Experiment, Moments, Outline, Runner, Scale, Schedule, Tally, Transcript};

/// Games of another kind than the ordinary ones. Its *amount* is in a unit of its own choice, such as deals.
pub struct Stage {
    /// A whole study plays one unit of it for this many ordinary games. With `None`, only a goal gets it played.
    pub games_per_unit: Option<u64>,
    /// When only some measures are wanted, it has one of its units for this many of the games that were asked for.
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
    /// Each training's opening hands in the ordinary games, if equals played those and all were counted.
    pub opening_hands: Option<Vec<HandsTally>>,
    pub trainings: &'a Trainings,
    /// The trainings of the studies that play next, which are prepared together with this one's.
    pub waiting: &'a [&'a Trainings],
    pub runner: &'a mut Runner,
}

impl StudyRun<'_> {
    /// Shares the deals among the trainings, and returns a tally for each. Checkpoints know a stage by its `name`.
    /// `play` is given the deals of one [batch](Trainings::batch_of) at a time, or for a batched bot those of many.
    pub fn play<T: Tally + Default + Clone + Sync>(
        &mut self,
        name: &str,
        deals: u64,
        games_per_deal: usize,
        play: impl Fn(&mut Arena, &[u64], &mut T) -> Result<(), Error> + Sync,
    ) -> Result<Vec<T>, Error> {
        let play: PlayBatch<T> = &|arena, deals, tally, _| play(arena, deals, tally);
        self.play_stage(name, StagePlay { deals, games_per_deal, empty: T::default(), can_extend: &|_| true, play })
    }

    /// [`Self::play`] for a stage that writes the log, or cannot go on from every saved tally.
    pub fn play_stage<T: Tally + Default + Clone + Sync>(
        &mut self,
        name: &str,
        stage: StagePlay<T>,
    ) -> Result<Vec<T>, Error> {
        if stage.deals == 0 {
            return Ok(Vec::new());
        }
        let experiment = StudyStage { stage, trainings: self.trainings, waiting: self.waiting };
        self.runner.run(&self.full_name(name), &experiment)
    }

    /// The tallies of a stage that is no longer played, if a checkpoint or the shards hold all of its deals.
    pub fn saved<T: Tally + Default + Clone + Sync>(
        &mut self,
        name: &str,
        deals: u64,
        games_per_deal: usize,
    ) -> Result<Option<Vec<T>>, Error> {
        let is_whole = self.runner.holds(&self.full_name(name), deals);
        is_whole
            .then(|| self.play(name, deals, games_per_deal, |_, _, _| unreachable!("no deal is missing")))
            .transpose()
    }

    /// A figure, from what each training counted of it.
    pub fn measured(&self, trainings: impl IntoIterator<Item = Moments>, scale: Scale) -> Measured {
        Measured::of(trainings, scale, self.bot.trainings_are())
    }

    fn full_name(&self, stage: &str) -> String {
        format!("{}: {stage}", self.name)
    }

    pub fn hand_counter(&self) -> HandCounter {
        HandCounter::new(&self.rules, self.players, self.trainings.context.simd())
    }

    /// A schedule of one game to a deal, from this child of the study's key.
    pub fn schedule(&self, child: u64) -> Schedule {
        Schedule::solo(self.key.child(child), self.players)
    }
}

/// The dealt games and the keys of their dice, as [`Arena::play_openings`] takes them.
pub fn openings(schedule: &Schedule, rules: &Rules, deals: &[u64]) -> (Vec<Game>, Vec<Key>) {
    let opening = |deal: u64| Game::deal(rules, schedule.players(), schedule.shuffle(deal, 0));
    deals.iter().map(|&deal| (opening(deal), schedule.luck(deal, 0, 0))).unzip()
}

/// A seat's standing in one of the games that [`Arena::play_openings`] played.
pub fn standing(outcomes: &[Outcomes], game: usize, seat: usize) -> Standing {
    outcomes[game / BATCH].standings[seat][game % BATCH]
}

type PlayBatch<'a, T> = &'a (dyn Fn(&mut Arena, &[u64], &mut T, &mut Transcript) -> Result<(), Error> + Sync);

/// The deals of a stage, and how they are played and counted into a tally `T`.
pub struct StagePlay<'a, T> {
    pub deals: u64,
    pub games_per_deal: usize,
    /// The tally of no games.
    pub empty: T,
    /// Whether more games can be added to this saved tally.
    pub can_extend: &'a (dyn Fn(&T) -> bool + Sync),
    pub play: PlayBatch<'a, T>,
}

/// A stage as the runner sees it.
struct StudyStage<'a, T> {
    stage: StagePlay<'a, T>,
    trainings: &'a Trainings,
    waiting: &'a [&'a Trainings],
}

impl<T: Tally + Default + Clone + Sync> Experiment for StudyStage<'_, T> {
    /// Each training has its own tally.
    type Tally = Vec<T>;
    type Worker = Result<Vec<Arena>, Error>;

    fn outline(&self, _is_logged: bool) -> Outline {
        let (games_per_deal, path) = (self.stage.games_per_deal as u64, self.trainings.engine());
        let (bot, tables) = (&self.trainings.bot, self.trainings.bot.tables());
        let deals_together = if bot.all_declare(BotKind::fits_lanes) { BATCH } else { deals_together(tables) } as u64;
        Outline { deals: self.stage.deals, games_per_deal, deals_together, path }
    }

    fn empty_tally(&self) -> Self::Tally {
        vec![self.stage.empty.clone(); self.trainings.bot.trainings()]
    }

    fn prepare(&self, pool: &ThreadPool) {
        let others = self.waiting.iter().copied().filter(|&it| !std::ptr::eq(it, self.trainings));
        Trainings::prepare(&Vec::from_iter([self.trainings].into_iter().chain(others)), pool);
    }

    fn worker(&self) -> Self::Worker {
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
        let Self { trainings, .. } = self;
        let is_batched = trainings.bot.tables() > 1;
        let mut deals = deals.to_vec();
        // A log needs the deals in their order.
        if is_batched && !transcript.is_wanted() {
            deals.sort_by_key(|&deal| trainings.training_of(deal));
        }
        let group_of = |deal| if is_batched { trainings.training_of(deal) as u64 } else { trainings.batch_of(deal) };
        for batch in deals.chunk_by(|&a, &b| group_of(a) == group_of(b)) {
            let training = self.trainings.training_of(batch[0]);
            (self.stage.play)(&mut arenas[training], batch, &mut tally[training], transcript)?;
        }
        Ok(())
    }

    fn can_extend(&self, saved: &Self::Tally) -> bool {
        saved.iter().all(self.stage.can_extend)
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
