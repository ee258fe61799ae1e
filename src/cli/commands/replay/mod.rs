//! `shell-sprint replay`

mod asking;

use std::io::IsTerminal;
use std::path::PathBuf;

use shell_sprint_bots::Registry;
use shell_sprint_engine::{Key, TURTLES};
use shell_sprint_reports::game::Drawing;
use shell_sprint_sim::Error;
use shell_sprint_sim::log::LoggedGame;

use self::asking::Replay;
use crate::cli::outside_flags::OutsideArgs;
use crate::cli::{console, signals, values};
use crate::input;

/// Draw a logged game turn by turn, and put its turns to a bot again
#[derive(clap::Args)]
#[command(allow_negative_numbers = true, after_help = EXAMPLES, mut_arg("move_time", |arg| arg.help(MOVE_TIME)))]
pub struct Args {
    /// A log from this program or any other. `-` is standard input
    #[arg(value_name = "LOG")]
    log: PathBuf,

    /// The game's number in the log. The default is the log's first game
    #[arg(long, value_name = "N", value_parser = |text: &str| values::within(text, 0, u64::MAX))]
    game: Option<u64>,

    /// Show this turn alone. The first is 1
    #[arg(long, value_name = "N", value_parser = |text: &str| values::within(text, 1, usize::from(u16::MAX)))]
    turn: Option<usize>,

    /// Put a seat's turns to this bot, with the seeds of the run, and show all that passes
    #[arg(long, value_name = "BOT")]
    bot: Option<String>,

    /// The seat that --bot takes. The default is where the log names that bot, else a seat that forfeited, else all
    #[arg(long, value_name = "N", requires = "bot", value_parser = |text: &str| values::within(text, 0, TURTLES - 1))]
    seat: Option<usize>,

    #[command(flatten)]
    outside: OutsideArgs,
}

const MOVE_TIME: &str = "How long an outside bot may take over a move. By default there is no limit";
const EXAMPLES: &str = "Examples:
  shell-sprint replay games.jsonl --game 17
  shell-sprint replay games.jsonl --game 17 --bot 'exec:python3 bot.py'
  shell-sprint replay games.jsonl --game 17 --bot mc --seat 2 --turn 31";

impl Args {
    pub fn execute(self, registry: &Registry) -> Result<(), Error> {
        let spec = self.bot.as_deref().map(|bot| registry.spec(bot)).transpose()?;
        let options = self.outside.options();
        options.check()?;
        let (game, seed) = self.find_game()?;
        let turns = game.record.history().len();
        let players = game.record.game().players();
        if let Some(turn) = self.turn.filter(|&turn| turn > turns) {
            return Err(Error::BadInput(format!("the game has no turn {turn}. Give --turn from 1 to {turns}.")));
        }
        if let Some(seat) = self.seat.filter(|&seat| seat >= players) {
            return Err(Error::BadInput(format!(
                "the game has no seat {seat}. Give --seat from 0 to {}.",
                players - 1
            )));
        }
        let monitor = console::notices().with_cancel(signals::watch());
        let context =
            options.context(game.record.game().rules(), players, monitor).with_move_time(self.outside.move_time);
        let stand_in = Key::from_seed(seed.unwrap_or_default()).child(game.number);
        let mut replay = spec.map(|spec| Replay::new(&spec, &game, self.seat, stand_in, &context)).transpose()?;

        let coloured = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|set| set.is_empty());
        let drawing = Drawing { game: &game, coloured };
        console::print(&(drawing.opening() + &replay.as_ref().map(Replay::opening).unwrap_or_default()))?;
        let mut record = game.record.rewound(0);
        let logged = game.record.history().iter().zip(game.record.draws());
        for (number, (turn, &drew)) in (1..=self.turn.unwrap_or(turns)).zip(logged) {
            let is_shown = self.turn.is_none_or(|wanted| wanted == number);
            if is_shown {
                console::print(&drawing.turn(&record))?;
            }
            if let Some(replay) = &mut replay {
                replay.ask(&record, is_shown)?;
            }
            record.replay(turn.play, drew).expect("the log's reader has checked each turn");
        }
        if self.turn.is_none() {
            console::print(&drawing.ending())?;
        }
        replay.map_or(Ok(()), |replay| replay.close(self.turn.is_none()))
    }

    /// The game, and the seed of its log.
    fn find_game(&self) -> Result<(LoggedGame, Option<u64>), Error> {
        let mut log = input::open_log(&self.log)?;
        let found = match self.game {
            Some(number) => log.find_game(number)?,
            None => log.next_game()?,
        };
        found.map(|game| (game, log.seed())).ok_or_else(|| {
            let number = self.game.map_or(String::new(), |number| format!(" {number}"));
            let remedy = log.numbers_seen().map_or("Write one with `run --log`.".to_owned(), |numbers| {
                format!("Its games are numbered from {} to {}.", numbers.start(), numbers.end())
            });
            Error::BadInput(format!("{} has no game{number}. {remedy}", self.log.display()))
        })
    }
}
