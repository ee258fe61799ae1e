//! What a seed gives never changes by accident. If one of these tests fails, mend the code.

use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::common::{Scratch, lines_of_json, project_file};
use crate::growth::assert_holds;

/// What was pinned before `mc` had a second version names the first without its option.
fn as_first_named(text: &str) -> String {
    text.replace(",guide=table", "").replace(":guide=table", "")
}

/// A digest of every deal and move of a run.
fn digest(arguments: &str) -> String {
    version_and_digest(arguments).1
}

/// The version is that of the first bot.
fn version_and_digest(arguments: &str) -> (Value, String) {
    let scratch = Scratch::new();
    let version = scratch.results(&format!("run {arguments} --seed 2026 --log log"))["strategies"][0]["version"].take();
    let mut digest = Sha256::new();
    for game in &lines_of_json(&as_first_named(&scratch.read("log")))[1..] {
        ["bots", "roles", "hands", "moves", "points"].iter().for_each(|field| digest.update(game[field].to_string()));
    }
    (version, format!("{:.16x}", digest.finalize()))
}

#[test]
fn a_seed_gives_the_same_games_for_ever() {
    let digests = [
        "random --players 2",
        "random greedy --players 3 --series 2",
        "greedy --players 4 --rules classic",
        "greedy random a=random b=greedy c=random d=random --players 5",
        "greedy random --set stones=20 --set hand=2 --set deck.colour+++=1 --set deck.arrow--=4 --set arrow=trailing",
    ]
    .map(|arguments| digest(&format!("{arguments} --games 300")));
    assert_eq!(
        digests,
        ["2867cbd87d9ae9db", "7cdf616b3455916d", "708c1eda1649d4e3", "4690f61e28207f02", "45d4671e6357dcf6"]
    );
}

/// These bots may grow stronger. Whoever changes one raises its version and its digests together.
#[test]
fn a_version_of_a_bot_always_plays_alike() {
    let wrong: Vec<_> = [
        ("learned greedy --players 4 --games 300", "1", "6ce601805392c76b"),
        ("learned learned:hide=on --players 2 --rules classic --set stones=5 --games 300", "1", "e26934a552df8b56"),
        ("mc:guide=table learned greedy random --games 24", "1", "4e60b5d962f0f238"),
        (
            "mc:rollouts=64,rounds=1,hide=on,guide=table mc:infer=off,guide=table --players 3 --set stones=5 --set hand=3 \
             --games 24",
            "1",
            "9b7350a13bc52a00",
        ),
        ("cheat:rollouts=64,guide=table greedy --set stones=4 --games 24", "1", "eaea53866c6a6c1c"),
        ("neural greedy --players 5 --rules classic --games 300", "3", "c52d92cbcb434ede"),
        ("neural neural:hide=off --set deck.red++=7 --games 300", "3", "f51510d3861d8aeb"),
        ("neural greedy --players 3 --set stones=4 --set finishers=3 --games 300", "3", "87d7ab18709112cc"),
        ("mc neural learned greedy --games 24", "5", "2293a53be5371df2"),
        ("mc:rollouts=64,rounds=1,hide=on mc:infer=off --rules classic --games 24", "5", "541ddef641ed45d9"),
        ("mc:rollouts=64 neural learned --players 5 --games 20", "5", "b29c979ccde652ca"),
        ("cheat:rollouts=64 neural --players 3 --games 24", "5", "e0bfaee60ba95e5a"),
        ("neural:series=on neural --players 3 --series 3 --games 270", "3", "505ad4d6eddb9987"),
        ("child greedy:mistakes=0.3 neural:mistakes=0.1 --games 300", "1", "5f016e8cbbed3005"),
        ("neural greedy --players 3 --set roles=open --games 300", "3", "806675f97e97942a"),
        ("mc:rollouts=32 neural --players 3 --set roles=open --games 24", "5", "e48a6e1fbc0acb0c"),
        ("mc:rollouts=32,series=on neural --players 3 --series 3 --games 27", "5", "3d875adf43776e40"),
    ]
    .into_iter()
    .map(|(arguments, version, digest)| (arguments, version_and_digest(arguments), (version.into(), digest.into())))
    .filter(|(_, found, expected)| found != expected)
    .collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

/// The digests are of the games that the first version of the network played with these files.
#[test]
fn migrated_weights_make_the_same_moves() {
    let digests = ["finished", "unfinished"].map(|name| {
        let file = project_file(&format!("tests/formats/weights-1/{name}.weights"));
        let bots =
            [format!("a=neural:weights={}", file.display()), format!("b=neural:hide=off,weights={}", file.display())];
        digest(&format!("{} --games 300", shlex::try_join(bots.iter().map(String::as_str)).unwrap()))
    });
    assert_eq!(digests, ["387843d056ebd3fa", "ea1dc0254d54a14c"]);
}

#[test]
fn every_command_gives_its_pinned_json() {
    let scratch = Scratch::new();
    for shard in 0..2 {
        let outputs = format!("--out shard-{shard} --log shard-{shard}/games.jsonl");
        scratch.ok(&format!("run greedy random --games 40 --seed 2026 --shard {shard}/2 {outputs}"));
    }
    for name in
        ["run", "compare", "tune", "balance", "sweep", "search", "check-bot", "bots", "rules", "verify", "merge"]
    {
        let text = std::fs::read_to_string(project_file(&format!("tests/golden/{name}.json"))).unwrap();
        let golden: Value = text.parse().unwrap();
        let results = scratch.ok(&format!("{} --format json", golden["command"].as_str().unwrap()));
        assert_holds(&as_first_named(&results).parse().unwrap(), &golden["results"], &[], name);
    }
}
