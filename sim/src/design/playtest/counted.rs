//! Counting games that were played earlier, one at a time, into the tallies that a study has.

use shell_sprint_engine::{BATCH, Game, Outcome, Record, Rules, Simd};

use super::timing::{MoveTiming, TimingTally};
use crate::Tally;
use crate::design::figures::measured::TrainingsAre;
use crate::design::measures::table;
use crate::design::stages::card_values;
use crate::design::stages::game_figures::GameFigures;
use crate::design::stages::games::{GamesTally, is_in_sample};
use crate::design::stages::opening_hands::HandCounter;
use crate::design::stages::watching::{Extras, GameCount, GameWatcher, KindPlaces};
use crate::design::{Analysis, CardKind};
use crate::log::LoggedGame;

/// A run plays each deal several times, so its games are not independent. Its deals are shared among this many groups,
/// and the intervals then allow for how the groups differ, as they do for a bot's trainings.
const GROUPS: usize = 24;
/// Fewer games than this show only large differences.
pub const FEW_GAMES: u64 = 100;

/// A game that was played to its end.
pub enum FinishedGame<'a> {
    /// A game of a log, which has its hands.
    Logged {
        /// The game.
        game: &'a LoggedGame,
        /// The number of its deal, if the log says.
        deal: Option<u64>,
        /// Whether all its players are move tables, of whose games `balance` follows only a sample turn by turn.
        is_sampled: bool,
    },
    /// A game of a move sheet, which has the roles and the moves alone.
    Noted(&'a Record),
}

#[derive(Default)]
struct Group {
    tally: GamesTally,
    /// The games whose opening hands are yet to be counted, which is done a batch at a time.
    openings: Vec<(Game, Outcome)>,
}

/// The games of one table size. Its memory does not grow with their number.
pub struct CountedGames {
    pub(super) rules: Rules,
    pub(super) players: usize,
    counts: Vec<(&'static str, GameCount)>,
    kinds: Vec<CardKind>,
    kind_places: KindPlaces,
    hands: HandCounter,
    groups: Vec<Group>,
    deals: usize,
    last_deal: Option<u64>,
    repeats_deals: bool,
    timing: TimingTally,
    pub(super) games_with_hands: u64,
    pub(super) people_seats: u64,
}

impl CountedGames {
    /// No games yet.
    pub fn new(rules: &Rules, players: usize) -> Self {
        let kinds = CardKind::all(rules);
        Self {
            rules: *rules,
            players,
            counts: table::counted(),
            kind_places: KindPlaces::new(rules, &kinds),
            kinds,
            hands: HandCounter::new(rules, players, Simd::OFF),
            groups: (0..GROUPS).map(|_| Group::default()).collect(),
            deals: 0,
            last_deal: None,
            repeats_deals: false,
            timing: TimingTally::default(),
            games_with_hands: 0,
            people_seats: 0,
        }
    }

    /// Counts a game, which must have these rules and this many players.
    pub fn add(&mut self, game: FinishedGame) {
        let (record, outcome, deal, is_watched, has_hands) = match game {
            FinishedGame::Logged { game, deal, is_sampled } => {
                self.timing.add(game);
                self.people_seats += game.people.len() as u64;
                // The games of a series in the browser share a deal's number, but not a shuffle.
                let deal = deal.filter(|_| game.people.is_empty());
                (&game.record, game.outcome, deal, !is_sampled || deal.is_none_or(is_in_sample), true)
            }
            FinishedGame::Noted(record) => {
                self.people_seats += self.players as u64;
                (record, record.game().outcome(), None, true, false)
            }
        };
        let is_repeat = deal.is_some() && deal == self.last_deal;
        self.repeats_deals |= is_repeat;
        (self.last_deal, self.deals) = (deal, self.deals + usize::from(!is_repeat));

        let Group { tally, openings } = &mut self.groups[self.deals % GROUPS];
        for (seat, &role) in record.game().roles().iter().enumerate() {
            tally.add_seat(seat, role, outcome.standings[seat]);
        }
        tally.add_length(outcome.turns, outcome.stalled);
        if is_watched {
            let extras = Extras { beliefs: false, examples: false };
            GameWatcher::new(&self.kind_places, &self.counts, extras, &mut tally.pace)
                .replay(record, &outcome, has_hands);
        }
        if has_hands {
            self.games_with_hands += 1;
            openings.push((*record.opening(), outcome));
            if openings.len() == BATCH {
                self.hands.count_played(openings, &mut tally.hands);
                openings.clear();
            }
        }
    }

    /// How long people took, if any log says.
    pub(super) fn timing(&self) -> Option<MoveTiming> {
        self.timing.figures()
    }

    /// The figures, at the same seconds a turn as those of the `bots`.
    pub(super) fn analysis(&self, bots: &Analysis, has_card_values: bool) -> Analysis {
        let mut tallies = vec![GamesTally::default(); if self.repeats_deals { GROUPS } else { 1 }];
        for (place, group) in self.groups.iter().enumerate() {
            let tally = &mut tallies[if self.repeats_deals { place } else { 0 }];
            tally.merge(&group.tally);
            self.hands.count_played(&group.openings, &mut tally.hands);
        }
        let (rules, players) = (self.with_a_likely_limit(&tallies, bots), self.players);
        let (seconds_per_turn, trainings_are) = (bots.seconds_per_turn, TrainingsAre::OnePlayer);
        let figures = GameFigures { rules, players, seconds_per_turn, trainings_are, tallies: &tallies };
        let mut analysis = Analysis { rules: self.rules, ..figures.analysis(&self.counts) };
        let gains: Vec<_> = tallies.into_iter().map(|tally| tally.hands.kinds).collect();
        let wanted = if has_card_values { &self.kinds[..] } else { &[] };
        card_values::write_figures(&gains, trainings_are, wanted, &mut analysis);
        analysis
    }

    /// An interval allows for one unseen game of `max_turns`, which would swamp a dozen real ones. So for a few games
    /// that limit is lowered in proportion, but not below the longest game that they or the `bots` had.
    fn with_a_likely_limit(&self, tallies: &[GamesTally], bots: &Analysis) -> Rules {
        let games: u64 = tallies.iter().flat_map(|tally| &tally.lengths).sum();
        let longest = tallies.iter().map(|tally| tally.lengths.len()).fold(bots.lengths.len(), usize::max);
        let limit = self.rules.max_turns();
        let likely = (limit * games.min(FEW_GAMES) as usize / FEW_GAMES as usize).max(longest).min(limit);
        self.rules.with(&[("max_turns", &likely.to_string())]).unwrap_or(self.rules)
    }
}
