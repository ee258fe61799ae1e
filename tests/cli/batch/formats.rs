//! Whatever an earlier version stored still opens. `tests/formats/make` wrote the samples.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::common::{Scratch, has_bubblewrap, lines_of_json, project_file};
use crate::growth::assert_holds;

const FOLDERS: [&str; 9] =
    ["run", "run-learned", "run-mc", "compare", "tune", "balance", "balance-learned", "sweep", "search"];

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let from = entry.path();
        let to = to.join(entry.file_name());
        if from.is_dir() { copy(&from, &to) } else { fs::write(to, fs::read(from).unwrap()).unwrap() }
    }
}

/// A copy of each set of samples.
fn samples() -> Vec<Scratch> {
    let sets = fs::read_dir(project_file("tests/formats")).unwrap().map(|entry| entry.unwrap().path());
    let copied = |set| {
        let scratch = Scratch::new();
        copy(Path::new(&set), &scratch.path("."));
        scratch
    };
    let samples: Vec<_> = sets.filter(|set| set.join("run").is_dir()).map(copied).collect();
    assert!(!samples.is_empty());
    samples
}

/// The command that wrote a folder.
fn command(scratch: &Scratch, folder: &str) -> String {
    let words = scratch.json(&format!("{folder}/checkpoint.json"))["checkpoint"]["plan"]["command_line"].take();
    shlex::try_join(words.as_array().unwrap()[1..].iter().map(|word| word.as_str().unwrap())).unwrap()
}

/// Later versions may add fields, reword sentences and sharpen intervals. Counts and means must stay.
#[track_caller]
fn assert_keeps(new: &Value, old: &Value, path: &str) {
    let mut old = old.clone();
    drop_misleading_verdicts(&mut old);
    assert_holds(new, &old, &["low", "high", "text", "evidence"], path);
}

/// The samples judged the ending without regard to chance, and called a goal met on its mean alone.
fn drop_misleading_verdicts(results: &mut Value) {
    match results {
        Value::Array(items) => {
            items.retain(|item| item["kind"] != "ending");
            items.iter_mut().for_each(drop_misleading_verdicts);
        }
        Value::Object(fields) => {
            if let Some(Value::Object(standards)) = fields.get_mut("standards") {
                standards.retain(|key, _| key != "ended_by_loser" && key != "first_arrival_wins");
            }
            fields.remove("met");
            fields.values_mut().for_each(drop_misleading_verdicts);
        }
        _ => {}
    }
}

#[test]
fn checkpoints_give_their_results_with_no_game_played() {
    for scratch in samples() {
        for folder in FOLDERS {
            let old = scratch.saved_results(folder);
            let saved = scratch.read(&format!("{folder}/checkpoint.json"));
            let saved = serde_json::from_str::<Value>(&saved).unwrap()["checkpoint"]["stages"].take();
            let games: u64 = saved.as_array().unwrap().iter().map(|stage| stage["games"].as_u64().unwrap()).sum();
            let line = format!("{} --out {folder} --resume --format json", command(&scratch, folder));
            let new: Value = serde_json::from_str(&scratch.ok(&line)).unwrap();
            assert_keeps(&new, &old, folder);
            assert_eq!(new["run"]["resumed_games"], games, "{folder}");
        }
    }
}

#[test]
fn checkpoints_extend_as_if_this_version_had_begun_them() {
    for (scratch, folder) in samples().iter().flat_map(|scratch| FOLDERS.map(|folder| (scratch, folder))) {
        let command = command(scratch, folder).replace("--games ", "--games 1");
        let files = if folder == "run" { "--log run/games.jsonl --records run/records.csv" } else { "" };
        let extended = scratch.results(&format!("{command} --out {folder} --resume {files}"));
        // A run of the first `mc` goes on with it.
        let option = if extended["strategies"][0]["version"] == "1" { ",guide=table" } else { "" };
        let fresh = scratch.results(&command.replace("mc:rollouts=32", &format!("mc:rollouts=32{option}")));
        assert_eq!(extended.to_string(), fresh.to_string().replace(",guide=table", ""), "{folder}");
    }
}

#[test]
fn the_checkpoints_of_a_brief_open_whole_and_extend() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/brief-1"), &scratch.path("."));
    for folder in ["series", "balance-table", "sweep-sizes", "search-sizes"] {
        let (old, command) = (scratch.saved_results(folder), command(&scratch, folder));
        assert_keeps(&scratch.results(&format!("{command} --out {folder} --resume")), &old, folder);
        let longer = command.replace("--games ", "--games 1");
        assert_eq!(scratch.results(&format!("{longer} --out {folder} --resume")), scratch.results(&longer), "{folder}");
    }
}

#[test]
fn work_with_custom_cards_and_stones_opens_whole() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/expansion-1"), &scratch.path("."));
    let folder = "balance-expansion";
    let (old, command) = (scratch.saved_results(folder), command(&scratch, folder));
    assert_keeps(&scratch.results(&format!("{command} --out {folder} --resume")), &old, folder);
    assert!(scratch.ok(&format!("verify {folder}/games.jsonl")).contains("8 games"));
}

#[test]
fn a_figure_that_a_checkpoint_lacks_is_absent() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/brief-1"), &scratch.path("."));
    let line = format!("{} --out balance-table --resume", command(&scratch, "balance-table"));
    let results = scratch.results(&line);
    assert!(results["ending"]["first_arrival"].is_null() && results["ending"]["first_arrival_wins"].is_object());
    assert_eq!(results["ender_places"], Value::Array(Vec::new()));
    assert!(!scratch.ok(&line).contains("games with a first arrival"));
}

#[test]
fn a_study_that_names_no_bot_goes_on_with_the_saved_one() {
    for scratch in samples() {
        let command = command(&scratch, "balance-learned").replace("--games ", "--games 1");
        let unnamed = command.replace("--bot learned", "");
        assert_eq!(scratch.results(&format!("{unnamed} --out balance-learned --resume")), scratch.results(&command));
        assert!(scratch.read_page("balance-learned/report.html").contains("--bot learned"));
    }
}

#[test]
fn shards_of_two_versions_of_mc_do_not_merge() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/1"), &scratch.path("."));
    scratch.ok(&format!("{} --shard 1/2 --out newer", command(&scratch, "run-mc")));
    scratch.fails("merge run-mc-shard-0 newer", 2, &["the version of bot `mc:rollouts=32`"]);
}

#[test]
fn games_of_the_first_network_open_whole_and_are_never_added_to() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/neural-1"), &scratch.path("."));
    for folder in ["run-neural", "balance-neural"] {
        let (old, command) = (scratch.saved_results(folder), command(&scratch, folder));
        let checkpoint = scratch.read(&format!("{folder}/checkpoint.json"));
        let longer = command.replace("--games ", "--games 1");
        let stopped = scratch.output(&format!("{longer} --out {folder} --resume --format json"));
        let so_far: Value = serde_json::from_slice(&stopped.stdout).unwrap();
        assert_eq!(
            (stopped.status.code(), &so_far["games"], &so_far["partial"]),
            (Some(2), &old["games"], &true.into())
        );
        assert!(String::from_utf8_lossy(&stopped.stderr).contains("version of bot `neural`: 1 then"));
        assert_eq!(scratch.read(&format!("{folder}/checkpoint.json")), checkpoint);

        let line = format!("{command} --out {folder} --resume");
        assert_keeps(&scratch.results(&line), &old, folder);
        assert_eq!(scratch.ok(&line).contains("an earlier version"), folder == "balance-neural");
    }
}

#[test]
fn card_values_from_opening_hands_open_whole() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/neural-1"), &scratch.path("."));
    let (old, command) = (scratch.saved_results("balance-cards"), command(&scratch, "balance-cards"));
    assert_keeps(&scratch.results(&format!("{command} --out balance-cards --resume")), &old, "cards");
}

#[test]
fn weights_play_and_go_on_learning() {
    for set in ["weights-1", "weights-2"] {
        let scratch = Scratch::new();
        copy(&project_file(&format!("tests/formats/{set}")), &scratch.path("."));
        for entry in fs::read_dir(project_file(&format!("tests/formats/{set}"))).unwrap() {
            let file = entry.unwrap().file_name().into_string().unwrap();
            let is_strong = || {
                let results = scratch.results(&format!("run neural:weights={file} greedy --games 400 --seed 1"));
                results["strategies"][0]["points"]["low"].as_f64().unwrap() > 2.8
            };
            assert!(is_strong());
            let line = format!("train --players 2 --out {file} --resume --games 30k --format json");
            assert!(scratch.ok(&line).parse::<Value>().unwrap()["run"]["resumed_games"].as_u64() > Some(0));
            assert!(is_strong());
        }
    }
}

#[test]
fn a_finished_training_of_the_first_network_shows_its_curve_and_keeps_its_file() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/weights-1"), &scratch.path("."));
    let before = fs::read(scratch.path("finished.weights")).unwrap();
    let results = scratch.results("train --players 2 --out finished.weights --resume");
    assert!(results["curve"].as_array().unwrap().len() > 5 && results["curve"][0]["games"] == 0);
    assert!(fs::read(scratch.path("finished.weights")).unwrap() == before);
}

#[test]
fn a_league_opens_whole_and_goes_on() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/league-1"), &scratch.path("."));
    let line = "league class --with greedy --with random --players 3 --set stones=3 --out table --log table/games.jsonl --no-sandbox --format json";
    let old = scratch.saved_results("table");
    let new: Value = scratch.ok(&format!("{line} --games 12")).parse().unwrap();
    assert_keeps(&new, &old, "league");
    assert_eq!(new["run"]["new_games"], 0);
    let longer: Value = scratch.ok(&format!("{line} --games 24")).parse().unwrap();
    assert_eq!(longer["games"].as_u64().unwrap() - old["games"].as_u64().unwrap(), longer["run"]["new_games"]);

    scratch.ok("export table/games.jsonl --games 1 --decisions now.jsonl");
    let [new, old] = ["now.jsonl", "decisions.jsonl"].map(|name| lines_of_json(&scratch.read(name)));
    assert_keeps(&new.into(), &old.into(), "decisions");
}

#[test]
fn a_league_that_ran_in_the_sandbox_goes_on_without_replaying() {
    for (set, flags) in [("league-1-sandbox", ""), ("league-2", "--series 2")].into_iter().filter(|_| has_bubblewrap())
    {
        let scratch = Scratch::new();
        copy(&project_file("tests/formats/league-1/class"), &scratch.path("class"));
        copy(&project_file(&format!("tests/formats/{set}")), &scratch.path("table"));
        let line = format!(
            "league class --with greedy --players 3 --set stones=3 {flags} --out table --log table/games.jsonl"
        );
        let old = scratch.saved_results("table");
        assert_keeps(&scratch.results(&format!("{line} --games 12")), &old, set);
        let longer = scratch.results(&format!("{line} --games 24"));
        assert!(scratch.ok("verify table/games.jsonl").contains(&format!(" {} games", longer["games"])));
        assert_eq!(longer["games_set_aside"], old["games_set_aside"]);
    }
}

#[test]
fn damage_to_a_ledger_without_checks_is_found() {
    let scratch = Scratch::new();
    copy(&project_file("tests/formats/league-1"), &scratch.path("."));
    let ledger = scratch.read("table/league.jsonl");
    let line =
        "league class --with greedy --with random --players 3 --set stones=3 --out table --games 12 --no-sandbox";
    for doubled in ["{\"entrant\":{\"name\":\"broken", "{\"sitting\":{\"table\":[3,4,1]"] {
        let copies = |line: &str| format!("{line}\n").repeat(1 + usize::from(line.starts_with(doubled)));
        scratch.write("table/league.jsonl", ledger.lines().map(copies).collect::<String>());
        scratch.fails(line, 2, &["damaged"]);
    }
}

#[test]
fn shards_merge_with_their_logs_and_records() {
    for scratch in samples() {
        let merged = scratch.results("merge run-shard-1 run-shard-0 --log log --records rows");
        assert_keeps(&merged, &scratch.saved_results("run"), "merge");
        assert!(scratch.read("log").lines().skip(1).eq(scratch.read("run/games.jsonl").lines().skip(1)));
        scratch.assert_same_file("rows", "run/records.csv");
        assert_keeps(&scratch.results("merge run-mc-shard-0 run-mc-shard-1"), &scratch.saved_results("run-mc"), "mc");
    }
}

#[test]
fn logs_rules_and_decks_are_read() {
    for scratch in samples() {
        assert!(scratch.ok("verify run/games.jsonl").contains("24 games"));
        let rules = |flags: &str| scratch.results(&format!("run random --games 2 {flags}"))["rules"].take();
        assert_keeps(&rules("--rules rules.toml --deck deck.csv"), &scratch.saved_results("run")["rules"], "rules");
        let found = &scratch.saved_results("search")["decks"][0]["rules"];
        assert!(found.is_object());
        assert_keeps(&rules("--rules search/best-1.toml --deck search/best-1.csv"), found, "search");
    }
}
