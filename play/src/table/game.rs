//! One game of a table's series, and its line in the log.

use std::collections::BTreeSet;
use std::io;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use shell_sprint_bots::{GameFault, SteppedGame};
use shell_sprint_engine::{Game, Key, Outcome, Record, Rules, Series, Standing};
use shell_sprint_sim::{PlayedGame, log};

use super::player::Occupant;
use crate::rotation::Rotation;

/// How far a game has come on its way to the log.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LogState {
    Playing,
    /// It is over, and is yet to be added.
    Pending,
    Recorded,
    /// There is no log, or the log could not take it.
    Unrecorded,
}

/// A person who left in the middle of a game. The seat's turns before `turn`, which counts from 0, were theirs.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Replacement {
    seat: usize,
    turn: usize,
    person: String,
}

pub struct TableGame {
    pub(super) stepped: SteppedGame,
    pub rotation: Rotation,
    /// Who plays this game, in the order of the players.
    pub occupants: Vec<Occupant>,
    pub log_state: LogState,
    /// For each turn, the milliseconds that a person took to choose, where that is known.
    pub(super) move_ms: Vec<Option<u64>>,
    /// The turns in which a person had a hint.
    pub(super) hinted: BTreeSet<usize>,
    pub(super) replaced: Vec<Replacement>,
    /// The faults that an earlier server met after the last turn. Replaying the turns does not bring them back.
    pub(super) restored_faults: Vec<GameFault>,
}

impl TableGame {
    /// Deals the game of this number in the series whose key is `key`.
    pub(super) fn deal(
        rules: &Rules,
        key: Key,
        number: usize,
        occupants: Vec<Occupant>,
        series: Option<Series>,
    ) -> Self {
        let [shuffle, luck] = [0, 1].map(|stream| key.child(number as u64).child(stream));
        let mut stepped = SteppedGame::new(Game::deal(rules, occupants.len(), shuffle), luck);
        stepped.set_series(series);
        Self {
            stepped,
            rotation: Rotation::of_game(number, occupants.len()),
            occupants,
            log_state: LogState::Playing,
            move_ms: Vec::new(),
            hinted: BTreeSet::new(),
            replaced: Vec::new(),
            restored_faults: Vec::new(),
        }
    }

    pub fn record(&self) -> &Record {
        self.stepped.record()
    }

    pub fn faults(&self) -> Vec<GameFault> {
        [self.stepped.faults(), &self.restored_faults].concat()
    }

    pub fn outcome(&self) -> Outcome {
        let mut outcome = self.stepped.outcome();
        for fault in &self.restored_faults {
            outcome.standings[fault.seat] = Standing::FORFEIT;
        }
        outcome
    }

    /// Gives a person's seat to somebody else for the rest of the game.
    pub(super) fn replace(&mut self, player: usize, new: Occupant) {
        let (seat, turn) = (self.rotation.seat_of(player), self.record().game().turns());
        let old = std::mem::replace(&mut self.occupants[player], new);
        let has_come_back = self.occupants[player].is_person && self.occupants[player].name == old.name;
        if turn > seat && !has_come_back {
            self.replaced.push(Replacement { seat, turn, person: old.name });
        }
    }

    /// Where the series stands once this game is over.
    pub(super) fn series_after(&self) -> Option<Series> {
        Some(self.record().series()?.after(self.record().game().rules(), &self.outcome().standings))
    }

    /// This game as the log's game of this number. It tells its seed, since the header's may be another day's.
    pub(super) fn log_line(&self, number: u64, deal: u64, seed: u64) -> io::Result<Value> {
        let seats = || 0..self.occupants.len();
        let occupant_of = |seat| &self.occupants[self.rotation.player_in(seat)];
        let played = PlayedGame {
            number,
            deal,
            series: self.record().series().map(|_| deal),
            entrants: &Vec::from_iter(seats().map(|seat| self.rotation.player_in(seat) as u8)),
            names: &Vec::from_iter(seats().map(|seat| occupant_of(seat).name.as_str())),
            luck: Some(self.stepped.luck()),
            record: self.record(),
            outcome: &self.outcome(),
            faults: &self.faults(),
            versions: &[],
        };
        let mut text = Vec::new();
        log::write_game(&mut text, &played);
        let mut line: Value = serde_json::from_slice(&text)?;
        line["people"] = seats().filter(|&seat| occupant_of(seat).is_person).collect();
        if self.occupants.iter().any(|occupant| occupant.is_cheat) {
            line["cheats"] = seats().filter(|&seat| occupant_of(seat).is_cheat).collect();
        }
        line["seed"] = seed.into();
        if seed >= 1 << f64::MANTISSA_DIGITS {
            line["seed_text"] = seed.to_string().into();
        }
        line["move_ms"] = json!(self.move_ms);
        line["hinted"] = json!(self.hinted);
        if !self.replaced.is_empty() {
            line["replaced"] = json!(self.replaced);
        }
        Ok(line)
    }
}
