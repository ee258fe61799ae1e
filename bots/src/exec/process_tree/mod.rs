//! A bot's process and all that it starts, which end together.

#[cfg(unix)]
mod descendants;
#[cfg(unix)]
mod group;
#[cfg(windows)]
mod job;
#[cfg(unix)]
mod pausing;
#[cfg(unix)]
mod usage;

use std::io;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex, MutexGuard, Weak, mpsc};
use std::time::Duration;

#[cfg(unix)]
use group::ProcessGroup as PlatformTree;
#[cfg(windows)]
use job::WindowsJob as PlatformTree;

use super::pipes::ChildPipes;
use crate::CancelToken;
use crate::sync::lock;

/// How often a confined bot is measured, even while nobody waits for it.
const WATCH_EVERY: Duration = Duration::from_millis(250);

/// Every process tree, with the token of the run that it plays in.
static RUNNING: Mutex<Vec<(Weak<Mutex<PlatformTree>>, CancelToken)>> = Mutex::new(Vec::new());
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
    let running = lock(&RUNNING);
    let meant = running.iter().filter(|(_, token)| is_meant(token));
    meant.filter_map(|(tree, _)| tree.upgrade()).for_each(|tree| lock(&tree).kill());
}

/// A bot's process and its descendants. Dropping it kills all that are left.
pub(super) struct ProcessTree(Arc<Mutex<PlatformTree>>);

impl ProcessTree {
    /// `memory` is the limit of a confined bot, in bytes.
    pub fn start(mut command: Command, memory: Option<u64>, run: &CancelToken) -> io::Result<(Self, ChildPipes)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let alone = (!cfg!(target_os = "linux")).then(|| lock(&STARTING));
        let tree = Self(match memory {
            Some(memory) => start_watched(command, memory)?,
            None => Arc::new(Mutex::new(PlatformTree::start(command, None)?)),
        });
        drop(alone);
        let streams = lock(&tree.0).take_pipes().ok_or_else(|| io::Error::other("it has no pipes"))?;
        let mut running = lock(&RUNNING);
        running.retain(|(tree, _)| tree.strong_count() > 0);
        running.push((Arc::downgrade(&tree.0), run.clone()));
        Ok((tree, streams))
    }

    pub fn lock(&self) -> MutexGuard<'_, PlatformTree> {
        lock(&self.0)
    }
}

/// Starts a confined bot from a thread of its own, which then keeps measuring it. Linux ends a sandbox when the thread
/// that started it ends, and the caller's thread may not last.
fn start_watched(command: Command, memory: u64) -> io::Result<Arc<Mutex<PlatformTree>>> {
    let (sender, started) = mpsc::channel();
    std::thread::Builder::new().spawn(move || {
        let tree = PlatformTree::start(command, Some(memory)).map(|tree| Arc::new(Mutex::new(tree)));
        let watched = tree.as_ref().map(Arc::downgrade).unwrap_or_default();
        drop(sender.send(tree));
        loop {
            std::thread::sleep(WATCH_EVERY);
            let Some(tree) = watched.upgrade() else { return };
            lock(&tree).watch();
        }
    })?;
    started.recv().map_err(io::Error::other)?
}

impl Drop for ProcessTree {
    fn drop(&mut self) {
        lock(&self.0).kill();
    }
}
