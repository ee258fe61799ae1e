//! The data folder: finished games are kept there, and tables outlast their server.

use std::time::{Duration, Instant, SystemTime};

use serde_json::{Value, json};

use super::client::{Server, at, is_finished, list};
use crate::common::{Scratch, lines_of_json, project_file};

const LOG: &str = "data/games/sprint.jsonl";

fn file_of(table: &Value) -> String {
    format!("data/tables/{}.json", table["id"].as_str().unwrap())
}

pub fn read_json(scratch: &Scratch, name: &str) -> Value {
    scratch.read(name).parse().unwrap()
}

fn logged_games(scratch: &Scratch, log: &str) -> Vec<Value> {
    lines_of_json(&scratch.read(log)).split_off(1)
}

fn play_until(server: &Server, mut table: Value, turn: usize) -> Value {
    while table["turn"] != turn || table["phase"] != "turn" {
        table = server.step(&table);
    }
    table
}

#[track_caller]
fn refusal(server: &Server, table: &Value) -> String {
    let (status, reply) = server.ask("GET", &at(table, ""), &Value::Null);
    assert_eq!(status, 409, "{reply}");
    reply["message"].as_str().unwrap().into()
}

#[test]
fn each_set_of_rules_has_a_log_that_the_terminal_names() {
    let scratch = Scratch::new();
    for arguments in ["", "--set stones=2", "--set stones=3", "--set stones=2", "--log own.jsonl"] {
        let server = Server::keeping(&scratch, arguments);
        server.finish(server.open(&["Ann", "greedy"], 1));
        let name = server.get("lobby")["log"]["name"].take();
        assert!(server.stop().contains(name.as_str().unwrap()));
    }
    let logs = scratch.snapshot("data/games");
    let mut games = Vec::from_iter(logs.keys().map(|log| logged_games(&scratch, log).len()));
    games.sort_unstable();
    assert_eq!(games, [1, 1, 2]);
    assert!(logs.contains_key(LOG) && logs.keys().all(|log| scratch.ok(&format!("verify {log}")).contains("game")));
}

#[test]
fn without_a_data_folder_the_game_is_still_played() {
    let scratch = Scratch::new();
    scratch.write("file", "");
    for (data, warns) in [("off", false), ("file/data", true)] {
        let server = Server::spawn(&scratch, data.as_ref(), "--set stones=2").unwrap();
        assert_eq!(server.finish(server.open(&["Ann", "greedy"], 1))["results"][0]["recorded"], false);
        assert_eq!(server.stop().contains("Set SHELL_SPRINT_DATA"), warns);
    }
    assert_eq!(scratch.snapshot(".").len(), 1);
}

#[test]
fn a_series_that_is_killed_again_and_again_is_the_one_that_was_never_stopped() {
    let (scratch, players) = (Scratch::new(), ["Ann", "greedy", "Bob", "random"]);
    let unbroken = Server::start(&scratch, "--seed 3 --log unbroken.jsonl");
    unbroken.finish(unbroken.open(&players, 2));

    let mut server = Server::keeping(&scratch, "--seed 3");
    let mut table = server.open(&players, 2);
    for step in 0.. {
        if step % 17 == 1 || table["phase"] == "over" {
            server.stop();
            server = Server::keeping(&scratch, "");
            assert_eq!(server.get(&at(&table, "")), table);
        }
        if is_finished(&table) {
            break;
        }
        table = server.step(&table);
    }
    let [unbroken, resumed] = ["unbroken.jsonl", LOG].map(|log| {
        let mut games = logged_games(&scratch, log);
        games.iter_mut().for_each(|game| game["move_ms"] = list(&game["move_ms"]).len().into());
        games
    });
    assert_eq!((resumed.len(), resumed), (2, unbroken));
}

#[test]
fn the_log_has_each_persons_time_and_hints() {
    let scratch = Scratch::new();
    let server = Server::keeping(&scratch, "--seed 3");
    let table = play_until(&server, server.open(&["Ann", "greedy"], 1), 1);
    server.get(&at(&table, "hint/0"));
    let began = Instant::now();
    let table = server.step(&table);
    std::thread::sleep(Duration::from_millis(300));
    let table = server.step(&table);
    let at_most = began.elapsed().as_millis() as u64;
    let table = server.step(&table);
    server.get(&at(&table, "hint/0"));
    server.get(&at(&table, "hint/0"));
    server.stop();
    Server::keeping(&scratch, "").finish(table);

    let game = logged_games(&scratch, LOG).remove(0);
    assert_eq!(game["hinted"], json!([4]));
    assert!((300..=at_most).contains(&game["move_ms"][2].as_u64().unwrap()), "{}", game["move_ms"]);
    let is_timed = |(turn, played): (usize, &Value)| turn % 2 == 0 && turn != 4 && played["card"].is_string();
    let expected = Vec::from_iter(list(&game["moves"]).iter().enumerate().map(is_timed));
    assert_eq!(Vec::from_iter(list(&game["move_ms"]).iter().map(Value::is_u64)), expected);
    let timing = &scratch.results(&format!("balance --from {LOG} --bot random --games 64"))["timing"];
    assert!(
        timing["moves"] == expected.iter().filter(|&&is_timed| is_timed).count() && timing["hinted"] == 1,
        "{timing}"
    );
}

#[test]
fn a_forced_pass_has_no_time() {
    let scratch = Scratch::new();
    scratch.write("stuck.toml", "[deck]\n\"colour-\" = 4\n");
    let server = Server::start(&scratch, "--rules stuck.toml --log games.jsonl");
    server.finish(server.open(&["Ann", "Bob"], 1));
    assert_eq!(logged_games(&scratch, "games.jsonl")[0]["move_ms"], json!([null, null]));
}

#[test]
fn a_kill_around_the_logging_of_a_game_neither_loses_nor_doubles_it() {
    let scratch = Scratch::new();
    let server = Server::keeping(&scratch, "");
    let table = server.finish(server.open(&["Ann", "greedy"], 1));
    server.stop();
    let (whole, mut saved) = (scratch.read(LOG), read_json(&scratch, &file_of(&table)));
    (saved["games"][0]["log_state"], saved["logged_deal"]) = (json!("pending"), Value::Null);
    for log in [&whole, whole.split_inclusive('\n').next().unwrap()] {
        scratch.write(&file_of(&table), saved.to_string());
        scratch.write(LOG, log);
        Server::keeping(&scratch, "").stop();
        assert_eq!(scratch.read(LOG), whole);
    }
}

#[test]
fn servers_that_start_together_share_the_log_and_keep_their_own_tables() {
    let scratch = Scratch::new();
    let [first, second] = std::thread::scope(|scope| {
        [0, 1].map(|_| scope.spawn(|| Server::keeping(&scratch, ""))).map(|start| start.join().unwrap())
    });
    let tables = [&first, &second].map(|server| play_until(server, server.open(&["Ann", "greedy"], 1), 2));
    let listed = |server: &Server| Vec::from_iter(list(&server.get("saved")).iter().map(|table| table["id"].clone()));
    assert_eq!(listed(&second), [tables[1]["id"].clone()]);
    assert!(refusal(&second, &tables[0]).contains("Another server"));
    assert_eq!(second.ask("DELETE", &at(&tables[0], ""), &Value::Null).0, 409);
    drop((first, second));

    let servers = [0, 1].map(|_| Server::keeping(&scratch, ""));
    assert_eq!(listed(&servers[0]).len(), 2);
    for (server, table) in servers.iter().rev().zip(tables) {
        server.finish(table);
    }
    assert!(listed(&servers[0]).is_empty() && scratch.ok(&format!("verify {LOG}")).contains("2 games"));
}

#[test]
fn a_table_that_cannot_go_on_says_why_and_stays() {
    let scratch = Scratch::new();
    let server = Server::keeping(&scratch, "--set stones=5");
    let table = play_until(&server, server.open(&["Ann", "greedy"], 1), 2);
    server.stop();
    let (file, server) = (file_of(&table), Server::keeping(&scratch, ""));
    assert!(refusal(&server, &table).contains("--set stones=5") && server.get("saved") == json!([]));
    assert!(server.stop().contains("--set stones=5"));

    let (whole, server) = (read_json(&scratch, &file), Server::keeping(&scratch, "--set stones=5"));
    let fault = json!([{ "seat": 9, "turn": 3, "cause": "" }]);
    for (place, value, cause) in [
        ("/format", json!(2), "later version"),
        ("/games", json!([]), "damaged"),
        ("/players", json!([]), "damaged"),
        ("/series_length", json!(u64::MAX), "damaged"),
        ("/games/0/turns/0/play", json!(["red+++", "red"]), "damaged"),
        ("/games/0/log_state", json!("pending"), "damaged"),
        ("/games/0/faults", fault, "damaged"),
        ("", json!("text"), "damaged"),
    ] {
        let mut saved = whole.clone();
        *saved.pointer_mut(place).unwrap() = value;
        scratch.write(&file, saved.to_string());
        assert!(refusal(&server, &table).contains(cause) && read_json(&scratch, &file) == saved, "{place}");
    }
    assert_eq!(server.status("tables/..%2Fgames%2Fsprint"), 404);
    let restarted = Server::keeping(&scratch, "");
    assert_eq!(restarted.get("saved"), json!([]));
    for said in [server.stop(), restarted.stop()] {
        assert!(said.contains(&format!("{}.json cannot go on", table["id"].as_str().unwrap())), "{said}");
    }
}

#[test]
fn only_spent_tables_and_those_that_are_given_up_are_removed() {
    let scratch = Scratch::new();
    let server = Server::keeping(&scratch, "");
    let open = || server.open(&["Ann", "greedy"], 1);
    let tables = [open(), server.finish(open()), play_until(&server, open(), 2), play_until(&server, open(), 2)];
    server.stop();
    for table in &tables {
        let file = std::fs::File::options().append(true).open(scratch.path(&file_of(table))).unwrap();
        file.set_modified(SystemTime::now() - Duration::from_secs(400 * 24 * 3600)).unwrap();
    }
    let server = Server::keeping(&scratch, "");
    assert_eq!(server.ask("DELETE", &at(&tables[3], ""), &Value::Null).0, 200);
    assert_eq!(tables.each_ref().map(|table| scratch.path(&file_of(table)).exists()), [false, false, true, false]);
    assert!(server.stop().contains("2 unfinished tables"));
}

#[cfg(unix)]
#[test]
fn only_the_user_can_read_a_saved_table() {
    use std::os::unix::fs::PermissionsExt;

    let scratch = Scratch::new();
    let table = Server::keeping(&scratch, "").open(&["Ann", "greedy"], 1);
    let mode = |name: &str| scratch.path(name).metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!([mode("data/tables"), mode(&file_of(&table))], [0o700, 0o600]);
}

/// Puts a sample of `tests/formats` in the data folder, and returns its table's id.
pub fn copy_sample(scratch: &Scratch, name: &str) -> String {
    let id = "0".repeat(32);
    let sample = std::fs::read(project_file(&format!("tests/formats/tables-1/{name}.json"))).unwrap();
    scratch.write(&format!("data/tables/{id}.json"), sample);
    id
}

#[test]
fn a_table_that_an_earlier_version_saved_goes_on() {
    let scratch = Scratch::new();
    let id = copy_sample(&scratch, "shared-screen");
    let server = Server::keeping(&scratch, "--set stones=3 --log games.jsonl");
    let table = server.get(&format!("tables/{id}"));
    assert_eq!((&table["game"], &table["turn"], list(&table["results"]).len()), (&json!(1), &json!(4), 1));
    server.finish(table);
    let game = logged_games(&scratch, "games.jsonl").remove(0);
    assert_eq!((&game["bots"], &game["hinted"]), (&json!(["greedy", "Боря", "Ann"]), &json!([1])));
    assert!(game["move_ms"][1].is_u64() && scratch.ok("verify games.jsonl").contains("1 game"));
}
