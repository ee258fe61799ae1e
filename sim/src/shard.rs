//! One machine's part of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most shards that a run may have.
pub const MAX_SHARDS: u64 = 10_000;

/// Shards take turns in blocks of this many deals. Saved shards depend on it.
pub(crate) const BLOCK: u64 = 16;

/// Part `index` of `count`: every `count`th block of deals. No deal changes hands when a run is extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    index: u64,
    count: u64,
}

impl Shard {
    /// A run that is not split.
    pub const WHOLE: Self = Self { index: 0, count: 1 };

    pub fn index(self) -> u64 {
        self.index
    }

    pub fn count(self) -> u64 {
        self.count
    }

    /// How many of a stage's first `deals` deals are this shard's.
    pub(crate) fn share(self, deals: u64) -> u64 {
        let round = BLOCK * self.count;
        deals / round * BLOCK + (deals % round).saturating_sub(BLOCK * self.index).min(BLOCK)
    }

    /// Appends the numbers of the deals at these places among the shard's own.
    pub(crate) fn deals(self, places: Range<u64>, numbers: &mut Vec<u64>) {
        match self.count {
            1 => numbers.extend(places),
            count => numbers.extend(places.map(|place| (place / BLOCK * count + self.index) * BLOCK + place % BLOCK)),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        match numbers {
            Some((index, count @ 1..=MAX_SHARDS)) if index < count => Ok(Self { index, count }),
            Some((_, count @ 1..=MAX_SHARDS)) => {
                Err(format!("shards count from 0, so give 0/{count} to {}/{count}", count - 1))
            }
            _ => Err(format!("give I/N, such as 0/8, with N from 1 to {MAX_SHARDS}")),
        }
    }
}

impl From<Shard> for String {
    fn from(shard: Shard) -> Self {
        shard.to_string()
    }
}

impl TryFrom<String> for Shard {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::Shard;

    #[test]
    fn shards_hold_every_deal_once() {
        for (count, deals) in (1..8).flat_map(|count| (0..260).map(move |deals| (count, deals))) {
            let mut numbers = Vec::new();
            for shard in (0..count).map(|index| Shard { index, count }) {
                shard.deals(0..shard.share(deals), &mut numbers);
            }
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(0..deals), "{count} shards");
        }
    }
}
