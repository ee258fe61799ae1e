//! A rollout in which the network plays `mc`'s own seat and every stranger's.

use shell_sprint_engine::{Dice, Game, Key, Move, TURTLES};

use super::styles::Styles;
use crate::builtin::network::{Evaluator, InfoState, PublicBelief, argmax, undominated};

pub(super) struct NetworkRollout<'a> {
    pub evaluator: &'a Evaluator,
    pub styles: &'a Styles,
    pub public: &'a PublicBelief,
    /// For each seat and colour, `mc`'s chance of that role divided by the public one.
    pub likelihood_ratios: [[f32; TURTLES]; TURTLES],
}

impl NetworkRollout<'_> {
    /// Adds what `mc` has worked out for itself to a public belief.
    pub fn private_belief(&self, mut public: PublicBelief) -> PublicBelief {
        for (evidence, likelihood_ratios) in public.evidence.iter_mut().zip(&self.likelihood_ratios) {
            evidence.chances.iter_mut().zip(likelihood_ratios).for_each(|(chance, ratio)| *chance *= ratio);
        }
        public
    }

    /// Makes the move `first`, lets each opponent answer, and gives the value of the best move that follows.
    /// `styles` has each opponent's style, and `None` for `mc`'s own seat.
    pub fn value(&self, mut game: Game, styles: &[Option<usize>; TURTLES], first: Move, luck: Key) -> f32 {
        let own = game.mover();
        let mut public = *self.public;
        let mut play = Some(first);
        loop {
            if let Some(play) = play {
                self.evaluator.observe(&mut public, game.mover(), play);
            }
            game.play(play);
            if game.is_over() {
                return self.evaluator.scoring.value(game.outcome().standings[own]);
            }
            let dice = Dice::new(luck, game.turns());
            let style = styles[game.mover()];
            if let Some(style) = style.filter(|&style| !self.styles.list[style].is_stranger) {
                let moves = self.styles.best_moves(style, &game);
                play = (!moves.is_empty()).then(|| dice.pick(&moves));
                continue;
            }
            let moves = undominated(&game.legal_moves());
            let evaluate = |belief: &PublicBelief| self.evaluator.evaluate(&InfoState::of_mover(&game, belief), &moves);
            play = match (&moves[..], style) {
                ([], _) => None,
                (_, None) => {
                    let values = evaluate(&self.private_belief(public));
                    return values[argmax(&values, dice)];
                }
                ([only], _) => Some(*only),
                _ => Some(moves[argmax(&evaluate(&public), dice)]),
            };
        }
    }
}
