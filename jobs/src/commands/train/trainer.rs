//! Takes a training to its end: it measures the network now and then, and saves it.

use std::time::{Duration, Instant};

use serde_json::json;
use shell_sprint_bots::{BotContext, BotSpec, Fault, Progress, Registry, Training, Weights};
use shell_sprint_engine::Rules;
use shell_sprint_reports::training::report;
use shell_sprint_reports::{Format, words};
use shell_sprint_sim::Error;
use shell_sprint_sim::training::{CurvePoint, Evaluator, TrainingResults};

use super::notes::TrainingNotes;
use crate::running::ActiveRun;
use crate::store::WeightsFile;
use crate::{JobResult, Output};

/// The curve has a point at the start, and one at the end of each of this many parts.
const PARTS: u64 = 10;
const SHOW_EVERY: Duration = Duration::from_millis(50);
const SAVE_EVERY: Duration = Duration::from_secs(10);

struct KeptNetwork {
    weights: Weights,
    /// The games of its point of the curve.
    games: u64,
}

pub struct Trainer {
    rules: Rules,
    training: Training,
    /// The network that the file plays by: the latest that surely beats the starting one, or else that one. A training
    /// from nothing has none, and its file has the latest.
    kept: Option<KeptNetwork>,
    notes: TrainingNotes,
    evaluator: Evaluator,
    run: ActiveRun,
    file: WeightsFile,
}

impl Trainer {
    /// The network is measured among its rival, or else among its starting weights.
    pub fn new(
        context: BotContext,
        start: Option<Weights>,
        rival: Option<BotSpec>,
        mut notes: TrainingNotes,
        file: WeightsFile,
        run: ActiveRun,
    ) -> Result<Self, Error> {
        let bot = match (&rival, &start) {
            (Some(rival), _) => notes.probe(rival, &context).map(|()| rival.clone())?,
            (None, Some(start)) => {
                Registry::builtin().with_weights("start", start).spec("its starting weights=start")?
            }
            (None, None) => Registry::builtin().spec("learned")?,
        };
        let context = context.with_activities(run.activities.clone());
        let evaluator = Evaluator::new(&context, &bot, notes.seed)?;
        let rival = rival.map(|_| evaluator.bot.clone());
        let mut training = Training::new(&context, start.as_ref(), rival, notes.seed, notes.games);
        let mut kept = start.map(|weights| KeptNetwork { weights, games: 0 });
        if let Some(saved) = &file.saved {
            training = training.resumed(saved);
            // The latest network counts only if it was measured.
            let measured = notes.curve.last().map(|point| point.games).filter(|&games| games == saved.games());
            let in_file = notes.kept.or(measured).map(|games| KeptNetwork { weights: saved.clone(), games });
            kept = if kept.is_some() || notes.kept.is_some() { in_file.or(kept) } else { None };
        }
        Ok(Self { rules: *context.rules(), training, kept, notes, evaluator, run, file })
    }

    /// However it ends, the file is saved, and an unfinished training can go on from it.
    pub fn train(mut self) -> JobResult<TrainingResults> {
        let resumed_games = self.training.games();
        let ended = self.learn();
        self.show(true);
        // What is to be replaced stays until there is something in its place, and so does an earlier version's file.
        let is_migrated = self.file.saved.as_ref().is_some_and(Weights::is_migrated);
        let games_in_file = if is_migrated { resumed_games } else { 0 };
        let is_new = !self.file.replaces && !is_migrated;
        if self.training.games() > games_in_file || is_new && ended == Err(Error::Interrupted) {
            self.save()?;
        }
        if ended != Err(Error::Interrupted) {
            ended.clone()?;
        }
        let Self { rules, training, notes, evaluator, run, .. } = self;
        let results = evaluator.results(notes.seed, training.games(), notes.against, notes.curve);
        let results = TrainingResults { kept_after_games: notes.kept, ..results };
        let report = report(&results, &usage(&run.options.out.clone().unwrap_or_default().to_string_lossy()));
        let mut json = json!(results);
        json["run"]["resumed_games"] = resumed_games.into();
        let output = Output { seed: results.seed, games: results.games, ..Output::new(json, report, &rules, results) };
        run.finish(output, ended, |_| Ok(()))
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
            self.take_steps().map_err(|fault| {
                let name = &self.evaluator.bot.identity().name;
                Error::Failed(format!("bot `{name}` faulted: {fault}\n`check-bot` tries a bot on many positions."))
            })?;
            self.show(false);
            if saved_at.elapsed() >= SAVE_EVERY {
                self.save()?;
                saved_at = Instant::now();
            }
        }
    }

    /// Learns for a moment, but not beyond the end of a part. To enter the pool for each step would leave it idle.
    fn take_steps(&mut self) -> Result<(), Fault> {
        let (Self { training, notes, run, .. }, start) = (self, Instant::now());
        let (monitor, all, first) = (&run.monitor, notes.games, part_of(training.games(), notes.games));
        run.runner.pool().install(|| {
            while part_of(training.games(), all) == first && start.elapsed() < SHOW_EVERY && !monitor.is_cancelled() {
                training.step()?;
            }
            Ok(())
        })
    }

    fn is_due_to_be_measured(&self) -> bool {
        let part = |games: u64| part_of(games, self.notes.games);
        self.notes.curve.last().is_none_or(|last| part(last.games) < part(self.training.games()))
    }

    /// Measuring takes about a third as many games as learning, or fewer. The last point has the most.
    fn measure(&mut self) -> Result<(), Error> {
        let usual = (self.notes.games / 50).clamp(200, 20_000);
        let games = if self.training.is_finished() { 10 * usual } else { usual };
        self.show(true);
        let weights = self.training.weights();
        let point = self.evaluator.measure(&weights, games, &mut self.run.runner)?;
        // Among copies of itself, the starting network scores exactly par.
        let is_at_par = |first: &CurvePoint| first.games == 0 && self.notes.against.is_none();
        let start = self.notes.curve.first().map(|it| if is_at_par(it) { self.evaluator.par() } else { it.points });
        if self.kept.is_some() && start.is_some_and(|start| point.surely_beats(start)) {
            self.kept = Some(KeptNetwork { weights, games: point.games });
        }
        self.notes.curve.push(point);
        Ok(())
    }

    fn save(&mut self) -> Result<(), Error> {
        let mut weights = self.training.weights();
        let earlier = self.kept.as_ref().filter(|kept| kept.games < weights.games());
        self.notes.kept = earlier.map(|kept| kept.games);
        if let Some(kept) = earlier {
            weights = weights.playing_as(&kept.weights);
        }
        self.file.save(&weights.with_notes(json!(self.notes)))
    }

    fn show(&self, ended: bool) {
        let latest =
            self.notes.curve.last().map(|point| format!("({} points)", Format::Decimal.estimate(point.points)));
        let games = self.training.games().min(self.notes.games);
        let note = &latest.unwrap_or_default();
        self.run.monitor.report(Progress { stage: "training", games, total_games: self.notes.games, note, ended });
    }
}

/// How many parts of a training of `all` games are done after this many.
fn part_of(games: u64, all: u64) -> u64 {
    (games.saturating_mul(PARTS) / all).min(PARTS)
}

fn usage(path: &str) -> String {
    let path = if path.contains(',') { format!("\"{path}\"") } else { path.to_owned() };
    format!("To play with these weights, name the bot {}", words::shell_word(&format!("neural:weights={path}")))
}
