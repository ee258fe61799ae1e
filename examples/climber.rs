//! The whole `shell-sprint` command line, with one more bot: `climber`.

use std::process::ExitCode;

use shell_sprint::{Bot, BotKind, BotOption, Colour, Dice, Move, Registry, View};

struct Climber {
    height: f64,
}

impl Bot for Climber {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let value = |play: Move| {
            let board = view.board_after(play);
            let field = |turtle| f64::from(board.spot(turtle).field);
            let lead: f64 = Colour::ALL.into_iter().map(|other| field(view.role()) - field(other)).sum();
            lead + self.height * f64::from(board.spot(view.role()).height)
        };
        let moves = view.legal_moves().iter().copied();
        let most = moves.clone().map(value).fold(f64::MIN, f64::max);
        dice.pick(&moves.filter(|&play| value(play) == most).collect::<Vec<_>>())
    }
}

fn main() -> ExitCode {
    let climber = BotKind::new("climber", "Gets ahead, and onto other turtles' backs.", |options, _| Climber {
        height: options.number("height"),
    });
    let height = BotOption::number("height", 4.0, 0.0..=100.0, "What each turtle under its own is worth");
    shell_sprint::main(Registry::builtin().with(climber.option(height)))
}
