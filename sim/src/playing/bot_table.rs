//! One game of the reference engine with bots in its seats. An arena and a league both play through it.

use shell_sprint_bots::{BatchKey, BotContext, Choice, Player, SeatFault, SteppedGame};
use shell_sprint_engine::{Dice, Game, Key, Outcome, Record, TURTLES};

use crate::playing::batching::Waiting;
use crate::{Error, Reading, Watcher};

/// Is told of a bot's fault. If it returns an error the game stops, and if not the seat forfeits.
pub trait FaultHandler: FnMut(usize, SeatFault) -> Result<(), Error> {}

impl<F: FnMut(usize, SeatFault) -> Result<(), Error>> FaultHandler for F {}

/// The player that has a seat.
#[derive(Clone, Copy, Default)]
struct Occupant {
    bot: usize,
    /// Its place among that bot's players.
    copy: usize,
}

pub struct BotTable {
    pub game: SteppedGame,
    /// For each bot, as many players as it has ever had seats in one game.
    pub players: Vec<Vec<Player>>,
    seats: [Occupant; TURTLES],
}

impl BotTable {
    /// A table for this many different bots.
    pub fn new(context: &BotContext, bots: usize) -> Self {
        Self {
            game: SteppedGame::new(Game::deal(context.rules(), context.players(), Key::default()), Key::default()),
            players: (0..bots).map(|_| Vec::new()).collect(),
            seats: Default::default(),
        }
    }

    /// `bots` has the bot in each seat. `new_player` is called for a bot that has too few players here.
    pub fn begin_game(&mut self, opening: Game, luck: Key, bots: &[usize], new_player: impl Fn(usize) -> Player) {
        for (seat, &bot) in bots.iter().enumerate() {
            let copy = bots[..seat].iter().filter(|&&earlier| earlier == bot).count();
            if self.players[bot].len() == copy {
                self.players[bot].push(new_player(bot));
            }
            self.players[bot][copy].new_game();
            self.seats[seat] = Occupant { bot, copy };
        }
        self.game.restart(opening, luck);
    }

    /// Plays what has been `chosen`, and goes on until the game is over or a batched bot has a choice. Returns its key.
    pub fn play_to_a_batch(
        &mut self,
        context: &BotContext,
        mut chosen: Option<Choice>,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
        mut on_fault: impl FaultHandler,
    ) -> Result<Option<BatchKey>, Error> {
        while !self.game.is_over() {
            let Occupant { bot, copy } = self.seats[self.game.mover()];
            if let Some(key) =
                self.players[bot][copy].batch_key().filter(|_| chosen.is_none() && self.game.asks_mover())
            {
                return Ok(Some(key));
            }
            self.take_turn(context, chosen.take(), watcher.as_deref_mut(), &mut on_fault)?;
        }
        self.read_at_the_end(watcher);
        Ok(None)
    }

    pub fn play_to_the_end(
        &mut self,
        context: &BotContext,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
        mut on_fault: impl FaultHandler,
    ) -> Result<(), Error> {
        while !self.game.is_over() {
            self.take_turn(context, None, watcher.as_deref_mut(), &mut on_fault)?;
        }
        self.read_at_the_end(watcher);
        Ok(())
    }

    /// Plays what has been `chosen`, or else asks the mover.
    #[inline(always)]
    fn take_turn(
        &mut self,
        context: &BotContext,
        chosen: Option<Choice>,
        watcher: Option<&mut (dyn Watcher + '_)>,
        mut on_fault: impl FaultHandler,
    ) -> Result<(), Error> {
        check_cancelled(context)?;
        let Occupant { bot, copy } = self.seats[self.game.mover()];
        let player = &mut self.players[bot][copy];
        let on_fault = |at: SeatFault| check_cancelled(context).and_then(|()| on_fault(bot, at));
        let play = match chosen {
            Some(choice) => self.game.accept(choice, on_fault)?,
            None => self.game.choose(player, on_fault)?,
        };
        if let Some(watcher) = watcher {
            self.read(self.game.mover(), watcher);
            watcher.turn(self.game.record().game());
        }
        self.game.play_chosen(play);
        Ok(())
    }

    /// Tells the watcher what a seat believes, if it wants to know.
    #[inline(always)]
    fn read(&mut self, seat: usize, watcher: &mut (dyn Watcher + '_)) {
        if !watcher.wants_beliefs() {
            return;
        }
        let (Occupant { bot, copy }, record) = (self.seats[seat], self.game.record());
        let (beliefs, game) = (self.players[bot][copy].beliefs(record, seat), record.game());
        if beliefs.is_some() || game.turns() < game.players() || game.is_over() {
            let board = Some(*game.board()).filter(|_| !game.is_over());
            watcher.read(game.roles(), &[Reading { seat, bot, turns: game.turns(), board, beliefs }]);
        }
    }

    fn read_at_the_end(&mut self, watcher: Option<&mut (dyn Watcher + '_)>) {
        let Some(watcher) = watcher else { return };
        for seat in 0..self.game.record().game().players() {
            if !self.game.has_forfeited(seat) {
                self.read(seat, watcher);
            }
        }
    }

    /// Tells each seat how the game ended.
    pub fn end_game(&mut self, context: &BotContext, mut on_fault: impl FaultHandler) -> Result<Outcome, Error> {
        for (seat, &Occupant { bot, copy }) in self.seats[..context.players()].iter().enumerate() {
            let player = &mut self.players[bot][copy];
            self.game.tell_end(seat, player, |at| check_cancelled(context).and_then(|()| on_fault(bot, at)))?;
        }
        Ok(self.game.outcome())
    }
}

impl Waiting for BotTable {
    fn mover(&mut self) -> (&mut Player, &Record, Dice) {
        let Occupant { bot, copy } = self.seats[self.game.mover()];
        (&mut self.players[bot][copy], self.game.record(), self.game.dice())
    }
}

/// An interrupt cuts a bot's thinking short and ends its process, so neither its move nor its fault may then count.
#[inline]
pub fn check_cancelled(context: &BotContext) -> Result<(), Error> {
    if context.is_cancelled() { Err(Error::Interrupted) } else { Ok(()) }
}
