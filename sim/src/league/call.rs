//! One call of a league: it starts the entrants, and plays the games that are missing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use rayon::prelude::*;
use serde_json::value::RawValue;
use shell_sprint_bots::exec::Activity;
use shell_sprint_bots::{BotContext, Fault, Probe, Progress};
use shell_sprint_engine::{Key, Stream};

use super::FAULTS_THAT_EJECT;
use super::admission::{Admission, Applicant, admit};
use super::entry::{Entry, FaultEntry, LossEntry, SittingEntry};
use super::ledger::Ledger;
use super::planning::{GROUP, Needs, strangers};
use super::players::Players;
use super::results::{LeagueResults, Participant};
use super::sitting::{self, FinishedGame};
use super::terms::Terms;
use crate::{Error, PlayedGame, Runner, Transcript, log};

/// How often one call lets entrants play again because they have not met the others. Once is nearly always enough.
const MOST_JOININGS: usize = 3;

/// Where a league is kept.
pub trait LeagueStore {
    /// Whether it takes a log, and whether it takes records.
    fn takes_games(&self) -> [bool; 2];

    /// Called once nothing can refuse the call, and before any line. Until then, no file may change.
    fn begin(&mut self) -> Result<(), Error>;

    /// Keeps a line for [`Ledger::read`], after the text of its games for the log and the records.
    fn add(&mut self, line: &str, games: [Option<&[u8]>; 2]) -> Result<(), Error>;

    /// Makes all that it has been given last, and keeps what the bots have written since the last call.
    fn save(&mut self, activities: &BTreeMap<String, Activity>) -> Result<(), Error>;
}

/// What one call is asked for. Both contexts must have the ledger's rules and table size.
pub struct LeagueSetup {
    /// The bots that are entered now.
    pub applicants: Vec<Applicant>,
    /// What the folders are confined to.
    pub entrant_context: BotContext,
    /// What the organiser's own bots are given.
    pub yardstick_context: BotContext,
    /// How many games an entrant is to have played, on average.
    pub games_each: u64,
    /// The entrant whose rating is 0.
    pub anchor: Option<String>,
    /// The most processes of outside bots that are alive at once. There is always room for a table on each thread.
    pub processes: Option<usize>,
}

/// Brings a league up to date.
pub struct LeagueCall<'a> {
    ledger: Ledger,
    store: &'a mut dyn LeagueStore,
    setup: &'a LeagueSetup,
    context: &'a BotContext,
    runner: &'a Runner,
    /// One for each applicant.
    participants: Vec<Participant>,
    players: Arc<Players>,
    games_before: u64,
    transcript: Transcript,
    /// The lines that wait until nothing can refuse the call any more. It is `None` from then on.
    held_back: Option<Vec<String>>,
}

impl<'a> LeagueCall<'a> {
    /// Only the runner's threads are used.
    pub fn new(mut ledger: Ledger, store: &'a mut dyn LeagueStore, setup: &'a LeagueSetup, runner: &'a Runner) -> Self {
        let at_tables = runner.pool().current_num_threads() * ledger.players;
        let players = Players::new(setup.processes.unwrap_or(2 * (GROUP + at_tables)).max(at_tables)).into();
        let [log, records] = store.takes_games().map(|takes| takes.then(Vec::new));
        ledger.terms = Some(Terms::of(&setup.entrant_context));
        Self {
            games_before: ledger.games(),
            ledger,
            store,
            setup,
            context: &setup.entrant_context,
            runner,
            participants: Vec::new(),
            players,
            transcript: Transcript { log, records, ..Transcript::default() },
            held_back: Some(Vec::new()),
        }
    }

    /// Plays the games that are missing. What was played is kept, and a call that fails before any game changes nothing.
    pub fn play(&mut self, seed: u64) -> Result<(), Error> {
        let calls = self.ledger.calls.len();
        let played = self.enter().and_then(|()| self.play_rounds(seed));
        self.players.end_all();
        let played = played.and_then(|()| self.begin_writing()).and_then(|()| self.probe_the_ejected());
        if self.held_back.is_some() {
            return played;
        }
        let sealed = if self.ledger.calls.len() > calls { self.write(Entry::Seed(seed)) } else { Ok(()) };
        played.and(sealed).and(self.save())
    }

    /// The games that this call has played.
    pub fn new_games(&self) -> u64 {
        self.ledger.games() - self.games_before
    }

    /// The table as it stands.
    pub fn results(&self) -> LeagueResults {
        LeagueResults::new(&self.ledger, &self.participants, self.setup.games_each, self.setup.anchor.as_deref())
    }

    fn write(&mut self, entry: Entry) -> Result<(), Error> {
        let line = serde_json::to_string(&entry).expect("an entry is plain data");
        match &mut self.held_back {
            Some(lines) => lines.push(line),
            None => self.store.add(&line, self.transcript.texts())?,
        }
        self.transcript = self.transcript.blank_as_large();
        self.ledger.apply(entry).expect("a call's own entries fit its ledger");
        Ok(())
    }

    fn begin_writing(&mut self) -> Result<(), Error> {
        let anchor = self.participants.iter().find(|it| Some(&it.name) == self.setup.anchor.as_ref());
        if let Some((name, fault)) = anchor.and_then(|it| Some((&it.name, it.breakage.as_ref()?))) {
            return Err(Error::BadInput(format!("--anchor names `{name}`, which is broken: {fault}\nName another.")));
        }
        let Some(lines) = self.held_back.take() else { return Ok(()) };
        self.store.begin()?;
        lines.iter().try_for_each(|line| self.store.add(line, [None, None]))
    }

    fn save(&mut self) -> Result<(), Error> {
        let activities = self.context.activities().take();
        let timed = |it: &Participant| Some((it.entrant?, activities.get(&it.name)?.times.clone()));
        let times: Vec<_> = self.participants.iter().filter_map(timed).filter(|(_, times)| times.moves() > 0).collect();
        if !times.is_empty() {
            self.write(Entry::Times(times))?;
        }
        self.store.save(&activities)
    }

    /// The entrants that can play.
    fn playing(&self) -> Vec<usize> {
        let able = self.participants.iter().filter(|it| it.breakage.is_none()).filter_map(|it| it.entrant);
        able.filter(|&entrant| !self.ledger.entrants[entrant].is_ejected()).collect()
    }

    /// Finds each bot in the ledger, or adds it.
    fn enter(&mut self) -> Result<(), Error> {
        let LeagueSetup { applicants, entrant_context, yardstick_context, .. } = self.setup;
        let contexts = [entrant_context, yardstick_context].map(Probe::context);
        let try_one = |applicant: &Applicant| {
            let context = &contexts[usize::from(applicant.is_yardstick)];
            match applicant.bot.as_ref().map(|bot| admit(&self.ledger, bot, context)) {
                _ if context.is_cancelled() => Err(Error::Interrupted),
                Err(reason) => Ok(Err(Fault::new(reason))),
                Ok(Ok(admission)) => Ok(Ok(admission)),
                Ok(Err(error)) => {
                    self.context.activities().copy_errors(&applicant.name, context.activities());
                    Ok(Err(applicant.breakage(error)?))
                }
            }
        };
        let all = || applicants.par_iter().with_max_len(1).map(try_one).collect::<Result<Vec<_>, Error>>();
        for (applicant, admission) in applicants.iter().zip(self.runner.pool().install(all)?) {
            let breakage = admission.as_ref().err().cloned();
            let entrant = admission.ok().map(|admission| self.register(admission)).transpose()?;
            self.participants.push(Participant::new(applicant, entrant, breakage));
        }
        Ok(())
    }

    fn register(&mut self, admission: Admission) -> Result<usize, Error> {
        let (entrant, answers) = match admission {
            Admission::Known(entrant, answers) => (entrant, answers),
            Admission::New { identity, answers, notice } => {
                if let Some(notice) = notice {
                    self.context.monitor().notify(&format!("`{}` {notice}, so it begins again.", identity.name));
                }
                self.write(Entry::Entrant(identity))?;
                (self.ledger.entrants.len() - 1, answers)
            }
        };
        answers.map_or(Ok(()), |answers| self.write(Entry::Answers(entrant, answers)))?;
        Ok(entrant)
    }

    /// Starts every entrant that can play.
    fn start_players(&mut self) -> Result<(), Error> {
        let playing = self.playing();
        let Self { participants, players, setup, .. } = self;
        let start = |(participant, applicant): (&mut Participant, &Applicant)| {
            let entrant = participant.entrant.filter(|it| playing.contains(it));
            let Some((entrant, bot)) = entrant.zip(applicant.bot.as_ref().ok()) else { return Ok(()) };
            let context = if applicant.is_yardstick { &setup.yardstick_context } else { &setup.entrant_context };
            let started = players.admit(entrant, bot, context);
            if context.is_cancelled() {
                return Err(Error::Interrupted);
            }
            participant.breakage = started.err().map(|error| applicant.breakage(error)).transpose()?;
            Ok(())
        };
        let all = participants.par_iter_mut().zip(&setup.applicants).with_max_len(1);
        self.runner.pool().install(|| all.try_for_each(start))
    }

    /// Notes which of the entrants that this call ejected pass a probe all the same. The others get another chance as
    /// soon as they pass one, since what they lacked may have been outside their folder.
    fn probe_the_ejected(&mut self) -> Result<(), Error> {
        let contexts = [&self.setup.entrant_context, &self.setup.yardstick_context].map(Probe::context);
        for (place, applicant) in self.setup.applicants.iter().enumerate() {
            let was_ejected_now = |&entrant: &usize| {
                let record = &self.ledger.entrants[entrant];
                record.is_ejected() && record.fault.as_ref().is_some_and(|(fault, _)| fault.game >= self.games_before)
            };
            let entrant = self.participants[place].entrant.filter(was_ejected_now);
            let Some((entrant, bot)) = entrant.zip(applicant.bot.as_ref().ok()) else { continue };
            let probe = Probe::new(bot, &contexts[usize::from(applicant.is_yardstick)]);
            if matches!(probe, Ok(Some(probe)) if !probe.has_faults()) && !self.context.is_cancelled() {
                self.write(Entry::PassesProbe(entrant))?;
            }
        }
        Ok(())
    }

    fn play_rounds(&mut self, seed: u64) -> Result<(), Error> {
        // With the call's number in it, even a seed that is given again deals new cards.
        let key = Key::from_seed(seed).child(self.ledger.calls.len() as u64);
        let games_each = self.setup.games_each;
        let (mut round, mut joinings, mut has_players) = (0, 0, false);
        loop {
            let needs = Needs::new(&self.ledger, &self.playing(), games_each);
            let tables = needs.plan(&self.ledger, &mut Stream::new(key.child(round).child(0)));
            if tables.is_empty() {
                if needs.seats_owed() == 0 && !needs.unsettled.is_empty() {
                    self.write(Entry::Settled { games: games_each, entrants: needs.unsettled })?;
                }
                let strangers = self.strangers();
                if strangers.is_empty() || joinings == MOST_JOININGS {
                    break;
                }
                joinings += 1;
                self.write(Entry::Unsettled(strangers))?;
                continue;
            }
            // One that fails to start changes the plan.
            if !std::mem::replace(&mut has_players, true) {
                self.start_players()?;
                continue;
            }
            if round == 0 {
                self.begin_writing()?;
                self.write(Entry::Call(Terms::of(self.context)))?;
            }
            let seats_in_a_game =
                tables.iter().flatten().filter(|it| needs.unsettled.contains(it)).count() / tables.len();
            let total_games = self.new_games() + needs.seats_owed() / seats_in_a_game as u64;
            self.play_round(&tables, key.child(round).child(1), total_games).inspect_err(|_| self.show(0, true))?;
            self.save()?;
            round += 1;
        }
        self.show(self.new_games(), true);
        Ok(())
    }

    fn strangers(&self) -> Vec<usize> {
        let is_yardstick =
            |&entrant: &usize| self.participants.iter().any(|it| it.entrant == Some(entrant) && it.is_yardstick);
        let (yardsticks, folders): (Vec<_>, Vec<_>) = self.playing().into_iter().partition(is_yardstick);
        strangers(&self.ledger, &folders, &yardsticks)
    }

    fn show(&self, total_games: u64, ended: bool) {
        let games = self.new_games();
        self.context.monitor().report(Progress {
            stage: "league",
            games,
            total_games: total_games.max(games),
            note: "",
            ended,
        });
    }

    /// Sittings are taken in by their order, and none that follows an ejection counts. So the threads change nothing.
    fn play_round(&mut self, tables: &[Vec<usize>], key: Key, total_games: u64) -> Result<(), Error> {
        let ejected: Vec<AtomicBool> = self.ledger.entrants.iter().map(|_| AtomicBool::new(false)).collect();
        let is_void = |table: &[usize]| table.iter().any(|&entrant| ejected[entrant].load(Ordering::SeqCst));
        let next = AtomicUsize::new(0);
        let players = self.players.clone();
        let (context, seating) = (self.context, self.ledger.seating());
        let work = |sender: mpsc::Sender<_>| {
            loop {
                let number = next.fetch_add(1, Ordering::SeqCst);
                let Some(table) = tables.get(number) else { return };
                let mut chairs: Vec<_> = table.iter().map(|&entrant| players.take(entrant)).collect();
                let games = sitting::play(context, seating, &mut chairs, key.child(number as u64), || is_void(table));
                table.iter().zip(chairs).for_each(|(&entrant, player)| players.give_back(entrant, player));
                if sender.send((number, games)).is_err() {
                    return;
                }
            }
        };
        let pool = self.runner.pool();
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            for sender in vec![sender; pool.current_num_threads()] {
                scope.spawn(|_| work(sender));
            }
            let mut early = BTreeMap::new();
            for (number, table) in tables.iter().enumerate() {
                while !early.contains_key(&number) {
                    early.extend([receiver.recv().map_err(|_| Error::Failed("the threads ended early".into()))?]);
                }
                let games = early.remove(&number).expect("it has come")?;
                if !is_void(table) {
                    self.take_in(table, &games)?;
                    self.eject(table, &ejected);
                }
                self.show(total_games, false);
            }
            Ok(())
        })
    }

    fn eject(&self, table: &[usize], ejected: &[AtomicBool]) {
        for &entrant in table {
            let record = &self.ledger.entrants[entrant];
            if record.is_ejected() && !ejected[entrant].swap(true, Ordering::SeqCst) {
                let name = &record.identity.name;
                self.context
                    .monitor()
                    .notify(&format!("`{name}` is ejected, after faults in {FAULTS_THAT_EJECT} games running."));
            }
        }
    }

    fn take_in(&mut self, table: &[usize], games: &[FinishedGame]) -> Result<(), Error> {
        let players = table.len();
        let records: Vec<_> = table.iter().map(|&entrant| &self.ledger.entrants[entrant]).collect();
        let mut worst: BTreeMap<usize, usize> =
            table.iter().zip(&records).map(|(&entrant, it)| (entrant, it.worst_place())).collect();
        let mut entry =
            SittingEntry { table: table.to_vec(), standings: Vec::new(), faults: Vec::new(), losses: Vec::new() };
        let seating = self.ledger.seating();
        for (game, FinishedGame { game: stepped, faults }) in games.iter().enumerate() {
            let number = self.ledger.games() + game as u64;
            let entrants: &Vec<u8> = &(0..players).map(|seat| seating.chair(seat, game) as u8).collect();
            let identities = || entrants.iter().map(|&chair| &records[usize::from(chair)].identity);
            let outcome = &stepped.outcome();
            let played = PlayedGame {
                number,
                deal: number,
                series: seating.series.map(|_| number - seating.place_in_series(game) as u64),
                entrants,
                names: &identities().map(|it| &*it.name).collect::<Vec<_>>(),
                record: stepped.record(),
                outcome,
                luck: Some(stepped.luck()),
                faults: stepped.faults(),
                versions: &identities().map(|it| it.version.clone()).collect::<Vec<_>>(),
            };
            self.transcript.add(&played);
            let mut standings = vec![0; players];
            for (chair, standing) in entrants.iter().map(|&chair| usize::from(chair)).zip(outcome.standings) {
                standings[chair] = standing.index() as u8;
                if standing.ahead() > worst[&table[chair]] {
                    worst.insert(table[chair], standing.ahead());
                    entry.losses.push(LossEntry { game, chair, line: log_line(&played) });
                }
            }
            entry.standings.push(standings);
            for (chair, fault) in faults {
                // A report quotes an entrant's first fault, or the one that ejected it.
                let earlier = entry.faults.iter().filter(|it| table[it.chair] == table[*chair]).count() as u32;
                let running = records[*chair].faults_running + earlier + 1;
                let may_be_quoted = records[*chair].faults == 0 && earlier == 0 || running >= FAULTS_THAT_EJECT;
                let evidence = fault.evidence().filter(|_| may_be_quoted).map(str::to_owned);
                entry.faults.push(FaultEntry { game, chair: *chair, cause: fault.cause().to_owned(), evidence });
            }
        }
        self.write(Entry::Sitting(entry))
    }
}

fn log_line(game: &PlayedGame) -> Box<RawValue> {
    let mut line = Vec::new();
    log::write_game(&mut line, game);
    serde_json::from_slice(&line).expect("a log's line is JSON")
}
