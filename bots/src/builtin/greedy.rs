//! `greedy`: gets ahead of the pack and, above all, onto other turtles' backs.

use std::sync::Arc;

use shell_sprint_engine::{Board, Colour, Dice, Move, MoveTable, Moves, Rules, View};

use crate::{Bot, BotContext, BotKind};

/// The score of a finished game. It is more than any lead on any track, so that the end always outweighs a lead.
const DECISIVE: i32 = 1000;

pub(crate) fn kind() -> BotKind {
    BotKind::new("greedy", "Looks one move ahead: gets in front, and onto other turtles' backs.", |_, _| Greedy)
        .with_table(|_, context| table(context))
        .with_cost("2")
}

/// Five times the distance by which `turtle` is ahead of the average turtle.
pub(crate) fn lead(board: &Board, turtle: Colour) -> i32 {
    let field = |turtle| i32::from(board.spot(turtle).field);
    Colour::ALL.into_iter().map(|other| field(turtle) - field(other)).sum()
}

fn score(rules: &Rules, board: &Board, me: Colour) -> i32 {
    let spot = board.spot(me);
    if !board.is_finished(rules) {
        2 * lead(board, me) + 8 * i32::from(spot.height)
    } else if spot.field != rules.cabbage() {
        lead(board, me) - DECISIVE
    } else if Colour::ALL.into_iter().all(|other| board.progress(rules, other) <= board.progress(rules, me)) {
        2 * DECISIVE
    } else {
        DECISIVE
    }
}

pub(crate) fn table(context: &BotContext) -> Arc<MoveTable> {
    struct GreedyTable(Arc<MoveTable>);

    let make = || GreedyTable(table_of(context, |board, me| score(context.rules(), board, me)));
    context.unseeded().shared(make).0.clone()
}

/// The table that moves to the board on which the player's turtle has the highest `score`.
pub(crate) fn table_of(context: &BotContext, score: impl Fn(&Board, Colour) -> i32) -> Arc<MoveTable> {
    let atlas = context.atlas();
    let examples = (0..atlas.positions()).map(|position| atlas.example(position));
    let values: Vec<f32> = examples.map(|(board, me)| score(board, me) as f32).collect();
    Arc::new(context.simd().accelerate(
        #[inline(always)]
        || MoveTable::from_values(atlas, &values),
    ))
}

struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let mut best_score = i32::MIN;
        let mut best = Moves::new();
        for &play in view.legal_moves() {
            let score = score(view.rules(), &view.board_after(play), view.role());
            if score > best_score {
                best_score = score;
                best.clear();
            }
            if score == best_score {
                best.push(play);
            }
        }
        dice.pick(&best)
    }
}
