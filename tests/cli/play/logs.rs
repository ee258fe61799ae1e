//! `--log`: recording people's games, and watching those that are there.

use serde_json::{Value, json};

use super::client::{Server, list};
use crate::common::{Scratch, lines_of_json};

fn play_one(scratch: &Scratch, arguments: &str) -> (Value, String) {
    let server = Server::start(scratch, arguments);
    let mut table = server.finish(server.open(&["Ann", "greedy"], 1));
    (table["results"][0]["recorded"].take(), server.stop())
}

#[test]
fn a_series_is_logged_by_seat_and_verifies() {
    let scratch = Scratch::new();
    let name = "<b>\"Ёж\"\\</b>";
    let server = Server::start(&scratch, "--seed 6 --log games.jsonl");
    let table = server.finish(server.open(&[name, "Bob", "greedy"], 3));
    assert!(scratch.ok("verify games.jsonl").contains("3 games"));
    let games = lines_of_json(&scratch.read("games.jsonl")).split_off(1);
    assert_eq!(games[1]["bots"], json!(["Bob", "greedy", name]));
    assert_eq!((&games[1]["entrants"], &games[1]["people"]), (&json!([1, 2, 0]), &json!([0, 2])));
    let mut scores = [0.0; 3];
    for (number, game) in games.iter().enumerate() {
        assert_eq!((&game["game"], &game["series"]), (&json!(number), &json!(0)));
        for (player, points) in list(&game["entrants"]).iter().zip(list(&game["points"])) {
            scores[player.as_u64().unwrap() as usize] += points.as_f64().unwrap();
        }
    }
    assert_eq!(table["scores"], json!(scores));
}

#[test]
fn new_games_go_after_those_that_are_there() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 4 --seed 1 --log games.jsonl");
    let before = scratch.read("games.jsonl");
    scratch.write("games.jsonl", before.trim_end());
    let servers = [0, 1].map(|_| Server::start(&scratch, "--log games.jsonl"));
    for server in servers.iter().chain(&servers) {
        server.finish(server.open(&["Ann", "greedy"], 1));
    }
    let after = scratch.read("games.jsonl");
    assert!(after.starts_with(&before));
    let numbers = lines_of_json(&after).into_iter().skip(1).map(|mut game| game["game"].take());
    assert_eq!(Value::from_iter(numbers), Value::from_iter(0..8));
    assert!(scratch.ok("verify games.jsonl").contains("8 games"));
    assert_eq!(servers[0].get("lobby")["log"]["games"], 8);
}

#[test]
fn a_log_with_other_rules_or_a_torn_end_is_only_watched() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 4 --seed 1 --set stones=3 --log short.jsonl");
    let whole = scratch.read("short.jsonl");
    let torn = &whole[..whole.len() - 30];
    scratch.write("torn.jsonl", torn);

    let (recorded, said) = play_one(&scratch, "--log short.jsonl");
    assert!(recorded == false && said.contains("--set stones=3"), "{said}");
    let (recorded, said) = play_one(&scratch, "--log torn.jsonl --set stones=3");
    assert!(recorded == false && said.contains("cut short"), "{said}");
    assert_eq!([scratch.read("short.jsonl"), scratch.read("torn.jsonl")], [&whole, torn]);
    for kept in ["short-kept-1.jsonl", "torn-kept-1.jsonl"] {
        assert!(scratch.ok(&format!("verify {kept}")).contains("1 game"), "{kept}");
    }

    let server = Server::start(&scratch, "--log torn.jsonl");
    assert_eq!(server.get("log/games/2")["rules"]["stones"], 3);
    assert!(!list(&server.get("log/games/2/hints/0")[0]["ratings"]).is_empty());
    let (status, reply) = server.ask("GET", "log/games/3", &Value::Null);
    assert!(status == 500 && reply["message"].as_str().unwrap().contains("verify torn.jsonl"));
}

#[test]
fn a_file_that_is_no_log_is_left_alone() {
    let scratch = Scratch::new();
    scratch.write("folder/notes.txt", "my notes\n");
    scratch.fails("play --no-open --port 0 --log folder/notes.txt", 2, &["left as it is"]);
    scratch.fails("play --no-open --port 0 --log folder", 2, &["not a file"]);
    scratch.fails("play --no-open --port 0 --log nowhere/games.jsonl", 2, &["Check the path"]);
    assert_eq!(scratch.read("folder/notes.txt"), "my notes\n");
}

#[test]
fn any_game_of_a_long_log_is_found_by_its_number() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 4400 --seed 1 --set stones=2 --log all.jsonl");
    let text = scratch.read("all.jsonl");
    // Every other game, as in a shard, with blank lines between them.
    let lines: Vec<&str> = text.lines().step_by(2).collect();
    scratch.write("odd.jsonl", lines.join("\r\n\r\n"));
    let server = Server::start(&scratch, "--log odd.jsonl");
    for place in [0, 999, 1000, 1001, 2199] {
        let logged: Value = serde_json::from_str(lines[place + 1]).unwrap();
        assert_eq!(server.get(&format!("log/find/{}", logged["game"]))["ordinal"], place);
        let review = server.get(&format!("log/games/{place}"));
        assert_eq!(review["number"], logged["game"]);
        assert_eq!(list(&review["frames"]).last().unwrap()["board"], logged["board"]);
    }
    let page = server.get("log/from/2190");
    assert_eq!((list(&page["games"]).len(), &page["total"]), (10, &json!(2200)));
    assert_eq!(server.status("log/games/2200"), 404);
}

#[test]
fn a_bots_games_are_listed_in_either_direction_a_bounded_piece_at_a_time() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 11k --seed 1 --set stones=1 --log all.jsonl");
    let places: Vec<usize> = (0..45).chain([4999, 5000, 10_999]).collect();
    let mut lines: Vec<String> = scratch.read("all.jsonl").lines().map(String::from).collect();
    for place in &places {
        lines[place + 1] = lines[place + 1].replace("\"random\"", "\"rand\"");
    }
    scratch.write("all.jsonl", lines.join("\n"));
    let server = Server::start(&scratch, "--log all.jsonl");
    assert_eq!(server.get("log/names"), json!(["greedy", "rand", "random"]));
    for (way, mut next) in [("from", Some(0)), ("before", Some(u64::MAX))] {
        let mut pieces = Vec::new();
        while let Some(place) = next {
            let page = server.get(&format!("log/{way}/{place}?bot=rand"));
            pieces.push(Vec::from_iter(list(&page["games"]).iter().map(|game| game["ordinal"].clone())));
            next = page["next"].as_u64();
        }
        if way == "before" {
            pieces.reverse();
        }
        assert!(pieces.len() > 3 && pieces.iter().all(|piece| piece.len() <= 20), "{way}");
        assert_eq!(json!(pieces.concat()), json!(places), "{way}");
    }
    assert_eq!(server.get(&format!("log/from/{}", u64::MAX))["games"], json!([]));
}

#[test]
fn a_forfeited_game_has_no_false_winner_and_no_move_that_is_falsely_the_bots_own() {
    let scratch = Scratch::new();
    scratch.ok("run random greedy --games 2 --seed 1 --log games.jsonl");
    let [header, mut game, _] = lines_of_json(&scratch.read("games.jsonl")).try_into().unwrap();
    let (winner, turns) = (usize::from(game["points"][1] == 3), list(&game["moves"]).len());
    game["points"][winner] = json!(0);
    game["forfeits"] = json!([winner]);
    let mut text = format!("{header}\n{game}\n");
    for turn in [5 + winner, turns + 1] {
        game["faults"] = json!([{ "seat": winner, "turn": turn, "cause": "it broke." }]);
        text += &format!("{game}\n");
    }
    scratch.write("games.jsonl", text);
    let server = Server::start(&scratch, "--log games.jsonl");
    for game in list(&server.get("log/from/0")["games"]) {
        assert!(list(&game["players"]).iter().all(|seat| seat["won"] == false), "{game}");
        assert_eq!(game["players"][winner]["forfeited"], true);
    }
    let fault = |turn| json!({ "turn": turn, "cause": "it broke." });
    let cases = [(Value::Null, 0, "perhaps"), (fault(Some(5 + winner)), 4, "surely"), (fault(None), turns, "")];
    for (place, (fault, from, stand_in)) in cases.into_iter().enumerate() {
        let review = server.get(&format!("log/games/{place}"));
        assert_eq!(review["result"]["places"][winner]["fault"], fault);
        for (number, turn) in list(&review["history"]).iter().enumerate() {
            assert_eq!(turn["stand_in"].as_str(), (number % 2 == winner && number >= from).then_some(stand_in));
        }
    }
}

#[cfg(unix)]
#[test]
fn the_log_may_be_a_pipe() {
    let scratch = Scratch::new();
    let (recorded, piped) = play_one(&scratch, "--log /dev/stderr");
    scratch.write("piped.jsonl", &piped[piped.find('{').unwrap()..]);
    assert!(recorded == true && scratch.ok("verify piped.jsonl").contains("1 game"));
}
