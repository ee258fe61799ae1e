//! A running bot, as something that takes lines and gives lines within a time.

use std::io::{self, BufRead};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::Exchange;
use super::activity::SharedActivity;
use super::clock::Clock;
use super::family::{Excess, Family};
use super::pipes::{MAX_ANSWER, Pipes, Received};
use crate::{CancelToken, Fault};

/// How often a wait looks up, for an interrupt or for an exit that left the pipes open.
const GLANCE: Duration = Duration::from_millis(50);
/// No bot can take much memory in less time than this, so a quicker answer is not followed by measuring it.
const LONG_ANSWER: Duration = Duration::from_millis(10);
/// How long a bot has to end, once its input or output has closed.
const PARTING: Duration = Duration::from_secs(2);
const HURRIED_PARTING: Duration = Duration::from_millis(100);

/// Why a line did not pass.
pub(super) enum Trouble {
    Exited(ExitStatus),
    ClosedOutput,
    NotReading(Duration),
    Silent(Duration),
    Flood,
    Killed(Excess),
    Interrupted,
}

/// Whether it died of SIGTERM or SIGINT, or exited as a shell and Java then do.
fn is_terminated(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    matches!(signal.or(status.code().map(|code| code.wrapping_sub(128))), Some(2 | 15))
}

impl Trouble {
    /// A scheduler sends SIGTERM to every process of a job, and ours may come last. That is no fault of the bot's.
    fn of_exit(status: ExitStatus, cancel: &CancelToken) -> Self {
        if is_terminated(status) {
            let start = Instant::now();
            while !cancel.is_cancelled() && start.elapsed() < Duration::from_secs(1) {
                std::thread::sleep(GLANCE);
            }
        }
        if cancel.is_cancelled() { Self::Interrupted } else { Self::Exited(status) }
    }

    pub fn cause(&self) -> String {
        match self {
            Self::Exited(status) => match status.code() {
                Some(0) => "it exited with status 0. A bot must run until its input closes.".into(),
                Some(code) => format!("it exited with status {code}."),
                None => format!("it was ended by {status}."),
            },
            Self::ClosedOutput => "it closed its standard output.".into(),
            Self::NotReading(limit) => format!("it did not read its input within {limit:?}."),
            Self::Silent(limit) => format!(
                "it gave no answer within {limit:?}. End each answer with a newline and flush it, or raise --move-time."
            ),
            Self::Flood => format!("its answer is longer than {} MB.", MAX_ANSWER >> 20),
            Self::Killed(Excess::Memory(limit)) => {
                format!("it used over {} MB of memory. Use less, or raise --memory.", limit / 1_000_000)
            }
            Self::Killed(Excess::Tasks(most)) => format!("it ran over {most} processes and threads. Start fewer."),
            Self::Interrupted => "it was interrupted.".into(),
        }
    }
}

/// Dropping it closes the bot's input and gives it a moment to end, unless it has [faulted](Self::fault).
pub(super) struct Process {
    family: Family,
    pipes: Pipes,
    received: Received,
    line: Vec<u8>,
    is_owed_time: bool,
    cancel: CancelToken,
    is_confined: bool,
}

impl Process {
    pub fn start(
        command: Command,
        memory: Option<u64>,
        activity: SharedActivity,
        cancel: &CancelToken,
    ) -> io::Result<Self> {
        let (family, streams) = Family::start(command, memory, cancel)?;
        Ok(Self {
            family,
            pipes: Pipes::new(streams)?,
            received: Received { activity, ..Received::default() },
            is_confined: memory.is_some(),
            line: Vec::new(),
            is_owed_time: true,
            cancel: cancel.clone(),
        })
    }

    /// If the bot has gone, that shows at the next [`Self::receive`], so it makes no difference how soon it went.
    pub fn send(&mut self, message: &str, clock: &mut Clock) -> Result<(), Trouble> {
        self.set_asked(true);
        self.line.clear();
        self.line.extend_from_slice(message.as_bytes());
        self.line.push(b'\n');
        let mut written = self.pipes.write(&self.line);
        while written < self.line.len() {
            let late = self.wait(true, clock)?;
            written += self.pipes.write(&self.line[written..]);
            if let Some(limit) = late.filter(|_| written < self.line.len()) {
                return Err(Trouble::NotReading(limit));
            }
        }
        Ok(())
    }

    /// The next line of standard output, without a byte order mark or space around it.
    pub fn receive(&mut self, clock: &mut Clock) -> Result<&[u8], Trouble> {
        let mut searched = 0;
        let mut failure = None;
        loop {
            let output = &mut self.received.output;
            searched += (&output[searched..]).skip_until(b'\n').unwrap_or(0);
            if searched > MAX_ANSWER {
                return Err(Trouble::Flood);
            }
            if output[..searched].ends_with(b"\n") {
                self.line.clear();
                self.line.extend(output.drain(..searched));
                if self.is_confined && clock.start.elapsed() >= LONG_ANSWER {
                    self.enforce_limits()?;
                }
                return Ok(self.line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&self.line).trim_ascii());
            }
            if let Some(failure) = failure {
                return Err(failure);
            }
            if self.received.output_ended {
                self.enforce_limits()?;
                return Err(self
                    .await_exit()
                    .map_or(Trouble::ClosedOutput, |status| Trouble::of_exit(status, &self.cancel)));
            }
            failure = self.wait(false, clock)?.map(Trouble::Silent);
            // A child of the bot may hold the pipes open after the bot has gone.
            if self.received.output.len() == searched
                && clock.start.elapsed() >= GLANCE
                && let Some(status) = self.family.exit_status()
            {
                self.enforce_limits()?;
                self.catch_up();
                failure = Some(Trouble::of_exit(status, &self.cancel));
            }
        }
    }

    /// Gives the limit if it had passed before this look, so that a delay on our side is never the bot's fault.
    fn wait(&mut self, for_room: bool, clock: &mut Clock) -> Result<Option<Duration>, Trouble> {
        if self.cancel.is_cancelled() {
            return Err(Trouble::Interrupted);
        }
        if self.is_confined && clock.start.elapsed() >= GLANCE {
            self.enforce_limits()?;
        }
        let time = clock.next_wait(GLANCE);
        self.pipes.wait(&mut self.received, for_room, time);
        Ok(clock.limit.filter(|_| time.is_zero()))
    }

    /// Says whether the bot is being waited for. It is from the moment that it is sent a message.
    pub fn set_asked(&self, is_asked: bool) {
        if self.is_confined {
            self.family.set_asked(is_asked);
        }
    }

    fn enforce_limits(&self) -> Result<(), Trouble> {
        self.family.enforce_limits().map_or(Ok(()), |excess| Err(Trouble::Killed(excess)))
    }

    /// Takes in what the bot has written already.
    fn catch_up(&mut self) {
        self.pipes.wait(&mut self.received, false, Duration::ZERO);
    }

    /// A whole line that has come already, or comes within this time, though nothing was asked.
    pub fn extra_line(&mut self, time: Option<Duration>) -> Option<String> {
        if let Some(time) = time.filter(|_| !self.received.output.contains(&b'\n')) {
            self.pipes.wait(&mut self.received, false, time);
        }
        let end = self.received.output.iter().position(|&byte| byte == b'\n')?;
        Some(text(self.received.output[..end].trim_ascii()))
    }

    /// Standard output that has not been received as a line.
    fn take_output(&mut self) -> Option<String> {
        Some(text(&std::mem::take(&mut self.received.output))).filter(|output| !output.is_empty())
    }

    /// Standard error since the last call.
    fn take_errors(&mut self) -> String {
        self.catch_up();
        let Received { errors, new_errors, .. } = &mut self.received;
        text(&errors[errors.len() - std::mem::take(new_errors)..])
    }

    pub fn take_census(&self) {
        self.family.take_census();
    }

    /// Closes the bot's input, and says how it ended if it then did.
    pub fn hang_up(&mut self) -> Option<ExitStatus> {
        self.is_owed_time = false;
        self.take_census();
        self.set_asked(true);
        self.pipes.close_input();
        self.await_exit()
    }

    /// Without a whole answer, it holds as much of one as there is.
    pub fn exchange(&mut self, sent: &str, answer: Option<String>, clock: &Clock) -> Exchange {
        let time = clock.start.elapsed();
        let errors = self.take_errors();
        Exchange { sent: sent.to_owned(), answer: answer.or_else(|| self.take_output()), errors, time }
    }

    /// Kills the bot at once. The fault quotes the end of its standard error.
    pub fn fault(mut self, cause: String, exchange: &Exchange) -> Fault {
        self.is_owed_time = false;
        Fault::new(cause).with_evidence(Exchange { errors: text(&self.received.errors), ..exchange.clone() }.evidence())
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.family.exit_status();
            let nap = if status.is_some() { Duration::ZERO } else { (start.elapsed() / 4).clamp(GLANCE / 50, GLANCE) };
            self.pipes.wait(&mut self.received, false, nap);
            if status.is_some() || start.elapsed() > if self.cancel.is_cancelled() { HURRIED_PARTING } else { PARTING }
            {
                return status;
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.is_owed_time {
            self.hang_up();
        }
    }
}

pub(super) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
