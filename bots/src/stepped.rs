//! One game that is stepped from outside. Passes, faults and forfeits are dealt with here and nowhere else.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Breach, Card, Dice, Game, Key, Move, Outcome, Record, Series, Standing, TURTLES};

use crate::{Choice, Fault, Player};

/// The fault by which a seat forfeited a game. Its later turns were played at random.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameFault {
    /// The seat that forfeited.
    pub seat: usize,
    /// The turn that it failed to take, counted from 1. A fault at the game's end is one past the last turn.
    pub turn: usize,
    /// What the bot did wrong, as in `it exited with status 1.`
    pub cause: String,
}

/// A bot's fault, with where it happened.
#[derive(Debug)]
pub struct SeatFault<'a> {
    /// The bot's seat.
    pub seat: usize,
    /// The game as it stood.
    pub record: &'a Record,
    /// What the bot did wrong.
    pub fault: Fault,
}

/// A game whose caller decides when each turn is taken, and by whom: a bot, a person or a learner.
///
/// A method that can meet a fault takes `on_fault`. Its error is passed on, and the game stays as it was. If it returns
/// `Ok`, the seat *forfeits*: it plays on at random, and takes no place.
///
/// ```
/// use shell_sprint_bots::{BotContext, Registry, SteppedGame};
/// use shell_sprint_engine::{Game, Key, Rules};
///
/// let rules = Rules::sprint();
/// let mut greedy = Registry::builtin().spec("greedy")?.prepare(&BotContext::new(&rules, 2))?.player();
/// let mut game = SteppedGame::new(Game::deal(&rules, 2, Key::from_seed(1)), Key::from_seed(2));
/// greedy.new_game();
/// while !game.is_over() {
///     let play = match game.mover() {
///         0 => game.choose(&mut greedy, |at| Err(at.fault))?,
///         _ => game.record().game().legal_moves().first().copied(),
///     };
///     game.play(play)?;
/// }
/// let points = game.outcome().standings[0].points(&rules);
/// assert!((2.0..=3.0).contains(&points));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SteppedGame {
    record: Record,
    luck: Key,
    forfeits: [bool; TURTLES],
    faults: Vec<GameFault>,
}

impl SteppedGame {
    /// Begins a game from its `opening` deal. `luck` is the key of every turn's [`Dice`].
    pub fn new(opening: Game, luck: Key) -> Self {
        Self { record: Record::new(opening), luck, forfeits: [false; TURTLES], faults: Vec::new() }
    }

    /// Begins another game in the same memory.
    pub fn restart(&mut self, opening: Game, luck: Key) {
        self.record.restart(opening);
        self.luck = luck;
        self.forfeits = [false; TURTLES];
        self.faults.clear();
    }

    /// Tells the seats of this game where their series stands.
    pub fn set_series(&mut self, series: Option<Series>) {
        self.record.set_series(series);
    }

    /// Where the series will stand before its next game, once this one is over.
    pub fn series_after(&self) -> Option<Series> {
        Some(self.record.series()?.after(self.record.game().rules(), &self.outcome().standings))
    }

    /// The game so far, secrets and all.
    #[inline]
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The key of every turn's [`Dice`].
    pub fn luck(&self) -> Key {
        self.luck
    }

    /// Whether the last turn has been taken.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.record.game().is_over()
    }

    /// The seat whose turn it is.
    #[inline]
    pub fn mover(&self) -> usize {
        self.record.game().mover()
    }

    /// The mover's randomness for this turn.
    #[inline]
    pub fn dice(&self) -> Dice {
        Dice::new(self.luck, self.record.game().turns())
    }

    /// Whether this seat has forfeited. Its bot is asked nothing more.
    #[inline]
    pub fn has_forfeited(&self, seat: usize) -> bool {
        self.forfeits[seat]
    }

    /// Whether the mover has a choice to make: it has a legal move, and has not forfeited.
    #[inline]
    pub fn asks_mover(&self) -> bool {
        !self.forfeits[self.mover()] && !self.record.view(self.mover()).legal_moves().is_empty()
    }

    /// Why each seat that has forfeited did, in the order of the turns.
    pub fn faults(&self) -> &[GameFault] {
        &self.faults
    }

    /// A turn for the mover by the dice alone: one of its legal moves, or `None` if it must pass.
    pub fn random_turn(&self) -> Option<Move> {
        let legal = self.record.game().legal_moves();
        (!legal.is_empty()).then(|| self.dice().pick(&legal))
    }

    /// The turn that the mover's bot takes, for [`Self::play`]: a legal move, or `None` if it must pass.
    #[inline(always)]
    pub fn choose<E>(
        &mut self,
        player: &mut Player,
        on_fault: impl FnOnce(SeatFault) -> Result<(), E>,
    ) -> Result<Option<Move>, E> {
        if self.forfeits[self.mover()] {
            return Ok(self.random_turn());
        }
        match player.choose(&self.record, self.dice()) {
            Ok(play) => Ok(play),
            faulted => self.accept(faulted, on_fault),
        }
    }

    /// Does [`Self::choose`] for a caller that has asked the bot itself, as through [`Player::choose_many`].
    #[inline]
    pub fn accept<E>(
        &mut self,
        choice: Choice,
        on_fault: impl FnOnce(SeatFault) -> Result<(), E>,
    ) -> Result<Option<Move>, E> {
        choice.or_else(|fault| {
            self.forfeit(self.mover(), fault, on_fault)?;
            Ok(self.random_turn())
        })
    }

    /// Takes the mover's turn: a move, or `None` for a pass. A breach of the rules leaves the game as it was.
    #[inline(always)]
    pub fn play(&mut self, play: Option<Move>) -> Result<(), Breach> {
        // The record has the legal moves at hand, so only a pass or a breach needs the full check.
        if play.is_none_or(|play| !self.record.view(self.mover()).is_legal(play)) {
            self.record.game().check(play)?;
        }
        self.record.play(play);
        Ok(())
    }

    /// Takes the turn that [`Self::choose`] or [`Self::accept`] has just given, which needs no second check.
    #[doc(hidden)]
    #[inline(always)]
    pub fn play_chosen(&mut self, play: Option<Move>) {
        self.record.play(play);
    }

    /// [`Record::take_turns`], for a game that the vector engine has played.
    #[doc(hidden)]
    #[inline]
    pub fn take_turns(&mut self, turns: impl Iterator<Item = (Option<Move>, Option<Card>)>, show: impl FnMut(&Game)) {
        self.record.take_turns(turns, show);
    }

    /// Tells a seat's bot how the game ended, unless it has forfeited. A bot can fault even here.
    pub fn tell_end<E>(
        &mut self,
        seat: usize,
        player: &mut Player,
        on_fault: impl FnOnce(SeatFault) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.forfeits[seat] || player.conversation().is_none() && player.panic().is_none() {
            return Ok(());
        }
        let standings = &self.outcome().standings[..self.record.game().players()];
        player.game_over(&self.record, seat, standings).or_else(|fault| self.forfeit(seat, fault, on_fault))
    }

    /// The game ranked as it stands. A seat that has forfeited takes no place, and the others keep theirs.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        let mut outcome = self.record.game().outcome();
        for (standing, _) in outcome.standings.iter_mut().zip(self.forfeits).filter(|(_, forfeited)| *forfeited) {
            *standing = Standing::FORFEIT;
        }
        outcome
    }

    #[cold]
    fn forfeit<E>(
        &mut self,
        seat: usize,
        fault: Fault,
        on_fault: impl FnOnce(SeatFault) -> Result<(), E>,
    ) -> Result<(), E> {
        let cause = fault.cause.clone();
        on_fault(SeatFault { seat, record: &self.record, fault })?;
        self.faults.push(GameFault { seat, turn: self.record.game().turns() + 1, cause });
        self.forfeits[seat] = true;
        Ok(())
    }
}
