//! A process tree on Unix is a process group, led by a guard that kills it if the harness dies first.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::Once;

use rustix::process::{Pid, Resource, Rlimit, Signal, getrlimit, kill_process_group, setrlimit};

use super::descendants::orphans;
use super::pausing::Pauses;
use super::usage;
use crate::exec::pipes::ChildPipes;

/// Nothing is ever written to the guard's input, so the read returns when this process is gone.
const GUARD: &str = "trap '' HUP INT TERM; read -r _; kill -s KILL 0";

pub struct ProcessGroup {
    bot: Child,
    /// There is no guard without a shell, or for a confined bot, whose sandbox ends with this process.
    guard: Option<Child>,
    orphans: Vec<OwnedFd>,
    /// The bytes that a confined bot may use.
    memory: Option<u64>,
    /// The cause, if it was killed for passing a limit.
    excess: Option<String>,
    pauses: Option<Pauses>,
    killed: bool,
}

impl ProcessGroup {
    pub fn start(mut command: Command, memory: Option<u64>) -> io::Result<Self> {
        allow_many_pipes();
        // This process may have inherited more than its standard streams, and a bot must not reach files through them.
        close_fds::set_fds_cloexec_threadsafe(3, &[]);
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", GUARD]).env_clear().process_group(0);
        guard.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let guard = match memory.is_none().then(|| guard.spawn()).transpose() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            spawned => spawned?,
        };
        match command.process_group(guard.as_ref().map_or(0, |guard| guard.id().cast_signed())).spawn() {
            Ok(bot) => {
                let pauses = memory.map(|_| Pauses::new(Pid::from_child(&bot)));
                Ok(Self { bot, guard, orphans: Vec::new(), memory, excess: None, pauses, killed: false })
            }
            Err(error) => {
                // Waiting closes its input.
                let _ = guard.map(|mut guard| guard.wait());
                Err(error)
            }
        }
    }

    pub fn take_pipes(&mut self) -> Option<ChildPipes> {
        Some((self.bot.stdin.take()?, self.bot.stdout.take()?, self.bot.stderr.take()?))
    }

    /// How the bot's own process ended, if it has.
    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        // The numbers of its processes may now pass to others, which must get no signal.
        self.bot.try_wait().ok().flatten().inspect(|_| self.pauses = None)
    }

    /// Notes the processes that have left the group now, since they cannot be traced once their parents have gone.
    pub fn note_orphans(&mut self) {
        if self.memory.is_none() && self.exit_status().is_none() {
            self.orphans.extend(orphans(Pid::from_child(&self.bot)));
        }
    }

    /// Kills a confined bot that has passed a limit. Returns the cause, if it was ever killed for that.
    pub fn enforce_limits(&mut self) -> Option<String> {
        if let (Some(memory), None) = (self.memory, self.exit_status()) {
            self.excess = usage::excess(Pid::from_child(&self.bot), memory);
            if self.excess.is_some() {
                self.kill();
            }
        }
        self.excess.clone()
    }

    /// Makes the periodic checks of a confined bot.
    pub fn watch(&mut self) {
        self.enforce_limits();
        self.pauses.iter_mut().for_each(Pauses::check);
    }

    /// Says whether the bot is being waited for. A confined bot that computes while it is not gets paused.
    pub fn set_awaited(&mut self, is_awaited: bool) {
        self.pauses.iter_mut().for_each(if is_awaited { Pauses::begin_turn } else { Pauses::end_turn });
    }

    pub fn kill(&mut self) {
        if std::mem::replace(&mut self.killed, true) {
            return;
        }
        self.pauses = None;
        self.note_orphans();
        #[cfg(target_os = "linux")]
        for orphan in self.orphans.drain(..) {
            let _ = rustix::process::pidfd_send_signal(orphan, Signal::KILL);
        }
        // The bot may have made a group of its own, as `timeout` does. Whatever fails here has ended already.
        for leader in self.guard.iter_mut().chain([&mut self.bot]) {
            let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
            let _ = leader.kill().and_then(|()| leader.wait());
        }
    }
}

/// A bot takes four files for each seat of each thread, and the usual limit is 1,024, or 256 on macOS.
fn allow_many_pipes() {
    static RAISED: Once = Once::new();
    RAISED.call_once(|| {
        let Rlimit { current: Some(current), maximum } = getrlimit(Resource::Nofile) else { return };
        let wishes = [65_536, 10_240].map(|files: u64| files.min(maximum.unwrap_or(files)).max(current));
        let _ = wishes
            .into_iter()
            .find(|&files| setrlimit(Resource::Nofile, Rlimit { current: Some(files), maximum }).is_ok());
    });
}
