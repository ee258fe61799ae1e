//! The protocol, from `hello` to the last `end`. After a fault the process is killed, and the next turn starts another.

use std::process::ExitStatus;
use std::sync::{Arc, Mutex, Once, PoisonError};
use std::time::Duration;

use shell_sprint_engine::{Dice, Game, Move, Standing, View};

use super::clock::Clock;
use super::exchange::extra_line;
use super::process::{Process, text};
use super::{Exchange, Program, messages};
use crate::{BotContext, Fault, Monitor};

/// What a bot has for `hello` on top of its time for a move, since it must first start.
const START_UP: Duration = Duration::from_secs(5);
/// How long the true answer may take to follow one that looks left over from the turn before.
const SECOND_ANSWER: Duration = Duration::from_millis(50);

/// Starts processes of one bot for one set of rules and one table size.
pub(crate) struct Launcher {
    program: Program,
    hello: String,
    move_time: Option<Duration>,
    monitor: Monitor,
    warned: Once,
    /// The process that showed that the bot starts. It takes the first seat.
    first: Mutex<Option<(Process, Exchange)>>,
}

impl Launcher {
    /// Fails unless the bot starts and answers `hello`. After an interrupt nothing is known, and no game will count.
    pub fn new(program: &Program, context: &BotContext) -> Result<Arc<Self>, Fault> {
        let hello = messages::hello(context.rules(), context.players());
        let launcher = Self {
            program: program.clone(),
            hello,
            move_time: context.move_time(),
            monitor: context.monitor().clone(),
            warned: Once::new(),
            first: Mutex::default(),
        };
        match launcher.launch() {
            Err(fault) if !context.is_cancelled() => Err(fault),
            first => Ok(Arc::new(Self { first: Mutex::new(first.ok()), ..launcher })),
        }
    }

    fn launch(&self) -> Result<(Process, Exchange), Fault> {
        if let Some(first) = self.first.lock().unwrap_or_else(PoisonError::into_inner).take() {
            return Ok(first);
        }
        let clock = &mut Clock::start(self.move_time.map(|time| time + START_UP));
        let mut process = Process::start(&self.program, self.monitor.cancel_token()).map_err(|error| {
            Fault::of_the_system(format!(
                "the system would not run it: {error}. Check the program and its `#!` line, or ask for fewer --threads."
            ))
        })?;
        let mut answer = None;
        let greeted = ask(&mut process, &self.hello, clock, Some(&mut answer), messages::read_greeting);
        let exchange = exchange(&mut process, &self.hello, answer, clock);
        self.refuse_edits()?;
        match greeted {
            Ok(()) => {
                process.take_census();
                Ok((process, exchange))
            }
            Err((cause, _)) => Err(fault_of(process, cause, &exchange)),
        }
    }

    /// A process that has just read an edited script is another bot than those that began the run.
    fn refuse_edits(&self) -> Result<(), Fault> {
        let Some(edit) = self.program.edit() else { return Ok(()) };
        let path = edit.path.display();
        if edit.is_script {
            return Err(Fault::of_the_system(format!(
                "{path} was edited during the run, which would mix two versions. Put it back, or start again. To work \
                 on a bot meanwhile, run a copy of it."
            )));
        }
        self.warned.call_once(|| {
            self.monitor.notify(&format!(
                "warning: {path} has changed during the run. If the bot reads it, its results mix two versions."
            ));
        });
        Ok(())
    }
}

/// One seat's dealings with an outside bot.
pub struct Conversation {
    launcher: Arc<Launcher>,
    process: Option<Process>,
    message: String,
    /// Whether the process has had no turn since it was told of a game's end.
    is_between_games: bool,
    /// Whether a fault at the next turn may be left over from games that must not count against this one.
    has_excuse: bool,
    sends_unknown_parts: bool,
    exchanges: Option<Vec<Exchange>>,
}

impl Conversation {
    pub(crate) fn new(launcher: Arc<Launcher>) -> Self {
        Self {
            launcher,
            process: None,
            message: String::new(),
            is_between_games: false,
            has_excuse: false,
            sends_unknown_parts: false,
            exchanges: None,
        }
    }

    pub(crate) fn excuse_the_past(&mut self) {
        self.has_excuse = self.process.is_some();
    }

    pub(crate) fn choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        if self.sends_unknown_parts {
            self.tell(messages::UNKNOWN_TYPE)?;
        }
        messages::turn(&mut self.message, view, dice.seed());
        if self.sends_unknown_parts {
            self.message.insert_str(1, messages::UNKNOWN_FIELD);
        }
        match (std::mem::take(&mut self.has_excuse), self.ask_move(view)) {
            (true, Err(_)) if !self.launcher.monitor.is_cancelled() => self.ask_move(view),
            (_, chosen) => chosen,
        }
    }

    fn ask_move(&mut self, view: &View) -> Result<Move, Fault> {
        let mut process = self.take_process()?;
        let clock = &mut Clock::start(self.launcher.move_time);
        let mut answer = None;
        let kept = self.exchanges.is_some().then_some(&mut answer);
        let follows_end = std::mem::take(&mut self.is_between_games);
        let asked = match process.extra_line(Some(Duration::ZERO)) {
            Some(line) => Err((extra_line(&line), Some(line))),
            None => ask_once(&mut process, &self.message, clock, kept, view),
        };
        match asked {
            Ok(play) => {
                if let Some(exchanges) = &mut self.exchanges {
                    exchanges.push(exchange(&mut process, &self.message, answer, clock));
                }
                self.process = Some(process);
                Ok(play)
            }
            Err((mut cause, answer)) => {
                if follows_end {
                    cause += " This was its first turn since an `end`, which takes no answer.";
                }
                let exchange = exchange(&mut process, &self.message, answer, clock);
                Err(self.part_with(process, cause, exchange))
            }
        }
    }

    pub(crate) fn game_over(&mut self, game: &Game, seat: usize, standings: &[Standing]) -> Result<(), Fault> {
        self.tell(&messages::end(game, seat, standings))?;
        self.is_between_games = true;
        Ok(())
    }

    /// Sends a message that takes no answer.
    fn tell(&mut self, message: &str) -> Result<(), Fault> {
        let mut process = self.take_process()?;
        let clock = &mut Clock::start(self.launcher.move_time);
        if let Err(trouble) = process.send(message, clock) {
            let exchange = exchange(&mut process, message, None, clock);
            return Err(self.part_with(process, trouble.cause(), exchange));
        }
        self.keep(|| Exchange { sent: message.to_owned(), ..Exchange::default() });
        self.process = Some(process);
        Ok(())
    }

    fn take_process(&mut self) -> Result<Process, Fault> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let (process, greeting) = self.launcher.launch()?;
        self.is_between_games = false;
        self.keep(|| greeting);
        Ok(process)
    }

    fn part_with(&mut self, process: Process, cause: String, exchange: Exchange) -> Fault {
        let fault = fault_of(process, cause, &exchange);
        self.keep(|| exchange);
        fault
    }

    fn keep(&mut self, exchange: impl FnOnce() -> Exchange) {
        if let Some(exchanges) = &mut self.exchanges {
            exchanges.push(exchange());
        }
    }

    /// From now on, keeps every exchange until it is [taken](Self::take_exchanges).
    pub fn keep_exchanges(&mut self) {
        self.exchanges.get_or_insert_default();
    }

    /// The exchanges that were [kept](Self::keep_exchanges) since the last call.
    pub fn take_exchanges(&mut self) -> Vec<Exchange> {
        self.exchanges.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// From now on, sends a type and a field that the protocol lacks with each turn. A bot must ignore both.
    pub fn send_unknown_parts(&mut self) {
        self.sends_unknown_parts = true;
    }

    /// Closes the bot's input. Gives how it ended, unless it had to be killed, and all that it wrote after its last
    /// answer. `None` if it was not running.
    pub fn hang_up(&mut self) -> Option<(Option<ExitStatus>, Exchange)> {
        let mut process = self.process.take()?;
        let clock = &mut Clock::start(None);
        Some((process.hang_up(), exchange(&mut process, "", None, clock)))
    }
}

fn fault_of(process: Process, cause: String, exchange: &Exchange) -> Fault {
    Fault::new(cause).with_evidence(Exchange { errors: process.abandon(), ..exchange.clone() }.evidence())
}

/// Sends a message and reads the answer, whose text goes to `kept`. An error is a cause, and the answer if one came.
fn ask<T>(
    process: &mut Process,
    message: &str,
    clock: &mut Clock,
    kept: Option<&mut Option<String>>,
    read: impl FnOnce(&[u8]) -> Result<T, String>,
) -> Result<T, (String, Option<String>)> {
    let answer = process.send(message, clock).and_then(|()| process.receive(clock));
    let answer = answer.map_err(|trouble| (trouble.cause(), None))?;
    if let Some(kept) = kept {
        *kept = Some(text(answer));
    }
    read(answer).map_err(|cause| (cause, Some(text(answer))))
}

/// [`ask`] for a move. A second line is a fault at once, or it would be taken for the next turn's answer.
fn ask_once(
    process: &mut Process,
    message: &str,
    clock: &mut Clock,
    kept: Option<&mut Option<String>>,
    view: &View,
) -> Result<Move, (String, Option<String>)> {
    match ask(process, message, clock, kept, |answer| messages::read_move(answer, view)) {
        Ok(play) => match process.extra_line(None) {
            Some(line) => Err((extra_line(&line), Some(messages::answer(play)))),
            None => Ok(play),
        },
        Err((cause, Some(answer))) if messages::names_a_move(&answer) => {
            let hint = process.extra_line(Some(SECOND_ANSWER)).map(|line| format!(" Also, {}", extra_line(&line)));
            Err((cause + &hint.unwrap_or_default(), Some(answer)))
        }
        Err(fault) => Err(fault),
    }
}

/// Without a whole answer, it holds as much of one as there is.
fn exchange(process: &mut Process, sent: &str, answer: Option<String>, clock: &Clock) -> Exchange {
    let time = clock.start.elapsed();
    let errors = process.take_errors();
    Exchange { sent: sent.to_owned(), answer: answer.or_else(|| process.take_output()), errors, time }
}
