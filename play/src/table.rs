//! People and bots at one table, playing a series.
//!
//! A *player* keeps its number through the series. Its *seat* is its place in one game's order of turns.

use serde::Deserialize;
use shell_sprint_bots::{CancelToken, GameFault, Player, PreparedBot, SeatFault, SteppedGame};
use shell_sprint_engine::{Game, Key, Move, Outcome, Record, Series};

use crate::ServerOptions;
use crate::game_log::Entry;
use crate::refusal::Refusal;

const MAX_NAME: usize = 24;

/// A person or a bot.
pub struct Entrant {
    pub name: String,
    pub is_person: bool,
    pub is_cheat: bool,

    has_seen_role: bool,
    /// Given up when the series ends, and with it any process.
    bot: Option<Player>,
}

impl Entrant {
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Moment {
    pub game: usize,
    pub turn: usize,
}

pub struct FinishedGame {
    pub record: Record,
    pub outcome: Outcome,
    pub faults: Vec<GameFault>,
    /// Whether it is in the log.
    pub recorded: bool,
}

pub struct OpenTable {
    pub entrants: Vec<Entrant>,
    pub games: usize,
    /// The present game's number, from 0.
    pub game: usize,
    pub present: SteppedGame,
    pub finished: Vec<FinishedGame>,
    key: Key,
    /// The log's number for this table's deal and series, once it has one.
    deal: Option<u64>,
    cancel: CancelToken,
}

impl OpenTable {
    /// `number` counts the server's tables, so that each has other deals from the one seed.
    pub fn new(
        options: &ServerOptions,
        cancel: &CancelToken,
        number: u64,
        entrants: Vec<Entrant>,
        games: usize,
    ) -> Self {
        let key = Key::from_seed(options.seed).child(number);
        let mut present = SteppedGame::new(Game::deal(&options.rules, entrants.len(), shuffle(key, 0)), luck(key, 0));
        present.set_series((games > 1).then(|| Series::new(games, entrants.len())));
        let mut table =
            Self { entrants, games, game: 0, present, finished: Vec::new(), key, deal: None, cancel: cancel.clone() };
        table.seat_entrants();
        table
    }

    /// Of the present game.
    pub fn record(&self) -> &Record {
        self.present.record()
    }

    /// Whether a player has faulted in the present game, and so plays at random for no points.
    pub fn has_forfeited(&self, player: usize) -> bool {
        self.present.has_forfeited(seat_of(player, self.game, self.entrants.len()))
    }

    pub fn player_in(&self, seat: usize) -> usize {
        (seat + self.game) % self.entrants.len()
    }

    pub fn phase(&self) -> Phase {
        match self.entrants.iter().position(|entrant| entrant.is_person && !entrant.has_seen_role) {
            Some(player) => Phase::Reveal(player),
            None if self.record().game().is_over() => Phase::Over,
            None => Phase::Turn(self.player_in(self.record().game().mover())),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished.len() == self.games
    }

    /// The seat of a person whose secrets may be shown now: at their reveal, on their turn, or if they play alone.
    pub fn private_seat(&self, player: usize) -> Result<usize, Refusal> {
        let is_person = self.entrants.get(player).is_some_and(|entrant| entrant.is_person);
        let is_alone = self.entrants.iter().filter(|entrant| entrant.is_person).count() == 1;
        if !is_person || !(is_alone || [Phase::Reveal(player), Phase::Turn(player)].contains(&self.phase())) {
            return Err(Refusal::Secret);
        }
        Ok(seat_of(player, self.game, self.entrants.len()))
    }

    /// A person has seen their turtle.
    pub fn confirm_role(&mut self, moment: Moment, player: usize) -> Result<(), Refusal> {
        self.expect(moment, Phase::Reveal(player))?;
        self.entrants[player].has_seen_role = true;
        Ok(())
    }

    /// A person's move, or their pass for `None`.
    pub fn person_plays(
        &mut self,
        options: &ServerOptions,
        moment: Moment,
        player: usize,
        play: Option<Move>,
    ) -> Result<(), Refusal> {
        self.expect(moment, Phase::Turn(player))?;
        // Otherwise the answer would tell whether a bot holds a card.
        if !self.entrants[player].is_person {
            return Err(Refusal::OutOfTurn);
        }
        self.take_turn(options, play)
    }

    /// Lets the bot whose turn it is take it. The page asks for each, and so sets the pace.
    pub fn bot_plays(&mut self, options: &ServerOptions, moment: Moment) -> Result<(), Refusal> {
        let player = self.player_in(self.record().game().mover());
        self.expect(moment, Phase::Turn(player))?;
        let Entrant { name, bot, .. } = &mut self.entrants[player];
        let bot = bot.as_mut().ok_or(Refusal::OutOfTurn)?;
        let play = self.present.choose(bot, |at| forfeit(options, &self.cancel, name, &at))?;
        // A bot cuts its thinking short when the server stops.
        refuse_if_stopping(&self.cancel)?;
        self.take_turn(options, play)
    }

    pub fn next_game(&mut self, moment: Moment) -> Result<(), Refusal> {
        self.expect(moment, Phase::Over)?;
        if self.is_finished() {
            return Err(Refusal::Stale);
        }
        self.game += 1;
        let opening = Game::deal(self.record().game().rules(), self.entrants.len(), shuffle(self.key, self.game));
        let series = self.present.series_after();
        self.present.restart(opening, luck(self.key, self.game));
        self.present.set_series(series);
        self.seat_entrants();
        Ok(())
    }

    fn expect(&self, moment: Moment, phase: Phase) -> Result<(), Refusal> {
        if moment != (Moment { game: self.game, turn: self.record().game().turns() }) {
            return Err(Refusal::Stale);
        }
        if phase == self.phase() { Ok(()) } else { Err(Refusal::OutOfTurn) }
    }

    fn seat_entrants(&mut self) {
        let are_open = self.record().game().rules().roles_are_open();
        for entrant in &mut self.entrants {
            entrant.has_seen_role = are_open;
            entrant.bot.iter_mut().for_each(Player::new_game);
        }
    }

    fn take_turn(&mut self, options: &ServerOptions, play: Option<Move>) -> Result<(), Refusal> {
        self.present.play(play).map_err(|_| Refusal::Illegal)?;
        if !self.present.is_over() {
            return Ok(());
        }
        let outcome = self.settle(options);
        let recorded = self.write_log(options, &outcome);
        let faults = self.present.faults().to_vec();
        self.finished.push(FinishedGame { record: self.record().clone(), outcome, faults, recorded });
        if self.is_finished() {
            self.entrants.iter_mut().for_each(|entrant| entrant.bot = None);
        }
        Ok(())
    }

    /// Ranks the game, and tells the bots how it ended.
    fn settle(&mut self, options: &ServerOptions) -> Outcome {
        for seat in 0..self.entrants.len() {
            let player = self.player_in(seat);
            if let Entrant { name, bot: Some(bot), .. } = &mut self.entrants[player] {
                // The game stands even if the server is stopping.
                drop(self.present.tell_end(seat, bot, |at| forfeit(options, &self.cancel, name, &at)));
            }
        }
        self.present.outcome()
    }

    fn write_log(&mut self, options: &ServerOptions, outcome: &Outcome) -> bool {
        let Some(log) = &options.log else { return false };
        let players: Vec<usize> = (0..self.entrants.len()).map(|seat| self.player_in(seat)).collect();
        let entry = Entry {
            deal: self.deal,
            in_series: self.games > 1,
            entrants: players.iter().map(|&player| player as u8).collect(),
            names: players.iter().map(|&player| self.entrants[player].name.as_str()).collect(),
            people: (0..players.len()).filter(|&seat| self.entrants[players[seat]].is_person).collect(),
            cheats: (0..players.len()).filter(|&seat| self.entrants[players[seat]].is_cheat).collect(),
            luck: self.present.luck(),
            record: self.present.record(),
            outcome,
            faults: self.present.faults(),
        };
        let written = log.append(&entry).inspect_err(|error| (options.notify)(&format!("warning: {error}")));
        self.deal = written.as_ref().ok().copied().or(self.deal);
        written.is_ok()
    }
}

fn refuse_if_stopping(cancel: &CancelToken) -> Result<(), Refusal> {
    if cancel.is_cancelled() { Err(Refusal::Failed("The server is stopping.".into())) } else { Ok(()) }
}

/// Lets a fault cost its bot the game. Until that is over its words go to the terminal alone, since they may quote its hand.
fn forfeit(options: &ServerOptions, cancel: &CancelToken, name: &str, at: &SeatFault) -> Result<(), Refusal> {
    refuse_if_stopping(cancel)?;
    (options.notify)(&format!("warning: bot `{name}` faulted, and forfeits this game: {}", at.fault));
    Ok(())
}

/// The first turn moves on by one player each game, so a game's number says who is `first`.
pub fn seat_of(player: usize, first: usize, players: usize) -> usize {
    (player + players - first % players) % players
}

fn shuffle(table: Key, game: usize) -> Key {
    table.child(game as u64).child(0)
}

fn luck(table: Key, game: usize) -> Key {
    table.child(game as u64).child(1)
}
