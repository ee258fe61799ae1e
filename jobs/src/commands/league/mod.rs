//! A folder of bots, rated into a table that lasts.

mod applicants;

use std::fs;
use std::path::PathBuf;
use std::time::SystemTime;

use serde_json::json;
use shell_sprint_bots::exec::Sandbox;
use shell_sprint_bots::{BotSpec, Monitor};
use shell_sprint_engine::{Rules, suggestion};
use shell_sprint_reports::league::{self, LOST_GAMES};
use shell_sprint_reports::words::counted;
use shell_sprint_sim::Error;
use shell_sprint_sim::league::{Applicant, LeagueResults, LeagueSetup, LeagueUpdate, Ledger};

use crate::running::{ActiveRun, Work, memory, move_times};
use crate::store::{InputFiles, LeagueFiles, Outputs, SavedLeague, WorkKind};
use crate::{Arguments, Job, JobResult, Output, RunOptions, defaults_with, draw_seed, limits};

const RESULT_FILES: [&str; 3] = [LOST_GAMES, "entrants", "head_to_head"];

/// Rates each subfolder of a folder as a `dir:` bot. With `out`, running it again plays only what is missing.
///
/// The folders run in the options' `sandbox`, or in the default one, unless `no_sandbox` is set. A fault always
/// forfeits the game. `force` begins the league again, and `resume` makes no difference.
///
/// ```
/// use shell_sprint::jobs::{Job, League, RunOptions};
/// use shell_sprint::jobs::Status;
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
pub struct League {
    /// The folder in which each subfolder is an entrant.
    pub folder: PathBuf,
    /// The yardsticks: more entrants, each as the command line takes a bot.
    pub with: Vec<String>,
    /// The rules to play by. The default is `sprint`.
    pub rules: Rules,
    /// The seats at a table. The default is 4.
    pub players: usize,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
    /// The entrant whose rating is 0. Without one, the ratings have an average of 0.
    pub anchor: Option<String>,
    /// How many games an entrant plays, on average. The default is 2,000.
    pub games: u64,
    /// The most processes of bots that are alive at once. The default is 32 + 2 × threads × `players`.
    pub processes: Option<usize>,
}

impl League {
    /// A league of the bots in this folder, with every default.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        defaults_with([folder.into()], Self::from_arguments)
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        Ok(Self {
            folder: given.required(Arguments::UNNAMED, "the folder of the entrants")?,
            with: given.values("with")?,
            players: given.number(limits::PLAYERS)?.unwrap_or(limits::USUAL_PLAYERS),
            series: given.number(limits::SERIES)?,
            anchor: given.value("anchor")?,
            games: given.number(limits::LEAGUE_GAMES)?.unwrap_or(2000),
            processes: given.number(limits::PROCESSES)?,
            rules: given.rules()?,
        })
    }

    fn check(&self, options: &RunOptions, monitor: &Monitor) -> Result<(LeagueSetup, Ledger, LeagueFiles), Error> {
        options.refuse_shard("league")?;
        limits::PLAYERS.check([self.players])?;
        limits::SERIES.check(self.series)?;
        limits::LEAGUE_GAMES.check([self.games])?;
        limits::PROCESSES.check(self.processes)?;
        self.rules.seat(self.players)?;
        let applicants = self.applicants(options, monitor)?;
        let specs: Vec<BotSpec> = applicants.iter().flat_map(|it| it.bot.clone()).collect();
        let sandbox = self.sandbox(options, &applicants, monitor)?;
        let confined = RunOptions { sandbox, ..options.clone() };
        confined.check()?;

        let inputs = InputFiles::new(options.inputs.clone(), &specs);
        let outputs = Outputs::claim((WorkKind::League, &RESULT_FILES), &inputs, options, monitor)?;
        let kept = options.out.as_deref().filter(|_| !options.force);
        let (saved, ledger) = SavedLeague::read(kept, &self.rules, self.players, self.series, monitor)?;
        let mut entrant_context = confined.context(&self.rules, self.players, monitor.clone());
        let mut yardstick_context = entrant_context.clone();
        yardstick_context.sandbox = None;
        entrant_context.has_clean_environment = true;
        let setup = LeagueSetup {
            applicants,
            yardstick_context,
            entrant_context,
            games_each: self.games,
            anchor: self.anchor.clone(),
            processes: self.processes,
        };
        Ok((setup, ledger, LeagueFiles::new(outputs, saved)?))
    }

    /// The subfolders, and then the yardsticks.
    fn applicants(&self, options: &RunOptions, monitor: &Monitor) -> Result<Vec<Applicant>, Error> {
        let (yardsticks, _) = options.registry.specs(&self.with)?;
        memory::check(memory::of_a_roster(&self.rules, &yardsticks))?;
        let mut applicants = applicants::find(&self.folder, options, monitor)?;
        let folders = applicants.len() as u64;
        if let Some(name) =
            yardsticks.iter().map(BotSpec::name).find(|name| applicants.iter().any(|it| it.name == *name))
        {
            refuse!(
                "a folder and a --with are both named `{name}`. Rename the folder, or give a label, as in --with ours=greedy."
            );
        }
        let yardstick = |bot: BotSpec| Applicant { name: bot.name().to_owned(), bot: Ok(bot), is_yardstick: true };
        applicants.extend(yardsticks.into_iter().map(yardstick));
        if applicants.len() < 2 {
            refuse!(
                "a league needs two entrants, and {} has {}. Put each bot in a subfolder of it, or add one as in --with greedy.",
                self.folder.display(),
                counted(folders, "subfolder")
            );
        }
        let names = || applicants.iter().map(|it| &*it.name);
        if let Some(anchor) = self.anchor.as_deref().filter(|&anchor| names().all(|name| name != anchor)) {
            refuse!("--anchor names no entrant `{anchor}`. {}", suggestion(anchor, names()));
        }
        Ok(applicants)
    }

    /// What the folders are confined to. It hides them from each other, whatever is shared.
    fn sandbox(
        &self,
        options: &RunOptions,
        applicants: &[Applicant],
        monitor: &Monitor,
    ) -> Result<Option<Sandbox>, Error> {
        if options.no_sandbox || applicants.iter().all(|it| it.is_yardstick || it.bot.is_err()) {
            return Ok(options.sandbox.clone());
        }
        let way_out = |error: shell_sprint_bots::BadBot| {
            let advice = "No entrant was run. If you trust them with your files and your network, pass --no-sandbox.";
            Error::BadInput(format!("{error}\n{advice}"))
        };
        // The way out is offered only where this machine has no sandbox at all, and not for a wrong --sandbox-path.
        Sandbox::default().check().map_err(way_out)?;
        let mut sandbox = options.sandbox.clone().unwrap_or_default();
        let folders = fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let is_entered =
            |path: &PathBuf| applicants.iter().any(|it| path.file_name().is_some_and(|name| name == &*it.name));
        let yardsticks = applicants.iter().filter_map(|it| it.bot.as_ref().ok()?.folder()).map(PathBuf::from);
        sandbox.hidden.extend(folders.filter(is_entered).chain(yardsticks).chain([self.folder.clone()]));
        if sandbox.shared.iter().any(|shared| shared.canonicalize().ok() == self.folder.canonicalize().ok()) {
            monitor.notify("warning: --sandbox-path names the folder of the entrants, which stays hidden from them.");
        }
        Ok(Some(sandbox))
    }

    fn play(
        &self,
        setup: LeagueSetup,
        ledger: Ledger,
        mut files: LeagueFiles,
        run: &ActiveRun,
    ) -> JobResult<LeagueResults> {
        let seed = run.options.seed.unwrap_or_else(draw_seed);
        let mut update = LeagueUpdate::new(ledger, &mut files, &setup, run.runner.pool());
        let played = update.play(seed).map_err(|error| match (error, &run.options.out) {
            (Error::Failed(message), Some(_)) => Error::Failed(format!("{message}\nTo go on, repeat the command.")),
            (error, _) => error,
        });
        let (results, new_games) = (update.results(), update.new_games());
        match &played {
            Ok(()) => warn_of_changes(&setup.applicants, &run.monitor),
            Err(error) if new_games == 0 => return Err(error.clone().into()),
            Err(_) => {}
        }
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let report = league::report(&results, &format!("{} at {} UTC", &now[..10], &now[11..16]));
        let mut json = json!(results);
        json["run"] = json!({ "date": now, "new_games": new_games, "ledger_lines": files.lines() });
        let times = results.entrants.iter().map(|it| (it.name.clone(), it.move_times.clone()));
        move_times::add_to(&mut json, &times.collect());
        let details = match new_games {
            0 => "\nThis call had no games to play.\n".to_owned(),
            games => format!("\nThis call played {}.\n", counted(games, "game")),
        };
        let output = Output {
            seed: results.seed.unwrap_or(seed),
            games: results.games,
            details,
            files: vec![(LOST_GAMES.into(), results.lost_games())],
            ..Output::new(json, report, &self.rules, results)
        };
        // The page is written even after a stop, since the one before it no longer tells the truth.
        run.finish(output, played, |output| files.outputs.write_results(|| output.all_files()))
    }
}

impl Job for League {
    type Results = LeagueResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        let (setup, ledger, files) = self.check(options, monitor)?;
        Ok(Box::new(|run| self.play(setup, ledger, files, &run)))
    }

    /// More threads' tables would need too many processes.
    fn most_threads(&self) -> usize {
        self.processes.map_or(usize::MAX, |processes| (processes / self.players).max(1))
    }

    fn dry_run(&self, options: &RunOptions, monitor: Monitor) -> Result<(), Error> {
        let (setup, ..) = self.check(options, &monitor)?;
        for Applicant { name, bot, .. } in setup.applicants {
            bot.err().inspect(|reason| monitor.notify(&format!("warning: `{name}` is broken: {reason}")));
        }
        Ok(())
    }
}

fn warn_of_changes(applicants: &[Applicant], monitor: &Monitor) {
    for bot in applicants.iter().filter(|it| !it.is_yardstick).flat_map(|it| &it.bot) {
        let (name, Some(path)) = (bot.name(), bot.folder()) else { continue };
        if BotSpec::in_folder(name, path).is_ok_and(|now| now.identity().version != bot.identity().version) {
            monitor.notify(&format!(
                "warning: the folder of `{name}` changed during this call, so the next will play its games again.\n\
                 If the bot writes there, list those files under `ignore` in its bot.toml."
            ));
        }
    }
}
