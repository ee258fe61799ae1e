//! One experiment, as far as it has come.

use crate::{ByTranscript, Error, Experiment, FileMark, Look, Outline, SavedStage, Tally};

pub struct StageState<'a, E: Experiment> {
    pub name: &'a str,
    pub experiment: &'a E,
    pub outline: Outline,
    /// How many deals this process is to count.
    pub share: u64,
    pub done: u64,
    pub tally: E::Tally,
    pub look: Look,
    /// The engine that played last.
    pub path: String,
}

impl<'a, E: Experiment> StageState<'a, E> {
    pub fn new(name: &'a str, experiment: &'a E, share: u64, outline: Outline) -> Self {
        let tally = experiment.empty_tally();
        Self { name, experiment, outline, share, done: 0, tally, look: Look::default(), path: String::new() }
    }

    /// Counts deals that another process played.
    pub fn add(&mut self, saved: &SavedStage) -> Result<(), Error> {
        self.tally.merge(&saved.tally()?);
        self.done += saved.deals;
        self.look.settled |= saved.settled;
        if saved.deals > 0 {
            self.path.clone_from(&saved.path);
        }
        Ok(())
    }

    pub fn is_over(&self) -> bool {
        self.done == self.share || self.look.settled
    }

    pub fn games(&self) -> u64 {
        self.done * self.outline.games_per_deal
    }

    pub fn saved(&self, ends: ByTranscript<FileMark>) -> SavedStage {
        SavedStage {
            name: self.name.to_owned(),
            deals: self.done,
            games: self.games(),
            settled: self.look.settled,
            path: self.path.clone(),
            ends,
            tally: serde_json::value::to_raw_value(&self.tally).expect("a tally is made of integers"),
        }
    }
}
