//! An arena's games in the reference engine: one at a time, or many in step if a bot chooses for many at once.

use std::array::from_fn;

use arrayvec::ArrayVec;
use shell_sprint_bots::{Choice, Player, SeatFault};
use shell_sprint_engine::{BATCH, Game, Key, Outcomes, Plane, Series, TURTLES};

use super::fresh_players::{FreshPlayers, Playthrough};
use crate::playing::bot_table::{BotTable, FaultHandler};
use crate::playing::played::GameSummary;
use crate::playing::schedule::ScheduledGame;
use crate::{Error, OnFault, PlayedDeals, PlayedGame, Roster, Schedule, Transcript, Watcher};

pub(super) struct ReferenceGames {
    pub roster: Roster,
    /// The bots that are asked for many games at once.
    batched: Vec<usize>,
    tables: Vec<BotTable>,
    fresh_players: Option<FreshPlayers>,
    /// The game at each table. It is empty while the games are not a schedule's.
    games: Vec<ScheduledGame>,
    /// The opening that was last dealt at each table, with its key, since the next rotation asks for it again.
    openings: Vec<(Key, Game)>,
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

fn fault_handler(roster: &Roster, game: Option<&ScheduledGame>) -> impl FaultHandler {
    move |bot, at: SeatFault| roster.handle_fault(bot, game.map(|game| game.number), &at)
}

impl ReferenceGames {
    pub fn new(roster: &Roster) -> Self {
        Self {
            roster: roster.clone(),
            batched: (0..roster.bots.len()).filter(|&bot| roster.bots[bot].is_batched).collect(),
            tables: Vec::new(),
            fresh_players: FreshPlayers::new(roster),
            games: Vec::new(),
            openings: Vec::new(),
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
        let may_wait = transcript.deals_that_may_wait(self.roster.rules(), schedule.games_per_deal());
        let width = self.roster.games_in_step().min(may_wait);
        let playthroughs = schedule.sides() * schedule.rotations;
        for (first, deals) in (0..).step_by(width).zip(deals.chunks(width)) {
            self.begin_deals(deals.len());
            // The log holds each deal's games together, so the text of all but the first deal has to wait.
            let mut waiting: Vec<Transcript> = deals[1..].iter().map(|_| transcript.blank()).collect();
            for playthrough in (0..playthroughs).map(|index| Playthrough { index, count: playthroughs }) {
                for leg in 0..schedule.series {
                    let place = playthrough.index * schedule.series + leg;
                    self.games.clear();
                    let deals = deals.iter().zip(&played.seatings[first..]);
                    self.games.extend(deals.map(|(&deal, seating)| schedule.game_at(deal, seating, place)));
                    if let Some(fresh_players) = self.fresh_players.as_mut().filter(|_| leg == 0) {
                        let (tables, bots) = (&mut self.tables[..self.games.len()], &self.games[0].bots);
                        fresh_players.begin(&self.roster, tables, playthrough, &bots[..schedule.players()]);
                    }
                    self.begin_games(schedule);
                    self.play_in_step(self.games.len(), &mut watcher)?;
                    let transcripts = std::iter::once(&mut *transcript).chain(&mut waiting);
                    self.end_games(played, first, place, transcripts, &mut watcher)?;
                }
                if let Some(fresh_players) = &mut self.fresh_players {
                    fresh_players.end(&mut self.tables[..deals.len()], playthrough);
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
        self.games.clear();
        for (first, openings) in (0..).step_by(width).zip(openings.chunks(width)) {
            self.begin_deals(openings.len());
            for ((table, &opening), &luck) in self.tables.iter_mut().zip(openings).zip(&luck[first..]) {
                table.begin_game(opening, luck, bots, |bot| self.roster.bots[bot].player());
            }
            self.play_in_step(openings.len(), &mut None)?;
            for (lane, table) in (first..).zip(&mut self.tables[..openings.len()]) {
                outcomes.set(lane, &table.end_game(&self.roster.context, None, fault_handler(&self.roster, None))?);
            }
        }
        Ok(())
    }

    fn begin_deals(&mut self, count: usize) {
        let context = &self.roster.context;
        while self.tables.len() < count {
            self.tables.push(BotTable::new(context, self.roster.bots.len()));
            self.openings.push((Key::default(), Game::deal(context.rules(), context.players(), Key::default())));
        }
        // Which deal a thread played before this one depends on the threads, so it must not cause a forfeit here.
        if self.roster.on_fault == OnFault::Forfeit {
            let players = self.tables[..count].iter_mut().flat_map(|table| &mut table.players).flatten();
            players.for_each(Player::allow_one_retry);
        }
    }

    /// Begins each of `games` at a table of its own.
    fn begin_games(&mut self, schedule: &Schedule) {
        for ((table, (dealt, opening)), game) in self.tables.iter_mut().zip(&mut self.openings).zip(&self.games) {
            let shuffle = schedule.shuffle(game.deal, game.leg);
            if *dealt != shuffle {
                (*dealt, *opening) = (shuffle, Game::deal(self.roster.rules(), schedule.players(), shuffle));
            }
            let series = match game.leg {
                0 => game.series.map(|_| Series::new(schedule.series, schedule.players())),
                _ => table.game.series_after(),
            };
            let bots = &game.bots[..schedule.players()];
            table.begin_game(*opening, game.luck, bots, |bot| self.roster.bots[bot].player());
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
        let players = self.roster.context.players();
        let tables = self.tables.iter_mut().zip(&self.games).zip(transcripts);
        for (index, ((table, scheduled), transcript)) in tables.enumerate() {
            let &ScheduledGame { deal, leg, number, series, luck, ref entrants, ref bots, .. } = scheduled;
            let lane = first + index;
            let on_fault = fault_handler(&self.roster, Some(scheduled));
            let outcome = &table.end_game(&self.roster.context, watching(watcher, index), on_fault)?;
            let record = table.game.record();
            played.outcomes[place].set(lane, outcome);
            played.roles[leg].iter_mut().zip(record.game().roles()).for_each(|(plane, &role)| plane[lane] = role);
            let names: [&str; TURTLES] = from_fn(|seat| &*self.roster.bots[bots[seat]].identity().name);
            let (entrants, names) = (&entrants[..players], &names[..players]);
            let (luck, faults, versions) = (Some(luck), table.game.faults(), &[]);
            let game = PlayedGame { number, deal, series, entrants, names, record, outcome, luck, faults, versions };
            if transcript.is_wanted() {
                transcript.write(self.roster.labels(), &GameSummary::of(&game), bots, || record);
            }
            if let Some(watcher) = watcher {
                watcher.game_done(&game);
            }
        }
        Ok(())
    }

    /// Plays the games at the first `count` tables to their ends, a turn of each at a time.
    fn play_in_step(&mut self, count: usize, watcher: &mut Option<&mut (dyn Watcher + '_)>) -> Result<(), Error> {
        let (tables, context) = (&mut self.tables[..count], &self.roster.context);
        let on_fault = |table: usize| fault_handler(&self.roster, self.games.get(table));
        if let ([table], []) = (&mut *tables, &self.batched[..]) {
            return table.play_to_the_end(context, watching(watcher, 0), on_fault(0));
        }
        while tables.iter().any(|table| !table.game.is_over()) {
            for &bot in &self.batched {
                ask_together(bot, tables, &mut self.choices);
            }
            for (index, table) in tables.iter_mut().enumerate().filter(|(_, table)| !table.game.is_over()) {
                let chosen = table.chosen.take();
                table.take_turn(context, chosen, watching(watcher, index), on_fault(index))?;
            }
        }
        Ok(())
    }
}

/// Asks a bot its turn at every table that waits for it. `choices` is only a buffer.
fn ask_together(bot: usize, tables: &mut [BotTable], choices: &mut Vec<Choice>) {
    let waiting = tables.iter_mut().filter(|table| table.is_waiting_for(bot));
    Player::choose_many(&mut waiting.map(BotTable::mover).collect::<ArrayVec<_, BATCH>>(), choices);
    for (table, choice) in tables.iter_mut().filter(|table| table.is_waiting_for(bot)).zip(choices.drain(..)) {
        table.chosen = Some(choice);
    }
}
