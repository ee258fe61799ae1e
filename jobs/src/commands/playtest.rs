//! `balance --from`: how games that were played compare with those of bots.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use shell_sprint_bots::{BotKind, BotSpec, Monitor, Progress, Registry};
use shell_sprint_engine::Rules;
use shell_sprint_reports::design;
use shell_sprint_reports::words::{changes, counted};
use shell_sprint_sim::design::{CountedGames, FinishedGame, PlaytestResults, PlaytestStudy};
use shell_sprint_sim::{Error, RunContext};

use super::StudyOptions;
use super::study::UsualGames;
use crate::input::OpenLog;
use crate::input::played::{self, PlayedFile};
use crate::limits::USUAL_PLAYERS;
use crate::running::{ActiveRun, Work, json_by_size, memory};
use crate::store::{InputFiles, Outputs, WorkKind, first_repeat};
use crate::{Arguments, Job, JobResult, Output, RunOptions, draw_seed, limits};

const GAMES: UsualGames = UsualGames { quick_bot: 36_000, table: 500_000 };
const FILES: [&str; 4] = ["measures", "differences", "findings", "cards"];
/// How many games of a log are read between two reports of progress.
const GAMES_AT_ONCE: u64 = 4096;
/// How many of a log's names are looked up as bots.
const MOST_NAMES: usize = 100;

/// Takes the measures of [`Balance`](crate::Balance) of games that were played, and sets a bot's beside them.
///
/// ```
/// use shell_sprint::jobs::{Job, Playtest, Run, RunOptions};
///
/// let folder = tempfile::tempdir()?;
/// let log = folder.path().join("games.jsonl");
/// let mut options = RunOptions::seeded(1);
/// options.log = Some(log.clone());
/// let mut run = Run::new(["random", "random"]);
/// run.games = 1000;
/// run.run(&options)?;
///
/// let mut playtest = Playtest::new([log]);
/// (playtest.study.bot, playtest.games) = (Some("greedy".into()), Some(10_000));
/// let table = &playtest.run(&RunOptions::seeded(2))?.results.tables[0];
/// assert!(table.differences.iter().any(|it| it.found && it.measure.name() == "turns"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Playtest {
    /// Game logs and move sheets. `-` is standard input.
    pub from: Vec<PathBuf>,
    /// The rules that were played by. The default is those of the logs, or else `sprint`.
    pub rules: Option<Rules>,
    /// Who plays the games to compare with. Its `seconds_per_turn` applies where no log has timed a move.
    pub study: StudyOptions,
    /// Whether `seconds_per_turn` applies even where moves were timed.
    pub ignores_times: bool,
    /// The bot's games at each table size. The default is 36,000, or 500,000 for a table and 4,000 for a slow bot.
    pub games: Option<u64>,
}

/// The files of a playtest, of which the sheets have been read and the logs opened.
struct OpenedFiles {
    rules: Rules,
    logs: Vec<OpenLog>,
    by_size: BTreeMap<usize, CountedGames>,
    unfinished: Vec<String>,
}

impl OpenedFiles {
    fn add(&mut self, players: usize, game: FinishedGame) {
        self.by_size.entry(players).or_insert_with(|| CountedGames::new(&self.rules, players)).add(game);
    }

    fn read_logs(&mut self, registry: &Registry, monitor: &Monitor) -> Result<(), Error> {
        let report =
            |games, ended| monitor.report(Progress { stage: "reading", games, total_games: 0, note: "", ended });
        let mut tables: HashMap<String, bool> = HashMap::new();
        let mut is_table = |name: &String| {
            if !tables.contains_key(name) && tables.len() < MOST_NAMES {
                // Only a bare name is looked up, since one with options may name a file.
                let spec = name.chars().all(char::is_alphanumeric).then(|| registry.spec(name).ok()).flatten();
                tables.insert(name.clone(), spec.is_some_and(|spec| spec.kind().is_some_and(BotKind::is_table)));
            }
            tables.get(name) == Some(&true)
        };
        let mut games = 0;
        for mut log in std::mem::take(&mut self.logs) {
            while let Some(game) = log.next_game()? {
                if monitor.is_cancelled() {
                    return Err(Error::Interrupted);
                }
                let is_sampled = !game.bots.is_empty() && game.bots.iter().all(&mut is_table);
                self.add(
                    game.record.game().players(),
                    FinishedGame::Logged { game: &game, deal: log.deal, is_sampled },
                );
                games += 1;
                if games % GAMES_AT_ONCE == 0 {
                    report(games, false);
                }
            }
        }
        if games >= GAMES_AT_ONCE {
            report(games, true);
        }
        Ok(())
    }
}

impl Playtest {
    pub(crate) const COMMAND: &str = "balance --from";

    /// A playtest of the games in these files, with every default.
    pub fn new(from: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { from: from.into_iter().map(Into::into).collect(), ..crate::defaults(Self::from_arguments) }
    }

    pub(crate) fn from_arguments(given: &mut Arguments) -> Result<Self, Error> {
        let has_rules = ["rules", "deck", "set"].iter().any(|name| given.has(name));
        let (rules, ignores_times) = (Some(given.rules()?).filter(|_| has_rules), given.has("seconds-per-turn"));
        let (_, study) = StudyOptions::from_arguments(given)?;
        Ok(Self { from: given.paths("from"), rules, study, ignores_times, games: given.number(limits::GAMES)? })
    }

    fn open(&self, monitor: &Monitor) -> Result<OpenedFiles, Error> {
        if self.from.is_empty() {
            refuse!("--from is missing. Name a game log or a move sheet.");
        }
        if let Some(twice) = first_repeat(&self.from) {
            refuse!("--from names {} twice, which would count its games twice. Give it once.", twice.display());
        }
        let mut rules = self.rules.map(|rules| ("the rules that were given".to_owned(), rules));
        let (mut logs, mut sheets) = (Vec::new(), Vec::new());
        for path in &self.from {
            match played::open(path)? {
                PlayedFile::Sheet(grids) => sheets.push((path, grids)),
                PlayedFile::Log(log) => {
                    let (whose, first) =
                        rules.get_or_insert_with(|| (format!("those of {}", path.display()), log.rules));
                    if log.rules != *first {
                        refuse!(
                            "the rules of {} differ from {whose} in: {}. A log has its own rules, so leave out the others.",
                            path.display(),
                            changes(&log.rules, first)
                        );
                    }
                    logs.push(*log);
                }
            }
        }
        let rules = rules.map_or(Rules::sprint(), |(_, rules)| rules);
        let mut opened = OpenedFiles { rules, logs, by_size: BTreeMap::new(), unfinished: Vec::new() };
        for (path, grids) in sheets {
            let (sheet, name) = (played::read_sheet(path, grids, &rules)?, played::file_of(path).display());
            let others = sheet.passed_over.iter().map(|sheet| format!(" The sheet `{sheet}` holds none."));
            let games = counted(sheet.finished.len() as u64, "finished game");
            monitor.notify(&format!("{name}: read {games}.{}", String::from_iter(others)));
            sheet.finished.iter().for_each(|record| opened.add(record.game().players(), FinishedGame::Noted(record)));
            opened.unfinished.extend(sheet.unfinished.iter().map(|game| format!("{game} of {name}")));
        }
        Ok(opened)
    }

    fn perform(
        &self,
        mut opened: OpenedFiles,
        bots: &[BotSpec],
        run: &mut ActiveRun,
    ) -> Result<Output<PlaytestResults>, Error> {
        let registry = run.options.registry.clone();
        opened.read_logs(&registry, &run.monitor)?;
        let OpenedFiles { rules, by_size, unfinished, .. } = opened;
        let files: Vec<String> = self.from.iter().map(|path| path.display().to_string()).collect();
        let Some(&smallest) = by_size.keys().next() else {
            match unfinished.first() {
                Some(game) => {
                    refuse!("no game was played to its end: the moves of {game} stop before it. Check the rules.")
                }
                None => refuse!("{} has no game. Play one with `shell-sprint play`.", files.join(" or ")),
            }
        };
        let seats = self.study.table.len();
        if let Some(other) = by_size.keys().find(|&&players| seats > 0 && players != seats) {
            refuse!("--table seats {seats}, but a game has {other} players. Give --bot in its place.");
        }
        memory::check(self.study.table_memory([rules], bots, smallest))?;

        run.options = run.options.hiding(bots);
        let (seed, on_fault) = (run.options.seed.unwrap_or_else(draw_seed), run.options.on_fault);
        let mut context = RunContext { seed, bots: run.context(&rules, smallest), on_fault, runner: &mut run.runner };
        let tables = context.each(&by_size, |run, (&players, counted)| {
            let study = PlaytestStudy {
                bot: self.study.study_bot(&registry, players)?,
                games: self.games.unwrap_or(GAMES.quick_bot),
                card_values: !self.study.no_card_values,
                edge: self.study.edge(),
                uses_times: !self.ignores_times,
            };
            study.perform(counted, run)
        })?;
        let mut json = json_by_size(&tables, by_size.len() == 1, seed);
        (json["from"], json["unfinished"]) = (files.clone().into(), unfinished.len().into());
        let games = tables.iter().map(|table| table.analysis.games).sum();
        let results = PlaytestResults { files, unfinished, tables };
        let command_line = run.options.command_line("balance", &[("seed", seed.to_string())]);
        Ok(Output { seed, games, command_line, ..Output::new(json, design::playtest(&results), &rules, results) })
    }
}

impl Job for Playtest {
    type Results = PlaytestResults;

    fn prepare<'a>(&'a self, options: &'a RunOptions, monitor: &Monitor) -> Result<Work<'a, Self::Results>, Error> {
        options.refuse_transcripts(Self::COMMAND)?;
        options.refuse_shard(Self::COMMAND)?;
        self.study.sizes(&[USUAL_PLAYERS])?;
        let (study, games) = self.study.filled_in(options, &options.registry, self.games, GAMES, monitor)?;
        let job = Self { study, games: Some(games), ..self.clone() };
        let bots: Vec<BotSpec> = job.study.study_bot(&options.registry, USUAL_PLAYERS)?.specs().cloned().collect();
        let opened = job.open(monitor)?;
        let read = self.from.iter().map(|path| played::file_of(path).to_owned());
        let inputs = InputFiles::new(options.inputs.iter().cloned().chain(read), &bots);
        let outputs = Outputs::claim((WorkKind::Playtest, &FILES), &inputs, options, monitor)?;
        outputs.refuse_to_replace_folder()?;
        Ok(Box::new(move |mut run| -> JobResult<PlaytestResults> {
            let output = job.perform(opened, &bots, &mut run)?;
            if run.runner.is_partial() || run.monitor.is_cancelled() {
                return run.finish(output, Err(Error::Interrupted), |_| Ok(()));
            }
            outputs.keep_errors(&run.activities.all());
            run.finish(output, Ok(()), |output| outputs.write_results(|| output.all_files()))
        }))
    }
}
