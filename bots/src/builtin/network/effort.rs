//! How long and how hard the network trains, to adapt from one set of rules to another.

use shell_sprint_engine::{RuleKey, Rules};

use super::custom::CustomInputs;
use super::training::schedule::Schedule;

/// Adapting to a deck takes this many turns, times the share of its cards that is new.
const MOST_TURNS: u64 = 2_000_000;
/// A shorter training is left out, since it would hardly move a weight by a whole step of its quantisation.
const LEAST_TURNS: u64 = 120_000;
/// A kind of card that the network has not met takes this many more, however few its copies are.
const TURNS_FOR_NEW_KIND: u64 = 200_000;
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

pub struct Effort {
    pub schedule: Schedule,
    pub turns: u64,
    /// Whether a briefly trained partner will do. Where the network has much to learn, that leaves it weaker.
    pub has_rough_partner: bool,
}

impl Effort {
    pub fn new(from: &Rules, to: &Rules) -> Self {
        let (schedule, turns) = match share_of_new_cards(from, to) {
            Some(share) => {
                let has_new_kind = to.deck().kinds().any(|(card, _)| from.deck().count(card) == 0);
                let turns = (share * MOST_TURNS as f64) as u64 + u64::from(has_new_kind) * TURNS_FOR_NEW_KIND;
                (FOR_A_DECK, if turns < LEAST_TURNS { 0 } else { turns })
            }
            None => for_other_rules(from, to),
        };
        let is_familiar = f32::from(to.stones()) <= UNFAMILIAR_TRACK && CustomInputs::of(to).is_none();
        Self { schedule, turns, has_rough_partner: is_familiar && !schedule.explores }
    }
}

fn changed_keys(from: &Rules, to: &Rules) -> Vec<&'static str> {
    RuleKey::ALL.iter().filter(|key| key.value(from) != key.value(to)).map(|key| key.name()).collect()
}

/// The share of one deck that is new beside another, if the rules differ in nothing else.
pub fn share_of_new_cards(from: &Rules, to: &Rules) -> Option<f64> {
    let share = |rules: &Rules, card| f64::from(rules.deck().count(card)) / rules.deck().len() as f64;
    let are_alike = changed_keys(from, to).is_empty() && from.table_settings() == to.table_settings();
    are_alike.then(|| to.cards().map(|card| (share(to, card) - share(from, card)).max(0.0)).sum())
}

fn for_other_rules(from: &Rules, to: &Rules) -> (Schedule, u64) {
    let (changed, turns) = (changed_keys(from, to), MOST_TURNS * u64::from(to.stones()).max(LONG_TRACK) / LONG_TRACK);
    if changed.iter().any(|key| !MILD_KEYS.contains(key)) || to.special_stones().next().is_some() {
        return (FOR_ANOTHER_GAME, turns);
    }
    let has_same_cards = from.deck() == to.deck() && from.table_settings() == to.table_settings();
    if changed.len() == 1 && from.stones().abs_diff(to.stones()) == 1 && has_same_cards {
        return (FOR_ONE_STONE, turns / 2);
    }
    let learning_rate = FOR_MILD_CHANGES.learning_rate * (f32::from(to.stones()) / UNFAMILIAR_TRACK).max(1.0);
    (Schedule { learning_rate, ..FOR_MILD_CHANGES }, turns)
}
