//! An experiment whose deals are shared out among a bot's trainings, with a tally for each.

use shell_sprint_bots::BotKind;
use shell_sprint_engine::BATCH;

use super::trainings::Trainings;
use crate::{Arena, Error, Experiment, Tally, Transcript};

/// What a stage does with its deals.
pub(super) trait StagePlay: Sync {
    type Tally: Tally + Default;

    fn games_per_deal(&self) -> u64;

    fn empty_tally(&self) -> Self::Tally {
        Self::Tally::default()
    }

    /// As [`Experiment::can_extend`].
    fn can_extend(&self, _saved: &Self::Tally) -> bool {
        true
    }

    /// Whether its games go to the log and the records.
    fn is_transcribed(&self) -> bool {
        false
    }

    /// Plays deals of one [batch](Trainings::batch_of).
    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut Self::Tally,
        transcript: &mut Transcript,
    ) -> Result<(), Error>;
}

pub(super) struct StudyStage<'a, S> {
    pub play: S,
    pub deals: u64,
    pub trainings: &'a Trainings,
    /// Trainings that play soon. Threads train them while they would else wait for this one.
    pub waiting: &'a [&'a Trainings],
}

impl<S: StagePlay> Experiment for StudyStage<'_, S> {
    /// By training.
    type Tally = Vec<S::Tally>;
    type Worker = Result<Vec<Arena>, Error>;

    fn deals(&self) -> u64 {
        self.deals
    }

    fn games_per_deal(&self) -> u64 {
        self.play.games_per_deal()
    }

    fn empty_tally(&self) -> Self::Tally {
        (0..self.trainings.bot.trainings()).map(|_| self.play.empty_tally()).collect()
    }

    fn worker(&self) -> Self::Worker {
        self.waiting.iter().for_each(|trainings| trainings.prepare());
        self.trainings.arenas()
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
        let transcript = if self.play.is_transcribed() { transcript } else { unwritten };
        for batch in deals.chunk_by(|&a, &b| self.trainings.batch_of(a) == self.trainings.batch_of(b)) {
            let training = self.trainings.training_of(batch[0]);
            self.play.play(&mut arenas[training], batch, &mut tally[training], transcript)?;
        }
        Ok(())
    }

    fn can_extend(&self, saved: &Self::Tally) -> bool {
        saved.iter().all(|tally| self.play.can_extend(tally))
    }

    fn deals_together(&self) -> u64 {
        if self.trainings.bot.any_declares(BotKind::is_batched) { BATCH as u64 } else { 1 }
    }

    fn path(&self, _: &Transcript) -> String {
        self.trainings.engine().to_string()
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
