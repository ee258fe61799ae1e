//! Adapting the shipped weights to other rules, by a short training.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock};

use shell_sprint_engine::{Key, RuleKey, Rules};

use super::custom::CustomInputs;
use super::evaluator::Evaluator;
use super::layout::{ENDING_HEAD, POLICY_HEAD, VALUE_HEAD, WEIGHTS};
use super::scoring::{canonical, canonical_context};
use super::shipped::VERSION;
use super::training::learner::Learner;
use super::training::schedule::{METHODS, Schedule, TEMPERATURE};
use super::training::self_play::TrainingOpponents;
use super::weights::{Network, Weights};
use crate::{BotContext, Progress};

/// Adapting to a deck takes `LEAST_TURNS`, and `MOST_TURNS` times the share of its cards that is new.
const LEAST_TURNS: u64 = 200_000;
const MOST_TURNS: u64 = 2_000_000;
/// A track with more stones than this gets more turns in proportion, since its games are longer.
const LONG_TRACK: u64 = 9;
/// A track with more stones than this gets a higher learning rate in proportion, since more of its positions are new.
const UNFAMILIAR_TRACK: f32 = 12.0;
/// The rule keys that leave it the same which positions are good.
const MILD_KEYS: [&str; 5] = ["stones", "hand", "max_turns", "arrow", "roles"];

const FOR_A_DECK: Schedule = Schedule { learning_rate: 0.0008, turns: [3000.0, 4000.0], explores: false };
const FOR_MILD_CHANGES: Schedule = Schedule { learning_rate: 0.0014, turns: [2500.0, 5000.0], explores: false };
const FOR_ANOTHER_GAME: Schedule = Schedule { learning_rate: 0.004, turns: [2000.0, 4000.0], explores: true };
/// A track that has one stone more or fewer is learned as well from half the turns, in larger steps.
const FOR_ONE_STONE: Schedule = Schedule { learning_rate: 0.001, turns: [5000.0, 10_000.0], explores: false };
/// A step has too few games for more threads than this.
const MOST_THREADS: usize = 8;

impl Weights {
    /// The training seed whose adapted weights the player of this seed has. Seeds 0 and 1 are `neural`'s own.
    ///
    /// The next seeds take each lineage in turn. Every second round of those has the weights of the round before, and
    /// draws its moves as freely as it did while it learned.
    pub fn seed_of_weights(seed: u64) -> u64 {
        let lineages = Self::LINEAGES as u64;
        if seed.saturating_sub(1) / lineages % 2 == 1 { seed - lineages } else { seed }
    }
}

/// The weights that have been adapted for the trainings of one study, by their seeds.
#[derive(Default)]
struct Adapted(Mutex<BTreeMap<u64, Arc<OnceLock<Bytes>>>>);

type Bytes = Arc<[i8]>;

impl Evaluator {
    /// The evaluator with `neural`'s own weights. It adapts them on first use, unless they are shipped or cached.
    pub fn of(context: &BotContext) -> Arc<Self> {
        context.shared(|| {
            let seed = Weights::seed_of_weights(context.training_seed());
            let lineage = seed.saturating_sub(1) as usize % Weights::LINEAGES;
            let shipped = Weights::of_lineage(context, lineage);
            let mut network = shipped.network();
            if needs_adapting(&shipped, context) {
                let all = context.unseeded().shared(Adapted::default);
                let adapted = all.0.lock().expect("nothing panics under this lock").entry(seed).or_default().clone();
                network.bytes = adapted.get_or_init(|| cached_or_adapted(&shipped, lineage, seed, context)).clone();
            }
            let temperature = if seed == context.training_seed() { network.temperature } else { TEMPERATURE };
            Self::new(&Network { temperature, ..network }, context)
        })
    }

    /// The evaluators of the other shipped lineages. There are none where they would have to be adapted, which would
    /// treble the wait, and would make a study's trainings alike.
    pub fn of_other_lineages(context: &BotContext) -> Arc<Vec<Arc<Self>>> {
        context.shared(|| {
            let shipped = (1..Weights::LINEAGES).map(|lineage| Weights::of_lineage(context, lineage));
            let fitting = shipped.take_while(|weights| !needs_adapting(weights, context));
            fitting.map(|weights| Arc::new(Self::new(&weights.network(), context))).collect()
        })
    }
}

fn needs_adapting(shipped: &Weights, context: &BotContext) -> bool {
    context.training_seed() > 0 || canonical(context.rules(), context.players()) != shipped.header.rules
}

/// The schedule and the number of turns for adapting from one set of rules to another.
fn effort(from: &Rules, to: &Rules) -> (Schedule, u64) {
    let changed: Vec<_> = RuleKey::ALL.iter().filter(|key| key.value(from) != key.value(to)).collect();
    let for_other_rules = MOST_TURNS * u64::from(to.stones()).max(LONG_TRACK) / LONG_TRACK;
    if changed.iter().any(|key| !MILD_KEYS.contains(&key.name())) || to.special_stones().next().is_some() {
        return (FOR_ANOTHER_GAME, for_other_rules);
    }
    let has_same_tables = from.table_settings() == to.table_settings();
    if changed.len() == 1 && from.stones().abs_diff(to.stones()) == 1 && from.deck() == to.deck() && has_same_tables {
        return (FOR_ONE_STONE, for_other_rules / 2);
    }
    if !changed.is_empty() || !has_same_tables {
        let learning_rate = FOR_MILD_CHANGES.learning_rate * (f32::from(to.stones()) / UNFAMILIAR_TRACK).max(1.0);
        return (Schedule { learning_rate, ..FOR_MILD_CHANGES }, for_other_rules);
    }
    let turns = |rules: &Rules, card| MOST_TURNS * u64::from(rules.deck().count(card)) / rules.deck().len() as u64;
    let new_cards: u64 = to.cards().map(|card| turns(to, card).saturating_sub(turns(from, card))).sum();
    (FOR_A_DECK, LEAST_TURNS + new_cards)
}

fn cached_or_adapted(shipped: &Weights, lineage: usize, seed: u64, context: &BotContext) -> Arc<[i8]> {
    let rules = canonical(context.rules(), context.players());
    let about = ("neural", VERSION, shipped.fingerprint(), rules, context.players(), seed);
    let key = serde_json::to_string(&about).expect("rules are JSON");
    if let Some(bytes) = context.cache().get(&key).filter(|bytes| bytes.len() == WEIGHTS) {
        return bytes.into_iter().map(u8::cast_signed).collect();
    }
    let bytes = adapted(shipped, lineage, seed, context);
    if !context.is_cancelled() {
        context.cache().keep(&key, &bytes.iter().map(|byte| byte.cast_unsigned()).collect::<Vec<_>>());
    }
    bytes
}

fn adapted(shipped: &Weights, lineage: usize, seed: u64, context: &BotContext) -> Arc<[i8]> {
    let unseeded = &canonical_context(&context.unseeded());
    let threads = if context.may_use_pool { rayon::current_num_threads().min(MOST_THREADS) } else { 1 };
    let context = &canonical_context(context);
    let (schedule, all_turns) = effort(shipped.rules(), context.rules());
    // Where the network has much to learn, a weak partner leaves it weaker.
    let has_familiar_track = f32::from(context.rules().stones()) <= UNFAMILIAR_TRACK;
    let is_familiar = !schedule.explores && has_familiar_track && CustomInputs::of(context.rules()).is_none();
    let opponents =
        if is_familiar { TrainingOpponents::rough_partners(unseeded) } else { TrainingOpponents::partners(unseeded) };
    let mut bytes = shipped.network().bytes.to_vec();
    if schedule.explores {
        // A policy that is sure of itself tries nothing new, so it begins again from the values, which are milder.
        bytes.copy_within(VALUE_HEAD.range(), POLICY_HEAD.range().start);
        bytes[ENDING_HEAD.range()].fill(0);
    }
    let mut learner = Learner::new(context, opponents, schedule, Key::from_seed(seed), &bytes);
    learner.method = METHODS[lineage];
    loop {
        let turns = learner.experience.turns;
        let games = learner.experience.games;
        let ended = turns >= all_turns || context.is_cancelled();
        let total_games = (games * all_turns / turns.max(1)).max(games);
        let stage = "teaching neural these rules";
        context.monitor().report(Progress { stage, games, total_games, note: "", ended });
        if ended {
            return learner.network().bytes;
        }
        learner.step(turns as f32 / all_turns as f32, threads).expect("built-in bots make no fault");
    }
}
