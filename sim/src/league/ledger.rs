//! All that has happened in a league.

use shell_sprint_bots::exec::MoveTimes;
use shell_sprint_bots::{Answers, Identity};
use shell_sprint_engine::{Rules, Standing, TURTLES};

use super::FAULTS_THAT_EJECT;
use super::limits::BotLimits;
use super::line::{LedgerLine, SittingLine};
use super::results::{LostGame, UpdateSummary};
use super::sitting::SittingFormat;
use crate::log;
use crate::playing::played::series_standing;

/// All that has happened in a league. It is stored as lines of JSON, to which an update only ever adds.
#[derive(Debug, Default)]
pub struct Ledger {
    pub(super) rules: Rules,
    pub(super) format: SittingFormat,
    /// The limits of the update that is under way. Until there is one, every game counts as it did when it was played.
    pub(super) limits: Option<BotLimits>,
    /// Every version of every entrant, those that have left too.
    pub(super) entrants: Vec<EntrantRecord>,
    pub(super) updates: Vec<UpdateSummary>,
    /// The limits of the latest of the `updates`.
    latest_limits: Option<BotLimits>,
    sittings: Vec<Sitting>,
    games: u64,
}

#[derive(Debug, Default)]
pub(super) struct EntrantRecord {
    pub identity: Identity,
    pub answers: Option<Answers>,
    pub passes_probe: bool,
    /// The limits that it has played under, each with its longest move then in milliseconds, if that was recorded.
    played_under: Vec<(BotLimits, Option<u64>)>,
    /// The seats that it had before it was last owed its share again.
    pub seats_before: u64,
    /// The most games for each entrant of any league in which it has had its share.
    pub settled_at: u64,
    pub faults: u64,
    pub faults_running: u32,
    pub fault: Option<QuotedFault>,
    pub times: MoveTimes,
    pub lost_game: Option<LostGame>,
}

/// An entrant's first fault, or the one that ejected it.
#[derive(Debug)]
pub(super) struct QuotedFault {
    pub game: u64,
    pub cause: String,
    pub evidence: Option<String>,
    /// The limits under which the entrant made its latest fault.
    limits: BotLimits,
}

/// The table and the standings of a [`SittingLine`], in little memory.
#[derive(Debug)]
pub(super) struct Sitting {
    table: [u32; TURTLES],
    /// For each game, each chair's standing.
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
            series_standing(&totals, totals[chair]).share_of(0)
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

    /// Whether its games would have gone as they did under these limits.
    pub fn holds_under(&self, present: &BotLimits) -> bool {
        let applied = |limits: &BotLimits| limits.for_bot(&self.identity);
        let present = applied(present);
        self.fault.as_ref().is_none_or(|fault| applied(&fault.limits).are_same_as(&present))
            && self.played_under.iter().all(|(then, longest)| applied(then).are_within(&present, *longest))
    }

    fn longest_move_under(&mut self, limits: &BotLimits) -> &mut Option<u64> {
        let place = self.played_under.iter().position(|(known, _)| known == limits).unwrap_or_else(|| {
            self.played_under.push((limits.clone(), None));
            self.played_under.len() - 1
        });
        &mut self.played_under[place].1
    }

    /// How many seats finished ahead of it in the worst game that is kept.
    pub fn worst_place(&self) -> usize {
        self.lost_game.as_ref().map_or(0, |lost| lost.logged.outcome.standings[lost.seat].ahead())
    }
}

impl Ledger {
    /// A league in which nothing has happened.
    pub fn new(rules: &Rules, players: usize, series: Option<usize>) -> Self {
        Self { rules: *rules, format: SittingFormat { players, series }, ..Self::default() }
    }

    /// Applies the next line that a [`LeagueStore`](super::LeagueStore) was given. Returns false if it is no such line.
    #[must_use]
    pub fn read(&mut self, line: &str) -> bool {
        serde_json::from_str(line).ok().and_then(|line| self.apply(line)).is_some()
    }

    /// The games that have been played, which is also the number of the next.
    pub fn games(&self) -> u64 {
        self.games
    }

    /// The sittings that count. One with an ejected entrant would flatter the others, and one that the present limits
    /// would not have allowed is of another contest.
    pub(super) fn counted(&self) -> impl Iterator<Item = &Sitting> {
        let counts = |it: &EntrantRecord| !it.is_ejected() && self.limits.iter().all(|limits| it.holds_under(limits));
        let counts: Vec<bool> = self.entrants.iter().map(counts).collect();
        self.sittings.iter().filter(move |sitting| sitting.chairs().all(|(_, entrant)| counts[entrant]))
    }

    /// The seats that each entrant has had in games that count.
    pub(super) fn seats(&self) -> Vec<u64> {
        let mut seats = vec![0; self.entrants.len()];
        let games = self.format.games() as u64;
        self.counted().flat_map(Sitting::chairs).for_each(|(_, entrant)| seats[entrant] += games);
        seats
    }

    /// `None` if the line names what is not there.
    pub(super) fn apply(&mut self, line: LedgerLine) -> Option<()> {
        match line {
            LedgerLine::Entrant(identity) => self.entrants.push(EntrantRecord { identity, ..Default::default() }),
            LedgerLine::Answers(entrant, answers) => self.entrants.get_mut(entrant)?.answers = Some(answers),
            LedgerLine::PassesProbe(entrant) => self.entrants.get_mut(entrant)?.passes_probe = true,
            LedgerLine::Update(limits) => {
                self.updates.push(UpdateSummary { seed: None, games: 0, sandbox: limits.has_sandbox() });
                self.latest_limits = Some(limits);
            }
            LedgerLine::Sitting(sitting) => self.add(sitting)?,
            LedgerLine::Times(times) => {
                for (entrant, times) in times {
                    let record = self.entrants.get_mut(entrant)?;
                    record.times.merge(&times);
                    let longest = record.longest_move_under(self.latest_limits.as_ref()?);
                    *longest = (*longest).max(Some(times.longest().as_millis() as u64 + 1));
                }
            }
            LedgerLine::Seed(seed) => self.updates.last_mut()?.seed = Some(seed),
            LedgerLine::Settled { games, entrants } => {
                for entrant in entrants {
                    self.entrants.get_mut(entrant)?.settled_at = games;
                }
            }
            LedgerLine::Unsettled(entrants) => {
                let seats = self.seats();
                for entrant in entrants {
                    let record = self.entrants.get_mut(entrant)?;
                    (record.settled_at, record.seats_before) = (0, seats[entrant]);
                }
            }
        }
        Some(())
    }

    fn add(&mut self, line: SittingLine) -> Option<()> {
        let players = self.format.players;
        let standings = vec![[Standing::default(); TURTLES]; line.standings.len()].into();
        let mut sitting = Sitting { table: [0; TURTLES], standings, players: players as u8 };
        let limits = self.latest_limits.clone()?;
        for chair in 0..players {
            let entrant = *line.table.get(chair)?;
            self.entrants.get_mut(entrant)?.longest_move_under(&limits);
            sitting.table[chair] = entrant as u32;
            for (game, indices) in sitting.standings.iter_mut().zip(&line.standings) {
                game[chair] = *Standing::all().get(usize::from(*indices.get(chair)?))?;
            }
        }
        for loss in &line.losses {
            let logged = log::parse_game(&self.rules, loss.line.get())?;
            let (_, entrant) = sitting.chairs().nth(loss.chair)?;
            let seat = self.format.chairs(loss.game).iter().position(|&chair| chair == loss.chair)?;
            self.entrants[entrant].lost_game = Some(LostGame { game: logged.number, seat, logged });
        }
        let games = line.standings.len();
        (0..games).for_each(|game| self.count_faults(&sitting, game, &line, &limits));
        // Only an ejection cuts a sitting short.
        if games != self.format.games() && !sitting.chairs().any(|(_, it)| self.entrants[it].is_ejected()) {
            return None;
        }
        self.updates.last_mut()?.games += games as u64;
        self.games += games as u64;
        self.sittings.push(sitting);
        Some(())
    }

    fn count_faults(&mut self, sitting: &Sitting, game: usize, line: &SittingLine, limits: &BotLimits) {
        let number = self.games() + game as u64;
        // In a league that is smaller than its table, an entrant has several chairs, and one game counts once.
        for (_, entrant) in sitting.chairs().filter(|&(chair, entrant)| !line.table[..chair].contains(&entrant)) {
            let record = &mut self.entrants[entrant];
            if record.is_ejected() {
                continue;
            }
            let Some(fault) =
                line.faults.iter().find(|it| it.game == game && line.table.get(it.chair) == Some(&entrant))
            else {
                record.faults_running = 0;
                continue;
            };
            record.faults += 1;
            record.faults_running += 1;
            let limits = limits.clone();
            record.fault = Some(match record.fault.take().filter(|_| !record.is_ejected()) {
                Some(first) => QuotedFault { limits, ..first },
                None => {
                    QuotedFault { game: number, cause: fault.cause.clone(), evidence: fault.evidence.clone(), limits }
                }
            });
        }
    }
}
