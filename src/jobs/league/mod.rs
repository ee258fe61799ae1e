//! A folder of bots, rated into a table that lasts.

mod applicants;

use std::path::PathBuf;
use std::time::Instant;

use serde_json::json;
use shell_sprint_bots::{BotSpec, Monitor};
use shell_sprint_engine::Rules;
use shell_sprint_reports::Block;
use shell_sprint_reports::league::{self, LOST_GAMES};
use shell_sprint_reports::words::counted;
use shell_sprint_sim::league::{Applicant, LeagueCall, LeagueResults};
use shell_sprint_sim::{Error, Runner};

use super::job::Sealed;
use super::options::draw_seed;
use super::{Job, JobError, JobResult, Output, RunOptions, limits, memory, move_times};
use crate::store::{Inputs, LEDGER, LeagueFiles, ReportFolder, SavedLeague};

const FILES: [&str; 4] = [LEDGER, LOST_GAMES, "entrants.csv", "head_to_head.csv"];

/// Rates each subfolder of a folder as a `dir:` bot. With `out`, running it again plays only what is missing.
///
/// A fault always forfeits the game. `force` begins the league again, and `resume` makes no difference.
///
/// ```
/// use shell_sprint::jobs::{Job, League, RunOptions};
/// use shell_sprint::sim::league::Status;
///
/// let class = tempfile::tempdir()?;
/// std::fs::create_dir(class.path().join("late"))?;
/// let mut league = League::new(class.path());
/// league.with = vec!["greedy".into(), "random".into()];
/// let table = league.run(&RunOptions::seeded(1))?.results;
/// assert_eq!(table.entrants[0].name, "greedy");
/// assert_eq!((&*table.entrants[2].name, table.entrants[2].status), ("late", Status::Broken));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct League {
    /// Each of its subfolders is an entrant.
    pub folder: PathBuf,
    /// The yardsticks: more entrants, each as the command line takes a bot.
    pub with: Vec<String>,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The seats at a table. The default is 4.
    pub players: usize,
    /// How many games an entrant plays, on average. The default is 2,000.
    pub games: u64,
    /// The most processes of bots that are alive at once. The default is 32, and two tables for each thread.
    pub processes: Option<usize>,
}

/// A league that has been checked.
struct Ready {
    applicants: Vec<Applicant>,
    /// Of the first of them, which are not yardsticks.
    paths: Vec<PathBuf>,
    out: Option<ReportFolder>,
    saved: SavedLeague,
}

impl League {
    /// A league of the bots in this folder, with every default.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self {
            folder: folder.into(),
            with: Vec::new(),
            rules: Rules::sprint(),
            players: 4,
            games: 2000,
            processes: None,
        }
    }

    fn ready(&self, options: &RunOptions, monitor: &Monitor) -> Result<Ready, Error> {
        options.check()?;
        options.refuse_shard("league")?;
        limits::PLAYERS.check("--players", [self.players])?;
        limits::LEAGUE_GAMES.check("--games", [self.games])?;
        limits::PROCESSES.check("--processes", self.processes)?;
        self.rules.seat(self.players)?;
        let (yardsticks, _) = options.registry.specs(&self.with)?;
        memory::check(memory::of_a_roster(&self.rules, &yardsticks))?;
        let inputs = Inputs::new(options.inputs.clone(), &yardsticks);
        let out = options.out.as_deref().map(|out| ReportFolder::lock(out, &FILES, &inputs, monitor)).transpose()?;

        let (mut applicants, paths): (Vec<_>, Vec<_>) =
            applicants::find(&self.folder, options.out.as_deref(), monitor)?.into_iter().unzip();
        if let Some(name) =
            yardsticks.iter().map(BotSpec::name).find(|name| applicants.iter().any(|it| it.name == *name))
        {
            return Err(Error::BadInput(format!(
                "a folder and a --with are both named `{name}`. Rename the folder, or give a label, as in --with ours=greedy."
            )));
        }
        applicants.extend(yardsticks.into_iter().map(Applicant::yardstick));
        if applicants.len() < 2 {
            return Err(Error::BadInput(format!(
                "a league needs two entrants, and {} has {}. Put each bot in a subfolder of it, or add one as in --with greedy.",
                self.folder.display(),
                counted(paths.len() as u64, "subfolder")
            )));
        }
        let specs: Vec<BotSpec> = applicants.iter().flat_map(|it| it.bot.clone()).collect();
        let inputs = Inputs::new(options.inputs.clone(), &specs);
        for (path, flag) in options.transcripts().into_iter().zip(["--log", "--records"]) {
            path.map_or(Ok(()), |path| {
                out.iter().try_for_each(|out| out.refuse_overlap(path)).and(inputs.refuse(path, flag))
            })?;
        }
        let kept = out.as_ref().filter(|_| !options.force);
        let saved = kept.map_or(Ok(SavedLeague::new(&self.rules, self.players)), |out| {
            SavedLeague::read(out.path(), &self.rules, self.players)
        })?;
        kept.filter(|out| saved.is_new() && !out.path().join(LEDGER).exists())
            .map_or(Ok(()), ReportFolder::refuse_to_replace)?;
        Ok(Ready { applicants, paths, out, saved })
    }

    /// Fewer threads than were asked for, if their tables would need too many processes.
    fn threads(&self, options: &RunOptions) -> usize {
        self.processes.map_or(usize::MAX, |processes| (processes / self.players).max(1)).min(options.threads())
    }

    fn output(&self, results: LeagueResults, seed: u64, new_games: u64, options: &RunOptions) -> Output<LeagueResults> {
        let (report, appendix) = league::report(&results);
        let mut json = json!(results);
        json["seed_text"] = json!(results.seed.map(|seed| seed.to_string()));
        json["run"] = json!({
            "new_games": new_games, "threads": self.threads(options), "simd": options.simd.to_string(), "version": env!("CARGO_PKG_VERSION"),
        });
        move_times::add_to(
            &mut json,
            &results.entrants.iter().map(|it| (it.name.clone(), it.move_times.clone())).collect(),
        );
        let details = match new_games {
            0 => "\nThis call had no games to play.\n".to_owned(),
            games => format!("\nThis call played {}.\n", counted(games, "game")),
        };
        let seed = results.seed.unwrap_or(seed);
        Output {
            games: results.games,
            results,
            json,
            report,
            seed,
            rules: self.rules,
            command_line: Vec::new(),
            details,
            appendix,
        }
    }
}

impl Sealed for League {}

impl Job for League {
    type Results = LeagueResults;

    fn run_with(&self, options: &RunOptions, monitor: Monitor) -> JobResult<LeagueResults> {
        let start = Instant::now();
        let Ready { applicants, paths, out, saved } = self.ready(options, &monitor)?;
        let mut files =
            LeagueFiles::open(&saved, options.out.as_deref(), options.transcripts(), options.force, &monitor)?;
        let runner = Runner::new(self.threads(options))?;
        let context = options.context(&self.rules, self.players, monitor.clone());
        let seed = options.seed.unwrap_or_else(draw_seed);
        let mut call = LeagueCall::new(saved.ledger, &mut files, context, &runner, self.processes);
        let played = call.play(&applicants, self.games, seed);
        if let Err(error) = played.clone()
            && (error != Error::Interrupted || call.new_games() == 0)
        {
            return Err(error.into());
        }
        let mut output = self.output(call.results(self.games), seed, call.new_games(), options);
        output.json["run"]["seconds"] = start.elapsed().as_secs_f64().into();
        if played.is_err() {
            output.json["partial"] = true.into();
            output
                .report
                .blocks
                .insert(0, Block::Note("PARTIAL: the league was interrupted. This is its table so far.".into()));
        }
        let saved = played.and_then(|()| {
            warn_of_changes(&applicants, &paths, &monitor);
            let files = || output.files(vec![(LOST_GAMES.into(), output.results.lost_games())]);
            out.map_or(Ok(()), |out| out.write(files(), &output.json))
        });
        match saved {
            Ok(()) => Ok(output),
            Err(error) => Err(JobError { error, output: Some(output.into()) }),
        }
    }

    fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
        for Applicant { name, bot, .. } in self.ready(options, &monitor)?.applicants {
            bot.err().inspect(|reason| monitor.notify(&format!("warning: `{name}` is broken: {reason}")));
        }
        Ok(())
    }
}

fn warn_of_changes(applicants: &[Applicant], paths: &[PathBuf], monitor: &Monitor) {
    for (Applicant { name, bot, .. }, path) in applicants.iter().zip(paths) {
        let Ok(bot) = bot else { continue };
        if BotSpec::in_folder(name, path).is_ok_and(|now| now.identity().version != bot.identity().version) {
            monitor.notify(&format!(
                "warning: the folder of `{name}` changed during this call, so the next will play its games again.\n\
                 If the bot writes there, list those files under `ignore` in its bot.toml, or use --sandbox."
            ));
        }
    }
}
