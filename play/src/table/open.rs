//! A table in play: whose turn it is, and who may do and see what.

use std::time::Instant;

use serde::{Deserialize, Serialize};
use shell_sprint_bots::{CancelToken, Player, SeatFault};
use shell_sprint_engine::{Key, Move, Record, Rules, Series};

use super::game::{LogState, TableGame};
use super::phones::Phones;
use super::player::TablePlayer;
use crate::ServerOptions;
use crate::refusal::Refusal;

/// What a table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Play has not begun, and a seat is empty.
    Seating,
    /// This person is to see their turtle in private. With phones, any others who have not may do so meanwhile.
    Reveal(usize),
    /// This player is to take a turn.
    Turn(usize),
    Over,
}

/// The turn that a request is meant for. Once that is past, a copy of the request does nothing.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub struct TurnId {
    pub game: usize,
    pub turn: usize,
}

/// The number that a log has given a table's deal and series. It means nothing in another log.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct LoggedDeal {
    pub log: String,
    pub number: u64,
}

pub struct OpenTable {
    pub players: Vec<TablePlayer>,
    pub series_length: usize,
    /// There are none if the people share one screen.
    pub phones: Option<Phones>,
    /// The games that have been dealt. Only the last can still be in play.
    pub(super) games: Vec<TableGame>,
    pub(super) seed: u64,
    /// This decides every shuffle of the series, and the bots' dice.
    pub(super) key: Key,
    pub(super) logged_deal: Option<LoggedDeal>,
    /// When the present turn began, unless that was under an earlier server.
    pub(super) turn_began: Option<Instant>,
    pub(super) cancel: CancelToken,
}

impl OpenTable {
    /// `number` counts the tables that were opened with this seed before.
    pub fn new(
        rules: &Rules,
        (seed, number): (u64, u64),
        players: Vec<TablePlayer>,
        series_length: usize,
        phones: Option<Phones>,
        cancel: CancelToken,
    ) -> Self {
        let series = (series_length > 1).then(|| Series::new(series_length, players.len()));
        let key = Key::from_seed(seed).child(number);
        let mut table = Self {
            players,
            series_length,
            phones,
            games: Vec::new(),
            seed,
            key,
            logged_deal: None,
            turn_began: None,
            cancel,
        };
        table.deal(rules, series);
        table
    }

    pub fn current(&self) -> &TableGame {
        &self.games[self.games.len() - 1]
    }

    /// The record of the current game.
    pub fn record(&self) -> &Record {
        self.current().record()
    }

    pub fn turn_id(&self) -> TurnId {
        TurnId { game: self.games.len() - 1, turn: self.record().game().turns() }
    }

    /// The games that are over, and so have no secrets.
    pub fn finished_games(&self) -> &[TableGame] {
        &self.games[..self.games.len() - usize::from(!self.current().stepped.is_over())]
    }

    pub fn finished_game(&self, number: usize) -> Result<&TableGame, Refusal> {
        self.finished_games().get(number).ok_or(Refusal::Secret)
    }

    pub fn is_finished(&self) -> bool {
        self.finished_games().len() == self.series_length
    }

    pub fn people(&self) -> usize {
        self.players.iter().filter(|player| player.is_person()).count()
    }

    /// Whether this is a person's seat that no phone has.
    pub fn is_empty_seat(&self, player: usize) -> bool {
        self.players.get(player).is_some_and(TablePlayer::is_person)
            && self.phones.as_ref().is_some_and(|phones| !phones.is_taken(player))
    }

    pub fn phase(&self) -> Phase {
        let has_empty_seat = (0..self.players.len()).any(|player| self.is_empty_seat(player));
        if has_empty_seat && self.turn_id() == (TurnId { game: 0, turn: 0 }) {
            return Phase::Seating;
        }
        match self.players.iter().position(|player| player.is_person() && !player.has_seen_role) {
            Some(player) => Phase::Reveal(player),
            None if self.current().stepped.is_over() => Phase::Over,
            None => Phase::Turn(self.mover()),
        }
    }

    /// The seat of a person whose secrets may be shown now. On a shared screen that is at their reveal, on their turn,
    /// or if they play alone. A phone has them once everybody is seated, so that nobody can try out several seats.
    pub fn private_seat(&self, player: usize) -> Result<usize, Refusal> {
        let is_person = self.players.get(player).is_some_and(TablePlayer::is_person);
        let is_private = match self.phones {
            Some(_) => self.phase() != Phase::Seating,
            None => self.people() == 1 || [Phase::Reveal(player), Phase::Turn(player)].contains(&self.phase()),
        };
        if !is_person || !is_private {
            return Err(Refusal::Secret);
        }
        Ok(self.current().rotation.seat_of(player))
    }

    /// Notes that a person has seen their turtle.
    pub fn confirm_role(&mut self, turn: TurnId, player: usize) -> Result<(), Refusal> {
        let awaited = match self.phase() {
            Phase::Reveal(first) if self.phones.is_some() => first,
            _ => player,
        };
        self.expect(turn, Phase::Reveal(awaited))?;
        self.players[player].has_seen_role = true;
        self.turn_began = Some(Instant::now());
        Ok(())
    }

    /// Notes that a person was given a hint. It counts only in their own turn.
    pub fn note_hint(&mut self, turn: TurnId, player: usize) -> Result<(), Refusal> {
        if turn != self.turn_id() {
            return Err(Refusal::Stale);
        }
        if self.phase() == Phase::Turn(player) {
            self.games[turn.game].hinted.insert(turn.turn);
        }
        Ok(())
    }

    /// Plays a person's move, or their pass for `None`.
    pub fn person_plays(
        &mut self,
        options: &ServerOptions,
        turn: TurnId,
        player: usize,
        play: Option<Move>,
    ) -> Result<(), Refusal> {
        self.expect(turn, Phase::Turn(player))?;
        // Otherwise the answer would tell whether a bot holds a card.
        if !self.players[player].is_person() {
            return Err(Refusal::OutOfTurn);
        }
        // A pass is always forced, so its time says nothing.
        let milliseconds = play.and(self.turn_began).map(|began| began.elapsed().as_millis() as u64);
        self.take_turn(options, play, milliseconds)
    }

    /// Lets the bot whose turn it is take it.
    pub fn bot_plays(&mut self, options: &ServerOptions, turn: TurnId) -> Result<(), Refusal> {
        let player = self.mover();
        self.expect(turn, Phase::Turn(player))?;
        let TablePlayer { occupant, bot, .. } = &mut self.players[player];
        let name = &occupant.name;
        let bot = bot.as_mut().ok_or(Refusal::OutOfTurn)?;
        let play = self.games[turn.game].stepped.choose(bot, |at| forfeit(options, &self.cancel, name, &at))?;
        // A bot cuts its thinking short when the server stops.
        refuse_if_stopping(&self.cancel)?;
        self.take_turn(options, play, None)
    }

    pub(super) fn next_game(&mut self, rules: &Rules, turn: TurnId) -> Result<(), Refusal> {
        self.expect(turn, Phase::Over)?;
        if self.is_finished() {
            return Err(Refusal::Stale);
        }
        self.deal(rules, self.current().series_after());
        Ok(())
    }

    fn mover(&self) -> usize {
        self.current().rotation.player_in(self.current().stepped.mover())
    }

    pub(super) fn expect(&self, turn: TurnId, phase: Phase) -> Result<(), Refusal> {
        if turn != self.turn_id() {
            return Err(Refusal::Stale);
        }
        if phase == self.phase() { Ok(()) } else { Err(Refusal::OutOfTurn) }
    }

    fn deal(&mut self, rules: &Rules, series: Option<Series>) {
        let occupants = self.players.iter().map(|player| player.occupant.clone()).collect();
        self.games.push(TableGame::deal(rules, self.key, self.games.len(), occupants, series));
        self.turn_began = Some(Instant::now());
        self.phones.iter_mut().flat_map(|phones| &mut phones.seats).for_each(|seat| seat.wants_next_game = false);
        for player in &mut self.players {
            player.has_seen_role = rules.roles_are_open();
            player.bot.iter_mut().for_each(Player::new_game);
        }
    }

    fn take_turn(&mut self, options: &ServerOptions, play: Option<Move>, took_ms: Option<u64>) -> Result<(), Refusal> {
        let number = self.turn_id().game;
        let TableGame { stepped, rotation, move_ms, log_state, .. } = &mut self.games[number];
        stepped.play(play).map_err(|_| Refusal::Illegal)?;
        move_ms.push(took_ms);
        self.turn_began = Some(Instant::now());
        if !stepped.is_over() {
            return Ok(());
        }
        for seat in 0..self.players.len() {
            if let TablePlayer { occupant, bot: Some(bot), .. } = &mut self.players[rotation.player_in(seat)] {
                // The game stands even if the server is stopping.
                drop(stepped.tell_end(seat, bot, |at| forfeit(options, &self.cancel, &occupant.name, &at)));
            }
        }
        *log_state = LogState::Pending;
        if self.is_finished() {
            self.players.iter_mut().for_each(|player| player.bot = None);
        }
        Ok(())
    }
}

fn refuse_if_stopping(cancel: &CancelToken) -> Result<(), Refusal> {
    if cancel.is_cancelled() { Err(Refusal::Failed("The server is stopping.".into())) } else { Ok(()) }
}

/// Lets a fault cost its bot the game. The cause may quote the bot's hand, so for now it goes to the terminal alone.
fn forfeit(options: &ServerOptions, cancel: &CancelToken, name: &str, at: &SeatFault) -> Result<(), Refusal> {
    refuse_if_stopping(cancel)?;
    (options.notify)(&format!("warning: bot `{name}` faulted, and forfeits this game: {}", at.fault));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_are_shown_to_one_person_at_a_time_in_the_seat_that_the_series_gives_them() {
        let (rules, people) = (Rules::sprint(), ["Ann", "Bob", "Cleo"].map(|name| TablePlayer::person(name).unwrap()));
        let mut table = OpenTable::new(&rules, (1, 0), people.into(), 2, None, CancelToken::new());
        let private_seats = |table: &OpenTable| [0, 1, 2].map(|player| table.private_seat(player).ok());
        assert_eq!(private_seats(&table), [Some(0), None, None]);
        assert!(table.finished_games().is_empty());

        table.deal(&rules, None);
        assert!(matches!(table.confirm_role(TurnId { game: 0, turn: 0 }, 0), Err(Refusal::Stale)));
        assert!(matches!(table.confirm_role(table.turn_id(), 1), Err(Refusal::OutOfTurn)));
        for (player, seats) in [[Some(2), None, None], [None, Some(0), None], [None, None, Some(1)]].iter().enumerate()
        {
            assert_eq!(&private_seats(&table), seats);
            table.confirm_role(table.turn_id(), player).unwrap();
        }
        assert_eq!((table.phase(), private_seats(&table)), (Phase::Turn(1), [None, Some(0), None]));
    }
}
