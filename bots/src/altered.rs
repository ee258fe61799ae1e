//! Bots that are another bot but for one thing.

use shell_sprint_engine::{Colour, Dice, Move, View};

use crate::{Beliefs, Bot, Fault};

/// A bot that is told the roles, by seat.
pub(crate) trait Cheat: Bot {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault>;
}

pub(crate) struct Altered<B: ?Sized> {
    /// The share of its moves that are made at random.
    pub mistakes: f64,
    pub bot: Box<B>,
}

impl<B: ?Sized> Altered<B> {
    fn mistake(&self, view: &View, dice: Dice) -> Option<Move> {
        dice.bernoulli(self.mistakes).then(|| dice.pick(view.legal_moves()))
    }
}

impl<B: Bot + ?Sized> Bot for Altered<B> {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        self.mistake(view, dice).unwrap_or_else(|| self.bot.choose(view, dice))
    }

    fn try_choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        self.mistake(view, dice).map_or_else(|| self.bot.try_choose(view, dice), Ok)
    }

    fn new_game(&mut self) {
        self.bot.new_game();
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        self.bot.beliefs(view)
    }

    fn rate_moves(&mut self, view: &View, dice: Dice) -> Option<Vec<(Move, f32)>> {
        self.bot.rate_moves(view, dice)
    }
}

impl Cheat for Altered<dyn Cheat> {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault> {
        self.mistake(view, dice).map_or_else(|| self.bot.choose_knowing(view, dice, roles), Ok)
    }
}

/// An honest bot cheats by finding the roles in its view.
impl Cheat for Altered<dyn Bot> {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault> {
        self.try_choose(&view.told(roles), dice)
    }
}
