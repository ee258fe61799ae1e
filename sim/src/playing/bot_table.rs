//! One game of the reference engine with bots in its seats. An arena and a league both play through it.

use shell_sprint_bots::{BatchKey, Beliefs, BotContext, Choice, Player, SeatFault, SteppedGame};
use shell_sprint_engine::{Dice, Game, Key, Move, Outcome, Record, TURTLES};

use crate::playing::batching::Waiting;
use crate::{Error, Watcher};

/// Is told of a bot's fault. If it returns an error the game stops, and if not the seat forfeits.
pub trait FaultHandler: FnMut(usize, SeatFault) -> Result<(), Error> {}

impl<F: FnMut(usize, SeatFault) -> Result<(), Error>> FaultHandler for F {}

/// What a bot believed in a seat, in a turn or at the end for `None`, where that is known without asking its player.
pub trait Believed: Fn(usize, usize, Option<usize>) -> Option<Beliefs> {}

impl<F: Fn(usize, usize, Option<usize>) -> Option<Beliefs>> Believed for F {}

/// Leaves every belief to be asked of the players.
pub fn nothing_believed(_bot: usize, _seat: usize, _turn: Option<usize>) -> Option<Beliefs> {
    None
}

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
        Ok(())
    }

    /// Takes the turns that the bots have chosen elsewhere, up to the game's end.
    #[inline]
    pub fn replay(
        &mut self,
        mut turns: impl Iterator<Item = Option<Move>>,
        believed: &impl Believed,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) {
        let wants_beliefs = watcher.as_ref().is_some_and(|watcher| watcher.wants_beliefs());
        while let Some(play) = turns.next().filter(|_| !self.game.is_over()) {
            if let Some(watcher) = &mut watcher {
                let (record, seat) = (self.game.record(), self.game.mover());
                let Occupant { bot, copy } = self.seats[seat];
                let mut beliefs = None;
                if wants_beliefs {
                    beliefs = believed(bot, seat, Some(record.game().turns()));
                }
                if wants_beliefs && beliefs.is_none() {
                    beliefs = self.players[bot][copy].beliefs(record, seat);
                }
                watcher.turn(record, bot, beliefs.as_ref());
            }
            self.game.play(play).expect("the engines agree on what is legal");
        }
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
            let (record, seat) = (self.game.record(), self.game.mover());
            watcher.turn(record, bot, watcher.wants_beliefs().then(|| player.beliefs(record, seat)).flatten().as_ref());
        }
        self.game.play(play).expect("a chosen turn is legal");
        Ok(())
    }

    /// Tells each seat how the game ended.
    pub fn end_game(
        &mut self,
        context: &BotContext,
        believed: &impl Believed,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
        mut on_fault: impl FaultHandler,
    ) -> Result<Outcome, Error> {
        for (seat, &Occupant { bot, copy }) in self.seats[..context.players()].iter().enumerate() {
            let player = &mut self.players[bot][copy];
            if let Some(watcher) = watcher.as_mut().filter(|_| !self.game.has_forfeited(seat)) {
                let ask = || believed(bot, seat, None).or_else(|| player.beliefs(self.game.record(), seat));
                watcher.seat_done(self.game.record(), seat, bot, watcher.wants_beliefs().then(ask).flatten().as_ref());
            }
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
