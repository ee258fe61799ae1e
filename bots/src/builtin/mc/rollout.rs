//! A rollout in which the network plays `mc`'s own seat and every stranger's.

use std::array::from_fn;

use shell_sprint_engine::{Colour, Dice, Game, Key, Move, TURTLES};

use super::belief::{Hypotheses, role_number};
use super::styles::{STYLES, Styles};
use super::worlds::SearchTurn;
use crate::builtin::network::{Evaluator, InfoState, PublicBelief, Ratings, expected, softmax, undominated};

pub(super) struct NetworkRollout<'a> {
    pub evaluator: &'a Evaluator,
    styles: &'a Styles,
    pub public: &'a PublicBelief,
    /// For each seat and colour, `mc`'s chance of that role divided by the public one.
    likelihood_ratios: [[f32; TURTLES]; TURTLES],
}

impl<'a> NetworkRollout<'a> {
    /// `all` is `mc`'s own posterior of each seat's role and style.
    pub fn new(evaluator: &'a Evaluator, public: &'a PublicBelief, turn: &SearchTurn<'a>, all: &Hypotheses) -> Self {
        let SearchTurn { view, belief, roles, .. } = *turn;
        let ratio = |seat: usize, colour: Colour| {
            if seat >= view.players() || seat == view.seat() || colour == view.role() || public.is_revealed[seat] {
                return 1.0;
            }
            let own_chance = match roles {
                Some(roles) => f32::from(u8::from(roles[seat] == colour)),
                None => all.0[seat].as_chunks::<STYLES>().0[role_number(colour, view.role())].iter().sum(),
            };
            own_chance.max(1e-3) / public.evidence[seat].chances[colour.index()]
        };
        let likelihood_ratios = from_fn(|seat| Colour::ALL.map(|colour| ratio(seat, colour)));
        Self { evaluator, styles: &belief.styles, public, likelihood_ratios }
    }

    /// Adds what `mc` has worked out for itself to a public belief.
    pub fn private_belief(&self, mut public: PublicBelief) -> PublicBelief {
        for (evidence, likelihood_ratios) in public.evidence.iter_mut().zip(&self.likelihood_ratios) {
            evidence.chances.iter_mut().zip(likelihood_ratios).for_each(|(chance, ratio)| *chance *= ratio);
        }
        public
    }

    /// Makes the move `first`, lets each opponent answer, and gives the value that the policy then expects.
    /// `styles` has each opponent's style, and `None` for `mc`'s own seat.
    pub fn value(&self, mut game: Game, styles: &[Option<usize>; TURTLES], first: Move, luck: Key) -> f32 {
        let own = game.mover();
        let mut public = *self.public;
        let mut play = Some(first);
        loop {
            let mover = game.mover();
            game.play(play);
            if game.is_over() {
                return self.evaluator.scoring.value(game.outcome().standings[own]);
            }
            if let Some(play) = play {
                self.evaluator.observe(&mut public, mover, play);
            }
            let dice = Dice::new(luck, game.turns());
            let style = styles[game.mover()];
            if let Some(style) = style.filter(|&style| !self.styles.list[style].is_stranger) {
                let moves = self.styles.best_moves(style, &game);
                play = (!moves.is_empty()).then(|| dice.pick(&moves));
                continue;
            }
            let moves = undominated(&game.legal_moves());
            play = match (&moves[..], style) {
                ([], _) => None,
                (_, None) => {
                    let belief = self.private_belief(public);
                    let Ratings { logits, values } = self.evaluator.rate(&InfoState::of_mover(&game, &belief), &moves);
                    return expected(&values, &softmax(&logits, self.evaluator.temperature));
                }
                ([only], _) => Some(*only),
                _ => Some(self.evaluator.choose(&InfoState::of_mover(&game, &public), &moves, dice)),
            };
        }
    }
}
