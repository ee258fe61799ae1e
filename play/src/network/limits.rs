//! How fast one address may connect, ask, and guess the code.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};
use shell_sprint_sim::locked;

use crate::refusal::Refusal;

const PER_SECOND: NonZeroU32 = NonZeroU32::new(50).unwrap();
/// Loading the page takes about 50 requests, and several screens may share one address.
const REQUEST_BURST: NonZeroU32 = NonZeroU32::new(500).unwrap();
/// This is more, so that a client that connects anew for each request is told why it is refused.
const CONNECTION_BURST: NonZeroU32 = NonZeroU32::new(1000).unwrap();
const WRONG_CODES: u32 = 10;
const WRONG_CODES_TIME: Duration = Duration::from_secs(60);
/// Addresses that have been quiet are forgotten once there are this many.
const REMEMBERED: usize = 1024;

pub struct RateLimits {
    connections: DefaultKeyedRateLimiter<IpAddr>,
    requests: DefaultKeyedRateLimiter<IpAddr>,
    /// How many wrong codes each address has given, and when it gave the first of them.
    wrong_codes: Mutex<HashMap<IpAddr, (u32, Instant)>>,
}

impl RateLimits {
    pub fn new() -> Self {
        let limiter = |burst| RateLimiter::keyed(Quota::per_second(PER_SECOND).allow_burst(burst));
        Self { connections: limiter(CONNECTION_BURST), requests: limiter(REQUEST_BURST), wrong_codes: Mutex::default() }
    }

    pub fn allows_connection(&self, peer: IpAddr) -> bool {
        allows(&self.connections, peer)
    }

    pub fn allows_request(&self, peer: IpAddr) -> bool {
        allows(&self.requests, peer)
    }

    /// After too many wrong codes even the right one is refused, since otherwise the guessing could go on.
    pub fn judge_code(&self, peer: IpAddr, is_right: bool) -> Result<(), Refusal> {
        let mut wrong_codes = locked(&self.wrong_codes);
        wrong_codes.retain(|_, (_, since)| since.elapsed() < WRONG_CODES_TIME);
        if wrong_codes.get(&peer).is_some_and(|&(count, _)| count >= WRONG_CODES) {
            return Err(Refusal::TooManyCodes);
        }
        if is_right {
            return Ok(());
        }
        wrong_codes.entry(peer).or_insert((0, Instant::now())).0 += 1;
        Err(Refusal::WrongCode)
    }
}

fn allows(limiter: &DefaultKeyedRateLimiter<IpAddr>, peer: IpAddr) -> bool {
    if limiter.len() > REMEMBERED {
        limiter.retain_recent();
    }
    limiter.check_key(&peer).is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_address_uses_up_only_its_own_allowance() {
        let (limits, [greedy, other]) = (RateLimits::new(), [1, 2].map(|last| IpAddr::from([127, 0, 0, last])));
        assert!((1000..1500).contains(&(0..2000).filter(|_| limits.allows_connection(greedy)).count()));
        assert!((500..1000).contains(&(0..2000).filter(|_| limits.allows_request(greedy)).count()));
        assert!((0..WRONG_CODES).all(|_| matches!(limits.judge_code(greedy, false), Err(Refusal::WrongCode))));
        assert!(matches!(limits.judge_code(greedy, true), Err(Refusal::TooManyCodes)));
        assert!(limits.allows_connection(other) && limits.allows_request(other));
        assert!(limits.judge_code(other, true).is_ok());
    }
}
