//! What every command that plays games has in common: the seed, the threads, progress, interrupts and outputs.

mod args;
mod outputs;
mod progress;
mod signals;

use std::time::Instant;

use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};
use shell_sprint_bots::{Recipe, Registry, Setting};
use shell_sprint_engine::Rules;
use shell_sprint_reports::{Block, Report, csv, html, terminal};
use shell_sprint_sim::{Cast, Error, OnFault, Runner};

pub use self::args::{SessionArgs, TranscriptArgs};
use self::outputs::Outputs;
pub use self::signals::INTERRUPTED;
use crate::args::OutputFormat;
use crate::console;

/// A command's work. With the seed, its fields decide every digit of the results, and it holds nothing else.
///
/// A field named `games` is the budget, which a resumed run may raise. So what a stage's deal means must not depend on it.
pub trait Job: Serialize + DeserializeOwned {
    /// The command's name.
    const COMMAND: &str;
    /// Whether `--shard` applies.
    const SHARDS: bool;

    /// The rules that it is about.
    fn rules(&self) -> &Rules;

    /// Finds any bad input, before a file is made or a game is played. Returns the bots that may play.
    fn check(&self, registry: &Registry) -> Result<Vec<Recipe>, Error>;

    /// Plays the job's stages on `context.runner`, and works out the results.
    fn perform(&self, context: &mut Context) -> Result<Product, Error>;
}

/// What a job works with.
pub struct Context<'a> {
    pub registry: &'a Registry,
    pub seed: u64,
    pub runner: Runner,
    args: &'a SessionArgs,
}

impl Context<'_> {
    /// What bots need to know, with the user's choices for this run.
    pub fn setting(&self, rules: &Rules, players: usize) -> Setting {
        Setting::new(rules, players)
            .with_simd(self.args.simd)
            .with_move_time(Some(self.args.move_time))
            .with_notices(console::say)
    }

    pub fn on_fault(&self) -> OnFault {
        self.args.on_fault
    }

    /// Whether this process plays only its part of each stage. A stage that is chosen by the results of earlier ones
    /// must then be left out: `merge` plays it.
    pub fn is_shard(&self) -> bool {
        false
    }

    /// Builds bots for these rules and this table size.
    pub fn cast(&self, rules: &Rules, players: usize, recipes: &[Recipe]) -> Result<Cast, Error> {
        Cast::new(&self.setting(rules, players), recipes, self.on_fault())
    }
}

/// What a job gives.
pub struct Product {
    /// `results.json` without `run`.
    pub results: Value,
    pub report: Report,
    /// More files for `--out`: each one's name and text.
    pub files: Vec<(String, String)>,
}

impl Product {
    pub fn new(results: &impl Serialize, report: Report) -> Self {
        Self { results: json!(results), report, files: Vec::new() }
    }
}

/// Carries out a job and delivers its results.
pub fn conduct(
    job: &impl Job,
    registry: &Registry,
    args: &SessionArgs,
    transcripts: &TranscriptArgs,
) -> Result<(), Error> {
    let start = Instant::now();
    job.check(registry)?;
    let threads = args.threads.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, usize::from));
    let seed = args.seed.unwrap_or_else(|| rand::random_range(0..1 << 53));
    let mut outputs = Outputs::claim(args, transcripts)?;
    signals::watch();

    let runner =
        Runner::new(threads)?.with_sinks(outputs.log.take(), outputs.records.take()).with_progress(progress::bar());
    let mut context = Context { registry, seed, runner, args };
    context.runner.write_headers(job.rules(), seed)?;
    let mut product = job.perform(&mut context)?;

    let partial = context.runner.is_partial();
    if partial {
        product.results["partial"] = true.into();
        product
            .report
            .blocks
            .insert(0, Block::Note("PARTIAL: the run was interrupted. These are its games so far.".into()));
    }
    product.results["run"] = json!({
        "seconds": start.elapsed().as_secs_f64(),
        "resumed_games": 0,
        "threads": threads,
        "simd": args.simd.to_string(),
        "path": context.runner.paths().join(", "),
        "version": env!("CARGO_PKG_VERSION"),
    });
    product
        .files
        .push(("report.html".into(), html::render(&product.report, job.rules(), &repeating_command(args, seed))));
    let saved = if partial { Ok(()) } else { outputs.save(&product) };
    if args.seed.is_none() && args.format == OutputFormat::Csv {
        console::say(&format!("Repeat this run with --seed {seed}."));
    }
    // The results are shown even if they could not be saved, so that they are not lost.
    let shown = console::print(&render(&product, args.format));
    saved.and(if partial { Err(Error::Interrupted) } else { shown })
}

/// This process's command line, with its seed.
fn repeating_command(args: &SessionArgs, seed: u64) -> Vec<String> {
    let typed = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let seed = args.seed.is_none().then(|| format!("--seed={seed}"));
    ["shell-sprint".to_owned()].into_iter().chain(typed).chain(seed).collect()
}

fn render(product: &Product, format: OutputFormat) -> String {
    match format {
        OutputFormat::Table => terminal::render(&product.report),
        OutputFormat::Json => format!("{:#}\n", product.results),
        OutputFormat::Csv => product.report.tables().next().map(csv::render).unwrap_or_default(),
    }
}
