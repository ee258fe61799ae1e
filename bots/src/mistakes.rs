//! Making a built-in bot play some of its moves at random.

use shell_sprint_engine::{Dice, Move, View};

use crate::player::Controller;
use crate::{Beliefs, Bot};

impl Controller {
    /// Makes this share of the moves at random.
    pub fn with_mistakes(self, share: f64) -> Self {
        match self {
            Self::Honest(bot) => Self::Honest(Box::new(Careless { share, bot })),
            Self::Cheat(bot) => Self::Cheat(Box::new(Careless { share, bot })),
            other => other,
        }
    }
}

struct Careless {
    /// The share of its moves that are made at random.
    share: f64,
    bot: Box<dyn Bot>,
}

impl Bot for Careless {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        if dice.bernoulli(self.share) { dice.pick(view.legal_moves()) } else { self.bot.choose(view, dice) }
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
