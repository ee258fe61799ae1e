//! Who sits where in each game of an environment, and which deal comes next.

use std::array::from_fn;

use shell_sprint_bots::{BotContext, BotKind, BotSpec, Player, PreparedBot};
use shell_sprint_engine::{Key, Rules, TURTLES};

use crate::{Error, Schedule};

pub struct Seats {
    pub rules: Rules,
    pub bots: Vec<PreparedBot>,
    /// For each bot, one player that takes its turns in every game. A quick bot that follows the turns has none, since it
    /// keeps little and would lose much time reading each game anew.
    pub shared: Vec<Option<Player>>,
    /// The places among `bots` of the opponents, as they were listed.
    opponents: Vec<usize>,
    schedule: Schedule,
    next_deal: u64,
}

impl Seats {
    pub fn new(context: &BotContext, specs: &[BotSpec], opponents: Vec<usize>) -> Result<Self, Error> {
        if let Some(outside) = specs.iter().find(|spec| spec.kind().is_none()) {
            return Err(Error::BadInput(format!(
                "`{}` would need a process for each seat of each game. Choose built-in opponents.",
                outside.name()
            )));
        }
        let bots: Vec<_> = specs.iter().map(|spec| spec.prepare(context)).collect::<Result<_, _>>()?;
        let shared = |(bot, spec): (&PreparedBot, &BotSpec)| {
            (bot.is_table() || !spec.kind().is_some_and(BotKind::is_quick)).then(|| bot.player())
        };
        let (shared, schedule) =
            (bots.iter().zip(specs).map(shared).collect(), Schedule::solo(Key::default(), context.players()));
        Ok(Self { rules: *context.rules(), bots, shared, opponents, schedule, next_deal: 0 })
    }

    pub fn players(&self) -> usize {
        self.schedule.players()
    }

    pub fn set_seed(&mut self, seed: u64) {
        let (key, players) = (Key::from_seed(seed), self.players());
        self.schedule = match &self.opponents[..] {
            [] => Schedule::solo(key, players),
            opponents => Schedule::comparing(key, &[self.bots.len()], opponents, players, None),
        };
        self.next_deal = 0;
    }

    /// The number of the deal that is to begin next.
    pub fn take_deal(&mut self) -> u64 {
        self.next_deal += 1;
        self.next_deal - 1
    }

    /// The keys of a deal's cards and dice, and the place of each seat's bot. An agent's place is beyond the bots.
    #[inline]
    pub fn of_deal(&self, deal: u64) -> (Key, Key, [u8; TURTLES]) {
        let (schedule, seating) = (&self.schedule, self.schedule.seating(deal));
        let bots = from_fn(|seat| if seat < self.players() { schedule.bot(&seating, 0, seat) as u8 } else { 0 });
        (schedule.shuffle(deal, 0), schedule.luck(deal, 0, 0), bots)
    }
}
