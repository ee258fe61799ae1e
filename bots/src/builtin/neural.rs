//! `neural`: makes the move after which its network expects the most points.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, View};

use super::network::series::{self, SeriesOdds};
use super::network::{BeliefTracker, Evaluator, InfoState, Weights, argmax, shipped, undominated};
use crate::{Beliefs, Bot, BotKind, BotOption, OptionValues, PrepareError};

const SUMMARY: &str =
    "A small self-taught network that sees the board, its hand, the cards gone and who seems to own what.";
const WEIGHTS: &str = "weights";
const HIDE: &str = "hide";

pub(crate) fn kind() -> BotKind {
    let kind = BotKind::prepared("neural", SUMMARY, |options, context| {
        let evaluator = match from_file(options)? {
            Some((path, weights)) => {
                weights.check(context.rules(), context.players()).map_err(|error| format!("{path} {error}"))?;
                Arc::new(Evaluator::new(&weights.bytes, context))
            }
            None => Evaluator::of(context),
        };
        let (hides, plays_for_series) = (options.is_on(HIDE), options.is_on(series::OPTION));
        Ok(move || Neural::new(&evaluator, hides, plays_for_series))
    });
    kind.option(BotOption::file(WEIGHTS, "What `shell-sprint train` wrote, in place of its own weights."))
        .option(BotOption::switch(HIDE, true, "Allow for what each move gives away of its role."))
        .option(series::option())
        .with_version(shipped::VERSION)
        .with_cost("400")
        .quick()
        .needing_view()
        .refined(|kind, options| Ok(if from_file(options)?.is_some() { kind } else { kind.adapting() }))
}

impl Weights {
    /// A bot that is `neural` with these weights, even if they are for other rules.
    pub fn kind(&self, name: &'static str) -> BotKind {
        let bytes = self.bytes.clone();
        let kind = BotKind::prepared(name, SUMMARY, move |_, context| {
            let evaluator = Arc::new(Evaluator::new(&bytes, context));
            Ok(move || Neural::new(&evaluator, true, false))
        });
        kind.needing_view()
    }
}

fn from_file(options: &OptionValues) -> Result<Option<(&str, Weights)>, PrepareError> {
    let Some((path, file)) = options.file(WEIGHTS) else { return Ok(None) };
    Ok(Some((path, Weights::read(file).map_err(|error| format!("{path} {error}"))?)))
}

struct Neural {
    evaluator: Arc<Evaluator>,
    hides: bool,
    plays_for_series: bool,
    tracker: BeliefTracker,
}

impl Neural {
    fn new(evaluator: &Arc<Evaluator>, hides: bool, plays_for_series: bool) -> Self {
        Self { evaluator: evaluator.clone(), hides, plays_for_series, tracker: BeliefTracker::new(evaluator) }
    }
}

impl Bot for Neural {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        let Self { evaluator, hides, plays_for_series, tracker } = self;
        match &undominated(view.legal_moves())[..] {
            [only] => *only,
            moves => tracker.read(evaluator, view, |public| {
                let state = &InfoState::of(view, public, *hides);
                let mut values = evaluator.evaluate(state, moves);
                if *plays_for_series && let Some(series_odds) = SeriesOdds::new(evaluator, view, state) {
                    values = series_odds.evaluate(state, moves, &values);
                }
                moves[argmax(&values, dice)]
            }),
        }
    }

    fn new_game(&mut self) {
        self.tracker = BeliefTracker::new(&self.evaluator);
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        Some(self.tracker.beliefs(&self.evaluator, view))
    }

    fn rate_moves(&mut self, view: &View, _dice: Dice) -> Option<Vec<(Move, f32)>> {
        let Self { evaluator, hides, tracker, .. } = self;
        let moves = view.legal_moves();
        let values = tracker.read(evaluator, view, |it| evaluator.evaluate(&InfoState::of(view, it, *hides), moves));
        Some(moves.iter().zip(values).map(|(&play, value)| (play, evaluator.scoring.points(value))).collect())
    }
}
