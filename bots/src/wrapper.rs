//! Wrappers that make a bot play some of its moves at random, or tell it the roles.

use shell_sprint_engine::{Colour, Dice, Move, View};

use crate::player::{Cheat, Controller};
use crate::{Beliefs, Bot, Fault};

impl Controller {
    /// Makes this share of the moves at random.
    pub fn with_mistakes(self, share: f64) -> Self {
        match self {
            Self::Honest(bot) => Self::honest(Wrapper { mistakes: share, bot }),
            Self::Cheat(bot) => Self::Cheat(Box::new(Wrapper { mistakes: share, bot })),
            other => other,
        }
    }

    /// Turns an honest bot into a cheat.
    pub fn told_the_roles(self) -> Self {
        match self {
            Self::Honest(bot) => Self::Cheat(Box::new(Wrapper::<dyn Bot> { mistakes: 0.0, bot })),
            other => other,
        }
    }
}

struct Wrapper<B: ?Sized> {
    /// The share of its moves that are made at random.
    mistakes: f64,
    bot: Box<B>,
}

impl<B: ?Sized> Wrapper<B> {
    fn mistake(&self, view: &View, dice: Dice) -> Option<Move> {
        dice.bernoulli(self.mistakes).then(|| dice.pick(view.legal_moves()))
    }
}

impl<B: Bot + ?Sized> Bot for Wrapper<B> {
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

impl Cheat for Wrapper<dyn Cheat> {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault> {
        self.mistake(view, dice).map_or_else(|| self.bot.choose_knowing(view, dice, roles), Ok)
    }
}

/// An honest bot cheats by finding the roles in its view.
impl Cheat for Wrapper<dyn Bot> {
    fn choose_knowing(&mut self, view: &View, dice: Dice, roles: &[Colour]) -> Result<Move, Fault> {
        self.try_choose(&view.told(Some(roles)), dice)
    }
}
