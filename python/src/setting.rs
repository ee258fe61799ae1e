//! What all the games of a `VectorEnv` share.

use std::array::from_fn;

use shell_sprint::{Key, Rules};
use shell_sprint_bots::{Player, PreparedBot};
use shell_sprint_engine::TURTLES;
use shell_sprint_sim::Schedule;

pub struct Setting {
    pub rules: Rules,
    pub schedule: Schedule,
    pub bots: Vec<PreparedBot>,
    /// By bot: one player for every game. A quick bot that follows the turns has none, since it keeps little and
    /// would lose much time reading each game anew.
    pub shared: Vec<Option<Player>>,
    /// The places among `bots` of the opponents, as they were listed.
    opponents: Vec<usize>,
    /// Whichever game is to begin takes this. Within a step, they take their deals in order.
    next_deal: u64,
    /// Those played at once.
    pub games: usize,
    pub restarts_at_once: bool,
}

impl Setting {
    pub fn new(rules: Rules, players: usize, bots: Vec<PreparedBot>, quick: &[bool], opponents: Vec<usize>) -> Self {
        let shared =
            bots.iter().zip(quick).map(|(bot, quick)| (bot.is_table() || !quick).then(|| bot.player())).collect();
        let schedule = Schedule::solo(Key::default(), players);
        Self { rules, schedule, bots, shared, opponents, next_deal: 0, games: 1, restarts_at_once: true }
    }

    pub fn set_seed(&mut self, seed: u64) {
        let (learner, players) = (self.bots.len(), self.schedule.players());
        self.schedule = Schedule::comparing(Key::from_seed(seed), &[learner], &self.opponents, players, 1);
        self.next_deal = 0;
    }

    pub fn take_deal(&mut self) -> u64 {
        self.next_deal += 1;
        self.next_deal - 1
    }

    /// The learner's seat in a deal, and the place of each other seat's bot.
    #[inline]
    pub fn seating(&self, deal: u64) -> (usize, [usize; TURTLES]) {
        let (seating, players) = (self.schedule.seating(deal), self.schedule.players());
        let bots = from_fn(|seat| if seat < players { self.schedule.bot(&seating, 0, seat) } else { 0 });
        ((0..TURTLES).map(|seat| seat * usize::from(bots[seat] == self.bots.len())).sum(), bots)
    }
}
