//! One table of an arena, at which the games of a deal are played in their order.

use std::array::from_fn;

use shell_sprint_bots::{Player, SeatFault};
use shell_sprint_engine::{Dice, Game, Key, Outcome, Record, Series, TURTLES};

use super::fresh_players::{Acquainted, FreshPlayers};
use crate::playing::batching::Waiting;
use crate::playing::bot_table::{BotTable, FaultHandler};
use crate::playing::played::GameSummary;
use crate::playing::schedule::ScheduledGame;
use crate::{Error, OnFault, PlayedGame, Roster, Schedule, Seating, Transcript, Watcher};

pub(super) struct DealTable {
    pub table: BotTable,
    /// The game that was last begun.
    pub game: ScheduledGame,
    seating: Seating,
    /// The opening that was last dealt, with its key, since the next rotation asks for it again.
    opening: (Key, Game),
    acquainted: Acquainted,
}

/// `game` is the game's number in the log, if it has one.
pub(super) fn fault_handler(roster: &Roster, game: Option<u64>) -> impl FaultHandler {
    move |bot, at: SeatFault| roster.handle_fault(bot, game, &at)
}

impl DealTable {
    pub fn new(roster: &Roster) -> Self {
        let table = BotTable::new(&roster.context, roster.bots.len());
        let opening = (Key::default(), *table.game.record().opening());
        Self {
            table,
            game: ScheduledGame::default(),
            seating: Seating::default(),
            opening,
            acquainted: Acquainted::default(),
        }
    }

    /// Makes the players forget which deal came before. That depends on the threads, so it must not cause a forfeit.
    pub fn clear(&mut self, roster: &Roster) {
        self.acquainted.new_deal();
        if roster.on_fault == OnFault::Forfeit {
            self.table.players.iter_mut().flatten().for_each(Player::allow_one_retry);
        }
    }

    /// Begins the game at this place in a deal. The games before it must have been played here.
    #[inline]
    pub fn begin_game(
        &mut self,
        roster: &Roster,
        fresh_players: &mut Option<FreshPlayers>,
        schedule: &Schedule,
        deal_and_place: (u64, usize),
    ) {
        let deal = |shuffle| Game::deal(roster.rules(), schedule.players(), shuffle);
        self.begin_game_dealt_by(roster, fresh_players, schedule, deal_and_place, deal);
    }

    /// [`Self::begin_game`], with another way to get the opening of a shuffle.
    #[inline]
    pub fn begin_game_dealt_by(
        &mut self,
        roster: &Roster,
        fresh_players: &mut Option<FreshPlayers>,
        schedule: &Schedule,
        (deal, place): (u64, usize),
        opening_of: impl FnOnce(Key) -> Game,
    ) {
        if place == 0 {
            self.clear(roster);
            self.seating = schedule.seating(deal);
        }
        self.game = schedule.game_at(deal, &self.seating, place);
        let Self { table, game, opening: (dealt, opening), acquainted, .. } = self;
        let bots = &game.bots[..schedule.players()];
        if let Some(fresh_players) = fresh_players.as_mut().filter(|_| game.leg == 0) {
            fresh_players.begin(roster, table, acquainted, bots);
        }
        let shuffle = schedule.shuffle(deal, game.leg);
        if *dealt != shuffle {
            (*dealt, *opening) = (shuffle, opening_of(shuffle));
        }
        let series = match game.leg {
            0 => game.series.map(|_| Series::new(schedule.series, schedule.players())),
            _ => table.game.series_after(),
        };
        table.begin_game(*opening, game.luck, bots, |bot| roster.bots[bot].player());
        table.game.set_series(series);
    }

    /// Hands the finished game to the transcript and to the watcher.
    #[inline]
    pub fn end_game(
        &mut self,
        roster: &Roster,
        fresh_players: &mut Option<FreshPlayers>,
        schedule: &Schedule,
        transcript: &mut Transcript,
        watcher: Option<&mut (dyn Watcher + '_)>,
    ) -> Result<Outcome, Error> {
        let ScheduledGame { deal, leg, number, series, luck, ref entrants, ref bots, .. } = self.game;
        let outcome = self.table.end_game(&roster.context, fault_handler(roster, Some(number)))?;
        let (record, faults, players) = (self.table.game.record(), self.table.game.faults(), schedule.players());
        let names: [&str; TURTLES] = from_fn(|seat| &*roster.bots[bots[seat]].identity().name);
        let (entrants, names, luck, versions) = (&entrants[..players], &names[..players], Some(luck), &[]);
        let game =
            PlayedGame { number, deal, series, entrants, names, record, outcome: &outcome, luck, faults, versions };
        if transcript.is_wanted() {
            transcript.write(roster.labels(), &GameSummary::of(&game), bots, || record);
        }
        if let Some(watcher) = watcher {
            watcher.ending(&game);
            watcher.game_done();
            if number + 1 == (deal + 1) * schedule.games_per_deal() {
                watcher.deal_done();
            }
        }
        if let Some(fresh_players) = fresh_players.as_mut().filter(|_| leg + 1 == schedule.series) {
            fresh_players.end(&mut self.table, &mut self.acquainted);
        }
        Ok(outcome)
    }
}

impl Waiting for DealTable {
    fn mover(&mut self) -> (&mut Player, &Record, Dice) {
        self.table.mover()
    }
}
