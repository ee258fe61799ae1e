//! The idle processes of an experiment's outside bots. All threads share them, so that few are needed.

use std::sync::{Arc, Mutex, Weak};

use shell_sprint_bots::Player;

use crate::locked;

/// Tells one process of a pool from the others.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ProcessId {
    /// Its bot's place in the roster.
    pub bot: usize,
    number: usize,
}

#[derive(Default)]
pub struct ProcessPool(Mutex<PoolState>);

#[derive(Default)]
struct PoolState {
    /// The one that was given back last is at the end.
    idle: Vec<(ProcessId, Player)>,
    started: usize,
}

/// A pool lasts as long as some thread plays with it. The next stage may play the same deals, and so gets another.
#[derive(Clone, Default)]
pub struct SharedPool(Arc<Mutex<Weak<ProcessPool>>>);

impl SharedPool {
    pub fn join(&self) -> Arc<ProcessPool> {
        let mut current = locked(&self.0);
        let pool = current.upgrade().unwrap_or_default();
        *current = Arc::downgrade(&pool);
        pool
    }
}

impl ProcessPool {
    /// A process of `bot` that is none of those `barred`. If none is idle, `start` makes one.
    pub fn take(&self, bot: usize, barred: &[ProcessId], start: impl FnOnce() -> Player) -> (ProcessId, Player) {
        let mut state = locked(&self.0);
        if let Some(place) = state.idle.iter().rposition(|(id, _)| id.bot == bot && !barred.contains(id)) {
            return state.idle.remove(place);
        }
        state.started += 1;
        (ProcessId { bot, number: state.started }, start())
    }

    pub fn give_back(&self, id: ProcessId, player: Player) {
        locked(&self.0).idle.push((id, player));
    }
}

impl Drop for ProcessPool {
    fn drop(&mut self) {
        end_together(std::mem::take(&mut locked(&self.0).idle));
    }
}

/// Drops each on a thread of its own, since a process is given some time to end.
pub fn end_together(processes: Vec<impl Send>) {
    std::thread::scope(|scope| {
        for process in processes {
            drop(std::thread::Builder::new().spawn_scoped(scope, move || drop(process)));
        }
    });
}
