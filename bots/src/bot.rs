//! What a strategy has to do.

use shell_sprint_engine::{Dice, Move, View};

use crate::{Beliefs, Fault, LaneBot};

/// A strategy in one seat. It plays many games, one after another.
///
/// Results can be repeated only if a move depends on nothing but the game so far and the dice.
pub trait Bot: Send {
    /// Picks one of `view.legal_moves()`, of which there is at least one.
    fn choose(&mut self, view: &View, dice: Dice) -> Move;

    /// [`Self::choose`] for a bot that can fail. This is the method that the harness calls.
    #[inline]
    fn try_choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        Ok(self.choose(view, dice))
    }

    /// Answers a turn in each of many games, for a kind that is [batched](crate::BotKind::batched).
    ///
    /// Each game has its own value of the bot, and its own deal. Each answer must be the one that
    /// [`Self::try_choose`] would give, since which games come together depends on the threads.
    fn choose_many(decisions: &mut [Decision<Self>])
    where
        Self: Sized,
    {
        for decision in decisions {
            decision.answer = Some(decision.bot.try_choose(&decision.view, decision.dice));
        }
    }

    /// Called before each game. A bot that remembers anything forgets it here.
    fn new_game(&mut self) {}

    /// Who this bot thinks owns which turtle, if it thinks about that. `run` reports how good its beliefs are.
    #[inline]
    fn beliefs(&mut self, _view: &View) -> Option<Beliefs> {
        None
    }

    /// The points that this bot expects from each legal move, if it works them out.
    fn rate_moves(&mut self, _view: &View, _dice: Dice) -> Option<Vec<(Move, f32)>> {
        None
    }

    /// Its form for the vector engine, if its kind [has one](crate::BotKind::in_lanes). A cheat `is_told` the roles.
    #[doc(hidden)]
    fn lanes(&self, _is_told: bool) -> Option<Box<dyn LaneBot>> {
        None
    }
}

/// One turn of one game, as [`Bot::choose_many`] gets it.
pub struct Decision<'a, B> {
    /// The bot in the mover's seat of this game.
    pub bot: &'a mut B,
    /// What that seat can see. It has a legal move.
    pub view: View<'a>,
    /// The turn's randomness.
    pub dice: Dice,
    /// The bot fills this in. To leave it `None` is a fault.
    pub answer: Option<Result<Move, Fault>>,
}
