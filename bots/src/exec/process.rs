//! A running bot, as something that takes lines and gives lines within a time.

use std::io::{self, BufRead};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use super::Exchange;
use super::activity::SharedActivity;
use super::clock::Clock;
use super::pipes::{MAX_ANSWER, Pipes, Received};
use super::process_tree::ProcessTree;
use crate::{BotContext, CancelToken, Fault};

/// How often a wait checks for an interrupt, or for an exit that left the pipes open.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// No bot can take much memory in less time than this, so a quicker answer is not followed by measuring it.
const LONG_ANSWER: Duration = Duration::from_millis(10);
/// How long a bot has to exit once its input or output has closed, and how long in a run that is cancelled.
const GRACE_PERIOD: Duration = Duration::from_secs(2);
const CANCELLED_GRACE_PERIOD: Duration = Duration::from_millis(100);

/// Why a line could not be sent or received.
pub(super) enum ProcessError {
    /// It gave no answer within this time, for which the remedy depends on what it was asked.
    Silent(Duration),
    Other(String),
}

const INTERRUPTED: &str = "it was interrupted.";

/// Whether it died of SIGTERM or SIGINT, or exited as a shell and Java then do.
fn is_terminated(status: ExitStatus) -> bool {
    #[cfg(unix)]
    let signal = std::os::unix::process::ExitStatusExt::signal(&status);
    #[cfg(not(unix))]
    let signal = None;
    matches!(signal.or(status.code().map(|code| code.wrapping_sub(128))), Some(2 | 15))
}

impl ProcessError {
    /// A scheduler sends SIGTERM to every process of a job, and ours may come last. That is no fault of the bot's.
    fn of_exit(status: ExitStatus, cancel: &CancelToken) -> Self {
        if is_terminated(status) {
            let start = Instant::now();
            while !cancel.is_cancelled() && start.elapsed() < Duration::from_secs(1) {
                std::thread::sleep(POLL_INTERVAL);
            }
        }
        Self::Other(match status.code() {
            _ if cancel.is_cancelled() => INTERRUPTED.into(),
            Some(0) => "it exited with status 0. A bot must run until its input closes.".into(),
            Some(code) => format!("it exited with status {code}."),
            None => format!("it was ended by {status}."),
        })
    }

    pub fn cause(self) -> String {
        match self {
            Self::Silent(limit) => format!(
                "it gave no answer within {limit:?}. End each answer with a newline and flush it, or raise --move-time."
            ),
            Self::Other(cause) => cause,
        }
    }
}

/// Dropping it closes the bot's input and gives it a moment to exit, unless it has [faulted](Self::fault).
pub(super) struct BotProcess {
    pub tree: ProcessTree,
    pipes: Pipes,
    received: Received,
    line: Vec<u8>,
    /// Whether `line` holds an answer in the exchange that is under way.
    has_answered: bool,
    has_grace_period: bool,
    cancel: CancelToken,
    is_confined: bool,
}

impl BotProcess {
    pub fn start(command: Command, context: &BotContext, activity: SharedActivity) -> io::Result<Self> {
        let memory = context.sandbox.as_ref().map(|sandbox| sandbox.memory);
        let cancel = context.monitor().cancel_token();
        let (tree, streams) = ProcessTree::start(command, memory, cancel)?;
        Ok(Self {
            tree,
            pipes: Pipes::new(streams)?,
            received: Received { activity, ..Received::default() },
            is_confined: memory.is_some(),
            line: Vec::new(),
            has_answered: false,
            has_grace_period: true,
            cancel: cancel.clone(),
        })
    }

    /// Sends a line. A bot that has exited is noticed only by the next [`Self::receive`], so that the fault does not
    /// depend on how soon it exited.
    pub fn send(&mut self, message: &str, clock: &mut Clock) -> Result<(), ProcessError> {
        self.set_awaited(true);
        self.line.clear();
        self.line.extend_from_slice(message.as_bytes());
        self.line.push(b'\n');
        let mut written = self.pipes.write(&self.line);
        while written < self.line.len() {
            let late = self.wait(true, clock)?;
            written += self.pipes.write(&self.line[written..]);
            if let Some(limit) = late.filter(|_| written < self.line.len()) {
                return Err(ProcessError::Other(format!("it did not read its input within {limit:?}.")));
            }
        }
        Ok(())
    }

    /// The next line of standard output, without a byte order mark or space around it.
    pub fn receive(&mut self, clock: &mut Clock) -> Result<&[u8], ProcessError> {
        let mut searched = 0;
        let mut failure = None;
        loop {
            let output = &mut self.received.output;
            searched += (&output[searched..]).skip_until(b'\n').unwrap_or(0);
            if searched > MAX_ANSWER {
                return Err(ProcessError::Other(format!("its answer is longer than {} MB.", MAX_ANSWER >> 20)));
            }
            if output[..searched].ends_with(b"\n") {
                self.line.clear();
                self.line.extend(output.drain(..searched));
                if self.is_confined && clock.start.elapsed() >= LONG_ANSWER {
                    self.enforce_limits()?;
                }
                self.has_answered = true;
                return Ok(trimmed(&self.line));
            }
            if let Some(failure) = failure {
                return Err(failure);
            }
            if self.received.output_ended {
                self.enforce_limits()?;
                let status =
                    self.await_exit().ok_or_else(|| ProcessError::Other("it closed its standard output.".into()))?;
                return Err(ProcessError::of_exit(status, &self.cancel));
            }
            failure = self.wait(false, clock)?.map(ProcessError::Silent);
            // A child of the bot may hold the pipes open after the bot has gone.
            if self.received.output.len() == searched
                && clock.start.elapsed() >= POLL_INTERVAL
                && let Some(status) = self.exit_status()
            {
                self.enforce_limits()?;
                self.catch_up();
                failure = Some(ProcessError::of_exit(status, &self.cancel));
            }
        }
    }

    /// Waits once on the pipes. Returns the time limit if it had passed before this wait, so that the bot gets a last
    /// look and a delay on our side is never its fault.
    fn wait(&mut self, for_room: bool, clock: &mut Clock) -> Result<Option<Duration>, ProcessError> {
        if self.cancel.is_cancelled() {
            return Err(ProcessError::Other(INTERRUPTED.into()));
        }
        if self.is_confined && clock.start.elapsed() >= POLL_INTERVAL {
            self.enforce_limits()?;
        }
        let time = clock.next_wait(POLL_INTERVAL);
        self.pipes.wait(&mut self.received, for_room, time);
        Ok(clock.limit.filter(|_| time.is_zero()))
    }

    /// Begins or ends an exchange. The bot is waited for from the moment that it is sent a message.
    pub fn set_awaited(&mut self, is_awaited: bool) {
        self.has_answered = false;
        if self.is_confined {
            self.tree.lock().set_awaited(is_awaited);
        }
    }

    fn enforce_limits(&self) -> Result<(), ProcessError> {
        self.tree.lock().enforce_limits().map_or(Ok(()), |cause| Err(ProcessError::Other(cause)))
    }

    fn exit_status(&self) -> Option<ExitStatus> {
        self.tree.lock().exit_status()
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

    /// Closes the bot's input, and says how it ended if it then did.
    pub fn hang_up(&mut self) -> Option<ExitStatus> {
        self.has_grace_period = false;
        self.tree.lock().note_orphans();
        self.set_awaited(true);
        self.pipes.close_input();
        self.await_exit()
    }

    /// The record of an exchange that has just ended. Without a whole answer, it holds as much of one as has come.
    pub fn exchange(&mut self, sent: &str, clock: &Clock) -> Exchange {
        let time = clock.start.elapsed();
        self.catch_up();
        let Received { output, errors, new_errors, .. } = &mut self.received;
        let answer = self.has_answered.then(|| text(trimmed(&self.line)));
        let answer = answer.or_else(|| (!output.is_empty()).then(|| text(&std::mem::take(output))));
        let errors = text(&errors[errors.len() - std::mem::take(new_errors)..]);
        Exchange { sent: sent.to_owned(), answer, errors, time }
    }

    /// Kills the bot at once. The fault quotes the end of its standard error.
    pub fn fault(mut self, cause: String, exchange: &Exchange) -> Fault {
        self.has_grace_period = false;
        let evidence = Exchange { errors: text(&self.received.errors), ..exchange.clone() }.evidence();
        Fault { evidence: Some(evidence), ..Fault::new(cause) }
    }

    fn await_exit(&mut self) -> Option<ExitStatus> {
        let start = Instant::now();
        loop {
            let status = self.exit_status();
            let pause = (start.elapsed() / 4).clamp(POLL_INTERVAL / 50, POLL_INTERVAL);
            self.pipes.wait(&mut self.received, false, if status.is_some() { Duration::ZERO } else { pause });
            let grace_period = if self.cancel.is_cancelled() { CANCELLED_GRACE_PERIOD } else { GRACE_PERIOD };
            if status.is_some() || start.elapsed() > grace_period {
                return status;
            }
        }
    }
}

impl Drop for BotProcess {
    fn drop(&mut self) {
        if self.has_grace_period {
            self.hang_up();
        }
    }
}

fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

pub(super) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
