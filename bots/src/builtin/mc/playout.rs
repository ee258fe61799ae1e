//! A rollout in which the network plays `mc`'s own seat and every stranger's.

use shell_sprint_engine::{Dice, Game, Key, Move, TURTLES};

use super::styles::Styles;
use crate::builtin::network::judge::{Judge, Turn, best, thrifty};
use crate::builtin::network::onlooker::Onlooker;

pub(super) struct Playout<'a> {
    pub judge: &'a Judge,
    pub styles: &'a Styles,
    /// What the opponents know.
    pub onlooker: &'a Onlooker,
    /// By seat and colour: how many times likelier `mc` holds that role than the onlooker does.
    pub insight: [[f32; TURTLES]; TURTLES],
}

impl Playout<'_> {
    /// An onlooker who also knows what `mc` has worked out.
    pub fn own_view(&self, mut onlooker: Onlooker) -> Onlooker {
        for (reading, insight) in onlooker.readings.iter_mut().zip(&self.insight) {
            reading.shares.iter_mut().zip(insight).for_each(|(share, factor)| *share *= factor);
        }
        onlooker
    }

    /// Makes the move `first`, lets each opponent answer, and gives the worth of the best move that follows.
    pub fn worth(&self, mut game: Game, styles: &[Option<usize>; TURTLES], first: Move, luck: Key) -> f32 {
        let own = game.mover();
        let mut onlooker = *self.onlooker;
        let mut play = Some(first);
        loop {
            if let Some(play) = play {
                self.judge.show(&mut onlooker, game.mover(), play);
            }
            game.play(play);
            if game.is_over() {
                return self.judge.scoring.worth(game.outcome().standings[own]);
            }
            let dice = Dice::new(luck, game.turns());
            play = match styles[game.mover()] {
                Some(style) if !self.styles.list[style].is_stranger => {
                    Some(self.styles.best_moves(style, &game)).filter(|it| !it.is_empty()).map(|it| dice.pick(&it))
                }
                style => match (&thrifty(&game.legal_moves())[..], style) {
                    ([], _) => None,
                    (moves, None) => {
                        let worths = self.judge.rate(&Turn::of_mover(&game, &self.own_view(onlooker)), moves);
                        return worths[best(&worths, dice)];
                    }
                    ([only], _) => Some(*only),
                    (moves, _) => Some(moves[best(&self.judge.rate(&Turn::of_mover(&game, &onlooker), moves), dice)]),
                },
            };
        }
    }
}
