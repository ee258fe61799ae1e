//! An environment's games in the reference engine. Any bot can play them, and any number of agents.

use std::ops::Range;

use shell_sprint_bots::encoding::Observer;
use shell_sprint_bots::encoding::action::{action_of, move_of};
use shell_sprint_bots::{BatchKey, Choice, Player, SeatFault, SteppedGame};
use shell_sprint_engine::{Card, Colour, Dice, Game, Key, Record, TURTLES, View};

use super::saved::SavedGame;
use super::seats::{Episode, Seats};
use super::step::{Backend, EndedGame, MOST_GAMES_WITHOUT_A_MOVE, Orders, PartOfStep, never_a_move};
use crate::Error;
use crate::playing::batching::{Waiting, play_side_by_side};

/// More than a table's history and rows take, and more than its own players do.
const BYTES_OF_A_GAME: usize = 1 << 10;
const BYTES_OF_PLAYERS: usize = 8 << 10;

/// One slot, in which one game after another is played.
struct AgentTable {
    slot: usize,
    game: SteppedGame,
    episode: Episode,
    /// The games that have been begun here in this step.
    begun: usize,
    /// The seat of the agent that is to move, or that took a turn last.
    seat: usize,
    /// The place of each seat's bot.
    bots: [u8; TURTLES],
    observer: Observer,
    /// For each bot that is not shared, a player for each seat that it has had at once.
    players: Vec<Vec<Player>>,
}

impl AgentTable {
    fn view(&self) -> View<'_> {
        self.game.record().view(self.seat)
    }

    /// The place of a seat's bot, and which of that bot's players has the seat.
    fn occupant(&self, seat: usize) -> (usize, usize) {
        (self.bots[seat].into(), self.bots[..seat].iter().filter(|&&bot| bot == self.bots[seat]).count())
    }

    fn begin(&mut self, seats: &Seats, episode: Episode) {
        let deal = seats.deal(self.slot, episode);
        self.game.restart(Game::deal(&seats.rules, seats.players(), deal.shuffle), deal.luck);
        self.game.set_series(episode.series);
        (self.episode, self.seat, self.bots, self.observer) = (episode, deal.seat, deal.bots, Observer::default());
        self.begun += 1;
        for seat in 0..seats.players() {
            let (bot, copy) = self.occupant(seat);
            if seats.are_shared.get(bot) == Some(&false) {
                let players = &mut self.players[bot];
                players.extend((players.len() == copy).then(|| seats.bots[bot].player()));
                players[copy].new_game();
            }
        }
    }

    /// Plays what has been `chosen`, and goes on until the game is over, or an agent or a batched bot has a choice.
    #[inline]
    fn play_on(
        &mut self,
        seats: &Seats,
        shared: &mut [Option<Player>],
        mut chosen: Option<Choice>,
    ) -> Result<Option<BatchKey>, Error> {
        while !self.game.is_over() {
            let (seat, has_choice) = (self.game.mover(), self.game.asks_mover());
            let (bot, copy) = self.occupant(seat);
            let failure = |at: SeatFault| {
                let name = &seats.bots[bot].identity().name;
                Err(Error::Failed(format!("bot `{name}` faulted: {} Call `reset` to go on.", at.fault)))
            };
            let play = match (shared.get_mut(bot), chosen.take()) {
                (_, Some(choice)) => self.game.accept(choice, failure)?,
                (None, _) => {
                    self.seat = seat;
                    if has_choice {
                        break;
                    }
                    None
                }
                (Some(Some(player)), _) => {
                    player.new_game();
                    self.game.choose(player, failure)?
                }
                (Some(None), _) => match self.players[bot][copy].batch_key().filter(|_| has_choice) {
                    Some(key) => return Ok(Some(key)),
                    None => self.game.choose(&mut self.players[bot][copy], failure)?,
                },
            };
            self.game.play(play).expect("a chosen turn is legal");
        }
        Ok(None)
    }

    fn begin_next(&mut self, seats: &Seats) {
        self.begin(seats, seats.episode_after(self.episode, &self.game.outcome()));
    }

    /// The orders must begin with this table's.
    fn obey(&mut self, seats: &Seats, orders: Orders) {
        self.begun = 0;
        match orders {
            Orders::Begin => self.begin(seats, seats.first_episode()),
            Orders::Act { actions, .. } if !self.game.is_over() => {
                self.game
                    .play(move_of(&seats.rules, self.view().role(), actions[0]))
                    .expect("the action has been checked");
            }
            Orders::Act { .. } | Orders::Restart([true, ..]) => self.begin_next(seats),
            Orders::Restart(_) | Orders::Wait => {}
        }
    }

    /// Deals with a game that is over, and says whether another is to be begun in its place.
    fn end(&mut self, seats: &Seats, orders: Orders, step: &mut PartOfStep) -> Result<bool, Error> {
        match orders {
            _ if self.begun >= MOST_GAMES_WITHOUT_A_MOVE => Err(never_a_move()),
            Orders::Act { restarts_at_once, .. } if self.begun == 0 => {
                let (outcome, series) = (self.game.outcome(), self.episode.series);
                step.ended.push(EndedGame { game: self.slot, seat: self.seat, outcome, series });
                if restarts_at_once && !seats.is_self_play() {
                    self.show(step.last.push_blank());
                }
                Ok(restarts_at_once)
            }
            // A game that is over before an agent has had a move is passed over.
            _ => Ok(self.begun > 0),
        }
    }

    fn show(&mut self, (row, mask): (&mut [u8], &mut [i8])) {
        self.observer.write_view(&self.game.record().view(self.seat), row, mask);
    }
}

impl Waiting for AgentTable {
    fn mover(&mut self) -> (&mut Player, &Record, Dice) {
        let (bot, copy) = self.occupant(self.game.mover());
        (&mut self.players[bot][copy], self.game.record(), self.game.dice())
    }
}

pub struct AgentTables {
    tables: Vec<AgentTable>,
    /// For each bot that is [shared](Seats::are_shared), the player that takes its turns at every table.
    shared: Vec<Option<Player>>,
}

impl AgentTables {
    /// Fails if the process cannot have the memory for this many tables.
    pub fn check_memory(seats: &Seats, games: usize) -> Result<(), Error> {
        let own_players = usize::from(seats.are_shared.contains(&false)) * BYTES_OF_PLAYERS;
        let bytes = games * (size_of::<AgentTable>() + BYTES_OF_A_GAME + own_players);
        Vec::<u8>::new().try_reserve_exact(bytes).map_err(|_| {
            let megabytes = bytes / 1_000_000;
            Error::BadInput(format!(
                "{games} games with these opponents need about {megabytes} MB, which this process cannot have. Ask for fewer."
            ))
        })
    }

    /// Tables without games yet.
    pub fn new(seats: &Seats, slots: Range<usize>) -> Self {
        // A clone does not keep the room for the longest game, which would spread the tables over far more memory.
        let game = SteppedGame::new(Game::deal(&seats.rules, seats.players(), Key::default()), Key::default());
        let table = |slot| AgentTable {
            slot,
            game: game.clone(),
            episode: seats.first_episode(),
            begun: 0,
            seat: 0,
            bots: [0; TURTLES],
            observer: Observer::default(),
            players: seats.bots.iter().map(|_| Vec::new()).collect(),
        };
        let shared = seats.bots.iter().zip(&seats.are_shared).map(|(bot, is_shared)| is_shared.then(|| bot.player()));
        Self { tables: slots.map(table).collect(), shared: shared.collect() }
    }
}

impl Backend for AgentTables {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        let is_illegal = |(table, &action): (&AgentTable, &i64)| {
            let view = table.view();
            !table.game.is_over() && !move_of(view.rules(), view.role(), action).is_some_and(|play| view.is_legal(play))
        };
        self.tables.iter().zip(actions).position(is_illegal).map(|game| (game, self.tables[game].view().role()))
    }

    fn play(&mut self, seats: &Seats, orders: Orders, step: &mut PartOfStep) -> Result<(), Error> {
        play_side_by_side(&mut self.tables, |place, table, mut chosen| {
            if chosen.is_none() {
                table.obey(seats, orders.from(place));
            }
            loop {
                if let Some(key) = table.play_on(seats, &mut self.shared, chosen.take())? {
                    return Ok(Some(key));
                }
                if !table.game.is_over() || !table.end(seats, orders, step)? {
                    table.show(step.row(place));
                    return Ok(None);
                }
                table.begin_next(seats);
            }
        })
    }

    fn secrets(&self, seats: &Seats, game: usize, note: &mut dyn FnMut(Colour, &[Card])) {
        let AgentTable { game, seat, .. } = &self.tables[game];
        let game = game.record().game();
        (*seat..seats.players()).chain(0..*seat).for_each(|seat| note(game.roles()[seat], game.hand(seat)));
    }

    fn save(&self, game: usize) -> SavedGame {
        let AgentTable { game, episode, .. } = &self.tables[game];
        let turns =
            game.record().history().iter().map(|turn| turn.play.map_or(0, |it| action_of(Colour::Red, it) as u8 + 1));
        SavedGame { episode: *episode, turns: turns.collect() }
    }

    fn load(&mut self, seats: &Seats, game: usize, saved: &SavedGame) -> Result<(), Error> {
        let table = &mut self.tables[game];
        let (game, seat) = saved.replay(seats, table.slot)?;
        table.begin(seats, saved.episode);
        (table.game, table.seat) = (game.clone(), seat);
        Ok(())
    }
}
