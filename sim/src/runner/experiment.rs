//! What the runner needs to know of an experiment.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Error, Transcript};

/// The most deals that one call of [`Experiment::play`] is given.
pub const MAX_DEALS_AT_ONCE: usize = 512;

/// Counts in integers. Merging must give the same whatever the split and the order.
pub trait Tally: Send + Serialize + DeserializeOwned {
    /// Adds another's counts to these.
    fn merge(&mut self, other: &Self);
}

impl Tally for u64 {
    fn merge(&mut self, other: &Self) {
        *self += other;
    }
}

/// The shorter list is taken to end in empty tallies.
impl<T: Tally + Default> Tally for Vec<T> {
    fn merge(&mut self, other: &Self) {
        if self.len() < other.len() {
            self.resize_with(other.len(), T::default);
        }
        self.iter_mut().zip(other).for_each(|(ours, theirs)| ours.merge(theirs));
    }
}

/// What an experiment makes of its tally part of the way through.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Whether to stop here.
    pub settled: bool,
    /// For the progress line.
    pub note: String,
}

/// Numbered deals, each of which can be played without the others, and a way to count them.
pub trait Experiment: Sync {
    /// What is counted.
    type Tally: Tally;
    /// One thread's bots and scratch space.
    type Worker;

    /// The deals are numbered from 0 up to this.
    fn deals(&self) -> u64;

    /// The games that one deal is played as.
    fn games_per_deal(&self) -> u64;

    /// A tally of no deals.
    fn empty_tally(&self) -> Self::Tally;

    /// Called once on each thread that plays.
    fn worker(&self) -> Self::Worker;

    /// Plays these deals, in this order, and adds them to `tally`.
    fn play(
        &self,
        worker: &mut Self::Worker,
        deals: &[u64],
        tally: &mut Self::Tally,
        transcript: &mut Transcript,
    ) -> Result<(), Error>;

    /// The name of the engine that plays, for `run` in the results.
    fn path(&self, transcript: &Transcript) -> String;

    /// The fewest deals that a thread should take at a time, where playing them together is quicker.
    fn deals_together(&self) -> u64 {
        1
    }

    /// Whether more deals can be added to a saved tally. If an earlier version counted less than this one does, they
    /// cannot, and the stage starts again.
    fn can_extend(&self, _saved: &Self::Tally) -> bool {
        true
    }

    /// The first number of deals beyond `done` at which to [look](Self::look). It must depend on nothing else, so
    /// that the point at which a run stops does not depend on the threads.
    fn next_look(&self, _done: u64) -> Option<u64> {
        None
    }

    /// Says from the tally so far whether to stop.
    fn look(&self, _tally: &Self::Tally) -> Look {
        Look::default()
    }
}
