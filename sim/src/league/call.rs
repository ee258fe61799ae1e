//! One call of a league: it starts the entrants, and plays the games that are missing.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, mpsc};

use rayon::prelude::*;
use serde_json::value::RawValue;
use shell_sprint_bots::exec::Activity;
use shell_sprint_bots::{BotContext, BotSpec, Identity, Progress};
use shell_sprint_engine::{Key, Stream};

use super::FAULTS_THAT_EJECT;
use super::entry::{Entry, FaultEntry, Limits, LossEntry, SittingEntry};
use super::ledger::Ledger;
use super::planning::{GROUP, Needs};
use super::players::Players;
use super::results::{LeagueResults, Participant};
use super::sitting::{self, FinishedGame, chair};
use crate::{Error, PlayedGame, Runner, Transcript, log};

/// A bot that is entered for a league.
#[derive(Clone)]
#[non_exhaustive]
pub struct Applicant {
    /// No two may have the same.
    pub name: String,
    /// The bot, or why there is none.
    pub bot: Result<BotSpec, String>,
    /// Whether it is the organiser's own. If such a bot does not start, that is bad input.
    pub is_yardstick: bool,
}

impl Applicant {
    /// One that is not a yardstick.
    pub fn new(name: String, bot: Result<BotSpec, String>) -> Self {
        Self { name, bot, is_yardstick: false }
    }

    /// A yardstick.
    pub fn yardstick(bot: BotSpec) -> Self {
        Self { name: bot.name().to_owned(), bot: Ok(bot), is_yardstick: true }
    }
}

/// Where a league is kept.
pub trait LeagueStore {
    /// Whether it takes a log, and whether it takes records.
    fn takes_games(&self) -> [bool; 2];

    /// Keeps a line for [`Ledger::read`], after the text of its games for the log and the records.
    fn add(&mut self, line: &str, games: [Option<&[u8]>; 2]) -> Result<(), Error>;

    /// Makes all that it has been given last, and keeps what the bots have written since the last call.
    fn save(&mut self, activities: &BTreeMap<String, Activity>) -> Result<(), Error>;
}

/// Brings a league up to date.
pub struct LeagueCall<'a> {
    ledger: Ledger,
    store: &'a mut dyn LeagueStore,
    context: BotContext,
    runner: &'a Runner,
    participants: Vec<Participant>,
    players: Arc<Players>,
    games_before: u64,
    transcript: Transcript,
}

impl<'a> LeagueCall<'a> {
    /// The context must have the ledger's rules and table size. Only the runner's threads are used.
    ///
    /// At most `processes` of outside bots are alive at once, or a table for each thread if that is more.
    pub fn new(
        ledger: Ledger,
        store: &'a mut dyn LeagueStore,
        context: BotContext,
        runner: &'a Runner,
        processes: Option<usize>,
    ) -> Self {
        let at_tables = runner.pool().current_num_threads() * ledger.players;
        let players = Players::new(processes.unwrap_or(2 * (GROUP + at_tables)).max(at_tables)).into();
        let [log, records] = store.takes_games().map(|takes| takes.then(Vec::new));
        let transcript = Transcript { log, records, ..Transcript::default() };
        Self {
            games_before: ledger.games(),
            ledger,
            store,
            context,
            runner,
            participants: Vec::new(),
            players,
            transcript,
        }
    }

    /// Plays until these bots have had `games_each` games on average. Whatever it returns, what was played is kept.
    pub fn play(&mut self, applicants: &[Applicant], games_each: u64, seed: u64) -> Result<(), Error> {
        let calls = self.ledger.calls.len();
        let played = self.enter(applicants, games_each).and_then(|()| self.play_rounds(games_each, seed));
        self.players.end_all();
        let sealed = if self.ledger.calls.len() > calls { self.write(Entry::Seed(seed)) } else { Ok(()) };
        let saved = self.save();
        played.and(sealed).and(saved)
    }

    /// The games that this call has played.
    pub fn new_games(&self) -> u64 {
        self.ledger.games() - self.games_before
    }

    /// The table as it stands.
    pub fn results(&self, games_each: u64) -> LeagueResults {
        LeagueResults::new(&self.ledger, &self.participants, games_each)
    }

    fn write(&mut self, entry: Entry) -> Result<(), Error> {
        self.store.add(&serde_json::to_string(&entry).expect("an entry is plain data"), self.transcript.texts())?;
        self.transcript = self.transcript.blank_as_large();
        self.ledger.apply(entry).expect("a call's own entries fit its ledger");
        Ok(())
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

    /// Finds each bot in the ledger, and starts those that may have to play.
    fn enter(&mut self, applicants: &[Applicant], games_each: u64) -> Result<(), Error> {
        for Applicant { name, bot, is_yardstick } in applicants {
            let entrant = bot.as_ref().ok().map(|bot| self.register(bot.identity())).transpose()?;
            let breakage = bot.as_ref().err().cloned();
            self.participants.push(Participant { name: name.clone(), entrant, breakage, is_yardstick: *is_yardstick });
        }
        let unsettled = Needs::new(&self.ledger, &self.playing(), games_each).unsettled;
        self.admit(applicants, &unsettled)?;
        if Needs::new(&self.ledger, &self.playing(), games_each).seats_owed() == 0 {
            return Ok(());
        }
        let mut settled = self.playing();
        settled.retain(|entrant| !unsettled.contains(entrant));
        self.admit(applicants, &settled)?;
        // One that no longer starts is tried again by every call, until it does.
        let playing = self.playing();
        settled.retain(|entrant| !playing.contains(entrant));
        if settled.is_empty() { Ok(()) } else { self.write(Entry::Settled { games: 0, entrants: settled }) }
    }

    /// A bot that faulted under other limits might not under these, and so begins again.
    fn register(&mut self, identity: Identity) -> Result<usize, Error> {
        let is_same = |known: &Identity| {
            // A folder may be moved.
            let same_text = known.bot == identity.bot || [known, &identity].iter().all(|it| it.bot.starts_with("dir:"));
            known.name == identity.name && known.version == identity.version && same_text
        };
        if let Some(entrant) = self.ledger.entrants.iter().rposition(|record| is_same(&record.identity)) {
            if self.ledger.entrants[entrant].fault.as_ref().is_none_or(|(_, then)| *then == Limits::of(&self.context)) {
                return Ok(entrant);
            }
            self.context
                .monitor()
                .notify(&format!("`{}` faulted under other limits, so it begins again.", identity.name));
        }
        self.write(Entry::Entrant(identity))?;
        Ok(self.ledger.entrants.len() - 1)
    }

    fn admit(&mut self, applicants: &[Applicant], entrants: &[usize]) -> Result<(), Error> {
        let Self { participants, players, context, .. } = self;
        let wanted = participants.iter_mut().zip(applicants).filter_map(|(participant, applicant)| {
            Some((
                participant.entrant.filter(|entrant| entrants.contains(entrant))?,
                applicant.bot.as_ref().ok()?,
                participant,
            ))
        });
        let (yardsticks, others): (Vec<_>, Vec<_>) = wanted.partition(|(_, _, participant)| participant.is_yardstick);
        yardsticks.into_iter().try_for_each(|(entrant, bot, _)| players.admit(entrant, bot, context))?;
        let admit = |(entrant, bot, participant): (usize, &BotSpec, &mut Participant)| {
            if !context.is_cancelled()
                && let Err(error) = players.admit(entrant, bot, context)
            {
                participant.breakage = Some(error.to_string().replacen(&format!("bot `{}`", bot.name()), "it", 1));
            }
        };
        self.runner.pool().install(|| others.into_par_iter().with_max_len(1).for_each(admit));
        if context.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
    }

    fn play_rounds(&mut self, games_each: u64, seed: u64) -> Result<(), Error> {
        // With the call's number in it, even a seed that is given again deals new cards.
        let key = Key::from_seed(seed).child(self.ledger.calls.len() as u64);
        for round in 0.. {
            let needs = Needs::new(&self.ledger, &self.playing(), games_each);
            let tables = needs.plan(&self.ledger, &mut Stream::new(key.child(round).child(0)));
            if tables.is_empty() {
                if needs.seats_owed() == 0 && !needs.unsettled.is_empty() {
                    self.write(Entry::Settled { games: games_each, entrants: needs.unsettled })?;
                }
                break;
            }
            if round == 0 {
                self.write(Entry::Call(Limits::of(&self.context)))?;
            }
            let seats_in_a_game =
                tables.iter().flatten().filter(|it| needs.unsettled.contains(it)).count() / tables.len();
            let total_games = self.new_games() + needs.seats_owed() / seats_in_a_game as u64;
            self.play_round(&tables, key.child(round).child(1), total_games).inspect_err(|_| self.show(0, true))?;
            self.save()?;
        }
        self.show(self.new_games(), true);
        Ok(())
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
        let context = self.context.clone();
        let work = |sender: mpsc::Sender<_>| {
            loop {
                let number = next.fetch_add(1, Ordering::SeqCst);
                let Some(table) = tables.get(number) else { return };
                let mut chairs: Vec<_> = table.iter().map(|&entrant| players.take(entrant)).collect();
                let games = sitting::play(&context, &mut chairs, key.child(number as u64), || is_void(table));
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
        for (game, FinishedGame { record, outcome, luck, logged_faults, faults }) in games.iter().enumerate() {
            let number = self.ledger.games() + game as u64;
            let entrants: &Vec<u8> = &(0..players).map(|seat| chair(seat, game, players) as u8).collect();
            let names: &Vec<&str> =
                &entrants.iter().map(|&chair| &*records[usize::from(chair)].identity.name).collect();
            let versions: &Vec<String> =
                &entrants.iter().map(|&chair| records[usize::from(chair)].identity.version.clone()).collect();
            let played = PlayedGame {
                number,
                deal: number,
                series: None,
                entrants,
                names,
                record,
                outcome,
                luck: Some(*luck),
                faults: logged_faults,
                versions,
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
                let may_be_quoted = records[*chair].faults == 0
                    || records[*chair].faults_running + game as u32 + 1 >= FAULTS_THAT_EJECT;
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
