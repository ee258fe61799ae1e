//! People and bots at one table, playing a series.

use std::io;

use serde::Deserialize;
use serde_json::Value;
use shell_sprint_bots::{CancelToken, Player, PreparedBot, SeatFault, SteppedGame};
use shell_sprint_engine::{Game, Key, Move, Record, Rules, Series};
use shell_sprint_sim::{PlayedGame, log};

use crate::ServerOptions;
use crate::refusal::Refusal;
use crate::rotation::Rotation;

const MAX_NAME: usize = 24;

/// A person or a bot.
pub struct TablePlayer {
    pub name: String,
    pub is_person: bool,
    pub is_cheat: bool,
    has_seen_role: bool,
    /// It is dropped when the series ends, which ends its process if it has one.
    bot: Option<Player>,
}

impl TablePlayer {
    pub fn person(name: &str) -> Result<Self, Refusal> {
        let name = name.trim();
        if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(char::is_control) {
            return Err(Refusal::Invalid(format!("A name is 1 to {MAX_NAME} letters on one line.")));
        }
        Ok(Self::new(name, false, None))
    }

    pub fn bot(prepared: &PreparedBot) -> Self {
        Self::new(&prepared.identity().name, prepared.identity().cheat, Some(prepared.player()))
    }

    fn new(name: &str, is_cheat: bool, bot: Option<Player>) -> Self {
        Self { name: name.to_owned(), is_person: bot.is_none(), is_cheat, has_seen_role: false, bot }
    }
}

/// What a table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// This person is to see their turtle in private.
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

/// One game of a table's series.
pub struct TableGame {
    pub stepped: SteppedGame,
    pub rotation: Rotation,
    pub is_logged: bool,
}

pub struct OpenTable {
    pub players: Vec<TablePlayer>,
    pub series_length: usize,
    /// The games that have been dealt. Only the last can still be in play.
    games: Vec<TableGame>,
    key: Key,
    /// The number that the log gives this table's deal and series, once a game is logged.
    logged_deal: Option<u64>,
    cancel: CancelToken,
}

impl OpenTable {
    /// `key` decides every shuffle of the series, and the bots' dice.
    pub fn new(rules: &Rules, key: Key, players: Vec<TablePlayer>, series_length: usize, cancel: CancelToken) -> Self {
        let series = (series_length > 1).then(|| Series::new(series_length, players.len()));
        let mut table = Self { players, series_length, games: Vec::new(), key, logged_deal: None, cancel };
        table.deal(rules, series);
        table
    }

    pub fn current(&self) -> &TableGame {
        &self.games[self.games.len() - 1]
    }

    /// The record of the current game.
    pub fn record(&self) -> &Record {
        self.current().stepped.record()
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

    pub fn phase(&self) -> Phase {
        match self.players.iter().position(|player| player.is_person && !player.has_seen_role) {
            Some(player) => Phase::Reveal(player),
            None if self.current().stepped.is_over() => Phase::Over,
            None => Phase::Turn(self.mover()),
        }
    }

    /// The seat of a person whose secrets may be shown now: at their reveal, on their turn, or if they play alone.
    pub fn private_seat(&self, player: usize) -> Result<usize, Refusal> {
        let is_person = self.players.get(player).is_some_and(|player| player.is_person);
        let is_alone = self.players.iter().filter(|player| player.is_person).count() == 1;
        if !is_person || !(is_alone || [Phase::Reveal(player), Phase::Turn(player)].contains(&self.phase())) {
            return Err(Refusal::Secret);
        }
        Ok(self.current().rotation.seat_of(player))
    }

    /// Notes that a person has seen their turtle.
    pub fn confirm_role(&mut self, turn: TurnId, player: usize) -> Result<(), Refusal> {
        self.expect(turn, Phase::Reveal(player))?;
        self.players[player].has_seen_role = true;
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
        if !self.players[player].is_person {
            return Err(Refusal::OutOfTurn);
        }
        self.take_turn(options, play)
    }

    /// Lets the bot whose turn it is take it. The page asks for each turn, and so sets the pace.
    pub fn bot_plays(&mut self, options: &ServerOptions, turn: TurnId) -> Result<(), Refusal> {
        let player = self.mover();
        self.expect(turn, Phase::Turn(player))?;
        let TablePlayer { name, bot, .. } = &mut self.players[player];
        let bot = bot.as_mut().ok_or(Refusal::OutOfTurn)?;
        let play = self.games[turn.game].stepped.choose(bot, |at| forfeit(options, &self.cancel, name, &at))?;
        // A bot cuts its thinking short when the server stops.
        refuse_if_stopping(&self.cancel)?;
        self.take_turn(options, play)
    }

    pub fn next_game(&mut self, rules: &Rules, turn: TurnId) -> Result<(), Refusal> {
        self.expect(turn, Phase::Over)?;
        if self.is_finished() {
            return Err(Refusal::Stale);
        }
        self.deal(rules, self.current().stepped.series_after());
        Ok(())
    }

    fn mover(&self) -> usize {
        self.current().rotation.player_in(self.current().stepped.mover())
    }

    fn expect(&self, turn: TurnId, phase: Phase) -> Result<(), Refusal> {
        if turn != self.turn_id() {
            return Err(Refusal::Stale);
        }
        if phase == self.phase() { Ok(()) } else { Err(Refusal::OutOfTurn) }
    }

    fn deal(&mut self, rules: &Rules, series: Option<Series>) {
        let (number, players) = (self.games.len(), self.players.len());
        let [shuffle, luck] = [0, 1].map(|stream| self.key.child(number as u64).child(stream));
        let mut stepped = SteppedGame::new(Game::deal(rules, players, shuffle), luck);
        stepped.set_series(series);
        self.games.push(TableGame { stepped, rotation: Rotation::of_game(number, players), is_logged: false });
        for player in &mut self.players {
            player.has_seen_role = rules.roles_are_open();
            player.bot.iter_mut().for_each(Player::new_game);
        }
    }

    fn take_turn(&mut self, options: &ServerOptions, play: Option<Move>) -> Result<(), Refusal> {
        let number = self.turn_id().game;
        let TableGame { stepped, rotation, .. } = &mut self.games[number];
        stepped.play(play).map_err(|_| Refusal::Illegal)?;
        if !stepped.is_over() {
            return Ok(());
        }
        for seat in 0..self.players.len() {
            if let TablePlayer { name, bot: Some(bot), .. } = &mut self.players[rotation.player_in(seat)] {
                // The game stands even if the server is stopping.
                drop(stepped.tell_end(seat, bot, |at| forfeit(options, &self.cancel, name, &at)));
            }
        }
        if let Some(log) = &options.log {
            match log.append(&options.rules, |logged| self.log_line(logged, options.seed)) {
                Ok(logged) => {
                    (self.logged_deal, self.games[number].is_logged) = (self.logged_deal.or(Some(logged)), true)
                }
                Err(error) => (options.notify)(&format!("warning: {error}")),
            }
        }
        if self.is_finished() {
            self.players.iter_mut().for_each(|player| player.bot = None);
        }
        Ok(())
    }

    /// The current game as the log's game of this number. It tells its seed, since the header's may be another day's.
    fn log_line(&self, number: u64, seed: u64) -> io::Result<String> {
        let TableGame { stepped, rotation, .. } = self.current();
        let (record, deal) = (stepped.record(), self.logged_deal.unwrap_or(number));
        let seats = || 0..self.players.len();
        let player_in = |seat| &self.players[rotation.player_in(seat)];
        let played = PlayedGame {
            number,
            deal,
            series: record.series().map(|_| deal),
            entrants: &Vec::from_iter(seats().map(|seat| rotation.player_in(seat) as u8)),
            names: &Vec::from_iter(seats().map(|seat| player_in(seat).name.as_str())),
            luck: Some(stepped.luck()),
            record,
            outcome: &stepped.outcome(),
            faults: stepped.faults(),
            versions: &[],
        };
        let mut text = Vec::new();
        log::write_game(&mut text, &played);
        let mut line: Value = serde_json::from_slice(&text)?;
        line["people"] = seats().filter(|&seat| player_in(seat).is_person).collect();
        if self.players.iter().any(|player| player.is_cheat) {
            line["cheats"] = seats().filter(|&seat| player_in(seat).is_cheat).collect();
        }
        line["seed"] = seed.into();
        if seed >= 1 << f64::MANTISSA_DIGITS {
            line["seed_text"] = seed.to_string().into();
        }
        Ok(format!("{line}\n"))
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
        let mut table = OpenTable::new(&rules, Key::from_seed(1), people.into(), 2, CancelToken::new());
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
