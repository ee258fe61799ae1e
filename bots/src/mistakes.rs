//! Making a built-in bot play some of its moves at random.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, View};

use crate::lane_bot::CarelessLanes;
use crate::player::Controller;
use crate::prepared::PlayerFactory;
use crate::{Beliefs, Bot, Fault, LaneBot};

impl PlayerFactory {
    /// Makes this share of the moves at random.
    pub fn with_mistakes(self, share: f64) -> Self {
        let make = self.controller;
        let careless = move || match make() {
            Controller::Honest(bot) if share > 0.0 => Controller::Honest(Box::new(Careless { share, bot })),
            Controller::Cheat(bot) if share > 0.0 => Controller::Cheat(Box::new(Careless { share, bot })),
            other => other,
        };
        Self { controller: Arc::new(careless), mistakes: share, ..self }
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

    fn try_choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        if dice.bernoulli(self.share) { Ok(dice.pick(view.legal_moves())) } else { self.bot.try_choose(view, dice) }
    }

    fn new_game(&mut self) {
        self.bot.new_game();
    }

    fn lanes(&self, is_told: bool) -> Option<Box<dyn LaneBot>> {
        Some(CarelessLanes::boxed(self.share, self.bot.lanes(is_told)?))
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        self.bot.beliefs(view)
    }

    fn rate_moves(&mut self, view: &View, dice: Dice) -> Option<Vec<(Move, f32)>> {
        self.bot.rate_moves(view, dice)
    }
}
