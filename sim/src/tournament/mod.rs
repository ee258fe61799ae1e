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
use self::head_to_head::count_meetings;
use self::inference::BeliefWatcher;
use crate::{
    Arena, Error, Experiment, MAX_DEALS_AT_ONCE, Outline, PlayedDeals, Roster, Schedule, Tally, Transcript, Watcher,
};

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
    /// Whether the bots' beliefs about the roles are scored. By default they are.
    pub(crate) scores_beliefs: bool,
}

impl Tournament {
    /// At least `games` games among `entries`, which are places in the roster and may repeat.
    ///
    /// Bots are seated by the order of their names, so the order in which they are listed changes no game.
    pub fn new(roster: Roster, entries: &[usize], seed: u64, games: u64, series: Option<usize>) -> Self {
        let mut by_name: Vec<usize> = (0..roster.bots.len()).collect();
        by_name.sort_by_key(|&bot| &roster.bots[bot].identity().name);
        let mut name_ranks = vec![0; by_name.len()];
        by_name.iter().enumerate().for_each(|(rank, &bot)| name_ranks[bot] = rank);
        let ranked: Vec<usize> = entries.iter().map(|&bot| name_ranks[bot]).collect();
        let mut schedule = Schedule::new(Key::from_seed(seed), &ranked, roster.context.players(), series);
        schedule.line_ups.as_flattened_mut().iter_mut().for_each(|bot| *bot = by_name[usize::from(*bot)] as u8);
        Self {
            roster,
            schedule,
            seed,
            entries: entries.to_vec(),
            name_ranks,
            games_asked: games,
            series,
            scores_beliefs: true,
        }
    }

    /// A table size that is known when compiling turns the loops into straight code.
    fn count<const PLAYERS: usize>(
        &self,
        counter: &mut ScoreCounter,
        played: &PlayedDeals,
        deals: &[u64],
        tally: &mut TournamentTally,
    ) {
        let (simd, schedule) = (self.roster.context.simd(), &self.schedule);
        simd.accelerate(
            #[inline(always)]
            || counter.count::<PLAYERS>(schedule, played, deals.len(), tally),
        );
        simd.accelerate(
            #[inline(always)]
            || count_meetings::<PLAYERS>(&mut tally.meetings, &self.name_ranks, schedule, played, deals),
        );
    }
}

impl Experiment for Tournament {
    type Tally = TournamentTally;
    type Worker = (Arena, ScoreCounter);

    fn outline(&self, is_logged: bool) -> Outline {
        self.roster.outline(&self.schedule, self.schedule.deals_for(self.games_asked), is_logged)
    }

    fn worker(&self) -> Self::Worker {
        (Arena::new(&self.roster), ScoreCounter::new(&self.roster, &self.schedule, self.series.is_some()))
    }

    fn play(
        &self,
        (arena, counter): &mut Self::Worker,
        deals: &[u64],
        tally: &mut TournamentTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let may_hold_beliefs = self.scores_beliefs && !self.roster.bots.iter().all(|bot| bot.is_table());
        let mut beliefs = may_hold_beliefs.then(|| BeliefWatcher::new(self.roster.bots.len(), &self.roster.context));
        let count =
            [Self::count::<2>, Self::count::<3>, Self::count::<4>, Self::count::<5>][self.schedule.players() - 2];
        let mut watcher = beliefs.as_mut().map(|beliefs| beliefs as &mut dyn Watcher);
        arena.play_ahead(&self.schedule, deals, transcript, watcher.as_deref_mut())?;
        for deals in deals.chunks(MAX_DEALS_AT_ONCE) {
            for deals in deals.chunks(BATCH) {
                let played = arena.play_deals(&self.schedule, deals, transcript, watcher.as_deref_mut())?;
                count(self, counter, played, deals, tally);
            }
            counter.empty_into(tally);
        }
        if let Some(beliefs) = beliefs {
            tally.readings.merge(&beliefs.readings);
            tally.opponent_readings.merge(&beliefs.by_opponent);
        }
        Ok(())
    }
}
