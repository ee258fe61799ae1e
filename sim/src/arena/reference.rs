//! An arena's games in the reference engine: one at a time, or many in step if a bot chooses for many at once.

use std::array::from_fn;

use arrayvec::ArrayVec;
use shell_sprint_bots::{Choice, Player};
use shell_sprint_engine::{BATCH, Game, Key, Outcomes, Plane, TURTLES};

use super::table::BotTable;
use crate::heading::Heading;
use crate::{Error, PlayedDeals, PlayedGame, Roster, Schedule, Transcript, Watcher};

pub(super) struct ReferenceGames {
    roster: Roster,
    /// The bots that are asked for many games at once.
    batched: Vec<usize>,
    tables: Vec<BotTable>,
    choices: Vec<Choice>,
}

/// The game at one place in each of some deals, each at a table of its own.
struct InStep<'a> {
    schedule: &'a Schedule,
    deals: &'a [u64],
    /// The lane of the first deal.
    first: usize,
    place: usize,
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
        Self { roster: roster.clone(), batched, tables: Vec::new(), choices: Vec::new() }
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
        for (first, deals) in (0..).step_by(width).zip(deals.chunks(width)) {
            self.begin_deals(deals.len());
            // The log holds each deal's games together, so the text of all but the first deal has to wait.
            let mut waiting: Vec<Transcript> = deals[1..].iter().map(|_| transcript.blank()).collect();
            for place in 0..played.outcomes.len() {
                let games = InStep { schedule, deals, first, place };
                self.begin_games(&games, played);
                self.play_in_step(deals.len(), &mut watcher)?;
                self.end_games(&games, played, std::iter::once(&mut *transcript).chain(&mut waiting), &mut watcher)?;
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

    fn begin_games(&mut self, &InStep { schedule, deals, first, place }: &InStep, played: &PlayedDeals) {
        let (side, rotation, draw) = schedule.game_at(place);
        for ((table, &deal), seating) in self.tables.iter_mut().zip(deals).zip(&played.seatings[first..]) {
            let bots: [usize; TURTLES] =
                from_fn(|seat| schedule.bot(seating, side, schedule.chair(seat, rotation, draw)));
            let opening = Game::deal(self.roster.rules(), schedule.players(), schedule.shuffle(deal, draw));
            let luck = schedule.luck(deal, rotation, draw);
            let number = schedule.game_number(deal, side, rotation, draw);
            table.begin_game(&self.roster, opening, &bots[..schedule.players()], luck, Some(number));
        }
    }

    /// Hands each game's result to `played`, to its own transcript and to the watcher.
    fn end_games<'a>(
        &mut self,
        &InStep { schedule, deals, first, place }: &InStep,
        played: &mut PlayedDeals,
        transcripts: impl Iterator<Item = &'a mut Transcript>,
        watcher: &mut Option<&mut (dyn Watcher + '_)>,
    ) -> Result<(), Error> {
        let (side, rotation, draw) = schedule.game_at(place);
        let players = schedule.players();
        for (index, ((table, &deal), transcript)) in self.tables.iter_mut().zip(deals).zip(transcripts).enumerate() {
            let lane = first + index;
            let outcome = table.end_game(&self.roster, watching(watcher, index))?;
            let record = table.game.record();
            played.outcomes[place].set(lane, &outcome);
            played.roles[draw].iter_mut().zip(record.game().roles()).for_each(|(plane, &role)| plane[lane] = role);
            let entrants: [u8; TURTLES] =
                from_fn(|seat| played.seatings[lane].entrants[schedule.chair(seat, rotation, draw)]);
            let names: [&str; TURTLES] = from_fn(|seat| &*self.roster.bots()[table.bot_in(seat)].identity().name);
            let number = schedule.game_number(deal, side, rotation, draw);
            let game = PlayedGame {
                number,
                deal,
                series: schedule.series_number(number),
                entrants: &entrants[..players],
                names: &names[..players],
                record,
                outcome: &outcome,
                luck: Some(table.game.luck()),
            };
            let bots: [usize; TURTLES] = from_fn(|seat| table.bot_in(seat));
            transcript.write(self.roster.spellings(), &Heading::of(&game), &bots, record);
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
                table.take_turn(&self.roster, watching(watcher, index))?;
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
