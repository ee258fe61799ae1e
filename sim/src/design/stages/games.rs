//! Ordinary games: who wins them, and how long they take.

use serde::{Deserialize, Serialize};
use shell_sprint_bots::BotKind;
use shell_sprint_engine::{BATCH, Colour, Rules, Standing};

use crate::design::figures::kinds::CardKind;
use crate::design::stages::lone_player::SeatScores;
use crate::design::stages::opening_hands::{HandCounter, HandsTally};
use crate::design::stages::stage::{StagePlay, StudyRun, entry};
use crate::design::stages::watched_tally::WatchedTally;
use crate::design::stages::watching::{Extras, GameCount, GameWatcher, KindPlaces};
use crate::design::study::workload::Workload;
use crate::{Arena, Error, Moments, Schedule, Tally, Transcript, Watcher, merge_fields};

/// Watching a game takes the slow reference engine, so a quick bot is watched only in a sample: its first batches, and
/// then one in 127. That number is prime, so every training has its share. Any bot is asked for its beliefs only there.
const FIRST_WATCHED: u64 = 256;
const WATCH_EVERY: u64 = 127;

struct OrdinaryGames<'a> {
    schedule: Schedule,
    rules: Rules,
    workload: &'a Workload,
    kinds: KindPlaces,
    counts: &'a [(&'static str, GameCount)],
    /// Whether the bot is so quick that only a sample of its games is watched.
    is_sampled: bool,
    /// The places in the roster of the different bots of a mixed table.
    table_bots: Vec<usize>,
    /// There is one if card values are wanted and the players are equal.
    hands: Option<HandCounter>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct GamesTally {
    /// For each seat, how often it had each standing.
    pub seats: Vec<Vec<u64>>,
    /// For each colour, how often its owner had each standing.
    pub colours: Vec<Vec<u64>>,
    /// The number of games of each length.
    pub lengths: Vec<u64>,
    pub stalled: u64,
    pub pace: WatchedTally,
    /// The scores of each bot of a mixed table.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub table: Vec<SeatScores>,
    #[serde(default, skip_serializing_if = "HandsTally::is_empty")]
    pub hands: HandsTally,
}

merge_fields!(GamesTally { seats, colours, lengths, stalled, pace, table, hands });

impl GamesTally {
    #[inline]
    pub fn add_seat(&mut self, seat: usize, role: Colour, standing: Standing) {
        *entry(entry(&mut self.seats, seat), standing.index()) += 1;
        *entry(entry(&mut self.colours, role.index()), standing.index()) += 1;
    }

    #[inline]
    pub fn add_length(&mut self, turns: u16, stalled: bool) {
        *entry(&mut self.lengths, turns.into()) += 1;
        self.stalled += u64::from(stalled);
    }

    fn has_every_hand(&self) -> bool {
        self.hands.games == self.lengths.iter().sum::<u64>()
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

/// Plays the ordinary games, and returns a tally for each training. Each watched game adds to the `counts`.
pub(crate) fn play(
    run: &mut StudyRun,
    workload: &Workload,
    counts: &[(&'static str, GameCount)],
) -> Result<Vec<GamesTally>, Error> {
    let StudyRun { key, rules, players, bot, .. } = *run;
    let (schedule, deals) = match &bot.table[..] {
        [] => (Schedule::solo(key, players), workload.games),
        table => (Schedule::rotating(key, table), workload.games.next_multiple_of(players as u64)),
    };
    let (kinds, is_sampled) = (KindPlaces::new(&rules, &CardKind::all(&rules)), bot.all_declare(BotKind::is_table));
    let hands = (bot.table.is_empty() && !workload.cards.is_empty()).then(|| run.hand_counter());
    let (counts_hands, table_bots) = (hands.is_some(), bot.table_bots());
    let games = OrdinaryGames { schedule, rules, workload, kinds, counts, is_sampled, table_bots, hands };
    let has_every_count = |saved: &GamesTally| counts.iter().all(|(_, it)| saved.pace.get(it.stored_as).is_some());
    let mut empty = GamesTally::default();
    empty.pace.counted = counts.iter().map(|(_, count)| (count.stored_as.to_owned(), Moments::default())).collect();
    let stage = StagePlay {
        deals,
        games_per_deal: 1,
        empty,
        can_extend: &|saved| (!workload.watched || has_every_count(saved)) && (!counts_hands || saved.has_every_hand()),
        play: &|arena, deals, tally, transcript| {
            let mut alike = deals.chunk_by(|&a, &b| is_in_sample(a) == is_in_sample(b));
            alike.try_for_each(|deals| games.play(arena, deals, tally, transcript))
        },
    };
    let tallies = run.play_stage(if workload.watched { "games" } else { "unwatched games" }, stage)?;
    if counts_hands && deals > 0 && tallies.iter().all(GamesTally::has_every_hand) {
        run.opening_hands = Some(tallies.iter().map(|tally| tally.hands.clone()).collect());
    }
    Ok(tallies)
}

pub(crate) fn is_in_sample(deal: u64) -> bool {
    let batch = deal / BATCH as u64;
    batch < FIRST_WATCHED || batch.is_multiple_of(WATCH_EVERY)
}

impl OrdinaryGames<'_> {
    /// The deals are all in the sample, or none is.
    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut GamesTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let Workload { watched, transcribed, .. } = *self.workload;
        let is_in_sample = is_in_sample(deals[0]);
        let extras = Extras { beliefs: is_in_sample && !self.rules.roles_are_open(), examples: transcribed };
        let is_watched = watched && (is_in_sample || !self.is_sampled);
        let mut so_far = std::mem::take(&mut tally.pace);
        let mut pace = is_watched.then(|| GameWatcher::new(&self.kinds, self.counts, extras, &mut so_far));
        let mut watcher = pace.as_mut().map(|pace| pace as &mut dyn Watcher);
        let transcript = if transcribed { transcript } else { &mut Transcript::default() };
        arena.play_ahead(&self.schedule, deals, transcript, watcher.as_deref_mut())?;
        for deals in deals.chunks(BATCH) {
            arena.play_deals(&self.schedule, deals, transcript, watcher.as_deref_mut())?;
            self.count(arena, deals, tally);
        }
        tally.pace = so_far;
        Ok(())
    }

    /// Counts the deals that the arena last played.
    fn count(&self, arena: &mut Arena, deals: &[u64], tally: &mut GamesTally) {
        let played = arena.played();
        let outcomes = &played.outcomes[0];
        for seat in 0..self.schedule.players() {
            for (&standing, role) in outcomes.standings[seat][..deals.len()].iter().zip(played.roles[0][seat]) {
                tally.add_seat(seat, role, standing);
            }
        }
        for (place, &bot) in self.table_bots.iter().enumerate() {
            for (lane, seating) in played.seatings[..deals.len()].iter().enumerate() {
                let seats = (0..self.schedule.players()).filter(|&seat| self.schedule.bot(seating, 0, seat) == bot);
                entry(&mut tally.table, place).add(&self.rules, seats.map(|seat| outcomes.standings[seat][lane]));
            }
        }
        for (&turns, stalled) in outcomes.turns[..deals.len()].iter().zip(outcomes.stalled) {
            tally.add_length(turns, stalled);
        }
        if let Some(hands) = &self.hands {
            hands.count(arena, &self.schedule, deals, &mut tally.hands);
        }
    }
}
