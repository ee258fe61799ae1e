//! A bot's process and all that it starts, which end together.

#[cfg(unix)]
mod descendants;
#[cfg(unix)]
mod group;
#[cfg(windows)]
mod job;
mod streams;

use std::io;
use std::process::{Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

#[cfg(unix)]
use group::Members;
#[cfg(windows)]
use job::Members;

use self::streams::Streams;
use crate::CancelToken;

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
    pub fn start(mut command: Command, run: &CancelToken) -> io::Result<(Self, Streams)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let alone = (!cfg!(target_os = "linux")).then(|| lock(&STARTING));
        let family = Self(Arc::new(Mutex::new(Members::start(command)?)));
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

    /// The bytes of memory that each of the bot's descendants holds, where the system tells.
    pub fn memory(&self) -> Vec<u64> {
        lock(&self.0).memory()
    }

    /// Notes the members that could not be traced once their parents have gone.
    pub fn take_census(&self) {
        lock(&self.0).take_census();
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        lock(&self.0).kill();
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
