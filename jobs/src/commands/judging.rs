//! What `review` and `export` have in common: going through a log's seats on all threads, with a judge at hand.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rayon::prelude::*;
use shell_sprint_bots::{BotSpec, Monitor, Progress};
use shell_sprint_engine::{Key, Standing, suggestion};
use shell_sprint_sim::Error;
use shell_sprint_sim::log::LoggedGame;
use shell_sprint_sim::review::{Contestant, Judge, JudgeAtTable, LeftOut, LogSummary, Selection, decisions};

use crate::running::ActiveRun;
use crate::store::InputFiles;
use crate::{RunOptions, input, limits};

/// The seats that each thread is given at a time.
const SEATS_AT_ONCE: usize = 64;
const MOST_NAMES_SUGGESTED: usize = 30;

/// One seat of one logged game.
pub struct LoggedSeat<'a> {
    pub game: &'a LoggedGame,
    pub seat: usize,
    pub deal: Option<u64>,
    /// The key of the judge's dice, which is the one that `replay` uses.
    pub luck: Key,
    pub judge: Option<&'a Judge>,
}

impl LoggedSeat<'_> {
    /// How many moves it chose. A seat that forfeited has none that count.
    pub fn decisions(&self) -> u64 {
        let own =
            self.game.record.history().iter().filter(|turn| usize::from(turn.seat) == self.seat && turn.play.is_some());
        if self.game.outcome.standings[self.seat] == Standing::FORFEIT { 0 } else { own.count() as u64 }
    }

    /// The judge's value of each legal move, for each decision. It is empty without a judge.
    pub fn values(&self) -> Result<Vec<Vec<f32>>, Error> {
        let mut values = Vec::new();
        let mut rate = |judge: &mut JudgeAtTable| {
            decisions(self.game, self.seat, |record, _| judge.values(record).map(|rated| values.push(rated)))
        };
        self.judge.map(|judge| judge.sit(self.game, self.seat, self.luck, &mut rate)).transpose()?;
        Ok(values)
    }
}

struct WantedGame {
    game: LoggedGame,
    deal: Option<u64>,
    seats: Vec<usize>,
}

/// `seed` is the log's, and `judges` has one for each table size, or none.
fn seats_of<'a>(games: &'a [WantedGame], seed: u64, judges: &'a BTreeMap<usize, Judge>) -> Vec<LoggedSeat<'a>> {
    let seats = |&WantedGame { ref game, deal, ref seats }: &'a WantedGame| {
        let luck = game.luck.unwrap_or(Key::from_seed(seed).child(game.number));
        let judge = judges.get(&game.record.game().players());
        seats.iter().map(move |&seat| LoggedSeat { game, seat, deal, luck, judge })
    };
    games.iter().flat_map(seats).collect()
}

pub struct Judging<'a> {
    log: input::OpenLog,
    path: &'a Path,
    /// The names that the bot which is wanted may have in the log. With none, every bot is.
    wanted: Vec<String>,
    /// Whether each name stands for one player. An export of everything takes every seat, whoever had it.
    tells_apart: bool,
    selection: Option<Selection>,
    /// Some names from the games in which no seat was wanted.
    other_names: BTreeSet<String>,
    pub judge: Option<BotSpec>,
    most_games: u64,
    /// The part of the log that has been handed over so far.
    pub summary: LogSummary,
}

impl<'a> Judging<'a> {
    pub fn new(
        command: &str,
        path: &'a Path,
        bot: Option<&str>,
        judge: Option<&str>,
        games: Option<u64>,
        options: &RunOptions,
    ) -> Result<Self, Error> {
        options.refuse_transcripts(command)?;
        options.refuse_shard(command)?;
        limits::GAMES.check(games)?;
        let judge = judge.map(|judge| options.registry.spec(judge)).transpose()?;
        // The bot may be given as it was to `run`.
        let named = bot.and_then(|bot| Some(options.registry.spec(bot).ok()?.name().to_owned()));
        let wanted = bot.map(str::to_owned).into_iter().chain(named).collect();
        let log = input::open_log(path)?;
        let summary = LogSummary { seed: log.seed, players: 0, rules: log.rules, games: 0 };
        let (tells_apart, most_games) = (command == "review" || bot.is_some(), games.unwrap_or(u64::MAX));
        Ok(Self {
            log,
            path,
            wanted,
            tells_apart,
            selection: None,
            other_names: BTreeSet::new(),
            judge,
            most_games,
            summary,
        })
    }

    /// The files that are read.
    pub fn inputs(&self, options: &RunOptions) -> InputFiles {
        InputFiles::new(options.inputs.iter().cloned().chain([self.path.into()]), self.judge.as_slice())
    }

    /// Does `work` for each seat that is wanted, and hands what it gives to `take`, in the order of the log.
    pub fn go_through<T: Send>(
        &mut self,
        run: &ActiveRun,
        work: impl Fn(&LoggedSeat) -> Result<T, Error> + Sync,
        take: impl FnMut(&LoggedSeat, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.tells_apart {
            let is_file = self.path != Path::new("-") && self.path.is_file();
            let again = is_file.then(|| input::open_log(self.path)).transpose()?;
            self.selection = Some(Selection::new(self.wanted.clone(), again, || !run.monitor.is_cancelled())?);
        }
        let ended = self.work_in_batches(run, &work, take);
        self.report(&run.monitor, true);
        ended?;
        let log = self.path.display();
        match self.wanted.first() {
            _ if self.summary.games > 0 => Ok(()),
            Some(bot) if !self.other_names.is_empty() => {
                refuse!("{log} has no bot `{bot}`. {}", suggestion(bot, &self.other_names))
            }
            _ => refuse!("{log} has no game. Write one with `run --log`."),
        }
    }

    /// While the pool works on one batch of games, this thread hands the last one over and reads the next.
    fn work_in_batches<T: Send>(
        &mut self,
        run: &ActiveRun,
        work: &(impl Fn(&LoggedSeat) -> Result<T, Error> + Sync),
        mut take: impl FnMut(&LoggedSeat, T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (monitor, pool, seed) = (&run.monitor, run.runner.pool(), self.log.seed.unwrap_or_default());
        let (mut judges, most_seats) = (BTreeMap::new(), SEATS_AT_ONCE * pool.current_num_threads());
        let mut next = self.next_games(most_seats, 0, monitor);
        let (mut last_games, mut last_done) = (Vec::new(), Vec::new());
        loop {
            // A damaged line ends the work only once the games before it have been handed over.
            let games = next.as_mut().map(std::mem::take).unwrap_or_default();
            for players in games.iter().map(|it| it.game.record.game().players()) {
                if let Some(spec) = self.judge.as_ref().filter(|_| !judges.contains_key(&players)) {
                    judges.insert(players, Judge::new(spec, run.context(&self.log.rules, players))?);
                }
            }
            let (seats, mut done) = (seats_of(&games, seed, &judges), Vec::new());
            pool.in_place_scope(|scope| {
                scope.spawn(|_| seats.par_iter().with_max_len(1).map(work).collect_into_vec(&mut done));
                let last_done = last_done.into_iter().collect::<Result<Vec<T>, Error>>()?;
                seats_of(&last_games, seed, &judges).iter().zip(last_done).try_for_each(|(seat, it)| take(seat, it))?;
                self.count(&last_games);
                self.report(monitor, false);
                if !games.is_empty() {
                    next = self.next_games(most_seats, games.len(), monitor);
                }
                Ok::<_, Error>(())
            })?;
            if games.is_empty() {
                return next.map(drop);
            }
            (last_games, last_done) = (games, done);
        }
    }

    fn report(&self, monitor: &Monitor, ended: bool) {
        let games = self.summary.games;
        // How long a log is shows only at its end.
        let expected = if self.most_games == u64::MAX { 0 } else { self.most_games };
        let total_games = if ended { games } else { expected };
        monitor.report(Progress { stage: "judging", games, total_games, note: "", ended });
    }

    fn count(&mut self, games: &[WantedGame]) {
        if let Some(first) = games.first().filter(|_| self.summary.games == 0) {
            self.summary.players = first.game.record.game().players();
        }
        self.summary.games += games.len() as u64;
    }

    /// The games of other versions or of a namesake that were passed over.
    pub fn left_out(&self) -> Vec<LeftOut> {
        self.selection.as_ref().map(Selection::left_out).unwrap_or_default()
    }

    /// The next games with a seat that is wanted, after those `under_way`.
    fn next_games(&mut self, most_seats: usize, under_way: usize, monitor: &Monitor) -> Result<Vec<WantedGame>, Error> {
        let mut games = Vec::new();
        let mut found = 0;
        while found < most_seats
            && self.summary.games + ((under_way + games.len()) as u64) < self.most_games
            && let Some(game) = self.log.next_game()?
        {
            if monitor.is_cancelled() {
                return Err(Error::Interrupted);
            }
            let all_seats = 0..game.record.game().players();
            let mut seats = Vec::new();
            for seat in all_seats.clone() {
                if self.selection.as_mut().map_or(Ok(true), |selection| selection.takes(&game, seat))? {
                    seats.push(seat);
                }
            }
            found += seats.len();
            if !seats.is_empty() {
                games.push(WantedGame { game, deal: self.log.deal, seats });
            } else if self.other_names.len() < MOST_NAMES_SUGGESTED {
                self.other_names.extend(all_seats.map(|seat| Contestant::of(&game, seat).name));
            }
        }
        Ok(games)
    }
}
