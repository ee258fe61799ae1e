//! The progress of several trainings that run side by side, told as that of one.

use std::sync::{Arc, Mutex, PoisonError};

use shell_sprint_bots::{Monitor, Progress};

pub(crate) struct JointProgress {
    monitor: Monitor,
    /// By training: its games so far, and in all.
    games: Arc<Mutex<Vec<(u64, u64)>>>,
}

impl JointProgress {
    pub fn new(monitor: &Monitor, trainings: usize) -> Self {
        Self { monitor: monitor.clone(), games: Arc::new(Mutex::new(vec![(0, 0); trainings])) }
    }

    /// The run's monitor, as one training is to have it. One that has not begun is taken to be as long as the others.
    pub fn monitor_of(&self, training: usize) -> Monitor {
        let monitor = self.monitor.clone();
        let all = self.games.clone();
        self.monitor.clone().with_progress(move |progress| {
            let mut all = all.lock().unwrap_or_else(PoisonError::into_inner);
            all[training] = (progress.games, progress.total_games);
            let games = all.iter().map(|&(games, _)| games).sum();
            let total_games = all.iter().map(|&(_, total)| if total == 0 { progress.total_games } else { total }).sum();
            monitor.report(Progress { games, total_games, ended: progress.ended && games == total_games, ..progress });
        })
    }
}
