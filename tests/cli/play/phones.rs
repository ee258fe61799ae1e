//! `--listen`: seats, their secrets, and the limits on whoever can reach the server. All of it is on loopback.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::client::{JSON, Server, at, is_finished, list, new_table, turn_id};
use super::saved::{copy_sample, read_json};
use crate::common::{Scratch, lines_of_json};

const LISTEN: &str = "--listen 127.0.0.1 --set stones=3 --seed 1 --log games.jsonl";

fn code(server: &Server) -> Value {
    server.get("lobby")["invitation"]["code"].take()
}

/// A table whose people's seats are empty, and whose bots do not pause.
fn open(server: &Server, players: &[&str], games: usize) -> Value {
    let mut request = new_table(players, games);
    request["phones"] = json!(true);
    server.post(&at(&server.post("tables", &request), "pause"), &json!({ "milliseconds": 0 }))
}

fn ask_for_seat(server: &Server, table: &Value, player: usize, name: &str) -> (u16, Value) {
    let request = json!({ "code": code(server), "table": table["id"], "player": player, "name": name });
    server.ask_as("", "POST", "join/seat", &request)
}

fn sit(server: &Server, table: &Value, player: usize, name: &str) -> String {
    ask_for_seat(server, table, player, name).1["secret"].as_str().unwrap().into()
}

#[track_caller]
fn watch(server: &Server, secret: &str, table: &Value, after: Option<&Value>) -> Value {
    let query = after.map(|screen| format!("?after={}", screen["version"])).unwrap_or_default();
    let (status, screen) = server.ask_as(secret, "GET", &at(table, &format!("watch{query}")), &Value::Null);
    assert_eq!(status, 200, "{screen}");
    screen
}

/// The request for whatever this phone's person is asked to do, if anything.
fn task(screen: &Value) -> Option<(&'static str, Value)> {
    let (table, you) = (&screen["table"], screen["you"].as_u64()? as usize);
    let mut body = turn_id(table);
    body["player"] = json!(you);
    let held = screen["secrets"]["hand"].as_array()?.iter().find(|held| held["moves"][0].is_object());
    body["play"] = json!(held.map(|held| json!({ "card": held["card"], "turtle": held["moves"][0]["turtle"] })));
    match (table["phase"].as_str()?, screen["seats"][you]["awaited"] == true) {
        ("reveal", true) => Some(("ready", body)),
        ("over", true) => Some(("next", body)),
        ("turn", _) if table["actor"] == you => Some(("move", body)),
        _ => None,
    }
}

/// Lets the phones play until it is a person's turn, or the series' end, and `is_done` holds.
fn play_until(server: &Server, secrets: &[&str], table: &Value, is_done: impl Fn(&Value) -> bool) -> Value {
    loop {
        let screen = watch(server, &server.secret, table, None);
        let now = &screen["table"];
        if now["phase"] == "turn" && now["players"][now["actor"].as_u64().unwrap() as usize]["person"] == false {
            watch(server, &server.secret, table, Some(&screen));
        } else if is_done(now) {
            return now.clone();
        } else {
            let mut tasks = secrets.iter().filter_map(|it| Some((it, task(&watch(server, it, table, None))?)));
            let (secret, (action, body)) = tasks.next().expect("somebody can act");
            assert_eq!(server.ask_as(secret, "POST", &at(table, action), &body).0, 200);
        }
    }
}

#[test]
fn only_a_seats_own_secret_shows_its_hand_or_acts_for_it() {
    let scratch = Scratch::new();
    let server = Server::start(&scratch, LISTEN);
    let elsewhere = sit(&server, &open(&server, &["Eve", "greedy"], 1), 0, "Eve");
    let table = open(&server, &["A", "B", "greedy"], 2);
    let ann = sit(&server, &table, 0, "Ann");
    assert!(watch(&server, &ann, &table, None)["secrets"].is_null(), "nobody looks before all are seated");
    let bob = sit(&server, &table, 1, "Bob");
    let table = play_until(&server, &[&ann, &bob], &table, |table| table["game"] == 1 && table["turn"] == 2);
    let (_, body) = task(&watch(&server, &ann, &table, None)).unwrap();
    let code = code(&server);

    // The askers are nobody, somebody with the code, a seat of another table, Bob, the host, and Ann.
    let askers = ["", code.as_str().unwrap(), &elsewhere, &bob, &server.secret, &ann];
    let statuses = |method: &str, path: &str| {
        let body = if method == "POST" { &body } else { &Value::Null };
        askers.map(|secret| server.ask_as(secret, method, path, body).0)
    };
    for path in ["", "watch", "games/0", "games/0/hints/0", "games/0/mistake/0"] {
        assert_eq!(statuses("GET", &at(&table, path)), [401, 401, 401, 200, 200, 200], "{path}");
    }
    for path in ["secrets/0", "hint/0"] {
        assert_eq!(statuses("GET", &at(&table, path)), [401, 401, 401, 403, 403, 200], "{path}");
    }
    for path in ["secrets/2", "hint/2", "games/1", "games/1/hints/0", "games/1/mistake/0"] {
        assert_eq!(statuses("GET", &at(&table, path)), [401, 401, 401, 403, 403, 403], "{path}");
    }
    assert_eq!(statuses("GET", &at(&table, "hint/1")), [401, 401, 401, 409, 403, 403]);
    assert_eq!(statuses("POST", &at(&table, "ready")), [401, 401, 401, 403, 403, 409]);
    assert_eq!(statuses("POST", &at(&table, "next")), [401, 401, 401, 409, 409, 409]);
    assert_eq!(statuses("POST", &at(&table, "move")), [401, 401, 401, 403, 403, 200]);
    let logged = ["names", "find/0", "from/0", "games/0", "games/0/hints/0", "games/0/mistake/0"];
    for path in logged.map(|path| format!("log/{path}")).into_iter().chain(["saved".into()]) {
        assert_eq!(statuses("GET", &path), [401, 401, 401, 401, 200, 401], "{path}");
    }
    for path in ["bot", "seat", "pause", "again"].map(|path| at(&table, path)).into_iter().chain(["tables".into()]) {
        assert_eq!(server.ask_as(&ann, "POST", &path, &body).0, 401, "{path}");
    }
    assert_eq!(server.ask_as(&ann, "DELETE", &at(&table, ""), &Value::Null).0, 401);
    assert!(watch(&server, &server.secret, &table, None)["secrets"].is_null());
    for secret in ["", &ann] {
        let lobby = server.ask_as(secret, "GET", "lobby", &Value::Null).1;
        assert!(lobby["invitation"].is_null() && lobby["log"].is_null() && list(&lobby["bots"]).is_empty());
    }
}

#[test]
fn a_shared_screen_is_the_hosts_alone() {
    let server = Server::start(&Scratch::new(), LISTEN);
    let guest = sit(&server, &open(&server, &["A", "greedy"], 1), 0, "Eve");
    let table = server.open(&["Ann", "greedy"], 1);
    assert_eq!(server.ask_as(&guest, "GET", &at(&table, "secrets/0"), &Value::Null).0, 401);
    assert_eq!(ask_for_seat(&server, &table, 0, "Eve").0, 409);
    server.finish(table);
}

#[test]
fn joining_takes_the_code_and_an_empty_seat() {
    let server = Server::start(&Scratch::new(), LISTEN);
    let offer = |code: &Value| server.ask_as("", "POST", "join", &json!({ "code": code }));
    assert_eq!(offer(&code(&server)), (200, Value::Null));
    let table = open(&server, &["A", "B", "greedy"], 1);
    sit(&server, &table, 0, "Ann");
    let seats = offer(&code(&server)).1["seats"].take();
    assert_eq!(Vec::from_iter(list(&seats).iter().map(|seat| &seat["empty"])), [false, true, false]);
    assert_eq!([0, 2, 9].map(|player| ask_for_seat(&server, &table, player, "Bob").0), [409; 3]);
    assert_eq!(ask_for_seat(&server, &table, 1, "Two\nlines").0, 400);

    let guess = json!({ "code": "", "table": table["id"], "player": 1, "name": "Eve" });
    assert_eq!(server.ask_as("", "POST", "join/seat", &guess).0, 403);
    assert!((0..9).all(|_| offer(&json!("00000000")).0 == 403));
    assert_eq!([offer(&code(&server)).0, ask_for_seat(&server, &table, 1, "Bob").0], [429; 2]);
}

#[test]
fn bots_move_while_nobody_asks() {
    let scratch = Scratch::new();
    let server = Server::keeping(&scratch, LISTEN);
    let table = open(&server, &["greedy", "random", "A"], 1);
    let ann = sit(&server, &table, 2, "Ann");
    let (action, body) = task(&watch(&server, &ann, &table, None)).unwrap();
    server.ask_as(&ann, "POST", &at(&table, action), &body);
    let (file, began) = (format!("data/tables/{}.json", table["id"].as_str().unwrap()), Instant::now());
    while list(&read_json(&scratch, &file)["games"][0]["turns"]).len() < 2 {
        assert!(began.elapsed() < Duration::from_secs(30));
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn the_host_frees_a_seat_and_gives_it_to_a_bot_and_the_log_says_so() {
    let scratch = Scratch::new();
    let server = Server::keeping(&scratch, LISTEN);
    let table = open(&server, &["A", "B"], 2);
    let [ann, bob] = [(0, "Ann"), (1, "Bob")].map(|(player, name)| sit(&server, &table, player, name));
    play_until(&server, &[&ann, &bob], &table, |table| table["turn"] == 3);
    let change =
        |player: usize, bot: Value| server.ask("POST", &at(&table, "seat"), &json!({ "player": player, "bot": bot })).0;
    assert_eq!(change(1, json!("greedy")), 409);
    let waiting = at(&table, &format!("watch?after={}", watch(&server, &bob, &table, None)["version"]));
    std::thread::scope(|scope| {
        let waited = scope.spawn(|| server.ask_as(&bob, "GET", &waiting, &Value::Null).0);
        std::thread::sleep(Duration::from_millis(200));
        assert_eq!((change(1, Value::Null), waited.join().unwrap()), (200, 401));
    });
    assert_eq!([change(1, json!("exec:touch started")), change(1, json!("greedy"))], [400, 200]);
    assert_eq!([change(0, Value::Null), change(0, json!("greedy")), change(9, Value::Null)], [200, 400, 404]);
    let ann = sit(&server, &table, 0, "Ann");
    let host = server.secret.clone();
    server.stop();

    let (status, reply) = Server::keeping(&scratch, "--set stones=3").ask("GET", &at(&table, ""), &Value::Null);
    assert!(status == 409 && reply["message"].as_str().unwrap().contains("--listen"), "{reply}");
    let server = Server::keeping(&scratch, LISTEN);
    assert_eq!(server.secret, host);
    play_until(&server, &[&ann], &table, is_finished);
    let games = lines_of_json(&scratch.read("games.jsonl")).split_off(1);
    assert_eq!((&games[0]["bots"], &games[0]["people"]), (&json!(["Ann", "greedy"]), &json!([0])));
    assert_eq!(games[0]["replaced"], json!([{ "seat": 1, "turn": 3, "person": "Bob" }]));
    assert!(games[0]["move_ms"][1].is_u64() && games[0]["move_ms"][3].is_null() && games[1]["replaced"].is_null());
    assert!(scratch.ok("verify games.jsonl").contains("2 games"));
}

#[test]
fn other_sites_are_still_refused_whatever_secret_they_have() {
    let server = Server::start(&Scratch::new(), LISTEN);
    let (port, secret) = (server.port, format!("Authorization: Bearer {}", server.secret));
    let status = |headers: &[&str]| server.send("GET /api/saved", &[headers, &[&secret]].concat(), "").status;
    assert_eq!(status(&[&server.host()]), 200);
    assert_eq!(status(&[&format!("Host: other.example:{port}")]), 403);
    assert_eq!(status(&[&format!("Host: 127.0.0.2:{port}")]), 403);
    assert_eq!(status(&[&server.host(), "Origin: http://other.example"]), 403);
}

#[test]
fn a_flood_of_requests_is_refused_and_spares_the_host() {
    let server = Server::start(&Scratch::new(), LISTEN);
    let mut statuses = (0..5000).map(|_| server.send("GET /api/saved", &[&server.host(), JSON], "").status);
    assert!(statuses.position(|status| status == 429).unwrap() >= 500);
    assert_eq!(server.status("saved"), 200);
}

#[test]
fn connections_are_limited_and_those_that_say_nothing_are_closed() {
    let server = Server::start(&Scratch::new(), LISTEN);
    let connect = || {
        let stream = TcpStream::connect(("127.0.0.1", server.port)).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).map(|()| stream).unwrap()
    };
    let answer = |mut stream: TcpStream| {
        let mut answer = String::new();
        stream.read_to_string(&mut answer).map(|_| answer).unwrap()
    };
    let (began, mut held) = (Instant::now(), Vec::from_iter((0..48).map(|_| connect())));
    write!(held[0], "POST /api/join HTTP/1.1\r\n{}\r\n{JSON}\r\nContent-Length: 9\r\n\r\n{{", server.host()).unwrap();
    write!(held[1], "GET / HT").unwrap();
    assert!(answer(connect()).is_empty() && began.elapsed() < Duration::from_secs(9));
    let answers = Vec::from_iter(held.into_iter().map(answer));
    assert!(answers[0].contains("in time") && began.elapsed() > Duration::from_secs(9));
    assert_eq!(server.status("saved"), 200);
}

#[test]
fn phones_need_an_address_to_listen_on() {
    let scratch = Scratch::new();
    for address in ["8642", "127.0.0.1:8642", "kitchen", "::1"] {
        scratch.fails(&format!("play --no-open --port 0 --listen {address}"), 2, &["IPv4 address", "0.0.0.0"]);
    }
    let server = Server::start(&scratch, "");
    let request = json!({ "players": [{ "person": "A" }, { "bot": "greedy" }], "games": 1, "phones": true });
    assert_eq!(server.ask("POST", "tables", &request).0, 400);
    assert_eq!(server.ask("POST", "join", &json!({ "code": "" })).0, 404);
}

#[test]
fn a_table_with_phones_that_an_earlier_version_saved_goes_on() {
    let scratch = Scratch::new();
    let id = copy_sample(&scratch, "phones");
    let secret = read_json(&scratch, &format!("data/tables/{id}.json"))["phones"]["seats"][0]["secret"].take();
    let server = Server::keeping(&scratch, LISTEN);
    play_until(&server, &[secret.as_str().unwrap()], &json!({ "id": id }), is_finished);
    let game = lines_of_json(&scratch.read("games.jsonl")).remove(1);
    assert_eq!(game["replaced"], json!([{ "seat": 1, "turn": 2, "person": "Боря" }]));
}
