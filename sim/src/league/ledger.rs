//! All that has happened in a league.

use shell_sprint_bots::Identity;
use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_engine::{Rules, Standing, TURTLES};

use super::FAULTS_THAT_EJECT;
use super::entry::{Entry, Limits, SittingEntry};
use crate::log::{self, LoggedGame};

/// All that has happened in a league. It is stored as lines of JSON, to which a call only ever adds.
#[derive(Debug)]
pub struct Ledger {
    pub(super) rules: Rules,
    pub(super) players: usize,
    /// Every version of every entrant, those that have left too.
    pub(super) entrants: Vec<EntrantRecord>,
    pub(super) calls: Vec<CallRecord>,
    sittings: Vec<Sitting>,
}

#[derive(Debug)]
pub(super) struct EntrantRecord {
    pub identity: Identity,
    /// The most games for each entrant of any league in which it has had its share.
    pub settled_at: u64,
    pub faults: u64,
    pub faults_running: u32,
    /// Its first, or the one that ejected it, and what it was allowed at its latest.
    pub fault: Option<(QuotedFault, Limits)>,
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
    pub limits: Limits,
    pub seed: Option<u64>,
    pub games: u64,
}

/// As [`SittingEntry`], in little memory.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sitting {
    table: [u32; TURTLES],
    standings: [[Standing; TURTLES]; TURTLES],
    players: u8,
}

impl Sitting {
    /// Each chair, and its entrant.
    pub fn chairs(&self) -> impl Iterator<Item = (usize, usize)> + Clone {
        self.table[..self.players.into()].iter().map(|&entrant| entrant as usize).enumerate()
    }

    /// By game.
    pub fn standings(&self, chair: usize) -> impl Iterator<Item = Standing> {
        self.standings[..self.players.into()].iter().map(move |game| game[chair])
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

    /// How many seats finished ahead of it in the worst game that is kept.
    pub fn worst_place(&self) -> usize {
        self.loss.as_ref().map_or(0, |loss| loss.game.outcome.standings[loss.seat].ahead())
    }
}

impl Ledger {
    /// A league in which nothing has happened.
    pub fn new(rules: &Rules, players: usize) -> Self {
        Self { rules: *rules, players, entrants: Vec::new(), calls: Vec::new(), sittings: Vec::new() }
    }

    /// Takes in the next line that a [`LeagueStore`](super::LeagueStore) was given. False if it is no such line.
    #[must_use]
    pub fn read(&mut self, line: &str) -> bool {
        serde_json::from_str(line).ok().and_then(|entry| self.apply(entry)).is_some()
    }

    /// The games that have been played, which is also the number of the next.
    pub fn games(&self) -> u64 {
        (self.sittings.len() * self.players) as u64
    }

    /// The sittings that count. One with an ejected entrant would flatter the others, and does not.
    pub(super) fn counted(&self) -> impl Iterator<Item = &Sitting> {
        self.sittings.iter().filter(|sitting| sitting.chairs().all(|(_, entrant)| !self.entrants[entrant].is_ejected()))
    }

    /// By entrant: the seats that it has had in games that count.
    pub(super) fn seats(&self) -> Vec<u64> {
        let mut seats = vec![0; self.entrants.len()];
        self.counted().flat_map(Sitting::chairs).for_each(|(_, entrant)| seats[entrant] += self.players as u64);
        seats
    }

    /// `None` if the entry names what is not there.
    pub(super) fn apply(&mut self, entry: Entry) -> Option<()> {
        match entry {
            Entry::Entrant(identity) => self.entrants.push(EntrantRecord {
                identity,
                settled_at: 0,
                faults: 0,
                faults_running: 0,
                fault: None,
                times: MoveTimes::default(),
                loss: None,
            }),
            Entry::Call(limits) => self.calls.push(CallRecord { limits, seed: None, games: 0 }),
            Entry::Sitting(sitting) => self.add(sitting)?,
            Entry::Times(times) => {
                for (entrant, times) in times {
                    self.entrants.get_mut(entrant)?.times.merge(&times);
                }
            }
            Entry::Seed(seed) => self.calls.last_mut()?.seed = Some(seed),
            Entry::Settled { games, entrants } => {
                for entrant in entrants {
                    self.entrants.get_mut(entrant)?.settled_at = games;
                }
            }
        }
        Some(())
    }

    fn add(&mut self, entry: SittingEntry) -> Option<()> {
        let players = self.players;
        let mut sitting = Sitting { players: players as u8, ..Sitting::default() };
        for chair in 0..players {
            sitting.table[chair] = *entry.table.get(chair).filter(|&&entrant| entrant < self.entrants.len())? as u32;
            for game in 0..players {
                sitting.standings[game][chair] =
                    *Standing::all().get(usize::from(*entry.standings.get(game)?.get(chair)?))?;
            }
        }
        for loss in &entry.losses {
            let log = [&log::header(&self.rules, None), loss.line.get().as_bytes()].concat();
            let game = log::Reader::new(&log[..], "").ok()?.next_game().ok()??;
            let (_, entrant) = sitting.chairs().nth(loss.chair)?;
            self.entrants[entrant].loss =
                Some(Loss { seat: (loss.chair + players - loss.game % players) % players, game });
        }
        let limits = self.calls.last()?.limits;
        for game in 0..players {
            self.count_faults(&sitting, game, &entry, limits);
        }
        self.calls.last_mut()?.games += players as u64;
        self.sittings.push(sitting);
        Some(())
    }

    fn count_faults(&mut self, sitting: &Sitting, game: usize, entry: &SittingEntry, limits: Limits) {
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
            record.fault = Some((earlier.map_or_else(latest, |(fault, _)| fault), limits));
        }
    }
}
