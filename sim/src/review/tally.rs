//! Counting what decisions lose. Points are counted in millionths.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use shell_sprint_engine::{Card, Colour, Key, Move, Standing, Target, View};

use super::habits::HABITS;
use super::judge::{Decision, Judge, decisions};
use crate::log::LoggedGame;
use crate::{Error, Moments};

pub(super) const FINE: f64 = 1e6;
/// By the third of the track that the leading turtle is in.
pub(super) const STAGES: [&str; 3] = ["early", "middle", "late"];
const WORST_KEPT: usize = 5;

/// One seat of one game, with the judge's opinion of each decision that had a choice.
pub struct JudgedSeat {
    forfeited: bool,
    choices: Vec<Choice>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub game: u64,
    pub turn: usize,
    pub seat: usize,
    pub played: Move,
    pub best: Move,
    pub lost: i64,
    /// What a move at random would have lost.
    at_stake: i64,
    stage: usize,
    /// For each habit that was a matter of choice: whether the move fits it, and whether the judge's does.
    habits: [Option<[bool; 2]>; HABITS.len()],
}

impl JudgedSeat {
    /// `luck` is the key of the judge's dice.
    pub fn new(judge: &Judge, game: &LoggedGame, seat: usize, luck: Key) -> Result<Self, Error> {
        let mut choices = Vec::new();
        judge.sit(game, seat, luck, |judge| {
            decisions(game, seat, |Decision { record, played }| {
                let view = record.view(seat);
                if view.legal_moves().len() > 1 {
                    // The best of several noisy values looks better than it is, so other dice measure what these pick.
                    let picking = judge.second_values(record)?;
                    choices.push(Choice::new(game.number, &view, played, &picking, &judge.values(record)?));
                }
                Ok(())
            })
        })?;
        Ok(Self { forfeited: game.outcome.standings[seat] == Standing::FORFEIT, choices })
    }
}

impl Choice {
    fn new(game: u64, view: &View, played: Move, picking: &[f32], values: &[f32]) -> Self {
        let legal = view.legal_moves();
        let own = legal.iter().position(|&play| play == played).unwrap_or(0);
        let best = (0..legal.len()).fold(own, |best, place| if picking[place] > picking[best] { place } else { best });
        // An outside judge's values may be of any size.
        let short_of_best =
            |value: f32| ((f64::from(values[best]) - f64::from(value)).clamp(-1e3, 1e3) * FINE).round() as i64;
        let leader = Colour::ALL.into_iter().map(|turtle| view.board().spot(turtle).field).max().unwrap_or(0);
        let habits = HABITS.each_ref().map(|habit| {
            let fitting = legal.iter().filter(|&&play| (habit.fits)(view, play)).count();
            (1..legal.len()).contains(&fitting).then(|| [played, legal[best]].map(|play| (habit.fits)(view, play)))
        });
        Self {
            game,
            turn: view.history().len() + 1,
            seat: view.seat(),
            played,
            best: legal[best],
            lost: short_of_best(values[own]),
            at_stake: values.iter().map(|&value| short_of_best(value)).sum::<i64>() / values.len() as i64,
            stage: usize::from(3 * leader / (view.rules().cabbage() + 1)),
            habits,
        }
    }
}

/// A kind of decision.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    All,
    Stage(usize),
    /// Counts what a move at random would have lost.
    AtStake(usize),
    /// By [`family`]: such a card was played, the judge would play one, and it would but another was played.
    Played(Card),
    Wanted(Card),
    Missed(Card),
    /// A habit, whether the move fits it, and whether the judge's does.
    Habit(usize, [bool; 2]),
}

/// The red card stands for those of all five colours.
fn family(card: Card) -> Card {
    let is_coloured = matches!(card.target(), Target::Colour(_));
    Card::new(Target::Colour(Colour::Red), card.steps()).filter(|_| is_coloured).unwrap_or(card)
}

#[derive(Clone, Default)]
pub(super) struct Sums {
    pub decisions: u64,
    /// Of the deals in which it came up.
    lost: Moments,
    this_deal: i64,
}

#[derive(Clone, Default)]
pub(super) struct BotTally {
    sums: BTreeMap<Kind, Sums>,
    /// Its games of the deal that is being counted, and the deal's number.
    games_in_deal: i64,
    deal: Option<u64>,
    /// Its games, deal by deal.
    pub games: Moments,
    pub forfeits: u64,
    pub agreements: u64,
    pub worst: Vec<Choice>,
}

impl BotTally {
    fn add(&mut self, deal: Option<u64>, seat: &JudgedSeat) {
        if seat.forfeited {
            self.forfeits += 1;
            return;
        }
        if deal.is_none() || deal != self.deal {
            self.close_deal();
        }
        self.deal = deal;
        self.games_in_deal += 1;
        seat.choices.iter().for_each(|choice| self.count(choice));
        self.worst.extend(seat.choices.iter().filter(|choice| choice.lost > 0));
        self.worst.sort_by_key(|choice| Reverse(choice.lost));
        self.worst.truncate(WORST_KEPT);
    }

    fn count(&mut self, choice: &Choice) {
        let [played, wanted] = [choice.played, choice.best].map(|play| family(play.card));
        let habits = choice.habits.iter().enumerate().filter_map(|(habit, fits)| Some(Kind::Habit(habit, (*fits)?)));
        let kinds = [Kind::All, Kind::Stage(choice.stage), Kind::Played(played), Kind::Wanted(wanted)];
        let losses = kinds.into_iter().chain((played != wanted).then_some(Kind::Missed(wanted))).chain(habits);
        for (kind, lost) in
            losses.map(|kind| (kind, choice.lost)).chain([(Kind::AtStake(choice.stage), choice.at_stake)])
        {
            let sums = self.sums.entry(kind).or_default();
            sums.decisions += 1;
            sums.this_deal += lost;
        }
        self.agreements += u64::from(choice.played == choice.best);
    }

    pub fn close_deal(&mut self) {
        let games = std::mem::take(&mut self.games_in_deal);
        self.games.add(0, games);
        self.sums.values_mut().for_each(|sums| sums.lost.add(std::mem::take(&mut sums.this_deal), games));
    }

    pub fn decisions(&self, kind: Kind) -> u64 {
        self.sums.get(&kind).map_or(0, |sums| sums.decisions)
    }

    /// What that kind of decision lost, over all the bot's deals.
    pub fn lost(&self, kind: Kind) -> Moments {
        let Moments { x, xx, xn, .. } = self.sums.get(&kind).map(|sums| sums.lost).unwrap_or_default();
        Moments { x, xx, xn, ..self.games }
    }
}

/// All that a review counts.
#[derive(Default)]
pub struct ReviewTally {
    pub(super) bots: BTreeMap<String, BotTally>,
}

impl ReviewTally {
    /// Counts a seat for its bot. The games of a deal, where the log tells it, must follow each other.
    pub fn add(&mut self, bot: &str, deal: Option<u64>, seat: &JudgedSeat) {
        self.bots.entry(bot.to_owned()).or_default().add(deal, seat);
    }
}
