//! The opponents that candidates are tried against, and what a candidate scored among them.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Key, Rules, Standing};

use crate::{OnFault, PlayedDeals, Roster, Scale, Schedule};

/// The most opponents that `--field` may name. A verdict waits until all their line-ups have played equally often.
pub const MAX_FIELD: usize = 10;

/// A roster, and the bots in it that fill the seats beside a candidate.
pub struct ComparisonSetup {
    /// The candidates and the opponents.
    pub roster: Roster,
    /// The opponents, as places in the roster. They may repeat.
    pub opponents: Vec<usize>,
    /// The seed of every deal.
    pub seed: u64,
    /// The games in a series, if series are played.
    pub series: Option<usize>,
}

/// What every result of `compare` and `tune` begins with.
#[derive(Clone, Debug, Serialize)]
pub struct Conditions {
    /// The version of the JSON.
    pub format: u32,
    /// The seed of every deal.
    pub seed: u64,
    /// The seats at the table.
    pub players: usize,
    /// The games in a series.
    pub series: Option<usize>,
    /// The rules that were played by.
    pub rules: Rules,
    /// The opponents as they were listed, repeats included.
    pub field: Vec<Opponent>,
}

/// A bot that fills the seats beside a candidate.
#[derive(Clone, Debug, Serialize)]
pub struct Opponent {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// The games that it forfeited as an opponent.
    pub faults: u64,
}

/// The seat that each candidate has in one game of a deal.
#[derive(Clone, Copy)]
pub(super) struct CandidateSeat {
    pub rotation: usize,
    pub leg: usize,
    pub seat: usize,
}

/// What one candidate scored in all its games of a deal. Points and wins are in sixtieths.
#[derive(Default)]
pub(super) struct DealScore {
    pub points: i64,
    pub wins: i64,
    pub forfeits: u64,
}

impl DealScore {
    #[inline]
    pub fn add(&mut self, standing: Standing, points: i64) {
        self.points += points;
        self.wins += i64::from(standing.share_of(0));
        self.forfeits += u64::from(standing == Standing::FORFEIT);
    }
}

/// One deal of those that were played together.
#[derive(Clone, Copy)]
pub(super) struct PlayedDeal<'a> {
    pub schedule: &'a Schedule,
    pub played: &'a PlayedDeals,
    pub lane: usize,
}

impl PlayedDeal<'_> {
    /// Where the candidates sit in each game.
    pub fn seats(self) -> impl Iterator<Item = CandidateSeat> {
        let (players, legs) = (self.schedule.players(), self.schedule.series);
        let chair = self.played.seatings[self.lane].entrants.iter().position(|&entrant| entrant == 0).unwrap_or(0);
        let seat = move |rotation: usize, leg: usize| (chair + players - (rotation + leg) % players) % players;
        (0..players).flat_map(move |rotation| {
            (0..legs).map(move |leg| CandidateSeat { rotation, leg, seat: seat(rotation, leg) })
        })
    }

    #[inline]
    pub fn standing(self, side: usize, CandidateSeat { rotation, leg, seat }: CandidateSeat) -> Standing {
        self.played.outcomes[self.schedule.place_in_deal(side, rotation, leg)].standings[seat][self.lane]
    }
}

impl ComparisonSetup {
    pub(super) fn players(&self) -> usize {
        self.roster.context.players()
    }

    /// The games that one candidate plays in a deal.
    pub(super) fn games_each(&self) -> u64 {
        (self.players() * self.series.unwrap_or(1)) as u64
    }

    pub(super) fn identity(&self, bot: usize) -> Identity {
        self.roster.bots[bot].identity().clone()
    }

    pub(super) fn schedule(&self, key: Key, candidates: &[usize]) -> Schedule {
        Schedule::comparing(key, candidates, &self.opponents, self.players(), self.series)
    }

    /// The points of one game. Without forfeits nobody gets less than the worst place does, which narrows intervals.
    pub(super) fn points(&self) -> Scale {
        let scale = if self.roster.on_fault == OnFault::Stop { Scale::points_without_forfeits } else { Scale::points };
        scale(self.roster.rules(), self.players(), 1)
    }

    /// The points of one game, less another candidate's.
    pub(super) fn differences(&self) -> Scale {
        let Scale { unit, least, most, .. } = self.points();
        Scale { unit, least: least - most, most: most - least, par: 0.0 }
    }

    /// The points of each [`Standing::index`], in sixtieths.
    pub(super) fn sixtieths(&self) -> [i64; Standing::COUNT] {
        Standing::all().map(|standing| standing.sixtieths(self.roster.rules()).into())
    }

    /// Adds the opponents' forfeits in one deal to `faults`, which has a count for each place in the roster.
    pub(super) fn count_faults(&self, deal: PlayedDeal, faults: &mut Vec<u64>) {
        if self.roster.on_fault == OnFault::Stop {
            return;
        }
        let PlayedDeal { schedule, played, lane } = deal;
        faults.resize(self.roster.bots.len(), 0);
        for (side, own) in (0..schedule.sides()).flat_map(|side| deal.seats().map(move |own| (side, own))) {
            for seat in (0..schedule.players()).filter(|&seat| seat != own.seat) {
                let bot = schedule.bot(&played.seatings[lane], side, schedule.chair(seat, own.rotation, own.leg));
                faults[bot] += u64::from(deal.standing(side, CandidateSeat { seat, ..own }) == Standing::FORFEIT);
            }
        }
    }

    pub(super) fn conditions(&self, faults: &[u64]) -> Conditions {
        let bot =
            |&bot: &usize| Opponent { identity: self.identity(bot), faults: faults.get(bot).copied().unwrap_or(0) };
        Conditions {
            format: 1,
            seed: self.seed,
            players: self.players(),
            series: self.series,
            rules: *self.roster.rules(),
            field: self.opponents.iter().map(bot).collect(),
        }
    }
}
