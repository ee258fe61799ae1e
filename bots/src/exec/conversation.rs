//! The protocol, from `hello` to the last `end`. After a fault the process is killed, and the next turn starts another.

use std::process::ExitStatus;
use std::sync::Arc;
use std::time::Duration;

use shell_sprint_engine::{Dice, Game, Move, Standing, View};

use super::annotations::Annotations;
use super::clock::Clock;
use super::exchange::extra_line;
use super::process::{BotProcess, ProcessError, text};
use super::{Exchange, Launcher, ViewWriter, messages};
use crate::Fault;
use crate::sync::lock;

/// How long the true answer may take to follow one that looks left over from the turn before.
const SECOND_ANSWER: Duration = Duration::from_millis(50);

/// The messages between one seat and an outside bot.
pub struct Conversation {
    launcher: Arc<Launcher>,
    process: Option<BotProcess>,
    message: String,
    view_writer: ViewWriter,
    /// Whether the process has had no turn since it was told of a game's end.
    is_between_games: bool,
    /// Whether a fault at the next turn may be left over from earlier games, and so earns a second try.
    may_retry: bool,
    sends_unknown_parts: bool,
    exchanges: Option<Vec<Exchange>>,
    /// What it has left of its time for this game, if that is limited.
    time_left: Option<Duration>,
    /// The number of the turn that it last answered in this game, and what came with that answer.
    annotations: Option<(usize, Annotations)>,
}

impl Conversation {
    pub(crate) fn new(launcher: Arc<Launcher>) -> Self {
        Self {
            time_left: launcher.context.game_time,
            annotations: None,
            launcher,
            process: None,
            message: String::new(),
            view_writer: ViewWriter::default(),
            is_between_games: false,
            may_retry: false,
            sends_unknown_parts: false,
            exchanges: None,
        }
    }

    /// Starts the bot's process now, unless it is running. Otherwise it starts at its first turn.
    pub fn start(&mut self) -> Result<(), Fault> {
        self.process = Some(self.take_process()?);
        Ok(())
    }

    pub(crate) fn new_game(&mut self) {
        self.time_left = self.launcher.context.game_time;
        self.annotations = None;
    }

    /// What came with its answer to the turn of this number.
    pub(crate) fn annotations(&self, turn: usize) -> Option<&Annotations> {
        self.annotations.as_ref().filter(|(answered, _)| *answered == turn).map(|(_, annotations)| annotations)
    }

    pub(crate) fn allow_one_retry(&mut self) {
        self.may_retry = self.process.is_some();
    }

    pub(crate) fn choose(&mut self, view: &View, dice: Dice) -> Result<Move, Fault> {
        if self.sends_unknown_parts {
            self.tell(messages::UNKNOWN_TYPE)?;
        }
        messages::turn(&mut self.message, &mut self.view_writer, view, dice.seed(), self.time_left);
        if self.sends_unknown_parts {
            self.message.insert_str(1, messages::UNKNOWN_FIELD);
        }
        match (std::mem::take(&mut self.may_retry), self.ask_move(view)) {
            (true, Err(_)) if !self.launcher.context.is_cancelled() => self.ask_move(view),
            (_, chosen) => chosen,
        }
    }

    fn ask_move(&mut self, view: &View) -> Result<Move, Fault> {
        let mut process = self.take_process()?;
        let clock = &mut Clock::start([self.launcher.context.move_time, self.time_left].into_iter().flatten().min());
        let follows_end = std::mem::take(&mut self.is_between_games);
        let asked = self.ask(&mut process, clock, view);
        let spent = clock.spent();
        // A move that ran out of time took at least that long.
        if asked.is_ok() || clock.limit.is_some_and(|limit| spent >= limit && !limit.is_zero()) {
            lock(&self.launcher.activity).times.add(spent);
        }
        let (play, annotations) = match asked {
            Ok(answer) => answer,
            Err(cause) => {
                let hint =
                    if follows_end { " This was its first turn since an `end`, which takes no answer." } else { "" };
                return Err(self.kill_for_fault(process, cause + hint, clock));
            }
        };
        if let Some(exchanges) = &mut self.exchanges {
            exchanges.push(process.exchange(&self.message, clock));
        }
        process.set_awaited(false);
        self.time_left = self.time_left.map(|left| left.saturating_sub(spent));
        annotations.problem.inspect(|problem| self.launcher.warn_of_annotations(problem));
        self.annotations = Some((view.history().len(), annotations));
        self.process = Some(process);
        Ok(play)
    }

    /// Sends the turn and reads the answer. The error is the cause of a fault.
    ///
    /// A second line is a fault at once, since it would else be taken for the next turn's answer.
    fn ask(&self, process: &mut BotProcess, clock: &mut Clock, view: &View) -> Result<(Move, Annotations), String> {
        if let Some(line) = process.extra_line(Some(Duration::ZERO)) {
            // The fault shows that line as the answer.
            drop(process.receive(clock));
            return Err(extra_line(&line));
        }
        // The time for the whole game matters only if what is left of it is the clock's limit.
        let game_time = self.launcher.context.game_time.filter(|_| clock.limit != self.launcher.context.move_time);
        let used_up =
            |time| format!("it used up its {time:?} for the whole game. Watch `time_left`, or raise --game-time.");
        if let Some(time) = game_time.filter(|_| clock.limit == Some(Duration::ZERO)) {
            return Err(used_up(time));
        }
        let answer = process.send(&self.message, clock).and_then(|()| process.receive(clock));
        let answer = answer.map_err(|error| match (error, game_time) {
            (ProcessError::Silent(_), Some(time)) => used_up(time),
            (error, _) => error.cause(),
        })?;
        match messages::read_move(answer, view) {
            Ok(answer) => process.extra_line(None).map_or(Ok(answer), |line| Err(extra_line(&line))),
            Err(cause) if messages::names_a_move(&text(answer)) => {
                let hint = process.extra_line(Some(SECOND_ANSWER)).map(|line| format!(" Also, {}", extra_line(&line)));
                Err(cause + &hint.unwrap_or_default())
            }
            Err(cause) => Err(cause),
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
        let clock = &mut Clock::start(self.launcher.context.move_time);
        if let Err(error) = process.send(message, clock) {
            message.clone_into(&mut self.message);
            return Err(self.kill_for_fault(process, error.cause(), clock));
        }
        process.set_awaited(false);
        self.keep(|| Exchange { sent: message.to_owned(), ..Exchange::default() });
        self.process = Some(process);
        Ok(())
    }

    fn take_process(&mut self) -> Result<BotProcess, Fault> {
        if let Some(process) = self.process.take() {
            return Ok(process);
        }
        let (process, greeting) = self.launcher.launch()?;
        self.is_between_games = false;
        self.keep(|| greeting);
        Ok(process)
    }

    fn kill_for_fault(&mut self, mut process: BotProcess, cause: String, clock: &Clock) -> Fault {
        let exchange = process.exchange(&self.message, clock);
        let fault = process.fault(cause, &exchange);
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
        Some((process.hang_up(), process.exchange("", clock)))
    }
}
