//! How a job is carried out.

use std::path::{Path, PathBuf};
use std::time::Duration;

use shell_sprint_bots::exec::Sandbox;
use shell_sprint_bots::{BotContext, BotSpec, Cache, DEFAULT_MOVE_TIME, Monitor, Registry};
use shell_sprint_engine::{Rules, Simd, suggestion};
use shell_sprint_sim::{ByTranscript, Error, OnFault, Shard};

use crate::{Arguments, defaults, limits};

/// How a job is carried out, and where its results go. Each field is the command line's flag of that name.
///
/// ```
/// use shell_sprint::jobs::{Job, Run, RunOptions};
///
/// let folder = tempfile::tempdir()?;
/// let mut options = RunOptions::seeded(1);
/// options.out = Some(folder.path().into());
/// options.resume = true;
///
/// let mut run = Run::new(["greedy", "random"]);
/// run.games = 1000;
/// run.run(&options)?;
/// run.games = 3000;
/// let extended = run.run(&options)?;
/// assert_eq!(extended.json["run"]["resumed_games"], 1000);
/// assert!(folder.path().join("report.html").exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct RunOptions {
    /// The bots that can be named. The default is the built-in ones.
    pub registry: Registry,
    /// The seed of every deal. Without one, a resumed run takes the saved seed, and any other picks one.
    pub seed: Option<u64>,
    /// A folder for `results.json`, the CSV files, `report.html` and checkpoints.
    pub out: Option<PathBuf>,
    /// Whether outputs that exist may be replaced.
    pub force: bool,
    /// Whether to go on with the run in `out`, if it holds one.
    pub resume: bool,
    /// Whether to resume or merge though an outside bot's files differ, since it plays as it did.
    pub same_bots: bool,
    /// The files that the job was read from, such as [those of its rules](crate::input::RulesSource::files). No output
    /// may replace one, even with `force`. The bots' own files need not be listed.
    pub inputs: Vec<PathBuf>,
    /// Which part of the run to play, for [`Merge`](crate::Merge). It needs a `seed`.
    pub shard: Option<Shard>,
    /// A file for every game, move by move. `-` is standard output.
    pub log: Option<PathBuf>,
    /// A CSV file with a row for each seat of each game.
    pub records: Option<PathBuf>,
    /// How long an outside bot may take over a move. The default is 5 s.
    pub move_time: Duration,
    /// How long it may take to start. The default is 30 s, or 5 s more than `move_time` if that is longer.
    pub start_time: Option<Duration>,
    /// How long it may think in a whole game. By default there is no limit.
    pub game_time: Option<Duration>,
    /// What `dir:` bots are confined to. With one, `exec:` bots are refused. A league confines only its folders.
    pub sandbox: Option<Sandbox>,
    /// Whether a league trusts its entrants, which it otherwise confines even without a `sandbox`.
    pub no_sandbox: bool,
    /// What a bot's fault does. By default it stops the run.
    pub on_fault: OnFault,
    /// The threads to play on. The default is every CPU that the process may use, or that Slurm gave it.
    pub threads: Option<usize>,
    /// The vector instructions to use. The default is the best that this CPU has.
    pub simd: Simd,
    /// Where bots keep what they have learned. The default is [the user's](Cache::of_the_user).
    pub cache: Cache,
    /// The arguments that repeat the run, without its seed, for the report to show as a command.
    pub repeated: Option<Arguments>,
}

impl Default for RunOptions {
    fn default() -> Self {
        defaults(Self::from_arguments)
    }
}

impl RunOptions {
    /// The defaults, with this seed.
    pub fn seeded(seed: u64) -> Self {
        Self { seed: Some(seed), ..Self::default() }
    }

    /// Takes the arguments that say how a job is carried out.
    pub fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let (memory, shared) = (given.number(limits::MEMORY)?, given.paths("sandbox-path"));
        let is_confined = given.switch("sandbox")? || memory.is_some() || !shared.is_empty();
        let memory = memory.unwrap_or(Sandbox::default().memory);
        let on_fault = |text: &str| match text {
            "stop" => Ok(OnFault::Stop),
            "forfeit" => Ok(OnFault::Forfeit),
            _ => Err(suggestion(text, ["stop", "forfeit"])),
        };
        Ok(Self {
            registry: Registry::builtin(),
            seed: given.number(limits::SEED)?,
            out: given.path("out")?,
            force: given.switch("force")?,
            resume: given.switch("resume")?,
            same_bots: given.switch("same-bots")?,
            inputs: given.inputs.clone(),
            shard: given.value("shard")?,
            log: given.path("log")?,
            records: given.path("records")?,
            move_time: given.number(limits::MOVE_TIME)?.map_or(DEFAULT_MOVE_TIME, Duration::from_secs_f64),
            start_time: given.number(limits::START_TIME)?.map(Duration::from_secs_f64),
            game_time: given.number(limits::GAME_TIME)?.map(Duration::from_secs_f64),
            sandbox: is_confined.then(|| Sandbox { memory, shared, hidden: Vec::new() }),
            no_sandbox: given.switch("no-sandbox")?,
            on_fault: given.read("on-fault", on_fault)?.unwrap_or(OnFault::Stop),
            threads: given.number(limits::THREADS)?,
            simd: given.value("simd")?.unwrap_or_else(Simd::best),
            cache: Cache::of_the_user(),
            repeated: None,
        })
    }

    /// Fails on a number that is out of range, on options that contradict each other, and on a sandbox that cannot run.
    pub fn check(&self) -> Result<(), Error> {
        limits::THREADS.check(self.threads)?;
        limits::MOVE_TIME.check([self.move_time.as_secs_f64()])?;
        limits::START_TIME.check(self.start_time.map(|time| time.as_secs_f64()))?;
        limits::GAME_TIME.check(self.game_time.map(|time| time.as_secs_f64()))?;
        limits::MEMORY.check(self.sandbox.as_ref().map(|sandbox| sandbox.memory))?;
        if self.no_sandbox && self.sandbox.is_some() {
            refuse!("--sandbox and --no-sandbox contradict each other. Keep one.");
        }
        self.sandbox.as_ref().map_or(Ok(()), Sandbox::check)?;
        if self.resume && self.out.is_none() {
            refuse!("--resume needs --out. Name the folder of the run.");
        }
        Ok(())
    }

    /// These options, with a sandbox in which none of these bots sees the folder of another.
    #[must_use]
    pub fn hiding(&self, bots: &[BotSpec]) -> Self {
        let mut options = self.clone();
        let folders = || bots.iter().filter_map(BotSpec::folder).map(Path::to_owned);
        options.sandbox.iter_mut().for_each(|sandbox| sandbox.hidden.extend(folders()));
        options
    }

    /// What bots are prepared with. The sandbox hides the folder of the results from them.
    pub fn context(&self, rules: &Rules, players: usize, monitor: Monitor) -> BotContext {
        let mut context =
            BotContext::new(rules, players).with_simd(self.simd).with_cache(self.cache.clone()).with_monitor(monitor);
        context.move_time = Some(self.move_time);
        context.start_time = self.start_time;
        context.game_time = self.game_time;
        context.sandbox = self.sandbox.clone();
        context.sandbox.iter_mut().for_each(|it| it.hidden.extend(self.out.clone().filter(|out| out.is_dir())));
        context
    }

    /// The words that repeat a run of this command with these flags added. A job that was made in Rust has none.
    pub(crate) fn command_line(&self, command: &str, added: &[(&str, String)]) -> Vec<String> {
        let Some(mut arguments) = self.repeated.clone() else { return Vec::new() };
        added.iter().for_each(|(name, value)| arguments.add(name, Some(value)));
        [vec!["shell-sprint".into(), command.into()], arguments.words()].concat()
    }

    /// The log and the records.
    pub(crate) fn transcripts(&self) -> ByTranscript<Option<&Path>> {
        [self.log.as_deref(), self.records.as_deref()]
    }

    pub(crate) fn has_transcripts(&self) -> bool {
        self.log.is_some() || self.records.is_some()
    }

    pub(crate) fn refuse_transcripts(&self, command: &str) -> Result<(), Error> {
        if self.has_transcripts() {
            refuse!("`{command}` takes no --log or --records. Leave them out.");
        }
        Ok(())
    }

    pub(crate) fn refuse_shard(&self, command: &str) -> Result<(), Error> {
        self.shard.map_or(Ok(()), |_| Err(Error::BadInput(format!("`{command}` cannot be split. Leave out --shard."))))
    }

    pub(crate) fn threads(&self) -> usize {
        self.threads.unwrap_or_else(|| {
            let usable = std::thread::available_parallelism().map_or(1, usize::from).min(*limits::THREADS.range.end());
            // A cluster need not confine a job to the CPUs that it was given.
            let given = |name: &str| std::env::var(name).ok()?.parse().ok().filter(|&cpus: &usize| cpus > 0);
            given("SLURM_CPUS_PER_TASK").or_else(|| given("SLURM_CPUS_ON_NODE")).map_or(usable, |cpus| cpus.min(usable))
        })
    }
}

/// A new seed, which every JSON reader can hold.
pub fn draw_seed() -> u64 {
    rand::random_range(0..1 << 53)
}
