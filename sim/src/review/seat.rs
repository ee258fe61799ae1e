//! What one seat's decisions in one game lose, and what each piece of advice would have gained.

use serde::Serialize;
use shell_sprint_engine::{Card, Colour, Key, Move, NamedMove, Standing, View};

use super::habits::{HABITS, MoveEffect};
use super::judge::{Judge, decisions};
use super::kinds::{DecisionKind, HabitAdvice};
use crate::Error;
use crate::log::LoggedGame;
use crate::race_stage::race_stage;
use crate::stats::MILLIONTHS;

const WORST_KEPT: usize = 5;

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
    /// For each piece of advice, the copies of each card in the hand that following it would have used up by now.
    spent: Vec<[u8; Card::KINDS]>,
}

impl JudgedSeat {
    /// Has the judge rate each of the seat's decisions. `luck` is the key of the judge's dice.
    pub fn new(judge: &Judge, game: &LoggedGame, seat: usize, luck: Key) -> Result<Self, Error> {
        let forfeit = (game.outcome.standings[seat] == Standing::FORFEIT).then(|| {
            let (turn, cause) = game.fault_of(seat).map(|fault| (fault.turn, format!("{:.300}", fault.cause))).unzip();
            Forfeit { game: game.number, turn, cause }
        });
        let kinds = DecisionKind::count(game.record.game().rules());
        let (sums, spent) = (vec![(0, 0); kinds], vec![[0; Card::KINDS]; HabitAdvice::COUNT]);
        let mut judged = Self { forfeit, sums, worst: Vec::new(), spent };
        judge.sit(game, seat, luck, |judge| {
            decisions(game, seat, |record, played| {
                let view = record.view(seat);
                if view.legal_moves().len() > 1 {
                    // The best of several noisy values looks better than it is, so other dice measure what these pick.
                    let picking = judge.values_by(record, luck.child(0))?;
                    judged.count(game.number, &view, played, &picking, &judge.values(record)?);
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
        let moves: Vec<_> =
            legal.iter().zip(values).map(|(&play, &value)| (MoveEffect::new(view, play), gain(value))).collect();
        let lost = moves[best].1;
        let stage = race_stage(view.rules(), view.board());

        let [card, wanted] = [played, legal[best]].map(|play| play.card.in_colour(Colour::Red));
        let [ended, judge_ends] = [own, best].map(|place| moves[place].0.ends());
        let always =
            [DecisionKind::All, DecisionKind::Stage(stage), DecisionKind::Played(card), DecisionKind::Wanted(wanted)];
        let sometimes = [
            (own == best).then_some(DecisionKind::Agreed),
            (card != wanted).then_some(DecisionKind::Missed(wanted)),
            (ended != judge_ends).then_some(DecisionKind::Ended(ended)),
        ];
        always.into_iter().chain(sometimes.into_iter().flatten()).for_each(|kind| self.add(kind, lost));
        self.count_advice(view.hand(), &moves[own].0, &moves, stage);
        if lost > 0 {
            let (turn, seat, points_lost) = (view.history().len() + 1, view.seat(), lost as f64 / MILLIONTHS);
            let [played, best] = [played, legal[best]].map(|play| view.rules().named(play));
            self.worst.push(WorstDecision { game, turn, seat, played, best, points_lost, logged: None });
            keep_worst(&mut self.worst);
        }
    }

    /// `moves` are the legal ones, each with what it is worth more than the one that was `made`.
    fn count_advice(&mut self, hand: &[Card], made: &MoveEffect, moves: &[(MoveEffect, i64)], stage: usize) {
        for (place, habit) in HABITS.iter().enumerate() {
            let both = [None, Some(stage)].map(|stage| HabitAdvice { habit: place, stage });
            if habit.is_followed_by(made) {
                if !moves.iter().all(|(it, _)| habit.is_followed_by(it)) {
                    both.into_iter().for_each(|advice| self.add(DecisionKind::Followed(advice), 0));
                }
                continue;
            }
            for advice in both {
                // A card can be played once, for however many turns it is held.
                let spent = &mut self.spent[advice.index()];
                let is_left =
                    |card| hand.iter().filter(|&&held| held == card).count() > spent[Card::index(card)].into();
                let others = moves.iter().filter(|(it, _)| habit.is_followed_by(it) && is_left(it.play.card));
                let Some((first, _)) = others.clone().next() else { continue };
                // Which of those moves the bot would make is unknown. It may not be the judge's, so their mean counts.
                let (count, sum) = others.fold((0, 0), |(count, sum), (_, gain)| (count + 1, sum + gain));
                spent[first.play.card.index()] += u8::from(habit.prefer);
                self.add(DecisionKind::Ignored(advice), sum / count);
            }
        }
        let played = made.play.card.index();
        self.spent.iter_mut().for_each(|spent| spent[played] = spent[played].saturating_sub(1));
    }
}

pub(super) fn keep_worst(decisions: &mut Vec<WorstDecision>) {
    decisions.sort_by(|a, b| b.points_lost.total_cmp(&a.points_lost));
    decisions.truncate(WORST_KEPT);
}
