//! A bot's process and all that it starts, which end together.

#[cfg(unix)]
mod group;
#[cfg(windows)]
mod job;
#[cfg(unix)]
mod strays;

use std::io;
use std::process::{ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

#[cfg(unix)]
use group::Members;
#[cfg(windows)]
use job::Members;

type Streams = (ChildStdin, ChildStdout, ChildStderr);

static LIVING: Mutex<Vec<Weak<Mutex<Members>>>> = Mutex::new(Vec::new());

/// Ends every bot process at once, for when there is no time to wind up.
pub fn kill_all() {
    lock(&LIVING).iter().filter_map(Weak::upgrade).for_each(|members| lock(&members).kill());
}

/// Dropping it kills whoever is left.
pub(super) struct Family(Arc<Mutex<Members>>);

impl Family {
    pub fn start(mut command: Command) -> io::Result<(Self, Streams)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let family = Self(Arc::new(Mutex::new(Members::start(command)?)));
        let streams = lock(&family.0).take_streams().ok_or_else(|| io::Error::other("it has no pipes"))?;
        let mut living = lock(&LIVING);
        living.retain(|members| members.strong_count() > 0);
        living.push(Arc::downgrade(&family.0));
        Ok((family, streams))
    }

    /// How the bot's own process ended, if it has.
    pub fn exit_status(&self) -> Option<ExitStatus> {
        lock(&self.0).exit_status()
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
