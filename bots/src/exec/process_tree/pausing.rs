//! Pausing a confined bot between its turns, once it has been seen to compute then. It could otherwise take the
//! processor from a rival whose clock is running.

use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

use super::descendants::descendants;

/// Linux counts processor time in ticks of this length.
const TICK: Duration = Duration::from_millis(10);
/// How much more processor time than it was waited for a bot may use between two checks.
const SLACK: Duration = Duration::from_millis(50);

pub struct Pauses {
    bubblewrap: Pid,
    /// When it was last sent a message, if it is still being waited for.
    awaited_since: Option<Instant>,
    /// How long it has been waited for since the last check.
    waited: Duration,
    /// Its processor time at the last check.
    used: Duration,
    computes_between_turns: bool,
    paused: Vec<Pid>,
}

impl Pauses {
    pub fn new(bubblewrap: Pid) -> Self {
        let (waited, used, paused) = Default::default();
        Self { bubblewrap, awaited_since: Some(Instant::now()), waited, used, computes_between_turns: false, paused }
    }

    pub fn begin_turn(&mut self) {
        self.awaited_since.get_or_insert_with(Instant::now);
        self.paused.drain(..).for_each(|process| _ = kill_process(process, Signal::CONT));
    }

    pub fn end_turn(&mut self) {
        self.waited += self.awaited_since.take().map(|time| time.elapsed()).unwrap_or_default();
        if self.computes_between_turns {
            self.paused = descendants(self.bubblewrap);
            self.paused.iter().for_each(|&process| _ = kill_process(process, Signal::STOP));
        }
    }

    /// Compares the processor time that it has used with the time that it was given.
    pub fn check(&mut self) {
        if let Some(since) = &mut self.awaited_since {
            self.waited += std::mem::replace(since, Instant::now()).elapsed();
        }
        let used = descendants(self.bubblewrap).into_iter().filter_map(processor_time).sum();
        self.computes_between_turns |= used > self.used + self.waited + SLACK;
        (self.waited, self.used) = (Duration::ZERO, used);
        if self.awaited_since.is_none() {
            self.end_turn();
        }
    }
}

/// The time of a process, and of the children that it has waited for.
fn processor_time(process: Pid) -> Option<Duration> {
    let stat = std::fs::read_to_string(format!("/proc/{}/stat", process.as_raw_nonzero())).ok()?;
    let fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some(TICK * fields.skip(11).take(4).flat_map(str::parse::<u32>).sum())
}
