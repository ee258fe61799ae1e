//! From a review's tally to its figures.

use serde::Serialize;
use shell_sprint_bots::Identity;
use shell_sprint_engine::{Card, Rules};

use super::kinds::DecisionKind;
use super::recommendations::{Recommendation, recommendations};
use super::seat::{Forfeit, WorstDecision};
use super::selection::{Contestant, LeftOut};
use super::tally::{BotTally, ReviewTally};
use crate::Estimate;
use crate::race_stage::RACE_STAGES;

/// The part of a log that `review` or `export` went through.
#[derive(Clone, Copy, Debug)]
pub struct LogSummary {
    /// The log's seed, if it tells one.
    pub seed: Option<u64>,
    /// The seats at the table of the first game.
    pub players: usize,
    /// The rules of the log.
    pub rules: Rules,
    /// The games that were taken.
    pub games: u64,
}

/// What `review` found.
#[derive(Clone, Debug, Serialize)]
pub struct ReviewResults {
    /// The version of the JSON.
    pub format: u32,
    /// The log's seed, if it tells one.
    pub seed: Option<u64>,
    /// The seats at the table of the first game.
    pub players: usize,
    /// The rules of the log.
    pub rules: Rules,
    /// The bot whose opinion this is.
    pub judge: Identity,
    /// The games that were judged.
    pub games: u64,
    /// Each bot's review, from the one that loses least.
    pub bots: Vec<BotReview>,
    /// The games of other versions, and of a person who has the name of the bot that was asked for.
    pub left_out: Vec<LeftOut>,
}

/// The review of one bot.
#[derive(Clone, Debug, Serialize)]
pub struct BotReview {
    /// Its name, as the log has it.
    pub name: String,
    /// Whether this is a person.
    pub person: bool,
    /// Its seats in all games, but for those that it forfeited.
    pub games: u64,
    /// The games that it forfeited, which are not judged.
    pub forfeits: u64,
    /// The first game that it forfeited.
    pub first_forfeit: Option<Forfeit>,
    /// Its turns with more than one legal move.
    pub decisions: u64,
    /// The share of those in which it made the judge's move.
    pub agreement: f64,
    /// What its decisions lose in a game, summed.
    pub points_lost: Estimate,
    /// What it should change, the greatest gain first.
    pub findings: Vec<Recommendation>,
    /// Each kind of card in the deck. `colour+` stands for the five colours.
    pub by_card: Vec<CardLoss>,
    /// The loss in each third of the track, by where the leading turtle is. These add up to `points_lost`.
    pub by_stage: Vec<KindLoss>,
    /// `ended` where the judge would have played on, and `played on` where it would have ended the game.
    pub by_ending: Vec<KindLoss>,
    /// Its worst decisions, the worst first.
    pub worst: Vec<WorstDecision>,
}

impl BotReview {
    /// Its name, with a mark if it is a person's.
    pub fn label(&self) -> String {
        Contestant { name: self.name.clone(), person: self.person }.to_string()
    }
}

/// What one kind of decision loses.
#[derive(Clone, Debug, Serialize)]
pub struct KindLoss {
    /// The kind of decision, such as `early`.
    pub name: &'static str,
    /// How many there were.
    pub decisions: u64,
    /// Points a game.
    pub points_lost: Estimate,
}

/// What a bot loses with one kind of card.
#[derive(Clone, Debug, Serialize)]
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

impl ReviewTally {
    /// What the review of a log found.
    pub fn results(self, log: LogSummary, judge: Identity, left_out: Vec<LeftOut>) -> ReviewResults {
        let LogSummary { seed, players, ref rules, games } = log;
        let mut bots: Vec<BotReview> = self.bots.into_iter().map(|(name, tally)| review(name, tally, rules)).collect();
        bots.sort_by(|a, b| {
            (a.games == 0).cmp(&(b.games == 0)).then(a.points_lost.mean.total_cmp(&b.points_lost.mean))
        });
        ReviewResults { format: 1, seed, players, rules: *rules, judge, games, bots, left_out }
    }
}

fn review(Contestant { name, person }: Contestant, mut tally: BotTally, rules: &Rules) -> BotReview {
    tally.close_deal();
    let lost = |kind: DecisionKind| tally.points(kind, rules);
    let decisions = tally.decisions(DecisionKind::All);
    let share = |count: u64| count as f64 / decisions.max(1) as f64;
    let loss = |name, kind| KindLoss { name, decisions: tally.decisions(kind), points_lost: lost(kind) };
    let card_loss = |card: Card| CardLoss {
        card: rules.family_name_of(card).to_owned(),
        played: share(tally.decisions(DecisionKind::Played(card))),
        judge_played: share(tally.decisions(DecisionKind::Wanted(card))),
        lost_playing: lost(DecisionKind::Played(card)),
        lost_not_playing: lost(DecisionKind::Missed(card)),
    };
    let came_up =
        |&card: &Card| tally.decisions(DecisionKind::Played(card)) + tally.decisions(DecisionKind::Wanted(card)) > 0;
    BotReview {
        name,
        person,
        games: tally.games.n as u64,
        forfeits: tally.forfeits,
        decisions,
        agreement: share(tally.decisions(DecisionKind::Agreed)),
        points_lost: lost(DecisionKind::All),
        findings: recommendations(&tally, rules),
        by_card: rules.cards().filter(came_up).map(card_loss).collect(),
        by_stage: (0..).zip(RACE_STAGES).map(|(stage, name)| loss(name, DecisionKind::Stage(stage))).collect(),
        by_ending: vec![loss("ended", DecisionKind::Ended(true)), loss("played on", DecisionKind::Ended(false))],
        first_forfeit: tally.first_forfeit,
        worst: tally.worst,
    }
}
