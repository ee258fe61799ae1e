//! Who sits where in each game of an environment, and which game comes next.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{BotContext, BotKind, BotSpec, PreparedBot};
use shell_sprint_engine::{Key, Outcome, Rules, Series, TURTLES};

use crate::{Error, Schedule};

/// Each slot's deals have numbers of their own, which begin this far apart. It is odd, so that the slots do not all
/// begin with the same line-up.
const DEALS_OF_A_SLOT: u64 = (1 << 32) + 1;

/// One game in a *slot*, which is a row of the environment. A slot's games do not depend on how those of others go.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Episode {
    /// How many games the slot had before it.
    number: u32,
    pub series: Option<Series>,
}

/// How a game begins.
pub struct Deal {
    pub shuffle: Key,
    pub luck: Key,
    /// The place of each seat's bot. An agent's place is beyond the bots.
    pub bots: [u8; TURTLES],
    /// The first seat that is an agent's.
    pub seat: usize,
}

pub struct Seats {
    pub rules: Rules,
    pub bots: Vec<PreparedBot>,
    /// For each bot, whether one player can take its turns in many games. A quick bot that follows the turns cannot,
    /// since it keeps little and would lose much time reading each game anew.
    pub are_shared: Vec<bool>,
    pub seed: u64,
    /// The places among `bots` of the opponents, as they were listed.
    opponents: Vec<usize>,
    /// The games in a series, or 1.
    series: usize,
    schedule: Schedule,
}

impl Seats {
    pub fn new(context: &BotContext, specs: &[BotSpec], opponents: Vec<usize>, series: usize) -> Result<Self, Error> {
        if let Some(outside) = specs.iter().find(|spec| spec.kind().is_none()) {
            return Err(Error::BadInput(format!(
                "`{}` would need a process for each seat of each game. Choose built-in opponents, `onnx:` ones or policies.",
                outside.name()
            )));
        }
        let bots = specs.iter().map(|spec| spec.prepare(context)).collect::<Result<_, _>>()?;
        let is_shared = |kind: &BotKind| kind.is_table() || !kind.is_quick();
        let are_shared = specs.iter().filter_map(BotSpec::kind).map(is_shared).collect();
        let schedule = Schedule::solo(Key::default(), context.players());
        Ok(Self { rules: *context.rules(), bots, are_shared, seed: 0, opponents, series, schedule })
    }

    pub fn players(&self) -> usize {
        self.schedule.players()
    }

    pub fn is_self_play(&self) -> bool {
        self.opponents.is_empty()
    }

    pub fn set_seed(&mut self, seed: u64) {
        let (key, players) = (Key::from_seed(seed), self.players());
        self.seed = seed;
        self.schedule = match &self.opponents[..] {
            [] => Schedule::solo(key, players),
            opponents => Schedule::comparing(key, &[self.bots.len()], opponents, players, None),
        };
    }

    pub fn first_episode(&self) -> Episode {
        Episode { number: 0, series: (self.series > 1).then(|| Series::new(self.series, self.players())) }
    }

    /// The game that follows one with this outcome.
    #[inline]
    pub fn episode_after(&self, Episode { number, series }: Episode, outcome: &Outcome) -> Episode {
        let going_on = series.map(|it| it.after(&self.rules, &outcome.standings)).filter(|it| it.game() < it.games());
        Episode { number: number.wrapping_add(1), series: going_on.or(self.first_episode().series) }
    }

    /// The players of a series keep their chairs, and the first move passes on by one with each game.
    #[inline]
    pub fn deal(&self, slot: usize, episode: Episode) -> Deal {
        let (schedule, first) = (&self.schedule, slot as u64 * DEALS_OF_A_SLOT);
        let (deal, players) = (first + u64::from(episode.number), self.players());
        let (shuffle, luck) = (schedule.shuffle(deal, 0), schedule.luck(deal, 0, 0));
        if self.is_self_play() {
            return Deal { shuffle, luck, bots: [0; TURTLES], seat: 0 };
        }
        let mut seating = schedule.seating(first + u64::from(episode.number / self.series as u32));
        episode.series.inspect(|series| seating.entrants[..players].rotate_left(series.game() % players));
        let bots = from_fn(|seat| if seat < players { schedule.bot(&seating, 0, seat) as u8 } else { 0 });
        let seat = bots.iter().position(|&bot| usize::from(bot) == self.bots.len()).expect("one seat is the agent's");
        Deal { shuffle, luck, bots, seat }
    }
}
