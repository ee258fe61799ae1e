//! One update of a league: it starts the entrants, and plays the games that are missing.

use rayon::ThreadPool;
use rayon::prelude::*;
use shell_sprint_bots::{Monitor, Probe, Progress};
use shell_sprint_engine::{Key, Stream};

use super::FAULTS_THAT_EJECT;
use super::admission::admit_all;
use super::ledger::Ledger;
use super::limits::BotLimits;
use super::line::LedgerLine;
use super::planning::{GROUP, GamesOwed, cut_off_entrants};
use super::pool::EntrantPool;
use super::results::LeagueResults;
use super::round::Round;
use super::setup::{LeagueSetup, Participant};
use super::writer::{LeagueStore, LedgerWriter};
use crate::Error;
use crate::playing::bot_table::check_cancelled;

/// How often one update lets entrants play again because they have not met the others. Once is nearly always enough.
const MOST_JOININGS: usize = 3;

/// Brings a league up to date.
pub struct LeagueUpdate<'a> {
    setup: &'a LeagueSetup,
    writer: LedgerWriter<'a>,
    threads: &'a ThreadPool,
    participants: Vec<Participant<'a>>,
    pool: EntrantPool,
}

impl<'a> LeagueUpdate<'a> {
    /// An update that has done nothing yet.
    pub fn new(
        mut ledger: Ledger,
        store: &'a mut dyn LeagueStore,
        setup: &'a LeagueSetup,
        threads: &'a ThreadPool,
    ) -> Self {
        let at_tables = threads.current_num_threads() * ledger.format.players;
        let pool = EntrantPool::new(setup.processes.unwrap_or(2 * (GROUP + at_tables)).max(at_tables));
        ledger.limits = Some(BotLimits::of(&setup.entrant_context));
        Self { setup, writer: LedgerWriter::new(ledger, store), threads, participants: Vec::new(), pool }
    }

    /// Plays the games that are missing. What was played is kept, and a failure before any game changes nothing.
    pub fn play(&mut self, seed: u64) -> Result<(), Error> {
        let earlier_updates = self.ledger().updates.len();
        self.participants = admit_all(self.setup, &mut self.writer, self.threads)?;
        let played = self.play_rounds(seed);
        self.pool.end_all();
        let played = played.and_then(|()| self.begin_writing()).and_then(|()| self.probe_the_ejected());
        if !self.writer.has_begun() {
            return played;
        }
        let has_played = self.ledger().updates.len() > earlier_updates;
        let sealed = if has_played { self.writer.write(LedgerLine::Seed(seed)) } else { Ok(()) };
        played.and(sealed).and(self.save())
    }

    /// The games that this update has played.
    pub fn new_games(&self) -> u64 {
        self.writer.new_games()
    }

    /// The table as it stands.
    pub fn results(&self) -> LeagueResults {
        super::table::results(self.ledger(), &self.participants, self.setup)
    }

    fn ledger(&self) -> &Ledger {
        &self.writer.ledger
    }

    fn begin_writing(&mut self) -> Result<(), Error> {
        let anchor = self.participants.iter().find(|it| Some(&it.applicant.name) == self.setup.anchor.as_ref());
        if let Some((name, fault)) = anchor.and_then(|it| Some((&it.applicant.name, it.breakage.as_ref()?))) {
            return Err(Error::BadInput(format!("--anchor names `{name}`, which is broken: {fault}\nName another.")));
        }
        self.writer.begin()
    }

    fn save(&mut self) -> Result<(), Error> {
        let activities = self.setup.entrant_context.activities.take();
        let timed = |it: &Participant| Some((it.entrant?, activities.get(&it.applicant.name)?.times.clone()));
        let times: Vec<_> = self.participants.iter().filter_map(timed).filter(|(_, times)| times.moves() > 0).collect();
        if !times.is_empty() {
            self.writer.write(LedgerLine::Times(times))?;
        }
        self.writer.store.save(&activities)
    }

    /// The entrants that can play.
    fn playing(&self) -> Vec<usize> {
        let able = self.participants.iter().filter(|it| it.breakage.is_none()).filter_map(|it| it.entrant);
        able.filter(|&entrant| !self.ledger().entrants[entrant].is_ejected()).collect()
    }

    /// Starts every entrant that can play.
    fn start_players(&mut self) -> Result<(), Error> {
        let (playing, setup, pool) = (self.playing(), self.setup, &self.pool);
        let start = |participant: &mut Participant| {
            let Some((entrant, bot)) = participant.entered().filter(|(it, _)| playing.contains(it)) else {
                return Ok(());
            };
            let context = setup.context_of(participant.applicant);
            let started = pool.start(entrant, bot, context);
            check_cancelled(context)?;
            participant.breakage = started.err().map(|error| participant.applicant.breakage(error)).transpose()?;
            Ok(())
        };
        let all = self.participants.par_iter_mut().with_max_len(1);
        self.threads.install(|| all.try_for_each(start))
    }

    /// Notes which of the entrants that this update ejected pass a probe all the same. The others get another chance as
    /// soon as they pass one, since what they lacked may have been outside their folder.
    fn probe_the_ejected(&mut self) -> Result<(), Error> {
        for participant in &self.participants {
            let Some((entrant, bot)) = participant.entered() else { continue };
            let record = &self.writer.ledger.entrants[entrant];
            if !record.is_ejected() || record.fault.as_ref().is_none_or(|it| it.game < self.writer.games_before) {
                continue;
            }
            let context = Probe::context(self.setup.context_of(participant.applicant));
            if matches!(Probe::new(bot, &context), Ok(Some(probe)) if !probe.has_faults()) && !context.is_cancelled() {
                self.writer.write(LedgerLine::PassesProbe(entrant))?;
            }
        }
        Ok(())
    }

    fn play_rounds(&mut self, seed: u64) -> Result<(), Error> {
        // With the update's number in it, even a seed that is given again deals new cards.
        let key = Key::from_seed(seed).child(self.ledger().updates.len() as u64);
        let LeagueSetup { games_each, entrant_context: context, .. } = self.setup;
        let (mut round, mut joinings, mut has_players) = (0, 0, false);
        loop {
            let owed = GamesOwed::new(self.ledger(), &self.playing(), *games_each);
            let tables = owed.plan(self.ledger(), &mut Stream::new(key.child(round).child(0)));
            if tables.is_empty() {
                if owed.seats_owed() == 0 && !owed.unsettled.is_empty() {
                    self.writer.write(LedgerLine::Settled { games: *games_each, entrants: owed.unsettled })?;
                }
                let cut_off = self.cut_off_entrants();
                if cut_off.is_empty() || joinings == MOST_JOININGS {
                    break;
                }
                joinings += 1;
                self.writer.write(LedgerLine::Unsettled(cut_off))?;
                continue;
            }
            // An entrant that fails to start changes the plan.
            if !std::mem::replace(&mut has_players, true) {
                self.start_players()?;
                continue;
            }
            if round == 0 {
                self.begin_writing()?;
                self.writer.write(LedgerLine::Update(BotLimits::of(context)))?;
            }
            let seats_in_a_game =
                tables.iter().flatten().filter(|it| owed.unsettled.contains(it)).count() / tables.len();
            let total_games = self.new_games() + owed.seats_owed() / seats_in_a_game as u64;
            let played = self.play_round(&tables, key.child(round).child(1), total_games);
            played.inspect_err(|_| report_progress(context.monitor(), self.new_games(), None))?;
            self.save()?;
            round += 1;
        }
        report_progress(context.monitor(), self.new_games(), None);
        Ok(())
    }

    fn cut_off_entrants(&self) -> Vec<usize> {
        let is_yardstick = |&entrant: &usize| {
            self.participants.iter().any(|it| it.entrant == Some(entrant) && it.applicant.is_yardstick)
        };
        let (yardsticks, folders): (Vec<_>, Vec<_>) = self.playing().into_iter().partition(is_yardstick);
        cut_off_entrants(self.ledger(), &folders, &yardsticks)
    }

    fn play_round(&mut self, tables: &[Vec<usize>], key: Key, total_games: u64) -> Result<(), Error> {
        let (context, writer) = (&self.setup.entrant_context, &mut self.writer);
        let round = Round { context, format: writer.ledger.format, pool: &self.pool, tables, key };
        round.play(self.threads, |table, games| {
            writer.write_sitting(table, games)?;
            let mut ejected = Vec::new();
            for &entrant in table {
                let record = &writer.ledger.entrants[entrant];
                if record.is_ejected() && !ejected.contains(&entrant) {
                    let name = &record.identity.name;
                    let notice = format!("`{name}` is ejected, after faults in {FAULTS_THAT_EJECT} games running.");
                    context.monitor().notify(&notice);
                    ejected.push(entrant);
                }
            }
            report_progress(context.monitor(), writer.new_games(), Some(total_games));
            Ok(ejected)
        })
    }
}

/// `expected` is the games that the whole update is likely to play, or `None` once it has ended.
fn report_progress(monitor: &Monitor, games: u64, expected: Option<u64>) {
    let total_games = expected.unwrap_or(0).max(games);
    monitor.report(Progress { stage: "league", games, total_games, note: "", ended: expected.is_none() });
}
