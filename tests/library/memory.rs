//! A value of a user's bot that remembers a game learns nothing of a later one.

use std::collections::HashSet;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use shell_sprint::jobs::{Compare, Job, RunOptions, Tune};
use shell_sprint::*;

use crate::tournament;

/// Each value's number, and its role and hand on the first turn of a game.
type Sightings = Arc<Mutex<Vec<(usize, String)>>>;

struct Witness {
    number: usize,
    is_new_game: bool,
    sightings: Sightings,
}

fn opening(role: Colour, hand: &[Card]) -> String {
    let mut hand = hand.to_vec();
    hand.sort();
    format!("{role} {hand:?}")
}

impl Bot for Witness {
    fn choose(&mut self, view: &View, dice: Dice) -> Move {
        if std::mem::take(&mut self.is_new_game) {
            self.sightings.lock().unwrap().push((self.number, opening(view.role(), view.hand())));
        }
        dice.pick(view.legal_moves())
    }

    fn new_game(&mut self) {
        self.is_new_game = true;
    }
}

/// How often a value sat down to a draw that it had seen, from any seat. Large hands of many kinds tell the draws apart.
fn repeats(is_batched: bool, play: impl Fn(&RunOptions, Rules)) -> usize {
    let (sightings, made) = (Sightings::default(), AtomicUsize::new(0));
    let shared = sightings.clone();
    let kind = BotKind::new("witness", "", move |_, _| Witness {
        number: made.fetch_add(1, Relaxed),
        is_new_game: true,
        sightings: shared.clone(),
    });
    let kind = kind.option(BotOption::whole("w", 0, 0..=9, ""));
    let folder = tempfile::tempdir().unwrap();
    let mut options = RunOptions::seeded(1);
    options.registry = Registry::builtin().with(if is_batched { kind.batched() } else { kind });
    let cards = ["colour+++", "colour++", "colour--", "rainbow++", "rainbow--"].map(|card| format!("deck.{card}"));
    let keys: Vec<_> = cards.iter().map(|card| (card.as_str(), "4")).chain([("hand", "8"), ("stones", "12")]).collect();
    let rules = Rules::sprint().with(&keys).unwrap();
    play(&options, rules);

    // The cards of a deal do not depend on the bots, so any run's log has them.
    let mut same_deals = tournament(&["random"], 1600);
    (same_deals.rules, same_deals.players, same_deals.series) = (rules, 4, Some(2));
    options.log = Some(folder.path().join("log"));
    same_deals.run(&options).unwrap();
    let file = std::io::BufReader::new(std::fs::File::open(folder.path().join("log")).unwrap());
    let mut reader = shell_sprint_sim::log::Reader::new(file, "log").unwrap();
    let mut draws = std::collections::HashMap::new();
    while let Some(game) = reader.next_game().unwrap() {
        let start = game.record.opening();
        let seats: Vec<_> = (0..start.players()).map(|seat| opening(start.roles()[seat], start.hand(seat))).collect();
        draws.extend(seats.iter().map(|seat| (seat.clone(), seats[0].clone())));
    }
    let sightings = sightings.lock().unwrap();
    assert!(sightings.len() >= 300);
    assert!(sightings.iter().filter(|(_, seen)| draws.contains_key(seen)).count() > sightings.len() / 2);
    let draw = |seen: &String| draws.get(seen).unwrap_or(seen).clone();
    sightings.len() - sightings.iter().map(|(value, seen)| (value, draw(seen))).collect::<HashSet<_>>().len()
}

#[test]
fn no_value_sees_a_draw_twice_in_a_run_unless_it_is_vouched_for() {
    for (is_batched, vouch) in [(false, false), (true, false), (false, true)] {
        let repeats = repeats(is_batched, |options, rules| {
            let mut run = tournament(&["witness", "witness", "greedy", "random"], 600);
            (run.rules, run.series, run.vouch) = (rules, Some(2), vouch);
            run.run(options).unwrap();
        });
        assert_eq!(repeats > 0, vouch, "{repeats}");
    }
}

#[test]
fn nor_as_a_candidate_or_in_a_field() {
    let comparing = |options: &RunOptions, rules| {
        let mut compare = Compare::new("witness", "witness:w=1");
        (compare.rules, compare.against.field, compare.games) = (rules, vec!["witness".into()], 400);
        compare.run(options).unwrap();
    };
    // Ten candidates play each deal in two groups.
    let tuning = |options: &RunOptions, rules| {
        let axis = Axis { key: "w".into(), values: (0..10).map(|weight| weight.to_string()).collect() };
        let mut tune = Tune::new("witness", vec![axis]);
        (tune.rules, tune.against.field, tune.games) = (rules, vec!["witness".into()], 40);
        tune.run(options).unwrap();
    };
    assert_eq!([repeats(false, comparing), repeats(true, comparing), repeats(false, tuning)], [0; 3]);
}
