//! A job's course, from its checks to its results.

use std::time::Instant;

use serde_json::json;
use shell_sprint_bots::{Identity, Recipe, Registry, interrupt};
use shell_sprint_reports::words::counted;
use shell_sprint_reports::{Block, csv, html, terminal};
use shell_sprint_sim::{Error, FinishedShard, Runner, Shard};

use super::folder::REPORT;
use super::outputs::{Claim, Outputs};
use super::plan::{Difference, Plan};
use super::{Context, Job, Product, SessionArgs, Shards, TranscriptArgs, command_line, progress, resume, signals};
use crate::args::OutputFormat;
use crate::console;

/// Carries out a job and delivers its results.
pub fn conduct<J: Job>(
    job: &J,
    registry: &Registry,
    args: &SessionArgs,
    transcripts: &TranscriptArgs,
) -> Result<(), Error> {
    let start = Instant::now();
    let bots = identities(job, registry)?;
    if args.shard.is_some() && !J::SHARDS {
        return Err(Error::BadInput(format!(
            "`{}` chooses its games as it goes, so it cannot be split. Leave out --shard, which is for `run`, \
             `balance` and `sweep`.",
            J::COMMAND
        )));
    }
    let seed = args.seed.or_else(|| resume::saved_seed(args.out.as_deref().filter(|_| args.resume)?));
    if args.shard.is_some() && seed.is_none() {
        return Err(Error::BadInput("--shard needs --seed. Give every shard the same one.".into()));
    }
    if args.shard.is_some() && args.out.is_none() {
        console::say("warning: without --out this shard is not saved, and cannot be merged.");
    }
    let seed = seed.unwrap_or_else(draw_seed);
    let plan = Plan {
        command: J::COMMAND.into(),
        job: json!(job),
        seed,
        bots: bots.clone(),
        shard: args.shard.unwrap_or(Shard::WHOLE),
        command_line: command_line::repeating(seed),
    };
    Session { registry, args, transcripts, start, plan, bots: Ok(bots), shards: Vec::new() }.carry_out(job)
}

/// Works out the results of the job that the shards played, and plays whatever they had to leave out.
pub fn conduct_merge<J: Job>(
    shards: Shards,
    registry: &Registry,
    args: &SessionArgs,
    transcripts: &TranscriptArgs,
) -> Result<(), Error> {
    let start = Instant::now();
    let mut plan = Plan { shard: Shard::WHOLE, ..shards.plan().clone() };
    let job = J::deserialize(&plan.job).map_err(|error| {
        Error::BadInput(format!("this version cannot read the shards' job ({error}). Use the one that played them."))
    })?;
    plan.job = json!(job);
    job.check(&registry.remembering(&plan.bots))?;
    let (bots, shards) = (identities(&job, registry), shards.open(args, transcripts)?);
    Session { registry, args, transcripts, start, plan, bots, shards }.carry_out(&job)
}

/// A seed that every JSON reader can hold.
pub fn draw_seed() -> u64 {
    rand::random_range(0..1 << 53)
}

fn identities(job: &impl Job, registry: &Registry) -> Result<Vec<Identity>, Error> {
    Ok(job.check(registry)?.iter().map(Recipe::identity).collect())
}

/// A field that an older version did not save gets its default.
fn respell<J: Job>(plan: &mut Plan) {
    if let Ok(job) = J::deserialize(&plan.job) {
        plan.job = json!(job);
    }
}

struct Session<'a> {
    registry: &'a Registry,
    args: &'a SessionArgs,
    transcripts: &'a TranscriptArgs,
    start: Instant,
    plan: Plan,
    /// As this process has them, which is not always as the plan has, or why it lacks them.
    bots: Result<Vec<Identity>, Error>,
    /// Those that are to be merged.
    shards: Vec<FinishedShard>,
}

impl Session<'_> {
    fn carry_out<J: Job>(mut self, job: &J) -> Result<(), Error> {
        let args = self.args;
        signals::watch();
        let headers = shell_sprint_sim::headers(job.rules(), self.plan.seed, self.plan.shard);
        let paths = self.transcripts.paths();
        let mut outputs =
            Outputs::claim(Claim { args, plan: &self.plan, paths, headers: &headers, respell: respell::<J> })?;
        if args.dry_run {
            return Ok(());
        }
        let is_new = outputs.resumed_plan().is_none();
        self.plan = outputs.resumed_plan().unwrap_or(&self.plan).clone();

        let (merged, refusal) = (self.shards.len(), self.refusal());
        let registry = &self.registry.remembering(if refusal.is_some() { &self.plan.bots } else { &[] });
        let runner = Runner::new(args.threads())?
            .with_headers(headers)
            .with_progress(progress::bar())
            .with_shard(self.plan.shard)
            .merging(std::mem::take(&mut self.shards))
            .refusing_to_play(refusal);
        let runner = outputs.connect(runner, &self.plan)?;
        let mut context = Context { registry, seed: self.plan.seed, runner, args };
        let performed = job.perform(&mut context).map_err(|error| match error {
            Error::Failed(message) if args.seed.is_none() => {
                Error::Failed(format!("{message}\nTo repeat this run, add --seed {}.", self.plan.seed))
            }
            error => error,
        });
        let mut runner = context.runner;
        let mut product = match performed {
            Ok(product) => product,
            Err(error) if is_new && runner.games() == 0 => {
                outputs.discard();
                return Err(error);
            }
            Err(error) if runner.games() == 0 => return Err(error),
            Err(error) => return Err(self.stop(error, &outputs)),
        };

        // A bot's training may have been cut short even if no stage was.
        let partial = runner.is_partial() || interrupt::requested();
        self.annotate(&mut product, &runner, partial, merged);
        let mut command = self.plan.command_line.clone();
        if self.plan.shard != Shard::WHOLE {
            command_line::add(&mut command, format!("--shard={}", self.plan.shard));
        }
        let saved = if partial {
            if runner.games() > 0 { outputs.save_progress() } else { Ok(()) }
        } else {
            product.files.push((REPORT.into(), html::render(&product.report, job.rules(), &command)));
            runner.finish().and_then(|()| outputs.save_results(&product))
        };
        if args.seed.is_none() && merged == 0 && args.format == OutputFormat::Csv {
            console::say(&format!("Repeat this run with --seed {}.", self.plan.seed));
        }
        // The results are shown even if they could not be saved, so that they are not lost.
        let shown = console::print(&render(&product, args.format));
        match saved {
            Ok(()) if partial => {
                console::say(&self.interruption(runner.games()));
                Err(Error::Interrupted)
            }
            Ok(()) => shown,
            Err(error) => Err(self.stop(error, &outputs)),
        }
    }

    /// Why no game may be added to what is saved, if none may.
    fn refusal(&self) -> Option<Error> {
        let bots = match &self.bots {
            Ok(bots) => bots,
            Err(lack) => return Some(Error::BadInput(format!("there are games left to play, which need {lack}"))),
        };
        let changes: Vec<Difference> = self.plan.changed_bots(bots).map(|(_, change)| change).collect();
        (!changes.is_empty()).then(|| {
            Error::BadInput(format!(
                "there are games left to play, but not the bots that played the others:\n{}Use those versions.",
                Difference::list(&changes, ["then", "now"])
            ))
        })
    }

    /// Saves what can be saved after a failure, and says how to go on.
    fn stop(&self, error: Error, outputs: &Outputs) -> Error {
        // If this fails too, the last checkpoint stands, and the first failure is the one to tell.
        drop(outputs.save_progress());
        match (error, &self.args.out) {
            (Error::Failed(message), Some(folder)) => Error::Failed(format!(
                "{message}\nTo go on from the last checkpoint in {}, repeat the command with --resume.",
                folder.display()
            )),
            (error, _) => error,
        }
    }

    fn interruption(&self, games: u64) -> String {
        let games = counted(games, "game");
        match &self.args.out {
            Some(folder) => format!(
                "Interrupted, with {games} saved in {}.\nTo go on, repeat the command with --resume.",
                folder.display()
            ),
            None => format!("Interrupted after {games}. With --out, a run can be resumed."),
        }
    }

    fn annotate(&self, product: &mut Product, runner: &Runner, partial: bool, merged: usize) {
        let Product { results, report, .. } = product;
        let mut run = json!({
            "seconds": self.start.elapsed().as_secs_f64(),
            "resumed_games": runner.resumed_games(),
            "threads": runner.pool().current_num_threads(),
            "simd": self.args.simd.to_string(),
            "path": runner.paths().join(", "),
            "version": env!("CARGO_PKG_VERSION"),
        });
        let shard = self.plan.shard;
        if shard != Shard::WHOLE {
            run["shard"] = json!(shard);
            let note =
                format!("Shard {shard}: these are its own games alone. `shell-sprint merge` gives the whole run.");
            report.blocks.insert(0, Block::Note(note));
        }
        if merged > 0 {
            run["shards"] = merged.into();
        }
        if partial {
            results["partial"] = true.into();
            report
                .blocks
                .insert(0, Block::Note("PARTIAL: the run was interrupted. These are its games so far.".into()));
        }
        results["run"] = run;
    }
}

fn render(product: &Product, format: OutputFormat) -> String {
    match format {
        OutputFormat::Table => terminal::render(&product.report),
        OutputFormat::Json => format!("{:#}\n", product.results),
        OutputFormat::Csv => product.report.tables().next().map(csv::render).unwrap_or_default(),
    }
}
