//! `run`: any mix of bots, on duplicate deals.

mod counter;
mod head_to_head;
mod inference;
mod inference_by_opponent;
mod results;
mod scores;
mod tally;

pub use head_to_head::{HeadToHead, Rating, RatingTable};
pub use inference::{Calibration, Inference};
pub use inference_by_opponent::OpponentInference;
pub use results::{ColourPerformance, Par, Performance, SeatPerformance, StrategyResult, TournamentResults};
use shell_sprint_engine::{BATCH, Key};
pub use tally::TournamentTally;

use self::counter::ScoreCounter;
use self::inference::BeliefWatcher;
use crate::{Arena, Error, Experiment, Roster, Schedule, Transcript, Watcher};

/// Any mix of bots, each playing every deal from every seat.
pub struct Tournament {
    roster: Roster,
    schedule: Schedule,
    seed: u64,
    /// The bots as they were listed, as places in the roster.
    entries: Vec<usize>,
    /// For each place in the roster, the bot's place in the order of the names.
    name_ranks: Vec<usize>,
    games_asked: u64,
    series: Option<usize>,
}

impl Tournament {
    /// At least `games` games among `entries`, which are places in the roster and may repeat.
    ///
    /// Bots are seated by the order of their names, so the order in which they are listed changes no game.
    pub fn new(roster: Roster, entries: &[usize], seed: u64, games: u64, series: Option<usize>) -> Self {
        let mut by_name: Vec<usize> = (0..roster.bots().len()).collect();
        by_name.sort_by_key(|&bot| &roster.bots()[bot].identity().name);
        let mut name_ranks = vec![0; by_name.len()];
        by_name.iter().enumerate().for_each(|(rank, &bot)| name_ranks[bot] = rank);
        let ranked: Vec<usize> = entries.iter().map(|&bot| name_ranks[bot]).collect();
        let schedule = Schedule::new(Key::from_seed(seed), &ranked, roster.context().players(), series.unwrap_or(1))
            .with_bots_at(&by_name)
            .numbering_series(series);
        Self { roster, schedule, seed, entries: entries.to_vec(), name_ranks, games_asked: games, series }
    }
}

/// One thread's part of a [`Tournament`].
pub struct TournamentWorker {
    arena: Arena,
    counter: ScoreCounter,
}

impl Experiment for Tournament {
    type Tally = TournamentTally;
    type Worker = TournamentWorker;

    fn deals(&self) -> u64 {
        self.schedule.deals_for(self.games_asked)
    }

    fn games_per_deal(&self) -> u64 {
        self.schedule.games_per_deal()
    }

    fn empty_tally(&self) -> TournamentTally {
        TournamentTally::default()
    }

    fn worker(&self) -> TournamentWorker {
        TournamentWorker {
            arena: Arena::new(&self.roster),
            counter: ScoreCounter::new(&self.roster, &self.schedule, self.series.is_some()),
        }
    }

    fn play(
        &self,
        worker: &mut TournamentWorker,
        deals: &[u64],
        tally: &mut TournamentTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let may_hold_beliefs = !self.roster.bots().iter().all(|bot| bot.is_table());
        let mut beliefs = may_hold_beliefs.then(|| BeliefWatcher::new(self.roster.bots().len()));
        let simd = self.roster.context().simd();
        for deals in deals.chunks(BATCH) {
            let watcher = beliefs.as_mut().map(|beliefs| beliefs as &mut dyn Watcher);
            let played = worker.arena.play_deals(&self.schedule, deals, transcript, watcher)?;
            worker.counter.count(simd, &self.schedule, played, deals.len());
            head_to_head::count_meetings(simd, &self.name_ranks, &self.schedule, &mut tally.meetings, played, deals);
        }
        worker.counter.empty_into(tally);
        if let Some(beliefs) = beliefs {
            beliefs.empty_into(&mut tally.readings, &mut tally.opponent_readings);
        }
        Ok(())
    }

    fn deals_together(&self) -> u64 {
        self.roster.games_in_step() as u64
    }

    fn path(&self, is_logged: bool) -> String {
        self.roster.path(&self.schedule, is_logged)
    }
}
