//! Starting an outside bot's processes, up to their answer to `hello`.

use std::io;
use std::sync::{Arc, Mutex, Once};
use std::time::Duration;

use super::activity::SharedActivity;
use super::clock::Clock;
use super::pipes::MAX_ANSWER;
use super::process::{BotProcess, ProcessError};
use super::program::Invocation;
use super::sandbox::READY;
use super::{Exchange, Program, messages};
use crate::sync::lock;
use crate::{BotContext, Fault};

/// How long bubblewrap may take to make a sandbox, on a machine that is very busy.
const SANDBOX_TIME: Duration = Duration::from_secs(60);
const SHORTAGE: &str = "The machine may be short of memory, processes or open files (see `ulimit -a`). Raise its limits, \
                        or ask for fewer --threads, or in a league for fewer --processes.";

/// Starts processes of one bot for one set of rules and one table size.
pub(crate) struct Launcher {
    name: String,
    program: Program,
    invocation: Invocation,
    hello: String,
    pub(super) context: BotContext,
    pub(super) activity: SharedActivity,
    warned_of_edit: Once,
    warned_of_annotations: Once,
    /// The process that showed that the bot starts. It takes the first seat.
    first: Mutex<Option<(BotProcess, Exchange)>>,
}

impl Launcher {
    /// Fails unless the bot starts and answers `hello`. After an interrupt nothing is known, and no game will count.
    pub fn new(name: &str, program: &Program, context: &BotContext) -> Result<Arc<Self>, Fault> {
        let launcher = Self {
            name: name.to_owned(),
            program: program.clone(),
            invocation: program.invocation(context).map_err(Fault::new)?,
            hello: messages::hello(context.rules(), context.players()),
            context: context.clone(),
            activity: context.activities.of(name),
            warned_of_edit: Once::new(),
            warned_of_annotations: Once::new(),
            first: Mutex::default(),
        };
        match launcher.launch() {
            Err(fault) if !context.is_cancelled() => Err(fault),
            first => Ok(Arc::new(Self { first: Mutex::new(first.ok()), ..launcher })),
        }
    }

    pub(super) fn launch(&self) -> Result<(BotProcess, Exchange), Fault> {
        if let Some(first) = lock(&self.first).take() {
            return Ok(first);
        }
        // A bot whose files have been taken away is not to blame for a failure to start.
        let mut process = self.start().or_else(|fault| self.refuse_edits().and(Err(fault)))?;
        let clock = &mut Clock::start(self.context.time_to_start());
        let greeted = self.greet(&mut process, clock);
        let exchange = process.exchange(&self.hello, clock);
        self.refuse_edits()?;
        if let Err(cause) = greeted {
            return Err(process.fault(cause, &exchange));
        }
        process.tree.lock().note_orphans();
        process.set_awaited(false);
        Ok((process, exchange))
    }

    /// Starts a process, and waits for its sandbox. None of the bot's code runs before that stands, so a failure there
    /// is the system's.
    fn start(&self) -> Result<BotProcess, Fault> {
        let is_confined = self.context.sandbox.is_some();
        let started = (self.invocation)().and_then(|it| BotProcess::start(it, &self.context, self.activity.clone()));
        let mut process = started.map_err(|error| match is_confined || is_shortage(&error) {
            true => Fault::of_the_system(format!("the system would not run it: {error}. {SHORTAGE}")),
            false => Fault::new(format!("the system would not run it: {error}. Check the program and its `#!` line.")),
        })?;
        let clock = &mut Clock::start(Some(SANDBOX_TIME));
        if !is_confined || process.receive(clock).is_ok_and(|line| line == READY.as_bytes()) {
            return Ok(process);
        }
        let problem = process.exchange("", clock).errors;
        Err(Fault::of_the_system(format!("its sandbox could not be made: {}\n{SHORTAGE}", problem.trim())))
    }

    /// Skips lines that are no JSON object, since libraries print banners.
    fn greet(&self, process: &mut BotProcess, clock: &mut Clock) -> Result<(), String> {
        const REMEDY: &str = "Answer `hello` with a JSON object on a line of its own, and flush it";
        let late = |limit: Duration| {
            format!("it gave no answer within {limit:?} of its start. {REMEDY}, or raise --start-time.")
        };
        let cause = |error| if let ProcessError::Silent(limit) = error { late(limit) } else { error.cause() };
        process.send(&self.hello, clock).map_err(cause)?;
        let mut skipped = 0;
        loop {
            let line = process.receive(clock).map_err(cause)?;
            if messages::is_object(line) {
                return Ok(());
            }
            lock(&self.activity).errors.add(&[line, b"\n"].concat());
            skipped += line.len() + 1;
            if skipped > MAX_ANSWER {
                return Err(format!("it printed over {} MB before any answer. {REMEDY}.", MAX_ANSWER >> 20));
            }
            if let Some(limit) = clock.limit.filter(|&limit| clock.spent() > limit) {
                return Err(late(limit));
            }
        }
    }

    /// A process that has just read an edited script is another bot than those that began the run.
    fn refuse_edits(&self) -> Result<(), Fault> {
        let Some(edit) = self.program.edit() else { return Ok(()) };
        let path = edit.path.display();
        // An unconfined bot may write its own data files. A confined one cannot.
        let is_gone = self.program.folder().is_some_and(|folder| !folder.exists());
        if edit.is_script || is_gone || self.context.sandbox.is_some() {
            return Err(Fault::of_the_system(format!(
                "{path} was edited or removed during the run, which would mix two versions. Put it back, or start again. To work \
                 on a bot meanwhile, run a copy of it."
            )));
        }
        self.warned_of_edit.call_once(|| {
            self.context.monitor().notify(&format!(
                "warning: {path} has changed during the run. If the bot reads it, its results mix two versions."
            ));
        });
        Ok(())
    }

    pub(super) fn warn_of_annotations(&self, problem: &str) {
        let name = &self.name;
        let warning = || format!("warning: bot `{name}` sent {problem}\nThey are left out, and its moves count.");
        self.warned_of_annotations.call_once(|| self.context.monitor().notify(&warning()));
    }
}

/// Whether the machine has run out of something, as against a program that it cannot run.
fn is_shortage(error: &io::Error) -> bool {
    #[cfg(unix)]
    let has_no_files =
        matches!(rustix::io::Errno::from_io_error(error), Some(rustix::io::Errno::MFILE | rustix::io::Errno::NFILE));
    #[cfg(not(unix))]
    let has_no_files = false;
    has_no_files
        || matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::OutOfMemory | io::ErrorKind::StorageFull)
}
