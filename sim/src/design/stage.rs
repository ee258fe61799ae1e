//! An experiment whose deals are shared out among a troupe's trainings, with a tally for each.

use super::troupe::Troupe;
use crate::{Arena, Error, Experiment, Tally, Transcript};

/// What a stage does with its deals.
pub(super) trait Script: Sync {
    type Tally: Tally + Default;

    fn games_per_deal(&self) -> u64;

    /// Whether its games go to the log and the records.
    fn is_transcribed(&self) -> bool {
        false
    }

    /// Plays deals of one [batch](Troupe::batch_of).
    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut Self::Tally,
        transcript: &mut Transcript,
    ) -> Result<(), Error>;
}

pub(super) struct Stage<'a, S> {
    pub script: S,
    pub deals: u64,
    pub troupe: &'a Troupe,
    /// Troupes that play soon. Threads train them while they would else wait for this one.
    pub waiting: &'a [&'a Troupe],
}

impl<S: Script> Experiment for Stage<'_, S> {
    /// By training.
    type Tally = Vec<S::Tally>;
    type Worker = Result<Vec<Arena>, Error>;

    fn deals(&self) -> u64 {
        self.deals
    }

    fn games_per_deal(&self) -> u64 {
        self.script.games_per_deal()
    }

    fn empty_tally(&self) -> Self::Tally {
        (0..self.troupe.performer.trainings()).map(|_| S::Tally::default()).collect()
    }

    fn worker(&self) -> Self::Worker {
        self.waiting.iter().for_each(|troupe| troupe.rehearse());
        self.troupe.arenas()
    }

    fn play(
        &self,
        worker: &mut Self::Worker,
        deals: &[u64],
        tally: &mut Self::Tally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let arenas = worker.as_mut().map_err(|error| error.clone())?;
        let unwritten = &mut Transcript::default();
        let transcript = if self.script.is_transcribed() { transcript } else { unwritten };
        for batch in deals.chunk_by(|&a, &b| self.troupe.batch_of(a) == self.troupe.batch_of(b)) {
            let training = self.troupe.training_of(batch[0]);
            self.script.play(&mut arenas[training], batch, &mut tally[training], transcript)?;
        }
        Ok(())
    }

    fn path(&self, transcript: &Transcript) -> String {
        let in_lanes = self.troupe.plays_in_lanes() && !(self.script.is_transcribed() && transcript.is_wanted());
        if in_lanes { self.troupe.setting.simd().to_string() } else { "reference".into() }
    }
}

/// The entry of a tally's list, which grows to hold it.
#[inline]
pub(super) fn entry<T: Default>(list: &mut Vec<T>, index: usize) -> &mut T {
    if list.len() <= index {
        list.resize_with(index + 1, T::default);
    }
    &mut list[index]
}
