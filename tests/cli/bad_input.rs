//! Bad input gets status 2, its cause and its remedy, before any game is played.

use crate::common::Scratch;

#[test]
fn names_the_cause_and_the_remedy() {
    let scratch = Scratch::new();
    scratch.write("small.toml", "[deck]\n\"red+\" = 4\n");
    scratch.write("typo.toml", "stone = 4\n");
    let lacking = if cfg!(target_arch = "aarch64") { "random --simd avx2" } else { "random --simd neon" };
    for (arguments, phrases) in [
        ("gredy", &["no bot `gredy`", "Did you mean `greedy`?"][..]),
        ("mc:rollout=5", &["no option `rollout`", "Did you mean `rollouts`?"]),
        ("mc:rollouts=0", &["cannot be `0`", "from 1 to 1000000"]),
        ("mc:rollouts=1.5", &["a whole number"]),
        ("mc:infer=maybe", &["on or off"]),
        ("mc:infer=on,infer=off", &["given twice"]),
        ("greedy:depth=2", &["has no option `depth`", "mistakes"]),
        ("=greedy", &["Put a label first"]),
        ("a=random a=greedy", &["both named `a`", "label"]),
        ("random --players 6", &["--players", "from 2 to 5"]),
        ("random --games 0", &["--games", "such as 250000"]),
        ("random --games -5", &["--games", "such as 250000"]),
        ("random --series 0", &["--series", "from 1 to 1000"]),
        ("random --threads 0", &["--threads", "from 1 to"]),
        ("random --seed -1", &["--seed", "from 0 to"]),
        ("random --simd avx3", &["no instruction set `avx3`", "auto"]),
        (lacking, &["this CPU lacks", "off"]),
        ("random --set stones=25", &["`stones` cannot be `25`", "from 1 to 24"]),
        ("random --set stones", &["KEY=VALUE"]),
        ("random --set hnad=3", &["Did you mean `hand`?"]),
        ("random --set red+=3", &["Did you mean `deck.red+`?"]),
        ("random --set deck.rainbo+=3", &["Did you mean `rainbow`?"]),
        ("random --set deck.colour+=60", &["327 cards", "255"]),
        ("random --set points=[1,2,3,4,5,6]", &["1 to 5 numbers"]),
        ("random --rules clasic", &["Did you mean `classic`?"]),
        ("random --rules typo.toml", &["typo.toml", "Did you mean `stones`?"]),
        ("random --rules small.toml", &["4 cards", "need 10", "whole deck"]),
    ] {
        scratch.fails(&format!("run {arguments} --out results --log log"), 2, phrases);
        assert!(!scratch.path("results").exists() && !scratch.path("log").exists(), "{arguments}");
    }
}

#[test]
fn replaces_nothing_unasked() {
    let scratch = Scratch::new();
    scratch.write("precious", "keep");
    scratch.write("results/results.json", "keep");
    for flags in ["--log precious", "--records precious", "--out results"] {
        scratch.fails(&format!("run random --games 1000M {flags}"), 2, &["--force"]);
    }
    for flags in
        ["--out precious", "--out precious/inside", "--log missing/log", "--log results", "--log a --records ./a"]
    {
        scratch.fails(&format!("run random --games 1000M {flags}"), 2, &[]);
    }
    assert_eq!([scratch.read("precious"), scratch.read("results/results.json")], ["keep", "keep"]);
    scratch.ok("run random --games 10 --log precious --out results --force");
    assert!(scratch.ok("verify precious").contains("10 games"));
}
