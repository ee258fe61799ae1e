//! A table as it is saved. The cards are not listed: the key deals them again, and the turns are replayed.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{CancelToken, Fault, GameFault};
use shell_sprint_engine::{Colour, Key, Move, Rules, Series};

use super::game::{LogState, Replacement, TableGame};
use super::open::{LoggedDeal, OpenTable, TurnId};
use super::phones::Phones;
use super::player::{Occupant, TablePlayer};
use crate::MAX_SERIES;
use crate::opponents::Opponents;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct SavedTable {
    format: u32,
    pub rules: Rules,
    seed: u64,
    key: u64,
    pub series_length: usize,
    players: Vec<SavedPlayer>,
    pub phones: Option<Phones>,
    games: Vec<SavedGame>,
    logged_deal: Option<LoggedDeal>,
}

#[derive(Serialize, Deserialize)]
struct SavedPlayer {
    occupant: Occupant,
    has_seen_role: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedGame {
    occupants: Vec<Occupant>,
    turns: Vec<SavedTurn>,
    hinted: BTreeSet<usize>,
    #[serde(default)]
    replaced: Vec<Replacement>,
    faults: Vec<GameFault>,
    log_state: LogState,
}

#[derive(Serialize, Deserialize)]
struct SavedTurn {
    /// A pass has no card and turtle.
    play: Option<(String, Colour)>,
    ms: Option<u64>,
}

impl SavedTable {
    pub fn of(table: &OpenTable) -> Self {
        let player = |player: &TablePlayer| SavedPlayer {
            occupant: player.occupant.clone(),
            has_seen_role: player.has_seen_role,
        };
        Self {
            format: FORMAT,
            rules: *table.record().game().rules(),
            seed: table.seed,
            key: table.key.bits(),
            series_length: table.series_length,
            players: table.players.iter().map(player).collect(),
            phones: table.phones.clone(),
            games: table.games.iter().map(SavedGame::of).collect(),
            logged_deal: table.logged_deal.clone(),
        }
    }

    /// The error, like that of [`Self::restore`], gives the cause and the remedy, and quotes no secret.
    pub fn read(path: &Path) -> Result<Self, String> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let bytes = std::fs::read(path).map_err(|error| format!("it cannot be read: {error}. Check the file."))?;
        let unparsed = |error: serde_json::Error| damaged(&format!("column {} makes no sense", error.column()));
        if serde_json::from_slice::<Version>(&bytes).map_err(unparsed)?.format > FORMAT {
            return Err("a later version saved it. Upgrade shell-sprint.".into());
        }
        let saved: Self = serde_json::from_slice(&bytes).map_err(unparsed)?;
        let is_whole = saved.rules.seat(saved.players.len()).is_ok()
            && saved.phones.as_ref().is_none_or(|phones| phones.seats.len() == saved.players.len())
            && saved.series_length <= MAX_SERIES
            && (1..=saved.series_length).contains(&saved.games.len())
            && saved.games.iter().all(|game| game.occupants.len() == saved.players.len());
        if is_whole { Ok(saved) } else { Err(damaged("its players and games do not match")) }
    }

    pub fn occupants(&self) -> impl Iterator<Item = &Occupant> {
        self.players.iter().map(|player| &player.occupant)
    }

    pub fn turn_id(&self) -> TurnId {
        TurnId { game: self.games.len() - 1, turn: self.last_game().turns.len() }
    }

    /// Whether a finished game is yet to be added to the log.
    pub fn awaits_log(&self) -> bool {
        self.last_game().log_state == LogState::Pending
    }

    /// Whether play has begun, or a phone has taken a seat, and the series has not finished.
    pub fn is_under_way(&self) -> bool {
        let has_guest = self.phones.iter().flat_map(|phones| &phones.seats).any(|seat| seat.secret.is_some());
        (has_guest || self.turn_id() != TurnId { game: 0, turn: 0 }) && !self.is_finished()
    }

    fn is_finished(&self) -> bool {
        self.games.len() == self.series_length && self.last_game().log_state != LogState::Playing
    }

    fn last_game(&self) -> &SavedGame {
        &self.games[self.games.len() - 1]
    }

    /// Bots are found by name among those on offer, so a saved table can start no program.
    pub fn restore(self, opponents: &Opponents, cancel: CancelToken) -> Result<OpenTable, String> {
        let (size, key) = (self.players.len(), Key::from_bits(self.key));
        let mut players = Vec::new();
        for SavedPlayer { occupant, has_seen_role } in &self.players {
            let mut bot = None;
            if !occupant.is_person && !self.is_finished() {
                let name = &occupant.name;
                let missing = |_| format!("it needs the bot `{name}`. Name that bot on the command line, as before.");
                bot.insert(opponents.prepared(name, size).map_err(missing)?.player()).new_game();
            }
            players.push(TablePlayer { occupant: occupant.clone(), has_seen_role: *has_seen_role, bot });
        }
        let mut games: Vec<TableGame> = Vec::new();
        for (number, saved) in self.games.into_iter().enumerate() {
            let series = match games.last() {
                Some(game) if !game.stepped.is_over() => return Err(damaged("one of its games breaks off")),
                Some(game) => game.series_after(),
                None => (self.series_length > 1).then(|| Series::new(self.series_length, size)),
            };
            let dealt = TableGame::deal(&self.rules, key, number, saved.occupants.clone(), series);
            games.push(saved.replay(dealt).ok_or_else(|| damaged("one of its games breaks the rules"))?);
        }
        let Self { series_length, phones, seed, logged_deal, .. } = self;
        Ok(OpenTable { players, series_length, phones, games, seed, key, logged_deal, turn_began: None, cancel })
    }
}

impl SavedGame {
    fn of(game: &TableGame) -> Self {
        let rules = game.record().game().rules();
        let turns = game.record().history().iter().zip(&game.move_ms).map(|(turn, &ms)| SavedTurn {
            play: turn.play.map(|play| (rules.name_of(play.card).to_owned(), play.turtle)),
            ms,
        });
        Self {
            occupants: game.occupants.clone(),
            turns: turns.collect(),
            hinted: game.hinted.clone(),
            replaced: game.replaced.clone(),
            faults: game.faults(),
            log_state: game.log_state,
        }
    }

    /// Takes the saved turns in a game that has just been dealt.
    fn replay(self, mut game: TableGame) -> Option<TableGame> {
        let rules = *game.record().game().rules();
        for (number, SavedTurn { play, ms }) in (1..).zip(&self.turns) {
            if game.stepped.is_over() {
                return None;
            }
            if let Some(fault) = self.faults.iter().find(|fault| fault.turn == number) {
                game.stepped.accept(Err(Fault::new(&fault.cause)), |_| Ok::<_, ()>(())).ok()?;
            }
            let play = match play {
                Some((card, turtle)) => Some(Move { card: rules.card(card).ok()?, turtle: *turtle }),
                None => None,
            };
            game.stepped.play(play).ok()?;
            game.move_ms.push(*ms);
        }
        game.restored_faults = self.faults.into_iter().filter(|fault| fault.turn > self.turns.len()).collect();
        (game.hinted, game.replaced, game.log_state) = (self.hinted, self.replaced, self.log_state);
        let is_sound = game.restored_faults.iter().all(|fault| fault.seat < game.occupants.len())
            && game.stepped.is_over() == (game.log_state != LogState::Playing);
        is_sound.then_some(game)
    }
}

fn damaged(how: &str) -> String {
    format!("its file is damaged: {how}. Remove that file.")
}
