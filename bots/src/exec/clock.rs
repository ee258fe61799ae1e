//! The time that one exchange may take. Time in which the harness itself did not run is not charged.

use std::time::{Duration, Instant};

/// A wait that ends this much too late shows that the whole job was suspended, or that the machine stalled.
const OVERRUN: Duration = Duration::from_millis(30);

pub(super) struct Clock {
    pub start: Instant,
    /// `None` is no limit.
    pub limit: Option<Duration>,
    spent: Duration,
    /// When the last wait began, and how long it was to be at most.
    wait: (Instant, Duration),
}

impl Clock {
    pub fn start(limit: Option<Duration>) -> Self {
        let start = Instant::now();
        Self { start, limit, spent: Duration::ZERO, wait: (start, Duration::ZERO) }
    }

    /// The time that has been charged so far.
    pub fn spent(&mut self) -> Duration {
        self.next_wait(Duration::ZERO);
        self.spent
    }

    /// How long to wait now: `most`, or the time that is left.
    pub fn next_wait(&mut self, most: Duration) -> Duration {
        self.next_wait_at(Instant::now(), most)
    }

    fn next_wait_at(&mut self, now: Instant, most: Duration) -> Duration {
        let (began, length) = self.wait;
        if now - began <= length + OVERRUN {
            self.spent += now - began;
        }
        self.wait = (now, self.limit.map_or(most, |limit| limit.saturating_sub(self.spent).min(most)));
        self.wait.1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_use_up_the_limit_and_a_suspension_does_not() {
        let ms = Duration::from_millis;
        let mut clock = Clock::start(Some(ms(70)));
        let waits = [0, 50, 9000, 9020].map(|time| clock.next_wait_at(clock.start + ms(time), ms(50)));
        assert_eq!(waits, [50, 20, 20, 0].map(ms));
    }
}
