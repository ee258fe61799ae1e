//! From a review's tally to its figures.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Card, Colour, Move, Rules, TURTLES, Target};

use super::findings::{Finding, findings};
use super::habits::ENDING;
use super::tally::{BotTally, FINE, Kind, ReviewTally, STAGES};
use crate::{Estimate, Scale};

/// What `review` found.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReviewResults {
    /// The version of the JSON.
    pub format: u32,
    /// The log's, if it tells one.
    pub seed: Option<u64>,
    /// The seats at the table of the first game.
    pub players: usize,
    /// The rules of the log.
    pub rules: Rules,
    /// The bot whose opinion this is.
    pub judge: Identity,
    /// The games that were judged.
    pub games: u64,
    /// The one that loses least first.
    pub bots: Vec<BotReview>,
}

/// The review of one bot.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BotReview {
    /// As the log has it.
    pub name: String,
    /// One for each of its seats in each game, but for those that it forfeited.
    pub games: u64,
    /// The games that it forfeited, which are not judged.
    pub forfeits: u64,
    /// Its turns with more than one legal move.
    pub decisions: u64,
    /// The share of those in which it made the judge's move.
    pub agreement: f64,
    /// What its decisions lose in a game, summed.
    pub points_lost: Estimate,
    /// The weightiest first.
    pub findings: Vec<Finding>,
    /// Each kind of card in the deck. `colour+` stands for the five colours.
    pub by_card: Vec<CardLoss>,
    /// By the third of the track that the leading turtle is in. They add up to `points_lost`.
    pub by_stage: Vec<Loss>,
    /// `ended` where the judge would have played on, and `played on` where it would have ended the game.
    pub by_ending: Vec<Loss>,
    /// The worst first.
    pub worst: Vec<WorstDecision>,
}

/// What one kind of decision loses.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Loss {
    /// The kind.
    pub name: &'static str,
    /// How many there were.
    pub decisions: u64,
    /// Points a game.
    pub points_lost: Estimate,
}

/// What a bot loses with one kind of card.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct CardLoss {
    /// Such as `colour+` or `rainbow-`.
    pub card: String,
    /// The share of its decisions in which it played one.
    pub played: f64,
    /// The share in which the judge would have.
    pub judge_played: f64,
    /// Points a game, where it played one. These add up to `points_lost`.
    pub lost_playing: Estimate,
    /// Points a game, where the judge would have played one and it played another kind.
    pub lost_not_playing: Estimate,
}

/// A decision to look at.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WorstDecision {
    /// The game's number in the log.
    pub game: u64,
    /// From 1, as `replay` takes it.
    pub turn: usize,
    /// The bot's.
    pub seat: usize,
    /// Its move.
    pub played: Move,
    /// The judge's.
    pub best: Move,
    /// How much more the judge expects of its own.
    pub points_lost: f64,
}

impl ReviewTally {
    /// `seed`, `players` and `games` are of the log, as the results hold them.
    pub fn results(
        self,
        rules: &Rules,
        judge: Identity,
        seed: Option<u64>,
        players: usize,
        games: u64,
    ) -> ReviewResults {
        let mut bots: Vec<BotReview> = self.bots.into_iter().map(|(name, tally)| review(name, tally, rules)).collect();
        bots.sort_by(|a, b| {
            (a.games == 0).cmp(&(b.games == 0)).then(a.points_lost.mean.total_cmp(&b.points_lost.mean))
        });
        ReviewResults { format: 1, seed, players, rules: *rules, judge, games, bots }
    }
}

fn review(name: String, mut tally: BotTally, rules: &Rules) -> BotReview {
    tally.close_deal();
    let lost = |kind: Kind| {
        let moments = tally.lost(kind);
        // Many decisions together can lose more than a game is worth.
        let most = (2.0 * moments.x as f64 / FINE / moments.n.max(1) as f64).max(rules.stakes(TURTLES).into());
        moments.estimate(Scale { unit: FINE, least: 0.0, most, par: 0.0 })
    };
    let decisions = tally.decisions(Kind::All);
    let share = |count: u64| count as f64 / decisions.max(1) as f64;
    let loss = |name, kind| Loss { name, decisions: tally.decisions(kind), points_lost: lost(kind) };
    let card_loss = |card: Card| CardLoss {
        card: if card.target() == Target::Colour(Colour::Red) {
            format!("colour{}", card.signs())
        } else {
            card.to_string()
        },
        played: share(tally.decisions(Kind::Played(card))),
        judge_played: share(tally.decisions(Kind::Wanted(card))),
        lost_playing: lost(Kind::Played(card)),
        lost_not_playing: lost(Kind::Missed(card)),
    };
    let came_up = |&card: &Card| tally.decisions(Kind::Played(card)) + tally.decisions(Kind::Wanted(card)) > 0;
    let worst = tally.worst.iter().map(|it| WorstDecision {
        game: it.game,
        turn: it.turn,
        seat: it.seat,
        played: it.played,
        best: it.best,
        points_lost: it.lost as f64 / FINE,
    });
    BotReview {
        name,
        games: tally.games.n as u64,
        forfeits: tally.forfeits,
        decisions,
        agreement: share(tally.agreements),
        points_lost: lost(Kind::All),
        findings: findings(&tally),
        by_card: Card::ALL.into_iter().filter(came_up).map(card_loss).collect(),
        by_stage: (0..).zip(STAGES).map(|(stage, name)| loss(name, Kind::Stage(stage))).collect(),
        by_ending: vec![
            loss("ended", Kind::Habit(ENDING, [true, false])),
            loss("played on", Kind::Habit(ENDING, [false, true])),
        ],
        worst: worst.collect(),
    }
}
