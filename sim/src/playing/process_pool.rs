//! The idle processes of an experiment's outside bots. All threads share them, so that few are needed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use shell_sprint_bots::Player;

/// A process's number among those of its pool, and the player that talks to it.
pub type Process = (usize, Player);

#[derive(Default)]
pub struct ProcessPool(Mutex<Idle>);

#[derive(Default)]
struct Idle {
    /// With each one's bot, the latest last.
    processes: Vec<(usize, Process)>,
    started: usize,
}

/// A pool lasts as long as some thread plays with it. The next stage may play the same deals, and so gets another.
#[derive(Clone, Default)]
pub struct SharedPool(Arc<Mutex<Weak<ProcessPool>>>);

impl SharedPool {
    pub fn join(&self) -> Arc<ProcessPool> {
        let mut current = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let pool = current.upgrade().unwrap_or_default();
        *current = Arc::downgrade(&pool);
        pool
    }
}

impl ProcessPool {
    fn idle(&self) -> MutexGuard<'_, Idle> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A process of `bot` that is none of those `barred`. If none is idle, `start` makes one.
    pub fn take(&self, bot: usize, barred: &[usize], start: impl FnOnce() -> Player) -> Process {
        let mut idle = self.idle();
        match idle.processes.iter().rposition(|(own, (number, _))| *own == bot && !barred.contains(number)) {
            Some(place) => idle.processes.remove(place).1,
            None => {
                idle.started += 1;
                (idle.started, start())
            }
        }
    }

    pub fn give_back(&self, bot: usize, process: Process) {
        self.idle().processes.push((bot, process));
    }
}

impl Drop for ProcessPool {
    fn drop(&mut self) {
        end_together(std::mem::take(&mut self.idle().processes));
    }
}

/// Each process has some time to end, and they all take it at once.
pub fn end_together(processes: Vec<impl Send>) {
    std::thread::scope(|scope| {
        for process in processes {
            drop(std::thread::Builder::new().spawn_scoped(scope, move || drop(process)));
        }
    });
}
