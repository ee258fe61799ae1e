//! Plays the sittings of one round on all threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use rayon::ThreadPool;
use shell_sprint_bots::{BotContext, SeatFault};
use shell_sprint_engine::{Dice, Game, Key, Series};

use super::FAULTS_THAT_EJECT;
use super::pool::EntrantPool;
use super::sitting::{SittingFormat, SittingGame};
use crate::Error;
use crate::playing::bot_table::{BotTable, check_cancelled};

pub(super) struct Round<'a> {
    pub context: &'a BotContext,
    pub format: SittingFormat,
    pub pool: &'a EntrantPool,
    /// For each sitting, the entrant in each chair.
    pub tables: &'a [Vec<usize>],
    pub key: Key,
}

impl Round<'_> {
    /// Hands each sitting's table and games to `record`, which returns the entrants that the sitting ejected.
    ///
    /// Sittings are recorded in their order, and none with an ejected entrant counts. So the threads change nothing.
    pub fn play(
        &self,
        threads: &ThreadPool,
        mut record: impl FnMut(&[usize], &[SittingGame]) -> Result<Vec<usize>, Error>,
    ) -> Result<(), Error> {
        let entrants = self.tables.iter().flatten().max().map_or(0, |last| last + 1);
        let ejected: Vec<AtomicBool> = (0..entrants).map(|_| AtomicBool::new(false)).collect();
        let is_void = |table: &[usize]| table.iter().any(|&entrant| ejected[entrant].load(Ordering::SeqCst));
        let next = AtomicUsize::new(0);
        let work = |sender: mpsc::Sender<_>| {
            loop {
                let number = next.fetch_add(1, Ordering::SeqCst);
                let Some(table) = self.tables.get(number) else { return };
                if sender.send((number, self.play_sitting(number, || is_void(table)))).is_err() {
                    return;
                }
            }
        };
        threads.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; threads.current_num_threads()] {
                scope.spawn(|_| work(sender));
            }
            let mut early = BTreeMap::new();
            for (number, table) in self.tables.iter().enumerate() {
                while !early.contains_key(&number) {
                    early.extend([receiver.recv().map_err(|_| Error::Failed("the threads ended early".into()))?]);
                }
                let games = early.remove(&number).expect("it has come")?;
                if !is_void(table) {
                    record(table, &games)?.iter().for_each(|&entrant| ejected[entrant].store(true, Ordering::SeqCst));
                }
            }
            Ok(())
        })
    }

    /// Plays one of the sittings. It gives up, with no games, as soon as the sitting `is_void`, and
    /// it ends early once a chair has faulted often enough to be ejected.
    fn play_sitting(&self, sitting: usize, is_void: impl Fn() -> bool) -> Result<Vec<SittingGame>, Error> {
        let &Self { context, format, pool, .. } = self;
        let (entrants, key) = (&self.tables[sitting], self.key.child(sitting as u64));
        let new_player = |chair: usize| {
            let mut player = pool.take(entrants[chair]);
            // What a process played before depends on the threads, so it must not cause a fault here.
            player.allow_one_retry();
            player
        };
        // Each chair counts as a bot of its own at the table.
        let mut table = BotTable::new(context, format.players);
        let mut play_all = || {
            let mut games: Vec<SittingGame> = Vec::new();
            for number in 0..format.games() {
                if is_void() {
                    return Ok(Vec::new());
                }
                // The log shows the dice, so both keys come through a hash that cannot be undone.
                let [cards, luck] = [0, 1].map(|part| Key::from_seed(Dice::new(key, 2 * number + part).seed()));
                let series = match format.leg(number) {
                    0 => format.series.map(|games| Series::new(games, format.players)),
                    _ => table.game.series_after(),
                };
                let opening = Game::deal(context.rules(), format.players, cards);
                table.begin_game(opening, luck, &format.chairs(number), new_player);
                table.game.set_series(series);
                games.push(play_game(context, &mut table)?);
                let faults_running =
                    |chair| games.iter().rev().take_while(|it| it.faults.iter().any(|(own, _)| *own == chair)).count();
                if (0..format.players).any(|chair| faults_running(chair) >= FAULTS_THAT_EJECT as usize) {
                    break;
                }
            }
            Ok(games)
        };
        let games = play_all();
        for (&entrant, players) in entrants.iter().zip(table.players) {
            players.into_iter().for_each(|player| pool.give_back(entrant, player));
        }
        games
    }
}

/// Every fault of a bot's own forfeits the game.
fn play_game(context: &BotContext, table: &mut BotTable) -> Result<SittingGame, Error> {
    let mut faults = Vec::new();
    let mut forfeit = |chair, at: SeatFault| {
        if !at.fault.is_the_bots {
            return Err(Error::Failed(format!("a bot could not be started again: {}", at.fault)));
        }
        faults.push((chair, at.fault));
        Ok(())
    };
    table.play_to_the_end(context, None, &mut forfeit)?;
    check_cancelled(context)?;
    table.end_game(context, None, &mut forfeit)?;
    Ok(SittingGame { game: table.game.clone(), faults })
}
