//! One bot among several of another kind: it plays each deal from every seat in turn.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Game, Key, Rules, Standing, TURTLES};

use super::stage::{Stage, StudyRun, openings, standing};
use crate::design::study::bot::BOT;
use crate::design::{Measured, Skill, StudyBot};
use crate::{Arena, Error, Moments, Scale, merge_fields};

/// One `child` among the study's bot. Its unit is a game.
pub static CHILD: Stage = Stage {
    games_per_unit: None,
    games_per_unit_alone: 1,
    with_players: StudyBot::with_child,
    perform: |run, games, analysis| {
        analysis.child = measure(run, "a child", run.bot.child_place, games)?;
        Ok(())
    },
};

/// One of the study's bots is told every role. Its unit is a game.
pub static TOLD_THE_ROLES: Stage = Stage {
    games_per_unit: Some(10),
    games_per_unit_alone: 1,
    with_players: |bot| bot,
    perform: |run, games, analysis| {
        let told = run.bot.told_place.filter(|_| !run.rules.roles_are_open());
        analysis.told_the_roles = measure(run, "told the roles", told, games)?;
        Ok(())
    },
};
const SEED_CHILD: u64 = 26;

/// Measures the bot in place `lone` of the roster among the study's own. Without one, or without games, it gives
/// `None`.
fn measure(run: &mut StudyRun, name: &str, lone: Option<usize>, games: u64) -> Result<Option<Skill>, Error> {
    let Some(lone) = lone else { return Ok(None) };
    let (schedule, rules) = (run.schedule(SEED_CHILD), run.rules);
    let tallies = run.play(name, games.div_ceil(run.players as u64), run.players, |arena, deals, tally| {
        let (dealt, luck) = openings(&schedule, &rules, deals);
        play_alone_among(arena, &dealt, &luck, (lone, BOT), tally)
    })?;
    Ok(Some(skill(run, (lone, BOT), &tallies)).filter(|skill| skill.gain.observed().is_some()))
}

/// The win rate and the points a game, from the scores of each training.
pub fn wins_and_points(run: &StudyRun, scores: &[SeatScores]) -> (Measured, Measured) {
    let wins = run.measured(scores.iter().map(|it| it.wins), Scale::share(run.players));
    let points = run.measured(scores.iter().map(|it| it.points), Scale::points(&run.rules, run.players, 1));
    (wins, points)
}

/// The figures of the bot in place `lone` of the roster, among that in place `others`.
pub fn skill(run: &StudyRun, (lone, others): (usize, usize), scores: &[SeatScores]) -> Skill {
    let (win_rate, points) = wins_and_points(run, scores);
    let gain = points.beyond(Scale::points(&run.rules, run.players, 1).par);
    Skill { player: run.bot.name(lone), among: run.bot.name(others), gain, win_rate }
}

/// A bot's results, for each seat that it had.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct SeatScores {
    pub points: Moments,
    pub wins: Moments,
}

merge_fields!(SeatScores { points, wins });

impl SeatScores {
    /// Counts one deal, from how each of the bot's seats finished.
    pub fn add(&mut self, rules: &Rules, standings: impl Iterator<Item = Standing>) {
        let (mut points, mut wins, mut seats) = (0, 0, 0);
        for standing in standings {
            points += i64::from(standing.sixtieths(rules));
            wins += i64::from(standing.share_of(0));
            seats += 1;
        }
        self.points.add(points, seats);
        self.wins.add(wins, seats);
    }
}

/// Plays each game with the `lone` bot in each seat in turn, and adds its scores. Both bots are places in the roster.
pub(crate) fn play_alone_among(
    arena: &mut Arena,
    dealt: &[Game],
    luck: &[Key],
    (lone, others): (usize, usize),
    scores: &mut SeatScores,
) -> Result<(), Error> {
    let (rules, players) = (dealt[0].rules(), dealt[0].players());
    let play_from = |seat: usize| {
        let mut bots = [others; TURTLES];
        bots[seat] = lone;
        arena.play_openings(dealt, &bots[..players], luck)
    };
    let by_seat: Vec<_> = (0..players).map(play_from).collect::<Result<_, _>>()?;
    for game in 0..dealt.len() {
        scores.add(rules, by_seat.iter().enumerate().map(|(seat, outcomes)| standing(outcomes, game, seat)));
    }
    Ok(())
}
