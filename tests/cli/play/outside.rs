//! `exec:` bots at a table.

use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use super::client::{Server, at};
use crate::common::{Scratch, lines_of_json};

/// Notes its process, and plays its first legal move, unless told to misbehave in its first turn ever.
const BOT: &str = r#"
import json, os, sys, time
with open("pids", "a") as pids:
    print(os.getpid(), file=pids)
for message in map(json.loads, sys.stdin):
    if message["type"] == "hello":
        print('{"name": "first"}', flush=True)
    elif message["type"] == "turn" and sys.argv[1:] and not os.path.exists("misbehaved"):
        open("misbehaved", "w").close()
        time.sleep(float(sys.argv[1]))
        print('"my role is ' + message["role"] + '"', flush=True)
    elif message["type"] == "turn":
        print(json.dumps(message["legal"][0]), flush=True)
"#;

fn scratch_with_bot() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("bot.py", BOT);
    scratch
}

fn running_bots(scratch: &Scratch) -> usize {
    let is_running = |pid: &&str| {
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap().stdout;
        !matches!(state.trim_ascii().first(), None | Some(b'Z'))
    };
    scratch.read("pids").lines().filter(is_running).count()
}

#[track_caller]
fn eventually(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !holds() {
        assert!(Instant::now() < deadline, "never true: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn a_bot_that_faults_forfeits_one_game_and_its_words_wait_for_the_end_of_it() {
    let scratch = scratch_with_bot();
    let server = Server::start(&scratch, "'mine=exec:python3 bot.py 0' --move-time 60s --seed 1 --log games.jsonl");
    let table = server.step(&server.step(&server.open(&["mine", "Ann"], 2)));
    assert_eq!(table["players"][0]["forfeited"], true);
    assert_eq!(table["history"][0]["stand_in"], "surely");
    assert!(!table.to_string().contains("my role") && !table.to_string().contains("cause"));
    let table = server.finish(table);
    assert_eq!(table["results"][0]["places"][0]["place"], Value::Null);
    let fault = &table["results"][0]["places"][0]["fault"];
    assert_eq!(&server.get(&at(&table, "games/0"))["result"]["places"][0]["fault"], fault);
    assert!(table["results"][1]["places"][0]["fault"].is_null() && !table["history"].to_string().contains("stand_in"));
    eventually("the bot ends with its series", || running_bots(&scratch) == 0);

    let games = lines_of_json(&scratch.read("games.jsonl"));
    assert_eq!((&games[1]["forfeits"], &games[2]["forfeits"]), (&json!([0]), &Value::Null));
    assert_eq!(fault, &json!({ "turn": 1, "cause": games[1]["faults"][0]["cause"].as_str().unwrap() }));
    assert!(scratch.ok("verify games.jsonl").contains("2 games"));
    assert!(server.stop().contains("bot `mine` faulted"));
}

#[test]
fn a_forfeit_outlasts_the_server_and_only_the_command_line_brings_its_bot_back() {
    let scratch = scratch_with_bot();
    let arguments = "'mine=exec:python3 bot.py 0' --move-time 60s --seed 1 --log games.jsonl";
    let server = Server::keeping(&scratch, arguments);
    let table = server.step(&server.step(&server.open(&["mine", "Ann"], 2)));
    assert_eq!(table["players"][0]["forfeited"], true);
    server.stop();

    let (status, reply) = Server::keeping(&scratch, "").ask("GET", &at(&table, ""), &Value::Null);
    assert!(status == 409 && reply["message"].as_str().unwrap().contains("needs the bot `mine`"), "{reply}");
    let server = Server::keeping(&scratch, arguments);
    assert_eq!(server.get(&at(&table, "")), table);
    server.finish(table);
    let games = lines_of_json(&scratch.read("games.jsonl"));
    assert_eq!((&games[1]["faults"][0]["turn"], &games[2]["forfeits"]), (&json!(1), &Value::Null));
}

#[test]
fn a_bot_that_is_too_slow_faults() {
    let scratch = scratch_with_bot();
    let server = Server::start(&scratch, "'mine=exec:python3 bot.py 600' --move-time 2s --seed 1");
    let table = server.step(&server.step(&server.open(&["mine", "Ann"], 1)));
    assert_eq!((&table["turn"], &table["players"][0]["forfeited"]), (&json!(1), &json!(true)));
}

#[test]
fn no_bot_outlives_the_server() {
    for signal in [Signal::INT, Signal::TERM] {
        let scratch = scratch_with_bot();
        let mut server = Server::start(&scratch, "'mine=exec:python3 bot.py 600' --move-time 10m --seed 1");
        let table = server.step(&server.open(&["mine", "Ann"], 1));
        let (path, body) = server.next_request(&table);
        let _waiting = server.begin_post(&path, &body);
        eventually("the bot is thinking", || scratch.path("misbehaved").exists());
        assert!(running_bots(&scratch) > 0);
        assert_eq!(server.status(&at(&server.open(&["Ann", "random"], 1), "")), 200, "other tables go on");

        kill_process(Pid::from_child(&server.process), signal).unwrap();
        assert_eq!(server.process.wait().unwrap().code(), Some(130));
        eventually("the bot has ended", || running_bots(&scratch) == 0);
    }
}

#[test]
fn a_bot_that_cannot_start_is_bad_input() {
    Scratch::new().fails("play --no-open --port 0 exec:./no-such-bot", 2, &["no-such-bot"]);
}
