//! Keeps a user's bot from seeing the same cards twice.
//!
//! A deal has a *playthrough* for each rotation and side, all with the same cards. A bot that remembered one would know
//! the roles in the next. So each playthrough gets processes and Rust values that are new to the deal.

use std::collections::VecDeque;
use std::sync::Arc;

use shell_sprint_bots::Player;

use crate::playing::bot_table::BotTable;
use crate::playing::process_pool::{ProcessId, ProcessPool};
use crate::{OnFault, Roster};

/// The players of each Rust bot of the user's, which take their seats together. The number tells it from other sets.
type ValueSet = (usize, Vec<Vec<Player>>);

pub(super) struct FreshPlayers {
    /// The user's bots that are Rust values, and those that are processes of their own.
    inside: Vec<usize>,
    outside: Vec<usize>,
    /// The sets that are at no table. The one that has waited longest is first.
    idle: VecDeque<ValueSet>,
    sets: usize,
    pool: Arc<ProcessPool>,
}

/// Who has played in the deal at one table.
#[derive(Default)]
pub(super) struct Acquainted {
    sets: Vec<usize>,
    processes: Vec<ProcessId>,
    /// The set and the processes that are at the table now. That set holds what the table had in its place.
    seated_set: Option<ValueSet>,
    seated_processes: Vec<ProcessId>,
}

impl Acquainted {
    pub fn new_deal(&mut self) {
        self.sets.clear();
        self.processes.clear();
    }
}

impl FreshPlayers {
    /// `None` if every bot is built in or vouched for.
    pub fn new(roster: &Roster) -> Option<Self> {
        let bots = &roster.bots;
        let unknown = (0..bots.len()).filter(|&bot| !roster.is_vouched_for && !bots[bot].is_built_in);
        let (outside, inside): (Vec<_>, Vec<_>) = unknown.partition(|&bot| bots[bot].identity().is_outside());
        let is_needed = outside.len() + inside.len() > 0;
        is_needed.then(|| Self { inside, outside, idle: VecDeque::new(), sets: 0, pool: roster.processes.join() })
    }

    /// Puts the players of a playthrough with these `bots` at a table.
    pub fn begin(&mut self, roster: &Roster, table: &mut BotTable, acquainted: &mut Acquainted, bots: &[usize]) {
        let stranger = self.idle.iter().position(|(number, _)| !acquainted.sets.contains(number));
        let mut set = stranger.and_then(|place| self.idle.remove(place)).unwrap_or_else(|| {
            self.sets += 1;
            (self.sets, self.inside.iter().map(|_| Vec::new()).collect())
        });
        self.exchange(table, &mut set);
        acquainted.sets.push(set.0);
        acquainted.seated_set = Some(set);
        for &bot in bots.iter().filter(|bot| self.outside.contains(bot)) {
            let (id, mut player) = self.pool.take(bot, &acquainted.processes, || roster.bots[bot].player());
            // What it played before depends on the threads, so it must not cause a forfeit here.
            if roster.on_fault == OnFault::Forfeit {
                player.allow_one_retry();
            }
            acquainted.processes.push(id);
            acquainted.seated_processes.push(id);
            table.players[bot].push(player);
        }
    }

    /// Takes those players back from the table.
    pub fn end(&mut self, table: &mut BotTable, acquainted: &mut Acquainted) {
        if let Some(mut set) = acquainted.seated_set.take() {
            self.exchange(table, &mut set);
            self.idle.push_back(set);
        }
        while let Some(id) = acquainted.seated_processes.pop() {
            table.players[id.bot].pop().into_iter().for_each(|player| self.pool.give_back(id, player));
        }
    }

    #[inline]
    fn exchange(&self, table: &mut BotTable, (_, players): &mut ValueSet) {
        self.inside.iter().zip(players).for_each(|(&bot, players)| std::mem::swap(&mut table.players[bot], players));
    }
}
