//! A bot's descendants that have left its process group. Only Linux lets us find them.

#[cfg(not(target_os = "linux"))]
pub(super) use elsewhere::Strays;
#[cfg(target_os = "linux")]
pub(super) use linux::Strays;

#[cfg(target_os = "linux")]
mod linux {
    use std::fs;
    use std::os::fd::OwnedFd;

    use rustix::process::{Pid, PidfdFlags, Signal, getpgid, pidfd_open, pidfd_send_signal};

    /// Handles, since a process's number may pass to another after it has ended.
    #[derive(Default)]
    pub struct Strays(Vec<OwnedFd>);

    impl Strays {
        pub fn note_below(&mut self, bot: Pid) {
            let group = getpgid(Some(bot));
            let mut unvisited = children(bot);
            while let Some(process) = unvisited.pop() {
                if getpgid(Some(process)) != group {
                    self.0.extend(pidfd_open(process, PidfdFlags::empty()));
                }
                unvisited.extend(children(process));
            }
        }

        pub fn kill(&mut self) {
            for process in self.0.drain(..) {
                let _ = pidfd_send_signal(process, Signal::KILL);
            }
        }
    }

    fn children(parent: Pid) -> Vec<Pid> {
        let threads = fs::read_dir(format!("/proc/{}/task", parent.as_raw_nonzero())).into_iter().flatten().flatten();
        let lists: String =
            threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
        lists.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod elsewhere {
    #[derive(Default)]
    pub struct Strays {}

    impl Strays {
        pub fn note_below(&mut self, _bot: rustix::process::Pid) {}

        pub fn kill(&mut self) {}
    }
}
