//! Luck and skill: the same opening played out twice, and with one better player in each seat in turn.

use serde::{Deserialize, Serialize};
use shell_sprint_engine::{Game, Outcomes, Rules, Standing, TURTLES};

use super::lone_player::{SeatScores, play_alone_among, skill};
use super::stage::{Stage, StagePlay, StudyRun, at, entry, openings};
use crate::design::figures::measured::RARE;
use crate::design::study::bot::BOT;
use crate::design::{Analysis, Measured};
use crate::{Arena, Error, Moments, Scale, Schedule, Tally, Transcript};

/// Its unit is a deal.
pub static STAGE: Stage = Stage { games_per_unit: Some(40), games_per_unit_alone: 8, with_players: |bot| bot, perform };
const SEED_CHILDREN: [u64; 2] = [18, 19];

fn perform(run: &mut StudyRun, deals: u64, analysis: &mut Analysis) -> Result<(), Error> {
    let [schedule, replays] = SEED_CHILDREN.map(|child| run.schedule(child));
    let skill_pairs = run.bot.skill_pairs();
    let tallies = run.play("luck and skill", Luck { schedule, replays, rules: run.rules, skill_pairs }, deals)?;
    let decided = Measured::of(tallies.iter().map(|tally| tally.decided), Scale { least: -1.0, ..RARE });
    analysis.named.push(("deal_decides", run.inherited.share(decided).at_least_zero()));
    for (place, &pair) in skill_pairs.iter().enumerate() {
        let scores = |tally: &LuckTally| SeatScores { points: at(&tally.points, place), wins: at(&tally.wins, place) };
        analysis.skill.push(skill(run, pair, &tallies.iter().map(scores).collect::<Vec<_>>()));
    }
    Ok(())
}

struct Luck {
    schedule: Schedule,
    /// It gives the later draws and the dice when an opening is played again.
    replays: Schedule,
    rules: Rules,
    skill_pairs: &'static [(usize, usize)],
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct LuckTally {
    /// The covariance of a seat's points in the two games, over their variance.
    decided: Moments,
    /// The better player's points and wins, for each of the skill pairs.
    points: Vec<Moments>,
    wins: Vec<Moments>,
}

impl Tally for LuckTally {
    fn merge(&mut self, other: &Self) {
        self.decided.merge(&other.decided);
        self.points.merge(&other.points);
        self.wins.merge(&other.wins);
    }
}

impl StagePlay for Luck {
    type Tally = LuckTally;

    fn games_per_deal(&self) -> u64 {
        2 + (self.skill_pairs.len() * self.schedule.players()) as u64
    }

    fn play(&self, arena: &mut Arena, deals: &[u64], tally: &mut LuckTally, _: &mut Transcript) -> Result<(), Error> {
        let players = self.schedule.players();
        let points = Standing::all().map(|standing| i64::from(standing.sixtieths(&self.rules)));
        let (dealt, luck) = openings(&self.schedule, &self.rules, deals);
        let mut first = Outcomes::default();
        let mut second = Outcomes::default();
        let mut other_luck = luck;
        other_luck.iter_mut().zip(deals).for_each(|(key, &deal)| *key = self.replays.luck(deal, 0, 0));
        let again: Vec<Game> =
            dealt.iter().zip(deals).map(|(game, &deal)| game.reshuffled(self.replays.shuffle(deal, 0))).collect();
        arena.play_openings(&dealt, &[BOT; TURTLES][..players], &luck, &mut first)?;
        arena.play_openings(&again, &[BOT; TURTLES][..players], &other_luck, &mut second)?;
        let pot: i64 = (0..players).map(|place| points[Standing::new(place, 0).index()]).sum();
        for lane in 0..deals.len() {
            let mut products = 0;
            let mut squares = 0;
            for seat in 0..players {
                // The distance from par, times the number of players so that it is whole.
                let [a, b] =
                    [&first, &second].map(|game| players as i64 * points[game.standings[seat][lane].index()] - pot);
                products += 2 * a * b;
                squares += a * a + b * b;
            }
            tally.decided.add(products, squares);
        }

        for (pair_number, &pair) in self.skill_pairs.iter().enumerate() {
            let scores = play_alone_among(arena, &dealt, &luck, pair)?;
            entry(&mut tally.points, pair_number).merge(&scores.points);
            entry(&mut tally.wins, pair_number).merge(&scores.wins);
        }
        Ok(())
    }
}
