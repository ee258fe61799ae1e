//! Playing many games side by side, so that a batched bot is asked for many of them at once.

use shell_sprint_bots::{BatchKey, Choice, Player, PreparedBot};
use shell_sprint_engine::{BATCH, Dice, Record};

use crate::Error;

/// The most tables, as a multiple of the largest batch.
const MOST_BATCHES: usize = 4;
/// Batches dwindle as the last games end. With this many games for each table, most batches are full all the same.
pub const GAMES_FOR_EACH_TABLE: usize = 4;

/// A table at which a batched bot may be to move.
pub trait Waiting {
    /// That bot's player, its game and its dice.
    fn mover(&mut self) -> (&mut Player, &Record, Dice);
}

/// How many games are played side by side for bots with these batch sizes. It is 1 if there are none.
pub fn tables_for(batch_sizes: impl Iterator<Item = usize> + Clone) -> usize {
    batch_sizes.clone().max().map_or(1, |largest| batch_sizes.sum::<usize>().min(MOST_BATCHES * largest))
}

/// The same for these bots. An outside bot would need a process for each game.
pub fn tables_among<'a>(bots: impl Iterator<Item = &'a PreparedBot> + Clone) -> usize {
    let any_outside = bots.clone().any(|bot| bot.identity().is_outside());
    if any_outside { 1 } else { tables_for(bots.filter_map(|bot| bot.batch_size)) }
}

/// The deals that a thread with this many tables should take at a time. A bot with small batches may be slow, and then
/// prompt progress matters more than full batches.
pub fn deals_together(tables: usize) -> usize {
    if tables > 2 * BATCH { GAMES_FOR_EACH_TABLE * tables } else { tables }
}

/// Plays at all tables until none waits for a bot.
///
/// `play_on` is given a table with its place, and the choice that it waited for, if it did. It plays until a batched bot
/// is to move and returns that bot's key, or else until the table has nothing more to do.
pub fn play_side_by_side<T: Waiting>(
    tables: &mut [T],
    mut play_on: impl FnMut(usize, &mut T, Option<Choice>) -> Result<Option<BatchKey>, Error>,
) -> Result<(), Error> {
    let mut queues: Vec<(BatchKey, Vec<(usize, &mut T)>)> = Vec::new();
    let mut ready: Vec<(usize, &mut T)> = tables.iter_mut().enumerate().collect();
    let mut choices = Vec::new();
    loop {
        let mut chosen = choices.drain(..);
        for (place, table) in ready.drain(..) {
            let Some(key) = play_on(place, table, chosen.next())? else { continue };
            match queues.iter_mut().find(|(known, _)| *known == key) {
                Some((_, queue)) => queue.push((place, table)),
                None => queues.push((key, vec![(place, table)])),
            }
        }
        drop(chosen);
        // The bot with the fullest batch goes first, and the others' fill up meanwhile.
        let waiting = queues.iter_mut().filter(|(_, queue)| !queue.is_empty());
        let fullest = waiting.max_by_key(|(key, queue)| (queue.len() << 16) / key.size);
        let Some((key, queue)) = fullest else { return Ok(()) };
        ready.extend(queue.drain(..key.size.min(queue.len())));
        Player::choose_many(&mut ready.iter_mut().map(|(_, table)| table.mover()).collect::<Vec<_>>(), &mut choices);
    }
}
