//! Plays the sittings of one round on all threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc;

use rayon::ThreadPool;
use shell_sprint_bots::BotContext;
use shell_sprint_engine::Key;

use super::pool::EntrantPool;
use super::sitting::{self, SittingFormat, SittingGame};
use crate::Error;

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
                let key = self.key.child(number as u64);
                let games = sitting::play(self.context, self.format, self.pool, table, key, || is_void(table));
                if sender.send((number, games)).is_err() {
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
}
