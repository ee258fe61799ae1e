//! Seeded property tests of every parser that reads what users write.
//!
//! `PROPTEST_CASES` and `PROPTEST_RNG_SEED` turn them into a longer search on other inputs.

use std::io::BufReader;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};
use shell_sprint_bots::{Monitor, Registry};
use shell_sprint_engine::{Card, Rules};
use shell_sprint_sim::{Error, log};

use super::entries::FileProblem;
use super::{RulesSource, deck, deck_text, encoding, grid, rules_file, rules_text};

const LOG: &str = include_str!("../../../tests/data/corner-games.jsonl");
/// What the parsers give a meaning to, and what tends to break them.
const PIECES: &str = "\n|\r|\t| |\"|'|,|;|=|:|.|#|[|]|{|}|+|-|−|—|_|\\|\0|\u{feff}|\u{a0}|İ|亀|0|1|9|e|k|256|65536|,000|1e999|\
                      18446744073709551616|nan|null|true|deck|[deck]|[card.x]|[stone.2]|card|count|sep=|colour|red+|points|mc|exec|1979-05-27";

const OTHER_LAYOUTS: [&str; 4] = [
    ",+,-,total\nred,5,2,7\nrainbow,3,,3\ntotal,8,2,10\n",
    "5 red +\n- синяя − x2\narrow++\nTotal: 8\n",
    "id,colour,symbol\n1,red,+\n2,,+\n3,arrow,2\n",
    ";red;blue\n+;5;4\n-;2;\n",
];

const TABLES: [&str; 3] = [
    "",
    "card.dive.target=colour|card.dive.steps=1|card.dive.land=under|deck.dive=1|deck.red_dive=2|stone.1.stop=true",
    "card.прыжок2.target=leader|card.прыжок2.steps=-3|card.прыжок2.riders=shed|deck.прыжок2=3|cabbage=locked|\
     card.hand.target=arrow|card.hand.steps=2|deck.hand=1|stone.1.steps=0",
];

pub(crate) fn config() -> Config {
    let usual = Config::default();
    let rng_seed = if usual.rng_seed == RngSeed::Random { RngSeed::Fixed(1) } else { usual.rng_seed };
    Config { rng_seed, failure_persistence: None, ..usual }
}

fn any_rules() -> impl Strategy<Value = Rules> {
    let numbers = (1..=24, 1..=8, 1..=5, 1..=10_000, prop::collection::vec(0..=100, 1..=5));
    let words = (select(&["top", "bottom"][..]), select(&["top", "bottom"][..]), select(&["any", "trailing"][..]));
    let cards = prop::collection::vec((select(&Card::STANDARD[1..]), 0..=6), 0..30);
    (numbers, words, cards, select(&TABLES[..])).prop_map(
        |((stones, hand, finishers, turns, points), (cabbage, stone, arrow), cards, tables)| {
            let rules = format!(
                "stones={stones}|hand={hand}|finishers={finishers}|max_turns={turns}|points={points:?}|\
             cabbage_order={cabbage}|stone_order={stone}|arrow={arrow}"
            );
            let cards =
                cards.into_iter().map(|(card, count)| format!("deck.{}={count}", Rules::sprint().name_of(card)));
            let cards = cards.chain(tables.split_terminator('|').map(str::to_owned));
            RulesSource { set: rules.split('|').map(str::to_owned).chain(cards).collect(), ..RulesSource::default() }
                .load(&Monitor::new())
                .unwrap()
        },
    )
}

/// Good input, with a few stretches cut out and other pieces or bytes put in.
fn damaged(good: impl Strategy<Value = String>) -> impl Strategy<Value = Vec<u8>> {
    let pieces: Vec<Vec<u8>> = PIECES.split('|').chain([""]).map(Vec::from).collect();
    let piece = prop_oneof![4 => select(pieces), 1 => prop::collection::vec(any::<u8>(), 0..3)];
    (good, prop::collection::vec((any::<Index>(), 0..4_usize, piece), 1..5)).prop_map(|(text, edits)| {
        let mut bytes = text.into_bytes();
        for (place, cut, piece) in edits {
            let start = place.index(bytes.len() + 1);
            bytes.splice(start..bytes.len().min(start + cut), piece);
        }
        bytes
    })
}

pub(crate) fn damaged_word(good: &'static [&'static str]) -> impl Strategy<Value = String> {
    damaged(select(good).prop_map(str::to_owned)).prop_map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn read_rules(text: &str) -> Result<Rules, FileProblem> {
    rules_file::parse(text)?.finish().map_err(FileProblem::whole)
}

fn read_deck(text: &str, base: &Rules) -> Result<Rules, FileProblem> {
    deck::read(&grid::read(text.as_bytes(), None, encoding::MAX_LINES)?, base)?.0.finish().map_err(FileProblem::whole)
}

/// A file gives valid rules, or a short message with a line that the file has.
fn check_verdict(bytes: &[u8], read: impl Fn(&str) -> Result<Rules, FileProblem>) {
    let Ok(text) = encoding::decode(bytes, encoding::MAX_LINES) else { return };
    match read(&text) {
        Ok(rules) => assert_eq!(read_rules(&rules_text(&rules)).unwrap(), rules),
        Err(problem) => {
            assert!(problem.line.is_none_or(|line| (1..=text.lines().count()).contains(&line)), "{problem:?}");
            assert!(problem.cause.ends_with('.') && problem.cause.len() < 600, "{problem:?}");
        }
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn written_files_read_back(rules in any_rules()) {
        prop_assert_eq!(read_rules(&rules_text(&rules)).unwrap(), rules);
        let other_deck = rules.with(&[("deck.red+++", "9")]).unwrap();
        prop_assert_eq!(read_deck(&deck_text(&rules), &other_deck).unwrap(), rules);
    }

    #[test]
    fn a_damaged_rules_file_is_read_or_refused(bytes in damaged(any_rules().prop_map(|rules| rules_text(&rules)))) {
        check_verdict(&bytes, read_rules);
    }

    #[test]
    fn a_damaged_deck_is_read_or_refused(bytes in damaged(any_rules().prop_map(|rules| deck_text(&rules)))) {
        check_verdict(&bytes, |text| read_deck(text, &Rules::sprint()));
    }

    #[test]
    fn a_damaged_grid_list_or_row_of_cards_is_read_or_refused(bytes in damaged(select(&OTHER_LAYOUTS[..]).prop_map(str::to_owned))) {
        check_verdict(&bytes, |text| read_deck(text, &Rules::sprint()));
    }

    #[test]
    fn a_damaged_setting_is_read_or_named(
        setting in damaged_word(&["stones=10", "deck.colour--=3", "points=[3,2,1]", "arrow='any'", "max_turns=1,0"])
    ) {
        match (RulesSource { set: vec![setting.clone()], ..RulesSource::default() }).load(&Monitor::new()) {
            Ok(rules) => prop_assert_eq!(read_rules(&rules_text(&rules)).unwrap(), rules),
            Err(Error::BadInput(message)) => prop_assert!(message.contains(&setting) || message.contains("the deck has")),
            Err(other) => prop_assert!(false, "{other:?}"),
        }
    }

    #[test]
    fn a_damaged_bot_is_refused_or_has_a_name_on_one_line(
        text in damaged_word(&["greedy", "a b=random", "blind=mc:rollouts=512,infer=off", "mine=learned"])
    ) {
        match Registry::builtin().spec(&text) {
            Ok(spec) => prop_assert!(text.starts_with(spec.name()) && !spec.name().contains(char::is_control)),
            Err(error) => prop_assert!(error.to_string().starts_with("bot `"), "{error}"),
        }
    }

    #[test]
    fn a_damaged_log_is_read_or_refused_with_its_line(
        bytes in damaged((1..10_usize).prop_map(|game| [0, game].map(|line| LOG.lines().nth(line).unwrap()).join("\n")))
    ) {
        let read = || {
            let mut reader = log::Reader::new(BufReader::new(&bytes[..]), "log")?;
            while let Some(game) = reader.next_game()? {
                assert!(game.record.game().is_over());
            }
            Ok(())
        };
        match read() {
            Ok(()) => {}
            Err(Error::Failed(message)) => prop_assert!(message.starts_with("log, line "), "{message}"),
            Err(other) => prop_assert!(false, "{other:?}"),
        }
    }
}
