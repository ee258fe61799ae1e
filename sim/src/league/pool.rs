//! The entrants' players, of which only so many may be processes at once.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use shell_sprint_bots::{BadBot, BotContext, BotSpec, Player, PreparedBot};

use crate::locked;
use crate::playing::batching::tables_among;
use crate::playing::process_pool::end_together;

pub(super) struct EntrantPool {
    most_processes: usize,
    state: Mutex<EntrantPoolState>,
}

#[derive(Default)]
struct EntrantPoolState {
    /// Each entrant's bot, with the time that it took to start.
    bots: BTreeMap<usize, (PreparedBot, Duration)>,
    idle: Vec<IdlePlayer>,
    processes: usize,
}

struct IdlePlayer {
    entrant: usize,
    player: Player,
    is_process: bool,
    since: Instant,
}

impl EntrantPool {
    /// There must be room for a table of processes on every thread.
    pub fn new(most_processes: usize) -> Self {
        Self { most_processes, state: Mutex::default() }
    }

    /// Gets an entrant ready to play, which for an outside bot means starting it.
    pub fn start(&self, entrant: usize, spec: &BotSpec, context: &BotContext) -> Result<(), BadBot> {
        let is_outside = spec.identity().is_outside();
        if is_outside {
            self.make_room();
        }
        let start = Instant::now();
        let bot = spec.prepare(context).inspect_err(|_| locked(&self.state).processes -= usize::from(is_outside))?;
        let mut player = bot.player();
        // This takes over the process that has just answered, so that it can be ended like any other.
        drop(player.conversation().map(|conversation| conversation.start()));
        locked(&self.state).bots.insert(entrant, (bot, start.elapsed()));
        self.give_back(entrant, player);
        Ok(())
    }

    /// How many games among these entrants, which have been started, are played side by side.
    pub fn tables_among(&self, entrants: &[usize]) -> usize {
        let state = locked(&self.state);
        tables_among(entrants.iter().map(|entrant| &state.bots[entrant].0))
    }

    /// A player of an entrant that has been started.
    pub fn take(&self, entrant: usize) -> Player {
        let mut state = locked(&self.state);
        if let Some(place) = state.idle.iter().rposition(|idle| idle.entrant == entrant) {
            return state.idle.remove(place).player;
        }
        let bot = state.bots[&entrant].0.clone();
        drop(state);
        if bot.identity().is_outside() {
            self.make_room();
        }
        bot.player()
    }

    pub fn give_back(&self, entrant: usize, mut player: Player) {
        let is_process = player.conversation().is_some();
        locked(&self.state).idle.push(IdlePlayer { entrant, player, is_process, since: Instant::now() });
    }

    /// Counts one more process. If that is too many, it ends the one that has waited longest for what it costs to
    /// start.
    fn make_room(&self) {
        let mut state = locked(&self.state);
        let staleness = |idle: &IdlePlayer| idle.since.elapsed().div_duration_f64(state.bots[&idle.entrant].1);
        let processes = state.idle.iter().enumerate().filter(|(_, idle)| idle.is_process);
        let stalest = processes.map(|(place, idle)| (place, staleness(idle))).max_by(|a, b| a.1.total_cmp(&b.1));
        let ending =
            stalest.filter(|_| state.processes >= self.most_processes).map(|(place, _)| state.idle.remove(place));
        state.processes += usize::from(ending.is_none());
        // Ending it may take a while, in which others need the lock.
        drop(state);
    }

    pub fn end_all(&self) {
        let idle = std::mem::take(&mut locked(&self.state).idle);
        end_together(idle.into_iter().filter(|idle| idle.is_process).collect());
    }
}

impl Drop for EntrantPool {
    fn drop(&mut self) {
        self.end_all();
    }
}
