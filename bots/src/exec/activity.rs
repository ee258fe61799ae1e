//! What a run notes of its outside bots besides their moves: how long they took, and their standard error.

use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::sync::lock;

/// The bytes that are kept of the start of a bot's standard error, and of its end.
const HEAD_BYTES: usize = 50_000;
const TAIL_BYTES: usize = 200_000;
/// A time is rounded down to this many leading bits, which is exact to 3%.
const LEADING_BITS: u32 = 6;

/// How long a bot's moves took, from sending a turn to its answer.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MoveTimes {
    /// The number of moves for each rounded time in microseconds.
    counts: BTreeMap<u64, u64>,
    longest: u64,
}

impl MoveTimes {
    pub(super) fn add(&mut self, time: Duration) {
        let microseconds = time.as_micros() as u64;
        let dropped = (u64::BITS - microseconds.leading_zeros()).saturating_sub(LEADING_BITS);
        *self.counts.entry(microseconds >> dropped << dropped).or_default() += 1;
        self.longest = self.longest.max(microseconds);
    }

    /// Adds another's moves to these.
    pub fn merge(&mut self, other: &Self) {
        other.counts.iter().for_each(|(&time, moves)| *self.counts.entry(time).or_default() += moves);
        self.longest = self.longest.max(other.longest);
    }

    /// The number of moves that were timed.
    pub fn moves(&self) -> u64 {
        self.counts.values().sum()
    }

    /// The time within which this share of the moves was made: 0.5 gives the median.
    pub fn quantile(&self, share: f64) -> Duration {
        let wanted = (share * self.moves() as f64).ceil() as u64;
        let mut seen = 0;
        let reached = self.counts.iter().find(|(_, moves)| {
            seen += **moves;
            seen >= wanted
        });
        Duration::from_micros(reached.map_or(0, |(&time, _)| time))
    }

    /// The time of the slowest move.
    pub fn longest(&self) -> Duration {
        Duration::from_micros(self.longest)
    }
}

/// The first 50 kB and the last 200 kB of what a bot wrote.
#[derive(Clone, Debug, Default)]
pub struct ErrorText {
    head: Vec<u8>,
    tail: VecDeque<u8>,
    left_out: u64,
}

impl ErrorText {
    /// Appends some bytes.
    pub fn add(&mut self, bytes: &[u8]) {
        let (head, tail) = bytes.split_at(bytes.len().min(HEAD_BYTES - self.head.len()));
        self.head.extend_from_slice(head);
        self.tail.extend(tail);
        let excess = self.tail.len().saturating_sub(TAIL_BYTES);
        self.tail.drain(..excess);
        self.left_out += excess as u64;
    }

    /// Appends another text, and counts what that one left out.
    pub fn append(&mut self, later: &Self) {
        let (first, second) = later.tail.as_slices();
        [&later.head[..], first, second].into_iter().for_each(|bytes| self.add(bytes));
        self.left_out += later.left_out;
    }

    /// Whether nothing was written.
    pub fn is_empty(&self) -> bool {
        self.head.is_empty()
    }

    /// What is kept, without characters that could steer a terminal. A line marks what was left out.
    pub fn text(&self) -> String {
        let gap = if self.left_out > 0 { format!("\n[{} bytes left out]\n", self.left_out) } else { String::new() };
        let bytes: Vec<u8> = self.head.iter().chain(gap.as_bytes()).chain(&self.tail).copied().collect();
        let is_odd = |letter: char| letter.is_control() && !matches!(letter, '\n' | '\t');
        String::from_utf8_lossy(&bytes).replace("\r\n", "\n").replace('\r', "\n").replace(is_odd, "?")
    }
}

/// What all the processes of one bot have done.
#[derive(Clone, Debug, Default)]
pub struct Activity {
    /// The times of its legal answers, and of the turns at which it ran out of time.
    pub times: MoveTimes,
    /// Its standard error, and the lines that it printed before its first answer.
    pub errors: ErrorText,
}

pub(super) type SharedActivity = Arc<Mutex<Activity>>;

/// The [`Activity`] of each outside bot of a run. Its clones share their contents.
#[derive(Clone, Debug, Default)]
pub struct Activities(Arc<Mutex<BTreeMap<String, SharedActivity>>>);

impl Activities {
    pub(super) fn of(&self, bot: &str) -> SharedActivity {
        lock(&self.0).entry(bot.to_owned()).or_default().clone()
    }

    /// Adds what a bot wrote to standard error elsewhere to what it has written here.
    pub fn copy_errors(&self, bot: &str, elsewhere: &Self) {
        let errors = lock(&elsewhere.of(bot)).errors.clone();
        lock(&self.of(bot)).errors.append(&errors);
    }

    /// What each bot has done so far, by its name.
    pub fn all(&self) -> BTreeMap<String, Activity> {
        lock(&self.0).iter().map(|(bot, shared)| (bot.clone(), lock(shared).clone())).collect()
    }

    /// What each bot has done since the last call, by its name.
    pub fn take(&self) -> BTreeMap<String, Activity> {
        lock(&self.0).iter().map(|(bot, shared)| (bot.clone(), std::mem::take(&mut *lock(shared)))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_are_within_three_percent_and_the_longest_is_exact() {
        let mut times = MoveTimes::default();
        (1..=1000).for_each(|milliseconds| times.add(Duration::from_millis(milliseconds)));
        for (share, truth) in [(0.5, 0.5), (0.99, 0.99)] {
            assert!((0.968..=1.0).contains(&(times.quantile(share).as_secs_f64() / truth)));
        }
        assert_eq!((times.moves(), times.longest()), (1000, Duration::from_secs(1)));
    }

    #[test]
    fn a_long_text_keeps_both_its_ends() {
        let mut errors = ErrorText::default();
        errors.add(b"first\x1b\n");
        (0..100).for_each(|_| errors.add(&[b'x'; 10_000]));
        errors.add(b"last");
        let text = errors.text();
        assert!(text.starts_with("first?\n") && text.ends_with("last") && text.contains("[750011 bytes left out]"));
    }
}
