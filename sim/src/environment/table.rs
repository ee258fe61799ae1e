//! An environment's games in the reference engine. Any bot can play them, and any number of agents.

use shell_sprint_bots::{Player, SeatFault, SteppedGame};
use shell_sprint_engine::{Colour, Game, Key, Record, TURTLES, View};

use super::action::move_of;
use super::observation::{Observations, Observer};
use super::seats::Seats;
use super::step::{Backend, EndedGame, MOST_GAMES_WITHOUT_A_MOVE, Step, never_a_move};
use crate::Error;

/// More than a table's history and rows take, and more than its own players do.
const BYTES_OF_A_GAME: usize = 1 << 10;
const BYTES_OF_PLAYERS: usize = 8 << 10;

/// One place, at which one game after another is played.
pub struct AgentTable {
    game: SteppedGame,
    /// Whether a game is under way.
    is_live: bool,
    /// The seat of the agent that is to move, or that moved last.
    seat: usize,
    /// The place of each seat's bot.
    bots: [u8; TURTLES],
    observers: [Option<Observer>; TURTLES],
    /// For each bot that is not shared, a player for each seat that it has had at once.
    players: Vec<Vec<Player>>,
}

fn failure(at: SeatFault) -> Result<(), Error> {
    Err(Error::Failed(format!("the bot in seat {} faulted: {}", at.seat, at.fault)))
}

impl AgentTable {
    /// Tables without games yet, or a refusal if the process cannot have the memory for them.
    pub fn for_each_game(seats: &Seats, games: usize) -> Result<Vec<Self>, Error> {
        let own_players = if seats.shared.iter().all(Option::is_some) { 0 } else { seats.bots.len() };
        let bytes = games * (size_of::<Self>() + BYTES_OF_A_GAME + own_players.min(1) * BYTES_OF_PLAYERS);
        if Vec::<u8>::new().try_reserve_exact(bytes).is_err() {
            let megabytes = bytes / 1_000_000;
            return Err(Error::BadInput(format!(
                "{games} games with these opponents need about {megabytes} MB, which this process cannot have. Ask for fewer."
            )));
        }
        // A clone does not keep the room for the longest game, which would spread the tables over far more memory.
        let game = SteppedGame::new(Game::deal(&seats.rules, seats.players(), Key::default()), Key::default());
        let table = |_| Self {
            game: game.clone(),
            is_live: false,
            seat: 0,
            bots: [0; TURTLES],
            observers: Default::default(),
            players: (0..own_players).map(|_| Vec::new()).collect(),
        };
        Ok((0..games).map(table).collect())
    }

    fn view(&self) -> View<'_> {
        self.game.record().view(self.seat)
    }

    fn act(&mut self, action: i64) {
        self.game.play(move_of(self.view().rules(), self.view().role(), action)).expect("the action has been checked");
    }

    /// Takes a bot's turn or an agent's forced pass, and says whether there was one to take.
    #[inline]
    fn play_turn(&mut self, seats: &mut Seats) -> Result<bool, Error> {
        if self.game.is_over() {
            return Ok(false);
        }
        let seat = self.game.mover();
        let bot = usize::from(self.bots[seat]);
        let play = match seats.shared.get_mut(bot) {
            None if self.game.record().view(seat).legal_moves().is_empty() => None,
            None => {
                self.seat = seat;
                return Ok(false);
            }
            Some(Some(player)) => {
                player.new_game();
                self.game.choose(player, failure)?
            }
            Some(None) => {
                let copy = self.copy_in(seat);
                self.game.choose(&mut self.players[bot][copy], failure)?
            }
        };
        self.game.play(play).expect("a chosen turn is legal");
        Ok(true)
    }

    /// Which of its bot's players has this seat.
    fn copy_in(&self, seat: usize) -> usize {
        self.bots[..seat].iter().filter(|&&bot| bot == self.bots[seat]).count()
    }

    /// Begins the next game in which an agent has a move, and plays up to that.
    fn restart(&mut self, seats: &mut Seats) -> Result<(), Error> {
        for _ in 0..MOST_GAMES_WITHOUT_A_MOVE {
            let deal = seats.take_deal();
            self.begin(seats, deal)?;
            if !self.game.is_over() {
                return Ok(());
            }
        }
        Err(never_a_move())
    }

    fn begin(&mut self, seats: &mut Seats, deal: u64) -> Result<(), Error> {
        let (shuffle, luck, bots) = seats.of_deal(deal);
        self.game.restart(Game::deal(&seats.rules, seats.players(), shuffle), luck);
        (self.is_live, self.bots) = (true, bots);
        for (seat, bot) in bots.map(usize::from).into_iter().enumerate().take(seats.players()) {
            match seats.shared.get(bot) {
                None => self.observers[seat] = None,
                Some(None) => {
                    let (copy, players) = (self.copy_in(seat), &mut self.players[bot]);
                    players.extend((players.len() == copy).then(|| seats.bots[bot].player()));
                    players[copy].new_game();
                }
                Some(Some(_)) => {}
            }
        }
        self.play_on(seats)
    }

    fn play_on(&mut self, seats: &mut Seats) -> Result<(), Error> {
        while self.play_turn(seats)? {}
        Ok(())
    }

    /// A deal in which the agents have played these actions, and the seat that is to move.
    pub fn replay(seats: &mut Seats, deal: u64, actions: &[u8]) -> Result<(Record, usize), Error> {
        let mut table = Self::for_each_game(seats, 1)?;
        table[0].begin(seats, deal)?;
        for &action in actions {
            table[0].act(action.into());
            table[0].play_on(seats)?;
        }
        table.record(seats, 0)
    }

    fn show(&mut self, rows: &mut Observations) {
        rows.push_view(&mut self.observers[self.seat], &self.game.record().view(self.seat));
    }
}

impl Backend for Vec<AgentTable> {
    fn find_illegal(&self, actions: &[i64]) -> Option<(usize, Colour)> {
        let is_illegal = |(table, &action): (&AgentTable, &i64)| {
            let view = table.view();
            table.is_live && !move_of(view.rules(), view.role(), action).is_some_and(|play| view.is_legal(play))
        };
        self.iter().zip(actions).position(is_illegal).map(|game| (game, self[game].view().role()))
    }

    fn play(
        &mut self,
        seats: &mut Seats,
        actions: &[i64],
        restarts_at_once: bool,
        step: &mut Step,
    ) -> Result<(), Error> {
        for (game, (table, &action)) in self.iter_mut().zip(actions).enumerate() {
            if table.is_live {
                table.act(action);
                table.play_on(seats)?;
            } else {
                table.restart(seats)?;
            }
            if table.game.is_over() {
                let outcome = table.game.outcome();
                step.ended.push(EndedGame { game, outcome, seat: table.seat });
                table.is_live = false;
                if restarts_at_once {
                    table.show(&mut step.last);
                    table.restart(seats)?;
                }
            }
            table.show(&mut step.next);
        }
        Ok(())
    }

    fn record(&self, _: &mut Seats, game: usize) -> Result<(Record, usize), Error> {
        Ok((self[game].game.record().clone(), self[game].seat))
    }
}
