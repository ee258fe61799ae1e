//! A deal is played in several *sittings*, one for each rotation and candidate, all with the same cards. A user's bot that
//! remembered one would know the roles in the next. So each sitting has processes and values that are new to the deal.

use std::sync::Arc;

use shell_sprint_bots::Player;

use super::table::BotTable;
use crate::playing::process_pool::ProcessPool;
use crate::{OnFault, Roster};

pub(super) struct Substitutes {
    /// Each Rust bot of the user's, and its sets of players. The deals that are under way take turns at the sets.
    values: Vec<(usize, Vec<Vec<Player>>)>,
    outside: Vec<usize>,
    pool: Arc<ProcessPool>,
    /// The processes that have played in this deal. With outside bots, a thread plays one deal at a time.
    barred: Vec<usize>,
    /// The bot and the number of each that is at the table.
    seated: Vec<(usize, usize)>,
}

impl Substitutes {
    /// `None` if no bot needs any.
    pub fn new(roster: &Roster) -> Option<Self> {
        let bots = roster.bots();
        let unknown = (0..bots.len()).filter(|&bot| !roster.is_vouched_for() && !bots[bot].is_built_in());
        let (outside, inside): (Vec<_>, Vec<_>) = unknown.partition(|&bot| bots[bot].identity().is_outside());
        (outside.len() + inside.len() > 0).then(|| Self {
            values: inside.into_iter().map(|bot| (bot, Vec::new())).collect(),
            outside,
            pool: roster.processes().join(),
            barred: Vec::new(),
            seated: Vec::new(),
        })
    }

    /// Puts a sitting's players at the tables, one for each deal. `bots` is by seat, at the first table.
    pub fn begin(&mut self, roster: &Roster, tables: &mut [BotTable], [sitting, sittings]: [usize; 2], bots: &[usize]) {
        self.exchange_values(tables, sitting, sittings);
        if sitting == 0 {
            self.barred.clear();
        }
        for &bot in bots.iter().filter(|bot| self.outside.contains(bot)) {
            let (number, mut player) = self.pool.take(bot, &self.barred, || roster.bots()[bot].player());
            // What it played before depends on the threads, so it must not cause a forfeit here.
            if roster.on_fault() == OnFault::Forfeit {
                player.allow_one_retry();
            }
            self.barred.push(number);
            self.seated.push((bot, number));
            tables[0].players[bot].push(player);
        }
    }

    pub fn end(&mut self, tables: &mut [BotTable], [sitting, sittings]: [usize; 2]) {
        self.exchange_values(tables, sitting, sittings);
        while let Some((bot, number)) = self.seated.pop() {
            tables[0].players[bot].pop().into_iter().for_each(|player| self.pool.give_back(bot, (number, player)));
        }
    }

    #[inline]
    fn exchange_values(&mut self, tables: &mut [BotTable], sitting: usize, sittings: usize) {
        let count = tables.len().max(sittings);
        for (bot, sets) in &mut self.values {
            if sets.len() < count {
                sets.resize_with(count, Vec::new);
            }
            for (table, set) in tables.iter_mut().zip(sitting..) {
                std::mem::swap(&mut table.players[*bot], &mut sets[if set < count { set } else { set - count }]);
            }
        }
    }
}
