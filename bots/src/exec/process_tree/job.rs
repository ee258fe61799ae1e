//! A process tree on Windows is a job object, which no descendant can leave. No bot is confined there.

use std::io;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, CreationFlags, JobObject};

use crate::exec::pipes::ChildPipes;

/// Ctrl-C does not reach such a group, so no bot dies of it before the run has heard it.
const NEW_PROCESS_GROUP: u32 = 0x200;

pub struct WindowsJob(Box<dyn ChildWrapper>);

impl WindowsJob {
    pub fn start(command: Command, _memory: Option<u64>) -> io::Result<Self> {
        let mut flags = CreationFlags(Default::default());
        flags.0.0 = NEW_PROCESS_GROUP;
        CommandWrap::from(command).wrap(flags).wrap(JobObject).spawn().map(Self)
    }

    pub fn take_pipes(&mut self) -> Option<ChildPipes> {
        Some((self.0.stdin().take()?, self.0.stdout().take()?, self.0.stderr().take()?))
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.0.try_wait().ok().flatten()
    }

    pub fn enforce_limits(&mut self) -> Option<String> {
        None
    }

    pub fn watch(&mut self) {}

    pub fn set_awaited(&mut self, _is_asked: bool) {}

    pub fn note_orphans(&mut self) {}

    pub fn kill(&mut self) {
        // It fails only if they have ended already.
        let _ = self.0.start_kill();
    }
}
