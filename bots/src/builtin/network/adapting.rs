//! Adapting the shipped weights to other rules, by a short training.

use std::collections::BTreeMap;
use std::iter::successors;
use std::sync::{Arc, Mutex, OnceLock};

use sha2::{Digest, Sha256};
use shell_sprint_engine::{Key, Rules};

use super::effort::{Effort, share_of_new_cards};
use super::evaluator::Evaluator;
use super::layout::{ENDING_HEAD, POLICY_HEAD, VALUE_HEAD, WEIGHTS};
use super::scoring::{canonical, canonical_context};
use super::shipped::VERSION;
use super::training::learner::Learner;
use super::training::schedule::{METHODS, TEMPERATURE};
use super::training::self_play::TrainingOpponents;
use super::weights::{Network, Weights};
use crate::{BotContext, Progress};

/// A step has too few games for more threads than this.
const MOST_THREADS: usize = 8;
/// A study's players train this long even for the shipped deck. Without that they are too alike, and its intervals miss
/// the figures of other good players too often.
const LEAST_TURNS_IN_A_STUDY: u64 = 200_000;

/// What `neural` and `mc` learn of one set of rules at one table size, for each training seed. It is learned when it is
/// first needed. A context can be [given one](Self::give_to), so that several decks share the work.
pub struct Adaptation {
    /// These are [canonical].
    rules: Rules,
    players: usize,
    /// The one that it goes on from, in place of the shipped weights.
    neighbour: Option<Arc<Self>>,
    by_seed: Mutex<BTreeMap<u64, Arc<OnceLock<Network>>>>,
}

/// What a context keeps its adaptation as.
struct InContext(Arc<Adaptation>);

impl Adaptation {
    /// The one that the bots of a context play by.
    pub fn of(context: &BotContext) -> Arc<Self> {
        let own = || InContext(Arc::new(Self::new(context.rules(), context.players())));
        context.unseeded().shared(own).0.clone()
    }

    /// Makes it the one of a new context, for which no bot has been prepared yet.
    pub fn give_to(self: &Arc<Self>, context: &BotContext) {
        context.unseeded().shared(|| InContext(self.clone()));
    }

    fn new(rules: &Rules, players: usize) -> Self {
        Self { rules: canonical(rules, players), players, neighbour: None, by_seed: Mutex::default() }
    }

    /// One for these rules that begins from the nearest of the `known` ones, unless the shipped weights are nearer.
    /// If at most the share `slack` of the deck is new to that one, or too little to learn, it serves as it is.
    pub fn near(rules: &Rules, players: usize, known: &[Arc<Self>], slack: f64) -> Arc<Self> {
        let own = Self::new(rules, players);
        let shipped = Arc::new(Self::new(&Weights::shipped_rules(rules), players));
        let all = known.iter().chain([&shipped]).filter(|it| it.players == players);
        let alike = all.filter_map(|it| Some((share_of_new_cards(&it.rules, &own.rules)?, it)));
        match alike.min_by(|(one, _), (other, _)| one.total_cmp(other)) {
            Some((share, it)) if share <= slack || Effort::new(&it.rules, &own.rules).turns == 0 => it.clone(),
            Some((_, nearest)) if nearest.rules != shipped.rules => {
                Arc::new(Self { neighbour: Some(nearest.clone()), ..own })
            }
            _ => Arc::new(own),
        }
    }

    /// A short name for the decks that it learns in turn. It has none if it is for just these `rules`.
    pub fn fingerprint(&self, rules: &Rules) -> Option<String> {
        let decks: Vec<Rules> = successors(Some(self), |it| it.neighbour.as_deref()).map(|it| it.rules).collect();
        let digest = || Sha256::digest(serde_json::to_vec(&decks).expect("rules are JSON"));
        (decks != [canonical(rules, self.players)]).then(|| format!("{:.8x}", digest()))
    }

    /// The training seed whose weights the player of this seed has. Seeds 0 and 1 are `neural`'s own.
    ///
    /// The next seeds take each lineage in turn. Every second round of those has the weights of the round before, and
    /// draws its moves as freely as it did while it learned.
    pub fn seed_of_weights(seed: u64) -> u64 {
        let lineages = Weights::LINEAGES as u64;
        if seed.saturating_sub(1) / lineages % 2 == 1 { seed - lineages } else { seed }
    }

    /// This one or a neighbour before it: the first that has yet to be learned for a training seed.
    pub fn next_to_learn(&self, seed: u64) -> Option<&Self> {
        let is_learned = self.slot(seed).get().is_some();
        (!is_learned).then(|| self.neighbour.as_ref().and_then(|it| it.next_to_learn(seed)).unwrap_or(self))
    }

    /// Learns it for the context's training seed, and shares the steps among the threads of the current `rayon` pool.
    /// No job of that pool may wait for it, since a thread that waits for a step takes up other jobs.
    pub fn learn_in_pool(&self, context: &BotContext) {
        self.network(context, rayon::current_num_threads().min(MOST_THREADS));
    }

    fn slot(&self, seed: u64) -> Arc<OnceLock<Network>> {
        let mut by_seed = self.by_seed.lock().expect("nothing panics under this lock");
        by_seed.entry(Self::seed_of_weights(seed)).or_default().clone()
    }

    fn network(&self, context: &BotContext, threads: usize) -> Network {
        let seed = Self::seed_of_weights(context.training_seed());
        let lineage = seed.saturating_sub(1) as usize % Weights::LINEAGES;
        let learn = || {
            let own = canonical_context(&context.unseeded());
            let own = if *own.rules() == self.rules { own } else { own.for_game(&self.rules, self.players) };
            let adapter = Adapter { context: &own, reporting: context, lineage, seed, threads };
            match &self.neighbour {
                Some(it) => adapter.adapt(it.network(context, threads), Effort::new(&it.rules, &self.rules)),
                None => adapter.adapt_or_recall(&Weights::of_lineage(&own, lineage)),
            }
        };
        self.slot(seed).get_or_init(learn).clone()
    }
}

impl Evaluator {
    /// The evaluator with `neural`'s own weights. It adapts them on first use, unless they are shipped or cached.
    pub fn of(context: &BotContext) -> Arc<Self> {
        Self::adapted(&Adaptation::of(context), context)
    }

    /// The same weights for the [canonical] form of the context's rules.
    pub fn of_canonical_rules(context: &BotContext) -> Arc<Self> {
        Self::adapted(&Adaptation::of(context), &canonical_context(context))
    }

    fn adapted(adaptation: &Adaptation, context: &BotContext) -> Arc<Self> {
        context.shared(|| {
            let (seed, network) = (context.training_seed(), adaptation.network(context, 1));
            let temperature = if Adaptation::seed_of_weights(seed) == seed { network.temperature } else { TEMPERATURE };
            Self::new(&Network { temperature, ..network }, context)
        })
    }

    /// The evaluators of the other shipped lineages. There are none where they would have to be adapted, which would
    /// treble the wait, and none in a study's trainings, which they would make alike.
    pub fn of_other_lineages(context: &BotContext) -> Arc<Vec<Arc<Self>>> {
        context.shared(|| {
            let shipped = (1..Weights::LINEAGES).map(|lineage| Weights::of_lineage(context, lineage));
            let rules = canonical(context.rules(), context.players());
            let fits = |weights: &Weights| Effort::new(weights.rules(), &rules).turns == 0;
            let fitting = shipped.take_while(|weights| context.training_seed() == 0 && fits(weights));
            fitting.map(|weights| Arc::new(Self::new(&weights.network(), context))).collect()
        })
    }
}

/// Adapts one lineage to the rules of a context.
struct Adapter<'a> {
    context: &'a BotContext,
    /// The context whose monitor is told of the progress.
    reporting: &'a BotContext,
    lineage: usize,
    seed: u64,
    threads: usize,
}

impl Adapter<'_> {
    fn adapt_or_recall(&self, shipped: &Weights) -> Network {
        let (context, network) = (self.context, shipped.network());
        let mut effort = Effort::new(shipped.rules(), context.rules());
        if self.seed > 0 {
            effort.turns = effort.turns.max(LEAST_TURNS_IN_A_STUDY);
        } else if effort.turns == 0 {
            return network;
        }
        let about = ("neural", VERSION, shipped.fingerprint(), context.rules(), context.players(), self.seed);
        let key = serde_json::to_string(&about).expect("rules are JSON");
        if let Some(bytes) = context.cache().get(&key).filter(|bytes| bytes.len() == WEIGHTS) {
            return Network { bytes: bytes.into_iter().map(u8::cast_signed).collect(), ..network };
        }
        let adapted = self.adapt(network, effort);
        if !context.is_cancelled() {
            context.cache().keep(&key, &adapted.bytes.iter().map(|byte| byte.cast_unsigned()).collect::<Vec<_>>());
        }
        adapted
    }

    fn adapt(&self, network: Network, effort: Effort) -> Network {
        let (context, Effort { schedule, turns: all_turns, has_rough_partner }) = (self.context, effort);
        let partners = if has_rough_partner { TrainingOpponents::rough_partners } else { TrainingOpponents::partners };
        let mut bytes = network.bytes.to_vec();
        if schedule.explores {
            // A policy that is sure of itself tries nothing new, so it begins again from the values, which are milder.
            bytes.copy_within(VALUE_HEAD.range(), POLICY_HEAD.range().start);
            bytes[ENDING_HEAD.range()].fill(0);
        }
        let mut learner = Learner::new(context, partners(context), schedule, Key::from_seed(self.seed), &bytes);
        (learner.method, learner.optimiser.skips_unused) = (METHODS[self.lineage], true);
        loop {
            let (turns, games) = (learner.experience.turns, learner.experience.games);
            let ended = turns >= all_turns || context.is_cancelled();
            let total_games = (games * all_turns / turns.max(1)).max(games);
            let stage = "teaching neural these rules";
            self.reporting.monitor().report(Progress { stage, games, total_games, note: "", ended });
            if ended {
                return Network { bytes: learner.network().bytes, ..network };
            }
            learner.step(turns as f32 / all_turns as f32, self.threads).expect("built-in bots make no fault");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(settings: &[(&str, &str)]) -> Rules {
        Rules::sprint().with(settings).unwrap()
    }

    fn weights(adaptation: &Arc<Adaptation>, rules: &Rules, seed: u64) -> Arc<[i8]> {
        let context = BotContext::new(rules, 3);
        adaptation.give_to(&context);
        let context = context.for_training(seed, context.monitor().clone());
        Adaptation::of(&context).network(&context, 1).bytes
    }

    #[test]
    fn a_deck_starts_from_the_nearest_one_whose_other_rules_are_its_own() {
        let [far, beyond] = ["12", "19"].map(|count| rules(&[("deck.rainbow+", count)]));
        let known = [Adaptation::near(&far, 3, &[], 0.0)];
        let neighbour = |rules: &Rules, players| Adaptation::near(rules, players, &known, 0.0).neighbour.clone();
        assert!(known[0].neighbour.is_none() && known[0].fingerprint(&far).is_none());
        assert!(Arc::ptr_eq(&neighbour(&beyond, 3).unwrap(), &known[0]));
        assert!(neighbour(&beyond, 4).is_none() && neighbour(&rules(&[("deck.rainbow+", "6")]), 3).is_none());
        assert!(neighbour(&beyond.with(&[("stones", "7")]).unwrap(), 3).is_none());

        let [borrowed, own] = [0.1, 0.0].map(|slack| Adaptation::near(&beyond, 3, &known, slack));
        assert!(Arc::ptr_eq(&borrowed, &known[0]));
        assert!(Arc::ptr_eq(&Adaptation::near(&rules(&[("deck.rainbow+", "13")]), 3, &known, 0.0), &known[0]));
        assert!(own.fingerprint(&beyond).is_some() && own.fingerprint(&beyond) != borrowed.fingerprint(&beyond));
    }

    #[test]
    fn weights_are_the_same_whichever_deck_first_asks_for_them() {
        let [far, beyond] = ["12", "22"].map(|count| rules(&[("deck.rainbow+", count)]));
        let [in_order, backwards] = [true, false].map(|is_in_order| {
            let first = Adaptation::near(&far, 3, &[], 0.0);
            let second = Adaptation::near(&beyond, 3, std::slice::from_ref(&first), 0.0);
            if is_in_order {
                weights(&first, &far, 2);
            }
            [weights(&second, &beyond, 2), weights(&first, &far, 2)]
        });
        assert!(in_order == backwards);
        let shipped = weights(&Adaptation::near(&Rules::sprint(), 3, &[], 0.0), &far, 2);
        assert!(in_order[0] != in_order[1] && in_order[1] != shipped);
    }

    #[test]
    fn only_a_studys_players_train_for_a_deck_that_is_much_like_the_shipped_one() {
        let similar = rules(&[("deck.red+", "6")]);
        let adaptation = Arc::new(Adaptation::new(&similar, 3));
        let shipped = Weights::shipped(&BotContext::new(&similar, 3)).network().bytes;
        let [own, first, fourth] = [0, 1, 4].map(|seed| weights(&adaptation, &similar, seed));
        assert!(own == shipped && first != shipped && first == fourth);
    }
}
