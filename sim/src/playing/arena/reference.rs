//! An arena's games in the reference engine: one at a time, or side by side if a bot chooses for many at once.

use std::collections::BTreeMap;

use shell_sprint_engine::{BATCH, Colour, Game, Key, Lockstep, Outcome, Outcomes, TURTLES};

use super::deal_table::{DealTable, fault_handler};
use super::fresh_players::FreshPlayers;
use crate::playing::batching::play_side_by_side;
use crate::{Error, PlayedDeals, Roster, Schedule, Transcript, Watcher};

/// No more deals are played ahead once this much of their text waits.
const MOST_WAITING_BYTES: usize = 64 << 20;

pub(super) struct ReferenceGames {
    pub roster: Roster,
    tables: Vec<DealTable>,
    fresh_players: Option<FreshPlayers>,
    /// The deals that were played side by side, until they are asked for.
    ahead: BTreeMap<u64, FinishedDeal>,
}

struct FinishedDeal {
    deal: u64,
    /// The roles and the outcome of each of its games.
    games: Vec<([Colour; TURTLES], Outcome)>,
    text: Transcript,
}

/// The watcher, turned to one table.
fn watching<'a, 'b>(
    watcher: &'a mut Option<&mut (dyn Watcher + 'b)>,
    table: usize,
) -> Option<&'a mut (dyn Watcher + 'b)> {
    let watcher = watcher.as_deref_mut()?;
    watcher.select(table);
    Some(watcher)
}

fn roles_at(table: &DealTable) -> [Colour; TURTLES] {
    let roles = table.table.game.record().game().roles();
    std::array::from_fn(|seat| roles.get(seat).copied().unwrap_or(Colour::Red))
}

impl ReferenceGames {
    pub fn new(roster: &Roster) -> Self {
        Self {
            roster: roster.clone(),
            tables: Vec::new(),
            fresh_players: FreshPlayers::new(roster),
            ahead: BTreeMap::new(),
        }
    }

    fn set_tables(&mut self, count: usize) {
        self.tables.resize_with(count.max(self.tables.len()), || DealTable::new(&self.roster));
    }

    pub fn play_deals(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        played: &mut PlayedDeals,
        transcript: &mut Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        self.play_ahead(schedule, deals, transcript, watcher.as_deref_mut())?;
        self.set_tables(1);
        let Self { roster, tables, fresh_players, ahead } = self;
        for (lane, &deal) in deals.iter().enumerate() {
            let mut note = |place: usize, roles: [Colour; TURTLES], outcome: &Outcome| {
                played.outcomes[place].set(lane, outcome);
                played.roles[place % schedule.series]
                    .iter_mut()
                    .zip(roles)
                    .for_each(|(plane, role)| plane[lane] = role);
            };
            if let Some(FinishedDeal { games, text, .. }) = ahead.remove(&deal) {
                games.iter().enumerate().for_each(|(place, (roles, outcome))| note(place, *roles, outcome));
                transcript.append(&text);
                continue;
            }
            let (at, mut watcher) = (&mut tables[0], watching(&mut watcher, 0));
            for place in 0..schedule.games_per_deal() as usize {
                at.begin_game(roster, fresh_players, schedule, (deal, place));
                let on_fault = fault_handler(roster, Some(at.game.number));
                at.table.play_to_the_end(&roster.context, watcher.as_deref_mut(), on_fault)?;
                let outcome = at.end_game(roster, fresh_players, schedule, transcript, watcher.as_deref_mut())?;
                note(place, roles_at(at), &outcome);
            }
        }
        Ok(())
    }

    /// Goes through a game whose turns are known, for the transcript and the watcher. The games of its deal that come
    /// before it must have been the last to be replayed.
    pub fn replay(
        &mut self,
        schedule: &Schedule,
        deal_and_place: (u64, usize),
        (games, lane): (&Lockstep, usize),
        transcript: &mut Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        self.set_tables(1);
        let Self { roster, tables, fresh_players, .. } = self;
        let (at, mut watcher) = (&mut tables[0], watching(&mut watcher, 0));
        at.begin_game_dealt_by(roster, fresh_players, schedule, deal_and_place, |key| games.opening(lane, key));
        let turns = games.history(lane).take(games.outcome(lane).turns.into());
        at.table.game.take_turns(turns, |game| watcher.iter_mut().for_each(|watcher| watcher.turn(game)));
        at.end_game(roster, fresh_players, schedule, transcript, watcher).map(drop)
    }

    /// Each table plays the games of one deal in turn, and then takes another. So no batch has two games of one deal.
    pub fn play_ahead(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        transcript: &Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        let may_wait = transcript.deals_that_may_wait(self.roster.rules(), schedule.games_per_deal());
        let width = self.roster.side_by_side.min(may_wait);
        if width == 1 {
            return Ok(());
        }
        let mut left: Vec<u64> = deals.iter().rev().copied().filter(|deal| !self.ahead.contains_key(deal)).collect();
        let width = width.min(left.len());
        self.set_tables(width);
        let Self { roster, tables, fresh_players, ahead } = self;
        let mut under_way: Vec<Option<FinishedDeal>> = (0..width).map(|_| None).collect();
        let (games, mut waiting_bytes) = (schedule.games_per_deal() as usize, 0);
        play_side_by_side(&mut tables[..width], |index, at, mut chosen| {
            let mut watcher = watching(&mut watcher, index);
            loop {
                let current = match &mut under_way[index] {
                    Some(current) => current,
                    idle => {
                        let Some(deal) = left.pop().filter(|_| waiting_bytes < MOST_WAITING_BYTES) else {
                            return Ok(None);
                        };
                        at.begin_game(roster, fresh_players, schedule, (deal, 0));
                        idle.insert(FinishedDeal { deal, games: Vec::with_capacity(games), text: transcript.blank() })
                    }
                };
                let on_fault = fault_handler(roster, Some(at.game.number));
                if let Some(key) =
                    at.table.play_to_a_batch(&roster.context, chosen.take(), watcher.as_deref_mut(), on_fault)?
                {
                    return Ok(Some(key));
                }
                let outcome =
                    at.end_game(roster, fresh_players, schedule, &mut current.text, watcher.as_deref_mut())?;
                current.games.push((roles_at(at), outcome));
                if current.games.len() < games {
                    at.begin_game(roster, fresh_players, schedule, (current.deal, current.games.len()));
                } else {
                    waiting_bytes += current.text.bytes();
                    ahead.extend(under_way[index].take().map(|finished| (finished.deal, finished)));
                }
            }
        })
    }

    pub fn play_openings(
        &mut self,
        openings: &[Game],
        bots: &[usize],
        luck: &[Key],
        outcomes: &mut [Outcomes],
    ) -> Result<(), Error> {
        let width = self.roster.side_by_side.min(openings.len());
        self.set_tables(width);
        let Self { roster, tables, .. } = self;
        let (mut left, mut under_way) = (0..openings.len(), vec![0; width]);
        play_side_by_side(&mut tables[..width], |index, at, mut chosen| {
            loop {
                if chosen.is_none() {
                    let Some(game) = left.next() else { return Ok(None) };
                    under_way[index] = game;
                    at.clear(roster);
                    at.table.begin_game(openings[game], luck[game], bots, |bot| roster.bots[bot].player());
                }
                if let Some(key) =
                    at.table.play_to_a_batch(&roster.context, chosen.take(), None, fault_handler(roster, None))?
                {
                    return Ok(Some(key));
                }
                let outcome = at.table.end_game(&roster.context, fault_handler(roster, None))?;
                outcomes[under_way[index] / BATCH].set(under_way[index] % BATCH, &outcome);
            }
        })
    }
}
