//! Ordinary games: who wins them, and how long they take.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Rules};

use crate::design::figures::kinds::CardKind;
use crate::design::stages::lone_player::SeatScores;
use crate::design::stages::stage::{StagePlay, entry};
use crate::design::stages::watched_tally::WatchedTally;
use crate::design::stages::watching::{Extras, GameCount, GameWatcher};
use crate::{Arena, Error, Moments, Schedule, Tally, Transcript, Watcher};

/// Watching a game takes the reference engine. So of a quick bot's batches only the first are watched, and then one in
/// a number that is prime, so that every training has its share. Any bot is asked for its beliefs in those alone.
const FIRST_WATCHED: u64 = 256;
const WATCH_EVERY: u64 = 127;

/// Which games are followed turn by turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Watch {
    Nothing,
    Sample,
    All,
}

pub(crate) struct OrdinaryGames {
    pub schedule: Schedule,
    pub kinds: Vec<CardKind>,
    pub counts: Vec<(&'static str, GameCount)>,
    pub watch: Watch,
    pub transcribed: bool,
    pub rules: Rules,
    /// The places of the different bots of a mixed table.
    pub table_bots: Vec<usize>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GamesTally {
    /// By seat, then by standing.
    pub seats: Vec<Vec<u64>>,
    /// By colour, then by its owner's standing.
    pub colours: Vec<Vec<u64>>,
    /// The number of games of each length.
    pub lengths: Vec<u64>,
    pub stalled: u64,
    pub pace: WatchedTally,
    /// As [`OrdinaryGames::table_bots`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<SeatScores>,
}

impl Tally for GamesTally {
    fn merge(&mut self, other: &Self) {
        self.seats.merge(&other.seats);
        self.colours.merge(&other.colours);
        self.lengths.merge(&other.lengths);
        self.stalled += other.stalled;
        self.pace.merge(&other.pace);
        self.table.merge(&other.table);
    }
}

/// The moments of deals of one game each, from how often each of the `values` came up.
pub(crate) fn moments(counts: &[u64], values: impl IntoIterator<Item = u32>) -> Moments {
    let mut moments = Moments::default();
    for (&deals, value) in counts.iter().zip(values) {
        let n = i128::from(deals);
        let x = i128::from(deals) * i128::from(value);
        moments.merge(&Moments { deals, x, n, xx: x * i128::from(value), xn: x, nn: n });
    }
    moments
}

impl StagePlay for OrdinaryGames {
    type Tally = GamesTally;

    fn games_per_deal(&self) -> u64 {
        1
    }

    fn empty_tally(&self) -> GamesTally {
        let counted = self.counts.iter().map(|(_, count)| (count.stored_as.to_owned(), Moments::default())).collect();
        GamesTally { pace: WatchedTally { counted, ..WatchedTally::default() }, ..GamesTally::default() }
    }

    fn can_extend(&self, saved: &GamesTally) -> bool {
        self.watch == Watch::Nothing || self.counts.iter().all(|(_, count)| saved.pace.has(count.stored_as))
    }

    fn is_transcribed(&self) -> bool {
        self.transcribed
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut GamesTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let batch = deals[0] / BATCH as u64;
        let sampled = batch < FIRST_WATCHED || batch.is_multiple_of(WATCH_EVERY);
        let watched = self.watch == Watch::All || (self.watch == Watch::Sample && sampled);
        let extras = Extras { beliefs: sampled && !self.rules.roles_are_open(), examples: self.transcribed };
        let mut pace = watched.then(|| GameWatcher::new(&self.kinds, &self.counts, extras, &mut tally.pace));
        let watcher = pace.as_mut().map(|pace| pace as &mut dyn Watcher);
        let played = arena.play_deals(&self.schedule, deals, transcript, watcher)?;
        let outcomes = &played.outcomes[0];
        for seat in 0..self.schedule.players() {
            let by_standing = entry(&mut tally.seats, seat);
            for (standing, role) in outcomes.standings[seat][..deals.len()].iter().zip(played.roles[0][seat]) {
                *entry(by_standing, standing.index()) += 1;
                *entry(entry(&mut tally.colours, role.index()), standing.index()) += 1;
            }
        }
        for (place, &bot) in self.table_bots.iter().enumerate() {
            for (lane, seating) in played.seatings[..deals.len()].iter().enumerate() {
                let seats = (0..self.schedule.players()).filter(|&seat| self.schedule.bot(seating, 0, seat) == bot);
                entry(&mut tally.table, place).add(&self.rules, seats.map(|seat| outcomes.standings[seat][lane]));
            }
        }
        for (&turns, stalled) in outcomes.turns[..deals.len()].iter().zip(outcomes.stalled) {
            *entry(&mut tally.lengths, turns.into()) += 1;
            tally.stalled += u64::from(stalled);
        }
        Ok(())
    }
}
