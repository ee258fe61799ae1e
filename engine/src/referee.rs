//! Checks on games that come from outside: logs, other programs and people.

use crate::{Card, Game, Move, Target};

/// A broken rule, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Breach(pub(crate) String);

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(Breach(format!($($message)+)));
        }
    };
}
pub(crate) use require;

impl Game {
    /// Says whether the mover may make this move, or pass for `None`.
    pub fn check(&self, play: Option<Move>) -> Result<(), Breach> {
        let (seat, rules, board) = (self.mover(), &self.rules, &self.board);
        require!(!self.is_over(), "the game is over, so nobody may take a turn");
        let Some(play @ Move { card, turtle }) = play else {
            return match self.legal_moves().first() {
                Some(&it) => Err(Breach(format!("seat {seat} may not pass, since it can play {}", rules.named(it)))),
                None => Ok(()),
            };
        };
        require!(self.hands[seat].holds(card), "seat {seat} does not hold {}", rules.name_of(card));
        if board.allows(rules, play) {
            return Ok(());
        }
        let (name, steps) = (rules.name_of(card), rules.effect(card).steps);
        Err(Breach(match card.target() {
            Target::Colour(colour) if colour != turtle => format!("{name} moves {colour}, not {turtle}"),
            _ if rules.cabbage_is_locked && board.spot(turtle).field == rules.cabbage() => {
                format!("{turtle} is on the cabbage, which is locked")
            }
            Target::Arrow if !board.is_last(rules, turtle) => {
                format!("{name} moves a last turtle, and {turtle} is not one")
            }
            Target::Leader if !board.is_target(rules, Target::Leader, turtle) => {
                format!("{name} moves a leader, and {turtle} is not one")
            }
            _ if steps > 0 => format!("{turtle} is on the cabbage, where a forward card is illegal"),
            _ if steps < 0 => format!("{turtle} is on the start, where a backward card is illegal"),
            _ => format!("{name} on {turtle} would leave the board as it is, which a card of 0 steps may not"),
        }))
    }

    /// The checked twin of [`Self::play`]. A breach leaves the game as it was.
    ///
    /// ```
    /// use shell_sprint_engine::{Game, Key, Rules};
    ///
    /// let mut game = Game::deal(&Rules::sprint(), 3, Key::from_seed(1));
    /// assert!(game.try_play(None).unwrap_err().to_string().starts_with("seat 0 may not pass"));
    /// let drawn = game.try_play(Some(game.legal_moves()[0]))?;
    /// assert!(drawn.is_some() && game.mover() == 1);
    /// # Ok::<(), shell_sprint_engine::Breach>(())
    /// ```
    pub fn try_play(&mut self, play: Option<Move>) -> Result<Option<Card>, Breach> {
        self.check(play)?;
        Ok(self.play(play))
    }

    /// Takes a turn whose draw is already known, checking both. A breach leaves the game as it was.
    pub fn replay(&mut self, play: Option<Move>, drew: Option<Card>) -> Result<(), Breach> {
        self.check(play)?;
        let before = *self;
        self.play_and_take(play, drew).inspect_err(|_| *self = before)
    }

    fn play_and_take(&mut self, play: Option<Move>, drew: Option<Card>) -> Result<(), Breach> {
        let seat = self.mover();
        match (self.play_until_draw(play), drew) {
            (true, Some(card)) => {
                let is_in_pile = self.pile.count(card) > 0;
                require!(is_in_pile, "seat {seat} drew {}, but the pile holds none", self.rules.name_of(card));
                self.take(seat, card);
            }
            (true, None) => return Err(Breach(format!("seat {seat} must draw a card after this move"))),
            (false, _) => {
                let turn = if play.is_some() { "the move that ends the game" } else { "a pass" };
                require!(drew.is_none(), "{turn} draws nothing");
            }
        }
        Ok(())
    }
}
