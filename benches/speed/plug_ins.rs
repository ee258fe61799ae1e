//! Two bots as a user's crate would bring them. The benchmark starts itself as that crate's binary.

use std::process::ExitCode;
use std::sync::Arc;

use shell_sprint::{Bot, BotKind, Colour, Dice, Move, Registry, View};
use shell_sprint_engine::MoveTable;

struct Picker;

impl Bot for Picker {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        dice.pick(view.legal_moves())
    }
}

pub fn command_line() -> ExitCode {
    let picker = BotKind::new("picker", "Picks at random.", |_, _| Picker).needing_view();
    let leader = BotKind::from_table("leader", "Gets ahead, and onto other turtles' backs.", |_, context| {
        let atlas = context.atlas();
        let value = |position| {
            let (board, me) = atlas.example(position);
            let field = |turtle| f32::from(board.spot(turtle).field);
            let lead: f32 = Colour::ALL.into_iter().map(|other| field(me) - field(other)).sum();
            lead + 4.0 * f32::from(board.spot(me).height)
        };
        Ok(Arc::new(MoveTable::from_values(atlas, &(0..atlas.positions()).map(value).collect::<Vec<_>>())))
    });
    shell_sprint::main(Registry::builtin().with(picker).with(leader))
}
