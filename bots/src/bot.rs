//! What a strategy has to do.

use shell_sprint_engine::{Dice, Move, TURTLES, View};

/// By seat and then by colour: the chance that the seat owns that turtle.
pub type Beliefs = [[f32; TURTLES]; TURTLES];

/// A strategy in one seat. It plays many games, one after another.
///
/// Results can be repeated only if a move depends on nothing but the game so far and the dice.
pub trait Bot: Send {
    /// Picks one of `view.legal_moves()`, of which there is at least one.
    fn choose(&mut self, view: &View, dice: Dice) -> Move;

    /// Called before each game. A bot that remembers anything forgets it here.
    fn new_game(&mut self) {}

    /// Who this bot thinks owns which turtle, if it thinks about that. `run` reports how good its beliefs are.
    fn beliefs(&mut self, _view: &View) -> Option<Beliefs> {
        None
    }

    /// The points that this bot expects from each legal move, if it works them out.
    fn rate_moves(&mut self, _view: &View, _dice: Dice) -> Option<Vec<(Move, f32)>> {
        None
    }
}
