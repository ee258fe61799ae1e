//! Luck and skill: the same opening played out twice, and with one better player in each seat in turn.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Game, Key, Outcomes, Standing, TURTLES};

use super::lone_player::{SeatScores, play_alone_among, skill};
use super::stage::{Stage, StudyRun, at, entry, openings, standing};
use crate::design::Analysis;
use crate::design::figures::measured::RARE;
use crate::design::study::bot::BOT;
use crate::{Error, Moments, Scale, Tally, merge_fields};

/// The stage for luck and skill. Its unit is a deal.
pub static STAGE: Stage = Stage { games_per_unit: Some(40), games_per_unit_alone: 8, with_players: |bot| bot, perform };
const SEED_CHILDREN: [u64; 2] = [18, 19];

fn perform(run: &mut StudyRun, deals: u64, analysis: &mut Analysis) -> Result<(), Error> {
    let [schedule, replays] = SEED_CHILDREN.map(|child| run.schedule(child));
    let skill_pairs = run.bot.skill_pairs();
    let (games, rules) = (2 + skill_pairs.len() * run.players, run.rules);
    let tallies = run.play("luck and skill", deals, games, |arena, deals, tally: &mut LuckTally| {
        let (dealt, luck) = openings(&schedule, &rules, deals);
        // The same openings are played again with other draws and dice.
        let other_luck: Vec<Key> = deals.iter().map(|&deal| replays.luck(deal, 0, 0)).collect();
        let again: Vec<Game> =
            dealt.iter().zip(deals).map(|(game, &deal)| game.reshuffled(replays.shuffle(deal, 0))).collect();
        let bots = &[BOT; TURTLES][..schedule.players()];
        let outcomes = [arena.play_openings(&dealt, bots, &luck)?, arena.play_openings(&again, bots, &other_luck)?];
        add_covariances(&mut tally.decided, &dealt, &outcomes);
        for (place, &pair) in skill_pairs.iter().enumerate() {
            let mut scores = SeatScores::default();
            play_alone_among(arena, &dealt, &luck, pair, &mut scores)?;
            entry(&mut tally.points, place).merge(&scores.points);
            entry(&mut tally.wins, place).merge(&scores.wins);
        }
        Ok(())
    })?;
    let decided = run.measured(tallies.iter().map(|tally| tally.decided), Scale { least: -1.0, ..RARE });
    analysis.named.push(("deal_decides", decided.at_least_zero()));
    for (place, &pair) in skill_pairs.iter().enumerate() {
        let scores = |tally: &LuckTally| SeatScores { points: at(&tally.points, place), wins: at(&tally.wins, place) };
        analysis.skill.push(skill(run, pair, &tallies.iter().map(scores).collect::<Vec<_>>()));
    }
    Ok(())
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct LuckTally {
    /// The covariance of a seat's points in the two games, over their variance.
    decided: Moments,
    /// The better player's points and wins, for each of the skill pairs.
    points: Vec<Moments>,
    wins: Vec<Moments>,
}

merge_fields!(LuckTally { decided, points, wins });

/// Counts how alike each seat's points are in the two `outcomes` of each deal.
fn add_covariances(decided: &mut Moments, dealt: &[Game], outcomes: &[Vec<Outcomes>; 2]) {
    let (rules, players) = (dealt[0].rules(), dealt[0].players());
    let points = Standing::all().map(|standing| i64::from(standing.sixtieths(rules)));
    let pot: i64 = (0..players).map(|place| points[Standing::new(place, 0).index()]).sum();
    for game in 0..dealt.len() {
        let (mut products, mut squares) = (0, 0);
        for seat in 0..players {
            // The distance from par is multiplied by the number of players, so that it is whole.
            let [a, b] =
                outcomes.each_ref().map(|all| players as i64 * points[standing(all, game, seat).index()] - pot);
            products += 2 * a * b;
            squares += a * a + b * b;
        }
        decided.add(products, squares);
    }
}
