//! What bots are made for, and what they share.

use std::sync::{Arc, OnceLock};
use std::time::Duration;

use shell_sprint_engine::{Atlas, Rules, Simd, Table};

use crate::learned::Learned;

/// The rules and table size that bots are to play. Its clones share the tables that are built on first use.
#[derive(Clone)]
pub struct Setting {
    rules: Rules,
    players: usize,
    simd: Simd,
    training_seed: u64,
    move_time: Option<Duration>,
    notify: fn(&str),
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    atlas: OnceLock<Atlas>,
    greedy: OnceLock<Arc<Table>>,
    learned: OnceLock<Learned>,
}

impl Setting {
    /// `rules` must be able to [seat](Rules::seat) the players.
    pub fn new(rules: &Rules, players: usize) -> Self {
        Self {
            rules: *rules,
            players,
            simd: Simd::best(),
            training_seed: 0,
            move_time: Some(Duration::from_secs(5)),
            notify: |_| {},
            shared: Arc::default(),
        }
    }

    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Another seed for `learned` to train from. Its own is 0.
    #[must_use]
    pub fn with_training_seed(self, training_seed: u64) -> Self {
        Self { training_seed, shared: Arc::default(), ..self }
    }

    /// How long an outside bot may think. `None` is for ever.
    #[must_use]
    pub fn with_move_time(self, move_time: Option<Duration>) -> Self {
        Self { move_time, ..self }
    }

    /// Where to say that something takes a while.
    #[must_use]
    pub fn with_notices(self, notify: fn(&str)) -> Self {
        Self { notify, ..self }
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn players(&self) -> usize {
        self.players
    }

    pub fn simd(&self) -> Simd {
        self.simd
    }

    pub fn move_time(&self) -> Option<Duration> {
        self.move_time
    }

    pub(crate) fn training_seed(&self) -> u64 {
        self.training_seed
    }

    pub(crate) fn notify(&self, notice: &str) {
        (self.notify)(notice);
    }

    pub(crate) fn atlas(&self) -> &Atlas {
        self.shared.atlas.get_or_init(|| Atlas::new(&self.rules))
    }

    pub(crate) fn greedy(&self) -> &Arc<Table> {
        self.shared.greedy.get_or_init(|| Arc::new(crate::greedy::table(self.atlas())))
    }

    pub(crate) fn learned(&self) -> &Learned {
        self.shared.learned.get_or_init(|| Learned::new(self))
    }
}
