//! What one seat's decisions in one game lose, and what each piece of advice would have gained.

use arrayvec::ArrayVec;
use serde::Serialize;
use shell_sprint_engine::{Card, Colour, Key, MAX_HAND, Move, NamedMove, Standing, TURTLES, View};

use super::habits::{HABITS, MoveEffect, followers};
use super::judge::{Judge, decisions};
use super::kinds::{DecisionKind, HabitAdvice};
use crate::Error;
use crate::log::LoggedGame;
use crate::race_stage::race_stage;
use crate::stats::MILLIONTHS;

const WORST_KEPT: usize = 5;

type ByMove<T> = ArrayVec<T, { MAX_HAND * TURTLES }>;

/// A game that a bot lost by a fault.
#[derive(Clone, Debug, Serialize)]
pub struct Forfeit {
    /// The game's number in the log.
    pub game: u64,
    /// The turn of the fault, from 1, if the log says.
    pub turn: Option<usize>,
    /// What the bot did wrong, if the log says.
    pub cause: Option<String>,
}

/// A decision to look at.
#[derive(Clone, Debug, Serialize)]
pub struct WorstDecision {
    /// The game's number in the log.
    pub game: u64,
    /// The turn, counted from 1 as `replay` takes it.
    pub turn: usize,
    /// The bot's seat.
    pub seat: usize,
    /// The bot's move.
    pub played: NamedMove,
    /// The judge's move.
    pub best: NamedMove,
    /// How much more the judge expects of its own.
    pub points_lost: f64,
    /// The whole game, in the review of one bot.
    #[serde(skip)]
    pub logged: Option<Box<LoggedGame>>,
}

/// One seat of one game, with the judge's opinion of each decision that had a choice.
pub struct JudgedSeat {
    pub(super) forfeit: Option<Forfeit>,
    /// The decisions and the points of each [`DecisionKind`].
    pub(super) sums: Vec<(u64, i64)>,
    pub(super) worst: Vec<WorstDecision>,
    /// For each card and piece of advice, the copies in the hand that following it would have used up by now.
    spent: Vec<[u8; HabitAdvice::COUNT]>,
}

impl JudgedSeat {
    /// Has the judge rate each of the seat's decisions. `luck` is the key of the judge's dice.
    pub fn new(judge: &Judge, game: &LoggedGame, seat: usize, luck: Key) -> Result<Self, Error> {
        let forfeit = (game.outcome.standings[seat] == Standing::FORFEIT).then(|| {
            let (turn, cause) = game.fault_of(seat).map(|fault| (fault.turn, format!("{:.300}", fault.cause))).unzip();
            Forfeit { game: game.number, turn, cause }
        });
        let kinds = DecisionKind::count(game.record.game().rules());
        let cards = game.record.game().rules().deck().kinds().last().map_or(0, |(card, _)| card.index() + 1);
        let (sums, spent) = (vec![(0, 0); kinds], vec![[0; _]; cards]);
        let mut judged = Self { forfeit, sums, worst: Vec::with_capacity(WORST_KEPT + 1), spent };
        judge.sit(game, seat, luck, |judge| {
            decisions(game, seat, |record, played| {
                let view = record.view(seat);
                if view.legal_moves().len() > 1 {
                    // The best of several noisy values looks better than it is, so other dice measure what these pick.
                    let (picking, values) = (judge.other_values(record)?, judge.values(record)?);
                    judged.count(game.number, &view, played, picking.as_ref().unwrap_or(&values), &values);
                }
                Ok(())
            })
        })?;
        Ok(judged)
    }

    fn add(&mut self, kind: DecisionKind, points: i64) {
        let sum = &mut self.sums[kind.index()];
        *sum = (sum.0 + 1, sum.1 + points);
    }

    fn count(&mut self, game: u64, view: &View, played: Move, picking: &[f32], values: &[f32]) {
        let legal = view.legal_moves();
        let own = legal.iter().position(|&play| play == played).unwrap_or(0);
        let best = (0..legal.len()).fold(own, |best, place| if picking[place] > picking[best] { place } else { best });
        // An outside judge's values may be of any size.
        let gain =
            |value: f32| ((f64::from(value) - f64::from(values[own])).clamp(-1e3, 1e3) * MILLIONTHS).round() as i64;
        let effects: ByMove<_> = legal.iter().map(|&play| MoveEffect::new(view, play)).collect();
        let gains: ByMove<_> = values.iter().map(|&value| gain(value)).collect();
        let lost = gains[best];
        let stage = race_stage(view.rules(), view.board());

        let [card, wanted] = [played, legal[best]].map(|play| play.card.in_colour(Colour::Red));
        let [ended, judge_ends] = [own, best].map(|place| effects[place].ends);
        let always =
            [DecisionKind::All, DecisionKind::Stage(stage), DecisionKind::Played(card), DecisionKind::Wanted(wanted)];
        let sometimes = [
            (own == best).then_some(DecisionKind::Agreed),
            (card != wanted).then_some(DecisionKind::Missed(wanted)),
            (ended != judge_ends).then_some(DecisionKind::Ended(ended)),
        ];
        always.into_iter().chain(sometimes.into_iter().flatten()).for_each(|kind| self.add(kind, lost));
        self.count_advice(view.hand(), own, &effects, &gains, stage);
        let is_among_the_worst = |it: &WorstDecision| lost as f64 / MILLIONTHS > it.points_lost;
        if lost > 0 && self.worst.get(WORST_KEPT - 1).is_none_or(is_among_the_worst) {
            let (turn, seat, points_lost) = (view.history().len() + 1, view.seat(), lost as f64 / MILLIONTHS);
            let [played, best] = [played, legal[best]].map(|play| view.rules().named(play));
            self.worst.push(WorstDecision { game, turn, seat, played, best, points_lost, logged: None });
            keep_worst(&mut self.worst);
        }
    }

    /// `gains` has what each legal move is worth more than the one that was `made`.
    fn count_advice(&mut self, hand: &[Card], made: usize, moves: &[MoveEffect], gains: &[i64], stage: usize) {
        let copies = |it: &MoveEffect| hand.iter().filter(|&&held| held == it.play.card).count() as u8;
        let (copies, all): (ByMove<u8>, u64) = (moves.iter().map(copies).collect(), (1 << moves.len()) - 1);
        for (place, (habit, followers)) in HABITS.iter().zip(followers(moves)).enumerate() {
            let both = [None, Some(stage)].map(|stage| HabitAdvice { habit: place, stage });
            if followers == all || followers == 0 {
                continue;
            } else if followers >> made & 1 == 1 {
                both.into_iter().for_each(|advice| self.add(DecisionKind::Followed(advice), 0));
                continue;
            }
            // For both: the moves that would have followed it, and their gains.
            let (mut left, mut others) = (followers, [(0_u64, 0); 2]);
            while left != 0 {
                let other = left.trailing_zeros() as usize;
                for (advice, (found, sum)) in both.into_iter().zip(&mut others) {
                    // A card can be played once, for however many turns it is held.
                    let is_left = copies[other] > self.spent[moves[other].play.card.index()][advice.index()];
                    (*found, *sum) = (*found | u64::from(is_left) << other, *sum + i64::from(is_left) * gains[other]);
                }
                left &= left - 1;
            }
            for (advice, (found, sum)) in both.into_iter().zip(others).filter(|(_, (found, _))| *found != 0) {
                let first = moves[found.trailing_zeros() as usize].play;
                self.spent[first.card.index()][advice.index()] += u8::from(habit.prefer);
                // Which of those moves the bot would make is unknown. It may not be the judge's, so their mean counts.
                self.add(DecisionKind::Ignored(advice), sum / i64::from(found.count_ones()));
            }
        }
        self.spent[moves[made].play.card.index()].iter_mut().for_each(|spent| *spent = spent.saturating_sub(1));
    }
}

pub(super) fn keep_worst(decisions: &mut Vec<WorstDecision>) {
    decisions.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    decisions.truncate(WORST_KEPT);
}
