//! `review` and `export`.

use serde_json::{Value, json};

use crate::common::{Scratch, lines_of_json, project_file};

fn mean(estimate: &Value) -> f64 {
    estimate["mean"].as_f64().unwrap()
}

#[test]
fn bots_come_out_in_their_true_order_on_any_threads() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy learned neural --games 600 --seed 5 --log log");
    let results = scratch.results("review log --threads 1");
    let bots = results["bots"].as_array().unwrap();
    assert_eq!(bots.iter().map(|bot| &bot["name"]).collect::<Vec<_>>(), ["neural", "learned", "greedy", "random"]);
    for bot in bots {
        for (parts, key) in [("by_stage", "points_lost"), ("by_card", "lost_playing")] {
            let sum: f64 = bot[parts].as_array().unwrap().iter().map(|part| mean(&part[key])).sum();
            assert!((sum - mean(&bot["points_lost"])).abs() < 1e-9);
        }
    }
    assert_eq!(scratch.results("review log --threads 3"), results);
}

#[test]
fn a_planted_weakness_is_the_first_finding_and_its_command_draws_the_worst_decision() {
    let scratch = Scratch::new();
    scratch.enter("mine", "0 forward");
    scratch.ok("run dir:mine greedy greedy greedy --games 400 --seed 5 --vouch --log 'my games.jsonl'");
    let bot = scratch.results("review 'my games.jsonl' --bot mine --out review")["bots"][0].take();
    assert_eq!(bot["findings"][0]["subject"], "backward", "{}", bot["findings"]);
    let worst = &bot["worst"][0];
    let drawn = scratch.ok(worst["command"].as_str().unwrap().strip_prefix("shell-sprint ").unwrap());
    assert!(
        drawn.contains(&format!("Turn {}", worst["turn"])) && drawn.contains(worst["best"]["card"].as_str().unwrap())
    );
    assert!(scratch.read("review/report.html").contains("never plays a backward card"));
}

#[test]
fn the_judge_knows_no_more_than_the_seat() {
    let scratch = Scratch::new();
    scratch.ok("run a=random b=greedy --games 2 --seed 5 --log log --set 'points=[1]' --set max_turns=12");
    let mut lines = lines_of_json(&scratch.read("log"));
    let values = |lines: &[Value]| {
        scratch.write("one", format!("{}\n{}\n", lines[0], lines[1]));
        let bot = lines[1]["bots"][0].as_str().unwrap();
        scratch.ok(&format!("export one --bot {bot} --judge mc:rollouts=16 --decisions out --force"));
        lines_of_json(&scratch.read("out")).iter().map(|it| it["values"].clone()).collect::<Vec<_>>()
    };
    let before = values(&lines);
    let roles = lines[1]["roles"].as_array().unwrap().clone();
    let is_read = |lines: &[Value]| {
        scratch.write("one", format!("{}\n{}\n", lines[0], lines[1]));
        scratch.output("verify one").status.success()
    };
    let others = ["red", "green", "blue", "yellow", "purple"].into_iter().filter(|role| !roles.contains(&json!(role)));
    let mut tried = 0;
    for role in others {
        lines[1]["roles"][1] = role.into();
        if is_read(&lines) {
            assert_eq!(values(&lines), before);
            tried += 1;
        }
    }
    assert!(tried > 0);
}

#[test]
fn an_export_holds_each_move_of_the_log_with_its_view() {
    let scratch = Scratch::new();
    scratch.write("log", std::fs::read(project_file("tests/data/corner-games.jsonl")).unwrap());
    scratch.ok("export log --decisions out --judge neural");
    let games = &lines_of_json(&scratch.read("log"))[1..];
    let decisions = lines_of_json(&scratch.read("out"));
    let moves = games.iter().flat_map(|game| game["moves"].as_array().unwrap()).filter(|turn| turn["pass"] != true);
    assert_eq!(decisions.len(), moves.count());
    for it in &decisions {
        let game = games.iter().find(|game| game["game"] == it["game"]).unwrap();
        let [seat, turn] = ["seat", "turn"].map(|key| it[key].as_u64().unwrap() as usize);
        let played = &game["moves"][turn - 1];
        assert_eq!(it["move"], json!({ "card": played["card"], "turtle": played["turtle"] }));
        assert!(it["legal"].as_array().unwrap().contains(&it["move"]) && it["role"] == game["roles"][seat]);
        assert_eq!(it["history"].as_array().unwrap().len(), turn - 1);
        assert_eq!(it["values"].as_array().unwrap().len(), it["legal"].as_array().unwrap().len());
        assert_eq!(it["outcome"]["points"].as_f64(), game["points"][seat].as_f64());
    }
}

#[test]
fn an_outside_bot_with_values_can_judge() {
    let scratch = Scratch::new();
    scratch.enter("judge", "0 opinions");
    scratch.ok("run greedy random --games 2 --log log");
    let first = lines_of_json(&scratch.ok("export log --judge dir:judge --decisions -")).remove(0);
    assert_eq!(
        first["values"],
        json!((0..first["legal"].as_array().unwrap().len()).map(|it| it as f64).collect::<Vec<_>>())
    );
}

#[test]
fn bad_input_is_refused_and_replaces_nothing() {
    let scratch = Scratch::new();
    scratch.ok("run greedy random --games 2 --log log");
    scratch.write("taken", "mine");
    scratch.write("empty", "{\"format\": 1, \"rules\": {}}\n");
    for (line, phrase) in [
        ("review log --bot gredy", "`greedy`"),
        ("review log --judge random", "cannot judge"),
        ("review empty", "has no game"),
        ("review nowhere", "nowhere"),
        ("export log --decisions taken", "--force"),
        ("export log --decisions log --force", "log"),
        ("export log --decisions taken --force --judge random", "cannot judge"),
    ] {
        scratch.fails(line, 2, &[phrase]);
    }
    assert_eq!(scratch.read("taken"), "mine");
    scratch.ok("verify log");
}
