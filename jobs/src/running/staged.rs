//! Running a task: its plan is compared with what is saved, its stages are played, and its progress is kept.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde_json::{Value, json};
use shell_sprint_bots::{Answers, BotContext, BotSpec, Identity, Monitor, Probe, Registry};
use shell_sprint_sim::{Error, FinishedShard, RunContext, Shard};

use super::job::{ActiveRun, Work};
use super::task::Task;
use super::{memory, move_times, slow_path};
use crate::store::{BotChange, Discrepancy, InputFiles, Plan, RunFiles, RunRequest, Shards, resumed_plan};
use crate::{JobError, JobResult, Output, RunOptions, draw_seed};

/// A task that has been checked, and whose outputs are claimed.
struct Staged<'a, T> {
    task: T,
    options: &'a RunOptions,
    registry: Registry,
    plan: Plan,
    /// The plan with the bots that this process has, which are not always the saved ones, or why it lacks them.
    current: Result<Plan, Error>,
    /// The shards to merge.
    shards: Vec<FinishedShard>,
    /// The bots to probe. A merge has none.
    specs: Vec<BotSpec>,
    files: RunFiles,
}

/// Checks a task and claims its outputs. `task` makes it, given the bots as the saved run knew them.
pub fn prepare<'a, T: Task + 'a>(
    options: &'a RunOptions,
    monitor: &Monitor,
    task: impl FnOnce(&Registry) -> Result<T, Error>,
) -> Result<Work<'a, T::Results>, Error> {
    let saved = resumed_plan(options);
    let registry = options.registry.snapshot().continuing(saved.as_ref().map_or(&[], |plan| &plan.bots));
    let task = task(&registry)?;
    let specs = task.bots(&registry)?;
    memory::check(task.table_memory(&specs))?;
    tell_of_versions(&specs, options, monitor);
    let seed = seed::<T>(options, saved.as_ref(), monitor)?;
    // A resumed study may have a bot that is no longer the default.
    let is_bot_given = options.repeated.as_ref().is_some_and(|arguments| arguments.has("bot"));
    let bot = saved.as_ref().and_then(Plan::study_bot).filter(|_| !is_bot_given).map(|bot| ("bot", bot.into()));
    let added: Vec<_> = bot.into_iter().chain([("seed", seed.to_string())]).collect();
    let (command_line, shard) = (options.command_line(T::COMMAND, &added), options.shard.unwrap_or(Shard::WHOLE));
    let (bots, scripts, answers) = Default::default();
    let plan = Plan { command: T::COMMAND.into(), job: json!(task), seed, bots, scripts, answers, shard, command_line };
    let plan = plan.with_bots(&specs);
    let files = claim(&task, &plan, &InputFiles::new(options.inputs.clone(), &specs), options, monitor)?;
    let staged = Staged { task, options, registry, current: Ok(plan.clone()), plan, shards: Vec::new(), specs, files };
    Ok(Box::new(|run| staged.carry_out(run)))
}

/// The same for the task that these shards played. It plays only what they had to leave out.
pub fn prepare_merge<'a, T: Task + 'a>(
    shards: Shards,
    options: &'a RunOptions,
    monitor: &Monitor,
) -> Result<Work<'a, T::Results>, Error> {
    let mut plan = Plan { shard: Shard::WHOLE, ..shards.plan().clone() };
    let task = T::deserialize(&plan.job).map_err(|error| {
        Error::BadInput(format!("this version cannot read the shards' job ({error}). Use the one that played them."))
    })?;
    plan.job = json!(task);
    let registry = options.registry.snapshot().continuing(&plan.bots);
    task.bots(&registry.remembering(&plan.bots))?;
    let specs = task.bots(&registry);
    let inputs = InputFiles::new(shards.files().chain(options.inputs.clone()), specs.as_deref().unwrap_or_default());
    let current = specs.map(|specs| plan.clone().with_bots(&specs));
    let shards = shards.open(options, monitor.cancel_token())?;
    let files = claim(&task, &plan, &inputs, options, monitor)?;
    let staged = Staged { task, options, registry, plan, current, shards, specs: Vec::new(), files };
    Ok(Box::new(|run| staged.carry_out(run)))
}

impl<T: Task> Staged<'_, T> {
    fn carry_out(mut self, mut run: ActiveRun) -> JobResult<T::Results> {
        let is_new = self.files.resumed_plan().is_none();
        self.plan = self.files.resumed_plan().unwrap_or(&self.plan).clone();
        let refusal = self.refusal();
        let registry = &self.registry.remembering(if refusal.is_some() { &self.plan.bots } else { &[] });
        run.options = run.options.hiding(&self.specs);
        if self.options.out.is_some() && refusal.is_none() {
            self.plan.answers = run.runner.pool().install(|| self.probe_bots(&run.options, &run.monitor))?;
        }
        let merged = self.shards.len();
        run.runner.shard = self.plan.shard;
        run.runner.merging = std::mem::take(&mut self.shards);
        run.runner.is_read_only = refusal.is_some();
        self.files.connect(&mut run.runner, &self.plan)?;
        slow_path::notice(&self.specs, self.options.simd).inspect(|notice| run.monitor.notify(notice));

        let (rules, players) = self.task.game();
        let (bots, on_fault) = (run.context(rules, players), self.options.on_fault);
        let mut context = RunContext { seed: self.plan.seed, bots, on_fault, runner: &mut run.runner };
        let performed = self.try_bots(&context.bots).and_then(|()| self.task.perform(registry, &mut context));
        // A bot that could not be started leaves the folder as it was, and its message quotes it.
        if !matches!(performed, Err(Error::BadInput(_))) {
            self.files.outputs.keep_errors(&run.activities.all());
        }
        let refusal = refusal.filter(|_| run.runner.lacks_games);
        let performed = refusal.clone().filter(|_| run.runner.games() == 0).map_or(performed, Err);
        let output = performed.map_err(|error| self.fail(error, is_new, run.runner.games()))?;
        let output = self.annotated(output, &run, merged);
        if let Some(refusal) = refusal {
            return run.finish(output, Err(refusal), |_| Ok(()));
        }
        // A bot's training may have been cut short even if no stage was.
        if run.runner.is_partial() || run.monitor.is_cancelled() {
            let save = |_: &_| if run.runner.games() == 0 { Ok(()) } else { self.files.save_progress() };
            return run.finish(output, Err(Error::Interrupted), |it| save(it).map_err(|error| self.stop(error)));
        }
        let written = run.runner.finish();
        let finished =
            run.finish(output, Ok(()), |it| written.clone().and_then(|()| self.files.save_results(|| it.all_files())));
        finished.map_err(|failure| JobError { error: self.stop(failure.error), ..failure })
    }

    /// A study prepares its bots only after its outputs have been replaced, so those that can fail are tried first.
    fn try_bots(&self, context: &BotContext) -> Result<(), Error> {
        let is_due = T::IS_STUDY && self.options.force && !self.options.resume;
        let mut with_files = self.specs.iter().filter(|spec| is_due && spec.files().next().is_some());
        Ok(with_files.try_for_each(|spec| spec.prepare(context).map(drop))?)
    }

    /// The answers to save. It fails if a bot no longer plays as it did in the saved games.
    fn probe_bots(&self, options: &RunOptions, monitor: &Monitor) -> Result<BTreeMap<String, Answers>, Error> {
        let (rules, players) = self.task.game();
        let context = Probe::context(&options.context(rules, players, monitor.clone()));
        let answers = |spec: &BotSpec| {
            let Some(mut probe) = Probe::new(spec, &context)? else { return Ok(None) };
            let saved = self.plan.answers.get(spec.name()).filter(|saved| probe.plays_as(saved));
            Ok(Some((spec.name().to_owned(), saved.cloned().unwrap_or_else(|| probe.answers()))))
        };
        let answers: Result<Vec<_>, Error> = self.specs.par_iter().with_max_len(1).map(answers).collect();
        if monitor.is_cancelled() {
            // The answers are cut short, and no game will be added.
            return Ok(self.plan.answers.clone());
        }
        let mut now = self.plan.clone();
        now.answers.extend(answers?.into_iter().flatten());
        let changes: Vec<BotChange> = self.plan.changed_bots(&now).collect();
        if changes.iter().all(|change| change.is_harmless(self.options.same_bots)) {
            changes.iter().for_each(|change| change.warn(monitor));
            return Ok(now.answers);
        }
        let differences: Vec<Discrepancy> = changes.into_iter().map(|change| change.difference).collect();
        refuse!(
            "cannot resume, since the saved games are of another bot:\n{}Go back to that bot, or choose another --out. \
             To start again, pass --force in place of --resume. To count the two as one bot, pass --same-bots.",
            Discrepancy::list(&differences, ["then", "now"])
        )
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
            self.files.discard();
        }
        error
    }

    /// Why no game may be added to what is saved, if none may.
    fn refusal(&self) -> Option<Error> {
        let current = match &self.current {
            Ok(current) => current,
            Err(lack) => return Some(Error::BadInput(format!("there are games left to play, which need {lack}"))),
        };
        let changes = self.plan.changed_bots(current).filter(|change| !change.is_harmless(self.options.same_bots));
        let list = Discrepancy::list_with_bots(Vec::new(), changes, ["then", "now"])?;
        Some(Error::BadInput(format!(
            "there are games left to play, but not the bots that played the others:\n{list}Use those versions, or \
             start again with another --out."
        )))
    }

    /// Saves what can be saved after a failure, and says how to go on.
    fn stop(&self, error: Error) -> Error {
        // If this fails too, the last checkpoint stands, and the first failure is the one to tell.
        drop(self.files.save_progress());
        match (error, &self.options.out) {
            (Error::Failed(message), Some(folder)) => Error::Failed(format!(
                "{message}\nTo go on from the last checkpoint in {}, repeat the command with --resume.",
                folder.display()
            )),
            (error, _) => error,
        }
    }

    fn annotated(&self, mut output: Output<T::Results>, run: &ActiveRun, merged: usize) -> Output<T::Results> {
        let Output { json, report, .. } = &mut output;
        let is_vouched_for = self.task.is_vouched_for();
        for table in json.get_mut("tables").and_then(Value::as_array_mut).into_iter().flatten() {
            table["seed_text"] = self.plan.seed.to_string().into();
            if is_vouched_for {
                table["vouched"] = true.into();
            }
        }
        if is_vouched_for {
            json["vouched"] = true.into();
            report.warn("The bots were vouched for. One that remembers a game has seen its cards again in the next.");
        }
        json["run"] = json!({ "resumed_games": run.runner.resumed_games, "path": run.runner.paths.join(", ") });
        if merged > 0 {
            json["run"]["shards"] = merged.into();
        }
        let (shard, mut command_line) = (self.plan.shard, self.plan.command_line.clone());
        if shard != Shard::WHOLE {
            json["run"]["shard"] = json!(shard);
            report.warn(format!(
                "Shard {shard}: these are its own games alone. `shell-sprint merge` gives the whole run."
            ));
            if let Some(command) = command_line.iter().position(|word| word == T::COMMAND) {
                command_line.insert(command + 1, format!("--shard={shard}"));
            }
        }
        let details = move_times::as_text(&move_times::of(&run.activities.all()));
        Output { seed: self.plan.seed, games: run.runner.games(), command_line, details, ..output }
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
        refuse!(
            "`{}` chooses its games as it goes, so it cannot be split. Leave out --shard, which is for `run`, \
             `balance`, `sweep` and `series`.",
            T::COMMAND
        );
    }
    let seed = seed.ok_or_else(|| Error::BadInput("--shard needs --seed. Give every shard the same one.".into()))?;
    if options.out.is_none() {
        monitor.notify("warning: without --out this shard is not saved, and cannot be merged.");
    }
    Ok(seed)
}

fn claim<T: Task>(
    task: &T,
    plan: &Plan,
    inputs: &InputFiles,
    options: &RunOptions,
    monitor: &Monitor,
) -> Result<RunFiles, Error> {
    let headers = shell_sprint_sim::headers(task.game().0, Some(plan.seed), plan.shard);
    RunFiles::claim(RunRequest { options, plan, headers, respell: respell::<T>, monitor }, T::TABLES, inputs)
}

/// A field that an older version did not save gets its default.
fn respell<T: Task>(plan: &mut Plan) {
    if let Ok(task) = T::deserialize(&plan.job) {
        plan.job = json!(task);
    }
}
