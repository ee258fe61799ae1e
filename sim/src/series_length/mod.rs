//! `series`: how many games a series needs for the better player to win it.
//!
//! A deal is one long run of games at one table, each with new cards and the next player moving first. It is cut into
//! series of every length. So no bot is told the standings, and each plays every game for its points.

mod results;

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{BATCH, Key, SHARE, Standing, TURTLES};

pub use self::results::{LengthResult, PointsTableResult, SeriesBot, SeriesResults};
use crate::{Arena, Error, Experiment, Moments, Outline, Roster, Schedule, Transcript, merge_fields};

/// Series of each length among the bots of one table, by one points table.
pub struct SeriesLengths {
    roster: Roster,
    schedule: Schedule,
    /// The bot of each entrant, as a place in the roster.
    table: Vec<usize>,
    longest: usize,
    games: u64,
    games_per_deal: u64,
}

/// What is counted of the series of one length.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct LengthTally {
    /// The series that each bot won from any of its seats, in sixtieths.
    wins: Vec<Moments>,
    last_game_matters: Moments,
    ties: Moments,
}

merge_fields!(LengthTally { wins, last_game_matters, ties });

/// What a [`SeriesLengths`] counts.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SeriesTally {
    /// Each bot's points for each seat of each game, in sixtieths.
    points: Vec<Moments>,
    /// The tally of each length, from one game up.
    lengths: Vec<LengthTally>,
}

merge_fields!(SeriesTally { points, lengths });

/// Each entrant's points, in sixtieths.
type EntrantPoints = [i64; TURTLES];

impl SeriesLengths {
    /// Series from at least `games` games. `table` has a place in the roster for each seat, in the order in which they
    /// sit.
    pub fn new(roster: Roster, table: &[usize], seed: u64, longest: usize, games: u64) -> Self {
        let schedule = Schedule::rotating(Key::from_seed(seed), table);
        // One more than some whole rounds of the table, so that each deal is begun by the next player.
        let games_per_deal = ((longest - 1).next_multiple_of(table.len()) + 1) as u64;
        Self { roster, schedule, table: table.to_vec(), longest, games, games_per_deal }
    }

    /// The games of a deal, each of which the schedule knows as a deal of its own.
    fn games_of(&self, deal: u64) -> std::ops::Range<u64> {
        deal * self.games_per_deal..(deal + 1) * self.games_per_deal
    }

    /// The running totals before each game of a deal, and after the last.
    fn play_deal(
        &self,
        arena: &mut Arena,
        deal: u64,
        transcript: &mut Transcript,
    ) -> Result<Vec<EntrantPoints>, Error> {
        let points = Standing::all().map(|standing| i64::from(standing.sixtieths(self.roster.rules())));
        let games: Vec<u64> = self.games_of(deal).collect();
        let mut totals = EntrantPoints::default();
        let mut running = vec![totals];
        for games in games.chunks(BATCH) {
            let played = arena.play_deals(&self.schedule, games, transcript, None)?;
            for (lane, seating) in played.seatings[..games.len()].iter().enumerate() {
                for (&entrant, standings) in
                    seating.entrants[..self.table.len()].iter().zip(&played.outcomes[0].standings)
                {
                    totals[usize::from(entrant)] += points[standings[lane].index()];
                }
                running.push(totals);
            }
        }
        Ok(running)
    }

    fn count(&self, running: &[EntrantPoints], length: usize, tally: &mut LengthTally) {
        let players = self.table.len();
        let swing = i64::from(self.roster.rules().stakes(players)) * i64::from(SHARE);
        let between =
            |from: usize, to: usize| -> EntrantPoints { std::array::from_fn(|it| running[to][it] - running[from][it]) };
        let series = (running.len() - 1) / length;
        let (mut wins, mut open, mut ties) = ([0; TURTLES], 0, 0);
        for start in (0..series).map(|number| number * length) {
            let totals = &between(start, start + length)[..players];
            let top = totals.iter().copied().fold(0, i64::max);
            let winners = totals.iter().filter(|&&total| total == top).count() as i64;
            for (_, &bot) in totals.iter().zip(&self.table).filter(|&(&total, _)| total == top) {
                wins[bot] += i64::from(SHARE) / winners;
            }
            ties += i64::from(winners > 1);

            let before = &between(start, start + length - 1)[..players];
            let lead = before.iter().copied().fold(0, i64::max);
            open += i64::from(before.iter().filter(|&&total| total + swing >= lead).count() > 1);
        }
        tally.wins.iter_mut().zip(wins).for_each(|(moments, won)| moments.add(won, series as i64));
        tally.last_game_matters.add(open, series as i64);
        tally.ties.add(ties, series as i64);
    }

    fn seats_of(&self, bot: usize) -> impl Iterator<Item = usize> {
        (0..self.table.len()).filter(move |&entrant| self.table[entrant] == bot)
    }
}

impl Experiment for SeriesLengths {
    type Tally = SeriesTally;
    type Worker = Arena;

    fn outline(&self, is_logged: bool) -> Outline {
        let outline = self.roster.outline(&self.schedule, self.games.div_ceil(self.games_per_deal), is_logged);
        let deals_together = outline.deals_together.div_ceil(self.games_per_deal);
        Outline { games_per_deal: self.games_per_deal, deals_together, ..outline }
    }

    fn empty_tally(&self) -> SeriesTally {
        let by_bot = vec![Moments::default(); self.roster.bots.len()];
        let length = LengthTally { wins: by_bot.clone(), ..LengthTally::default() };
        SeriesTally { points: by_bot, lengths: vec![length; self.longest] }
    }

    fn worker(&self) -> Arena {
        Arena::new(&self.roster)
    }

    fn play(
        &self,
        arena: &mut Arena,
        deals: &[u64],
        tally: &mut SeriesTally,
        transcript: &mut Transcript,
    ) -> Result<(), Error> {
        let games: Vec<u64> = deals.iter().flat_map(|&deal| self.games_of(deal)).collect();
        arena.play_ahead(&self.schedule, &games, transcript, None)?;
        for &deal in deals {
            let running = self.play_deal(arena, deal, transcript)?;
            let games = running.len() - 1;
            for (bot, points) in tally.points.iter_mut().enumerate() {
                let scored = self.seats_of(bot).map(|entrant| running[games][entrant]).sum();
                points.add(scored, (games * self.seats_of(bot).count()) as i64);
            }
            (1..).zip(&mut tally.lengths).for_each(|(length, tally)| self.count(&running, length, tally));
        }
        Ok(())
    }
}
