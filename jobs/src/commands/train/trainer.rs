//! Takes a training to its end: it measures the network now and then, and saves it.

use std::time::{Duration, Instant};

use serde_json::json;
use shell_sprint_bots::{Progress, Training};
use shell_sprint_reports::Format;
use shell_sprint_sim::Error;
use shell_sprint_sim::training::Evaluator;

use super::notes::TrainingNotes;
use crate::running::job::ActiveRun;
use crate::store::WeightsFile;

/// The curve has a point at the start, and one at the end of each of this many parts.
const PARTS: u64 = 10;
const SAVE_EVERY: Duration = Duration::from_secs(10);

pub(super) struct Trainer<'a> {
    pub training: Training,
    pub notes: TrainingNotes,
    pub evaluator: Evaluator,
    pub run: &'a mut ActiveRun,
    pub file: WeightsFile,
}

impl Trainer<'_> {
    /// However it ends, the file holds all that has been learned.
    pub fn train(&mut self) -> Result<(), Error> {
        let ended = self.learn();
        self.show(true);
        // What is to be replaced stays until there is something in its place.
        if self.training.games() > 0 || !self.file.replaces && ended == Err(Error::Interrupted) {
            self.save()?;
        }
        ended
    }

    fn learn(&mut self) -> Result<(), Error> {
        let mut saved_at = Instant::now();
        loop {
            if self.is_due_to_be_measured() {
                self.measure()?;
            }
            if self.training.is_finished() {
                return Ok(());
            }
            if self.run.monitor.is_cancelled() {
                return Err(Error::Interrupted);
            }
            let training = &mut self.training;
            self.run.runner.pool().install(|| training.step()).map_err(|fault| {
                let name = &self.evaluator.bot().identity().name;
                Error::Failed(format!("bot `{name}` faulted: {fault}\n`check-bot` tries a bot on many positions."))
            })?;
            self.show(false);
            if saved_at.elapsed() >= SAVE_EVERY {
                self.save()?;
                saved_at = Instant::now();
            }
        }
    }

    fn is_due_to_be_measured(&self) -> bool {
        let part = |games: u64| (games.saturating_mul(PARTS) / self.notes.games).min(PARTS);
        self.notes.curve.last().is_none_or(|last| part(last.games) < part(self.training.games()))
    }

    /// Measuring takes about a third as many games as learning, or fewer. The last point has the most.
    fn measure(&mut self) -> Result<(), Error> {
        let usual = (self.notes.games / 50).clamp(200, 20_000);
        let games = if self.training.is_finished() { 10 * usual } else { usual };
        self.show(true);
        self.notes.curve.push(self.evaluator.measure(&self.training.weights(), games, &mut self.run.runner)?);
        Ok(())
    }

    fn save(&mut self) -> Result<(), Error> {
        self.file.save(&self.training.weights().with_notes(json!(self.notes)))
    }

    fn show(&self, ended: bool) {
        let latest =
            self.notes.curve.last().map(|point| format!("({} points)", Format::Decimal.estimate(point.points)));
        let games = self.training.games().min(self.notes.games);
        let note = &latest.unwrap_or_default();
        self.run.monitor.report(Progress { stage: "training", games, total_games: self.notes.games, note, ended });
    }
}
