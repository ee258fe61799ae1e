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
    scratch.ok("run dir:mine greedy greedy greedy --games 1000 --seed 5 --vouch --log 'my games.jsonl'");
    let bot = scratch.results("review 'my games.jsonl' --bot mine --out review")["bots"][0].take();
    assert_eq!(bot["findings"][0]["subject"], "backward", "{}", bot["findings"]);
    let worst = &bot["worst"][0];
    let drawn = scratch.ok(worst["command"].as_str().unwrap().strip_prefix("shell-sprint ").unwrap());
    assert!(
        drawn.contains(&format!("Turn {}", worst["turn"])) && drawn.contains(worst["best"]["card"].as_str().unwrap())
    );
    let page = scratch.read("review/report.html");
    let turn = format!("Turn {}: ", worst["turn"]);
    let judges = format!("The judge plays {} on {}", worst["best"]["card"], worst["best"]["turtle"]).replace('"', "");
    for words in ["1. Fix this first.", "make a move that plays a backward card", &turn, &judges] {
        assert!(page.contains(words), "{words}");
    }
}

/// A log of 40 games between `mine` and `greedy`, each changed by `edit`, which is told the seat of `mine`.
fn edited_log(scratch: &Scratch, edit: impl Fn(usize, &mut Value, usize)) {
    scratch.ok("run mine=random greedy --games 40 --seed 5 --log plain --force");
    let mut lines = lines_of_json(&scratch.read("plain"));
    for (number, game) in lines[1..].iter_mut().enumerate() {
        edit(number, game, usize::from(game["bots"][1] == "mine"));
    }
    scratch.write("log", lines.iter().map(|line| format!("{line}\n")).collect::<String>());
}

fn exported_games(scratch: &Scratch, flags: &str) -> (Vec<u64>, String) {
    let output = scratch.output(&format!("export log --decisions - {flags}"));
    let decisions = lines_of_json(&String::from_utf8_lossy(&output.stdout));
    let mut games: Vec<u64> = decisions.iter().map(|it| it["game"].as_u64().unwrap()).collect();
    games.dedup();
    (games, String::from_utf8_lossy(&output.stderr).into_owned())
}

fn refuses_a_pipe(scratch: &Scratch) {
    let log = std::fs::File::open(scratch.path("log")).unwrap();
    let output = scratch.command("review - --bot mine").stdin(log).output().unwrap();
    assert!(output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains("log as a file"));
}

#[test]
fn only_the_latest_version_of_a_name_is_judged() {
    let scratch = Scratch::new();
    // The first games are from before logs had versions.
    edited_log(&scratch, |number, game, seat| {
        if number >= 10 {
            game["versions"] = json!(["g", "g"]);
            game["versions"][seat] = json!(if number < 30 { "old" } else { "new" });
        }
    });
    let results = scratch.results("review log --bot mine");
    assert_eq!(results["bots"][0]["games"], 10);
    assert_eq!(results["left_out"], json!([{ "name": "mine", "person": false, "latest": "new", "games": 30 }]));
    assert!(scratch.ok("review log").contains("latest version of mine, new. It leaves out 30 games"));
    let (games, said) = exported_games(&scratch, "--bot mine --games 3");
    assert!(games == [30, 31, 32] && said.contains("leaves out 30 games"), "{games:?} {said}");
    assert_eq!(exported_games(&scratch, "").0.len(), 40);
    refuses_a_pipe(&scratch);
}

#[test]
fn a_person_is_kept_apart_from_a_bot_of_the_same_name() {
    let scratch = Scratch::new();
    edited_log(&scratch, |number, game, seat| game["people"] = if number < 15 { json!([seat]) } else { json!([]) });
    let games = |flags: &str| {
        let bots = scratch.results(&format!("review log {flags}"))["bots"].take();
        let mine = bots.as_array().unwrap().iter().filter(|bot| bot["name"] == "mine");
        let mut games: Vec<_> = mine.map(|bot| (bot["person"] == true, bot["games"].as_u64().unwrap())).collect();
        games.sort_unstable();
        games
    };
    assert_eq!(games(""), [(false, 25), (true, 15)]);
    assert_eq!(games("--bot mine"), [(false, 25)]);
    assert_eq!(games("--bot 'mine (person)'"), [(true, 15)]);
    assert!(scratch.ok("review log --bot mine").contains("15 games by a person"));
    assert_eq!(exported_games(&scratch, "--bot mine").0, Vec::from_iter(15..40));
    refuses_a_pipe(&scratch);

    edited_log(&scratch, |_, game, seat| game["people"] = json!([seat]));
    assert_eq!(games("--bot mine"), [(true, 40)]);
}

#[test]
fn a_bot_that_forfeited_every_game_is_told_why_and_gets_no_empty_table() {
    let scratch = Scratch::new();
    scratch.enter("mine", "0 crash");
    scratch.ok("run dir:mine greedy --games 4 --seed 5 --on-fault forfeit --log log");
    let said = scratch.ok("review log --bot mine --out review").split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(said.contains("forfeited every game") && said.contains("The first fault was in game 0, turn"), "{said}");
    assert!(!said.contains("points lost") && !scratch.read("review/report.html").contains("points lost"));
}

#[test]
fn too_many_names_are_refused_and_one_of_them_can_be_reviewed() {
    let scratch = Scratch::new();
    scratch.ok("run greedy random --games 2 --set max_turns=4 --log plain");
    let mut lines = lines_of_json(&scratch.read("plain"));
    let mut log = format!("{}\n", lines[0]);
    for game in 0..1001 {
        lines[1]["bots"] = json!([format!("a{game}"), format!("b{game}")]);
        log += &format!("{}\n", lines[1]);
    }
    scratch.write("log", log);
    scratch.fails("review log", 2, &["over 2000 names", "--bot"]);
    assert_eq!(scratch.results("review log --bot b1000")["games"], 1);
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
