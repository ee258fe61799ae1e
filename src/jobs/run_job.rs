//! A task's course, from its checks to its results.

use std::collections::BTreeMap;
use std::time::Instant;

use rayon::prelude::*;
use serde_json::{Value, json};
use shell_sprint_bots::exec::{Activities, MoveTimes};
use shell_sprint_bots::{Answers, BotSpec, Identity, Monitor, Probe, Registry};
use shell_sprint_reports::Block;
use shell_sprint_sim::{Error, FinishedShard, Runner, Shard};

use super::options::draw_seed;
use super::task::{ActiveRun, Product, Task};
use super::{JobError, JobResult, Output, RunOptions, memory, move_times, slow_path, words};
use crate::store::{Change, Discrepancy, Inputs, Plan, RunFiles, RunRequest, Shards};

/// What a caller asks of a task, besides the job itself.
pub struct Request<'a> {
    pub options: &'a RunOptions,
    pub monitor: Monitor,
}

/// A task that has been checked, and whose outputs are claimed.
pub struct ReadyTask<'a, T> {
    task: T,
    options: &'a RunOptions,
    monitor: Monitor,
    registry: Registry,
    start: Instant,
    plan: Plan,
    /// The plan with the bots that this process has, which are not always the saved ones, or why it lacks them.
    current: Result<Plan, Error>,
    /// Those that are to be merged.
    shards: Vec<FinishedShard>,
    /// The bots that are to be probed. A merge has none.
    specs: Vec<BotSpec>,
    outputs: RunFiles,
    /// Why it will be slower than it could be.
    slow_path: Option<String>,
}

impl<'a, T: Task> ReadyTask<'a, T> {
    pub fn new(job: &T::Job, request: &Request<'a>) -> Result<Self, Error> {
        let options = request.options;
        let monitor = request.monitor.clone();
        let start = Instant::now();
        options.check()?;
        let saved = options.saved_plan();
        let registry = options.registry.snapshot().continuing(saved.as_ref().map_or(&[], |plan| &plan.bots));
        let task = T::of(job, &RunOptions { registry: registry.clone(), ..options.clone() }, &monitor)?;
        let specs = task.check(&registry)?;
        memory::check(task.table_memory(&specs))?;
        let slow_path = slow_path::notice(&specs, options.simd);
        tell_of_versions(&specs, options, &monitor);
        let seed = seed::<T>(options, saved.as_ref(), &monitor)?;
        let mut command_line = options.command_line.clone();
        if !command_line.is_empty() {
            // A resumed study may have a bot that is no longer the default.
            let saved_bot = saved.as_ref().and_then(Plan::study_bot).filter(|_| !words::has(&command_line, "--bot"));
            saved_bot.inspect(|bot| words::add(&mut command_line, format!("--bot={bot}")));
            words::add(&mut command_line, "--seed".into());
            words::add(&mut command_line, seed.to_string());
        }
        let shard = options.shard.unwrap_or(Shard::WHOLE);
        let (bots, scripts, answers) = Default::default();
        let plan =
            Plan { command: T::COMMAND.into(), job: json!(task), seed, bots, scripts, answers, shard, command_line };
        let plan = plan.with_bots(&specs);
        let outputs = claim(&task, &plan, &Inputs::new(options.inputs.clone(), &specs), request)?;
        Ok(Self {
            task,
            options,
            monitor,
            registry,
            start,
            current: Ok(plan.clone()),
            plan,
            shards: Vec::new(),
            specs,
            outputs,
            slow_path,
        })
    }

    /// The task that these shards played. Carrying it out plays only what they had to leave out.
    pub fn merging(shards: Shards, request: &Request<'a>) -> Result<Self, Error> {
        let options = request.options;
        let monitor = request.monitor.clone();
        let start = Instant::now();
        options.check()?;
        let mut plan = Plan { shard: Shard::WHOLE, ..shards.plan().clone() };
        let task = T::deserialize(&plan.job).map_err(|error| {
            Error::BadInput(format!(
                "this version cannot read the shards' job ({error}). Use the one that played them."
            ))
        })?;
        plan.job = json!(task);
        let registry = options.registry.snapshot().continuing(&plan.bots);
        task.check(&registry.remembering(&plan.bots))?;
        let specs = task.check(&registry);
        let inputs = Inputs::new(shards.files().chain(options.inputs.clone()), specs.as_deref().unwrap_or_default());
        let current = specs.map(|specs| plan.clone().with_bots(&specs));
        let shards = shards.open(options.out.as_deref(), options.transcripts(), monitor.cancel_token())?;
        let outputs = claim(&task, &plan, &inputs, request)?;
        Ok(Self {
            task,
            options,
            monitor,
            registry,
            start,
            plan,
            current,
            shards,
            specs: Vec::new(),
            outputs,
            slow_path: None,
        })
    }

    pub fn carry_out(mut self) -> JobResult<T::Results> {
        let is_new = self.outputs.resumed_plan().is_none();
        self.plan = self.outputs.resumed_plan().unwrap_or(&self.plan).clone();
        let merged = self.shards.len();
        let refusal = self.refusal();
        let registry = &self.registry.remembering(if refusal.is_some() { &self.plan.bots } else { &[] });
        let runner = Runner::new(self.options.threads())?;
        if self.options.out.is_some() && refusal.is_none() {
            self.plan.answers = runner.pool().install(|| self.probe_bots())?;
        }
        let runner = runner
            .with_headers(headers(&self.task, &self.plan))
            .with_monitor(self.monitor.clone())
            .with_shard(self.plan.shard)
            .merging(std::mem::take(&mut self.shards))
            .refusing_to_play(refusal);
        let runner = self.outputs.connect(runner, &self.plan, &self.monitor)?;
        if let Some(notice) = &self.slow_path {
            self.monitor.notify(notice);
        }
        let activities = Activities::default();
        let mut run = ActiveRun {
            registry,
            seed: self.plan.seed,
            runner,
            options: &self.options.hiding(&self.specs),
            monitor: &self.monitor,
            activities,
        };
        let performed = self.task.perform(&mut run);
        let activities = run.activities.take();
        // A bot that could not be started leaves the folder as it was, and its message quotes it.
        if !matches!(performed, Err(Error::BadInput(_))) {
            self.outputs.keep_errors(&activities);
        }
        match performed {
            Ok(product) => self.deliver(product, &mut run.runner, merged, &move_times::of(activities)),
            Err(error) => Err(self.fail(error, is_new, run.runner.games()).into()),
        }
    }

    /// The answers to save. It fails if a bot no longer plays as it did in the saved games.
    fn probe_bots(&self) -> Result<BTreeMap<String, Answers>, Error> {
        let players = &self.plan.job["players"];
        let players = players.as_u64().or(players[0].as_u64()).expect("every task has a table size") as usize;
        let context = self.options.hiding(&self.specs).context(self.task.rules(), players, self.monitor.clone());
        let context = Probe::context(&context);
        let answers = |spec: &BotSpec| {
            let Some(mut probe) = Probe::new(spec, &context)? else { return Ok(None) };
            let saved = self.plan.answers.get(spec.name()).filter(|saved| probe.plays_as(saved));
            Ok(Some((spec.name().to_owned(), saved.cloned().unwrap_or_else(|| probe.answers()))))
        };
        let answers: Result<Vec<_>, Error> = self.specs.par_iter().with_max_len(1).map(answers).collect();
        if self.monitor.is_cancelled() {
            // The answers are cut short, and no game will be added.
            return Ok(self.plan.answers.clone());
        }
        let mut now = self.plan.clone();
        now.answers.extend(answers?.into_iter().flatten());
        let changes: Vec<Change> = self.plan.changed_bots(&now).collect();
        if changes.iter().all(|change| change.is_harmless(self.options.same_bots)) {
            changes.iter().for_each(|change| change.warn(&self.monitor));
            return Ok(now.answers);
        }
        let differences: Vec<Discrepancy> = changes.into_iter().map(|change| change.difference).collect();
        Err(Error::BadInput(format!(
            "cannot resume, since the saved games are of another bot:\n{}Go back to that bot, or choose another --out. \
             To start again, pass --force in place of --resume. To count the two as one bot, pass --same-bots.",
            Discrepancy::list(&differences, ["then", "now"])
        )))
    }

    fn fail(&self, error: Error, is_new: bool, games: u64) -> Error {
        let error = match error {
            Error::Failed(message) if self.options.seed.is_none() => {
                Error::Failed(format!("{message}\nTo repeat this run, add --seed {}.", self.plan.seed))
            }
            error => error,
        };
        if games > 0 {
            return self.stop(error);
        }
        if is_new {
            self.outputs.discard();
        }
        error
    }

    /// Saves the results. They are returned even if that fails, so that they are not lost.
    fn deliver(
        &self,
        product: Product<T::Results>,
        runner: &mut Runner,
        merged: usize,
        times: &BTreeMap<String, MoveTimes>,
    ) -> JobResult<T::Results> {
        let Product { results, json, report, appendix, files } = product;
        let mut command_line = self.plan.command_line.clone();
        if self.plan.shard != Shard::WHOLE && !command_line.is_empty() {
            words::add(&mut command_line, format!("--shard={}", self.plan.shard));
        }
        let mut output = Output {
            results,
            json,
            report,
            seed: self.plan.seed,
            games: runner.games(),
            rules: *self.task.rules(),
            command_line,
            details: move_times::as_text(times),
            appendix,
        };
        // A bot's training may have been cut short even if no stage was.
        let partial = runner.is_partial() || self.monitor.is_cancelled();
        self.annotate(&mut output, runner, partial, merged);
        move_times::add_to(&mut output.json, times);
        let saved = match partial {
            true if runner.games() == 0 => Ok(()),
            true => self.outputs.save_progress(),
            false => runner.finish().and_then(|()| self.save(&output, files)),
        };
        let error = match saved {
            Ok(()) if !partial => return Ok(output),
            Ok(()) => Error::Interrupted,
            Err(error) => self.stop(error),
        };
        Err(JobError { error, output: Some(Box::new(output)) })
    }

    fn save(&self, output: &Output<T::Results>, own_files: Vec<(String, String)>) -> Result<(), Error> {
        if self.options.out.is_none() {
            return Ok(());
        }
        self.outputs.save_results(output.files(own_files))
    }

    /// Why no game may be added to what is saved, if none may.
    fn refusal(&self) -> Option<Error> {
        let current = match &self.current {
            Ok(current) => current,
            Err(lack) => return Some(Error::BadInput(format!("there are games left to play, which need {lack}"))),
        };
        let changes = self.plan.changed_bots(current).filter(|change| !change.is_harmless(self.options.same_bots));
        let changes: Vec<Change> = changes.collect();
        let advice = Change::advice(&changes);
        let differences: Vec<Discrepancy> = changes.into_iter().map(|change| change.difference).collect();
        (!differences.is_empty()).then(|| {
            Error::BadInput(format!(
                "there are games left to play, but not the bots that played the others:\n{}{advice}Use those versions.",
                Discrepancy::list(&differences, ["then", "now"])
            ))
        })
    }

    /// Saves what can be saved after a failure, and says how to go on.
    fn stop(&self, error: Error) -> Error {
        // If this fails too, the last checkpoint stands, and the first failure is the one to tell.
        drop(self.outputs.save_progress());
        match (error, &self.options.out) {
            (Error::Failed(message), Some(folder)) => Error::Failed(format!(
                "{message}\nTo go on from the last checkpoint in {}, repeat the command with --resume.",
                folder.display()
            )),
            (error, _) => error,
        }
    }

    fn annotate(&self, output: &mut Output<T::Results>, runner: &Runner, partial: bool, merged: usize) {
        let Output { json, report, .. } = output;
        let mut run = json!({
            "seconds": self.start.elapsed().as_secs_f64(),
            "resumed_games": runner.resumed_games(),
            "threads": runner.pool().current_num_threads(),
            "simd": self.options.simd.to_string(),
            "path": runner.paths().join(", "),
            "version": env!("CARGO_PKG_VERSION"),
        });
        let shard = self.plan.shard;
        if shard != Shard::WHOLE {
            run["shard"] = json!(shard);
            let note =
                format!("Shard {shard}: these are its own games alone. `shell-sprint merge` gives the whole run.");
            report.blocks.insert(0, Block::Note(note.into()));
        }
        let is_vouched_for = self.plan.job["vouch"] == true;
        let mark = |json: &mut Value| {
            // JavaScript reads a number above 2^53 as another.
            json["seed_text"] = self.plan.seed.to_string().into();
            if is_vouched_for {
                json["vouched"] = true.into();
            }
        };
        mark(json);
        json.get_mut("tables").and_then(Value::as_array_mut).into_iter().flatten().for_each(mark);
        if is_vouched_for {
            let note = "The bots were vouched for. One that remembers a game has seen its cards again in the next.";
            report.blocks.insert(0, Block::Note(note.into()));
        }
        if merged > 0 {
            run["shards"] = merged.into();
        }
        if partial {
            json["partial"] = true.into();
            report
                .blocks
                .insert(0, Block::Note("PARTIAL: the run was interrupted. These are its games so far.".into()));
        }
        json["run"] = run;
    }
}

fn tell_of_versions(specs: &[BotSpec], options: &RunOptions, monitor: &Monitor) {
    for bot in specs.iter().map(BotSpec::identity).filter(|bot| !bot.has_files()) {
        if options.registry.spec(&bot.bot).is_ok_and(|newest| newest.identity().version != bot.version) {
            let Identity { name, version, .. } = bot;
            monitor.notify(&format!("`{name}` stays at version {version} in this run, which began with that version."));
        }
    }
}

/// The seed that was given, else the saved one, else a new one. Shards must all have the same.
fn seed<T: Task>(options: &RunOptions, saved: Option<&Plan>, monitor: &Monitor) -> Result<u64, Error> {
    let seed = options.seed.or(saved.map(|plan| plan.seed));
    if options.shard.is_none() {
        return Ok(seed.unwrap_or_else(draw_seed));
    }
    if !T::SHARDS {
        return Err(Error::BadInput(format!(
            "`{}` chooses its games as it goes, so it cannot be split. Leave out --shard, which is for `run`, \
             `balance`, `sweep` and `series`.",
            T::COMMAND
        )));
    }
    let seed = seed.ok_or_else(|| Error::BadInput("--shard needs --seed. Give every shard the same one.".into()))?;
    if options.out.is_none() {
        monitor.notify("warning: without --out this shard is not saved, and cannot be merged.");
    }
    Ok(seed)
}

fn headers(task: &impl Task, plan: &Plan) -> [Vec<u8>; 2] {
    shell_sprint_sim::headers(task.rules(), plan.seed, plan.shard)
}

fn claim<T: Task>(task: &T, plan: &Plan, inputs: &Inputs, request: &Request) -> Result<RunFiles, Error> {
    let options = request.options;
    let claim = RunRequest {
        out: options.out.as_deref(),
        force: options.force,
        resume: options.resume,
        same_bots: options.same_bots,
        tables: T::TABLES,
        plan,
        inputs,
        paths: options.transcripts(),
        headers: &headers(task, plan),
        respell: respell::<T>,
    };
    RunFiles::claim(&claim, &request.monitor)
}

/// A field that an older version did not save gets its default.
fn respell<T: Task>(plan: &mut Plan) {
    if let Ok(task) = T::deserialize(&plan.job) {
        plan.job = json!(task);
    }
}
