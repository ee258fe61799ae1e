//! `greedy`: gets ahead of the pack and, above all, onto other turtles' backs.

use shell_sprint_engine::{Atlas, Board, Colour, Dice, Move, Moves, Rules, Simd, Table, View};

use crate::player::{InLanes, Seating};
use crate::{Bot, Kind};

/// More than any lead on any track, so that the end of the game always outweighs it.
const DECISIVE: i32 = 1000;

pub(crate) fn kind() -> Kind {
    Kind::prepared("greedy", "Looks one move ahead: gets in front, and onto other turtles' backs.", |_, setting| {
        let seating = Seating::honest(|| Greedy);
        if setting.simd() == Simd::OFF { seating } else { seating.in_lanes(InLanes::By(setting.greedy().clone())) }
    })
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

pub(crate) fn table(atlas: &Atlas) -> Table {
    let examples = (0..atlas.positions()).map(|position| atlas.example(position));
    let values: Vec<f32> = examples.map(|(board, me)| score(atlas.rules(), board, me) as f32).collect();
    Table::from_values(atlas, &values)
}

struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let (mut best_score, mut best) = (i32::MIN, Moves::new());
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
