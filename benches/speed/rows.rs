//! The runs whose speed of play is timed, and against what.

use Measure::{Cost, Games, Moves, WholeCost};
use Run::{Baseline, PlugIn, Product, Slowest};

#[derive(Clone, Copy)]
pub enum Run {
    /// The arguments of `shell-sprint`. It has one thread unless they say otherwise, and an empty cache.
    Product(&'static str),
    /// The same, for a binary that has the plug-ins too.
    PlugIn(&'static str),
    Baseline(&'static str),
    /// Whichever of these is the slowest.
    Slowest(&'static [Run]),
}

#[derive(Clone, Copy)]
pub enum Measure {
    Games,
    Moves,
    /// How many of the other's games one game takes as long as. Less is better.
    Cost,
    /// How many of the other's games the whole command takes as long as.
    WholeCost,
}

/// Its name, what is timed, against what, by which measure, and the target.
pub type Row = (&'static str, Run, Run, Measure, f64);

const RANDOM: Run = Product("run random --players 5 --games 10M");
const GREEDY: Run = Product("run greedy --players 5 --games 5M");
const LEARNED: Run = Product("run learned --players 5 --games 8M");
const SERIES: Run = Product("run random --players 5 --games 10M --series 5");
const PLAIN_RANDOM: Run = Baseline("5 75000 random");
const PLAIN_AT_FOUR: Run = Baseline("4 75000 random");
const PLAIN_RIDER: Run = Baseline("5 20000 rider");

/// It stands in for a target that a row lacks.
pub const NONE: f64 = 0.0;

pub const ROWS: &[Row] = &[
    ("random", RANDOM, PLAIN_RANDOM, Games, 150.0),
    ("greedy", GREEDY, PLAIN_RIDER, Games, 250.0),
    ("learned, with training", LEARNED, PLAIN_RIDER, Games, 160.0),
    (
        "--records /dev/null",
        Product("run random --players 5 --games 3M --records /dev/null"),
        PLAIN_RANDOM,
        Games,
        25.0,
    ),
    ("--log /dev/null", Product("run random --players 5 --games 1M --log /dev/null"), PLAIN_RANDOM, Games, 10.0),
    ("--log to a file", Product("run random --players 5 --games 200k --log out/games.jsonl"), PLAIN_RANDOM, Games, 1.0),
    ("--simd off", Product("run random --players 5 --games 400k --simd off"), PLAIN_RANDOM, Games, 5.0),
    ("plug-in at random", PlugIn("run picker --players 5 --games 400k"), PLAIN_RANDOM, Games, 5.0),
    ("plug-in table", PlugIn("run leader --players 5 --games 5M"), GREEDY, Moves, 0.9),
    (
        "three bots at one table",
        Product("run random greedy learned --players 5 --games 8M"),
        Slowest(&[RANDOM, GREEDY, LEARNED]),
        Games,
        0.5,
    ),
    ("classic", Product("run random --players 5 --games 10M --rules classic"), RANDOM, Moves, 0.5),
    ("stones=12", Product("run random --players 5 --games 7M --set stones=12"), RANDOM, Moves, 0.5),
    ("hand=3", Product("run random --players 5 --games 10M --set hand=3"), RANDOM, Moves, 0.5),
    (
        "+++ and --",
        Product("run random --players 5 --games 10M --set deck.colour+++=1 --set deck.colour--=1"),
        RANDOM,
        Moves,
        0.5,
    ),
    (
        "greedy, invented: 6 cards, 8 stones",
        Product("run greedy --players 5 --games 2M --rules six-cards.toml"),
        GREEDY,
        Moves,
        0.33,
    ),
    (
        "greedy, invented: 6 cards, 12 stones",
        Product("run greedy --players 5 --games 2M --rules six-cards.toml --set stones=12"),
        GREEDY,
        Moves,
        0.33,
    ),
    (
        "greedy, invented: 8 cards, every sign, 12 stones, locked",
        Product(
            "run greedy --players 5 --games 2M --rules six-cards.toml --set stones=12 --set cabbage=locked \
             --set card.back.target=colour --set card.back.steps=-3 --set card.back.land=under --set deck.back=1 \
             --set card.hop.target=colour --set card.hop.steps=2 --set card.hop.riders=shed --set deck.hop=1 \
             --set deck.rainbow+++=1 --set deck.rainbow--=1",
        ),
        GREEDY,
        Moves,
        0.33,
    ),
    ("2 players", Product("run random --players 2 --games 10M"), RANDOM, Moves, 0.5),
    ("--series 5", SERIES, RANDOM, Moves, 0.5),
    ("--series 1000", Product("run random --players 5 --games 10M --series 1000"), SERIES, Games, 0.5),
    ("neural in four seats", Product("run neural --players 4 --games 30k"), PLAIN_AT_FOUR, Cost, 2.0),
    ("mc and three greedy", Product("run mc greedy greedy greedy --games 10k"), PLAIN_AT_FOUR, Cost, 60.0),
    ("balance", Product("balance --set deck.rainbow+=8 --set deck.colour++=2"), PLAIN_AT_FOUR, WholeCost, 3e6),
    ("sweep, one variant", Product("sweep --vary deck.rainbow+=8"), PLAIN_AT_FOUR, WholeCost, 5e5),
    (
        "adapting to a deck",
        Product("run neural --players 4 --games 4 --set deck.colour++=3"),
        PLAIN_AT_FOUR,
        WholeCost,
        NONE,
    ),
    ("adapting to a rule", Product("run neural --players 4 --games 4 --set hand=4"), PLAIN_AT_FOUR, WholeCost, NONE),
    ("1,000 games of tables", Product("run random greedy --games 1000"), PLAIN_AT_FOUR, WholeCost, 5e3),
    ("1,000 games of neural", Product("run neural --games 1000"), PLAIN_AT_FOUR, WholeCost, 1e4),
];
