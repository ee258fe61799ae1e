//! Many games at once, for a learner that chooses its moves from arrays of numbers.
//!
//! A seat that is played from outside is an *agent's*. A *step* is one move of an agent in each game, and all that
//! follows until an agent has a choice again.

mod lanes;
mod saved;
mod seats;
mod step;
mod table;
#[cfg(test)]
mod tests;
mod threads;

use shell_sprint_bots::encoding::Observations;
use shell_sprint_bots::encoding::action::{actions, counted_from, refusal};
use shell_sprint_bots::encoding::layout::{hand_size, place_in_hand, size};
use shell_sprint_bots::{BotContext, BotSpec};
use shell_sprint_engine::{BATCH, Record, Simd};

use self::lanes::AgentLanes;
pub use self::saved::SavedGames;
use self::seats::Seats;
use self::step::{Backend, Orders, PartOfStep};
pub use self::step::{EndedGame, Step};
use self::table::AgentTables;
use self::threads::Threads;
use crate::Error;

/// The size and the manner of an [`Environment`].
#[derive(Clone, Copy, Debug)]
pub struct EnvironmentSettings {
    /// How many games are under way at once.
    pub games: usize,
    /// The games in a series, or 1.
    pub series: usize,
    /// The most threads that share a step. They change no game.
    pub threads: usize,
    /// Whether a game that ends is begun again in the same step. If not, that takes a step of its own.
    pub restarts_at_once: bool,
}

/// Every seat's secrets in each game. Seats and turtles are counted from the agent's own, as in its observation.
pub struct Secrets {
    /// Each game has a turtle for each seat.
    pub roles: Vec<u8>,
    /// Each seat of each game has the copies of each card.
    pub hands: Vec<u8>,
}

/// Games in which agents play against bots or against each other. Both engines give the same steps.
pub struct Environment {
    seats: Seats,
    settings: EnvironmentSettings,
    simd: Simd,
    /// Each thread has a part of this many games, and the last has what is left.
    part_size: usize,
    /// There are none before a reset, and after a failure halfway, which leaves the games out of step.
    parts: Vec<Box<dyn Backend>>,
    threads: Threads,
}

impl Environment {
    /// One agent in each game, among `opponents`, which are places in `bots`. Without any, every seat is an agent's.
    pub fn new(
        settings: EnvironmentSettings,
        context: &BotContext,
        bots: &[BotSpec],
        opponents: Vec<usize>,
    ) -> Result<Self, Error> {
        let seats = Seats::new(context, bots, opponents, settings.series)?;
        Ok(Self { seats, settings, simd: context.simd(), part_size: 1, parts: Vec::new(), threads: Threads::default() })
    }

    /// Begins every game anew. The seed decides all the games that follow.
    pub fn reset(&mut self, seed: u64) -> Result<Observations, Error> {
        self.make_parts(seed)?;
        Ok(self.play(Orders::Begin)?.next)
    }

    fn make_parts(&mut self, seed: u64) -> Result<(), Error> {
        let EnvironmentSettings { games, threads, .. } = self.settings;
        self.seats.set_seed(seed);
        self.parts.clear();
        let policies = (self.simd != Simd::OFF).then(|| AgentLanes::policies(&self.seats)).flatten();
        if policies.is_none() {
            AgentTables::check_memory(&self.seats, games)?;
        }
        self.part_size = games.div_ceil(threads).next_multiple_of(if policies.is_some() { BATCH } else { 1 });
        for slots in (0..games).step_by(self.part_size).map(|first| first..games.min(first + self.part_size)) {
            self.parts.push(
                match policies.clone().and_then(|it| AgentLanes::new(&self.seats, slots.clone(), it, self.simd)) {
                    Some(lanes) => Box::new(lanes),
                    None => Box::new(AgentTables::new(&self.seats, slots)),
                },
            );
        }
        Ok(())
    }

    /// Fails before a reset, and after a failure that lost the games.
    pub fn check_begun(&self) -> Result<(), Error> {
        if self.parts.is_empty() { Err(Error::Failed("no game has begun. Call `reset` first.".into())) } else { Ok(()) }
    }

    /// Plays an action in each game that goes on, and begins another in place of each that was over. If an action is
    /// illegal, no game changes.
    pub fn step(&mut self, actions: &[i64]) -> Result<Step, Error> {
        assert_eq!(actions.len(), self.settings.games, "each game needs an action");
        for (place, (part, actions)) in self.parts.iter().zip(actions.chunks(self.part_size)).enumerate() {
            if let Some((game, role)) = part.find_illegal(actions) {
                let (game, refusal) = (place * self.part_size + game, refusal(&self.seats.rules, role, actions[game]));
                return Err(Error::BadInput(format!("in game {game}, {refusal} No game has changed.")));
            }
        }
        self.play(Orders::Act { actions, restarts_at_once: self.settings.restarts_at_once })
    }

    /// Begins another game in place of each that is marked.
    pub fn restart(&mut self, marks: &[bool]) -> Result<Observations, Error> {
        assert_eq!(marks.len(), self.settings.games, "each game needs a mark");
        Ok(self.play(Orders::Restart(marks))?.next)
    }

    /// What the agent that is to move sees in each game, as the last step or reset gave it.
    pub fn observe(&mut self) -> Result<Observations, Error> {
        Ok(self.play(Orders::Wait)?.next)
    }

    fn play(&mut self, orders: Orders) -> Result<Step, Error> {
        self.check_begun()?;
        let Self { seats, part_size, .. } = &*self;
        let (mut next, blank) =
            (Observations::blank(&seats.rules, self.settings.games), Observations::blank(&seats.rules, 0));
        let numbers = next.numbers.chunks_mut(part_size * size(blank.definitions));
        let steps = numbers.zip(next.masks.chunks_mut(part_size * actions(blank.definitions)));
        let steps = steps.map(|next| PartOfStep { next, ended: Vec::new(), last: blank.clone() });
        let mut parts: Vec<_> = (0..).step_by(*part_size).zip(&mut self.parts).zip(steps).collect();
        let played = self
            .threads
            .for_each(&mut parts, |((first, part), step)| part.play(&self.seats, orders.from(*first), step));
        let (mut ended, mut last) = (Vec::new(), blank);
        for (_, step) in parts {
            ended.extend(step.ended);
            last.append(&step.last);
        }
        played.inspect_err(|_| self.parts.clear())?;
        Ok(Step { next, ended, last })
    }

    /// Every seat's role and hand.
    pub fn secrets(&self) -> Result<Secrets, Error> {
        self.check_begun()?;
        let (players, cards) = (self.seats.players(), hand_size(self.seats.rules.definitions().len()));
        let seats = self.settings.games * players;
        let (mut roles, mut hands) = (Vec::with_capacity(seats), vec![0; seats * cards]);
        for game in 0..self.settings.games {
            let mut own = None;
            self.parts[game / self.part_size].secrets(&self.seats, game % self.part_size, &mut |role, hand| {
                let own = *own.get_or_insert(role);
                hand.iter().for_each(|&card| hands[roles.len() * cards + place_in_hand(own, card)] += 1);
                roles.push(counted_from(own, role).index() as u8);
            });
        }
        Ok(Secrets { roles, hands })
    }

    /// One game, if it has begun, and the seat whose row it last gave.
    pub fn record(&self, game: usize) -> Result<Option<(Record, usize)>, Error> {
        let part = self.parts.get(game / self.part_size).filter(|_| game < self.settings.games);
        let replayed = part.map(|part| part.save(game % self.part_size).replay(&self.seats, game)).transpose()?;
        Ok(replayed.map(|(game, seat)| (game.record().clone(), seat)))
    }

    /// The games as they stand, if they have begun.
    pub fn save(&self) -> Option<SavedGames> {
        let save = |game: usize| Some(self.parts.get(game / self.part_size)?.save(game % self.part_size));
        Some(SavedGames { seed: self.seats.seed, games: (0..self.settings.games).map(save).collect::<Option<_>>()? })
    }

    /// Takes up the games that an environment with the same rules, seats and number of games saved.
    pub fn load(&mut self, saved: &SavedGames) -> Result<(), Error> {
        if saved.games.len() != self.settings.games {
            return Err(saved::damaged());
        }
        self.make_parts(saved.seed)?;
        let mut games = saved.games.iter().enumerate();
        let loaded = games
            .try_for_each(|(game, it)| self.parts[game / self.part_size].load(&self.seats, game % self.part_size, it));
        loaded.inspect_err(|_| self.parts.clear())?;
        self.observe().map(drop)
    }
}
