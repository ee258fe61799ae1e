//! An arena's games in the reference engine: one at a time, or many in step if a bot chooses for many at once.

use std::array::from_fn;

use arrayvec::ArrayVec;
use shell_sprint_bots::{Choice, Player};
use shell_sprint_engine::{BATCH, Game, Key, Outcomes, Plane, Series, TURTLES};

use super::substitutes::Substitutes;
use super::table::BotTable;
use crate::playing::schedule::ScheduledGame;
use crate::transcripts::heading::Heading;
use crate::{Error, PlayedDeals, PlayedGame, Roster, Schedule, Transcript, Watcher};

pub(super) struct ReferenceGames {
    roster: Roster,
    /// The bots that are asked for many games at once.
    batched: Vec<usize>,
    tables: Vec<BotTable>,
    substitutes: Option<Substitutes>,
    /// By table, when a schedule is played.
    games: Vec<ScheduledGame>,
    choices: Vec<Choice>,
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

impl ReferenceGames {
    pub fn new(roster: &Roster) -> Self {
        let batched = (0..roster.bots().len()).filter(|&bot| roster.bots()[bot].is_batched()).collect();
        let substitutes = Substitutes::new(roster);
        Self {
            roster: roster.clone(),
            batched,
            substitutes,
            tables: Vec::new(),
            games: Vec::new(),
            choices: Vec::new(),
        }
    }

    pub fn play_deals(
        &mut self,
        schedule: &Schedule,
        deals: &[u64],
        played: &mut PlayedDeals,
        transcript: &mut Transcript,
        mut watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        let may_interleave = watcher.as_ref().is_none_or(|watcher| watcher.follows_many());
        let width = if may_interleave { self.roster.games_in_step() } else { 1 };
        let width = width.min(transcript.deals_that_may_wait(self.roster.rules(), schedule.games_per_deal()));
        let sittings = schedule.sides() * schedule.rotations();
        for (first, deals) in (0..).step_by(width).zip(deals.chunks(width)) {
            self.begin_deals(deals.len());
            // The log holds each deal's games together, so the text of all but the first deal has to wait.
            let mut waiting: Vec<Transcript> = deals[1..].iter().map(|_| transcript.blank(|_| 0)).collect();
            for sitting in 0..sittings {
                for draw in 0..schedule.series() {
                    let place = sitting * schedule.series() + draw;
                    self.games.clear();
                    let deals = deals.iter().zip(&played.seatings[first..]);
                    self.games.extend(deals.map(|(&deal, seating)| schedule.game_at(deal, seating, place)));
                    if let Some(substitutes) = self.substitutes.as_mut().filter(|_| draw == 0) {
                        let (tables, bots) = (&mut self.tables[..self.games.len()], &self.games[0].bots);
                        substitutes.begin(&self.roster, tables, [sitting, sittings], &bots[..schedule.players()]);
                    }
                    self.begin_games(schedule);
                    self.play_in_step(self.games.len(), &mut watcher)?;
                    let transcripts = std::iter::once(&mut *transcript).chain(&mut waiting);
                    self.end_games(played, first, place, transcripts, &mut watcher)?;
                }
                if let Some(substitutes) = &mut self.substitutes {
                    substitutes.end(&mut self.tables[..deals.len()], [sitting, sittings]);
                }
            }
            waiting.iter().for_each(|text| transcript.append(text));
            for index in 0..deals.len() {
                if let Some(watcher) = watching(&mut watcher, index) {
                    watcher.deal_done();
                }
            }
        }
        Ok(())
    }

    pub fn play_openings(
        &mut self,
        openings: &[Game],
        bots: &[usize],
        luck: &Plane<Key>,
        outcomes: &mut Outcomes,
    ) -> Result<(), Error> {
        let width = self.roster.games_in_step();
        for (first, openings) in (0..).step_by(width).zip(openings.chunks(width)) {
            self.begin_deals(openings.len());
            for ((table, &opening), &luck) in self.tables.iter_mut().zip(openings).zip(&luck[first..]) {
                table.begin_game(&self.roster, opening, bots, luck, None);
            }
            self.play_in_step(openings.len(), &mut None)?;
            for (lane, table) in (first..).zip(&mut self.tables[..openings.len()]) {
                outcomes.set(lane, &table.end_game(&self.roster, None)?);
            }
        }
        Ok(())
    }

    fn begin_deals(&mut self, count: usize) {
        self.tables.resize_with(count.max(self.tables.len()), || BotTable::new(&self.roster));
        self.tables[..count].iter_mut().for_each(|table| table.begin_deal(&self.roster));
    }

    /// Begins each of `games` at a table of its own.
    fn begin_games(&mut self, schedule: &Schedule) {
        for (table, game) in self.tables.iter_mut().zip(&self.games) {
            let opening = table.deal(&self.roster, schedule.shuffle(game.deal, game.draw));
            let series = match game.draw {
                0 => game.series.map(|_| Series::new(schedule.series(), schedule.players())),
                _ => table.game.series_after(),
            };
            table.begin_game(&self.roster, opening, &game.bots[..schedule.players()], game.luck, Some(game.number));
            table.game.set_series(series);
        }
    }

    /// Hands each game's result to its own transcript, to the watcher, and to `played` from lane `first` on.
    fn end_games<'a>(
        &mut self,
        played: &mut PlayedDeals,
        first: usize,
        place: usize,
        transcripts: impl Iterator<Item = &'a mut Transcript>,
        watcher: &mut Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        let players = self.roster.context().players();
        let tables = self.tables.iter_mut().zip(&self.games).zip(transcripts);
        for (index, ((table, scheduled), transcript)) in tables.enumerate() {
            let &ScheduledGame { deal, draw, number, series, luck, ref entrants, ref bots, .. } = scheduled;
            let lane = first + index;
            let outcome = &table.end_game(&self.roster, watching(watcher, index))?;
            let record = table.game.record();
            played.outcomes[place].set(lane, outcome);
            played.roles[draw].iter_mut().zip(record.game().roles()).for_each(|(plane, &role)| plane[lane] = role);
            let names: [&str; TURTLES] = from_fn(|seat| &*self.roster.bots()[bots[seat]].identity().name);
            let (entrants, names) = (&entrants[..players], &names[..players]);
            let game = PlayedGame {
                number,
                deal,
                series,
                entrants,
                names,
                record,
                outcome,
                luck: Some(luck),
                faults: table.game.faults(),
                versions: &[],
            };
            if transcript.is_wanted() {
                transcript.write(self.roster.spellings(), &Heading::of(&game), bots, || record);
            }
            if let Some(watcher) = watcher {
                watcher.game_done(&game);
            }
        }
        Ok(())
    }

    /// Plays the games at the first `count` tables to their ends, a turn of each at a time.
    fn play_in_step(&mut self, count: usize, watcher: &mut Option<&mut (dyn Watcher + '_)>) -> Result<(), Error> {
        let tables = &mut self.tables[..count];
        if let ([table], []) = (&mut *tables, &self.batched[..]) {
            return table.play_alone(&self.roster, watching(watcher, 0));
        }
        while tables.iter().any(|table| !table.game.is_over()) {
            for &bot in &self.batched {
                ask_together(bot, tables, &mut self.choices);
            }
            for (index, table) in tables.iter_mut().enumerate().filter(|(_, table)| !table.game.is_over()) {
                let chosen = table.chosen.take();
                table.take_turn(&self.roster, chosen, watching(watcher, index))?;
            }
        }
        Ok(())
    }
}

/// Asks a bot its turn at every table that waits for it. `choices` is scratch space.
fn ask_together(bot: usize, tables: &mut [BotTable], choices: &mut Vec<Choice>) {
    let waiting = tables.iter_mut().filter(|table| table.is_waiting_for(bot));
    Player::choose_many(&mut waiting.map(BotTable::mover).collect::<ArrayVec<_, BATCH>>(), choices);
    for (table, choice) in tables.iter_mut().filter(|table| table.is_waiting_for(bot)).zip(choices.drain(..)) {
        table.chosen = Some(choice);
    }
}
