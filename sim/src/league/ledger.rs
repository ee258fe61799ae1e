//! All that has happened in a league.

use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_bots::{Answers, Identity};
use shell_sprint_engine::{Rules, SHARE, Standing, TURTLES};

use super::FAULTS_THAT_EJECT;
use super::entry::{Entry, SittingEntry};
use super::sitting::Seating;
use super::terms::Terms;
use crate::log::{self, LoggedGame};

/// All that has happened in a league. It is stored as lines of JSON, to which a call only ever adds.
#[derive(Debug)]
pub struct Ledger {
    pub(super) rules: Rules,
    pub(super) players: usize,
    /// The games in a series, if series are played.
    pub(super) series: Option<usize>,
    /// The terms of the call that is under way. Until there is one, every game counts as it did when it was played.
    pub(super) terms: Option<Terms>,
    /// Every version of every entrant, those that have left too.
    pub(super) entrants: Vec<EntrantRecord>,
    pub(super) calls: Vec<CallRecord>,
    sittings: Vec<Sitting>,
    games: u64,
}

#[derive(Debug)]
pub(super) struct EntrantRecord {
    pub identity: Identity,
    pub answers: Option<Answers>,
    pub passes_probe: bool,
    /// The terms that it has played under, each with its longest move then in milliseconds, if that was recorded.
    played_under: Vec<(Terms, Option<u64>)>,
    /// The seats that it had before it was last owed its share again.
    pub seats_before: u64,
    /// The most games for each entrant of any league in which it has had its share.
    pub settled_at: u64,
    pub faults: u64,
    pub faults_running: u32,
    /// Its first, or the one that ejected it, and what it was allowed at its latest.
    pub fault: Option<(QuotedFault, Terms)>,
    pub times: MoveTimes,
    pub loss: Option<Loss>,
}

#[derive(Debug)]
pub(super) struct QuotedFault {
    pub game: u64,
    pub cause: String,
    pub evidence: Option<String>,
}

#[derive(Debug)]
pub(super) struct Loss {
    pub seat: usize,
    pub game: LoggedGame,
}

#[derive(Debug)]
pub(super) struct CallRecord {
    pub terms: Terms,
    pub seed: Option<u64>,
    pub games: u64,
}

/// As [`SittingEntry`], in little memory.
#[derive(Debug)]
pub(super) struct Sitting {
    table: [u32; TURTLES],
    /// By game and then by chair.
    standings: Box<[[Standing; TURTLES]]>,
    players: u8,
}

impl Sitting {
    /// Each chair, and its entrant.
    pub fn chairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.table[..self.players.into()].iter().map(|&entrant| entrant as usize).enumerate()
    }

    /// A chair's standing in each game.
    pub fn standings(&self, chair: usize) -> impl Iterator<Item = Standing> {
        self.standings.iter().map(move |game| game[chair])
    }

    /// The sixtieths of series that a chair won, where each series has this many games.
    pub fn series_won(&self, chair: usize, games: usize, rules: &Rules) -> u32 {
        let share = |series: &[[Standing; TURTLES]]| {
            let total = |chair: usize| series.iter().map(|game| game[chair].sixtieths(rules)).sum::<u32>();
            let totals: Vec<u32> = self.chairs().map(|(chair, _)| total(chair)).collect();
            let is_best = |total: &&u32| totals.iter().all(|other| other <= total);
            if is_best(&&totals[chair]) { SHARE / totals.iter().filter(is_best).count() as u32 } else { 0 }
        };
        self.standings.chunks(games).map(share).sum()
    }

    /// Twice the games in which one chair finished ahead of another, and once those that they tied.
    pub fn halves(&self, chair: usize, rival: usize) -> u32 {
        let games = self.standings(chair).zip(self.standings(rival));
        games
            .map(|(ours, theirs)| u32::from(ours.ahead() < theirs.ahead()) + u32::from(ours.ahead() <= theirs.ahead()))
            .sum()
    }
}

impl EntrantRecord {
    pub fn is_ejected(&self) -> bool {
        self.faults_running >= FAULTS_THAT_EJECT
    }

    /// Whether its games would have gone as they did under these terms.
    pub fn holds_under(&self, present: &Terms) -> bool {
        let applied = |terms: &Terms| terms.for_bot(&self.identity);
        let present = applied(present);
        self.fault.as_ref().is_none_or(|(_, then)| applied(then).are_as(&present))
            && self.played_under.iter().all(|(then, longest)| applied(then).are_within(&present, *longest))
    }

    fn longest_move_under(&mut self, terms: &Terms) -> &mut Option<u64> {
        let place = self.played_under.iter().position(|(known, _)| known == terms).unwrap_or_else(|| {
            self.played_under.push((terms.clone(), None));
            self.played_under.len() - 1
        });
        &mut self.played_under[place].1
    }

    /// How many seats finished ahead of it in the worst game that is kept.
    pub fn worst_place(&self) -> usize {
        self.loss.as_ref().map_or(0, |loss| loss.game.outcome.standings[loss.seat].ahead())
    }
}

impl Ledger {
    /// A league in which nothing has happened.
    pub fn new(rules: &Rules, players: usize, series: Option<usize>) -> Self {
        let (entrants, calls, sittings) = Default::default();
        Self { rules: *rules, players, series, terms: None, entrants, calls, sittings, games: 0 }
    }

    pub(super) fn seating(&self) -> Seating {
        Seating { players: self.players, series: self.series }
    }

    /// Takes in the next line that a [`LeagueStore`](super::LeagueStore) was given. False if it is no such line.
    #[must_use]
    pub fn read(&mut self, line: &str) -> bool {
        serde_json::from_str(line).ok().and_then(|entry| self.apply(entry)).is_some()
    }

    /// The games that have been played, which is also the number of the next.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The sittings that count. One with an ejected entrant would flatter the others, and one that the present terms
    /// would not have allowed is of another contest.
    pub(super) fn counted(&self) -> impl Iterator<Item = &Sitting> {
        let counts = |it: &EntrantRecord| !it.is_ejected() && self.terms.iter().all(|terms| it.holds_under(terms));
        let counts: Vec<bool> = self.entrants.iter().map(counts).collect();
        self.sittings.iter().filter(move |sitting| sitting.chairs().all(|(_, entrant)| counts[entrant]))
    }

    /// The seats that each entrant has had in games that count.
    pub(super) fn seats(&self) -> Vec<u64> {
        let mut seats = vec![0; self.entrants.len()];
        let games = self.seating().games() as u64;
        self.counted().flat_map(Sitting::chairs).for_each(|(_, entrant)| seats[entrant] += games);
        seats
    }

    /// `None` if the entry names what is not there.
    pub(super) fn apply(&mut self, entry: Entry) -> Option<()> {
        match entry {
            Entry::Entrant(identity) => self.entrants.push(EntrantRecord {
                identity,
                answers: None,
                passes_probe: false,
                played_under: Vec::new(),
                seats_before: 0,
                settled_at: 0,
                faults: 0,
                faults_running: 0,
                fault: None,
                times: MoveTimes::default(),
                loss: None,
            }),
            Entry::Answers(entrant, answers) => self.entrants.get_mut(entrant)?.answers = Some(answers),
            Entry::PassesProbe(entrant) => self.entrants.get_mut(entrant)?.passes_probe = true,
            Entry::Call(terms) => self.calls.push(CallRecord { terms, seed: None, games: 0 }),
            Entry::Sitting(sitting) => self.add(sitting)?,
            Entry::Times(times) => {
                for (entrant, times) in times {
                    let record = self.entrants.get_mut(entrant)?;
                    record.times.merge(&times);
                    let longest = record.longest_move_under(&self.calls.last()?.terms);
                    *longest = (*longest).max(Some(times.longest().as_millis() as u64 + 1));
                }
            }
            Entry::Seed(seed) => self.calls.last_mut()?.seed = Some(seed),
            Entry::Settled { games, entrants } => {
                for entrant in entrants {
                    self.entrants.get_mut(entrant)?.settled_at = games;
                }
            }
            Entry::Unsettled(entrants) => {
                let seats = self.seats();
                for entrant in entrants {
                    let record = self.entrants.get_mut(entrant)?;
                    (record.settled_at, record.seats_before) = (0, seats[entrant]);
                }
            }
        }
        Some(())
    }

    fn add(&mut self, entry: SittingEntry) -> Option<()> {
        let players = self.players;
        let standings = vec![[Standing::default(); TURTLES]; entry.standings.len()].into();
        let mut sitting = Sitting { table: [0; TURTLES], standings, players: players as u8 };
        let terms = self.calls.last()?.terms.clone();
        for chair in 0..players {
            let entrant = *entry.table.get(chair)?;
            self.entrants.get_mut(entrant)?.longest_move_under(&terms);
            sitting.table[chair] = entrant as u32;
            for (game, indices) in sitting.standings.iter_mut().zip(&entry.standings) {
                game[chair] = *Standing::all().get(usize::from(*indices.get(chair)?))?;
            }
        }
        for loss in &entry.losses {
            let log = [&log::header(&self.rules, None), loss.line.get().as_bytes()].concat();
            let game = log::Reader::new(&log[..], "").ok()?.next_game().ok()??;
            let (_, entrant) = sitting.chairs().nth(loss.chair)?;
            let seat = (0..players).find(|&seat| self.seating().chair(seat, loss.game) == loss.chair)?;
            self.entrants[entrant].loss = Some(Loss { seat, game });
        }
        let games = entry.standings.len();
        (0..games).for_each(|game| self.count_faults(&sitting, game, &entry, &terms));
        // Only an ejection cuts a sitting short.
        if games != self.seating().games() && !sitting.chairs().any(|(_, it)| self.entrants[it].is_ejected()) {
            return None;
        }
        self.calls.last_mut()?.games += games as u64;
        self.games += games as u64;
        self.sittings.push(sitting);
        Some(())
    }

    fn count_faults(&mut self, sitting: &Sitting, game: usize, entry: &SittingEntry, terms: &Terms) {
        let number = self.games() + game as u64;
        // In a league that is smaller than its table, an entrant has several chairs, and one game counts once.
        for (_, entrant) in sitting.chairs().filter(|&(chair, entrant)| !entry.table[..chair].contains(&entrant)) {
            let record = &mut self.entrants[entrant];
            if record.is_ejected() {
                continue;
            }
            let Some(fault) =
                entry.faults.iter().find(|it| it.game == game && entry.table.get(it.chair) == Some(&entrant))
            else {
                record.faults_running = 0;
                continue;
            };
            record.faults += 1;
            record.faults_running += 1;
            let latest = || QuotedFault { game: number, cause: fault.cause.clone(), evidence: fault.evidence.clone() };
            let earlier = record.fault.take().filter(|_| !record.is_ejected());
            record.fault = Some((earlier.map_or_else(latest, |(fault, _)| fault), terms.clone()));
        }
    }
}
