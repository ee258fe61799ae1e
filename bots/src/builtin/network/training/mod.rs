//! Training the network by self-play.
//!
//! A `Learner` takes steps. In each, `SelfPlay` plays games, an `Episode` turns each into `Samples`, those are
//! backpropagated to a gradient, and `Adam` moves the weights. [`Training`] is a run of such steps that can be saved and
//! resumed.

mod adam;
mod gradient;
pub mod learner;
mod loss;
pub mod schedule;
pub mod self_play;

use shell_sprint_engine::Key;

pub(super) use self::adam::Adam;
use self::adam::random_weights;
use self::learner::Learner;
use self::schedule::{METHODS, Schedule};
use self::self_play::TrainingOpponents;
use crate::builtin::network::scoring::canonical_context;
use crate::builtin::network::weights::{Experience, Weights};
use crate::{BotContext, Fault, PreparedBot};

/// Teaches `neural`'s network by play. [`Self::step`] shares its work among the threads of the current `rayon` pool,
/// and neither they nor the CPU change a bit of the result.
///
/// ```
/// use shell_sprint_bots::{BotContext, Training, Weights};
/// use shell_sprint_engine::Rules;
///
/// let context = BotContext::new(&Rules::sprint().with(&[("stones", "4")])?, 3);
/// let mut training = Training::new(&context, Some(&Weights::shipped(&context)), None, 1, 500);
/// while !training.is_finished() {
///     training.step()?;
/// }
/// let file = training.weights().to_bytes();
/// assert!(Weights::read(&file)?.games() >= 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Training {
    context: BotContext,
    learner: Learner,
    games: u64,
}

impl Training {
    /// A training of at least `games` games, from these weights or from nothing. They may be for any rules.
    ///
    /// The network plays against itself, with `greedy` or `learned` at some tables. If there is a `rival`, that has
    /// every other seat of every game.
    pub fn new(
        context: &BotContext,
        from: Option<&Weights>,
        rival: Option<PreparedBot>,
        seed: u64,
        games: u64,
    ) -> Self {
        let key = Key::from_seed(seed);
        let bytes = from.map_or_else(|| random_weights(key.child(0)), |weights| weights.network().bytes.to_vec());
        let schedule = if from.is_some() { Schedule::FROM_WEIGHTS } else { Schedule::FROM_NOTHING }.for_games(games);
        let learner = match rival {
            Some(rival) => Learner::new(context, TrainingOpponents::Rival(rival), schedule, key.child(1), &bytes),
            None => {
                let context = canonical_context(context);
                Learner::new(&context, TrainingOpponents::partners(&context), schedule, key.child(1), &bytes)
            }
        };
        Self { context: context.clone(), learner, games }
    }

    /// Has it learn as this one of the [shipped lineages](Weights::LINEAGES) did, and not as the first.
    #[must_use]
    pub fn of_lineage(mut self, lineage: usize) -> Self {
        self.learner.method = METHODS[lineage];
        self
    }

    /// Goes on from what [`Self::weights`] gave, for a training that was made with the same arguments. If they were
    /// finished and `games` is now more, the learning rate starts again.
    #[must_use]
    pub fn resumed(mut self, saved: &Weights) -> Self {
        let mut experience = saved.header.experience;
        let optimiser = Adam::from_floats(&saved.optimiser).unwrap_or_else(|| {
            experience.earlier_games = experience.games;
            Adam::new(&saved.network().bytes)
        });
        if experience.earlier_games > 0 {
            self.learner.schedule =
                Schedule::FROM_WEIGHTS.for_games(self.games.saturating_sub(experience.earlier_games));
        }
        self.learner.restore(optimiser, experience);
        self
    }

    /// The number of games so far.
    pub fn games(&self) -> u64 {
        self.learner.experience.games
    }

    /// Whether it has played all its games.
    pub fn is_finished(&self) -> bool {
        self.games() >= self.games
    }

    /// Learns from up to some hundreds more games. If the run is cancelled or the rival faults, nothing changes.
    pub fn step(&mut self) -> Result<(), Fault> {
        if self.is_finished() {
            return Ok(());
        }
        let Experience { games, earlier_games, .. } = self.learner.experience;
        let done = games.saturating_sub(earlier_games) as f32 / self.games.saturating_sub(earlier_games).max(1) as f32;
        self.learner.step(done, rayon::current_num_threads())
    }

    /// The weights as they stand. Until the training is finished, they also hold what it needs to go on.
    pub fn weights(&self) -> Weights {
        let Learner { optimiser, experience, .. } = &self.learner;
        let mut weights =
            Weights::new(self.learner.network(), self.context.rules(), self.context.players(), *experience);
        if !self.is_finished() {
            weights.optimiser = optimiser.to_floats();
        }
        weights
    }
}
