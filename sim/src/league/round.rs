//! Plays the sittings of one round on all threads.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use rayon::ThreadPool;
use shell_sprint_bots::{BotContext, Fault, SeatFault};
use shell_sprint_engine::{Dice, Game, Key, Series};

use super::FAULTS_THAT_EJECT;
use super::pool::EntrantPool;
use super::sitting::{SittingFormat, SittingGame};
use crate::Error;
use crate::playing::batching::{deals_together, play_side_by_side};
use crate::playing::bot_table::{BotTable, FaultHandler, check_cancelled};

pub(super) struct Round<'a> {
    pub context: &'a BotContext,
    pub format: SittingFormat,
    pub pool: &'a EntrantPool,
    /// For each sitting, the entrant in each chair.
    pub tables: &'a [Vec<usize>],
    pub key: Key,
}

/// What a thread takes on at a time.
enum Job {
    Alone(usize),
    /// Sittings with a batched bot, which are played at this many tables.
    SideBySide {
        sittings: Vec<usize>,
        tables: usize,
    },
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
        let (jobs, next) = (self.jobs(threads.current_num_threads()), AtomicUsize::new(0));
        let work = |sender: &mpsc::Sender<_>| {
            while let Some(job) = jobs.get(next.fetch_add(1, Ordering::SeqCst)) {
                let played = match job {
                    &Job::Alone(sitting) => {
                        vec![(sitting, self.play_sitting(sitting, || is_void(&self.tables[sitting])))]
                    }
                    Job::SideBySide { sittings, tables } => match self.play_side_by_side(sittings, *tables) {
                        Ok(games) => sittings.iter().copied().zip(games.into_iter().map(Ok)).collect(),
                        Err(error) => vec![(sittings[0], Err(error))],
                    },
                };
                if sender.send(played).is_err() {
                    return;
                }
            }
        };
        threads.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            scope.spawn_broadcast(move |_, _| work(&sender));
            let mut early = BTreeMap::new();
            for (number, table) in self.tables.iter().enumerate() {
                while !early.contains_key(&number) {
                    early.extend(receiver.recv().map_err(|_| Error::Failed("the threads ended early".into()))?);
                }
                let games = early.remove(&number).expect("it has come")?;
                if !is_void(table) {
                    record(table, &games)?.iter().for_each(|&entrant| ejected[entrant].store(true, Ordering::SeqCst));
                }
            }
            Ok(())
        })
    }

    /// The jobs in the order of their first sittings.
    fn jobs(&self, threads: usize) -> Vec<Job> {
        let (together, alone): (Vec<_>, Vec<_>) =
            (0..self.tables.len()).partition(|&sitting| self.pool.tables_among(&self.tables[sitting]) > 1);
        let entrants: BTreeSet<usize> = together.iter().flat_map(|&sitting| self.tables[sitting].clone()).collect();
        let tables = self.pool.tables_among(&Vec::from_iter(entrants));
        // Each series of a sitting has a table. More threads are used only as far as their tables are filled.
        let series = together.len() * self.format.players;
        let jobs = series.div_ceil(deals_together(tables)).max(threads.min(series / tables)).max(1);
        let groups = together.chunks(together.len().div_ceil(jobs).max(1));
        let groups = groups.map(|sittings| (sittings[0], Job::SideBySide { sittings: sittings.to_vec(), tables }));
        let all: BTreeMap<_, _> =
            alone.into_iter().map(|sitting| (sitting, Job::Alone(sitting))).chain(groups).collect();
        all.into_values().collect()
    }

    /// Plays one of the sittings. It gives up, with no games, as soon as the sitting `is_void`.
    fn play_sitting(&self, sitting: usize, is_void: impl Fn() -> bool) -> Result<Vec<SittingGame>, Error> {
        let mut table = BotTable::new(self.context, self.format.players);
        let mut play_all = || {
            let mut games: Vec<SittingGame> = Vec::new();
            while games.len() < self.format.games() && !self.ejects(&games) {
                if is_void() {
                    return Ok(Vec::new());
                }
                let mut faults = Vec::new();
                self.begin_game(&mut table, sitting, games.len());
                table.play_to_the_end(self.context, None, forfeit(&mut faults))?;
                games.push(self.end_game(&mut table, faults)?);
            }
            Ok(games)
        };
        let games = play_all();
        self.clear(&mut table, sitting);
        games
    }

    /// Gives the games that [`Self::play_sitting`] would, for each of these sittings.
    fn play_side_by_side(&self, sittings: &[usize], tables: usize) -> Result<Vec<Vec<SittingGame>>, Error> {
        let (each, legs) = (self.format.games(), self.format.series.unwrap_or(1));
        // Here the games of all the sittings are numbered together.
        let mut games: Vec<Option<SittingGame>> = (0..sittings.len() * each).map(|_| None).collect();
        let mut first_legs = (0..games.len()).step_by(legs);
        let new_table = |_| BotTable::new(self.context, self.format.players);
        let mut tables: Vec<BotTable> = (0..tables.min(first_legs.len())).map(new_table).collect();
        let mut under_way = vec![(0, Vec::new()); tables.len()];
        play_side_by_side(&mut tables, |place, table, mut chosen| {
            let (game, faults) = &mut under_way[place];
            loop {
                if chosen.is_none() {
                    let Some(next) = Some(*game).filter(|game| game % legs > 0).or_else(|| first_legs.next()) else {
                        return Ok(None);
                    };
                    *game = next;
                    self.begin_game(table, sittings[next / each], next % each);
                }
                if let Some(key) = table.play_to_a_batch(self.context, chosen.take(), None, forfeit(faults))? {
                    return Ok(Some(key));
                }
                games[*game] = Some(self.end_game(table, std::mem::take(faults))?);
                if (*game + 1) % legs == 0 {
                    self.clear(table, sittings[*game / each]);
                }
                *game += 1;
            }
        })?;
        let until_ejection = |all: &mut [Option<SittingGame>]| {
            let mut games: Vec<SittingGame> = all.iter_mut().filter_map(Option::take).collect();
            games.truncate((0..each).find(|&count| self.ejects(&games[..count])).unwrap_or(each));
            games
        };
        Ok(games.chunks_mut(each).map(until_ejection).collect())
    }

    /// Whether a chair has faulted often enough to be ejected, which ends a sitting early.
    fn ejects(&self, games: &[SittingGame]) -> bool {
        let faults_running =
            |chair| games.iter().rev().take_while(|it| it.faults.iter().any(|(own, _)| *own == chair)).count();
        (0..self.format.players).any(|chair| faults_running(chair) >= FAULTS_THAT_EJECT as usize)
    }

    /// Each chair counts as a bot of its own at the table.
    fn begin_game(&self, table: &mut BotTable, sitting: usize, number: usize) {
        let &Self { context, format, pool, .. } = self;
        let new_player = |chair: usize| {
            let mut player = pool.take(self.tables[sitting][chair]);
            // What a process played before depends on the threads, so it must not cause a fault here.
            player.allow_one_retry();
            player
        };
        // The log shows the dice, so both keys come through a hash that cannot be undone.
        let key = self.key.child(sitting as u64);
        let [cards, luck] = [0, 1].map(|part| Key::from_seed(Dice::new(key, 2 * number + part).seed()));
        let series = match format.leg(number) {
            0 => format.series.map(|games| Series::new(games, format.players)),
            _ => table.game.series_after(),
        };
        table.begin_game(Game::deal(context.rules(), format.players, cards), luck, &format.chairs(number), new_player);
        table.game.set_series(series);
    }

    fn end_game(&self, table: &mut BotTable, mut faults: Vec<(usize, Fault)>) -> Result<SittingGame, Error> {
        check_cancelled(self.context)?;
        table.end_game(self.context, forfeit(&mut faults))?;
        Ok(SittingGame { game: table.game.clone(), faults })
    }

    /// Gives the table's players back to the pool.
    fn clear(&self, table: &mut BotTable, sitting: usize) {
        for (&entrant, players) in self.tables[sitting].iter().zip(&mut table.players) {
            players.drain(..).for_each(|player| self.pool.give_back(entrant, player));
        }
    }
}

/// Every fault of a bot's own forfeits the game, and is noted with its chair.
fn forfeit(faults: &mut Vec<(usize, Fault)>) -> impl FaultHandler {
    |chair, at: SeatFault| {
        if !at.fault.is_the_bots {
            return Err(Error::Failed(format!("a bot could not be started again: {}", at.fault)));
        }
        faults.push((chair, at.fault));
        Ok(())
    }
}
