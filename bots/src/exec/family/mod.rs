//! A bot's process and all that it starts, which end together.

#[cfg(unix)]
mod descendants;
mod excess;
#[cfg(unix)]
mod group;
#[cfg(windows)]
mod job;
#[cfg(unix)]
mod pausing;
mod streams;
#[cfg(unix)]
mod usage;

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak, mpsc};
use std::time::Duration;

#[cfg(unix)]
use group::Members;
#[cfg(windows)]
use job::Members;

pub(super) use self::excess::Excess;
use self::streams::Streams;
use crate::CancelToken;

/// How often a confined bot is measured, even while nobody waits for it.
const WATCH_EVERY: Duration = Duration::from_millis(250);

/// Each family, and the run that it plays in.
static LIVING: Mutex<Vec<(Weak<Mutex<Members>>, CancelToken)>> = Mutex::new(Vec::new());
/// On macOS a new pipe is open to inheritance for a moment, and a bot that started just then would keep it.
static STARTING: Mutex<()> = Mutex::new(());

/// Ends the bot processes of every run at once, for when the program is about to exit.
pub fn kill_all() {
    kill_where(|_| true);
}

/// Ends the bot processes of the run that has this token, for when there is no time to wind up.
pub fn kill_all_of(run: &CancelToken) {
    kill_where(|token| token.is_same(run));
}

fn kill_where(is_meant: impl Fn(&CancelToken) -> bool) {
    let living = lock(&LIVING);
    let meant = living.iter().filter(|(_, token)| is_meant(token));
    meant.filter_map(|(members, _)| members.upgrade()).for_each(|members| lock(&members).kill());
}

/// Dropping it kills whoever is left.
pub(super) struct Family(Arc<Mutex<Members>>);

impl Family {
    /// `memory` is the limit of a confined bot.
    pub fn start(mut command: Command, memory: Option<u64>, run: &CancelToken) -> io::Result<(Self, Streams)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let alone = (!cfg!(target_os = "linux")).then(|| lock(&STARTING));
        let family = Self(match memory {
            Some(memory) => start_watched(command, memory)?,
            None => Arc::new(Mutex::new(Members::start(command, None)?)),
        });
        drop(alone);
        let streams = lock(&family.0).take_streams().ok_or_else(|| io::Error::other("it has no pipes"))?;
        let mut living = lock(&LIVING);
        living.retain(|(members, _)| members.strong_count() > 0);
        living.push((Arc::downgrade(&family.0), run.clone()));
        Ok((family, streams))
    }

    /// How the bot's own process ended, if it has.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        lock(&self.0).exit_status()
    }

    /// Measures a confined bot, and kills it if it has passed a limit. Returns the limit that it was killed for.
    pub fn enforce_limits(&self) -> Option<Excess> {
        lock(&self.0).enforce_limits()
    }

    /// Says whether the bot is being waited for. A confined bot that computes while it is not gets paused.
    pub fn set_asked(&self, is_asked: bool) {
        lock(&self.0).set_asked(is_asked);
    }

    /// Notes the members that could not be traced once their parents have gone.
    pub fn take_census(&self) {
        lock(&self.0).take_census();
    }
}

/// Starts a confined bot from a thread of its own, which then keeps measuring it. Linux ends a sandbox when the thread
/// that started it ends, and the caller's thread may not last.
fn start_watched(command: Command, memory: u64) -> io::Result<Arc<Mutex<Members>>> {
    let (sender, started) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let members = Members::start(command, Some(memory)).map(|members| Arc::new(Mutex::new(members)));
        let watched = members.as_ref().map(Arc::downgrade).unwrap_or_default();
        drop(sender.send(members));
        loop {
            std::thread::sleep(WATCH_EVERY);
            let Some(members) = watched.upgrade() else { return };
            lock(&members).watch();
        }
    })?;
    started.recv().map_err(io::Error::other)?
}

impl Drop for Family {
    fn drop(&mut self) {
        lock(&self.0).kill();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
