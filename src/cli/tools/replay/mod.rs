//! `shell-sprint replay`

mod asking;

use std::io::IsTerminal;

use clap::Command;
use shell_sprint_bots::Registry;
use shell_sprint_engine::{Key, TURTLES};
use shell_sprint_jobs::limits::Limit;
use shell_sprint_jobs::{Arguments, RunOptions, input};
use shell_sprint_reports::game::Drawing;
use shell_sprint_sim::Error;

use self::asking::Replay;
use crate::cli::flags::{command, flag, log_to_read, outside_bots};
use crate::cli::{console, signals};

pub fn definition() -> Command {
    let examples = "Examples:
  shell-sprint replay games.jsonl --game 17
  shell-sprint replay games.jsonl --game 17 --bot 'exec:python3 bot.py'
  shell-sprint replay games.jsonl --game 17 --bot mc --seat 2 --turn 31";
    let seat =
        "The seat that --bot takes. The default is where the log names that bot, else a seat that forfeited, else all";
    let move_time = "How long an outside bot may take over a move. By default there is no limit";
    command("replay", "Draw a logged game turn by turn, and put its turns to a bot again", examples)
        .arg(log_to_read())
        .arg(flag("game", "N", "The game's number in the log. The default is the log's first game"))
        .arg(flag("turn", "N", "Show this turn alone. The first is 1"))
        .arg(flag("bot", "BOT", "Put a seat's turns to this bot, with the seeds of the run, and show all that passes"))
        .arg(flag("seat", "N", seat).requires("bot"))
        .args(outside_bots())
        .mut_arg("move-time", |flag| flag.help(move_time).default_value(None))
}

pub fn execute(mut given: Arguments, registry: &Registry) -> Result<(), Error> {
    let number = given.number(Limit::whole("game", 0..=u64::MAX))?;
    let only_turn = given.number(Limit::whole("turn", 1..=usize::from(u16::MAX)))?;
    let seat = given.number(Limit::whole("seat", 0..=TURTLES - 1))?;
    let spec = given.value::<String>("bot")?.map(|bot| registry.spec(&bot)).transpose()?;
    let is_timed = given.has("move-time");
    let options = RunOptions::from_arguments(&mut given)?;
    options.check()?;
    let (game, seed) = input::find_game(&given.required(Arguments::UNNAMED, "the log")?, number)?;
    let turns = game.record.history().len();
    let players = game.record.game().players();
    if let Some(turn) = only_turn.filter(|&turn| turn > turns) {
        return Err(Error::BadInput(format!("the game has no turn {turn}. Give --turn from 1 to {turns}.")));
    }
    if let Some(seat) = seat.filter(|&seat| seat >= players) {
        return Err(Error::BadInput(format!("the game has no seat {seat}. Give --seat from 0 to {}.", players - 1)));
    }
    let monitor = console::notices().with_cancel(signals::watch());
    let mut context = options.context(game.record.game().rules(), players, monitor);
    context.move_time = is_timed.then_some(options.move_time);
    let stand_in = Key::from_seed(seed.unwrap_or_default()).child(game.number);
    let mut replay = spec.map(|spec| Replay::new(&spec, &game, seat, stand_in, &context)).transpose()?;

    let coloured = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
    let drawing = Drawing { game: &game, coloured };
    console::print(&(drawing.opening() + &replay.as_ref().map(Replay::opening).unwrap_or_default()))?;
    let mut record = game.record.rewound(0);
    let logged = game.record.history().iter().zip(game.record.draws());
    for (number, (turn, &drew)) in (1..=only_turn.unwrap_or(turns)).zip(logged) {
        let is_shown = only_turn.is_none_or(|wanted| wanted == number);
        if is_shown {
            console::print(&drawing.turn(&record))?;
        }
        if let Some(replay) = &mut replay {
            replay.ask(&record, is_shown)?;
        }
        record.replay(turn.play, drew).expect("the log's reader has checked each turn");
    }
    if only_turn.is_none() {
        console::print(&drawing.ending())?;
    }
    replay.map_or(Ok(()), |replay| replay.close(only_turn.is_none()))
}
