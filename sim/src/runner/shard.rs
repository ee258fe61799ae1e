//! One machine's part of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// The most shards that a run may have.
pub const MAX_SHARDS: u64 = 10_000;

// In each round, every shard in turn takes a block of deals. Saved shards depend on these sizes.
/// The first blocks are small, so that even a short run of slow bots is shared evenly.
const SMALL_BLOCK: u64 = 4;
const SMALL_ROUNDS: u64 = 64;
/// The rest are whole batches of the vector engine.
const BLOCK: u64 = 64;
const DEALS_IN_SMALL_BLOCKS: u64 = SMALL_BLOCK * SMALL_ROUNDS;

/// The round that a deal is in, among `count` shards.
pub(crate) fn round(deal: u64, count: u64) -> u64 {
    match deal / count {
        place @ ..DEALS_IN_SMALL_BLOCKS => place / SMALL_BLOCK,
        place => SMALL_ROUNDS + (place - DEALS_IN_SMALL_BLOCKS) / BLOCK,
    }
}

/// The size of the block at a place among a shard's own deals.
fn block(place: u64) -> u64 {
    if place < DEALS_IN_SMALL_BLOCKS { SMALL_BLOCK } else { BLOCK }
}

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

    /// Which part it is, from 0.
    pub fn index(self) -> u64 {
        self.index
    }

    /// How many parts there are.
    pub fn count(self) -> u64 {
        self.count
    }

    /// How many of a stage's first `deals` deals are this shard's.
    pub(crate) fn share(self, deals: u64) -> u64 {
        let block = block(deals / self.count);
        let round = block * self.count;
        deals / round * block + (deals % round).saturating_sub(block * self.index).min(block)
    }

    /// Appends the numbers of the deals at these places among the shard's own.
    pub(crate) fn deals(self, places: Range<u64>, numbers: &mut Vec<u64>) {
        match self.count {
            1 => numbers.extend(places),
            count => numbers.extend(places.map(|place| {
                let within = place & (block(place) - 1);
                (place - within) * count + self.index * block(place) + within
            })),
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
    fn shards_hold_every_deal_once_and_in_order() {
        for (count, deals) in (1..8).flat_map(|count| (0..2500).step_by(7).map(move |deals| (count, deals))) {
            let mut numbers = Vec::new();
            for shard in (0..count).map(|index| Shard { index, count }) {
                shard.deals(0..shard.share(deals), &mut numbers);
            }
            // The sort is stable, so it puts each round's blocks in the order of the shards.
            numbers.sort_by_key(|&deal| super::round(deal, count));
            assert_eq!(numbers, Vec::from_iter(0..deals), "{count} shards");
        }
    }
}
