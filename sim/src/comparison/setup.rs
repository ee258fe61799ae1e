//! What candidates are tried against, and what a candidate scored in each game of a deal.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Key, Rules, Standing};

use crate::{OnFault, PlayedDeals, Roster, Scale, Schedule};

/// The most bots in a field. A verdict waits until all their line-ups have played equally often.
pub const MAX_FIELD: usize = 10;

/// A roster, and the bots in it that fill the seats beside a candidate.
pub struct ComparisonSetup {
    /// The candidates, and the bots of the field.
    pub cast: Roster,
    /// Places in the roster. They may repeat.
    pub field: Vec<usize>,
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
    /// As they were listed, repeats included.
    pub field: Vec<FieldBot>,
}

/// A bot that fills the seats beside a candidate.
#[derive(Clone, Debug, Serialize)]
pub struct FieldBot {
    /// Which bot it is.
    #[serde(flatten)]
    pub identity: Identity,
    /// In the field's seats only.
    pub faults: u64,
}

/// A candidate's seat in one game.
#[derive(Clone, Copy)]
pub(super) struct Seat {
    pub rotation: usize,
    pub draw: usize,
    pub seat: usize,
}

impl Seat {
    #[inline]
    pub fn standing(self, schedule: &Schedule, played: &PlayedDeals, lane: usize, side: usize) -> Standing {
        played.outcomes[schedule.place_in_deal(side, self.rotation, self.draw)].standings[self.seat][lane]
    }
}

/// Where the candidates sit in each game of the deal in `lane`.
pub(super) fn seats(schedule: &Schedule, played: &PlayedDeals, lane: usize) -> impl Iterator<Item = Seat> {
    let players = schedule.players();
    let draws = schedule.series();
    let chair = played.seatings[lane].entrants.iter().position(|&entrant| entrant == 0).unwrap_or(0);
    (0..players).flat_map(move |rotation| {
        (0..draws).map(move |draw| Seat {
            rotation,
            draw,
            seat: (chair + players - (rotation + draw) % players) % players,
        })
    })
}

impl ComparisonSetup {
    pub(super) fn players(&self) -> usize {
        self.cast.context().players()
    }

    /// The games that one candidate plays in a deal.
    pub(super) fn games_each(&self) -> u64 {
        (self.players() * self.series.unwrap_or(1)) as u64
    }

    pub(super) fn identity(&self, bot: usize) -> Identity {
        self.cast.bots()[bot].identity().clone()
    }

    pub(super) fn schedule(&self, key: Key, candidates: &[usize]) -> Schedule {
        let schedule = Schedule::comparing(key, candidates, &self.field, self.players(), self.series.unwrap_or(1));
        if self.series.is_some() { schedule.numbering_series() } else { schedule }
    }

    /// The points of one game. Without forfeits nobody gets less than the worst place does, which narrows intervals.
    pub(super) fn points(&self) -> Scale {
        let scale = if self.cast.on_fault() == OnFault::Stop { Scale::points_without_forfeits } else { Scale::points };
        scale(self.cast.rules(), self.players(), 1)
    }

    /// The points of one game, less another candidate's.
    pub(super) fn differences(&self) -> Scale {
        let Scale { unit, least, most, .. } = self.points();
        Scale { unit, least: least - most, most: most - least, par: 0.0 }
    }

    /// By [`Standing::index`]: the points in sixtieths.
    pub(super) fn sixtieths(&self) -> [i64; Standing::COUNT] {
        Standing::all().map(|standing| standing.sixtieths(self.cast.rules()).into())
    }

    /// Adds the forfeits of the field's seats in one deal to `faults`, which is by place in the roster.
    pub(super) fn count_faults(&self, schedule: &Schedule, played: &PlayedDeals, lane: usize, faults: &mut Vec<u64>) {
        if self.cast.on_fault() == OnFault::Stop {
            return;
        }
        faults.resize(self.cast.bots().len(), 0);
        for (side, own) in
            (0..schedule.sides()).flat_map(|side| seats(schedule, played, lane).map(move |own| (side, own)))
        {
            for seat in (0..schedule.players()).filter(|&seat| seat != own.seat) {
                let bot = schedule.bot(&played.seatings[lane], side, schedule.chair(seat, own.rotation, own.draw));
                faults[bot] +=
                    u64::from(Seat { seat, ..own }.standing(schedule, played, lane, side) == Standing::FORFEIT);
            }
        }
    }

    pub(super) fn conditions(&self, faults: &[u64]) -> Conditions {
        let bot =
            |&bot: &usize| FieldBot { identity: self.identity(bot), faults: faults.get(bot).copied().unwrap_or(0) };
        Conditions {
            format: 1,
            seed: self.seed,
            players: self.players(),
            series: self.series,
            rules: *self.cast.rules(),
            field: self.field.iter().map(bot).collect(),
        }
    }
}
