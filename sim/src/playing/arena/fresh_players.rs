//! Keeps a user's bot from seeing the same cards twice.
//!
//! A deal has a *playthrough* for each rotation and side, all with the same cards. A bot that remembered one would know
//! the roles in the next. So each playthrough gets processes and Rust values that are new to the deal.

use std::sync::Arc;

use shell_sprint_bots::Player;

use crate::playing::bot_table::BotTable;
use crate::playing::process_pool::{ProcessId, ProcessPool};
use crate::{OnFault, Roster};

/// One of the `count` playthroughs of a deal.
#[derive(Clone, Copy)]
pub(super) struct Playthrough {
    pub index: usize,
    pub count: usize,
}

pub(super) struct FreshPlayers {
    /// Each Rust bot of the user's, and its sets of players. The deals that are under way take turns at the sets.
    values: Vec<(usize, Vec<Vec<Player>>)>,
    /// The bots that are processes of their own.
    outside: Vec<usize>,
    pool: Arc<ProcessPool>,
    /// The processes that have played in this deal. With outside bots, a thread plays one deal at a time.
    barred: Vec<ProcessId>,
    /// The processes that are at the table.
    seated: Vec<ProcessId>,
}

impl FreshPlayers {
    /// `None` if every bot is built in or vouched for.
    pub fn new(roster: &Roster) -> Option<Self> {
        let bots = &roster.bots;
        let unknown = (0..bots.len()).filter(|&bot| !roster.is_vouched_for && !bots[bot].is_built_in);
        let (outside, inside): (Vec<_>, Vec<_>) = unknown.partition(|&bot| bots[bot].identity().is_outside());
        (outside.len() + inside.len() > 0).then(|| Self {
            values: inside.into_iter().map(|bot| (bot, Vec::new())).collect(),
            outside,
            pool: roster.processes.join(),
            barred: Vec::new(),
            seated: Vec::new(),
        })
    }

    /// Puts a playthrough's players at the tables, one table for each deal. `bots` are those at the first table.
    pub fn begin(&mut self, roster: &Roster, tables: &mut [BotTable], playthrough: Playthrough, bots: &[usize]) {
        self.exchange_values(tables, playthrough);
        if playthrough.index == 0 {
            self.barred.clear();
        }
        for &bot in bots.iter().filter(|bot| self.outside.contains(bot)) {
            let (id, mut player) = self.pool.take(bot, &self.barred, || roster.bots[bot].player());
            // What it played before depends on the threads, so it must not cause a forfeit here.
            if roster.on_fault == OnFault::Forfeit {
                player.allow_one_retry();
            }
            self.barred.push(id);
            self.seated.push(id);
            tables[0].players[bot].push(player);
        }
    }

    /// Takes those players back from the tables.
    pub fn end(&mut self, tables: &mut [BotTable], playthrough: Playthrough) {
        self.exchange_values(tables, playthrough);
        while let Some(id) = self.seated.pop() {
            tables[0].players[id.bot].pop().into_iter().for_each(|player| self.pool.give_back(id, player));
        }
    }

    #[inline]
    fn exchange_values(&mut self, tables: &mut [BotTable], playthrough: Playthrough) {
        let count = tables.len().max(playthrough.count);
        for (bot, sets) in &mut self.values {
            if sets.len() < count {
                sets.resize_with(count, Vec::new);
            }
            for (table, set) in tables.iter_mut().zip(playthrough.index..) {
                std::mem::swap(&mut table.players[*bot], &mut sets[if set < count { set } else { set - count }]);
            }
        }
    }
}
