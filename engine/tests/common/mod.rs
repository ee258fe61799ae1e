//! Random rules and arbitrary policies for property tests.

use std::sync::Arc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use shell_sprint_engine::*;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Any rules with a table size that they can seat. Half of them have cards and stones of their own.
pub fn tables() -> impl Strategy<Value = (Rules, usize)> {
    prop_oneof![standard_tables(), invented_tables()]
}

/// Cards and stones from the whole vocabulary, on a cabbage that is open or locked.
pub fn invented_tables() -> impl Strategy<Value = (Rules, usize)> {
    let word = |words: &'static [&'static str]| prop::sample::select(words);
    let effect =
        (prop_oneof![3 => -3..=3_i8, 1 => Just(0)], word(&["carry", "leave", "shed"]), word(&["top", "under", "push"]));
    let cards = prop::collection::vec((word(&["colour", "rainbow", "arrow", "leader"]), effect, 0..4_u8), 0..=8);
    let stone = (any::<prop::sample::Index>(), -3..=3_i8, word(&["card", "top", "under", "push"]), any::<bool>());
    (standard_tables(), cards, prop::collection::vec(stone, 0..6), word(&["open", "locked"])).prop_map(
        |((mut rules, players), cards, stones, cabbage)| {
            // A card that can never be played, or does not fit into the deck, is refused and so left out.
            let mut try_table = |table: String, keys: &[(&str, String)]| {
                let keys: Vec<_> = keys.iter().map(|(key, value)| (key.replace('*', &table), value)).collect();
                rules = rules
                    .with(&keys.iter().map(|(key, value)| (&**key, &***value)).collect::<Vec<_>>())
                    .unwrap_or(rules);
                rules.stones()
            };
            let track = try_table(String::new(), &[("cabbage", cabbage.into())]);
            for (number, (target, (steps, riders, land), copies)) in cards.into_iter().enumerate() {
                let keys = [
                    ("card.*.target", target.into()),
                    ("card.*.steps", steps.to_string()),
                    ("card.*.riders", riders.into()),
                    ("card.*.land", land.into()),
                    ("deck.*", copies.to_string()),
                ];
                try_table(format!("c{number}"), &keys);
            }
            for (place, steps, land, stop) in stones {
                let keys = [("*.steps", steps.to_string()), ("*.land", land.into()), ("*.stop", stop.to_string())];
                try_table(format!("stone.{}", 1 + place.index(track.into())), &keys);
            }
            (rules, players)
        },
    )
}

/// Sparse and dense decks of standard cards, tiny and full ones.
fn standard_tables() -> impl Strategy<Value = (Rules, usize)> {
    let counts = prop_oneof![
        prop::collection::vec(0..3_u8, Card::STANDARD.len()),
        prop::collection::vec(6..8_u8, Card::STANDARD.len()),
        prop::collection::vec(prop_oneof![6 => Just(0_u8), 1 => 1..60_u8], Card::STANDARD.len()),
        prop::collection::vec(prop_oneof![2 => Just(0_u8), 1 => Just(1_u8)], Card::STANDARD.len()),
    ];
    let sizes = (prop_oneof![30 => 1..10, 2 => 14..17, 1 => Just(24)], 1..=8, 1..=5, 2..=5_usize);
    let max_turns = prop_oneof![1..60, Just(300)];
    let points = prop::collection::vec(0..=100, 1..=5);
    (sizes, any::<[bool; 4]>(), max_turns, points, counts).prop_filter_map(
        "the deck must fit the table",
        |((stones, hand, finishers, players), [cabbage, stone, arrow, open], max_turns, points, counts)| {
            let mut builder = RulesBuilder::default();
            let order = |top| if top { "top" } else { "bottom" }.to_owned();
            let keys = [
                ("stones", format!("{stones}")),
                ("hand", format!("{hand}")),
                ("finishers", format!("{finishers}")),
                ("max_turns", format!("{max_turns}")),
                ("points", format!("{points:?}")),
                ("cabbage_order", order(cabbage)),
                ("stone_order", order(stone)),
                ("arrow", if arrow { "any" } else { "trailing" }.to_owned()),
                ("roles", if open { "open" } else { "secret" }.to_owned()),
            ];
            keys.iter().for_each(|(key, value)| builder.set(key, value).unwrap());
            let deck: Vec<_> =
                Card::STANDARD.iter().zip(counts).map(|(card, n)| (format!("{card:?}"), n.to_string())).collect();
            builder.set_deck(&deck).unwrap();
            builder.finish().ok().filter(|rules| rules.seat(players).is_ok()).map(|rules| (rules, players))
        },
    )
}

/// The random policy, tables full of ties with and without mistakes, and the values that they were made from.
pub fn policies(rules: &Rules) -> (Arc<Policies>, [Policy; 5], Vec<f32>) {
    let atlas = Atlas::new(rules);
    let mut policies = Policies::new(rules);
    let values =
        |spread| (0..atlas.positions()).map(|n| f32::from(Key::from_seed(1).below(n as u32, spread))).collect();
    let (coarse, fine): (Vec<f32>, Vec<f32>) = (values(3), values(200));
    let [one, other] = [&coarse, &fine].map(|values| MoveTable::from_values(&atlas, values));
    let choice = [
        Policy::RANDOM,
        policies.add(&one),
        policies.add_with_mistakes(&other, 0.3175),
        policies.add(&other),
        policies.add_with_mistakes(&one, 1.0),
    ];
    (Arc::new(policies), choice, fine)
}
