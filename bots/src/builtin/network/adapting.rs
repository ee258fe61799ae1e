//! Adapting the shipped weights to other rules, by a short training.

use std::sync::Arc;

use shell_sprint_engine::{Key, RuleKey, Rules};

use super::evaluator::Evaluator;
use super::layout::WEIGHTS;
use super::scoring::{canonical, canonical_context};
use super::shipped::VERSION;
use super::training::learner::{Learner, LearningSchedule};
use super::training::self_play::TrainingOpponents;
use super::weights::Weights;
use crate::{BotContext, Progress};

const FOR_A_DECK: LearningSchedule =
    LearningSchedule { rate: 0.001, epsilon: [0.03, 0.02], parts: 1, turns_per_part: 2000 };
const FOR_OTHER_RULES: LearningSchedule =
    LearningSchedule { rate: 0.003, epsilon: [0.1, 0.02], parts: 1, turns_per_part: 1000 };

/// Adapting to a deck takes `LEAST_TURNS`, and `MOST_TURNS` times the share of its cards that is new.
const LEAST_TURNS: u64 = 200_000;
const MOST_TURNS: u64 = 2_000_000;
/// A track with more stones than this gets more turns in proportion, since its games are longer.
const LONG_TRACK: u64 = 12;

impl Evaluator {
    /// The evaluator with `neural`'s own weights. It adapts them on first use, unless they are shipped or cached.
    pub fn of(context: &BotContext) -> Arc<Self> {
        context.shared(|| {
            let shipped = Weights::shipped(context);
            let rules = canonical(context.rules(), context.players());
            if context.training_seed() == 0 && rules == shipped.header.rules {
                return Self::new(&shipped.bytes, context);
            }
            Self::new(&cached_or_adapted(&shipped, &rules, context), context)
        })
    }
}

/// The schedule and the number of turns for adapting from one set of rules to another.
fn effort(from: &Rules, to: &Rules) -> (LearningSchedule, u64) {
    if RuleKey::ALL.iter().any(|key| key.value(from) != key.value(to)) || from.table_settings() != to.table_settings() {
        return (FOR_OTHER_RULES, MOST_TURNS * u64::from(to.stones()).max(LONG_TRACK) / LONG_TRACK);
    }
    let turns = |rules: &Rules, card| MOST_TURNS * u64::from(rules.deck().count(card)) / rules.deck().len() as u64;
    let new_cards: u64 = to.cards().map(|card| turns(to, card).saturating_sub(turns(from, card))).sum();
    (FOR_A_DECK, LEAST_TURNS + new_cards)
}

fn cached_or_adapted(shipped: &Weights, rules: &Rules, context: &BotContext) -> Vec<i8> {
    let about = ("neural", VERSION, shipped.fingerprint(), rules, context.players(), context.training_seed());
    let key = serde_json::to_string(&about).expect("rules are JSON");
    if let Some(bytes) = context.cache().get(&key).filter(|bytes| bytes.len() == WEIGHTS) {
        return bytes.into_iter().map(u8::cast_signed).collect();
    }
    let bytes = adapted(shipped, context);
    if !context.is_cancelled() {
        context.cache().keep(&key, &bytes.iter().map(|byte| byte.cast_unsigned()).collect::<Vec<_>>());
    }
    bytes
}

fn adapted(shipped: &Weights, context: &BotContext) -> Vec<i8> {
    let opponents = TrainingOpponents::partners(&canonical_context(&context.unseeded()));
    let context = &canonical_context(context);
    let (schedule, all_turns) = effort(shipped.rules(), context.rules());
    let mut learner =
        Learner::new(context, &opponents, schedule, Key::from_seed(context.training_seed()), shipped.bytes.to_vec());
    loop {
        let turns = learner.experience.turns;
        let games = learner.experience.games;
        let ended = turns >= all_turns || context.is_cancelled();
        let total_games = (games * all_turns / turns.max(1)).max(games);
        let stage = "teaching neural these rules";
        context.monitor().report(Progress { stage, games, total_games, note: "", ended });
        if ended {
            return learner.bytes;
        }
        learner.step(turns as f32 / all_turns as f32).expect("built-in bots make no fault");
    }
}
