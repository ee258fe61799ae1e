//! What the runner needs to know of an experiment.

use rayon::ThreadPool;

use crate::{Error, Tally, Transcript};

/// The most deals that one call of [`Experiment::play`] is given, unless more are [played together](Outline).
pub const MAX_DEALS_AT_ONCE: usize = 512;

/// An interim look: what an experiment makes of its tally part of the way through.
#[derive(Clone, Debug, Default)]
pub struct Look {
    /// Whether to stop here.
    pub settled: bool,
    /// A few words for the progress line.
    pub note: String,
}

/// What is known of an experiment before it is played.
#[derive(Clone, Debug)]
pub struct Outline {
    /// The deals are numbered from 0 up to this.
    pub deals: u64,
    /// The games that one deal is played as.
    pub games_per_deal: u64,
    /// The fewest deals that a thread should take at a time, where playing them together is quicker.
    pub deals_together: u64,
    /// The name of the engine that plays, for `run.path` in the results.
    pub path: String,
}

/// Numbered deals, each of which can be played without the others, and a way to count them.
pub trait Experiment: Sync {
    /// What is counted.
    type Tally: Tally + Default;
    /// One thread's bots and scratch space.
    type Worker;

    /// How much it plays, and how. A log of long games needs the reference engine, so that depends on `is_logged`.
    fn outline(&self, is_logged: bool) -> Outline;

    /// A tally of no deals.
    fn empty_tally(&self) -> Self::Tally {
        Self::Tally::default()
    }

    /// Called once before any game is played, for work that all the threads of the pool can share.
    fn prepare(&self, _pool: &ThreadPool) {}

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

    /// Is given deals that lie on both sides of a look, before they are given to [`Self::play`] in parts. It may play
    /// them all together now, as [`Arena::play_ahead`](crate::Arena::play_ahead) does.
    fn play_ahead(&self, _worker: &mut Self::Worker, _deals: &[u64], _transcript: &Transcript) -> Result<(), Error> {
        Ok(())
    }

    /// Says from the tally so far whether to stop.
    fn look(&self, _tally: &Self::Tally) -> Look {
        Look::default()
    }
}
