//! What bots are made for, and what they share.

use std::any::{Any, TypeId};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use shell_sprint_engine::{Atlas, Rules, Simd};

use crate::exec::{Activities, Sandbox};
use crate::sync::{Memo, get_or_make};
use crate::{Cache, Monitor};

/// How long an outside bot may take over a move, unless the user says otherwise.
pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(5);
/// An outside bot may take this long to start, or its move time and `START_BEYOND_A_MOVE` if that is longer.
const START_TIME: Duration = Duration::from_secs(30);
const START_BEYOND_A_MOVE: Duration = Duration::from_secs(5);

/// The rules and table size that bots are to play, and the run that they play in.
#[derive(Clone)]
pub struct BotContext {
    rules: Rules,
    players: usize,
    simd: Simd,
    training_seed: u64,
    /// How long an outside bot may think about a move. `None` is no limit.
    pub move_time: Option<Duration>,
    /// How long an outside bot may take to start and answer `hello`. `None` is the [usual time](Self::time_to_start).
    pub start_time: Option<Duration>,
    /// How long an outside bot may think in a whole game. The default, `None`, is no limit.
    pub game_time: Option<Duration>,
    /// What outside bots are confined to. By default they are not.
    pub sandbox: Option<Sandbox>,
    /// Whether outside bots get only those of the user's environment variables that a program needs to start.
    pub has_clean_environment: bool,
    /// Where outside bots' move times and standard error are recorded.
    pub activities: Activities,
    monitor: Monitor,
    cache: Cache,
    shared: Arc<SharedValues>,
    /// The context that this one was made from [for a training](Self::for_training).
    parent: Option<Arc<Self>>,
}

#[derive(Default)]
struct SharedValues {
    atlas: OnceLock<Atlas>,
    /// Each entry is an `OnceLock` for a value of the type that its key names.
    by_type: Memo<TypeId, Arc<dyn Any + Send + Sync>>,
}

impl BotContext {
    /// A context with the default settings. `rules` must be able to [seat](Rules::seat) the players.
    pub fn new(rules: &Rules, players: usize) -> Self {
        Self {
            rules: *rules,
            players,
            simd: Simd::best(),
            training_seed: 0,
            move_time: Some(DEFAULT_MOVE_TIME),
            start_time: None,
            game_time: None,
            sandbox: None,
            has_clean_environment: false,
            activities: Activities::default(),
            monitor: Monitor::new(),
            cache: Cache::OFF,
            shared: Arc::default(),
            parent: None,
        }
    }

    /// Sets the vector instructions to use, in place of the best that this CPU has.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// A context for one of several trainings in this run. What none of their seeds decides is made once for all.
    #[must_use]
    pub fn for_training(&self, training_seed: u64, monitor: Monitor) -> Self {
        Self { training_seed, monitor, parent: Some(self.unseeded().into()), ..self.clone().unshared() }
    }

    /// This context with training seed 0. All the trainings [of a run](Self::for_training) share what they make in it.
    #[must_use]
    pub fn unseeded(&self) -> Self {
        match &self.parent {
            Some(parent) => Self::clone(parent),
            None if self.training_seed == 0 => self.clone(),
            None => Self { training_seed: 0, ..self.clone().unshared() },
        }
    }

    /// This context, cut off from the [shared values](Self::shared) of every other.
    fn unshared(self) -> Self {
        Self { shared: Arc::default(), parent: None, ..self }
    }

    /// Sets where outside bots' move times and standard error are recorded, so that several contexts can share that.
    #[must_use]
    pub fn with_activities(self, activities: Activities) -> Self {
        Self { activities, ..self }
    }

    /// Puts the bots in another run. They share no values with the old one, whose cancelling may have cut work short.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self.unshared() }
    }

    /// Sets where bots keep what they have learned. The default keeps nothing.
    #[must_use]
    pub fn with_cache(self, cache: Cache) -> Self {
        Self { cache, ..self }
    }

    /// A context of the same run for other games. It shares nothing that the bots of this one have made.
    #[must_use]
    pub fn for_game(&self, rules: &Rules, players: usize) -> Self {
        Self { rules: *rules, players, ..self.clone().unshared() }
    }

    /// The rules of every game.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// The number of seats at the table.
    pub fn players(&self) -> usize {
        self.players
    }

    /// The vector instructions that a bot may use.
    pub fn simd(&self) -> Simd {
        self.simd
    }

    /// How long an outside bot may take to start. Unless it was set, that is 30 s, or 5 s more than for a move.
    pub fn time_to_start(&self) -> Option<Duration> {
        self.start_time.or(self.move_time.map(|time| time.saturating_add(START_BEYOND_A_MOVE).max(START_TIME)))
    }

    /// Where a bot that [learns](crate::BotKind::learning) takes all the randomness of its training from.
    pub fn training_seed(&self) -> u64 {
        self.training_seed
    }

    /// Where a bot can keep what is slow to learn.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Where a bot can send notices and progress.
    pub fn monitor(&self) -> &Monitor {
        &self.monitor
    }

    /// Whether the run has been asked to stop. A bot may then cut its training or thinking short: no game that it
    /// plays from now on is counted.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.monitor.is_cancelled()
    }

    /// Every board of these rules, numbered. It is built on first use.
    pub fn atlas(&self) -> &Atlas {
        self.parent.as_deref().unwrap_or(self).shared.atlas.get_or_init(|| Atlas::new(&self.rules))
    }

    /// The one value of type `T` that all bots of this context share, such as a trained model. The first to ask makes
    /// it, and the others wait. Use a type of your own, so that no other bot means something else by it.
    pub fn shared<T: Any + Send + Sync>(&self, make: impl FnOnce() -> T) -> Arc<T> {
        // The memo is unlocked before `make` runs, since that may ask for a value of another type.
        let slot = get_or_make(&self.shared.by_type, TypeId::of::<T>(), || Arc::new(OnceLock::<Arc<T>>::new()));
        let slot: &OnceLock<Arc<T>> = slot.downcast_ref().expect("a slot is kept under its type's id");
        slot.get_or_init(|| Arc::new(make())).clone()
    }
}
