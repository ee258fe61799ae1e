//! One game of the reference engine, with the bots in its seats.

use shell_sprint_bots::{Choice, Player, SeatFault, SteppedGame};
use shell_sprint_engine::{Dice, Game, Key, Outcome, Record, TURTLES};

use crate::{Error, OnFault, Roster, Watcher};

pub(super) struct BotTable {
    pub game: SteppedGame,
    /// As the log has it, if the game is a schedule's.
    pub number: Option<u64>,
    /// By bot: a player for each seat that the bot has had at one table.
    pub players: Vec<Vec<Player>>,
    /// By seat: the bot, and which of its players.
    seats: [(usize, usize); TURTLES],
    /// The mover's choice, if it was asked together with those of other tables.
    pub chosen: Option<Choice>,
    /// The last deal and its key, which the next rotation will ask for again.
    dealt: (Key, Game),
}

impl BotTable {
    pub fn new(roster: &Roster) -> Self {
        let opening = Game::deal(roster.rules(), roster.context().players(), Key::default());
        Self {
            game: SteppedGame::new(opening, Key::default()),
            number: None,
            players: roster.bots().iter().map(|_| Vec::new()).collect(),
            seats: Default::default(),
            chosen: None,
            dealt: (Key::default(), opening),
        }
    }

    pub fn deal(&mut self, roster: &Roster, shuffle: Key) -> Game {
        if self.dealt.0 != shuffle {
            self.dealt = (shuffle, Game::deal(roster.rules(), roster.context().players(), shuffle));
        }
        self.dealt.1
    }

    /// Which deal a thread played before this one depends on the threads, so it must not cause a forfeit here.
    pub fn begin_deal(&mut self, roster: &Roster) {
        if roster.on_fault() == OnFault::Forfeit {
            self.players.iter_mut().flatten().for_each(Player::allow_one_retry);
        }
    }

    /// `bots` is by seat.
    pub fn begin_game(&mut self, roster: &Roster, opening: Game, bots: &[usize], luck: Key, number: Option<u64>) {
        for (seat, &bot) in bots.iter().enumerate() {
            let copy = bots[..seat].iter().filter(|&&earlier| earlier == bot).count();
            if self.players[bot].len() == copy {
                self.players[bot].push(roster.bots()[bot].player());
            }
            self.players[bot][copy].new_game();
            self.seats[seat] = (bot, copy);
        }
        self.game.restart(opening, luck);
        self.number = number;
        self.chosen = None;
    }

    fn bot_in(&self, seat: usize) -> usize {
        self.seats[seat].0
    }

    pub fn is_waiting_for(&self, bot: usize) -> bool {
        let seat = self.game.mover();
        !self.game.is_over() && self.bot_in(seat) == bot && !self.game.has_forfeited(seat)
    }

    pub fn mover(&mut self) -> (&mut Player, &Record, Dice) {
        let (bot, copy) = self.seats[self.game.mover()];
        (&mut self.players[bot][copy], self.game.record(), self.game.dice())
    }

    /// Plays the game to its end.
    pub fn play_alone(&mut self, roster: &Roster, mut watcher: Option<&mut (dyn Watcher + '_)>) -> Result<(), Error> {
        while !self.game.is_over() {
            self.take_turn(roster, None, watcher.as_deref_mut())?;
        }
        Ok(())
    }

    #[inline(always)]
    pub fn take_turn(
        &mut self,
        roster: &Roster,
        chosen: Option<Choice>,
        watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        if roster.context().is_cancelled() {
            return Err(Error::Interrupted);
        }
        let (bot, copy) = self.seats[self.game.mover()];
        let player = &mut self.players[bot][copy];
        let on_fault = |at: SeatFault| judge(roster, bot, self.number, &at);
        let play = match chosen {
            Some(choice) => self.game.accept(choice, on_fault)?,
            None => self.game.choose(player, on_fault)?,
        };
        if let Some(watcher) = watcher {
            watcher.turn(self.game.record(), bot, player);
        }
        self.game.play(play).expect("a chosen turn is legal");
        Ok(())
    }

    pub fn end_game(
        &mut self,
        roster: &Roster,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<Outcome, Error> {
        for (seat, &(bot, copy)) in self.seats[..roster.context().players()].iter().enumerate() {
            let player = &mut self.players[bot][copy];
            if let Some(watcher) = watcher.as_mut().filter(|_| !self.game.has_forfeited(seat)) {
                watcher.seat_done(self.game.record(), seat, bot, player);
            }
            self.game.tell_end(seat, player, |at| judge(roster, bot, self.number, &at))?;
        }
        Ok(self.game.outcome())
    }
}

/// An error if the fault ends the run. If not, the seat forfeits the game.
fn judge(roster: &Roster, bot: usize, game: Option<u64>, at: &SeatFault) -> Result<(), Error> {
    let SeatFault { seat, record, fault } = at;
    if roster.context().is_cancelled() {
        return Err(Error::Interrupted);
    }
    let prepared = &roster.bots()[bot];
    let account = || {
        let game = game.map_or("a game".to_owned(), |number| format!("game {number}"));
        let turn =
            if record.game().is_over() { "the end".to_owned() } else { format!("turn {}", record.game().turns() + 1) };
        format!("bot `{}` faulted in {game}, at {turn}, in seat {seat}: {fault}", prepared.identity().name)
    };
    match roster.on_fault() {
        _ if !fault.is_the_bots() => Err(Error::Failed(account())),
        OnFault::Stop => Err(Error::Failed(format!(
            "{}\n`check-bot` tries a bot on many positions. With `--on-fault forfeit` the run\n\
             goes on, and `--log` keeps the game for `replay --bot`.",
            account()
        ))),
        OnFault::Forfeit => {
            let warning = || format!("warning: {}\nIt forfeits that game. Later faults are only counted.", account());
            prepared.warn_once(roster.context(), warning);
            Ok(())
        }
    }
}
