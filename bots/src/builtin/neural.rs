//! `neural`: draws its move from its network's policy, with no search.

use std::sync::Arc;

use shell_sprint_engine::{Dice, Move, View};

use super::network::series::{self, SeriesOdds};
use super::network::{
    BeliefTracker, Evaluator, InfoState, NetworkLanes, Ratings, Weights, sample, shipped, undominated,
};
use crate::{Beliefs, Bot, BotKind, BotOption, LaneBot, OptionValues, PrepareError};

const SUMMARY: &str =
    "A small self-taught network that sees the board, its hand, the cards gone and who seems to own what.";
const WEIGHTS: &str = "weights";
const HIDE: &str = "hide";

pub(crate) fn kind() -> BotKind {
    let kind = BotKind::prepared("neural", SUMMARY, |options, context| {
        let evaluator = match from_file(options)? {
            Some((path, weights)) => {
                weights.check(context.rules(), context.players()).map_err(|error| format!("{path} {error}"))?;
                Arc::new(Evaluator::new(&weights.network(), context))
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
        .rating_without_dice()
        .needing_view()
        .refined(|kind, options| {
            let kind = if options.is_on(series::OPTION) { kind } else { kind.in_lanes() };
            Ok(if from_file(options)?.is_some() { kind } else { kind.adapting() })
        })
}

impl Weights {
    /// A bot that is `neural` with these weights, even if they are for other rules.
    pub fn kind(&self, name: &'static str) -> BotKind {
        let network = self.network();
        let kind = BotKind::prepared(name, SUMMARY, move |_, context| {
            let evaluator = Arc::new(Evaluator::new(&network, context));
            Ok(move || Neural::new(&evaluator, true, false))
        });
        kind.needing_view().in_lanes()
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
                if *plays_for_series && let Some(series_odds) = SeriesOdds::new(evaluator, view, state) {
                    let Ratings { mut logits, values } = evaluator.rate(state, moves);
                    let gains = series_odds.gains(state, moves, &values);
                    logits.iter_mut().zip(gains).for_each(|(logit, gain)| *logit += gain);
                    return moves[sample(&mut logits, evaluator.temperature, dice)];
                }
                evaluator.choose(state, moves, dice)
            }),
        }
    }

    fn new_game(&mut self) {
        self.tracker = BeliefTracker::new(&self.evaluator);
    }

    fn lanes(&self, is_told: bool) -> Option<Box<dyn LaneBot>> {
        Some(Box::new(NetworkLanes::new(&self.evaluator, self.hides, is_told)))
    }

    fn beliefs(&mut self, view: &View) -> Option<Beliefs> {
        Some(self.tracker.beliefs(&self.evaluator, view))
    }

    fn rate_moves(&mut self, view: &View, _dice: Dice) -> Option<Vec<(Move, f32)>> {
        let Self { evaluator, hides, tracker, .. } = self;
        let moves = view.legal_moves();
        let values = tracker.read(evaluator, view, |it| evaluator.rate(&InfoState::of(view, it, *hides), moves).values);
        Some(moves.iter().zip(values).map(|(&play, value)| (play, evaluator.scoring.points(value))).collect())
    }
}
